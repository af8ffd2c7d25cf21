//! A creature as a row.

use maud::{Markup, html};

use crate::{
    rules::{Condition, Kind},
    views::{CreatureStatus, Status, chart},
    web::{forms::handle, visit::Moment},
};

/// A row on which a click writes its handle into the line.
pub(super) fn pickable(who: &CreatureStatus, status: &Status) -> Markup {
    let content = html! {
        button.row data-handle=(handle(who)) data-id=(who.id) aria-pressed="false" { span.handle { (handle(who)) } (figures(who, status)) }
        button.bare data-panel={ "menu?id=" (who.id) } aria-label={ "More for " (who.name) } { "⋯" }
    };
    row(who, status, &content)
}

/// A row on which a click opens its `why`.
pub(super) fn linked(who: &CreatureStatus, status: &Status, moment: Moment) -> Markup {
    row(who, status, &html! { a.row href=(moment.link(format!("why?id={}", who.id))) { (figures(who, status)) } })
}

fn row(who: &CreatureStatus, status: &Status, content: &Markup) -> Markup {
    let goes = |whose: &[u32]| whose.contains(&who.id) && who.condition != Condition::Dead;
    html! {
        li.creature.(who.condition).foe[who.is_foe()].fallen[!who.condition.is_awake()].next[goes(&status.next_turn)]
            aria-current=[goes(&status.turn).then_some("step")] id={ "creature-" (who.id) } data-name=(who.name) {
            (content)
        }
    }
}

fn figures(who: &CreatureStatus, status: &Status) -> Markup {
    // A name that is cut short keeps its number, which is what tells it from its fellows.
    let (stem, number) = who.name_in_parts();
    let armour = html! { @if let Some(armour) = who.armour() { span.armour { (armour) } } };
    let notes = notes(who, status.battle.is_some());
    html! {
        span.name title=(who.name) { span { (stem) } (number) }
        span.gauge aria-hidden="true" { (chart::bar(who)) }
        span.hp { strong { (who.hp) } "/" (who.max_hp) @if who.temp_hp > 0 { " +" (who.temp_hp) } }
        // How the fallen stand is more pressing than their armour.
        span.notes { @if who.condition.is_awake() { (armour) (notes) } @else { (notes) (armour) } }
    }
}

/// Whatever the figures do not say, the most pressing first.
pub(super) fn notes(who: &CreatureStatus, is_in_fight: bool) -> Markup {
    let is_idle = |text: &str| who.next.as_ref().is_some_and(|next| next.needs_rest && next.text == text);
    let mut reminders = who.reminders();
    reminders.retain(|text| !(is_idle(text) && (is_in_fight || who.is_foe())));
    let afflictions = who.afflictions();
    html! {
        @if who.condition != Condition::Ok { span.condition { (who.condition) } }
        @for reminder in reminders { span.marker[afflictions.contains(&reminder)] title=(reminder) { (shortenable(&reminder)) } }
        @if let Some(vitality) = who.vitality.filter(|_| who.kind == Kind::Character) { span { "vitality " (vitality) } }
        @if who.ally { span { "ally" } }
    }
}

/// Marks what a narrow row can leave out, so that "asleep: 30 rounds left" becomes "asleep: 30 r" and loses no figure.
fn shortenable(reminder: &str) -> Markup {
    let counted = reminder.rsplit_once(" round").filter(|(before, _)| before.ends_with(|c: char| c.is_ascii_digit()));
    html! {
        @match counted {
            Some((before, after @ ("" | "s" | " left" | "s left"))) => { (before) " r" span.in-full { "ound" (after) } }
            _ => (reminder),
        }
    }
}
