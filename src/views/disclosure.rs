//! How the players see an entry, and the answer to `hide` and `reveal`.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Audience, EntryView, Narrator, look_back::stretch_told_by, secrecy::Secrecy, wording::meta};
use crate::{error::Result, history::DisclosureKind, ledger::Ledger, rules::Seq, store::Seal};

#[derive(Debug, Serialize, JsonSchema)]
pub struct DisclosureReceipt {
    pub entry: Seq,
    pub kind: &'static str,
    pub target: Seq,
    /// Absent in a dry run, which records nothing.
    pub seal: Option<Seal>,
    pub text: String,
    #[serde(flatten)]
    pub seen: Seen,
    pub dry_run: bool,
}

/// What the players have of one entry.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Seen {
    /// As `log --players` tells it. Absent if they are told nothing.
    pub players_see: Option<EntryView>,
    /// Its row is open in their archive.
    pub is_open: bool,
}

/// Two are alike if the players would read the same.
impl PartialEq for Seen {
    fn eq(&self, other: &Self) -> bool {
        serde_json::to_value(self).ok() == serde_json::to_value(other).ok()
    }
}

impl Seen {
    pub fn of(ledger: &Ledger, seq: Seq) -> Result<Self> {
        Self::under(ledger, Secrecy::new(ledger), seq)
    }

    fn under(ledger: &Ledger, secrecy: Secrecy, seq: Seq) -> Result<Self> {
        let (entry, now) = (ledger.entry(seq)?, ledger.now()?);
        let (position, is_open) = (ledger.position(&entry, now.horizon)?, secrecy.row_is_open(&entry)?);
        let mut narrator = Narrator::new(ledger, Audience::Players);
        narrator.secrecy = Some(secrecy);
        let (mut replay, narrator) = stretch_told_by(narrator, ledger, position.back(1), now.upto(position))?;
        while let Some(step) = replay.advance()? {
            if step.entry.seq == seq {
                return Ok(Self { players_see: narrator.tell(&step)?.map(EntryView::folded), is_open });
            }
        }
        Ok(Self { players_see: None, is_open })
    }

    pub fn in_archive(&self) -> &'static str {
        if self.is_open { "In their archive it is open." } else { "In their archive it is closed." }
    }
}

impl DisclosureReceipt {
    /// What hiding or revealing entry `named` would do, with nothing recorded.
    pub fn weigh(ledger: &Ledger, kind: DisclosureKind, named: Seq) -> Result<Self> {
        let disclosure = ledger.draft_disclosure(kind, named)?;
        let (kind, target, text) = (disclosure.kind(), disclosure.target(), meta::of_disclosure(&disclosure));
        let seen = Seen::under(ledger, Secrecy::supposing(ledger, disclosure), target)?;
        Ok(Self { entry: ledger.head()?.next(), kind, target, seal: None, text, seen, dry_run: true })
    }

    pub fn record(ledger: &mut Ledger, kind: DisclosureKind, named: Seq) -> Result<Self> {
        ledger.transaction(|ledger| {
            let receipt = Self::weigh(ledger, kind, named)?;
            Ok(Self { seal: Some(ledger.disclose(kind, named)?.seal()), dry_run: false, ..receipt })
        })
    }
}
