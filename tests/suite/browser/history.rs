//! Reaching the past, and correcting it.

use super::*;
use crate::support::{assert_lacks, browser::ESCAPE};

/// The blow is entry 5, the aid 6, and the session's end 8.
const FALL: &str = "init --set coma-turns=2\nadd Aldric --hp 20 --level 3\nadd Mira --hp 16 --level 4\n\
    session start\ndamage Aldric 22\naid Aldric\nround\nsession end\ndamage Mira 3";

#[test]
#[ignore = "needs Chromium"]
fn the_address_holds_the_point_in_time_and_the_timeline() {
    let page = Screen::of(&format!("{FALL}\namend 5 --reason saved --yes damage Aldric 11"));
    page.click("nav: History");
    page.drag("#slider", -470);
    page.sees("#past", "This is the past: after #1 of 10");
    page.sees_no("#line");
    for entry in 2..=5 {
        page.press("]");
        page.sees("#past", &format!("after #{entry} of"));
        page.place("#now");
    }
    page.sees(&row("Aldric"), "9/20");
    page.click("#timeline");
    page.sees(&row("Aldric"), "-2/20");
    page.until("document.querySelector('#chart .plot').ariaLabel.includes('lowest -2')");
    page.driver.press_browsers("refresh");
    page.sees("#past", "after #5 of 10, as the table saw it then");
    page.click("#entry-5 .number");
    page.sees("article h2", "#5 Aldric takes 22");
    page.click("#timeline");
    page.sees("article h2", "#5 Aldric takes 11");
    page.driver.press_browsers("back");
    page.sees("article h2", "#5 Aldric takes 22");

    page.click("nav: Table");
    page.sees(&row("Aldric"), "-2/20");
    page.server.hang();
    page.sees("#stale", "Out of date");
    page.place("#now");
    page.server.wake();
    page.press(ESCAPE);
    page.sees(&row("Aldric"), "9/20");
    page.sees_no("#past");
}

#[test]
#[ignore = "needs Chromium"]
fn every_entry_can_be_paged_to_and_searched_for() {
    let page = Screen::of(&format!("{FALL}\ndamage Mira 1 --source 'a rusty nail'\n{}", "round\n".repeat(110)));
    page.visit("history");
    for newest in ["#70", "#20"] {
        page.click("[rel=next]");
        page.sees("#entries li", newest);
    }
    page.sees("#entries li:last-child", "#1 ");
    page.fill("[name=q]", &format!("RUSTY{ENTER}"));
    page.until("document.querySelectorAll('#entries > li').length === 1");
    page.click("#entries .number");
    page.sees("article h2", "#10 Mira takes 1");
}

#[test]
#[ignore = "needs Chromium"]
fn each_correction_is_previewed_and_then_confirmed() {
    let page = Screen::of(FALL);
    let begin = |entry: u32, remedy: &str| {
        page.visit(&format!("entry?id={entry}"));
        page.click(&format!("article: {remedy}"));
    };
    let confirm = |consequence: &str, standing: &str| {
        let before = page.entries();
        page.sees("#detail", consequence);
        page.press(ENTER);
        page.click(CONFIRM);
        page.sees("#preview", &format!("✓ #{}", before + 1));
        assert_eq!(format!("{}, {}", page.table.standing("Aldric"), page.table.standing("Mira")), standing);
    };

    // The confirmation of an amendment does not stay live under Void.
    begin(5, "Amend");
    page.fill(&field("--reason"), "made the save");
    page.click("#panel: Aldric");
    page.place(CONFIRM);
    page.click("article: Void");
    page.sees("#panel h2", "Void");
    page.sees_no(CONFIRM);

    begin(5, "Amend");
    page.fill(&field("--reason"), "made the save");
    page.click("#panel: Aldric");
    confirm("1 new conflict", "9 ok, 13 ok");
    begin(9, "Void");
    page.fill(&field("--reason"), "it missed");
    confirm("Mira 13/16 ok 16/16 ok", "9 ok, 16 ok");
    begin(9, "Bring it back");
    page.fill(&field("--reason"), "it hit after all");
    confirm("Mira 16/16 ok 13/16 ok", "9 ok, 13 ok");

    begin(4, "Insert after it");
    page.click("#panel: Heal");
    page.fill(&field("--reason"), "she drank first");
    page.click("#panel: Mira");
    page.fill(&field("word"), "2");
    confirm("Mira", "9 ok, 13 ok");
    begin(9, "Move");
    page.fill(&field("--after"), "3");
    page.fill(&field("--reason"), "the blow came first");
    confirm("Mira 13/16 ok 15/16 ok", "9 ok, 15 ok");

    page.visit("?at=2");
    page.click("#rewind");
    page.fill(&field("--reason"), "from the top");
    page.sees("#detail", "It strikes");
    page.click(CONFIRM);
    page.sees(&row("Aldric"), "20/20");
    page.enter("al 1");
    page.sees(&row("Aldric"), "19/20");
    begin(15, "Reverse this rewind");
    page.fill(&field("--reason"), "the first story stands");
    confirm("Aldric 19/20 ok 9/20 ok", "9 ok, 15 ok");

    // A typed one is previewed too, and anew when the ledger moves on.
    page.enter("rewind 2 --reason again");
    page.sees("#detail", "Aldric 9/20 ok 20/20 ok");
    page.table.ok("damage Aldric 2");
    page.sees("#detail", "Aldric 7/20 ok 20/20 ok");
    assert_eq!(page.entries(), 18);
}

#[test]
#[ignore = "needs Chromium"]
fn a_disputed_death_is_ruled_on_and_a_ruling_back_dated_from_the_audit() {
    let table = Table::empty();
    table.ok("demo -f campaign.hpl");
    let page = Screen::serving(table, "");
    page.visit("disputes");
    page.click("main: Open: rule on it");
    page.click("article: Rule on it");
    page.fill(&field("word"), &format!("The aid came in time{ENTER}"));
    page.sees("main", "The aid came in time");
    assert_lacks(&page.table.ok("dispute list"), "(open)");

    page.click(".tabs: Audit");
    page.sees(&row("Pell"), "dead");
    page.click("[data-line*='aid-timing=before-loss']");
    page.sees("#detail", "no longer dies");
    page.click(CONFIRM);
    page.sees(&row("Pell"), "unconscious");
}
