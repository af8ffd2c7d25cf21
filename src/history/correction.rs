//! The stored payloads of corrections and disputes.

use crate::rules::{Event, Seq, limits::Text, payloads, stored_kinds};

stored_kinds! {
    pub enum Correction of CorrectionKind {
        Voided(Strike) = "voided" by "void",
        Undone(Strike) = "undone" by "undo",
        Redone(Strike) = "redone" by "redo",
        Rewound(Rewound) = "rewound" by "rewind",
        Amended(Amended) = "amended" by "amend",
        Inserted(Inserted) = "inserted" by "insert",
        Moved(Moved) = "moved" by "move",
        Reverted(Rewound) = "reverted" by "rewind",
        Overruled(Inserted) = "overruled" by "rules",
    }
}

payloads! {
    Strike {
        target: Seq,
        reach: Seq,
        ? {
            reason: Option<Text>,
            /// It comes down to a dispute, so a rewind leaves it alone as it does the dispute.
            of_dispute: bool,
        }
        +2 {
            /// It comes down to preparation.
            of_preparation: bool,
        }
        +3 {
            /// It comes down to a `hide` or a `reveal`.
            of_disclosure: bool,
        }
    }

    /// As `reverted`, it also drops the later corrections to what stays.
    Rewound {
        to: Seq,
        reach: Seq,
        reason: Text,
    }

    Amended {
        target: Seq,
        reach: Seq,
        reason: Text,
        event: Box<Event>,
    }

    /// As `overruled`, it is a change of settings that masks its keys in the changes recorded before it.
    Inserted {
        after: Seq,
        reach: Seq,
        event: Box<Event>,
        ? { reason: Option<Text>, }
    }

    Moved {
        target: Seq,
        after: Seq,
        /// Where it lands.
        position: Seq,
        reach: Seq,
        reason: Text,
        /// The version that stood then, so that its new place depends on nothing recorded earlier.
        event: Box<Event>,
    }
}

impl Strike {
    /// A strike of an entry of the story, with no reason given.
    pub fn of(target: Seq, reach: Seq) -> Self {
        Self { target, reach, reason: None, of_dispute: false, of_preparation: false, of_disclosure: false }
    }
}

/// A place between two entries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    pub after: Seq,
    pub position: Seq,
}

impl Slot {
    /// The slot just after `entry`, in the place where that entry was recorded.
    pub fn after(entry: Seq) -> Self {
        Self { after: entry, position: entry.next() }
    }

    /// It follows an inserted or moved entry in that one's slot, not where that was recorded.
    pub fn is_nested(self) -> bool {
        self.position <= self.after
    }
}

impl Correction {
    pub fn reach(&self) -> Seq {
        match self {
            Self::Voided(strike) | Self::Undone(strike) | Self::Redone(strike) => strike.reach,
            Self::Rewound(rewound) | Self::Reverted(rewound) => rewound.reach,
            Self::Inserted(inserted) | Self::Overruled(inserted) => inserted.reach,
            Self::Amended(Amended { reach, .. }) | Self::Moved(Moved { reach, .. }) => *reach,
        }
    }

    /// The entry that it names.
    pub fn target(&self) -> Seq {
        match self {
            Self::Voided(strike) | Self::Undone(strike) | Self::Redone(strike) => strike.target,
            Self::Rewound(rewound) | Self::Reverted(rewound) => rewound.to,
            Self::Inserted(inserted) | Self::Overruled(inserted) => inserted.after,
            Self::Amended(Amended { target, .. }) | Self::Moved(Moved { target, .. }) => *target,
        }
    }

    pub(super) fn target_and_reach(&mut self) -> (&mut Seq, &mut Seq) {
        match self {
            Self::Voided(strike) | Self::Undone(strike) | Self::Redone(strike) => {
                (&mut strike.target, &mut strike.reach)
            }
            Self::Rewound(rewound) | Self::Reverted(rewound) => (&mut rewound.to, &mut rewound.reach),
            Self::Inserted(inserted) | Self::Overruled(inserted) => (&mut inserted.after, &mut inserted.reach),
            Self::Amended(Amended { target, reach, .. }) | Self::Moved(Moved { target, reach, .. }) => (target, reach),
        }
    }

    /// This correction, naming another entry.
    pub fn retargeted(mut self, target: Seq) -> Self {
        *self.target_and_reach().0 = target;
        self
    }

    pub fn reason(&self) -> Option<&Text> {
        match self {
            Self::Voided(strike) | Self::Undone(strike) | Self::Redone(strike) => strike.reason.as_ref(),
            Self::Rewound(rewound) | Self::Reverted(rewound) => Some(&rewound.reason),
            Self::Inserted(inserted) | Self::Overruled(inserted) => inserted.reason.as_ref(),
            Self::Amended(Amended { reason, .. }) | Self::Moved(Moved { reason, .. }) => Some(reason),
        }
    }

    pub fn strike(&self) -> Option<&Strike> {
        match self {
            Self::Voided(strike) | Self::Undone(strike) | Self::Redone(strike) => Some(strike),
            _ => None,
        }
    }

    /// Either sort of rewind.
    pub fn rewind(&self) -> Option<&Rewound> {
        match self {
            Self::Rewound(rewound) | Self::Reverted(rewound) => Some(rewound),
            _ => None,
        }
    }

    /// Either sort of entry that has a place of its own in the past.
    pub fn insert(&self) -> Option<&Inserted> {
        match self {
            Self::Inserted(inserted) | Self::Overruled(inserted) => Some(inserted),
            _ => None,
        }
    }

    /// Where an insert or a move puts its event.
    pub fn slot(&self) -> Option<Slot> {
        match self {
            Self::Moved(moved) => Some(Slot { after: moved.after, position: moved.position }),
            _ => self.insert().map(|inserted| Slot { after: inserted.after, position: inserted.reach }),
        }
    }

    /// The event that it brings into the story.
    pub fn event(&self) -> Option<&Event> {
        match self {
            Self::Amended(Amended { event, .. }) | Self::Moved(Moved { event, .. }) => Some(event),
            _ => self.insert().map(|inserted| &*inserted.event),
        }
    }
}

stored_kinds! {
    pub enum Dispute of DisputeKind {
        Opened(Opened) = "dispute_opened" by "dispute",
        Ruled(Ruled) = "dispute_ruled" by "dispute",
    }
}

payloads! {
    Opened {
        target: Seq,
        claim: Text,
        +3 {
            /// It began as a player's claim, so the players are always shown it.
            from_player: bool,
        }
    }

    Ruled {
        /// The entry that opened the dispute.
        dispute: Seq,
        ruling: Text,
    }
}
