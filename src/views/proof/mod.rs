//! What a player can make of the players' archive and her seals: does what was announced follow from what is open?
//!
//! It knows nothing of any rule family. It runs the reducer, and compares.

mod story;
mod word;

use std::collections::{BTreeMap, HashMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;
pub use word::{Testimony, Word};

use self::story::Story;
use super::{Narrator, Why, why};
use crate::{
    english::{count, list},
    error::{Error, ErrorKind, Result},
    history::Entry,
    ledger::DisputeCase,
    rules::{
        CreatureId, Die, Event, Name, Seq, State, Who,
        event::{Announced, SessionEnded},
    },
    store::Seal,
};

/// The steps of replay that any archive may take, and how many more it may for each of its entries.
const BUDGET: (u64, u64) = (2_000_000, 200);

/// So many of the closed entries that could account for a difference are named.
const NAMED: usize = 40;

/// A players' archive whose hashes and seals have been checked.
pub struct Evidence {
    /// With `None` for a closed one.
    pub entries: Vec<Option<Entry>>,
    pub word: Vec<Word>,
    /// In order. There is at least one.
    pub seals: Vec<Seal>,
}

impl Evidence {
    /// A player has no backup to restore, which is the usual advice for damage.
    pub fn advise(error: Error) -> Error {
        const ADVICE: &str =
            "check the seal, and ask for a fresh archive; if that fails too, the record has been changed";
        if error.kind() == ErrorKind::Damaged { error.try_this(ADVICE) } else { error }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Proof {
    /// The seals that were matched, in order.
    pub seals: Vec<Seal>,
    /// How many of the entries up to the latest seal are open, and how many closed.
    pub open: u32,
    pub closed: u32,
    /// How many session ends were compared with a replay.
    pub sessions: u32,
    pub unexplained: Vec<Unexplained>,
    /// The particulars of each of those, in the same order.
    pub differences: Vec<Discrepancy>,
    /// Those that are closed, or reach into an earlier session.
    pub corrections: Vec<Revision>,
    /// The session ends that have been closed, which `export` never does.
    pub closed_session_ends: Vec<Seq>,
    /// The first and last of the entries that no seal given vouches for.
    pub after_seal: Option<(Seq, Seq)>,
    /// What the replay took on the game master's word.
    pub word: Vec<String>,
    /// The trail of the character that was asked about, up to the latest seal.
    pub why: Option<Why>,
}

/// One of the party, or the rules, whom the open entries do not leave as a session's end announced.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Unexplained {
    /// The character's name, or "the rules".
    pub name: String,
    /// The session at whose end they differ.
    pub session: u32,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Discrepancy {
    #[serde(flatten)]
    pub of: Unexplained,
    /// The entry that ended the session.
    pub entry: Seq,
    pub announced: String,
    pub replayed: String,
    /// The latest of the closed entries that could account for it, up to the end at which it first showed.
    pub closed: Vec<Seq>,
    /// How many earlier ones could too.
    pub earlier: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Revision {
    pub entry: Seq,
    pub reach: Seq,
    /// What it says. Absent if it is closed.
    pub text: Option<String>,
    /// The earlier session whose seal it reaches back past.
    pub session: Option<u32>,
}

pub fn prove(evidence: Evidence, who: Option<&Who>) -> Result<Proof> {
    weigh(evidence, who).map_err(Evidence::advise)
}

fn weigh(Evidence { mut entries, word, seals }: Evidence, who: Option<&Who>) -> Result<Proof> {
    let sealed = seals.last().map_or(Seq::ZERO, Seal::entry);
    let later = entries.split_off(sealed.0 as usize);
    let open = entries.iter().flatten().count() as u32;
    let story = Story::new(entries, &word, faces(&word)?)?;
    let names = names(&story, &word);
    let disputes = DisputeCase::among(&story.entries, &story.timeline(Seq::ZERO, sealed, sealed));
    let narrator = Narrator::of_open_rows(&story.entries, &names, disputes);

    let slips = story.slips();
    let mut comparison = Comparison::new(&story, &names, &slips);
    let budget = BUDGET.0 + BUDGET.1 * u64::from(sealed.0);
    story.each_session_end(budget, |entry, end, state| comparison.compare(entry, end, state))?;
    let Comparison { ends, corrections, closed_session_ends, differences, .. } = comparison;

    let unsealed =
        later.iter().flatten().filter(|entry| entry.record.correction().is_some() && !entry.record.is_aside());
    let sealed_corrections =
        corrections.into_iter().map(|(seq, reach)| (seq, reach, story.entry(seq).filter(|_| story.is_open(seq))));
    let revision = |(entry, reach, open): (Seq, Seq, Option<&Entry>)| {
        let session = ends.range(reach..entry).next().map(|(_, session)| *session);
        let text = || open.map(|open| narrator.headline(open, &State::default()));
        (open.is_none() || session.is_some()).then(|| Revision { entry, reach, text: text(), session })
    };
    let corrections = sealed_corrections.chain(unsealed.map(|entry| (entry.seq, entry.reach(), Some(entry))));
    Ok(Proof {
        open,
        closed: sealed.0 - open,
        sessions: ends.len() as u32,
        unexplained: differences.iter().map(|difference| difference.of.clone()).collect(),
        differences,
        corrections: corrections.filter(|(seq, ..)| !slips.contains(seq)).filter_map(revision).collect(),
        closed_session_ends,
        after_seal: (!later.is_empty()).then(|| (sealed.next(), Seq(sealed.0 + later.len() as u32))),
        word: told(&word),
        why: who.map(|who| why::from_open_rows(|| story.replay(sealed), sealed, &narrator, who)).transpose()?,
        seals,
    })
}

/// A die that the word leaves out falls as a 1. Only an entry that has been closed since can leave one out.
fn faces(word: &[Word]) -> Result<impl Fn(&Die) -> u32 + Send + Sync + use<>> {
    let mut faces = BTreeMap::new();
    for word in word {
        let Word::Die { die, face } = word else { continue };
        if !(1..=die.sides).contains(face) {
            return Err(Error::damaged(format!("the game master's word has a d{} that fell as {face}", die.sides)));
        }
        faces.insert(die.clone(), *face);
    }
    Ok(move |die: &Die| faces.get(die).copied().unwrap_or(1))
}

/// What the archive calls each creature, on the roster or not.
fn names(story: &Story, word: &[Word]) -> HashMap<CreatureId, Name> {
    let sheets = story.entries.iter().filter_map(|entry| entry.record.event()).flat_map(Event::sheets);
    let foes =
        word.iter().filter_map(|word| if let Word::Foe { id, name } = word { Some((*id, name.clone())) } else { None });
    foes.chain(sheets.map(|sheet| (sheet.id, sheet.name.clone()))).collect()
}

/// The word in a few phrases.
fn told(word: &[Word]) -> Vec<String> {
    let (mut told, mut foes, mut dice) = (Vec::new(), 0, 0);
    for word in word.iter().rev() {
        match word {
            Word::Rules { rules, .. } => told.push(format!("that play began under the {rules} rules")),
            Word::StandIn { entry, event, .. } if event.sheets().is_empty() => {
                told.push(format!("that {entry} starts or ends a battle"))
            }
            Word::StandIn { entry, event, .. } => {
                let sheets = event.sheets().iter().map(|sheet| format!("{} ({} hp)", sheet.name, sheet.max_hp));
                told.push(format!("that {entry} brings in {}", list(sheets, "and")));
            }
            Word::Foe { .. } => foes += 1,
            Word::Die { .. } => dice += 1,
        }
    }
    told.extend(
        (foes > 0).then(|| format!("the {} of {}", if foes == 1 { "name" } else { "names" }, count(foes, "foe"))),
    );
    told.extend((dice > 0).then(|| format!("how {dice} of the rules' own dice fell")));
    told
}

/// The session ends, each held against the replay.
struct Comparison<'a> {
    story: &'a Story,
    names: &'a HashMap<CreatureId, Name>,
    /// The number of the session that each open end closes.
    ends: BTreeMap<Seq, u32>,
    /// The last of those that has `covers`.
    last: Option<Seq>,
    /// The number and reach of each correction that the ends own to.
    corrections: BTreeMap<Seq, Seq>,
    closed_session_ends: Vec<Seq>,
    differences: Vec<Discrepancy>,
    /// Whom and which session each of those is about. A session whose end was undone ends twice.
    noted: HashSet<Unexplained>,
    /// The closed entries, but for the first, which the word stands for, and those that were undone on the spot.
    suspects: Vec<Seq>,
    /// By name: the end since which it has differed without a break.
    differing_since: HashMap<String, Seq>,
}

impl<'a> Comparison<'a> {
    fn new(story: &'a Story, names: &'a HashMap<CreatureId, Name>, slips: &HashSet<Seq>) -> Self {
        let numbers = story.entries.iter().skip(1).map(|entry| entry.seq);
        let suspects = numbers.filter(|seq| !story.is_open(*seq) && !slips.contains(seq)).collect();
        let (ends, last, corrections, closed_session_ends, differences, noted, differing_since) = Default::default();
        Self {
            story,
            names,
            ends,
            last,
            corrections,
            closed_session_ends,
            differences,
            noted,
            suspects,
            differing_since,
        }
    }

    fn compare(&mut self, entry: Seq, end: &SessionEnded, state: &State) -> Result<()> {
        self.ends.insert(entry, end.session);
        if end.covers.is_some() {
            self.take_corrections(entry, end)?;
        }
        let differences = self.of_party(end, state).into_iter().chain(of_rules(end, state));
        let mut differing_since = HashMap::new();
        for (name, announced, replayed) in differences {
            let since =
                *differing_since.entry(name.clone()).or_insert(*self.differing_since.get(&name).unwrap_or(&entry));
            let suspects = &self.suspects[..self.suspects.partition_point(|seq| *seq < since)];
            let (earlier, of) = (suspects.len().saturating_sub(NAMED), Unexplained { name, session: end.session });
            if self.noted.insert(of.clone()) {
                let closed = suspects[earlier..].to_vec();
                self.differences.push(Discrepancy { of, entry, announced, replayed, closed, earlier });
            }
        }
        self.differing_since = differing_since;
        Ok(())
    }

    /// An end must own to every open correction since the one that it follows.
    fn take_corrections(&mut self, entry: Seq, end: &SessionEnded) -> Result<()> {
        let follows = end.follows.unwrap_or_default();
        let misstated =
            || Error::damaged(format!("line {}: entry {entry} misstates the corrections before it", entry.0));
        if follows >= entry || end.follows < self.last.replace(entry) {
            return Err(misstated());
        }
        self.closed_session_ends.extend(end.follows.filter(|follows| !self.story.is_open(*follows)));
        let open = self.story.open_corrections.range(follows.next()..entry).map(|(seq, reach)| (*seq, *reach));
        let owned = end.corrections.iter().copied();
        if !owned.clone().filter(|(seq, _)| self.story.is_open(*seq)).eq(open)
            || owned.clone().any(|(seq, reach)| seq <= follows || seq >= entry || reach > seq)
        {
            return Err(misstated());
        }
        self.corrections.extend(owned);
        Ok(())
    }

    /// Each who differs, with how it was announced and how it is replayed.
    fn of_party(&self, end: &SessionEnded, state: &State) -> Vec<(String, String, String)> {
        let mut sides = BTreeMap::<CreatureId, [Vec<String>; 2]>::new();
        let replayed = state.party_announcement();
        // The ends of older releases announce the foes too.
        let is_of_party =
            |told: &&Announced| end.covers.is_some() || state.creature(told.id).is_some_and(|who| !who.is_foe());
        let announced = end.announced.iter().filter(is_of_party);
        if announced.clone().eq(&replayed) {
            return Vec::new();
        }
        for (side, told) in announced.map(|told| (0, told)).chain(replayed.iter().map(|told| (1, told))) {
            sides.entry(told.id).or_default()[side].push(format!("{} at {}", told.condition.predicate(), told.hp));
        }
        let name = |id| {
            let name = state.anyone(id).map(|who| &who.name).or(self.names.get(&id));
            name.map_or_else(|| format!("creature {id}"), ToString::to_string)
        };
        let standing = |told: Vec<String>| if told.is_empty() { "not of the party".into() } else { list(told, "and") };
        let differing = sides.into_iter().filter(|(_, [announced, replayed])| announced != replayed);
        differing.map(|(id, [announced, replayed])| (name(id), standing(announced), standing(replayed))).collect()
    }
}

fn of_rules(end: &SessionEnded, state: &State) -> Option<(String, String, String)> {
    let (preset, rules) = (end.rules?, &state.rules);
    let settings = end.settings.0.iter().map(|ruling| (ruling, rules.settings.get(ruling.setting())));
    let differing = settings.filter(|(announced, replayed)| *announced != replayed);
    let (mut announced, mut replayed): (Vec<_>, Vec<_>) =
        differing.map(|(announced, replayed)| (announced.to_string(), replayed.to_string())).unzip();
    if preset != rules.preset {
        (announced, replayed) = (vec![preset.to_string()], vec![rules.preset.to_string()]);
    }
    (!announced.is_empty()).then(|| ("the rules".into(), list(announced, "and"), list(replayed, "and")))
}
