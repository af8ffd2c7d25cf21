//! Whether a line has a verb. One that is new takes nothing from a line that did without: `roll 2d6` wounds Rollo.

use super::{Grammar, words::after_slash};
use crate::{
    commands::{
        meant::{Meant, as_line},
        parse_words,
        shorthand::Shorthand,
    },
    english::quoted,
    error::{Error, ErrorKind, Result},
    rules::{Among, Handles, State, Who, is_new_verb},
};

/// The words of the command that a line stands for.
pub struct Reading {
    pub words: Vec<String>,
    /// These words are a blow or a cure, and the line also reads as a new verb. Whoever can be asked gets this.
    pub doubt: Option<Error>,
}

impl Reading {
    pub fn sure(self) -> Result<Vec<String>> {
        self.doubt.map_or(Ok(self.words), Err)
    }
}

impl Grammar {
    pub fn read(&self, line: &str, state: &State) -> Result<Reading> {
        if let Some(blow) = self.blow_under_a_new_verb(line, state) {
            let doubt = self.parses(line).then(|| doubt(line, &blow, state));
            return Ok(Reading { words: blow, doubt });
        }
        let words = self.split_for_parser(line)?;
        let has_verb = after_slash(line).is_some() || words.first().is_none_or(|first| self.has_verb(first));
        let blow = if has_verb { None } else { Shorthand::of(&words, state).expand()? };
        Ok(Reading { words: blow.unwrap_or(words), doubt: None })
    }

    pub(super) fn parses(&self, line: &str) -> bool {
        let parse = |words: Vec<String>| parse_words::<Anything>(&mut self.root.clone(), &words);
        self.split_for_parser(line).and_then(parse).is_ok()
    }

    /// What `line` meant before its first word was a verb, if it worked then.
    fn blow_under_a_new_verb(&self, line: &str, state: &State) -> Option<Vec<String>> {
        line.split_whitespace().next().filter(|first| is_new_verb(first) && self.has_verb(first))?;
        // What follows `from` is free text in a blow, whatever the new verb would make of it.
        let words = self.split(&format!("damage {line}")).ok()?.split_off(1);
        // A blow could not be secret then, and that is the one flag that it has come to share with the new verbs.
        let blow = Shorthand::of(&words, state).plainly().filter(|_| !words.contains(&"--secret".into()))?;
        let is_alive = state.find_one(&Who::typed(&blow[1]), Among::Living).is_ok_and(|who| !who.is_dead());
        (is_alive && self.parses(&as_line(&blow))).then_some(blow)
    }
}

fn doubt(line: &str, blow: &[String], state: &State) -> Error {
    let first = line.split_whitespace().next().unwrap_or_default();
    let name = Handles::of(state).bare(&blow[1]).map_or(blow[1].clone(), |who| who.name.to_string());
    let cause = format!("{} could be the command, or {name}", quoted(first));
    Meant::one_of(ErrorKind::Refused, cause, vec![format!("/{}", line.trim()), as_line(blow)])
}

/// Whatever the grammar takes.
#[derive(clap::Args)]
struct Anything;
