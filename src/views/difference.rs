//! Two states of a campaign, compared.

use crate::rules::Dating;
use schemars::JsonSchema;
use serde::Serialize;

use super::Side;
use crate::{
    error::Result,
    ledger::{Ledger, Viewpoint},
    rules::{Creature, CreatureId, GameTime, Kind, Seq, Setting, State},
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
    #[serde(skip)]
    pub(super) is_foe: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Diff {
    pub from: Moment,
    pub to: Moment,
    pub differences: Vec<Difference>,
    pub settings: Vec<SettingChange>,
    #[serde(skip)]
    pub dating: Dating,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Moment {
    pub entry: Seq,
    pub clock: GameTime,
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
        from: Moment { entry: from.end, clock: before.now() },
        to: Moment { entry: to.end, clock: after.now() },
        differences: differences(&before, &after),
        settings: changes.collect(),
        dating: ledger.dating()?,
    })
}

pub(super) fn differences(before: &State, after: &State) -> Vec<Difference> {
    let compared = after.roster.unlike(&before.roster).into_iter().map(|who| {
        let [before, after] = [before, after].map(|state| state.creature(who.id).map(|who| Side::new(state, who)));
        Difference::new(who, before, after)
    });
    let departed =
        after.departed().filter(|who| !who.is_monster() && before.creature(who.id).is_none()).filter_map(|who| {
            let (before, after) = (Some(Side::of(before, who.id)?), Some(Side::new(after, who)));
            Some(Difference { dismissed: true, ..Difference::new(who, before, after) })
        });
    compared.chain(departed).filter(|difference| difference.before != difference.after).collect()
}

impl Difference {
    fn new(who: &Creature, before: Option<Side>, after: Option<Side>) -> Self {
        let (name, is_foe) = (who.name.to_string(), who.is_foe());
        Self { id: who.id, name, kind: who.kind, dismissed: false, before, after, is_foe }
    }

    pub fn label(&self) -> String {
        if self.dismissed { format!("{} (dismissed)", self.name) } else { self.name.clone() }
    }

    /// Each side in words.
    pub fn sides(&self) -> [String; 2] {
        in_words(self.before.as_ref(), self.after.as_ref())
    }
}

pub(super) fn in_words(before: Option<&Side>, after: Option<&Side>) -> [String; 2] {
    [(before, after), (after, before)]
        .map(|(side, other)| side.map_or("not on the roster".into(), |side| side.beside(other)))
}
