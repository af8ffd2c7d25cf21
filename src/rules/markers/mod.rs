//! What lasts: `marker`, `marker.helpless`, `marker.fatal` and `marker.blocks`.

mod tick;
pub(super) mod turn;

use super::{
    Block, Change, Clause, Counts, Creature, Defences, Marker, Name, Rounds, Seq,
    engine::{subject::Subject, time::soonest},
    event::Mark,
    model::marker::{Action, Tick},
};

pub(super) fn place(subject: &mut Subject, mark: &Mark, entry: Seq) {
    let marker = marker(subject, mark, entry);
    subject.effect(Change::Marked, |subject| {
        if marker.helpless {
            subject.cite(Clause::Helpless);
        } else if marker.counts.is_some() {
            subject.cite(Clause::Moment);
        }
        subject.who.markers.retain(|other| other.name.key() != marker.name.key());
        subject.who.markers.push(marker.clone());
        subject.because_of(marker);
        staunch(subject);
    });
}

fn marker(subject: &Subject, mark: &Mark, placed_in: Seq) -> Marker {
    let [length, every, after] =
        [mark.length, mark.every, mark.after].map(|length| length.map(|length| length.in_rounds(subject.rules)));
    let every = every.unwrap_or(Rounds::ONE);
    let after = after.unwrap_or(every);
    let damage = mark.damage.as_ref().map(|amount| (if mark.burns { Action::Burn } else { Action::Damage }, amount));
    let action = damage.or(mark.heal.as_ref().map(|amount| (Action::Heal, amount)));
    Marker {
        name: mark.name.clone(),
        until: length.map(|length| subject.now + length),
        helpless: mark.helpless,
        fatal: mark.fatal,
        blocks: mark.blocks.clone(),
        secret: mark.secret,
        placed_in,
        defences: Defences::of(&mark.resists, &mark.immune, &mark.vulnerable),
        counts: mark.on.map(|moment| {
            let of = mark.of.unwrap_or(subject.who.id);
            Counts {
                moment,
                of,
                is_done: false,
                placed_mid_turn: subject.order.is_some_and(|order| order.is_turn_of(of)),
            }
        }),
        tick: action.map(|(action, amount)| Tick {
            action,
            amount: amount.clone(),
            kind: mark.kind,
            after,
            every,
            left: after,
            blows: 0,
        }),
    }
}

pub(super) fn lift(subject: &mut Subject, name: &Name) {
    if let Some(index) = subject.who.markers.iter().position(|marker| marker.name.key() == name.key()) {
        end(subject, index, Change::Unmarked);
    }
}

pub(super) fn end(subject: &mut Subject, index: usize, change: Change) {
    subject.effect(change, |subject| {
        let marker = subject.who.markers.remove(index);
        subject.because_of(marker);
        if change == Change::MarkerKilled {
            subject.who.die();
        }
    });
}

/// How long until a marker acts or runs out.
pub(super) fn wait(subject: &Subject) -> Option<Rounds> {
    let wait = |marker: &Marker| soonest(turn::wait(subject, marker, tick::wait(subject.who, marker)));
    subject.who.markers.iter().filter_map(wait).min()
}

/// No length of time would change any of the markers that `who` bears.
pub(super) fn are_dormant(who: &Creature) -> bool {
    let is_dormant = |marker: &Marker| {
        tick::wait(who, marker).is_none() && marker.tick.as_ref().is_none_or(|tick| tick.left == tick.after)
    };
    who.markers.iter().all(|marker| marker.until.is_none() && marker.counts.is_none() && is_dormant(marker))
}

/// Lets the markers count the `span` that is ending, act, and run out.
pub(super) fn end_span(subject: &mut Subject, span: Rounds) {
    tick::end_span(subject, span);
    let now = subject.now;
    run_out(subject, |marker| marker.until.is_some_and(|until| until <= now));
    turn::begin_round(subject.who);
}

fn run_out(subject: &mut Subject, is_over: impl Fn(&Marker) -> bool) {
    while let Some(index) = subject.who.markers.iter().position(&is_over) {
        end(subject, index, if subject.who.markers[index].fatal { Change::MarkerKilled } else { Change::MarkerRanOut });
    }
}

/// Whether the effect in progress is stopped by a marker that blocks `what`.
pub(super) fn forbid(subject: &mut Subject, what: Block) -> bool {
    let Some(marker) = subject.who.blocker(what).cloned() else { return false };
    subject.cite(Clause::Blocks);
    subject.because_of(marker);
    true
}

/// Whether the natural healing that is due now is lost.
pub(super) fn forbid_rest(subject: &mut Subject) -> bool {
    let is_blocked = subject.who.blocker(Block::Rest).is_some();
    if is_blocked {
        subject.effect(Change::RestBlocked, |subject| {
            forbid(subject, Block::Rest);
        });
    }
    is_blocked
}

/// One that may not bleed is never left dying.
pub(super) fn staunch(subject: &mut Subject) {
    if subject.who.is_dying() && subject.who.blocker(Block::Bleeding).is_some() {
        subject.family().stabilise(subject);
        subject.cite(Clause::Blocks);
        subject.by_project_ruling();
    }
}
