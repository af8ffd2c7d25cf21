//! When the server hangs or restarts, a device sleeps, a link is revoked, or the browser withholds something.

use super::*;
use crate::support::{assert_lacks, chromium::INSECURE_HOST};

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

#[test]
#[ignore = "needs Chromium"]
fn an_upload_whose_answer_is_lost_is_not_offered_again() {
    let page = Screen::of("init");
    page.open("Paste or upload");
    page.click("#panel: foes, on the roster now");
    page.fill(&field("pasted"), "2 orcs (HD 1; hp 7, 5)");
    page.evaluate(
        "void (real => window.fetch = (to, request) => real(to, request).then(answer =>
            String(to).includes('previewed_at') ? Promise.reject(new TypeError('lost')) : answer))(window.fetch)",
    );
    page.click(CONFIRM);
    page.sees("#foes", "Orc 2");
    page.sees_no("#panel form");
    page.sees_no(CONFIRM);
    assert_eq!(page.entries(), 2);
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_says_what_the_browser_has_withheld() {
    let page = Screen::of(FIGHT);
    page.driver.prepare_pages(
        "for (const name of ['sessionStorage', 'localStorage'])
            Object.defineProperty(window, name, { get() { throw new DOMException('blocked', 'SecurityError'); } })",
    );
    page.visit("");
    page.enter("g1 7");
    page.sees(&row("Goblin 1"), "53/60");
    page.sees("#refused", "lets the page store nothing");
    page.sees_no("#stale");

    page.driver.block("page.js");
    for path in [&page.server.master, &page.server.players] {
        page.go(&page.server.url(path));
        page.sees("#stale", "has not loaded fully");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn an_order_that_is_too_long_is_kept_and_holds_up_no_other() {
    let page = Screen::of(FIGHT);
    page.click("#line");
    page.driver.paste(&format!("note {}", "x".repeat(140_000)));
    page.sees("#preview", "limit of 128 KiB");
    page.press(ENTER);
    page.enter("g1 7");
    page.sees(&row("Goblin 1"), "53/60");
    page.sees("#refused .reason", "limit of 128 KiB");
}

/// Over `--lan` the page is plain HTTP from another machine, where the browser withholds its newer clipboard.
#[test]
#[ignore = "needs Chromium"]
fn copy_works_where_the_page_is_no_secure_context() {
    let page = Screen::of("init\nadd Aldric --hp 20\nsession start");
    page.go(&(page.server.relayed_as(INSECURE_HOST) + &page.server.master));
    assert_eq!(page.evaluate("[isSecureContext, 'clipboard' in navigator]"), serde_json::json!([false, false]));
    page.enter("session end");
    page.click("[data-copy='#seal']");
    page.sees("#kept", "Copied");
    let seal = page.table.json("status")["seal"].as_str().unwrap().to_owned();
    page.enter("al 3");
    page.sees(&row("Aldric"), "17/20");
    page.press_with_control("v");
    page.has_line(&seal);
}
