//! Ending a session, and what the players are given.

use super::{Ledgers, hpledger, medians, ratio, run};

pub fn compare(ledgers: &Ledgers) {
    let (short, ledger) = (&ledgers.usual(1_000), &ledgers.usual(100_000));
    run(ledger, "session start");
    let answer = hpledger(ledger, "session end --json").output().unwrap().stdout;
    let seal = &serde_json::from_slice::<serde_json::Value>(&answer).unwrap()["seal"];
    let proof = format!("proof players.jsonl --seal {}", seal.as_str().unwrap());
    let lines = ["verify", "export -o players.jsonl --players --yes", &proof, "session start", "session end"];
    let mut jobs = lines.map(|line| move || run(ledger, line));
    let [verify, export, proof, _, end] = medians(7, jobs.each_mut().map(|job| job as &mut dyn FnMut()));
    ratio("`proof` at 100,000 against `verify`", proof, verify, 5.0);
    ratio("`session end` at 100,000 against `verify`", end, verify, 0.5);
    ratio("the players' archive at 100,000 against `verify`", export, verify, 15.0);

    let lately = "log --players --last 30";
    let [long, short] = medians(15, [&mut || run(ledger, lately), &mut || run(short, lately)]);
    ratio("`log --players --last 30`: 100,000 entries against 1,000", long, short, 1.5);
}
