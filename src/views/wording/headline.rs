//! What an entry says was done, whatever came of it.

use crate::{
    english::list,
    rules::{
        CreatureId, Event,
        event::{Edited, Rested},
        limits::Text,
    },
    views::narrator::Names,
};

pub(in crate::views) fn of_event(event: &Event, names: &Names) -> String {
    let text = told(event, names);
    text.strip_prefix("something unseen")
        .filter(|_| names.keeps_secrets())
        .map(|rest| format!("Something unseen{rest}"))
        .unwrap_or(text)
}

fn told(event: &Event, names: &Names) -> String {
    // The players know of an unseen foe only when they strike it.
    let is_struck = matches!(event, Event::Damaged(_) | Event::Killed(_));
    let targets: Vec<_> = event.targets().iter().copied().filter(|id| is_struck || !names.get(*id).is_unseen).collect();
    let who = everyone(&targets, names);
    let verb = |one, many| if targets.len() == 1 { one } else { many };
    let (is, by) = (verb("is", "are"), names.cause(event, "by"));
    let figure = |text: String| if names.any_hidden(event.targets()) { String::new() } else { text };
    match event {
        Event::Begun(begun) => {
            format!("The campaign begins under the {} rules{}", begun.rules, titled(&begun.title))
        }
        Event::RulesSet(change) => format!("The rules change: {}", list(&change.settings.0, "and")),
        Event::Added(added) => {
            let seen: Vec<_> =
                added.creatures.iter().filter(|sheet| !(sheet.is_unseen() && names.keeps_secrets())).collect();
            let newcomers = seen.iter().map(|sheet| match sheet.is_foe() && names.keeps_secrets() {
                true => sheet.name.to_string(),
                false => format!("{} (level {}, {} hp)", sheet.name, sheet.level, sheet.max_hp),
            });
            format!("{} {}", list(newcomers, "and"), if seen.len() == 1 { "joins" } else { "join" })
        }
        Event::Dismissed(_) => format!("{who} {} the roster", verb("leaves", "leave")),
        Event::Recalled(recall) if recall.renamed.is_empty() => format!("{who} {is} recalled"),
        Event::Recalled(_) => format!("{who} {is} recalled, with a new number where the old was taken"),
        Event::Edited(edit) => format!("{who} is edited{}", figure(format!(": {}", edits(edit)))),
        Event::Damaged(blow) => {
            let saves = if blow.half.is_empty() {
                String::new()
            } else {
                format!(", half for {}", everyone(&blow.half, names))
            };
            let nature = [(blow.burns, " in burns"), (blow.subdual, " to subdue")]
                .map(|(is, words)| if is { words } else { "" })
                .concat();
            format!("{who} {} {}{nature}{}{saves}", verb("takes", "take"), blow.amount, names.cause(event, "from"))
        }
        Event::Healed(heal) => format!("{who} {is} healed{}{by}", figure(format!(" {}", heal.amount))),
        Event::Cast(cast) => {
            let total = figure(cast.total.map(|total| format!(", rolling {total}")).unwrap_or_default());
            format!("{who} is given {}{by}{total}", cast.spell)
        }
        Event::Aided(_) => format!("{who} is aided{by}"),
        Event::Acted(acted) => format!("{} acts: {}", everyone(acted.cause.by.as_slice(), names), acted.text),
        Event::Killed(_) => format!("{who} {is} killed{by}"),
        Event::Passed(passed) => {
            let length = passed.length.to_string();
            format!("{length} {}", if length.ends_with('s') { "pass" } else { "passes" })
        }
        Event::Rested(rest) => rests(rest, names),
        Event::BedrestBegun(_) => format!("{who} {} to bed", verb("takes", "take")),
        Event::Rose(_) => format!("{who} {} from bed", verb("rises", "rise")),
        Event::Scarred(scarred) => format!("{who} has a scar settled{}", titled(&scarred.scar)),
        Event::Levelled(level) => format!("{who} gains a level{}", figure(format!(" and {} hp", level.gain))),
        Event::Drained(_) => format!("{who} is drained{by}"),
        Event::TempGranted(grant) => {
            format!("{who} is granted{} temporary points{by}", figure(format!(" {}", grant.amount)))
        }
        Event::Raised(_) => format!("{who} is raised{by}"),
        Event::Overridden(set) => format!("{who} has hit points set{}", figure(format!(" to {}", set.hp))),
        Event::BattleStarted(start) => format!("A battle starts{}", titled(&start.title)),
        Event::BattleEnded(end) => {
            let dismissed = if who.is_empty() { String::new() } else { format!("; {who} {is} dismissed") };
            let kept = if end.kept.is_empty() {
                String::new()
            } else {
                format!("; {} {} kept", everyone(&end.kept, names), if end.kept.len() == 1 { "is" } else { "are" })
            };
            format!("The battle ends{}{dismissed}{kept}", titled(&end.title))
        }
        Event::SessionStarted(start) => format!("Session {} starts{}", start.session, titled(&start.title)),
        Event::SessionEnded(end) => format!("Session {} ends{}", end.session, titled(&end.title)),
        Event::Noted(note) => format!("{}: {}", if note.secret { "Secret note" } else { "Note" }, note.text),
        Event::Grouped(group) => format!("@{} is {who}", group.name),
        Event::TempEnded(_) => format!("{who} {} the temporary points", verb("loses", "lose")),
        Event::Marked(mark) if names.any_hidden(&mark.targets) => format!("{who} {is} marked {}{by}", mark.marker.name),
        Event::Marked(mark) => format!("{who} {is} marked {}{by}", mark.marker.marking()),
        Event::Unmarked(unmark) => format!("{who} {is} no longer marked {}{by}", unmark.marker),
        Event::Restored(_) => format!("{who} {} a level restored{by}", verb("has", "have")),
        Event::Checked(check) => {
            let condition = check.condition.map(|condition| format!(", {condition}")).unwrap_or_default();
            format!("The sheet agrees on {who}{}", figure(format!(": {}{condition}", check.hp)))
        }
    }
}

fn everyone(ids: &[CreatureId], names: &Names) -> String {
    list(ids.iter().map(|id| names.get(*id).name), "and")
}

fn titled(title: &Option<Text>) -> String {
    title.as_ref().map(|title| format!(": {title}")).unwrap_or_default()
}

fn rests(rest: &Rested, names: &Names) -> String {
    let except =
        if rest.except.is_empty() { String::new() } else { format!(", except {}", everyone(&rest.except, names)) };
    match rest.only.len() {
        0 => format!("Everybody rests {}{except}", rest.length.spoken(&names.state.rules)),
        1 => format!("{} rests {}{except}", everyone(&rest.only, names), rest.length.spoken(&names.state.rules)),
        _ => format!("{} rest {}{except}", everyone(&rest.only, names), rest.length.spoken(&names.state.rules)),
    }
}

fn edits(edit: &Edited) -> String {
    let changes = [
        edit.name.as_ref().map(|name| format!("renamed {name}")),
        edit.con.map(|con| format!("Constitution {con}")),
        edit.con_mod.map(|modifier| format!("Constitution modifier {modifier}")),
        edit.class.as_ref().map(|class| format!("class {class}")),
        edit.max_hp.map(|max| format!("maximum {max}")),
        edit.adjust.map(|points| format!("hit points and maximum {:+}", points.get())),
        edit.level.map(|level| format!("level {level}")),
        edit.ally.map(|ally| if ally { "now an ally" } else { "now a foe" }.into()),
        edit.at_zero.map(|at_zero| format!("{at_zero} at 0")),
    ];
    list(changes.into_iter().flatten(), "and")
}
