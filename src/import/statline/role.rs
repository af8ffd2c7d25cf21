//! What part one line of a file plays in a stat line.

use super::{
    heading,
    points::UNITS,
    token::{Key, Kind, Token, Tokens, plain, tokens},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::import) enum Role {
    /// A name with statistics.
    Whole,
    /// Statistics of a creature named above.
    Statistics,
    /// A number of something, such as "2 wolves", and no statistics.
    Counted,
    /// Figures alone, as when a list is wrapped.
    Figures,
    Prose,
}

impl Role {
    pub fn of(line: &str) -> Self {
        let line = plain(line);
        let tokens = tokens(&line);
        let tokens = &tokens[tokens.iter().take_while(|token| token.is_sign("-;>+")).count()..];
        let is_telling =
            |index: &usize| matches!(tokens[*index].kind, Kind::Key(Key::HitPoints | Key::HitDice | Key::Opening));
        // "The potion heals 5 hp." names no creature.
        let is_sentence = tokens.last().is_some_and(|last| last.is_sign(".!?"));
        let is_statistic = |index: usize| {
            let figure = heading::end(&tokens[index.saturating_sub(8)..=index]) + index.saturating_sub(8);
            tokens.value_of(index).is_some() || (figure < index && !(is_sentence && tokens.before(figure).is_word()))
        };
        let is_counted =
            heading::is_counted(tokens) && tokens.at(0).is_figure() && tokens.at(tokens.past_figure(0)).is_word();
        match tokens.at(usize::from(tokens.at(0).kind == Kind::Open)) {
            first if first.is_key() => Self::Statistics,
            _ if (0..tokens.len()).filter(is_telling).any(is_statistic) => Self::Whole,
            _ if is_counted && !is_sentence && !tokens.iter().any(|token| token.is(UNITS)) => Self::Counted,
            first if first.is_figure() && !tokens.iter().any(Token::is_word) => Self::Figures,
            _ => Self::Prose,
        }
    }
}

/// Whether a line breaks off where no stat line could end.
pub(in crate::import) fn is_unfinished(text: &str) -> bool {
    text.matches(['(', '[']).count() > text.matches([')', ']']).count()
}
