//! The pages in a real browser. `.ci/test` installs one and runs these.

use serde_json::json;

use crate::support::{
    Table,
    chromium::{Chromium, ENTER, ESCAPE},
    server::Server,
};

const PARTY: &str = "init --set coma-turns=2\nadd Aldric --hp 20 --level 3\nadd Mira --hp 16 --level 4";
const ALDRIC: &str = ".creature[data-name=Aldric]";

#[test]
#[ignore = "needs Chromium"]
fn a_fight_by_keyboard_shows_on_the_players_view() {
    let table = Table::with(PARTY);
    let server = Server::start(&table, "--port 0");
    let (master, players) = (Chromium::open(&server.url(&server.master)), Chromium::open(&server.url(&server.players)));

    master.press(&format!("sThe ford{ENTER}"));
    master.sees("#masthead", "session 1");
    master.press(&format!("/add Ogre --hp 26 --monster{ENTER}"));
    master.sees("#roster", "Ogre");
    master.press(&format!("{ESCAPE}bAmbush{ENTER}"));
    master.sees("#masthead", "round 1 of Ambush");
    master.press(&format!("3d14{ENTER}"));
    players.sees(".foes", "Ogre badly hurt");
    master.press(&format!("1d23{ENTER}"));
    master.sees(&format!("{ALDRIC}.dying"), "-3/20 dying dead in 8 rounds");
    players.sees(".creature.dying", "Aldric -3/20");

    master.press("2a");
    master.sees("#answer", "error: Mira is ok, not dying");
    master.press(&format!("{ESCAPE}1a"));
    master.sees(ALDRIC, "stable when the round ends");
    master.press("n");
    master.sees(ALDRIC, "-3/20 unconscious");
    master.press(&format!("1c\u{e004}8{ENTER}"));
    players.sees(".creature", "5/20 coma");
    master.press(&format!("1h2{ENTER}"));
    master.sees(ALDRIC, "7/20");
    master.press("u");
    master.sees(ALDRIC, "5/20");
    master.press(&format!("r2 days{ENTER}"));
    players.sees(".creature", "11/20 ok");
    assert_eq!(table.standing("Ogre"), "14 ok");
    assert_eq!((master.complaints(), players.complaints()), (vec![], vec![]));
}

#[test]
#[ignore = "needs Chromium"]
fn the_past_can_be_dragged_to_and_an_entry_amended() {
    let table = Table::with(&format!(
        "{PARTY}\nsession start\ndamage Aldric 22\naid Aldric\nround\nsession end\ndamage Mira 3"
    ));
    let server = Server::start(&table, "--port 0");
    let page = Chromium::open(&server.url(&server.master));

    page.drag("#slider", -570);
    page.sees("#past", "This is the past: the table after #1 of 9");
    assert_eq!(page.evaluate("document.querySelector('#amount').matches(':disabled')"), true);
    page.press("]]]]");
    page.sees(ALDRIC, "-2/20 dying");
    page.press(ESCAPE);
    page.sees(ALDRIC, "-2/20 unconscious");

    page.click(&format!("{ALDRIC} .name"));
    page.sees("#sheet", "Aldric is unconscious at -2 of 20");
    page.click("#sheet [data-entry='5']");
    page.sees("#sheet h2", "#5 Aldric takes 22");
    page.click("#amend summary");
    assert_eq!(page.evaluate("document.querySelector('#amend [name=line]').value"), "damage Aldric 22");
    page.fill("#amend [name=line]", "damage Aldric 22 --half Aldric");
    page.fill("#amend [name='--reason']", &format!("made the save{ENTER}"));
    page.sees("#sheet .answer", "9/20 ok 1 new conflict: #6 Aldric is ok, not dying");
    assert_eq!(table.standing("Aldric"), "-2 unconscious");
    page.click("#sheet .confirm");
    page.sees(ALDRIC, "9/20 ok");

    page.evaluate("document.querySelector('#session').focus()");
    page.press("S");
    page.sees("#past", "after #8 of 10, as since corrected");
    page.click("#as-recorded");
    page.sees(ALDRIC, "-2/20 unconscious");
    page.click("#past button");
    page.sees(ALDRIC, "9/20 ok");
    // A refresh that overtakes the choice of a session does not lose it.
    page.evaluate(
        "(document.querySelector('#session').value = '1', ['#session', '#as-recorded']
            .map(id => document.querySelector(id).dispatchEvent(new Event('input', { bubbles: true }))))",
    );
    page.sees("#past", "after #8 of 10");
    assert_eq!(page.evaluate("document.querySelector('#slider').ariaValueText"), "entry 8");
    page.click("#past button");
    page.sees(ALDRIC, "9/20 ok");
    page.click("[data-act=audit]");
    page.sees("#sheet", "Amends #5 (made the save)");
    assert_eq!(page.complaints(), Vec::<serde_json::Value>::new());
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_follows_the_command_line_a_restart_and_a_double_click() {
    let table = Table::with(PARTY);
    let server = Server::start(&table, "--port 0");
    let page = Chromium::open(&server.url(&server.master));
    table.ok("damage Aldric 4");
    page.sees(ALDRIC, "16/20");

    let port = server.port;
    drop(server);
    page.sees("#offline", "not answering");
    table.ok("damage Aldric 4");
    let _server = Server::start(&table, &format!("--port {port}"));
    page.sees(ALDRIC, "12/20");

    page.double_click("[data-words=round]");
    page.sees("#answer", "1 round passes");
    page.press(&format!("12d3{ENTER}{ENTER}"));
    page.sees(ALDRIC, "9/20");
    let status = table.json("status");
    assert_eq!((&status["clock"], &status["entry"]), (&json!(1), &json!(7)));

    // A heal stays a heal when the mouse picks its target, and the keys still work afterwards.
    page.press("h");
    page.click(&format!("{ALDRIC} .gauge"));
    page.press(&format!("5{ENTER}"));
    page.sees(ALDRIC, "14/20");
    page.click(&format!("{ALDRIC} .gauge"));
    page.press("u");
    page.sees(ALDRIC, "9/20");
}

#[test]
#[ignore = "needs Chromium"]
fn every_page_fits_a_phone() {
    let table = Table::empty();
    table.ok("demo -f campaign.hpl");
    table.ok("export -o chronicle.html");
    let server = Server::start(&table, "--port 0");
    for url in [
        server.url(&server.master),
        server.url(&server.players),
        format!("file://{}", table.path("chronicle.html").display()),
    ] {
        let page = Chromium::open(&url);
        page.narrow_to(360);
        page.sees("h1", "The Barrow of Hethe");
        assert_eq!(
            page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth"),
            true,
            "{url}"
        );
    }
}
