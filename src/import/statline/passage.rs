//! Telling a stat line from the prose around it.
//!
//! What is typed after `add` is known to be a stat line. In an adventure it must bear the marks of one: a figure of
//! hit points or Hit Dice that stands as a field, after words that can only be a name.

use super::{
    Given, heading, level, noun,
    points::{Figures, UNITS},
    shown::is_armour,
    sort::Sort,
    sorts,
    token::{Key, Kind, Token, Tokens, plain, tokens},
};
use crate::error::{Error, Result};

const PREPOSITIONS: &str = "in on at to from into onto behind under beneath above over near beside inside within \
                            around against through among with without for after before";
/// Words of a sentence that are no part of any name.
const SENTENCE: &str = "is are was were be has have had will would can may must might not no it its it's i i'm he she \
                        they we you your their his her this that these those there here who which when if but or as \
                        than then any anyone each all takes take contains holds";
/// After one of these, a sentence names who is there.
const LEADS_IN: &str = "is are by contains holds houses keep keeps live lives lurk lurks dwell dwells sleep sleeps \
                        stand stands sit sits wait waits lie lies hide hides";
/// What has hit points beside it without having any.
const THINGS: &str = "damage dmg heal heals healing healed cure cures restores regains potion trap cost costs loss spell \
 lose loses gain gains regain recover recovers deal deals drain drains suffer suffers if when";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::import) enum Look {
    /// A name with statistics, whether or not they can be read.
    StatLine,
    /// Statistics of a creature that is named above.
    Statistics,
    /// A number of something, such as "2 wolves", and nothing more.
    Counted,
    /// Figures alone, as when a list is wrapped.
    Figures,
    Prose,
}

impl Look {
    pub fn of(text: &str) -> Self {
        let text = plain(text);
        let tokens = tokens(&text);
        let tokens = &tokens[tokens.iter().take_while(|token| token.is_sign("-;>+")).count()..];
        let first = usize::from(tokens.at(0).kind == Kind::Open);
        let (words, statistics) = tokens.split_at(heading::end(tokens));
        let has_no_name = !heading::without_levels(words).0.iter().any(Token::is_word);
        let opens_field = || match tokens.at(first) {
            key if key.is_key() => !tokens.at(first + 1).is_word() || key.text.len() <= 4 || key.is("size alignment"),
            label if label.is("level lvl lv") => tokens.at(first + 1).is_sign(":") || !statistics.is_empty(),
            _ => {
                !statistics.is_empty()
                    && (statistics[0].is_key() || is_field(tokens, points_in(tokens).next().unwrap_or(0)))
            }
        };
        let counted = heading::past_count(tokens).map(|name| &tokens[name..]).unwrap_or_default();
        match () {
            () if has_no_name && opens_field() => Self::Statistics,
            () if sentences(tokens).any(has_marks) => Self::StatLine,
            () if (1..=4).contains(&counted.len()) && counted.iter().all(|word| is_naming(word) && !word.is(UNITS)) => {
                Self::Counted
            }
            () if tokens.at(0).is_figure() && !tokens.iter().any(Token::is_word) => Self::Figures,
            () => Self::Prose,
        }
    }
}

/// Whether `text` gives hit points or Hit Dice, or else armour class among other statistics.
pub(in crate::import) fn is_marked(text: &str) -> bool {
    sentences(&tokens(&plain(text))).any(has_marks)
}

/// Whether `text` could be a name or a heading, and so is no sentence.
pub(in crate::import) fn is_title(text: &str) -> bool {
    let text = plain(text);
    let tokens = tokens(&text);
    let words: Vec<_> = tokens.iter().filter(|token| token.is_word()).collect();
    (1..=7).contains(&words.len())
        && !words[0].text.starts_with(char::is_lowercase)
        && !words.iter().any(|word| word.is(SENTENCE) && word.text != "I")
        && !text.ends_with(['.', '!', '?', ',', ';'])
}

/// Whether `text` opens as a sentence or a count does, and not with a name.
pub(in crate::import) fn opens_phrase(text: &str) -> bool {
    let text = plain(text);
    let tokens = tokens(&text);
    let first = tokens.at(0);
    (first.is_word() && !is_naming(&first)) || heading::past_count(&tokens).is_some()
}

/// The sorts of creature in a passage that [`is_marked`], or else why they are not certain.
pub(in crate::import) fn read(text: &str) -> Result<Vec<Sort>> {
    let plain = plain(text);
    let tokens = tokens(&plain);
    let marked = sentences(&tokens).filter(|sentence| has_marks(sentence));
    let mut parts: Vec<_> = marked.flat_map(parts).collect();
    if let [first, _, ..] = parts[..] {
        parts[0] = sorts::past_tally(first, parts.len())?;
    }
    let parts = parts.into_iter().map(named).collect::<Result<Vec<_>>>()?;
    let mut found = Vec::new();
    for part in &parts {
        for sort in sorts::split(part)? {
            found.push(named(sort)?);
        }
    }
    super::assemble(&found.iter().map(Vec::as_slice).collect::<Vec<_>>(), text, &Given::default())
}

/// Full stops also part the fields of a stat line, so only one beside the words of a sentence ends anything.
fn sentences<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = &'a [Token<'a>]> {
    let is_prose = |token: &Token| token.is(SENTENCE) || token.is("a an the");
    let (mut starts, mut depth, mut has_prose) = (vec![0], 0_usize, false);
    for (index, token) in tokens.iter().enumerate() {
        depth = token.deepens(depth);
        has_prose = !token.is_key() && (has_prose || (depth == 0 && is_prose(token)));
        let (ahead, next) = (&tokens[index + 1..], tokens.at(index + 1));
        let is_stop = token.is_sign(".!?") && !tokens.before(index).is(heading::TITLES) && next.is_spaced;
        let is_prose_next = || ahead.iter().take(8).take_while(|token| !token.is_key()).any(is_prose);
        let follows_brackets = tokens.before(index).kind == Kind::Close && !next.is_figure();
        if depth == 0 && is_stop && !next.is_key() && (has_prose || follows_brackets || is_prose_next()) {
            starts.push(index + 1);
            has_prose = false;
        }
    }
    starts.push(tokens.len());
    (1..starts.len()).map(move |index| &tokens[starts[index - 1]..starts[index]])
}

/// Where a keyword for hit points or Hit Dice has a figure beside it.
fn points_in<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = usize> {
    (0..tokens.len()).filter(|index| {
        matches!(tokens[*index].kind, Kind::Key(Key::HitPoints | Key::HitDice))
            && (tokens.value_of(*index).is_some() || tokens.before(*index).is_figure())
    })
}

/// Whether the figure of the keyword at `key` has no word of a sentence on either side.
fn is_field(tokens: &[Token], key: usize) -> bool {
    let near = key.saturating_sub(32);
    let (start, end) = match tokens.value_of(key) {
        Some(value) => (key, tokens.past_figure(value)),
        None => (near + heading::start_of_figures(&tokens[near..], key - near), key + 1),
    };
    let (before, after) = (tokens.before(start), tokens.at(end));
    let is_negative = before.is_sign("-+") && before.is_spaced && !tokens.at(start).is_spaced;
    // "Skeleton 5 hp, 1 Armor", and not "it loses 5 hp, and flees".
    let is_listed = end >= tokens.len() || (after.is_sign(",;") && !tokens.at(end + 1).is_word());
    let is_opened = !before.is_word()
        || tokens.at(start).starts_line
        || (is_naming(&before) && !before.is("of") && (start == key || is_listed));
    // The figure of "Damage: 2d6 hit points" is the other keyword's.
    let is_claimed = start < key && (before.is_key() || (before.is_sign(":") && tokens.before(start - 1).is_key()));
    let goes_on = after.is_word() && !after.starts_line && after.text.starts_with(char::is_lowercase);
    is_opened
        && !is_negative
        && !is_claimed
        && !after.is_sign("/")
        && (!goes_on || after.is("each ea apiece and or to of out total"))
        && !(start < key && after.is("of or to"))
}

fn has_marks(tokens: &[Token]) -> bool {
    let is_valued = |index: &usize| tokens.at(index + 1).is_sign("-") || tokens.value_of(*index).is_some();
    let keys = || (0..tokens.len()).filter(|index| tokens[*index].is_key()).filter(is_valued);
    let armour = keys().find(|index| is_armour(&tokens[*index]));
    let Some(field) =
        points_in(tokens).filter(|key| is_field(tokens, *key)).min_by_key(|key| tokens.value_of(*key).is_none())
    else {
        let is_set_off = |key: usize| !tokens.before(key).is_word() && keys().count() > 1;
        return armour.is_some_and(|key| is_set_off(key) || points_in(tokens).next().is_some());
    };
    // A lone "5 hp" is as often a wound or a cure as it is a creature.
    let words = &tokens[..heading::end(tokens)];
    let is_plain = |words: &[Token]| words.iter().filter(|token| token.is_word()).all(is_naming);
    let is_lone = tokens.value_of(field).is_none() && keys().count() == 0 && points_in(tokens).count() == 1;
    let is_rolled = tokens[words.len()..field.max(words.len())].iter().any(|token| token.kind == Kind::Dice);
    !is_lone
        || (!words.iter().any(|word| word.is(THINGS))
            && (heading::past_count(tokens).is_some()
                || (!is_rolled && (is_plain(words) || words.last().is_some_and(|last| last.kind == Kind::Open)))))
}

/// A sentence, cut after each pair of brackets that holds statistics. One with statistics outside brackets is left whole.
fn parts<'a>(sentence: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    let (mut parts, mut start, mut opened, mut depth) = (Vec::new(), 0, 0, 0_usize);
    for (index, token) in sentence.iter().enumerate() {
        depth = token.deepens(depth);
        match token.kind {
            Kind::Key(Key::HitPoints | Key::HitDice) if depth == 0 && !is_harm(&sentence[index..]) => {
                return vec![sentence];
            }
            Kind::Open if depth == 1 => opened = index,
            Kind::Close if depth == 0 && opened >= start && has_statistics(&sentence[opened..=index]) => {
                parts.push(&sentence[start..=index]);
                start = index + 1;
            }
            _ => {}
        }
    }
    // What follows the last may be more of its statistics, or "and 2 wolves", which must not be lost.
    let tail = &sentence[start..];
    let first = tail.at(usize::from(tail.at(0).is_sign(",")));
    match parts.last_mut() {
        None => parts.push(sentence),
        Some(last) if !first.is_word() || first.is(heading::JOINERS) || tail.iter().take(3).any(Token::is_key) => {
            *last = &sentence[start - last.len()..];
        }
        Some(_) => {}
    }
    parts
}

/// "hp of damage".
fn is_harm(from_key: &[Token]) -> bool {
    from_key.at(1).is("of damage dmg per /")
}

fn has_statistics(brackets: &[Token]) -> bool {
    points_in(brackets).any(|key| is_field(brackets, key))
}

fn is_naming(token: &Token) -> bool {
    token.is_word() && !token.is(SENTENCE) && !token.is(PREPOSITIONS) && !token.is("a an the by")
}

/// A `part` from the words that name its creature, without any that come between them and the statistics.
fn named<'a>(part: &[Token<'a>]) -> Result<Vec<Token<'a>>> {
    let is_filler = |token: &Token| token.is(heading::JOINERS) || token.is("by") || token.is_sign(";,.:->\"'+");
    let part = &part[part.iter().take_while(|token| is_filler(token)).count()..];
    let key = heading::end(part);
    let opened = part[..key].iter().rposition(|token| matches!(token.kind, Kind::Open | Kind::Close));
    let (clause, statistics) = part.split_at(opened.filter(|open| part[*open].kind == Kind::Open).unwrap_or(key));
    let is_of_several = points_in(statistics)
        .filter_map(|key| statistics.value_of(key).or(key.checked_sub(1)))
        .take(4)
        .any(|start| Figures::starting(&statistics[start..]).are_of_several());
    let doubt = || Error::refused(format!("it is not certain whose statistics follow {}", clause.quoted()));
    let phrase = &clause[subject(clause, is_of_several).ok_or_else(doubt)?..];
    let name = heading::past_count(phrase).unwrap_or(usize::from(phrase.at(0).is("a an the their its his her")));
    let is_prose = |index: &usize| {
        let (token, next) = (phrase[*index], phrase.at(index + 1));
        let is_within_name = token.is("at the") && (!next.text.starts_with(char::is_lowercase) || next.is("arms"));
        token.is_word()
            && !is_naming(&token)
            && !token.is("or")
            && !is_within_name
            && token.text.starts_with(char::is_lowercase)
    };
    let aside =
        phrase.iter().skip(name).position(|token| token.kind == Kind::Open).map_or(phrase.len(), |open| name + open);
    let end = (name..aside).find(is_prose).unwrap_or(phrase.len());
    // A verb looks like a plural: "an ogre sleeps", "3 orcs guard prisoners".
    let noun = phrase[name..end].iter().take_while(|token| token.is_word() && !token.is("of"));
    let plurals =
        noun.filter(|word| word.text.starts_with(char::is_lowercase) && noun::singular(word.text).is_some()).count();
    let is_several = is_of_several || (name > 0 && heading::is_numerous(phrase));
    let is_bare = name == 0 && end == phrase.len();
    // In "Vault: Iron Sentry", either could be the name.
    let has_two_names = (1..end).any(|index| {
        phrase.before(index).is_sign(":")
            && phrase[index].is_word()
            && phrase[index].text.starts_with(char::is_uppercase)
            && phrase[index].text.len() > 2
            && level::at(phrase, index).is_none()
            && !phrase[index].is("human male female small medium large lawful neutral chaotic")
    });
    let has_others = (end..phrase.len())
        .any(|index| is_count(phrase, index) || (phrase[index].is_figure() && !phrase.at(index + 1).is(UNITS)));
    let is_told = statistics.at(0).kind != Kind::Open && phrase[end..].iter().any(|token| token.is(SENTENCE));
    let is_vague = clause.before(clause.len() - phrase.len()).is("about around nearly some than least as perhaps");
    if plurals > usize::from(is_several || is_bare) || has_two_names || has_others || is_told || is_vague {
        return Err(doubt());
    }
    Ok([&phrase[..end], statistics].concat())
}

/// Where the words start that the statistics after `clause` belong to.
fn subject(clause: &[Token], is_of_several: bool) -> Option<usize> {
    let is_led_in = |index: usize| {
        clause.before(index).is(LEADS_IN) || clause.before(index).is_sign(":.") || clause.before(index).is("of")
    };
    let is_start = |index: &usize| match clause[*index] {
        _ if clause.before(*index).is(PREPOSITIONS) || clause.before(*index).is("a an the type") => false,
        _ if is_count(clause, *index) => true,
        word if word.is("a an the their its his her") => {
            !(word.is("the")
                && clause.at(index + 1).text.starts_with(char::is_uppercase)
                && *index > 0
                && !clause.before(*index).is(LEADS_IN))
        }
        word => {
            is_naming(&word)
                && (*index == 0 || (clause.before(*index).is(LEADS_IN) && word.text.starts_with(char::is_uppercase)))
        }
    };
    let mut depth = 0;
    let is_outside = |index: &usize| {
        let before = depth;
        depth = clause[*index].deepens(depth);
        before == 0
    };
    let starts: Vec<_> = (0..clause.len()).filter(is_outside).filter(is_start).collect();
    let is_counted = |index: &usize| is_count(clause, *index);
    match starts[..] {
        [] => clause.first().is_none_or(|first| !first.is_word()).then_some(0),
        [only] if only == 0 || !clause[only].is("the") || is_led_in(only) => Some(only),
        [ref earlier @ .., last]
            if !earlier.iter().any(is_counted)
                && (is_counted(&last) || (is_led_in(last) && !clause[last].is("the"))) =>
        {
            Some(last)
        }
        [.., last] if clause.before(last).is("by") => Some(last),
        // "4 orcs guard the door (hp 7, 5, 4, 3)".
        [first, ..] => (is_counted(&first) && is_of_several).then_some(first),
    }
}

/// Whether a number of creatures starts at `index`, as one of feet or coins does not.
fn is_count(tokens: &[Token], index: usize) -> bool {
    let is_joined = tokens.before(index).is_sign("-+/") && tokens.before(index.wrapping_sub(1)).is_figure();
    let noun = heading::past_count(&tokens[index..]).map(|name| tokens.at(index + name));
    // The "(6)" of "six (6) dwarves".
    let is_repeated =
        tokens[index].kind == Kind::Open && index > 0 && heading::past_count(&tokens[index - 1..]).is_some();
    let is_other_figure = is_joined
        || is_repeated
        || tokens.before(index).is("to or level lvl")
        || (tokens[index].is_figure() && tokens.before(index).kind == Kind::Open);
    let is_creature =
        |noun: Token| noun.is_figure() || (is_naming(&noun) && !noun.is(UNITS) && !noun.is(heading::JOINERS));
    !is_other_figure && noun.is_some_and(is_creature)
}
