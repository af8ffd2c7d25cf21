//! What stands before the statistics: who they are, and how many.

use super::{
    level, noun,
    token::{Key, Kind, Token, Tokens},
};
use crate::{
    error::{Error, Result},
    rules::{Dice, Name},
};

const NUMBERS: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const ARTICLES: &str = "a an the their its his her";
const VAGUE: &str = "several some many few numerous about around up dozens hundred hundreds score half";
/// Words that bring in a further sort of creature.
pub(super) const JOINERS: &str = "and & plus led with";
/// After one of these, a count starts afresh: "the cave is guarded by 4 orcs".
const LEADS_IN: &str = "are is by contains holds houses";
/// A name ends before one of these.
const PAST_NAME: &str = "and or plus led with in on is are has have who which that here armed wearing carrying \
                         wielding riding mounted each";
/// A full stop after one of these ends nothing.
pub(super) const TITLES: &str = "st dr mr mrs sgt capt lt";
const MOST_WORDS: usize = 7;

pub(super) struct Heading<'a> {
    printed: &'a [Token<'a>],
    words: Vec<String>,
    /// The number in `Guard 2`.
    pub is_numbered: bool,
    /// Refused only if nothing else settles it.
    pub count: Result<Option<Dice>>,
    pub level: Option<u32>,
}

/// Where the statistics start: at a keyword, or at the figures of a `9 hp`.
pub(super) fn end(tokens: &[Token]) -> usize {
    let Some(key) = tokens.iter().position(Token::is_key) else { return tokens.len() };
    // The F4 of `Man (Save F4; hp 3)` is not his level.
    let starts_field = |index: usize| tokens.before(index).kind == Kind::Open || tokens.before(index).is_sign(",;:");
    if let Some(start) = (0..key).find(|index| tokens[*index].is(level::PAST_LEVEL) && starts_field(*index)) {
        return start;
    }
    if !matches!(tokens[key].kind, Kind::Key(Key::HitPoints | Key::HitDice)) || tokens.value_of(key).is_some() {
        return key;
    }
    start_of_figures(tokens, key)
}

/// Where the figures start that stand before the keyword at `key`.
pub(super) fn start_of_figures(tokens: &[Token], key: usize) -> usize {
    let mut start = key - usize::from(tokens.before(key).is_figure());
    let joins = if tokens.at(key).kind == Kind::Key(Key::HitPoints) { "+-/," } else { "+-/" };
    while start < key && tokens.before(start).is_sign(joins) && tokens.before(start - 1).is_figure() {
        start -= 2;
    }
    start
}

/// Whether statistics end in what may be a count: the `x4` of `Orc (hp 5) x4`.
pub(super) fn is_left_to_last(tokens: &[Token]) -> bool {
    let kinds: Vec<_> = tokens.iter().rev().take(4).map(|token| token.kind).collect();
    let is_field = |kind: Kind| matches!(kind, Kind::Close | Kind::Sign(';' | ','));
    match kinds[..] {
        [Kind::Number(_), Kind::Times, before, ..] | [Kind::Close, Kind::Number(_), Kind::Times, before] => {
            is_field(before)
        }
        [Kind::Close, Kind::Number(_), Kind::Open, Kind::Close] => true,
        _ => false,
    }
}

/// Whether `tokens` open by saying how many: "4 orcs", "a chief".
pub(super) fn is_counted(tokens: &[Token]) -> bool {
    quantity(tokens, 0).is_some() || tokens.at(0).is(ARTICLES)
}

/// Where the name starts, after the count that `tokens` open with.
pub(super) fn past_count(tokens: &[Token]) -> Option<usize> {
    let article = usize::from(tokens.at(0).is("a the"));
    let (_, end) = quantity(tokens, article).or_else(|| bracketed(tokens, article))?;
    let end = bracketed(tokens, end).map_or(end, |(_, end)| end);
    Some(end + usize::from(tokens.at(end).is("of") || tokens.at(end).kind == Kind::Times))
}

/// Whether `tokens` open with a count of more than one.
pub(super) fn is_numerous(tokens: &[Token]) -> bool {
    past_count(tokens).is_some_and(|name| name > 1 || !tokens[0].is("1 one"))
}

impl<'a> Heading<'a> {
    pub fn read(printed: &'a [Token<'a>]) -> Self {
        let (tokens, level) = without_levels(past_label(printed));
        let tokens = past_prose(&tokens);
        let mut counts = Vec::new();
        let mut index = usize::from(tokens.at(0).is(ARTICLES) && tokens.at(1).is_word() | tokens.at(1).is_figure());
        let mut is_doubtful = tokens.at(index).is(VAGUE);
        index += usize::from(is_doubtful) + usize::from(is_doubtful && tokens.at(index + 1).is("to"));
        while let Some((count, end)) = quantity(tokens, index).or_else(|| bracketed(tokens, index)) {
            counts.push(count);
            is_doubtful |= tokens.at(end).is("or +");
            index = end + usize::from(tokens.at(end).is("or + of more") || tokens.at(end).kind == Kind::Times);
        }
        let (mut words, mut index) = if level.is_some() { run_of_words(tokens, index) } else { name(tokens, index) };
        let is_plural = words.iter().any(|word| noun::singular(word).is_some());
        let number = index + usize::from(tokens.at(index).is_sign("#"));
        let is_numbered = !is_plural
            && counts.is_empty()
            && tokens.at(number).number().is_some()
            && tokens.past_figure(number) == number + 1
            && !tokens.at(number + 1).is_word();
        if is_numbered {
            words.push(tokens[number].text.to_owned());
            index = number + 1;
        }
        // "Orcs and their chief" share no one line of figures.
        is_doubtful |= tokens.at(index).is("and & or plus led /");
        while index < tokens.len() {
            index = match trailing(tokens, index) {
                Some((count, end)) => {
                    counts.push(count);
                    end
                }
                None => {
                    is_doubtful |=
                        tokens[index].is_figure() || tokens[index].is("led") || spelled_out(tokens[index]).is_some();
                    index + 1
                }
            };
        }
        counts.dedup();
        let count = match &counts[..] {
            [] if !is_doubtful => Ok(None),
            [count] if !is_doubtful => Dice::typed(count).map(Some).map_err(|error| error.within(printed.quoted())),
            _ => Err(Error::refused(format!("{} does not give one number of one sort of creature", printed.quoted()))
                .try_this("say how many with --count, or give each sort its own figures")),
        };
        Self { printed, words, is_numbered, count, level }
    }

    /// The name of one of them. "Silas" and "Hans" are no plurals, so a lone name keeps its s unless it `is_species`.
    pub fn name(&self, are_several: bool, is_species: bool) -> Result<Name> {
        let mut words = self.words.clone();
        let head = noun::head(&words);
        let singular = |(index, word): (usize, &String)| {
            let is_common =
                word.starts_with(char::is_lowercase) || (is_species && !word.ends_with("as") && !word.ends_with("os"));
            Some((index, noun::singular(word).filter(|_| are_several || is_common)?))
        };
        if let Some((index, word)) = words[..head].iter().enumerate().rev().find_map(singular) {
            words[index] = word;
            // What follows the plural in "4 orcs guard the door" is no part of their name.
            if are_several && head != index + 1 {
                words.truncate(index + 1);
            }
        }
        match words.len() {
            0 => Err(Error::refused("no name stands before the figures")),
            1..=MOST_WORDS => noun::capitalised(&words).parse(),
            _ => Err(Error::refused(format!("it is not clear which words of {} are the name", self.printed.quoted()))),
        }
        .map_err(|error| error.try_this("start with the name, or give one with --name"))
    }
}

/// Past a bullet, a joining word, and the number of a room or of an item in a list.
pub(super) fn past_label<'a>(tokens: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let is_filler = |token: &Token| token.is(JOINERS) || token.is("by") || token.is_sign(";,.:->#\"'+");
    let tokens = &tokens[tokens.iter().take_while(|token| is_filler(token)).count()..];
    let mark = 1 + usize::from(tokens.at(1).is_word() && !tokens.at(1).is_spaced && tokens.at(1).text.len() == 1);
    let is_label = tokens.at(0).number().is_some() && tokens.at(mark).is(". ) :") && tokens.at(mark + 1).is_spaced;
    if is_label { &tokens[mark + 1..] } else { tokens }
}

pub(super) fn without_levels<'a>(tokens: &[Token<'a>]) -> (Vec<Token<'a>>, Option<u32>) {
    let (mut kept, mut first, mut index, mut is_past_name) = (Vec::new(), None, 0, false);
    while let Some(token) = tokens.get(index) {
        match level::at(tokens, index).filter(|printed| is_past_name || !printed.could_be_name) {
            Some(printed) => (first, index) = (first.or(Some(printed.level)), printed.end),
            None => {
                is_past_name |= token.kind == Kind::Open || token.is_sign(",:;");
                kept.push(*token);
                index += 1;
            }
        }
    }
    (kept, first)
}

/// Past the "Guard room:" or "In the cave are" before a count, so long as that has no count of its own.
fn past_prose<'a>(tokens: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let Some(start) = (0..tokens.len()).find(|index| {
        quantity(tokens, *index).is_some() || (tokens[*index].is("a an") && tokens.before(*index).is(LEADS_IN))
    }) else {
        return tokens;
    };
    let is_led_in =
        tokens.before(start).is(LEADS_IN) || tokens.before(start).is_sign(".:") || tokens[start].starts_line;
    let named = quantity(tokens, start).map_or(start + 1, |(_, end)| end);
    let is_creature = tokens.at(named).is_word() && !tokens.at(named).is(super::points::UNITS);
    if is_led_in && is_creature && !tokens[start..].iter().any(|token| token.is_sign(";,")) {
        &tokens[start..]
    } else {
        tokens
    }
}

/// The words of the name at `start`, and where it ends. An index's "Rat, giant" is turned round.
fn name(tokens: &[Token], start: usize) -> (Vec<String>, usize) {
    let (mut words, end) = run_of_words(tokens, start);
    let (mut after, past) = run_of_words(tokens, end + 1);
    let is_adjective = after.len() == 1 || after.first().is_some_and(|word| word.eq_ignore_ascii_case("giant"));
    if tokens.at(end).is_sign(",") && is_adjective && !tokens.at(past).is_sign(",") {
        after.append(&mut words);
        return (after, past);
    }
    (words, end)
}

fn run_of_words(tokens: &[Token], start: usize) -> (Vec<String>, usize) {
    let (mut words, mut index) = (Vec::new(), start);
    loop {
        let token = tokens.at(index);
        let is_new_line = index > start && token.starts_line && token.text.starts_with(char::is_uppercase);
        let end = match token.kind {
            _ if is_new_line => break,
            Kind::Word if !token.is(PAST_NAME) && (index == start || spelled_out(token).is_none()) => {
                let is_title = token.is(TITLES) && tokens.at(index + 1).is_sign(".");
                let is_possessive = tokens.at(index + 1).is_sign("'") && tokens.at(index + 2).is_word();
                let has_digits = tokens.at(index + 1).number().is_some() && !tokens.at(index + 1).is_spaced;
                index + 1 + usize::from(is_title || is_possessive || has_digits)
            }
            Kind::Number(_) if let Some(end) = past_compound(tokens, index) => end,
            Kind::Number(_) if tokens.before(index).is("type") => index + 1,
            Kind::Sign('"') => {
                index += 1;
                continue;
            }
            _ => break,
        };
        words.push(tokens[index..end].spelled());
        index = end;
    }
    (words, index)
}

/// The end of `7-headed`, `7 headed` or `10'`, whose number counts no creatures.
fn past_compound(tokens: &[Token], start: usize) -> Option<usize> {
    let (next, then) = (tokens.at(start + 1), tokens.at(start + 2));
    if next.is_sign("-") && !next.is_spaced && then.is_word() && !then.is_spaced {
        return Some(start + 3);
    }
    (next.is("headed legged eyed foot ft") || (!next.is_spaced && (next.is_word() || next.is_sign("'"))))
        .then_some(start + 2)
}

/// `4`, `four`, `2d4`, `2-8` or `2 to 8`, as dice, and where it ends.
fn quantity(tokens: &[Token], start: usize) -> Option<(String, usize)> {
    let (token, end) = (tokens.at(start), tokens.past_figure(start));
    if let Some(number) = spelled_out(token).filter(|_| !tokens.at(start + 1).is("headed eyed")) {
        let is_dozens = tokens.at(start + 1).is("dozen");
        return Some(((number * if is_dozens { 12 } else { 1 }).to_string(), start + 1 + usize::from(is_dozens)));
    }
    let shape: Vec<_> = tokens.get(start..end)?.iter().map(|token| token.kind).collect();
    match shape[..] {
        [Kind::Number(_)] if past_compound(tokens, start).is_some() => None,
        [Kind::Number(low)] if tokens.at(end).is("to") => {
            Some((format!("{low}-{}", tokens.at(end + 1).number().filter(|high| *high > low)?), end + 2))
        }
        [Kind::Number(low), Kind::Sign('-'), Kind::Number(high)] if low < high => Some((format!("{low}-{high}"), end)),
        [Kind::Number(_)] | [Kind::Dice] | [Kind::Dice, Kind::Sign('+' | '-'), Kind::Number(_)] => {
            Some((tokens[start..end].spelled(), end))
        }
        _ => None,
    }
}

fn bracketed(tokens: &[Token], start: usize) -> Option<(String, usize)> {
    let (count, end) = quantity(tokens, start + 1).filter(|_| tokens.at(start).kind == Kind::Open)?;
    (tokens.at(end).kind == Kind::Close).then_some((count, end + 1))
}

/// A count after the name, standing by itself: `(4)`, `x4`, `: 4;`.
fn trailing(tokens: &[Token], start: usize) -> Option<(String, usize)> {
    let (count, end) = quantity(tokens, start)?;
    let (before, after) = (tokens.before(start), tokens.at(end));
    let is_opened = match before.kind {
        Kind::Open | Kind::Times | Kind::Sign(':' | ',' | '-') => true,
        Kind::Word => {
            // "Guards 1-4" may be their numbers.
            end == start + 1
                && noun::singular(before.text).is_some()
                && tokens[..start].iter().rev().take(MOST_WORDS).all(Token::is_word)
        }
        _ => false,
    };
    let is_closed =
        matches!(after.kind, Kind::Open | Kind::Close | Kind::Times) || after.is_sign(";:,.-") || after.is("total");
    (is_opened && is_closed).then_some((count, end))
}

fn spelled_out(token: Token) -> Option<usize> {
    let among = |words: &[&str], word: &str| words.iter().position(|known| known.eq_ignore_ascii_case(word));
    let (tens, units) = token.text.split_once('-').map_or((token.text, None), |(tens, units)| (tens, Some(units)));
    match (among(&TENS, tens), units) {
        (Some(tens), Some(units)) => Some(20 + tens * 10 + among(&NUMBERS[..9], units)? + 1),
        (Some(tens), None) => Some(20 + tens * 10),
        _ if token.is("pair") => Some(2),
        _ if token.is("trio") => Some(3),
        _ if token.is("dozen") => Some(12),
        _ => among(&NUMBERS, token.text).map(|index| index + 1),
    }
}
