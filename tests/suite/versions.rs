//! An entry is written at the lowest version that holds it, and what is not known is refused as newer.

use crate::support::{Table, assert_has, assert_lacks, chain};

const OPENING: &str = "init\nadd Ann --hp 20 --level 3\nadd Orc --hp 9 --monster\ndamage Ann 2";

fn last_version(table: &Table) -> i64 {
    table.sql().query_row("SELECT version FROM events ORDER BY seq DESC LIMIT 1", [], |row| row.get(0)).unwrap()
}

#[test]
fn only_what_the_first_release_lacks_raises_the_version() {
    for (line, version) in [
        ("damage Ann 2-8 by orc from a club", 1),
        ("add Wolf --hd 2 --hp 9,8", 1),
        ("add Mott --hp 9 --current -3", 1),
        ("rules set death-at=con", 1),
        ("amend 4 --reason r damage Ann 3", 1),
        ("damage Ann 2 --burns", 2),
        ("damage Ann 2 --subdual", 2),
        ("add Mott --hp 9 --current -12", 2),
        ("add Guard --hp 4 --level 0", 2),
        ("add Dog --hp 4 --ally", 2),
        ("add Rat --hp 1 --count 2d4", 2),
        ("edit Orc --at-zero dies", 2),
        ("pass 1d4 days", 2),
        ("mark Orc asleep", 2),
        ("group us Ann", 2),
        ("rules set half-damage=down", 2),
        ("amend 4 --reason r damage Ann 3 --burns", 2),
        ("insert 4 --reason r mark Ann held", 2),
        ("rules set subdual-real=half --since 1", 2),
        ("damage Ann 2 --type fire", 3),
        ("add Rat --hp 1 --ac 7", 3),
        ("rules set monsters-at-zero=foes-dead", 3),
        ("mark Orc dazed --on end", 3),
        ("define bolt damage 1d6 --type lightning", 3),
        ("roll 1d6", 3),
        ("mark Ann gashed --damage '(1+1)d4+-1'", 2),
        ("define missile damage '((L+1)/2)d4'", 3),
        ("define nap mark asleep --for '(L+1)d4 rounds'", 3),
        ("dismiss Orc\nrecall Orc", 1),
        ("battle start\nbattle end\nrecall Orc", 3),
        ("rules set daily-healing=1d3", 3),
        ("rules set four-weeks=no", 3),
        ("rest short", 1),
    ] {
        let table = Table::with(&format!("{OPENING}\n{line}"));
        assert_eq!(last_version(&table), version, "{line}");
        table.ok("verify");
    }
    for (init, version) in
        [("init --rules osric", 1), ("init --set half-damage=up", 2), ("init --rules bx", 3), ("init --rules 5e", 3)]
    {
        assert_eq!(last_version(&Table::with(init)), version, "{init}");
    }
}

#[test]
fn what_is_not_known_is_refused_as_newer_and_never_as_damage() {
    let amending = |event: &str| format!(r#"{{"target":4,"reach":4,"reason":"r","event":{event}}}"#);
    for (kind, version, payload, named) in [
        ("damaged", 1, r#"{"targets":[1],"amount":3,"vorpal":true}"#.into(), "vorpal"),
        ("damaged", 1, r#"{"targets":[1],"amount":3,"cause":{"from_behind":true}}"#.into(), "from_behind"),
        (
            "damaged",
            1,
            r#"{"targets":[1],"amount":3,"roll":{"dice":"1d4","faces":[3],"exploding":true}}"#.into(),
            "exploding",
        ),
        ("damaged", 2, r#"{"targets":[1],"amount":3}"#.into(), "version 2"),
        ("damaged", 3, r#"{"targets":[1],"amount":[3,4]}"#.into(), "version 3"),
        ("spell_cast", 1, r#"{"spell":"wish","target":1}"#.into(), "wish"),
        ("rules_set", 1, r#"{"settings":{"morale":"high"}}"#.into(), "morale"),
        ("rules_set", 1, r#"{"settings":{"aid-timing":"whenever"}}"#.into(), "whenever"),
        ("teleported", 1, "{}".into(), "teleported"),
        ("voided", 1, r#"{"target":4,"reach":4,"quietly":true}"#.into(), "quietly"),
        ("amended", 1, amending(r#"{"kind":"teleported","payload":{}}"#), "teleported"),
        ("amended", 1, amending(r#"{"kind":"damaged","payload":{"targets":[1],"amount":3,"vorpal":true}}"#), "vorpal"),
    ] {
        let table = Table::with(OPENING);
        chain::append_versioned(&table.sql(), kind, version, &payload);
        for command in ["status", "verify", "round"] {
            let refusal = table.refused(command);
            ["written by a newer hpledger", named, "upgrade hpledger"]
                .iter()
                .for_each(|said| assert_has(&refusal, said));
            assert_lacks(&refusal, "backup");
        }
    }
}

#[test]
fn an_entry_that_an_old_release_would_misread_is_damage() {
    let table = Table::with(OPENING);
    chain::append_versioned(&table.sql(), "damaged", 1, r#"{"targets":[1],"amount":3,"burns":true}"#);
    assert_has(&table.refused("verify"), "entry #5 misstates its version");
}
