//! Every figure in `docs/performance.md`, as whole processes. It needs `sqlite3` and GNU `time`.

mod browser;
mod campaign;
mod report;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use report::{amount, medians, ratio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_hpledger");

fn main() {
    // Beside the build, because the usual temporary folder may be in memory, where syncing is free.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [small, medium, large] = [1_000, 100_000, 1_000_000].map(|entries| generate(folder.path(), entries));
    report::header();
    amount("file size for each entry, at 1,000,000", large.metadata().unwrap().len() as f64 / 1e6, "bytes", 350.0);
    bulk(&medium);
    for ledger in [&small, &medium, &large] {
        run(ledger, "add Dummy --hp 100000");
    }
    everyday(&small, &large);
    time_travel(&large, "");
    whole_history(&large);
    time_travel(&large, ", after those voids");
    browser::compare(&small, &medium);
}

fn generate(folder: &Path, entries: usize) -> PathBuf {
    let ledger = folder.join(format!("{entries}.hpl"));
    fs::write(ledger.with_extension("hp"), campaign::script(entries)).unwrap();
    run(&ledger, &format!("run {entries}.hp"));
    ledger
}

fn everyday(small: &Path, large: &Path) {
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
    let undo_after_damage = |ledger| {
        run(ledger, "damage Dummy 1");
        medians(1, [&mut || run(ledger, "undo")])[0]
    };
    let mut undos: Vec<_> = (0..65).map(|_| [large, small].map(undo_after_damage)).collect();
    let [undo_large, undo_small] =
        [0, 1].map(|side| undos.select_nth_unstable_by(32, |a, b| a[side].total_cmp(&b[side])).1[side]);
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

fn whole_history(ledger: &Path) {
    let [verify, scan] =
        medians(7, [&mut || run(ledger, "verify"), &mut || sqlite(ledger, "select sum(length(payload)) from events")]);
    ratio("`verify` at 1,000,000 against a `sqlite3` scan", verify, scan, 6.0);
    for (words, limit) in
        [("verify", 64.0), ("status", 64.0), ("export --format jsonl", 100.0), ("export --format csv", 100.0)]
    {
        amount(&format!("peak memory of `{words}` at 1,000,000"), peak_megabytes(ledger, words), "MB", limit);
    }
    let void = format!("void {} --reason mistake", campaign::EARLY_WOUND);
    let [void, _] = medians(3, [&mut || run(ledger, &void), &mut || run(ledger, "undo")]);
    ratio("`void` of entry 8 at 1,000,000 against `verify`", void, verify, 1.0);
}

fn bulk(ledger: &Path) {
    run(ledger, "export -o archive.jsonl");
    let copy = ledger.with_file_name("copy.hpl");
    let afresh = |words| {
        run(&copy, words);
        fs::remove_file(&copy).unwrap();
    };
    let jobs: [&mut dyn FnMut(); 4] =
        [&mut || run(ledger, "verify"), &mut || run(ledger, "audit"), &mut || afresh("run 100000.hp"), &mut || {
            afresh("import archive.jsonl")
        }];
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

/// Gives what it wrote to standard error.
fn succeed(command: &mut Command) -> String {
    let output =
        command.stdout(Stdio::null()).output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{command:?} failed: {errors}");
    errors
}
