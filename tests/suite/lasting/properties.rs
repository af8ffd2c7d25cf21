//! What must hold of markers whatever their dice show.

use std::{collections::BTreeMap, fs};

use hpledger::{At, Campaign, Condition, CreatureStatus};
use rand::RngExt;

use super::{
    deeds::{self, NAMES},
    model::Family,
    referee::{Referee, Theme},
    seeds,
};
use crate::support::{Table, random::attempt};

const HARMS: [&str; 2] = ["--damage 1d3", "--damage 1d2 --burns"];
const HELPS: [&str; 2] = ["--heal 1d4", "--heal 1d2-1"];

/// A random campaign, caught in the middle of things.
struct Scene {
    table: Table,
    script: String,
}

impl Scene {
    /// It ends by placing a few markers that roll one of `dice`, if any are given.
    fn new(seed: u64, theme: Theme, dice: &[&str]) -> Self {
        let (table, mut referee) = (Table::empty(), Referee::new(seed, theme));
        let mut world = referee.world(seed);
        let mut script = deeds::opening(&world);
        for _ in 0..20 {
            let deed = referee.deed(&world);
            if let Some(decided) = world.decide(&deed).filter(|decided| world.settles(decided)) {
                world.apply(&decided);
                script += &format!("\n--yes {deed}");
            }
        }
        if !dice.is_empty() {
            if world.rules.family == Family::Classic {
                script += "\nrules set coma-turns=1d6";
            }
            for name in ["sore", "charm", "pox", "balm"] {
                let who = referee.pick(&[0, 1, 2]);
                let dose = referee.pick(dice);
                let every = referee.pick(&["1r", "3r", "7r", "5h", "1d"]);
                let more = referee.pick(&["", "--for 9r", "--for 3d --blocks rest", "--after 20min --for 2w"]);
                let moment =
                    if theme == Theme::Markers { "" } else { referee.pick(&["", "--on start", "--on end --of Troll"]) };
                if !world.creatures[who].is_dead() {
                    script += &format!("\nmark {} {name} {dose} --every {every} {more} {moment}", NAMES[who]);
                }
            }
        }
        Campaign::create(table.ledger(), &script).unwrap();
        Self { table, script }
    }

    fn copy(&self, name: &str) -> Campaign {
        fs::copy(self.table.ledger(), self.table.path(name)).unwrap();
        Campaign::open(self.table.path(name)).unwrap()
    }

    /// How everybody stands after each of these waits from now.
    fn after(&self, verb: &str, waits: impl IntoIterator<Item = u64>) -> BTreeMap<u64, Vec<CreatureStatus>> {
        let (mut campaign, mut passed) = (self.copy("later.hpl"), 0);
        let mut seen: BTreeMap<_, _> = waits.into_iter().map(|wait| (wait, Vec::new())).collect();
        for (&wait, creatures) in &mut seen {
            if wait > passed {
                campaign.record(&format!("{verb} {} rounds --yes", wait - passed)).unwrap();
            }
            (passed, *creatures) = (wait, standing(&campaign));
        }
        seen
    }
}

fn standing(campaign: &Campaign) -> Vec<CreatureStatus> {
    campaign.status(At::NOW).unwrap().creatures
}

#[test]
fn one_long_span_equals_its_pieces() {
    seeds(12).for_each(|seed| cut_a_span(seed, Theme::Markers, &[HARMS, HELPS].concat()));
}

#[test]
fn one_long_span_equals_its_pieces_with_turns_daily_dice_and_long_rests() {
    for seed in seeds(4) {
        for theme in [Theme::Fight, Theme::Recovery, Theme::FifthAtZero, Theme::FifthRests] {
            cut_a_span(seed, theme, &[vec![], [HARMS, HELPS].concat()][seed as usize % 2]);
        }
    }
}

fn cut_a_span(seed: u64, theme: Theme, dice: &[&str]) {
    let (scene, mut referee) = (Scene::new(seed, theme, dice), Referee::new(!seed, theme));
    let verb = referee.pick(&["pass", "rest"]);
    let pieces = [(); 5].map(|()| {
        let most = referee.pick(&[4, 12, 2_000, 60_000]);
        referee.dice.random_range(1..most)
    });
    let [mut whole, mut cut] = ["whole.hpl", "cut.hpl"].map(|name| scene.copy(name));
    whole.record(&format!("{verb} {} rounds --yes", pieces.iter().sum::<u32>())).unwrap();
    cut.record(&pieces.map(|piece| format!("{verb} {piece} rounds --yes\n")).concat()).unwrap();
    // Lifting the blocks and dealing new wounds bring out any difference in the counts and the dice too.
    let lifted = ["ring", "venom", "curse", "held"].map(|name| format!("unmark '*' {name}"));
    let later = [
        "turn",
        "turn",
        "spend Aldric 1 --roll 5",
        "rest 7 hours",
        "rest long",
        "rest 6 days",
        "damage '*' 3",
        "round 4",
        "pass 9 days",
    ];
    for line in ["note now"].into_iter().chain(lifted.iter().map(String::as_str)).chain(later) {
        attempt(&mut whole, line);
        attempt(&mut cut, line);
        assert_eq!(standing(&whole), standing(&cut), "{verb} {pieces:?}, then {line}, after:\n{}", scene.script);
    }
}

const VENOM: &str = "mark Ann Bors venom --damage 1d20 --for 8 rounds";
const ITCH: &str = "mark Ann itch --damage 1d20 --for 8 rounds";

/// What the dice did to Ann and to Bors.
#[derive(Debug, PartialEq)]
struct Luck {
    blows: [Vec<i32>; 2],
    turns_of_coma: [u32; 2],
}

fn luck(seed: u64, markers: [&str; 3]) -> Luck {
    let table = Table::empty();
    let opening = format!("init --seed {seed}\nadd Ann --hp 500\nadd Bors --hp 500\nadd Cade --hp 500\n");
    let mut campaign = Campaign::create(table.ledger(), &(opening + &markers.join("\n"))).unwrap();
    let mut after = |lines| {
        campaign.record(lines).unwrap();
        standing(&campaign)
    };
    let rounds = std::iter::once("").chain(["round"; 8]).map(&mut after).collect::<Vec<_>>();
    after("set Ann 0 --reason r\nset Bors 0 --reason r\nheal Ann Bors 1");
    let turns = ["pass 1 turn"; 5].map(after);
    Luck {
        blows: [0, 1].map(|who| rounds.windows(2).map(|pair| pair[0][who].hp - pair[1][who].hp).collect()),
        turns_of_coma: [0, 1].map(|who| turns.iter().map(|all| u32::from(all[who].condition == Condition::Coma)).sum()),
    }
}

#[test]
fn a_marker_changes_no_other_roll() {
    for seed in seeds(2) {
        let venom = luck(seed, ["note -", VENOM, "note -"]);
        let [ann, bors] = &venom.blows;
        assert!(ann.iter().chain(bors).all(|blow| (1..=20).contains(blow)), "{venom:?}");
        assert!(ann.iter().any(|blow| *blow != ann[0]), "the dice are not rolled anew");
        assert_ne!(ann, bors, "two bearers share their dice");
        assert_eq!(luck(seed, ["mark Cade venom --damage 2d6", VENOM, "mark Cade ring --heal 1d4"]), venom);

        let (itch, both) = (luck(seed, ["note -", "note -", ITCH]), luck(seed, ["note -", VENOM, ITCH]));
        assert_ne!(&itch.blows[0], ann, "two markers share their dice");
        assert_eq!(both.blows[0], ann.iter().zip(&itch.blows[0]).map(|(one, other)| one + other).collect::<Vec<_>>());
        assert_eq!(both.turns_of_coma, luck(seed, ["note -"; 3]).turns_of_coma);
    }
}

#[test]
fn a_forecast_comes_true() {
    let mut checked = BTreeMap::<_, u32>::new();
    for seed in seeds(24) {
        let scene =
            Scene::new(seed, Theme::Markers, [&[][..], &HARMS, &HELPS, &[HARMS, HELPS].concat()][seed as usize % 4]);
        let forecasts = scene.table.json(&format!("forecast {}", NAMES.join(" ")));
        for (place, name) in NAMES.iter().enumerate() {
            let forecast = forecasts["creatures"].as_array().unwrap().iter().find(|who| who["name"] == *name).unwrap();
            for goal in ["dies", "fit", "whole"] {
                let [Some(soonest), Some(latest)] = ["soonest", "latest"].map(|end| forecast[goal][end].as_u64())
                else {
                    continue;
                };
                let is_reached = |who: &CreatureStatus| match goal {
                    "dies" => who.condition == Condition::Dead,
                    "fit" => is_fit(who),
                    _ => is_fit(who) && who.hp == who.max_hp && who.subdual == 0,
                };
                let seen = scene.after("rest", [soonest.saturating_sub(1), latest]);
                let context = format!("{goal} of {forecast} after:\n{}", scene.script);
                assert!(soonest == 0 || !is_reached(&seen[&(soonest - 1)][place]), "too soon: {context}");
                let is_promised = if goal == "dies" { forecast["may_live"] == false } else { soonest == latest };
                if is_promised {
                    assert!(is_reached(&seen[&latest][place]), "too late: {context}");
                    *checked.entry(goal).or_default() += u32::from(latest > 0);
                }
            }
        }
    }
    assert!(checked.len() == 3 && checked.values().all(|count| *count >= 3), "{checked:?}");
}

fn is_fit(who: &CreatureStatus) -> bool {
    matches!(who.condition, Condition::Ok | Condition::Wounded) && !who.markers.iter().any(|marker| marker.helpless)
}

#[test]
fn what_status_says_is_next_comes_true() {
    let mut checked = 0;
    for seed in seeds(24) {
        let scene = Scene::new(seed, Theme::Markers, &[]);
        for (place, who) in standing(&scene.copy("now.hpl")).iter().enumerate() {
            let Some(next) = &who.next else { continue };
            let seen = scene.after(if next.needs_rest { "rest" } else { "pass" }, [next.rounds - 1, next.rounds]);
            let [before, then] = [next.rounds - 1, next.rounds].map(|wait| &seen[&wait][place]);
            let context = format!("{}: {}, after:\n{}", who.name, next.text, scene.script);
            let shown = |who: &CreatureStatus| (who.hp, who.temp_hp, who.subdual, who.condition, who.markers.len());
            let may_cancel_out = who.markers.len() > 1 && next.text.starts_with(['+', '-']);
            assert!(shown(before) != shown(then) || may_cancel_out, "{context}");
            assert!(!next.text.starts_with("dead") || then.condition == Condition::Dead, "{context}");
            checked += 1;
        }
    }
    assert!(checked >= 24, "{checked}");
}

#[test]
fn a_forecast_sets_the_worst_blows_against_the_least_healing() {
    let table = Table::with(
        "init\nadd Bors --hp 20 --current 13\nmark Bors venom --damage 1d6 --for 2r\nmark Bors ring --heal 1d3 --for 2r",
    );
    // At best he is left with 17 and at worst with 3, and heals a point a day from the second round's end.
    let whole = &table.json("forecast Bors")["creatures"][0]["whole"];
    assert_eq!([&whole["soonest"], &whole["latest"]], [3 * 1440 + 2, 17 * 1440 + 2]);
}
