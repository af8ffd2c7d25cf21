//! The stored payloads of corrections and disputes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{Event, Seq, limits::Text, stored_kinds};

stored_kinds! {
    pub enum Correction {
        Voided(Strike) = "voided" by "void",
        Undone(Strike) = "undone" by "undo",
        Redone(Strike) = "redone" by "redo",
        Rewound(Rewound) = "rewound" by "rewind",
        Amended(Amended) = "amended" by "amend",
        Inserted(Inserted) = "inserted" by "insert",
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Strike {
    pub target: Seq,
    pub reach: Seq,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Text>,
    /// It comes down to a dispute, so a rewind leaves it alone as it does the dispute.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub of_dispute: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Rewound {
    pub to: Seq,
    pub reach: Seq,
    pub reason: Text,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Amended {
    pub target: Seq,
    pub reach: Seq,
    pub reason: Text,
    pub event: Box<Event>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Inserted {
    pub after: Seq,
    pub reach: Seq,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Text>,
    pub event: Box<Event>,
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
    pub enum Dispute {
        Opened(Opened) = "dispute_opened" by "dispute",
        Ruled(Ruled) = "dispute_ruled" by "dispute",
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Opened {
    pub target: Seq,
    pub claim: Text,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Ruled {
    /// The entry that opened the dispute.
    pub dispute: Seq,
    pub ruling: Text,
}
