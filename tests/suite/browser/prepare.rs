//! From no ledger at all to a prepared fight, without the terminal.

use serde_json::json;

use super::*;
use crate::support::each;

#[test]
#[ignore = "needs Chromium"]
fn a_campaign_is_begun_and_prepared_in_the_browser() {
    let page = Screen::serving(Table::empty(), "");
    page.click("main: First edition demo");
    page.sees("h1", "The Barrow of Hethe");
    assert!(!page.table.ledger().exists());
    page.click("header: Leave the demo");
    page.fill("[name='--name']", "The Steading");
    page.click(".preset [value=dmg]");
    page.click(".preset:has(:checked) .foes-dead");
    page.click(".preset [value=osric]");
    page.click("main: Begin");
    page.sees("#settings", "OSRIC");
    page.sees("#setting-monsters-at-zero", "zero: dying");

    page.click("#party: Add a character");
    page.fill(&field("word"), "Aldric");
    page.fill(&field("--hp"), &format!("20{ENTER}"));
    page.sees("#party", "Aldric");

    page.table.write("party.csv", "Name,Level,HP\nMira,4,16\nPell,3,13\n");
    page.click("#party: Paste or upload");
    page.click("#panel: the party");
    page.driver.pick_file("#panel [type=file]", &page.table.path("party.csv"));
    page.sees("#detail", "Pell");
    assert_eq!(page.entries(), 2);
    page.click(CONFIRM);
    page.sees("#party", "Pell");

    page.click("#encounters: Prepare one");
    page.fill(&field("word"), "guardroom");
    page.fill(&field("lines"), &format!("2 orcs (HD 1; hp 7, 5){ENTER}ogre (HD 4+1; hp 21)"));
    page.sees("#detail", "Ogre");
    page.click("#panel: Record");
    page.sees("#encounters", "guardroom");
    page.click("#encounters: Paste or upload");
    page.click("#panel: encounters, for later");
    page.fill(&field("pasted"), &format!("Kennel{ENTER}3 wolves (HD 2+2; hp 9, 8, 12)"));
    page.sees("#detail", "12");
    page.click(CONFIRM);
    page.sees("#encounters", "Kennel");

    page.click("#spells: Define one");
    page.fill(&field("word"), "zap");
    page.click("#panel: deals damage");
    page.fill("#panel [data-when] [name=word]:enabled", &format!("L{ENTER}"));
    page.sees("#spells", "zap");

    page.click("#setting-deep-blow: Change");
    page.click("#panel [value='deep-blow=kills']");
    page.click("#panel: from now on");
    page.click("#panel: Record");
    page.sees("#setting-deep-blow", "deep-blow: kills");

    page.click("[aria-label='Meet guardroom']");
    page.press(ENTER);
    page.click("nav: Table");
    page.sees("#foes", "Ogre");
    page.enter("cast zap ogre by mira");
    page.sees(&row("Ogre"), "17/21");
    let status = page.table.json("status");
    assert_eq!(
        (&status["title"], each(&status["creatures"], "hp")),
        (&json!("The Steading"), json!([20, 16, 13, 7, 5, 17]))
    );
}

/// Pastes `text` into the upload form.
fn paste(page: &Screen, text: &str) {
    page.until("document.querySelector('#upload') !== null");
    page.evaluate(&format!(
        "(field => {{ field.value = {text:?}; field.dispatchEvent(new Event('input', {{ bubbles: true }})); }})(document.querySelector('[name=pasted]'))"
    ));
}

fn names(page: &Screen, line: &str, list: &str) -> serde_json::Value {
    each(&page.table.json(line)[list], "name")
}

#[test]
#[ignore = "needs Chromium"]
fn an_adventure_is_reviewed_mended_and_prepared_with_one_press() {
    let page = Screen::of("init");
    page.visit("prepare");
    page.table.write("upper.md", "# Gate\n2 orcs (hp 7, 5)\n\nBat (hp 1)\n# Crypt\nZombies (4 or 8) HD 2\n");
    page.table.write("lower.md", "# Well\nSeveral eels (HD 1)\n");
    page.click("#encounters: Paste or upload");
    page.sees("#panel", "Or else files");
    let both = ["upper.md", "lower.md"].map(|file| page.table.path(file).display().to_string()).join("\n");
    page.driver.pick_file("#panel [type=file]", both.as_ref());
    page.sees("#preview", "2 passages could not be read");
    page.sees("#finding-2", "upper.md, line 6");
    page.sees_no(CONFIRM);

    page.evaluate("document.querySelector('#finding-2 textarea').value = ''");
    page.fill("#finding-2 textarea", "8 zombies (HD 2)");
    page.sees("#finding-2", "8 × Zombie");
    page.click("#finding-1: Leave out");
    page.click("#detail: Leave out all that are unread");
    page.sees("#preview", "Prepares 2 encounters");
    page.click(CONFIRM);
    page.sees("#encounters", "Crypt");
    assert_eq!(
        crate::adventures::encounters(&page.table.json("encounter list")),
        ["Gate: 2 Orc hp 7,5", "Crypt: 8 Zombie hp 2d8 level 2"]
    );
    assert_eq!(page.entries(), 2);
}

#[test]
#[ignore = "needs Chromium"]
fn what_is_pasted_goes_where_it_is_told() {
    let page = Screen::of("init");
    page.open("Paste or upload");
    paste(&page, "Name,HD,HP\nAldric,3,20");
    page.sees("#preview", "Choose what they are");
    page.click("#panel: the party");
    page.sees("#detail table", "character");

    page.table.write("wrong.csv", "Name,HP\nStranger,4");
    page.driver.pick_file("#panel [type=file]", &page.table.path("wrong.csv"));
    page.sees("#detail", "Stranger");
    page.click("#panel: Remove the files");
    page.sees("#detail", "Aldric");
    page.click(CONFIRM);
    page.sees("#party", "Aldric");

    page.open("Paste or upload");
    paste(&page, "Room,Name,HP,Side\nCell,Pell,6,character");
    page.click("#panel: encounters, for later");
    page.sees("#finding-0", "joins the party");
    paste(&page, "2 orcs (hp 7, 5)\n2 orcs (hp 4, 3)");
    page.click("#panel: foes, on the roster now");
    page.sees("#preview", "Adds what is shown");
    page.click(CONFIRM);
    page.sees("#foes", "Orc 4");
    assert_eq!(each(&page.table.json("status")["creatures"], "hp"), json!([20, 7, 5, 4, 3]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_replacement_is_previewed_only_where_it_will_be_recorded() {
    let page = Screen::of("init\nencounter add den 'bear (hp 30)'");
    page.visit("prepare");
    page.click("#encounters: Prepare one");
    page.fill(&field("word"), "den");
    page.fill(&field("lines"), "wolf (hp 9)");
    page.sees("#preview", "already prepared");
    page.click("#panel: Replace one of the same name");
    page.sees("#detail", "This replaces den");
    page.click("#panel: Record");
    page.sees("#encounters", "Wolf");
}

#[test]
#[ignore = "needs Chromium"]
fn a_bestiary_is_searched_and_met_unseen() {
    let table = Table::with("init");
    let others: String = (1..300).map(|number| format!("Beast {number}x,1\n")).collect();
    table.write("book.csv", format!("Name,HD\n{others}Hobgoblin,1\nGoblin Boss,3\nGoblin,1"));
    table.ok("encounter import book.csv");
    let page = Screen::serving(table, "");
    page.open("Meet an encounter");
    page.fill("#panel [type=search]", "gob");
    page.until("document.querySelectorAll('#encounter-names label:not([hidden])').length === 2");
    page.press("lin");
    page.fill(&field("--count"), "2");
    page.click("#panel: Unseen: not shown to the players");
    page.click("#panel: Record");
    page.sees(&row("Goblin 2"), "unseen");

    page.visit("prepare");
    page.fill("#encounter-search input", &format!("hob{ENTER}"));
    page.sees_no("[aria-label='Meet Beast 1x']");
    page.click("[aria-label='Meet unseen:\\20Hobgoblin']");
    page.press(ENTER);
    page.sees("#side", "Hobgoblin");
    page.settle();
    assert_eq!(names(&page, "status", "creatures"), json!(["Goblin 1", "Goblin 2", "Hobgoblin"]));
    crate::support::assert_lacks(&page.table.ok("export --format markdown --players"), "oblin");
}
