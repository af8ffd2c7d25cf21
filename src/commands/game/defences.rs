//! The lists of what a creature resists, is immune to and is vulnerable to.

use std::str::FromStr;

use clap::Args;

use crate::{
    error::{Error, Result},
    rules::DamageType,
};

#[derive(Debug, Clone, Default, Args)]
pub struct Lists {
    /// Types of damage that are halved: fire,cold, or none
    #[arg(long, value_name = "TYPES")]
    resists: Vec<Types>,
    /// Types of damage that do nothing
    #[arg(long, value_name = "TYPES")]
    immune: Vec<Types>,
    /// Types of damage that are doubled
    #[arg(long, value_name = "TYPES")]
    vulnerable: Vec<Types>,
}

#[derive(Debug, Clone)]
struct Types(Vec<DamageType>);

impl FromStr for Types {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        DamageType::list(typed).map(Self)
    }
}

impl Lists {
    /// Resistances, immunities and vulnerabilities, each if its flag was given.
    pub fn given(&self) -> [Option<Vec<DamageType>>; 3] {
        [&self.resists, &self.immune, &self.vulnerable].map(|lists| {
            let is_listed = |kind: &DamageType| lists.iter().any(|list| list.0.contains(kind));
            (!lists.is_empty()).then(|| DamageType::ALL.into_iter().filter(is_listed).collect())
        })
    }
}
