//! The prompt for the table.

mod editor;
mod keyboard;

use std::{any::Any, collections::VecDeque, io::IsTerminal};

use clap::Subcommand;
use rustyline::{CompletionType, Config, Editor, error::ReadlineError, history::FileHistory};

use self::editor::Assistant;
use super::{Shell, console::Console, grammar::Verb, help, private_folder};
use crate::{
    commands,
    commands::{
        Flags, Line, LineParser, Parsed, Request,
        typing::{Grammar, Reading},
    },
    english::count,
    error::{Error, ErrorKind, Result},
    printable::printable,
    rules::{Condition, FOES},
    store::Seal,
    text::Show,
    views,
    views::{CorrectionReceipt, CreatureStatus, Place, Receipt, Status},
};

const NOTHING_DONE: &[u8] = b"Nothing was done.\n";

#[derive(Debug, Subcommand)]
pub(super) enum Typed {
    #[command(flatten)]
    Verb(Verb),
    /// Leave the prompt; everything is already saved
    #[command(visible_aliases = ["q", "exit"])]
    Quit,
}

struct Prompt<'a> {
    shell: Shell<'a>,
    /// Somebody is at a terminal.
    is_live: bool,
    editor: Editor<Assistant<'a>, FileHistory>,
    grammar: &'a Grammar,
    parser: LineParser<Typed>,
    /// Lines that have been entered, and not yet obeyed.
    waiting: VecDeque<String>,
}

enum Next {
    Continue,
    Quit,
}

pub(super) fn play(shell: Shell) -> Result<()> {
    let is_live = std::io::stdin().is_terminal();
    let opening = status(shell)?;
    let grammar = &Grammar::of::<Typed>().at_home(dirs::home_dir());
    let config = Config::builder().completion_type(CompletionType::List).max_history_size(1000).map_err(broken)?;
    let mut editor = Editor::with_config(config.build()).map_err(broken)?;
    if is_live {
        shell.console.answer(&opening)?;
        shell.console.write(b"Tab completes, help lists the commands, and quit leaves.\n")?;
        editor.set_helper(Some(Assistant::new(shell.path(), grammar)));
    }
    let family = shell.open()?.first_rules()?.family;
    let parser = LineParser::new().adapted(|grammar| help::for_prompt(grammar, family));
    Prompt { shell, is_live, editor, grammar, parser, waiting: VecDeque::new() }.run()
}

impl Prompt<'_> {
    fn run(mut self) -> Result<()> {
        // The prompt is of use without a history, so failing to keep one is not worth a word.
        let history = private_folder().ok().filter(|_| self.is_live).map(|folder| folder.join("history"));
        history.iter().for_each(|history| drop(self.editor.load_history(history)));
        loop {
            let typed = match self.editor.readline(&self.label()) {
                Ok(typed) => typed,
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => return Ok(()),
                Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                    self.shell.console.fail(&Error::usage("that line is not UTF-8 text"));
                    continue;
                }
                Err(error) => return Err(broken(error)),
            };
            let _ = self.editor.add_history_entry(&typed);
            history.iter().for_each(|history| drop(self.editor.append_history(history)));
            self.waiting.extend(self.grammar.lines(&typed));
            while let Some(line) = self.waiting.pop_front() {
                match self.obey(&line) {
                    Ok(Next::Quit) => return Ok(()),
                    Ok(Next::Continue) => {}
                    Err(error) => drop(self.shell.console.fail(&error)),
                }
            }
        }
    }

    fn label(&self) -> String {
        if !self.is_live {
            return String::new();
        }
        status(self.shell).map_or_else(|_| "> ".into(), |status| label(&status))
    }

    fn obey(&mut self, line: &str) -> Result<Next> {
        // A ledger that cannot be read must not stand in the way of `quit`, `help` or putting it right.
        let present = self.shell.open().and_then(|ledger| {
            let now = ledger.now()?;
            Ok((ledger.state(now)?, ledger.seal(now.end)?))
        });
        let (state, seal) = present.ok().unzip();
        let Reading { words, doubt } = self.grammar.read(line, &state.unwrap_or_default())?;
        match doubt {
            Some(doubt) if self.is_live => return Err(doubt),
            Some(doubt) => self.shell.console.warn(format!(
                "{doubt}, and is taken for the creature, as it always was; write `/{}` for the command",
                line.trim()
            )),
            None => {}
        }
        if words.is_empty() {
            return Ok(Next::Continue);
        }
        let (flags, verb) = match self.parser.parse(words)? {
            Parsed::Help(help) => return Ok(help.print().map_or(Next::Quit, |()| Next::Continue)),
            Parsed::Command(Line { command: Typed::Quit, .. }) => return Ok(Next::Quit),
            Parsed::Command(Line { command: Typed::Verb(verb), .. }) if verb.takes_over_terminal() => {
                return Err(Error::usage("that needs a terminal of its own")
                    .try_this("run it in another; both see the same ledger"));
            }
            Parsed::Command(Line { flags, command: Typed::Verb(verb) }) => (flags, verb),
        };
        let flags = Flags { json: flags.json || self.shell.flags.json, yes: flags.yes || self.shell.flags.yes };
        let console = Console::new(flags.json);
        if let Err(error) = self.carry_out(Shell { flags, console: &console, ..self.shell }, verb, seal.as_ref()) {
            console.fail(&error);
        }
        Ok(Next::Continue)
    }

    /// `seal` is where the ledger stood before anything was shown, which is what a yes agrees to.
    fn carry_out<'a>(&mut self, mut shell: Shell<'a>, verb: Verb, seal: Option<&'a Seal>) -> Result<()> {
        if let Some(preview) = self.doubtful_correction(shell, &verb) {
            if !self.agrees(&preview.plain(), "Go ahead?")? {
                return shell.console.write(NOTHING_DONE);
            }
            // The preview has shown its conflicts too.
            (shell.agreed_at, shell.flags.yes) = (seal, !preview.conflicts.is_empty());
        }
        let objection = match self.obey_verb(shell, verb.clone()) {
            Err(objection) if objection.kind() == ErrorKind::Unconfirmed => objection,
            result => return result,
        };
        if !self.agrees(&format!("Careful: {}\n", printable(&objection.to_string())), "Go ahead?")? {
            return shell.console.write(NOTHING_DONE);
        }
        self.obey_verb(Shell { flags: Flags { yes: true, ..shell.flags }, agreed_at: seal, ..shell }, verb)
    }

    /// The preview of a correction that has warnings, if there is somebody to ask.
    fn doubtful_correction(&self, shell: Shell, verb: &Verb) -> Option<CorrectionReceipt> {
        let Verb::Request(request) = verb else { return None };
        let ledger = (self.is_live && !shell.flags.yes && request.records()).then(|| shell.open().ok())??;
        commands::preview(&ledger, request).ok().filter(|preview| !preview.warnings.is_empty())
    }

    fn obey_verb(&mut self, shell: Shell, verb: Verb) -> Result<()> {
        let Verb::Request(request) = verb else { return shell.run(verb) };
        let report: Box<dyn Any> = shell.request(*request)?;
        // Where more lines were pasted, they say what comes next.
        let may_offer = self.is_live && shell.console.is_screen() && self.waiting.is_empty();
        match report.downcast_ref::<Receipt>().filter(|_| may_offer) {
            Some(receipt) => self.offer_to_clear(shell, receipt),
            None => Ok(()),
        }
    }

    fn offer_to_clear(&mut self, shell: Shell, receipt: &Receipt) -> Result<()> {
        let foes = receipt.battle.as_ref().map_or(0, |battle| battle.foes_left.len());
        if foes == 0 || !self.agrees("", &format!("Clear {} from the roster?", count(foes, "foe")))? {
            return Ok(());
        }
        let words = vec!["dismiss".into(), format!("@{FOES}")];
        let dismiss = LineParser::<Request>::new().parse(words)?.into_line()?.command;
        Shell { agreed_at: Some(&receipt.seal), ..shell }.request(dismiss).map(drop)
    }

    fn agrees(&mut self, preamble: &str, question: &str) -> Result<bool> {
        let is_among = |answer: &str, words: &[&str]| words.contains(&answer.trim().to_lowercase().as_str());
        if !self.is_live {
            self.shell.console.write(preamble.as_bytes())?;
            let answer = self.editor.readline(&format!("{question} [y/N] "));
            return Ok(answer.is_ok_and(|answer| is_among(&answer, &["y", "yes"])));
        }
        let Some(answer) = keyboard::ask(&format!("{preamble}{question} [y/N] ")).map_err(broken)? else {
            let passed_over = format!("{preamble}{question} No, since you had typed on.\n");
            return self.shell.console.write(passed_over.as_bytes()).map(|()| false);
        };
        // Somebody who types on without looking up loses nothing.
        if !is_among(&answer, &["y", "yes", "n", "no", ""]) {
            self.waiting.push_back(answer.trim_end().to_owned());
        }
        Ok(is_among(&answer, &["y", "yes"]))
    }
}

/// Read afresh for every line, so that entries made elsewhere are seen.
fn status(shell: Shell) -> Result<Status> {
    let ledger = shell.open()?;
    views::status(&ledger, ledger.now()?, &[])
}

/// "S3 day 4 10:20 r5 [turn: Mira; next: Orc ×3] [bleeding: Aldric -3, 2 monsters]> ".
fn label(status: &Status) -> String {
    let clock = status.now;
    let session = status.session.map(|session| format!("S{session} ")).unwrap_or_default();
    let round = status.round.map(|round| format!(" r{round}")).unwrap_or_default();
    let turns = turns(status).map(|turns| format!(" [{turns}]")).unwrap_or_default();
    let (party, monsters): (Vec<_>, Vec<_>) =
        status.creatures.iter().filter(|who| who.condition == Condition::Dying).partition(|who| !who.is_foe());
    let monsters = match &monsters[..] {
        [] => None,
        [only] => Some(only.name.clone()),
        several => Some(format!("{} monsters", several.len())),
    };
    let standing = |who: &&CreatureStatus| match who.tallies() {
        Some(saves) => format!("{} {}✓ {}✗", who.name, saves.successes, saves.failures),
        None => format!("{} {}", who.name, who.hp),
    };
    let plight = if status.creatures.iter().any(|who| who.tallies().is_some()) { "dying" } else { "bleeding" };
    let dying: Vec<_> = party.iter().map(standing).chain(monsters).collect();
    let dying = if dying.is_empty() { String::new() } else { format!(" [{plight}: {}]", dying.join(", ")) };
    let (day, time) = (status.dating.day(clock.day()), clock.time_of_day());
    printable(&format!("{session}{day} {time}{round}{turns}{dying}> ")).into_owned()
}

/// Whose turn it is and who is next, in few enough letters to leave room for the line.
fn turns(status: &Status) -> Option<String> {
    const WIDTH: usize = 16;
    let order = status.order_view();
    let is_party = |id: &u32| status.creatures.iter().any(|who| who.id == *id && !who.is_foe());
    let brief = |place: &Place| match place.creatures.len() {
        2.. if place.text.len() > WIDTH && place.creatures.iter().all(is_party) => {
            format!("{} of the party", place.creatures.len())
        }
        _ => editor::cut(place.text.clone(), WIDTH),
    };
    let parts = [("turn", order.now()), ("next", order.next())];
    let parts = parts.into_iter().filter_map(|(label, place)| Some(format!("{label}: {}", brief(place?))));
    parts.reduce(|turn, next| format!("{turn}; {next}"))
}

fn broken(error: impl std::fmt::Display) -> Error {
    Error::file(format!("the terminal failed: {error}"))
}
