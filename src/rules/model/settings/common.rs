//! The settings that several families have.

use super::{Value, choices};
use crate::rules::{Creature, limits::Bounded};

choices! {
    MonstersAtZero = "monsters-at-zero" {
        Dying = "dying": "monsters fall as characters do",
        Dead = "dead": "a monster dies at 0 or less",
        FoesDead = "foes-dead" since 3: "a foe dies at 0 or less, and an ally falls as a character does",
    }
    HalfDamage = "half-damage" since 2 {
        Down = "down": "half an odd amount rounds down",
        Up = "up": "half an odd amount rounds up",
        AtLeastOne = "at-least-one": "it rounds down, but half of 1 is 1",
    }
    SubdualReal = "subdual-real" since 2 {
        Quarter = "quarter": "a quarter of a subduing blow is real damage",
        Half = "half": "half of it is",
        None = "none": "none of it is",
    }
    SubdualFades = "subdual-fades" since 2 {
        Round = "round": "a subdual point fades each round",
        Turn = "turn": "one fades each turn",
        Hour = "hour": "one fades each hour",
    }
}

impl MonstersAtZero {
    pub fn kills(self, who: &Creature) -> bool {
        match self {
            Self::Dying => false,
            Self::Dead => who.is_monster(),
            Self::FoesDead => who.is_foe(),
        }
    }
}

pub type MonthDays = Bounded<8, 100>;

impl Value for MonthDays {
    const KEY: &str = "month-days";
    const READINGS: &[(&str, &str)] = &[("30", "days in a month")];
    const OTHERWISE: Option<&str> = Some("any whole number from 8 to 100");
}
