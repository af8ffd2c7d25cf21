//! Standard output and standard error.

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
    sync::Arc,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use schemars::JsonSchema;
use serde::Serialize;

use super::slips;
use crate::{
    commands::{Report, advised},
    error::{Error, ErrorKind, Result},
    ledger::Progress,
    printable::printable_json,
    text::{Page, Show, WIDTH},
};

/// Work that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(200);

pub struct Console {
    json: bool,
    bar: Option<ProgressBar>,
}

/// What standard error carries under `--json`.
#[derive(Serialize, JsonSchema)]
pub struct Failure<'a> {
    error: &'a Error,
}

impl Show for Failure<'_> {
    fn show(&self, page: &mut Page) {
        self.error.show(page);
    }
}

/// What standard error carries under `--json` when a command did its work, and could not say so.
#[derive(Serialize, JsonSchema)]
pub struct Warning {
    warning: String,
}

impl Show for Warning {
    fn show(&self, page: &mut Page) {
        page.line(format!("warning: {}", self.warning));
    }
}

impl Console {
    pub fn new(json: bool) -> Self {
        Self { json, bar: io::stderr().is_terminal().then(ProgressBar::hidden) }
    }

    pub fn is_screen(&self) -> bool {
        !self.json && io::stdout().is_terminal()
    }

    pub fn progress(&self) -> Option<Progress> {
        let (bar, start) = (self.bar.clone()?, Instant::now());
        Some(Arc::new(move |done, total| {
            if start.elapsed() > PATIENCE {
                if bar.is_hidden() {
                    bar.set_style(
                        ProgressStyle::with_template("{bar:40} {percent:>3}%").expect("the template is valid"),
                    );
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.set_length(total);
                bar.set_position(done);
            }
        }))
    }

    pub fn answer(&self, report: &dyn Report) -> Result<()> {
        self.clear_progress();
        if self.json {
            return self.write((printable_json(report.json().to_string()) + "\n").as_bytes());
        }
        let mut page = Page::new(
            terminal_size::terminal_size_of(io::stdout()).map_or(WIDTH, |(width, _)| usize::from(width.0).min(120)),
        );
        report.show(&mut page);
        forgiving(anstream::stdout().write_all(page.into_styled().as_bytes()))
    }

    /// For a command that has put an entry or a file on disk. It must not fail now, or a script would repeat it.
    pub fn answer_recorded(&self, report: &dyn Report) -> Result<()> {
        if let Err(error) = self.answer(report) {
            self.warn(format!("the command was carried out, but {error}"));
        }
        Ok(())
    }

    pub fn warn(&self, warning: String) {
        self.complain(&Warning { warning });
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        forgiving(io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
    }

    /// Lets `write` stream to standard output. A reader that stops early is no failure.
    pub fn stream(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut out = io::BufWriter::new(Pipe { is_closed: false });
        let result = write(&mut out);
        self.clear_progress();
        if out.get_ref().is_closed { Ok(()) } else { result }
    }

    pub fn fail(&self, error: &Error) -> ExitCode {
        self.complain(&Failure { error: &slips::for_shell(advised(error.clone())) });
        ExitCode::from(if error.kind() == ErrorKind::Usage { 2 } else { 1 })
    }

    fn complain(&self, complaint: &(impl Show + Serialize)) {
        self.clear_progress();
        let text = if self.json {
            printable_json(serde_json::to_string(complaint).unwrap_or_default()) + "\n"
        } else {
            let mut page =
                Page::new(terminal_size::terminal_size_of(io::stderr()).map_or(WIDTH, |(width, _)| width.0.into()));
            complaint.show(&mut page);
            page.into_styled()
        };
        let _ = anstream::stderr().write_all(text.as_bytes());
    }

    fn clear_progress(&self) {
        if let Some(bar) = self.bar.as_ref().filter(|bar| !bar.is_hidden()) {
            bar.finish_and_clear();
        }
    }
}

fn forgiving(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(unwritable(error)),
        _ => Ok(()),
    }
}

pub(super) fn unwritable(cause: impl std::fmt::Display) -> Error {
    Error::file(format!("the answer could not be written: {cause}"))
}

struct Pipe {
    is_closed: bool,
}

impl Pipe {
    fn watch<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.inspect_err(|error| self.is_closed |= error.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watch(io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.watch(io::stdout().flush())
    }
}
