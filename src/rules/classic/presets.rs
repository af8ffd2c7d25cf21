//! The games that the classic rules serve.

use crate::rules::{Family, RoundLength, Spell, input::spell::FIRST_EDITION_CURES, model::preset::PresetData};

const SPELLS: [(Spell, Option<&str>); 8] = {
    let [a, b, c, d, e, f, g] = FIRST_EDITION_CURES;
    [a, b, c, d, e, f, g, (Spell::DeathsDoor, None)]
};

const HOUSE_RULES: PresetData = PresetData {
    key: "classic",
    title: "classic",
    gist: "House-ruled first edition. The fallen bleed a point each round until somebody binds their wounds, and die \
           at −10. They come back through a coma and a spell of rest.",
    family: Family::Classic,
    since: 1,
    round: RoundLength::seconds(60),
    departures: &[],
    spells: &SPELLS,
};

pub const ALL: &[PresetData] = &[
    HOUSE_RULES,
    PresetData {
        key: "dmg",
        title: "DMG",
        gist: "Classic, with the figures of the Dungeon Masters Guide. A deep blow kills outright, aid works at once, \
               recovery takes a week, and rest heals a point a day.",
        departures: &[
            "deep-blow=kills",
            "aid-timing=instant",
            "convalescence-days=7",
            "daily-healing=one",
            "con-bonus=weekly",
        ],
        ..HOUSE_RULES
    },
    PresetData {
        key: "osric",
        title: "OSRIC",
        gist: "Classic, with the figures of OSRIC. Any blow to the fallen kills, aid works at once, recovery takes a \
               week, and rest heals a point a day.",
        departures: &[
            "hit-while-down=kills",
            "aid-timing=instant",
            "convalescence-days=7",
            "daily-healing=one",
            "con-penalty=once",
            "con-bonus=once",
            "subdual-real=half",
            "subdual-fades=hour",
        ],
        ..HOUSE_RULES
    },
];
