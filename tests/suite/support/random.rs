//! Random play. Much of it is refused, which is part of the test.

use hpledger::{Campaign, ErrorKind, Seal};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const CLASSIC: &[&str] = &[
    "death-at=con",
    "death-at=-20",
    "deep-blow=kills",
    "hit-while-down=kills",
    "bleed-at-zero=no",
    "monsters-at-zero=dead",
    "aid-timing=after-loss",
    "aid-timing=instant",
    "revived-at=stabilised",
    "coma-turns=2d6",
    "convalescence-days=0",
    "convalescence-days=7",
    "heal-ends-coma=yes",
    "deaths-door-hp=unchanged",
    "daily-healing=one",
    "con-penalty=daily",
    "con-bonus=weekly",
];
const CYLLIAN: &[&str] = &[
    "wounded-at=below-vitality",
    "death-rounding=up",
    "short-rest-rounding=up",
    "zero-mends=weekly",
    "mending-needs=rest",
    "travel-sleep=no",
    "large-healing=2d4",
    "month-days=9",
];
const FIFTH: &[&str] = &[
    "monsters-at-zero=dying",
    "absorbed-at-zero=failure",
    "stable-hours=2d4",
    "knock-out=one-hp",
    "hit-die-least=1",
    "hit-dice-back=all",
    "long-rest-break=any",
    "long-rest-heals=nothing",
    "rests=gritty",
];

/// Each seed plays the next of these.
pub const PRESETS: [&str; 7] = ["cyllian", "classic", "5e", "bx", "dmg", "5e-2024", "osric"];

pub struct Player {
    pub dice: Xoshiro256PlusPlus,
    preset: &'static str,
}

impl Player {
    pub fn new(seed: u64) -> Self {
        Self { dice: Xoshiro256PlusPlus::seed_from_u64(seed), preset: PRESETS[seed as usize % PRESETS.len()] }
    }

    /// Another at the same table, with dice of its own, so that its questions do not change what is played.
    pub fn onlooker(&self) -> Self {
        Self { dice: Xoshiro256PlusPlus::seed_from_u64(self.dice.clone().random()), ..*self }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.random_range(0..choices.len())]
    }

    /// `init`, and four creatures.
    pub fn opening(&mut self) -> String {
        let rules = self.preset;
        let opening = format!(
            "init --rules {rules} --seed {} --set {} --set {}
             add Aldric --hp 24 --level 5 --con 17 --class fighter --vitality 9
             add Mira --hp 16 --level 8 --con 5 --vitality 6
             add Pell --hp 11 --level 3 --vitality 4
             add Ogre --hp 20 --level 9 --large",
            self.dice.random_range(0..1000),
            self.ruling(),
            self.ruling(),
        );
        let without_vitality = |line| str::split(line, " --vitality").take(1);
        if self.is_fifth() { Vec::from_iter(opening.lines().flat_map(without_vitality)).join("\n") } else { opening }
    }

    /// A preset whose round is as long as this one's.
    pub fn other_preset(&self) -> &'static str {
        match self.preset {
            "5e" | "5e-2024" => "5e-2024",
            "bx" => "bx",
            _ => "cyllian",
        }
    }

    fn is_fifth(&self) -> bool {
        self.preset.starts_with("5e")
    }

    pub fn ruling(&mut self) -> &'static str {
        self.pick(match self.preset {
            "cyllian" => CYLLIAN,
            _ if self.is_fifth() => FIFTH,
            _ => CLASSIC,
        })
    }

    /// Anything but a correction, and nothing that brings back the dead.
    pub fn action(&mut self) -> String {
        let [who, by] = [(); 2].map(|()| self.pick(&["Aldric", "Mira", "Pell", "Ogre", "'rat*'"]));
        let amount = self.dice.random_range(0..14);
        match self.dice.random_range(0..32) {
            0 if self.is_fifth() => {
                format!("damage {who} {amount} {}", self.pick(&["--crit", "--subdual", "--withers", "--spares"]))
            }
            13 | 14 if self.is_fifth() => format!("deathsave {who}"),
            17 | 26 if self.is_fifth() => format!("spend {who} 1"),
            18 if self.is_fifth() => self.pick(&["rest short", "rest long"]).into(),
            0..5 => format!("damage {who} {amount}"),
            5..8 => format!("damage {who} 2d6 --by {by}"),
            8 => format!("damage '*' 1d8 --half {who}"),
            9..13 => format!("round {}", self.dice.random_range(1..4)),
            13..16 => format!("aid {who} --by {by}"),
            16 => format!("heal {who} {amount}"),
            17..20 => format!(
                "cast {} {who} --caster-level 2",
                self.pick(&["clw", "potion", "heal", "deaths-door", "lay-on-hands"])
            ),
            20 => format!("rest {}", self.pick(&["short", "night", "1d", "3d", "2w", "1mo"])),
            21 => format!("rest {} --except {who}", self.pick(&["night", "2d"])),
            22 => format!("pass {}", self.pick(&["30min", "5h", "1d", "9d"])),
            23 => format!("{} {who}", self.pick(&["bedrest", "rise"])),
            24 => format!("temp {who} {amount} --for {}", self.pick(&["3r", "2h"])),
            25 => format!("level {who} {amount}"),
            26 => format!("drain {who}"),
            27 => "add Rat --hd 1 --count 2".into(),
            28 => self.pick(&["dismiss Ogre", "recall Ogre", "dismiss 'rat*'"]).into(),
            29 => self.pick(&["battle start", "battle end", "battle end --dismiss"]).into(),
            30 => self.pick(&["session start", "session end"]).into(),
            _ => format!("rules set {}", self.ruling()),
        }
    }

    pub fn revival(&mut self) -> String {
        let who = self.pick(&["Aldric", "Mira", "Pell"]);
        if self.dice.random_bool(0.5) { format!("raise {who}") } else { format!("set {who} 9 --reason wish") }
    }

    /// An entry up to `head`, most often a recent one.
    pub fn entry(&mut self, head: u32) -> u32 {
        let reach = self.pick(&[4, 12, head]);
        self.dice.random_range(head.saturating_sub(reach).max(1)..=head)
    }

    /// Any correction but a rewind, or a dispute.
    pub fn correction(&mut self, head: u32) -> String {
        let entry = self.entry(head);
        match self.dice.random_range(0..20) {
            0..3 => "undo".into(),
            3 => "redo".into(),
            4..6 => format!("void {entry} --reason r"),
            6..9 => format!("amend {entry} --reason r {}", self.action()),
            9..11 => format!("insert {entry} --reason r {}", self.action()),
            11 => format!("rules set {} --since {entry}", self.ruling()),
            12 => format!("rules set {} --since {entry} --throughout", self.ruling()),
            13..18 => format!("move {entry} --after {} --reason r", self.entry(head)),
            18 => self
                .pick(&[
                    "define zap damage 1d6",
                    "define zap --none",
                    "encounter add 7 'rat (hp 2)' --replace",
                    "meet 7",
                ])
                .into(),
            _ => format!("dispute open {entry} claim"),
        }
    }
}

/// The seeds of so many campaigns, or of as many as `HPLEDGER_SIMULATE` says.
pub fn seeds(usual: u64) -> impl Iterator<Item = u64> {
    let campaigns = std::env::var("HPLEDGER_SIMULATE").map_or(usual, |count| count.parse().unwrap());
    (0..campaigns).inspect(|seed| println!("campaign {seed}"))
}

/// `None` if the rules refuse it. Any other failure is a fault.
pub fn attempt(campaign: &mut Campaign, line: &str) -> Option<Seal> {
    match campaign.record(&format!("--yes {line}")) {
        Ok(seal) => Some(seal),
        Err(error) if error.kind() == ErrorKind::Refused => None,
        Err(error) => panic!("{line}: {error}"),
    }
}
