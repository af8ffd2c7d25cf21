//! From a command to an event, or to a refusal.

mod action;
mod arrival;
mod span;
mod table;

pub use table::Table;

use super::{
    Among, Command, Conflict, Creature, CreatureId, Event, Obstacle, State, command,
    command::{Battle, Session},
    engine::{
        battle,
        conflict::{actor_conflict, target_obstacle},
    },
    event,
    event::{Announced, Begun, Dismissed},
    find_all, find_one,
    input::who::SEE_ROSTER,
    limits::Text,
};
use crate::error::{Error, Result};

/// The first event of a campaign. `seed` stands in where none was asked for.
pub fn begin(init: &command::Init, seed: u64) -> Result<Event> {
    let mut settings = init.rules.rulings();
    settings.0.extend(init.set.iter().cloned());
    settings.all_belong_to(init.rules.family())?;
    Ok(Event::Begun(Begun { rules: init.rules, seed: init.seed.unwrap_or(seed), settings, title: init.name.clone() }))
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
    Ok(match command {
        Command::Add(add) => arrival::add(state, std::slice::from_ref(add), table)?,
        Command::Enlist(adds) => arrival::add(state, adds, table)?,
        Command::Edit(edit) => arrival::edit(state, edit)?,
        Command::Recall(recall) => arrival::recall(state, recall)?,
        Command::Dismiss(leave) => {
            let leaving = find_all(&state.roster, &leave.who, Among::Everyone)?;
            Event::Dismissed(Dismissed { note: leave.remark.note.clone(), ..dismissal(state, leaving) })
        }
        Command::Damage(damage) => action::damage(state, damage, table)?,
        Command::Heal(heal) => action::heal(state, heal, table)?,
        Command::Aid(aid) => action::aid(state, aid)?,
        Command::Cast(cast) => action::cast(state, cast, table)?,
        Command::Act(act) => action::act(state, act)?,
        Command::Kill(kill) => Event::Killed(action::deed(state, &kill.who, &kill.cause)?),
        Command::Bedrest(rest) => Event::BedrestBegun(action::noted_deed(state, rest)?),
        Command::Rise(rise) => Event::Rose(action::noted_deed(state, rise)?),
        Command::Level(level) => action::level_up(state, level, table)?,
        Command::Drain(drain) => action::drain(state, drain)?,
        Command::Temp(temp) => action::temp(state, temp, table)?,
        Command::Raise(raise) => action::raise(state, raise)?,
        Command::Set(set) => action::set(state, set)?,
        Command::Round(round) => span::round(state, round)?,
        Command::Pass(pass) => span::pass(state, pass, table)?,
        Command::Rest(rest) => span::rest(state, rest, table)?,
        Command::Battle(mark) => mark_battle(state, mark)?,
        Command::Session(mark) => mark_session(state, mark, table)?,
        Command::Scar(scar) => Event::Scarred(event::Scarred {
            target: one(state, &scar.who)?.id,
            scar: optional_text(&scar.text)?,
            note: scar.remark.note.clone(),
        }),
        Command::Note(note) => Event::Noted(event::Noted { text: note.text.join(" ").parse()?, secret: note.secret }),
        Command::Check(check) => Event::Checked(event::Checked {
            target: one(state, &check.who)?.id,
            hp: check.hp,
            condition: check.condition,
        }),
        Command::SetRules(settings) => {
            settings.all_belong_to(state.rules.family)?;
            Event::RulesSet(event::RulesSet { settings: settings.clone() })
        }
    })
}

fn mark_battle(state: &State, mark: &Battle) -> Result<Event> {
    match mark {
        Battle::Start { title } => Ok(Event::BattleStarted(event::Titled { title: optional_text(title)? })),
        Battle::End { .. } if state.battle.is_none() => {
            Err(Error::refused("no battle is in progress").try_this("`battle start` marks the start of one"))
        }
        Battle::End { title, dismiss } => {
            let dismissed = dismissal(state, battle::monsters(state).filter(|_| *dismiss).collect());
            Ok(Event::BattleEnded(event::BattleEnded { title: optional_text(title)?, dismissed }))
        }
    }
}

fn mark_session(state: &State, mark: &Session, table: &Table) -> Result<Event> {
    match (mark, state.session) {
        (Session::Start { title }, None) => Ok(Event::SessionStarted(event::SessionStarted {
            session: table.next_session,
            title: optional_text(title)?,
        })),
        (Session::End { title }, Some(session)) => Ok(Event::SessionEnded(event::SessionEnded {
            session,
            announced: state.announcement(),
            title: optional_text(title)?,
        })),
        (Session::Start { .. }, Some(session)) => {
            Err(Error::refused(format!("session {session} has not ended")).try_this("`session end` ends it"))
        }
        (Session::End { .. }, None) => {
            Err(Error::refused("no session is in progress").try_this("`session start` starts one"))
        }
    }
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

fn refusal(state: &State, event: &Event, Conflict { creature, obstacle }: Conflict) -> Error {
    let who = state.anyone(creature);
    let name = who.map_or("that creature", |who| who.name.as_str());
    let error = Error::refused(obstacle.describe(name, true));
    match obstacle {
        Obstacle::Dead => error.try_this("`raise` brings the dead back; `undo` or `amend` corrects a mistaken death"),
        Obstacle::NotDying(_) => error.try_this("aid only stops bleeding; use `heal`, `cast` or `rest`"),
        Obstacle::AlreadyAided => error.try_this("`round` ends the round and completes the aid"),
        Obstacle::NotBelowZero => error.try_this("death's door needs a living target below 0; a cure works at 0"),
        Obstacle::NothingBleeds => error.try_this("use `heal`, a cure, or time"),
        Obstacle::NoScarDue => error.try_this("`note` records any other mark"),
        Obstacle::NotDismissed => error.try_this(SEE_ROSTER),
        Obstacle::NotDead => error.try_this("use `heal` or `cast` on the living"),
        Obstacle::FalseCheck { .. } => error.try_this("`why` shows how the ledger got there"),
        Obstacle::ActorBusy => error.try_this("`round` ends the round; --force --reason TEXT overrides the rule"),
        Obstacle::ActorUnable(_) if matches!(event, Event::Damaged(_)) && who.is_some_and(|who| who.just_fell) => {
            error.try_this("on tied initiative add --simultaneous; --force --reason TEXT overrides the rule")
        }
        Obstacle::ActorUnable(_) => error.try_this("--force --reason TEXT overrides the rule"),
        _ => error,
    }
}

fn one<'a>(state: &'a State, word: &str) -> Result<&'a Creature> {
    find_one(&state.roster, word, Among::Living)
}

fn ids(state: &State, words: &[String]) -> Result<Vec<CreatureId>> {
    Ok(find_all(&state.roster, words, Among::Living)?.into_iter().map(|who| who.id).collect())
}

fn optional_text(words: &[String]) -> Result<Option<Text>> {
    (!words.is_empty()).then(|| words.join(" ").parse()).transpose()
}
