//! Markers cost what happens because of them, and no more.

use std::{fs, path::Path};

use crate::{
    Ledgers, play,
    report::{medians, ratio},
    run,
};

const HUNDRED: &str = "init --seed 1\nadd Guard --hp 50 --count 100";

pub fn compare(ledgers: &Ledgers) {
    let folder = &ledgers.folder;
    let plain = play(folder, "unmarked", HUNDRED);
    let rings = play(folder, "rings", &format!("{HUNDRED}\nmark 'guard*' ring --heal 1 --every 1 turn"));
    let rivals = play(folder, "rivals", &format!("{HUNDRED}\nmark guard1 acid --damage 1\nmark guard1 ring --heal 1"));
    // Each time on a fresh copy, since the acid wears off.
    let age = |ledger: &Path| {
        let copy = folder.join("aged.hpl");
        fs::copy(ledger, &copy).unwrap();
        run(&copy, "pass 1000 years");
    };
    let [rings, rivals, plain] = medians(33, [&mut || age(&rings), &mut || age(&rivals), &mut || age(&plain)]);
    ratio("`pass 1000 years`: 100 whole creatures with rings of regeneration, against without", rings, plain, 2.0);
    ratio("the same, where one has a marker that damages and one that heals", rivals, plain, 5.0);
}
