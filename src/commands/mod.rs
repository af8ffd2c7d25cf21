//! The one command language of the command line, scripts, the prompt and the browser.
//!
//! Nothing here can name a file, so whatever reaches it is safe to take from a web page.

mod example;
mod format;
pub mod game;
mod grammar;
mod hints;
mod line;
mod report;
mod retype;
mod script;
pub mod shorthand;
pub mod typing;

use std::sync::Arc;

pub(crate) use example::example;
pub use game::{Game, Init};
pub use grammar::{Request, When};
pub use hints::advised;
pub use line::{Flags, Line, LineParser, Parsed, split_typed, understand};
pub use report::Report;
pub use retype::as_command;
pub use script::Script;
#[cfg(test)]
pub use script::Transcript;

use self::grammar::{DisputeCommand, Inner, RulesCommand};
use crate::{
    error::{Error, Result},
    ledger::{At, Fix, Intent, Ledger, Point, Recorded, Replacement},
    rules::{Command, Rulings},
    views,
    views::{CorrectionReceipt, LogFilter, Receipt, Status, Supposition},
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
    if let Some(fix) = request.fix()? {
        let (recorded, consequences) = ledger.correct(&fix, confirmed)?;
        return Ok(Done::Reported(Box::new(CorrectionReceipt::new(
            ledger,
            &recorded.entry,
            Some(recorded.seal()),
            &consequences,
        )?)));
    }
    let recorded = match request {
        Request::Game(Game::Add(add)) if add.dry_run => return Ok(Done::Reported(Box::new(add.dry_run(ledger)?))),
        Request::Game(command) => ledger.record(command, confirmed),
        Request::Rules { change: Some(RulesCommand::Set { rulings, .. }), .. } => {
            ledger.record(&Command::SetRules(Rulings(rulings.clone())), confirmed)
        }
        Request::Dispute(DisputeCommand::Open { entry, claim }) => {
            ledger.open_dispute(*entry, claim.join(" ").parse()?)
        }
        Request::Dispute(DisputeCommand::Rule { dispute, ruling }) => {
            ledger.rule_on_dispute(*dispute, ruling.join(" ").parse()?)
        }
        _ => return read(ledger, request).map(Done::Reported),
    };
    Ok(Done::Recorded(Box::new(recorded?)))
}

/// What a correction would do, with nothing recorded.
pub fn preview(ledger: &Ledger, request: &Request) -> Result<CorrectionReceipt> {
    let fix = request.fix()?.ok_or_else(|| Error::usage("only a correction can be previewed"))?;
    let (entry, consequences) = ledger.preview(&fix)?;
    CorrectionReceipt::new(ledger, &entry, None, &consequences)
}

fn read(ledger: &Ledger, request: &Request) -> Result<Box<dyn Report>> {
    let at = |when: &When| ledger.resolve(when.at());
    Ok(match request {
        Request::Status { who, all, when } => {
            let status = views::status(ledger, at(when)?, who)?;
            Box::new(Status { lists_all: status.lists_all || *all, ..status })
        }
        Request::Log(log) => {
            let who = log.who.iter().chain(&log.creature).cloned().collect();
            let filter = LogFilter {
                who,
                session: log.session,
                kinds: log.kind.clone(),
                last: log.last,
                ..LogFilter::default()
            };
            Box::new(views::log(ledger, log.when.at(), &filter)?)
        }
        Request::Why { who, all, when } => Box::new(views::why(ledger, at(when)?, who, *all)?),
        Request::Forecast { who, when } => Box::new(views::forecasts(ledger, at(when)?, who)?),
        Request::Rules { when, .. } => Box::new(views::rulebook(ledger, at(when)?)?),
        Request::Sessions { when } => Box::new(views::sessions(ledger, at(when)?)?),
        Request::Audit { who, when } => Box::new(views::review(ledger, at(when)?, who.as_ref())?),
        Request::Dispute(DisputeCommand::List { when }) => Box::new(views::disputes(ledger, at(when)?)?),
        Request::Diff { from, to, when } => {
            let [from, to] = [*from, to.or(when.at).unwrap_or(Point::Now)]
                .map(|point| ledger.resolve(At::new(point, when.as_recorded)));
            Box::new(views::diff(ledger, from?, to?)?)
        }
        Request::Whatif(whatif) => Box::new(views::whatif(ledger, at(&whatif.when)?, &supposition(whatif)?)?),
        _ => unreachable!("every other request records"),
    })
}

fn supposition(whatif: &grammar::Whatif) -> Result<Supposition> {
    let reason = || "what if".parse();
    let mut fixes = Vec::new();
    for pair in whatif.amend.chunks_exact(2) {
        let with = Replacement { command: Inner::Quoted(pair[1..].to_vec()).command()?, reroll: whatif.reroll };
        fixes.push(Fix::Amend { target: pair[0].parse()?, reason: reason()?, with });
    }
    for &target in &whatif.void {
        fixes.push(Fix::Void { target, reason: reason()? });
    }
    Ok(Supposition { fixes, rules: whatif.rules, rulings: Rulings(whatif.set.clone()) })
}

impl Request {
    fn fix(&self) -> Result<Option<Fix>> {
        Ok(Some(match self {
            Self::Undo => Fix::Undo,
            Self::Redo => Fix::Redo,
            Self::Void { entry, reason } => Fix::Void { target: *entry, reason: reason.clone() },
            Self::Amend { entry, reason, reroll, command } => Fix::Amend {
                target: *entry,
                reason: reason.clone(),
                with: Replacement { command: command.command()?, reroll: *reroll },
            },
            Self::Insert { entry, reason, command } => {
                Fix::Insert { after: *entry, reason: reason.clone(), command: command.command()? }
            }
            Self::Rewind { point, reason } => Fix::Rewind { to: *point, reason: reason.clone() },
            Self::Rules { change: Some(RulesCommand::Set { rulings, since: Some(since), reason }), .. } => {
                Fix::Backdate { since: *since, reason: reason.clone(), rulings: Rulings(rulings.clone()) }
            }
            _ => return Ok(None),
        }))
    }

    pub fn records(&self) -> bool {
        matches!(
            self,
            Self::Game(_)
                | Self::Rules { change: Some(_), .. }
                | Self::Dispute(DisputeCommand::Open { .. } | DisputeCommand::Rule { .. })
        ) || self.fix().is_ok_and(|fix| fix.is_some())
    }

    /// Someone reading `log` at a screen wants its end, unless they say otherwise.
    pub fn fit_to_screen(&mut self) {
        if let Self::Log(log) = self
            && !log.all
            && log.session.is_none()
        {
            log.last.get_or_insert(30);
        }
    }
}

impl Inner {
    fn command(&self) -> Result<Arc<dyn Intent>> {
        match self {
            Self::Game(game) => Ok(Arc::new(game.clone())),
            Self::Rules(RulesCommand::Set { rulings, since: None, .. }) => {
                Ok(Arc::new(Command::SetRules(Rulings(rulings.clone()))))
            }
            Self::Rules(_) => Err(Error::usage("--since has no place here: the entry's number says when")),
            Self::Quoted(words) => {
                let words = if let [line] = &words[..] { line::split(line)? } else { words.clone() };
                match LineParser::<Self>::new().parse(words)?.into_line()?.command {
                    Self::Quoted(words) => Err(line::not_a_game_command(&words[0])),
                    inner => inner.command(),
                }
            }
        }
    }
}
