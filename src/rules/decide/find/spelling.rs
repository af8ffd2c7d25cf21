//! The ways in which a typed word can fit a name.

use crate::rules::{
    Name, Who,
    input::name::{joins_numbers, split_number, unaccented},
};

/// The ways in which a word can fit a name, the best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Whole,
    Start,
    Part,
    PartAndNumber,
}

impl Fit {
    pub const ALL: [Self; 4] = [Self::Whole, Self::Start, Self::Part, Self::PartAndNumber];
}

pub fn fit(word: &str, name: &str) -> Option<Fit> {
    // `goblin1` is never a part of `goblin10`.
    let splits_a_number = |at: usize| name[..at].ends_with(is_digit) && name[at..].starts_with(is_digit);
    let place = name
        .match_indices(word)
        .map(|(at, _)| at)
        .find(|at| !splits_a_number(*at) && !splits_a_number(at + word.len()));
    let ((stem, number), (name_stem, name_number)) = (split_number(word), split_number(name));
    match place {
        _ if word.is_empty() => None,
        Some(0) => Some(if word == name { Fit::Whole } else { Fit::Start }),
        Some(_) => Some(Fit::Part),
        None => (!number.is_empty() && number == name_number && name_stem.contains(stem)).then_some(Fit::PartAndNumber),
    }
}

pub fn fits_wildcard(pattern: &str, name: &str) -> bool {
    let mut parts = pattern.split('*');
    let (first, last) = (parts.next().unwrap_or_default(), parts.next_back().unwrap_or_default());
    let number = split_number(last).1;
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    (number.is_empty() || number == split_number(name).1)
        && middle.is_some_and(|middle| parts.try_fold(middle, |rest, part| Some(rest.split_once(part)?.1)).is_some())
}

impl Who {
    /// Whether this is the whole of `name`, or a wildcard that fits it.
    pub(crate) fn spells(&self, name: &Name) -> bool {
        match self {
            Self::Id(_) => false,
            Self::Typed(word) if word.contains('*') => {
                fits_wildcard(&unaccented(&Name::key_of(word)), &unaccented(name.key()))
            }
            Self::Typed(word) if joins_numbers(word, name) => false,
            Self::Typed(word) | Self::Named(word) => Name::key_of(word) == name.key(),
        }
    }
}

/// A name as it is shortened: "Hill Giant 1" is `hillgiant`, `hg` and `1`.
pub struct Short {
    letters: String,
    initials: String,
    pub number: String,
}

impl Short {
    pub fn of(name: &Name) -> Self {
        let words: Vec<_> = name.as_str().split([' ', '-']).map(|word| plain(&Name::key_of(word))).collect();
        let whole = words.concat();
        let (letters, number) = split_number(&whole);
        let initials = words.iter().filter_map(|word| word.chars().next()).filter(|c| !is_digit(*c)).collect();
        Self { letters: letters.into(), initials, number: number.into() }
    }

    /// `word` is its initials or its start, with its number if any is given.
    pub fn fits(&self, word: &str) -> bool {
        match split_number(word) {
            ("", _) => false,
            (stem, "") => self.letters.starts_with(stem) || (stem == self.initials && self.number.is_empty()),
            // One letter is initials only, so `g1` is Goblin 1 beside Giant Rat 1.
            (stem, number) => {
                number == self.number
                    && (stem == self.initials || (stem.chars().count() > 1 && self.letters.starts_with(stem)))
            }
        }
    }

    /// Its initials, where they could be a handle.
    pub fn initials(&self) -> Option<String> {
        (!self.number.is_empty() || self.initials.chars().count() > 1)
            .then(|| format!("{}{}", self.initials, self.number))
    }

    /// The starts of it that could be a handle, shortest first.
    pub fn starts(&self) -> impl Iterator<Item = String> {
        let starts = self.letters.char_indices().skip(1).map(|(at, c)| &self.letters[..at + c.len_utf8()]);
        starts.map(|stem| format!("{stem}{}", self.number))
    }
}

/// A key without anything that would need quotes.
pub fn plain(key: &str) -> String {
    unaccented(key).chars().filter(|c| c.is_alphanumeric()).collect()
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}
