//! A second state that follows a replay under another ruling. Many can share one reading of the file.

use super::{Pins, Step, Viewpoint, replay::cut_short};
use crate::rules::{Event, Outcome, Rounds, Ruling, Rulings, Seq, State, apply, event::RulesSet};

pub struct Shadow {
    pub ruling: Ruling,
    pub state: State,
    pub outcome: Outcome,
    pins: Pins,
    day_end: Option<Rounds>,
}

impl Shadow {
    /// Starts from `state`, and holds to `ruling` from there on.
    pub fn new(state: &State, ruling: Ruling, viewpoint: Viewpoint) -> Self {
        let (mut state, rulings) = (state.clone(), Rulings(vec![ruling.clone()]));
        let mut outcome = Outcome::default();
        apply(&mut state, Seq::FIRST, &Event::RulesSet(RulesSet { settings: rulings.clone() }), &mut outcome);
        Self { ruling, state, outcome, pins: Pins::new(None, &rulings), day_end: viewpoint.day_end }
    }

    pub fn follow(&mut self, step: &Step) {
        if self.state.dismissed.len() > step.state.dismissed.len() {
            self.state.dismissed.retain(|departed| step.state.anyone(departed.creature.id).is_some());
        }
        match step.applied() {
            Some(event) => {
                let event = cut_short(self.pins.hold(event), &self.state, self.day_end);
                apply(&mut self.state, step.entry.seq, &event, &mut self.outcome);
            }
            None => self.outcome.clear(),
        }
    }
}
