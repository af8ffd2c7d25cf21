//! What an entry says was done, whatever came of it.

use super::{blow::parts, deed::hit_dice, gathered};
use crate::{
    english::list,
    rules::{
        CreatureId, DamageType, Event, Offer,
        event::{Edited, Rested, Sheet},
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
    let mut targets = in_sight(event.targets(), names);
    targets.extend(event.targets().iter().find(|id| is_struck && names.keeps_secrets() && names.get(**id).is_unseen));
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
            let is_seen = |sheet: &&Sheet| names.tells_all() || !(sheet.is_unseen() || names.get(sheet.id).is_unseen);
            let seen: Vec<_> = added.creatures.iter().filter(is_seen).collect();
            let newcomers = seen.iter().map(|sheet| match names.any_hidden(&[sheet.id]) {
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
            let nature = [
                (blow.crit, " critically"),
                (blow.withers, " that withers"),
                (blow.spares, " that spares"),
                (blow.burns, " in burns"),
                (blow.subdual, " to subdue"),
            ]
            .map(|(is, words)| if is { words } else { "" })
            .concat();
            let resisters = Vec::from_iter(blow.resisted.iter().copied().filter(|id| !names.get(*id).is_hidden));
            let resisted = if resisters.is_empty() {
                String::new()
            } else {
                format!(", resisted by {}", everyone(&resisters, names))
            };
            let amount = parts(
                [(blow.amount, blow.kind)].into_iter().chain(blow.plus.iter().map(|plus| (plus.amount, plus.kind))),
            );
            format!("{who} {} {amount}{nature}{}{saves}{resisted}", verb("takes", "take"), names.cause(event, "from"))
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
            let kept = match &in_sight(&end.kept, names)[..] {
                [] => String::new(),
                kept => format!("; {} {} kept", everyone(kept, names), if kept.len() == 1 { "is" } else { "are" }),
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
        Event::DeathSaved(save) => {
            let bonus = save.bonus.map(|bonus| format!("{:+}", bonus.get())).unwrap_or_default();
            format!("{who} rolls a death save{}", figure(format!(": {}{bonus}", save.die)))
        }
        Event::Spent(_) if names.any_hidden(event.targets()) => format!("{who} spends Hit Dice"),
        Event::Spent(spent) => format!("{who} spends {}, rolling {}", hit_dice(spent.dice.get()), spent.total),
        Event::Restored(_) if names.state.rules.family.offers(Offer::Withering) => {
            format!("{who} {} the maximum restored{by}", verb("has", "have"))
        }
        Event::Restored(_) => format!("{who} {} a level restored{by}", verb("has", "have")),
        Event::Rolled(rolled) => {
            let purpose = rolled.purpose.as_ref().map(|purpose| format!(" for {purpose}")).unwrap_or_default();
            let roller = rolled.by.map_or("The table".into(), |id| names.get(id).name);
            format!("{roller} rolls {}{purpose}{}", rolled.amount, if rolled.secret { ", in secret" } else { "" })
        }
        Event::Saved(save) => {
            let against = save.against.as_ref().map(|against| format!(" against {against}")).unwrap_or_default();
            let (result, secret) =
                (if save.is_made() { "makes" } else { "fails" }, if save.secret { ", in secret" } else { "" });
            format!(
                "{who} {result} a save{against}{secret}{}",
                figure(format!(": {}, needing {}", save.amount, save.needs))
            )
        }
        Event::Initiative(given) if given.places.is_empty() => "The order of the fight is cleared".into(),
        Event::Initiative(given) => {
            let places = given.places.iter().map(|place| (place_of(&place.creatures, names), place.figure));
            let places = places.filter(|(who, _)| !who.is_empty()).map(|(who, figure)| format!("{figure} for {who}"));
            format!("Initiative: {}", Vec::from_iter(places).join("; "))
        }
        Event::Turn(turn) => match (place_of(&turn.creatures, names), turn.ends_round) {
            (who, _) if who.is_empty() => "1 round passes".into(),
            (who, true) => format!("The round ends, and the turn goes to {who}"),
            (who, false) => format!("The turn goes to {who}"),
        },
        Event::Checked(check) => {
            let condition = check.condition.map(|condition| format!(", {condition}")).unwrap_or_default();
            format!("The sheet agrees on {who}{}", figure(format!(": {}{condition}", check.hp)))
        }
    }
}

/// However many are unseen, they are one.
fn everyone(ids: &[CreatureId], names: &Names) -> String {
    let (unseen, seen): (Vec<_>, Vec<_>) = ids.iter().map(|id| names.get(*id)).partition(|who| who.is_unseen);
    list(seen.into_iter().chain(unseen.into_iter().take(1)).map(|who| who.name), "and")
}

fn in_sight(ids: &[CreatureId], names: &Names) -> Vec<CreatureId> {
    ids.iter().copied().filter(|id| !(names.keeps_secrets() && names.get(*id).is_unseen)).collect()
}

/// Those of a place in the order whom the audience knows of.
fn place_of(ids: &[CreatureId], names: &Names) -> String {
    gathered(in_sight(ids, names).into_iter().map(|id| names.get(id).name))
}

fn titled(title: &Option<Text>) -> String {
    title.as_ref().map(|title| format!(": {title}")).unwrap_or_default()
}

fn rests(rest: &Rested, names: &Names) -> String {
    let (only, except) = (in_sight(&rest.only, names), in_sight(&rest.except, names));
    let except = if except.is_empty() { String::new() } else { format!(", except {}", everyone(&except, names)) };
    let length = rest.length.spoken(&names.state.rules);
    let [rests, rest_too] = match rest.named {
        Some(name) => ["takes", "take"].map(|verb| format!("{verb} a {} rest of {length}{except}", name.word())),
        None => ["rests", "rest"].map(|verb| format!("{verb} {length}{except}")),
    };
    match only.len() {
        0 if rest.only.is_empty() => format!("Everybody {rests}"),
        0 => format!("The clock moves on by {length}"),
        1 => format!("{} {rests}", everyone(&only, names)),
        _ => format!("{} {rest_too}", everyone(&only, names)),
    }
}

fn edits(edit: &Edited) -> String {
    let types = |verb, given: &Option<Vec<DamageType>>| {
        given
            .as_ref()
            .map(|types| format!("{verb} {}", if types.is_empty() { "nothing".into() } else { list(types, "and") }))
    };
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
        edit.ac.as_ref().map(|ac| format!("AC {ac}")),
        edit.hit_die.map(|sides| format!("a Hit Die of d{sides}")),
        edit.xp.map(|xp| format!("{xp} XP")),
        edit.statistics.as_ref().map(|_| "new statistics".into()),
        types("resists", &edit.resists),
        types("immune to", &edit.immune),
        types("vulnerable to", &edit.vulnerable),
    ];
    list(changes.into_iter().flatten(), "and")
}
