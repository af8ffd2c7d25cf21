//! Tab completion at the prompt.

use std::path::{Path, PathBuf};

use clap::{Arg, Command, CommandFactory};
use rustyline::{
    Context, Helper,
    completion::{Completer, Pair},
    highlight::Highlighter,
    hint::Hinter,
    validate::Validator,
};

use super::play::Typed;
use crate::{
    commands::Line,
    error::Result,
    ledger::{Ledger, Operator},
    rules::{Name, Setting, Spell, State},
};

pub(super) struct Completions {
    ledger: PathBuf,
    grammar: Command,
}

impl Completions {
    pub fn new(ledger: &Path) -> Self {
        let mut grammar = Line::<Typed>::command();
        grammar.build();
        Self { ledger: ledger.to_owned(), grammar }
    }

    fn state(&self) -> Result<State> {
        let ledger = Ledger::open(&self.ledger, Operator::from_env()?)?;
        ledger.state(ledger.now()?)
    }

    /// What could stand for `word`, after the words `before` it.
    fn candidates(&self, state: &State, before: &[String], word: &str) -> Vec<String> {
        let (mut command, mut positionals, mut flag) = (&self.grammar, 0, None);
        for earlier in before {
            let is_meant = |arg: &&Arg| {
                earlier.strip_prefix("--").is_some_and(|long| arg.get_long() == Some(long))
                    || arg.get_short().is_some_and(|short| *earlier == format!("-{short}"))
            };
            match (flag.take(), command.get_arguments().find(is_meant), command.find_subcommand(earlier)) {
                (Some(_), ..) => {}
                (_, Some(named), _) => flag = Some(named).filter(|named| named.get_action().takes_values()),
                (_, _, Some(inner)) => (command, positionals) = (inner, 0),
                _ => positionals += 1,
            }
        }
        let last_of_many = command
            .get_positionals()
            .last()
            .filter(|arg| arg.get_num_args().is_some_and(|range| range.max_values() > 1));
        let mut all = match flag.or_else(|| command.get_positionals().nth(positionals).or(last_of_many)) {
            _ if flag.is_none() && word.starts_with('-') => {
                command.get_arguments().filter_map(Arg::get_long).map(|long| format!("--{long}")).collect()
            }
            Some(arg) => values(arg, state, word),
            None => command.get_subcommands().map(|inner| inner.get_name().to_owned()).collect(),
        };
        let typed = if word.starts_with('-') { word.to_owned() } else { Name::key_of(word) };
        all.retain(|candidate| {
            candidate.starts_with(&typed) || (!word.starts_with('-') && Name::key_of(candidate).starts_with(&typed))
        });
        all
    }
}

fn values(arg: &Arg, state: &State, word: &str) -> Vec<String> {
    match arg.get_id().as_str() {
        "who" | "words" | "by" | "half" | "only" | "except" | "creature" => {
            // Spaces make no difference to a name, and without them it needs no quotes.
            let typable =
                |name: &Name| shlex::try_quote(&name.as_str().replace(' ', "")).map(|name| name.into_owned()).ok();
            let bare = |name: &Name| {
                Some(name.as_str().replace(' ', "")).filter(|name| name.chars().all(char::is_alphanumeric))
            };
            state.roster.iter().filter_map(|who| bare(&who.name).or_else(|| typable(&who.name))).collect()
        }
        "spell" => Spell::ALL.map(|spell| spell.name().to_owned()).into(),
        "set" | "rulings" if word.contains('=') => {
            Setting::of(state.rules.family).flat_map(Setting::named_rulings).map(|ruling| ruling.to_string()).collect()
        }
        "set" | "rulings" => Setting::of(state.rules.family).map(|setting| format!("{}=", setting.key())).collect(),
        _ => arg.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect(),
    }
}

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<Pair>)> {
        let start = line[..cursor].rfind(' ').map_or(0, |space| space + 1);
        let before = shlex::split(&line[..start]).unwrap_or_default();
        let candidates = self.candidates(&self.state().unwrap_or_default(), &before, &line[start..cursor]);
        let pair = |display: String| Pair {
            replacement: if display.ends_with('=') { display.clone() } else { format!("{display} ") },
            display,
        };
        Ok((start, candidates.into_iter().map(pair).collect()))
    }
}

impl Helper for Completions {}
impl Highlighter for Completions {}
impl Validator for Completions {}

impl Hinter for Completions {
    type Hint = String;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tab_offers_commands_creatures_spells_and_settings() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("campaign.hpl");
        crate::Campaign::create(&path, "init\nadd Éowyn --hp 9\nadd Goblin --hp 4 --count 2").unwrap();
        let completions = Completions::new(&path);
        for (before, word, expected) in [
            ("", "dam", &["damage"][..]),
            ("battle", "", &["start", "end", "help"]),
            ("d", "gob", &["Goblin1", "Goblin2"]),
            ("damage goblin1 4 --by", "é", &["Éowyn"]),
            ("damage goblin1 4", "--si", &["--simultaneous"]),
            ("cast", "cure-s", &["cure-serious"]),
            ("cast clw", "", &["Éowyn", "Goblin1", "Goblin2"]),
            ("amend 3 --reason aid", "hea", &["heal"]),
            ("rules set", "aid", &["aid-timing="]),
            ("whatif --set", "aid-timing=i", &["aid-timing=instant"]),
            ("rest --until", "", &["fit", "whole"]),
        ] {
            let offered = completions.candidates(&completions.state().unwrap(), &shlex::split(before).unwrap(), word);
            assert_eq!(offered, expected, "{before} {word}");
        }
    }
}
