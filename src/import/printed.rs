//! What a program has saved of a creature, laid out as a stat block and as a row of a roster.

use std::fmt;

use super::{cells::Presumed, grid::Grid, roster::Roster, statline::Sort};
use crate::{english::grouped, error::Result, rules::HitDice};

const HEADER: [&str; 11] =
    ["Name", "Kind", "Max HP", "Current HP", "HD", "Level", "Con", "Class", "Vitality", "AC", "XP"];
pub(super) const ABILITIES: [&str; 6] = ["Str", "Dex", "Con", "Int", "Wis", "Cha"];

/// What a creature is worth in the fifth edition, for the ratings 0, 1/8, 1/4, 1/2 and then 1 to 30.
const WORTH: [u32; 34] = [
    10, 25, 50, 100, 200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500,
    13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000,
    135_000, 155_000,
];

/// Every part is text, which is empty where nothing is known.
#[derive(Default)]
pub(super) struct Printed {
    pub name: String,
    pub is_character: bool,
    /// "Large giant, chaotic evil".
    pub kind: String,
    pub ac: String,
    pub hp: String,
    pub current: String,
    pub dice: String,
    pub level: String,
    pub con: String,
    pub class: String,
    pub vitality: String,
    pub speed: String,
    pub abilities: [String; 6],
    /// The labelled lines from saving throws to languages.
    pub fields: Vec<(String, String)>,
    pub rating: String,
    pub xp: String,
    /// Traits, actions and the like, each with its name and its words.
    pub sections: Vec<(&'static str, Vec<(String, String)>)>,
}

impl Printed {
    pub fn grid() -> Result<Grid> {
        let mut grid = Grid::default();
        grid.push(0, HEADER).map(|()| grid)
    }

    /// Adds it as the row of the item with this `number`.
    pub fn add_to(&self, grid: &mut Grid, number: usize) -> Result<()> {
        // Beside hit points, dice that cannot be read are no reason to refuse a creature.
        let is_read = !self.is_character && (self.hp.is_empty() || HitDice::unless_none(&self.dice).is_ok());
        let kind = if self.is_character { "character" } else { "monster" };
        let (dice, xp) = (if is_read { self.dice.as_str() } else { "" }, self.worth().unwrap_or_default());
        let Self { name, hp, current, level, con, class, vitality, ac, .. } = self;
        grid.push(number, [name, kind, hp, current, dice, level, con, class, vitality, ac, &xp])?;
        let row = grid.rows.last_mut().expect("its side is never empty");
        (row.label, row.printed) = (format!("item {number}"), Some(self.to_string()));
        Ok(())
    }

    pub fn creature(&self) -> Result<Sort, String> {
        let roster = Self::grid()
            .and_then(|mut grid| self.add_to(&mut grid, 1).and_then(|()| Roster::of_grid(grid, Presumed::Foes)));
        let (_, reading) = roster.map_err(|error| error.to_string())?.rows.remove(0);
        reading.map_err(|mut faults| faults.remove(0).problem)
    }

    fn worth(&self) -> Option<String> {
        if !self.xp.is_empty() || self.is_character {
            return Some(self.xp.clone()).filter(|_| !self.is_character);
        }
        let fraction = ["0", "1/8", "1/4", "1/2"].iter().position(|rating| *rating == self.rating());
        let place = fraction.or_else(|| self.rating().parse::<u8>().ok().map(|rating| usize::from(rating) + 3))?;
        Some(grouped((*WORTH.get(place)?).into()))
    }

    /// Databases keep it as a decimal.
    fn rating(&self) -> String {
        match self.rating.parse::<f64>() {
            Ok(rating) if 0.0 < rating && rating < 1.0 => format!("1/{}", rating.recip()),
            Ok(rating) => rating.to_string(),
            Err(_) => self.rating.clone(),
        }
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |label: &str, value: &str| match value.trim() {
            "" => Ok(()),
            value => writeln!(f, "{label}{}{value}", if label.is_empty() { "" } else { " " }),
        };
        line("", &self.name)?;
        line("", self.kind.trim_matches([' ', ',']))?;
        line("Armor Class", &self.ac)?;
        if self.dice.contains('d') && !self.hp.is_empty() {
            line("Hit Points", &format!("{} ({})", self.hp, self.dice))?;
        } else {
            line("Hit Dice", &self.dice)?;
            line("Hit Points", &self.hp)?;
        }
        line("Speed", &self.speed)?;
        let score = |(name, score): (&&str, &String)| {
            Some(format!("{name} {score} ({:+})", (score.parse::<i16>().ok()? / 2) - 5))
        };
        line("", &ABILITIES.iter().zip(&self.abilities).filter_map(score).collect::<Vec<_>>().join(", "))?;
        self.fields.iter().try_for_each(|(label, value)| line(label, value))?;
        match self.worth().filter(|xp| !xp.is_empty()) {
            Some(xp) if self.rating.is_empty() => line("XP", &xp)?,
            Some(xp) => line("Challenge", &format!("{} ({xp} XP)", self.rating()))?,
            None => line("Challenge", &self.rating())?,
        }
        for (heading, entries) in self.sections.iter().filter(|(_, entries)| !entries.is_empty()) {
            line("", heading)?;
            entries
                .iter()
                .try_for_each(|(name, words)| line("", format!("{name}. {words}").trim_start_matches(". ")))?;
        }
        Ok(())
    }
}
