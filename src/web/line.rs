//! The page's line: what it would do, and doing it.

use maud::html;
use serde::Deserialize;

use super::{
    host::Host,
    order_id::OrderId,
    pages::{refusal, reply, reply::Reply},
};
use crate::{
    commands,
    commands::{Line, LineParser, Parsed, Request, typing},
    error::{Error, ErrorKind, Result},
    history::Record,
    ledger::Ledger,
    rules::{CreatureId, Event, Handles, Seq},
    store::Seal,
    views,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Typed {
    line: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Order {
    id: OrderId,
    line: String,
    /// The seal that the consequences were shown with. Sending it is what confirms them.
    previewed_at: Option<Seal>,
    /// The player's claim that it takes up.
    claim: Option<u32>,
}

pub(super) fn preview(ledger: &mut Ledger, Typed { line }: &Typed) -> Reply {
    let completions = typing::complete(ledger, line, line.len()).unwrap_or_default();
    let error = match foresee(ledger, line) {
        Ok(reply) => return reply.completing(line, &completions, false),
        Err(_) if line.trim_end().ends_with(" by") => return reply::by_whom(),
        Err(error) => error,
    };
    if let Some(reply) = only_creatures(ledger, line) {
        return reply.completing(line, &completions, false);
    }
    let is_unfinished = typing::is_unfinished(ledger, line, &error);
    // A refusal's own buttons say it better.
    let offers_words = is_unfinished && error.refusal().is_none();
    refusal::reply(line, &error, is_unfinished).completing(line, &completions, offers_words)
}

/// What clicking on creatures leaves in the line is no mistyped command.
fn only_creatures(ledger: &Ledger, line: &str) -> Option<Reply> {
    let state = ledger.state(ledger.now().ok()?).ok()?;
    let (handles, words) = (Handles::of(&state), line.trim_end_matches(['+', '-']).split_whitespace());
    let creatures: Option<Vec<_>> =
        words.map(|word| handles.bare(word).ok().filter(|_| !views::is_verb(word))).collect();
    creatures.filter(|creatures| !creatures.is_empty()).map(|creatures| reply::chosen(&creatures))
}

fn foresee(ledger: &mut Ledger, line: &str) -> Result<Reply> {
    let foreseen = typing::preview(ledger, line)?;
    if let Some(word) = doubtful_die(ledger, line)? {
        return Ok(refusal::die_or_damage(line, word));
    }
    if foreseen.is_correction && foreseen.records {
        let consequences = commands::preview(ledger, &parse(ledger, line)?.into_line()?.command)?;
        return Ok(reply::correction(&foreseen, &consequences));
    }
    let reply = reply::foreseen(&foreseen);
    Ok(match parse(ledger, &format!("{line} --dry-run")) {
        // Stat lines are long, and how each was read is shown in full.
        Ok(Parsed::Command(Line { command: request @ Request::Encounter(_), .. })) if !request.records() => {
            reply.beside(&reply::printed(&*commands::execute(ledger, &request, false)?))
        }
        _ => reply,
    })
}

pub(super) fn obey(host: &Host, ledger: &mut Ledger, order: &Order) -> Reply {
    let is_settled =
        order.claim.is_some_and(|number| host.claims().waiting().iter().all(|claim| claim.number != number));
    let attempt =
        if is_settled { Err(Error::refused("that claim is no longer waiting")) } else { attempt(ledger, order) };
    let reply = attempt.or_else(|error| match order.id.recorded_as(ledger)? {
        // The line is refused now because an earlier try of this very order got through.
        Some(entry) => recorded(ledger, entry),
        None if error.kind() == ErrorKind::Unconfirmed => Ok(reply::unconfirmed()),
        None => Err(error),
    });
    let reply = reply.unwrap_or_else(|error| refusal::reply(&order.line, &error, false));
    if let Some(claim) = order.claim.filter(|_| reply.has_recorded()) {
        host.claims().settle(claim);
    }
    reply
}

fn attempt(ledger: &mut Ledger, order: &Order) -> Result<Reply> {
    let Line { mut command, flags } = match parse(ledger, &order.line)? {
        Parsed::Command(line) => line,
        Parsed::Help(help) => return Ok(reply::shown(&order.line, &html! { pre { (help.render()) } })),
    };
    command.fit_to_screen();
    if !command.records() {
        return Ok(reply::shown(&order.line, &reply::printed(&*commands::execute(ledger, &command, false)?)));
    }
    let is_confirmed = order.previewed_at.is_some();
    let record = |ledger: &mut Ledger| {
        if let Some(word) = doubtful_die(ledger, &order.line)? {
            return Ok(refusal::die_or_damage(&order.line, word));
        }
        let warnings = typing::preview(ledger, &order.line).map(|foreseen| foreseen.warnings).unwrap_or_default();
        let report = commands::execute(ledger, &command, is_confirmed || flags.yes)?;
        let entry = ledger.entry(ledger.head()?)?;
        // Judged by what was written, which the error takes back, so that no way of typing one gets past.
        if entry.record.correction().is_some() && !is_confirmed {
            return Err(Error::unconfirmed("a correction needs confirming"));
        }
        let reply = recorded(ledger, entry.seq)?.warning(warnings);
        Ok(match entry.record {
            Record::Event(Event::BattleEnded(end)) => {
                reply.beside(&reply::printed(&*report)).following_with(clearing(ledger, &end.kept)?)
            }
            _ => reply,
        })
    };
    order.id.once(ledger, order.previewed_at.as_ref(), record, recorded)
}

fn parse(ledger: &Ledger, line: &str) -> Result<Parsed<Line<Request>>> {
    LineParser::new().parse(typing::words(line, &ledger.state(ledger.now()?)?)?)
}

/// The `d12` of `g3 d12`, where that is taken for the amount of a line without a verb.
fn doubtful_die<'a>(ledger: &Ledger, line: &'a str) -> Result<Option<&'a str>> {
    let is_bare_die = |word: &&str| word.strip_prefix(['d', 'D']).is_some_and(|sides| sides.parse::<u32>().is_ok());
    let mut typed = line.split_whitespace();
    let (Some(first), Some(die)) = (typed.next(), typed.rfind(is_bare_die)) else { return Ok(None) };
    let words = typing::words(line, &ledger.state(ledger.now()?)?)?;
    Ok((!views::is_verb(first) && words.iter().any(|word| word == die)).then_some(die))
}

fn recorded(ledger: &Ledger, entry: Seq) -> Result<Reply> {
    let reply = reply::recorded(&views::told(ledger, entry)?);
    Ok(match ledger.entry(entry)?.record {
        Record::Event(Event::SessionEnded(end)) => reply.keeping(format!("recap?id={}", end.session)),
        _ => reply,
    })
}

/// The form that asks whom to clear, if any foes are left but those `kept` on purpose.
fn clearing(ledger: &Ledger, kept: &[CreatureId]) -> Result<Option<String>> {
    let state = ledger.state(ledger.now()?)?;
    Ok(state.roster.iter().any(|who| who.is_foe() && !kept.contains(&who.id)).then(|| "form?name=clear".into()))
}
