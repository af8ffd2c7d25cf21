//! The parts of a blow, and how they were worked out.

use std::fmt::Display;

use crate::rules::{DamageType, Effect, Part};

/// "7 slashing + 3 fire".
pub fn parts<T: Display>(parts: impl IntoIterator<Item = (T, Option<DamageType>)>) -> String {
    let part =
        |(amount, kind): (T, Option<DamageType>)| kind.map_or(amount.to_string(), |kind| format!("{amount} {kind}"));
    Vec::from_iter(parts.into_iter().map(part)).join(" + ")
}

/// "14 fire, resisted: 7", unless the blow is just what was rolled.
pub fn working(effect: &Effect) -> Option<String> {
    let step = |part: &Part| {
        let steps = [
            (part.saved != part.rolled, "saved"),
            (part.resisted && !part.immune, "resisted"),
            (part.vulnerable && !part.immune, "vulnerable"),
            (part.immune, "immune"),
        ];
        let steps: String = steps.iter().filter(|(applies, _)| *applies).map(|(_, word)| format!(", {word}")).collect();
        let result = if steps.is_empty() { String::new() } else { format!("{steps}: {}", part.dealt) };
        parts([(part.rolled, part.kind)]) + &result
    };
    effect.parts().any(Part::is_changed).then(|| Vec::from_iter(effect.parts().map(step)).join("; "))
}

/// What the blow came to, which is more than was lost where hit points stop at 0.
pub fn dealt(effect: &Effect) -> i32 {
    let is_told_by_parts = effect.working.is_some() && effect.after.subdual <= effect.before.subdual;
    if is_told_by_parts { effect.parts().map(|part| part.dealt).sum() } else { -effect.points() }
}

/// What follows "takes". Of a foe's defences the players learn nothing.
pub fn taken(effect: &Effect, is_hidden: bool) -> String {
    let (dealt, as_rolled) = (dealt(effect), || parts(effect.parts().map(|part| (part.saved, part.kind))));
    match working(effect) {
        _ if effect.working.is_none() => dealt.to_string(),
        _ if is_hidden => as_rolled(),
        Some(working) => format!("{dealt} ({working})"),
        None if effect.after.subdual <= effect.before.subdual => as_rolled(),
        None => format!("{dealt} of {}", as_rolled()),
    }
}
