//! The Table holds a large fight, and has a control for everything.

use serde_json::{Value, json};

use super::*;
use crate::support::{assert_has, assert_lacks, browser::ESCAPE, each};

const FITS: &str = "['html', '#main', '#party ul', '#foes ul'].every(s => (e => e.scrollHeight <= e.clientHeight)(document.querySelector(s)))";

fn buttons(page: &Screen) -> Value {
    page.evaluate("[...document.querySelectorAll('#line, #dock button')].map(e => (r => [r.x, r.y, r.width, r.height])(e.getBoundingClientRect()))")
}

#[test]
#[ignore = "needs Chromium"]
fn thirty_creatures_fit_and_the_buttons_never_move() {
    let page = Screen::of("init\nadd Hero --hp 20 --count 4");
    let before = buttons(&page);
    page.table.run(
        "add Orc --hp 9 --monster --count 26\nsession start\nbattle start\nmark 'orc*' 'hero*' asleep --for 3 turns",
    );
    page.sees(&row("Orc 26"), "asleep");
    assert_eq!((page.evaluate(FITS), buttons(&page)), (json!(true), before.clone()));

    page.press("damage @foes 2");
    page.until("document.querySelectorAll('.creature.lit').length === 26");
    page.press(ENTER);
    page.click("#entry-7: and 22 others");
    page.sees("#lately", "Orc 26 takes 2");
    page.enter("o26 3");
    page.sees(&row("Orc 26"), "4/9");

    // A long answer goes beside the fight.
    page.enter("help");
    page.sees("#detail", "forecast");
    let uncovered = "[...document.querySelectorAll('.creature')].every(e => (r => e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)))(e.getBoundingClientRect()))";
    assert_eq!(page.evaluate(uncovered), true);

    page.table.ok("add Rat --hp 2 --monster --count 40");
    page.sees("#foes", "Rat 40");
    assert_eq!((page.evaluate(FITS), buttons(&page)), (json!(false), before));
    page.click(&row("Rat 40"));
    page.enter("1");
    page.sees(&row("Rat 40"), "1/2");
}

#[test]
#[ignore = "needs Chromium"]
fn a_creatures_menu_has_what_applies_to_it_now() {
    let page = Screen::of(FIGHT);
    let choose = |name: &str, item: &str| {
        page.click(&menu(name));
        page.click(&format!("#panel: {item}"));
    };
    page.click(&menu("Aldric"));
    page.sees("#panel", "Gain a level");
    ["Bind wounds", "Raise", "scar"].iter().for_each(|item| assert_lacks(&page.text("#panel").unwrap(), item));

    choose("Aldric", "Gain a level");
    page.fill(&field("word"), &format!("6{ENTER}"));
    page.sees(&row("Aldric"), "26/26");
    choose("Aldric", "Temporary points");
    page.fill(&field("word"), &format!("4{ENTER}"));
    page.sees(&row("Aldric"), "26/26 +4");
    page.enter("al 37");
    page.sees(&row("Aldric"), "scar due");
    choose("Aldric", "Settle a scar");
    page.click("#panel: a mark");
    page.fill(&field("word"), &format!("Aldric's \"good\" ear{ENTER}"));
    page.sees("#lately", "Aldric's \"good\" ear");
    choose("Aldric", "Kill outright");
    page.click("#panel: Record");
    page.sees(&row("Aldric"), "dead");
    choose("Aldric", "Raise the dead");
    page.click("#panel: Record");
    page.sees(&row("Aldric"), "1/26");
    choose("Mira", "Edit the sheet");
    page.fill(&field("--name"), &format!("Mira the Bold{ENTER}"));
    page.sees("#party", "Mira the Bold");
    choose("Goblin 1", "Mark");
    page.fill(&field("word"), &format!("held{ENTER}"));
    page.sees(&row("Goblin 1"), "held");
    choose("Goblin 1", "End held");
    page.press(ENTER);
    choose("Goblin 2", "Dismiss");
    page.click("#panel: Record");
    page.sees_no(&row("Goblin 2"));
    assert_eq!(page.table.json("status goblin1")["creatures"][0]["markers"], json!([]));

    page.click(&row("Aldric"));
    page.click("#verbs: Cast");
    page.click("#panel: cure-light");
    page.fill(&field("--roll"), &format!("5{ENTER}"));
    page.sees(&row("Aldric"), "6/26");
}

#[test]
#[ignore = "needs Chromium"]
fn a_cyllian_table_shows_vitality_and_has_no_aid() {
    let page = Screen::of("init --rules cyllian\nadd Aldric --hp 20 --level 4 --vitality 7\ndamage Aldric 21");
    page.sees(&row("Aldric"), "vitality 7");
    page.click(&menu("Aldric"));
    page.sees("#panel", "Heal");
    assert_lacks(&page.text("#panel").unwrap(), "Bind");
    assert_lacks(&page.text("#verbs").unwrap(), "Aid");
}

#[test]
#[ignore = "needs Chromium"]
fn an_evening_runs_from_its_start_to_its_seal() {
    let page = Screen::of("init\nadd Aldric --hp 20 --level 3\nadd Mira --hp 16 --level 4\ndamage Aldric Mira 10");
    page.sees(&row("Aldric"), "of rest");
    page.click("#session");
    page.fill(&field("word"), &format!("The ford{ENTER}"));
    page.sees("#setting", "session 1");

    // With nothing ticked, a foe is still a foe. The form then opens empty.
    page.click("#foes: Add foes");
    page.fill(&field("word"), "Bandit");
    page.fill(&field("--hp"), &format!("7,5{ENTER}"));
    page.sees("#foes", "Bandit 2");
    page.click("#foes: Add foes");
    page.place(&field("word"));
    page.has_line("");
    page.press(ESCAPE);

    page.click("#battle");
    page.click("#panel: Record");
    page.sees("#setting", "round 1");
    assert_lacks(&page.text(&row("Aldric")).unwrap(), "rest");
    page.enter("damage @foes 2");
    page.click("#verbs: End battle");
    page.click("#panel: Bandit 2");
    page.click("#panel: Record");
    page.sees_no(&row("Bandit 1"));
    page.sees(&row("Bandit 2"), "3/5");

    page.click(&row("Mira"));
    page.click("#verbs: Rest");
    page.click("#panel: a day");
    page.click("#panel: Record");
    page.sees(&row("Mira"), "10/16");
    page.click("#verbs: Rest");
    page.click("#panel: Let time pass without rest instead");
    page.sees("#panel h2", "without rest");
    page.click("#panel: a week");
    page.click("#panel: Record");
    page.sees("#setting", "day 9");
    assert_eq!(each(&page.table.json("status")["creatures"], "hp"), json!([10, 10, 3]));

    // Typed, the end of a battle asks too.
    page.table.run("add Wolf --hp 8 --monster\nbattle start");
    page.sees("#foes", "Wolf");
    page.enter("battle end");
    page.sees("#panel", "Whom to clear?");
    page.click("#panel: Wolf");
    page.click("#panel: Record");
    page.sees_no(&row("Wolf"));

    page.click("#verbs: End session");
    page.click("#panel: Record");
    page.sees("#recap", "The ford");
    let seal = page.table.json("status")["seal"].as_str().unwrap().to_owned();
    page.enter("al 1");
    page.sees(&row("Aldric"), "9/20");
    page.press(ESCAPE);
    page.driver.press_browsers("refresh");
    page.click("[data-copy='#seal']");
    page.sees("#kept", "Copied");
    page.click("#line");
    page.press_with_control("v");
    page.has_line(&seal);
    assert_has(&page.text("#recap").unwrap(), &seal);
    page.click("#kept: Put away");
    page.sees_no("#kept");
}

#[test]
#[ignore = "needs Chromium"]
fn a_blow_by_touch_is_a_creature_the_number_and_one_tap() {
    let page = Screen::of(FIGHT);
    for (width, height, left) in [(820, 1180, "48/60"), (360, 740, "36/60")] {
        page.driver.resize(width, height, true);
        page.visit("");
        [&row("Goblin 3"), "#pad: 1", "#pad: 2", "#enter"].iter().for_each(|target| page.tap(target));
        page.sees(&row("Goblin 3"), left);
        // The device's own keyboard was never called up.
        assert_ne!(page.evaluate("document.activeElement.id"), "line");
    }
    [&row("Goblin 3"), "#pad: +", "#pad: 9", "#pad: ⌫", "#pad: 4", "#pad: by", &row("Mira"), "#enter"]
        .iter()
        .for_each(|target| page.tap(target));
    page.sees(&row("Goblin 3"), "40/60");
}

#[test]
#[ignore = "needs Chromium"]
fn every_page_fits_a_phone_and_labels_its_controls() {
    let table = Table::empty();
    table.ok("demo -f campaign.hpl");
    table.ok("export -o chronicle.html");
    let page = Screen::serving(table, "");
    page.driver.resize(360, 740, true);
    let masters = ["", "?at=55", "history", "sessions", "disputes", "audit", "entry?id=55", "why?id=3", "prepare"];
    let players = ["", "why?id=3", "recap?id=1", "dispute?id=55"];
    let paths = masters
        .map(|to| format!("{}{to}", page.server.master))
        .into_iter()
        .chain(players.map(|to| format!("{}{to}", page.server.players)));
    let chronicle = format!("file://{}", page.table.path("chronicle.html").display());
    for url in paths.map(|path| page.server.url(&path)).chain([chronicle]) {
        page.go(&url);
        page.sees("h1", "The Barrow of Hethe");
        let too_wide = "[...document.querySelectorAll('html, #main, #masthead, #dock')].filter(e => e.scrollWidth > e.clientWidth).map(e => e.id)";
        let unlabelled = "[...document.querySelectorAll('button, input:not([type=hidden]), select, textarea')]
            .filter(e => !e.ariaLabel && !e.labels.length && !(e.matches('button') && /\\w/.test(e.textContent))).map(e => e.outerHTML)";
        assert_eq!((page.evaluate(too_wide), page.evaluate(unlabelled)), (json!([]), json!([])), "{url}");
    }
}
