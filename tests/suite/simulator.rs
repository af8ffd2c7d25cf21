//! Random campaigns with random corrections, against a model of what corrections mean.
//!
//! `HPLEDGER_SIMULATE=500` plays that many campaigns instead of a few.

mod answers;

use std::{collections::BTreeSet, fs, path::Path};

use hpledger::{At, Campaign, CreatureStatus, Point, Status};
use rand::RngExt;
use rusqlite::Connection;
use serde_json::Value;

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
        let at_point = outcome(campaign.status(At::Corrected(point)).unwrap());
        let line = match player.dice.random_range(0..40) {
            0 => format!("rewind {point} --reason r"),
            // Up to just short of a snapshot, so that what follows straddles it.
            1 | 2 => "note padding\n".repeat((120 - head as i32).rem_euclid(128) as usize + 1),
            3 | 4 => player.revival(),
            5..18 => player.correction(head),
            _ => player.action(),
        };
        if attempt(&mut campaign, &line).is_none() {
            continue;
        }
        let now = campaign.status(At::NOW).unwrap();
        if line.starts_with("rewind") {
            assert_eq!(outcome(now.clone()), at_point, "{line}");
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
    let point = player.pick(&seen.iter().map(|status| status.entry).collect::<Vec<_>>());
    for (name, flag, at) in
        [("fork.hpl", "", At::Corrected as fn(Point) -> At), ("raw.hpl", "--as-recorded", At::AsRecorded)]
    {
        table.ok(&format!("fork {point} {name} {flag}"));
        let fork = Campaign::open(table.path(name)).unwrap();
        assert_eq!(
            outcome(fork.status(At::NOW).unwrap()),
            outcome(campaign.status(at(Point::Entry(point))).unwrap()),
            "fork {point} {flag}"
        );
        fork.verify(None).unwrap();
    }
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

#[derive(Clone, Default)]
struct Row {
    kind: String,
    version: i64,
    payload: Value,
}

/// Corrections as the manual describes them, by brute force. It never reads a stored `reach`.
struct Model {
    /// By entry number; the first is a filler.
    entries: Vec<Row>,
}

impl Model {
    fn read(ledger: &Path) -> Self {
        let db = Connection::open(ledger).unwrap();
        let mut query = db.prepare("SELECT kind, version, payload FROM events ORDER BY seq").unwrap();
        let rows = query
            .query_map([], |row| {
                let payload = serde_json::from_str(&row.get::<_, String>(2)?).unwrap();
                Ok(Row { kind: row.get(0)?, version: row.get(1)?, payload })
            })
            .unwrap();
        Self { entries: [Default::default()].into_iter().chain(rows.map(Result::unwrap)).collect() }
    }

    fn kind(&self, entry: usize) -> &str {
        &self.entries[entry].kind
    }

    fn target(&self, entry: usize) -> usize {
        ["target", "after", "to"].iter().find_map(|field| self.entries[entry].payload[field].as_u64()).unwrap() as usize
    }

    /// Where an entry bears on the story. Places sort in the story's order, and what is inserted
    /// after `[5]` is at `[5, n]`.
    fn place(&self, entry: usize) -> Vec<usize> {
        match self.kind(entry) {
            "voided" | "undone" | "redone" | "amended" => self.place(self.target(entry)),
            "inserted" if self.kind(self.target(entry)) == "inserted" => {
                [self.place(self.target(entry)), vec![entry]].concat()
            }
            "inserted" | "rewound" => vec![self.target(entry), entry],
            _ => vec![entry],
        }
    }

    fn struck(&self) -> BTreeSet<usize> {
        let mut struck = BTreeSet::new();
        for entry in (1..self.entries.len()).rev() {
            match self.kind(entry) {
                _ if struck.contains(&entry) => {}
                "voided" | "undone" | "redone" => struck.extend([self.target(entry)]),
                "rewound" => struck.extend((1..entry).filter(|other| self.place(*other) > vec![self.target(entry)])),
                _ => {}
            }
        }
        struck
    }

    /// The entry that an amendment replaces, if it and every amendment between them stands.
    fn replaces(&self, amendment: usize, struck: &BTreeSet<usize>) -> Option<usize> {
        match self.kind(amendment) {
            _ if struck.contains(&amendment) => None,
            "amended" => self.replaces(self.target(amendment), struck),
            _ => Some(amendment),
        }
    }

    fn story(&self) -> Vec<Row> {
        const OUTSIDE: [&str; 7] =
            ["voided", "undone", "redone", "amended", "rewound", "dispute_opened", "dispute_ruled"];
        let (struck, all) = (self.struck(), 1..self.entries.len());
        let amendments: Vec<_> = all.clone().filter(|entry| self.kind(*entry) == "amended").collect();
        let mut told: Vec<_> =
            all.filter(|entry| !OUTSIDE.contains(&self.kind(*entry)) && !struck.contains(entry)).collect();
        told.sort_by_key(|entry| self.place(*entry));
        let standing = |entry| {
            amendments
                .iter()
                .copied()
                .rfind(|amendment| self.replaces(*amendment, &struck) == Some(entry))
                .unwrap_or(entry)
        };
        // An amendment or insert has the version of the event inside it.
        let event = |entry: usize| {
            let row = &self.entries[entry];
            let inner = &row.payload["event"];
            match inner["kind"].as_str() {
                Some(kind) => Row { kind: kind.into(), version: row.version, payload: inner["payload"].clone() },
                None => row.clone(),
            }
        };
        told.into_iter().map(standing).map(event).collect()
    }
}
