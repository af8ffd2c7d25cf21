//! Binding wounds: `classic.aid`.

use super::{Binding, Stage, coma, settings::AidTiming};
use crate::rules::{
    Change, CreatureId, Outcome, State, engine::subject::Subject, event::Aided, model::settings::Value,
};

pub(super) fn begin(state: &mut State, aid: &Aided, outcome: &mut Outcome) {
    let helper = aid.cause.by;
    // Only a correction can leave the work to a helper who is down.
    let helper_is_down = aid.cause.forced.is_none() && helper.is_some_and(|id| is_down(state, id));
    let Some(mut subject) = Subject::open(state, aid.target, outcome) else { return };
    if helper_is_down {
        return subject.effect(Change::AidSpoiled, Subject::by_project_ruling);
    }
    if subject.reading::<AidTiming>() == AidTiming::Instant {
        subject.coma_turns = aid.coma;
        return subject.effect(Change::Bound, |subject| {
            subject.turns_on(AidTiming::SETTING);
            coma::stabilise(subject);
        });
    }
    subject.effect(Change::AidBegun, |subject| {
        subject.turns_on(AidTiming::SETTING);
        if let Stage::Dying { aid: binding, .. } = &mut subject.who.classic_mut().stage {
            *binding = Some(Binding { helper, coma_turns: aid.coma });
        }
    });
    if let Some(helper) = helper.and_then(|id| state.roster.get_mut(id)) {
        helper.classic_mut().tending = Some(aid.target);
    }
}

/// After something has happened to `id`: as a patient it may no longer need its helper, and as a
/// helper it may have dropped.
pub(super) fn review(state: &mut State, id: CreatureId, outcome: &mut Outcome) {
    if state.creature(id).is_some_and(|who| !who.is_dying() && !who.is_dead()) {
        for helper in state.roster.active_mut().filter(|helper| helper.classic().tending == Some(id)) {
            helper.classic_mut().tending = None;
        }
    }
    if !is_down(state, id) {
        return;
    }
    for patient in state.roster.active_mut() {
        if let Stage::Dying { aid, .. } = &mut patient.classic_mut().stage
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
