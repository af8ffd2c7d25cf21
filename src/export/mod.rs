//! History going out: archives, spreadsheets, chronicles and recaps. An archive is also read back here.

mod archive;
mod chronicle;
mod escape;
mod html;
mod live_recap;
mod markdown;
mod players_archive;
mod recap;
mod spreadsheet;

use std::{io::Write, path::Path};

#[cfg(test)]
pub use archive::ArchiveLine;
pub use archive::import;
pub use live_recap::recap_for;
pub use players_archive::evidence;

use crate::{
    error::{Error, ErrorKind, Result},
    ledger::{At, Ledger, Replay, Viewpoint},
    rules::Seq,
    views::{self, Audience, Backdrop, Narrator},
};

/// The colours and chart styles that the HTML export and the browser share.
pub const THEME: &str = concat!(include_str!("style/theme.css"), include_str!("style/chart.css"));

/// A form that a campaign can be exported in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The lossless archive or, for the players, one whose secret entries are closed
    Jsonl,
    /// One row per effect
    Csv,
    /// A chronicle for a wiki
    Markdown,
    /// A chronicle with charts and tallies, in one file
    Html,
    /// The CSV after a byte order mark, so that Excel keeps its accents
    ExcelCsv,
    /// The last session, or the one asked for, in under 2,000 characters of Markdown
    Recap,
}

impl Format {
    pub(crate) fn of_path(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("jsonl" | "ndjson") => Ok(Self::Jsonl),
            Some("csv") => Ok(Self::Csv),
            Some("md" | "markdown") => Ok(Self::Markdown),
            Some("html" | "htm") => Ok(Self::Html),
            _ => Err(Error::usage(format!("the name {} does not say which format is meant", path.display()))
                .try_this("end it in .jsonl, .csv, .md or .html, or add --format")),
        }
    }
}

/// What to export. [`Export::new`] gives the whole campaign, for the game master.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The form to write.
    pub format: Format,
    /// Where the story stops.
    pub at: At,
    /// Only this session.
    pub session: Option<u32>,
    /// Tell only what the players may know.
    pub players: bool,
}

impl Export {
    /// The whole campaign in `format`.
    pub fn new(format: Format) -> Self {
        Self { format, at: At::NOW, session: None, players: false }
    }

    /// What to call the file: `chronicle-session-3-players.html`.
    pub fn file_name(&self) -> String {
        let (stem, extension) = match self.format {
            Format::Jsonl => ("campaign", "jsonl"),
            Format::Csv | Format::ExcelCsv => ("campaign", "csv"),
            Format::Markdown => ("chronicle", "md"),
            Format::Html => ("chronicle", "html"),
            Format::Recap => ("recap", "md"),
        };
        let session = self.session.map(|session| format!("-session-{session}")).unwrap_or_default();
        format!("{stem}{session}{}.{extension}", if self.players { "-players" } else { "" })
    }

    /// Gives the last entry written.
    pub(crate) fn write(&self, ledger: &Ledger, out: &mut dyn Write) -> Result<Seq> {
        if self.format == Format::Jsonl && (self.at, self.session) != (At::NOW, None) {
            return Err(Error::refused(
                "the archive is always the whole ledger, so it cannot take --at, --as-recorded or --session",
            )
            .try_this("choose csv, markdown, html or recap"));
        }
        let scope = self.scope(ledger)?;
        match self.format {
            Format::Jsonl if self.players => players_archive::write(ledger, scope.viewpoint.end, out)?,
            Format::Jsonl => archive::write(ledger, scope.viewpoint.end, out)?,
            Format::Csv => spreadsheet::write(&scope, out)?,
            Format::ExcelCsv => spreadsheet::write_for_excel(&scope, out)?,
            Format::Markdown => markdown::write(&scope, out)?,
            Format::Recap => recap::write(&scope, out)?,
            Format::Html => html::write(&scope, out)?,
        }
        out.flush().map_err(unwritable)?;
        Ok(scope.viewpoint.end)
    }

    fn scope<'a>(&self, ledger: &'a Ledger) -> Result<Scope<'a>> {
        let session = match self.session {
            None if self.format == Format::Recap => last_session(ledger, ledger.resolve(self.at)?)?,
            session => session,
        };
        let (after, viewpoint) = ledger.resolve_stretch(self.at, session)?;
        if let Some(session) = self.session.filter(|_| after >= viewpoint.end) {
            return Err(Error::refused(format!("session {session} had not started by {}", viewpoint.end))
                .try_this("leave out --at"));
        }
        Ok(Scope { ledger, after, viewpoint, audience: Audience::players_if(self.players) })
    }
}

/// The latest session that had started by `viewpoint`, and is still part of the story.
fn last_session(ledger: &Ledger, viewpoint: Viewpoint) -> Result<Option<u32>> {
    for session in ledger.session_numbers()?.into_iter().rev() {
        let start = match ledger.session_span(session, viewpoint.horizon) {
            Ok((start, _)) if start <= viewpoint.end => start,
            Err(error) if error.kind() != ErrorKind::Refused => return Err(error),
            _ => continue,
        };
        let timeline = ledger.timeline(start.back(1), start, viewpoint.horizon, &[])?;
        if timeline.struck_by(&ledger.entry(start)?).is_none() {
            return Ok(Some(session));
        }
    }
    Ok(None)
}

/// The stretch of the story that a readable export tells, and to whom.
struct Scope<'a> {
    ledger: &'a Ledger,
    after: Seq,
    viewpoint: Viewpoint,
    audience: Audience,
}

impl<'a> Scope<'a> {
    /// A replay that stands at its start, and who is to tell it.
    fn stretch(&self) -> Result<(Replay<'a>, Narrator<'a>)> {
        let (replay, narrator) = views::stretch(self.ledger, self.after, self.viewpoint, self.audience)?;
        Ok((replay.showing_preparation(false), narrator))
    }

    /// The campaign's title, and whose copy this is.
    fn heading(&self, backdrop: &Backdrop) -> String {
        let title = backdrop.title.as_deref().unwrap_or("The campaign");
        match self.audience {
            Audience::Master => title.to_owned(),
            Audience::Players | Audience::Onlookers => format!("{title} (players' copy)"),
        }
    }
}

fn unwritable(cause: impl std::fmt::Display) -> Error {
    Error::file(format!("cannot write the export: {cause}")).try_this("check that the disk has room")
}
