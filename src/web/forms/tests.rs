use clap::CommandFactory;

use super::all;
use crate::commands::{Game, Line};

#[test]
fn everything_that_happens_in_the_game_has_a_form() {
    let mut grammar = Line::<Game>::command();
    grammar.build();
    for verb in grammar.get_subcommands().map(clap::Command::get_name).filter(|verb| *verb != "help") {
        assert!(all().any(|form| form.verb.split(' ').next() == Some(verb)), "{verb} has no form");
    }
}
