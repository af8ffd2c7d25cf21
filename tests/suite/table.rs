//! Typing at the table: the creature and the number that were meant, or else a refusal.

use serde_json::{Value, json};

use crate::support::{Table, assert_has, assert_lacks, each, project, succeeded};

const LAIR: &str = "init\nadd Aldric --hp 30 --level 3\nadd Brunhild --hp 30 --level 5
    add Goblin --hp 9 --monster --count 3\nadd 'Hill Giant' --hp 40 --monster --count 3\nadd Nosnra --hp 65 --monster";

/// "Goblin 1 5, Goblin 2 5": everybody who is not at the maximum.
pub fn hurt(table: &Table) -> String {
    let status = table.json("status");
    let hurt = status["creatures"].as_array().unwrap().iter().filter(|who| who["hp"] != who["max_hp"]);
    hurt.map(|who| format!("{} {}", who["name"].as_str().unwrap(), who["hp"])).collect::<Vec<_>>().join(", ")
}

pub fn of_each(table: &Table, field: &str) -> Value {
    each(&table.json("status")["creatures"], field)
}

/// What the prompt says to `lines`, refusals last.
pub fn typed(table: &Table, lines: &str) -> String {
    let output = table.feed("play", lines);
    let refusals = String::from_utf8(output.stderr.clone()).unwrap();
    (succeeded(output) + &refusals).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_typed_number_matches_exactly() {
    let table = Table::with("init\nadd Goblin --hp 5 --monster --count 11\ndismiss goblin1");
    for word in ["goblin1", "gob1", "g1", "lin1"] {
        assert_has(&table.refused(&format!("damage {word} 4")), "nobody on the roster is called");
    }
    assert_has(&table.refused("damage 'gob*1' 4"), "no living creature");
    table.ok("damage 'goblin1*' 4");
    assert_eq!(hurt(&table), "Goblin 10 1, Goblin 11 1");
}

#[test]
fn a_whole_name_wins_even_among_the_dismissed() {
    let table =
        Table::with("init\nadd Ogre --hp 9 --monster\nadd 'Ogre Mage' --hp 30 --monster\ndamage Ogre 2\ndismiss Ogre");
    assert_has(&table.ok("why Ogre"), "Ogre left the roster ok at 7 of 9");
    assert_has(&table.ok("why Ogr"), "Ogre Mage is ok");
    assert_lacks(&table.ok("log Ogre"), "Mage");
    assert_eq!(table.json("audit Ogre")["creature"], "Ogre");
    table.run("recall Ogre\ndismiss 'Ogre Mage'");
    assert_has(&table.refused("recall Ogre"), "Ogre has not been dismissed");
}

#[test]
fn a_range_is_dice_wherever_dice_go() {
    let table = Table::with("init\nadd Tam --hp 90");
    for (line, dice) in
        [("damage Tam 2-8", "2d4"), ("heal Tam 2-7", "1d6+1"), ("temp Tam 1-3", "1d3"), ("pass 3-12 days", "3d4")]
    {
        assert_eq!(table.json(line)["roll"]["dice"], dice, "{line}");
    }
    assert_eq!(table.json("add Rat --hp 1-4 --count 2-5 --monster")["effects"][0]["roll"]["dice"], "1d4");
    assert!((3..=6).contains(&of_each(&table, "name").as_array().unwrap().len()));
    assert_has(&Table::with("init\nadd Tam --hp 90").ok("damage Tam 10-3"), "90 → 83");
}

#[test]
fn two_plain_numbers_are_hit_points_now_and_at_most() {
    let table = Table::with("init\nadd Aldric --hp 24/24\nadd Mira --hp 7/16\nadd Pell --hp 24/2\nadd Tam --hp=-3/8");
    assert_eq!((of_each(&table, "hp"), of_each(&table, "max_hp")), (json!([24, 7, 12, -3]), json!([24, 16, 12, 8])));
}

#[test]
fn a_name_that_could_be_meant_for_a_flag_is_refused_with_both_spellings() {
    let table = Table::with("init\nadd Ann --hp 20\nadd Bob --hp 20\nadd Cy --hp 20\nbattle start");
    for (line, flag) in [
        ("damage ann bob cy --half bob cy 10", "half"),
        ("damage '*' --half bob, cy 10", "half"),
        ("damage @party --except bob cy 10", "except"),
        ("kill @party --except bob cy", "except"),
        ("rest night --only bob cy", "only"),
        ("rest --until whole --except bob cy", "except"),
        ("battle end --dismiss --except bob cy", "except"),
    ] {
        assert_has(&table.refused(line), &format!("`--{flag} bob,cy` or `--{flag} bob --{flag} cy`"));
    }
    table.run("damage ann --half bob bob cy 4\ndamage ann ann bob 4 --half bob\ndamage ann bob cy --half bob,cy 10");
    assert_eq!(hurt(&table), "Ann 2, Bob 11, Cy 11");
}

#[test]
fn hit_points_that_would_have_killed_mean_arriving_dead() {
    let table = Table::with("init\nadd Tam --hp 9 --current -9");
    assert_has(&table.ok("add Mott --hp 9 --current -12"), "already dead");
    assert_eq!([table.standing("Tam"), table.standing("Mott")], ["-9 unconscious", "-12 dead"]);
    assert_eq!(table.json("whatif --set death-at=-20")["creatures"][1]["condition"], "unconscious");
}

#[test]
fn an_amendment_uses_the_name_that_a_creature_had_by_then() {
    let table = Table::with(
        "init\nadd Stranger --hp 9\nedit Stranger --name Vecna\ndamage Vecna 2\ndismiss Vecna\namend 4 --reason typo damage Vecna 3",
    );
    assert_has(&table.ok("log --last 1"), "Vecna takes 3");
}

#[test]
fn text_cannot_fake_an_entry_nor_a_name_hide() {
    let table = Table::with("init\nadd Ann --hp 20");
    for line in
        ["damage Ann 1 --source 'x\n#9 Ann dies'", "note 'x\r\n#9 Ann dies'", "battle start 'x\u{2028}#9 Ann dies'"]
    {
        table.ok(line);
    }
    for view in ["log", "why Ann", "status"] {
        assert!(table.ok(view).split(['\n', '\u{2028}']).all(|line| !line.trim_start().starts_with("#9")), "{view}");
    }
    for (line, refusal) in [
        ("add '\u{200b}\u{3164}' --hp 3", "nothing in it that can be seen"),
        ("add 'A\u{200d}nn' --hp 3", "already on the roster"),
        ("edit Ann --name '\u{feff}'", "nothing in it that can be seen"),
    ] {
        assert_has(&table.refused(line), refusal);
    }
}

#[test]
fn the_end_of_bed_rest_or_a_long_streak_is_told() {
    for (resting, breaking, told) in [
        ("bedrest Ann\npass 9 days", "damage Ann Bob 1", "leaves bed rest (a streak of 9 days is lost)"),
        ("bedrest Ann\npass 9 days", "damage Bob 1 by ann", "leaves bed rest (a streak of 9 days is lost)"),
        ("rest 6 days", "round", "stops resting (a streak of 6 days is lost)"),
        ("rest 6 days", "rest 1 day --except Ann", "stops resting (a streak of 6 days is lost)"),
        ("rest 6 days", "drain Ann --hp 1", "stops resting (a streak of 6 days is lost)"),
    ] {
        let table = Table::with(&format!("init\nadd Ann --hp 90 --current 10 --level 2\nadd Bob --hp 9\n{resting}"));
        assert_has(&each(&table.json(breaking)["effects"], "text").to_string(), told);
    }
    assert_lacks(&Table::with("init\nadd Ann --hp 90 --current 10\nrest night").ok("round"), "resting");
}

#[test]
fn a_battle_lasts_as_many_rounds_as_were_fought() {
    for (fight, rounds) in [("", 1), ("round 5", 5), ("round 5\nnote loot", 5), ("round 5\ndamage Ann 1", 6)] {
        let table = Table::with(&format!("init\nadd Ann --hp 9\nbattle start\n{fight}"));
        assert_eq!(table.json("battle end")["battle"]["rounds"], rounds, "{fight}");
    }
}

#[test]
fn a_very_deep_death_line_is_reached_by_arithmetic() {
    let table = Table::with("init --set death-at=-1000000\nadd G --hp 1 --monster --count 1000\ndamage 'g*' 2");
    // Bleeding breaks no rest, so four weeks of it would come first.
    assert_eq!(table.json("status")["creatures"][999]["next"]["rounds"], 28 * 24 * 60);
    assert_eq!(table.json("forecast")["creatures"].as_array().unwrap().len(), 1000);
    // From -1, and the round of the fall costs nothing.
    table.run("pass 999999 rounds\ncheck g7 -999999 dying\nround\ncheck g7 -1000000 dead");
}

#[test]
fn a_list_or_a_stat_line_adds_foes_as_printed() {
    let table = Table::with("init\nadd Orc --hp 7,5 --class fighter");
    assert_has(&table.ok("add --dry-run '2 orcs (AC 6; HD 1; hp 4, 3)'"), "It would add Orc 3 and Orc 4");
    assert_has(&table.ok("add '2 orcs (AC 6; HD 1; hp 4, 3)'"), "read as 2 × Orc (level 1; hp 4, 3");
    table.run(
        "add 'Bandit chief (F3; hp 11 (normally 19))' --name Hask --ally\nadd Whale --hp 1,200 --count 1 --level 0",
    );
    assert_eq!(of_each(&table, "name"), json!(["Orc 1", "Orc 2", "Orc 3", "Orc 4", "Hask", "Whale 1"]));
    assert_eq!(of_each(&table, "hp"), json!([7, 5, 4, 3, 11, 1200]));
    assert_eq!(of_each(&table, "ally"), json!([false, false, false, false, true, false]));
    assert_eq!(of_each(&table, "kind").as_array().unwrap()[..5], vec![json!("monster"); 5]);
    for line in ["add Rat --hp 1,200", "add Rat --hp 3,2 --count 3", "add Rat --hp 3,2 --count 1d4", "add Rat"] {
        assert!(!table.command(line).output().unwrap().status.success(), "{line}");
    }
}

#[test]
fn an_ally_stands_with_the_party() {
    let table = Table::with(
        "init\nadd Ann --hp 9\nadd Dog --hd 1 --hp 6 --ally\nadd Orc --hd 1 --hp 4\nbattle start\ndamage Orc 20 by dog\ndamage Dog 7",
    );
    assert_has(&table.ok("battle end --dismiss"), "and 1 monster fell");
    assert_has(&table.refused("rest night"), "Dog would bleed to death in 10 rounds");
    table.ok("heal @party 1");
    assert_eq!(
        (of_each(&table, "name"), of_each(&table, "kind")),
        (json!(["Ann", "Dog"]), json!(["character", "monster"]))
    );
    table.run("edit Dog --foe\ndismiss @foes");
    assert_has(&table.refused("edit Ann --foe"), "is a character");
}

#[test]
fn a_line_can_be_typed_as_it_is_spoken() {
    for (line, after) in [
        ("d g3 4", "Goblin 3 5"),
        ("d hg1 4", "Hill Giant 1 36"),
        ("d 14 brun", "Brunhild 16"),
        ("d giant 3 4", "Hill Giant 3 36"),
        ("d 4 hill giant 3", "Hill Giant 3 36"),
        ("d g1,g2 al 4 --half g2,al", "Aldric 28, Goblin 1 5, Goblin 2 7"),
        ("d @foes 1 --except 'hill*',nos", "Goblin 1 8, Goblin 2 8, Goblin 3 8"),
        ("d party 1", "Aldric 29, Brunhild 29"),
        ("group wall g1 hg2\nd @wall 2", "Goblin 1 7, Hill Giant 2 38"),
        ("d brun 20\nc lay brun by al", "Brunhild 16"),
    ] {
        assert_eq!(hurt(&Table::with(&format!("{LAIR}\n{line}"))), after, "{line}");
    }
    let table = Table::with(LAIR);
    for line in [
        "d brun 14 by nosnra from a great axe",
        "d 14 brun from a great axe by nos",
        "drain brun by nos from a great axe",
    ] {
        let answer = table.json(line);
        assert_eq!((&answer["actor"], &answer["source"]), (&json!("Nosnra"), &json!("a great axe")), "{line}");
    }
    assert_has(&table.refused("d giant 3"), "could be Hill Giant 1");
}

#[test]
fn by_is_not_guessed_at_where_it_could_be_toby() {
    let table =
        Table::with("init\nadd Toby --hp 9\nadd Ann --hp 9\nadd Ogre --hp 9 --monster\nd ann by 1\nd ann 2 by ogre");
    assert_eq!(hurt(&table), "Toby 8, Ann 6");
    assert_has(&table.refused("kill ann by ogre"), "could be a part of a name");
}

#[test]
fn a_line_without_a_verb_takes_only_initials_or_a_start() {
    let table = Table::with(LAIR);
    assert_eq!(
        typed(&table, "g3 7\ng2 -2\nal 9 by no\nal +5\nhg1 hg2 10 --half hg2\nhild 3\nr 2\n").matches("error:").count(),
        1
    );
    assert_eq!(hurt(&table), "Aldric 26, Goblin 2 7, Goblin 3 2, Hill Giant 1 30, Hill Giant 2 35");
    assert_eq!(table.json("status")["clock"], 2);
}

#[test]
fn initials_that_are_also_a_part_of_another_name_warn_or_are_refused() {
    let table = Table::with("init\nadd 'Dog 4' --hp 9 --monster\nadd 'Goblin 4' --hp 9 --monster");
    assert_has(&typed(&table, "g4 3\n"), "could be Goblin 4 or Dog 4");
    assert_has(&typed(&table, "d g4 3\n"), "taken for Dog 4, though it could be short for Goblin 4");
    assert_eq!((hurt(&table), of_each(&table, "handle")), ("Dog 4 6".into(), json!(["do4", "go4"])));
}

#[test]
fn a_spoilt_handle_grows_and_passes_to_nobody() {
    let table =
        Table::with("init\nadd Manfred --hp 9\nadd Mara --hp 9\nbattle start\nadd Goblin --hp 9 --monster --count 1");
    assert_eq!(of_each(&table, "handle"), json!(["manf", "mar", "g1"]));
    table.ok("add Gnoll --hp 9 --monster --count 1");
    assert_eq!(of_each(&table, "handle"), json!(["manf", "mar", "go1", "gn1"]));
    table.ok("dismiss go1");
    assert_eq!(of_each(&table, "handle")[2], "gn1");
    assert_has(&typed(&table, "g1 3\n"), "could be Gnoll 1 or Goblin 1");
    table.ok("battle end");
    table.run("battle start\ndamage gnoll1 1");
    assert_eq!(of_each(&table, "handle")[2], "g1");
}

#[test]
fn every_handle_means_its_creature_with_a_verb_or_without() {
    let names = [
        "Orc",
        "Orc Chief",
        "Orb",
        "Man",
        "Mantis",
        "D'Arcy",
        "Éowyn",
        "Dwarf 4",
        "Giant Newt 1",
        "Gnoll 1",
        "Ogre 1",
        "Grick 1",
        "雪之丞",
    ];
    let adds: String = names.iter().map(|name| format!("add \"{name}\" --hp 9\n")).collect();
    let table = Table::with(&format!("init\n{adds}"));
    let lines = of_each(&table, "handle")
        .as_array()
        .unwrap()
        .iter()
        .map(|handle| format!("{0} 1\nd {0} 2\n", handle.as_str().unwrap()))
        .collect::<String>();
    assert_lacks(&typed(&table, &lines), "careful");
    assert_eq!(of_each(&table, "hp"), json!(vec![6; names.len()]));
}

#[test]
fn a_wildcard_that_hits_the_fallen_says_so_and_foes_passes_over_them() {
    let table = Table::with(&format!("{LAIR}\ndamage g1 9"));
    assert_eq!(table.json("damage 'gob*' 1")["warnings"], json!(["Goblin 1 was already down"]));
    assert_eq!(table.json("damage g1 1")["warnings"], json!([]));
    table.run("damage @foes 1\ncheck g1 -2\ncheck g2 7");
}

#[test]
fn the_end_of_a_battle_lists_the_foes_and_keeps_a_prisoner() {
    let fight = "init\nadd Rat --hp 1 --monster\ndamage Rat 20\nadd Ogre --hp 9 --monster\nadd Orc --hp 4,4,4\nbattle start\ndamage o2 5";
    let table = Table::with(fight);
    assert_eq!(table.json("battle end")["battle"]["foes_left"], json!(["Rat", "Ogre", "Orc 1", "Orc 2", "Orc 3"]));
    table.ok("dismiss @foes");
    assert_eq!(of_each(&table, "name"), json!([]));

    let table = Table::with(&format!(
        "{fight}\nbattle end --dismiss --except o2\ndismiss @foes\nbattle start\nadd Wolf --hd 2\nbattle end --dismiss"
    ));
    assert_eq!((of_each(&table, "name"), of_each(&table, "in_play")), (json!(["Orc 2"]), json!([true])));
}

#[test]
fn several_are_recalled_although_their_numbers_were_given_out_again() {
    let table =
        Table::with("init\nadd Orc --hp 7,6,5\ndismiss @foes\nadd Orc --hp 1 --monster --count 1\nrecall orc1 orc3");
    assert_eq!(
        (of_each(&table, "name"), of_each(&table, "hp")),
        (json!(["Orc 1", "Orc 4", "Orc 3"]), json!([1, 7, 5]))
    );
}

#[test]
fn a_level_is_edited_and_temporary_points_are_ended() {
    let table = Table::with(
        "init\nadd Ann --hp 20 --current 1\nedit Ann --level 4/5\ntemp Ann 6\ntemp Ann --none\nrest 1 day\ndamage Ann 1",
    );
    assert_eq!(table.standing("Ann"), "5 ok");
    assert_has(&table.refused("temp Ann --none"), "no temporary points");
}

#[test]
fn the_five_round_fight_takes_few_keys() {
    let fight = std::fs::read_to_string(project("tests/transcripts/five-rounds.md")).unwrap().replace("\\\n", "");
    let lines = fight.lines().filter_map(|line| line.strip_prefix("$ printf '%s\\n'")?.strip_suffix("| hpledger play"));
    let is_blow = |line: &String| line.split(' ').nth(1).is_some_and(|amount| amount.parse::<u32>().is_ok());
    let blows: Vec<_> = lines.flat_map(|lines| shlex::split(lines).unwrap()).filter(is_blow).collect();
    let keys = |line: &str| line.len() + 1;
    assert_eq!(blows.len(), 60);
    assert!(blows.iter().map(|blow| keys(blow)).sum::<usize>() <= 12 * 60);
    assert!(blows.iter().map(|blow| keys(blow.split(" by ").next().unwrap())).sum::<usize>() <= 6 * 60);
}

#[test]
fn the_end_of_a_round_says_who_wakes_and_who_rises() {
    let table = Table::with(
        "init\nadd Orc --hp 5 --mark 'asleep --for 3r'\nadd Troll --hp 9 --monster --regenerates 3\ndamage Troll 10",
    );
    let answer = typed(&table, "round 3");
    ["Orc is no longer asleep", "Troll regains 3 (regenerating) and rises"]
        .iter()
        .for_each(|news| assert_has(&answer, news));
}

#[test]
fn a_spell_that_was_given_up_is_unknown_again() {
    let table = Table::with("init\nadd Ann --hp 9\ndefine zap damage 1\ncast zap Ann");
    assert_eq!(each(&table.json("rules")["spells"], "name"), json!(["zap"]));
    table.ok("define zap --none");
    assert_has(&typed(&table, "cast zap Ann"), "`define zap heal|damage|temp|mark");
    assert_eq!(table.standing("Ann"), "8 ok");
}

#[test]
fn why_goes_back_to_the_mark_behind_the_harm() {
    let table = Table::with(
        "init\nadd Pell --hp 9\nadd Wren --hp 9\nmark Pell blessed\nmark Pell poison --fatal --for 2r\n\
         mark Wren acid --damage 1\nround\nround",
    );
    assert_eq!(each(&table.json("why Pell")["trail"], "entry"), json!([5, 8]));
    assert_eq!(each(&table.json("why Wren")["trail"], "entry"), json!([6, 7]));
}

#[test]
fn a_number_after_a_spells_target_is_pointed_to_the_roll() {
    let table = Table::with("init\nadd Ann --hp 9");
    assert_has(&table.refused("cast clw ann 5"), "--roll 5");
}
