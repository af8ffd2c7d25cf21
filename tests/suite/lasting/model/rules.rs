//! The presets, and the settings that the model knows.

use std::fmt;

use super::{DAY, HOUR, TURN, WEEK};

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Classic,
    Cyllian,
    Fifth,
}

type Choices = &'static [(&'static str, &'static [&'static str])];

const CLASSIC: Choices = &[
    ("half-damage", &["down", "up", "at-least-one"]),
    ("subdual-real", &["quarter", "half", "none"]),
    ("subdual-fades", &["round", "turn", "hour"]),
    ("death-at", &["-10", "-10", "0"]),
    ("monsters-at-zero", &["foes-dead", "foes-dead", "dead", "dying"]),
    ("daily-healing", &["level", "2", "1d3", "2d4"]),
    ("con-penalty", &["weekly", "none"]),
    ("con-bonus", &["daily", "none"]),
    ("four-weeks", &["yes", "no"]),
];
const FIFTH: Choices = &[
    CLASSIC[0],
    ("monsters-at-zero", &["foes-dead", "dead", "dying"]),
    ("absorbed-at-zero", &["no-failure", "failure", "failure"]),
    ("stable-hours", &["1d4", "2d2", "1"]),
    ("knock-out", &["zero", "one-hp"]),
    ("hit-die-least", &["0", "1"]),
    ("hit-dice-back", &["half", "all"]),
    ("long-rest-break", &["hour", "resume", "any", "any"]),
    ("long-rest-heals", &["all", "nothing"]),
    ("rests", &["standard", "standard", "standard", "gritty"]),
];

#[derive(Clone)]
pub struct Rules {
    pub preset: &'static str,
    pub family: Family,
    pub seed: u64,
    // These are read in every round, or nearly.
    pub death_at: i32,
    pub monsters_at_zero: &'static str,
    pub long_rest_break: &'static str,
    rounds_a_minute: u64,
    is_gritty: bool,
    /// The table's own, the latest last.
    rulings: Vec<(&'static str, &'static str)>,
}

impl Rules {
    pub fn new(preset: &'static str, seed: u64) -> Self {
        let (family, rounds_a_minute, rulings) = match preset {
            "classic" => (Family::Classic, 1, vec![("coma-turns", "2")]),
            "bx" => (Family::Classic, 6, vec![("coma-turns", "2")]),
            "cyllian" => (Family::Cyllian, 1, vec![("month-days", "8")]),
            _ => (Family::Fifth, 10, Vec::new()),
        };
        Self {
            preset,
            family,
            seed,
            death_at: if preset == "bx" { 0 } else { -10 },
            monsters_at_zero: if family == Family::Fifth { "foes-dead" } else { "dying" },
            long_rest_break: if preset == "5e-2024" { "resume" } else { "hour" },
            rounds_a_minute,
            is_gritty: false,
            rulings,
        }
    }

    /// Each setting that a table may change, and values for it.
    pub fn choices(&self) -> Choices {
        match self.family {
            Family::Classic => CLASSIC,
            Family::Cyllian => &CLASSIC[..3],
            Family::Fifth => FIFTH,
        }
    }

    pub fn set(&mut self, key: &'static str, value: &'static str) {
        self.rulings.push((key, value));
        match key {
            "death-at" => self.death_at = value.parse().unwrap(),
            "monsters-at-zero" => self.monsters_at_zero = value,
            "long-rest-break" => self.long_rest_break = value,
            "rests" => self.is_gritty = value == "gritty",
            _ => {}
        }
    }

    /// The table's value for a setting without a field, or else the preset's.
    pub fn get(&self, key: &str) -> &'static str {
        if let Some((_, value)) = self.rulings.iter().rfind(|ruling| ruling.0 == key) {
            return value;
        }
        match (key, self.preset) {
            ("daily-healing", "bx") => "1d3",
            ("con-penalty" | "con-bonus" | "subdual-real", "bx") => "none",
            ("four-weeks", "bx") => "no",
            ("subdual-fades", "bx") => "turn",
            ("knock-out", "5e-2024") => "one-hp",
            ("hit-die-least", "5e-2024") => "1",
            ("hit-dice-back", "5e-2024") | ("long-rest-heals", _) => "all",
            ("half-damage", _) => "down",
            ("subdual-real", _) => "quarter",
            ("subdual-fades", _) => "round",
            ("daily-healing", _) => "level",
            ("con-penalty", _) => "weekly",
            ("con-bonus", _) => "daily",
            ("four-weeks", _) => "yes",
            ("absorbed-at-zero", _) => "no-failure",
            ("stable-hours", _) => "1d4",
            ("knock-out", _) => "zero",
            ("hit-die-least", _) => "0",
            ("hit-dice-back", _) => "half",
            _ => panic!("the model has no {key}"),
        }
    }

    pub fn rounds(&self, minutes: u64) -> u64 {
        minutes * self.rounds_a_minute
    }

    pub fn short_rest(&self) -> u64 {
        self.rounds(if self.is_gritty { 8 * HOUR } else { HOUR })
    }

    pub fn long_rest(&self) -> u64 {
        self.rounds(if self.is_gritty { WEEK } else { DAY / 3 })
    }

    pub fn half(&self, amount: i32) -> i32 {
        match self.get("half-damage") {
            "up" => (amount + 1) / 2,
            "at-least-one" if amount == 1 => 1,
            _ => amount / 2,
        }
    }

    pub fn real_share(&self, amount: i32) -> i32 {
        match self.get("subdual-real") {
            _ if self.family == Family::Fifth => amount,
            "quarter" => amount / 4,
            "half" => amount / 2,
            _ => 0,
        }
    }

    pub fn fading(&self) -> u64 {
        match self.get("subdual-fades") {
            "round" => 1,
            "turn" => self.rounds(TURN),
            _ => self.rounds(HOUR),
        }
    }
}

/// As `init` takes them.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "--seed {} --rules {}", self.seed, self.preset)?;
        self.rulings.iter().try_for_each(|(key, value)| write!(f, " --set {key}={value}"))
    }
}
