//! One sort of creature as it was read, with what is kept of its text.

use super::{block, defences, regeneration::Regeneration};
use crate::rules::{Newcomer, limits};

#[derive(Debug, Clone)]
pub(in crate::import) struct Sort {
    pub who: Newcomer,
    pub remarks: Vec<Remark>,
}

/// Something that was noticed and not wholly read, which the answer should say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::import) struct Remark {
    pub subject: &'static str,
    pub predicate: &'static str,
}

impl Remark {
    pub const NO_RATE: Self = Self { subject: "regeneration", predicate: "has no figure per round and is left out" };
    pub const CONDITION: Self =
        Self { subject: "regeneration", predicate: "has a condition that is left to the game master" };
    pub const FORMULA: Self = Self { subject: "XP", predicate: "is a formula and is left out" };
    pub const NO_XP: Self = Self { subject: "XP", predicate: "is not one figure for each creature and is left out" };
    pub const CUT: Self = Self { subject: "text", predicate: "is cut at the limit of 10,000 characters" };
    pub const CHARACTER: Self =
        Self { subject: "side", predicate: "is given as the party's, so each joins as a character" };
    pub const FOE: Self = Self { subject: "side", predicate: "is given as the foes', and not the party's" };
}

impl Sort {
    pub fn new(who: Newcomer) -> Self {
        Self { who, remarks: Vec::new() }
    }

    /// Keeps `text` as its statistics, and reads the defences, the size and the regeneration that are still unknown.
    pub fn describe(&mut self, text: &str) {
        let (text, end) = (text.trim(), text.trim().char_indices().nth(limits::TEXT_CHARS).map(|(end, _)| end));
        self.remarks.retain(|remark| *remark != Remark::CUT);
        self.remarks.extend(end.map(|_| Remark::CUT));
        self.who.statistics = text[..end.unwrap_or(text.len())].parse().ok();
        defences::read(text, &mut self.who);
        self.who.large |= self.who.monster && block::says_large(text);
        if self.who.regenerates.is_none() {
            self.regenerate(if block::is_one(text) { block::regeneration(text) } else { Regeneration::in_text(text) });
        }
    }

    pub fn regenerate(&mut self, regeneration: Option<Regeneration>) {
        let Some(regeneration) = regeneration else { return };
        self.who.regenerates = regeneration.amount;
        self.remarks.retain(|remark| remark.subject != Remark::NO_RATE.subject);
        self.remarks.extend(regeneration.remark());
    }

    /// "Troll (level 6; hp 31), whose XP is a formula and is left out".
    pub fn understood(&self) -> String {
        let whose = |remark: &Remark| format!(", whose {} {}", remark.subject, remark.predicate);
        format!("{}{}", self.who, self.remarks.iter().map(whose).collect::<String>())
    }
}
