//! The points of fifth edition that tables argue about, or that its two printings settle differently.

use crate::rules::{
    Length, Setting,
    model::settings::{Value, choices, common::*, dice_settings},
};

pub const ALL: &[Setting] = &[
    MonthDays::SETTING,
    MonstersAtZero::SETTING,
    AbsorbedAtZero::SETTING,
    StableHours::SETTING,
    KnockOut::SETTING,
    HitDieLeast::SETTING,
    HitDiceBack::SETTING,
    LongRestBreak::SETTING,
    LongRestHeals::SETTING,
    Rests::SETTING,
    HalfDamage::SETTING,
];

choices! {
    AbsorbedAtZero = "absorbed-at-zero" since 3 {
        NoFailure = "no-failure": "at 0, a blow that temporary points take entirely does no harm",
        Failure = "failure": "it is a failed death save all the same",
    }
    KnockOut = "knock-out" since 3 {
        Zero = "zero": "one who is knocked out lies stable at 0",
        OneHp = "one-hp": "they lie unconscious at 1, for as long as a short rest",
    }
    HitDieLeast = "hit-die-least" since 3 {
        Zero = "0": "with a poor Constitution, Hit Dice may heal nothing",
        One = "1": "each heals at least 1",
    }
    HitDiceBack = "hit-dice-back" since 3 {
        Half = "half": "a long rest gives back half the level in Hit Dice",
        All = "all": "it gives back all of them",
    }
    LongRestBreak = "long-rest-break" since 3 {
        Hour = "hour": "an hour without rest spoils a long rest",
        Resume = "resume": "so does it here, and each interruption adds an hour",
        Any = "any": "any blow, action or time without rest spoils it",
    }
    LongRestHeals = "long-rest-heals" since 3 {
        All = "all": "a long rest restores all hit points",
        Nothing = "nothing": "it gives back everything but hit points",
    }
    Rests = "rests" since 3 {
        Standard = "standard": "a short rest is an hour, and a long rest 8 hours",
        Gritty = "gritty": "a short rest is 8 hours, and a long rest 7 days",
    }
}

dice_settings! {
    StableHours = "stable-hours" since 3, "1d4": "hours until the stable regain a hit point",
}

impl Rests {
    pub fn short(self) -> Length {
        Length::hours(if self == Self::Gritty { 8 } else { 1 })
    }

    pub fn long(self) -> Length {
        Length::hours(if self == Self::Gritty { 7 * 24 } else { 8 })
    }
}
