//! Campaigns whose game master dismisses nobody, or corrects what happened long ago.

use std::path::Path;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use crate::{
    Ledgers,
    campaign::{self, Shape},
    play,
    report::{amount, medians, ratio, size},
    run, undos,
};

pub fn monsters(Ledgers { folder }: &Ledgers) {
    let scripts = [Shape::Untidy, Shape::Crowded].map(|shape| campaign::script(100_000, shape));
    against_tidy(folder, "untidy", &scripts);
    // Those who run off hurt then never heal.
    let party_rests_alone = |script: String| script.replace(" days\n", " days --only @party\n");
    against_tidy(folder, "unhealed", &scripts.map(party_rests_alone));
}

fn against_tidy(folder: &Path, name: &str, [untidy, tidy]: &[String; 2]) {
    let (untidy, tidy) = (play(folder, name, untidy), play(folder, &format!("{name}-tidy"), tidy));
    let roster = hpledger::Campaign::open(&untidy).unwrap().status(hpledger::At::NOW).unwrap().creatures.len();
    assert!(roster > 20_000, "only {roster} monsters");
    let roster = format!("{},{:03}", roster / 1000, roster % 1000);
    let what = format!("{name}, 100,000 entries and {roster} on the roster: file size for each entry");
    amount(&what, bytes(&untidy) / 1e5, "bytes", 350.0);
    for ledger in [&untidy, &tidy] {
        run(ledger, "add Dummy --hp 100000");
        run(ledger, "damage Mira 5");
    }
    let compare = |turns, words: &str| {
        let [untidy, tidy] = medians(turns, [&mut || run(&untidy, words), &mut || run(&tidy, words)]);
        ratio(&format!("{name} `{words}` against tidy"), untidy, tidy, 2.0);
    };
    ["why mi", "status", "damage du 1", "round"].into_iter().for_each(|words| compare(65, words));
    let [undo_untidy, undo_tidy] = undos([&untidy, &tidy], "damage Dummy 1");
    ratio(&format!("{name} `undo` against tidy"), undo_untidy, undo_tidy, 2.0);
    ["verify", "audit", "export --format html"].into_iter().for_each(|words| compare(5, words));
}

/// Old foes cost no more for having many different names.
pub fn sorts(Ledgers { folder }: &Ledgers) {
    let campaign = |name: &str, sorts: usize, ending: &str| {
        let fight = |number: usize| {
            let letters = [1, 26, 26 * 26].map(|place| char::from(b'a' + (number % sorts / place % 26) as u8));
            let sort = format!("'Beast of {}'", String::from_iter(letters));
            format!("add {sort} --hp 8 --monster --count 3\nbattle start\nkill @foes\nround\nbattle end{ending}\n")
        };
        let fights: String = (0..6_700).map(fight).collect();
        play(folder, name, &format!("init --seed 1\nadd Mira --hp 44\n{fights}damage Mira 5"))
    };
    // Few sorts, since with thousands dismissed `why mi` reads the whole history, and any time would pass.
    let tidy = campaign("sorts-tidy", 6, " --dismiss");
    for (what, sorts) in [("400", 400), ("6,700", 6_700)] {
        let untidy = campaign("sorts", sorts, "");
        let [untidy, tidy] = medians(65, [&mut || run(&untidy, "why mi"), &mut || run(&tidy, "why mi")]);
        ratio(&format!("`why mi` among 20,100 old foes of {what} sorts, against tidy"), untidy, tidy, 2.0);
    }
}

pub fn early_voids(Ledgers { folder }: &Ledgers) {
    let script = campaign::script(50_000, Shape::Crowded);
    let is_corrected = |entry| ["void", "amend"].iter().any(|verb| script.contains(&format!("{verb} {entry} ")));
    let wounds = script.lines().zip(1..).filter(|(line, entry)| line.contains(" 1d8 --by ") && !is_corrected(*entry));
    let mut voids: Vec<_> = wounds.take(100).map(|(_, entry)| format!("void {entry} --reason mistake")).collect();
    voids.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));

    // In the place of notes, so that the other entries keep their numbers.
    let mut spread: Vec<_> = script.lines().collect();
    let notes: Vec<_> = spread.iter_mut().skip(2_000).filter(|line| line.starts_with("note ")).collect();
    let apart = notes.len() / voids.len();
    notes.into_iter().step_by(apart).zip(&voids).for_each(|(note, void)| *note = void);

    let plain = play(folder, "unvoided", &script);
    let together = format!("{script}\n{}", voids.join("\n"));
    // Every later state then has another clock.
    let first_round = script.lines().position(|line| line == "round").unwrap() + 1;
    let lasting = format!("{together}\nvoid {first_round} --reason mistake");
    for (when, name, script) in [
        ("at the end", "together", together),
        ("at the end, and one that never fades", "lasting", lasting),
        ("each in its own session", "spread", spread.join("\n")),
    ] {
        let voided = play(folder, name, &script);
        let [with, without] = medians(9, [&mut || run(&voided, "verify"), &mut || run(&plain, "verify")]);
        ratio(&format!("100 early voids in 50,000 entries, {when}: `verify` against none"), with, without, 3.0);
        size("the same: file size", bytes(&voided), bytes(&plain), 1.3);
    }
}

fn bytes(ledger: &Path) -> f64 {
    ledger.metadata().unwrap().len() as f64
}
