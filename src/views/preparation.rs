//! Encounters, and the answer to preparing something.

use schemars::JsonSchema;
use serde::Serialize;

use super::wording::meta;
use crate::{
    ledger::Recorded,
    rules::{Encounter, Newcomer, Preparation, PreparationKind, Seq},
    store::Seal,
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Encounters {
    pub encounters: Vec<EncounterView>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct EncounterView {
    pub name: String,
    /// The entry that prepared it. Absent in a dry run.
    pub entry: Option<Seq>,
    pub creatures: Vec<Newcomer>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PreparationReceipt {
    /// Absent in a dry run, as is `seal`.
    pub entry: Option<Seq>,
    pub kind: &'static str,
    #[serde(skip)]
    pub sort: PreparationKind,
    pub seal: Option<Seal>,
    pub text: String,
    /// Those that it prepares, as they were understood.
    pub encounters: Vec<EncounterView>,
    /// The encounters or the spell that it takes the place of.
    pub replaced: Vec<String>,
    /// What was passed over in a file.
    pub notes: Vec<String>,
    /// What looks like statistics in a file, and is not certain.
    pub unread: Vec<Unread>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Unread {
    /// Present only where several files were read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Or the row of a table, or the place of an item in a JSON file.
    pub line: usize,
    /// The same in words.
    #[serde(skip)]
    pub place: String,
    pub text: String,
    pub reason: String,
}

impl EncounterView {
    pub fn new(Encounter { name, creatures }: Encounter, entry: Option<Seq>) -> Self {
        Self { name: name.to_string(), entry, creatures }
    }
}

impl PreparationReceipt {
    pub fn new(preparation: Preparation, recorded: Option<&Recorded>, replaced: Vec<String>) -> Self {
        let (entry, seal) = recorded.map(|recorded| (recorded.entry.seq, recorded.seal())).unzip();
        let (kind, sort, text) = (preparation.kind(), preparation.sort(), meta::of_preparation(&(&preparation).into()));
        let encounters = match preparation {
            Preparation::Prepared(prepared) => prepared.encounters,
            _ => Vec::new(),
        };
        let encounters = encounters.into_iter().map(|encounter| EncounterView::new(encounter, entry)).collect();
        Self { entry, kind, sort, seal, text, encounters, replaced, notes: Vec::new(), unread: Vec::new() }
    }
}
