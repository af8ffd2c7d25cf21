//! Markers, what happens at 0, blows, turns and rests, against a model of the manual.
//!
//! `HPLEDGER_SIMULATE=500` plays that many campaigns in each random test instead of a few.

mod deeds;
mod model;
mod properties;
mod referee;
mod refusals;
mod story;

use std::{collections::BTreeSet, ops::Range};

use hpledger::{At, Campaign};

use self::{
    model::World,
    referee::{Referee, Theme},
    story::{Step, Story},
};
use crate::support::{random::attempt, scratch};

fn seeds(few: u64) -> Range<u64> {
    0..std::env::var("HPLEDGER_SIMULATE").map_or(few, |count| count.parse().unwrap())
}

#[test]
fn random_campaigns_agree_with_a_model_of_the_manual() {
    simulate(Theme::Markers, 16, &[]);
}

#[test]
fn kinds_of_damage_and_turns_agree_with_the_model() {
    let situations = [
        "a save, then resistance",
        "resistance, then vulnerability",
        "two resistances",
        "an untyped part is resisted",
        "a marker lends a defence",
        "immunity leaves nothing",
        "only a part burns",
        "places tie",
        "a creature leaves its place",
        "a place is passed over",
        "only a marker keeps a place",
        "a turn ends the round",
        "a span plays out a turn under way",
        "a battle's end clears the order",
        "a marker counts a turn",
        "a marker sits out a turn",
        "a marker has counted this round",
        "a marker without a place counts rounds",
    ];
    simulate(Theme::Fight, 7, &situations);
}

#[test]
fn classic_settings_and_bx_agree_with_the_model() {
    let situations = [
        "an ally falls",
        "a monster dies at 0",
        "one who arrived convalescent is fit",
        "a day heals by dice",
        "a day of short rounds heals",
        "a poor Constitution costs a day",
        "a poor Constitution costs nothing",
        "a good Constitution adds",
        "a good Constitution adds nothing",
        "four weeks heal everything",
        "the 28th day is like any other",
    ];
    simulate(Theme::Recovery, 13, &situations);
}

#[test]
fn fifth_edition_at_0_agrees_with_the_model() {
    let situations = [
        "a monster dies at 0",
        "a blow spares",
        "a blow is just massive",
        "a blow is just short of massive",
        "a massive blow at 0",
        "a critical hit at 0",
        "the stable are dying again",
        "an absorbed blow fails",
        "an absorbed blow does nothing",
        "a save of 20",
        "a save of 1",
        "the bonus decides a save",
        "three successes",
        "three failures",
        "aid stabilises",
        "the stable come to",
        "a knock-out to 0",
        "a knock-out to 1",
        "the knocked out come to",
        "withering kills",
        "regeneration skips",
        "a skip at 0 kills",
        "concentration ends",
    ];
    simulate(Theme::FifthAtZero, 12, &situations);
}

#[test]
fn fifth_edition_rests_agree_with_the_model() {
    let situations = [
        "Hit Dice heal",
        "Hit Dice heal their least",
        "a counted long rest",
        "a gritty long rest",
        "a named long rest",
        "a long rest comes too soon",
        "a long rest gives some of the dice back",
        "a long rest gives the maximum back",
        "a long rest ends temporary points",
        "a long rest heals nothing",
        "an hour empties the count",
        "any break empties the count",
        "a fall empties the count",
        "a long rest outlasts a pause",
        "a long rest needs hours more",
    ];
    simulate(Theme::FifthRests, 12, &situations);
}

/// Each of the `situations` must come up, and so must each sort of correction, with an effect on somebody.
fn simulate(theme: Theme, few: u64, situations: &[&str]) {
    let mut seen = BTreeSet::new();
    for seed in seeds(few) {
        let mut referee = Referee::new(seed, theme);
        let (start, mut steps) = (referee.world(seed), Vec::new());
        let outcome = play(&start, |story| {
            (steps.len() < 80).then(|| story.improvise(&mut referee)).inspect(|step| steps.push(step.clone()))
        });
        match outcome {
            Ok(more) => seen.extend(more),
            Err(disagreement) => panic!("seed {seed}:\n{}", shorten(&start, steps, disagreement)),
        }
    }
    let wanted = situations.iter().chain(&["void", "amend", "insert", "undo", "rewind"]);
    let missed: Vec<_> = wanted.filter(|situation| !seen.contains(**situation)).collect();
    assert!(missed.is_empty() || seeds(few).end < few, "never reached: {missed:?}");
}

/// A short script is easier to judge, so leave out each step that the disagreement survives.
fn shorten(start: &World, mut steps: Vec<Step>, mut disagreement: String) -> String {
    for place in (0..steps.len()).rev() {
        let step = steps.remove(place);
        let mut rest = steps.iter().cloned();
        match play(start, |_| rest.next()) {
            Err(shorter) => disagreement = shorter,
            Ok(_) => steps.insert(place, step),
        }
    }
    disagreement
}

/// The situations that came up, or the script as far as the first step that ledger and model disagree on.
fn play(start: &World, mut next: impl FnMut(&Story) -> Option<Step>) -> Result<BTreeSet<&'static str>, String> {
    let (folder, mut story, mut script) = (scratch(), Story::new(start), deeds::opening(start));
    let mut campaign = Campaign::create(folder.path().join("campaign.hpl"), &script).unwrap();
    let mut seen = BTreeSet::new();
    while let Some(step) = next(&story) {
        let before = story.now().figures();
        let Some((line, is_allowed)) = story.take(&step) else { continue };
        if attempt(&mut campaign, &line).is_some() != is_allowed {
            let verdict = if is_allowed { "allowed" } else { "refused" };
            return Err(format!("{script}\n{line}\nthat should be {verdict}"));
        }
        if is_allowed {
            script += &format!("\n--yes {line}");
        }
        if let Some(difference) = story.now().disagreement(&campaign.status(At::NOW).unwrap()) {
            return Err(format!("{script}\n{difference}"));
        }
        seen.extend(story.now().situations().chain(step.correction().filter(|_| story.now().figures() != before)));
    }
    Ok(seen)
}
