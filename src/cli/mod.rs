//! The command line: parse, call, print.

mod console;
mod demo;
mod encounters;
mod files;
mod grammar;
mod help;
mod interrupt;
mod long_log;
mod manual;
#[cfg(feature = "web")]
mod open;
mod play;
mod roster;
#[cfg(feature = "web")]
mod serve;
mod slips;
#[cfg(all(test, feature = "web"))]
mod tests;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::CommandFactory;

use self::{
    console::Console,
    grammar::{Cli, Verb},
};
use crate::{
    commands,
    commands::{Flags, Parsed, Report, Request},
    error::{Error, Result},
    ledger::{Ledger, Operator},
    store::Seal,
};

const USUAL_LEDGER: &str = "campaign.hpl";

/// The whole of the `hpledger` program.
pub fn run_command_line() -> ExitCode {
    let parsed = commands::parse_words(&mut help::for_shell(Cli::command()), &Vec::from_iter(std::env::args_os()));
    // Bad usage is answered in JSON too, although the flags could not be parsed.
    let wants_json = || std::env::args_os().any(|word| word == "--json");
    let (console, result) = match parsed {
        Ok(Parsed::Command(Cli { file, flags, verb })) => {
            let console = Console::new(flags.json);
            let shell = Shell { file: file.as_deref(), flags, console: &console, agreed_at: None };
            let result = match verb {
                Some(verb) => shell.run(verb),
                None if flags.json => Err(Error::usage("a command is missing").try_this("--help lists the commands")),
                None => return help::welcome(shell.path()),
            };
            (console, result)
        }
        Ok(Parsed::Help(help)) => {
            let _ = help.print();
            return ExitCode::SUCCESS;
        }
        Err(error) => (Console::new(wants_json()), Err(slips::for_want_of_a_verb(error))),
    };
    result.map_or_else(|error| console.fail(&error), |()| ExitCode::SUCCESS)
}

/// What every command is run with.
#[derive(Clone, Copy)]
struct Shell<'a> {
    /// The ledger, if one was named.
    file: Option<&'a Path>,
    flags: Flags,
    console: &'a Console,
    /// The seal at which somebody said yes to the command. The yes holds for that history only.
    agreed_at: Option<&'a Seal>,
}

impl Shell<'_> {
    fn run(self, verb: Verb) -> Result<()> {
        if self.agreed_at.is_some() {
            self.check_agreement(&self.open()?)?;
        }
        match verb {
            Verb::Request(request) => {
                let ledger = self.open()?;
                match &*request {
                    Request::Log(log) if log.last.is_none() && long_log::is_needed(self, &ledger)? => {
                        long_log::stream(self, &ledger, log.when.at(&ledger)?, &log.filter(&ledger)?)
                    }
                    _ => self.answer(ledger, *request).map(drop),
                }
            }
            Verb::Init(init) => files::init(self, &init),
            Verb::Run { script } => files::run(self, &script),
            Verb::Files(command) => files::obey(self, command),
            Verb::Roster(roster) => roster::roster(self, &roster),
            Verb::Demo { rules } => demo::demo(self, rules),
            Verb::Play => play::play(self),
            #[cfg(feature = "web")]
            Verb::Serve(options) => serve::serve(self, &options),
            #[cfg(feature = "web")]
            Verb::Open(options) => open::open(self, &options),
            Verb::Completions { shell } => self.console.write(&manual::completions(shell)),
            Verb::Man => self.console.write(&manual::man_page()),
        }
    }

    /// Carries out `request`, and gives back the answer that was shown.
    fn request(self, request: Request) -> Result<Box<dyn Report>> {
        self.answer(self.open()?, request)
    }

    fn answer(self, mut ledger: Ledger, mut request: Request) -> Result<Box<dyn Report>> {
        if self.console.is_screen() {
            request.fit_to_screen();
        }
        let execute = |ledger: &mut Ledger| {
            self.check_agreement(ledger)?;
            match request.import() {
                Some(import) => Ok(Box::new(encounters::import_encounters(ledger, import)?) as Box<dyn Report>),
                None => commands::execute(ledger, &request, self.flags.yes),
            }
        };
        let report = if self.agreed_at.is_some() { ledger.transaction(execute) } else { execute(&mut ledger) }?;
        if request.records() { self.console.answer_recorded(&*report) } else { self.console.answer(&*report) }?;
        Ok(report)
    }

    fn check_agreement(&self, ledger: &Ledger) -> Result<()> {
        match self.agreed_at {
            Some(seal) if ledger.seal(ledger.head()?)? != *seal => {
                Err(Error::refused("the ledger changed while the question was open, so nothing was done")
                    .try_this("give the command again"))
            }
            _ => Ok(()),
        }
    }

    fn path(&self) -> &Path {
        self.file.unwrap_or(Path::new(USUAL_LEDGER))
    }

    fn operator(&self) -> Result<Operator> {
        Ok(Operator { progress: self.console.progress(), ..Operator::from_env()? })
    }

    fn open(&self) -> Result<Ledger> {
        Ledger::open(self.path(), self.operator()?)
    }
}

/// Where this user's prompt history and browser tokens are kept: away from the ledger, which gets shared.
fn private_folder() -> Result<PathBuf> {
    let base = dirs::state_dir()
        .or_else(dirs::data_local_dir)
        .ok_or_else(|| Error::file("there is no home folder").try_this("set HOME"))?;
    let folder = base.join("hpledger");
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder).map_err(|error| Error::io("create", &folder, error))?;
    Ok(folder)
}
