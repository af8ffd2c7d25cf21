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
    }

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

    Inserted {
        after: Seq,
        reach: Seq,
        event: Box<Event>,
        ? { reason: Option<Text>, }
    }
}

impl Inserted {
    /// It follows another inserted entry in that one's place, not the position where that was recorded.
    pub fn follows_an_insert(&self) -> bool {
        self.reach <= self.after
    }
}

impl Correction {
    pub fn reach(&self) -> Seq {
        match self {
            Self::Voided(strike) | Self::Undone(strike) | Self::Redone(strike) => strike.reach,
            Self::Rewound(Rewound { reach, .. })
            | Self::Amended(Amended { reach, .. })
            | Self::Inserted(Inserted { reach, .. }) => *reach,
        }
    }

    /// The entry that it names.
    pub fn target(&self) -> Seq {
        match self {
            Self::Voided(strike) | Self::Undone(strike) | Self::Redone(strike) => strike.target,
            Self::Rewound(rewound) => rewound.to,
            Self::Amended(amended) => amended.target,
            Self::Inserted(inserted) => inserted.after,
        }
    }

    pub fn reason(&self) -> Option<&Text> {
        match self {
            Self::Voided(strike) | Self::Undone(strike) | Self::Redone(strike) => strike.reason.as_ref(),
            Self::Rewound(Rewound { reason, .. }) | Self::Amended(Amended { reason, .. }) => Some(reason),
            Self::Inserted(inserted) => inserted.reason.as_ref(),
        }
    }

    pub fn strike(&self) -> Option<&Strike> {
        match self {
            Self::Voided(strike) | Self::Undone(strike) | Self::Redone(strike) => Some(strike),
            _ => None,
        }
    }

    /// The event that it brings into the story.
    pub fn event(&self) -> Option<&Event> {
        match self {
            Self::Amended(Amended { event, .. }) | Self::Inserted(Inserted { event, .. }) => Some(event),
            _ => None,
        }
    }

    /// The same correction in a ledger where entries have other numbers.
    pub fn renumbered(mut self, new: impl Fn(Seq) -> Seq) -> Self {
        let (target, reach) = match &mut self {
            Self::Voided(strike) | Self::Undone(strike) | Self::Redone(strike) => {
                (&mut strike.target, &mut strike.reach)
            }
            Self::Rewound(Rewound { to: target, reach, .. })
            | Self::Amended(Amended { target, reach, .. })
            | Self::Inserted(Inserted { after: target, reach, .. }) => (target, reach),
        };
        (*target, *reach) = (new(*target), new(*reach));
        self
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
    }

    Ruled {
        /// The entry that opened the dispute.
        dispute: Seq,
        ruling: Text,
    }
}
