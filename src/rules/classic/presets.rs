//! The games that the classic rules serve.

use crate::rules::{Family, RoundLength, Spell, input::spell::FIRST_EDITION_CURES, model::preset::PresetData};

const SPELLS: [(Spell, Option<&str>); 8] = {
    let [a, b, c, d, e, f, g] = FIRST_EDITION_CURES;
    [a, b, c, d, e, f, g, (Spell::DeathsDoor, None)]
};

const HOUSE_RULES: PresetData = PresetData {
    key: "classic",
    name: "AD&D first edition, with house rules",
    title: "classic",
    gist: "House-ruled first edition. The fallen bleed a point each round until somebody binds their wounds, and die \
           at −10. They come back through a coma and a spell of rest.",
    family: Family::Classic,
    since: 1,
    round: RoundLength::seconds(60),
    departures: &[],
    spells: &SPELLS,
    raised_rest: None,
};

pub const ALL: &[PresetData] = &[
    HOUSE_RULES,
    PresetData {
        key: "dmg",
        name: "AD&D first edition, by the Dungeon Masters Guide",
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
        name: "OSRIC",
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
    PresetData {
        key: "bx",
        name: "Basic and Expert (B/X), or Old-School Essentials",
        title: "B/X",
        gist: "Everybody dies at 0, and a round is ten seconds. A full day of rest heals 1d3.",
        since: 3,
        round: RoundLength::seconds(10),
        departures: &[
            "death-at=0",
            "daily-healing=1d3",
            "con-penalty=none",
            "con-bonus=none",
            "four-weeks=no",
            "subdual-real=none",
            "subdual-fades=turn",
        ],
        spells: &[
            (Spell::CureLight, Some("1d6+1")),
            (Spell::CureSerious, Some("2d6+2")),
            (Spell::Potion, Some("1d6+1")),
        ],
        raised_rest: Some("2 weeks"),
        ..HOUSE_RULES
    },
];
