//! `--help` is part of the manual.

use clap::{Command, CommandFactory, Parser};

use crate::cli::grammar::Cli;

#[test]
fn every_command_has_an_example_that_parses() {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    check(&program);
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
