//! Words that may have been meant for the flag before them: the `cy` of `--half bob cy`.

use clap::{ArgMatches, Args, FromArgMatches};

use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{Among, State, Who},
};

/// It reads where the other arguments stood, and so must be the first field of a command.
#[derive(Debug, Clone, Default)]
pub struct Strays(Vec<Stray>);

#[derive(Debug, Clone)]
struct Stray {
    flag: &'static str,
    /// The flag's values so far, and the loose words between them and this one.
    listed: Vec<String>,
    word: String,
}

impl Strays {
    /// Refuses a stray that is of no use among the `targets`, because the others name it already.
    pub fn check(&self, state: &State, targets: &[Who], flag: &str, flagged: &[Who]) -> Result<()> {
        let ids = |named: &[Who]| {
            state.find_all(named, Among::Living).map_or(Vec::new(), |found| found.iter().map(|who| who.id).collect())
        };
        let is_idle = |stray: &&Stray| {
            let who = Who::typed(&stray.word);
            let (mut others, own) = (targets.to_vec(), ids(std::slice::from_ref(&who)));
            if let Some(index) = others.iter().position(|other| *other == who) {
                others.remove(index);
            }
            let (others, flagged) = (ids(&others), ids(flagged));
            own.iter().all(|id| others.contains(id)) && own.iter().any(|id| !flagged.contains(id))
        };
        match self.0.iter().filter(|stray| stray.flag == flag).rfind(is_idle) {
            Some(stray) => Err(stray.refusal("is named twice, and could be meant for")),
            None => Ok(()),
        }
    }

    /// Refuses a stray that names a creature, in a command that has no other place for one.
    pub fn check_none(&self, state: &State) -> Result<()> {
        match self.0.iter().rfind(|stray| state.find_all(&[Who::typed(&stray.word)], Among::Living).is_ok()) {
            Some(stray) => Err(stray.refusal("stands alone, and could be meant for")),
            None => Ok(()),
        }
    }
}

impl Stray {
    fn refusal(&self, problem: &str) -> Error {
        let Self { flag, listed, word } = self;
        let listed: Vec<_> = listed.iter().map(|name| name.trim_matches(',')).collect();
        let (commas, repeated) = (listed.join(","), listed.join(&format!(" --{flag} ")));
        Error::refused(format!("{} {problem} --{flag}", quoted(word))).try_this(format!(
            "if it is, write `--{flag} {commas},{word}` or `--{flag} {repeated} --{flag} {word}`; if not, leave it out there"
        ))
    }
}

impl FromArgMatches for Strays {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let placed = |id: &str| -> Vec<(usize, String)> {
            let Ok(Some(values)) = matches.try_get_raw(id) else { return Vec::new() };
            matches
                .indices_of(id)
                .into_iter()
                .flatten()
                .zip(values.map(|value| value.to_string_lossy().into_owned()))
                .collect()
        };
        let mut strays = Vec::new();
        for flag in ["half", "resisted", "only", "except"] {
            for (place, value) in placed(flag) {
                let mut listed = vec![value];
                for (index, word) in [placed("words"), placed("length"), placed("title")].concat() {
                    if index == place + listed.len() {
                        strays.push(Stray { flag, listed: listed.clone(), word: word.clone() });
                        listed.push(word);
                    }
                }
            }
        }
        Ok(Self(strays))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|strays| *self = strays)
    }
}

impl Args for Strays {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}
