//! The command for each kind of event.

use super::{
    Words,
    preparation::{marking, types},
    sheets,
};
use crate::{
    ledger::Ledger,
    rules::{CreatureId, Event, Length, Marking, Roll, Rounds, Seq, State, event::Mark, limits::Amount},
};

pub(super) struct Names<'a> {
    pub ledger: &'a Ledger,
    pub state: &'a State,
}

impl Names<'_> {
    fn of(&self, ids: &[CreatureId]) -> Vec<String> {
        let name = |id: &CreatureId| match self.state.anyone(*id) {
            Some(who) => who.name.to_string(),
            // A correction has taken it off the roster here.
            None => self
                .ledger
                .sheet(*id, Seq(u32::MAX))
                .ok()
                .flatten()
                .map_or(id.to_string(), |sheet| sheet.name.to_string()),
        };
        ids.iter().map(name).collect()
    }
}

pub(super) fn words(event: &Event, names: &Names) -> Words {
    let on = |verb| Words::new(verb).words(names.of(event.targets()));
    let amount = |amount: Amount| thrown(amount, event.roll());
    let actor = names.of(event.actor().as_slice());
    let words = match event {
        Event::Begun(begun) => {
            let preset = begun.rules.rulings().0;
            let departures = begun.settings.0.iter().filter(|ruling| !preset.contains(ruling) || ruling.version > 1);
            Words::new("init")
                .flag("--rules", [begun.rules.key])
                .flag("--set", departures)
                .flag("--name", &begun.title)
                .flag("--seed", [begun.seed])
        }
        Event::RulesSet(change) => Words::new("rules set").words(&change.settings.0),
        Event::Added(added) => sheets::add(added, names.state).flag("--group", &added.group),
        Event::Dismissed(_) => on("dismiss"),
        Event::Recalled(recall) => on("recall").flag("--group", &recall.group),
        Event::Edited(edit) => on("edit")
            .flag("--name", &edit.name)
            .flag("--con", edit.con)
            .flag("--con-mod", edit.con_mod)
            .flag("--class", &edit.class)
            .flag("--max", edit.max_hp)
            .flag("--adjust", edit.adjust)
            .flag("--level", edit.level)
            .flag("--at-zero", edit.at_zero)
            .flag("--hit-die", edit.hit_die)
            .flag("--ac", &edit.ac)
            .flag("--xp", edit.xp)
            .flag("--statistics", &edit.statistics)
            .flag("--resists", edit.resists.as_deref().map(types))
            .flag("--immune", edit.immune.as_deref().map(types))
            .flag("--vulnerable", edit.vulnerable.as_deref().map(types))
            .switch("--ally", edit.ally == Some(true))
            .switch("--foe", edit.ally == Some(false)),
        Event::Damaged(blow) => on("damage")
            .word(amount(blow.amount))
            .flag("--type", blow.kind)
            .flag(
                "--plus",
                blow.plus.iter().map(|plus| {
                    thrown(plus.amount, plus.roll.as_ref())
                        + &plus.kind.map(|kind| format!(" {kind}")).unwrap_or_default()
                }),
            )
            .flag("--half", names.of(&blow.half))
            .flag("--resisted", names.of(&blow.resisted))
            .switch("--simultaneous", blow.simultaneous)
            .switch("--crit", blow.crit)
            .switch("--spares", blow.spares)
            .switch("--withers", blow.withers)
            .switch("--burns", blow.burns)
            .switch("--subdual", blow.subdual),
        Event::Healed(heal) => on("heal").word(amount(heal.amount)).flag("--coma", heal.coma),
        Event::Cast(cast) => Words::new("cast")
            .word(cast.spell)
            .words(names.of(event.targets()))
            .flag("--roll", cast.total.filter(|_| cast.roll.as_ref().is_none_or(|roll| roll.faces.is_empty())))
            .flag("--caster-level", cast.caster_level)
            .flag("--coma", cast.coma),
        Event::Aided(aid) => on("aid").flag("--coma", aid.coma),
        Event::Acted(acted) => Words::new("act").words(&actor).word(&acted.text),
        Event::Killed(_) => on("kill"),
        Event::Passed(passed) => match (passed.length.as_rounds(), &passed.length_roll) {
            (Some(Rounds::ONE), None) => Words::new("round"),
            (Some(rounds), None) => Words::new("round").word(rounds.0),
            _ => Words::new("pass").words(span(passed.length, passed.length_roll.as_ref()).split(' ')),
        },
        Event::Rested(rest) => Words::new("rest")
            .words(
                rest.named
                    .map_or_else(|| span(rest.length, rest.length_roll.as_ref()), |name| name.word().into())
                    .split(' '),
            )
            .flag("--only", names.of(&rest.only))
            .flag("--except", names.of(&rest.except))
            .flag("--coma", rest.coma),
        Event::BedrestBegun(_) => on("bedrest"),
        Event::Rose(_) => on("rise"),
        Event::Scarred(scarred) => on("scar").words(&scarred.scar).switch("--none", scarred.scar.is_none()),
        Event::Levelled(level) => on("level").word(amount(level.gain)),
        Event::Drained(drain) => on("drain").flag("--hp", drain.hp),
        Event::TempGranted(grant) => on("temp")
            .word(amount(grant.amount))
            .flag("--for", grant.length.map(|length| span(length, grant.length_roll.as_ref()))),
        Event::Raised(raise) => on("raise").flag("--hp", raise.hp).flag("--rest", raise.rest),
        Event::Overridden(set) => on("set").word(set.hp),
        Event::BattleStarted(start) => Words::new("battle start").words(&start.title),
        Event::BattleEnded(end) => Words::new("battle end")
            .words(&end.title)
            .switch("--dismiss", !end.dismissed.targets.is_empty())
            .flag("--except", names.of(&end.kept)),
        Event::SessionStarted(start) => Words::new("session start")
            .words(&start.title)
            .flag("--number", Some(start.session).filter(|session| names.ledger.skips_to(*session) == Ok(true))),
        Event::SessionEnded(end) => Words::new("session end").words(&end.title),
        Event::Noted(note) => Words::new("note").word(&note.text).switch("--secret", note.secret),
        Event::Grouped(group) => Words::new("group").word(&group.name).words(names.of(&group.members)),
        Event::TempEnded(_) => on("temp").switch("--none", true),
        Event::Marked(mark) => marker(on("mark"), &mark.marker).flag("--of", names.of(mark.marker.of.as_slice())),
        Event::Unmarked(unmark) => on("unmark").word(&unmark.marker),
        Event::Restored(_) => on("restore"),
        Event::Rolled(rolled) => Words::new("roll")
            .word(amount(rolled.amount))
            .flag("--for", &rolled.purpose)
            .switch("--secret", rolled.secret),
        Event::Saved(save) => on("save")
            .word(amount(save.amount))
            .flag("--needs", [save.needs])
            .flag("--against", &save.against)
            .switch("--secret", save.secret),
        Event::Initiative(given) => given
            .places
            .iter()
            .fold(Words::new("initiative"), |words, place| {
                words.words(names.of(&place.creatures)).word(thrown(place.figure, place.roll.as_ref()))
            })
            .switch("--none", given.places.is_empty()),
        Event::DeathSaved(save) => {
            on("deathsave").words(save.roll.is_none().then_some(save.die)).flag("--bonus", save.bonus)
        }
        Event::Spent(spent) => on("spend").word(spent.dice).flag("--roll", spent.roll.is_none().then_some(spent.total)),
        Event::Turn(_) => Words::new("turn"),
        Event::Checked(check) => on("check").word(check.hp).words(check.condition),
    };
    let cause = event.cause();
    words
        .flag("--by", actor.iter().filter(|_| !matches!(event, Event::Acted(_))))
        .flag("--source", cause.and_then(|cause| cause.source.as_ref()))
        .flag("--note", event.note())
        .switch("--secret", cause.is_some_and(|cause| cause.secret))
        .switch("--force", cause.is_some_and(|cause| cause.forced.is_some()))
        .flag("--reason", event.override_reason())
}

pub(super) fn marker(words: Words, mark: &Mark) -> Words {
    let length = mark.length.and_then(|length| span(length, mark.length_roll.as_ref()).parse().ok());
    marking(words, &Marking { length, ..mark.marking() })
}

/// The dice behind a `total`, if it was rolled.
fn thrown(total: impl ToString, roll: Option<&Roll>) -> String {
    roll.map_or(total.to_string(), |roll| roll.dice.to_string())
}

fn span(length: Length, roll: Option<&Roll>) -> String {
    roll.map_or(length.to_string(), |roll| format!("{} {}s", roll.dice, length.unit_name()))
}
