//! The order of a fight, rolls and saves, and Hit Dice.

use maud::{Markup, html};

use super::{Context, Form, field::*, handle};
use crate::{
    error::Result,
    rules::Condition,
    views::CreatureStatus,
    web::{pages::panel_heading, visit::Visit},
};

pub(super) const FORMS: &[Form] = &[
    Form { name: "initiative", title: "Initiative", verb: "initiative", fields: initiative },
    Form { name: "turn", title: "Next turn", verb: "turn", fields: |_| Ok(note()) },
    Form { name: "save", title: "Saving throw", verb: "save", fields: save },
    Form { name: "roll", title: "Another roll", verb: "roll", fields: roll },
    Form { name: "deathsave", title: "Death save", verb: "deathsave", fields: death_save },
    Form { name: "spend", title: "Spend Hit Dice", verb: "spend", fields: spend },
];

/// A field for each side, each of the party, and each sort of foe. A later place takes its creatures from an earlier.
fn initiative(context: &Context) -> Result<Markup> {
    let mut living = context.present();
    living.retain(|who| who.condition != Condition::Dead);
    let (foes, party): (Vec<_>, Vec<_>) = living.into_iter().partition(|who| who.is_foe());
    let mut sorts: Vec<Vec<&CreatureStatus>> = Vec::new();
    for who in &foes {
        match sorts.iter_mut().find(|sort| sort[0].name_in_parts().0 == who.name_in_parts().0) {
            Some(sort) => sort.push(who),
            None => sorts.push(vec![who]),
        }
    }
    // The space keeps a handle from being taken for one of the names that have a meaning of their own.
    let place = |label: &str, who: &str| optional(label, &format!(" {who}"), "");
    Ok(html! {
        p.quiet { "Give a number or dice to each side, or to each by name. The highest goes first." }
        div.places {
            @if !party.is_empty() { (place("The party", "@party")) }
            @if !foes.is_empty() { (place("The foes", "@foes")) }
        }
        div.places {
            @for who in party { (place(&who.name, &handle(who))) }
            @for sort in sorts {
                @let label = match sort[..] {
                    [only] => only.name.clone(),
                    _ => format!("{} ×{}", sort[0].name_in_parts().0, sort.len()),
                };
                (place(&label, &Vec::from_iter(sort.iter().map(|who| handle(who))).join(",")))
            }
        }
        @if !context.status.order.is_empty() { (switch("Or clear the order", "--none")) }
    })
}

fn save(context: &Context) -> Result<Markup> {
    Ok(html! {
        (context.target())
        (pair(&amount("It rolled", "9, or 1d20"), &needed("It needs", "--needs", "13")))
        (optional("Against", "--against", "poison"))
        (switch("Secret", "--secret"))
    })
}

fn roll(context: &Context) -> Result<Markup> {
    Ok(html! {
        (pair(&amount("Dice, or what they gave", "2d6"), &optional("For", "--for", "morale")))
        (context.creature("By", "--by", "nobody"))
        (switch("Secret", "--secret"))
    })
}

fn death_save(context: &Context) -> Result<Markup> {
    Ok(
        html! { (context.target()) (pair(&optional("The d20", WORD, "roll for me"), &optional("Bonus", "--bonus", ""))) },
    )
}

fn spend(context: &Context) -> Result<Markup> {
    Ok(html! { (context.target()) (pair(&amount("How many", "1"), &total())) })
}

fn total() -> Markup {
    optional("Real dice gave", "--roll", "roll for me")
}

/// Everybody's Hit Dice at once. Each row that is filled in is an order of its own, so the form spells no line.
pub fn hit_dice(visit: &Visit) -> Result<Markup> {
    let status = visit.status()?;
    Ok(html! {
        (panel_heading("Spend Hit Dice"))
        form.fields autocomplete="off" {
            @for who in status.creatures.iter().filter(|who| who.may_spend && !who.is_foe()) {
                fieldset data-order-of={ "/spend " (handle(who)) } {
                    legend {
                        b { (who.name) } " · " (who.hp) " of " (who.max_hp)
                        @if let Some((left, sides)) = who.hit_dice_left.zip(who.hit_die) { " · " (left) "d" (sides) " left" }
                    }
                    (pair(&optional("How many", WORD, "none"), &total()))
                }
            }
            p.quiet { "Give what the dice show. The Constitution modifier is added for you." }
            p.buttons.submit { button.primary { "Record" } }
        }
    })
}
