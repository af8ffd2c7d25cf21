//! The words of the command language that only some rule families have.

use clap::Command;

use crate::{
    english::list,
    rules::{Family, Offer},
};

/// Verbs and flags, each with what a family must offer for it to be of any use.
const NEEDS: [(&str, Offer); 13] = [
    ("aid", Offer::Aid),
    ("deathsave", Offer::DeathSaves),
    ("drain", Offer::Drain),
    ("scar", Offer::Scars),
    ("spend", Offer::HitDice),
    ("--coma", Offer::Coma),
    ("--convalescent", Offer::Coma),
    ("--crit", Offer::DeathSaves),
    ("--hit-die", Offer::HitDice),
    ("--rest", Offer::Coma),
    ("--spares", Offer::DeathSaves),
    ("--vitality", Offer::VitalityOnSheets),
    ("--withers", Offer::Withering),
];

/// Whether help, completion and menus may show this verb or flag to a table that plays `family`.
pub fn is_offered(word: &str, family: Family) -> bool {
    NEEDS.iter().all(|(needy, offer)| *needy != word || family.offers(*offer))
}

/// `grammar`, with no help on what `family` refuses. Those words still parse, so that the rules can say why not.
pub fn as_offered(mut grammar: Command, family: Family) -> Command {
    grammar.build();
    hiding(grammar, family)
}

fn hiding(command: Command, family: Family) -> Command {
    let is_hidden = command.is_hide_set() || !is_offered(command.get_name(), family);
    let flag = |arg: clap::Arg| match arg.get_long() {
        Some(long) if !is_offered(&format!("--{long}"), family) => arg.hide(true),
        Some("at-zero") => {
            let fates = list(family.fates_at_zero(), "or");
            arg.hide_possible_values(true).help(format!("What becomes of it at 0: {fates}"))
        }
        _ => arg,
    };
    command.hide(is_hidden).mut_args(flag).mut_subcommands(|inner| hiding(inner, family))
}
