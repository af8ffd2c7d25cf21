//! Many commands, all or nothing.

use std::{collections::HashMap, io::Read};

use clap::Subcommand;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{Done, Init, Line, LineParser, Report, Request, line, perform};
use crate::{
    english::count,
    error::{Error, ErrorKind, Result},
    ledger::Ledger,
    lines::each_line,
    parallel,
    store::Seal,
    text::{Page, Show},
    views::Receipt,
};

/// A longer script answers with a summary, and with whatever its reading commands print.
const ANSWERED_LINES: usize = 1_000;

/// For a script with more lines than this, it pays to ready the file.
const BULK_LINES: usize = 1_000;

#[derive(Debug, Subcommand)]
enum ScriptCommand {
    Init(Init),
    #[command(flatten)]
    Request(Box<Request>),
}

pub struct Script {
    /// Each line's number, and its place in `commands`. Play repeats itself, so most share one.
    lines: Vec<(usize, usize)>,
    commands: Vec<Line<ScriptCommand>>,
    odd_spaces: OddSpaces,
}

/// The numbers of the lines with a space that parts no words. It may belong in a name, so it cannot be replaced.
#[derive(Default)]
struct OddSpaces(Vec<usize>);

impl OddSpaces {
    fn notice(&mut self, number: usize, text: &str) {
        if !text.is_ascii() && text.contains(is_odd_space) {
            self.0.push(number);
        }
    }

    /// `error`, as one in line `number`.
    fn explain(&self, error: Error, number: usize) -> Error {
        let is_misread = error.kind() == ErrorKind::Usage || error.to_string().contains(is_odd_space);
        let error = error.within(format!("line {number}"));
        match is_misread && self.0.contains(&number) {
            true => error.try_this("the line has a no-break space or the like: part its words with ordinary spaces"),
            false => error,
        }
    }
}

fn is_odd_space(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii()
}

#[derive(Serialize, JsonSchema)]
pub struct Transcript {
    /// How many entries the script recorded.
    pub recorded: u32,
    pub seal: Seal,
    /// Each command's answer. Past 1,000 lines, those of ordinary actions are left out.
    #[serde(serialize_with = "each_as_json")]
    #[schemars(with = "Vec<serde_json::Value>")]
    answers: Vec<Box<dyn Report>>,
}

impl Script {
    /// Reads to the end first, so that no lock is held while a pipe dawdles.
    pub fn read(source: impl Read) -> Result<Self> {
        let (mut lines, mut known, mut distinct) = (Vec::new(), HashMap::<String, Option<usize>>::new(), Vec::new());
        let mut odd_spaces = OddSpaces::default();
        each_line(source, |number, text| {
            odd_spaces.notice(number, text);
            if !known.contains_key(text) {
                let words = line::split(text)?;
                known.insert(text.to_owned(), (!words.is_empty()).then_some(distinct.len()));
                distinct.extend((!words.is_empty()).then_some((number, words)));
            }
            lines.extend(known[text].map(|index| (number, index)));
            Ok(())
        })?;
        let second_half = distinct.split_off(distinct.len() / 2);
        let (first, second) =
            parallel::both(|| parse_all(distinct, &odd_spaces), || parse_all(second_half, &odd_spaces));
        let mut commands = first?;
        commands.append(&mut second?);
        Ok(Self { lines, commands, odd_spaces })
    }

    /// It begins with `init`, and so needs a ledger that is being created.
    pub fn begins_campaign(&self) -> bool {
        matches!(self.commands.first(), Some(Line { command: ScriptCommand::Init(_), .. }))
    }

    pub fn run(&self, ledger: &mut Ledger, confirmed: bool) -> Result<Transcript> {
        ledger.transaction(|ledger| {
            if self.lines.len() > BULK_LINES {
                ledger.expect_bulk()?;
            }
            let (start, mut answers, progress) = (ledger.head()?, Vec::new(), ledger.operator.progress.take());
            for (done, &(number, index)) in self.lines.iter().enumerate() {
                let answer = self.answer(ledger, &self.commands[index], confirmed);
                answers.extend(answer.map_err(|error| self.odd_spaces.explain(error, number))?);
                if let Some(progress) = progress.as_ref().filter(|_| done % 1024 == 0) {
                    progress(done as u64, self.lines.len() as u64);
                }
            }
            let head = ledger.head()?;
            Ok(Transcript { recorded: head.0 - start.0, seal: ledger.seal(head)?, answers })
        })
    }

    fn answer(
        &self,
        ledger: &mut Ledger,
        line: &Line<ScriptCommand>,
        confirmed: bool,
    ) -> Result<Option<Box<dyn Report>>> {
        let done = match &line.command {
            ScriptCommand::Request(request) => perform(ledger, request, confirmed || line.flags.yes)?,
            ScriptCommand::Init(init) if ledger.head()?.0 == 0 => {
                Done::Recorded(Box::new(ledger.begin(&init.begin())?))
            }
            ScriptCommand::Init(_) => return Err(Error::usage("`init` can only be a script's first command")),
        };
        Ok(match done {
            Done::Recorded(_) if self.lines.len() > ANSWERED_LINES => None,
            Done::Recorded(recorded) => Some(Box::new(Receipt::new(ledger, &recorded)?)),
            Done::Reported(report) => Some(report),
        })
    }
}

fn parse_all(lines: Vec<(usize, Vec<String>)>, odd_spaces: &OddSpaces) -> Result<Vec<Line<ScriptCommand>>> {
    let mut parser = LineParser::new();
    let mut parse = |words| parser.parse(words)?.into_line();
    lines.into_iter().map(|(number, words)| parse(words).map_err(|error| odd_spaces.explain(error, number))).collect()
}

fn each_as_json<S: Serializer>(answers: &[Box<dyn Report>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(answers.iter().map(|answer| answer.json()))
}

impl Show for Transcript {
    fn show(&self, page: &mut Page) {
        self.answers.iter().for_each(|answer| answer.show(page));
        page.line(format!("Recorded {}. Seal {}", count(self.recorded, "entry"), self.seal));
    }
}
