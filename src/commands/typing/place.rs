//! Where in the grammar the next word of a line falls.

use std::{any::TypeId, path::PathBuf};

use clap::{Arg, Command};

use crate::rules::limits::Text;

/// The arguments whose words are joined into one text.
const PROSE: [&str; 4] = ["text", "title", "claim", "ruling"];

pub(super) const PREPOSITIONS: [&str; 2] = ["by", "from"];

/// How a word is to be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A word that is read as a shell would read it.
    Plain,
    /// One word of free text.
    Text,
    /// Free text that goes on over the next words.
    Prose,
    StatLine,
    Path,
}

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub command: &'a Command,
    is_root: bool,
    positionals: usize,
    /// The flag that takes the next word, and how many more it could take.
    flag: Option<(&'a Arg, usize)>,
    /// The `by` or `from` that the words before have ended in.
    preposition: Option<&'a str>,
    /// `--hp` or `--hd` has been given, so that what `add` takes is a name.
    pub has_hit_points: bool,
}

impl<'a> Place<'a> {
    pub fn start(root: &'a Command) -> Self {
        Self { command: root, is_root: true, positionals: 0, flag: None, preposition: None, has_hit_points: false }
    }

    pub fn after(root: &'a Command, words: &[String]) -> Self {
        let mut place = Self::start(root);
        words.iter().for_each(|word| place.step(word));
        place
    }

    /// Moves past `word`.
    pub fn step(&mut self, word: &str) {
        if let Some(flag) = self.flag_called(word) {
            let values = flag.get_num_args().map_or(0, |range| range.max_values());
            self.has_hit_points |= gives_hit_points(word);
            self.flag = (values > 0 && !word.contains('=')).then_some((flag, values));
        } else if let Some((flag, values)) = self.flag {
            self.flag = (values > 1).then_some((flag, values - 1));
        } else if let Some(inner) = self.command.find_subcommand(word).filter(|_| !self.is_verbless()) {
            *self = Self { is_root: false, ..Self::start(inner) };
        } else if !(self.is_root && word == "hpledger") && self.preposition != Some("from") {
            let takes_cause = self.takes_cause();
            self.preposition = PREPOSITIONS.into_iter().find(|known| takes_cause && word.eq_ignore_ascii_case(known));
            self.positionals += 1;
        }
    }

    /// Whether the line began with a creature.
    pub fn is_verbless(&self) -> bool {
        self.is_root && self.positionals > 0
    }

    pub fn is_first_word(&self) -> bool {
        self.is_root && self.positionals == 0 && self.flag.is_none()
    }

    pub fn follows_a_word(&self) -> bool {
        self.positionals > 0
    }

    /// Whether the next word could be a `by` or a `from` that says who or what did it.
    pub fn takes_cause(&self) -> bool {
        self.role() == Role::Plain && self.positionals > 0 && self.has_flag("by")
    }

    pub fn awaits_value(&self) -> bool {
        self.flag.is_some()
    }

    /// The command whose flags apply. A line without a verb is a blow or a cure.
    pub fn verb(&self) -> &'a Command {
        self.command.find_subcommand("damage").filter(|_| self.is_verbless()).unwrap_or(self.command)
    }

    fn has_flag(&self, long: &str) -> bool {
        self.verb().get_arguments().any(|arg| arg.get_long() == Some(long))
    }

    /// The flag that `word` is, as in `--by`, `-b` or `--by=Mira`.
    pub fn flag_called(&self, word: &str) -> Option<&'a Arg> {
        let name = word.split('=').next()?.strip_prefix('-')?;
        self.verb().get_arguments().find(|arg| match name.strip_prefix('-') {
            Some(long) => arg.get_long() == Some(long) || arg.get_all_aliases().unwrap_or_default().contains(&long),
            None => arg.get_short().is_some_and(|short| name.chars().eq([short])),
        })
    }

    /// The argument that takes the next word, if that is no flag.
    pub fn arg(&self) -> Option<&'a Arg> {
        let verb = self.verb();
        let takes_many = |arg: &&Arg| arg.get_num_args().is_some_and(|range| range.max_values() > 1);
        match (self.flag, self.preposition) {
            (Some((flag, _)), _) => Some(flag),
            (None, Some("by")) => self.flag_called("--by"),
            (None, Some(_)) => self.flag_called("--source"),
            (None, None) => {
                verb.get_positionals().nth(self.positionals).or(verb.get_positionals().last().filter(takes_many))
            }
        }
    }

    pub fn role(&self) -> Role {
        let Some(arg) = self.arg() else { return Role::Plain };
        let is_last = self.command.get_positionals().last().is_some_and(|last| last.get_id() == arg.get_id());
        match arg.get_id().as_str() {
            _ if self.flag.is_none() && self.preposition == Some("from") => Role::Prose,
            _ if is_last && self.command.get_name() == "add" => Role::StatLine,
            id if is_last && PROSE.contains(&id) => Role::Prose,
            _ => Role::of_value(arg),
        }
    }
}

impl Role {
    pub fn of_value(arg: &Arg) -> Self {
        match arg.get_value_parser().type_id() {
            id if id == TypeId::of::<Text>() => Self::Text,
            id if id == TypeId::of::<PathBuf>() => Self::Path,
            _ => Self::Plain,
        }
    }
}

pub(super) fn gives_hit_points(word: &str) -> bool {
    matches!(word.split('=').next(), Some("--hp" | "--hd"))
}

/// What the help calls an argument's value, such as `WHO... AMOUNT`.
pub(super) fn shape(arg: &Arg) -> String {
    arg.get_value_names().and_then(<[_]>::first).map_or(arg.get_id().as_str().to_uppercase(), ToString::to_string)
}
