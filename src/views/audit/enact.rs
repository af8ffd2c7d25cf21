//! The commands that would make a story shown the story in force.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    ledger::Viewpoint,
    quoting::Quoting,
    rules::{Ruling, Seq},
};

pub(super) const ANOTHER_FAMILY: &str = "No command enacts this: a campaign keeps the rule family that it began with.";
const A_PAST_POINT: &str =
    "No command enacts this as shown: it stops at a past point, and a correction bears on all since.";

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Enacting {
    /// The commands that, in this order, would give exactly the state shown.
    pub enact: Vec<String>,
    /// Why there are none.
    pub cannot_enact: Option<&'static str>,
    /// The ruling and the point that it holds from, where the command only back-dates one.
    #[serde(skip)]
    pub back_dates: Option<(Ruling, Seq)>,
}

impl Enacting {
    pub(super) fn new(commands: Vec<String>, obstacle: Option<&'static str>) -> Self {
        Self { enact: if obstacle.is_none() { commands } else { Vec::new() }, cannot_enact: obstacle, back_dates: None }
    }

    /// The command that has one reading hold from just after `since`.
    pub(in crate::views) fn reading(ruling: &Ruling, since: Seq, viewpoint: Viewpoint, head: Seq) -> Self {
        let enacting = Self::new(vec![throughout(std::slice::from_ref(ruling), since)], obstacle(viewpoint, head));
        Self { back_dates: enacting.cannot_enact.is_none().then(|| (ruling.clone(), since)), ..enacting }
    }
}

pub(super) fn obstacle(viewpoint: Viewpoint, head: Seq) -> Option<&'static str> {
    (viewpoint != Viewpoint::as_recorded(head)).then_some(A_PAST_POINT)
}

pub(super) fn throughout(rulings: &[Ruling], since: Seq) -> String {
    let word = |ruling: &Ruling| Quoting::SHELL.word_for_prompt_too(&ruling.to_string()).into_owned();
    format!("rules set {} --since {} --throughout", rulings.iter().map(word).collect::<Vec<_>>().join(" "), since.0)
}
