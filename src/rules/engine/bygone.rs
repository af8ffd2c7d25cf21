//! Setting foes of earlier fights aside, and taking them up again. Neither changes how anybody stands.

use super::subject::Subject;
use crate::rules::{
    Creature, Event, Presence, Rounds, State, markers,
    model::{bygone::Lull, condition::Standing},
};

/// Fewer than this are no burden.
const CROWD: usize = 24;

pub(super) fn set_aside(state: &mut State) {
    if state.roster.len() < CROWD {
        return;
    }
    let (streak, before) = (state.common_streak, state.roster.len());
    let is_settled =
        |who: &Creature| is_left_behind(who) && (who.is_dead() || (is_idle(who, streak) && !who.is_hurt()));
    let is_hurt = |who: &Creature| is_left_behind(who) && is_idle(who, streak) && who.is_hurt();
    if state.roster.iter().filter(|who| is_settled(who)).count() >= CROWD {
        state.bygone.put(state.roster.extract_if(.., |who| is_settled(who)));
    }
    if state.roster.iter().filter(|who| is_hurt(who)).count() >= CROWD {
        let (family, since) = (state.rules.family.reducer(), state.healing_time);
        for who in state.roster.iter_mut().filter(|who| is_hurt(who)) {
            let next = family.next_healing(&Subject::new(who, &state.rules, state.clock, &mut Vec::new()), true);
            who.lull = next.map(|next| Lull { since, until: since + next.wait });
        }
        state.bygone.put(state.roster.extract_if(.., |who| who.lull.is_some()));
    }
    if state.roster.len() < before {
        state.groups.retain_mut(|group| {
            group.members.retain(|id| state.roster.iter().any(|who| who.id == *id));
            !group.members.is_empty()
        });
    }
}

fn is_left_behind(who: &Creature) -> bool {
    who.presence == Presence::Past && who.is_foe() && who.tending.is_none() && !who.just_fell
}

/// It has no timer but that of natural healing, and the `streak` of everybody who goes unnamed.
fn is_idle(who: &Creature, streak: Rounds) -> bool {
    who.standing == Standing::Plain
        && (who.streak, who.subdual()) == (streak, 0)
        && !who.bedrest
        && who.temporary.is_none()
        && who.deaths_door.is_none()
        && markers::are_dormant(who)
}

/// Those that `event` names.
pub(super) fn take_up(state: &mut State, event: &Event) {
    if state.bygone.is_empty() {
        return;
    }
    let mut ids: Vec<_> = event.named().filter(|id| state.place_of(*id).is_none()).collect();
    if !ids.is_empty() {
        ids.sort();
        let named = state.bygone.take(&ids);
        bring_back(state, named);
    }
}

/// Takes up those who will heal in the `span` that is about to pass, and counts it for the others.
pub(super) fn pass(state: &mut State, span: Rounds, resting: bool) {
    if state.bygone.any_hurt() {
        let counted = state.rules.family.reducer().healing_time(&state.rules, state.common_streak, span, resting);
        let due = state.bygone.take_due(state.healing_time + counted);
        bring_back(state, due);
        state.healing_time += counted;
    } else {
        // So that two stories can come to the same state again.
        state.healing_time = Rounds::ZERO;
    }
    if span > Rounds::ZERO {
        state.common_streak = if resting { state.common_streak + span } else { Rounds::ZERO };
    }
}

fn bring_back(state: &mut State, mut taken: Vec<Creature>) {
    if !taken.is_empty() {
        taken.iter_mut().for_each(|who| catch_up(state, who));
        state.roster.append(&mut taken);
        state.roster.sort_by_cached_key(|who| who.arrival);
    }
}

/// Gives one who was set aside the time that has passed since.
pub(super) fn catch_up(state: &State, who: &mut Creature) {
    if !who.is_dead() {
        who.streak = state.common_streak;
    }
    if let Some(lull) = who.lull.take() {
        let mut effects = Vec::new();
        let mut subject = Subject::new(who, &state.rules, state.clock, &mut effects);
        subject.family().count(&mut subject, state.healing_time - lull.since, true);
    }
}
