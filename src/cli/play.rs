//! The prompt for the table.

use std::io::IsTerminal;

use clap::Subcommand;
use rustyline::{CompletionType, Config, Editor, error::ReadlineError, history::FileHistory};

use super::{Shell, complete::Completions, console::Console, grammar::Verb, private_folder};
use crate::{
    commands::{Flags, Line, LineParser, Parsed, split_typed},
    error::{Error, ErrorKind, Result},
    printable::printable,
    rules::{Condition, Kind, Rounds},
    views,
    views::Status,
};

#[derive(Debug, Subcommand)]
pub(super) enum Typed {
    #[command(flatten)]
    Verb(Verb),
    /// Leave the prompt; everything is already saved
    #[command(visible_aliases = ["q", "exit"])]
    Quit,
}

type Prompt = Editor<Completions, FileHistory>;

pub(super) fn play(shell: Shell) -> Result<()> {
    let is_live = std::io::stdin().is_terminal();
    let opening = status(shell)?;
    if is_live {
        shell.console.answer(&opening)?;
        shell.console.write(b"Tab completes, help lists the commands, and quit leaves.\n")?;
    }
    let config = Config::builder().completion_type(CompletionType::List).max_history_size(1000).map_err(broken)?;
    let mut prompt = Prompt::with_config(config.build()).map_err(broken)?;
    prompt.set_helper(Some(Completions::new(shell.path())));
    // The prompt is of use without a history, so failing to keep one is not worth a word.
    let history = private_folder().ok().filter(|_| is_live).map(|folder| folder.join("history"));
    history.iter().for_each(|history| drop(prompt.load_history(history)));
    let mut parser = LineParser::new();
    loop {
        let label =
            if is_live { status(shell).map_or_else(|_| "> ".into(), |status| label(&status)) } else { String::new() };
        let line = match prompt.readline(&label) {
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                shell.console.fail(&Error::usage("that line is not UTF-8 text"));
                continue;
            }
            Err(error) => return Err(broken(error)),
        };
        let _ = prompt.add_history_entry(&line);
        history.iter().for_each(|history| drop(prompt.append_history(history)));
        // A paste can bring several lines at once.
        for line in line.lines() {
            match obey(shell, &mut prompt, &mut parser, line) {
                Ok(Next::Quit) => return Ok(()),
                Ok(Next::Continue) => {}
                Err(error) => drop(shell.console.fail(&error)),
            }
        }
    }
}

enum Next {
    Continue,
    Quit,
}

fn obey(shell: Shell, prompt: &mut Prompt, parser: &mut LineParser<Typed>, line: &str) -> Result<Next> {
    let words = split_typed(line)?;
    if words.is_empty() {
        return Ok(Next::Continue);
    }
    let (flags, verb) = match parser.parse(words)? {
        Parsed::Help(help) => return Ok(help.print().map_or(Next::Quit, |()| Next::Continue)),
        Parsed::Command(Line { command: Typed::Quit, .. }) => return Ok(Next::Quit),
        Parsed::Command(Line { command: Typed::Verb(Verb::Play | Verb::Serve(_)), .. }) => {
            return Err(Error::usage("that needs a terminal of its own")
                .try_this("run it in another; both see the same ledger"));
        }
        Parsed::Command(Line { flags, command: Typed::Verb(verb) }) => (flags, verb),
    };
    let (json, yes) = (flags.json || shell.flags.json, flags.yes || shell.flags.yes);
    let console = Console::new(json);
    let run = |yes| Shell { flags: Flags { json, yes }, console: &console, ..shell }.run(verb.clone());
    let result = match run(yes) {
        Err(objection) if objection.kind() == ErrorKind::Unconfirmed => match agrees(shell, prompt, &objection)? {
            true => run(true),
            false => console.write(b"Nothing was done.\n"),
        },
        result => result,
    };
    if let Err(error) = result {
        console.fail(&error);
    }
    Ok(Next::Continue)
}

fn agrees(shell: Shell, prompt: &mut Prompt, objection: &Error) -> Result<bool> {
    let objection = printable(&objection.to_string()).into_owned();
    shell.console.write(format!("Careful: {objection}\n").as_bytes())?;
    Ok(prompt
        .readline("Go ahead? [y/N] ")
        .is_ok_and(|answer| ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())))
}

/// Read afresh for every line, so that entries made elsewhere are seen.
fn status(shell: Shell) -> Result<Status> {
    let ledger = shell.open()?;
    views::status(&ledger, ledger.now()?, &[])
}

/// "S3 day 4 10:20 r5 [Aldric -3, 2 monsters bleeding]> ".
fn label(status: &Status) -> String {
    let clock = Rounds(status.clock);
    let session = status.session.map(|session| format!("S{session} ")).unwrap_or_default();
    let round = status.round.map(|round| format!(" r{round}")).unwrap_or_default();
    let (party, monsters): (Vec<_>, Vec<_>) = status
        .creatures
        .iter()
        .filter(|who| who.condition == Condition::Dying)
        .partition(|who| who.kind == Kind::Character);
    let monsters = match &monsters[..] {
        [] => None,
        [only] => Some(only.name.clone()),
        several => Some(format!("{} monsters", several.len())),
    };
    let bleeding: Vec<_> = party.iter().map(|who| format!("{} {}", who.name, who.hp)).chain(monsters).collect();
    let bleeding = if bleeding.is_empty() { String::new() } else { format!(" [bleeding: {}]", bleeding.join(", ")) };
    printable(&format!("{session}day {} {}{round}{bleeding}> ", clock.day(), clock.time_of_day())).into_owned()
}

fn broken(error: ReadlineError) -> Error {
    Error::file(format!("the terminal failed: {error}"))
}
