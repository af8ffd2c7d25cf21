//! The command for each kind of event.

use super::{Words, sheets};
use crate::{
    ledger::Ledger,
    rules::{CreatureId, Event, Rounds, Seq, State, limits::Amount},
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
    let amount = |amount: Amount| event.roll().map_or(amount.to_string(), |roll| roll.dice.to_string());
    let actor = names.of(event.actor().as_slice());
    let words = match event {
        Event::Begun(begun) => {
            let preset = begun.rules.rulings().0;
            let departures =
                begun.settings.0.iter().filter(|ruling| !preset.contains(ruling) || ruling.setting().since() > 1);
            Words::new("init")
                .flag("--rules", [begun.rules.key()])
                .flag("--set", departures)
                .flag("--name", &begun.title)
                .flag("--seed", [begun.seed])
        }
        Event::RulesSet(change) => Words::new("rules set").words(&change.settings.0),
        Event::Added(added) => sheets::add(&added.creatures, names.state),
        Event::Dismissed(_) => on("dismiss"),
        Event::Recalled(_) => on("recall"),
        Event::Edited(edit) => on("edit")
            .flag("--name", &edit.name)
            .flag("--con", edit.con)
            .flag("--con-mod", edit.con_mod)
            .flag("--class", &edit.class)
            .flag("--max", edit.max_hp),
        Event::Damaged(blow) => on("damage")
            .word(amount(blow.amount))
            .flag("--half", names.of(&blow.half))
            .switch("--simultaneous", blow.simultaneous),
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
        Event::Passed(passed) => match passed.length.as_rounds() {
            Some(Rounds::ONE) => Words::new("round"),
            Some(rounds) => Words::new("round").word(rounds.0),
            None => Words::new("pass").words(passed.length.to_string().split(' ')),
        },
        Event::Rested(rest) => Words::new("rest")
            .words(rest.length.to_string().split(' '))
            .flag("--only", names.of(&rest.only))
            .flag("--except", names.of(&rest.except))
            .flag("--coma", rest.coma),
        Event::BedrestBegun(_) => on("bedrest"),
        Event::Rose(_) => on("rise"),
        Event::Scarred(scarred) => on("scar").words(&scarred.scar).switch("--none", scarred.scar.is_none()),
        Event::Levelled(level) => on("level").word(amount(level.gain)),
        Event::Drained(drain) => on("drain").flag("--hp", drain.hp),
        Event::TempGranted(grant) => on("temp").word(amount(grant.amount)).flag("--for", grant.length),
        Event::Raised(raise) => on("raise").flag("--hp", raise.hp),
        Event::Overridden(set) => on("set").word(set.hp),
        Event::BattleStarted(start) => Words::new("battle start").words(&start.title),
        Event::BattleEnded(end) => {
            Words::new("battle end").words(&end.title).switch("--dismiss", !end.dismissed.targets.is_empty())
        }
        Event::SessionStarted(start) => Words::new("session start").words(&start.title),
        Event::SessionEnded(end) => Words::new("session end").words(&end.title),
        Event::Noted(note) => Words::new("note").word(&note.text).switch("--secret", note.secret),
        Event::Checked(check) => on("check").word(check.hp).words(check.condition),
    };
    let cause = event.cause();
    words
        .flag("--by", actor.iter().filter(|_| !matches!(event, Event::Acted(_))))
        .flag("--source", cause.and_then(|cause| cause.source.as_ref()))
        .flag("--note", event.note())
        .switch("--force", cause.is_some_and(|cause| cause.forced.is_some()))
        .flag("--reason", event.override_reason())
}
