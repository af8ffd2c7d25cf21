//! `@party`, `@foes`, and the groups that the story has made.

use super::{Among, Result, any};
use crate::rules::{Creature, FOES, Group, PARTY, Presence, Refusal, State, engine::battle::has_fallen};

/// `None` if there is no such group.
pub fn members<'a>(state: &'a State, word: &str, among: Among) -> Option<Result<Vec<&'a Creature>>> {
    let (key, roster) = (Group::key_of(word), state.roster.iter());
    let members = match (key.as_str(), among) {
        (PARTY, _) => roster.filter(|who| !who.is_foe() && !who.is_dead()).collect(),
        (FOES, Among::Living) => roster.filter(|who| is_in_the_fight(who) && !has_fallen(who)).collect(),
        (FOES, Among::Everyone) => state.foes_to_clear().collect(),
        _ => {
            let group = state.groups.iter().find(|group| group.key() == key).or_else(|| of_room(state, word))?;
            group.members.iter().filter_map(|id| state.creature(*id)).filter(|who| among.takes(who)).collect()
        }
    };
    Some(any(word, members, among))
}

/// `@1` for the one group with a name such as "1. Guard room".
fn of_room<'a>(state: &'a State, word: &str) -> Option<&'a Group> {
    let number = word.strip_prefix('@').filter(|number| number.starts_with(|c: char| c.is_ascii_digit()))?;
    let is_numbered = |group: &&Group| {
        group.name.as_str().split([' ', '.', ':', ')']).next().is_some_and(|own| own.eq_ignore_ascii_case(number))
    };
    let mut numbered = state.groups.iter().filter(is_numbered);
    numbered.next().filter(|_| numbered.next().is_none())
}

pub fn unknown(state: &State, word: &str) -> Refusal {
    let own = state.groups.iter().map(Group::key);
    Refusal::UnknownGroup {
        typed: word.into(),
        groups: [PARTY, FOES].map(String::from).into_iter().chain(own).collect(),
    }
}

fn is_in_the_fight(who: &Creature) -> bool {
    who.is_foe() && matches!(who.presence, Presence::Waiting | Presence::Fighting)
}

impl State {
    /// The foes of this fight or of the battle just ended, with all the fallen. Prisoners are not among them.
    pub fn foes_to_clear(&self) -> impl Iterator<Item = &Creature> {
        self.everyone().into_iter().filter(|who| who.is_foe()).filter(|who| match who.presence {
            Presence::Waiting | Presence::Fighting | Presence::JustPast => true,
            Presence::Past => has_fallen(who),
            Presence::Kept => who.is_dead(),
        })
    }
}
