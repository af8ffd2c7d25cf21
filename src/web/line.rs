//! The page's line: what it would do, and doing it.

use std::any::Any;

use maud::html;
use serde::Deserialize;

use super::{
    host::Host,
    order::{Obeyed, Order},
    order_id::OrderId,
    pages::{arrivals, refusal, reply, reply::Reply},
};
use crate::{
    commands,
    commands::{
        Line, LineParser, Parsed, Request, typing,
        typing::{Draft, Part},
    },
    error::{Error, Result},
    history::Record,
    ledger::Ledger,
    rules::{Event, Handles, Seq},
    store::Seal,
    views,
    views::Receipt,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Typed {
    line: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entered {
    id: OrderId,
    line: String,
    /// The seal that the consequences were shown with. Sending it is what confirms them.
    previewed_at: Option<Seal>,
    /// The order that an `undo` is meant for. Naming the latest entry's order confirms it without a preview.
    undoes: Option<OrderId>,
    /// The player's claim that the line takes up.
    claim: Option<u32>,
}

pub(super) fn preview(ledger: &mut Ledger, Typed { line }: &Typed) -> Reply {
    let completions = typing::complete(ledger, line, line.len()).unwrap_or_default();
    let error = match foresee(ledger, line) {
        Ok(reply) => return reply.completing(line, &completions, false),
        Err(_) if line.trim_end().ends_with(" by") => return reply::by_whom(),
        Err(error) => error,
    };
    if let Some(reply) = lacking_an_amount(ledger, line) {
        return reply.completing(line, &completions, false);
    }
    let is_unfinished = typing::is_unfinished(ledger, line, &error);
    // A refusal's own buttons say it better.
    let offers_words = is_unfinished && error.refusal().is_none();
    refusal::reply(line, &error, is_unfinished).completing(line, &completions, offers_words)
}

/// What clicking on creatures, and on Damage or Heal, leaves in the line is no mistyped command.
fn lacking_an_amount(ledger: &Ledger, line: &str) -> Option<Reply> {
    let state = ledger.state(ledger.now().ok()?).ok()?;
    let Draft { verb, targets, parts } = Draft::read(line, &state);
    // A word that is still being typed may be the start of a verb.
    let is_whole = line.ends_with([' ', '+', '-'])
        || (verb.is_none() && Handles::of(&state).bare(line.rsplit(' ').next()?).is_ok());
    let next = match verb.as_deref() {
        None => "now a number to wound, + and a number to heal, or a command.",
        Some("damage" | "heal") => "now the amount.",
        _ => return None,
    };
    let creatures: Vec<_> = targets.iter().filter_map(|id| state.creature(*id)).collect();
    let has_only_creatures = parts.iter().all(|part| matches!(part, Part::Creature(..)));
    (is_whole && has_only_creatures && !creatures.is_empty()).then(|| reply::chosen(&creatures, next))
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
    let Ok(Parsed::Command(Line { command: Request::Encounter(command), .. })) = parse(ledger, line) else {
        return Ok(reply);
    };
    // Stat lines are long, and how each was read is shown in full.
    Ok(match command.reading(ledger)? {
        Some(reading) => reply.beside(&arrivals::encounters(&reading)),
        None => reply,
    })
}

pub(super) fn obey(host: &Host, ledger: &mut Ledger, entered: &Entered) -> Reply {
    let attempt = check_is_waiting(host, ledger, entered.claim).and_then(|()| attempt(host, ledger, entered));
    let reply = attempt.unwrap_or_else(|error| refusal::reply(&entered.line, &error, false));
    // The line may be refused now only because an earlier try of this very order got through.
    let earlier = entered.id.recorded_as(ledger).ok().flatten().filter(|_| !reply.has_recorded());
    earlier.and_then(|entry| recorded(ledger, entry).ok()).unwrap_or(reply)
}

fn check_is_waiting(host: &Host, ledger: &Ledger, claim: Option<u32>) -> Result<()> {
    let Some(number) = claim else { return Ok(()) };
    let is_waiting = host.claims(ledger)?.waiting(ledger)?.iter().any(|claim| claim.number == number);
    if is_waiting { Ok(()) } else { Err(Error::refused("that claim is no longer waiting")) }
}

/// The preview decides what needs confirming, so a line that was entered ahead of it is asked the same.
fn attempt(
    host: &Host,
    ledger: &mut Ledger,
    Entered { id, line, previewed_at, undoes, .. }: &Entered,
) -> Result<Reply> {
    let foreseen = typing::preview(ledger, line)?;
    if let Some(word) = doubtful_die(ledger, line)? {
        return Ok(refusal::die_or_damage(line, word));
    }
    let is_undo = matches!(parse(ledger, line)?, Parsed::Command(Line { command: Request::Undo(_), .. }));
    let slip = undoes.filter(|_| is_undo).map(|order| order.recorded_as(ledger)).transpose()?.flatten();
    let slip = slip.map(|entry| ledger.seal(entry)).transpose()?.filter(|seal| *seal == foreseen.seal);
    let previewed_at = previewed_at.clone().or(slip);
    if foreseen.records && (foreseen.is_correction || foreseen.needs_confirming) && previewed_at.is_none() {
        return Ok(reply::unconfirmed());
    }
    let words = typing::words(line, &ledger.state(ledger.now()?)?)?;
    let confirmed = previewed_at.is_some();
    let order = Order { id: *id, words, line: String::new(), confirmed, preview: false, previewed_at };
    let report = match order.obey(ledger)? {
        Obeyed::Help(help) => return Ok(reply::shown(line, &html! { pre { (help) } })),
        Obeyed::Already(entry) => return recorded(ledger, entry),
        Obeyed::Reported { report, .. } => report,
    };
    let receipt = (&*report as &dyn Any).downcast_ref::<Receipt>();
    let report = reply::printed(&*report);
    let Some(entry) = id.recorded_as(ledger)? else { return Ok(reply::shown(line, &report)) };
    let reply = recorded(ledger, entry)?.warning(foreseen.warnings);
    let end = match ledger.entry(entry)?.record {
        Record::Event(Event::BattleEnded(end)) => end,
        Record::Event(Event::Rested(_)) => {
            return Ok(reply.reminding(receipt.map_or(&[], |receipt| &receipt.reminders)));
        }
        Record::Event(Event::SessionEnded(_)) if let Err(error) = host.end_evening(ledger) => {
            return Ok(reply.warning(vec![format!("no backup could be made: {error}")]));
        }
        _ => return Ok(reply),
    };
    // Whoever has kept or dismissed a foe has answered the question already.
    let is_undecided = end.kept.is_empty() && end.dismissed.targets.is_empty();
    let has_foes = ledger.state(ledger.now()?)?.foes_to_clear().next().is_some();
    Ok(reply.beside(&report).following_with((is_undecided && has_foes).then(|| "form?name=clear".into())))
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
    let has_verb = first.starts_with('/') || words.first().is_some_and(|verb| verb == first);
    Ok((!has_verb && words.iter().any(|word| word == die)).then_some(die))
}

fn recorded(ledger: &Ledger, entry: Seq) -> Result<Reply> {
    let reply = reply::recorded(&views::told(ledger, entry)?);
    Ok(match ledger.entry(entry)?.record {
        Record::Event(Event::SessionEnded(end)) => reply.keeping(format!("recap?id={}", end.session)),
        _ => reply,
    })
}
