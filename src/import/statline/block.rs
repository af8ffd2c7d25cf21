//! Stat blocks of the fifth edition: a name, and then a labelled line for each statistic.

use super::{
    Given, heading, noun,
    regeneration::Regeneration,
    shown,
    sort::Sort,
    token::{Kind, Tokens, plain, tokens},
};
use crate::{
    error::{Error, Result},
    rules::HitDice,
};

const ARMOUR: &str = "armor class|armour class|ac";
const POINTS: &str = "hit points|hp";
const RATING: &str = "challenge|cr";
/// What Markdown and Homebrewery put around the words of a line.
const MARKUP: [char; 9] = ['>', '#', '*', '_', '-', ':', '•', ' ', '\t'];
/// How many lines after its name a block has given its hit points.
pub(in crate::import) const OPENING_LINES: usize = 8;

pub(in crate::import) fn is_one(text: &str) -> bool {
    let opening: Vec<_> = lines(text).take(OPENING_LINES + 1).collect();
    !opening.is_empty() && opens(&opening[1..])
}

/// Whether these are the lines that follow a block's name. Older editions give Hit Dice a line of their own.
pub(in crate::import) fn opens(lines: &[&str]) -> bool {
    let find = |labels| lines.iter().position(|line| labelled(line, labels).is_some());
    let has_dice = |line: usize| labelled(lines[line], POINTS).is_some_and(|points| dice(points).is_some());
    let is_sized = lines.first().is_some_and(|line| size(line).is_some());
    let follows = |armour: usize, points: usize| {
        points == armour + 1 || (points == armour + 2 && find("initiative") == Some(armour + 1))
    };
    let is_whole =
        |(armour, points)| armour <= usize::from(is_sized) && follows(armour, points) && (is_sized || has_dice(points));
    find(ARMOUR).zip(find(POINTS)).is_some_and(is_whole) && find("hit dice|hd").is_none()
}

pub(in crate::import) fn opens_with_size(line: &str) -> bool {
    size(line).is_some()
        && (line.contains(',') || line.split(' ').skip(1).all(|word| !word.starts_with(char::is_uppercase)))
}

pub(in crate::import) fn is_rating(line: &str) -> bool {
    labelled(line, RATING).is_some()
}

pub(in crate::import) fn is_points(line: &str) -> bool {
    labelled(line, POINTS).is_some_and(|points| points.starts_with(|c: char| c.is_ascii_digit()))
}

pub(super) fn read(text: &str, given: &Given) -> Result<Sort> {
    if lines(text).filter(|line| is_points(line)).count() > 1 {
        return Err(
            Error::refused("there is more than one line of hit points").try_this("give one stat block at a time")
        );
    }
    let title = plain(lines(text).next().unwrap_or_default().split("<!--").next().unwrap_or_default());
    let points = lines(text).find_map(|line| labelled(line, POINTS)).unwrap_or_default();
    // A block is of one creature, whose name is whole as it stands, unless somebody has written in how many.
    let words: Vec<_> = title.split_whitespace().map(str::to_owned).collect();
    let is_counted = title.contains(|c: char| c.is_ascii_digit()) || heading::is_numerous(&tokens(&title));
    let own = if title.contains(char::is_lowercase) { words.join(" ") } else { noun::capitalised(&words) };
    let name = given.name.clone().map(Ok).or((!is_counted).then(|| own.parse())).transpose()?;
    let line = format!("{}: hp {}", if is_counted { &title } else { "It" }, plain(points));
    let mut sort = super::creatures(&tokens(&line), &Given { name, count: given.count.clone() })?;
    sort.who.level = dice(points).map(|dice| dice.level);
    sort.who.ac = field(text, ARMOUR).and_then(|figure| shown::armour_class(&figure));
    sort.set_xp(field(text, RATING).and_then(|rating| shown::experience(&tokens(&plain(&rating)), false)));
    sort.describe(text);
    Ok(sort)
}

/// The `8d10 + 32` of `76 (8d10 + 32)`.
fn dice(points: &str) -> Option<HitDice> {
    let dice = plain(points.split_once('(')?.1.split_once(')')?.0);
    (tokens(&dice).at(0).kind == Kind::Dice).then(|| dice.parse().ok())?
}

pub(super) fn says_large(text: &str) -> bool {
    lines(text).nth(1).and_then(size).is_some_and(|size| size > 2)
}

/// From 0 for tiny, of a line such as "Large giant, chaotic evil".
fn size(line: &str) -> Option<usize> {
    let word = line.split([' ', ',']).next()?;
    let size = ["tiny", "small", "medium", "large", "huge", "gargantuan"]
        .iter()
        .position(|size| word.eq_ignore_ascii_case(size));
    size.filter(|_| !line.contains(|c: char| c.is_ascii_digit()))
}

/// From the trait of that name alone, since spells and wounds mention it too.
pub(super) fn regeneration(text: &str) -> Option<Regeneration> {
    let is_trait = |line: &&str| {
        line.split(['.', ':', '('])
            .next()
            .is_some_and(|name| name.len() < 40 && name.trim_matches(MARKUP).to_lowercase().ends_with("regeneration"))
    };
    let mut own = String::new();
    for line in lines(text).skip_while(|line| !is_trait(line)).take(12) {
        own.extend([line, " "]);
        if line.ends_with('.') && line.len() < own.len() && own.contains(|c: char| c.is_ascii_digit()) {
            break;
        }
    }
    Regeneration::in_text(&own)
}

/// What follows the first of `labels` to open a line, with the lines on to which it is wrapped.
pub(super) fn field(text: &str, labels: &str) -> Option<String> {
    let mut lines = lines(text).skip_while(|line| labelled(line, labels).is_none());
    let first = labelled(lines.next()?, labels)?;
    let wrapped = lines.take_while(|line| line.starts_with(char::is_lowercase) && !line.contains(':'));
    Some([first].into_iter().chain(wrapped).collect::<Vec<_>>().join(" "))
}

fn labelled<'a>(line: &'a str, labels: &str) -> Option<&'a str> {
    labels.split('|').find_map(|label| {
        let (start, rest) = line.trim_start_matches(MARKUP).split_at_checked(label.len())?;
        let value = rest.trim_start_matches(['*', '_', ':', ' ', '\t', '\u{a0}']);
        (start.eq_ignore_ascii_case(label) && value.len() < rest.len()).then_some(value)
    })
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let has_words = |line: &&str| line.contains(char::is_alphanumeric) && !line.starts_with("{{");
    text.split(['\n', '\r']).map(|line| line.trim_matches(MARKUP)).filter(has_words)
}
