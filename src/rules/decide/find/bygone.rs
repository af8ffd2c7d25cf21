//! Which of the bygone a word could mean, without looking at the others.

use super::{
    Among,
    spelling::{fit, unaccented},
};
use crate::rules::{Creature, Name, State, Who, input::name::split_number, model::bygone::Sort};

/// More than a refusal would list.
const ENOUGH: usize = 24;

/// The roster, with as many of the bygone as it takes to find what `who` finds among them all.
pub fn and_the_rest<'a>(state: &'a State, who: &Who, among: Among) -> Vec<&'a Creature> {
    let (mut creatures, bygone) = (Vec::from_iter(&state.roster), &state.bygone);
    let (Who::Typed(word), false) = (who, bygone.is_empty()) else { return creatures };
    let key = unaccented(&Name::key_of(word));
    if let Some((start, _)) = key.split_once('*') {
        let start = split_number(start).0;
        creatures.extend(bygone.on_pages_with(|sort| {
            (sort.any_living || among == Among::Everyone) && unaccented(sort.stem()).starts_with(start)
        }));
    } else if split_number(&key).1.is_empty() {
        // Without a number, all of a sort fit equally well, and a few are enough to make it ambiguous.
        let fit = |name: &Name| fit(&key, &unaccented(name.key()));
        if let Some(best) = state.highest_names().filter_map(fit).min() {
            let is_as_good = |name: &Name| fit(name).is_some_and(|fit| fit <= best);
            creatures.extend(
                bygone.on_pages_with(|sort| is_as_good(&sort.last)).filter(|who| is_as_good(&who.name)).take(ENOUGH),
            );
        }
    } else {
        creatures.extend(bygone.on_pages_with(|sort| could_be(sort, &key)));
    }
    creatures.sort_by_key(|who| who.arrival);
    creatures
}

/// Never false where `key` fits one of the sort.
pub fn could_be(sort: &Sort, key: &str) -> bool {
    let stem = unaccented(sort.stem());
    stem.contains(key) || (sort.may_be_numbered_as(key) && stem.contains(split_number(key).0))
}
