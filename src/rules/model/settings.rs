//! The points that the source rules leave open, and each table's reading of them.

use std::{borrow::Cow, collections::BTreeMap, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    english::{nearest, quoted, suggest},
    error::{Error, Result},
    rules::{Dice, Family, Refusal, Rounds, Version, Versioned, limits, limits::Bounded},
};

/// The type of a setting's value.
trait Value: FromStr<Err = Error> + fmt::Display {
    /// The readings that the rules name, with their meanings. The first is the default.
    const READINGS: &[(&str, &str)];
    /// What else it may be.
    const OTHERWISE: Option<&str> = None;
}

macro_rules! choices {
    ($($type:ident { $($variant:ident = $word:literal: $meaning:literal,)* })*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $type {
            $($variant,)*
        }

        impl Value for $type {
            const READINGS: &[(&str, &str)] = &[$(($word, $meaning)),*];
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(word: &str) -> Result<Self> {
                match word {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(Error::usage(format!("{} is not one of its values", quoted(word)))
                        .try_this(suggest(word, [$($word),*]))),
                }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(Self::READINGS[*self as usize].0)
            }
        }
    )*};
}

choices! {
    DeepBlow {
        Survives = "survives": "only the death line kills, however hard the blow",
        Kills = "kills": "one blow from above 0 to -4 or less kills",
    }
    HitWhileDown {
        Damages = "damages": "a blow to the fallen is ordinary damage",
        Kills = "kills": "any damage to a creature at 0 or less kills",
    }
    BleedAtZero {
        Yes = "yes": "a creature at exactly 0 bleeds",
        No = "no": "a blow to exactly 0 leaves the creature stabilised",
    }
    MonstersAtZero {
        Dying = "dying": "monsters bleed as characters do",
        Dead = "dead": "a monster dies at 0 or less",
    }
    AidTiming {
        BeforeLoss = "before-loss": "aid stabilises as the round ends, before its loss",
        AfterLoss = "after-loss": "that round's loss comes first",
        Instant = "instant": "aid stabilises at once, and the helper is free",
    }
    RevivedAt {
        OneHp = "one-hp": "the coma starts on reaching 1 hit point",
        Stabilised = "stabilised": "the coma starts on being stabilised",
    }
    HealEndsComa {
        No = "no": "the heal spell leaves the coma to run",
        Yes = "yes": "the heal spell makes the creature ok at once",
    }
    DeathsDoorHp {
        Zero = "zero": "death's door sets hit points to 0",
        Unchanged = "unchanged": "death's door leaves hit points where they are",
    }
    DailyHealing {
        Level = "level": "a day of rest heals 1 per level",
        One = "one": "a day of rest heals 1",
    }
    ConPenalty {
        Weekly = "weekly": "a poor Constitution loses days in every week",
        Once = "once": "only week one loses days",
        Daily = "daily": "week one loses days; later days each heal less",
    }
    ConBonus {
        Daily = "daily": "a good Constitution adds to each day from day 8",
        Weekly = "weekly": "it adds on days 14 and 21",
        Once = "once": "it adds on day 8",
    }
    WoundedAt {
        Vitality = "vitality": "a hurt character exactly at vitality is wounded",
        BelowVitality = "below-vitality": "exactly at vitality is ok, and keeps the short rest",
    }
    DeathRounding {
        Down = "down": "half an odd level rounds down",
        Up = "up": "half an odd level rounds up",
    }
    ShortRestRounding {
        Down = "down": "half an odd battle loss rounds down",
        Up = "up": "half an odd battle loss rounds up",
    }
    ZeroMends {
        Monthly = "monthly": "at exactly 0 the next point takes a month",
        Weekly = "weekly": "at exactly 0 the next point takes a week",
    }
    MendingNeeds {
        Time = "time": "vitality mends, resting or not",
        Rest = "rest": "only time spent resting counts",
    }
    TravelSleep {
        Yes = "yes": "24 hours without damage is a night's sleep",
        No = "no": "only rest is sleep",
    }
    HalfDamage {
        Down = "down": "half an odd amount rounds down",
        Up = "up": "half an odd amount rounds up",
        AtLeastOne = "at-least-one": "it rounds down, but half of 1 is 1",
    }
    SubdualReal {
        Quarter = "quarter": "a quarter of a subduing blow is real damage",
        Half = "half": "half of it is",
        None = "none": "none of it is",
    }
    SubdualFades {
        Round = "round": "a subdual point fades each round",
        Turn = "turn": "one fades each turn",
        Hour = "hour": "one fades each hour",
    }
}

pub type MonthDays = Bounded<8, 100>;

impl Value for MonthDays {
    const READINGS: &[(&str, &str)] = &[("30", "days in a month")];
    const OTHERWISE: Option<&str> = Some("any whole number from 8 to 100");
}

pub type ConvalescenceDays = Bounded<0, { limits::POINTS }>;

impl Value for ConvalescenceDays {
    const READINGS: &[(&str, &str)] = &[("1", "a day of unbroken rest after the coma"), ("7", "a week of it")];
    const OTHERWISE: Option<&str> = Some("any whole number from 0");
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeathAt {
    Hp(Bounded<{ -limits::POINTS }, 0>),
    Con,
}

impl Value for DeathAt {
    const READINGS: &[(&str, &str)] =
        &[("-10", "dead at -10 or less"), ("con", "dead at minus the Constitution score; -10 with no score")];
    const OTHERWISE: Option<&str> = Some("any whole number up to 0");
}

impl FromStr for DeathAt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "con" => Ok(Self::Con),
            _ => text.parse().map(Self::Hp).map_err(|error| error.try_this("give 0, a negative number, or con")),
        }
    }
}

impl fmt::Display for DeathAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hp(hp) => hp.fmt(f),
            Self::Con => f.write_str("con"),
        }
    }
}

macro_rules! dice_settings {
    ($($type:ident = $default:literal: $meaning:literal,)*) => {$(
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        pub struct $type(pub Dice);

        impl Value for $type {
            const READINGS: &[(&str, &str)] = &[($default, $meaning)];
            const OTHERWISE: Option<&str> = Some("any dice or number from 1");
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                match Dice::typed(text)? {
                    dice if *dice.range().start() >= 1 => Ok(Self(dice)),
                    dice => Err(Error::usage(format!("{dice} can be less than 1")).try_this("give dice or a number from 1")),
                }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

dice_settings! {
    ComaTurns = "1d6": "turns of coma after being revived",
    LargeHealing = "1d3": "what a large monster mends in a period",
}

macro_rules! settings {
    ($($key:literal: $field:ident: $type:ident in $family:ident $(since $since:literal)?,)*) => {
        /// A setting's key.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Setting {
            $($type,)*
        }

        /// A setting with a valid value: `aid-timing=instant`.
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub enum Ruling {
            $($type($type),)*
        }

        /// Both families' settings, so that one history can be replayed under either.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        pub struct Settings {
            $(pub $field: $type,)*
        }

        impl Setting {
            pub const ALL: &[Self] = &[$(Self::$type),*];

            pub fn key(self) -> &'static str {
                [$($key),*][self as usize]
            }

            /// The version of an entry that names it.
            pub fn since(self) -> Version {
                [$([$($since,)? 1][0]),*][self as usize]
            }

            pub fn belongs_to(self, family: Family) -> bool {
                [$($family),*][self as usize].is_none_or(|own| own == family)
            }

            pub fn readings(self) -> &'static [(&'static str, &'static str)] {
                [$($type::READINGS),*][self as usize]
            }

            pub fn otherwise(self) -> Option<&'static str> {
                [$($type::OTHERWISE),*][self as usize]
            }

            pub fn ruled(self, value: &str) -> Result<Ruling> {
                match self {
                    $(Self::$type => value.parse().map(Ruling::$type),)*
                }
                .map_err(|error| error.within(self.key()))
            }
        }

        impl Ruling {
            pub fn setting(&self) -> Setting {
                match self {
                    $(Self::$type(_) => Setting::$type,)*
                }
            }

            pub fn value(&self) -> String {
                match self {
                    $(Self::$type(value) => value.to_string(),)*
                }
            }
        }

        impl Settings {
            pub fn get(&self, setting: Setting) -> Ruling {
                match setting {
                    $(Setting::$type => Ruling::$type(Clone::clone(&self.$field)),)*
                }
            }

            pub fn set(&mut self, ruling: Ruling) {
                match ruling {
                    $(Ruling::$type(value) => self.$field = value,)*
                }
            }
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $type::READINGS[0].0.parse().expect("a default is a valid value"),)* }
            }
        }
    };
}

const BOTH: Option<Family> = None;
const CLASSIC: Option<Family> = Some(Family::Classic);
const CYLLIAN: Option<Family> = Some(Family::Cyllian);

settings! {
    "month-days": month_days: MonthDays in BOTH,
    "death-at": death_at: DeathAt in CLASSIC,
    "deep-blow": deep_blow: DeepBlow in CLASSIC,
    "hit-while-down": hit_while_down: HitWhileDown in CLASSIC,
    "bleed-at-zero": bleed_at_zero: BleedAtZero in CLASSIC,
    "monsters-at-zero": monsters_at_zero: MonstersAtZero in CLASSIC,
    "aid-timing": aid_timing: AidTiming in CLASSIC,
    "revived-at": revived_at: RevivedAt in CLASSIC,
    "coma-turns": coma_turns: ComaTurns in CLASSIC,
    "convalescence-days": convalescence_days: ConvalescenceDays in CLASSIC,
    "heal-ends-coma": heal_ends_coma: HealEndsComa in CLASSIC,
    "deaths-door-hp": deaths_door_hp: DeathsDoorHp in CLASSIC,
    "daily-healing": daily_healing: DailyHealing in CLASSIC,
    "con-penalty": con_penalty: ConPenalty in CLASSIC,
    "con-bonus": con_bonus: ConBonus in CLASSIC,
    "wounded-at": wounded_at: WoundedAt in CYLLIAN,
    "death-rounding": death_rounding: DeathRounding in CYLLIAN,
    "short-rest-rounding": short_rest_rounding: ShortRestRounding in CYLLIAN,
    "zero-mends": zero_mends: ZeroMends in CYLLIAN,
    "mending-needs": mending_needs: MendingNeeds in CYLLIAN,
    "travel-sleep": travel_sleep: TravelSleep in CYLLIAN,
    "large-healing": large_healing: LargeHealing in CYLLIAN,
    "half-damage": half_damage: HalfDamage in BOTH since 2,
    "subdual-real": subdual_real: SubdualReal in BOTH since 2,
    "subdual-fades": subdual_fades: SubdualFades in BOTH since 2,
}

impl Settings {
    pub fn month(&self) -> Rounds {
        Rounds::DAY * self.month_days.get()
    }
}

impl Setting {
    pub fn of(family: Family) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |setting| setting.belongs_to(family))
    }

    /// The readings that the rules name, the default first.
    pub fn named_rulings(self) -> impl Iterator<Item = Ruling> {
        self.readings().iter().filter_map(move |(value, _)| self.ruled(value).ok())
    }
}

impl FromStr for Setting {
    type Err = Error;

    fn from_str(key: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|setting| setting.key() == key).ok_or_else(|| {
            let nearest = nearest(key, Self::ALL.iter().map(|setting| setting.key()));
            Refusal::UnknownSetting { typed: key.into(), nearest }.into()
        })
    }
}

impl FromStr for Ruling {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let text = typed.to_lowercase();
        let Some((key, value)) = text.split_once('=') else {
            return Err(Error::usage(format!("{} is not KEY=VALUE", quoted(typed)))
                .try_this("write it like aid-timing=instant"));
        };
        key.trim().parse::<Setting>()?.ruled(value.trim())
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.setting().key(), self.value())
    }
}

/// Rulings, stored as a JSON object from key to value. Of two for one key, the later wins.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rulings(pub Vec<Ruling>);

impl Rulings {
    pub fn all_belong_to(&self, family: Family) -> Result<(), Refusal> {
        match self.0.iter().map(Ruling::setting).find(|setting| !setting.belongs_to(family)) {
            Some(stray) => Err(Refusal::ForeignSetting { key: stray.key(), rules: family.to_string() }),
            None => Ok(()),
        }
    }
}

impl Versioned for Rulings {
    fn version(&self) -> Version {
        self.0.iter().map(|ruling| ruling.setting().since()).max().unwrap_or(1)
    }
}

impl Serialize for Rulings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let latest: BTreeMap<_, _> = self.0.iter().map(|ruling| (ruling.setting().key(), ruling.value())).collect();
        latest.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rulings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pairs = BTreeMap::<String, String>::deserialize(deserializer)?;
        let ruling = |(key, value): (&String, &String)| {
            let known = key.parse().and_then(|setting: Setting| setting.ruled(value));
            known.map_err(|_| serde::de::Error::custom(format_args!("unknown setting `{key}={value}`")))
        };
        pairs.iter().map(ruling).collect::<Result<_, _>>().map(Self)
    }
}

impl JsonSchema for Rulings {
    fn schema_name() -> Cow<'static, str> {
        "Settings".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        BTreeMap::<String, String>::json_schema(generator)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SettingSet([u8; Setting::ALL.len().div_ceil(8)]);

impl SettingSet {
    pub fn insert(&mut self, setting: Setting) {
        self.0[setting as usize / 8] |= 1 << (setting as usize % 8);
    }

    pub fn iter(self) -> impl Iterator<Item = Setting> {
        Setting::ALL
            .iter()
            .copied()
            .filter(move |setting| self.0[*setting as usize / 8] >> (*setting as usize % 8) & 1 == 1)
    }
}
