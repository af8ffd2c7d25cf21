//! The sets of settings that a campaign can start from.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::settings::{self as is, Settings};
use crate::rules::{Family, Rulings, Setting};

macro_rules! presets {
    ($($(#[$meta:meta])* $variant:ident = $key:literal, $title:literal in $family:ident,)*) => {
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        pub enum Preset {
            $($(#[$meta])* #[serde(rename = $key)] $variant,)*
        }

        impl Preset {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$variant => $key,)*
                }
            }

            pub fn family(self) -> Family {
                match self {
                    $(Self::$variant => Family::$family,)*
                }
            }
        }

        impl fmt::Display for Preset {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$variant => $title,)*
                })
            }
        }
    };
}

presets! {
    #[default]
    Classic = "classic", "classic" in Classic,
    Dmg = "dmg", "DMG" in Classic,
    Osric = "osric", "OSRIC" in Classic,
    Cyllian = "cyllian", "Cyllian" in Cyllian,
}

impl Preset {
    /// A campaign that stores no value for a setting has the one given here, so none may ever change.
    pub fn settings(self) -> Settings {
        let by_the_book = || Settings {
            aid_timing: is::AidTiming::Instant,
            convalescence_days: is::ConvalescenceDays::clamped(7),
            daily_healing: is::DailyHealing::One,
            ..Settings::default()
        };
        match self {
            Self::Classic | Self::Cyllian => Settings::default(),
            Self::Dmg => Settings { deep_blow: is::DeepBlow::Kills, con_bonus: is::ConBonus::Weekly, ..by_the_book() },
            Self::Osric => Settings {
                hit_while_down: is::HitWhileDown::Kills,
                con_penalty: is::ConPenalty::Once,
                con_bonus: is::ConBonus::Once,
                subdual_real: is::SubdualReal::Half,
                subdual_fades: is::SubdualFades::Hour,
                ..by_the_book()
            },
        }
    }

    /// Every setting of the preset's family.
    pub fn rulings(self) -> Rulings {
        let settings = self.settings();
        Rulings(Setting::of(self.family()).map(|setting| settings.get(setting)).collect())
    }

    /// It departs from its family's own defaults.
    pub fn is_variant(self) -> bool {
        self.settings() != Settings::default()
    }
}
