//! The game master's word: what a replay of the open entries needs, and no open row proves.

use std::{
    collections::{BTreeMap, HashSet},
    sync::{Arc, Mutex, PoisonError},
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::story::Story;
use crate::{
    error::Result,
    history::Entry,
    ledger::{Ledger, Viewpoint},
    rules::{
        CreatureId, Die, Event, Name, Preset, Rulings, Seq,
        event::{Added, BattleEnded, Mark, Sheet, Titled},
        limits::Text,
    },
    views::secrecy::{Guise, Secrecy, Verdict},
};

/// A line that follows the entries in the players' archive.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "word", rename_all = "snake_case", deny_unknown_fields)]
pub enum Word {
    /// The name of a foe that was seen.
    Foe { id: CreatureId, name: Name },
    /// What is replayed for an entry: the arrival of some of the party, or the start or end of a battle.
    StandIn {
        entry: Seq,
        /// Where it takes effect, which is earlier than its number if it was inserted.
        position: Seq,
        event: Box<Event>,
        /// The correction that has struck it.
        until: Option<Seq>,
    },
    /// How a derived die fell.
    Die { die: Die, face: u32 },
    /// The first entry, without its seed. This is the last line.
    Rules { rules: Preset, settings: Rulings, title: Option<Text> },
}

/// Follows a ledger's entries in order, says which are open, and gathers the word that those need.
pub struct Testimony<'a> {
    ledger: &'a Ledger,
    secrecy: Secrecy<'a>,
    head: Seq,
    session_ends: Vec<Seq>,
    /// Up to the last session's end, with `None` for a closed one.
    entries: Vec<Option<Entry>>,
    foes: BTreeMap<CreatureId, Name>,
    /// Those whose sheets the players have, from an open row or a stand-in.
    known: HashSet<CreatureId>,
    stand_ins: Vec<Word>,
    begun: Option<(Word, u64)>,
}

impl<'a> Testimony<'a> {
    pub fn new(ledger: &'a Ledger, head: Seq) -> Result<Self> {
        let (secrecy, session_ends) = (Secrecy::new(ledger), ledger.session_ends(head)?);
        let (entries, foes, known, stand_ins, begun) = Default::default();
        Ok(Self { ledger, secrecy, head, session_ends, entries, foes, known, stand_ins, begun })
    }

    /// Takes the next entry, and tells whether its row is open.
    pub fn admit(&mut self, entry: Entry) -> Result<bool> {
        let is_open = self.secrecy.row_is_open(&entry)?;
        if let Some(event) = entry.record.event() {
            let verdict = self.secrecy.verdict(&entry)?;
            let is_named = |guise| verdict.is_revealed || (guise == Guise::Foe && !verdict.is_secret());
            self.foes
                .extend(verdict.foes.iter().filter(|foe| is_named(foe.guise)).map(|foe| (foe.id, foe.name.clone())));
            self.known.extend(event.sheets().iter().filter(|_| is_open).map(|sheet| sheet.id));
            if let Event::Begun(begun) = event {
                let rules =
                    Word::Rules { rules: begun.rules, settings: begun.settings.clone(), title: begun.title.clone() };
                self.begun = Some((rules, begun.seed));
            } else if !verdict.is_slip && (!is_open || matches!(event, Event::Edited(_))) {
                self.consider(&entry, event, &verdict, is_open)?;
            }
        }
        if self.session_ends.last().is_some_and(|last| entry.seq <= *last) {
            self.entries.push(is_open.then_some(entry));
        }
        Ok(is_open)
    }

    /// Gives the word that a replay needs in place of `event`, if `version` is the one that stands and any is needed.
    fn consider(&mut self, version: &Entry, event: &Event, verdict: &Verdict, is_open: bool) -> Result<()> {
        let joins_party =
            matches!(event, Event::Edited(edit) if edit.ally == Some(true) && !self.known.contains(&edit.target));
        let brings_party = event.sheets().iter().any(|sheet| !sheet.is_foe());
        if !(joins_party
            || (!is_open && (brings_party || matches!(event, Event::BattleStarted(_) | Event::BattleEnded(_)))))
        {
            return Ok(());
        }
        let original = self.ledger.original(version, self.head)?;
        let timeline = self.ledger.timeline(original.reach().back(1), self.head, self.head, &[])?;
        let (entry, until) = (original.seq, timeline.struck_by(&original).map(|by| by.seq));
        let horizon = until.map_or(self.head, |until| until.back(1));
        let stands = self.ledger.amendment(&original, horizon)?.map_or(entry, |amendment| amendment.seq) == version.seq;
        let was_sealed = until.is_none_or(|until| self.session_ends.iter().any(|end| (entry..until).contains(end)));
        if !(stands && was_sealed) {
            return Ok(());
        }
        let position = timeline.position(entry);
        let mut sheets: Vec<_> = event.sheets().iter().filter(|sheet| !sheet.is_foe()).cloned().collect();
        sheets.retain(|sheet| verdict.foes.iter().all(|foe| foe.id != sheet.id));
        for sheet in &mut sheets {
            sheet.markers = self.seen_marks(std::mem::take(&mut sheet.markers), entry)?;
        }
        if let (true, [id]) = (joins_party, event.targets()) {
            sheets.extend(self.sheet_on_joining(*id, Viewpoint::as_recorded(horizon).upto(position))?);
        }
        // No rule reads these, and a foe's may tell what it was before it joined.
        for sheet in &mut sheets {
            (sheet.ac, sheet.xp, sheet.statistics, sheet.same_statistics) = (None, None, None, false);
            (sheet.roll, sheet.count_roll) = (None, None);
        }
        self.known.extend(sheets.iter().filter(|_| until.is_none()).map(|sheet| sheet.id));
        let event = match event {
            Event::BattleStarted(_) => Event::BattleStarted(Titled { title: None }),
            Event::BattleEnded(_) => Event::BattleEnded(BattleEnded::default()),
            _ if sheets.is_empty() => return Ok(()),
            _ => Event::Added(Added { creatures: sheets, note: None, group: None }),
        };
        self.stand_ins.push(Word::StandIn { entry, position: position.min(entry), event: event.into(), until });
        Ok(())
    }

    fn seen_marks(&self, marks: Vec<Mark>, entry: Seq) -> Result<Vec<Mark>> {
        let mut seen = Vec::new();
        for mark in marks {
            if !self.secrecy.keeps_mark(&mark.name, mark.secret, entry)? {
                seen.push(mark);
            }
        }
        Ok(seen)
    }

    /// The sheet of a foe that has just come over to the party, with nothing of how it stood before.
    fn sheet_on_joining(&self, id: CreatureId, viewpoint: Viewpoint) -> Result<Option<Sheet>> {
        let state = self.ledger.state(viewpoint)?;
        let Some(who) = state.creature(id).filter(|who| !who.is_foe()) else { return Ok(None) };
        let (Some(mut sheet), who) = (self.ledger.sheet(id, viewpoint.horizon)?, self.secrecy.as_seen(who)?) else {
            return Ok(None);
        };
        sheet.markers.retain(|mark| mark.length.is_none() && who.marker(mark.name.key()).is_some());
        Ok(Some(Sheet {
            ally: who.ally,
            level: i64::from(who.level).try_into()?,
            max_hp: i64::from(who.max_hp).try_into()?,
            hp: i64::from(who.hp).try_into().ok(),
            fatal: who.is_dead(),
            at_zero: who.at_zero,
            con: who.con,
            con_mod: who.con_mod,
            resists: who.own_defences.resists.to_vec(),
            immune: who.own_defences.immune.to_vec(),
            vulnerable: who.own_defences.vulnerable.to_vec(),
            class: who.class,
            name: who.name,
            ..sheet
        }))
    }

    /// The word, in the order in which it is written. Its dice are those that the players' own replay will call for.
    pub fn finish(self) -> Result<Vec<Word>> {
        let Some((rules, seed)) = self.begun else { return Ok(Vec::new()) };
        let faces = Arc::new(Mutex::new(BTreeMap::new()));
        let noted = Arc::clone(&faces);
        let note = move |die: &Die| {
            *noted.lock().unwrap_or_else(PoisonError::into_inner).entry(die.clone()).or_insert_with(|| die.face(seed))
        };
        let mut word = self.stand_ins;
        word.push(rules);
        Story::new(self.entries, &word, note)?.each_session_end(u64::MAX, |_, _, _| Ok(()))?;
        let faces = std::mem::take(&mut *faces.lock().unwrap_or_else(PoisonError::into_inner));
        let foes = self.foes.into_iter().map(|(id, name)| Word::Foe { id, name });
        Ok(foes.chain(faces.into_iter().map(|(die, face)| Word::Die { die, face })).chain(word).collect())
    }
}
