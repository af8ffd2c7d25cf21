//! Types of damage among the loose words of a blow: `g3 7 fire`, `g3 7 slashing + 3 fire`.

use super::phrase::targets_and_amount;
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{Among, DamageType, Dice, Refusal, State, Who, command::Damage, limits},
};

/// What `--type` and `--plus` would say.
#[derive(Debug, Default)]
pub struct Types {
    pub kind: Option<DamageType>,
    pub plus: Vec<(Dice, Option<DamageType>)>,
}

impl Types {
    /// `slashing + 3 fire`.
    pub fn read(words: &[String]) -> Result<Self> {
        let Some((first, rest)) = words.split_first() else { return Ok(Self::default()) };
        let added = |words: &[String]| match words.join(" ").strip_prefix('+') {
            Some(added) => part(added),
            None => Err(Error::usage(format!("{} cannot follow a type of damage", quoted(&words[0])))
                .try_this("name the targets first, and add another part with a plus: g3 7 slashing + 3 fire")),
        };
        let plus = rest.split_inclusive(|word| is_type(word)).map(added).collect::<Result<_>>()?;
        Ok(Self { kind: Some(first.parse()?), plus })
    }

    pub fn given_to(self, damage: Damage) -> Result<Damage> {
        if self.kind.is_some() && damage.kind.is_some() {
            return Err(
                Error::usage("the type of damage is given twice").try_this("use the word or the flag, not both")
            );
        }
        Ok(Damage { kind: self.kind.or(damage.kind), plus: [self.plus, damage.plus].concat(), ..damage })
    }
}

pub fn is_type(word: &str) -> bool {
    DamageType::ALL.iter().any(|kind| kind.word().eq_ignore_ascii_case(word))
}

/// `1d6 fire`, or an amount alone for a part with no type.
pub fn part(typed: &str) -> Result<(Dice, Option<DamageType>)> {
    match typed.trim().rsplit_once(' ').filter(|(_, last)| last.chars().all(char::is_alphabetic)) {
        Some((amount, kind)) => Ok((Dice::typed(amount.trim())?, Some(kind.parse()?))),
        None => Ok((Dice::typed(typed)?, None)),
    }
}

/// Targets and an amount, and then any types. Where the amount comes first, a name goes before a type.
pub fn blow(state: &State, words: &[String]) -> Result<(Vec<Who>, Dice, Types)> {
    let mut objection = match targets_and_amount(state, words, false) {
        Ok((named, amount)) => return Ok((named, amount, Types::default())),
        Err(error) => error,
    };
    let is_nobody = |word: &str| {
        matches!(
            state.find_all(&[Who::typed(word)], Among::Living),
            Err(Refusal::Unknown { .. } | Refusal::BareNumber { .. })
        )
    };
    let is_amount_first = words.first().is_some_and(|first| Dice::typed(first).is_ok() && is_nobody(first));
    let begins_types = |at: &usize| match is_amount_first {
        true => is_type(&words[*at]) && is_nobody(&words[*at]),
        // A last word can only be a type, and is told so if it is misspelt.
        false => is_type(&words[*at]) || (at + 1 == words.len() && words[*at].chars().all(char::is_alphabetic)),
    };
    for at in (2..words.len()).filter(begins_types).take(limits::PARTS) {
        match targets_and_amount(state, &words[..at], false) {
            Ok((named, amount)) => return Ok((named, amount, Types::read(&words[at..])?)),
            Err(error) if is_type(&words[at]) && Dice::typed(&words[at - 1]).is_ok() => objection = error,
            Err(_) => {}
        }
    }
    Err(objection)
}
