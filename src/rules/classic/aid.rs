//! Binding wounds: `classic.aid`.

use super::coma;
use crate::rules::{
    Change, CreatureId, Outcome, Setting, State,
    engine::subject::Subject,
    event::Aided,
    model::{
        condition::{Binding, Standing},
        settings::AidTiming,
    },
};

pub(in crate::rules) fn begin(state: &mut State, aid: &Aided, outcome: &mut Outcome) {
    let helper = aid.cause.by;
    // Only a correction can leave the work to a helper who is down.
    let helper_is_down = aid.cause.forced.is_none() && helper.is_some_and(|id| is_down(state, id));
    let Some(mut subject) = Subject::open(state, aid.target, outcome) else { return };
    if helper_is_down {
        return subject.effect(Change::AidSpoiled, Subject::by_project_ruling);
    }
    if subject.settings().aid_timing == AidTiming::Instant {
        subject.coma_turns = aid.coma;
        return subject.effect(Change::Bound, |subject| {
            subject.turns_on(Setting::AidTiming);
            coma::stabilise(subject);
        });
    }
    subject.effect(Change::AidBegun, |subject| {
        subject.turns_on(Setting::AidTiming);
        if let Standing::Dying { aid: binding, .. } = &mut subject.who.standing {
            *binding = Some(Binding { helper, coma_turns: aid.coma });
        }
    });
    if let Some(helper) = helper.and_then(|id| state.creature_mut(id)) {
        helper.tending = Some(aid.target);
    }
}

/// After something has happened to `id`: as a patient it may no longer need its helper, and as a
/// helper it may have dropped.
pub(in crate::rules) fn review(state: &mut State, id: CreatureId, outcome: &mut Outcome) {
    if state.creature(id).is_some_and(|who| !who.is_dying() && !who.is_dead()) {
        for helper in state.roster.iter_mut().filter(|helper| helper.tending == Some(id)) {
            helper.tending = None;
        }
    }
    if !is_down(state, id) {
        return;
    }
    for patient in &mut state.roster {
        if let Standing::Dying { aid, .. } = &mut patient.standing
            && aid.take_if(|aid| aid.helper == Some(id)).is_some()
        {
            Subject::new(patient, &state.rules, state.clock, &mut outcome.effects)
                .effect(Change::AidSpoiled, Subject::by_project_ruling);
        }
    }
}

fn is_down(state: &State, id: CreatureId) -> bool {
    state.creature(id).is_some_and(|who| who.hp <= 0 || who.is_dead() || who.is_helpless() || who.is_subdued())
}
