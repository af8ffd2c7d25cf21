//! Adventures and vaults. The styles of file are in `fixtures/rosters/adventures.txt`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Table, assert_has, each, project};

/// "4 Orc hp 7,5,4,3 level 1 AC 6", of a prepared creature.
pub fn described(who: &Value) -> String {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let words = |field: &str| match &who[field] {
        Value::Null => None,
        Value::Array(items) => Some(items.iter().map(text).collect::<Vec<_>>().join(",")),
        value => Some(text(value)),
    };
    let labelled = |label: &str, field: &str| words(field).map(|words| format!("{label} {words}"));
    let listed = who["each"].as_array().map(Vec::len).filter(|listed| *listed > 1);
    let parts = [words("count").or(listed.map(|listed| listed.to_string())), words("name")]
        .into_iter()
        .chain([
            labelled("hp", "hp"),
            labelled("hp", "each"),
            labelled("level", "level"),
            labelled("AC", "ac"),
            labelled("XP", "xp"),
        ])
        .chain(["large", "ally", "unseen"].map(|flag| (who[flag] == true).then(|| flag.to_owned())))
        .chain([(who["monster"] != true).then(|| "character".to_owned())])
        .chain(["regenerates", "resists", "immune", "vulnerable"].map(|field| labelled(field, field)));
    parts.flatten().collect::<Vec<_>>().join(" ")
}

/// "Gate: 2 Orc hp 7,5; Ogre hp 22", for each encounter in an answer.
pub fn encounters(answer: &Value) -> Vec<String> {
    let line = |encounter: &Value| {
        let creatures: Vec<_> = encounter["creatures"].as_array().unwrap().iter().map(described).collect();
        format!("{}: {}", encounter["name"].as_str().unwrap(), creatures.join("; "))
    };
    answer["encounters"].as_array().unwrap().iter().map(line).collect()
}

fn fixture(name: &str) -> String {
    fs::read_to_string(project(&format!("fixtures/rosters/{name}"))).unwrap()
}

#[test]
fn each_passage_is_read_or_prose_or_unread() {
    let table = Table::with("init");
    for (case, ending) in
        fixture("adventures.txt").split("\n=== ").skip(1).flat_map(|case| [(case, "\n"), (case, "\r\n")])
    {
        let (name, rest) = case.split_once('\n').unwrap();
        let marked = |mark| rest.lines().filter_map(|line| line.strip_prefix(mark)).collect::<Vec<_>>();
        table.write(name, rest.split_once("\n=> ").unwrap().0.replace('\n', ending));
        let answer = table.json(&format!("encounter import '{name}' --dry-run"));
        assert_eq!(encounters(&answer), marked("=> "), "{name}");
        let (unread, expected) = (answer["unread"].as_array().unwrap(), marked("?? "));
        assert_eq!(unread.len(), expected.len(), "{name}: {unread:?}");
        for (passage, (line, reason)) in unread.iter().zip(expected.iter().filter_map(|line| line.split_once(": "))) {
            assert_eq!(passage["line"].to_string(), line, "{name}");
            assert_has(passage["reason"].as_str().unwrap(), reason);
        }
    }
}

#[test]
fn a_stat_line_means_in_an_adventure_what_it_means_after_add() {
    let (table, lines) = (Table::with("init"), fixture("stat-lines.txt"));
    let cases: Vec<_> = lines
        .split("\n\n")
        .filter(|case| !case.starts_with("# "))
        .map(|case| case.trim_end().rsplit_once('\n').unwrap())
        .collect();
    let (read, refused): (Vec<_>, Vec<_>) = cases.into_iter().partition(|(_, expected)| expected.starts_with("=> "));
    let import = |cases: &[(&str, &str)]| {
        table.write(
            "lair.md",
            (0..).zip(cases).map(|(room, (line, _))| format!("## Room {room}\n\n{line}\n\n")).collect::<String>(),
        );
        table.json("encounter import lair.md --dry-run")
    };
    let creatures = |answer: &Value| {
        encounters(answer).iter().map(|line| line.split_once(": ").unwrap().1.to_owned()).collect::<Vec<_>>()
    };
    let typed =
        read.iter().map(|(line, _)| format!("encounter add room --dry-run -- {}", shlex::try_quote(line).unwrap()));
    assert_eq!(creatures(&import(&read)), typed.flat_map(|line| creatures(&table.json(&line))).collect::<Vec<_>>());
    assert_eq!(encounters(&import(&refused)), [""; 0]);
}

#[test]
fn what_is_unread_refuses_the_file_until_it_is_skipped() {
    let table = Table::with("init");
    table.write("lair.md", "# Gate\n2 orcs (hp 7, 5)\n# Crypt\nZombies (4 or 8) HD 2\n");
    let unread = json!([{ "line": 4, "text": "Zombies (4 or 8) HD 2", "reason": "\"Zombies (4 or 8)\" does not give one number of one sort of creature" }]);
    assert_eq!(table.json("encounter import lair.md --dry-run")["unread"], unread);
    let refusal = table.refused("encounter import lair.md");
    ["line 4: \"Zombies", "--skip-unread"].iter().for_each(|said| assert_has(&refusal, said));
    let answer = table.json("encounter import lair.md --skip-unread");
    assert_eq!((&answer["entry"], &answer["unread"]), (&json!(2), &unread));
    assert_eq!(encounters(&table.json("encounter list")), ["Gate: 2 Orc hp 7,5"]);

    table.write("crypt.md", "Zombies (4 or 8) HD 2\n");
    assert_has(&table.refused("encounter import crypt.md --skip-unread"), "line 1");
    table.write("prose.md", "Nothing lives here.");
    assert_has(&table.refused("encounter import prose.md"), "neither a stat line nor a table");
}

#[test]
fn a_vault_is_one_import_whose_notes_find_each_other_and_what_is_prepared() {
    let table = Table::with("init\nencounter add Heron 'Heron (AC 7; HD 2; hp 9)'");
    for (note, text) in [
        ("Areas/Weir.md", "```encounter\ncreatures:\n  - 2: Otter\n  - Heron\n  - Kelpie\n```"),
        ("Areas/Bank.md", "It is muddy.\n\n2 voles (hp 1, 2)"),
        ("Bestiary/Otter.md", "---\nstatblock: inline\n---\n```statblock\nhp: 5\nhit_dice: 1\n```"),
        ("Diary.md", "We lost 5 hp to the cold."),
        (".trash/Old.md", "Lich (hp 70)"),
        ("Map.txt", "Dragon (hp 88)"),
    ] {
        let path = table.path("vault").join(note);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let answer = table.json("encounter import vault --skip-unread");
    assert_eq!(
        encounters(&answer),
        ["Bank: 2 Vole hp 1,2", "Weir: 2 Otter hp 5 level 1; Heron hp 9 level 2 AC 7", "Otter: Otter hp 5 level 1"]
    );
    assert_eq!([&answer["entry"], &answer["unread"][0]["line"]], [3, 5]);
    assert_has(answer["unread"][0]["file"].as_str().unwrap(), "Weir.md");
    table.ok("undo");
    assert_eq!(each(&table.json("encounter list")["encounters"], "name"), json!(["Heron"]));
}

#[test]
fn the_answer_says_how_namesakes_are_told_apart_and_who_joins_the_party() {
    let table = Table::with("init");
    table.write("lair.csv", "Room,Name,HP,Side\nCell,Pell,6,character\nCell,Orc,5,\nCell,Orc,6,");
    table.write("book.csv", "Name,HD\nDrake,6\nDrake,8");
    let notes = |file: &str| table.json(&format!("encounter import {file}"))["notes"].to_string();
    let said = notes("lair.csv");
    ["Pell (row 2) is given as the party's", "as Orc 1 and Orc 2"].iter().for_each(|note| assert_has(&said, note));
    assert_has(&notes("book.csv"), "Drake (2)");
    assert_has(&table.ok("encounter list cell"), "who joins the party");
    table.run("meet cell\nmeet drake 2");
    let creatures = table.json("status")["creatures"].clone();
    assert_eq!(
        [each(&creatures, "name"), each(&creatures, "level")],
        [json!(["Pell", "Orc 1", "Orc 2", "Drake"]), json!([1, 1, 1, 8])]
    );
}

#[test]
fn a_roll_finds_its_row_and_a_bare_number_its_room() {
    let table = Table::with("init");
    table.write("lair.md", "## 2. Cell\nRat (hp 1)\n## Wandering monsters\n1. Bat (hp 2)\n2. Ogre (hp 22)");
    table.ok("encounter import lair.md");
    table.run("meet 2\nmeet wandering 2\nmeet bat");
    assert_eq!(each(&table.json("status")["creatures"], "name"), json!(["Rat", "Ogre", "Bat"]));
}
