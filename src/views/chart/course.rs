//! The course of each character's hit points, for a chart.
//!
//! Its axis counts happenings, not time: each blow, and each day of healing, is one stride. That is
//! what lets a fight of ten minutes and a rest of a month both be read on one chart.

use std::ops::Range;

use crate::{
    ledger::Step,
    rules::{Condition, Creature, CreatureId, Event, Rounds, Seq, State, Vitals},
};

/// The stride of something that happens to a character. Any other entry moves on by 1.
const STRIDE: u32 = 4;

#[derive(Debug, Default)]
pub struct Course {
    pub lines: Vec<Line>,
    /// Where each position of the story ends.
    pub stops: Vec<(u32, Seq)>,
    /// Where each session and each game day starts.
    pub sessions: Vec<(u32, u32)>,
    pub days: Vec<(u32, u64)>,
    pub battles: Vec<Range<u32>>,
    pub width: u32,
    in_battle: bool,
}

#[derive(Debug)]
pub struct Line {
    pub id: CreatureId,
    pub name: String,
    pub plots: Vec<Plot>,
    /// Where it was last on the roster.
    pub until: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct Plot {
    pub x: u32,
    pub hp: i32,
    pub max_hp: i32,
    pub death_line: i32,
    pub vitality: Option<i32>,
    pub is_dead: bool,
}

impl Course {
    /// Starts just after `position`, where things stand as in `state`.
    pub fn starting(state: &State, position: Seq) -> Self {
        let mut course = Self::default();
        for who in state.roster.iter().filter(|who| !who.is_monster()) {
            course.plot(state, who, who.vitals(&state.rules));
        }
        course.stops.extend((position > Seq::ZERO).then_some((0, position)));
        course.sessions.extend(state.session.map(|session| (0, session)));
        course.note_day(state.clock);
        course
    }

    pub fn follow(&mut self, step: &Step) {
        let (start, state) = (self.width, step.state);
        let mut moment = None;
        for effect in step.outcome.effects.iter() {
            let Some(who) = state.anyone(effect.creature).filter(|who| !who.is_monster()) else { continue };
            if moment.replace(effect.at) != Some(effect.at) {
                self.width += if effect.before == effect.after { 1 } else { STRIDE };
                self.note_day(effect.at);
            }
            self.plot(state, who, effect.after);
        }
        self.width = self.width.max(start + 1);
        self.note_day(state.clock);
        for line in self.lines.iter_mut().filter(|line| line.until >= start) {
            if let Some(who) = state.creature(line.id) {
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
        if !step.inserted {
            self.stops.push((self.width, step.position));
        }
    }

    /// Where on the axis `position` ends.
    pub fn x_of(&self, position: Seq) -> u32 {
        self.stops[..self.stops.partition_point(|(_, seq)| *seq <= position)].last().map_or(0, |(x, _)| *x)
    }

    fn note_day(&mut self, clock: Rounds) {
        if self.days.last().is_none_or(|(_, day)| *day < clock.day()) {
            self.days.push((self.width, clock.day()));
        }
    }

    fn plot(&mut self, state: &State, who: &Creature, vitals: Vitals) {
        let plot = Plot {
            x: self.width,
            hp: vitals.hp,
            max_hp: vitals.max_hp,
            death_line: who.death_line(&state.rules),
            vitality: state.rules.family.has_vitality().then(|| who.vitality()),
            is_dead: vitals.condition == Condition::Dead,
        };
        match self.lines.iter_mut().find(|line| line.id == who.id) {
            Some(line) => {
                line.plots.push(plot);
                line.until = plot.x;
            }
            None => self.lines.push(Line { id: who.id, name: who.name.to_string(), plots: vec![plot], until: plot.x }),
        }
    }
}
