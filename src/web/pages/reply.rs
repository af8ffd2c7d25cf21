//! What is said of a line: a little under it, and the rest beside the table.

use maud::{Markup, html};
use serde::Serialize;

use super::{consequences, panel_heading};
use crate::{
    commands::typing::{Completions, Preview},
    english::list,
    rules::Creature,
    store::Seal,
    text::{Page, Show},
    views::{CorrectionReceipt, EntryView},
};

/// How many characters of terminal text the panel has room for.
const PANEL_WIDTH: usize = 44;

/// How many of a preview's lines there is room for under the line.
const BRIEF_LINES: usize = 3;

const MOST_COMPLETIONS: usize = 12;

/// What the server says of a line. Scripts know it as `Reply` in `assets/preview.js`.
#[derive(Debug, Serialize)]
pub struct Reply {
    outcome: Outcome,
    brief: String,
    detail: String,
    /// Warnings about what has been recorded. They stay in sight, since a quick typist never sees the preview.
    warnings: Vec<String>,
    /// The creatures whose rows light up.
    touched: Vec<u32>,
    /// The line as Tab would leave it.
    completed: Option<String>,
    /// The address of what is to stay on the screen.
    keep: Option<String>,
    /// The address of a form that asks what comes next.
    follow_with: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    Refused,
    /// The line is recorded only once its consequences have been seen and confirmed.
    Asks,
    Reads,
    Records,
}

impl Reply {
    pub(super) fn new(outcome: Outcome, brief: Markup) -> Self {
        let (detail, warnings, touched) = Default::default();
        Self { outcome, brief: brief.0, detail, warnings, touched, completed: None, keep: None, follow_with: None }
    }

    pub fn has_recorded(&self) -> bool {
        self.outcome == Outcome::Records
    }

    pub fn beside(self, detail: &Markup) -> Self {
        Self { detail: detail.0.clone(), ..self }
    }

    pub fn warning(self, warnings: Vec<String>) -> Self {
        Self { warnings, ..self }
    }

    /// Shows the `reminders` beside the table, without their advice on what to type.
    pub fn reminding(self, reminders: &[String]) -> Self {
        self.beside(
            &html! { @for reminder in reminders { p.warning { (reminder.split("; `").next().unwrap_or_default()) } } },
        )
    }

    pub fn keeping(self, address: String) -> Self {
        Self { keep: Some(address), ..self }
    }

    pub fn following_with(self, follow_with: Option<String>) -> Self {
        Self { follow_with, ..self }
    }

    /// An unfinished line shows the ways in which it could go on.
    pub fn completing(
        mut self,
        line: &str,
        Completions { start, candidates }: &Completions,
        is_unfinished: bool,
    ) -> Self {
        let with = |word: &String| format!("{}{word}{}", &line[..*start], if word.ends_with('=') { "" } else { " " });
        if *start < line.len() {
            self.completed = candidates.first().filter(|_| candidates.len() == 1).map(with);
        }
        let candidates: Vec<_> = candidates.iter().filter(|word| **word != line[*start..]).collect();
        if is_unfinished && (1..=MOST_COMPLETIONS).contains(&candidates.len()) {
            self.brief +=
                &html! { p.completions { @for word in candidates { button.small data-line=(with(word)) { (word) } } } }
                    .0;
        }
        self
    }
}

pub fn foreseen(preview: &Preview) -> Reply {
    let is_long = preview.lines.len() > BRIEF_LINES;
    let lines = html! { ul.consequences { @for line in &preview.lines { li { (in_parts(line)) } } } };
    let will = html! {
        (warned(&preview.warnings))
        p.will { @if is_long { span { (preview.brief) } } @else { @for line in &preview.lines { span { (line) } } } }
    };
    let reply = match preview.needs_confirming {
        true => asks(
            &html! { p.will { (preview.brief) } },
            &html! { (warned(&preview.warnings)) (lines) },
            "Let it happen",
            &preview.seal,
        ),
        false if is_long => {
            Reply::new(Outcome::Records, will).beside(&html! { h2.label { "This will record" } (lines) })
        }
        false => Reply::new(if preview.records { Outcome::Records } else { Outcome::Reads }, will),
    };
    Reply { touched: preview.creatures.clone(), ..reply }
}

pub fn correction(preview: &Preview, receipt: &CorrectionReceipt) -> Reply {
    let reply = asks(&html! { p.will { (preview.brief) } }, &consequences::of(receipt), "Confirm", &preview.seal);
    Reply { touched: receipt.differences.iter().map(|difference| difference.id.0).collect(), ..reply }
}

/// The button is away from every other, and starts disabled. It holds the seal that `consequences` are true of.
pub fn asks(brief: &Markup, consequences: &Markup, label: &str, seal: &Seal) -> Reply {
    let brief = html! { (brief) p.quiet { "Nothing is recorded until you press the button under its consequences." } };
    Reply::new(Outcome::Asks, brief).beside(&html! {
        h2.label { "Look before you confirm" }
        (consequences)
        p.buttons.confirm {
            button.grave data-confirm=(seal) disabled { (label) kbd aria-hidden="true" { "Ctrl+Enter" } }
            button data-close { "Cancel" }
        }
    })
}

/// The reply to an order that was given before its consequences were seen.
pub fn unconfirmed() -> Reply {
    Reply::new(Outcome::Asks, html! { "It needs confirming. Edit shows what it would do." })
}

pub fn recorded(entry: &EntryView) -> Reply {
    let summaries = entry.summaries();
    let sentences = summaries.iter().map(|summary| summary.sentence());
    let told: Vec<_> = (!entry.told_by_effects).then(|| entry.text.clone()).into_iter().chain(sentences).collect();
    Reply::new(Outcome::Records, html! { p.done { b { "✓ " (entry.entry) } " " (told.join(" · ")) } })
}

/// The reply to a line that has only creatures in it so far.
pub fn chosen(creatures: &[&Creature], next: &str) -> Reply {
    let names = list(creatures.iter().map(|who| &who.name), "and");
    Reply::new(Outcome::Refused, html! { p { b { (names) } ": " (next) } })
}

pub fn by_whom() -> Reply {
    Reply::new(Outcome::Refused, html! { p { "By whom? Type a handle, or click the creature." } })
}

pub fn shown(line: &str, answer: &Markup) -> Reply {
    Reply::new(Outcome::Reads, html! {}).beside(&html! { (panel_heading(line)) (answer) })
}

/// An answer as the terminal would print it.
pub fn printed(answer: &dyn Show) -> Markup {
    let mut page = Page::new(PANEL_WIDTH);
    answer.show(&mut page);
    html! { pre { (page.into_plain()) } }
}

/// A preview's line is a deed, its figures and what follows, set apart by spaces that a page would swallow.
fn in_parts(line: &str) -> Markup {
    html! {
        @for (index, part) in line.split("   ").enumerate() {
            @if index == 0 { (part) } @else if part.contains('→') { " " span.movement { (part) } } @else { span.quiet { " · " (part) } }
        }
    }
}

fn warned(warnings: &[String]) -> Markup {
    html! { @for warning in warnings { p.warning { "Mind: " (warning) } } }
}
