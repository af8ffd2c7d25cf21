//! This program against its releases. Each is named by an environment variable, and skipped without it.

use std::{env, fs, process::Command};

use crate::{
    Ledgers,
    campaign::{self, Shape},
    play,
    report::{medians, ratio},
    run, succeed,
};

pub fn compare(ledgers: &Ledgers) {
    for (variable, shape, words, turns, what, limit) in [
        ("HPLEDGER_RELEASE", Shape::Plain, "verify", 21, "without markers, against the first release", 1.1),
        ("HPLEDGER_SECOND_RELEASE", Shape::Crowded, "export --format html", 7, "against the second release", 0.6),
    ] {
        let Some(release) = env::var_os(variable) else {
            eprintln!("{variable} is not set, so `{words}` is not timed against that release");
            continue;
        };
        // Each program plays the campaign itself, since a release cannot read later formats.
        let ours = play(&ledgers.folder, "ours", &campaign::script(100_000, shape));
        let theirs = ours.with_file_name("theirs.hpl");
        let released = || {
            let mut command = Command::new(&release);
            command.arg("-f").arg(&theirs);
            command
        };
        succeed(released().args(["run", "--yes"]).arg(ours.with_extension("hp")));
        let [now, then] =
            medians(turns, [&mut || run(&ours, words), &mut || drop(succeed(released().args(words.split(' '))))]);
        ratio(&format!("`{words}` at 100,000, {what}"), now, then, limit);
        fs::remove_file(theirs).unwrap();
    }
}
