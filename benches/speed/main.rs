//! The program's speed, as whole processes. `cargo bench -- WORD...` runs only the groups named.
//!
//! It needs `sqlite3` and GNU `time`. `docs/performance.md` gives the method.

mod browser;
mod campaign;
mod crowds;
mod fight;
mod lasting;
mod prepared;
#[cfg(unix)]
mod prompt;
mod releases;
mod report;
mod secrets;
mod untidy;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode, Stdio},
};

use campaign::Shape;
use report::{amount, medians, ratio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_hpledger");

/// A name, and what prints its rows. No group depends on another having run.
type Group = (&'static str, fn(&Ledgers));

const GROUPS: &[Group] = &[
    ("everyday", everyday),
    #[cfg(unix)]
    ("prompt", prompt::compare),
    ("browser", browser::compare),
    ("phones", browser::among_phones),
    ("dismissed", the_dismissed),
    ("history", whole_history),
    ("bulk", bulk),
    ("secrets", secrets::compare),
    ("markers", lasting::compare),
    ("fight", fight::compare),
    ("prepared", prepared::compare),
    ("crowds", crowds::compare),
    ("untidy", untidy::monsters),
    ("sorts", untidy::sorts),
    ("voids", untidy::early_voids),
    ("releases", releases::compare),
];

fn main() -> ExitCode {
    // Cargo passes flags of its own.
    let words: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names: Vec<_> = GROUPS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = words.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("there is no group {unknown}: choose among {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    // Beside the build, because the usual temporary folder may be in memory, where syncing is free.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let ledgers = Ledgers { folder: folder.path().to_owned() };
    report::header();
    for (_, group) in GROUPS.iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name)) {
        group(&ledgers);
    }
    ExitCode::SUCCESS
}

/// Where the campaigns are kept. The usual ones are played once, when a group first asks for them.
struct Ledgers {
    folder: PathBuf,
}

impl Ledgers {
    /// A fresh copy of the usual campaign.
    fn usual(&self, entries: usize) -> PathBuf {
        let [original, copy] = ["usual", "copy"].map(|name| self.folder.join(format!("{name}-{entries}.hpl")));
        if !original.exists() {
            play(&self.folder, &format!("usual-{entries}"), &campaign::script(entries, Shape::Plain));
        }
        fs::copy(original, &copy).unwrap();
        copy
    }

    /// The usual campaign, with somebody who can take any number of blows.
    fn with_dummy(&self, entries: usize) -> PathBuf {
        let ledger = self.usual(entries);
        run(&ledger, "add Dummy --hp 100000");
        ledger
    }
}

/// Runs `script` on a new ledger of that name.
fn play(folder: &Path, name: &str, script: &str) -> PathBuf {
    let ledger = folder.join(format!("{name}.hpl"));
    if ledger.exists() {
        fs::remove_file(&ledger).unwrap();
    }
    fs::write(ledger.with_extension("hp"), script).unwrap();
    run(&ledger, &format!("run {name}.hp --yes"));
    ledger
}

/// The medians of `undo` on each ledger, after a `blow` that is not timed.
fn undos(ledgers: [&Path; 2], blow: &str) -> [f64; 2] {
    let undo_after_damage = |ledger: &Path| {
        run(ledger, blow);
        medians(1, [&mut || run(ledger, "undo")])[0]
    };
    let mut undos: Vec<_> = (0..65).map(|_| ledgers.map(undo_after_damage)).collect();
    [0, 1].map(|side| undos.select_nth_unstable_by(32, |a, b| a[side].total_cmp(&b[side])).1[side])
}

fn the_dismissed(ledgers: &Ledgers) {
    let [small, large] = &[1_000, 1_000_000].map(|entries| ledgers.with_dummy(entries));
    for ledger in [small, large] {
        for words in ["add Hermit --hp 9", "damage Hermit 2", "dismiss Hermit"] {
            run(ledger, words);
        }
        (0..200).for_each(|_| run(ledger, "round"));
    }
    let [why_large, why_small] = medians(65, [&mut || run(large, "why Hermit"), &mut || run(small, "why Hermit")]);
    ratio("`why` for someone dismissed lately: 1,000,000 entries against 1,000", why_large, why_small, 2.0);
    let recall = |ledger: &Path| ["recall Hermit", "dismiss Hermit"].into_iter().for_each(|words| run(ledger, words));
    let [large, small] = medians(65, [&mut || recall(large), &mut || recall(small)]);
    ratio("`recall` and `dismiss`: 1,000,000 entries against 1,000", large, small, 2.0);
}

fn everyday(ledgers: &Ledgers) {
    let [small, large] = &[1_000, 1_000_000].map(|entries| ledgers.with_dummy(entries));
    let compare = |what: &str, words: &str| {
        let [large, small] = medians(129, [&mut || run(large, words), &mut || run(small, words)]);
        ratio(&format!("{what}: 1,000,000 entries against 1,000"), large, small, 1.5);
    };
    compare("`damage`", "damage Dummy 1");
    compare("`status`", "status");
    for ledger in [small, large] {
        run(ledger, "damage Aldric 5");
    }
    compare("`why` for a recent wound", "why Aldric");
    let [undo_large, undo_small] = undos([large, small], "damage Dummy 1");
    ratio("`undo`: 1,000,000 entries against 1,000", undo_large, undo_small, 1.5);

    let plain = large.with_extension("db");
    sqlite(&plain, "CREATE TABLE events (seq INTEGER PRIMARY KEY, payload TEXT)");
    let insert = "PRAGMA synchronous = EXTRA; INSERT INTO events (payload) VALUES ('{\"targets\":[1],\"amount\":1}')";
    let [damage, insert] = medians(129, [&mut || run(large, "damage Dummy 1"), &mut || sqlite(&plain, insert)]);
    ratio("`damage` at 1,000,000 against one durable `sqlite3` insert", damage, insert, 2.0);
}

fn time_travel(ledger: &Path, when: &str) {
    let today = chrono::Local::now().date_naive().to_string();
    let points =
        ["127", "500095", "999935", "session:1", "session:4000", "session:4000:start", "day:20", "day:150000", &today];
    for timeline in ["", " --as-recorded"] {
        let times = points.map(|point| {
            medians(31, [&mut || run(ledger, &format!("status --at {point}{timeline}")), &mut || run(ledger, "status")])
        });
        let [at, plain] = times.into_iter().max_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1]))).unwrap();
        ratio(&format!("`status --at{timeline}`, slowest of 9 points{when}, against `status`"), at, plain, 3.0);
    }
}

fn whole_history(ledgers: &Ledgers) {
    let ledger = &ledgers.usual(1_000_000);
    amount("file size for each entry, at 1,000,000", ledger.metadata().unwrap().len() as f64 / 1e6, "bytes", 350.0);
    time_travel(ledger, "");
    let [verify, scan] =
        medians(9, [&mut || run(ledger, "verify"), &mut || sqlite(ledger, "select sum(length(payload)) from events")]);
    ratio("`verify` at 1,000,000 against a `sqlite3` scan", verify, scan, 7.0);
    for (words, limit) in [
        ("verify", 64.0),
        ("status", 64.0),
        ("log", 64.0),
        ("export --format jsonl", 100.0),
        ("export --format csv", 100.0),
    ] {
        amount(&format!("peak memory of `{words}` at 1,000,000"), peak_megabytes(ledger, words), "MB", limit);
    }
    // Corrections that reach far back give `verify` a second story to check, which would flatter them.
    let uncorrected = ledger.with_file_name("uncorrected.hpl");
    fs::copy(ledger, &uncorrected).unwrap();
    let compare = |what: &str, correction: &str, limit| {
        let words = correction.replace('N', campaign::EARLY_WOUND);
        let jobs: [&mut dyn FnMut(); 3] =
            [&mut || run(ledger, &words), &mut || run(ledger, "undo"), &mut || run(&uncorrected, "verify")];
        let [correction, _, verify] = medians(3, jobs);
        ratio(&format!("{what} at 1,000,000 against `verify`"), correction, verify, limit);
    };
    compare("`void` of entry 8", "void N --reason mistake", 1.0);
    compare("an `insert` there that changes every later state,", "insert N --reason forgotten add Porter --hp 4", 3.0);
    time_travel(ledger, ", after those voids");
}

fn bulk(ledgers: &Ledgers) {
    let ledger = &ledgers.usual(100_000);
    run(ledger, "export -o archive.jsonl");
    let copy = ledger.with_file_name("copy.hpl");
    let afresh = |words| {
        run(&copy, words);
        fs::remove_file(&copy).unwrap();
    };
    let jobs: [&mut dyn FnMut(); 4] = [
        &mut || run(ledger, "verify"),
        &mut || run(ledger, "audit"),
        &mut || afresh("run usual-100000.hp"),
        &mut || afresh("import archive.jsonl"),
    ];
    let [verify, audit, script, import] = medians(7, jobs);
    ratio("`audit` at 100,000 against `verify`", audit, verify, 5.0);
    ratio("`run` of 100,000 lines against `verify`", script, verify, 10.0);
    ratio("`import` of 100,000 entries against `verify`", import, verify, 10.0);
}

fn hpledger(ledger: &Path, words: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.current_dir(ledger.parent().unwrap()).arg("-f").arg(ledger).args(words.split(' '));
    command
}

fn run(ledger: &Path, words: &str) {
    succeed(&mut hpledger(ledger, words));
}

fn sqlite(database: &Path, sql: &str) {
    succeed(Command::new("sqlite3").arg(database).arg(sql));
}

fn peak_megabytes(ledger: &Path, words: &str) -> f64 {
    let report = succeed(Command::new("time").args(["-f", "%M", PROGRAM, "-f"]).arg(ledger).args(words.split(' ')));
    report.trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// Runs the command, and gives what it wrote to standard error.
fn succeed(command: &mut Command) -> String {
    let output =
        command.stdout(Stdio::null()).output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{command:?} failed: {errors}");
    errors
}
