//! What the players are shown of one step of the story.
//!
//! An entry's view is taken apart here field by field, so no new field reaches a player until it has been given a place.

use std::{collections::BTreeSet, rc::Rc};

use super::{Audience, Guise, Openness, Secrecy, Verdict, kinds::seen_as};
use crate::{
    english::list,
    error::Result,
    history::Sort,
    ledger::Step,
    rules::{Change, Clause, CreatureId, Detail, Effect, Event, EventKind, Seq},
    views::{EffectView, EntryView, Summary, entry::Mark},
};

/// The one id that the players are given for all unseen foes. No creature has it.
pub const UNSEEN_FOES: CreatureId = CreatureId(0);

pub struct Sight {
    pub verdict: Rc<Verdict>,
    pub is_told: bool,
    /// Those that they notice. A marker in one is secret just where it is kept from them.
    pub effects: Vec<Effect>,
    /// A secret correction that has changed a sealed session here, and whom of the party it bears on.
    pub upset: Option<(Seq, Rc<BTreeSet<CreatureId>>)>,
    /// They are told only what it does.
    pub is_secret: bool,
    tells_note: bool,
}

impl Secrecy<'_> {
    pub(in crate::views) fn sight(&self, step: &Step, audience: Audience) -> Result<Sight> {
        let (verdict, hindsight) = (self.verdict(step.entry)?, self.hindsight(step.entry.seq)?);
        let tells_note = step.event.is_some_and(|event| verdict.tells_note(event, audience));
        let is_secret = verdict.is_secret() || (matches!(step.event, Some(Event::Noted(_))) && !tells_note);
        let is_gone = verdict.is_slip
            || (step.entry.record.is_undo_or_redo()
                && hindsight.seal_between(step.entry.reach(), step.entry.seq).is_none());
        let mut sight = Sight { verdict, is_told: false, effects: Vec::new(), upset: None, is_secret, tells_note };
        if is_gone {
            return Ok(sight);
        }
        sight.effects = self.noticed(step, &sight)?;
        let corrections = [step.struck_by, step.amended_by, Some(step.entry)].into_iter().flatten();
        for correction in corrections.filter(|entry| is_secret && entry.record.correction().is_some()) {
            let upset = self.upset_by(correction)?;
            sight.upset = sight.upset.or((!upset.is_empty()).then_some((correction.seq, upset)));
        }
        let is_corrected = step.event.is_none() || step.struck_by.is_some();
        sight.is_told = !is_secret
            || !sight.effects.is_empty()
            || sight.upset.is_some()
            || (is_corrected && sight.verdict.openness == Openness::Effects);
        Ok(sight)
    }

    fn noticed(&self, step: &Step, sight: &Sight) -> Result<Vec<Effect>> {
        let (mut noticed, mut unseen) = (Vec::new(), None::<usize>);
        let secret_actor = step.event.and_then(Event::actor).filter(|_| sight.is_secret);
        for effect in &step.outcome.effects {
            let Some(who) = step.state.anyone(effect.creature) else { continue };
            let (guise, mut effect) = (sight.guise(who.id, self.guise(who)), effect.clone());
            if let Detail::Marker(marker) | Detail::Save { keeps: marker, .. } = &mut effect.detail {
                marker.secret = self.keeps_marker(marker)?;
            }
            let is_struck = matches!(effect.change, Change::Damaged | Change::Killed) && !sight.is_secret;
            let betrays_actor = secret_actor == Some(who.id) && effect.change == Change::RestBroken;
            match (guise, unseen) {
                _ if betrays_actor || seen_as(&effect, guise > Guise::Party).is_none() => {}
                (Guise::Party | Guise::Foe, _) => noticed.push(effect),
                // The players know of an unseen foe only when they strike it.
                (Guise::Unseen, _) if !is_struck => {}
                (Guise::Unseen, None) => {
                    unseen = Some(noticed.len());
                    noticed.push(effect);
                }
                // One stands for them all, and falls only if they all do.
                (Guise::Unseen, Some(index)) if noticed[index].changes_condition() => noticed[index] = effect,
                (Guise::Unseen, Some(_)) => {}
            }
        }
        Ok(noticed)
    }
}

impl Sight {
    /// What creature `id` is to the players in this entry, where the state in hand makes it `own`.
    pub fn guise(&self, id: CreatureId, own: Guise) -> Guise {
        match self.verdict.foes.binary_search_by_key(&id, |foe| foe.id) {
            Ok(_) if self.verdict.is_revealed => Guise::Foe,
            Ok(index) => own.max(self.verdict.foes[index].guise),
            Err(_) => own,
        }
    }

    pub fn tells_source(&self) -> bool {
        self.verdict.openness >= Openness::Note
    }

    /// What is left of `view`, whose effects are those of this sight.
    pub fn redact(&self, view: EntryView, step: &Step, is_unseen: impl Fn(CreatureId) -> bool) -> EntryView {
        let EntryView {
            entry,
            kind,
            sort,
            time,
            author,
            session,
            clock,
            when,
            text,
            actor,
            source,
            roll,
            note,
            overridden,
            effects,
            conflicts: _,
            struck,
            amended,
            earlier_change,
            was: _,
            inserted,
            disputes,
            told_by_effects,
            passes_time,
            is_brief,
            is_aside,
            secret: _,
            withheld: _,
            upset: _,
        } = view;
        let is_open = self.verdict.openness == Openness::Everything;
        let mark = |mark: Mark| Mark { reason: mark.reason.filter(|_| is_open), ..mark };
        let is_blank = self.is_secret && step.event.is_some() && effects.is_empty();
        let (kind, sort) = if is_blank { ("secret", Sort::Event(EventKind::Noted)) } else { (kind, sort) };
        // The figures and names that a revealed entry holds are in its headline, and in no effect.
        let needs_headline =
            self.upset.is_some() || (self.verdict.is_revealed && effects.iter().any(|view| view.is_foe));
        let is_withheld = |id: &CreatureId| {
            is_unseen(*id) || (self.is_secret && self.effects.iter().all(|seen| seen.creature != *id))
        };
        let named = self.verdict.named.iter().copied();
        let mut view = EntryView {
            entry,
            kind,
            sort,
            time,
            author,
            session,
            clock,
            when,
            text,
            actor: actor.filter(|_| !self.is_secret),
            source: source.filter(|_| self.tells_source()),
            roll: roll.filter(|_| is_open),
            note: note.filter(|_| self.tells_note),
            overridden: overridden.filter(|_| is_open),
            told_by_effects: (told_by_effects || self.is_secret) && !effects.is_empty() && !needs_headline,
            effects: effects.into_iter().map(|view| self.redact_effect(view)).collect(),
            conflicts: Vec::new(),
            struck: struck.map(mark),
            amended: amended.map(mark),
            earlier_change: earlier_change.map(mark),
            was: None,
            inserted: inserted.map(mark),
            disputes,
            passes_time: passes_time && !is_blank,
            is_brief: is_brief && !self.is_secret,
            is_aside,
            secret: false,
            withheld: named
                .chain(step.outcome.effects.iter().map(|effect| effect.creature))
                .filter(is_withheld)
                .collect(),
            upset: self.upset.iter().flat_map(|(_, party)| party.iter().copied()).collect(),
        };
        view.text = self.headline(&view, step).unwrap_or(view.text);
        view
    }

    /// What is said in place of the entry's own headline, where that would tell too much.
    fn headline(&self, view: &EntryView, step: &Step) -> Option<String> {
        match (&self.upset, step.entry.record.correction().filter(|_| step.event.is_none())) {
            (Some((correction, party)), _) => {
                let names = list(party.iter().filter_map(|id| Some(&step.state.anyone(*id)?.name)), "and");
                let whom = if names.is_empty() { "the party" } else { &names };
                Some(format!(
                    "What befell {whom} is not as it was sealed: a hidden entry, added later ({correction}), changed this"
                ))
            }
            _ if self.verdict.openness == Openness::Everything => None,
            (None, Some(correction)) => Some(format!("Corrects {}", correction.target())),
            _ if !self.is_secret => None,
            _ if view.effects.is_empty() => Some("A hidden entry".into()),
            _ => Some(Vec::from_iter(view.clone().folded().summaries().iter().map(Summary::sentence)).join("; ")),
        }
    }

    fn redact_effect(&self, mut view: EffectView) -> EffectView {
        view.change = seen_as(&view.effect, view.is_foe).unwrap_or(view.change);
        view.roll.take_if(|_| !self.tells_source());
        if view.is_unseen {
            view.creature = UNSEEN_FOES;
        }
        // A clause can name a secret marker's doing, and a setting that mattered bounds a foe's hit points.
        let is_kept = view.effect.marker().is_some_and(|marker| marker.secret);
        if view.change != view.effect.change || (view.clause == Clause::Blocks && is_kept) || view.is_foe {
            (view.clause, view.project_ruling) = (view.change.clause(), false);
            view.settings.clear();
        }
        view
    }
}
