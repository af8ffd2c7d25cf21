//! Whom a correction changes, arranged for reading: the party first, and a crowd of foes apart.

use std::collections::{BTreeMap, HashSet};

use super::{Contrast, Difference, Fate, bands, contrast::Stretch};
use crate::{
    english::{count, list},
    rules::CreatureId,
};

/// More foes than this would bury what becomes of the party.
const FEW_FOES: usize = 4;

#[derive(Debug, Default)]
pub struct Changes<'a> {
    /// Those who end up differently.
    pub differences: Vec<&'a Difference>,
    /// Those who stand differently only for a while.
    pub passing: Vec<&'a Stretch>,
    pub fates: Vec<&'a Fate>,
}

impl<'a> Changes<'a> {
    pub fn new(differences: &'a [Difference], contrast: &'a Contrast) -> Self {
        let lasting: HashSet<_> = differences.iter().map(|difference| difference.id).collect();
        let mut differences = Vec::from_iter(differences);
        differences.sort_by_key(|difference| difference.is_foe);
        let passing = contrast.meanwhile.iter().filter(|stretch| !lasting.contains(&stretch.id)).collect();
        Self { differences, passing, fates: contrast.fates.iter().collect() }
    }

    /// Takes the foes out, if there are too many to tell one by one.
    pub fn split_off_crowd(&mut self) -> Option<Self> {
        (self.foes().len() > FEW_FOES).then(|| Self {
            differences: self.differences.extract_if(.., |difference| difference.is_foe).collect(),
            passing: self.passing.extract_if(.., |stretch| stretch.is_foe).collect(),
            fates: self.fates.extract_if(.., |fate| fate.is_foe).collect(),
        })
    }

    /// "250 foes: Goblin ×200 and Orc ×50".
    pub fn foes_in_brief(&self) -> String {
        let foes = self.foes();
        let bands = bands(foes.values(), |name| name).into_iter().map(|(band, _)| band);
        format!("{}: {}", count(foes.len(), "foe"), list(bands, "and"))
    }

    /// A sentence for each creature whose fate changes.
    pub fn fate_sentences(&self) -> Vec<String> {
        self.fates.chunk_by(|a, b| a.id == b.id).map(Fate::sentence).collect()
    }

    fn foes(&self) -> BTreeMap<CreatureId, &'a String> {
        let lasting = self.differences.iter().filter(|who| who.is_foe).map(|who| (who.id, &who.name));
        let passing = self.passing.iter().filter(|who| who.is_foe).map(|who| (who.id, &who.name));
        lasting
            .chain(passing)
            .chain(self.fates.iter().filter(|who| who.is_foe).map(|who| (who.id, &who.name)))
            .collect()
    }
}
