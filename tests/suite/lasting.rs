//! Markers, what happens at 0, burns, subdual and a table's own spells.
//!
//! `HPLEDGER_SIMULATE=500` plays that many campaigns in each random test instead of a few.

mod deeds;
mod model;
mod properties;
mod refusals;

use std::ops::Range;

use hpledger::{At, Campaign};
use rand::RngExt;

use self::{
    deeds::{Deed, Referee},
    model::{Figures, World},
};
use crate::support::{random::attempt, scratch};

fn seeds(few: u64) -> Range<u64> {
    0..std::env::var("HPLEDGER_SIMULATE").map_or(few, |count| count.parse().unwrap())
}

#[test]
fn random_campaigns_agree_with_a_model_of_the_manual() {
    for seed in seeds(16) {
        let mut referee = Referee::new(seed);
        let start = referee.world();
        let mut story = Story::new(&start);
        let mut steps: Vec<_> = (0..70).map(|_| story.improvise(&mut referee)).collect();
        let Err((reached, mut disagreement)) = play(&start, &steps) else { continue };
        // A short script is easier to judge, so leave out each step that the disagreement survives.
        steps.truncate(reached + 1);
        for place in (0..reached).rev() {
            let step = steps.remove(place);
            match play(&start, &steps) {
                Err((_, shorter)) => disagreement = shorter,
                Ok(()) => steps.insert(place, step),
            }
        }
        panic!("seed {seed}:\n{disagreement}");
    }
}

/// A correction names a deed by how many standing deeds follow it.
enum Step {
    Do(Deed),
    Amend(usize, Deed),
    Void(usize),
}

/// The model's side of a campaign. A correction rewrites its deeds, and plays them again from the start.
struct Story<'a> {
    start: &'a World,
    now: World,
    deeds: Vec<(u32, Deed)>,
    head: u32,
}

impl<'a> Story<'a> {
    fn new(start: &'a World) -> Self {
        Self { start, now: start.clone(), deeds: Vec::new(), head: 1 + start.creatures.len() as u32 }
    }

    fn improvise(&mut self, referee: &mut Referee) -> Step {
        let (deed, back) = (referee.deed(&self.now), referee.dice.random_range(0..15));
        let step = match referee.dice.random_range(0..20) {
            0 => Step::Void(back),
            1 => Step::Amend(back, deed),
            _ => Step::Do(deed),
        };
        self.take(&step);
        step
    }

    /// The step as it is typed, and whether the rules allow it. `None` if it has no deed to correct.
    fn take(&mut self, step: &Step) -> Option<(String, bool)> {
        let place = |back| self.deeds.len().checked_sub(back + 1);
        let line = match step {
            Step::Do(deed) if !self.now.allows(deed) => return Some((deed.to_string(), false)),
            Step::Do(deed) => {
                self.now.apply(deed);
                self.deeds.push((self.head + 1, deed.clone()));
                deed.to_string()
            }
            Step::Amend(back, deed) => {
                let place = place(back)?;
                let line = format!("amend {} --reason r {deed}", self.deeds[place].0);
                if !self.replay(place).allows(deed) {
                    return Some((line, false));
                }
                self.deeds[place].1 = deed.clone();
                self.now = self.replay(self.deeds.len());
                line
            }
            Step::Void(back) => {
                let (entry, _) = self.deeds.remove(place(back)?);
                self.now = self.replay(self.deeds.len());
                format!("void {entry} --reason r")
            }
        };
        self.head += 1;
        Some((line, true))
    }

    fn replay(&self, count: usize) -> World {
        let mut world = self.start.clone();
        self.deeds[..count].iter().for_each(|(_, deed)| world.apply(deed));
        world
    }
}

/// The error is the place of the first step that they disagree on, and the script up to there.
fn play(start: &World, steps: &[Step]) -> Result<(), (usize, String)> {
    let (folder, mut story, mut script) = (scratch(), Story::new(start), deeds::opening(start, 0));
    let mut campaign = Campaign::create(folder.path().join("campaign.hpl"), &script).unwrap();
    for (place, step) in steps.iter().enumerate() {
        let Some((line, is_allowed)) = story.take(step) else { continue };
        if attempt(&mut campaign, &line).is_some() != is_allowed {
            let verdict = if is_allowed { "allowed" } else { "refused" };
            return Err((place, format!("{script}\n{line}\nthat should be {verdict}")));
        }
        if is_allowed {
            script += &format!("\n--yes {line}");
        }
        for (who, modelled) in campaign.status(At::NOW).unwrap().creatures.iter().zip(story.now.figures()) {
            let recorded = Figures::from(who);
            if recorded != modelled {
                return Err((place, format!("{script}\n{} is {recorded:?}\nand should be {modelled:?}", who.name)));
            }
        }
    }
    Ok(())
}
