//! What events have in common. This is the one place that says which kind has what.

use std::slice::from_ref;

use super::event::{Cause, Event, NamedRest, Passed, Placing, Rested, Sheet};
use crate::rules::{CreatureId, Length, Roll, limits::Text};

#[derive(Default)]
struct Parts<'a> {
    targets: &'a [CreatureId],
    cause: Option<&'a Cause>,
    /// Where there is no cause to hold it.
    note: Option<&'a Text>,
    roll: Option<&'a Roll>,
    sheets: &'a [Sheet],
    length: Option<Length>,
    places: &'a [Placing],
    /// Others that it names, and does nothing to by name.
    bystanders: [&'a [CreatureId]; 2],
}

impl<'a> Parts<'a> {
    fn caused(targets: &'a [CreatureId], cause: &'a Cause) -> Self {
        Self { targets, cause: Some(cause), ..Self::default() }
    }

    fn noted(targets: &'a [CreatureId], note: Option<&'a Text>) -> Self {
        Self { targets, note, ..Self::default() }
    }

    fn rolled(self, roll: Option<&'a Roll>) -> Self {
        Self { roll, ..self }
    }
}

impl Event {
    // Inlined, each accessor comes down to the one part that it wants.
    #[inline(always)]
    fn parts(&self) -> Parts<'_> {
        match self {
            Self::Added(added) => Parts { sheets: &added.creatures, ..Parts::noted(&[], added.note.as_ref()) },
            Self::Dismissed(dismissed) => Parts::noted(&dismissed.targets, dismissed.note.as_ref()),
            Self::BattleEnded(end) => {
                Parts { bystanders: [&end.kept, &[]], ..Parts::noted(&end.dismissed.targets, None) }
            }
            Self::Edited(edit) => Parts::noted(from_ref(&edit.target), edit.note.as_ref()),
            Self::Killed(deed)
            | Self::BedrestBegun(deed)
            | Self::Rose(deed)
            | Self::TempEnded(deed)
            | Self::Restored(deed) => Parts::caused(&deed.targets, &deed.cause),
            Self::Recalled(recall) => Parts::caused(&recall.targets, &recall.cause),
            Self::Grouped(group) => Parts::noted(&group.members, None),
            Self::Marked(mark) => {
                Parts { bystanders: [mark.marker.of.as_slice(), &[]], ..Parts::caused(&mark.targets, &mark.cause) }
                    .rolled(mark.marker.length_roll.as_ref())
            }
            Self::Unmarked(unmark) => Parts::caused(&unmark.targets, &unmark.cause),
            Self::Damaged(blow) => Parts::caused(&blow.targets, &blow.cause).rolled(blow.roll.as_ref()),
            Self::Healed(heal) => Parts::caused(&heal.targets, &heal.cause).rolled(heal.roll.as_ref()),
            Self::Cast(cast) => Parts::caused(from_ref(&cast.target), &cast.cause).rolled(cast.roll.as_ref()),
            Self::Aided(aid) => Parts::caused(from_ref(&aid.target), &aid.cause),
            Self::Acted(acted) => Parts::caused(&[], &acted.cause),
            Self::Passed(passed) => Parts { length: Some(passed.length), ..Parts::noted(&[], passed.note.as_ref()) }
                .rolled(passed.length_roll.as_ref()),
            Self::Rested(rest) => Parts {
                length: Some(rest.length),
                bystanders: [&rest.only, &rest.except],
                ..Parts::noted(&[], rest.note.as_ref())
            }
            .rolled(rest.length_roll.as_ref()),
            Self::Scarred(scarred) => Parts::noted(from_ref(&scarred.target), scarred.note.as_ref()),
            Self::Levelled(level) => {
                Parts::noted(from_ref(&level.target), level.note.as_ref()).rolled(level.roll.as_ref())
            }
            Self::Drained(drain) => Parts::caused(from_ref(&drain.target), &drain.cause),
            Self::TempGranted(grant) => {
                Parts::caused(from_ref(&grant.target), &grant.cause).rolled(grant.roll.as_ref())
            }
            Self::Raised(raise) => Parts::caused(from_ref(&raise.target), &raise.cause),
            Self::Overridden(set) => Parts::noted(from_ref(&set.target), None),
            Self::Checked(check) => Parts::noted(from_ref(&check.target), None),
            Self::Rolled(rolled) => Parts::noted(&[], rolled.note.as_ref()).rolled(rolled.roll.as_ref()),
            Self::Saved(save) => Parts::noted(from_ref(&save.target), save.note.as_ref()).rolled(save.roll.as_ref()),
            Self::DeathSaved(save) => {
                Parts::noted(from_ref(&save.target), save.note.as_ref()).rolled(save.roll.as_ref())
            }
            Self::Spent(spent) => {
                Parts::noted(from_ref(&spent.target), spent.note.as_ref()).rolled(spent.roll.as_ref())
            }
            Self::Initiative(given) => Parts { places: &given.places, ..Parts::noted(&[], given.note.as_ref()) },
            Self::Turn(turn) => Parts {
                length: turn.ends_round.then(|| Length::rounds(1)),
                bystanders: [&turn.creatures, &[]],
                ..Parts::noted(&[], turn.note.as_ref())
            },
            Self::Begun(_)
            | Self::RulesSet(_)
            | Self::BattleStarted(_)
            | Self::SessionStarted(_)
            | Self::SessionEnded(_)
            | Self::Noted(_) => Parts::default(),
        }
    }

    /// The creatures that it is done to.
    pub fn targets(&self) -> &[CreatureId] {
        self.parts().targets
    }

    pub fn cause(&self) -> Option<&Cause> {
        self.parts().cause
    }

    /// Who did it, or rolled it.
    pub fn actor(&self) -> Option<CreatureId> {
        if let Self::Rolled(rolled) = self { rolled.by } else { self.cause()?.by }
    }

    /// Everybody that it names, but for those that it adds.
    pub fn named(&self) -> impl Iterator<Item = CreatureId> {
        let Parts { targets, bystanders, places, .. } = self.parts();
        let placed = places.iter().flat_map(|place| &place.creatures);
        targets.iter().chain(bystanders.into_iter().flatten()).chain(placed).copied().chain(self.actor())
    }

    pub fn note(&self) -> Option<&Text> {
        self.parts().note.or_else(|| self.cause()?.note.as_ref())
    }

    /// Why the game master set the rules aside.
    pub fn override_reason(&self) -> Option<&Text> {
        if let Self::Overridden(set) = self { Some(&set.reason) } else { self.cause()?.forced.as_ref() }
    }

    pub fn roll(&self) -> Option<&Roll> {
        self.parts().roll
    }

    /// The creatures that it adds.
    pub fn sheets(&self) -> &[Sheet] {
        self.parts().sheets
    }

    /// The time that it lets pass.
    pub fn length(&self) -> Option<Length> {
        self.parts().length
    }

    pub fn shorten_to(&mut self, length: Length) {
        if let Self::Passed(Passed { length: own, .. }) | Self::Rested(Rested { length: own, .. }) = self {
            *own = length;
        }
        // Part of a long rest gives nothing yet.
        if let Self::Rested(Rested { named: named @ Some(NamedRest::Long), .. }) = self {
            *named = None;
        }
    }

    pub fn marks_session(&self) -> bool {
        matches!(self, Self::SessionStarted(_) | Self::SessionEnded(_))
    }
}
