//! Shell completions and the manual page, made from the grammar.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;

use super::grammar::Cli;

pub(super) fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hpledger", &mut script);
    script
}

/// One page, with a section for each command.
pub(super) fn man_page() -> Vec<u8> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let (man, mut page) = (Man::new(program.clone()), Vec::new());
    let opening =
        [Man::render_title, Man::render_name_section, Man::render_synopsis_section, Man::render_options_section];
    opening
        .iter()
        .try_for_each(|render| render(&man, &mut page))
        .and_then(|()| program.get_subcommands().try_for_each(|command| section(command, &mut page)))
        .expect("writing to memory cannot fail");
    page
}

fn section(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let own = command
        .clone()
        .mut_args(|arg| if arg.is_global_set() || arg.get_id() == "help" { arg.hide(true) } else { arg });
    let (man, mut body) = (Man::new(own), Vec::new());
    let parts = [
        Man::render_description_section,
        Man::render_synopsis_section,
        Man::render_options_section,
        Man::render_extra_section,
    ];
    parts.iter().try_for_each(|render| render(&man, &mut body))?;
    writeln!(page, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
    for line in String::from_utf8_lossy(&body).lines() {
        writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    // Those of `amend` and `insert` are the game's commands over again.
    let own_subcommands = command.get_subcommands().filter(|_| !["amend", "insert"].contains(&command.get_name()));
    own_subcommands.into_iter().try_for_each(|command| section(command, page))
}
