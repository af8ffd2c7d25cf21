//! What a text says of regeneration: `regenerates 3`, `Regeneration (3 hp/round)`, or a trait of that name.

use super::{
    sort::Remark,
    token::{Key, Kind, Token, Tokens, plain, tokens},
};
use crate::rules::{DamageType, limits::Amount};

const MENTIONS: &str = "regenerates regenerate regeneration regenerating regen";
/// How a trait goes on, once it has been named.
const VERBS: &str = "regains regain regaining heals heal recovers recover";
const CONDITIONS: &str = "if unless while when until except only provided in";

#[derive(Clone, Copy)]
pub(in crate::import) struct Regeneration {
    /// For each round. Absent where there is no figure, or another pace.
    pub amount: Option<Amount>,
    is_conditional: bool,
}

impl Regeneration {
    pub fn in_text(text: &str) -> Option<Self> {
        let is_mentioned = text.as_bytes().windows(5).any(|letters| letters.eq_ignore_ascii_case(b"regen"));
        is_mentioned.then(|| Self::among(&tokens(&plain(text))))?
    }

    pub(super) fn among(tokens: &[Token]) -> Option<Self> {
        let is_meant = |index: usize| !tokens.before(index).is("no not cannot can't never");
        let mention = (0..tokens.len()).find(|index| tokens[*index].is(MENTIONS) && is_meant(*index))?;
        let amount = (mention..tokens.len()).filter(|index| is_meant(*index)).find_map(|index| match tokens[index] {
            word if word.is(MENTIONS) => rate(tokens, index).map(|(amount, _)| amount),
            word if word.is(VERBS) => rate(tokens, index).filter(|(_, is_paced)| *is_paced).map(|(amount, _)| amount),
            _ => None,
        });
        let own = tokens[mention..].split(|token| token.is_sign(";")).next().unwrap_or_default();
        Some(Self { amount, is_conditional: own.split(|token| token.is_sign(".")).any(has_unknown_condition) })
    }

    pub fn remark(self) -> Option<Remark> {
        match self.amount {
            None => Some(Remark::NO_RATE),
            Some(_) => self.is_conditional.then_some(Remark::CONDITION),
        }
    }
}

/// The figure after the word at `word`, unless it is for another pace, and whether it is said to be for each round.
fn rate(tokens: &[Token], word: usize) -> Option<(Amount, bool)> {
    let is_filler = |token: Token| token.kind == Kind::Open || token.is(": = . of at");
    let start = (word + 1..word + 4).find(|index| !is_filler(tokens.at(*index)))?;
    let points = tokens.at(start).number().filter(|points| *points > 0 && tokens.past_figure(start) == start + 1)?;
    let is_unit = |token: Token| token.kind == Kind::Key(Key::HitPoints) || token.is("point points pts of damage");
    let next = (start + 1..start + 6).find(|index| !is_unit(tokens.at(*index)))?;
    let is_paced = match tokens.at(next) {
        pace if pace.is("/ per a an each every") => tokens.at(next + 1).is("round rnd rd r melee").then_some(true)?,
        pace if pace.is("round rounds turn turns hours days %") => return None,
        pace => pace.is("at") && tokens.at(next + 2).is("start end"),
    };
    Some((Amount::try_from(i64::from(points)).ok()?, is_paced))
}

/// The rules know that burns stop it, and that only then can the creature die.
fn has_unknown_condition(sentence: &[Token]) -> bool {
    let has = |words: &str| sentence.iter().any(|token| token.is(words));
    let is_other_harm = |token: &Token| DamageType::ALL.iter().any(|kind| !kind.burns() && token.is(kind.word()));
    let is_known = has("fire acid burned burnt burns dies") && !has("sunlight water silver silvered");
    has(CONDITIONS) && (!is_known || sentence.iter().any(is_other_harm))
}
