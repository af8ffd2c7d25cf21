//! What a creature resists, is immune to, and is vulnerable to.

use std::ops::BitOr;

use serde::{Deserialize, Serialize};

use crate::{english::list, rules::DamageType};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Defences {
    pub resists: DamageTypes,
    pub immune: DamageTypes,
    pub vulnerable: DamageTypes,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DamageTypes(u16);

impl DamageTypes {
    pub fn of(types: &[DamageType]) -> Self {
        Self(types.iter().fold(0, |bits, kind| bits | 1 << *kind as u16))
    }

    pub fn contains(self, kind: DamageType) -> bool {
        self.0 >> kind as u16 & 1 == 1
    }

    pub fn to_vec(self) -> Vec<DamageType> {
        DamageType::ALL.into_iter().filter(|kind| self.contains(*kind)).collect()
    }
}

impl Defences {
    pub fn of(resists: &[DamageType], immune: &[DamageType], vulnerable: &[DamageType]) -> Self {
        let [resists, immune, vulnerable] = [resists, immune, vulnerable].map(DamageTypes::of);
        Self { resists, immune, vulnerable }
    }

    /// "resists cold and fire", "immune to poison": one phrase for each list that is not empty.
    pub fn phrases(self) -> impl Iterator<Item = String> {
        let lists = [("resists", self.resists), ("immune to", self.immune), ("vulnerable to", self.vulnerable)];
        lists
            .into_iter()
            .filter(|(_, types)| types.0 != 0)
            .map(|(verb, types)| format!("{verb} {}", list(types.to_vec(), "and")))
    }
}

impl BitOr for Defences {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            resists: DamageTypes(self.resists.0 | other.resists.0),
            immune: DamageTypes(self.immune.0 | other.immune.0),
            vulnerable: DamageTypes(self.vulnerable.0 | other.vulnerable.0),
        }
    }
}
