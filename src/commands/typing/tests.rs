use super::*;
use crate::{
    commands::Script,
    ledger::Operator,
    rules::{Refusal, State},
};

const FIGHT: &str = "init --seed 1\nadd Éowyn --hp 9\nadd Pell --hp 6\nadd Goblin --hp 7 --monster --count 3";
const PREPARED: &str = "encounter add 'Guard room' '2 orcs (hp 5, 4)'\ndefine fireball damage Ld6";

fn ledger(script: &str) -> (tempfile::TempDir, Ledger) {
    let folder = tempfile::tempdir().unwrap();
    let (path, script) = (folder.path().join("campaign.hpl"), Script::read(script.as_bytes()).unwrap());
    Ledger::create(&path, Operator::from_env().unwrap(), |ledger| script.run(ledger, false)).unwrap();
    (folder, Ledger::open(&path, Operator::from_env().unwrap()).unwrap())
}

/// Each line, and its words with `|` between them.
#[track_caller]
fn assert_words(cases: &[(&str, &str)]) {
    for (line, expected) in cases {
        assert_eq!(words(line, &State::default()).unwrap().join("|"), *expected, "{line}");
    }
}

#[test]
fn free_text_is_kept_as_typed() {
    assert_words(&[
        (r"note see C:\maps\ and \\host\share \o/", r"note|see|C:\maps\|and|\\host\share|\o/"),
        ("note room #b is # 4 --secret", "note|room|#b|is|#|4|--secret"),
        ("note a pit 10' by 30' and 6\" deep", "note|a|pit|10'|by|30'|and|6\"|deep"),
        ("note gave 'em the orcs", "note|gave|'em|the|orcs"),
        ("note the orcs' lair and Mira's", "note|the|orcs'|lair|and|Mira's"),
        ("note down to -3 -> dying", "note|down|to -3 ->|dying"),
        ("act mira climbs 10' then 20'", "act|mira|climbs|10'|then|20'"),
        ("battle start Room #b", "battle|start|Room|#b"),
        ("dispute open #4 it was 10' not 20'", "dispute|open|#4|it|was|10'|not|20'"),
        (r"d al 3 --source #b --note=a\b", r"d|al|3|--source|#b|--note=a\b"),
        ("d al 3 by og from a 10' pit", "d|al|3|by|og|from|a|10'|pit"),
        ("amend 4 --reason 10' note #b", "amend|4|--reason|10'|note|#b"),
    ]);
}

#[test]
fn quotes_escapes_and_comments_mean_what_a_shell_makes_of_them() {
    assert_words(&[
        ("note 'a b' \"c's \\\"d\\\"\" # why", "note|a b|c's \"d\""),
        (r"note 'it'\''s' it\'s", "note|it's|it's"),
        ("note 'Mira's mace'", "note|Mira's mace"),
        (r"d Hill\ Giant gob\* 'a b' 3 --source holy\ fire #why", "d|Hill Giant|gob*|a b|3|--source|holy fire"),
        ("d al 3 --source='holy fire'", "d|al|3|--source=holy fire"),
        ("hpledger void #6 --reason typo # why", "void|#6|--reason|typo"),
        ("note a '--secret'", "note|a|--secret"),
        ("battle start -- '--ambush'", "battle|start|--|--ambush"),
        ("battle end # at last", "battle|end"),
        ("  # nothing", ""),
    ]);
    for line in ["note 'oops", "d 'gob* 3", "d al 3 --source \"fire"] {
        assert_eq!(words(line, &State::default()).unwrap_err().to_string(), "a quotation is not closed");
    }
}

#[test]
fn a_stat_line_is_one_word() {
    assert_words(&[
        ("add 4 orcs (HD 1; hp 7, 5; #AT 1)", "add|4 orcs (HD 1; hp 7, 5; #AT 1)"),
        (
            "add Wolves (3): MV 18\", HD 1 -1 --name 'Dire Wolf' -y",
            "add|Wolves (3): MV 18\", HD 1 -1|--name|Dire Wolf|-y",
        ),
        ("add --count 4 Zombies\nHD 2", "add|--count|4|Zombies\nHD 2"),
        ("add \"Red\" Hugh (hp 11)", "add|\"Red\" Hugh (hp 11)"),
        ("add '4 orcs (hp 3 each)' --dry-run", "add|4 orcs (hp 3 each)|--dry-run"),
        ("encounter add 12 2 orcs (hp 5, 4) --replace", "encounter|add|12|2 orcs (hp 5, 4)|--replace"),
        ("encounter add 12 'orc (hp 5)' 'ogre (hp 21)'", "encounter|add|12|orc (hp 5)|ogre (hp 21)"),
        ("insert 3 --reason late add ogre (hp 22)", "insert|3|--reason|late|add|ogre (hp 22)"),
        (r"add Hill\ Giant --hd 8", "add|Hill Giant|--hd|8"),
        (r"add --hp=8 Hill\ Giant # big", "add|--hp=8|Hill Giant"),
    ]);
}

#[test]
fn a_word_is_completed_by_its_place() {
    let (_folder, ledger) = ledger(&format!("{FIGHT}\ngroup Pack g1 g2\nmark pell 'on fire'\n{PREPARED}"));
    for (before, word, expected) in [
        ("", "dam", "damage"),
        ("", "pe", "Pell"),
        ("/", "p", "pass"),
        ("/d ", "p", "Pell"),
        ("battle ", "", "start end help"),
        ("d ", "gob", "Goblin1 Goblin2 Goblin3"),
        ("damage goblin1 4 --by ", "é", "Éowyn"),
        ("cast clw pell by ", "é", "Éowyn"),
        ("g1 4 by ", "p", "Pell"),
        ("d g1 4 from ", "p", ""),
        ("d 'gob*' 4 --half g1,", "p", "Pell"),
        ("damage goblin1 4 ", "--si", "--simultaneous"),
        ("g1 4 ", "--si", "--simultaneous"),
        ("d ", "@p", "@party @Pack"),
        ("mark g1 ", "as", "asleep"),
        ("unmark pell ", "o", "'on fire'"),
        ("meet ", "gu", "'Guard room'"),
        ("encounter drop ", "'gu", "'Guard room'"),
        ("cast ", "fi", "fireball"),
        ("cast ", "cure-s", "cure-serious"),
        ("amend 3 --reason aid ", "hea", "heal"),
        ("rules set ", "aid", "aid-timing="),
        ("whatif --set ", "aid-timing=i", "aid-timing=instant"),
        ("rest --until ", "", "fit whole"),
        ("g1 4 ", "f", "fire force"),
        ("d g1 4 slashing + 1d6 ", "p", "Pell piercing poison psychic"),
        ("heal g1 4 ", "f", ""),
        ("d g1 4 --type ", "c", "cold"),
        ("edit g1 --resists fire,", "ac", "acid"),
        ("d g1 4 --resisted ", "p", "Pell"),
        ("mark g1 held --on ", "", "start end"),
        ("mark g1 held --on end --of ", "p", "Pell"),
        ("initiative g1 4 ", "p", "Pell"),
        ("save ", "p", "Pell"),
        ("roll 2d6 --by ", "p", "Pell"),
        ("show ", "g", "Goblin1 Goblin2 Goblin3 'Guard room'"),
        ("dispute open ", "p", "Pell"),
    ] {
        let offered = complete(&ledger, &format!("{before}{word} more"), before.len() + word.len()).unwrap();
        assert_eq!((offered.start, offered.candidates.join(" ").as_str()), (before.len(), expected), "{before}{word}");
    }
    assert_eq!(complete(&ledger, "d é", 3).unwrap().start, 2, "a cursor inside a character");
}

#[test]
fn a_preview_tells_the_blow_and_records_nothing() {
    let (_folder, ledger) = ledger(FIGHT);
    assert_eq!(preview(&ledger, "g3 5").unwrap().brief, "Goblin 3  7 → 2");
    let blow = preview(&ledger, "d pell 8 --by goblin1").unwrap();
    assert_eq!(blow.brief, "Pell  6 → -2  dying · by Goblin 1");
    assert_eq!(blow.lines, ["Pell takes 8 from Goblin 1   6 → -2   dying: dead in 9 rounds"]);
    assert_eq!((blow.creatures, blow.records, blow.is_correction), (vec![2], true, false));
    assert_eq!((blow.seal.entry().0, ledger.head().unwrap().0), (4, 4));
    assert!(matches!(preview(&ledger, "d gob 5").unwrap_err().refusal(), Some(Refusal::Ambiguous { .. })));
    assert!(!preview(&ledger, "status").unwrap().records);
}

#[test]
fn a_preview_gives_the_range_of_dice() {
    let (_folder, ledger) = ledger(FIGHT);
    assert_eq!(preview(&ledger, "d goblin3 2d3").unwrap().lines, ["Goblin 3 takes 2 to 6   7 → 1 to 5"]);
    assert_eq!(preview(&ledger, "d pell d8").unwrap().brief, "Pell  6 → -2 to 5  ok, or dying");
    assert_eq!(preview(&ledger, "add Orc --hd 1").unwrap().lines[1], "Orc joins with 1 to 8 hit points");
    assert_eq!(preview(&ledger, "add d6 rats (HD 1/2)").unwrap().lines, ["Adds d6 × Rat (level 1; hp 1d4)"]);
    assert_eq!(preview(&ledger, "insert 4 --reason late d pell d4").unwrap().brief, "Inserts after #4");
}

#[test]
fn a_preview_says_what_needs_a_second_look() {
    let (_folder, ledger) = ledger(&format!("{FIGHT}\nd pell 8"));
    assert!(preview(&ledger, "pass 1 hour").unwrap().needs_confirming);
    assert!(!preview(&ledger, "pass 1 hour --yes").unwrap().needs_confirming);
    let undo = preview(&ledger, "u").unwrap();
    assert_eq!((undo.brief.as_str(), undo.is_correction), ("Undoes #5: Pell takes 8", true));
}

#[test]
fn a_pasted_stat_line_is_one_command_however_it_was_broken() {
    for (pasted, commands) in [
        ("d al 1\nd al 2\n", 2),
        ("add 4 orcs (AC 6;\nHD 1; hp 7, 5,\n4, 3)\no1 5", 2),
        ("add Ogre (AC 5,\nmove 9,\nhp 22)\nbattle start", 2),
        ("add Wolves (3)\nAC 7\nHD 2\nhp 14\nadd Ogre (hp 22)", 2),
        ("add Ogre (hp 22\nd al 1", 2),
        ("add Ogre\nhp 22\nsave F4\ninitiative ogre 3\n/turn", 3),
        ("add Ogre --hp 22\nAl 1", 2),
        ("add 'Ogre (hp 22)'\nAl 1", 2),
    ] {
        assert_eq!(REQUESTS.lines(pasted).len(), commands, "{pasted}");
    }
    assert!(REQUESTS.wants_more("add 4 orcs (AC 6;"));
    assert!(!REQUESTS.wants_more("add 4 orcs (AC 6;\n") && !REQUESTS.wants_more("note alas :("));
}

#[test]
fn a_line_is_not_wrong_while_it_is_only_unfinished() {
    let (_folder, ledger) = ledger(FIGHT);
    let is_wrong = |line: &str| preview(&ledger, line).is_err_and(|error| !is_unfinished(&ledger, line, &error));
    for line in [
        "damage @foes pell 2d6+1 --half pell,g2 --source 'a wand'",
        "g3 7 by pell from a club",
        "cast cure-light pell --roll 4",
        "add Ogre --hp 22 --level 4",
        "mark g1 asleep --for 2 turns",
        "rest 3 days",
        "g1-3 2d6 + 1 by pell",
        "g1 7 slashing + 1d4 fire by pell",
        "initiative pell 1d6 + 1 @foes 3",
        "save pell 1d20 --needs 12",
    ] {
        let wrong: Vec<_> = (1..=line.len()).map(|end| &line[..end]).filter(|typed| is_wrong(typed)).collect();
        assert_eq!(wrong, [""; 0]);
    }
    for line in ["d gob 3", "d zed 3", "g9 3", "aid pell", "frobnicate 3", "d pell 3 --bogus 1", "battle end"] {
        assert!(is_wrong(line), "{line}");
    }
}

#[test]
fn whatever_can_be_recorded_can_be_previewed() {
    for script in [
        include_str!("../../../fixtures/every-kind.hp"),
        include_str!("../../../fixtures/every-kind-fifth.hp"),
        include_str!("../../../fixtures/demo.hp"),
    ] {
        let mut lines = script.lines().skip_while(|line| !line.starts_with("init"));
        let (_folder, mut ledger) = ledger(lines.next().unwrap());
        for line in lines {
            let shown = preview(&ledger, line).unwrap_or_else(|error| panic!("{line}: {error}"));
            let transcript = Script::read(line.as_bytes()).unwrap().run(&mut ledger, false).unwrap();
            assert_eq!(shown.records, transcript.recorded == 1, "{line}");
            assert!(!shown.records || !shown.brief.is_empty(), "{line}");
        }
    }
}

#[test]
fn a_preview_knows_what_was_prepared() {
    let (_folder, ledger) = ledger(&format!("{FIGHT}\n{PREPARED}"));
    assert!(preview(&ledger, "meet guard").unwrap().brief.starts_with("Adds 2 × Orc ("));
    assert_eq!(preview(&ledger, "cast fireball g1 --caster-level 1").unwrap().brief, "Goblin 1  7 → 1 to 6");
}

#[test]
fn text_that_starts_with_a_dash_is_no_flag() {
    assert_words(&[
        ("battle start '-The pit' -y", "battle|start|-y|--|-The pit"),
        ("add - 4 orcs (HD 1) --name Guard", "add|--name|Guard|--|- 4 orcs (HD 1)"),
        ("encounter add -1a '- orc (hp 5)' --replace", "encounter|add|--replace|--|-1a|- orc (hp 5)"),
        ("insert 3 --reason late note -3 to hit", "insert|--reason|late|3|note|--|-3|to|hit"),
        // A mistyped flag is still refused, and never published as a note.
        ("note spy -secret", "note|spy|-secret"),
    ]);
}

#[test]
fn a_draft_keeps_each_part_in_its_role() {
    use crate::rules::CreatureId;
    let (_folder, ledger) = ledger(&format!("{FIGHT}\nadd Helda --hp 5"));
    let state = ledger.state(ledger.now().unwrap()).unwrap();
    let amount = |text: &str| Part::Amount(text.into());
    let by = |id| Part::Creature("--by".into(), CreatureId(id));
    let flag = |name: &str, value: &str| Part::Flag(name.into(), value.into());
    for (line, verb, targets, parts) in [
        ("g1 g2 9 by pell", None, vec![3, 4], vec![amount("9"), by(2)]),
        ("pe +5 by pe", None, vec![2], vec![amount("5"), by(2)]),
        ("d 2d6 goblin 3 from a club", Some("damage"), vec![5], vec![amount("2d6"), flag("--source", "a club")]),
        ("damage goblin 3", Some("damage"), vec![5], vec![]),
        ("hit @foes --burns -b pe", Some("damage"), vec![3, 4, 5], vec![flag("--burns", ""), by(2)]),
        (
            "mark g1 held --for 2 turns",
            Some("mark"),
            vec![3],
            vec![Part::Words("held".into()), flag("--for", "2 turns")],
        ),
        ("aid pe by goblin 2", Some("aid"), vec![2], vec![by(4)]),
        ("b start Pell by night", Some("battle start"), vec![], vec![Part::Words("Pell by night".into())]),
        (
            "g1-2 2d6 + 1 slashing + 3 fire",
            None,
            vec![3, 4],
            vec![flag("--type", "slashing"), flag("--plus", "3 fire"), amount("2d6 + 1")],
        ),
        ("g1 zzz", None, vec![3], vec![Part::Unread("zzz".into())]),
    ] {
        let (verb, targets) = (verb.map(String::from), targets.into_iter().map(CreatureId).collect());
        assert_eq!(Draft::read(line, &state), Draft { verb, targets, parts }, "{line}");
    }
}
