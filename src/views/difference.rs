//! Two states of a campaign, compared.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    error::Result,
    ledger::{Ledger, Viewpoint},
    rules::{Creature, CreatureId, Kind, Rounds, Seq, Setting, State, Vitals},
};

/// A creature that stands differently in two states.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Difference {
    pub id: CreatureId,
    pub name: String,
    pub kind: Kind,
    /// It has been dismissed in both, and is compared as it left.
    pub dismissed: bool,
    /// Absent where it is not on the roster, as is `after`.
    pub before: Option<Side>,
    pub after: Option<Side>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Side {
    #[serde(flatten)]
    pub vitals: Vitals,
    pub level: i32,
    pub scar_due: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Diff {
    pub from: Moment,
    pub to: Moment,
    pub differences: Vec<Difference>,
    pub settings: Vec<SettingChange>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Moment {
    pub entry: Seq,
    pub clock: Rounds,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct SettingChange {
    pub key: &'static str,
    pub before: String,
    pub after: String,
}

pub fn diff(ledger: &Ledger, from: Viewpoint, to: Viewpoint) -> Result<Diff> {
    let (before, after) = (ledger.state(from)?, ledger.state(to)?);
    let changes = Setting::of(after.rules.family).filter_map(|setting| {
        let [before, after] = [&before, &after].map(|state| state.rules.settings.get(setting).value());
        (before != after).then(|| SettingChange { key: setting.key(), before, after })
    });
    Ok(Diff {
        from: Moment { entry: from.end, clock: before.clock },
        to: Moment { entry: to.end, clock: after.clock },
        differences: differences(&before, &after),
        settings: changes.collect(),
    })
}

pub(super) fn differences(before: &State, after: &State) -> Vec<Difference> {
    let gone = before.roster.iter().filter(|who| after.creature(who.id).is_none());
    let compared = after.roster.iter().chain(gone).map(|who| {
        let [before, after] = [before, after].map(|state| state.creature(who.id).map(|who| Side::new(state, who)));
        Difference { id: who.id, name: who.name.to_string(), kind: who.kind, dismissed: false, before, after }
    });
    let departed =
        after.departed().filter(|who| !who.is_monster() && before.creature(who.id).is_none()).filter_map(|who| {
            let (before, after) = (Some(Side::of(before, who.id)?), Some(Side::new(after, who)));
            Some(Difference { id: who.id, name: who.name.to_string(), kind: who.kind, dismissed: true, before, after })
        });
    compared.chain(departed).filter(|difference| difference.before != difference.after).collect()
}

impl Side {
    pub(super) fn new(state: &State, who: &Creature) -> Self {
        Self { vitals: who.vitals(&state.rules), level: who.level, scar_due: who.scar_due && !who.is_dead() }
    }

    pub(super) fn of(state: &State, id: CreatureId) -> Option<Self> {
        state.anyone(id).map(|who| Self::new(state, who))
    }
}

impl Difference {
    pub fn label(&self) -> String {
        if self.dismissed { format!("{} (dismissed)", self.name) } else { self.name.clone() }
    }

    /// Each side in words, with the level and scar only where those differ.
    pub fn sides(&self) -> [String; 2] {
        let both = self.before.zip(self.after);
        [self.before, self.after].map(|side| {
            let Some(side) = side else { return "not on the roster".into() };
            let level = both.filter(|(a, b)| a.level != b.level).map(|_| format!(", level {}", side.level));
            let scar = both.filter(|(a, b)| a.scar_due != b.scar_due && side.scar_due).map(|_| ", scar due");
            format!("{side}{}{}", level.unwrap_or_default(), scar.unwrap_or_default())
        })
    }
}

/// "-3/20 dying".
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Vitals { hp, max_hp, temp_hp, condition } = self.vitals;
        match temp_hp {
            0 => write!(f, "{hp}/{max_hp} {condition}"),
            _ => write!(f, "{hp}/{max_hp} +{temp_hp} {condition}"),
        }
    }
}
