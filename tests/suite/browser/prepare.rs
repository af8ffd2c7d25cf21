//! From no ledger at all to a prepared fight, without the terminal.

use serde_json::json;

use super::*;
use crate::support::each;

#[test]
#[ignore = "needs Chromium"]
fn a_campaign_is_begun_and_prepared_in_the_browser() {
    let page = Screen::serving(Table::empty(), "");
    page.click("main: Look around the demo first");
    page.sees("h1", "The Barrow of Hethe");
    assert!(!page.table.ledger().exists());
    page.click("header: Leave the demo");
    page.fill("[name='--name']", "The Steading");
    page.click("main: OSRIC");
    page.click("main: Begin");
    page.sees("#settings", "OSRIC");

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
