//! Which releases can read an entry: see "Versions" in `docs/format.md`.

use crate::rules::{
    AtZero, Block, Condition, CreatureId, DamageType, Dice, Kind, Length, Moment, Months, Name, NamedRest, Seq, Span,
    Spell,
    limits::{Amount, AnyHp, D20, Hp, Level, MaxHp, Modifier, Score, Text, Xp},
};

pub type Version = u8;

pub trait Versioned {
    /// The lowest version that holds this value. It never changes once the value has been released.
    fn version(&self) -> Version;
}

macro_rules! always_known {
    ($($type:ty),*) => {$(
        impl Versioned for $type {
            fn version(&self) -> Version {
                1
            }
        }
    )*};
}

always_known!(bool, i32, u32, u64, Box<str>, Box<[u32]>, Text, Name, CreatureId, Seq, Length, Dice, Months);
always_known!(Amount, AnyHp, D20, Hp, MaxHp, Modifier, Score, Xp);

/// Lists every variant, so that a new one does not compile until it has been given a version.
macro_rules! variants_since {
    ($($type:ident { $($version:literal: $($variant:ident)|*,)* })*) => {$(
        impl Versioned for $type {
            fn version(&self) -> Version {
                match self {
                    $($(Self::$variant)|* => $version,)*
                }
            }
        }
    )*};
}

variants_since! {
    Condition { 1: Ok | Wounded | Dying | Unconscious | Coma | Convalescent | Out | Dead, }
    Kind { 1: Character | Monster, }
    AtZero { 2: Usual | Dies | Drops, 3: Dying, }
    NamedRest { 3: Short | Long, }
    Moment { 3: Start | End, }
    DamageType {
        3: Acid | Bludgeoning | Cold | Fire | Force | Lightning | Necrotic | Piercing | Poison | Psychic | Radiant
            | Slashing | Thunder,
    }
    Block { 2: Rest | Magic | Bleeding, }
    Spell {
        1: CureLight | CureSerious | CureCritical | Potion | ExtraPotion | LayOnHands | Heal | DeathsDoor,
        3: CureWounds | HealingWord | GreaterPotion | SuperiorPotion | SupremePotion,
    }
}

impl Versioned for Level {
    fn version(&self) -> Version {
        if self.get() == 0 { 2 } else { 1 }
    }
}

impl Versioned for Span {
    fn version(&self) -> Version {
        match self {
            Self::Fixed(_) => 2,
            Self::Rolled { count, .. } => count.version(),
        }
    }
}

impl<T: Versioned> Versioned for Option<T> {
    fn version(&self) -> Version {
        self.as_ref().map_or(1, T::version)
    }
}

impl<T: Versioned> Versioned for Vec<T> {
    fn version(&self) -> Version {
        self.iter().map(T::version).max().unwrap_or(1)
    }
}

impl<A: Versioned, B: Versioned> Versioned for (A, B) {
    fn version(&self) -> Version {
        self.0.version().max(self.1.version())
    }
}

impl<T: Versioned> Versioned for Box<T> {
    fn version(&self) -> Version {
        T::version(self)
    }
}
