//! Setting foes of earlier fights aside, and taking them up again. Neither changes how anybody stands.

use crate::rules::{Creature, Event, Presence, State, markers, model::condition::Standing};

/// Fewer than this are no burden.
const CROWD: usize = 24;

pub(super) fn set_aside(state: &mut State) {
    let streak = state.common_streak;
    let is_bygone = |who: &Creature| {
        // Time changes nothing of the whole but their streak, which is that of everybody who goes unnamed.
        let is_at_rest = || {
            who.standing == Standing::Plain
                && (who.hp, who.streak, who.subdual()) == (who.max_hp, streak, 0)
                && !who.bedrest
                && who.temporary.is_none()
                && who.deaths_door.is_none()
                && markers::are_dormant(who)
        };
        who.presence == Presence::Past
            && who.is_foe()
            && who.tending.is_none()
            && !who.just_fell
            && (who.is_dead() || is_at_rest())
    };
    if state.roster.len() >= CROWD && state.roster.iter().filter(|who| is_bygone(who)).count() >= CROWD {
        state.bygone.put(state.roster.extract_if(.., |who| is_bygone(who)));
        state.groups.retain_mut(|group| {
            group.members.retain(|id| state.roster.iter().any(|who| who.id == *id));
            !group.members.is_empty()
        });
    }
}

/// Those that `event` names.
pub(super) fn take_up(state: &mut State, event: &Event) {
    if state.bygone.is_empty() {
        return;
    }
    let mut ids: Vec<_> = event.named().filter(|id| state.place_of(*id).is_none()).collect();
    if ids.is_empty() {
        return;
    }
    ids.sort();
    for mut who in state.bygone.take(&ids) {
        if !who.is_dead() {
            who.streak = state.common_streak;
        }
        state.roster.push(who);
    }
    state.roster.sort_by_key(|who| who.arrival);
}
