//! The stored payloads of `hide` and `reveal`, which stand outside the story as disputes do.

use crate::rules::{Seq, payloads, stored_kinds};

stored_kinds! {
    pub enum Disclosure of DisclosureKind {
        Hidden(Disclosed) = "hidden" by "hide" since 3,
        Revealed(Disclosed) = "revealed" by "reveal" since 3,
    }
}

payloads! {
    Disclosed { target: Seq, }
}

impl Disclosure {
    pub fn new(kind: DisclosureKind, target: Seq) -> Self {
        match kind {
            DisclosureKind::Hidden => Self::Hidden(Disclosed { target }),
            DisclosureKind::Revealed => Self::Revealed(Disclosed { target }),
        }
    }

    pub fn target(&self) -> Seq {
        let (Self::Hidden(Disclosed { target }) | Self::Revealed(Disclosed { target })) = self;
        *target
    }
}
