//! The rule families, and all that the common rules ask of one.
//!
//! A family lives in a folder of its own, and is named outside it only in `families!` below.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AtZero, Change, Clause, Condition, Creature, CreatureId, DeathSaves, Dice, Event, HitDicePool, Length, Marker,
    Marking, Obstacle, Outcome, Rounds, Rules, Setting, State, Unrested,
    engine::{blow::Blow, life, subject::Subject, time},
    event::{Cast, Sheet},
    model::preset::PresetData,
};

/// Each family's name, its folder, and the method by which its rules change its own part of a creature.
macro_rules! families {
    ($($(#[$meta:meta])* $family:ident in $folder:ident with $change:ident,)*) => {
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "lowercase")]
        pub enum Family {
            $($(#[$meta])* $family,)*
        }

        /// The part of a creature that only its family's rules know.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        pub(super) enum FamilyState {
            $($family(super::$folder::Own),)*
        }

        impl Family {
            pub const ALL: &[Self] = &[$(Self::$family),*];

            #[inline]
            pub(super) fn reducer(self) -> &'static dyn Reducer {
                match self {
                    $(Self::$family => &super::$folder::$family,)*
                }
            }

            pub(super) fn declaration(self) -> &'static Declaration {
                match self {
                    $(Self::$family => &super::$folder::DECLARATION,)*
                }
            }

            pub(super) fn state_of(self, newcomer: &Sheet) -> FamilyState {
                match self {
                    $(Self::$family => FamilyState::$family(super::$folder::Own::new(newcomer)),)*
                }
            }
        }

        impl Creature {
            #[inline]
            pub(super) fn family(&self) -> &'static dyn Reducer {
                match self.own {
                    $(FamilyState::$family(_) => &super::$folder::$family,)*
                }
            }

            $(
                #[inline]
                pub(super) fn $folder(&self) -> &super::$folder::Own {
                    let FamilyState::$family(own) = &self.own else { unreachable!("a campaign has one family") };
                    own
                }

                #[inline]
                pub(super) fn $change(&mut self) -> &mut super::$folder::Own {
                    let FamilyState::$family(own) = &mut self.own else { unreachable!("a campaign has one family") };
                    own
                }
            )*
        }
    };
}

families! {
    #[default]
    Classic in classic with classic_mut,
    Cyllian in cyllian with cyllian_mut,
    Fifth in fifth with fifth_mut,
}

/// What a family says of itself, for the engine, the hints, the menus and the forms to go by.
pub(super) struct Declaration {
    /// As it stands in "the … rules".
    pub title: &'static str,
    pub offers: &'static [Offer],
    /// The first stands for the family itself.
    pub presets: &'static [PresetData],
    pub settings: &'static [Setting],
    pub clauses: &'static [Clause],
    /// The markers that are helpless by name here, besides those that are so in every family.
    pub helpless: &'static [&'static str],
    /// Other markers that its players know by name.
    pub markers: &'static [&'static str],
}

/// A verb, or a field of the sheet, that only some families have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    /// The dying can be stabilised by a helper.
    Aid,
    /// The fallen come back by stages, through coma and convalescence.
    Coma,
    /// Its rules go by a character's vitality.
    Vitality,
    /// A sheet may give a vitality, if only for `whatif`.
    VitalityOnSheets,
    /// A turn is a length of time, as well as a creature's go in a fight.
    TenMinuteTurns,
    /// Hit points go below 0.
    BelowZero,
    /// Living through a deep wound leaves a mark.
    Scars,
    /// Levels can be drained.
    Drain,
    /// A subduing blow is mostly counted apart, and fades.
    SubdualPoints,
    /// The dying roll for their lives, and a blow can be critical or spare its target.
    DeathSaves,
    /// Each level is a Hit Die to spend after a short rest, so those of several classes are added.
    HitDice,
    /// Short and long rests go by name.
    LongRests,
    /// A blow can lower the maximum.
    Withering,
}

impl Family {
    pub fn offers(self, offer: Offer) -> bool {
        self.declaration().offers.contains(&offer)
    }

    /// The markers that make their bearer helpless without saying so.
    pub fn helpless(self) -> impl Iterator<Item = &'static str> {
        ["asleep", "held", "paralysed", "petrified", "stunned"].iter().chain(self.declaration().helpless).copied()
    }

    /// What `--at-zero` can give a creature.
    pub fn fates_at_zero(self) -> impl Iterator<Item = AtZero> {
        [AtZero::Usual, AtZero::Dies, AtZero::Drops]
            .into_iter()
            .chain(self.offers(Offer::DeathSaves).then_some(AtZero::Dying))
    }

    /// The markers to suggest.
    pub fn markers(self) -> impl Iterator<Item = &'static str> {
        self.helpless().chain(self.declaration().markers.iter().copied())
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.declaration().title)
    }
}

/// What raised a creature's hit points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Magic {
    Cure,
    HealSpell,
    Marker,
}

/// Healing that falls due after a `wait`, and again after each `period`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cycle {
    pub wait: Rounds,
    pub period: Rounds,
}

/// What a family decides. The common rules move hit points, and the family says what follows.
///
/// Each default is what holds in a family that has no such thing.
#[expect(unused_variables, reason = "the names say what a family is given")]
pub(super) trait Reducer {
    /// The condition of a living creature.
    fn condition(&self, who: &Creature, rules: &Rules) -> Condition;
    /// The highest hit points at which a creature dies.
    fn death_line(&self, who: &Creature, rules: &Rules) -> i32;
    /// The creature took damage, of which `lost` got past its temporary points.
    fn hurt(&self, subject: &mut Subject, lost: i32, blow: Blow);
    /// Forgets everything that was running, at a death or when hit points are set outright.
    fn clear_timers(&self, who: &mut Creature);

    fn is_dying(&self, who: &Creature) -> bool {
        false
    }
    /// Aid for the creature will take effect as this round ends.
    fn is_being_bound(&self, who: &Creature) -> bool {
        false
    }
    /// The creature is spending this round on something, and can do nothing else.
    fn is_busy(&self, who: &Creature) -> bool {
        false
    }
    fn scar_due(&self, who: &Creature) -> bool {
        false
    }
    fn vitality(&self, who: &Creature) -> Option<i32> {
        None
    }
    fn death_saves(&self, who: &Creature) -> Option<DeathSaves> {
        None
    }
    fn hit_dice(&self, who: &Creature) -> Option<HitDicePool> {
        None
    }
    /// What its maximum has lost for the time being.
    fn withered(&self, who: &Creature) -> i32 {
        0
    }
    /// Dice will decide its next natural healing.
    fn heals_by_dice(&self, who: &Creature, rules: &Rules) -> bool {
        false
    }
    /// What `short` means as a length.
    fn short_rest(&self, rules: &Rules) -> Length {
        Length::TURN
    }
    /// How much rest from now would complete a long rest, if any would.
    fn long_rest_in(&self, state: &State, who: &Creature) -> Option<Rounds> {
        None
    }
    fn unrested(&self, state: &State, who: &Creature) -> Option<Unrested> {
        None
    }
    /// Says when `marking`, which `--regenerates` asks for, heals.
    fn regenerating(&self, marking: Marking) -> Marking {
        Marking { after: Some(Length::rounds(3).into()), ..marking }
    }
    /// The dice for the turns of a coma.
    fn coma_dice(&self, rules: &Rules) -> Option<Dice> {
        None
    }
    /// The least that draining or editing can leave of a creature's maximum.
    fn least_maximum(&self, who: &Creature) -> i32 {
        1
    }
    /// The family's own clause behind a change, where it is not the common one.
    fn clause(&self, change: Change) -> Option<Clause> {
        None
    }

    /// Why `event` can do nothing to `who`, where that is not a matter for the common rules.
    fn obstacle(&self, event: &Event, who: &Creature, rules: &Rules) -> Option<Obstacle>;
    /// Applies an event of the family's own verbs to `target`, who has no obstacle to it.
    fn perform(&self, state: &mut State, event: &Event, target: CreatureId, outcome: &mut Outcome) {}
    fn cast(&self, subject: &mut Subject, cast: &Cast, caster_level: i32) {
        life::cure(subject, cast, caster_level);
    }

    /// The creature's hit points were set outright, and its timers cleared.
    fn placed(&self, subject: &mut Subject) {}
    /// Magic raised the creature's hit points from `before`.
    fn healed(&self, subject: &mut Subject, before: i32, magic: Magic) {}
    /// The creature was brought back from the dead, perhaps to a `rest` of a given length.
    fn raised(&self, subject: &mut Subject, rest: Option<Rounds>) {}
    /// The creature is dying, and something puts a stop to that.
    fn stabilise(&self, subject: &mut Subject) {}
    /// Gives back what has been withered.
    fn restore_maximum(&self, who: &mut Creature) {}
    /// Something else will happen when `marker` is next due, even if it has nothing to heal.
    fn will_forestall(&self, who: &Creature, marker: &Marker) -> bool {
        false
    }
    /// `marker` is about to heal. True if something else happens instead.
    fn forestalls(&self, subject: &mut Subject, marker: &Marker) -> bool {
        false
    }
    /// The creature's streak is about to be lost.
    fn break_streak(&self, who: &mut Creature, rules: &Rules) {}
    fn battle_starts(&self, who: &mut Creature) {}
    /// Records the side effects of the effect just recorded, before which the creature's own part was `before`.
    fn side_effects(&self, subject: &mut Subject, before: FamilyState) {}
    /// Something has happened to one who was dying, or has felled one who was busy. That may touch others.
    fn review(&self, state: &mut State, id: CreatureId, outcome: &mut Outcome) {}

    /// Time is about to pass, so whatever lasted only for the round is over.
    fn leave_round(&self, who: &mut Creature) {}
    /// How long until something other than the creature's next natural healing, if it goes on as it is.
    fn next_timer(&self, subject: &Subject, resting: bool) -> Option<Rounds> {
        None
    }
    fn next_healing(&self, subject: &Subject, resting: bool) -> Option<Cycle>;
    /// Counts the `span` that is ending, in which no timer went off.
    fn count(&self, subject: &mut Subject, span: Rounds, resting: bool) {}
    /// Sets off whatever is due as that span's last round ends.
    fn end_round(&self, subject: &mut Subject, resting: bool);

    /// Time changes nothing of this living foe but its streak and its natural healing, so it may be set aside.
    fn is_idle(&self, who: &Creature) -> bool {
        false
    }
    /// How much of `span` brings the next healing nearer, for an idle foe that is hurt and has this `streak`.
    fn healing_time(&self, rules: &Rules, streak: Rounds, span: Rounds, resting: bool) -> Rounds {
        Rounds::ZERO
    }

    /// Lets time pass until `end`. No family overrides this: it is here to be compiled for each, as a replay's hottest loop.
    fn live(&self, subject: &mut Subject, end: Rounds, in_rest: bool) {
        while subject.now < end {
            time::step(self, subject, end, in_rest);
        }
    }
}
