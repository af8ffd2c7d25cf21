//! The order of a fight.

use clap::Args;

use super::{cause::Remark, phrase};
use crate::{
    commands::spaced,
    english::quoted,
    error::{Error, Result},
    rules::{Among, Command, Dice, State, Who, command::Figure, is_bare_number},
};

const FORM: &str = "follow each name with its number: initiative Aldric 5 @foes 2";

#[derive(Debug, Clone, Args)]
pub struct Initiative {
    /// Creatures, then their number or dice, for each place; the highest goes first
    #[arg(value_name = "WHO N", allow_negative_numbers = true)]
    pub words: Vec<String>,
    /// Clear the order
    #[arg(long, conflicts_with = "words")]
    pub none: bool,
    #[command(flatten)]
    pub remark: Remark,
}

impl Initiative {
    /// With nothing after it, `initiative` shows the order.
    pub fn only_asks(&self) -> bool {
        self.words.is_empty() && !self.none
    }

    pub fn command(&self, state: &State) -> Result<Command> {
        if self.only_asks() {
            return Err(Error::usage("nobody is given initiative").try_this(FORM));
        }
        let places = spaced::or_joined(&self.words, |words| places(state, words))?;
        Ok(Command::Initiative { places, note: self.remark.note.clone() })
    }
}

fn places(state: &State, words: &[String]) -> Result<Vec<(Vec<Who>, Figure)>> {
    let (mut places, mut rest) = (Vec::new(), words);
    while !rest.is_empty() {
        // Of two numbers in a row the first ends a name, as in `Goblin 1 12`.
        let is_last_number = |index: &usize| !rest.get(index + 1).is_some_and(|next| can_be_no_name(next));
        let found = (1..rest.len()).filter(is_last_number).find_map(|index| Some((index, figure(&rest[index])?)));
        let Some((index, figure)) = found else {
            return Err(Error::usage(format!("no number or dice follow {}", quoted(&rest.join(" ")))).try_this(FORM));
        };
        places.push((phrase::names(state, &rest[..index], Among::Living)?, figure?));
        rest = &rest[index + 1..];
    }
    Ok(places)
}

/// `d4` may be Dog 4, and `3rd` a guard.
fn can_be_no_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '−')) && figure(word).is_some()
}

/// `None` for a word that may be a name.
fn figure(word: &str) -> Option<Result<Figure>> {
    let word = word.trim_end_matches([',', ';']);
    match (word.parse(), Dice::typed(word)) {
        (Ok(number), _) => Some(Ok(Figure::Number(number))),
        (_, Ok(dice)) if !dice.sides().is_empty() => Some(Ok(Figure::Dice(dice))),
        (Err(error), _) => is_bare_number(word).then_some(Err(error)),
    }
}
