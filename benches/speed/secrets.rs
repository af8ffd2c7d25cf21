//! Ending a session, and checking the players' archive.

use super::{Ledgers, hpledger, medians, ratio, run};

pub fn compare(ledgers: &Ledgers) {
    let ledger = &ledgers.usual(100_000);
    run(ledger, "session start");
    let answer = hpledger(ledger, "session end --json").output().unwrap().stdout;
    let seal = &serde_json::from_slice::<serde_json::Value>(&answer).unwrap()["seal"];
    let proof = format!("proof players.jsonl --seal {}", seal.as_str().unwrap());
    run(ledger, "export -o players.jsonl --players");
    let jobs: [&mut dyn FnMut(); 4] =
        [&mut || run(ledger, "verify"), &mut || run(ledger, &proof), &mut || run(ledger, "session start"), &mut || {
            run(ledger, "session end")
        }];
    let [verify, proof, _, end] = medians(7, jobs);
    ratio("`proof` at 100,000 against `verify`", proof, verify, 5.0);
    ratio("`session end` at 100,000 against `verify`", end, verify, 0.5);
}
