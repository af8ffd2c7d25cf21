//! Random campaigns with random corrections, against a model of what corrections mean.
//!
//! `HPLEDGER_SIMULATE=500` plays that many campaigns instead of a few.

mod answers;
mod model;

use std::fs;

use hpledger::{At, Campaign, CreatureStatus, Point, Status};
use rand::RngExt;
use rusqlite::Connection;

use self::model::Model;
use crate::support::{
    Table, chain,
    random::{Player, attempt},
};

#[test]
fn corrections_give_the_story_that_should_have_been_recorded() {
    let campaigns = std::env::var("HPLEDGER_SIMULATE").map_or(8, |count| count.parse().unwrap());
    for seed in 0..campaigns {
        println!("campaign {seed}");
        simulate(seed);
    }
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
    for reading in ["log", "sessions", "forecast", "whatif --rules cyllian", "export --format html --players"] {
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
    for mut row in Model::read(&table.ledger()).story().into_iter().skip(1).filter(|row| row.kind != "noted") {
        if let Some((key, value)) = pinned.filter(|_| row.kind == "rules_set")
            && let Some(changed) = row.payload["settings"].get_mut(key)
        {
            *changed = value.into();
        }
        chain::append_versioned(&all, &row.kind, row.version, &row.payload.to_string());
    }
    all.commit().unwrap();
    fresh.status(At::NOW).unwrap()
}
