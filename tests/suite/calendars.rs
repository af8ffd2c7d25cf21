//! Moving a campaign in: its calendar, its session's number and its title.

use hpledger::{Action, At, Campaign, Point};
use serde_json::json;

use crate::support::{Table, assert_has, assert_lacks, each};

/// Day 11 is 22 Planting, and Ann needs 9 days more.
const OERTH: &str = "init\nadd Ann --hp 20 --current 1\nrest 10 days\ncalendar set greyhawk --today 22 Planting 576";

#[test]
fn a_calendar_names_every_day_past_and_to_come() {
    assert_eq!(Table::with("init").json("status")["game_date"], json!(null));
    let table = Table::with(OERTH);
    assert_eq!(table.json("status")["game_date"], "22 Planting 576");
    assert_eq!(table.json("status --at 2 --as-recorded")["game_date"], "12 Planting 576");
    assert_has(&table.ok("forecast"), "whole on 3 Flocktime 576, in 9 days");
    assert_eq!(table.json("calendar")["months"][5], json!({ "name": "Planting", "days": 28 }));
    table.run("session start\ndamage ann 1\nsession end");
    for line in [
        "status",
        "log",
        "why ann",
        "diff 2",
        "sessions",
        "export --format csv",
        "export --format markdown",
        "export --format html --players",
    ] {
        assert_has(&table.ok(line).split_whitespace().collect::<Vec<_>>().join(" "), "22 Planting 576");
    }
    assert_lacks(&Table::with("init").ok("export --format csv"), "game_date");
}

#[test]
fn the_latest_calendar_wins_and_only_a_strike_takes_it_back() {
    let table = Table::with(&format!("{OERTH}\nrewind 2 --reason again"));
    assert_eq!(table.json("status")["game_date"], "12 Planting 576");
    table.ok("calendar set harptos --today Midwinter 1492");
    assert_eq!(table.json("status")["game_date"], "Midwinter 1492");
    table.ok("undo");
    table.ok("fork 2 fork.hpl");
    assert_eq!(table.json("-f fork.hpl status")["game_date"], "12 Planting 576");
    table.ok("void 4 --reason none");
    assert_eq!(table.json("status")["game_date"], json!(null));
}

#[test]
fn time_goes_to_the_same_hour_of_a_date() {
    let table = Table::with(&format!("{OERTH}\npass 90 minutes"));
    assert_has(&table.ok("rest --until 3 Flocktime"), "day 20 (3 Flocktime 576), 01:30");
    assert_eq!(table.standing("ann"), "20 ok");
    assert_eq!(table.json("pass --until '3 flock'")["now"], "day 384 (3 Flocktime 577), 01:30");
    table.ok("amend 7 --reason slip pass --until 4 Flocktime");
    assert_eq!(table.json("status")["clock"], 20 * 24 * 60 + 90);
    for (line, said) in [
        ("pass --until 4 Flocktime 576", "that date has come"),
        ("pass --until 29 Flocktime", "Flocktime has 28 days"),
        ("rest --until 3 March", "Needfest, Fireseek"),
        ("pass --until 1 Needfest 9999", "1,000 years"),
        ("status --at date:11-Planting-576", "began on day 1 (12 Planting 576)"),
        ("status --at date:1-Sunsebb-576", "has not come"),
    ] {
        assert_has(&table.refused(line), said);
    }
    assert_has(&Table::with("init").refused("pass --until 3 Flocktime"), "no calendar");
}

#[test]
fn a_date_is_a_point_wherever_a_day_is() {
    let table = Table::with(&format!("{OERTH}\ndamage ann 2\npass 1 day"));
    for line in ["status --at POINT", "diff POINT", "log --since POINT", "why ann --at POINT"] {
        assert_eq!(
            table.json(&line.replace("POINT", "'date:14 Planting'")),
            table.json(&line.replace("POINT", "day:3"))
        );
    }
    let mut campaign = Campaign::open(table.ledger()).unwrap();
    assert_eq!(campaign.day_of("14 Planting 576"), Ok(3));
    campaign.perform(Action::set_calendar("Thaw 30, Feast 5", "5 Feast 1")).unwrap();
    assert_eq!(campaign.status(At::Corrected(Point::Entry(2))).unwrap().game_date.as_deref(), Some("24 Thaw 1"));
}

#[test]
fn sessions_go_on_from_any_higher_number() {
    let table =
        Table::with("init\nadd Ann --hp 9\nsession start\nsession end\nsession start Tomb --number 41\ndamage ann 1");
    let seal = table.json("session end")["seal"].take();
    assert_has(&table.refused("session start --number 41"), "already been a session 41");
    table.ok("session start");
    assert_eq!(each(&table.json("sessions")["sessions"], "session"), json!([1, 41, 42]));
    assert_eq!(table.standing("ann --at session:41:start"), "9 ok");
    assert_has(&table.refused("status --at session:2"), "no session 2");
    assert_has(&table.ok("export --format recap --at session:41"), "Session 41: Tomb");
    table.ok("export -o players.jsonl --players");
    assert_eq!(table.json(&format!("proof players.jsonl --seal {seal}"))["unexplained"], json!([]));
}

#[test]
fn a_new_title_heads_everything() {
    let table = Table::with("init --name Barow\nsession start\ntitle The Barrow\nrewind 2 --reason again");
    assert_eq!(table.json("status")["title"], "The Barrow");
    assert_has(&table.ok("export --format recap --players"), "**The Barrow");
}
