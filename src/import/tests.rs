//! Arbitrary text against the readers of adventures and of JSON.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{Findings, Source};
use crate::rules::Newcomer;

/// The creatures that are read, or `None` if the file is refused as a whole.
fn creatures(name: &str, text: &str) -> Option<Vec<Newcomer>> {
    let found = Findings::read(&[Source { name: name.into(), bytes: text.as_bytes().into() }], None).ok()?;
    Some(
        found
            .groups
            .iter()
            .flat_map(|group| &group.findings)
            .flat_map(|finding| finding.creatures().cloned())
            .collect(),
    )
}

fn made_of(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    let known = select(pieces.split('¦').collect::<Vec<_>>()).prop_map(String::from);
    let piece = prop_oneof![20 => known, 3 => "[0-9]{1,2}", 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..most).prop_map(|pieces| pieces.concat())
}

const MARKDOWN: &str = "\n¦\n¦\n\n¦ ¦ ¦ ¦# ¦> ¦- ¦1. ¦**¦: ¦. ¦, ¦; ¦(¦)¦[¦]¦|¦\n|-|-|\n¦---\n¦{{¦}}¦<¦~~¦—¦é¦•¦```¦```statblock\n¦\
    ```encounter\n¦creatures:¦name: ¦Orc¦2 orcs ¦Room ¦Wandering¦d6¦the ¦and ¦by ¦hp ¦ hp¦HD ¦AC ¦XP ¦(hp 5)¦regenerates ¦\
    \nLarge giant\n¦\nArmor Class 9\n¦\nHit Points 9 (2d8)\n¦\nImmunities fire¦Name¦Actions";
const JSON_TEXT: &str = "{@¦{@hit ¦}¦|¦[[¦]]¦]¦@UUID[¦<¦>¦<!--¦ ¦d¦+¦-¦/¦(¦)¦é¦fire¦Regeneration¦\n";

/// Sentences such as adventures and reports of play have, which mention hit points and name no creature.
fn sentence() -> impl Strategy<Value = String> {
    let subject = select(
        &["The potion", "Anyone who falls", "A thief", "Wenna", "Each of the 3 statues", "It", "Two guards", "4 orcs"]
            [..],
    );
    let deed = select(
        &[
            "heals @ hp",
            "takes @d6 hit points of damage",
            "has @ hit points",
            "is left with @ hp, and flees",
            "loses @ hp per round",
            "strikes as a monster of @ HD",
            "affects creatures of @ Hit Dice or less",
            "is hit as if armor class @ were worn",
            "regains 1d8+@ hit points (once a day)",
            "says, \"I am down to @ hp\"",
            "burns for a round (@d4 hp damage)",
            "dies at -@ hit points",
            "gives @00 XP",
        ][..],
    );
    (subject, deed, 1..20_u8)
        .prop_map(|(subject, deed, figure)| format!("{subject} {}.", deed.replace('@', &figure.to_string())))
}

fn prose() -> impl Strategy<Value = String> {
    let opening = select(&[" ", "\n", "\n\n", "\n\n## Hall\n\n", "\n- ", "\n\n> ", "\n\n7. ", "\n\n**Odo:** "][..]);
    let wrapped = |(text, width): (String, usize)| {
        text.lines().map(|line| textwrap::fill(line, width)).collect::<Vec<_>>().join("\n")
    };
    let text = prop::collection::vec((opening, sentence()), 1..8)
        .prop_map(|parts| parts.into_iter().map(|(opening, sentence)| format!("{opening}{sentence}")).collect());
    (text, 24..200_usize).prop_map(wrapped)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn prose_alone_yields_no_creature(text in prose()) {
        prop_assert_eq!(creatures("a.md", &text).unwrap_or_default(), [], "{}", text);
    }

    #[test]
    fn prose_around_a_stat_line_changes_nothing(before in prose(), after in prose()) {
        let text = format!("{before}\n\n## Gate\n\n2 orcs (HD 1; hp 7, 5)\n\n{after}");
        let read: Vec<_> = creatures("a.md", &text).unwrap_or_default().iter().map(Newcomer::to_string).collect();
        prop_assert_eq!(read, ["2 × Orc (level 1; hp 7, 5)"], "{}", text);
    }

    #[test]
    fn any_text_is_read_or_refused(text in made_of(MARKDOWN, 40)) {
        for who in creatures("a.md", &text).unwrap_or_default() {
            let is_sought = text.contains("```") || text.starts_with("---");
            prop_assert!(who.hp.is_some() == who.each.is_empty() || is_sought, "{}", text);
        }
    }

    #[test]
    fn any_text_in_json_leaves_the_hit_points_as_they_are(text in made_of(JSON_TEXT, 12)) {
        let entries = serde_json::json!([{
            "name": text, "desc": text, "entries": [text], "type": "feat", "system": { "description": { "value": text } },
        }]);
        for item in [
            serde_json::json!({ "name": "Orc", "hit_points": 9, "armor_class": text, "xp": text, "cr": text, "hit_dice": text, "traits": entries }),
            serde_json::json!({ "name": "Orc", "hp": { "average": 9 }, "ac": [text], "resist": [text], "trait": entries }),
            serde_json::json!({ "name": "Orc", "type": "npc", "_stats": { "systemId": "dnd5e" }, "system": { "attributes": { "hp": { "max": 9 } } }, "items": entries }),
        ] {
            let read = creatures("a.json", &item.to_string()).unwrap_or_default();
            prop_assert_eq!(read.iter().map(|who| who.hp.as_ref().unwrap().to_string()).collect::<Vec<_>>(), ["9"], "{}", item);
        }
    }
}
