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
    page.sees("#panel", "Bring it back × #9 Mira takes 3");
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
    page.click("[data-panel*='aid-timing=before-loss']");
    page.fill(&field("--reason"), "as we always played it");
    page.sees("#detail", "no longer dies");
    page.click(CONFIRM);
    page.sees(&row("Pell"), "unconscious");
    page.click(".tabs: Entries");
    page.sees("#entries li", "#72 Overrules all since #1 (as we always played it)");
    page.click("#entries .number");
    page.sees("article", "back-dated in #72");
}

#[test]
#[ignore = "needs Chromium"]
fn a_rewind_from_the_past_as_recorded_gives_the_table_on_the_screen() {
    let page = Screen::of(&format!(
        "{FALL}\nadd Orc --hp 5 --monster --count 40\namend 5 --reason saved --yes damage Aldric 11"
    ));
    page.visit("?at=5&as_recorded=true");
    page.sees(&row("Aldric"), "-2/20");
    page.click("#rewind");
    page.fill(&field("--reason"), "as we saw it");
    page.sees("#detail", "It would change 40 foes: Orc ×40");
    let told = page.text("#detail").unwrap();
    let places = ["It drops 1 later correction", "Aldric 9/20 ok", "40 foes"].map(|part| told.find(part).unwrap());
    assert!(places.is_sorted(), "{told}");
    assert_lacks(&told, "Orc 17");
    page.click(CONFIRM);
    page.sees("#preview", "✓ #12");
    assert_eq!(page.table.standing("Aldric"), "-2 dying");
}

#[test]
#[ignore = "needs Chromium"]
fn an_inserted_or_back_dated_entry_leads_to_where_it_stands() {
    let page = Screen::of(&format!("{FALL}\ninsert 4 --reason forgot damage Mira 2\nheal Mira 1"));
    page.visit("entry?id=10");
    page.sees("article", "It stands in session 1 (day 1, 00:00), after #4 (Session 1 starts) and before #5");
    page.click("article: Rewind to #5");
    page.fill(&field("--reason"), "again");
    page.sees("#detail", "Rewinds to #5");
    page.click("main: The table just after #5");
    page.sees(&row("Mira"), "14/16");

    page.visit("entry?id=11");
    page.click("article: Move");
    page.fill(&field("--after"), "10");
    page.fill(&field("--reason"), "at once");
    page.sees("#destination", "It would land in session 1 (day 1, 00:00), after #10 (Mira takes 2)");
    page.press(ESCAPE);
    page.click("article: Move");
    page.fill(&field("--before"), "9");
    page.fill(&field("--reason"), "before the blow");
    page.sees("#destination", "outside any session");
    page.click(CONFIRM);
    page.sees("article", "moved in #12");

    page.table.ok("rules set death-at=con --since 6 --reason agreed --yes");
    page.visit("entry?id=13");
    page.place("article: Rewind to #7");
    page.click("main: The table just after #7");
    page.sees("#past", "after #7 of 13");
}

#[test]
#[ignore = "needs Chromium"]
fn amend_ticks_who_saved_and_takes_a_save_away() {
    let page = Screen::of(&format!("{FIGHT}\ndamage Aldric Mira 10 --half Mira --source fire"));
    page.visit("entry?id=6");
    page.click("article: Amend");
    page.fill(&field("--reason"), "the other way round");
    page.until("[...document.querySelectorAll('#panel .chips :checked')].map(box => box.labels[0].innerText).join() === 'Mira'");
    page.click("#panel: Mira");
    page.click("#panel: Aldric");
    page.sees("#detail", "Aldric 10/20 ok 15/20 ok Mira 11/16 ok 6/16 ok");
    page.click(CONFIRM);
    page.sees(&row("Mira"), "6/16");
}

#[test]
#[ignore = "needs Chromium"]
fn the_chart_names_all_the_sessions_of_a_long_rewind() {
    let sessions = format!("session start\n{}session end\n", "round\n".repeat(20)).repeat(30);
    let page = Screen::of(&format!("init\nadd Aldric --hp 20\n{sessions}rewind session:2 --reason again"));
    page.visit("history");
    page.until("document.querySelector('#chart .rewinds').textContent === 'sessions 3-30 rewound'");
}

#[test]
#[ignore = "needs Chromium"]
fn search_finds_a_number_words_apart_and_every_bearer_of_a_name() {
    let orc = "add Orc --hp 5 --monster\ndamage Mira 1 --by Orc --source 'a rusty old nail'\ndismiss Orc\n";
    let page = Screen::of(&format!("{FALL}\n{orc}{orc}"));
    for (name, typed) in [("q", "nail rusty"), ("by", "Orc")] {
        page.visit("history");
        page.fill(&format!("[name={name}]"), &format!("{typed}{ENTER}"));
        page.until("[...document.querySelectorAll('#entries .number')].map(e => e.innerText).join() === '#14,#11'");
    }
    page.fill("[name=q]", &format!("#5{ENTER}"));
    page.sees("article h2", "#5 Aldric takes 22");
}

#[test]
#[ignore = "needs Chromium"]
fn back_keeps_the_place_in_a_list_and_no_quick_step_is_dropped() {
    let page = Screen::of(&format!("{FALL}\n{}", "round\n".repeat(60)));
    page.visit("history");
    let place = page.place("#entry-25 .number");
    page.click("#entry-25 .number");
    page.sees("article h2", "#25");
    page.driver.press_browsers("back");
    page.until("document.querySelector('#entry-25') && document.querySelector('#main').scrollTop > 0");
    assert_eq!(page.place("#entry-25 .number"), place);

    page.visit("?at=40");
    page.press("[[[[[[[[[[]]]");
    page.sees("#past", "after #33 of");
}

#[test]
#[ignore = "needs Chromium"]
fn an_undone_session_end_has_no_seal_and_no_recap() {
    let page = Screen::of("init\nadd Aldric --hp 20\nsession start");
    page.enter("session end");
    page.sees("#kept", "Seal 4:");
    page.click("#undo");
    page.click(CONFIRM);
    page.sees("#verbs", "End session");
    page.sees_no("#kept");
    page.visit("sessions");
    assert_lacks(&page.text("#session-1").unwrap(), "seal");

    page.table.ok("session end");
    page.sees("#kept", "Seal 6:");
}

#[test]
#[ignore = "needs Chromium"]
fn the_spreadsheet_is_the_one_that_excel_opens() {
    let page = Screen::of("init\nadd Éowyn --hp 20");
    page.visit("sessions");
    let links = "[...document.querySelectorAll('#exports a')].filter(a => a.text === 'Spreadsheet')";
    let starts = page.evaluate(&format!(
        "Promise.all({links}.map(async a => [...new Uint8Array(await (await fetch(a.href)).arrayBuffer(), 0, 3)]))"
    ));
    // Without the byte order mark, Excel takes UTF-8 for the system's own encoding.
    assert_eq!(starts, serde_json::json!([[0xef, 0xbb, 0xbf], [0xef, 0xbb, 0xbf]]));
}
