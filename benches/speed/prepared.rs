//! A bestiary costs nothing until it is used, and an adventure takes as long to read as it is long.

use std::fs;

use crate::{
    Ledgers,
    report::{medians, ratio},
    run,
};

pub fn compare(ledgers: &Ledgers) {
    let folder = &ledgers.folder;
    let [prepared, unprepared] = ["prepared", "unprepared"].map(|name| folder.join(format!("{name}.hpl")));
    for ledger in [&prepared, &unprepared] {
        fs::copy(ledgers.with_dummy(1_000), ledger).unwrap();
    }
    // An entry holds some 600 of these.
    for book in 0..4 {
        fs::write(folder.join("book.md"), (0..500).map(|page| block(book * 500 + page)).collect::<String>()).unwrap();
        run(&prepared, "encounter import book.md");
    }
    for words in ["damage Dummy 1", "status", "cast clw Dummy", "why Aldric"] {
        let [with, without] = medians(33, [&mut || run(&prepared, words), &mut || run(&unprepared, words)]);
        ratio(&format!("`{words}` with 2,000 stat blocks prepared, against none"), with, without, 1.5);
    }

    let prose = "The door sticks (it is swollen), and whoever forces it loses 1 hp. Beyond are 2 rooms.\n\n".repeat(9);
    let adventure = |rooms| {
        (0..rooms).map(|room| format!("## {room}. Hall\n\n{prose}2 orcs (HD 1; hp 7, 5)\n\n")).collect::<String>()
    };
    for (name, rooms) in [("long.md", 4_000), ("short.md", 400)] {
        fs::write(folder.join(name), adventure(rooms)).unwrap();
    }
    let read = |name: &str| run(&unprepared, &format!("encounter import {name} --dry-run"));
    let [long, short] = medians(5, [&mut || read("long.md"), &mut || read("short.md")]);
    ratio("reading an adventure of 4,000 rooms, against 400", long, short, 12.0);
}

fn block(number: usize) -> String {
    let actions = format!("Club. {}\n\n", "It swings, and may well hit. ".repeat(8)).repeat(6);
    format!("## Beast{number}\n\nLarge giant, neutral\nArmor Class 14\nHit Points 68 (8d10 + 24)\n\n{actions}")
}
