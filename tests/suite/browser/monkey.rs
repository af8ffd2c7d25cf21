//! Random clicks, keys and forms in a crowded fight. Whatever is recorded must be what the screen said it would be.
//!
//! `HPLEDGER_MONKEY=20` plays twenty seeds.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_json::Value;

use super::*;
use crate::support::browser::{ESCAPE, TAB, UP};

const STEPS: usize = 150;

/// After this many steps that have led to nothing recordable, the monkey starts afresh with a blow.
const PATIENCE: usize = 4;

const CROWD: &str = "init --set coma-turns=2\nadd Aldric --hp 40\nadd Mira --hp 30\nadd Pell --hp 9\nadd Ysolde --hp 25\n\
    add Goblin --hp 30 --monster --count 12\nadd Gnoll --hp 30 --monster --count 4\nbattle start\ndamage Pell 10";

/// There are no dice among them, so that every preview is exact.
const KEYS: &[&str] =
    &["1", "2", "7", "3 ", "+4", " ", " by ", "go1 ", "gn3 2", "al 1", "held", "\u{e003}", TAB, UP, ESCAPE];

const FORMS: &[&str] = &["Damage", "Damage", "Heal", "Mark", "Temporary points", "Bind wounds", "Several rounds"];

const AT_REST: &str = "!document.querySelector('#pending li') && !document.querySelector('#panel[aria-busy]')
    && document.querySelector('#preview').dataset.outcome !== 'unknown'";

/// What the screen says will happen. A long preview goes on beside the table.
const PROMISE: &str = "['records', 'asks'].includes(document.querySelector('#preview').dataset.outcome)
    && document.querySelector('#line').value.trim() !== ''
    ? [...document.querySelectorAll(document.querySelector('#detail .consequences') ? '#detail .consequences li' : '#preview .will span')]
        .map(e => e.textContent) : []";

struct Monkey {
    page: Screen,
    dice: Xoshiro256PlusPlus,
    /// What it has done, to be shown if it finds a fault.
    deeds: Vec<String>,
}

impl Monkey {
    /// Clicks one of the matching controls, if there is any.
    fn click_any(&mut self, selector: &str) {
        let mark = format!(
            "(all => {{
                document.querySelector('[data-monkey]')?.removeAttribute('data-monkey');
                const e = all[{} % all.length];
                e?.setAttribute('data-monkey', '');
                return e?.textContent || e?.name || null;
            }})([...document.querySelectorAll({selector:?})].filter(e => e.checkVisibility() && !e.disabled))",
            self.dice.random_range(0..1000)
        );
        if let Some(label) = self.page.evaluate(&mark).as_str() {
            self.deeds.push(format!("click {label}"));
            self.page.click("[data-monkey]");
        }
    }

    fn press(&mut self, keys: &str) {
        self.deeds.push(format!("press {keys:?}"));
        self.page.press(keys);
    }

    /// Left to itself, a line only grows into nonsense, and nothing would be recorded to compare.
    fn begin_a_blow(&mut self) {
        self.press(ESCAPE);
        for _ in 0..self.dice.random_range(1..=2) {
            self.click_any(".creature:not(.dead) .row");
        }
        let amount = ["2", "5 by ", "+3"].choose(&mut self.dice).unwrap();
        self.press(amount);
    }

    /// Does one thing, and says whether that was Next round, which has no preview.
    fn act(&mut self, is_promised: bool) -> bool {
        match self.dice.random_range(0..if is_promised { 30 } else { 20 }) {
            0..5 => self.click_any(".creature .row"),
            5..11 => {
                let keys = KEYS.choose(&mut self.dice).unwrap();
                self.press(keys);
            }
            11 => self.click_any("[data-verb]"),
            12 | 13 => {
                let form = FORMS.choose(&mut self.dice).unwrap();
                self.deeds.push(format!("open {form}"));
                self.page.open(form);
            }
            14 | 15 => self.click_any("#panel .chips label, #panel .switch, #panel [data-amount], #panel [data-close]"),
            16 => self.click_any("#refused [data-edit], #preview button"),
            17 => self.press(ESCAPE),
            18 => {
                self.click_any("#next-round");
                return true;
            }
            19..25 => self.press(ENTER),
            _ if self.page.text(CONFIRM).is_some() => {
                self.deeds.push("confirm".into());
                self.page.click(CONFIRM);
            }
            _ => self.click_any("#enter, #panel .submit button"),
        }
        false
    }

    /// Waits until the page has had every answer and shows the latest entry, and gives that entry's number.
    fn rest(&self) -> u64 {
        self.page.until(AT_REST);
        let seal = self.page.server.get(&format!("{}seal", self.page.server.master)).body;
        let head = seal.split(':').next().unwrap();
        self.page.until(&format!("document.body.dataset.head === '{head}' && {AT_REST}"));
        head.parse().unwrap()
    }
}

/// Each creature that the entry touches has its line in the preview, with the same deed and figures, and no other has.
fn is_as_promised(entry: &Value, promise: &[String]) -> bool {
    let effects = entry["effects"].as_array().unwrap();
    let is_about = |line: &str, effect: &Value| {
        let rest = line.strip_prefix(effect["name"].as_str().unwrap());
        rest.is_some_and(|rest| rest.starts_with(' '))
    };
    let is_told = |effect: &Value| {
        let own: Vec<_> = effects.iter().filter(|other| other["name"] == effect["name"]).collect();
        let (before, after) = (&own[0]["before"]["hp"], &own[own.len() - 1]["after"]["hp"]);
        promise.iter().any(|line| {
            let has_figures = before == after || format!("{line} ").contains(&format!(" {before} → {after} "));
            is_about(line, effect) && has_figures && (own.len() > 1 || line.contains(effect["text"].as_str().unwrap()))
        })
    };
    let is_kept = |line: &String| *line == entry["text"] || effects.iter().any(|effect| is_about(line, effect));
    !promise.is_empty() && effects.iter().all(is_told) && promise.iter().all(is_kept)
}

#[test]
#[ignore = "needs Chromium"]
fn every_entry_is_the_last_preview_that_was_on_the_screen() {
    let seeds = std::env::var("HPLEDGER_MONKEY").map_or(1, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut monkey =
            Monkey { page: Screen::of(CROWD), dice: Xoshiro256PlusPlus::seed_from_u64(seed), deeds: Vec::new() };
        let (mut head, mut compared, mut fruitless) = (monkey.rest(), 0, 0);
        for _ in 0..STEPS {
            let promise: Vec<String> = serde_json::from_value(monkey.page.evaluate(PROMISE)).unwrap();
            fruitless = if promise.is_empty() { (fruitless + 1) % (PATIENCE + 1) } else { 0 };
            let is_next_round = if fruitless == PATIENCE {
                monkey.begin_a_blow();
                false
            } else {
                monkey.act(!promise.is_empty())
            };
            let before = std::mem::replace(&mut head, monkey.rest());
            if head == before {
                continue;
            }
            let entry = monkey.page.table.json("log --last 1")["entries"][0].take();
            let is_right = match is_next_round {
                true => promise.is_empty() && entry["kind"] == "time_passed",
                false => is_as_promised(&entry, &promise),
            };
            assert!(
                is_right && head == before + 1,
                "seed {seed}: {:#?}\npromised {promise:#?}\nrecorded {entry:#}",
                monkey.deeds
            );
            compared += usize::from(!is_next_round);
        }
        assert!(compared >= 8, "seed {seed} recorded only {compared}");
    }
}
