//! The JSON Schemas in `schema/` are made from the types. `HPLEDGER_BLESS=1` writes them again.

#![expect(dead_code, reason = "these types exist to be described")]

use std::{fs, path::Path};

use schemars::{JsonSchema, Schema, generate::SchemaSettings};
use serde_json::json;

use crate::{
    cli::{
        console::{Failure, Warning},
        demo::Demo,
        files::{Restored, Written},
        open::ShelfAddress,
        serve::Addresses,
    },
    commands::Transcript,
    export::ArchiveLine,
    history::{Correction, Disclosure, Dispute},
    import::RosterPreview,
    ledger::Verification,
    rules::{Event, Preparation},
    views::{
        CalendarView, CorrectionReceipt, Diff, DisclosureReceipt, Disputes, EncounterProfile, Encounters, Forecasts,
        Log, OrderView, PreparationReceipt, Profile, Proof, Receipt, Review, Rulebook, Sessions, Status, WhatIf, Why,
    },
};

/// An entry's kind and payload, at version 1.
#[derive(JsonSchema)]
#[serde(untagged)]
enum Entry {
    Event(Event),
    Correction(Correction),
    Dispute(Dispute),
    Disclosure(Disclosure),
    Preparation(Preparation),
}

/// What a command prints under `--json`. Later releases may add fields.
#[derive(JsonSchema)]
#[serde(untagged)]
enum Output {
    Receipt(Box<Receipt>),
    CorrectionReceipt(CorrectionReceipt),
    PreparationReceipt(PreparationReceipt),
    DisclosureReceipt(Box<DisclosureReceipt>),
    Proof(Box<Proof>),
    Encounters(Encounters),
    Status(Status),
    Profile(Box<Profile>),
    EncounterProfile(EncounterProfile),
    Order(OrderView),
    Calendar(CalendarView),
    Log(Log),
    Why(Why),
    Forecasts(Forecasts),
    Rulebook(Rulebook),
    Sessions(Sessions),
    Diff(Diff),
    WhatIf(WhatIf),
    Review(Review),
    Disputes(Disputes),
    Transcript(Transcript),
    RosterPreview(RosterPreview),
    Written(Written),
    Restored(Restored),
    Verification(Verification),
    Demo(Box<Demo>),
    Addresses(Addresses),
    Shelf(ShelfAddress),
    Failure(Failure<'static>),
    Warning(Warning),
}

#[test]
fn the_schemas_are_those_of_the_types() {
    let generator = || SchemaSettings::draft2020_12().for_serialize().into_generator();
    let mut with_payloads = generator();
    let entry = with_payloads.subschema_for::<Entry>();
    let mut archive = with_payloads.into_root_schema_for::<ArchiveLine>();
    archive.pointer_mut("/$defs/EntryLine").unwrap()["allOf"] = json!([entry]);

    compare("entry", &generator().into_root_schema_for::<Entry>());
    compare("archive", &archive);
    compare("output", &generator().into_root_schema_for::<Output>());
}

fn compare(name: &str, schema: &Schema) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("schema/{name}.schema.json"));
    let made = serde_json::to_string_pretty(schema).unwrap() + "\n";
    if std::env::var_os("HPLEDGER_BLESS").is_some() {
        fs::write(&path, &made).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == made, "{} is out of date", path.display());
}
