//! From a line of text to a command, or to an error in this program's own form.

use std::{error::Error as _, ffi::OsStr, marker::PhantomData};

use clap::{
    Args, CommandFactory, FromArgMatches, Parser, Subcommand,
    error::{ContextKind, ContextValue, ErrorKind as ClapKind},
};

use super::spaced;
use crate::{
    english::{nearest, quoted},
    error::{Error, Result},
    rules::limits,
};

/// They name files or take over the terminal.
const SHELL_ONLY: &[&str] = &[
    "init",
    "run",
    "demo",
    "verify",
    "proof",
    "fork",
    "export",
    "import",
    "roster",
    "backup",
    "restore-backup",
    "open",
    "play",
    "serve",
    "completions",
    "man",
];

#[derive(Debug, Clone, Copy, Default, Args)]
pub struct Flags {
    /// Answer in JSON
    #[arg(long, global = true, help_heading = "Global options")]
    pub json: bool,
    /// Go ahead despite conflicts, time that may kill, or a file to overwrite
    #[arg(long, short, global = true, help_heading = "Global options")]
    pub yes: bool,
}

#[derive(Debug, Parser)]
#[command(name = "hpledger", bin_name = "hpledger", no_binary_name = true, about = None, term_width = 80)]
pub struct Line<C: Subcommand> {
    #[command(flatten)]
    pub flags: Flags,
    #[command(subcommand)]
    pub command: C,
}

pub enum Parsed<T> {
    Command(T),
    /// Help or the version was asked for.
    Help(clap::Error),
}

impl<T> Parsed<T> {
    pub fn into_line(self) -> Result<T> {
        match self {
            Self::Command(line) => Ok(line),
            Self::Help(_) => Err(Error::usage("help is not available here").try_this("run `hpledger help`")),
        }
    }
}

/// Keeps the grammar, which takes longer to build than a line does to parse.
pub struct LineParser<C> {
    grammar: clap::Command,
    commands: PhantomData<C>,
}

impl<C: Subcommand> LineParser<C> {
    pub fn new() -> Self {
        Self { grammar: Line::<C>::command(), commands: PhantomData }
    }

    /// With the grammar changed in ways that leave its commands as they are, such as its help.
    pub fn adapted(self, adapt: impl FnOnce(clap::Command) -> clap::Command) -> Self {
        Self { grammar: adapt(self.grammar), ..self }
    }

    /// A line pasted from the manual may start with the program's name.
    pub fn parse(&mut self, words: Vec<String>) -> Result<Parsed<Line<C>>> {
        let skipped = usize::from(words.first().is_some_and(|word| word == "hpledger"));
        parse_words(&mut self.grammar, &words[skipped..])
    }
}

/// Words that `grammar` refuses get a second reading: without a `/` before the verb, and with spaced dice as one word.
pub fn parse_words<T: FromArgMatches>(grammar: &mut clap::Command, words: &[impl AsRef<OsStr>]) -> Result<Parsed<T>> {
    let matches = grammar.try_get_matches_from_mut(words.iter().map(AsRef::as_ref));
    let failure = match matches.and_then(|mut matches| T::from_arg_matches_mut(&mut matches)) {
        Err(failure) if failure.use_stderr() => failure,
        parsed => return understand(parsed),
    };
    let texts = words.iter().map(|word| word.as_ref().to_str().map(String::from)).collect::<Option<Vec<_>>>();
    match texts.and_then(|words| without_slash(&words, &failure).or_else(|| spaced::joined(&words))) {
        Some(words) => parse_words(grammar, &words),
        None => understand(Err(failure)),
    }
}

fn without_slash(words: &[String], failure: &clap::Error) -> Option<Vec<String>> {
    let typed = failure.get(ContextKind::InvalidSubcommand)?.to_string();
    let verb = typed.strip_prefix('/').filter(|verb| verb.starts_with(char::is_alphabetic))?;
    let place = words.iter().position(|word| *word == typed)?;
    Some([&words[..place], &[verb.into()], &words[place + 1..]].concat())
}

/// The words of a line, which may have shell quoting and a `#` comment.
pub(super) fn split(line: &str) -> Result<Vec<String>> {
    check_length(line)?;
    shlex::split(line).ok_or_else(unclosed_quotation)
}

pub(super) fn check_length(line: &str) -> Result<()> {
    if line.len() > limits::LINE_BYTES {
        return Err(Error::refused("the line is past the limit of 1 MiB"));
    }
    Ok(())
}

pub(super) fn unclosed_quotation() -> Error {
    Error::usage("a quotation is not closed")
        .try_this("put text that has an apostrophe in double quotes: \"Mira's mace\"")
}

/// As [`split`], but as people type at a prompt: `#14` is an entry's number, and the apostrophe in
/// `Mira's` opens no quotation.
pub fn split_typed(line: &str) -> Result<Vec<String>> {
    // Unicode sets these two aside for a program's own use.
    const HASH: char = '\u{fdd0}';
    const APOSTROPHE: char = '\u{fdd1}';
    let hide = |(index, c): (usize, char)| match c {
        '#' if line[index + 1..].starts_with(|next: char| next.is_ascii_digit()) => HASH,
        '\'' if line[..index].ends_with(char::is_alphabetic) && line[index + 1..].starts_with(char::is_alphabetic) => {
            APOSTROPHE
        }
        _ => c,
    };
    let words = split(&line.char_indices().map(hide).collect::<String>())?;
    Ok(words.iter().map(|word| word.replace(HASH, "#").replace(APOSTROPHE, "'")).collect())
}

pub fn understand<T>(parsed: Result<T, clap::Error>) -> Result<Parsed<T>> {
    let error = match parsed {
        Ok(command) => return Ok(Parsed::Command(command)),
        Err(help) if !help.use_stderr() => return Ok(Parsed::Help(help)),
        Err(error) => error,
    };
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    if let Some(own) = error.source().and_then(|source| source.downcast_ref::<Error>()) {
        let argument = context(ContextKind::InvalidArg);
        return Err(match argument.split(' ').next().filter(|flag| flag.starts_with("--")) {
            Some(flag) => own.clone().within(flag),
            None => own.clone(),
        });
    }
    let verb = context(ContextKind::InvalidSubcommand);
    match (error.kind(), error.get(ContextKind::SuggestedSubcommand)) {
        (ClapKind::InvalidSubcommand, _) if SHELL_ONLY.contains(&verb.as_str()) => {
            Err(Error::usage(format!("`{verb}` is not available here"))
                .try_this(format!("run `hpledger {verb}` at the command line")))
        }
        (ClapKind::InvalidSubcommand, similar) => {
            let similar = if let Some(ContextValue::Strings(similar)) = similar { &similar[..] } else { &[] };
            let near = nearest(&verb, similar.iter().map(String::as_str).filter(|name| name.len() > 1));
            let hint = near.map_or("`help` lists the commands".into(), |near| format!("did you mean {near}?"));
            Err(Error::usage(format!("there is no command called {}", quoted(&verb))).try_this(hint))
        }
        (ClapKind::MissingRequiredArgument, _) if context(ContextKind::InvalidArg) == "--force" => {
            Err(Error::usage("after the command, --reason goes only with --force")
                .try_this("the reason for `amend` or `insert` comes before the command"))
        }
        _ => Err(reworded(&error)),
    }
}

/// Whether all that `error` says is that the line lacks an argument, which may be yet to be typed.
pub fn lacks_an_argument(error: &Error) -> bool {
    ["required argument", "value is required"].iter().any(|words| error.to_string().contains(words))
}

/// Clap's paragraphs, as one message and one hint.
fn reworded(error: &clap::Error) -> Error {
    let rendered = error.render().to_string();
    let paragraphs: Vec<String> =
        rendered.split("\n\n").map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let find = |label| paragraphs.iter().find_map(|paragraph| paragraph.strip_prefix(label));
    let message: String = find("error: ").unwrap_or("a command is missing").chars().take(400).collect();
    let hint = match (find("tip: "), find("Usage: ")) {
        (Some(tip), _) if !tip.starts_with("to pass") => tip.split(" tip: ").next().unwrap_or(tip).to_owned(),
        (_, Some(usage)) => format!("the form is `{usage}`; --help says more"),
        _ => "--help shows the form, with an example".into(),
    };
    Error::usage(message).try_this(hint)
}

pub(super) fn not_a_game_command(verb: &str) -> Error {
    Error::usage(format!("{} is not something that happens in the game", quoted(verb)))
        .try_this("give a command such as damage, cast, aid or rest")
}
