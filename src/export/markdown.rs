//! The chronicle, for a wiki.

use std::io::Write;

use super::{
    Scope, chronicle,
    chronicle::{Battle, Book, Chapter, Close, Contents, Paragraph, Passage, Sentence, Weight},
    escape::Reader,
    unwritable,
};
use crate::error::Result;

pub(super) fn write(scope: &Scope, out: &mut dyn Write) -> Result<()> {
    let mut book = Book::default();
    let (backdrop, contents) = (chronicle::tell(scope, &mut book)?, &book.contents);
    writeln!(out, "# {}", escaped(&scope.heading(&backdrop))).map_err(unwritable)?;
    if contents.is_of_use() {
        let lines: String = contents.chapters.iter().map(line_of_contents).collect();
        write!(out, "\n## Contents\n\n{lines}").map_err(unwritable)?;
    }
    // What a paragraph needs before it, to stand apart from whatever came last.
    let mut lead = if contents.is_of_use() { "\n## Prologue\n\n" } else { "\n" };
    book.passages.iter().try_for_each(|passage| {
        let gap = match passage {
            Passage::Paragraph(_) => std::mem::take(&mut lead),
            Passage::Battle(_) => {
                lead = "\n### Afterwards\n\n";
                "\n"
            }
            Passage::Session(_) | Passage::Interlude | Passage::Close(_) => {
                lead = "\n";
                lead
            }
        };
        writeln!(out, "{gap}{}", set(passage, contents)).map_err(unwritable)
    })
}

fn line_of_contents(chapter: &Chapter) -> String {
    let (session, brief) = (&chapter.session, emphasised(&chapter.in_brief()));
    let line = format!(
        "- [{}](#session-{}), {}. {brief}",
        Reader::Wiki.unlinked(&session.heading()),
        session.number,
        session.date
    );
    format!("{}\n", line.trim_end())
}

fn set(passage: &Passage, contents: &Contents) -> String {
    match passage {
        Passage::Session(session) => {
            let session = contents.titled(session);
            // Every wiki makes a different anchor of a heading.
            let anchor = if contents.is_of_use() {
                format!("<a id=\"session-{}\"></a>\n\n", session.number)
            } else {
                String::new()
            };
            format!("{anchor}## {}\n\n{}.", escaped(&session.heading()), session.played())
        }
        Passage::Battle(battle) => fought(battle),
        Passage::Paragraph(paragraph) => item(paragraph),
        Passage::Interlude => "## Between sessions".into(),
        Passage::Close(close) => closing(close),
    }
}

fn fought(battle: &Battle) -> String {
    let summary = format!("{} {}", escaped(&battle.outline), emphasised(&battle.upshot));
    let blows: String = battle.paragraphs.iter().map(|paragraph| format!("\n{}", item(paragraph))).collect();
    format!("### {} ({})\n\n{}\n{blows}", escaped(battle.heading()), battle.when, summary.trim_end()).trim_end().into()
}

fn item(Paragraph { entry, when, sentences, remarks }: &Paragraph) -> String {
    let remarks: String = remarks.iter().map(|remark| format!("\n  - {}", escaped(&remark.text))).collect();
    format!("- *{when}:* {} ({entry}){remarks}", emphasised(sentences))
}

fn closing(close: &Close) -> String {
    let seal =
        format!("Seal: `{}`{}", close.seal, close.caveat().map(|caveat| format!(". {caveat}")).unwrap_or_default());
    if close.party.is_empty() {
        return seal;
    }
    let rows = close.party.iter().map(|who| {
        let (name, reminders) = (escaped(&who.name), escaped(&who.reminders().join("; ")));
        format!("| {name} | {} | {}/{} | {} | {reminders} |\n", who.level, who.hp, who.max_hp, who.condition)
    });
    let header = "| Character | Level | Hit points | Condition | Next |\n|---|--:|--:|---|---|";
    format!("### {}\n\n{header}\n{}\n{seal}", close.heading, rows.collect::<String>())
}

fn emphasised(sentences: &[Sentence]) -> String {
    let set = |sentence: &Sentence| {
        let mark = match sentence.weight {
            Weight::Plain | Weight::Narration | Weight::Aside => "",
            Weight::Struck => "~~",
            Weight::Fall | Weight::Rescue | Weight::Death => "**",
        };
        format!("{mark}{}{mark}", escaped(&sentence.text))
    };
    sentences.iter().map(set).collect::<Vec<_>>().join(" ")
}

fn escaped(text: &str) -> String {
    Reader::Wiki.escaped(text)
}
