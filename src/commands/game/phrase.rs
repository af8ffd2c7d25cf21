//! The loose words of a line: targets and an amount in either order, then `by` and `from`.

use super::cause::Cause;
use crate::{
    commands::{
        meant::{self, Meant},
        spaced,
    },
    english::quoted,
    error::{Error, Result},
    rules::{Among, Dice, State, Who, command, is_bare_number},
};

/// Reads `words` with `read`, but for a `by WHO` or `from TEXT` at their end, which go to the cause.
pub fn with_cause<T>(
    state: &State,
    words: &[String],
    flags: &Cause,
    read: impl Fn(&[String]) -> Result<T>,
) -> Result<(T, command::Cause)> {
    let as_it_stands = read(words).map(|core| (core, flags.given()));
    let Some(start) = (1..words.len().saturating_sub(1)).find(|index| is_keyword(&words[*index])) else {
        return as_it_stands;
    };
    match (as_it_stands, read(&words[..start]).and_then(|core| Ok((core, tail(state, &words[start..], flags)?)))) {
        // `by` is also a part of Toby.
        (Ok(_), Ok(_)) => Err(Error::refused(format!("{} could be a part of a name here", quoted(&words[start])))
            .try_this("give the whole name, or else write --by WHO or --source TEXT")),
        (Ok(read), Err(_)) => Ok(read),
        (Err(_), read) => read,
    }
}

pub fn is_keyword(word: &str) -> bool {
    word.eq_ignore_ascii_case("by") || word.eq_ignore_ascii_case("from")
}

/// `flags`, with what `by ogre from a club` adds to them.
pub fn tail(state: &State, words: &[String], flags: &Cause) -> Result<command::Cause> {
    let after = |keyword: &str, words: &[String]| words.iter().position(|word| word.eq_ignore_ascii_case(keyword));
    let is_creature = |words: &[String]| state.find_one(&Who::typed(words.join(" ")), Among::Living).is_ok();
    let (by, source) = match words {
        [] => (None, None),
        [keyword, rest @ ..] if keyword.eq_ignore_ascii_case("by") && !rest.is_empty() => match after("from", rest) {
            Some(from) => (Some(&rest[..from]), Some(&rest[from + 1..])),
            None => (Some(rest), None),
        },
        [keyword, rest @ ..] if keyword.eq_ignore_ascii_case("from") => {
            match after("by", rest).filter(|by| is_creature(&rest[by + 1..])) {
                Some(by) => (Some(&rest[by + 1..]), Some(&rest[..by])),
                None => (None, Some(rest)),
            }
        }
        [stray, ..] => {
            return Err(Error::usage(format!("{} is one word too many", quoted(stray)))
                .try_this("write a name as one word; only `by WHO` and `from TEXT` may follow"));
        }
    };
    let mut cause = flags.given();
    if (by.is_some() && cause.by.is_some()) || (source.is_some() && cause.source.is_some()) {
        return Err(Error::usage("who or what did it is given twice").try_this("use the word or the flag, not both"));
    }
    cause.by = by.map(|words| Who::typed(words.join(" "))).or(cause.by);
    cause.source = source.map(|words| words.join(" ").parse()).transpose()?.or(cause.source);
    Ok(cause)
}

/// Names, of which one may be in several words if nothing else fits: `giant 3`, `hill giant 1`.
pub fn names(state: &State, words: &[String], among: Among) -> Result<Vec<Who>> {
    let each: Vec<_> = words.iter().map(Who::typed).collect();
    let Err(refusal) = state.find_all(&each, among) else { return Ok(each) };
    only_fit(state, regrouped(words).map(|named| (named, ())), among)?.map(|(named, ())| named).ok_or(refusal.into())
}

fn regrouped(words: &[String]) -> impl Iterator<Item = Vec<Who>> + use<> {
    let numbered = words.chunk_by(|word, next| !is_bare_number(word) && next.bytes().all(|byte| byte.is_ascii_digit()));
    let is_one_name = words.iter().filter(|word| is_bare_number(word)).count() <= 1;
    let whole = is_one_name.then(|| vec![Who::typed(words.join(" "))]);
    [Some(numbered.map(|name| Who::typed(name.join(" "))).collect()), whole].into_iter().flatten()
}

/// The amount may follow a plus sign if it is `gained`: `al +5` heals, so `heal al +5` does too.
pub fn targets_and_amount(state: &State, words: &[String], gained: bool) -> Result<(Vec<Who>, Dice)> {
    let unsigned = |word: &String| {
        word.strip_prefix('+').filter(|rest| gained && Dice::typed(rest).is_ok()).unwrap_or(word).into()
    };
    let read = |words: &[String]| in_either_order(state, &words.iter().map(unsigned).collect::<Vec<_>>());
    spaced::or_joined(words, read).map_err(|error| {
        let sum = meant::as_a_sum(words, |named| names(state, named, Among::Living).is_ok());
        sum.filter(|sum| read(sum).is_ok()).map_or(error.clone(), |sum| Meant::in_place_of(words, &sum, &error))
    })
}

fn in_either_order(state: &State, words: &[String]) -> Result<(Vec<Who>, Dice)> {
    let ([first, after_first @ ..], [before_last @ .., last], true) = (words, words, words.len() > 1) else {
        return Err(Error::usage("both a target and an amount are needed")
            .try_this("name the targets, then the amount: Aldric 7"));
    };
    let each: Vec<_> = before_last.iter().map(Who::typed).collect();
    let objection = match Dice::typed(last) {
        Ok(amount) => match state.find_all(&each, Among::Living) {
            Ok(_) => return Ok((each, amount)),
            Err(refusal) => refusal.into(),
        },
        Err(_) if Dice::typed(first).is_ok() && !last.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            return Ok((names(state, after_first, Among::Living)?, Dice::typed(first)?));
        }
        Err(error) => error,
    };
    let orders = [(before_last, last), (after_first, first)]
        .into_iter()
        .filter_map(|(names, amount)| Some((names, Dice::typed(amount).ok()?)));
    let readings = orders.flat_map(|(names, amount)| regrouped(names).map(move |named| (named, amount.clone())));
    only_fit(state, readings, Among::Living)?.ok_or(objection)
}

/// The reading that fits the roster, if any does. Two that fit and differ are refused.
fn only_fit<T: PartialEq>(
    state: &State,
    readings: impl Iterator<Item = (Vec<Who>, T)>,
    among: Among,
) -> Result<Option<(Vec<Who>, T)>> {
    let mut fitting = readings.filter_map(|(named, rest)| Some((state.find_all(&named, among).ok()?, named, rest)));
    let Some((found, named, rest)) = fitting.next() else { return Ok(None) };
    if fitting.any(|other| other.0 != found || other.2 != rest) {
        return Err(Error::refused("that could be read in two ways")
            .try_this("write each name as one word, and the amount last"));
    }
    Ok(Some((named, rest)))
}
