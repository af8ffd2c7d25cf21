//! Two campaigns that differ only in their secrets, through the same random corrections, look alike to the players.

use std::collections::HashSet;

use hpledger::Campaign;
use rand::RngExt;

use crate::support::{
    Table,
    random::{Player, attempt, seeds},
    server::Server,
};

/// What each campaign has for `{S}`, a secret word, for `{F}`, the first digits of a foe's figure, and for `{D}`, its defences.
const SECRETS: [(&str, &str, &str); 2] =
    [("alpha", "71", "--resists fire --immune cold"), ("zetazeta", "85", "--vulnerable cold --immune poison")];

/// The foes are too big for any blow to fell them, and too hurt for any cure to make them whole.
const FOES: &str =
    "add Giant --hp {F}90 --current {F}00 --monster --class {S} --note {S} {D} --ac {F} --xp {F} --statistics {S}
    add {S}ling --hp {F}90 --current {F}00 --unseen --count 2 {D}
    add Fang --hp 30 --monster --statistics {S} --xp {F}
    session start";

#[test]
fn campaigns_that_differ_only_in_their_secrets_look_alike_to_the_players() {
    for seed in seeds(4) {
        let (script, head) = play(seed);
        let tables = SECRETS.map(|secrets| Table::with(&with(&script, secrets)));
        let point = Player::new(seed).dice.random_range(head / 2..head);
        let mut questions =
            vec!["export --format jsonl --players".to_owned(), "export --format recap --players".into()];
        for when in [String::new(), format!("--as-recorded --at {point}")] {
            questions
                .extend(["markdown", "html", "csv"].map(|form| format!("export --format {form} --players {when}")));
            questions
                .extend(["log", "why Aldric --all", "why Pell"].map(|verb| format!("{verb} --players --json {when}")));
        }
        for question in questions {
            assert_alike(tables.each_ref().map(|table| table.ok(&question)), &question, &script);
        }
        let servers = tables.each_ref().map(|table| Server::start(table, "--port 0"));
        for page in ["table", "why?id=1&all=true", "why?id=2", "recap?id=1"] {
            assert_alike(
                servers.each_ref().map(|server| server.get(&format!("{}{page}", server.players)).body),
                page,
                &script,
            );
        }
        let [one, other] = tables.each_ref().map(|table| masked(&table.ok("log")));
        assert_ne!(one, other, "the game master must be able to tell them apart");
    }
}

fn with(script: &str, (word, figure, defences): (&str, &str, &str)) -> String {
    script.replace("{S}", word).replace("{F}", figure).replace("{D}", defences)
}

#[track_caller]
fn assert_alike(answers: [String; 2], question: &str, script: &str) {
    let [one, other] = answers.map(|answer| masked(&answer).replace("},{", "},\n{"));
    let difference = one.lines().zip(other.lines()).find(|(one, other)| one != other);
    let numbered: String = (1..).zip(script.lines()).map(|(entry, line)| format!("#{entry} {line}\n")).collect();
    assert!(one == other, "{numbered}\n{question} tells them apart:\n{difference:#?}");
}

/// Without its hashes, seals and UUIDs.
fn masked(text: &str) -> String {
    let is_digit = |c: char| c.is_ascii_hexdigit() || c == '-';
    let runs = text.split_inclusive(|c| !is_digit(c));
    runs.map(|run| if run.len() > 16 { run.trim_start_matches(is_digit) } else { run }).collect()
}

/// A script in which every line is allowed, and the number of its entries.
fn play(seed: u64) -> (String, u32) {
    let (table, mut player) = (Table::empty(), Player::new(seed));
    let opening = format!("{}\n{FOES}", player.opening());
    let mut campaign = Campaign::create(table.ledger(), &with(&opening, SECRETS[0])).unwrap();
    let mut lines: Vec<_> = opening.lines().map(|line| line.trim().to_owned()).collect();
    // What is said about an entry that is `kept` is secret too. One that is `left` is never corrected.
    let (mut kept, mut left) = (HashSet::new(), HashSet::<_>::from_iter(1..=lines.len() as u32));
    while lines.len() < 130 {
        let head = lines.len() as u32;
        let entry = player.entry(head);
        let reason = if kept.contains(&entry) { "{S}" } else { "open" };
        let (is_secret, any) = (player.dice.random_bool(0.5), player.dice.random_bool(0.5));
        let deed = if is_secret { secret(&mut player) } else { open(&mut player) };
        let own_reason = if is_secret { "{S}" } else { reason };
        let (next, is_kept) = match player.dice.random_range(0..40) {
            0..18 => (deed, is_secret),
            18 => (
                player.pick(&["define {S}spell damage {F}", "encounter add {S} '2 {S}s (hp {F})' --replace"]).into(),
                true,
            ),
            19..21 => (if any { "session end" } else { "session start" }.into(), false),
            21 => ("add {S}man --hp {F}90\nundo\nnote slip".into(), false),
            22..24 => (player.pick(&["undo", "undo", "redo"]).into(), false),
            _ if left.contains(&entry) => continue,
            24..26 => (format!("void {entry} --reason {reason}"), kept.contains(&entry)),
            26..30 => (format!("amend {entry} --reason {own_reason} {deed}"), is_secret || kept.contains(&entry)),
            30..33 => (format!("insert {entry} --reason {} {deed}", if is_secret { "{S}" } else { "open" }), is_secret),
            33..35 => {
                (format!("move {entry} --after {} --reason {reason}", player.entry(head).max(9)), kept.contains(&entry))
            }
            35..37 => (format!("dispute open {entry} {reason}"), kept.contains(&entry)),
            37 => (format!("hide {entry}"), false),
            38 if head - entry < 8 => {
                (format!("rewind {entry} {} --reason open", if any { "--as-recorded" } else { "" }), false)
            }
            _ => (format!("dispute rule {entry} {reason}"), kept.contains(&entry)),
        };
        // The opening stands, so that there is always somebody to ask about.
        let is_too_far = next == "undo"
            && campaign.log(hpledger::At::NOW, Default::default()).unwrap().iter().all(|entry| {
                entry.number <= 10 || entry.struck_by.is_some() || ["undone", "redone"].contains(&entry.kind)
            });
        if !is_too_far && attempt(&mut campaign, &with(&next, SECRETS[0])).is_some() {
            kept.extend(is_kept.then_some(head + 1));
            left.extend([head + 1, head + 2].into_iter().filter(|_| next.contains('\n')));
            lines.extend(next.lines().map(|line| format!("--yes {line}")));
        }
    }
    lines.extend(attempt(&mut campaign, "session end").map(|_| "session end".into()));
    (lines.join("\n"), lines.len() as u32)
}

/// Something with a secret in it, about which nothing more may be said to the players.
fn secret(player: &mut Player) -> String {
    let line = player.pick(&[
        "damage WHO 3 --secret --source {S} --note {S} --by Giant",
        "heal WHO 2 --secret --source {S} --note {S}",
        "damage Giant WHO 2 --secret --source {S}",
        "act WHO {S} --secret",
        "mark WHO {S} --secret --damage 1 --for 3 rounds --source {S}",
        "mark WHO {S}doom --secret --fatal --for 20 minutes --note {S}",
        "mark Giant {S} --secret --heal 1 --for 2 rounds",
        "unmark WHO {S} --note {S}",
        "note {S} --secret",
        "set Giant {F}10 --reason {S}",
        "edit Giant --max {F}95 --note {S}",
        "level Giant 1 --note {S}",
        "temp Giant {F}",
        "damage '{S}ling*' 4 --source {S} --note {S}",
        "damage Giant WHO '{S}ling*' 1d4 --note {S}",
        "damage WHO 2 --by {S}ling1 --source {S} --note {S}",
        "act {S}ling2 {S}",
        "group {S} Giant WHO",
        "edit Giant {D} --ac {F} --statistics {S}",
        "mark Giant {S}ward --secret {D}",
        "roll {F} --for {S} --secret",
        "roll {F} --by {S}ling1 --for {S}",
        "save WHO {F} --needs 80 --against {S} --secret",
        "save Giant {F} --needs 9",
        "save {S}ling2 {F} --needs 80 --against {S}",
        "initiative WHO 3 Giant 5 '{S}ling*' 4 --note {S}",
        "mark WHO {S} --secret --damage 1 --on start --of {S}ling1 --for 2 rounds",
    ]);
    line.replace("WHO", player.pick(&["Aldric", "Mira", "Pell"]))
}

fn open(player: &mut Player) -> String {
    let line = player.pick(&[
        "damage WHO 1d6 --by Giant --source club --note seen",
        "damage Giant 5 --by WHO",
        "damage Fang 3",
        "damage Giant 6 --type fire --plus '1d4 cold' --by WHO",
        "damage Giant 8 --type cold --subdual",
        "mark Giant alight --damage 3 --type cold --for 2 rounds",
        "roll 2d6 --by Giant --for morale",
        "save WHO 1d20 --needs 12",
        "initiative @party 1d6 Giant 4",
        "turn",
        "turn",
        "heal WHO 1d8",
        "cast potion WHO",
        "deathsave WHO",
        "aid WHO",
        "raise WHO",
        "mark WHO slowed --for 2 rounds",
        "unmark WHO slowed",
        "edit Fang --ally",
        "edit Fang --foe",
        "note seen",
        "round 2",
        "pass 30 minutes",
        "rest night",
        "battle start Seen",
        "battle end",
    ]);
    line.replace("WHO", player.pick(&["Aldric", "Mira", "Pell"]))
}
