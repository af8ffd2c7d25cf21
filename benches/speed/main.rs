//! Every figure in `docs/performance.md`, as whole processes. It needs `sqlite3` and GNU `time`.

mod browser;
mod campaign;
mod lasting;
mod report;
mod secrets;
mod untidy;

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use campaign::Shape;
use report::{amount, medians, ratio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_hpledger");

fn main() {
    // Beside the build, because the usual temporary folder may be in memory, where syncing is free.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [small, medium, large] =
        [1_000, 100_000, 1_000_000].map(|entries| generate(folder.path(), entries, Shape::Plain));
    report::header();
    amount("file size for each entry, at 1,000,000", large.metadata().unwrap().len() as f64 / 1e6, "bytes", 350.0);
    against_a_release(&medium);
    bulk(&medium);
    secrets::compare(&medium);
    lasting::compare(&small);
    untidy::monsters(folder.path());
    untidy::early_voids(folder.path());
    for ledger in [&small, &medium, &large] {
        run(ledger, "add Dummy --hp 100000");
    }
    everyday(&small, &large);
    the_dismissed(&small, &large);
    time_travel(&large, "");
    whole_history(&large);
    time_travel(&large, ", after those voids");
    browser::compare(&small, &medium);
}

fn generate(folder: &Path, entries: usize, shape: Shape) -> PathBuf {
    play(folder, &format!("{shape:?}-{entries}"), &campaign::script(entries, shape))
}

/// Runs `script` on the ledger of that name.
fn play(folder: &Path, name: &str, script: &str) -> PathBuf {
    let ledger = folder.join(format!("{name}.hpl"));
    fs::write(ledger.with_extension("hp"), script).unwrap();
    run(&ledger, &format!("run {name}.hp --yes"));
    ledger
}

/// `HPLEDGER_RELEASE` names the program of an earlier release, which plays the same campaign.
fn against_a_release(ledger: &Path) {
    let Some(release) = std::env::var_os("HPLEDGER_RELEASE") else { return };
    let theirs = ledger.with_file_name("release.hpl");
    let released = |words: &[&OsStr]| drop(succeed(Command::new(&release).arg("-f").arg(&theirs).args(words)));
    released(&["run".as_ref(), ledger.with_extension("hp").as_ref()]);
    let [now, then] = medians(21, [&mut || run(ledger, "verify"), &mut || released(&["verify".as_ref()])]);
    ratio("`verify` at 100,000 without markers, against the first release", now, then, 1.1);
}

/// The medians of `undo` on each ledger, after a `blow` that is not timed.
fn undos(ledgers: [&Path; 2], blow: &str) -> [f64; 2] {
    let undo_after_damage = |ledger| {
        run(ledger, blow);
        medians(1, [&mut || run(ledger, "undo")])[0]
    };
    let mut undos: Vec<_> = (0..65).map(|_| ledgers.map(undo_after_damage)).collect();
    [0, 1].map(|side| undos.select_nth_unstable_by(32, |a, b| a[side].total_cmp(&b[side])).1[side])
}

fn the_dismissed(small: &Path, large: &Path) {
    for ledger in [small, large] {
        for words in ["add Hermit --hp 9", "damage Hermit 2", "dismiss Hermit"] {
            run(ledger, words);
        }
        (0..200).for_each(|_| run(ledger, "round"));
    }
    let [why_large, why_small] = medians(65, [&mut || run(large, "why Hermit"), &mut || run(small, "why Hermit")]);
    ratio("`why` for someone dismissed lately: 1,000,000 entries against 1,000", why_large, why_small, 2.0);
    let recall = |ledger| ["recall Hermit", "dismiss Hermit"].into_iter().for_each(|words| run(ledger, words));
    let [large, small] = medians(65, [&mut || recall(large), &mut || recall(small)]);
    ratio("`recall` and `dismiss`: 1,000,000 entries against 1,000", large, small, 2.0);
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

fn whole_history(ledger: &Path) {
    let [verify, scan] =
        medians(9, [&mut || run(ledger, "verify"), &mut || sqlite(ledger, "select sum(length(payload)) from events")]);
    ratio("`verify` at 1,000,000 against a `sqlite3` scan", verify, scan, 5.0);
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
}

fn bulk(ledger: &Path) {
    run(ledger, "export -o archive.jsonl");
    let copy = ledger.with_file_name("copy.hpl");
    let afresh = |words| {
        run(&copy, words);
        fs::remove_file(&copy).unwrap();
    };
    let jobs: [&mut dyn FnMut(); 4] = [
        &mut || run(ledger, "verify"),
        &mut || run(ledger, "audit"),
        &mut || afresh("run Plain-100000.hp"),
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

/// Gives what it wrote to standard error.
fn succeed(command: &mut Command) -> String {
    let output =
        command.stdout(Stdio::null()).output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{command:?} failed: {errors}");
    errors
}
