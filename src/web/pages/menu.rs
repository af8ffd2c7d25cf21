//! What can be done: to one creature, or at all.

use maud::{Markup, html};

use super::{panel_heading, roster};
use crate::{
    commands::{Game, LineParser, is_offered, split_typed},
    error::{Error, Result},
    ledger::{Intent, Ledger},
    rules::{State, Who},
    views,
    views::CreatureStatus,
    web::{
        forms,
        forms::{handle, quoted},
        visit::{Subject, Visit},
    },
};

/// Forms, each with a line to try on the creature, which stands for `@`. The rules say which apply.
const TRIALS: [(&str, &str); 20] = [
    ("aid", "aid @"),
    ("deathsave", "deathsave @ 10"),
    ("spend", "spend @ 1"),
    ("raise", "raise @"),
    ("scar", "scar @ --none"),
    ("damage", "damage @ 1"),
    ("heal", "heal @ 1"),
    ("cast", "heal @ 1"),
    ("mark", "mark @ anything"),
    ("save", "save @ 1 --needs 1"),
    ("temp", "temp @ 1"),
    ("act", "act @ acts"),
    ("kill", "kill @"),
    ("level", "level @ 1"),
    ("drain", "drain @"),
    ("restore", "restore @"),
    ("edit", "edit @ --class anything"),
    ("set", "set @ 1 --reason anything"),
    ("check", "edit @ --class anything"),
    ("dismiss", "dismiss @"),
];

pub fn of_creature(visit: &Visit) -> Result<Markup> {
    let (Subject { id, .. }, status) = (visit.asked()?, visit.status()?);
    let who =
        status.creatures.iter().find(|who| who.id == id).ok_or_else(|| Error::refused("it has left the roster"))?;
    let (state, mut parser) = (visit.ledger.state(visit.viewpoint)?, LineParser::new());
    let mut applies = |line: &str| rehearse(visit.ledger, &state, &mut parser, line).is_ok();
    let mut lines = lines_for(who);
    lines.retain(|(_, line)| applies(line));
    let tried = TRIALS.iter().filter(|(_, trial)| applies(&trial.replace('@', &handle(who))));
    let forms: Vec<_> = tried.filter_map(|(name, _)| forms::all().find(|form| form.name == *name)).collect();
    let profile = views::profile(visit.ledger, visit.viewpoint, &Who::Id(id))?;
    Ok(html! {
        (panel_heading(&who.name))
        p.standing {
            span { (who.hp) " of " (who.max_hp) @if who.temp_hp > 0 { ", and " (who.temp_hp) " temporary" } }
            @for fact in profile.facts() { span { (fact) } }
            (roster::notes(who, false))
        }
        @if let Some(statistics) = &profile.statistics { p.statistics { (statistics) } }
        div.menu {
            @for form in forms { button data-panel={ "form?name=" (form.name) "&who=" (id) } { (form.title) } }
            @for (label, line) in lines { button data-line=(line) { (label) } }
            a.button href={ "why?id=" (id) } { "Why?" }
        }
    })
}

/// What needs nothing filled in.
fn lines_for(who: &CreatureStatus) -> Vec<(String, String)> {
    let (bed, verb) = if who.bedrest { ("End bed rest", "rise") } else { ("Bed rest", "bedrest") };
    let handle = handle(who);
    let markers = who
        .markers
        .iter()
        .map(|marker| (format!("End {}", marker.name), format!("unmark {handle} {}", quoted(&marker.name))));
    let others = [("End temporary points", format!("temp {handle} --none")), (bed, format!("{verb} {handle}"))];
    markers.chain(others.map(|(label, line)| (label.into(), line))).collect()
}

fn rehearse(ledger: &Ledger, state: &State, parser: &mut LineParser<Game>, line: &str) -> Result<()> {
    let game = parser.parse(split_typed(line)?)?.into_line()?.command;
    ledger.rehearse(state, &game.command(state)?).map(drop)
}

/// Every form, for now or for a correction to put into the past.
pub fn more(visit: &Visit) -> Result<Markup> {
    let (asked, family) = (visit.asked::<forms::Asked>()?, visit.ledger.state(visit.viewpoint)?.rules.family);
    let correction = asked.correction();
    let is_listed = |form: &&forms::Form| {
        is_offered(form.verb, family) && !(correction.is_some() && form.verb.starts_with("session"))
    };
    Ok(html! {
        (panel_heading(correction.as_ref().map_or("More", |(_, title)| title)))
        @for (heading, forms) in forms::STORY {
            h3.label { (heading) }
            div.menu { @for form in forms.iter().filter(is_listed) { button data-panel=(asked.address_of(form.name)) { (form.title) } } }
        }
        @if correction.is_none() {
            h3.label { "The ledger" }
            div.menu {
                button data-line="redo" { "Redo" }
                button data-order="forecast" { "Forecast" }
                button data-panel="upload" { "Paste or upload" }
                button data-order="help" { "Commands to type" }
            }
        }
    })
}
