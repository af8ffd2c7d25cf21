//! Snapshots are only a cache.

use hpledger::{At, Campaign};
use rand::RngExt;
use sha2::{Digest, Sha256};

use crate::support::{
    Table, assert_has,
    chain::past_the_triggers,
    project,
    random::{Player, attempt},
};

/// 300 entries, each of the last 298 a point of damage.
fn long_campaign() -> Table {
    Table::with(&format!("init\nadd Tarrasque --hp 1000 --monster\n{}", "damage Tarrasque 1\n".repeat(298)))
}

fn snapshots(table: &Table) -> u32 {
    table.sql().query_row("SELECT count(*) FROM snapshots", [], |row| row.get(0)).unwrap()
}

/// Gives a snapshot the state of the one before it, with a digest to match. No time may have passed.
fn forge(table: &Table, position: u32, basis: u32) {
    let db = table.sql();
    let blob = |sql, key| db.query_row(sql, [key], |row| row.get::<_, Vec<u8>>(0)).unwrap();
    let state = blob("SELECT state FROM snapshots WHERE position = ?", position - 128);
    let hash = blob("SELECT hash FROM events WHERE seq = ?", basis);
    let digest = Sha256::digest([&hash[..], &position.to_be_bytes(), &[0; 8], &state].concat());
    let sql = "UPDATE snapshots SET state = ?, digest = ? WHERE position = ? AND basis = ?";
    assert_eq!(db.execute(sql, (&state, &digest[..16], position, basis)), Ok(1));
}

/// A release that read an older one's snapshots as its own would serve stale state without a word.
#[test]
fn their_bytes_change_only_with_the_reducers_version() {
    const PINNED: (i64, &str) = (4, "cffd1354b69cd07b");
    let (mut digest, mut version) = (Sha256::new(), 0);
    for name in ["classic-campaign", "classic-old-foes", "cyllian-campaign", "cyllian-old-foes"] {
        let table = Table::empty();
        table.write("campaign.hpl", std::fs::read(project(&format!("fixtures/corpus/format-2/{name}.hpl"))).unwrap());
        table.ok("verify --rebuild");
        // A snapshot names its pages by their contents, so it vouches for them too.
        let db = table.sql();
        let mut query = db.prepare("SELECT reducer, state FROM snapshots WHERE reducer > 0 ORDER BY position").unwrap();
        for row in query.query_map([], |row| <(i64, Vec<u8>)>::try_from(row)).unwrap() {
            let (reducer, state) = row.unwrap();
            digest.update(state);
            version = reducer;
        }
    }
    let advice = "unless the pinned version is still unreleased, raise REDUCER_VERSION; then pin the new pair";
    assert_eq!((version, &hex::encode(digest.finalize())[..16]), PINNED, "{advice}");
}

#[test]
fn deleting_them_changes_no_answer_and_the_next_entry_restores_them() {
    let table = long_campaign();
    table.sql().execute_batch("DELETE FROM snapshots").unwrap();
    assert_eq!((table.standing("Tarrasque"), snapshots(&table)), ("702 ok".into(), 0));
    table.ok("round");
    assert_eq!(snapshots(&table), 2);
}

#[test]
fn a_correction_never_meets_a_stale_one() {
    let table = long_campaign();
    table.run(&format!("{}amend 3 --reason more damage Tarrasque 101", "round\n".repeat(1200)));
    assert_eq!(table.standing("Tarrasque --at 260"), "642 ok");
    assert_eq!(table.standing("Tarrasque --at 260 --as-recorded"), "742 ok");
    table.ok("undo");
    assert_eq!(table.standing("Tarrasque"), "702 ok");
    table.ok("verify");
}

#[test]
fn a_correction_that_fades_carries_the_later_ones_over() {
    // Entry 4 is slept off, and entry 1502 is not. The correction is entry 2048.
    let (rounds, blows) = ("round\n".repeat(1496), "damage Ann 1\n".repeat(545));
    let opening = "init\nadd Ann --hp 1000\nadd Bob --hp 9\ndamage Bob 3\nrest 28 days";
    let table = Table::with(&format!("{opening}\n{rounds}{}", blows.replacen("Ann 1", "Ann 100", 1)));
    table.ok("void 1502 --reason missed");
    assert_eq!(table.json("void 4 --reason missed")["differences"], serde_json::json!([]));
    let sql = "SELECT count(*) FROM snapshots WHERE basis = 2048";
    assert_eq!(table.sql().query_row(sql, [], |row| row.get(0)), Ok(2048 / 128));
    assert_eq!([table.standing("Ann"), table.standing("Ann --at 1700")], ["456 ok", "802 ok"]);
    assert_eq!(table.standing("Ann --at 1700 --as-recorded"), "702 ok");
    table.ok("verify");
}

#[test]
fn those_of_another_reducer_are_ignored() {
    let table = long_campaign();
    table.sql().execute_batch("UPDATE snapshots SET reducer = 0, state = x'00'").unwrap();
    assert_eq!(table.standing("Tarrasque"), "702 ok");
    table.ok("verify");
}

#[test]
fn verify_reports_a_forged_one_and_says_how_to_rebuild() {
    let table = long_campaign();
    forge(&table, 256, 256);
    assert_eq!(table.standing("Tarrasque"), "830 ok", "the forgery is good enough to be used");

    let message = table.refused("verify");
    assert_has(&message, "the snapshot at entry #256 disagrees");
    assert_has(&message, "verify --rebuild");
    table.ok("verify --rebuild");
    assert_eq!(table.standing("Tarrasque"), "702 ok");
}

#[test]
fn a_forged_one_of_an_earlier_timeline_is_reported_whether_or_not_the_stories_differ_there() {
    // The blow at entry 4 shows until entry 305, and the one at 700 for ever.
    let blows = |count| "damage Ann 1\n".repeat(count);
    let opening = "init\nadd Ann --hp 5000\nadd Bob --hp 9\ndamage Bob 3";
    let script = format!("{opening}\n{}heal Bob 3\n{}", blows(300), blows(1500));
    let corrections = format!("void 700 --reason missed\n{}void 4 --reason missed", blows(300));
    // Entry 1806 is the first void, and entry 2107 the second.
    for (position, basis) in [(256, 256), (640, 640), (1024, 1024), (2048, 2048), (640, 2107)] {
        let table = Table::with(&format!("{script}{corrections}"));
        table.ok("verify");
        forge(&table, position, basis);
        assert_has(&table.refused("verify"), &format!("the snapshot at entry #{position} disagrees"));
    }
}

#[test]
fn a_correction_may_show_only_when_its_creature_is_recalled() {
    let notes = "note padding\n".repeat(600);
    let opening = "init\nadd Ann --hp 9\nadd Bob --hp 9\ndamage Bob 3\ndismiss Bob\nsession start";
    let table = Table::with(&format!("{opening}\n{notes}recall Bob\n{notes}session end\nvoid 4 --reason missed"));
    assert_eq!(table.json("verify")["warnings"], serde_json::json!([]));
}

#[test]
fn an_amendment_bears_on_where_its_entry_then_stood() {
    let (notes, pause) = ("note padding\n".repeat(400), "session end\nsession start");
    let opening = "init\nadd Ann --hp 9\nsession start\ndamage Ann 3";
    // The move is entry 405.
    let corrections =
        format!("move 4 --after 300 --reason late\n{notes}{pause}\namend 4 --reason less damage Ann 1\n{pause}");
    let table = Table::with(&format!("{opening}\n{notes}{corrections}\nvoid 405 --reason early"));
    assert_eq!(table.json("verify")["warnings"], serde_json::json!([]));
}

/// Wounds pass and no time does, so the stories before and after a correction mostly meet again.
#[test]
fn every_session_is_verified_as_it_stood_among_far_corrections() {
    for seed in 1..=6 {
        let (table, mut player) = (Table::empty(), Player::new(seed));
        let mut campaign = Campaign::create(table.ledger(), &player.opening()).unwrap();
        let mut blows = Vec::new();
        for _ in 0..16 {
            campaign.record(&format!("session start\n{}", "note padding\n".repeat(90))).unwrap();
            for _ in 0..4 {
                let who = player.pick(&["Aldric", "Mira", "Pell", "Ogre"]);
                if attempt(&mut campaign, &format!("damage {who} 1")).is_some() {
                    blows.push(campaign.status(At::NOW).unwrap().entry);
                }
                attempt(&mut campaign, player.pick(&["dismiss Ogre", "recall Ogre", "heal Mira 1", "note quiet"]));
            }
            let head = campaign.status(At::NOW).unwrap().entry;
            let (blow, place) = (player.pick(&blows), player.dice.random_range(5..head));
            let correction = match player.dice.random_range(0..6) {
                0 => format!("amend {blow} --reason r damage Pell 2"),
                1 => format!("insert {place} --reason r {}", player.pick(&["damage Ogre 1", "recall Ogre"])),
                2 => format!("move {blow} --after {place} --reason r"),
                _ => format!("void {blow} --reason r"),
            };
            if attempt(&mut campaign, &correction).is_some() && player.dice.random_ratio(1, 3) {
                attempt(&mut campaign, "session end\nsession start");
                attempt(&mut campaign, &format!("void {} --reason r", head + 1));
            }
            campaign.record("session end\nheal Aldric Mira Pell 9").unwrap();
        }
        assert_eq!(campaign.verify(None).unwrap().warnings, [""; 0], "seed {seed}");
    }
}

#[test]
fn a_garbled_one_is_not_used_and_is_reported() {
    let table = long_campaign();
    table
        .sql()
        .execute_batch("UPDATE snapshots SET state = (SELECT state FROM snapshots WHERE position = 128)")
        .unwrap();
    assert_eq!(table.standing("Tarrasque"), "702 ok");
    assert_has(&table.refused("verify"), "the snapshot at entry #256 disagrees");
}

/// Past some 16,000 entries, a replay reads ahead on a second thread and connection.
#[test]
fn a_long_replay_corrects_verifies_and_finds_faults_as_a_short_one_does() {
    let table = Table::with(&format!("init\nadd Tarrasque --hp 50000\n{}", "damage Tarrasque 1\n".repeat(20_000)));
    table.ok("amend 3 --reason more damage Tarrasque 101");
    // The second correction must see the first, which no other connection can yet.
    table.run("void 4 --reason missed\nvoid 5 --reason missed");
    assert_eq!(table.standing("Tarrasque"), "29902 ok");
    assert_eq!(table.json("verify")["entries"], 20_005);

    past_the_triggers(&table.sql(), "DELETE FROM events WHERE seq = 19000");
    for command in ["verify", "sessions"] {
        assert_has(&table.refused(command), "entry #19000 is missing");
    }
}

#[test]
fn a_costly_entry_keeps_its_own_after_a_rebuild() {
    let table = Table::with("init\nadd Orc --hp 9 --monster --count 600\nadd Rat --hp 9 --monster --count 600");
    table.ok("damage 'Orc*' 'Rat*' 1");
    assert_eq!(snapshots(&table), 1);
    table.ok("verify --rebuild");
    assert_eq!(snapshots(&table), 1);
}
