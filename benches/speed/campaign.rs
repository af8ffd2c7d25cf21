//! A script for a long campaign: six characters, a stream of monsters, rests, sessions and corrections.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const PARTY: [(&str, i32, &str); 6] = [
    ("Aldric", 62, "--con 17 --class fighter"),
    ("Brannoc", 55, "--con 15 --class ranger"),
    ("Mira", 44, "--con 12 --class cleric"),
    ("Oswin", 41, "--con 14 --class druid"),
    ("Pell", 33, "--con 9 --class thief"),
    ("Ysolde", 26, "--con 6 --class magic-user"),
];
const FOES: [(&str, i32); 6] = [("Goblin", 5), ("Orc", 8), ("Gnoll", 11), ("Ghoul", 12), ("Bugbear", 16), ("Ogre", 22)];

const CROWD_HP: i32 = 8;

/// An early entry that can be voided without a conflict.
pub const EARLY_WOUND: &str = "8";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Only what the first release could record.
    Plain,
    /// A monster for every five entries or so, some of whom run off hurt, with markers, encounters and rewinds.
    Crowded,
    /// The same play, and nobody is ever dismissed.
    Untidy,
}

/// Exactly `entries` lines. It ends between sessions, with everybody able to act.
pub fn script(entries: usize, shape: Shape) -> String {
    let mut play = Play {
        dice: Xoshiro256PlusPlus::seed_from_u64(1),
        lines: Vec::new(),
        least_hp: [0; 6],
        wounds: Vec::new(),
        shape,
        numbered: [0; 6],
    };
    play.say("init --name 'The long war' --seed 1".into());
    for (name, hp, traits) in PARTY {
        play.say(format!("add {name} --hp {hp} --level 7 {traits}"));
    }
    play.say("damage Pell 3 --source 'a fall'".into());
    play.say("rest 1 day".into());
    if shape != Shape::Plain {
        play.say("mark Aldric ring --heal 1 --every 1 turn".into());
        for (foe, hp) in FOES {
            play.say(format!("encounter add {foe}-lair '{foe} (HD 1; hp {})'", hp.min(CROWD_HP)));
        }
    }
    let mut kept = 0;
    while play.lines.len() < entries {
        kept = play.lines.len();
        play.session();
    }
    play.lines.truncate(kept);
    while play.lines.len() < entries {
        play.say("round".into());
    }
    play.lines.join("\n")
}

struct Play {
    dice: Xoshiro256PlusPlus,
    lines: Vec<String>,
    /// No character is below this, whatever the dice and the corrections. Those at 0 sit the session out.
    least_hp: [i32; 6],
    /// This session's wounds that may be corrected: entry and victim.
    wounds: Vec<(usize, &'static str)>,
    shape: Shape,
    /// The highest number on the roster, for each sort of foe.
    numbered: [usize; 6],
}

impl Play {
    fn say(&mut self, line: String) {
        self.lines.push(line);
    }

    fn session(&mut self) {
        self.least_hp = PARTY.map(|(_, hp, _)| hp);
        self.wounds.clear();
        self.say("session start".into());
        if self.dice.random_ratio(1, 4) {
            self.near_death();
        }
        for _ in 0..3 {
            self.fight();
            let interlude =
                ["rest night", "rest 2 days", "pass 6 hours", "note 'They search the bodies and press on.'"];
            let interlude = interlude[self.dice.random_range(0..4)];
            self.say(interlude.into());
        }
        if self.dice.random_ratio(1, 3) {
            self.correct();
        }
        if self.shape != Shape::Plain && self.dice.random_ratio(1, 10) {
            let point = self.lines.len();
            self.lines.extend(["heal Mira 2".into(), "round".into(), format!("rewind {point} --reason 'once more'")]);
        }
        self.say("rest 30 days".into());
        self.say("session end".into());
    }

    fn near_death(&mut self) {
        self.say("damage Ysolde 29 --source 'a pit trap'".into());
        for line in ["round 2", "aid Ysolde --by Mira", "round", "cast cure-critical Ysolde --by Mira --roll 14"] {
            self.say(line.into());
        }
        self.least_hp[5] = 0;
    }

    fn fight(&mut self) {
        let (sort, is_plain) = (self.dice.random_range(0..6), self.shape == Shape::Plain);
        let ((foe, hp), count) = (FOES[sort], self.dice.random_range(2..=6) * if is_plain { 1 } else { 2 });
        let hp = if is_plain { hp } else { hp.min(CROWD_HP) };
        match !is_plain && self.dice.random_ratio(1, 2) {
            true => self.say(format!("meet {foe}-lair --count {count}")),
            false => self.say(format!("add {foe} --monster --hp {hp} --count {count}")),
        }
        self.say("battle start".into());
        let mut foes: Vec<_> =
            (1..=count).map(|number| (format!("{foe}{}", self.numbered[sort] + number), hp)).collect();
        if !is_plain {
            self.say(format!("mark {} slowed --for 3 rounds", foes[0].0));
        }
        let routed = if is_plain { 0 } else { count / 4 };
        while foes.len() > routed {
            for (index, (name, ..)) in PARTY.iter().enumerate() {
                if self.least_hp[index] > 0 && !foes.is_empty() && self.dice.random_ratio(2, 3) {
                    let (target, amount) = (self.dice.random_range(0..foes.len()), self.dice.random_range(1..=10));
                    self.say(format!("damage {} {amount} --by {name}", foes[target].0));
                    foes[target].1 -= amount;
                    foes.retain(|(_, hp)| *hp > 0);
                }
            }
            for (foe, _) in &foes {
                let victim = self.dice.random_range(0..6);
                if self.least_hp[victim] > 8 && self.dice.random_ratio(1, 2) {
                    self.least_hp[victim] -= 8;
                    self.say(format!("damage {} 1d8 --by {foe}", PARTY[victim].0));
                    self.wounds.push((self.lines.len(), PARTY[victim].0));
                }
            }
            self.say("round".into());
        }
        if self.shape == Shape::Untidy {
            self.numbered[sort] += count;
            self.say("battle end".into());
        } else {
            self.say("battle end --dismiss".into());
        }
        let patient = PARTY[self.dice.random_range(0..5)].0;
        self.say(format!("cast cure-light {patient} --by Mira"));
    }

    fn correct(&mut self) {
        let Some(&(entry, victim)) = self.wounds.get(self.dice.random_range(0..=self.wounds.len())) else { return };
        match self.dice.random_range(0..3) {
            0 => self.say(format!("void {entry} --reason 'it missed'")),
            1 => self.say(format!("amend {entry} --reason 'a shield' damage {victim} 1d8/2")),
            _ => self.lines.extend(["heal Aldric 4".into(), "undo".into()]),
        }
    }
}
