//! A second state that takes a replay's steps too, so that one reading of the file serves many stories.

use super::{Pins, Replay, Step, Viewpoint, replay::cut_short};
use crate::{
    error::Result,
    rules::{Event, Outcome, Rounds, Ruling, Rulings, Seq, State, apply, event::RulesSet},
};

#[derive(Default)]
pub struct Shadow {
    pub state: State,
    /// What the latest step did to this state.
    pub outcome: Outcome,
    pins: Pins,
    day_end: Option<Rounds>,
    /// How many of the state's dismissed are known to be worth keeping.
    remembered: usize,
}

impl Shadow {
    pub(super) fn of(state: State) -> Self {
        Self { state, ..Self::default() }
    }

    /// A shadow that starts from `state`, and holds to `ruling` from there on.
    pub fn holding_to(ruling: &Ruling, state: &State, viewpoint: Viewpoint) -> Self {
        let settings = Rulings(vec![ruling.clone()]);
        let mut shadow =
            Self { pins: Pins::new(None, &settings), day_end: viewpoint.day_end, ..Self::of(state.clone()) };
        apply(&mut shadow.state, Seq::FIRST, &Event::RulesSet(RulesSet { settings }), &mut shadow.outcome);
        shadow
    }

    fn follow(&mut self, step: &Step) {
        match step.applied() {
            Some(event) => {
                let event = cut_short(self.pins.hold(event), &self.state, self.day_end);
                apply(&mut self.state, step.entry.seq, &event, &mut self.outcome);
            }
            None => self.outcome.clear(),
        }
    }
}

impl Replay<'_> {
    /// Advances, and takes the `shadows` along. They remember the same of the dismissed as the replay does.
    pub fn lead(&mut self, shadows: &mut [Shadow]) -> Result<Option<Step<'_>>> {
        shadows.iter_mut().for_each(|shadow| self.memory().sift(&mut shadow.state, &mut shadow.remembered));
        Ok(self.advance()?.inspect(|step| shadows.iter_mut().for_each(|shadow| shadow.follow(step))))
    }
}
