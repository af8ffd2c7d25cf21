//! What is stored beside the story, and a replay must agree with.

use std::collections::BTreeMap;

use super::{Ledger, Replay, snapshot};
use crate::{
    english::list,
    error::{Error, Result},
    history::{Record, Timeline},
    rules::{Event, Seq, State, event::SessionEnded},
    store::{Snapshot, Store},
};

pub(super) enum Claim {
    Snapshot {
        basis: Seq,
    },
    /// What the entry there announced.
    Session,
}

/// The claims about one timeline, by position.
pub(super) type Claims = BTreeMap<Seq, Vec<Claim>>;

/// A warning for each session whose announcement was not reproduced, by the position of its end.
pub(super) type Warnings = BTreeMap<Seq, String>;

impl Ledger {
    /// Every claim, under the last horizon at which it still holds.
    pub(super) fn claims(&self, timeline: &Timeline, head: Seq) -> Result<BTreeMap<Seq, Claims>> {
        let mut claims: Vec<_> =
            self.store.session_ends(head)?.into_iter().map(|end| (end, end, Claim::Session)).collect();
        let (keys, latest) = (self.store.snapshot_keys()?, self.head()?);
        for (position, basis) in keys {
            if !(1 <= position && position <= basis && basis <= latest.0.into()) {
                return Err(wrong_snapshot(position));
            }
            let (position, basis) = (Seq(position as u32), Seq(basis as u32));
            // Another process may have recorded more since this check began.
            if basis <= head {
                claims.push((position, basis, Claim::Snapshot { basis }));
            }
        }
        claims.sort_by_key(|(position, ..)| *position);
        let (mut by_horizon, mut outdated_by) = (BTreeMap::<Seq, Claims>::new(), timeline.outdating());
        for (position, basis, claim) in claims {
            let horizon = outdated_by(position, basis).map_or(head, |correction| correction.back(1));
            by_horizon.entry(horizon).or_default().entry(position).or_default().push(claim);
        }
        Ok(by_horizon)
    }
}

pub(super) struct Checker<'a> {
    store: &'a Store,
    /// Compared several at a time, since taking the read lock costs more than comparing one.
    expected: Vec<Snapshot>,
    warnings: Warnings,
}

impl<'a> Checker<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store, expected: Vec::new(), warnings: Warnings::new() }
    }

    /// Runs `replay` on through `claims`, which are in order.
    pub fn check(&mut self, replay: &mut Replay, claims: impl IntoIterator<Item = (Seq, Vec<Claim>)>) -> Result<()> {
        for (position, claims) in claims {
            replay.run_to(position)?;
            for claim in claims {
                match (claim, replay.last_read().map(|entry| &entry.record)) {
                    (Claim::Snapshot { basis }, _) => {
                        self.expected.push(snapshot::take(position, basis, replay.state()))
                    }
                    (Claim::Session, Some(Record::Event(Event::SessionEnded(ended)))) => {
                        self.warnings.extend(drift(ended, replay.state()).map(|warning| (position, warning)));
                    }
                    (Claim::Session, _) => {}
                }
            }
            if self.expected.len() >= 32 {
                self.compare_snapshots()?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Warnings> {
        self.compare_snapshots()?;
        Ok(self.warnings)
    }

    fn compare_snapshots(&mut self) -> Result<()> {
        self.store.reading(|| {
            self.expected.drain(..).try_for_each(|snapshot| match self.store.contradicts(&snapshot)? {
                true => Err(wrong_snapshot(snapshot.position.0.into())),
                false => Ok(()),
            })
        })
    }
}

pub(super) const REBUILD: &str = "snapshots are only a cache: `hpledger verify --rebuild` makes them again";

fn wrong_snapshot(position: i64) -> Error {
    Error::damaged(format!("the snapshot at entry #{position} disagrees with a replay of the entries"))
        .try_this(REBUILD)
}

fn drift(ended: &SessionEnded, state: &State) -> Option<String> {
    let now = if ended.covers.is_some() { state.party_announcement() } else { state.announcement(ended.in_play_only) };
    if now == ended.announced {
        return None;
    }
    let differences =
        ended.announced.iter().filter(|told| !now.contains(told)).map(|told| match state.creature(told.id) {
            Some(who) => {
                let condition = who.condition(&state.rules);
                format!("{} at {}, {condition} (announced: {}, {})", who.name, who.hp, told.hp, told.condition)
            }
            None => format!("creature {} absent", told.id),
        });
    let unannounced = now
        .iter()
        .filter(|now| ended.announced.iter().all(|told| told.id != now.id))
        .filter_map(|now| state.creature(now.id));
    let differences = differences.chain(unannounced.map(|who| format!("{} present (not announced)", who.name)));
    Some(format!("today's rules end session {} with {}", ended.session, list(differences, "and")))
}
