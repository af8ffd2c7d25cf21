//! From a command to an event, or to a refusal.

mod action;
mod arrival;
mod cast;
mod find;
mod marking;
mod offers;
mod order;
mod roster;
mod span;
mod table;

pub use find::{Among, Handles, Run};
pub use table::{Table, Warning};

use super::{
    Command, Conflict, Creature, Dice, Event, FOES, Group, Obstacle, PARTY, Refusal, State,
    command::Begin,
    engine::conflict::{actor_conflict, target_obstacle},
    event::{self, Announced, Begun, Dismissed},
    limits::{Amount, D20, Text},
};

type Result<T> = std::result::Result<T, Refusal>;

/// The first event of a campaign. `seed` stands in where none was asked for.
pub fn begin(begin: &Begin, seed: u64) -> Result<Event> {
    // A later setting is stored only if asked for, so that the first release can read a plain campaign.
    let mut settings = begin.preset.rulings();
    settings.0.retain(|ruling| ruling.version == 1);
    settings.0.extend(begin.rulings.0.iter().cloned());
    settings.all_belong_to(begin.preset.family)?;
    Ok(Event::Begun(Begun {
        rules: begin.preset,
        seed: begin.seed.unwrap_or(seed),
        settings,
        title: begin.title.clone(),
    }))
}

/// Resolves names, rolls dice, and refuses whatever the rules do not allow in `state`.
pub fn decide(state: &State, command: &Command, table: &mut Table) -> Result<Event> {
    offers::check(state, command)?;
    let event = draft(state, command, table)?;
    let target_conflict = |&creature| Some(Conflict { creature, obstacle: target_obstacle(state, &event, creature)? });
    match event.targets().iter().find_map(target_conflict).or_else(|| actor_conflict(state, &event)) {
        Some(conflict) => Err(refusal(state, &event, conflict)),
        None => Ok(event),
    }
}

fn draft(state: &State, command: &Command, table: &mut Table) -> Result<Event> {
    Ok(match command {
        Command::Add { newcomers, group, note } => {
            let group = group.clone().filter(|name| !is_built_in(name));
            Event::Added(event::Added {
                creatures: arrival::sheets(state, newcomers, table)?,
                group,
                note: note.clone(),
            })
        }
        Command::Group { name, .. } if is_built_in(name) => {
            return Err(Refusal::BuiltInGroup { name: name.to_string() });
        }
        Command::Group { name, members } => Event::Grouped(event::Grouped {
            name: name.clone(),
            members: table.targets(state, members, Among::Living)?,
        }),
        Command::Edit(edit) => roster::edit(state, edit, table)?,
        Command::Recall { deed, group } => {
            roster::recall(state, deed, group.clone().filter(|name| !is_built_in(name)), table)?
        }
        Command::Dismiss(leave) => {
            let leaving = table.targets(state, &leave.targets, Among::Everyone)?;
            Event::Dismissed(Dismissed { note: leave.cause.note.clone(), ..roster::dismissal(state, leaving) })
        }
        Command::Damage(damage) => action::damage(state, damage, table)?,
        Command::Heal(heal) => action::heal(state, heal, table)?,
        Command::Aid { who, coma, cause } => Event::Aided(event::Aided {
            target: table.one(state, who)?.id,
            coma: action::coma(state, *coma)?,
            cause: action::cause(state, cause, table)?,
        }),
        Command::Cast(cast) => cast::cast(state, cast, table)?,
        Command::Act { text, cause } => {
            Event::Acted(event::Acted { text: text.clone(), cause: action::cause(state, cause, table)? })
        }
        Command::Kill(deed) => Event::Killed(action::deed(state, deed, table)?),
        Command::Bedrest(deed) => Event::BedrestBegun(action::deed(state, deed, table)?),
        Command::Rise(deed) => Event::Rose(action::deed(state, deed, table)?),
        Command::LevelUp { who, gain, note } => action::level_up(table.one(state, who)?, gain, note.clone(), table)?,
        Command::Drain { who, hp, cause } => Event::Drained(event::Drained {
            target: table.one(state, who)?.id,
            hp: *hp,
            cause: action::cause(state, cause, table)?,
        }),
        Command::Restore(deed) => Event::Restored(action::deed(state, deed, table)?),
        Command::Temp(temp) => action::temp(state, temp, None, table)?,
        Command::EndTemp(deed) => Event::TempEnded(action::deed(state, deed, table)?),
        Command::Mark { marking, of, deed } => marking::mark(state, marking, of.as_ref(), deed, None, table)?,
        Command::Unmark { marker, deed } => marking::unmark(state, marker, deed, table)?,
        Command::Raise(raise) => action::raise(state, raise, table)?,
        Command::Override { who, hp, reason } => {
            let who = action::within_maximum(table.one(state, who)?, hp.get())?;
            Event::Overridden(event::Overridden { target: who.id, hp: *hp, reason: reason.clone() })
        }
        Command::Scar { who, scar, note } => {
            Event::Scarred(event::Scarred { target: table.one(state, who)?.id, scar: scar.clone(), note: note.clone() })
        }
        Command::EndRounds { length, note } => span::passing(state, length, note.clone(), table)?,
        Command::Pass { length, note } => {
            span::unless_someone_dies(state, span::passing(state, length, note.clone(), table)?, table)?
        }
        Command::Rest(rest) => span::unless_someone_dies(state, span::rest(state, rest, table)?, table)?,
        Command::StartBattle { title } => Event::BattleStarted(event::Titled { title: title.clone() }),
        Command::EndBattle(end) => roster::end_battle(state, end, table)?,
        Command::StartSession { title, number } => {
            let session = number.map_or(table.next_session, |number| number.get().unsigned_abs());
            match state.session {
                Some(session) => return Err(Refusal::SessionGoesOn { session }),
                None if session < table.next_session => {
                    return Err(Refusal::SessionNumberUsed { latest: table.next_session - 1 });
                }
                None => Event::SessionStarted(event::SessionStarted { session, title: title.clone() }),
            }
        }
        Command::EndSession { title } => Event::SessionEnded(event::SessionEnded {
            session: state.session.ok_or(Refusal::NoSession)?,
            announced: state.party_announcement(),
            title: title.clone(),
            rules: Some(state.rules.preset),
            settings: state.rules.rulings(),
            // The ledger adds what the end says of the entries before it.
            ..Default::default()
        }),
        Command::Note { text, secret } => Event::Noted(event::Noted { text: text.clone(), secret: *secret }),
        Command::Check { who, hp, condition } => {
            Event::Checked(event::Checked { target: table.one(state, who)?.id, hp: *hp, condition: *condition })
        }
        Command::Roll { amount, by, purpose, secret, note } => {
            let by = by.as_ref().map(|by| table.one(state, by)).transpose()?.map(|who| who.id);
            let (amount, roll) = table.roll(amount);
            Event::Rolled(event::Rolled {
                amount: Amount::clamped(amount),
                roll,
                by,
                purpose: purpose.clone(),
                secret: *secret,
                note: note.clone(),
            })
        }
        Command::Save { who, amount, needs, against, secret, note } => {
            let (target, (amount, roll)) = (table.one(state, who)?.id, table.roll(amount));
            Event::Saved(event::Saved {
                target,
                amount: Amount::clamped(amount),
                needs: *needs,
                roll,
                against: against.clone(),
                secret: *secret,
                note: note.clone(),
            })
        }
        Command::DeathSave { who, die, bonus, note } => {
            let target = table.one(state, who)?.id;
            let (die, roll) = die.map_or_else(|| table.roll(&Dice::of(1, 20)), |die| (die.get(), None));
            Event::DeathSaved(event::DeathSaved {
                target,
                die: D20::clamped(die),
                roll,
                bonus: *bonus,
                note: note.clone(),
            })
        }
        Command::Spend { who, dice, total, note } => {
            action::spend(table.one(state, who)?, *dice, *total, note.clone(), table)?
        }
        Command::Initiative { places, note } => order::initiative(state, places, note.clone(), table)?,
        Command::Turn { note } => order::turn(state, note.clone())?,
        Command::SetRules(settings) => {
            settings.all_belong_to(state.rules.family)?;
            Event::RulesSet(event::RulesSet { settings: settings.clone() })
        }
    })
}

fn is_built_in(group: &Text) -> bool {
    [PARTY, FOES, ""].contains(&Group::key_of(group.as_str()).as_str())
}

impl State {
    /// The hit points and condition of the party and its allies, as `session end` stores them.
    pub fn party_announcement(&self) -> Vec<Announced> {
        self.roster.party().map(|who| self.announced(who)).collect()
    }

    /// Everybody's hit points and condition, as the session ends of versions 1 and 2 have them.
    pub fn announcement(&self, in_play_only: bool) -> Vec<Announced> {
        let told = if in_play_only { self.roster.in_play().collect() } else { self.roster.everyone() };
        told.into_iter().map(|who| self.announced(who)).collect()
    }

    fn announced(&self, who: &Creature) -> Announced {
        Announced { id: who.id, hp: who.hp, condition: who.condition(&self.rules) }
    }
}

fn refusal(state: &State, event: &Event, Conflict { creature, obstacle }: Conflict) -> Refusal {
    let who = state.anyone(creature);
    let name = who.map_or("that creature", |who| who.name.as_str()).to_owned();
    match obstacle {
        Obstacle::ActorUnable(_) | Obstacle::ActorHelpless
            if matches!(event, Event::Damaged(_)) && who.is_some_and(|who| who.just_fell) =>
        {
            Refusal::JustFell { name, obstacle }
        }
        _ => Refusal::Impossible { name, obstacle },
    }
}
