//! Campaigns whose game master dismisses nobody, or corrects what happened long ago.

use std::{fs, path::Path};

use crate::{
    campaign::{self, Shape},
    generate, play,
    report::{amount, medians, ratio, size},
    run, undos,
};

pub fn monsters(folder: &Path) {
    let [untidy, tidy] = [Shape::Untidy, Shape::Crowded].map(|shape| generate(folder, 100_000, shape));
    let roster = hpledger::Campaign::open(&untidy).unwrap().status(hpledger::At::NOW).unwrap().creatures.len();
    assert!(roster > 20_000, "only {roster} monsters");
    amount(
        &format!(
            "untidy, 100,000 entries and {},{:03} on the roster: file size for each entry",
            roster / 1000,
            roster % 1000
        ),
        bytes(&untidy) / 1e5,
        "bytes",
        350.0,
    );
    for ledger in [&untidy, &tidy] {
        run(ledger, "add Dummy --hp 100000");
        run(ledger, "damage Mira 5");
    }
    let compare = |turns, words: &str| {
        let [untidy, tidy] = medians(turns, [&mut || run(&untidy, words), &mut || run(&tidy, words)]);
        ratio(&format!("untidy `{words}` against tidy"), untidy, tidy, 2.0);
    };
    ["why mi", "status", "damage du 1", "round"].into_iter().for_each(|words| compare(65, words));
    let [undo_untidy, undo_tidy] = undos([&untidy, &tidy], "damage Dummy 1");
    ratio("untidy `undo` against tidy", undo_untidy, undo_tidy, 2.0);
    ["verify", "audit", "export --format html"].into_iter().for_each(|words| compare(5, words));
}

pub fn early_voids(folder: &Path) {
    let script = campaign::script(50_000, Shape::Crowded);
    let (plain, voided) = (play(folder, "unvoided", &script), folder.join("voided.hpl"));
    fs::copy(&plain, &voided).unwrap();
    let is_corrected = |entry| ["void", "amend"].iter().any(|verb| script.contains(&format!("{verb} {entry} ")));
    let wounds = script.lines().zip(1..).filter(|(line, entry)| line.contains(" 1d8 --by ") && !is_corrected(*entry));
    wounds.take(100).for_each(|(_, entry)| run(&voided, &format!("void {entry} --reason mistake --yes")));
    let [with, without] = medians(9, [&mut || run(&voided, "verify"), &mut || run(&plain, "verify")]);
    ratio("100 early voids at 50,000: `verify` against the same ledger without them", with, without, 3.0);
    size("the same: file size", bytes(&voided), bytes(&plain), 1.3);
}

fn bytes(ledger: &Path) -> f64 {
    ledger.metadata().unwrap().len() as f64
}
