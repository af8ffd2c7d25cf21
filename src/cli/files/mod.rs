//! The commands that make, read or check files.

mod grammar;

use std::{
    fs::File,
    io::{self, BufWriter, Read},
    path::Path,
};

use schemars::JsonSchema;
use serde::Serialize;

pub use self::grammar::Files;
use super::{Shell, interrupt::tidy_if_interrupted};
use crate::{
    commands::{Init, Script, TypedPoint},
    english::{count, list},
    error::{Error, ErrorKind, Result},
    export,
    export::{Export, Format},
    ledger::Ledger,
    rules::Seq,
    store::{NewFile, Seal, inaccessible, is_database},
    text::{Page, Show},
    views,
    views::{Receipt, corrected_since},
};

/// A file just written.
#[derive(Serialize, JsonSchema)]
pub struct Written {
    file: String,
    /// The last entry in it.
    entry: Seq,
    seal: Seal,
    /// The later corrections that reach into what that seal vouches for.
    corrected_since: Vec<Seq>,
    #[serde(skip)]
    holding: String,
}

impl Show for Written {
    fn show(&self, page: &mut Page) {
        page.line(format!("Wrote {}: {}.", self.file, self.holding));
        page.line(format!("Seal {}", self.seal));
        if let Some(caveat) = corrected_since(&self.corrected_since) {
            page.line(caveat);
        }
    }
}

/// A backup put in a ledger's place.
#[derive(Serialize, JsonSchema)]
pub struct Restored {
    #[serde(flatten)]
    written: Written,
    /// The new names of the ledger that was there, and of its side files.
    set_aside: Vec<String>,
}

impl Show for Restored {
    fn show(&self, page: &mut Page) {
        if !self.set_aside.is_empty() {
            page.line(format!("What was there is kept as {}.", list(&self.set_aside, "and")));
        }
        self.written.show(page);
    }
}

impl Written {
    fn new(path: &Path, seal: Seal, holding: String) -> Self {
        Self { file: path.display().to_string(), entry: seal.entry(), seal, corrected_since: Vec::new(), holding }
    }
}

fn wrote(shell: Shell, path: &Path, seal: Seal, holding: String) -> Result<()> {
    shell.console.answer_recorded(&Written::new(path, seal, holding))
}

pub(super) fn obey(shell: Shell, command: Files) -> Result<()> {
    tidy_if_interrupted();
    match command {
        Files::RestoreBackup { backup } => restore_backup(shell, &backup),
        Files::Verify { seal, rebuild } => verify(shell, seal.as_ref(), rebuild),
        Files::Proof { archive, seal, who } => {
            shell.console.answer(&views::prove(export::evidence(input(&archive)?.0, &seal)?, who.as_ref())?)
        }
        Files::Fork { point, new_file, as_recorded } => fork(shell, &point, as_recorded, &new_file),
        Files::Backup { new_file } => backup(shell, &new_file),
        Files::Export(options) => export(shell, &options),
        Files::Import { archive } => import(shell, &archive),
    }
}

pub(super) fn init(shell: Shell, init: &Init) -> Result<()> {
    tidy_if_interrupted();
    let begin = |ledger: &mut Ledger| ledger.begin(&init.begin()).and_then(|recorded| Receipt::new(ledger, &recorded));
    shell.console.answer_recorded(&Ledger::create(shell.path(), shell.operator()?, begin)?)
}

pub(super) fn run(shell: Shell, source: &Path) -> Result<()> {
    let script = Script::read(input(source)?.0)?;
    let run = |ledger: &mut Ledger| script.run(ledger, shell.flags.yes);
    let transcript = if script.begins_campaign() {
        tidy_if_interrupted();
        Ledger::create(shell.path(), shell.operator()?, run)?
    } else {
        let mut ledger = shell.open()?;
        let before = ledger.head()?;
        let transcript = run(&mut ledger)?;
        if ledger.head() == Ok(before) {
            return shell.console.answer(&transcript);
        }
        transcript
    };
    shell.console.answer_recorded(&transcript)
}

fn verify(shell: Shell, seal: Option<&Seal>, rebuild: bool) -> Result<()> {
    let mut ledger = shell.open()?;
    if rebuild {
        ledger.rebuild_snapshots()?;
    }
    shell.console.answer(&ledger.verify(seal)?)
}

fn fork(shell: Shell, point: &TypedPoint, as_recorded: bool, path: &Path) -> Result<()> {
    let ledger = shell.open()?;
    let (end, seal) = ledger.fork(point.point(&ledger)?, as_recorded, path)?;
    let carried = match seal.entry().0 - end.0 {
        0 => String::new(),
        later => format!(", and {} about it", count(later, "later entry")),
    };
    wrote(shell, path, seal, format!("the history up to {end}{carried}"))
}

fn backup(shell: Shell, path: &Path) -> Result<()> {
    let verified = shell.open()?.backup(path)?;
    wrote(shell, path, verified.seal, format!("a verified copy of {}", count(verified.entries, "entry")))
}

fn restore_backup(shell: Shell, backup: &Path) -> Result<()> {
    let restored = Ledger::open(backup, shell.operator()?).and_then(|backup| backup.restore_to(shell.path()));
    let (verified, set_aside) = restored.map_err(|error| match error.kind() {
        ErrorKind::Damaged => error.try_this("nothing was changed: try an earlier backup"),
        _ if !backup.is_file() => error.try_this("name a file that `backup` wrote"),
        _ => error,
    })?;
    let holding = format!("a verified copy of the {} in {}", count(verified.entries, "entry"), backup.display());
    shell.console.answer_recorded(&Restored {
        written: Written::new(shell.path(), verified.seal, holding),
        set_aside: set_aside.iter().map(|file| file.display().to_string()).collect(),
    })
}

fn import(shell: Shell, archive: &Path) -> Result<()> {
    let (archive, bytes) = input(archive)?;
    let seal = export::import(archive, bytes, shell.path(), shell.operator()?)?;
    let entries = count(seal.entry().0, "entry");
    wrote(shell, shell.path(), seal, entries)
}

fn export(shell: Shell, options: &grammar::Export) -> Result<()> {
    let output = options.output.as_deref().filter(|path| *path != Path::new("-"));
    let format = options.format.map_or_else(|| output.map_or(Ok(Format::Jsonl), Format::of_path), Ok)?;
    let ledger = shell.open()?;
    let export = Export { format, at: options.when.at(&ledger)?, session: options.session, players: options.players };
    let Some(path) = output else { return shell.console.stream(|out| export.write(&ledger, out).map(drop)) };
    match path.metadata() {
        Ok(found) if !found.is_file() || is_database(path) => {
            let what = if found.is_file() { "a ledger or another database" } else { "not an ordinary file" };
            return Err(Error::refused(format!("{} is {what}, and an export never replaces one", path.display()))
                .try_this("choose another name"));
        }
        Ok(_) if !shell.flags.yes => {
            return Err(Error::unconfirmed(format!("{} already exists, and would be replaced", path.display())));
        }
        _ => {}
    }
    let file = NewFile::draft(path)?.no_more_open_than(path).no_more_open_than(ledger.path());
    let end = export.write(&ledger, &mut BufWriter::with_capacity(1 << 16, file.file()))?;
    let (seal, corrected_since) = (ledger.seal(end)?, ledger.corrections_to_seal(end, ledger.head()?)?);
    let holding = format!("the history up to {end}{}", if export.players { ", for the players" } else { "" });
    file.finish(shell.flags.yes)?;
    shell.console.answer_recorded(&Written { corrected_since, ..Written::new(path, seal, holding) })
}

/// A file or standard input, and its length where that is known.
fn input(path: &Path) -> Result<(Box<dyn Read>, u64)> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), 0));
    }
    let file = File::open(path).map_err(|error| match inaccessible("read", path, error) {
        unexplained if unexplained.hint().is_none() => unexplained.try_this("check the name"),
        explained => explained,
    })?;
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    Ok((Box::new(file), length))
}
