//! How everybody stands.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{
    OrderView, Place,
    secrecy::Secrecy,
    wording::{marker, when::Frame},
};
use crate::{
    english::count,
    error::Result,
    ledger::{Ledger, Viewpoint},
    rules,
    rules::{
        Among, AtZero, Condition, Creature, CreatureId, DamageType, Dating, DeathSaves, Due, GameTime, Handles, Kind,
        Marker, Offer, RoundLength, Rounds, Seq, State, Upcoming, Who,
    },
    store::Seal,
};

/// A campaign at one point, as `status --json` gives it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Status {
    /// The last entry read.
    pub entry: u32,
    /// Game time, in rounds from the start.
    pub clock: u64,
    /// The date in the game, if the campaign has a calendar.
    pub game_date: Option<String>,
    /// The seal of the last entry read.
    pub seal: Seal,
    /// The campaign's title.
    pub title: Option<String>,
    /// The session in progress.
    pub session: Option<u32>,
    /// The title of the battle in progress, which is empty if it was given none.
    pub battle: Option<String>,
    /// The round of that battle.
    pub round: Option<u64>,
    /// The roster. The dead are on it until dismissed.
    pub creatures: Vec<CreatureStatus>,
    /// The order of the fight, from the first to go. Empty unless initiative has been given.
    pub order: Vec<Place>,
    /// The ids of those whose turn is under way.
    pub turn: Vec<u32>,
    /// The ids of those whose turn comes next.
    pub next_turn: Vec<u32>,
    /// Text shows the monsters of earlier fights too.
    #[serde(skip)]
    pub(crate) lists_all: bool,
    /// How many monsters of earlier fights are left out of `creatures`.
    #[serde(skip)]
    pub(crate) left_out: usize,
    #[serde(skip)]
    pub(crate) now: GameTime,
    #[serde(skip)]
    pub(crate) dating: Dating,
}

/// One creature on the roster.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CreatureStatus {
    /// Stays the same through renaming and corrections.
    pub id: u32,
    /// Its present name.
    pub name: String,
    /// Character or monster.
    pub kind: Kind,
    /// A monster that stands with the party.
    pub ally: bool,
    /// A short word that means it alone when typed. Only `status` gives it.
    pub handle: Option<String>,
    /// Its level, or a monster's Hit Dice.
    pub level: i32,
    /// Hit points, without temporary ones.
    pub hp: i32,
    /// Hit points when whole.
    pub max_hp: i32,
    /// Temporary hit points.
    pub temp_hp: i32,
    /// Given under the Cyllian rules only.
    pub vitality: Option<i32>,
    /// The highest hit points at which it dies.
    pub death_line: i32,
    /// How it is doing.
    pub condition: Condition,
    /// The game master has yet to record a scar, or none.
    pub scar_due: bool,
    /// It rests however time passes.
    pub bedrest: bool,
    /// False for a monster left behind by an earlier fight.
    pub in_play: bool,
    /// What becomes of it at 0.
    pub at_zero: AtZero,
    /// Its lasting states, in the order placed.
    pub markers: Vec<MarkerStatus>,
    /// Points of stunning. While they are at least its hit points, it is unconscious.
    pub subdual: i32,
    /// How many of its missing hit points no marker can heal.
    pub burns: i32,
    /// Armour class, as printed.
    pub ac: Option<String>,
    /// Experience points for defeating it.
    pub xp: Option<i32>,
    /// The types of damage that it halves, by its sheet or by a marker.
    pub resists: Vec<DamageType>,
    /// The types that do nothing to it.
    pub immune: Vec<DamageType>,
    /// The types that it doubles.
    pub vulnerable: Vec<DamageType>,
    /// Its tallies, in fifth edition. Both are 0 unless it is dying.
    pub death_saves: Option<DeathSaves>,
    /// How many Hit Dice it can still spend, in fifth edition.
    pub hit_dice_left: Option<i32>,
    /// Their size.
    pub hit_die: Option<i32>,
    /// A short rest is just over, and it has dice to spend on its wounds.
    pub may_spend: bool,
    /// What its maximum has lost until a long rest.
    pub withered: i32,
    /// What happens to it next, if nothing intervenes.
    pub next: Option<Next>,
    /// Its family has hit points below 0, for which a bar must keep room.
    #[serde(skip)]
    pub(crate) goes_below_zero: bool,
}

/// A lasting state on a creature.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MarkerStatus {
    /// What it is called.
    pub name: String,
    /// How long until it runs out, if it does.
    pub rounds: Option<u64>,
    /// Its bearer cannot act.
    pub helpless: bool,
    /// Its bearer dies when it runs out.
    pub fatal: bool,
    /// The players are not shown it.
    pub secret: bool,
    /// In words, with the time left. The wording may change.
    pub text: String,
}

impl MarkerStatus {
    fn new(borne: &Marker, now: GameTime) -> Self {
        let &Marker { helpless, fatal, secret, .. } = borne;
        let (name, rounds) = (borne.name.to_string(), borne.until.map(|until| (until - now.rounds).0));
        Self { name, rounds, helpless, fatal, secret, text: marker::brief(borne, now) }
    }
}

/// The next thing due to a creature.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Next {
    /// How long until it happens.
    pub rounds: u64,
    /// It happens then only if the creature rests.
    pub needs_rest: bool,
    /// In words, such as "dead in 3 rounds". The wording may change.
    pub text: String,
    #[serde(skip)]
    pub(crate) wants_aid: bool,
}

/// Those that `who` names or else, for a screen, those of the present fight and the one just over.
pub fn status(ledger: &Ledger, viewpoint: Viewpoint, who: &[Who]) -> Result<Status> {
    Ok(RollCall::new(ledger, viewpoint, who, false)?.status)
}

/// The status for a screen, with whichever of `also` are on the roster, however long ago they fought.
pub fn status_including(ledger: &Ledger, viewpoint: Viewpoint, also: &[CreatureId]) -> Result<Status> {
    let RollCall { status, state, reversed } = RollCall::new(ledger, viewpoint, &[], false)?;
    let listed = state.roster.those(state.roster.recent().map(|who| who.id).chain(also.iter().copied()));
    Ok(Status {
        left_out: state.roster.len() - listed.len(),
        creatures: as_disclosed(&state, listed, &reversed),
        ..status
    })
}

/// A status that is worked out in full only if it is wanted in full, as JSON is.
pub struct RollCall {
    pub status: Status,
    state: State,
    /// The markers that have been hidden or revealed since they were placed.
    reversed: Vec<Marker>,
}

impl RollCall {
    pub fn new(ledger: &Ledger, viewpoint: Viewpoint, who: &[Who], all: bool) -> Result<Self> {
        let state = ledger.state(viewpoint)?;
        let mut status = Status::new(ledger, &state, viewpoint.end, [])?;
        let creatures = if all && who.is_empty() { state.roster.everyone() } else { chosen(&state, who)? };
        let reversed = Secrecy::new(ledger).reversed_markers(&creatures)?;
        status.creatures = as_disclosed(&state, creatures, &reversed);
        status.lists_all = all || !who.is_empty();
        status.left_out = if status.lists_all { 0 } else { state.roster.len() - status.creatures.len() };
        Ok(Self { status, state, reversed })
    }

    pub fn in_full(&self) -> Cow<'_, Status> {
        match self.status.left_out {
            0 => Cow::Borrowed(&self.status),
            _ => Cow::Owned(Status {
                creatures: as_disclosed(&self.state, self.state.roster.everyone(), &self.reversed),
                left_out: 0,
                ..self.status.clone()
            }),
        }
    }
}

impl Serialize for RollCall {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.in_full().serialize(serializer)
    }
}

/// With each marker secret just if it is now kept from the players.
fn as_disclosed(state: &State, creatures: Vec<&Creature>, reversed: &[Marker]) -> Vec<CreatureStatus> {
    let mut statuses = with_handles(state, creatures.clone());
    for (status, who) in statuses.iter_mut().zip(creatures).filter(|_| !reversed.is_empty()) {
        for (told, marker) in
            status.markers.iter_mut().zip(&who.markers).filter(|(_, marker)| reversed.contains(marker))
        {
            *told = MarkerStatus::new(&Marker { secret: !marker.secret, ..marker.clone() }, state.now());
        }
    }
    statuses
}

pub(super) fn with_handles(state: &State, creatures: Vec<&Creature>) -> Vec<CreatureStatus> {
    let handles = Handles::of(state);
    creatures
        .into_iter()
        .map(|who| CreatureStatus { handle: Some(handles.shortest(who)), ..CreatureStatus::new(state, who) })
        .collect()
}

pub(super) fn chosen<'a>(state: &'a State, who: &[Who]) -> Result<Vec<&'a Creature>> {
    if who.is_empty() {
        return Ok(state.roster.recent().collect());
    }
    let among = |among| state.find_all(who, among);
    Ok(among(Among::Living).or_else(|_| among(Among::Everyone))?)
}

impl Status {
    pub(crate) fn new<'a>(
        ledger: &Ledger,
        state: &State,
        entry: Seq,
        creatures: impl IntoIterator<Item = &'a Creature>,
    ) -> Result<Self> {
        let dating = ledger.dating()?;
        let (battle, OrderView { order, turn, next_turn }) = (state.battle.as_ref(), OrderView::new(state));
        Ok(Self {
            order,
            turn,
            next_turn,
            entry: entry.0,
            clock: state.clock.0,
            game_date: dating.date(state.now().day()),
            dating,
            seal: ledger.seal(entry)?,
            title: ledger.title(state)?,
            session: state.session,
            battle: battle.map(|battle| battle.title.as_ref().map(ToString::to_string).unwrap_or_default()),
            round: battle.and(Frame::of(state).round(state.clock)),
            creatures: creatures.into_iter().map(|who| CreatureStatus::new(state, who)).collect(),
            now: state.now(),
            lists_all: false,
            left_out: 0,
        })
    }

    pub(crate) fn order_view(&self) -> OrderView {
        OrderView { order: self.order.clone(), turn: self.turn.clone(), next_turn: self.next_turn.clone() }
    }

    /// "session 3", "day 4, 10:20", "round 5 of Ambush".
    pub(crate) fn setting(&self) -> Vec<String> {
        let battle = self.battle.as_ref().map(|title| {
            let title = if title.is_empty() { "the battle" } else { title };
            self.round.map_or(format!("{title} goes on"), |round| format!("round {round} of {title}"))
        });
        let session = self.session.map(|session| format!("session {session}"));
        [session, Some(self.dating.instant(self.now)), battle].into_iter().flatten().collect()
    }
}

impl CreatureStatus {
    pub(crate) fn new(state: &State, who: &Creature) -> Self {
        let (defences, pool) = (who.defences(), who.hit_dice());
        let next = rules::due(state, who).map(|due| Next {
            rounds: due.wait.0,
            needs_rest: due.needs_rest,
            text: describe(due, state.rules.round(), who.is_being_bound()),
            wants_aid: due.what == Upcoming::Death && who.is_dying() && !who.is_being_bound(),
        });
        Self {
            id: who.id.0,
            name: who.name.to_string(),
            kind: who.kind,
            level: who.level,
            hp: who.hp,
            max_hp: who.max_hp,
            temp_hp: who.temp_hp(),
            vitality: who.vitality(),
            death_line: who.death_line(&state.rules),
            condition: who.condition(&state.rules),
            scar_due: who.scar_due(),
            bedrest: who.bedrest,
            in_play: who.is_in_play(),
            ally: who.ally,
            handle: None,
            at_zero: who.at_zero,
            markers: who.markers.iter().map(|marker| MarkerStatus::new(marker, state.now())).collect(),
            subdual: who.subdual(),
            burns: who.burns,
            death_saves: state.rules.family.offers(Offer::DeathSaves).then(|| who.death_saves().unwrap_or_default()),
            hit_dice_left: pool.map(|pool| pool.left),
            hit_die: pool.map(|pool| pool.sides),
            may_spend: pool.is_some_and(|pool| pool.has_rested && pool.left > 0)
                && who.is_hurt()
                && who.condition(&state.rules) == Condition::Ok,
            withered: who.withered(),
            ac: who.ac.as_ref().map(ToString::to_string),
            xp: who.xp.map(|xp| xp.get()),
            resists: defences.resists.to_vec(),
            immune: defences.immune.to_vec(),
            vulnerable: defences.vulnerable.to_vec(),
            next,
            goes_below_zero: state.rules.family.offers(Offer::BelowZero),
        }
    }

    /// A monster that is no ally.
    pub fn is_foe(&self) -> bool {
        self.kind == Kind::Monster && !self.ally
    }

    /// "AC 5" for a row, without the "(leather, shield)" that `show` has room for.
    pub(crate) fn armour(&self) -> Option<String> {
        let ac = self.ac.as_ref()?;
        let brief = ac.split(" (").next().filter(|_| ac.chars().count() > 8).unwrap_or(ac);
        Some(format!("AC {}", brief.chars().take(12).collect::<String>()))
    }

    /// "Goblin" and " 3": its sort, and the number that tells it from its fellows.
    pub(crate) fn name_in_parts(&self) -> (&str, &str) {
        self.name.split_at(self.name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ').len())
    }

    pub(crate) fn awaits_scar(&self) -> bool {
        self.scar_due && self.condition != Condition::Dead
    }

    /// Its death saves so far, if it is making any.
    pub(crate) fn tallies(&self) -> Option<DeathSaves> {
        self.death_saves.filter(|_| self.condition == Condition::Dying)
    }

    /// Its death saves, its markers, and the points that are counted apart.
    pub(crate) fn afflictions(&self) -> Vec<String> {
        let tallies = [(self.subdual, "subdual"), (self.burns, "in burns"), (self.withered, "withered")]
            .into_iter()
            .filter(|(points, _)| *points > 0 && self.condition != Condition::Dead);
        self.tallies()
            .map(|saves| saves.to_string())
            .into_iter()
            .chain(self.markers.iter().map(|marker| marker.text.clone()))
            .chain(tallies.map(|(points, what)| format!("{points} {what}")))
            .collect()
    }

    /// What lasts, what is due, and anything else to keep in mind.
    pub(crate) fn reminders(&self) -> Vec<String> {
        let scar = (self.awaits_scar() && !self.is_foe()).then_some("scar due");
        // A fatal marker says as much itself.
        let is_said =
            |next: &&Next| self.markers.iter().any(|marker| marker.fatal && marker.rounds == Some(next.rounds));
        let next = self.next.as_ref().filter(|next| !is_said(next)).map(|next| next.text.as_str());
        self.afflictions()
            .into_iter()
            .chain([next, self.bedrest.then_some("in bed"), scar].into_iter().flatten().map(String::from))
            .collect()
    }
}

fn describe(
    Due { what, wait, needs_rest, mid_round, is_uncertain }: Due,
    round: RoundLength,
    is_being_bound: bool,
) -> String {
    // Weeks away, the odd minutes are only clutter. Rounded up, so that waiting that long is enough.
    let span = round.spoken(if wait > round.week() { Rounds(wait.0.next_multiple_of(round.day().0)) } else { wait });
    let when = if needs_rest { format!("after {span} of rest") } else { format!("in {span}") };
    let soon = if wait == Rounds::ONE {
        if mid_round { "later this round" } else { "as the round ends" }.into()
    } else {
        format!("in {}", round.spoken_in_a_fight(wait))
    };
    match what {
        Upcoming::Death if is_being_bound => "dead as the round ends, despite the aid".into(),
        Upcoming::Death if is_uncertain => format!("could be dead in {}", count(wait.0, "round")),
        Upcoming::Death if mid_round => format!("dead {soon}"),
        Upcoming::Death => format!("dead in {}", count(wait.0, "round")),
        Upcoming::Bleeds => format!("dying again {soon}"),
        Upcoming::Loss(Some(points)) => format!("-{points} {soon}"),
        Upcoming::Loss(None) => format!("damage {soon}"),
        Upcoming::Stabilised if wait == Rounds::ONE => "stable when the round ends".into(),
        Upcoming::Stabilised => format!("stable {soon}"),
        Upcoming::Revived => format!("revives {when}"),
        Upcoming::ComaEnds => format!("coma ends {when}"),
        // A day's rest straight after a cure falls short by the coma, which was rolled in turns.
        Upcoming::Fit if !needs_rest && wait < round.hour() => format!("can act {soon}"),
        Upcoming::Fit if needs_rest && wait <= round.hour() * 2 && wait.0.is_multiple_of(round.turn().0) => {
            format!("needs {} of rest", count(wait / round.turn(), "more turn"))
        }
        Upcoming::Fit => format!("can act {when}"),
        Upcoming::DoorCloses => format!("death's door ends {when}"),
        Upcoming::Whole => format!("whole {when}"),
        Upcoming::Points(Some(points)) if !needs_rest && wait < round.turn() => format!("+{points} {soon}"),
        Upcoming::Points(Some(1)) => format!("next point {when}"),
        Upcoming::Points(Some(points)) => format!("+{points} {when}"),
        Upcoming::Points(None) => format!("mends {when}"),
        Upcoming::TempExpires => format!("temporary points go {when}"),
    }
}
