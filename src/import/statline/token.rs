//! A pasted line as words, figures and signs, whatever the typography.

use crate::english::quoted;
use crate::import::markdown::push_single_spaced;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Key(Key),
    Number(u32),
    /// `2d8`, `d6` or `½`.
    Dice,
    Times,
    Open,
    Close,
    Sign(char),
}

/// A word that introduces a statistic.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    HitPoints,
    HitDice,
    /// Not read, but a stat block may open with it.
    Opening,
    /// Not read.
    Other,
}

/// Keywords wherever they stand.
const KEYS: [(Key, &str); 3] = [
    (Key::HitPoints, "hp|hps|h.p.|h.p|htk|hit points|hit point|hit pts|hitpoints|hits to kill"),
    (Key::HitDice, "hd|h.d.|hit dice|hit die|hitdice"),
    (Key::Opening, "ac|a.c.|armor class|armour class|thac0|thaco|init"),
];
/// Keywords in capitals, or before a figure or a colon. Elsewhere they could be names.
const OPENING: &str = "al align alignment mv move movement int sz size frequency";
const OTHER: &str = "at att atk attack attacks d dam dmg damage ml morale sa sd mr sv save saves xp ep tt na appearing";

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub is_spaced: bool,
    pub starts_line: bool,
}

impl Token<'_> {
    /// Whether it is one of these words, which are separated by spaces.
    pub fn is(&self, words: &str) -> bool {
        words.split(' ').any(|word| word.eq_ignore_ascii_case(self.text))
    }

    pub fn is_sign(&self, signs: &str) -> bool {
        matches!(self.kind, Kind::Sign(sign) if signs.contains(sign))
    }

    pub fn is_figure(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::Dice)
    }

    pub fn is_key(&self) -> bool {
        matches!(self.kind, Kind::Key(_))
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    /// How many brackets are open after it, where `depth` were before.
    pub fn deepens(&self, depth: usize) -> usize {
        (depth + usize::from(self.kind == Kind::Open)).saturating_sub(usize::from(self.kind == Kind::Close))
    }

    pub fn number(&self) -> Option<u32> {
        if let Kind::Number(n) = self.kind { Some(n) } else { None }
    }
}

/// Looking along tokens. Past either end there is a token that is nothing in particular.
pub(super) trait Tokens<'a> {
    fn at(&self, index: usize) -> Token<'a>;

    /// The tokens as they were printed, on one line.
    fn spelled(&self) -> String;

    /// The start of them in quotes, for a message.
    fn quoted(&self) -> String;

    fn before(&self, index: usize) -> Token<'a> {
        self.at(index.wrapping_sub(1))
    }

    /// The end of the figure at `start`, such as `4`, `1-1`, `1/2` or `2d8 + 1`. `start` if there is none.
    fn past_figure(&self, start: usize) -> usize {
        let mut end = start + usize::from(self.at(start).is_figure());
        while end > start && self.at(end).is_sign("+-/") && !self.at(end).starts_line && self.at(end + 1).is_figure() {
            end += 2;
        }
        end
    }

    /// Where the figure starts that the keyword at `key` introduces.
    fn value_of(&self, key: usize) -> Option<usize> {
        let mut start = key + 1;
        start += usize::from(self.at(start).is("each ea"));
        start +=
            usize::from(self.at(start).is_sign(":=") || (self.at(start).is_sign("-") && self.at(start + 1).is_spaced));
        // The list of `hp (11, 8)`.
        start += usize::from(
            self.at(start).kind == Kind::Open
                && self.at(key).kind == Kind::Key(Key::HitPoints)
                && (self.at(start + 2).is_sign(",")
                    || (self.at(start + 2).kind == Kind::Close && !self.before(key).is_figure())),
        );
        self.at(start).is_figure().then_some(start)
    }

    /// The end of a short remark in brackets at `start`, with no statistics of its own.
    fn past_aside(&self, start: usize) -> Option<usize> {
        let is_inside = |token: Token| match token.kind {
            Kind::Key(key) => key == Key::HitPoints,
            kind => !matches!(kind, Kind::Open | Kind::Close),
        };
        let end = (start + 1..start + 16).find(|index| !is_inside(self.at(*index)))?;
        (self.at(start).kind == Kind::Open && self.at(end).kind == Kind::Close).then_some(end + 1)
    }
}

impl<'a> Tokens<'a> for [Token<'a>] {
    fn at(&self, index: usize) -> Token<'a> {
        self.get(index).copied().unwrap_or(Token {
            kind: Kind::Sign(';'),
            text: "",
            is_spaced: true,
            starts_line: false,
        })
    }

    fn spelled(&self) -> String {
        let words: String =
            self.iter().flat_map(|token| [if token.is_spaced { " " } else { "" }, token.text]).collect();
        words.trim_start().to_owned()
    }

    fn quoted(&self) -> String {
        quoted(self[..self.len().min(62)].spelled().trim_end_matches([' ', ',', ';', ':', '(', '[']))
    }
}

/// `text` with what a typesetter, a PDF or Markdown adds taken out again.
pub(super) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let is_digit = |c: char| c.is_ascii_digit();
        match c {
            '*' if plain.ends_with(is_digit) && chars.peek().copied().is_some_and(is_digit) => plain.push('×'),
            '*' | '_' | '`' | '†' | '‡' | '☐' | '□' | '❏' | '❑' | '○' => plain.push(' '),
            '\u{2010}'..='\u{2015}' | '−' => plain.push('-'),
            '‘' | '’' | '′' => plain.push('\''),
            '“' | '”' | '″' => plain.push('"'),
            '•' | '·' | '▪' | '◦' | '‣' | '●' | '■' | '▶' | '►' | '|' | '\u{e000}'..='\u{f8ff}' => {
                plain.push(';')
            }
            '⁄' => plain.push('/'),
            'ﬀ' => plain.push_str("ff"),
            'ﬁ' => plain.push_str("fi"),
            'ﬂ' => plain.push_str("fl"),
            '\r' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            _ => push_single_spaced(&mut plain, c),
        }
    }
    // A typewriter's dash, and a program's way of taking something off.
    plain.replace("--", "-").replace("+ -", "-").replace("+-", "-")
}

/// The tokens of text that is already [`plain`].
pub(super) fn tokens(mut rest: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    loop {
        let (gap, text) = rest.split_at(rest.len() - rest.trim_start().len());
        let Some(first) = text.chars().next() else { break };
        let (kind, length) = next(first, text);
        tokens.push(Token { kind, text: &text[..length], is_spaced: !gap.is_empty(), starts_line: gap.contains('\n') });
        rest = &text[length..];
    }
    for index in 0..tokens.len() {
        let (word, next) = (tokens[index], tokens.at(index + 1));
        let is_abbreviation = word.text.len() == 2 && word.text.bytes().all(|byte| byte.is_ascii_uppercase());
        let is_negative = next.is_sign("-") && tokens.at(index + 2).is_figure() && !tokens.at(index + 2).is_spaced;
        if word.is_word() && (is_abbreviation || next.is_figure() || next.is_sign(":+") || is_negative) {
            if word.is(OPENING) {
                tokens[index].kind = Kind::Key(Key::Opening);
            } else if word.is(OTHER) && word.text != "at" {
                tokens[index].kind = Kind::Key(Key::Other);
            }
        }
    }
    tokens
}

fn next(first: char, text: &str) -> (Kind, usize) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let count = digits(text);
    let sides = text[count..].strip_prefix(['d', 'D']).map_or(0, digits);
    let kind = match first {
        _ if sides > 0 => return (Kind::Dice, count + 1 + sides),
        _ if count > 0 => return (Kind::Number(text[..count].parse().unwrap_or(u32::MAX)), count),
        _ if first.is_alphabetic() => return keyword(text).unwrap_or_else(|| word(text)),
        '#' if text[1..].starts_with(char::is_alphabetic) => return (Kind::Key(Key::Other), 1 + word(&text[1..]).1),
        '½' | '¼' | '⅓' | '⅙' | '⅛' => Kind::Dice,
        '×' => Kind::Times,
        '(' | '[' | '{' => Kind::Open,
        ')' | ']' | '}' => Kind::Close,
        _ => Kind::Sign(first),
    };
    (kind, first.len_utf8())
}

fn keyword(text: &str) -> Option<(Kind, usize)> {
    let opens = |spelling: &&str| {
        let is_same = |(a, b): (u8, u8)| a.eq_ignore_ascii_case(&b) || (a == b'\n' && b == b' ');
        text.get(spelling.len()..).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
            && text.bytes().zip(spelling.bytes()).all(is_same)
    };
    KEYS.iter().find_map(|(key, spellings)| Some((Kind::Key(*key), spellings.split('|').find(opens)?.len())))
}

/// Letters, with any accents, hyphens and apostrophes among them.
fn word(text: &str) -> (Kind, usize) {
    let belongs = |(index, c): &(usize, char)| match c {
        '-' | '\'' => text[index + 1..].starts_with(char::is_alphabetic) && keyword(&text[index + 1..]).is_none(),
        _ => c.is_alphabetic() || unicode_normalization::char::is_combining_mark(*c),
    };
    let length = text.char_indices().find(|c| !belongs(c)).map_or(text.len(), |(index, _)| index);
    (if text[..length].eq_ignore_ascii_case("x") { Kind::Times } else { Kind::Word }, length)
}
