//! The lists of defences, from lines such as `Damage Resistances cold; slashing from nonmagical attacks`.

use super::block::field;
use crate::rules::{DamageType, Newcomer};

pub(super) fn read(text: &str, who: &mut Newcomer) {
    for (list, labels) in [
        (&mut who.resists, "damage resistances|damage resistance|resistances|resistance|resists"),
        (&mut who.immune, "damage immunities|damage immunity|immunities|immunity|immune"),
        (&mut who.vulnerable, "damage vulnerabilities|damage vulnerability|vulnerabilities|vulnerability|vulnerable"),
    ] {
        *list = field(text, labels).iter().flat_map(|value| value.split(';')).flat_map(unconditional).collect();
        list.sort();
        list.dedup();
    }
}

/// A condition may be meant for every type in its `group`. By custom, one on weapons is for those alone.
fn unconditional(group: &str) -> Vec<DamageType> {
    let group = group.to_lowercase().replace(" and ", ",");
    let (mut plain, mut conditional, mut last) = (Vec::new(), Vec::new(), None);
    for item in group.split(',').map(|item| item.trim_matches([' ', '.']).trim_end_matches(" damage")) {
        let named = item.split(|c: char| !c.is_alphabetic()).filter_map(|word| word.parse::<DamageType>().ok());
        match item.parse() {
            Ok(kind) => plain.push(*last.insert(kind)),
            _ if ["from ", "while ", "that ", "except ", "("].iter().any(|word| item.starts_with(word)) => {
                conditional.extend(last);
            }
            _ => conditional.extend(named),
        }
    }
    let (is_plain, is_on_weapons) = (conditional.is_empty(), conditional.iter().all(is_of_weapons));
    plain.retain(|kind| is_plain || (is_on_weapons && !is_of_weapons(kind)));
    plain
}

fn is_of_weapons(kind: &DamageType) -> bool {
    matches!(kind, DamageType::Bludgeoning | DamageType::Piercing | DamageType::Slashing)
}
