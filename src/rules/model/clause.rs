//! The ids of the rules' clauses. The manual has their text.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use crate::rules::Family;

macro_rules! common_clauses {
    ($($variant:ident = $id:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Clause {
            $($variant,)*
            /// One that a family declares for itself, with [`clauses!`].
            Own(&'static str),
        }

        impl Clause {
            const COMMON: &[Self] = &[$(Self::$variant),*];

            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$variant => $id,)*
                    Self::Own(id) => id,
                }
            }
        }
    };
}

common_clauses! {
    Damage = "damage",
    Parts = "damage.parts",
    Untyped = "damage.untyped",
    PartBurns = "damage.burns",
    Magic = "magic",
    Spells = "spells",
    Resting = "resting",
    Kill = "kill",
    Arrival = "arrival",
    LevelUp = "level-up",
    Drain = "drain",
    Temporary = "temporary",
    Raise = "raise",
    Override = "override",
    Marker = "marker",
    Helpless = "marker.helpless",
    MarkerDamage = "marker.damage",
    MarkerHeal = "marker.heal",
    Moment = "marker.moment",
    Fatal = "marker.fatal",
    Blocks = "marker.blocks",
    ZeroDies = "zero.dies",
    ZeroDrops = "zero.drops",
    Burns = "burns",
    Subdual = "subdual",
    SubdualOut = "subdual.out",
    SubdualFades = "subdual.fades",
    Restore = "restore",
    Edit = "edit",
}

/// Declares a family's own clauses as constants, and lists them as `ALL`.
macro_rules! clauses {
    ($($name:ident = $id:literal,)*) => {
        $(pub const $name: $crate::rules::Clause = $crate::rules::Clause::Own($id);)*
        pub const ALL: &[$crate::rules::Clause] = &[$($name),*];
    };
}
pub(in crate::rules) use clauses;

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl Serialize for Clause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl JsonSchema for Clause {
    fn schema_name() -> Cow<'static, str> {
        "Clause".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let own = Family::ALL.iter().flat_map(|family| family.declaration().clauses);
        let ids: Vec<_> = Self::COMMON.iter().chain(own).map(|clause| clause.id()).collect();
        json_schema!({ "type": "string", "enum": ids })
    }
}
