//! Where one sort of creature ends and the next begins.

use super::{
    heading::{self, JOINERS},
    level,
    points::UNITS,
    statistics::APART,
    token::{Key, Kind, Token, Tokens},
};
use crate::error::{Error, Result};

/// How far to look for the statistics that would make some words a heading.
const GLANCE: usize = 24;

/// Where something that reads like a heading stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// After the brackets that hold the statistics before it.
    AfterBrackets,
    NewLine,
    /// Among statistics, where "and 2 claws" is no creature.
    Midst,
}

/// The tokens of each sort.
pub(super) fn split<'a>(tokens: &'a [Token<'a>]) -> Result<Vec<&'a [Token<'a>]>> {
    let starts = possible_starts(tokens);
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([tokens.len()]);
    let mut sorts: Vec<(usize, usize, [bool; 2])> = Vec::new();
    for ((start, place), end) in starts.iter().copied().zip(ends) {
        let part = &tokens[start..end];
        let has = [Key::HitPoints, Key::HitDice].map(|key| part.iter().any(|token| token.kind == Kind::Key(key)));
        let is_announced = place != Place::Midst && is_announced(part);
        match sorts.last_mut() {
            Some((_, last_end, _)) if has == [false; 2] && !is_announced => *last_end = end,
            // In "Ogre (HD 4) Wounded: hp 9" there may be one creature or two.
            Some((.., had)) if !(is_announced || (had[0] && has[0]) || (had[1] && has[1])) => {
                return Err(
                    Error::refused(format!("{} may or may not be another creature", part.quoted())).try_this(APART)
                );
            }
            _ => sorts.push((start, end, has)),
        }
    }
    let mut sorts: Vec<_> = sorts.into_iter().map(|(start, end, _)| &tokens[start..end]).collect();
    if let [first, _, ..] = sorts[..] {
        sorts[0] = past_tally(first, sorts.len())?;
    }
    Ok(sorts)
}

/// Past the "3 porters:" of "3 porters: Osk (4 hp), Brida (6 hp), Tam (5 hp)", which counts all the `sorts`.
pub(super) fn past_tally<'a>(first: &'a [Token<'a>], sorts: usize) -> Result<&'a [Token<'a>]> {
    let words = &first[..heading::end(first)];
    let colon = words.iter().position(|token| token.is_sign(":"));
    let names_one = |colon: &usize| {
        words.at(colon + 1).is_word() && words.iter().skip(*colon).any(|token| token.kind == Kind::Open)
    };
    let Some(colon) = colon.filter(names_one) else { return Ok(first) };
    match heading::Heading::read(&words[..colon]).count {
        Ok(None) => Ok(first),
        Ok(Some(count)) if super::fixed(&count) == Some(sorts) => Ok(&first[colon + 1..]),
        _ => Err(Error::refused(format!("{} may or may not count those who are named", words[..colon].quoted()))
            .try_this(APART)),
    }
}

fn possible_starts(tokens: &[Token]) -> Vec<(usize, Place)> {
    // The depth of brackets here, and at this sort's first keyword.
    let (mut starts, mut depth, mut first_depth) = (vec![(0, Place::NewLine)], 0_usize, None);
    for (index, token) in tokens.iter().enumerate() {
        let before = tokens.before(index);
        let last = if before.is_sign(",;") { tokens.at(index.wrapping_sub(2)) } else { before };
        let place = match first_depth {
            Some(1..) if last.kind == Kind::Close => Place::AfterBrackets,
            _ if token.starts_line && !before.is(", ; and or") => Place::NewLine,
            _ => Place::Midst,
        };
        if depth == 0 && first_depth.is_some() && could_start(tokens, index, place) {
            starts.push((index, place));
            first_depth = None;
        }
        first_depth = first_depth.or(token.is_key().then_some(depth));
        depth = token.deepens(depth);
    }
    starts
}

fn could_start(tokens: &[Token], index: usize, place: Place) -> bool {
    let (before, token) = (tokens.before(index), tokens[index]);
    let ahead = &tokens[index..tokens.len().min(index + GLANCE)];
    let is_joined = token.is("and & plus led");
    match place {
        // "4 orcs (hp 5) and 2 wolves" must not lose its wolves for want of figures.
        Place::AfterBrackets if (is_joined || before.is_sign(",")) && is_announced(ahead) => return true,
        Place::AfterBrackets | Place::NewLine => {}
        Place::Midst if before.is_sign(".") || (before.is_sign(";") && is_announced(ahead)) => {}
        Place::Midst if token.starts_line && !token.text.starts_with(char::is_lowercase) => {}
        Place::Midst if token.is("led") || (is_joined && heading::is_counted(&ahead[1..])) => {}
        Place::Midst => return false,
    }
    let (words, statistics) = ahead.split_at(heading::end(ahead));
    let Some(key) = statistics.iter().find(|token| token.is_key()) else { return false };
    let Some(first) = words.iter().position(|token| token.is_word() && !token.is(JOINERS)) else { return false };
    let past_name = words[first..].iter().position(|token| token.kind == Kind::Open || token.is_sign(":;,."));
    let is_set_off = match past_name {
        Some(offset) => {
            !words[first + offset].is_sign(";") && (token.starts_line || !words[first + offset].is_sign(",."))
        }
        None => token.starts_line || is_announced(ahead),
    };
    // The rest of a list, wrapped onto a new line, is no count.
    let is_name_first = !words[..first].iter().skip(1).any(|token| token.is_sign(",;") || token.kind == Kind::Close);
    is_set_off && is_name_first && key.kind != Kind::Key(Key::Other) && (level::at(words, first).is_none() || first > 0)
}

/// Whether it opens with a count of creatures, after any "and" or "led by".
fn is_announced(part: &[Token]) -> bool {
    let joiners = part.iter().take(4).take_while(|token| token.is(JOINERS) || token.is("by , ; -")).count();
    let rest = &part[joiners..];
    let noun = rest.at(rest.past_figure(0).max(1));
    let has_count_after = rest.iter().take(6).position(|token| !token.is_word()).is_some_and(|open| {
        open > 0
            && rest[open].kind == Kind::Open
            && rest.at(open + 1).is_figure()
            && rest.at(open + 2).kind == Kind::Close
    });
    let is_joined = part[..joiners].iter().any(|token| token.is("and & plus led"));
    let is_set_off =
        || rest.iter().take(6).find(|token| !token.is_word()).is_some_and(|token| token.kind == Kind::Open);
    (heading::is_counted(rest)
        && noun.is_word()
        && !noun.is(UNITS)
        && (is_joined || !rest.at(0).is("the their its his her")))
        || has_count_after
        || (is_joined && rest.at(0).is_word() && is_set_off())
}
