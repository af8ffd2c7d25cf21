//! Declaring a setting, as the type of its value.

use std::{fmt::Display, str::FromStr};

use smol_str::ToSmolStr;

use super::{Ruling, Setting};
use crate::{
    error::{Error, Result},
    rules::{Dice, Version},
};

pub(in crate::rules) trait Value: FromStr<Err = Error> + Display {
    const KEY: &str;
    /// The readings that the rules name, with their meanings. The first is the default.
    const READINGS: &[(&str, &str)];
    /// What else it may be.
    const OTHERWISE: Option<&str> = None;

    const SETTING: Setting = Setting(&Description {
        key: Self::KEY,
        readings: Self::READINGS,
        otherwise: Self::OTHERWISE,
        rule: rule::<Self>,
    });

    /// The version of an entry that holds this value.
    fn version(&self) -> Version {
        1
    }
}

/// A [`Value`] without its type, so that settings of every type can stand in one list.
#[derive(Debug)]
pub(super) struct Description {
    pub key: &'static str,
    pub readings: &'static [(&'static str, &'static str)],
    pub otherwise: Option<&'static str>,
    pub rule: fn(&str) -> Result<Ruling>,
}

fn rule<T: Value>(text: &str) -> Result<Ruling> {
    let value: T = text.parse()?;
    Ok(Ruling { setting: T::SETTING, value: value.to_smolstr(), version: value.version() })
}

/// Declares settings whose values are words. `since` gives the version that brought a setting, or one value of it.
macro_rules! choices {
    ($($type:ident = $key:literal $(since $since:literal)? {
        $($variant:ident = $word:literal $(since $word_since:literal)?: $meaning:literal,)*
    })*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $type {
            $($variant,)*
        }

        impl $crate::rules::model::settings::Value for $type {
            const KEY: &str = $key;
            const READINGS: &[(&str, &str)] = &[$(($word, $meaning)),*];

            fn version(&self) -> $crate::rules::Version {
                [$(1u8 $(.max($word_since))?),*][*self as usize] $(.max($since))?
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            #[inline]
            fn from_str(word: &str) -> Result<Self, Self::Err> {
                match word {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(Self::Err::usage(format!("{} is not one of its values", $crate::english::quoted(word)))
                        .try_this($crate::english::suggest(word, [$($word),*]))),
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str([$($word),*][*self as usize])
            }
        }
    )*};
}
pub(in crate::rules) use choices;

/// Declares settings whose values are dice, each with its default.
macro_rules! dice_settings {
    ($($type:ident = $key:literal $(since $since:literal)?, $default:literal: $meaning:literal,)*) => {$(
        pub struct $type(pub $crate::rules::Dice);

        impl $crate::rules::model::settings::Value for $type {
            const KEY: &str = $key;
            const READINGS: &[(&str, &str)] = &[($default, $meaning)];
            const OTHERWISE: Option<&str> = Some("any dice or number from 1");

            $(fn version(&self) -> $crate::rules::Version {
                $since
            })?
        }

        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::rules::model::settings::dice_from_one(text).map(Self)
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}
pub(in crate::rules) use dice_settings;

pub(in crate::rules) fn dice_from_one(text: &str) -> Result<Dice> {
    match Dice::typed(text)? {
        dice if *dice.range().start() >= 1 => Ok(dice),
        dice => Err(Error::usage(format!("{dice} can be less than 1")).try_this("give dice or a number from 1")),
    }
}
