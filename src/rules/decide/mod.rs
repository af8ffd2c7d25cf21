//! From a command to an event, or to a refusal.

mod action;
mod arrival;
mod find;
mod span;
mod table;

pub use find::{Among, find_all, find_one};
pub use table::Table;

use super::{
    Command, Conflict, Creature, CreatureId, Event, Obstacle, Refusal, State, Who,
    command::{Begin, EndBattle},
    engine::{
        battle,
        conflict::{actor_conflict, target_obstacle},
    },
    event::{self, Announced, Begun, Dismissed},
};

type Result<T> = std::result::Result<T, Refusal>;

/// The first event of a campaign. `seed` stands in where none was asked for.
pub fn begin(begin: &Begin, seed: u64) -> Result<Event> {
    // A later setting is stored only if asked for, so that the first release can read a plain campaign.
    let mut settings = begin.preset.rulings();
    settings.0.retain(|ruling| ruling.setting().since() == 1);
    settings.0.extend(begin.rulings.0.iter().cloned());
    settings.all_belong_to(begin.preset.family())?;
    Ok(Event::Begun(Begun {
        rules: begin.preset,
        seed: begin.seed.unwrap_or(seed),
        settings,
        title: begin.title.clone(),
    }))
}

/// Resolves names, rolls dice, and refuses whatever the rules do not allow in `state`.
pub fn decide(state: &State, command: &Command, table: &mut Table) -> Result<Event> {
    let event = draft(state, command, table)?;
    let target_conflict = |&creature| Some(Conflict { creature, obstacle: target_obstacle(state, &event, creature)? });
    match event.targets().iter().find_map(target_conflict).or_else(|| actor_conflict(state, &event)) {
        Some(conflict) => Err(refusal(state, &event, conflict)),
        None => Ok(event),
    }
}

fn draft(state: &State, command: &Command, table: &mut Table) -> Result<Event> {
    let id = |who| one(state, who).map(|who| who.id);
    Ok(match command {
        Command::Add { newcomers, note } => arrival::add(state, newcomers, note.clone(), table)?,
        Command::Edit(edit) => arrival::edit(state, edit)?,
        Command::Recall(recall) => arrival::recall(state, recall)?,
        Command::Dismiss(leave) => {
            let leaving = find_all(&state.roster, &leave.targets, Among::Everyone)?;
            Event::Dismissed(Dismissed { note: leave.cause.note.clone(), ..dismissal(state, leaving) })
        }
        Command::Damage(damage) => action::damage(state, damage, table)?,
        Command::Heal(heal) => action::heal(state, heal, table)?,
        Command::Aid { who, coma, cause } => Event::Aided(event::Aided {
            target: id(who)?,
            coma: action::coma(state, *coma)?,
            cause: action::cause(state, cause)?,
        }),
        Command::Cast(cast) => action::cast(state, cast, table)?,
        Command::Act { text, cause } => {
            Event::Acted(event::Acted { text: text.clone(), cause: action::cause(state, cause)? })
        }
        Command::Kill(deed) => Event::Killed(action::deed(state, deed)?),
        Command::Bedrest(deed) => Event::BedrestBegun(action::deed(state, deed)?),
        Command::Rise(deed) => Event::Rose(action::deed(state, deed)?),
        Command::LevelUp { who, gain, note } => action::level_up(one(state, who)?, gain, note.clone(), table)?,
        Command::Drain { who, hp, cause } => {
            Event::Drained(event::Drained { target: id(who)?, hp: *hp, cause: action::cause(state, cause)? })
        }
        Command::Temp(temp) => action::temp(state, temp, table)?,
        Command::Raise(raise) => action::raise(state, raise)?,
        Command::Override { who, hp, reason } => {
            let who = action::within_maximum(one(state, who)?, hp.get())?;
            Event::Overridden(event::Overridden { target: who.id, hp: *hp, reason: reason.clone() })
        }
        Command::Scar { who, scar, note } => {
            Event::Scarred(event::Scarred { target: id(who)?, scar: scar.clone(), note: note.clone() })
        }
        Command::EndRounds { length, note } => span::passing(state, *length, note.clone())?,
        Command::Pass { length, note } => {
            span::unless_someone_dies(state, span::passing(state, *length, note.clone())?, table)?
        }
        Command::Rest(rest) => span::unless_someone_dies(state, span::rest(state, rest)?, table)?,
        Command::StartBattle { title } => Event::BattleStarted(event::Titled { title: title.clone() }),
        Command::EndBattle(end) => end_battle(state, end)?,
        Command::StartSession { title } => match state.session {
            Some(session) => return Err(Refusal::SessionGoesOn { session }),
            None => Event::SessionStarted(event::SessionStarted { session: table.next_session, title: title.clone() }),
        },
        Command::EndSession { title } => Event::SessionEnded(event::SessionEnded {
            session: state.session.ok_or(Refusal::NoSession)?,
            announced: state.announcement(),
            title: title.clone(),
        }),
        Command::Note { text, secret } => Event::Noted(event::Noted { text: text.clone(), secret: *secret }),
        Command::Check { who, hp, condition } => {
            Event::Checked(event::Checked { target: id(who)?, hp: *hp, condition: *condition })
        }
        Command::SetRules(settings) => {
            settings.all_belong_to(state.rules.family)?;
            Event::RulesSet(event::RulesSet { settings: settings.clone() })
        }
    })
}

fn end_battle(state: &State, end: &EndBattle) -> Result<Event> {
    state.battle.as_ref().ok_or(Refusal::NoBattle)?;
    let dismissed = dismissal(state, battle::monsters(state).filter(|_| end.dismiss).collect());
    Ok(Event::BattleEnded(event::BattleEnded { title: end.title.clone(), dismissed }))
}

impl State {
    /// Everybody's hit points and condition, as `session end` stores them.
    pub fn announcement(&self) -> Vec<Announced> {
        self.roster
            .iter()
            .map(|who| Announced { id: who.id, hp: who.hp, condition: who.condition(&self.rules) })
            .collect()
    }
}

fn dismissal(state: &State, leaving: Vec<&Creature>) -> Dismissed {
    let those = |test: &dyn Fn(&Creature) -> bool| leaving.iter().filter(|who| test(who)).map(|who| who.id).collect();
    Dismissed {
        targets: those(&|_| true),
        dead: those(&Creature::is_dead),
        down: those(&|who| !who.is_dead() && !who.condition(&state.rules).can_act()),
        note: None,
    }
}

fn refusal(state: &State, event: &Event, Conflict { creature, obstacle }: Conflict) -> Refusal {
    let who = state.anyone(creature);
    let name = who.map_or("that creature", |who| who.name.as_str()).to_owned();
    match obstacle {
        Obstacle::ActorUnable(condition)
            if matches!(event, Event::Damaged(_)) && who.is_some_and(|who| who.just_fell) =>
        {
            Refusal::JustFell { name, condition }
        }
        _ => Refusal::Impossible { name, obstacle },
    }
}

fn one<'a>(state: &'a State, who: &Who) -> Result<&'a Creature> {
    find_one(&state.roster, who, Among::Living)
}

fn ids(state: &State, named: &[Who]) -> Result<Vec<CreatureId>> {
    Ok(find_all(&state.roster, named, Among::Living)?.into_iter().map(|who| who.id).collect())
}
