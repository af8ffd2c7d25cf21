//! Markers in words.

use crate::{
    english::list,
    rules::{GameTime, Marker, MarkerAction, Name, RoundLength, Rounds},
};

/// "is asleep for 3 rounds", "is marked with venom (fatal in 2 turns)".
pub fn placed(marker: &Marker, now: GameTime, is_hidden: bool) -> String {
    let state = if is_adjective(&marker.name) {
        format!("is {}", marker.name)
    } else {
        format!("is marked with {}", marker.name)
    };
    let length = marker.until.filter(|_| !marker.fatal).map(|until| format!(" for {}", left(until, now)));
    let fatal = marker.until.filter(|_| marker.fatal).map(|until| format!("fatal in {}", left(until, now)));
    let properties: Vec<_> = properties(marker, now.round).into_iter().chain(fatal).collect();
    match &properties[..] {
        // How fast a foe heals is one of its numbers.
        _ if is_hidden => state,
        [] => state + &length.unwrap_or_default(),
        _ => format!("{state}{} ({})", length.unwrap_or_default(), properties.join(", ")),
    }
}

pub fn gone(name: &Name) -> String {
    if is_adjective(name) { format!("is no longer {name}") } else { format!("is rid of {name}") }
}

/// "asleep 3 rounds", "venom: fatal in 2 turns", as `status` has it.
pub fn brief(marker: &Marker, now: GameTime) -> String {
    let left = match marker.until.map(|until| left(until, now)) {
        Some(left) if marker.fatal => format!(": fatal in {left}"),
        Some(left) => format!(": {left} left"),
        None => String::new(),
    };
    format!("{}{}{left}", marker.name, if marker.secret { " (secret)" } else { "" })
}

fn properties(marker: &Marker, round: RoundLength) -> Vec<String> {
    let length = |span| round.spoken_in_a_fight(span);
    let tick = marker.tick.as_ref().map(|tick| {
        let deed = match tick.action {
            _ if let Some(kind) = tick.kind => format!("{} {kind}", tick.amount),
            MarkerAction::Damage => format!("{} damage", tick.amount),
            MarkerAction::Burn => format!("{} in burns", tick.amount),
            MarkerAction::Heal => format!("heals {}", tick.amount),
        };
        let every = if tick.every == Rounds::ONE { "a round".into() } else { format!("every {}", length(tick.every)) };
        let after = if tick.after == tick.every { String::new() } else { format!(" after {}", length(tick.after)) };
        format!("{deed} {every}{after}")
    });
    let blocks = (!marker.blocks.is_empty())
        .then(|| format!("blocks {}", list(marker.blocks.iter().map(|block| block.word()), "and")));
    let moment = marker.counts.map(|counts| format!("counting the {} of a turn", counts.moment));
    [tick, moment, marker.helpless.then(|| "helpless".into()), blocks, marker.secret.then(|| "secret".into())]
        .into_iter()
        .flatten()
        .chain(marker.defences.phrases())
        .collect()
}

fn left(until: Rounds, now: GameTime) -> String {
    now.round.spoken_in_a_fight(until - now.rounds)
}

/// Whether it reads well after "is". A wrong guess only reads less well.
fn is_adjective(name: &Name) -> bool {
    const PLAIN: [&str; 14] = [
        "asleep",
        "held",
        "unseen",
        "hidden",
        "prone",
        "blind",
        "deaf",
        "invisible",
        "afraid",
        "bound",
        "sick",
        "drunk",
        "onfire",
        "ablaze",
    ];
    let key = name.key();
    PLAIN.contains(&key)
        || (!name.as_str().contains(' ') && key.len() > 5 && (key.ends_with("ed") || key.ends_with("ing")))
}
