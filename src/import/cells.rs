//! From one row's cells to a creature, or to several of a sort.

use super::{
    Fault,
    columns::Header,
    figures::{self, Points, looks_like_date, turned_into_date, whole},
    grid::{DATE, Record, is_error},
    statline::{self, Regeneration},
    words::{Meaning, Side, yes_or_no},
};
use crate::{
    error::{Error, Result},
    rules::{Name, Newcomer, limits::Amount},
};

/// What is known of the creatures' side before any row is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presumed {
    Nothing,
    /// Unless a row says otherwise.
    Foes,
    /// Whatever a row says.
    Monsters,
}

pub(super) fn creature(
    header: &Header,
    row: &Record,
    presumed: Presumed,
    notes: &mut Vec<String>,
) -> Result<Newcomer, Vec<Fault>> {
    let mut cells = Cells { header, row, faults: Vec::new() };
    let name: Option<Name> = cells.read(Meaning::Name, str::parse);
    let count = cells.read(Meaning::Count, figures::count);
    let number = count.as_ref().and_then(statline::fixed);
    let points = cells.read(Meaning::MaxHp, |cell| figures::points(cell, number));
    let hit_dice = cells.read(Meaning::HitDice, figures::hit_dice);
    let (level, con) = (cells.read(Meaning::Level, figures::level), cells.read(Meaning::Con, figures::score));
    let (con_mod, class) = (cells.read(Meaning::ConMod, figures::modifier), cells.read(Meaning::Class, str::parse));
    let now = cells.read(Meaning::CurrentHp, |cell| figures::current(cell, points.as_ref()));
    let (own_vitality, at_zero) = (cells.read(Meaning::Vitality, whole), cells.read(Meaning::AtZero, figures::at_zero));
    let regenerates = cells.read(Meaning::Regenerates, figures::regeneration).flatten();
    let Points { maximum, each, current, vitality } = points.unwrap_or_default();
    let current = cells.agreed(Meaning::CurrentHp, now, current);
    let vitality = cells.agreed(Meaning::Vitality, own_vitality, vitality);
    if count.is_some() && number.is_none() && !each.is_empty() {
        cells.fault(Some(Meaning::Count), "dice cannot give the number of creatures whose hit points are listed");
    }
    let side = cells.side(presumed);
    cells.check_complete(hit_dice == Some(None));
    let Some(name) = name.filter(|_| cells.faults.is_empty()) else { return Err(cells.faults) };

    let count = count.filter(|_| number != Some(1) && each.is_empty());
    let are_several = count.is_some() || each.len() > 1;
    // Character sheets list Hit Dice too, so they mark a monster only where nothing else says character.
    let looks_like_monster = (number.is_some() || are_several || (hit_dice.is_some() && !cells.gives_die_size()))
        && class.is_none()
        && con.is_none()
        && vitality.is_none();
    let side = side.unwrap_or(if looks_like_monster || each.len() > 1 { Side::Foe } else { Side::Character });
    let hit_dice = hit_dice.flatten();
    let sort = Newcomer {
        hp: maximum.or(hit_dice.as_ref().map(|dice| dice.hit_points.clone())).filter(|_| each.is_empty()),
        each,
        count,
        current,
        level: level.or(hit_dice.map(|dice| dice.level)),
        con,
        class,
        con_mod,
        vitality,
        monster: side != Side::Character,
        ally: side == Side::Ally,
        at_zero,
        regenerates: regenerates.or_else(|| (side != Side::Character).then(|| cells.remarked_regeneration(notes))?),
        ..Newcomer::named(if are_several { statline::one_of(name) } else { name })
    };
    if sort.each.len() > 1 && !sort.monster {
        cells.fault(Some(Meaning::MaxHp), "a list of hit points is for monsters; give each character a row");
        return Err(cells.faults);
    }
    Ok(sort)
}

pub(super) fn is_blank(cell: &str) -> bool {
    ["", "-", "–", "—", "n/a", "null"].iter().any(|blank| cell.eq_ignore_ascii_case(blank))
}

struct Cells<'a> {
    header: &'a Header,
    row: &'a Record,
    faults: Vec<Fault>,
}

impl<'a> Cells<'a> {
    fn text(&self, meaning: Meaning) -> Option<&'a str> {
        let cell = self.row.cells.get(self.header.column(meaning)?)?;
        (!is_blank(cell) || (meaning == Meaning::Name && cell.contains(char::is_alphabetic))).then_some(cell)
    }

    fn read<T>(&mut self, meaning: Meaning, parse: impl Fn(&str) -> Result<T>) -> Option<T> {
        let cell = self.text(meaning)?;
        let is_figure = !matches!(meaning, Meaning::Name | Meaning::Class);
        let parsed = match cell {
            _ if is_error(cell) => Err(Error::usage(format!("the spreadsheet shows the error {cell} here"))),
            _ if cell == DATE || (is_figure && looks_like_date(cell, meaning)) => Err(turned_into_date(cell)),
            _ => parse(cell),
        };
        parsed.map_err(|error| self.fault(Some(meaning), &error.to_string())).ok()
    }

    fn side(&mut self, presumed: Presumed) -> Option<Side> {
        let header = self.header;
        let is_ally = |cell: &str| yes_or_no(cell).ok_or_else(|| Error::usage("it is neither yes nor no"));
        let ally = self.read(Meaning::Ally, is_ally).unwrap_or(false);
        let said = match presumed {
            Presumed::Nothing => self.read(Meaning::Side, |cell| header.side(cell)).or(header.usual_side()),
            Presumed::Foes | Presumed::Monsters => {
                let said = self.text(Meaning::Side).and_then(|cell| header.side(cell).ok());
                said.filter(|side| *side == Side::Ally || presumed == Presumed::Foes).or(Some(Side::Foe))
            }
        };
        if ally && said != Some(Side::Character) { Some(Side::Ally) } else { said }
    }

    /// A "regenerates 3" among the columns that are not otherwise read.
    fn remarked_regeneration(&self, notes: &mut Vec<String>) -> Option<Amount> {
        let remarks = self.header.meanings(self.row).filter(|(_, meaning)| meaning.is_none());
        let found: Vec<_> = remarks.filter_map(|(cell, _)| statline::regeneration(cell)).collect();
        let amount = found.iter().copied().find_map(Regeneration::amount);
        if amount.is_none() && !found.is_empty() {
            notes.push(format!("The regeneration in {} has no figure per round, and is left out.", self.row.label));
        }
        amount
    }

    /// "d10" is the size of a character's die, where "1d10" is all of a monster's.
    fn gives_die_size(&self) -> bool {
        self.text(Meaning::HitDice).is_some_and(|cell| cell.starts_with(['d', 'D']))
    }

    fn check_complete(&mut self, has_no_dice: bool) {
        if self.row.cells.iter().skip(self.header.width()).any(|cell| !cell.is_empty()) {
            self.fault(None, "it has more cells than the header; put text that holds the separator in quotes");
        }
        if self.text(Meaning::Name).is_none() {
            self.fault(Some(Meaning::Name), "the name is missing");
        }
        let column = if self.header.column(Meaning::MaxHp).is_some() { Meaning::MaxHp } else { Meaning::HitDice };
        match (self.text(Meaning::MaxHp), self.text(Meaning::HitDice)) {
            (None, dice) if dice.is_none() || has_no_dice => self.fault(Some(column), "the hit points are missing"),
            (None, _) if self.gives_die_size() => {
                self.fault(Some(Meaning::HitDice), "the size of a die does not give hit points");
            }
            _ => {}
        }
    }

    /// A figure may be given in its own column and again with the hit points.
    fn agreed<T: PartialEq>(&mut self, meaning: Meaning, own: Option<T>, with_points: Option<T>) -> Option<T> {
        if own.is_some() && with_points.is_some() && own != with_points {
            self.fault(Some(meaning), "it disagrees with the figure in the hit points column");
        }
        own.or(with_points)
    }

    fn fault(&mut self, meaning: Option<Meaning>, problem: &str) {
        self.faults.push(Fault {
            column: meaning.and_then(|meaning| self.header.column(meaning)),
            problem: problem.to_owned(),
        });
    }
}
