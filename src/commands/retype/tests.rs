//! A campaign typed in again from its own entries is the same campaign.

use std::collections::BTreeSet;

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use super::{as_command, as_recorded};
use crate::{
    Campaign,
    history::Record,
    ledger::{Ledger, Operator},
    rules::{Event, Seq},
};

/// Every kind, with names and text that need care.
const OPENINGS: [&str; 2] =
    [include_str!("../../../fixtures/every-kind.hp"), include_str!("../../../fixtures/every-kind-fifth.hp")];

fn lines(opening: &str) -> Vec<&str> {
    opening.lines().filter(|line| !line.starts_with('#') && !line.is_empty()).collect()
}

/// Records the opening, and as much of `more` as the rules allow.
fn play(folder: &tempfile::TempDir, opening: &str, more: &[String]) -> Ledger {
    let path = folder.path().join("played.hpl");
    let mut campaign = Campaign::create(&path, opening).unwrap();
    more.iter().for_each(|line| drop(campaign.record(&format!("--yes {line}"))));
    Ledger::open(&path, Operator::from_env().unwrap()).unwrap()
}

fn records(ledger: &Ledger) -> Vec<Record> {
    (1..=ledger.head().unwrap().0).map(|seq| ledger.entry(Seq(seq)).unwrap().record).map(uncovered).collect()
}

/// No two ledgers have the same hashes.
fn uncovered(mut record: Record) -> Record {
    if let Record::Event(Event::SessionEnded(end)) = &mut record {
        end.covers = None;
    }
    record
}

#[test]
fn the_openings_have_every_kind() {
    let played = OPENINGS.map(|opening| {
        let folder = tempfile::tempdir().unwrap();
        records(&play(&folder, opening, &[]))
    });
    let used: BTreeSet<_> = played.iter().flatten().map(Record::kind).collect();
    assert_eq!(used, Record::kinds().map(|(kind, _)| kind).collect());
}

#[test]
fn an_amendment_starts_from_the_version_in_force_and_the_names_of_its_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.hpl");
    let script = "init\nadd Ann --hp 9\nadd Orc --hd 1 --count 2\ndamage ann 2 --by orc1\nedit ann --name Anne\n\
                  amend 4 --reason r damage ann 2d4 --half ann";
    Campaign::create(&path, script).unwrap();
    let ledger = Ledger::open(&path, Operator::from_env().unwrap()).unwrap();
    let blow = "damage Ann 2d4 --half Ann";
    let expected = ["add Orc --hp 1d8 --monster --count 2", blow, "edit Ann --name Anne", blow];
    assert_eq!([3, 4, 5, 6].map(|seq| as_command(&ledger, Seq(seq)).unwrap()), expected);
}

fn later_line(opening: &'static str) -> impl Strategy<Value = String> {
    (select(lines(opening)), 0..6, any::<Index>()).prop_map(move |(line, form, entry)| {
        let entry = entry.index(lines(opening).len() + 10) + 1;
        match form {
            0 => format!("amend {entry} --reason r {line}"),
            1 => format!("insert {entry} --reason r {line}"),
            _ => line.into(),
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 60, ..ProptestConfig::default() })]

    #[test]
    fn every_entry_is_recorded_again_by_its_command(
        (opening, more) in select(&OPENINGS[..])
            .prop_flat_map(|opening| (Just(opening), prop::collection::vec(later_line(opening), 0..50)))
    ) {
        let folder = tempfile::tempdir()?;
        let played = play(&folder, opening, &more);
        let retyped = |seq| Ok(format!("--yes {}\n", as_recorded(&played, &played.entry(Seq(seq))?)?));
        let script: String = (1..=played.head()?.0).map(retyped).collect::<crate::Result<_>>()?;
        let path = folder.path().join("retyped.hpl");
        Campaign::create(&path, &script).unwrap_or_else(|error| panic!("{error}\n{script}"));
        for (again, first) in records(&Ledger::open(&path, Operator::from_env()?)?).iter().zip(records(&played)) {
            prop_assert_eq!(again, &first);
        }
    }
}
