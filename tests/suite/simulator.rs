//! Random campaigns with random corrections, against a model of what corrections mean.
//!
//! `HPLEDGER_SIMULATE=500` plays that many campaigns instead of a few.

mod answers;
mod model;
mod set_aside;

use std::fs;

use hpledger::{At, Campaign, CreatureStatus, Point, Status};
use rand::RngExt;
use rusqlite::Connection;

use self::model::{Entry, Model};
use crate::support::{
    Table, chain,
    random::{Player, attempt, seeds},
};

#[test]
fn corrections_give_the_story_that_should_have_been_recorded() {
    seeds(6).for_each(simulate);
}

#[test]
fn a_few_entries_corrected_over_and_over_stay_right_at_every_point() {
    seeds(6).for_each(tangle);
}

/// Each blow is another power of 2, so hit points tell exactly which versions stand.
fn tangle(seed: u64) {
    let (table, mut player) = (Table::empty(), Player::new(seed));
    let opening =
        "init --seed 1\nadd Aldric --hp 1000000\ndamage Aldric 1\ndamage Aldric 2\ndamage Aldric 4\ndamage Aldric 8";
    let (mut campaign, mut head, mut blow) = (Campaign::create(table.ledger(), opening).unwrap(), 6, 16);
    let at =
        |campaign: &Campaign, at: fn(Point) -> At, entry| outcome(campaign.status(at(Point::Entry(entry))).unwrap());
    while head < 26 {
        let (early, any) = (player.dice.random_range(2..=6), player.dice.random_range(3..=head));
        let (entry, other) = (player.pick(&[early.max(3), any]), player.pick(&[early, early, head, any]));
        let (line, rewinds) = match player.dice.random_range(0..20) {
            0..7 => (
                format!("move {entry} --after {} --reason r", player.dice.random_range(2..=other.max(7).min(head))),
                None,
            ),
            7..11 => (format!("void {any} --reason r"), None),
            11..13 => (format!("amend {entry} --reason r --amount {blow}"), None),
            13..15 => (format!("insert {other} --reason r damage Aldric {blow}"), None),
            15 => (format!("damage Aldric {blow}"), None),
            16 => (player.pick(&["undo", "redo"]).into(), None),
            17 => (format!("rewind {other} --reason r"), Some(at(&campaign, At::Corrected, other))),
            _ => (format!("rewind {any} --as-recorded --reason r"), Some(at(&campaign, At::AsRecorded, any))),
        };
        if attempt(&mut campaign, &line).is_none() {
            continue;
        }
        println!("{line}");
        (head, blow) = (head + 1, if line.ends_with(&format!(" {blow}")) { (blow * 2).min(1 << 16) } else { blow });
        let now = outcome(campaign.status(At::NOW).unwrap());
        assert_eq!(now, outcome(as_if_never_wrong(&table, opening, None)));
        assert!(rewinds.is_none_or(|point| point == now));
        if head % 5 == 1 {
            for point in (2..8).chain([any]) {
                let name = format!("{head}-{point}.hpl");
                let _ = fs::remove_file(table.path(&name));
                table.ok(&format!("fork {point} {name}"));
                let fork = Campaign::open(table.path(&name)).unwrap();
                assert_eq!(outcome(fork.status(At::NOW).unwrap()), at(&campaign, At::Corrected, point), "fork {point}");
                assert_eq!(at(&fork, At::Corrected, early.min(point)), at(&campaign, At::Corrected, early.min(point)));
            }
        }
    }
    campaign.verify(None).unwrap();
}

fn simulate(seed: u64) {
    let (table, mut player) = (Table::empty(), Player::new(seed));
    let opening = player.opening();
    let mut campaign = Campaign::create(table.ledger(), &opening).unwrap();
    let mut seen = vec![campaign.status(At::NOW).unwrap()];
    let mut asker = player.onlooker();
    for turn in 1..=90 {
        let head = seen.last().unwrap().entry;
        if turn % 10 == 0 {
            answers::whatif_foretells_a_correction(&table, &mut asker, head);
        }
        if turn % 30 == 0 {
            answers::trails_lead_to_the_status(&table);
        }
        let point = Point::Entry(player.entry(head));
        let [at_point, as_recorded] =
            [At::Corrected, At::AsRecorded].map(|at| outcome(campaign.status(at(point)).unwrap()));
        let line = match player.dice.random_range(0..40) {
            0 => format!("rewind {point} --reason r"),
            // Up to just short of a snapshot, so that what follows straddles it.
            1 | 2 => "note padding\n".repeat((120 - head as i32).rem_euclid(128) as usize + 1),
            3 | 4 => player.revival(),
            5 => format!("rewind {point} --as-recorded --reason r"),
            6..21 => player.correction(head),
            _ => player.action(),
        };
        if attempt(&mut campaign, &line).is_none() {
            continue;
        }
        let now = campaign.status(At::NOW).unwrap();
        if line.starts_with("rewind") {
            assert_eq!(
                outcome(now.clone()),
                if line.contains("--as-recorded") { as_recorded } else { at_point },
                "{line}"
            );
        }
        let bare = without_snapshots(&table);
        for at in [At::NOW, At::Corrected(point), At::AsRecorded(point)] {
            assert_eq!(campaign.status(at), bare.status(at), "{at:?} after {line}");
        }
        assert_eq!(outcome(now.clone()), outcome(as_if_never_wrong(&table, &opening, None)), "after {line}");
        seen.push(now);
    }

    for status in &seen {
        assert_eq!(campaign.status(At::AsRecorded(Point::Entry(status.entry))).as_ref(), Ok(status));
    }
    assert_eq!(campaign.verify(None).unwrap().warnings, Vec::<String>::new());
    for index in 0..6 {
        let point = player.pick(&seen.iter().map(|status| status.entry).collect::<Vec<_>>());
        let (flag, at) =
            if index == 0 { ("--as-recorded", At::AsRecorded as fn(_) -> _) } else { ("", At::Corrected as _) };
        table.ok(&format!("fork {point} fork{index}.hpl {flag}"));
        let fork = Campaign::open(table.path(&format!("fork{index}.hpl"))).unwrap();
        assert_eq!(
            outcome(fork.status(At::NOW).unwrap()),
            outcome(campaign.status(at(Point::Entry(point))).unwrap()),
            "fork {point} {flag}"
        );
        fork.verify(None).unwrap();
    }
    answers::what_is_shown_can_be_enacted(&table);
    answers::other_readings_agree(&table, &opening);
    let whatif = format!("whatif --rules {}", player.other_preset());
    for reading in ["log", "sessions", "forecast", &whatif, "export --format html --players"] {
        table.ok(reading);
    }
}

fn outcome(status: Status) -> (u64, Option<u32>, Vec<CreatureStatus>) {
    (status.clock, status.session, status.creatures)
}

fn without_snapshots(table: &Table) -> Campaign {
    let path = table.path("bare.hpl");
    fs::copy(table.ledger(), &path).unwrap();
    Connection::open(&path).unwrap().execute_batch("DELETE FROM snapshots").unwrap();
    Campaign::open(path).unwrap()
}

/// A fresh ledger with the same seed and ids, holding the corrected story and no corrections.
/// `pinned` is a setting's key, and a value that it has throughout.
fn as_if_never_wrong(table: &Table, opening: &str, pinned: Option<(&str, &str)>) -> Status {
    let path = table.path("fresh.hpl");
    let _ = fs::remove_file(&path);
    let ruling = pinned.map(|(key, value)| format!("--set {key}={value}")).unwrap_or_default();
    let fresh = Campaign::create(&path, &format!("{} {ruling}", opening.lines().next().unwrap())).unwrap();
    let mut db = Connection::open(&path).unwrap();
    let all = db.transaction().unwrap();
    // The player changes one setting at a time, so a change to the pinned one is left out whole.
    let is_pinned = |row: &Entry| {
        pinned.is_some_and(|(key, _)| row.kind == "rules_set" && row.payload["settings"][key].is_string())
    };
    for row in Model::read(&table.ledger()).story().iter().skip(1).filter(|row| row.kind != "noted" && !is_pinned(row))
    {
        chain::append_versioned(&all, &row.kind, row.version, &row.payload.to_string());
    }
    all.commit().unwrap();
    fresh.status(At::NOW).unwrap()
}
