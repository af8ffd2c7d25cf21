//! The library's public face.

mod action;
mod answers;
mod corrections;
mod details;
mod fight;
mod marker;
mod order;
mod parts;
mod preparation;
mod proof;
mod sheet;

use std::{collections::BTreeMap, fmt, io::Write, path::Path};

pub use action::Action;
pub use answers::{Difference, Dispute, Effect, Entry, Explanation, Otherwise, Receipt, Selection, Vitals};
pub use marker::Marker;
pub use parts::Amount;
pub use preparation::Spell;
pub use proof::Proof;
pub use sheet::{Changes, Sheet};

use crate::{
    commands::{Script, advised},
    error::{Error, Result},
    export::Export,
    ledger::{At, Ledger, Operator, Verification},
    rules::{Who, limits},
    store::Seal,
    text::Show,
    views,
    views::{Audience, Profile, Status},
};

/// An open ledger. Other processes may record in the same file meanwhile.
pub struct Campaign {
    ledger: Ledger,
}

impl Campaign {
    /// Makes a ledger from a script that starts with `init`. It never replaces a file.
    pub fn create(path: impl AsRef<Path>, script: &str) -> Result<Self> {
        let script = Script::read(script.as_bytes()).map_err(advised)?;
        if !script.begins_campaign() {
            return Err(Error::usage("a new campaign's script must start with `init`"));
        }
        Ledger::create(path.as_ref(), Operator::from_env()?, |ledger| script.run(ledger, false)).map_err(advised)?;
        Self::open(path)
    }

    /// Opens an existing ledger, which may be read-only.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self { ledger: Ledger::open(path.as_ref(), Operator::from_env()?)? })
    }

    /// Records one entry. An error means that nothing was recorded, and where it was the rules
    /// that objected, [`Error::refusal`] says to what.
    pub fn perform(&mut self, action: Action) -> Result<Receipt> {
        // Hints speak of commands and flags.
        action
            .order
            .and_then(|order| order.carry_out(&mut self.ledger, action.is_confirmed))
            .map_err(Error::without_hint)
    }

    /// The name stored with the entries recorded from now on, instead of `HPLEDGER_AUTHOR` or the login name.
    pub fn set_author(&mut self, name: &str) -> Result<()> {
        limits::at_most(name, limits::NAME_CHARS, "author's name")?;
        if name.trim().is_empty() || name.contains(char::is_control) {
            return Err(Error::usage("an author's name is a few words on one line"));
        }
        self.ledger.operator.author = name.into();
        Ok(())
    }

    /// Records commands, one to a line as `hpledger run` takes them, all or nothing.
    ///
    /// Text from a player could hold a command of its own, so give that to [`perform`](Self::perform).
    ///
    /// A line that fails as [`Unconfirmed`](crate::ErrorKind::Unconfirmed) goes ahead with `--yes`
    /// on it. The seal is that of the latest entry, which is on disk when this returns.
    pub fn record(&mut self, commands: &str) -> Result<Seal> {
        let transcript = Script::read(commands.as_bytes()).and_then(|script| script.run(&mut self.ledger, false));
        Ok(transcript.map_err(advised)?.seal)
    }

    /// How everybody stands.
    pub fn status(&self, at: At) -> Result<Status> {
        Ok(views::RollCall::new(&self.ledger, self.ledger.resolve(at)?, &[], false)?.in_full().into_owned())
    }

    /// A creature's sheet, with its statistics. `who` may have been dismissed.
    pub fn show(&self, who: impl Into<Who>, at: At) -> Result<Profile> {
        views::profile(&self.ledger, self.ledger.resolve(at)?, &who.into())
    }

    /// The game day of a date in the campaign's calendar, for [`Point::Day`](crate::Point::Day). Without its year, the
    /// latest such day that has come is meant.
    pub fn day_of(&self, date: &str) -> Result<u32> {
        self.ledger.day_of(date).map_err(Error::without_hint)
    }

    /// The value of each setting, by its key.
    pub fn settings(&self, at: At) -> Result<BTreeMap<&'static str, String>> {
        let rulings = self.ledger.state(self.ledger.resolve(at)?)?.rules.rulings();
        Ok(rulings.0.iter().map(|ruling| (ruling.setting().key(), ruling.value())).collect())
    }

    /// The names of the prepared encounters, in the order first prepared.
    pub fn encounters(&self) -> Result<Vec<String>> {
        Ok(self.ledger.encounters(self.ledger.head()?)?.iter().map(|ready| ready.encounter.name.to_string()).collect())
    }

    /// The disputes, open or closed, oldest first.
    pub fn disputes(&self, at: At) -> Result<Vec<Dispute>> {
        Ok(views::disputes(&self.ledger, self.ledger.resolve(at)?)?.disputes.into_iter().map(Dispute::new).collect())
    }

    /// How `who` came to be as it is, in the words of `hpledger why`. The wording may change.
    pub fn why(&self, who: &str, at: At) -> Result<String> {
        Ok(views::why(&self.ledger, self.ledger.resolve(at)?, &Who::typed(who), false, Audience::Master)
            .map_err(advised)?
            .plain())
    }

    /// The same as [`why`](Self::why), as values. `who` may have been dismissed.
    pub fn explain(&self, who: impl Into<Who>, at: At) -> Result<Explanation> {
        views::why(&self.ledger, self.ledger.resolve(at)?, &who.into(), false, Audience::Master).map(Explanation::new)
    }

    /// How one of the party came to be as it is, from what the players may know. It has no other readings.
    pub fn explain_to_players(&self, who: impl Into<Who>, at: At) -> Result<Explanation> {
        views::why(&self.ledger, self.ledger.resolve(at)?, &who.into(), false, Audience::Players).map(Explanation::new)
    }

    /// The entries up to `at` with their effects, in the story's order.
    pub fn log(&self, at: At, selection: Selection) -> Result<Vec<Entry>> {
        Ok(views::log(&self.ledger, at, &selection.filter())?.entries.into_iter().map(Entry::new).collect())
    }

    /// Writes the history to `out`.
    pub fn export(&self, export: Export, mut out: impl Write) -> Result<()> {
        export.write(&self.ledger, &mut out).map(drop)
    }

    /// Checks the file, every hash and a full replay, and that the history still matches `seal`.
    pub fn verify(&self, seal: Option<&Seal>) -> Result<Verification> {
        self.ledger.verify(seal)
    }
}

impl fmt::Debug for Campaign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Campaign").field("path", &self.ledger.path()).finish()
    }
}
