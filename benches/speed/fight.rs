//! Turns cost what blows do, and fifth edition's short rounds make no long rest dearer.

use std::{fs, path::Path};

use crate::{
    Ledgers, play,
    report::{medians, ratio},
    run,
};

pub fn compare(ledgers: &Ledgers) {
    let folder = &ledgers.folder;
    let places: String = (1..=30).map(|number| format!(" orc{number} {number}")).collect();
    let script = format!(
        "init --seed 1\nadd Orc --hp 100000 --monster --count 30\nbattle start\ninitiative{places}\nmark orc9 acid --damage 1 --on start"
    );
    let fight = &play(folder, "fight", &script);
    let [turn, damage] = medians(129, [&mut || run(fight, "turn"), &mut || run(fight, "damage orc1 1")]);
    ratio("`turn` in a fight of 30, against `damage`", turn, damage, 1.2);

    let [fifth, classic] = ["5e", "classic"]
        .map(|rules| play(folder, rules, &format!("init --rules {rules}\nadd Guard --hp 50 --count 100")));
    let age = |ledger: &Path| {
        let copy = folder.join("aged.hpl");
        fs::copy(ledger, &copy).unwrap();
        run(&copy, "rest 1000 years");
    };
    let [fifth, classic] = medians(33, [&mut || age(&fifth), &mut || age(&classic)]);
    ratio("`rest 1000 years` for 100 whole creatures: fifth edition against classic", fifth, classic, 2.0);
}
