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

/// The tokens of each sort.
pub(super) fn split<'a>(tokens: &'a [Token<'a>]) -> Result<Vec<&'a [Token<'a>]>> {
    let starts = possible_starts(tokens);
    let ends = starts.iter().skip(1).copied().chain([tokens.len()]);
    let mut sorts: Vec<(usize, usize, [bool; 2])> = Vec::new();
    for (start, end) in starts.iter().copied().zip(ends) {
        let part = &tokens[start..end];
        let has = [Key::HitPoints, Key::HitDice].map(|key| part.iter().any(|token| token.kind == Kind::Key(key)));
        match sorts.last_mut() {
            Some((_, last_end, _)) if has == [false; 2] && !is_announced(part) => *last_end = end,
            // In "Ogre (HD 4) Wounded: hp 9" there may be one creature or two.
            Some((.., had)) if !(is_announced(part) || (had[0] && has[0]) || (had[1] && has[1])) => {
                return Err(
                    Error::refused(format!("{} may or may not be another creature", part.quoted())).try_this(APART)
                );
            }
            _ => sorts.push((start, end, has)),
        }
    }
    Ok(sorts.into_iter().map(|(start, end, _)| &tokens[start..end]).collect())
}

fn possible_starts(tokens: &[Token]) -> Vec<usize> {
    let (mut starts, mut depth, mut has_statistics) = (vec![0], 0_usize, false);
    for (index, token) in tokens.iter().enumerate() {
        if depth == 0 && has_statistics && could_start(tokens, index) {
            starts.push(index);
            has_statistics = false;
        }
        has_statistics |= token.is_key();
        depth = match token.kind {
            Kind::Open => depth + 1,
            Kind::Close => depth.saturating_sub(1),
            _ => depth,
        };
    }
    starts
}

fn could_start(tokens: &[Token], index: usize) -> bool {
    let (before, token) = (tokens.before(index), tokens[index]);
    let ahead = &tokens[index..tokens.len().min(index + GLANCE)];
    let follows_bracket =
        before.kind == Kind::Close || (before.is_sign(",;") && tokens.before(index - 1).kind == Kind::Close);
    let is_after_break = token.starts_line || follows_bracket || before.is_sign(".");
    let is_joined = token.is("and & plus led") && is_announced(ahead);
    if !(is_after_break || is_joined || (before.is_sign(";") && is_announced(ahead))) {
        return false;
    }
    // "4 orcs (hp 5) and 2 wolves" must not lose its wolves for want of figures.
    if is_joined && follows_bracket && !ahead.iter().take(4).any(|token| token.is(UNITS)) {
        return true;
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
