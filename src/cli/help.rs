//! The front door: how to begin, and the commands by the job that they do.

use std::{fmt::Write as _, io::Write as _, path::Path, process::ExitCode};

use clap::Command;

use crate::{
    commands::{as_offered, is_offered},
    printable::printable,
    rules::Family,
    text::STRONG,
};

/// A command that is in none of these is listed last, under [`OTHERS`].
pub(super) const JOBS: [(&str, &[&str]); 7] = [
    (
        "Set up",
        &[
            "init",
            "demo",
            "play",
            "open",
            "serve",
            "session",
            "add",
            "roster",
            "edit",
            "level",
            "group",
            "encounter",
            "define",
            "rules",
            "calendar",
            "title",
            "dismiss",
            "recall",
            "quit",
        ],
    ),
    (
        "Fight",
        &[
            "battle",
            "meet",
            "initiative",
            "turn",
            "roll",
            "save",
            "damage",
            "heal",
            "cast",
            "aid",
            "deathsave",
            "round",
            "mark",
            "unmark",
            "temp",
            "drain",
            "kill",
            "act",
            "note",
        ],
    ),
    ("Rest", &["rest", "spend", "pass", "bedrest", "rise", "scar", "raise", "restore"]),
    ("Look", &["status", "show", "log", "why", "forecast", "sessions", "diff", "whatif", "audit", "check"]),
    ("Correct", &["undo", "redo", "amend", "void", "insert", "move", "rewind", "set", "dispute"]),
    ("Secrets", &["hide", "reveal", "proof"]),
    ("Files", &["export", "import", "backup", "restore-backup", "fork", "verify", "run", "completions", "man"]),
];
const OTHERS: &str = "Others";

/// A test plays it.
const FIRST_FIGHT: [(&str, &str); 8] = [
    ("init", "Start a campaign"),
    ("add Aldric --hp 20 --level 3", "A character"),
    ("add Orc --hd 1 --count 3", "Three monsters, with rolled hit points"),
    ("damage aldric 5 --by orc2", "A blow"),
    ("round", "End the round"),
    ("status", "How everybody stands"),
    ("why aldric", "Every step that led there"),
    ("undo", "Take the last entry back"),
];

const WITHOUT_A_VERB: [(&str, &str); 4] = [
    ("o2 4 by al", "A blow in fewer keys: Orc 2 takes 4"),
    ("o1-3 2d6 + 1 fire", "Orcs 1 to 3 take one roll, of a type"),
    ("al +3", "Aldric is healed 3"),
    ("/roll 2d6", "After a /, a command and never a name"),
];

const WAYS_IN: [(&str, &str); 4] = [
    ("play", "The same at a prompt, with fewer keys"),
    ("open", "The same in a browser"),
    ("demo", "A sample campaign to look around in"),
    ("--help", "Every command"),
];

const CARRYING_ON: [(&str, &str); 3] =
    [("status", "How everybody stands"), ("play", "Go on at a prompt"), ("serve", "Go on in a browser")];

pub(super) fn for_shell(program: Command) -> Command {
    let opening = section("A first fight", "hpledger ", &FIRST_FIGHT);
    let head = "{about-with-newline}\n{usage-heading} {usage}\n\n{before-help}";
    let commands = by_job(&program, |_| true);
    program
        .before_help(format!("{opening}\n{}", commands.trim_end()))
        .help_template(format!("{head}{STRONG}Options:{STRONG:#}\n{{options}}{{after-help}}"))
        .after_help("`hpledger help COMMAND` gives a command's flags, with an example.")
}

pub(super) fn for_prompt(prompt: Command, family: Family) -> Command {
    let opening = section("A first fight", "", &[&FIRST_FIGHT[1..4], &WITHOUT_A_VERB, &FIRST_FIGHT[4..]].concat());
    let commands = by_job(&prompt, |verb| !["play", "serve", "open"].contains(&verb) && is_offered(verb, family));
    let closing = "`help COMMAND` gives a command's flags, with an example.";
    as_offered(prompt.before_help(format!("{opening}\n{commands}\n{closing}")).help_template("{before-help}"), family)
}

/// The answer to no command at all, which to a script is still bad usage.
pub(super) fn welcome(ledger: &Path) -> ExitCode {
    let text = if ledger.exists() {
        let heading = format!("{} is the ledger", printable(&ledger.display().to_string()));
        section(&heading, "hpledger ", &[&CARRYING_ON[..], &WAYS_IN[3..]].concat())
    } else {
        section("To begin, a first fight", "hpledger ", &FIRST_FIGHT) + "\n" + &section("Or", "hpledger ", &WAYS_IN)
    };
    let _ = write!(anstream::stderr(), "hpledger keeps the hit points of a tabletop campaign.\n\n{text}");
    ExitCode::from(2)
}

fn section(heading: &str, program: &str, lines: &[(&str, &str)]) -> String {
    let width = FIRST_FIGHT.iter().map(|(line, _)| line.len()).max().unwrap_or(0);
    let lines = lines.iter().filter(|(line, _)| cfg!(feature = "web") || !["open", "serve"].contains(line));
    let lines = lines.map(|(line, purpose)| format!("  {program}{line:width$}  {purpose}\n"));
    format!("{STRONG}{heading}:{STRONG:#}\n{}", lines.collect::<String>())
}

fn by_job(program: &Command, is_wanted: impl Fn(&str) -> bool) -> String {
    let is_listed = |command: &&Command| !command.is_hide_set() && is_wanted(command.get_name());
    let mut rest: Vec<_> = program.get_subcommands().filter(is_listed).collect();
    let mut sections = Vec::new();
    for (job, names) in JOBS {
        let mut take = |name: &&str| rest.extract_if(.., |command| command.get_name() == *name).next();
        sections.push(commands(job, &names.iter().filter_map(&mut take).collect::<Vec<_>>()));
    }
    sections.extend((!rest.is_empty()).then(|| commands(OTHERS, &rest)));
    sections.join("\n")
}

fn commands(heading: &str, commands: &[&Command]) -> String {
    const INDENT: usize = 18;
    let mut text = format!("{STRONG}{heading}:{STRONG:#}\n");
    for command in commands {
        let names = command.get_name_and_visible_aliases().join(", ");
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let about = textwrap::wrap(&about, crate::text::WIDTH - INDENT).join(&format!("\n{:INDENT$}", ""));
        let _ = writeln!(text, "  {names:0$}  {about}", INDENT - 4);
    }
    text
}
