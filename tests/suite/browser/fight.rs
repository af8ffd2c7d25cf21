//! A fight without the book: statistics, turns, types of damage, death saves and Hit Dice.

use serde_json::json;

use super::*;
use crate::support::{assert_has, assert_lacks, each};

const WIGHT: &str = "add 'Wight: AC 5; HD 4+3; hp 21; SD silver or magic to hit; XP 655' --resists fire";

fn places(page: &Screen) -> serde_json::Value {
    page.evaluate(
        "[...document.querySelectorAll('#sides .creature, #undo')].map(e => JSON.stringify(e.getBoundingClientRect()))",
    )
}

#[test]
#[ignore = "needs Chromium"]
fn a_fight_is_run_by_turns_and_no_row_moves() {
    let page = Screen::of(&format!("{FIGHT}\n{WIGHT}"));
    page.sees(&row("Wight"), "AC 5");
    page.click(&menu("Wight"));
    page.sees("#panel", "silver or magic to hit");
    page.sees_no("#next-turn");
    let before = places(&page);

    page.open("Initiative");
    page.fill("#panel: The party", "4");
    page.fill("#panel: Goblin ×3", "-1");
    page.fill("#panel: Wight", &format!("6{ENTER}"));
    page.click("#next-turn");
    page.sees("#order [aria-current]", "Wight");
    page.click(&row("Wight"));
    page.open("Damage");
    page.fill(&field("word"), "14");
    page.fill(&field("--type"), &format!("fire{ENTER}"));
    page.sees("#preview", "14 fire, resisted: 7");
    page.click("#next-turn");
    page.sees("#refused", "The turn has not ended");
    page.click("#refused [data-then=record]");
    page.sees("#party [aria-current]", "Aldric");
    page.sees("#foes .next", "Goblin 1");
    assert_eq!((places(&page), page.table.standing("wight")), (before, "14 ok".into()));

    page.click(&menu("Mira"));
    page.click("#panel: Saving throw");
    page.fill(&field("word"), "9");
    page.fill(&field("--needs"), &format!("13{ENTER}"));
    page.sees("#lately", "Mira fails a save");
    page.go(&page.server.url(&page.server.players));
    page.sees("#order", "Aldric and Mira 4 · now Goblin ×3 -1 · next");
}

#[test]
#[ignore = "needs Chromium"]
fn a_fifth_edition_table_is_asked_for_what_it_owes() {
    let page = Screen::of(
        "init --rules 5e\nadd Ann --hp 30 --level 3\nadd Bo --hp 30 --level 3 --con 14\n\
         damage ann 30\ndamage bo 20\ninitiative bo 9 ann 3\nturn",
    );
    page.sees_no("#owed");
    for (tap, tallies) in [("1", "0 successes, 2 failures"), ("Success", "1 success, 2 failures"), ("20", "1/30")] {
        page.click("#next-turn");
        page.sees("#owed", "Ann owes a death save");
        page.click(&format!("#owed: {tap}"));
        page.sees(&row("Ann"), tallies);
        page.sees_no("#owed");
        page.click("#next-turn");
        page.sees("#party [aria-current]", "Bo");
    }
    page.click("#verbs: Rest");
    page.click("#panel: a short rest");
    page.click("#panel: Record");
    page.click("#owed: Spend Hit Dice");
    for (who, dice, total) in [("an", "1", "5"), ("bo", "2", "7")] {
        page.fill(&format!("[data-order-of$={who}] [name=word]"), dice);
        page.fill(&format!("[data-order-of$={who}] [name='--roll']"), total);
    }
    page.press(ENTER);
    page.sees(&row("Bo"), "21/30");
    let party = page.table.json("status")["creatures"].take();
    assert_eq!([each(&party, "hp"), each(&party, "hit_dice_left")], [json!([6, 21]), json!([2, 1])]);
    page.enter("rest 3 hours");
    page.sees("#detail", "a long rest needs 5 hours more");
}

#[test]
fn a_table_is_shown_only_its_own_game() {
    let fifth = [
        "deathsave",
        "spend",
        "--crit",
        "--withers",
        "--spares",
        "--hit-die",
        "value=\"dying",
        "a long rest",
        "exhaustion",
    ];
    let classic = ["scar", "name=drain", "--coma", "--convalescent", ">a turn<", "notch", "death line"];
    for (rules, own, foreign) in [("5e", &fifth[..], &classic[..]), ("classic", &classic, &fifth)] {
        let table = Table::with(&format!("init --rules {rules}\nadd Ann --hp 9\ndamage ann 1"));
        let server = Server::start(&table, "--port 0");
        let forms = ["damage", "heal", "mark", "character", "foes", "edit", "rest", "pass", "raise"]
            .map(|form| format!("form?name={form}"));
        let pages = forms.iter().map(String::as_str).chain(["", "more", "menu?id=1", "history"]);
        let shown: String = pages.map(|page| server.get(&format!("{}{page}", server.master)).body).collect();
        // The line lists every verb, so that the rules can say why one is refused.
        let shown = shown
            .split("<input id=\"line\"")
            .map(|part| part.split_once("data-most-bytes").map_or(part, |(_, rest)| rest));
        let shown: String = shown.collect();
        own.iter().for_each(|word| assert_has(&shown, word));
        let typed = ["help", "help damage", "help add"];
        let helped = typed.map(|line| server.line(line).body).concat()
            + &String::from_utf8(table.feed("play", &typed.join("\n")).stdout).unwrap();
        assert_eq!(helped.contains("drops or dying"), rules == "5e");
        foreign.iter().for_each(|word| assert_lacks(&(shown.clone() + &helped), word));
    }
}
