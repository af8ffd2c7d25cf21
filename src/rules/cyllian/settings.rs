//! The points that the Cyllian rules leave open.

use crate::rules::{
    Setting,
    model::settings::{Value, choices, common::*, dice_settings},
};

pub const ALL: &[Setting] = &[
    MonthDays::SETTING,
    WoundedAt::SETTING,
    DeathRounding::SETTING,
    ShortRestRounding::SETTING,
    ZeroMends::SETTING,
    MendingNeeds::SETTING,
    TravelSleep::SETTING,
    LargeHealing::SETTING,
    HalfDamage::SETTING,
    SubdualReal::SETTING,
    SubdualFades::SETTING,
];

choices! {
    WoundedAt = "wounded-at" {
        Vitality = "vitality": "a hurt character exactly at vitality is wounded",
        BelowVitality = "below-vitality": "exactly at vitality is ok, and keeps the short rest",
    }
    DeathRounding = "death-rounding" {
        Down = "down": "half an odd level rounds down",
        Up = "up": "half an odd level rounds up",
    }
    ShortRestRounding = "short-rest-rounding" {
        Down = "down": "half an odd battle loss rounds down",
        Up = "up": "half an odd battle loss rounds up",
    }
    ZeroMends = "zero-mends" {
        Monthly = "monthly": "at exactly 0 the next point takes a month",
        Weekly = "weekly": "at exactly 0 the next point takes a week",
    }
    MendingNeeds = "mending-needs" {
        Time = "time": "vitality mends, resting or not",
        Rest = "rest": "only time spent resting counts",
    }
    TravelSleep = "travel-sleep" {
        Yes = "yes": "24 hours without damage is a night's sleep",
        No = "no": "only rest is sleep",
    }
}

dice_settings! {
    LargeHealing = "large-healing", "1d3": "what a large monster mends in a period",
}
