//! Hints for slips at the command line: a verb left out, and what cmd.exe and PowerShell do to a command before the
//! program sees it.

use std::path::{Path, PathBuf};

use clap::{
    CommandFactory, Parser,
    error::{ContextKind, ErrorKind as ClapKind},
};

use super::{
    USUAL_LEDGER,
    grammar::{Cli, Verb},
};
use crate::{
    commands::Shorthand,
    error::{Error, ErrorKind},
    ledger::{Ledger, Operator},
    quoting::Quoting,
    rules::is_verb,
};

const LOST_ENTRY: &str = "PowerShell drops #14 and all that follows it, so write 14";
const LOST_GROUP: &str = "PowerShell drops @party, so write party or \"@party\"";

/// `error`, with the command that was probably meant if the line starts with a creature, as it may at the prompt.
pub(super) fn for_want_of_a_verb(error: Error) -> Error {
    let advice = || {
        let matches = Cli::command().allow_external_subcommands(true).try_get_matches().ok()?;
        let (first, rest) = matches.subcommand().filter(|(first, _)| !is_verb(first))?;
        let rest = rest.get_raw("").into_iter().flatten().map(|word| word.to_string_lossy().into_owned());
        let words: Vec<_> = [first.to_owned()].into_iter().chain(rest).collect();
        let path = matches.get_one::<PathBuf>("file").map_or(Path::new(USUAL_LEDGER), PathBuf::as_path);
        let ledger = Ledger::open(path, Operator::from_env().ok()?).ok()?;
        Shorthand::of(&words, &ledger.state(ledger.now().ok()?).ok()?).advice()
    };
    advice().into_iter().fold(error, Error::try_this)
}

/// `error`, with a hint that suits the shell that started the program.
pub(super) fn for_shell(error: Error) -> Error {
    match Quoting::SHELL {
        Quoting::Posix => error,
        Quoting::Windows => {
            on_windows(error, &Vec::from_iter(std::env::args_os().map(|word| word.to_string_lossy().into_owned())))
        }
    }
}

fn on_windows(error: Error, arguments: &[String]) -> Error {
    if let Some(meant) = in_single_quotes(arguments, &error) {
        return error.try_this(format!("single quotes do not quote in cmd.exe: write \"{meant}\""));
    }
    let lost = match Cli::try_parse_from(arguments) {
        // Their lines never passed through the shell.
        Ok(Cli { verb: Some(Verb::Play | Verb::Run { .. }), .. }) => return error,
        Ok(_) => error.to_string().starts_with("both a target and").then_some(LOST_GROUP),
        Err(unparsed) => lost_argument(&unparsed),
    };
    let hints = error.hint().map(|hint| Quoting::Windows.retold(hint)).into_iter().chain(lost.map(String::from));
    match hints.reduce(|own, lost| format!("{own}. {lost}")) {
        Some(hint) => error.try_this(hint),
        None => error,
    }
}

/// The text of a quotation that arrived with its quotes, where that can be the cause of `error`.
fn in_single_quotes(arguments: &[String], error: &Error) -> Option<String> {
    let from_opening = &arguments[arguments.iter().position(|word| word.starts_with('\''))?..];
    let words = &from_opening[..=from_opening.iter().position(|word| word.ends_with('\''))?];
    let is_cause = error.kind() == ErrorKind::Usage
        || words.iter().any(|word| word.contains('\'') && error.to_string().contains(word));
    is_cause.then(|| words.join(" ").trim_matches('\'').to_owned())
}

fn lost_argument(unparsed: &clap::Error) -> Option<&'static str> {
    let wanted = unparsed.get(ContextKind::InvalidArg)?.to_string();
    let entries: &[&str] = match unparsed.kind() {
        ClapKind::MissingRequiredArgument => &["<N>", "<N|WHO>", "<M>", "<POINT>"],
        // After most flags, N is a count or a score.
        ClapKind::InvalidValue | ClapKind::WrongNumberOfValues => &["<M>", "<POINT>", "<COMMAND>", "--void"],
        _ => return None,
    };
    let is_entry = entries.iter().any(|entry| wanted.contains(entry));
    is_entry.then_some(LOST_ENTRY).or(wanted.contains("<WHO>").then_some(LOST_GROUP))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The hint for `error`, of a command whose words arrived as in `line`.
    fn hint(line: &str, error: Error) -> Option<String> {
        let arguments: Vec<_> = format!("hpledger {line}").split(' ').map(String::from).collect();
        on_windows(error, &arguments).hint().map(String::from)
    }

    #[test]
    fn single_quotes_are_blamed_only_where_they_can_be_the_cause() {
        let blamed = |meant| Some(format!("single quotes do not quote in cmd.exe: write \"{meant}\""));
        assert_eq!(hint("damage 'gob*' 3", Error::refused("no creature matches \"'gob*'\"")), blamed("gob*"));
        assert_eq!(hint("add 'Sir Aldric' --hp 3", Error::usage("one word too many")), blamed("Sir Aldric"));
        assert_eq!(hint("damage Ann 3 --source 'club'", Error::refused("Ann is dead")), None);
        assert_eq!(hint("note 'tis so", Error::usage("too long")), None);
    }

    #[test]
    fn a_missing_entry_or_target_may_have_been_swallowed() {
        for (line, lost) in [
            ("void", Some(LOST_ENTRY)),
            ("dispute open", Some(LOST_ENTRY)),
            ("move 3 --after", Some(LOST_ENTRY)),
            ("status --at", Some(LOST_ENTRY)),
            ("whatif --void", Some(LOST_ENTRY)),
            ("whatif --amend", Some(LOST_ENTRY)),
            ("dismiss", Some(LOST_GROUP)),
            ("damage Ann 3 --except", Some(LOST_GROUP)),
            ("add Ann --level", None),
            ("void 14", None),
        ] {
            assert_eq!(hint(line, Error::usage("it is missing")).as_deref(), lost, "{line}");
        }
    }

    #[test]
    fn the_prompt_and_scripts_keep_their_own_quoting() {
        let all = || Error::refused("ambiguous").try_this("all of them ('gob*')");
        assert_eq!(hint("damage gob 3", all()).unwrap(), "all of them (\"gob*\")");
        assert_eq!([hint("play", all()).unwrap(), hint("run a.hp", all()).unwrap()], ["all of them ('gob*')"; 2]);
    }
}
