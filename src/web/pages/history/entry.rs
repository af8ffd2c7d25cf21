//! One entry: what it did, what has been said of it, and what can be done about it.

use maud::{Markup, html};

use crate::{
    commands::typing,
    error::{Error, Result},
    history::{Correction, DisclosureKind, Record, Slot},
    ledger::Point,
    rules::Seq,
    views,
    views::{Audience, DisclosureReceipt, EntryView, Seen},
    web::{
        pages::told,
        visit::{Moment, Subject, Visit},
    },
};

pub fn page(visit: &Visit) -> Result<Markup> {
    about(visit, Seq(visit.asked::<Subject>()?.id))
}

pub(super) fn about(visit: &Visit, seq: Seq) -> Result<Markup> {
    let (record, head, point) = (visit.ledger.entry(seq)?.record, visit.ledger.head()?, nearest_point(visit, seq)?);
    let neighbour = |to: Seq, label: &str| {
        html! { @if (Seq::FIRST..=head).contains(&to) { a.button.small href=(visit.moment.link(format!("entry?id={}", to.0))) { (label) } } }
    };
    let as_recorded = Moment { point: Point::Entry(seq.0), as_recorded: true };
    // Only the corrected story has an entry anywhere but where it was recorded.
    let just_after = Moment { point: Point::Entry(point.0), as_recorded: visit.moment.as_recorded && point == seq };
    let content = html! {
        (card(visit, seq)?)
        @if !visit.moment.is_past() { (seen(visit, seq)?) }
        @if let Some(subject) = record.subject() { h2.label { "The entry that it is about" } (card(visit, subject)?) }
        p.buttons {
            (neighbour(seq.back(1), "Previous entry")) (neighbour(seq.next(), "Next entry"))
            a.button.small href=(just_after.link(".")) { "The table just after " (it_or(point, seq)) }
            @if !visit.moment.as_recorded { a.button.small href=(as_recorded.link(format!("entry?id={}", seq.0))) { "As it was recorded" } }
        }
    };
    super::page(visit, "history", &content)
}

/// The first point that takes in entry `seq`. One that was inserted or moved has no point of its own, and
/// shares that of the entry which it stands before.
fn nearest_point(visit: &Visit, seq: Seq) -> Result<Seq> {
    visit.ledger.position(&visit.ledger.entry(seq)?, visit.viewpoint.horizon.max(seq))
}

fn it_or(point: Seq, seq: Seq) -> String {
    if point == seq { "it".into() } else { point.to_string() }
}

fn card(visit: &Visit, seq: Seq) -> Result<Markup> {
    let entry = views::retold(visit.ledger, seq, visit.viewpoint.horizon.max(seq), Audience::Master)?;
    let entry = entry.ok_or_else(|| Error::damaged(format!("entry {seq} has no place in the story")))?;
    let (marks, point) = (entry.marks().map(|mark| mark.entry), nearest_point(visit, seq)?);
    let related: Vec<_> =
        marks.chain(entry.disputes.iter().map(|case| case.entry)).filter(|other| *other != seq).collect();
    Ok(html! {
        article.card id={ "entry-" (seq.0) } {
            h2 { (entry.entry) " " span.struck[entry.struck.is_some()] { (entry.text) } }
            p.quiet {
                @if let Some(session) = entry.session { "session " (session) " · " }
                (entry.when) " · recorded by " (entry.author) " on " (entry.time.with_timezone(&chrono::Local).date_naive())
            }
            div.told { @for view in &entry.effects { (told::effect(view, true)) } (told::remarks(&entry)) }
            @if point != seq {
                p.place { "It stands " (views::place(visit.ledger, Slot::after(point.back(1)))?) ". The nearest point that takes it in is " (told::number(point, visit.moment)) "." }
            }
            @if !related.is_empty() { p { "See also " @for other in related { (told::number(other, visit.moment)) " " } } }
            p.buttons {
                @if visit.moment.is_past() {
                    a.button href={ "entry?id=" (seq.0) } { "Return to now to correct it" }
                } @else {
                    @for (label, address) in remedies(visit, &entry, point)? { button data-panel=(address) { (label) } }
                }
            }
        }
    })
}

/// How the players see the entry, and the way to change that.
fn seen(visit: &Visit, seq: Seq) -> Result<Markup> {
    let seen = Seen::of(visit.ledger, seq)?;
    let changes = |kind| DisclosureReceipt::weigh(visit.ledger, kind, seq).is_ok_and(|then| then.seen != seen);
    Ok(html! {
        h2.label { "As the players see it" }
        article.card #seen {
            @match &seen.players_see {
                Some(entry) => (told::brief(entry)),
                None => p { "They see nothing of it." },
            }
            p.quiet { (seen.in_archive()) }
            p.buttons {
                @if changes(DisclosureKind::Hidden) { button data-order={ "hide " (seq.0) } { "Hide" } }
                @if changes(DisclosureKind::Revealed) { button data-order={ "reveal " (seq.0) } { "Reveal" } }
            }
        }
    })
}

/// The corrections that the ledger would entertain, each with its label and the address of its form.
fn remedies(visit: &Visit, entry: &EntryView, point: Seq) -> Result<Vec<(String, String)>> {
    let (ledger, seq) = (visit.ledger, entry.entry);
    let (record, number) = (ledger.entry(seq)?.record, seq.0);
    let allows = |line: String| typing::preview(ledger, &format!("{line} --reason any")).is_ok();
    let form = |name: &str, entry: Seq| format!("form?name={name}&entry={}", entry.0);
    let (is_rewind, is_void) = (record.is_rewind(), record.correction().and_then(Correction::strike).is_some());
    let is_open_dispute =
        ledger.disputes(seq.back(1), ledger.head()?)?.iter().any(|case| case.entry == seq && case.ruling.is_none());
    let open_against = entry.disputes.iter().find(|case| case.ruling.is_none()).map(|case| case.entry);
    let is_in_force = allows(format!("void {number}"));
    let can_move = [seq.back(2), seq.next()].iter().any(|after| allows(format!("move {number} --after {}", after.0)));
    let struck_by =
        entry.struck.as_ref().map(|mark| mark.entry).filter(|by| {
            ledger.entry(*by).is_ok_and(|by| by.record.correction().and_then(Correction::strike).is_some())
        });
    let rewind = format!("Rewind to {}", it_or(point, seq));
    let remedies = [
        is_open_dispute.then(|| ("Rule on it", form("ruling", seq))),
        open_against.map(|dispute| ("Rule on the dispute", form("ruling", dispute))),
        (is_in_force && record.event().is_some_and(|event| !event.marks_session()))
            .then(|| ("Amend", form("amend", seq))),
        (is_in_force && is_rewind).then(|| ("Reverse this rewind", form("return", seq))),
        (is_in_force && !is_rewind)
            .then(|| if is_void { ("Reverse it", form("reverse", seq)) } else { ("Void", form("void", seq)) }),
        struck_by.map(|by| ("Bring it back", form("bring-back", by))),
        can_move.then(|| ("Move", form("move", seq))),
        Some(("Insert after it", format!("more?within=insert&entry={number}"))),
        allows(format!("rewind {}", point.0)).then(|| (&*rewind, form("rewind", point))),
        (!matches!(record, Record::Dispute(_)) && !record.concerns_disclosure())
            .then(|| ("Dispute", form("dispute", seq))),
    ];
    Ok(remedies.into_iter().flatten().map(|(label, address)| (label.into(), address)).collect())
}
