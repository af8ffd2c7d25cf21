//! The two printings of fifth edition.

use crate::rules::{Family, RoundLength, Spell, model::preset::PresetData};

const OF_2014: PresetData = PresetData {
    key: "5e",
    name: "D&D fifth edition (2014)",
    title: "fifth edition",
    gist: "At 0 a character makes death saves, and a foe dies. Hit Dice heal after a short rest, and a long rest \
           heals everything.",
    family: Family::Fifth,
    since: 3,
    round: RoundLength::seconds(6),
    departures: &["monsters-at-zero=foes-dead"],
    spells: &[
        (Spell::CureWounds, None),
        (Spell::HealingWord, None),
        (Spell::Potion, Some("2d4+2")),
        (Spell::GreaterPotion, Some("4d4+4")),
        (Spell::SuperiorPotion, Some("8d4+8")),
        (Spell::SupremePotion, Some("10d4+20")),
        (Spell::Heal, None),
    ],
    raised_rest: None,
};

pub const OF_2024: PresetData = PresetData {
    key: "5e-2024",
    name: "D&D fifth edition (2024)",
    title: "2024 fifth edition",
    gist: "Death saves at 0, as in 2014. A knock-out leaves 1 hit point. A long rest gives back every Hit Die, and \
           each interruption adds an hour to it.",
    departures: &[
        "monsters-at-zero=foes-dead",
        "knock-out=one-hp",
        "hit-die-least=1",
        "hit-dice-back=all",
        "long-rest-break=resume",
    ],
    ..OF_2014
};

pub const ALL: &[PresetData] = &[OF_2014, OF_2024];
