//! The points that the classic rules leave open.

use std::{fmt, str::FromStr};

use crate::{
    error::{Error, Result},
    rules::{
        Dice, Setting, Version,
        limits::{self, Bounded},
        model::settings::{Value, choices, common::*, dice_from_one, dice_settings},
    },
};

pub const ALL: &[Setting] = &[
    MonthDays::SETTING,
    DeathAt::SETTING,
    DeepBlow::SETTING,
    HitWhileDown::SETTING,
    BleedAtZero::SETTING,
    MonstersAtZero::SETTING,
    AidTiming::SETTING,
    RevivedAt::SETTING,
    ComaTurns::SETTING,
    ConvalescenceDays::SETTING,
    HealEndsComa::SETTING,
    DeathsDoorHp::SETTING,
    DailyHealing::SETTING,
    ConPenalty::SETTING,
    ConBonus::SETTING,
    FourWeeks::SETTING,
    HalfDamage::SETTING,
    SubdualReal::SETTING,
    SubdualFades::SETTING,
];

choices! {
    DeepBlow = "deep-blow" {
        Survives = "survives": "only the death line kills, however hard the blow",
        Kills = "kills": "one blow from above 0 to -4 or less kills",
    }
    HitWhileDown = "hit-while-down" {
        Damages = "damages": "a blow to the fallen is ordinary damage",
        Kills = "kills": "any damage to a creature at 0 or less kills",
    }
    BleedAtZero = "bleed-at-zero" {
        Yes = "yes": "a creature at exactly 0 bleeds",
        No = "no": "a blow to exactly 0 leaves the creature stabilised",
    }
    AidTiming = "aid-timing" {
        BeforeLoss = "before-loss": "aid stabilises as the round ends, before its loss",
        AfterLoss = "after-loss": "that round's loss comes first",
        Instant = "instant": "aid stabilises at once, and the helper is free",
    }
    RevivedAt = "revived-at" {
        OneHp = "one-hp": "the coma starts on reaching 1 hit point",
        Stabilised = "stabilised": "the coma starts on being stabilised",
    }
    HealEndsComa = "heal-ends-coma" {
        No = "no": "the heal spell leaves the coma to run",
        Yes = "yes": "the heal spell makes the creature ok at once",
    }
    DeathsDoorHp = "deaths-door-hp" {
        Zero = "zero": "death's door sets hit points to 0",
        Unchanged = "unchanged": "death's door leaves hit points where they are",
    }
    ConPenalty = "con-penalty" {
        Weekly = "weekly": "a poor Constitution loses days in every week",
        Once = "once": "only week one loses days",
        Daily = "daily": "week one loses days; later days each heal less",
        None = "none" since 3: "a poor Constitution costs nothing",
    }
    ConBonus = "con-bonus" {
        Daily = "daily": "a good Constitution adds to each day from day 8",
        Weekly = "weekly": "it adds on days 14 and 21",
        Once = "once": "it adds on day 8",
        None = "none" since 3: "a good Constitution adds nothing",
    }
    FourWeeks = "four-weeks" since 3 {
        Yes = "yes": "the 28th day of rest restores everything",
        No = "no": "it is a day like any other",
    }
}

dice_settings! {
    ComaTurns = "coma-turns", "1d6": "turns of coma after being revived",
}

pub type ConvalescenceDays = Bounded<0, { limits::POINTS }>;

impl Value for ConvalescenceDays {
    const KEY: &str = "convalescence-days";
    const READINGS: &[(&str, &str)] = &[("1", "a day of unbroken rest after the coma"), ("7", "a week of it")];
    const OTHERWISE: Option<&str> = Some("any whole number from 0");
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DeathAt {
    Hp(Bounded<{ -limits::POINTS }, 0>),
    Con,
}

impl Value for DeathAt {
    const KEY: &str = "death-at";
    const READINGS: &[(&str, &str)] =
        &[("-10", "dead at -10 or less"), ("con", "dead at minus the Constitution score; -10 with no score")];
    const OTHERWISE: Option<&str> = Some("any whole number up to 0");
}

impl FromStr for DeathAt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "con" => Ok(Self::Con),
            _ => text.parse().map(Self::Hp).map_err(|error| error.try_this("give 0, a negative number, or con")),
        }
    }
}

impl fmt::Display for DeathAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hp(hp) => hp.fmt(f),
            Self::Con => f.write_str("con"),
        }
    }
}

pub enum DailyHealing {
    Level,
    One,
    Dice(Dice),
}

impl Value for DailyHealing {
    const KEY: &str = "daily-healing";
    const READINGS: &[(&str, &str)] = &[("level", "a day of rest heals 1 per level"), ("one", "a day of rest heals 1")];
    const OTHERWISE: Option<&str> = Some("any dice or number from 1");

    fn version(&self) -> Version {
        if let Self::Dice(_) = self { 3 } else { 1 }
    }
}

impl FromStr for DailyHealing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "level" => Ok(Self::Level),
            "one" => Ok(Self::One),
            _ => dice_from_one(text)
                .map(Self::Dice)
                .map_err(|error| error.try_this("give level, one, or dice or a number from 1")),
        }
    }
}

impl fmt::Display for DailyHealing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level => f.write_str("level"),
            Self::One => f.write_str("one"),
            Self::Dice(dice) => dice.fmt(f),
        }
    }
}
