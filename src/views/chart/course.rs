//! The course of each character's hit points, for a chart.
//!
//! Its axis counts happenings, not time: each blow, and each day of healing, is one stride. That is
//! what lets a fight of ten minutes and a rest of a month both be read on one chart.

use std::ops::Range;

use crate::{
    ledger::Step,
    rules::{
        Change, Condition, Creature, CreatureId, Dating, Effect, Event, GameTime, Marker, Offer, Seq, State, Vitals,
    },
    views::{Backdrop, Scene},
};

/// The stride of something that happens to a character. Any other entry moves on by 1, and a struck one not at all.
const STRIDE: u32 = 4;

/// An effect, with its marker if that may be shown.
type Drawn<'a> = (&'a Effect, Option<&'a Marker>);

#[derive(Debug, Default)]
pub struct Course {
    pub lines: Vec<Line>,
    /// Where each position of the story ends.
    pub stops: Vec<(u32, Seq)>,
    /// Where each session and each game day starts.
    pub sessions: Vec<(u32, u32)>,
    pub days: Vec<(u32, u64)>,
    /// Where each stretch that was rewound would have been.
    pub rewinds: Vec<Rewind>,
    pub battles: Vec<Range<u32>>,
    pub width: u32,
    pub goes_below_zero: bool,
    pub dating: Dating,
    in_battle: bool,
}

#[derive(Debug)]
pub struct Rewind {
    pub x: u32,
    pub entry: Seq,
    /// The first and last of the sessions whose starts it struck.
    pub sessions: Option<(u32, u32)>,
}

#[derive(Debug)]
pub struct Line {
    pub id: CreatureId,
    pub name: String,
    pub plots: Vec<Plot>,
    borne: Vec<Band>,
    shed: Vec<Band>,
    /// Where it was last on the roster.
    pub until: u32,
}

/// The stretch for which a marker was borne.
#[derive(Debug)]
pub struct Band {
    pub name: String,
    pub start: u32,
    pub end: Option<u32>,
    is_secret: bool,
    placed_in: Seq,
}

#[derive(Debug, Clone, Copy)]
pub struct Plot {
    pub x: u32,
    pub hp: i32,
    pub max_hp: i32,
    pub death_line: i32,
    pub vitality: Option<i32>,
    pub subdual: i32,
    pub burns: i32,
    pub is_dead: bool,
}

impl Course {
    /// Starts just after `position`, where things stand as in `state`.
    pub fn starting(state: &State, position: Seq) -> Self {
        let mut course = Self::default();
        for who in state.roster.party() {
            let line = course.plot(state, who, who.vitals(&state.rules));
            who.markers.iter().for_each(|marker| line.start_band(0, marker));
        }
        course.stops.extend((position > Seq::ZERO).then_some((0, position)));
        course.sessions.extend(state.session.map(|session| (0, session)));
        course.note_day(state.now());
        course
    }

    /// A course that starts with only the markers that the audience is told of.
    pub fn starting_as_told(state: &State, position: Seq, told: &Backdrop) -> Self {
        let mut course = Self { dating: told.dating.clone(), ..Self::starting(state, position) };
        course.lines.retain(|line| told.party.iter().any(|who| who.id == line.id.0));
        for line in &mut course.lines {
            let markers = || told.party.iter().filter(|who| who.id == line.id.0).flat_map(|who| &who.markers);
            line.borne.retain(|band| markers().any(|marker| marker.name == band.name));
        }
        course
    }

    pub fn follow(&mut self, step: &Step) {
        self.draw(step, step.outcome.effects.iter().map(|effect| (effect, effect.marker())));
    }

    /// Draws only the figures that the audience is told.
    pub fn follow_as_told(&mut self, step: &Step, scene: Option<&Scene>) {
        let told = scene.iter().flat_map(|scene| &scene.entry.effects).filter(|view| view.after.is_some());
        self.draw(step, told.map(|view| (&view.effect, view.effect.marker().filter(|_| view.marker.is_some()))));
    }

    fn draw<'a>(&mut self, step: &Step, effects: impl IntoIterator<Item = Drawn<'a>>) {
        match step.struck_by {
            None => self.stride(step, effects),
            Some(by) if by.record.is_rewind() => self.note_rewind(by.seq, step),
            Some(_) => {}
        }
        if !step.inserted {
            self.stops.push((self.width, step.position));
        }
    }

    fn note_rewind(&mut self, entry: Seq, step: &Step) {
        if self.rewinds.last().is_none_or(|rewind| rewind.entry != entry) {
            self.rewinds.push(Rewind { x: self.width, entry, sessions: None });
        }
        if let (Some(Event::SessionStarted(started)), Some(rewind)) = (step.event, self.rewinds.last_mut()) {
            rewind.sessions = Some((rewind.sessions.map_or(started.session, |(first, _)| first), started.session));
        }
    }

    fn stride<'a>(&mut self, step: &Step, effects: impl IntoIterator<Item = Drawn<'a>>) {
        let (start, state) = (self.width, step.state);
        let mut moment = None;
        for (effect, marker) in effects {
            let Some(who) = state.anyone(effect.creature).filter(|who| !who.is_foe()) else { continue };
            if moment.replace(effect.at) != Some(effect.at) {
                self.width += if effect.before == effect.after { 1 } else { STRIDE };
                self.note_day(state.rules.round().at(effect.at));
            }
            let x = self.width;
            let line = self.plot(state, who, effect.after);
            let is_over = matches!(effect.change, Change::Unmarked | Change::MarkerRanOut);
            line.end_bands(x, |band| effect.is_death() || (is_over && marker.is_some_and(|marker| band.is(marker))));
            marker.filter(|_| effect.change == Change::Marked).inspect(|marker| line.start_band(x, marker));
        }
        self.width = self.width.max(start + 1);
        self.note_day(state.now());
        for line in self.lines.iter_mut().filter(|line| line.until >= start) {
            let who = state.creature(line.id).filter(|who| !who.is_foe());
            line.end_bands(self.width, |band| who.is_none_or(|who| !who.markers.iter().any(|marker| band.is(marker))));
            if let Some(who) = who {
                line.until = self.width;
                who.name.as_str().clone_into(&mut line.name);
            }
        }
        if let Some(Event::SessionStarted(started)) = step.applied() {
            self.sessions.push((start, started.session));
        }
        match self.battles.last_mut() {
            Some(battle) if self.in_battle => battle.end = self.width,
            _ if state.battle.is_some() => self.battles.push(start..self.width),
            _ => {}
        }
        self.in_battle = state.battle.is_some();
    }

    /// Where on the axis `position` ends.
    pub fn x_of(&self, position: Seq) -> u32 {
        self.stops[..self.stops.partition_point(|(_, seq)| *seq <= position)].last().map_or(0, |(x, _)| *x)
    }

    fn note_day(&mut self, clock: GameTime) {
        if self.days.last().is_none_or(|(_, day)| *day != clock.day()) {
            self.days.push((self.width, clock.day()));
        }
    }

    fn plot(&mut self, state: &State, who: &Creature, vitals: Vitals) -> &mut Line {
        self.goes_below_zero = state.rules.family.offers(Offer::BelowZero);
        let plot = Plot {
            x: self.width,
            hp: vitals.hp,
            max_hp: vitals.max_hp,
            death_line: who.death_line(&state.rules),
            vitality: who.vitality(),
            subdual: vitals.subdual,
            burns: vitals.burns,
            is_dead: vitals.condition == Condition::Dead,
        };
        let index = self.lines.iter().position(|line| line.id == who.id).unwrap_or_else(|| {
            self.lines.push(Line {
                id: who.id,
                name: who.name.to_string(),
                plots: Vec::new(),
                borne: Vec::new(),
                shed: Vec::new(),
                until: 0,
            });
            self.lines.len() - 1
        });
        let line = &mut self.lines[index];
        line.plots.push(plot);
        line.until = plot.x;
        line
    }
}

impl Line {
    fn start_band(&mut self, x: u32, marker: &Marker) {
        if !self.borne.iter().any(|band| band.is(marker)) {
            let (name, is_secret, placed_in) = (marker.name.to_string(), marker.secret, marker.placed_in);
            self.borne.push(Band { name, start: x, end: None, is_secret, placed_in });
        }
    }

    fn end_bands(&mut self, x: u32, mut is_over: impl FnMut(&Band) -> bool) {
        self.shed.extend(self.borne.extract_if(.., |band| is_over(band)).map(|band| Band { end: Some(x), ..band }));
    }

    pub fn bands(&self) -> impl Iterator<Item = &Band> {
        self.shed.iter().chain(&self.borne)
    }
}

impl Band {
    fn is(&self, marker: &Marker) -> bool {
        // A marker that has been revealed is told as an open one.
        self.name == marker.name.as_str() && (self.is_secret == marker.secret || self.placed_in == marker.placed_in)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Campaign,
        ledger::{Ledger, Operator, Variant, Viewpoint},
    };

    #[test]
    fn each_timeline_has_its_own_course() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.hpl");
        let script = "init\nadd Ann --hp 20\ndamage Ann 15\ndamage Ann 1\namend 3 --reason r damage Ann 5\n\
                      session start\ndamage Ann 9\nrewind 5 --reason r\ndamage Ann 2";
        Campaign::create(&path, script).unwrap();
        let ledger = Ledger::open(&path, Operator::from_env().unwrap()).unwrap();
        let hp = |course: &Course| Vec::from_iter(course.lines[0].plots.iter().map(|plot| plot.hp));
        let positions = |course: &Course| Vec::from_iter(course.stops.iter().map(|(_, position)| position.0));

        let seen_after = |entry| {
            let mut replay = ledger.replay(Seq::ZERO, Viewpoint::as_recorded(Seq(entry)), &Variant::default()).unwrap();
            let mut course = Course::starting(replay.state(), Seq::ZERO);
            while let Some(step) = replay.advance().unwrap() {
                course.follow(&step);
            }
            course
        };
        assert_eq!([hp(&seen_after(4)), hp(&seen_after(7))], [vec![20, 5, 4], vec![20, 15, 14, 5]]);

        let corrected = seen_after(9);
        assert_eq!((hp(&corrected), positions(&corrected)), (vec![20, 15, 14, 12], Vec::from_iter(1..=9)));
        assert_eq!(corrected.x_of(Seq(7)), corrected.x_of(Seq(5)));
        assert_eq!((corrected.rewinds[0].sessions, corrected.sessions), (Some((1, 1)), vec![]));
    }
}
