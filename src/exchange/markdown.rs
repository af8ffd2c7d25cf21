//! The chronicle, for a wiki.

use std::io::Write;

use super::{
    Scope, chronicle,
    chronicle::{Passage, Sentence, Weight},
    escape::Reader,
    unwritable,
};
use crate::error::Result;

pub(super) fn write(scope: &Scope, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "# {}", escaped(chronicle::title(&scope.ledger.state(scope.viewpoint)?))).map_err(unwritable)?;
    let mut in_list = false;
    chronicle::tell(scope, |passage| {
        let is_item = matches!(passage, Passage::Entry { .. });
        let gap = if std::mem::replace(&mut in_list, is_item) && is_item { "" } else { "\n" };
        writeln!(out, "{gap}{}", set(passage)).map_err(unwritable)
    })
}

fn set(passage: Passage) -> String {
    match passage {
        Passage::Session { number, title, date, .. } => {
            format!(
                "## Session {number}{}\n\nPlayed on {date}.",
                title.map(|title| format!(": {}", escaped(&title))).unwrap_or_default()
            )
        }
        Passage::Battle { title, when } => format!("### {} ({when})", escaped(&title)),
        Passage::Afterwards => "### Afterwards".into(),
        Passage::Entry { entry, when, sentences, remarks } => {
            let sentences: Vec<_> = sentences.iter().map(emphasised).collect();
            let remarks: String = remarks.iter().map(|remark| format!("\n  - {}", escaped(&remark.text))).collect();
            format!("- *{when}:* {} ({entry}){remarks}", sentences.join(" "))
        }
        Passage::Party { heading, party, seal, .. } => {
            let rows = party.iter().map(|who| {
                let (name, reminders) = (escaped(&who.name), who.reminders().join("; "));
                format!("| {name} | {} | {}/{} | {} | {reminders} |\n", who.level, who.hp, who.max_hp, who.condition)
            });
            let header = "| Character | Level | Hit points | Condition | Next |\n|---|--:|--:|---|---|";
            format!("### {heading}\n\n{header}\n{}\nSeal: `{seal}`", rows.collect::<String>())
        }
    }
}

fn emphasised(sentence: &Sentence) -> String {
    let mark = match sentence.weight {
        Weight::Plain => "",
        Weight::Struck => "~~",
        Weight::Fall | Weight::Rescue | Weight::Death => "**",
    };
    format!("{mark}{}{mark}", escaped(&sentence.text))
}

fn escaped(text: &str) -> String {
    Reader::Wiki.escaped(text)
}
