//! The past, frozen: what each release made of the ledgers, scripts and dice in `fixtures/corpus`.
//!
//! A failure here means that an old campaign would be told differently. Change the code, never the corpus.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    fs,
};

use hpledger::{At, AtZero, Campaign, CreatureStatus, MarkerStatus, Point};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{Table, files, format_1, project};

/// Each release's folder within the corpus, and the digest of its files.
const RELEASES: [(&str, &str); 2] = [
    ("", "1f89cf55ca0cfce69ab0421ee4335630cdf3015ee768afee9e73860f6e6b561f"),
    ("format-2/", "a639988eb5b7dfb3d8a2117b8f235e91fc7386f5277137e7d7c7b376669c1447"),
];

const PRESETS: [&str; 4] = ["classic", "dmg", "osric", "cyllian"];

#[test]
fn the_corpus_is_as_it_was_taken() {
    for (folder, pinned) in RELEASES {
        let mut hasher = Sha256::new();
        for path in files(&format!("fixtures/corpus/{folder}")).iter().filter(|path| !path.ends_with("README.md")) {
            let digest = hex::encode(Sha256::digest(fs::read(path).unwrap()));
            hasher.update(format!("{digest}  {}\n", path.file_name().unwrap().display()));
        }
        assert_eq!(hex::encode(hasher.finalize()), pinned, "restore fixtures/corpus/{folder} from version control");
    }
}

#[test]
fn old_ledgers_replay_as_they_did() {
    for name in named("recorded") {
        let table = opened(&name);
        assert_told_as_released(&table, &name);
        assert_eq!(table.json("verify")["warnings"], json!([]), "{name}");
    }
}

#[test]
fn old_scripts_play_as_they_did() {
    for name in named("hp") {
        let table = Table::with(&read(&format!("{name}.hp")));
        assert_told_as_released(&table, &name);
    }
}

#[test]
fn each_family_uses_all_that_format_2_added() {
    const KINDS: &str = "grouped temp_ended marked unmarked level_restored moved reverted overruled \
        encounters_prepared encounter_dropped spell_defined";
    const FIELDS: &str = "added.group added.fatal added.ally added.at_zero added.rested added.markers \
        added.count_roll edited.level edited.ally edited.at_zero edited.adjust damaged.burns damaged.subdual \
        time_passed.length_roll rested.length_roll temp_granted.length_roll battle_ended.kept recalled.renamed \
        session_ended.in_play_only marked.length_roll marked.helpless marked.fatal marked.blocks marked.secret \
        marked.damage marked.burns marked.heal marked.every marked.after unmarked.secret voided.of_preparation";
    for family in ["classic", "cyllian"] {
        let used = ["campaign", "old-foes"].map(|name| entries(&opened(&format!("format-2/{family}-{name}")))).concat();
        // The Cyllian rules have no convalescence to ask of the raised.
        let own = (family == "classic").then_some("raised.rest");
        for wanted in KINDS.split(' ').chain(FIELDS.split(' ')).chain(own) {
            let (kind, field) =
                wanted.split_once('.').map_or((wanted, String::new()), |(a, b)| (a, format!("\"{b}\":")));
            let is_used = used.iter().any(|(used, payload)| used == kind && payload.to_string().contains(&field));
            assert!(is_used, "{family}: {wanted}");
        }
    }
}

#[test]
fn each_preset_keeps_its_defaults() {
    for ((folder, _), preset) in RELEASES.into_iter().flat_map(|release| PRESETS.map(|preset| (release, preset))) {
        let then = &entries(&opened(&format!("{folder}{preset}-settings")))[0].1["settings"];
        let now = Table::with(&format!("init --rules {preset}")).json("rules");
        for (key, value) in then.as_object().unwrap() {
            let setting = now["settings"].as_array().unwrap().iter().find(|setting| setting["key"] == *key);
            assert_eq!(&setting.unwrap()["value"], value, "{preset}: {key}");
        }
    }
}

#[test]
fn each_preset_uses_every_kind_and_has_snapshots() {
    for preset in PRESETS {
        let table = opened(&format!("{preset}-campaign"));
        let used: BTreeSet<_> = entries(&table).into_iter().map(|(kind, _)| kind).collect();
        let unused: Vec<_> = format_1::KINDS.into_iter().filter(|kind| !used.contains(*kind)).collect();
        // Where nobody bleeds, nobody is bound or scarred.
        assert_eq!(unused, if preset == "cyllian" { &["aided", "scar_settled"][..] } else { &[] }, "{preset}");
        assert!(table.sql().prepare("SELECT 1 FROM snapshots").unwrap().exists([]).unwrap(), "{preset}");
    }
}

/// A setting's scene is the same under each value, so it is the value that makes the states differ.
#[test]
fn every_value_of_every_setting_decides_a_scene_under_each_preset() {
    for preset in PRESETS {
        let (name, mut scenes) = (format!("{preset}-settings"), BTreeMap::<String, Vec<String>>::new());
        let (states, mut ruling) = (read(&format!("{name}.recorded")), String::new());
        for ((kind, payload), entry) in entries(&opened(&name)).into_iter().zip(1..) {
            if kind == "rules_set" {
                let (key, value) = payload["settings"].as_object().unwrap().iter().next().unwrap();
                ruling = format!("{key}={}", value.as_str().unwrap());
            }
            // From the name onward, since numbers and ids differ from scene to scene anyway.
            let lines = states.lines().filter(|line| line.starts_with(&format!("#{entry} ")));
            let creatures = lines.filter_map(|line| Some(line.split_once('"')?.1.to_owned()));
            scenes.entry(ruling.clone()).or_default().extend(creatures);
        }
        for (key, values) in if preset == "cyllian" { format_1::CYLLIAN_SETTINGS } else { format_1::CLASSIC_SETTINGS } {
            let outcomes: BTreeSet<_> = values.iter().map(|value| &scenes[&format!("{key}={value}")]).collect();
            assert_eq!(outcomes.len(), values.len(), "{preset}: {key}");
        }
    }
}

#[test]
fn derived_dice_fall_as_the_format_says() {
    for (seed, id, dice, totals) in vectors("derived-dice.txt") {
        let begin = |rules: &str| {
            let others = if id > 1 { format!("add Other --hp 1 --count {}", id - 1) } else { String::new() };
            let table = Table::empty();
            let script = format!("init --seed {seed} {rules}={dice}\n{others}\nadd Troll --hp 90000 --large");
            (Campaign::create(table.ledger(), &script).unwrap(), table)
        };
        let troll_after = |campaign: &mut Campaign, script: &str| {
            campaign.record(&format!("set Troll 1 --reason again\n{script}")).unwrap();
            campaign.status(At::NOW).unwrap().creatures.pop().unwrap()
        };
        let (mut classic, mut cyllian) = (begin("--set coma-turns"), begin("--rules cyllian --set large-healing"));
        for total in totals {
            let coma = troll_after(&mut classic.0, "damage Troll 1\nheal Troll 1").next.unwrap().rounds;
            assert_eq!(coma, total * 10, "a coma of {dice} turns, seed {seed}");
            let mended = troll_after(&mut cyllian.0, "pass 1 week").hp - 1;
            assert_eq!(mended as u64, total, "a week's mending of {dice}, seed {seed}");
        }
    }
}

#[test]
fn table_dice_fall_as_they_did() {
    for (seed, entry, dice, faces) in vectors("table-dice.txt") {
        let padding = "note padding\n".repeat(entry - 3);
        let table = Table::with(&format!("init --seed {seed}\nadd Ann --hp 9000\n{padding}damage Ann {dice}"));
        assert_eq!(entries(&table)[entry - 1].1["roll"]["faces"], json!(faces), "{dice} in #{entry}, seed {seed}");
    }
}

fn read(file: &str) -> String {
    fs::read_to_string(project("fixtures/corpus").join(file)).unwrap()
}

/// The names, each with its release's folder, that have a file with this extension.
fn named(extension: &str) -> Vec<String> {
    let in_folder = |(folder, _)| {
        let paths = files(&format!("fixtures/corpus/{folder}")).into_iter();
        let paths = paths.filter(|path| path.extension().unwrap() == extension);
        paths.map(move |path| format!("{folder}{}", path.file_stem().unwrap().display()))
    };
    RELEASES.into_iter().flat_map(in_folder).collect()
}

fn opened(name: &str) -> Table {
    let table = Table::empty();
    if let Ok(ledger) = fs::read(project(&format!("fixtures/corpus/{name}.hpl"))) {
        table.write("campaign.hpl", ledger);
    } else {
        table.write("archive.jsonl", read(&format!("{name}.jsonl")));
        table.ok("import archive.jsonl");
    }
    table
}

/// Each entry's kind and payload.
fn entries(table: &Table) -> Vec<(String, Value)> {
    let db = table.sql();
    let mut query = db.prepare("SELECT kind, payload FROM events ORDER BY seq").unwrap();
    let rows = query.query_map([], |row| Ok((row.get(0)?, serde_json::from_str(&row.get::<_, String>(1)?).unwrap())));
    rows.unwrap().map(Result::unwrap).collect()
}

/// Lines of a seed, a number, dice and what they give.
fn vectors(file: &str) -> Vec<(u64, usize, String, Vec<u64>)> {
    let vector = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        let figures = words[3..].iter().map(|word| word.parse().unwrap()).collect();
        (words[0].parse().unwrap(), words[1].parse().unwrap(), words[2].to_owned(), figures)
    };
    read(file).lines().filter(|line| !line.starts_with('#')).map(vector).collect()
}

fn assert_told_as_released(table: &Table, name: &str) {
    let campaign = Campaign::open(table.ledger()).unwrap();
    let corrected = if named("corrected").iter().any(|other| other == name) { "corrected" } else { "recorded" };
    // The release promised a point from a marker that can give none, which is no answer to hold on to.
    let pins_next = !name.ends_with("-futile");
    for (extension, timeline) in [("recorded", At::AsRecorded as fn(Point) -> At), (corrected, At::Corrected)] {
        let (then, now) = (read(&format!("{name}.{extension}")), states(&campaign, timeline, pins_next));
        for (then, now) in then.lines().chain(["the end"]).zip(now.lines().chain(["the end"])) {
            assert!(then == now, "{name}.{extension} is told differently\nthen: {then}\n now: {now}");
        }
    }
}

/// What each entry changed, in the form that the corpus's README describes.
fn states(campaign: &Campaign, timeline: fn(Point) -> At, pins_next: bool) -> String {
    let (mut text, mut clock, mut before) = (String::new(), None, BTreeMap::new());
    for entry in 1..=campaign.status(At::NOW).unwrap().entry {
        let status = campaign.status(timeline(Point::Entry(entry))).unwrap();
        if clock.replace(status.clock) != Some(status.clock) {
            writeln!(text, "#{entry} clock {}", status.clock).unwrap();
        }
        let after: BTreeMap<_, _> = status.creatures.iter().map(|who| (who.id, state(who, pins_next))).collect();
        let ids: BTreeSet<_> = before.keys().chain(after.keys()).collect();
        for id in ids.into_iter().filter(|id| before.get(id) != after.get(id)) {
            writeln!(text, "#{entry} {id} {}", after.get(id).map_or("gone", String::as_str)).unwrap();
        }
        before = after;
    }
    text
}

fn state(who: &CreatureStatus, pins_next: bool) -> String {
    let CreatureStatus { name, hp, max_hp, condition, level, death_line, .. } = who;
    let next = who.next.as_ref().filter(|_| pins_next);
    let words = [
        Some(format!("{} {hp}/{max_hp} {condition} level={level} death_line={death_line}", json!(name))),
        (who.temp_hp != 0).then(|| format!("temp_hp={}", who.temp_hp)),
        who.vitality.map(|vitality| format!("vitality={vitality}")),
        who.scar_due.then(|| "scar_due".into()),
        who.bedrest.then(|| "bedrest".into()),
        (!who.in_play).then(|| "not_in_play".into()),
        who.ally.then(|| "ally".into()),
        (who.at_zero != AtZero::Usual).then(|| format!("at_zero={}", who.at_zero)),
        (who.subdual != 0).then(|| format!("subdual={}", who.subdual)),
        (who.burns != 0).then(|| format!("burns={}", who.burns)),
        (!who.markers.is_empty()).then(|| spaced(who.markers.iter().map(marker).map(Some))),
        next.map(|next| format!("next={}", next.rounds)),
        next.filter(|next| next.needs_rest).map(|_| "needs_rest".into()),
    ];
    spaced(words)
}

fn marker(marker: &MarkerStatus) -> String {
    let words = [
        Some(marker.name.clone()),
        marker.rounds.map(|rounds| format!("rounds={rounds}")),
        marker.helpless.then(|| "helpless".into()),
        marker.fatal.then(|| "fatal".into()),
        marker.secret.then(|| "secret".into()),
    ];
    format!("[{}]", spaced(words))
}

fn spaced(words: impl IntoIterator<Item = Option<String>>) -> String {
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
