//! The ids of the rules' clauses. `docs/rules.md` has their text.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

macro_rules! clauses {
    ($($variant:ident = $id:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
        pub enum Clause {
            $(#[serde(rename = $id)] $variant,)*
        }

        impl Clause {
            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$variant => $id,)*
                }
            }
        }
    };
}

clauses! {
    Damage = "damage",
    Magic = "magic",
    Spells = "spells",
    Resting = "resting",
    Kill = "kill",
    Arrival = "arrival",
    Fall = "classic.fall",
    Bleed = "classic.bleed",
    ClassicDeath = "classic.death",
    Aid = "classic.aid",
    MagicHalts = "classic.magic-halts",
    Stable = "classic.stable",
    Scar = "classic.scar",
    Coma = "classic.coma",
    Convalescence = "classic.convalescence",
    HealSpell = "classic.heal-spell",
    DeathsDoor = "classic.deaths-door",
    RestDay = "classic.rest-day",
    ConPenalty = "classic.con-penalty",
    ConBonus = "classic.con-bonus",
    FourWeeks = "classic.four-weeks",
    Wounded = "cyllian.wounded",
    Down = "cyllian.down",
    Out = "cyllian.out",
    CyllianDeath = "cyllian.death",
    ShortRest = "cyllian.short-rest",
    Sleep = "cyllian.sleep",
    Mend = "cyllian.mend",
    Large = "cyllian.large",
    LevelUp = "level-up",
    Drain = "drain",
    Temporary = "temporary",
    Raise = "raise",
    Override = "override",
    Marker = "marker",
    Helpless = "marker.helpless",
    MarkerDamage = "marker.damage",
    MarkerHeal = "marker.heal",
    Fatal = "marker.fatal",
    Blocks = "marker.blocks",
    ZeroDies = "zero.dies",
    ZeroDrops = "zero.drops",
    Burns = "burns",
    Subdual = "subdual",
    SubdualOut = "subdual.out",
    SubdualFades = "subdual.fades",
    Restore = "restore",
    Edit = "edit",
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}
