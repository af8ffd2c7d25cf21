//! The players' phones.

use super::*;

#[test]
#[ignore = "needs Chromium"]
fn a_player_on_the_local_network_asks_why_and_disputes_a_blow() {
    let script = format!("{FIGHT}\nsession start 'The ford'\ndamage goblin1 40\nsession end\nsession start");
    let page = Screen::serving(Table::with(&script), "--lan");
    let dispute = |words: &str| {
        page.tap("[aria-label='Dispute #10']");
        page.tap("textarea");
        page.press(words);
        page.tap("#claim: I dispute this");
        page.sees("output", "The game master has it");
    };
    page.driver.resize(360, 740, true);
    page.go(&page.server.printed);
    page.sees("#foes", "Goblin 1 badly hurt");
    page.table.ok("damage Aldric 23 --by goblin2");
    page.sees(&row("Aldric"), "-3/20");
    page.tap(&row("Aldric"));
    page.sees("#why", "takes 23 from Goblin 2");
    dispute("-1 for my \"ring\"");
    page.tap("main: ← The table");
    dispute("I was not there");
    page.tap("main: ← The table");
    page.tap("#recaps: Session 1");
    page.sees(".recap", "The ford");
    assert_eq!(page.entries(), 10);

    // Plain HTTP on the network is no secure context, and the game master's screen works there too.
    page.driver.resize(1366, 768, false);
    page.go(&page.server.printed.replace(&page.server.players, &page.server.master));
    page.click("#claims li:last-child: Drop it");
    page.sees_no("#claim-2");
    page.clicks("#claims: Open as a dispute", 2);
    page.sees_no("#claims");
    let disputes = page.table.json("dispute list");
    assert_eq!((page.entries(), disputes["disputes"][0]["claim"].as_str()), (11, Some("-1 for my \"ring\"")));
}
