//! What the prompt does for each key, on a pseudo-terminal.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/support/terminal.rs"]
mod terminal;

use terminal::Terminal;

use crate::{
    Ledgers, hpledger,
    report::{medians, ratio},
};

/// Only the last key of each line gives a hint that leaves the dummy with 99,988.
const LINES: [&str; 2] = ["dummy 12", "damage Dummy 12"];
const ERASE_LINE: &str = "\u{15}";

pub fn compare(ledgers: &Ledgers) {
    let [mut long, mut short] = [100_000, 1_000].map(|entries| {
        let ledger = ledgers.with_dummy(entries);
        Terminal::start(hpledger(&ledger, "play").env("XDG_STATE_HOME", ledger.parent().unwrap()))
    });
    let type_lines = |terminal: &mut Terminal| {
        for line in LINES {
            terminal.types(ERASE_LINE).types(line).sees("99988");
        }
    };
    let times = medians(65, [&mut || type_lines(&mut long), &mut || type_lines(&mut short)]);
    let [long, short] = times.map(|time| time / LINES.concat().len() as f64);
    ratio("the prompt, for each key: 100,000 entries against 1,000", long, short, 1.5);
}
