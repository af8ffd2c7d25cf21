//! From an empty shelf to a second evening, without the terminal.

use serde_json::json;

use super::*;

#[test]
#[ignore = "needs Chromium"]
fn a_campaign_moves_in_is_played_and_is_looked_after() {
    let table = Table::with("init --name Elsewhere");
    let page = Screen { browser: Browser::start(Chromium::launch), server: Server::shelf(&table), table };
    page.visit("");
    page.click("main: Fifth edition demo");
    page.sees("#party", "Wren");
    page.click("header: Leave the demo");
    page.sees("#campaigns", "There is none yet");

    page.click("main: Begin a campaign");
    page.fill("[name='--name']", "The Barow");
    page.click(".preset:has(:checked) .foes-dead");
    page.click("#moving-in summary");
    page.fill("[name='--calendar']", "greyhawk");
    page.fill("[name='--session']", "41");
    page.fill("[name='--today']", "12 Plant");
    page.fill("[name='--name']", ENTER);
    page.sees("output", "has no year");
    assert_eq!(page.in_sight("output"), 1);
    page.fill("[name='--today']", &format!(" 576{ENTER}"));
    page.sees("#setting", "session 41 · day 1 (12 Planting 576)");
    page.sees("#setting-monsters-at-zero", "foes-dead");
    page.click("nav: Table");
    page.sees("#party", "Nobody");
    for line in ["add Ann --hp 20", "an 3", "session end", "an 4"] {
        page.enter(line);
    }
    page.click("#verbs: Rest");
    page.click("#panel: until a date");
    page.fill(&field("--until"), &format!("13 Planting{ENTER}"));
    page.sees(&row("Ann"), "14/20");

    page.click("nav: Shelf");
    page.click("#campaigns: Phones and copies");
    page.click("#backups: Restore");
    page.click("#backups: Put it in the campaign's place");
    page.sees("#backups", "as it was before a restore");
    page.click("#verify: Verify");
    page.sees("#errand-verify", "6 entries");
    page.evaluate("document.querySelector('#rename [name=title]').value = ''");
    page.fill("#rename [name=title]", &format!("The Barrow{ENTER}"));
    page.sees("header", "the-barrow.hpl");
    page.fill("#fork [name=title]", "Twice");
    page.clicks("#fork: Fork", 2);
    page.sees("h1", "Twice");
    page.click("main: Open the table");
    page.sees(&row("Ann"), "17/20");

    page.click("nav: Shelf");
    page.sees("#campaigns", "Twice");
    page.driver.pick_file("#take-in [type=file]", &page.table.ledger());
    page.click("#take-in: Take it in");
    page.sees("h1", "Elsewhere");
    page.click("header: ← Your campaigns");
    page.until("document.querySelectorAll('#campaigns li').length === 3");
    page.click("main: Stop hpledger");
    page.sees("#errand-stop", "has stopped");
    assert_eq!(page.table.json("-f games/the-barrow.hpl status")["title"], json!("The Barrow"));
}
