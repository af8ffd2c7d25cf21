use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

/// Each case of a fixture: a line, and after `=>` how it is understood or after `!!` part of its refusal.
#[test]
fn printed_lines_are_understood_or_refused() {
    let mut wrong = Vec::new();
    let cases = include_str!("../../../fixtures/rosters/stat-lines.txt").split("\n\n");
    for case in cases.filter(|case| !case.starts_with("# ")) {
        let (line, expected) = case.trim_end().rsplit_once('\n').unwrap();
        let actual = read(line).map(|line| line.understood).map_err(|error| error.to_string());
        let is_right = match (expected.split_at(3), &actual) {
            (("=> ", expected), Ok(understood)) => understood == expected,
            (("!! ", expected), Err(message)) => message.contains(expected),
            _ => false,
        };
        if !is_right {
            wrong.push(format!("{line}\n{expected}\n   {actual:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn a_name_and_a_count_prevail_over_the_line() {
    let with = |line, name: Option<&str>, count: Option<&str>| {
        let given = Given { name: name.map(|name| name.parse().unwrap()), count: count.map(|n| n.parse().unwrap()) };
        read_with(line, &given).map_or_else(|error| error.to_string(), |line| line.understood)
    };
    assert_eq!(with("Zombies (4 or 8) HD 2", None, Some("8")), "8 × Zombie (level 2; hp 2d8)");
    assert_eq!(with("4 or 8 zombies (HD 2)", None, Some("1d4")), "1d4 × Zombie (level 2; hp 2d8)");
    assert_eq!(with("1d6 rats (hp 2, 1)", None, Some("2")), "2 × Rat (hp 2, 1)");
    assert_eq!(with("AC 6; HD 1; hp 5, 4", Some("Sentries"), None), "2 × Sentries (level 1; hp 5, 4; AC 6)");
    assert_eq!(with("Orcs (hp 5, 4)", None, Some("3")), "\"5, 4\" gives 2 figures for 3 creatures");
    assert!(with("Orc (hp 5) and an ogre (hp 20)", Some("Guard"), None).contains("2 sorts"));
}

#[test]
fn a_list_is_told_from_a_number_and_from_thousands() {
    let list =
        |text, count| hit_point_list(text, count).map(|each| Some(each?.iter().map(|hp| hp.get()).collect::<Vec<_>>()));
    for (text, count, each) in [
        ("7,5,4,3", None, &[7, 5, 4, 3][..]),
        ("7, 5,", Some(2), &[7, 5]),
        ("6 (x3), 2", None, &[6, 6, 6, 2]),
        ("3x4,2,1", Some(5), &[4, 4, 4, 2, 1]),
        ("1,200", Some(2), &[1, 200]),
        ("1,200", Some(1), &[1200]),
        ("110, 120", None, &[110, 120]),
        ("110,120,95", None, &[110, 120, 95]),
    ] {
        assert_eq!(list(text, count), Ok(Some(each.to_vec())), "{text}");
    }
    for text in ["7", "2d8+1", "3x4", "17/24", "24(6)", ""] {
        assert_eq!(list(text, None), Ok(None), "{text}");
    }
    for (text, count) in [
        ("1,200", None),
        ("1,200", Some(3)),
        ("7,5", Some(3)),
        ("7,0", None),
        ("7,,5", None),
        ("7,-5", None),
        ("1d6,4", None),
        (",", None),
        ("5 (x1001)", None),
    ] {
        assert!(list(text, count).is_err(), "{text}");
    }
}

#[test]
fn a_name_is_no_stat_line() {
    for name in ["Pell", "Guard 2", "AC", "Hpesh 3", "Al", "Achilles 2"] {
        assert!(!looks_like_one(name), "{name}");
    }
    for line in ["Orc hp5", "Orc (AC 6)", "rat 1 HD"] {
        assert!(looks_like_one(line), "{line}");
    }
}

#[test]
fn a_line_past_the_limit_is_refused() {
    assert!(read(&"Orc (hp 1) ".repeat(1_000)).unwrap_err().to_string().contains("limit of 10,000 characters"));
}

const PIECES: [&str; 44] = [
    "orcs",
    "Wolves",
    "é",
    "hp",
    "HD",
    "AC",
    "hit points",
    "Level",
    "F",
    "rd",
    "each",
    "or",
    "and",
    "to",
    "of",
    "a",
    "normally",
    "regenerates",
    "SZ",
    "#AT",
    "x",
    "0",
    "1",
    "4",
    "200",
    "99999999999",
    "1d6",
    "½",
    "(",
    ")",
    "[",
    ",",
    ";",
    ":",
    ".",
    "-",
    "+",
    "/",
    "'",
    "\"",
    "\n",
    " ",
    " ",
    " ",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_as_foes_with_hit_points_or_refused(
        text in prop_oneof![
            1 => ".{0,40}",
            9 => prop::collection::vec((prop::sample::select(&PIECES[..]), prop::sample::select(&["", " "][..])), 0..24)
                .prop_map(|pieces| pieces.into_iter().flat_map(|(piece, gap)| [piece, gap]).collect::<String>()),
        ],
    ) {
        let _ = hit_point_list(&text, None);
        for text in [format!("Orcs (hp {text}"), format!("Orc HD 1 {text}"), format!("{text} hp 4"), text] {
            for newcomer in read(&text).into_iter().flat_map(|line| line.newcomers) {
                prop_assert!(newcomer.monster && newcomer.hp.is_some() == newcomer.each.is_empty());
                prop_assert!(looks_like_one(&text));
            }
        }
    }

    #[test]
    fn the_order_and_the_punctuation_of_statistics_do_not_matter(
        each in prop::collection::vec(1..99, 2..9),
        level in 1..20,
        order in Just((0..8).collect::<Vec<_>>()).prop_shuffle(),
        separator in prop::sample::select(&["; ", ", ", " ", "\n", " • ", ". "][..]),
        (open, close) in prop::sample::select(&[(" (", ")"), (": ", "."), (" [", "]"), ("\n", "")][..]),
    ) {
        let figures = each.iter().map(i32::to_string).collect::<Vec<_>>().join(", ");
        let (dice, points) = (format!("HD {level}+1"), format!("hp {figures}"));
        let fields = [&dice, &points, "AC 5 (14)", "MV 12\"", "#AT 2", "D 1-6/1-6", "SV F4", "XP 19"];
        let statistics = order.iter().map(|index| fields[*index]).collect::<Vec<_>>().join(separator);
        let line = format!("{} gnolls{open}{statistics}{close}", each.len());
        let expected = format!("{} × Gnoll (level {level}; hp {figures}; AC 5 (14); 19 XP)", each.len());
        prop_assert_eq!(read(&line).map(|line| line.understood), Ok(expected), "{}", line);
    }
}
