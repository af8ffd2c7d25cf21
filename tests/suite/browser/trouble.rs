//! When the server hangs or restarts, a device sleeps, or a link is revoked.

use super::*;
use crate::support::assert_lacks;

#[test]
#[ignore = "needs Chromium"]
fn a_stale_view_says_so_and_catches_up() {
    let mut page = Screen::of(FIGHT);
    page.go(&page.server.url(page.server.players.trim_end_matches('/')));
    page.table.ok("damage Aldric 4");
    page.sees(&row("Aldric"), "16/20");

    page.server.hang();
    page.sees("#stale", "Out of date");
    page.server.wake();
    page.sees_no("#stale");

    page.driver.sleep_through(|| drop(page.table.ok("damage Aldric 4")));
    page.sees(&row("Aldric"), "12/20");

    // Woken with no server to be had, it does not pass for fresh.
    page.driver.sleep_through(|| page.server.hang());
    page.sees("#stale", "Out of date");
    let port = page.server.port;
    page.server.stop();
    std::fs::rename(page.table.ledger(), page.table.path("renamed.hpl")).unwrap();
    page.table.ok("damage Aldric 4 -f renamed.hpl");
    page.server = Server::start(&page.table, &format!("--port {port} -f renamed.hpl"));
    page.sees(&row("Aldric"), "8/20");
    page.sees_no("#stale");

    page.server.stop();
    page.server = Server::start(&page.table, &format!("--port {port} -f renamed.hpl --new-tokens"));
    page.sees("#stale", "Ask the game master for a new one");
    assert_lacks(&page.text("#stale").unwrap(), "Out of date");
}

#[test]
#[ignore = "needs Chromium"]
fn an_order_given_while_the_server_is_away_is_recorded_once_when_it_returns() {
    let mut page = Screen::of(FIGHT);
    page.server.stop();
    page.enter("g1 7");
    page.sees("#pending", "g1 7");
    page.sees("#stale", "not answering");
    page.server = Server::start(&page.table, &format!("--port {}", page.server.port));
    page.driver.press_browsers("refresh");
    page.sees(&row("Goblin 1"), "53/60");
    page.settle();
    assert_eq!(page.entries(), 6);
}
