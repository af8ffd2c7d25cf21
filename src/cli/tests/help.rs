//! `--help` is part of the manual.

use clap::{Command, CommandFactory, Parser};

use crate::{
    cli::{
        grammar::Cli,
        help::{JOBS, for_shell},
        play::Typed,
    },
    commands::Line,
    rules::{is_new_verb, is_verb},
};

#[test]
fn every_command_has_an_example_that_parses() {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    program.get_subcommands().for_each(check);
}

#[test]
fn every_command_has_one_job() {
    for command in Line::<Typed>::command().get_subcommands().map(Command::get_name) {
        let jobs = JOBS.iter().filter(|(_, commands)| commands.contains(&command)).count();
        assert_eq!(jobs, 1, "give `{command}` its place in help::JOBS");
    }
}

#[test]
fn no_handle_can_be_a_verb_and_no_new_verb_has_a_short_form() {
    for command in Line::<Typed>::command().get_subcommands() {
        let (name, aliases) = (command.get_name(), Vec::from_iter(command.get_all_aliases()));
        assert!(is_verb(name) && aliases.iter().copied().all(is_verb), "put `{name}` among the NEW_VERBS");
        assert!(!is_new_verb(name) || aliases.is_empty(), "{name}");
    }
}

#[test]
fn a_command_without_a_job_is_still_listed() {
    let help = for_shell(Cli::command().subcommand(Command::new("parley").about("Talk first"))).render_help();
    assert!(help.to_string().contains("Others:\n  parley          Talk first\n"), "{help}");
}

fn check(command: &Command) {
    let footer =
        command.get_after_help().unwrap_or_else(|| panic!("{} has no example", command.get_name())).to_string();
    let examples: Vec<_> = footer.lines().skip(1).collect();
    assert!(examples.iter().any(|example| example.contains(command.get_name())), "{footer}");
    for example in examples {
        Cli::try_parse_from(shlex::split(example).unwrap()).unwrap_or_else(|error| panic!("{example}: {error}"));
    }
    command.get_subcommands().for_each(check);
}
