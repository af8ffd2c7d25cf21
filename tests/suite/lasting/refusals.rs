//! Bad input names its cause and records nothing.

use std::fs;

use hpledger::Campaign;

use crate::support::{Table, assert_has};

const OPENING: &str = "init\nadd Ann --hp 20 --level 3\nadd Bors --hp 20\n";

/// A marker's flags, and words that their refusal must have.
const BAD_MARKERS: [(&str, &str); 7] = [
    ("--damage 1 --heal 1", "cannot both damage and heal"),
    ("--damage 1 --every 0", "--every"),
    ("--damage 1 --every 0r", "at least 1"),
    ("--damage 1 --after 0r", "at least 1"),
    ("--fatal", "--for"),
    ("--heal 1 --burns", "only if it deals damage"),
    ("--every 2r", "neither damages nor heals"),
];

/// The message and hint of lines that must fail, and leave the ledger as it was.
#[track_caller]
fn refusal(table: &Table, lines: &str) -> String {
    let before = fs::read(table.ledger()).unwrap();
    let error = Campaign::open(table.ledger()).unwrap().record(lines).unwrap_err();
    assert!(before == fs::read(table.ledger()).unwrap(), "{lines} changed the ledger");
    format!("{error} {}", error.hint().unwrap_or_default())
}

#[test]
fn a_marker_that_makes_no_sense_is_refused_wherever_it_is_written() {
    let table = Table::with(OPENING);
    for (flags, cause) in BAD_MARKERS {
        for line in [
            format!("mark Ann odd {flags}"),
            format!("add Cade --hp 5 --mark 'odd {flags}'"),
            format!("define hex mark odd {flags}"),
            format!("amend 3 --reason r mark Ann odd {flags}"),
        ] {
            assert_has(&refusal(&table, &line), cause);
        }
    }
}

#[test]
fn a_definition_cannot_name_a_spell() {
    let table = Table::with(&format!("{OPENING}define sting damage 1"));
    for line in ["define echo cast echo", "define echo echo", "define sting cast sting", "define echo cast sting"] {
        assert_has(&refusal(&table, line), "no definition names a spell");
    }
    assert_has(&refusal(&table, "define echo heal echo"), "\"echo\" is not a whole number or dice");
    assert_has(&refusal(&table, "cast echo Ann"), "`define echo ");
}

#[test]
fn nobody_bears_more_than_twenty_markers() {
    let markers = |count| (1..=count).map(|number| format!("mark Ann curse-{number}\n")).collect::<String>();
    let table = Table::with(OPENING);
    assert_has(&refusal(&table, &markers(100)), "line 21: Ann is at the limit of 20 markers");
    let arriving: String = (1..=100).map(|number| format!(" --mark curse-{number}")).collect();
    assert_has(&table.refused(&format!("add Cade --hp 5{arriving}")), "20 markers");

    table.run(&markers(20));
    assert_has(&table.refused("mark Bors Ann asleep"), "Ann is at the limit of 20 markers");
    table.ok("mark Ann curse-1 --helpless");
}

#[test]
fn time_in_which_a_marker_would_kill_one_of_the_party_needs_confirming() {
    for marker in ["--fatal --for 3r", "--damage 10"] {
        let table = Table::with(&format!("{OPENING}add Hound --ally --hp 20\nadd Orc --monster --hp 20"));
        table.run(&format!("mark Orc venom {marker}\npass 1 hour"));
        assert_has(&table.standing("Orc"), "dead");
        for (who, verb) in [("Ann", "pass"), ("Hound", "rest")] {
            table.run(&format!("mark {who} venom {marker}\n{verb} 2 rounds"));
            let refusal = table.refused(&format!("{verb} 1 hour"));
            assert_has(&refusal, who);
            assert_has(&refusal, "--yes");
            table.ok(&format!("unmark {who} venom"));
            table.ok(&format!("heal {who} 1"));
        }
    }
}
