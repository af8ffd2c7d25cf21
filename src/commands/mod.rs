//! The one command language of the command line, scripts, the prompt and the browser.
//!
//! Nothing here can read or write a file, so whatever reaches it is safe to take from a web page.

mod calendar;
mod correction;
mod define;
mod encounter;
mod example;
mod format;
pub mod game;
mod grammar;
mod hints;
mod line;
mod meant;
mod offered;
mod parts;
mod report;
mod retype;
mod script;
mod shorthand;
mod show;
mod spaced;
pub mod typing;

pub use calendar::{TypedPoint, retitle, set_calendar};
pub use define::define;
pub use encounter::{Import, Meet, drop_encounter, prepare_encounters};
pub(crate) use example::example;
pub use game::{Game, Init};
pub use grammar::{Request, When};
pub use hints::advised;
pub use line::{Flags, Line, LineParser, Parsed, lacks_an_argument, parse_words, split_typed, understand};
pub use meant::Meant;
pub use offered::{as_offered, is_offered};
pub use report::Report;
pub use retype::as_command;
pub use script::Script;
#[cfg(test)]
pub use script::Transcript;
pub use shorthand::Shorthand;

use self::{
    calendar::CalendarCommand,
    encounter::EncounterCommand,
    grammar::{Disclose, DisputeCommand, Inner, RulesCommand},
};
use crate::{
    error::{Error, Result},
    history::DisclosureKind,
    ledger::{At, Fix, Ledger, Pending, Point, Recorded, Variant},
    rules::{Command, Rulings, Seq, Who, is_bare_number},
    store::Seal,
    views,
    views::{Audience, CorrectionReceipt, DisclosureReceipt, LogFilter, Receipt},
};

/// What a request comes down to.
pub enum Done {
    Recorded(Box<Recorded>),
    Reported(Box<dyn Report>),
}

pub fn execute(ledger: &mut Ledger, request: &Request, confirmed: bool) -> Result<Box<dyn Report>> {
    perform(ledger, request, confirmed)?.report(ledger)
}

impl Done {
    fn report(self, ledger: &Ledger) -> Result<Box<dyn Report>> {
        match self {
            Self::Recorded(recorded) => Ok(Box::new(Receipt::new(ledger, &recorded)?)),
            Self::Reported(report) => Ok(report),
        }
    }
}

fn perform(ledger: &mut Ledger, request: &Request, confirmed: bool) -> Result<Done> {
    if let Some(fix) = request.fix(ledger)? {
        let receipt = match request.is_dry_run() {
            true => CorrectionReceipt { dry_run: true, ..preview(ledger, request)? },
            false => correct(ledger, &fix, confirmed)?.0,
        };
        return Ok(Done::Reported(Box::new(receipt)));
    }
    let recorded = match request {
        Request::Game(Game::Add(add)) if add.dry_run => return Ok(Done::Reported(Box::new(add.dry_run(ledger)?))),
        Request::Game(Game::Initiative(order)) if order.only_asks() => {
            return read(ledger, request).map(Done::Reported);
        }
        Request::Game(game) if let Some(intent) = game.until_date(ledger)? => ledger.record(&*intent, confirmed),
        Request::Game(game) => ledger.record(game, confirmed),
        Request::Calendar { change: Some(CalendarCommand::Set { months, today }) } => {
            return Ok(Done::Reported(Box::new(set_calendar(ledger, &months.join(" "), &today.join(" "))?)));
        }
        Request::Title { title } => return Ok(Done::Reported(Box::new(retitle(ledger, title.join(" ").parse()?)?))),
        Request::Meet(meet) => ledger.transaction(|ledger| ledger.record(&*meet.intent(ledger)?, confirmed)),
        Request::Encounter(command) => return command.obey(ledger).map(Done::Reported),
        Request::Define(spell) => return Ok(Done::Reported(Box::new(define(ledger, spell.definition()?)?))),
        Request::Rules { change: Some(RulesCommand::Set { rulings, .. }), .. } => {
            ledger.record(&Command::SetRules(Rulings(rulings.clone())), confirmed)
        }
        Request::Dispute(DisputeCommand::Open { entry, claim, from_player }) => {
            ledger.open_dispute(disputed(ledger, entry)?, claim.join(" ").parse()?, *from_player)
        }
        Request::Dispute(DisputeCommand::Rule { dispute, ruling }) => {
            ledger.rule_on_dispute(*dispute, ruling.join(" ").parse()?)
        }
        Request::Hide(asked) => return disclose(ledger, DisclosureKind::Hidden, asked),
        Request::Reveal(asked) => return disclose(ledger, DisclosureKind::Revealed, asked),
        _ => return read(ledger, request).map(Done::Reported),
    };
    Ok(Done::Recorded(Box::new(recorded?)))
}

fn disclose(ledger: &mut Ledger, kind: DisclosureKind, asked: &Disclose) -> Result<Done> {
    let receipt = match asked.trial.dry_run {
        true => DisclosureReceipt::weigh(ledger, kind, asked.entry),
        false => DisclosureReceipt::record(ledger, kind, asked.entry),
    };
    Ok(Done::Reported(Box::new(receipt?)))
}

/// No name is a bare number, so a number is always an entry's.
fn disputed(ledger: &Ledger, typed: &str) -> Result<Seq> {
    if typed.starts_with('#') || is_bare_number(typed) {
        typed.parse()
    } else {
        views::last_fall(ledger, &Who::typed(typed))
    }
}

/// What a correction would do, with nothing recorded.
pub fn preview(ledger: &Ledger, request: &Request) -> Result<CorrectionReceipt> {
    let fix = request.fix(ledger)?.ok_or_else(|| Error::usage("only a correction can be previewed"))?;
    Ok(CorrectionReceipt::weigh(ledger, &ledger.draft(&fix, &Variant::default(), true)?)?.0)
}

/// Records a correction, unless it brings conflicts that are not `confirmed`.
pub fn correct(ledger: &mut Ledger, fix: &Fix, confirmed: bool) -> Result<(CorrectionReceipt, Seal)> {
    ledger.transaction(|ledger| {
        let (receipt, proposal) =
            CorrectionReceipt::weigh(ledger, &ledger.draft(fix, &Variant::default(), confirmed)?)?;
        if !confirmed && !receipt.conflicts.is_empty() {
            return Err(Error::unconfirmed(receipt.objection()));
        }
        let seal = ledger.accept(proposal)?;
        Ok((CorrectionReceipt { seal: Some(seal.clone()), ..receipt }, seal))
    })
}

fn read(ledger: &Ledger, request: &Request) -> Result<Box<dyn Report>> {
    let at = |when: &When| ledger.resolve(when.at(ledger)?);
    Ok(match request {
        Request::Status { who, all, when } => Box::new(views::RollCall::new(ledger, at(when)?, who, *all)?),
        Request::Game(Game::Initiative(_)) => Box::new(views::OrderView::new(&ledger.state(at(&When::default())?)?)),
        Request::Show { name, when } => show::show(ledger, at(when)?, &name.join(" "))?,
        Request::Log(log) => Box::new(views::log(ledger, log.when.at(ledger)?, &log.filter(ledger)?)?),
        Request::Why { who, all, players, when } => {
            Box::new(views::why(ledger, at(when)?, who, *all, Audience::players_if(*players))?)
        }
        Request::Forecast { who, when } => Box::new(views::forecasts(ledger, at(when)?, who)?),
        Request::Rules { when, .. } => Box::new(views::rulebook(ledger, at(when)?)?),
        Request::Calendar { .. } => Box::new(views::calendar(ledger)?),
        Request::Sessions { when } => Box::new(views::sessions(ledger, at(when)?)?),
        Request::Audit { who, when } => Box::new(views::review(ledger, at(when)?, who.as_ref())?),
        Request::Dispute(DisputeCommand::List { when }) => Box::new(views::disputes(ledger, at(when)?)?),
        Request::Diff { from, to, when } => {
            let to = TypedPoint::of(to.as_ref().or(when.at.as_ref()), ledger)?;
            let [from, to] = [from.point(ledger)?, to.unwrap_or(Point::Now)]
                .map(|point| ledger.resolve(At::new(point, when.as_recorded)));
            Box::new(views::diff(ledger, from?, to?)?)
        }
        Request::Whatif(whatif) => Box::new(views::whatif(ledger, at(&whatif.when)?, &whatif.supposition()?)?),
        _ => unreachable!("every other request records"),
    })
}

impl Request {
    pub fn records(&self) -> bool {
        let would_record = match self {
            Self::Encounter(command) => !matches!(command, EncounterCommand::List { .. }),
            Self::Dispute(command) => !matches!(command, DisputeCommand::List { .. }),
            Self::Hide(_) | Self::Reveal(_) => true,
            Self::Game(Game::Initiative(order)) => !order.only_asks(),
            Self::Game(_) | Self::Meet(_) | Self::Define(_) | Self::Rules { change: Some(_), .. } => true,
            Self::Calendar { change: Some(_) } | Self::Title { .. } => true,
            Self::Undo(_) | Self::Redo(_) | Self::Void { .. } | Self::Amend { .. } => true,
            Self::Insert { .. } | Self::Move { .. } | Self::Rewind { .. } => true,
            _ => false,
        };
        would_record && !self.is_dry_run()
    }

    fn is_dry_run(&self) -> bool {
        match self {
            Self::Undo(trial)
            | Self::Redo(trial)
            | Self::Hide(Disclose { trial, .. })
            | Self::Reveal(Disclose { trial, .. })
            | Self::Void { trial, .. }
            | Self::Move { trial, .. }
            | Self::Rewind { trial, .. } => trial.dry_run,
            Self::Amend { trial, command, .. } => trial.dry_run || command.as_ref().is_some_and(Inner::is_dry_run),
            Self::Insert { trial, command, .. } => trial.dry_run || command.is_dry_run(),
            Self::Game(Game::Add(add)) => add.dry_run,
            Self::Rules { change: Some(RulesCommand::Set { dry_run, .. }), .. } => *dry_run,
            Self::Encounter(EncounterCommand::Add { manner, .. } | EncounterCommand::Import(Import { manner, .. })) => {
                manner.dry_run
            }
            _ => false,
        }
    }

    /// The file of `encounter import`, which only a shell may read.
    pub fn import(&self) -> Option<&Import> {
        if let Self::Encounter(EncounterCommand::Import(import)) = self { Some(import) } else { None }
    }

    /// Someone reading `log` at a screen wants its end, unless they say otherwise.
    pub fn fit_to_screen(&mut self) {
        if let Self::Log(log) = self
            && !log.all
            && log.session.is_none()
            && log.since.is_none()
        {
            log.last.get_or_insert(30);
        }
    }
}

impl grammar::Log {
    pub fn filter(&self, ledger: &Ledger) -> Result<LogFilter> {
        let who = self.who.iter().chain(&self.creature).cloned().collect();
        Ok(LogFilter {
            who,
            session: self.session,
            kinds: self.kind.clone(),
            by: self.by.clone(),
            since: TypedPoint::of(self.since.as_ref(), ledger)?,
            grep: self.grep.iter().map(ToString::to_string).collect(),
            last: self.last,
            audience: Audience::players_if(self.players),
        })
    }
}
