//! A correction to a crowd costs in proportion to its size.

use std::fs;

use crate::{
    Ledgers, play,
    report::{medians, ratio},
    run,
};

pub fn compare(ledgers: &Ledgers) {
    for (what, before, correction) in [
        ("`undo` of `dismiss @foes`", "dismiss @foes", "undo"),
        ("`void` of a roster", "round", "void 2 --reason mistake"),
    ] {
        let [large, small] = [2_500, 250].map(|foes| {
            let ledger = play(&ledgers.folder, &format!("crowd-{foes}"), "init");
            let rows: String = (1..=foes).map(|number| format!("Orc {number},1,8\n")).collect();
            fs::write(ledger.with_file_name("crowd.csv"), format!("Name,HD,HP\n{rows}")).unwrap();
            run(&ledger, "roster crowd.csv");
            run(&ledger, before);
            ledger
        });
        // Each turn corrects a fresh copy, so that earlier turns leave nothing to replay.
        let correct = |ledger| {
            let copy = ledgers.folder.join("corrected.hpl");
            fs::copy(ledger, &copy).unwrap();
            run(&copy, correction);
        };
        let [large, small] = medians(15, [&mut || correct(&large), &mut || correct(&small)]);
        ratio(&format!("{what}: 2,500 foes against 250"), large, small, 15.0);
    }
}
