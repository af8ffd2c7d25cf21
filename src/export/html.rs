//! The chronicle with charts and tallies, as one file that needs no network and no script.

use std::{collections::BTreeSet, io::Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    Scope, THEME, chronicle,
    chronicle::{Battle, Book, Close, Contents, Listener, Paragraph, Passage, Sentence, Session, Weight},
    unwritable,
};
use crate::{
    error::Result,
    ledger::Step,
    printable::printable,
    rules::Seq,
    views::{Backdrop, Course, CreatureStatus, Scene, Tallies, Tally, chart},
};

/// Past this width the one chart is only an overview, and each session gets its own.
const LEGIBLE: u32 = 900;

pub(super) fn write(scope: &Scope, out: &mut dyn Write) -> Result<()> {
    let mut survey = Survey::starting(scope)?;
    let backdrop = chronicle::tell(scope, &mut survey)?;
    let (heading, mut tallies) = (scope.heading(&backdrop), survey.tallies.finish());
    tallies.retain(|tally| survey.course.lines.iter().any(|line| line.id == tally.id));
    let mut setter = Setter::new(&survey.book, &survey.course, scope.after);
    let mut put = |markup: Markup| writeln!(out, "{}", printable(&markup.0)).map_err(unwritable);
    put(html! { (DOCTYPE) (PreEscaped("<html lang=\"en\">")) (head(&heading)) (PreEscaped("<body><main>")) })?;
    put(html! { (header(scope, &heading, &backdrop)?) (setter.contents()) (overview(&survey.course, &tallies)) })?;
    survey.book.passages.iter().try_for_each(|passage| put(setter.set(passage)))?;
    put(PreEscaped("</main></body></html>".into()))
}

/// The chronicle, with the figures that are gathered as it is told.
struct Survey {
    book: Book,
    course: Course,
    tallies: Tallies,
}

impl Listener for Survey {
    fn step(&mut self, step: &Step, scene: Option<&Scene>) {
        self.book.step(step, scene);
        self.course.follow_as_told(step, scene);
        scene.inspect(|scene| self.tallies.count_as_told(step, scene));
    }

    fn passage(&mut self, passage: Passage) -> Result<()> {
        self.book.passage(passage)
    }
}

impl Survey {
    fn starting(scope: &Scope) -> Result<Self> {
        let (replay, narrator) = scope.stretch()?;
        let course = Course::starting_as_told(replay.state(), scope.after, &narrator.backdrop(replay.state())?);
        Ok(Self { book: Book::default(), course, tallies: Tallies::default() })
    }
}

fn head(heading: &str) -> Markup {
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
            title { (heading) }
            style { (PreEscaped(THEME)) (PreEscaped(include_str!("style/chronicle.css"))) }
        }
    }
}

fn header(scope: &Scope, heading: &str, backdrop: &Backdrop) -> Result<Markup> {
    let is_past = scope.viewpoint.horizon < scope.ledger.head()?;
    Ok(html! {
        header {
            h1 { (heading) }
            p.quiet {
                "Entries " (scope.after.next()) " to " (scope.viewpoint.end) @if is_past { " as recorded" }
                ", up to " (backdrop.dating.instant(backdrop.clock)) ", under the " (backdrop.family) " rules"
            }
        }
    })
}

fn overview(course: &Course, tallies: &[Tally]) -> Markup {
    html! {
        @if !course.lines.is_empty() {
            h2 #hit-points { "Hit points" }
            (chart::chart(course, 0..course.width))
            (chart::legend(course))
            h2 { "Tallies" }
            table {
                thead { tr { th { "Character" } @for title in ["Damage dealt", "Damage taken", "Healing given", "Closest call"] { th.figure { (title) } } } }
                tbody {
                    @for tally in tallies {
                        tr {
                            th { (tally.name) @if let Some(deaths) = deaths(tally) { " " span.death { (deaths) } } }
                            @for figure in [tally.dealt, tally.taken, tally.healing_given] { td.figure { (figure) } }
                            td.figure { @if let Some(hp) = tally.lowest_hp { (hp) " hp" } @else { "none" } }
                        }
                    }
                }
            }
        }
        h2 { "Chronicle" }
    }
}

fn deaths(tally: &Tally) -> Option<String> {
    match tally.deaths {
        0 => None,
        1 if tally.is_dead => Some("died".into()),
        1 => Some("died once".into()),
        2 => Some("died twice".into()),
        times => Some(format!("died {times} times")),
    }
}

/// Sets the passages of a chronicle as HTML, in their order.
struct Setter<'a> {
    contents: &'a Contents,
    course: &'a Course,
    /// The entries that have an anchor among the passages.
    anchors: BTreeSet<Seq>,
    /// The entries that start and end sessions, whose anchors are at the headings.
    headings: BTreeSet<Seq>,
    session_start: Seq,
    /// The time last given, which is not repeated.
    when: &'a str,
}

impl<'a> Setter<'a> {
    fn new(book: &'a Book, course: &'a Course, session_start: Seq) -> Self {
        let (mut anchors, mut headings) = (Vec::new(), BTreeSet::new());
        for passage in &book.passages {
            match passage {
                Passage::Session(session) => headings.extend([session.entry]),
                Passage::Battle(battle) => {
                    anchors.extend(battle.paragraphs.iter().map(|paragraph| &paragraph.entry).chain(&battle.bounds));
                }
                Passage::Paragraph(paragraph) => anchors.push(paragraph.entry),
                Passage::Close(close) => headings.extend(close.entry),
                Passage::Interlude => {}
            }
        }
        Self {
            contents: &book.contents,
            course,
            anchors: anchors.into_iter().collect(),
            headings,
            session_start,
            when: "",
        }
    }

    fn contents(&self) -> Markup {
        html! {
            @if self.contents.is_of_use() {
                nav #contents {
                    h2 { "Contents" }
                    ul {
                        @if !self.course.lines.is_empty() { li { a href="#hit-points" { "Hit points and tallies" } } }
                        @for chapter in &self.contents.chapters {
                            li {
                                a.struck[chapter.session.rewound_in.is_some()] href={ "#session-" (chapter.session.number) } { (chapter.session.heading()) }
                                " " span.brief { (self.run_on(&chapter.in_brief())) }
                                " " small { (chapter.session.date) }
                            }
                        }
                    }
                }
            }
        }
    }

    fn run_on(&self, sentences: &[Sentence]) -> Markup {
        html! {
            @for (index, Sentence { text, weight }) in sentences.iter().enumerate() {
                @if index > 0 { " " }
                @match class(*weight) {
                    Some(class) if *weight == Weight::Aside => span class=(class) { (self.linked(text)) },
                    Some(class) => span class=(class) { (text) },
                    None => (text),
                }
            }
        }
    }

    fn has_anchor(&self, entry: Seq) -> bool {
        self.anchors.contains(&entry) || self.headings.contains(&entry)
    }

    /// `text`, with each entry's number a link to that entry.
    fn linked(&self, text: &str) -> Markup {
        let mut pieces = text.split('#');
        html! {
            (pieces.next().unwrap_or_default())
            @for piece in pieces {
                @let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
                @match piece[..piece.len() - rest.len()].parse().ok().filter(|number| self.has_anchor(Seq(*number))) {
                    Some(number) => { a href={ "#entry-" (number) } { "#" (number) } (rest) }
                    None => { "#" (piece) }
                }
            }
        }
    }

    fn set(&mut self, passage: &'a Passage) -> Markup {
        if !matches!(passage, Passage::Paragraph(_)) {
            self.when = "";
        }
        match passage {
            Passage::Session(session) => self.session(self.contents.titled(session)),
            Passage::Battle(battle) => self.battle(battle),
            Passage::Paragraph(paragraph) => self.paragraph(paragraph),
            Passage::Interlude => html! { h3 { "Between sessions" } },
            Passage::Close(close) => self.close(close),
        }
    }

    fn session(&mut self, session: &Session) -> Markup {
        self.session_start = session.entry.back(1);
        html! {
            h2.session id={ "session-" (session.number) } { span.struck[session.rewound_in.is_some()] { (session.heading()) } }
            p.played id={ "entry-" (session.entry.0) } {
                span { (self.linked(&session.played())) }
                @if self.contents.is_of_use() { " " a.back href="#contents" { "Contents" } }
            }
        }
    }

    fn battle(&mut self, battle: &'a Battle) -> Markup {
        let summary = html! {
            h3 { (battle.heading()) " " small { (battle.when) } }
            p { (battle.outline) " " (self.run_on(&battle.upshot)) }
        };
        let blows = html! {
            @for entry in &battle.bounds { span id={ "entry-" (entry.0) } {} }
            @for paragraph in &battle.paragraphs { "\n" (self.paragraph(paragraph)) }
        };
        self.when = "";
        html! { section.battle { (fold(&summary, &blows)) } }
    }

    fn paragraph(&mut self, Paragraph { entry, when, sentences, remarks }: &'a Paragraph) -> Markup {
        let is_new = std::mem::replace(&mut self.when, when) != when;
        html! {
            div.entry id=[(!self.headings.contains(entry)).then(|| format!("entry-{}", entry.0))] {
                @if is_new { span.when { (when) } }
                div {
                    p { (self.run_on(sentences)) }
                    @for remark in remarks { p.remark { (self.linked(&remark.text)) } }
                }
                a.number href={ "#entry-" (entry.0) } { (entry) }
            }
        }
    }

    fn close(&mut self, close: &Close) -> Markup {
        let (course, end) = (self.course, close.seal.entry());
        let range = course.x_of(std::mem::replace(&mut self.session_start, end))..course.x_of(end);
        let seal = html! {
            p.seal { "Seal " code { (close.seal) } @if let Some(caveat) = close.caveat() { ". " (self.linked(&caveat)) } }
        };
        html! {
            @if close.party.is_empty() && close.entry.is_none() { (seal) } @else {
                section.party id=[close.entry.map(|entry| format!("entry-{}", entry.0))] {
                    h3 { (close.heading) }
                    (party_table(&close.party))
                    @if course.width > LEGIBLE && range != (0..course.width) {
                        (fold(&html! { "Hit points through the session" }, &chart::chart(course, range)))
                    }
                    (seal)
                }
            }
        }
    }
}

/// Something that is folded away on a screen. It follows its `details` instead of being inside, where
/// older browsers would never print it.
fn fold(summary: &Markup, folded: &Markup) -> Markup {
    html! { details { summary { (summary) } } div.folded hidden="until-found" { (folded) } }
}

fn class(weight: Weight) -> Option<&'static str> {
    match weight {
        Weight::Plain => None,
        Weight::Narration => Some("narration"),
        Weight::Aside => Some("aside"),
        Weight::Struck => Some("struck"),
        Weight::Fall => Some("fall"),
        Weight::Rescue => Some("rescue"),
        Weight::Death => Some("death"),
    }
}

fn party_table(party: &[CreatureStatus]) -> Markup {
    html! {
        table {
            @for who in party {
                tr {
                    th { (who.name) }
                    td.figure { (who.hp) "/" (who.max_hp) }
                    td.gauge { (chart::bar(who)) }
                    td { (chronicle::state_of(who).join(", ")) }
                }
            }
        }
    }
}
