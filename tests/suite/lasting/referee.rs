//! Tables and deeds chosen at random.

mod fifth;
mod fight;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    deeds::{Act, Blow, Deed, Dose, Marker, NAMES},
    model::{Creature, DAY, Fate, HOUR, Rules, TURN, World},
};

/// What a campaign dwells on.
#[derive(Clone, Copy, PartialEq)]
pub enum Theme {
    Markers,
    /// Kinds of damage and the order of a fight, in every family.
    Fight,
    /// The classic settings for sides and for healing, and `bx`.
    Recovery,
    FifthAtZero,
    FifthRests,
}

pub struct Referee {
    pub dice: Xoshiro256PlusPlus,
    theme: Theme,
}

impl Referee {
    pub fn new(seed: u64, theme: Theme) -> Self {
        Self { dice: Xoshiro256PlusPlus::seed_from_u64(seed), theme }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.random_range(0..choices.len())]
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.dice.random_ratio(1, odds)
    }

    fn fate(&mut self) -> Fate {
        self.pick(&[Fate::Usual, Fate::Usual, Fate::Usual, Fate::Drops, Fate::Drops, Fate::Dies])
    }

    pub fn world(&mut self, seed: u64) -> World {
        let preset = self.pick(match self.theme {
            Theme::Markers => &["classic", "classic", "cyllian"],
            Theme::Fight => &["classic", "classic", "cyllian", "bx", "5e", "5e-2024"],
            Theme::Recovery => &["classic", "bx"],
            Theme::FifthAtZero | Theme::FifthRests => &["5e", "5e-2024"],
        });
        let mut rules = Rules::new(preset, seed);
        // A third of the tables play the preset as it comes.
        let choices = if self.theme != Theme::Markers && self.one_in(3) { &[] } else { rules.choices() };
        for (key, values) in choices.iter().take(if self.theme == Theme::Markers { 3 } else { choices.len() }) {
            rules.set(key, self.pick(values));
        }
        let mut creatures = [
            Creature::new(1, 24, 9, Some(9), self.fate()),
            Creature::new(2, 16, 2, Some(6), self.fate()),
            Creature::new(3, 20, 6, None, Fate::Drops),
        ];
        if self.theme != Theme::Markers {
            self.vary(&mut creatures, &rules);
        }
        World::new(rules, creatures)
    }

    fn vary(&mut self, [aldric, mira, troll]: &mut [Creature; 3], rules: &Rules) {
        (aldric.fate, aldric.con) = (Fate::Usual, Some(self.pick(&[3, 5, 15, 16])));
        (mira.vitality, mira.is_ally, mira.level) = (None, !self.one_in(3), self.pick(&[1, 3]));
        (mira.fate, troll.fate) = (Fate::Usual, self.fate());
        if self.one_in(2) {
            troll.regenerate(3, rules);
        }
        if self.theme == Theme::Recovery {
            // So far from whole that the late days of a rest still have something to heal.
            aldric.max = 400;
            aldric.arrive_convalescent(24, rules.rounds(self.pick(&[HOUR, DAY, 4 * DAY])));
        }
    }

    /// Mostly what the rules allow of those in `world`.
    pub fn deed(&mut self, world: &World) -> Deed {
        let (who, theme) = (self.dice.random_range(0..NAMES.len()), self.theme);
        match theme {
            Theme::Markers => self.common_deed(world),
            _ if world.creatures[who].is_dead() && self.one_in(2) => Deed::To(who, self.act(&world.creatures[who])),
            Theme::Fight if !self.one_in(6) => self.fight_deed(who, world),
            Theme::Recovery if self.one_in(2) => self.recovery_deed(who, world),
            Theme::FifthAtZero if !self.one_in(4) => self.deed_at_zero(who, world),
            Theme::FifthRests if !self.one_in(6) => self.resting_deed(who, world),
            _ => self.common_deed(world),
        }
    }

    fn recovery_deed(&mut self, who: usize, world: &World) -> Deed {
        match self.dice.random_range(0..16) {
            0..4 => Deed::Rest(world.rules.rounds(DAY)),
            // Weeks of short rounds take the model long.
            4 if world.rules.preset != "bx" || self.one_in(5) => {
                Deed::Rest(world.rules.rounds(DAY * self.pick(&[9, 29])))
            }
            4..8 if who > 0 => Deed::To(who, Act::Side { is_ally: self.one_in(2) }),
            8..11 => Deed::Pass(self.pick(&[1, 2, 59, 60])),
            _ => {
                let amount = world.creatures[who].hp.clamp(1, 20) + self.pick(&[-1, 0, 2]);
                Deed::To(who, Act::Damage(Blow { parts: vec![(amount, None)], ..Blow::default() }))
            }
        }
    }

    fn common_deed(&mut self, world: &World) -> Deed {
        match self.dice.random_range(0..20) {
            0..4 => Deed::Pass(self.dice.random_range(1..5)),
            4 => Deed::Pass(self.span()),
            5 | 6 => Deed::Rest(self.span()),
            _ => {
                let who = self.dice.random_range(0..NAMES.len());
                Deed::To(who, self.act(&world.creatures[who]))
            }
        }
    }

    /// Round figures are likely, so that timers go off together.
    fn span(&mut self) -> u64 {
        if matches!(self.theme, Theme::Fight | Theme::FifthAtZero) {
            return self.pick(&[1, 2, 3, TURN, HOUR]);
        }
        let long = self.pick(&[DAY, 2 * DAY, 8 * DAY]);
        self.pick(&[1, 3, TURN - 1, TURN, 2 * TURN, HOUR, 8 * HOUR, 16 * HOUR, DAY, long])
    }

    fn act(&mut self, who: &Creature) -> Act {
        let amount = self.dice.random_range(0..14);
        if who.is_dead() && !self.one_in(5) {
            return Act::Raise { hp: amount % 9 + 1, rest: self.one_in(2).then(|| self.span()) };
        }
        match self.dice.random_range(0..32) {
            0..10 => {
                let amount = amount * self.pick(&[1, 1, 2]);
                let [saved, burns, subdues] = [4, 4, 3].map(|odds| self.one_in(odds));
                Act::Damage(Blow { parts: vec![(amount, None)], saved, burns, subdues, ..Blow::default() })
            }
            10..13 => Act::Heal(amount),
            13 if !matches!(self.theme, Theme::Markers | Theme::Recovery) => Act::Heal(70),
            13 => Act::HealSpell { short_by: amount % 4 + 1 },
            14 => Act::Temp { amount: amount + 1, rounds: self.span() },
            15..24 => Act::Mark(self.marker()),
            24 | 25 => Act::Unmark(who.marker_names().next().unwrap_or("ring")),
            26 => Act::AtZero(self.fate()),
            27 => Act::Adjust(self.pick(&[-2, -1, 1, 2, 3])),
            28 | 29 => Act::Stir,
            30 if self.one_in(3) => Act::Kill,
            _ => Act::Set(amount - 4),
        }
    }

    fn marker(&mut self) -> Marker {
        let amount = self.dice.random_range(1..4);
        let dose = match self.dice.random_range(0..3) {
            0 => Some(Dose::Damage { amount, burns: self.one_in(3), kind: None }),
            1 => Some(Dose::Heal(amount)),
            _ => None,
        };
        let length = (!self.one_in(3)).then(|| if self.one_in(2) { self.dice.random_range(1..9) } else { self.span() });
        let [every, after] =
            [(); 2].map(|()| (dose.is_some() && self.one_in(2)).then(|| self.pick(&[1, 2, 3, 5, TURN, 8 * HOUR, DAY])));
        let odds = if dose.is_some() { 10 } else { 3 };
        Marker {
            name: self.pick(&["ring", "venom", "curse", "held"]),
            length,
            helpless: self.one_in(8),
            fatal: length.is_some() && self.one_in(8),
            blocks: ["rest", "magic", "bleeding"].into_iter().filter(|_| self.one_in(odds)).collect(),
            dose,
            every,
            after,
            ..Marker::default()
        }
    }
}
