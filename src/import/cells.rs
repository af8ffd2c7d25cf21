//! From one row's cells to a creature, or to several of a sort.

use super::{
    columns::Header,
    figures::{self, Points, looks_like_date, turned_into_date, whole},
    grid::{DATE, Record, is_error},
    statline::{self, Remark, Sort, shown},
    words::{ARMOUR, EXPERIENCE, Meaning, Side, yes_or_no},
};
use crate::rules::limits;
use crate::{
    error::{Error, Result},
    rules::{Name, Newcomer},
};

/// What is known of the creatures' side before any row is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presumed {
    Nothing,
    /// Unless the file says otherwise.
    Party,
    /// Unless a row says otherwise.
    Foes,
    /// Whatever a row says.
    Monsters,
}

/// What is wrong with a cell, or with a row as a whole.
pub(super) struct Fault {
    pub column: Option<usize>,
    pub problem: String,
}

pub(super) fn creature(header: &Header, row: &Record, presumed: Presumed) -> Result<Sort, Vec<Fault>> {
    let mut cells = Cells { header, row, faults: Vec::new() };
    let name: Option<Name> = cells.read(Meaning::Name, str::parse);
    let count = cells.read(Meaning::Count, figures::count);
    let number = count.as_ref().and_then(statline::fixed);
    let points = cells.read(Meaning::MaxHp, |cell| figures::points(cell, number));
    let hit_dice = cells.read(Meaning::HitDice, figures::hit_dice);
    let (level, con) = (cells.read(Meaning::Level, figures::level), cells.read(Meaning::Con, figures::score));
    let (level, levels_added) = level.unzip();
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
    // An encounter is prepared without knowing whether its family has Hit Dice to spend.
    let die_size = cells.text(Meaning::HitDice).filter(|_| cells.gives_die_size() && presumed != Presumed::Foes);
    let who = Newcomer {
        hp: maximum.or(hit_dice.as_ref().map(|dice| dice.hit_points.clone())).filter(|_| each.is_empty()),
        each,
        count,
        current,
        level: level.or(hit_dice.map(|dice| dice.level)),
        levels_added: levels_added.flatten(),
        hit_die: die_size.and_then(|cell| limits::hit_die(cell).ok()),
        con,
        class,
        con_mod,
        vitality,
        monster: side != Side::Character,
        ally: side == Side::Ally,
        at_zero,
        regenerates,
        ..Newcomer::named(if are_several { statline::one_of(name) } else { name })
    };
    if who.each.len() > 1 && !who.monster {
        cells.fault(Some(Meaning::MaxHp), "a list of hit points is for monsters; give each character a row");
        return Err(cells.faults);
    }
    let mut sort = described(who, header, row);
    match (presumed, side) {
        (Presumed::Foes, Side::Character) => sort.remarks.push(Remark::CHARACTER),
        (Presumed::Party, Side::Foe) => sort.remarks.push(Remark::FOE),
        _ => {}
    }
    Ok(sort)
}

/// With what is only shown. A character's XP is what it has earned, and its other columns are its player's business.
fn described(who: Newcomer, header: &Header, row: &Record) -> Sort {
    let (armour, experience) = (header.titled(ARMOUR), header.titled(EXPERIENCE));
    let cell = |column: Option<usize>| row.cells.get(column?);
    let mut sort = Sort::new(Newcomer { ac: cell(armour).and_then(|cell| shown::armour_class(cell)), ..who });
    if sort.who.monster {
        sort.set_xp(cell(experience).and_then(|cell| shown::experience_in(cell)));
    }
    // A figure that says no more than was read of it is not kept twice.
    let is_whole = sort.who.ac.as_ref().is_some_and(|ac| cell(armour).is_some_and(|cell| cell == ac.as_str()));
    let read = [armour.filter(|_| is_whole), experience.filter(|_| sort.who.xp.is_some())];
    match &row.printed {
        Some(block) if sort.who.monster || statline::is_block(block) => sort.describe(block),
        None if sort.who.monster => sort.describe(&header.others(row, &read)),
        _ => {}
    }
    sort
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
            Presumed::Party => self
                .read(Meaning::Side, |cell| header.side(cell))
                .or(header.usual_side())
                .or((!ally).then_some(Side::Character)),
            Presumed::Foes | Presumed::Monsters => {
                let said = self.text(Meaning::Side).and_then(|cell| header.side(cell).ok());
                said.filter(|side| *side == Side::Ally || presumed == Presumed::Foes).or(Some(Side::Foe))
            }
        };
        if ally && said != Some(Side::Character) { Some(Side::Ally) } else { said }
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
