//! The players' archive, and what `proof` makes of it.

use std::{collections::HashSet, fs};

use hpledger::{At, Campaign, ErrorKind, Export, Format, Proof, Seal, Who};
use rand::RngExt;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{
    Table, assert_has, assert_lacks, each, files,
    random::{PRESETS, Player, attempt, seeds},
    schema,
};

const VENOM: &str = "init --seed 918273645
    add Pell --hp 13
    add Mira --hp 17 --and 'Spider --hp 7771 --monster'
    session start
    damage Spider 4 by Pell
    mark Pell venom --secret --damage 1d4+6 --for 3 rounds --by Spider
    damage Mira 19 by Spider
    heal Mira 9
    round 4
    session end
    session start
    note 'The miller lies' --secret
    note 'So does the priest' --secret
    rest 2 hours
    session end";

fn archive(campaign: &Campaign) -> String {
    let (mut export, mut bytes) = (Export::new(Format::Jsonl), Vec::new());
    export.players = true;
    campaign.export(export, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn seal(table: &Table, session: usize) -> String {
    table.json("sessions")["sessions"][session - 1]["seal"].as_str().unwrap().into()
}

/// `proof`, with a fresh archive and the seal of `session`, in a folder that has no ledger.
fn prove(table: &Table, session: usize, rest: &str) -> String {
    let elsewhere = Table::empty();
    elsewhere.write("players.jsonl", table.ok("export --format jsonl --players"));
    elsewhere.ok(&format!("proof players.jsonl --seal {} {rest}", seal(table, session)))
}

fn proved(table: &Table, session: usize) -> Value {
    serde_json::from_str(&prove(table, session, "--json")).unwrap()
}

fn closed(line: &str) -> String {
    let line: Value = serde_json::from_str(line).unwrap();
    format!(r#"{{"seq":{},"hash":{}}}"#, line["seq"], line["hash"])
}

fn is_open(line: &str) -> bool {
    line.contains(r#""uuid":"#)
}

#[test]
fn a_death_by_secret_venom_is_unexplained_until_it_is_revealed() {
    let table = Table::with(VENOM);
    let proof = proved(&table, 1);
    assert_eq!((&proof["open"], &proof["closed"]), (&json!(7), &json!(3)));
    assert_eq!(proof["unexplained"], json!([{ "name": "Pell", "session": 1 }]));
    assert_eq!((&proof["differences"][0]["closed"], &proof["after_seal"]), (&json!([3, 6]), &json!([11, 15])));
    assert_has(&prove(&table, 1, "Pell"), "at 13 of 13");
    assert_lacks(&prove(&table, 2, "Pell"), "venom");

    table.ok("reveal 6");
    let proof = proved(&table, 2);
    assert_eq!((&proof["unexplained"], &proof["corrections"]), (&json!([]), &json!([])));
    let trail = prove(&table, 1, "Pell");
    ["Pell is dead", "(venom)", "Spider"].iter().for_each(|told| assert_has(&trail, told));
    assert_eq!(table.json("sessions")["sessions"][0]["corrected_since"], json!([]));
}

#[test]
fn the_archive_has_open_rows_byte_for_byte_and_no_secret() {
    let table = Table::with(VENOM);
    let (own, theirs) = (table.ok("export --format jsonl"), table.ok("export --format jsonl --players"));
    let shut = [1, 3, 6, 12, 13];
    for (entry, (own, theirs)) in (1..=15).zip(own.lines().zip(theirs.lines())) {
        assert_eq!(theirs, if shut.contains(&entry) { closed(own) } else { own.into() });
    }
    let word = theirs.lines().skip(15).collect::<String>();
    ["918273645", "7771", "venom", "miller", r#""seq""#].iter().for_each(|secret| assert_lacks(&word, secret));
    // Mira's coma is the one derived die that an open entry calls for.
    ["Spider", "Mira", r#""word":"die""#].iter().for_each(|needed| assert_has(&word, needed));
    let validator = jsonschema::validator_for(&schema("archive")).unwrap();
    theirs.lines().for_each(|line| assert!(validator.is_valid(&serde_json::from_str(line).unwrap()), "{line}"));
    table.write("players.jsonl", theirs);
    assert_has(&table.refused("import players.jsonl -f new.hpl"), "this is a players' archive");
}

#[test]
fn covers_is_the_hash_of_all_earlier_hashes_and_the_end_owns_to_its_corrections() {
    let table = Table::with(VENOM);
    table.run("session start\nvoid 5 --reason r\nhide 7\nundo\nsession end");
    let mut hashes = Vec::new();
    for line in table.ok("export --format jsonl").lines().take(20) {
        let line: Value = serde_json::from_str(line).unwrap();
        if line["kind"] == "session_ended" {
            let end = &line["payload"];
            assert_eq!(end["covers"], hex::encode(Sha256::digest(&hashes)));
            assert_eq!((end["announced"].as_array().unwrap().len(), &end["rules"]), (2, &json!("classic")));
            assert_eq!(end["corrections"], if line["seq"] == 20 { json!([[17, 5]]) } else { Value::Null });
        }
        hashes.extend(hex::decode(line["hash"].as_str().unwrap()).unwrap());
    }
}

#[test]
fn a_correction_cannot_pass_for_an_ordinary_secret() {
    let table = Table::with(VENOM);
    table.run("session start\ninsert 8 --reason SECRET damage Mira 1 --secret\nvoid 5 --reason missed\nsession end");
    let text = prove(&table, 3, "").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(&text, "#17 A closed correction; it reaches back to #9, sealed with session 1");
    assert_has(&text, "#18 Voids #5 (missed); it reaches back to #5, sealed with session 1");
    assert_lacks(&text, "SECRET");

    // A slip is no correction, unless it is redone.
    table.run(
        "session start\ninsert 8 --reason r damage Mira 1 --secret\nundo\nredo\nvoid 7 --reason r\nundo\nsession end",
    );
    assert_eq!(each(&proved(&table, 4)["corrections"], "entry"), json!([17, 18, 21]));
}

#[test]
fn other_rules_cannot_be_claimed_afterwards() {
    let table = Table::with("init\nadd Pell --hp 13\nsession start\nsession end");
    let honest = table.ok("export --format jsonl --players");
    let (entries, word) = honest.trim_end().rsplit_once('\n').unwrap();
    let claimed = format!("{entries}\n{}", word.replace(r#""death-at":"-10""#, r#""death-at":"-3""#));
    let proof = Proof::check(claimed.as_bytes(), &[seal(&table, 1).parse().unwrap()], None).unwrap();
    assert_eq!(Vec::from_iter(proof.unexplained.iter().map(|it| (&*it.name, it.session))), [("the rules", 1)]);
}

#[test]
fn a_seal_that_cannot_vouch_is_refused_with_the_reason() {
    let table = Table::with(VENOM);
    table.ok("export -o players.jsonl --players");
    let refusal = |seal: &str| table.refused(&format!("proof players.jsonl --seal {seal}"));
    let of_a_blow = table.json("status --at 5")["seal"].as_str().unwrap().to_owned();
    assert_has(
        &refusal(&of_a_blow),
        "has no `covers`, and so cannot vouch for closed entries: entry #5 is not the end",
    );
    assert_has(
        &refusal(&format!("{} --seal 10:0123456789abcdef", seal(&table, 2))),
        "line 10: the seal 10:0123456789abcdef does not match",
    );
    assert_has(&refusal("99:0123456789abcdef"), "the entries end at #15");
    table.write("players.jsonl", "x".repeat(2 << 20));
    assert_has(&refusal(&seal(&table, 1)), "line 1 is past the limit of 1 MiB");
}

#[test]
fn a_changed_hash_among_closed_lines_is_placed_between_two_session_ends() {
    let table = Table::with(VENOM);
    let mut lines: Vec<_> = table.ok("export --format jsonl --players").lines().map(String::from).collect();
    lines[11] = format!(r#"{{"seq":12,"hash":"{}"}}"#, "0".repeat(64));
    table.write("players.jsonl", lines.join("\n"));
    let refusal = table.refused(&format!("proof players.jsonl --seal {}", seal(&table, 2)));
    assert_has(&refusal, "between the session's end in #10 and the session's end in #15");
}

/// Random play that ends with a session's end. `line` suggests what to try after a given entry.
fn played(
    table: &Table,
    seed: u64,
    length: u32,
    mut line: impl FnMut(&mut Player, u32) -> Option<String>,
) -> (Campaign, Seal) {
    let mut player = Player::new(seed);
    let mut campaign = Campaign::create(table.ledger(), &(player.opening() + "\nsession start")).unwrap();
    let mut head = 6;
    while head < length {
        let (entry, timeline) = (player.entry(head).max(6), player.pick(&["", "--as-recorded"]));
        let next = match player.dice.random_range(0..30) {
            0..3 => Some(player.pick(&["session start", "session end"]).into()),
            3 if head - entry < 20 => Some(format!("rewind {entry} {timeline} --reason r")),
            4..7 => Some(player.revival()),
            _ => line(&mut player, head),
        };
        if let Some(next) = next.filter(|next| attempt(&mut campaign, next).is_some()) {
            head += 1;
            println!("#{head} {next}");
        }
    }
    attempt(&mut campaign, "session start");
    let seal = campaign.record("session end").unwrap();
    (campaign, seal)
}

/// Any action or correction, some of them secret.
fn anything(player: &mut Player, head: u32) -> Option<String> {
    let who = player.pick(&["Aldric", "Mira", "Pell", "Ogre"]);
    Some(match player.dice.random_range(0..28) {
        0..11 => player.action(),
        11 => format!("mark {who} venom --secret --damage 1d3 --for 3 rounds"),
        12 => format!("damage {who} 1d6 --secret --note n"),
        13 => format!("hide {}", player.entry(head)),
        14 => player.pick(&["edit Ogre --ally", "edit Ogre --foe", "add Dog --hp 6 --ally --group pack"]).into(),
        15 => player
            .pick(&[
                "initiative @party 1d6 Ogre 1d6",
                "initiative Aldric 5 Ogre 4 Mira 3 Pell 2",
                "add Imp --hp 9 --unseen",
            ])
            .into(),
        16..20 => "turn".into(),
        20 => format!(
            "mark {who} seared --damage 1d3 --type fire --for 2 rounds --on {} --of Ogre",
            player.pick(&["start", "end"])
        ),
        21 => {
            format!("{} {who} 1d20 {}", player.pick(&["save --needs 9", "roll --by"]), player.pick(&["", "--secret"]))
        }
        _ => player.correction(head),
    })
}

#[test]
fn any_change_to_a_line_up_to_the_seal_fails_but_closing_it() {
    for seed in seeds(2) {
        let table = Table::empty();
        let (campaign, seal) = played(&table, seed, 40, anything);
        let (honest, mut player) = (archive(&campaign), Player::new(seed));
        let lines: Vec<_> = honest.lines().map(String::from).collect();
        let check = |change: &mut dyn FnMut(&mut Vec<String>)| {
            let mut lines = lines.clone();
            change(&mut lines);
            Proof::check(lines.join("\n").as_bytes(), std::slice::from_ref(&seal), None)
        };
        let sound = check(&mut |_| {}).unwrap();
        let sealed = (sound.open + sound.closed) as usize;
        for (index, line) in lines[..sealed].iter().enumerate() {
            let other = (index + player.dice.random_range(1..sealed)) % sealed;
            let mut faults = vec![
                check(&mut |lines| drop(lines.remove(index))),
                check(&mut |lines| lines.insert(index, lines[other].clone())),
                check(&mut |lines| lines.insert(index, String::new())),
                check(&mut |lines| lines.swap(index, other)),
            ];
            for _ in 0..6 {
                let at = player.dice.random_range(0..line.len());
                let slip = if &line[at..=at] == "1" { "2" } else { "1" };
                faults.push(check(&mut |lines| lines[index].replace_range(at..=at, slip)));
            }
            for fault in faults {
                let error = fault.expect_err(line);
                assert!(error.to_string().starts_with("line ") && error.kind() != ErrorKind::Usage, "{error}");
            }
            if is_open(line) && index + 1 < sealed {
                let proof = check(&mut |lines| lines[index] = closed(line)).expect(line);
                assert_eq!((proof.open, proof.closed), (sound.open - 1, sound.closed + 1));
            }
        }
    }
}

/// The entries that have, in some version, passed time or named one who was ever of the party or helped them.
fn bearing_on_the_party(own_archive: &str) -> HashSet<u64> {
    let rows: Vec<Value> = own_archive.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut events = Vec::new();
    for row in rows.iter().filter(|row| row["seq"].is_u64()) {
        let (seq, payload) = (row["seq"].as_u64().unwrap(), &row["payload"]);
        let inner = &payload["event"];
        events.push(if inner.is_null() {
            (seq, &row["kind"], payload)
        } else {
            (seq, &inner["kind"], &inner["payload"])
        });
    }
    let mut party = HashSet::new();
    for (_, kind, payload) in &events {
        let sheets = payload["creatures"].as_array().into_iter().flatten();
        party.extend(sheets.filter(|it| it["kind"] == "character" || it["ally"] == true).map(|it| it["id"].clone()));
        party.extend((payload["ally"] == true).then(|| payload["target"].clone()));
        party.extend((**kind == "aided").then(|| payload["cause"]["by"].clone()).filter(Value::is_u64));
    }
    fn ids(value: &Value) -> Vec<&Value> {
        match value {
            Value::Array(items) => items.iter().flat_map(ids).collect(),
            Value::Object(fields) => {
                let keys = [
                    "id",
                    "target",
                    "targets",
                    "cause",
                    "dismissed",
                    "by",
                    "of",
                    "only",
                    "except",
                    "creatures",
                    "places",
                    "marker",
                ];
                keys.iter().filter_map(|key| fields.get(*key)).flat_map(ids).collect()
            }
            id => vec![id],
        }
    }
    let is_of_the_game =
        |kind: &Value| !["voided", "undone", "redone", "dispute_opened", "hidden"].iter().any(|other| kind == other);
    let bears = |kind: &Value, payload: &Value| {
        ["time_passed", "rested", "turn_taken", "rules_set"].iter().any(|time| kind == time)
            || ids(payload).iter().any(|id| party.contains(*id))
    };
    events
        .iter()
        .filter(|(_, kind, payload)| is_of_the_game(kind) && bears(kind, payload))
        .map(|(seq, ..)| *seq)
        .collect()
}

#[test]
fn play_is_explained_once_no_closed_entry_names_the_party_or_passes_time() {
    let mut had_secrets = false;
    for seed in seeds(PRESETS.len() as u64) {
        let table = Table::empty();
        let (mut campaign, seal) = played(&table, seed, 130, anything);
        let check = |campaign: &Campaign| {
            Proof::check(archive(campaign).as_bytes(), std::slice::from_ref(&seal), None).unwrap()
        };
        had_secrets |= !check(&campaign).unexplained.is_empty();
        let bearing = bearing_on_the_party(&table.ok("export"));
        for (entry, line) in (1..).zip(archive(&campaign).lines()) {
            if bearing.contains(&entry) && !is_open(line) {
                campaign.record(&format!("reveal {entry}")).unwrap();
            }
        }
        let proof = check(&campaign);
        assert!(proof.unexplained.is_empty() && proof.closed > 2, "{}", proof.text);
    }
    assert!(had_secrets);
}

#[test]
fn a_marker_that_counts_a_foes_turn_is_explained_though_the_foe_is_not_replayed() {
    let table = Table::with(
        "init\nadd Pell --hp 30\nsession start\nadd Ogre --hp 20 --monster\ninitiative Pell 5 Ogre 3\nturn
        mark Pell burning --damage 4 --on start --of Ogre\nadd Mira --hp 9\nturn\nsession end",
    );
    assert_eq!(
        (&table.json("status")["creatures"][0]["hp"], &proved(&table, 1)["unexplained"]),
        (&json!(26), &json!([]))
    );
}

#[test]
fn once_all_is_revealed_all_is_explained_as_why_would() {
    let mut had_secrets = false;
    for seed in seeds(PRESETS.len() as u64) {
        let table = Table::empty();
        let (mut campaign, seal) = played(&table, seed, 100, anything);
        let check = |campaign: &Campaign, who| {
            Proof::check(archive(campaign).as_bytes(), std::slice::from_ref(&seal), who).unwrap()
        };
        had_secrets |= !check(&campaign, None).unexplained.is_empty();
        for (entry, line) in (1..).zip(archive(&campaign).lines()) {
            if line.starts_with(r#"{"seq""#) && !is_open(line) {
                attempt(&mut campaign, &format!("reveal {entry}"));
            }
        }
        let party = campaign.status(At::NOW).unwrap().creatures;
        let who = party.iter().find(|who| !who.is_foe()).map(Who::from);
        let proof = check(&campaign, who.clone());
        assert!(proof.unexplained.is_empty(), "{}", proof.text);
        if let Some((theirs, who)) = proof.explanation.zip(who) {
            let own = campaign.explain(who, At::NOW).unwrap();
            let effects = |trail: &[hpledger::Entry]| {
                Vec::from_iter(trail.iter().flat_map(|entry| &entry.effects).map(|it| (it.change.clone(), it.after)))
            };
            assert_eq!(effects(&theirs.trail), effects(&own.trail));
        }
    }
    assert!(had_secrets);
}

#[test]
fn a_ledger_of_each_released_format_is_proved_once_a_session_has_ended_in_it() {
    let ledgers = ["fixtures/corpus", "fixtures/corpus/format-2"].into_iter().flat_map(files);
    let ledgers: Vec<_> = ledgers.filter(|path| path.extension().is_some_and(|ending| ending == "hpl")).collect();
    assert!(ledgers.iter().any(|path| path.ends_with("format-2/cyllian-campaign.hpl")) && ledgers.len() > 2);
    for path in ledgers {
        let table = Table::empty();
        fs::write(table.ledger(), fs::read(&path).unwrap()).unwrap();
        let sessions = table.json("sessions");
        let old_seal = sessions["sessions"].as_array().unwrap().iter().find_map(|session| session["seal"].as_str());
        let mut campaign = Campaign::open(table.ledger()).unwrap();
        attempt(&mut campaign, "session start");
        let (seal, archive) = (campaign.record("session end").unwrap(), archive(&campaign));
        let proof = Proof::check(archive.as_bytes(), &[seal], None).unwrap();
        assert_eq!(proof.open + proof.closed, campaign.verify(None).unwrap().entries, "{}", path.display());
        assert!(proof.open > proof.closed, "{}", path.display());
        if let Some(seal) = old_seal {
            let refusal = Proof::check(archive.as_bytes(), &[seal.parse().unwrap()], None).unwrap_err();
            assert_has(&refusal.to_string(), "has no `covers`");
        }
    }
}
