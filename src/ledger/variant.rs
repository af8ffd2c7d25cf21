//! Stories that were not recorded.

use std::borrow::Cow;

use crate::{
    history::Entry,
    rules::{Event, Preset, Rulings, Seq},
};

/// How a replay departs from the ledger.
#[derive(Debug, Clone, Default)]
pub struct Variant {
    /// Corrections as if recorded after the last entry.
    pub corrections: Vec<Entry>,
    pub pins: Pins,
}

impl Variant {
    /// The last position at which it is sure to agree with the ledger.
    pub fn agrees_until(&self) -> Seq {
        let pinned = (!self.pins.is_empty()).then_some(Seq::FIRST);
        self.corrections.iter().map(Entry::reach).chain(pinned).min().map_or(Seq(u32::MAX), |reach| reach.back(1))
    }
}

/// Rules held fixed for all history, whatever the entries say.
#[derive(Debug, Clone, Default)]
pub struct Pins {
    preset: Option<Preset>,
    rulings: Rulings,
}

impl Pins {
    pub fn new(preset: Option<Preset>, rulings: &Rulings) -> Self {
        // The calendar is the campaign's, not the preset's.
        let of_preset = preset
            .into_iter()
            .flat_map(|preset| preset.rulings().0)
            .filter(|ruling| ruling.setting().key() != "month-days");
        let of_preset = of_preset.filter(|ruling| rulings.0.iter().all(|given| given.setting() != ruling.setting()));
        Self { preset, rulings: Rulings(of_preset.chain(rulings.0.iter().cloned()).collect()) }
    }

    pub fn rulings(&self) -> &Rulings {
        &self.rulings
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rulings.0.is_empty()
    }

    /// `event` as it would have been recorded under these rules.
    pub fn hold<'e>(&self, event: &'e Event) -> Cow<'e, Event> {
        if self.is_empty() {
            Cow::Borrowed(event)
        } else if let Event::Begun(begun) = event {
            let mut begun = begun.clone();
            begun.rules = self.preset.unwrap_or(begun.rules);
            begun.settings.0.extend(self.rulings.0.iter().cloned());
            Cow::Owned(Event::Begun(begun))
        } else if let Event::RulesSet(change) = event {
            let mut change = change.clone();
            change.settings.0.retain(|ruling| self.rulings.0.iter().all(|pinned| pinned.setting() != ruling.setting()));
            Cow::Owned(Event::RulesSet(change))
        } else {
            Cow::Borrowed(event)
        }
    }
}
