//! Creatures that can be named together, as `@NAME`.
//!
//! Each creature carries its own memberships, so that those set aside stay in their groups at no cost.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Roster, Token};
use crate::rules::{Creature, CreatureId, Name, Seq, State, limits::Text};

/// These two are worked out whenever they are named.
pub const PARTY: &str = "party";
pub const FOES: &str = "foes";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub name: Text,
    made_in: Seq,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Membership {
    group: Group,
    /// Members come in the order in which they were named.
    place: usize,
}

impl Group {
    /// Two groups with one key are the same group.
    pub fn key_of(name: &str) -> String {
        Name::key_of(name.trim_start_matches('@'))
    }

    pub fn key(&self) -> String {
        Self::key_of(self.name.as_str())
    }

    /// The "1" of "1. Guard room".
    fn room(&self) -> String {
        self.name.as_str().split([' ', '.', ':', ')']).next().unwrap_or_default().to_ascii_lowercase()
    }

    /// The groups that any of `creatures` belong to, oldest first.
    pub fn among<'a>(creatures: impl IntoIterator<Item = &'a Creature>) -> Vec<&'a Self> {
        let groups = creatures.into_iter().flat_map(|who| &who.groups).map(|member| &member.group);
        BTreeMap::from_iter(groups.map(|group| (group.made_in, group))).into_values().collect()
    }

    /// What a page's filter holds for it.
    pub(super) fn tokens(&self) -> [Token; 2] {
        [token(&self.key()), token(&self.room())]
    }
}

/// No name has a space in its key, so a group is never taken for a creature.
fn token(word: &str) -> Token {
    Token::of(&format!(" {word}"))
}

impl Roster {
    pub(in crate::rules) fn group(&self, key: &str) -> Option<&Group> {
        self.groups_under(key).into_iter().find(|group| group.key() == key)
    }

    /// The one group with a name such as "1. Guard room".
    pub(in crate::rules) fn group_of_room(&self, number: &str) -> Option<&Group> {
        let number = number.to_ascii_lowercase();
        let mut numbered = self.groups_under(&number).into_iter().filter(|group| group.room() == number);
        numbered.next().filter(|_| numbered.next().is_none())
    }

    pub(in crate::rules) fn members(&self, group: &Group) -> Vec<&Creature> {
        let token = token(&group.key());
        let place = |who: &Creature| Some(who.groups.iter().find(|member| member.group == *group)?.place);
        let members = self.search(move |page| page.may_have(token)).filter_map(|who| Some((place(who)?, who)));
        BTreeMap::from_iter(members).into_values().collect()
    }

    /// Includes every group whose key or room is `word`.
    fn groups_under(&self, word: &str) -> Vec<&Group> {
        let token = token(word);
        Group::among(self.search(move |page| page.may_have(token)))
    }
}

impl State {
    /// Makes `members` the group of that `name`, in the place of any that has it.
    pub(in crate::rules) fn make_group(
        &mut self,
        name: &Text,
        made_in: Seq,
        members: impl Iterator<Item = CreatureId>,
    ) {
        let group = Group { name: name.clone(), made_in };
        if let Some(old) = self.roster.group(&group.key()).cloned() {
            self.take_up(Vec::from_iter(self.roster.members(&old).iter().map(|who| who.id)));
            self.roster.active_mut().for_each(|who| who.groups.retain(|member| member.group != old));
        }
        for (place, id) in members.enumerate() {
            if let Some(who) = self.roster.get_mut(id) {
                who.groups.push(Membership { group: group.clone(), place });
            }
        }
    }
}
