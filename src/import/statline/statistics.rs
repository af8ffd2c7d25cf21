//! The few statistics that bear on hit points, picked out by their keywords.

use super::{
    level,
    points::Figures,
    token::{Key, Kind, Token, Tokens},
};
use crate::{
    error::{Error, Result},
    rules::HitDice,
};

/// Words before a keyword that do not single out some of the creatures.
const NEUTRAL: &str = "and each all he she it they has have with max maximum average avg no of";

#[derive(Default)]
pub(super) struct Statistics<'a> {
    /// After the keyword: `hp 9`.
    stated: Option<Figures<'a>>,
    /// Before it: `9 hp`. Beside Hit Dice that is the average, and gives way to what is stated.
    mentioned: Option<Figures<'a>>,
    /// `HD 4 (22)`, whose bracket may or may not be the hit points.
    unlabelled: Option<&'a [Token<'a>]>,
    pub hit_dice: Option<HitDice>,
    printed_dice: Option<&'a [Token<'a>]>,
    pub level: Option<u32>,
    pub is_large: bool,
}

/// What the scan has passed since the last comma or semicolon.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Empty,
    /// Words that are no keyword, such as "leader", from this token on.
    Labelled(usize),
    Statistic,
}

impl<'a> Statistics<'a> {
    pub fn read(tokens: &'a [Token<'a>], start: usize) -> Result<Self> {
        let mut found = Self::default();
        let (mut index, mut field, mut seeks_level, mut is_past_spells) = (start, Field::Empty, true, false);
        while let Some(token) = tokens.get(index) {
            if token.starts_line && token.is_key() {
                field = Field::Empty;
            }
            seeks_level &= !token.is(level::PAST_LEVEL);
            found.is_large |= says_large(tokens, index);
            is_past_spells |= token.is("spell spells casts");
            let may_be_level = match token.is(level::LEVEL) {
                true => seeks_level || (!is_past_spells && field == Field::Empty),
                false => seeks_level && field != Field::Statistic,
            };
            if let Some(printed) = level::at(tokens, index).filter(|_| may_be_level && !tokens.before(index).is("as")) {
                found.level.get_or_insert(printed.level);
                (index, field) = (printed.end, Field::Empty);
                continue;
            }
            (index, field) = match token.kind {
                Kind::Key(key @ (Key::HitPoints | Key::HitDice)) => {
                    (found.keyword(tokens, index, key, field)?, Field::Empty)
                }
                Kind::Key(Key::Opening | Key::Other) => (index + 1, Field::Statistic),
                Kind::Number(_) | Kind::Dice => found.figure(tokens, index, field)?,
                Kind::Sign(';' | ',' | '.') | Kind::Close => (index + 1, Field::Empty),
                Kind::Word if field == Field::Empty && !token.is(NEUTRAL) => (index + 1, Field::Labelled(index)),
                Kind::Word | Kind::Times | Kind::Open | Kind::Sign(_) => (index + 1, field),
            };
        }
        match found.unlabelled.filter(|_| found.figures().is_none()) {
            Some(part) => Err(unclear(part, "does not say what is in the brackets")),
            None => Ok(found),
        }
    }

    pub fn figures(&self) -> Option<&Figures<'a>> {
        self.stated.as_ref().or(self.mentioned.as_ref())
    }

    /// Reads on from the `hp` or `HD` at `index`, and returns where that ends.
    fn keyword(&mut self, tokens: &'a [Token<'a>], index: usize, key: Key, field: Field) -> Result<usize> {
        let Some(start) = tokens.value_of(index).filter(|_| !tokens.before(index).is("as")) else {
            let rest = tokens[index + 1..]
                .iter()
                .take(8)
                .take_while(|token| !token.is_sign(";,.") && token.kind != Kind::Key(Key::Opening));
            let figure = rest.take_while(|token| token.kind != Kind::Key(Key::Other)).position(Token::is_figure);
            return match figure.filter(|_| field == Field::Empty && level::at(tokens, index + 1).is_none()) {
                Some(figure) => Err(unclear(&tokens[index..index + figure + 2], "is not a figure that can be read")),
                None => Ok(index + 1),
            };
        };
        if let Field::Labelled(label) = field {
            return Err(for_some(&tokens[label..=start]));
        }
        if key == Key::HitDice {
            return self.dice_after(tokens, index, start);
        }
        let figures = Figures::starting(&tokens[start..]);
        let end = start + figures.tokens.len();
        if let Some(past) = Figures::past_exception(&tokens[end..]) {
            return Err(unclear(&tokens[index..end + past], "does not give every creature's hit points plainly"));
        }
        keep(&mut self.stated, figures).map(|()| end)
    }

    fn dice_after(&mut self, tokens: &'a [Token<'a>], key: usize, start: usize) -> Result<usize> {
        let mut end = tokens.past_figure(start);
        if tokens.at(end).is_sign(".") && tokens.at(end + 1).is_figure() && !tokens.at(end + 1).is_spaced {
            end += 2;
        }
        if tokens.at(end).kind == Kind::Key(Key::HitPoints) && tokens.value_of(end).is_none() {
            end += 1;
            // "4 HD 22 hp", and "HD 2 - 9 hp".
            let follows_figure =
                tokens.before(key).is_figure() && !tokens.before(key - 1).is_key() && !tokens.at(key + 1).is_sign(":");
            if follows_figure || tokens[start..end].iter().any(|token| token.is_sign("-") && token.is_spaced) {
                return Err(unclear(
                    &tokens[key - usize::from(follows_figure)..end],
                    "could be Hit Dice or hit points",
                ));
            }
        }
        let past_aside = tokens.past_aside(end).unwrap_or(end);
        let is_figure = |token: &Token| token.number().is_some() || token.is_sign(",");
        if past_aside > end + 2 && tokens[end + 1..past_aside - 1].iter().all(is_figure) {
            self.unlabelled = Some(&tokens[key..past_aside]);
        }
        let other = past_aside + usize::from(tokens.at(past_aside).is("or to ,"));
        let past_other = tokens.past_figure(other);
        let stands_alone = tokens.at(past_other).is_sign(",;") || tokens.at(past_other).kind == Kind::Close;
        let is_rival =
            tokens.at(past_aside).is("or to") || (stands_alone && !ends_in_unit(&Figures::starting(&tokens[other..])));
        if past_other > other && is_rival {
            return Err(Error::refused(format!("{} offers a choice of Hit Dice", tokens[key..past_other].quoted()))
                .try_this("leave only the one that you mean"));
        }
        self.keep_dice(&tokens[start..end]).map(|()| end)
    }

    fn keep_dice(&mut self, printed: &'a [Token<'a>]) -> Result<()> {
        if let Some(first) = self.printed_dice.replace(printed).filter(|first| first.spelled() != printed.spelled()) {
            return Err(twice(first, printed, "Hit Dice"));
        }
        self.hit_dice = HitDice::unless_none(&printed.spelled())?;
        Ok(())
    }

    /// Reads on from a figure that no keyword introduced, in case one follows it.
    fn figure(&mut self, tokens: &'a [Token<'a>], index: usize, field: Field) -> Result<(usize, Field)> {
        let end = tokens.past_figure(index);
        let is_owned = tokens.before(index).is("has have with");
        if field != Field::Empty && !is_owned {
            return Ok((end, Field::Statistic));
        }
        if tokens.at(end).kind == Kind::Key(Key::HitDice) && tokens.value_of(end).is_none() && field == Field::Empty {
            return self.keep_dice(&tokens[index..end]).map(|()| (end + 1, Field::Empty));
        }
        let figures = Figures::starting(&tokens[index..]);
        let end = index + figures.tokens.len();
        let is_rate = tokens.at(end).is("/ of a every damage dmg drain drained lost") || tokens.before(end).is("per");
        match field {
            _ if !ends_in_unit(&figures) => {
                Ok((end, if tokens.at(end).is_word() { Field::Labelled(index) } else { Field::Statistic }))
            }
            _ if is_rate => Ok((end, Field::Statistic)),
            Field::Labelled(label) => Err(for_some(&tokens[label..end])),
            Field::Statistic => Ok((end, field)),
            Field::Empty => keep(&mut self.mentioned, figures).map(|()| (end, field)),
        }
    }
}

fn ends_in_unit(figures: &Figures) -> bool {
    figures.tokens.iter().any(|token| token.kind == Kind::Key(Key::HitPoints))
}

fn keep<'a>(slot: &mut Option<Figures<'a>>, figures: Figures<'a>) -> Result<()> {
    let printed = figures.tokens;
    match slot.replace(figures) {
        Some(first) if first.tokens.spelled() != printed.spelled() => Err(twice(first.tokens, printed, "hit points")),
        _ => Ok(()),
    }
}

fn says_large(tokens: &[Token], index: usize) -> bool {
    let size = tokens.at(index + 1 + usize::from(tokens.at(index + 1).is_sign(":=")));
    tokens[index].is("size sz") && size.is("l h g large huge gargantuan")
}

fn twice(first: &[Token], second: &[Token], what: &str) -> Error {
    Error::refused(format!("both {} and {} could be the {what}", first.quoted(), second.quoted())).try_this(APART)
}

fn for_some(part: &[Token]) -> Error {
    Error::refused(format!("{} may be meant for only some of them", part.quoted())).try_this(APART)
}

fn unclear(part: &[Token], problem: &str) -> Error {
    Error::refused(format!("{} {problem}", part.quoted())).try_this("write it like 'HD 2; hp 9'")
}

pub(super) const APART: &str = "give each sort its own name and brackets: '4 orcs (hp 5 each) and a chief (hp 12)'";
