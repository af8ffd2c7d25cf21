//! Checking a ledger from end to end.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Ledger, Replay, Variant, Viewpoint, snapshot};
use crate::{
    english::list,
    error::{Error, Result},
    history::{Record, Timeline},
    rules::{Event, Seq, State, event::SessionEnded},
    store::{Census, Seal, Snapshot},
};

/// A ledger that passed every check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Verification {
    /// How many entries were hashed and replayed.
    pub entries: u32,
    /// The seal of the latest entry.
    pub seal: Seal,
    /// The seal that was checked, if one was given.
    pub matched: Option<Seal>,
    /// The entries, recorded after that seal, that correct the story which it vouches for.
    pub corrected_since: Vec<u32>,
    /// Sessions whose announced results today's rules do not reproduce.
    pub warnings: Vec<String>,
}

/// Something stored that a replay must agree with.
enum Claim {
    Snapshot {
        basis: Seq,
    },
    /// What the entry there announced.
    Session,
}

/// Claims by position, for one timeline.
type Claims = BTreeMap<Seq, Vec<Claim>>;

impl Ledger {
    pub fn verify(&self, seal: Option<&Seal>) -> Result<Verification> {
        let head = self.head()?;
        let (replayed, stored) = self.in_parallel(
            |ledger| ledger.check_replay(head),
            |ledger| ledger.store.check_file().and_then(|()| ledger.store.index_census(head)),
        )?;
        let warnings = match (replayed, stored) {
            (Ok((warnings, of_rows)), Ok(of_indexes)) => of_rows.agrees_with(of_indexes).map(|()| warnings)?,
            // An altered entry is the cause of whatever the replay made of it, so that is named first.
            (replayed, stored) => {
                return Err(joined(self.store.check_chain(head).and(replayed.map(drop)), stored.map(drop)));
            }
        };
        let mut corrected_since = Vec::new();
        if let Some(seal) = seal {
            self.store.check_seal(seal)?;
            corrected_since.extend(self.corrections_to_seal(seal.entry(), head)?.iter().map(|correction| correction.0));
        }
        Ok(Verification { entries: head.0, seal: self.seal(head)?, matched: seal.cloned(), corrected_since, warnings })
    }

    /// The numbers of the corrections up to `horizon` that reach into what the seal of `entry` vouches for.
    pub fn corrections_to_seal(&self, entry: Seq, horizon: Seq) -> Result<Vec<Seq>> {
        // So the archive of a whole ledger needs no index, and can rescue one whose indexes are damaged.
        if entry >= horizon {
            return Ok(Vec::new());
        }
        Ok(self.corrected_since(entry)?.iter().map(|correction| correction.seq).filter(|seq| *seq <= horizon).collect())
    }

    pub fn rebuild_snapshots(&mut self) -> Result<()> {
        self.transaction(|ledger| {
            ledger.store.drop_all_snapshots()?;
            ledger.present = None;
            ledger.take_present().map(drop)
        })
    }

    /// Replays the story as corrected, and then each stretch that a claim saw differently.
    fn check_replay(&self, head: Seq) -> Result<(Vec<String>, Census)> {
        let mut replay = self.replay(Seq::ZERO, Viewpoint::as_recorded(head), &Variant::default())?.proving();
        replay.timeline().check_reaches()?;
        if self.store.has_garbled_page()? {
            return Err(Error::damaged("a page that the snapshots share is garbled").try_this(REBUILD));
        }
        let mut warnings = BTreeMap::new();
        let mut by_horizon = self.claims(replay.timeline(), head)?;
        self.check_claims(&mut replay, by_horizon.remove(&head).unwrap_or_default(), &mut warnings)?;
        replay.run_to(head)?;
        let census = replay.census();
        for (horizon, claims) in by_horizon {
            let (Some(&first), Some(&last)) = (claims.keys().next(), claims.keys().next_back()) else { continue };
            // From an earlier snapshot, which is itself among the claims.
            let mut replay =
                self.replay(first.back(1), Viewpoint::as_recorded(horizon).upto(last), &Variant::default())?;
            self.check_claims(&mut replay, claims, &mut warnings)?;
        }
        Ok((warnings.into_values().collect(), census))
    }

    /// Every claim, under the last horizon at which it still holds.
    fn claims(&self, timeline: &Timeline, head: Seq) -> Result<BTreeMap<Seq, Claims>> {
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

    fn check_claims(&self, replay: &mut Replay, claims: Claims, warnings: &mut BTreeMap<Seq, String>) -> Result<()> {
        let mut expected = Vec::new();
        for (position, claims) in claims {
            replay.run_to(position)?;
            for claim in claims {
                match claim {
                    Claim::Snapshot { basis } => expected.push(snapshot::take(position, basis, replay.state())),
                    Claim::Session => {
                        if let Some(Record::Event(Event::SessionEnded(ended))) =
                            replay.last_read().map(|entry| &entry.record)
                        {
                            warnings.extend(drift(ended, replay.state()).map(|warning| (position, warning)));
                        }
                    }
                }
            }
            // Several at a time, since taking the read lock costs more than comparing one.
            if expected.len() >= 32 {
                self.check_snapshots(&mut expected)?;
            }
        }
        self.check_snapshots(&mut expected)
    }

    fn check_snapshots(&self, expected: &mut Vec<Snapshot>) -> Result<()> {
        self.store.reading(|| {
            expected.drain(..).try_for_each(|snapshot| match self.store.contradicts(&snapshot)? {
                true => Err(wrong_snapshot(snapshot.position.0.into())),
                false => Ok(()),
            })
        })
    }
}

fn joined(entries: Result<()>, file: Result<()>) -> Error {
    match (entries, file) {
        (Err(entries), Err(file)) if entries != file => Error::damaged(format!("{entries}; and {file}")),
        (entries, file) => entries.and(file).expect_err("one of the two failed"),
    }
}

const REBUILD: &str = "snapshots are only a cache: `hpledger verify --rebuild` makes them again";

fn wrong_snapshot(position: i64) -> Error {
    Error::damaged(format!("the snapshot at entry #{position} disagrees with a replay of the entries"))
        .try_this(REBUILD)
}

fn drift(ended: &SessionEnded, state: &State) -> Option<String> {
    let now = state.announcement(ended.in_play_only);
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
