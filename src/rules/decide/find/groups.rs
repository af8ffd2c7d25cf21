//! `@party`, `@foes`, and the groups that the story has made.

use super::{Among, Result, no_match};
use crate::rules::{Creature, FOES, Group, PARTY, Presence, Refusal, State, engine::battle::has_fallen};

/// `None` if there is no such group.
pub fn members<'a>(state: &'a State, word: &str, among: Among) -> Option<Result<Vec<&'a Creature>>> {
    let (key, roster) = (Group::key_of(word), &state.roster);
    let members: Vec<_> = match (key.as_str(), among) {
        (PARTY, _) => roster.party().filter(|who| !who.is_dead()).collect(),
        (FOES, Among::Living) => roster.in_play().filter(|who| is_in_the_fight(who) && !has_fallen(who)).collect(),
        (FOES, Among::Everyone) => state.foes_to_clear().collect(),
        _ => {
            let room = word.strip_prefix('@').filter(|number| number.starts_with(|c: char| c.is_ascii_digit()));
            let group = roster.group(&key).or_else(|| roster.group_of_room(room?))?;
            roster.members(group).into_iter().filter(|who| among.takes(who)).collect()
        }
    };
    Some(if members.is_empty() { Err(no_match(word, among)) } else { Ok(members) })
}

pub fn unknown(state: &State, word: &str) -> Refusal {
    let own = Group::among(state.roster.everyone()).into_iter().map(Group::key);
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
        self.roster.everyone().into_iter().filter(|who| who.is_foe()).filter(|who| match who.presence {
            Presence::Waiting | Presence::Fighting | Presence::JustPast => true,
            Presence::Past => has_fallen(who),
            Presence::Kept => who.is_dead(),
        })
    }
}
