//! Stat lines, as adventures print them: `4 orcs (AC 6; HD 1; hp 7, 5, 4, 3)`.
//!
//! The text is cut into sorts of creature, and each sort into a heading and statistics. Only the
//! keywords that bear on hit points are read, so the order and the rest of the line do not matter.
//! Whatever could be read in two ways is refused.
//!
//! Each pass goes forward, and either consumes what it looks at or looks a fixed distance ahead, so the
//! time is linear in the length.

pub(super) mod block;
mod defences;
mod heading;
mod level;
mod noun;
pub(super) mod passage;
mod points;
mod regeneration;
pub(super) mod shown;
mod sort;
mod sorts;
mod statistics;
#[cfg(test)]
mod tests;
mod token;

use self::{
    heading::Heading,
    points::{Figures, Points},
    statistics::Statistics,
    token::{Key, Kind, Token, Tokens, plain, tokens},
};
pub(super) use self::{
    regeneration::Regeneration,
    sort::{Remark, Sort},
};
use crate::{
    english::{count, quoted},
    error::{Error, Result},
    rules::{
        Dice, Name, Newcomer,
        limits::{self, Count, MaxHp},
    },
};

#[derive(Debug, Clone)]
pub struct StatLine {
    /// One for each sort of creature. All are foes.
    pub newcomers: Vec<Newcomer>,
    /// What was read, in words: "4 × Orc (level 1; hp 7, 5, 4, 3)".
    pub understood: String,
    /// Something was noticed and left out, as `understood` says.
    pub is_partial: bool,
}

/// What was said beside the line, which prevails over it.
#[derive(Debug, Clone, Default)]
pub struct Given {
    pub name: Option<Name>,
    pub count: Option<Dice>,
}

pub fn read(text: &str) -> Result<StatLine> {
    read_with(text, &Given::default())
}

pub fn read_with(text: &str, given: &Given) -> Result<StatLine> {
    let sorts = sorts_in(text, given)?;
    Ok(StatLine {
        understood: sorts.iter().map(Sort::understood).collect::<Vec<_>>().join("; "),
        is_partial: sorts.iter().any(|sort| !sort.remarks.is_empty()),
        newcomers: sorts.into_iter().map(|sort| sort.who).collect(),
    })
}

pub(super) fn sorts_in(text: &str, given: &Given) -> Result<Vec<Sort>> {
    if is_block(text) {
        return Ok(vec![block::read(text, given)?]);
    }
    limits::at_most(text, limits::TEXT_CHARS, "stat line")?;
    let plain = plain(text);
    let tokens = tokens(&plain);
    let sorts = sorts::split(&tokens)?;
    if sorts.len() > 1 && (given.name.is_some() || given.count.is_some()) {
        return Err(Error::refused(format!(
            "a name or a count is given, and the line has {} of creature",
            count(sorts.len(), "sort")
        ))
        .try_this("change the line itself, or add each sort separately"));
    }
    assemble(&sorts, text, given)
}

/// A lone sort keeps the whole `text` as it was printed, and each of several its own part.
fn assemble(sorts: &[&[Token]], text: &str, given: &Given) -> Result<Vec<Sort>> {
    let read = |tokens: &&[Token]| {
        let mut sort = creatures(tokens, given)?;
        let own = heading::past_label(tokens).spelled();
        sort.describe(if sorts.len() == 1 { text } else { own.trim_end_matches([',', ';', ' ']) });
        Ok(sort)
    };
    sorts.iter().map(read).collect()
}

/// Whether `text` is a stat block of the fifth edition, whose lines are all of one creature.
pub fn is_block(text: &str) -> bool {
    block::is_one(text)
}

/// Whether `text` has a stat line's keywords and figures, and so is no mere name.
pub fn looks_like_one(text: &str) -> bool {
    let text = plain(&text[..text.floor_char_boundary(4 * limits::TEXT_CHARS)]);
    let tokens = tokens(&text);
    let is_telling = |token: &Token| matches!(token.kind, Kind::Key(Key::HitPoints | Key::HitDice | Key::Opening));
    tokens.iter().any(is_telling) && tokens.iter().any(Token::is_figure)
}

/// The figures of `7,5,4,3` or `6 (x3), 2`, which must be `count` in number. `None` for what is no list.
///
/// `1,200` is two figures or one, as `count` says, and is refused without it.
pub fn hit_point_list(text: &str, count: Option<usize>) -> Result<Option<Vec<MaxHp>>> {
    // Without a comma, `3x4` is arithmetic.
    if !text.contains(',') && !text.contains("(x") && !text.contains("(×") {
        return Ok(None);
    }
    limits::at_most(text, limits::TEXT_CHARS, "list of hit points")?;
    let plain = plain(text.trim_end_matches([',', ' ']));
    let tokens = tokens(&plain);
    let figures = Figures::starting(&tokens);
    if tokens.at(0).number().is_none() || figures.tokens.len() < tokens.len() {
        return Err(Error::usage(format!("{} is not a list of hit points", quoted(text)))
            .try_this("give a whole number for each creature, as in 7,5,4,3"));
    }
    match figures.read(count)? {
        Points::Listed(each) => Ok(Some(each)),
        Points::Alike { maximum, current: None } if count.is_none_or(|count| count == 1) => {
            Ok(Some(vec![maximum.to_string().parse()?]))
        }
        Points::Alike { .. } => Err(Error::usage(format!("{} is not one figure for each creature", quoted(text)))),
    }
}

/// "Orc" for "Orcs".
pub(super) fn one_of(several: Name) -> Name {
    let mut words: Vec<_> = several.as_str().split(' ').map(str::to_owned).collect();
    let head = noun::head(&words);
    let Some(singular) = head.checked_sub(1).and_then(|last| noun::singular(&words[last])) else { return several };
    words[head - 1] = singular;
    words.join(" ").parse().unwrap_or(several)
}

pub(super) fn is_plural(words: &str) -> bool {
    words.split(' ').any(|word| noun::singular(word).is_some())
}

/// Whether the lower-case `text` has the noun of `name`, as one or as several.
pub(super) fn is_named_in(name: &Name, text: &str) -> bool {
    let words: Vec<_> = name.as_str().split(' ').map(str::to_lowercase).collect();
    let noun = &words[noun::head(&words).saturating_sub(1)];
    text.split(|c: char| !c.is_alphabetic() && c != '-')
        .any(|word| word == noun || noun::singular(word).as_ref() == Some(noun))
}

/// The number that `dice` always give.
pub(super) fn fixed(dice: &Dice) -> Option<usize> {
    let range = dice.range();
    (range.start() == range.end()).then_some(*range.start() as usize)
}

fn creatures(tokens: &[Token], given: &Given) -> Result<Sort> {
    let start = heading::end(tokens);
    let (heading, statistics) = (Heading::read(&tokens[..start]), Statistics::read(tokens, start)?);
    let (figures, hit_dice) = (statistics.figures(), statistics.hit_dice.as_ref());
    let refused = |problem: &str, hint: &str| Error::refused(format!("{} {problem}", tokens.quoted())).try_this(hint);
    let count = match &given.count {
        Some(count) => Some(count.clone()),
        None => heading.count.clone()?.or_else(|| heading.is_numbered.then(|| "1".parse().ok())?),
    };
    let number = count.as_ref().and_then(fixed);
    if let Some(count) = &count {
        Count::try_from(i64::from(*count.range().end())).map_err(|error| error.within(tokens.quoted()))?;
    }
    let (hp, current, each) = match (figures.map(|figures| figures.read(number)).transpose()?, hit_dice) {
        (Some(Points::Listed(_)), _) if count.is_some() && number.is_none() => {
            return Err(refused(
                "lists hit points for a number that is still to be rolled",
                "say how many with --count",
            ));
        }
        (Some(Points::Listed(each)), _) => (None, None, each),
        (Some(_), _) if count.is_none() && figures.is_some_and(Figures::say_each) => {
            return Err(refused("does not say how many there are", "say how many with --count"));
        }
        _ if count.is_none() && heading::is_left_to_last(&tokens[start..]) => {
            return Err(refused("may end in the number of creatures", "put the number first, or give it with --count"));
        }
        (Some(Points::Alike { maximum, current }), _) => (Some(maximum), current, Vec::new()),
        (None, Some(hit_dice)) => (Some(hit_dice.hit_points.clone()), None, Vec::new()),
        (None, None) => {
            return Err(refused("has neither hit points nor Hit Dice", "put in a figure such as 'hp 7' or 'HD 2'"));
        }
    };
    // "1 ogre" is Ogre, and not Ogre 1.
    let count = count.filter(|_| each.is_empty() && (given.count.is_some() || number != Some(1)));
    let level = heading.level.or(statistics.level);
    let name = match &given.name {
        Some(name) => name.clone(),
        None => heading.name(count.is_some() || !each.is_empty(), hit_dice.is_some() && level.is_none())?,
    };
    let level = level.map(|level| i64::from(level).try_into()).transpose()?;
    let are_several = count.is_some() || each.len() > 1;
    let mut sort = Sort::new(Newcomer {
        hp,
        each,
        current,
        level: if heading.level.is_some() { level } else { hit_dice.map(|dice| dice.level).or(level) },
        monster: true,
        large: statistics.is_large,
        count,
        ac: shown::armour_among(tokens),
        ..Newcomer::named(name)
    });
    sort.regenerate(Regeneration::among(tokens));
    sort.set_xp(shown::experience(&tokens[start..], are_several));
    Ok(sort)
}
