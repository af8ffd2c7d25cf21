//! The parts that forms are made of. A field's `name` is its flag, or [`WORD`].

use maud::{Markup, html};

use super::{Context, handle};
use crate::{
    rules::{AtZero, DamageType, Offer},
    views::CreatureStatus,
};

/// The name of a field that is a word of the line, with no flag.
pub const WORD: &str = "word";

pub fn needed(label: &str, name: &str, example: &str) -> Markup {
    text(label, name, example, true)
}

pub fn optional(label: &str, name: &str, example: &str) -> Markup {
    text(label, name, example, false)
}

/// The number or dice of a blow, a cure or the like. It takes the line's amount, whatever the line's verb.
pub fn amount(label: &str, example: &str) -> Markup {
    html! { label.field { span { (label) } input name=(WORD) data-amount placeholder=(example) autocapitalize="none" required; } }
}

/// Text that is the whole point of its form, so typing goes there even if it may be left empty.
pub fn prose(label: &str, is_needed: bool) -> Markup {
    html! { label.field { span { (label) } input name=(WORD) data-first required[is_needed]; } }
}

/// The flags of the line that the form has no field for. It is shown only if there are any.
pub fn also() -> Markup {
    html! { label.field hidden { span { "Also in the line" } input name="raw" data-also autocapitalize="none" spellcheck="false"; } }
}

fn text(label: &str, name: &str, example: &str, is_needed: bool) -> Markup {
    html! { label.field { span { (label) } input name=(name) placeholder=(example) autocapitalize="none" required[is_needed]; } }
}

pub fn reason() -> Markup {
    needed("The reason, which is kept", "--reason", "")
}

pub fn note() -> Markup {
    optional("Note, which the players can read in their exports", "--note", "")
}

/// Words that the line always has at this place.
pub fn fixed(words: &str) -> Markup {
    html! { input type="hidden" name="raw" value=(words); }
}

pub fn switch(label: &str, words: &str) -> Markup {
    html! { label.switch { input type="checkbox" name="raw" value=(words); (label) } }
}

/// A choice of one among several, each a label and its words. None is chosen to begin with, and choosing one shows
/// the part that is [`when`] its label.
pub fn choice<L: AsRef<str>, W: AsRef<str>>(legend: &str, choices: impl IntoIterator<Item = (L, W)>) -> Markup {
    html! {
        fieldset {
            legend { (legend) }
            div.chips {
                @for (label, words) in choices {
                    label { input type="radio" name={ "raw " (legend) } value=(words.as_ref()) data-opens=(label.as_ref()) required; (label.as_ref()) }
                }
            }
        }
    }
}

pub fn when(label: &str, fields: &Markup) -> Markup {
    html! { fieldset data-when=(label) { (fields) } }
}

/// A list to choose one from, or none.
pub fn list(label: &str, name: &str, none: &str, choices: &[(&str, &str)]) -> Markup {
    html! {
        label.field {
            span { (label) }
            select name=(name) { option value="" { (none) } @for (label, value) in choices { option value=(value) { (label) } } }
        }
    }
}

pub fn pair(left: &Markup, right: &Markup) -> Markup {
    html! { div.pair { (left) (right) } }
}

/// A fold for the fields that are seldom needed.
pub fn more(fields: &Markup) -> Markup {
    html! { details { summary { "More" } div { (fields) } } }
}

/// The type of a blow, or of what a marker or a spell deals.
pub fn damage_type() -> Markup {
    let words = DamageType::ALL.map(|kind| (kind.word(), kind.word()));
    list("Its type", "--type", "none", &words)
}

pub fn defences() -> Markup {
    html! {
        (optional("Resists", "--resists", "fire, cold"))
        (pair(&optional("Immune to", "--immune", ""), &optional("Vulnerable to", "--vulnerable", "")))
    }
}

/// What is kept only to be shown.
pub fn printed() -> Markup {
    html! {
        (pair(&optional("Armour class", "--ac", ""), &optional("Worth, in XP", "--xp", "")))
        label.field { span { "Statistics" } input name="--statistics"; }
    }
}

/// Creatures to tick. With an empty `flag` they are the line's targets, of which there must be one.
pub fn chips(
    legend: &str,
    flag: &str,
    creatures: &[&CreatureStatus],
    is_ticked: impl Fn(&CreatureStatus) -> bool,
) -> Markup {
    html! {
        fieldset data-creatures data-needed[flag.is_empty()] {
            legend { (legend) }
            div.chips {
                @for who in creatures {
                    label { input type="checkbox" data-who=(who.id) name="raw" value={ (flag) " " (handle(who)) } data-opens=[flag.is_empty().then_some(who.id)] checked[is_ticked(who)]; (who.name) }
                }
                @if creatures.len() > 2 { button.small type="button" data-tick-all { "All" } }
            }
        }
    }
}

impl Context<'_> {
    pub fn targets(&self, legend: &str) -> Markup {
        chips(legend, "", &self.present(), |who| self.is_chosen(who))
    }

    /// One creature, which is chosen already only if the line named it alone.
    pub fn target(&self) -> Markup {
        let present = self.present();
        let is_alone = present.iter().filter(|who| self.is_chosen(who)).count() == 1;
        html! {
            label.field data-creatures {
                span { "Who" }
                select name="raw" required {
                    option value="" {}
                    @for who in present { option data-who=(who.id) value=(handle(who)) selected[is_alone && self.is_chosen(who)] { (who.name) } }
                }
            }
        }
    }

    pub fn at_zero(&self, unchosen: &str) -> Markup {
        let fates = self.preset.family.fates_at_zero().map(|fate| match fate {
            AtZero::Usual => ("as the rules say", "usual"),
            AtZero::Dies => ("it dies", "dies"),
            AtZero::Drops => ("it drops, and can rise again", "drops"),
            AtZero::Dying => ("it makes death saves", "dying"),
        });
        list("At 0 hit points", "--at-zero", unchosen, &Vec::from_iter(fates.filter(|(label, _)| *label != unchosen)))
    }

    pub fn hit_die(&self) -> Markup {
        html! { @if self.offers(Offer::HitDice) { (optional("Hit Die", "--hit-die", "by its class")) } }
    }

    pub fn savers(&self) -> Markup {
        self.among_targets("Who saved, and takes half", "--half")
    }

    /// A choice among the [`Self::targets`] that are ticked.
    pub fn among_targets(&self, legend: &str, flag: &str) -> Markup {
        html! {
            fieldset.savers data-creatures {
                legend { (legend) }
                div.chips {
                    @for who in self.present() {
                        fieldset.chip data-when=(who.id) { label { input type="checkbox" data-who=(who.id) name="raw" value={ (flag) " " (handle(who)) }; (who.name) } }
                    }
                }
            }
        }
    }

    pub fn creature(&self, label: &str, flag: &str, none: &str) -> Markup {
        html! {
            label.field data-creatures=(flag) {
                span { (label) }
                select name="raw" {
                    option value="" { (none) }
                    @for who in self.present() { option data-who=(who.id) value={ (flag) " " (handle(who)) } { (who.name) } }
                }
            }
        }
    }

    pub fn cause(&self) -> Markup {
        html! { (self.actor_and_source()) (switch("Secret: the players see only what it does", "--secret")) }
    }

    pub fn actor_and_source(&self) -> Markup {
        pair(&self.creature("By", "--by", "nobody"), &optional("With or from", "--source", ""))
    }

    pub fn coma(&self) -> Markup {
        html! { @if self.offers(Offer::Coma) { (optional("Turns of coma, if a real die was rolled", "--coma", "")) } }
    }
}
