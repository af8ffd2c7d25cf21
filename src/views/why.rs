//! How a creature came to be as it is.

use crate::rules::Dating;
use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Audience, CreatureStatus, EffectView, Enacting, EntryView, Narrator, Side,
    audit::alternatives,
    effect::RulingView,
    look_back::{look_back, stretch},
    narrator::override_reason,
    secrecy::{Guise, Secrecy},
    status::with_handles,
    wording::{deed::hit_dice, when::Frame},
};
use crate::{
    english::{list, quoted},
    error::{Error, Result},
    history::Sort,
    ledger::{Ledger, Replay, Shadow, Step, Variant, Viewpoint},
    rules::{
        Among, Change, Condition, Creature, CreatureId, Event, EventKind, GameTime, Refusal, Roster, Ruling, Seq,
        Setting, State, Vitals, Who,
    },
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct Why {
    pub entry: Seq,
    pub clock: GameTime,
    pub creature: CreatureStatus,
    /// It is off the roster, and shown as it left.
    pub dismissed: bool,
    pub trail: Vec<Link>,
    /// The settings that bore on the trail.
    pub rulings: Vec<RulingView>,
    /// The other readings of those that, held from the trail's start, would leave it otherwise.
    pub otherwise: Vec<Otherwise>,
    #[serde(skip)]
    dating: Dating,
}

/// An entry as it bears on the creature, or a run of entries that each did the same.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Link {
    #[serde(flatten)]
    pub entry: EntryView,
    /// The last entry of the run.
    pub through: Seq,
    pub scene: Scene,
    #[serde(skip)]
    position: Seq,
}

/// What a round's number is counted within.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Scene {
    pub session: Option<u32>,
    /// Absent where the entry is told by its date, and not by its round.
    pub day: Option<u64>,
    #[serde(skip)]
    dating: Dating,
    /// The entry that started the battle in progress.
    pub battle: Option<Seq>,
    pub battle_title: Option<String>,
}

impl Scene {
    fn differs_from(&self, earlier: &Self) -> bool {
        (self.session, self.battle) != (earlier.session, earlier.battle)
            || (self.day.is_some() && self.day != earlier.day)
    }

    fn of(step: &Step, narrator: &Narrator) -> Result<Self> {
        Ok(Self {
            session: step.session,
            day: Frame::of(step.state).round(step.state.clock).map(|_| step.state.rules.round().at(step.began).day()),
            dating: narrator.dating().clone(),
            battle: step.state.battle.as_ref().map(|battle| battle.entry),
            battle_title: narrator.battle_title(step.state)?,
        })
    }
}

/// "Session 3, day 26, in the battle begun in #50".
impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let battle = self.battle.map(|entry| match &self.battle_title {
            Some(title) => format!("in the battle \"{title}\""),
            None => format!("in the battle begun in {entry}"),
        });
        let parts = [
            self.session.map(|session| format!("session {session}")),
            self.day.map(|day| self.dating.day(day)),
            battle,
        ];
        let mut text = parts.into_iter().flatten().reduce(|text, part| text + ", " + &part).unwrap_or("later".into());
        text[..1].make_ascii_uppercase();
        f.write_str(&text)
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Otherwise {
    pub key: &'static str,
    pub value: String,
    pub outcome: Side,
    #[serde(flatten)]
    pub enacting: Enacting,
}

impl Why {
    /// With no other readings. `links` go back at least to the trail's start.
    fn new(entry: Seq, state: &State, who: &Creature, mut links: Vec<Link>, all: bool) -> Self {
        links.drain(..trail_start(&links, all).unwrap_or(0));
        let (trail, dismissed) = (fold_runs(links), state.creature(who.id).is_none());
        let mut creature = CreatureStatus::new(state, who);
        creature.next.take_if(|_| dismissed);
        let mut rulings = Vec::new();
        for ruling in trail.iter().flat_map(|link| &link.entry.effects).flat_map(|view| &view.settings) {
            if !rulings.contains(ruling) {
                rulings.push(ruling.clone());
            }
        }
        Self {
            entry,
            clock: state.now(),
            creature,
            dismissed,
            trail,
            rulings,
            otherwise: Vec::new(),
            dating: Dating::default(),
        }
    }

    /// "Aldric is dead at -10 of 20 (day 1, 00:08)."
    pub fn verdict(&self) -> String {
        let CreatureStatus { name, hp, max_hp, condition, .. } = &self.creature;
        let standing = format!("{} at {hp} of {max_hp}", condition.predicate());
        let reminders: String = self.creature.reminders().iter().map(|reminder| format!("; {reminder}")).collect();
        match self.dismissed {
            true => format!("{name} left the roster {standing}."),
            false => format!("{name} is {standing} ({}){reminders}.", self.dating.instant(self.clock)),
        }
    }

    /// The rulings in force, what other readings would give, and what † means.
    pub fn closing_words(&self) -> Vec<String> {
        let rulings = self.rulings.iter().map(|ruling| format!("{ruling} (set in {})", ruling.set_in));
        let noun = if self.rulings.len() == 1 { "Ruling" } else { "Rulings" };
        let in_force = (!self.rulings.is_empty()).then(|| format!("{noun} in force then: {}.", list(rulings, "and")));
        let others = self.otherwise.iter().map(|Otherwise { key, value, outcome, .. }| {
            let Vitals { hp, condition, subdual, burns, death_saves, .. } = outcome.vitals;
            let besides = [(subdual, "subdual"), (burns, "in burns")].into_iter().filter(|(points, _)| *points > 0);
            let besides = besides.map(|(points, sort)| format!("{points} {sort}"));
            let dice = outcome
                .hit_dice_left
                .filter(|left| Some(*left) != self.creature.hit_dice_left)
                .map(|left| format!("{} left", hit_dice(left)));
            let besides = list(besides.chain(death_saves.map(|saves| saves.to_string())).chain(dice), "and");
            let with = if besides.is_empty() { "" } else { ", with " };
            format!(
                "Under {key}={value}, {} would be {} at {hp}{with}{besides}.",
                self.creature.name,
                condition.predicate()
            )
        });
        let dagger = EffectView::footnote(self.trail.iter().flat_map(|link| &link.entry.effects));
        in_force.into_iter().chain(others).chain(dagger.map(String::from)).collect()
    }

    /// The scene of the trail's link `index`, where the trail has several and this one is new.
    pub fn new_scene(&self, index: usize) -> Option<&Scene> {
        let scene = &self.trail[index].scene;
        let is_new = match index.checked_sub(1) {
            Some(previous) => scene.differs_from(&self.trail[previous].scene),
            None => {
                *scene != Scene::default()
                    && self.trail.windows(2).any(|pair| pair[1].scene.differs_from(&pair[0].scene))
            }
        };
        is_new.then_some(scene)
    }

    /// The settings that bore on `link`, of those that decide the outcome.
    pub fn decisive_in<'a>(&'a self, link: &'a Link) -> impl Iterator<Item = &'a RulingView> {
        let bore = |ruling: &&RulingView| link.entry.effects.iter().any(|effect| effect.settings.contains(ruling));
        self.rulings.iter().filter(|ruling| self.otherwise.iter().any(|other| other.key == ruling.key)).filter(bore)
    }
}

impl Link {
    /// "#15", or "#15-20".
    pub fn numbers(&self) -> String {
        if self.through == self.entry.entry {
            self.through.to_string()
        } else {
            format!("{}-{}", self.entry.entry, self.through.0)
        }
    }
}

/// Back to when the creature was last whole or, with `all`, to its arrival.
///
/// The players get no other readings of the rules, since a replay under those would reckon with secrets.
pub fn why(ledger: &Ledger, viewpoint: Viewpoint, named: &Who, all: bool, audience: Audience) -> Result<Why> {
    let (replay, narrator) = stretch(ledger, viewpoint.end, viewpoint, audience)?;
    let state = replay.finish()?;
    let who = match &narrator.secrecy {
        Some(secrecy) => one_of_the_party(ledger, viewpoint, &state, secrecy, named)?,
        None => ledger.find_anyone(viewpoint, named)?,
    };
    let pick = |narrator: &Narrator, step: &Step| link(narrator, step, &who);
    let links = look_back(ledger, viewpoint, Seq::ZERO, audience, pick, |links| trail_start(links, all).is_some())?;
    let mut why = Why { dating: ledger.dating()?, ..Why::new(viewpoint.end, &state, &who, links, all) };
    if audience != Audience::Master {
        return Ok(why);
    }
    why.creature.handle = with_handles(&state, vec![&who]).remove(0).handle.filter(|_| !why.dismissed);
    let start = why.trail.first().map_or(viewpoint.end, |link| link.position.back(1));
    why.otherwise = other_readings(ledger, viewpoint, start, who.id, alternatives(&state.rules))?;
    // A setting can also matter through an effect that it prevents, which no effect cites.
    for setting in Setting::of(state.rules.family) {
        let key = setting.key();
        if why.otherwise.iter().any(|other| other.key == key) && why.rulings.iter().all(|ruling| ruling.key != key) {
            why.rulings.push(RulingView::new(&state.rules, setting));
        }
    }
    Ok(why)
}

/// The trail that the open entries of a players' archive give, where `replay` runs through them up to `end`.
pub(super) fn from_open_rows<'a>(
    replay: impl Fn() -> Replay<'a>,
    end: Seq,
    narrator: &Narrator,
    named: &Who,
) -> Result<Why> {
    let state = replay().finish()?;
    let known = Roster::from_iter(state.roster.everyone().into_iter().chain(state.departed()).cloned());
    let who = state.find_one(named, Among::Everyone).or_else(|_| known.find_one(named, Among::Everyone))?;
    let (mut replay, mut links) = (replay(), Vec::new());
    while let Some(step) = replay.advance()? {
        links.extend(link(narrator, &step, who)?);
    }
    // A foe whose arrival is closed is missing from this replay, which is no fault of the entries that name it.
    links.iter_mut().for_each(|link| link.entry.conflicts.clear());
    Ok(Why::new(end, &state, who, links, false))
}

/// A foe is refused in the same words as nobody at all, so that the answer names none who is unseen.
fn one_of_the_party(
    ledger: &Ledger,
    viewpoint: Viewpoint,
    state: &State,
    secrecy: &Secrecy,
    named: &Who,
) -> Result<Creature> {
    let party = Roster::from_iter(secrecy.party(state)?);
    let other = match party.find_one(named, Among::Everyone) {
        Ok(who) => return Ok(who.clone()),
        Err(Refusal::Unknown { .. }) => ledger.find_anyone(viewpoint, named).ok(),
        Err(refusal) => return Err(refusal.into()),
    };
    match other.filter(|who| secrecy.guise(who) == Guise::Party) {
        Some(who) => secrecy.as_seen(&who),
        None => Err(Error::refused(format!(
            "the players are told only of the party, and {} is not one of them",
            quoted(&named.to_string())
        ))),
    }
}

/// The first wound, or else the mark behind it: a poison was given before it did any harm. A save in that round goes with it.
fn trail_start(links: &[Link], all: bool) -> Option<usize> {
    let (mut is_at_first_wound, mut unexplained) = (false, Vec::new());
    let start = links.iter().rposition(|link| {
        for EffectView { effect, marker, .. } in link.entry.effects.iter().rev() {
            match effect.change {
                Change::Arrived => return true,
                Change::Marked => unexplained.retain(|name| Some(*name) != marker.as_ref()),
                _ if effect.after.hp < effect.before.hp || effect.after.condition == Condition::Dead => {
                    unexplained.extend(marker)
                }
                _ => {}
            }
            is_at_first_wound |= !all && effect.before.is_whole() && !effect.after.is_whole();
        }
        is_at_first_wound && unexplained.is_empty()
    })?;
    let led_to_it =
        |link: &&Link| link.entry.sort == Sort::Event(EventKind::Saved) && link.entry.clock == links[start].entry.clock;
    Some(start - links[..start].iter().rev().take_while(led_to_it).count())
}

fn link(narrator: &Narrator, step: &Step, who: &Creature) -> Result<Option<Link>> {
    let Some(event) = step.event else { return Ok(None) };
    let is_named = event.targets().contains(&who.id) && !matches!(event, Event::Checked(_));
    // Time that was struck or amended mattered to anyone who had healing or bleeding to do.
    let is_corrected_time = step.struck_by.or(step.amended_by).is_some_and(|by| !by.record.is_undo_or_redo())
        && step.entry.record.event().is_some_and(|event| event.length().is_some())
        && step.state.creature(who.id).is_some_and(|then| then.is_hurt() && !then.is_dead());
    let bears = is_named
        || is_corrected_time
        || (step.amended_by.is_some() && step.entry.record.event().is_some_and(|was| was.targets().contains(&who.id)))
        || (event.actor() == Some(who.id) && override_reason(step).is_some())
        || step.outcome.effects.iter().any(|effect| effect.creature == who.id)
        || step.outcome.conflicts.iter().any(|conflict| conflict.creature == who.id);
    let may_upset = narrator.secrecy.is_some() && (step.inserted || step.struck_by.or(step.amended_by).is_some());
    let Some(mut entry) = (if bears || may_upset { narrator.tell(step)? } else { None }) else { return Ok(None) };
    if !(entry.upset.contains(&who.id) || (bears && !entry.withheld.contains(&who.id))) {
        return Ok(None);
    }
    entry.effects.retain(|view| view.creature == who.id && !(view.change == Change::ScarDue && who.is_dead()));
    entry.conflicts.retain(|conflict| conflict.creature == who.id || event.actor() == Some(conflict.creature));
    Ok(Some(Link {
        through: entry.entry,
        scene: Scene::of(step, narrator)?,
        position: step.position,
        entry: entry.folded(),
    }))
}

/// Six `round` entries that each cost a point are one line, unless something was said of one.
fn fold_runs(links: Vec<Link>) -> Vec<Link> {
    let mut folded: Vec<Link> = Vec::new();
    for mut link in links {
        if let Some(run) =
            folded.last_mut().filter(|run| run.entry.remarks().is_empty() && link.entry.remarks().is_empty())
            && (run.scene.session, run.scene.battle) == (link.scene.session, link.scene.battle)
            && let Some(last) = run.entry.effects.iter_mut().rfind(|view| view.change != Change::ScarDue)
            && link.entry.effects.first().is_some_and(|next| last.absorb(next))
        {
            run.through = link.through;
            run.entry.effects.extend(link.entry.effects.drain(1..));
        } else {
            folded.push(link);
        }
    }
    folded
}

fn other_readings(
    ledger: &Ledger,
    viewpoint: Viewpoint,
    start: Seq,
    id: CreatureId,
    readings: Vec<Ruling>,
) -> Result<Vec<Otherwise>> {
    let mut replay = ledger.replay(start, viewpoint, &Variant::default())?.remembering(|who| who.id == id);
    replay.run_to(start)?;
    let mut shadows: Vec<_> =
        readings.iter().map(|ruling| Shadow::holding_to(ruling, replay.state(), viewpoint)).collect();
    while replay.lead(&mut shadows)?.is_some() {}
    let (actual, head) = (Side::of(replay.state(), id), ledger.head()?);
    let differing = readings.iter().zip(&shadows).filter_map(|(ruling, shadow)| {
        let outcome = Side::of(&shadow.state, id)
            .filter(|outcome| actual.as_ref().is_some_and(|actual| matters(actual, outcome)))?;
        let enacting = Enacting::reading(ruling, start, viewpoint, head);
        Some(Otherwise { key: ruling.setting().key(), value: ruling.value(), outcome, enacting })
    });
    Ok(differing.collect())
}

/// Whether the outcomes differ. To the dead, another figure makes no difference.
fn matters(actual: &Side, other: &Side) -> bool {
    (actual.vitals, actual.hit_dice_left) != (other.vitals, other.hit_dice_left)
        && [actual, other].iter().any(|side| side.vitals.condition != Condition::Dead)
}
