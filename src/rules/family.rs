//! The two rule families, their presets, and the small interface that they share.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Condition, Creature, Rounds, Rules, Ruling, Rulings, Setting, classic::Classic, cyllian::Cyllian,
    engine::subject::Subject, model::settings as is,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    #[default]
    Classic,
    Cyllian,
}

impl Family {
    pub(super) fn reducer(self) -> &'static dyn Reducer {
        match self {
            Self::Classic => &Classic,
            Self::Cyllian => &Cyllian,
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Classic => "classic",
            Self::Cyllian => "Cyllian",
        })
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    #[default]
    Classic,
    Dmg,
    Osric,
    Cyllian,
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["classic", "DMG", "OSRIC", "Cyllian"][*self as usize])
    }
}

impl Preset {
    pub fn family(self) -> Family {
        if self == Self::Cyllian { Family::Cyllian } else { Family::Classic }
    }

    /// Every setting of the preset's family.
    pub fn rulings(self) -> Rulings {
        let mut settings = is::Settings::default();
        if matches!(self, Self::Dmg | Self::Osric) {
            settings.aid_timing = is::AidTiming::Instant;
            settings.convalescence_days = is::ConvalescenceDays::clamped(7);
            settings.daily_healing = is::DailyHealing::One;
        }
        if self == Self::Dmg {
            settings.deep_blow = is::DeepBlow::Kills;
            settings.con_bonus = is::ConBonus::Weekly;
        }
        if self == Self::Osric {
            settings.hit_while_down = is::HitWhileDown::Kills;
            settings.con_penalty = is::ConPenalty::Once;
            settings.con_bonus = is::ConBonus::Once;
        }
        Rulings(Setting::of(self.family()).map(|setting| settings.get(setting)).collect::<Vec<Ruling>>())
    }
}

/// What raised a creature's hit points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Magic {
    Cure,
    HealSpell,
}

/// What a family decides. The common rules move hit points; the family says what follows.
pub(super) trait Reducer {
    /// The condition of a living creature that the family has given no timer.
    fn condition(&self, who: &Creature, rules: &Rules) -> Condition;
    /// The highest hit points at which it dies.
    fn death_line(&self, who: &Creature, rules: &Rules) -> i32;
    /// The least that draining can leave of its maximum.
    fn least_maximum(&self, who: &Creature) -> i32;

    /// Its hit points were set outright, and its timers cleared.
    fn placed(&self, subject: &mut Subject);
    /// It took damage, of which `lost` got past its temporary points.
    fn hurt(&self, subject: &mut Subject, lost: i32);
    /// Magic raised its hit points from `before`.
    fn healed(&self, subject: &mut Subject, before: i32, magic: Magic);
    /// It was brought back from the dead.
    fn raised(&self, subject: &mut Subject);

    /// How long until something happens, if it goes on as it is.
    fn next_timer(&self, subject: &Subject, resting: bool) -> Option<Rounds>;
    /// Counts `span`, which never overshoots the next timer, then fires whatever is due.
    fn elapse(&self, subject: &mut Subject, span: Rounds, resting: bool);
}
