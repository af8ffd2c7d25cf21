//! What the answer says of a file, beside its creatures.

use std::collections::{BTreeMap, HashMap};

use super::statline::Sort;
use crate::{
    english::{count, list},
    error::Error,
    rules::Newcomer,
};

/// "Passed over as hidden: row 3 and row 4."
pub(super) fn passed_over(reason: &str, places: impl Iterator<Item = impl AsRef<str>>) -> Option<String> {
    let places = list(places.map(|place| place.as_ref().to_owned()), "and");
    (!places.is_empty()).then(|| format!("Passed over as {reason}: {places}."))
}

pub(super) fn faults(outcome: &str, complaints: &[String]) -> Error {
    Error::refused(format!(
        "{outcome}, because of {}:\n  {}",
        count(complaints.len(), "fault"),
        complaints.join("\n  ")
    ))
}

/// One sentence for each kind of remark, since a bestiary may earn the same one three hundred times.
pub(super) fn remarked<'a>(sorts: impl Iterator<Item = (&'a str, &'a Sort)>) -> impl Iterator<Item = String> {
    let mut whose = BTreeMap::<_, Vec<_>>::new();
    for (place, sort) in sorts {
        for remark in &sort.remarks {
            whose.entry(*remark).or_default().push(format!("{} ({place})", sort.who.name));
        }
    }
    whose
        .into_iter()
        .map(|(remark, all)| format!("The {} of {} {}.", remark.subject, list(all, "and"), remark.predicate))
}

/// Numbers the lone monsters that share a name with another of `arriving`, and says so.
pub fn tell_apart<'a>(arriving: impl Iterator<Item = &'a mut Newcomer>) -> Option<String> {
    let (mut first, mut names) = (HashMap::<_, &mut Newcomer>::new(), Vec::new());
    for who in arriving.filter(|who| who.monster && is_lone(who)) {
        match first.get_mut(&who.name.look()) {
            Some(namesake) => {
                names.extend(namesake.count.is_none().then(|| namesake.name.to_string()));
                who.count = "1".parse().ok();
                namesake.count = who.count.clone();
            }
            None => drop(first.insert(who.name.look(), who)),
        }
    }
    let example = names.first()?.clone();
    Some(format!(
        "More than one is called {}, so they are told apart by numbers, as {example} 1 and {example} 2.",
        list(names, "or")
    ))
}

/// Several of a sort are numbered on from any others, so only lone creatures can clash.
pub(super) fn is_lone(who: &Newcomer) -> bool {
    who.count.is_none() && who.each.len() < 2
}
