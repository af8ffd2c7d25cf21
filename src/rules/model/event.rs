//! What was done at the table, never its consequences. These types are the stored payloads.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{
    AtZero, Block, Condition, CreatureId, DamageType, Dice, Formula, Kind, Length, Marking, Moment, Name, Preset, Roll,
    Rulings, Seq, Span, Spell, UNSEEN,
    limits::{Amount, AnyHp, Count, D20, Hp, Level, MaxHp, Modifier, Score, Sides, Text, Xp},
    payloads, stored_kinds,
};

stored_kinds! {
    pub enum Event of EventKind {
        Begun(Begun) = "campaign_begun" by "init",
        RulesSet(RulesSet) = "rules_set" by "rules",
        Added(Added) = "added" by "add",
        Dismissed(Dismissed) = "dismissed" by "dismiss",
        Recalled(Recalled) = "recalled" by "recall",
        Edited(Edited) = "edited" by "edit",
        Damaged(Damaged) = "damaged" by "damage",
        Healed(Healed) = "healed" by "heal",
        Cast(Cast) = "spell_cast" by "cast",
        Aided(Aided) = "aided" by "aid",
        Acted(Acted) = "acted" by "act",
        Killed(Deed) = "killed" by "kill",
        Passed(Passed) = "time_passed" by "pass",
        Rested(Rested) = "rested" by "rest",
        BedrestBegun(Deed) = "bedrest_begun" by "bedrest",
        Rose(Deed) = "rose" by "rise",
        Scarred(Scarred) = "scar_settled" by "scar",
        Levelled(Levelled) = "levelled" by "level",
        Drained(Drained) = "drained" by "drain",
        TempGranted(TempGranted) = "temp_granted" by "temp",
        Raised(Raised) = "raised" by "raise",
        Overridden(Overridden) = "overridden" by "set",
        BattleStarted(Titled) = "battle_started" by "battle",
        BattleEnded(BattleEnded) = "battle_ended" by "battle",
        SessionStarted(SessionStarted) = "session_started" by "session",
        SessionEnded(SessionEnded) = "session_ended" by "session",
        Noted(Noted) = "noted" by "note",
        Checked(Checked) = "checked" by "check",
        Grouped(Grouped) = "grouped" by "group" since 2,
        TempEnded(Deed) = "temp_ended" by "temp" since 2,
        Marked(Marked) = "marked" by "mark" since 2,
        Unmarked(Unmarked) = "unmarked" by "unmark" since 2,
        Restored(Deed) = "level_restored" by "restore" since 2,
        Rolled(Rolled) = "rolled" by "roll" since 3,
        Saved(Saved) = "save_rolled" by "save" since 3,
        Initiative(Initiative) = "initiative_given" by "initiative" since 3,
        Turn(Turn) = "turn_taken" by "turn" since 3,
        DeathSaved(DeathSaved) = "death_save_rolled" by "deathsave" since 3,
        Spent(Spent) = "hit_dice_spent" by "spend" since 3,
    }
}

payloads! {
    Begun {
        rules: Preset,
        seed: u64,
        /// A setting that is absent has the preset's value.
        settings: Rulings,
        ? { title: Option<Text>, }
    }

    RulesSet { settings: Rulings, }

    Added {
        creatures: Vec<Sheet>,
        ? { note: Option<Text>, }
        +2 {
            /// They become the group of this name.
            group: Option<Text>,
        }
    }

    Sheet {
        id: CreatureId,
        name: Name,
        kind: Kind,
        level: Level,
        max_hp: MaxHp,
        ? {
            hp: Option<Hp>,
            vitality: Option<MaxHp>,
            con: Option<Score>,
            con_mod: Option<Modifier>,
            class: Option<Text>,
            large: bool,
            roll: Option<Roll>,
        }
        +2 {
            /// Its `hp` kill it if they are at or below the death line.
            fatal: bool,
            ally: bool,
            at_zero: AtZero,
            rested: Option<Length>,
            markers: Vec<Mark>,
            /// On the first of a sort: the dice that gave their number.
            count_roll: Option<Roll>,
        }
        +3 {
            ac: Option<Text>,
            xp: Option<Xp>,
            /// On the first of a sort: its statistics as printed.
            statistics: Option<Text>,
            /// Its statistics are those of the sheet before it.
            same_statistics: bool,
            resists: Vec<DamageType>,
            immune: Vec<DamageType>,
            vulnerable: Vec<DamageType>,
            /// How much rest it still needs.
            convalescent: Option<Length>,
            hit_die: Option<Sides>,
        }
    }

    /// `dead` and `down` are what the table saw, so that a correction can tell when it hides a survivor.
    #[derive(Default)]
    Dismissed {
        ? {
            targets: Vec<CreatureId>,
            dead: Vec<CreatureId>,
            down: Vec<CreatureId>,
            note: Option<Text>,
        }
    }

    /// Who or what did it.
    #[derive(Default)]
    Cause {
        ? {
            by: Option<CreatureId>,
            source: Option<Text>,
            note: Option<Text>,
            /// The game master's reason for letting a creature act that the rules say cannot.
            forced: Option<Text>,
        }
        +3 {
            /// The players see what it does, and not who did it, with what, or by which dice.
            secret: bool,
        }
    }

    Deed {
        targets: Vec<CreatureId>,
        ? { cause: Cause, }
    }

    Edited {
        target: CreatureId,
        ? {
            name: Option<Name>,
            con: Option<Score>,
            con_mod: Option<Modifier>,
            class: Option<Text>,
            max_hp: Option<MaxHp>,
            note: Option<Text>,
        }
        +2 {
            level: Option<Level>,
            ally: Option<bool>,
            at_zero: Option<AtZero>,
            adjust: Option<Hp>,
        }
        +3 {
            ac: Option<Text>,
            xp: Option<Xp>,
            statistics: Option<Text>,
            resists: Option<Vec<DamageType>>,
            immune: Option<Vec<DamageType>>,
            vulnerable: Option<Vec<DamageType>>,
            hit_die: Option<Sides>,
        }
    }

    Damaged {
        targets: Vec<CreatureId>,
        amount: Amount,
        ? {
            roll: Option<Roll>,
            /// The targets who saved for half.
            half: Vec<CreatureId>,
            simultaneous: bool,
            cause: Cause,
        }
        +2 {
            burns: bool,
            subdual: bool,
        }
        +3 {
            #[serde(rename = "type")]
            kind: Option<DamageType>,
            /// The blow's other parts.
            plus: Vec<Plus>,
            /// The targets for whom every part is halved, as by a resistance.
            resisted: Vec<CreatureId>,
            crit: bool,
            /// It leaves at 1 whomever it would take to 0.
            spares: bool,
            /// It lowers the maximum too.
            withers: bool,
        }
    }

    DeathSaved {
        target: CreatureId,
        die: D20,
        ? {
            roll: Option<Roll>,
            bonus: Option<Modifier>,
            note: Option<Text>,
        }
    }

    /// Hit Dice, spent after a short rest.
    Spent {
        target: CreatureId,
        dice: Count,
        /// What the dice alone came to.
        total: Amount,
        ? {
            roll: Option<Roll>,
            note: Option<Text>,
        }
    }

    Plus {
        amount: Amount,
        ? {
            roll: Option<Roll>,
            #[serde(rename = "type")]
            kind: Option<DamageType>,
        }
    }

    /// Dice that change nothing by themselves.
    Rolled {
        amount: Amount,
        ? {
            roll: Option<Roll>,
            by: Option<CreatureId>,
            #[serde(rename = "for")]
            purpose: Option<Text>,
            secret: bool,
            note: Option<Text>,
        }
    }

    /// A saving throw, which changes nothing by itself.
    Saved {
        target: CreatureId,
        amount: Amount,
        needs: Amount,
        ? {
            roll: Option<Roll>,
            against: Option<Text>,
            secret: bool,
            note: Option<Text>,
        }
    }

    /// With no places, it clears the order.
    Initiative {
        ? {
            places: Vec<Placing>,
            note: Option<Text>,
        }
    }

    Placing {
        creatures: Vec<CreatureId>,
        figure: Hp,
        ? { roll: Option<Roll>, }
    }

    /// The place that a turn reached, so that no correction shifts later turns or the clock.
    Turn {
        creatures: Vec<CreatureId>,
        figure: Hp,
        ? {
            ends_round: bool,
            note: Option<Text>,
        }
    }

    Healed {
        targets: Vec<CreatureId>,
        amount: Amount,
        ? {
            roll: Option<Roll>,
            coma: Option<MaxHp>,
            cause: Cause,
        }
    }

    Cast {
        spell: Spell,
        target: CreatureId,
        ? {
            /// What the spell's dice came to.
            total: Option<Amount>,
            roll: Option<Roll>,
            /// Absent where it is the caster's own, so that it follows corrections to that.
            caster_level: Option<Level>,
            coma: Option<MaxHp>,
            cause: Cause,
        }
    }

    Aided {
        target: CreatureId,
        ? {
            coma: Option<MaxHp>,
            cause: Cause,
        }
    }

    Acted {
        text: Text,
        cause: Cause,
    }

    Passed {
        length: Length,
        ? { note: Option<Text>, }
        +2 {
            length_roll: Option<Roll>,
        }
    }

    /// Everybody rests, or else those in `only`, less those in `except`.
    Rested {
        length: Length,
        ? {
            only: Vec<CreatureId>,
            except: Vec<CreatureId>,
            coma: Option<MaxHp>,
            note: Option<Text>,
        }
        +2 {
            length_roll: Option<Roll>,
        }
        +3 {
            named: Option<NamedRest>,
        }
    }

    Scarred {
        target: CreatureId,
        ? {
            scar: Option<Text>,
            note: Option<Text>,
        }
    }

    Levelled {
        target: CreatureId,
        gain: Amount,
        ? {
            roll: Option<Roll>,
            note: Option<Text>,
        }
    }

    Drained {
        target: CreatureId,
        ? {
            hp: Option<Amount>,
            cause: Cause,
        }
    }

    TempGranted {
        target: CreatureId,
        amount: Amount,
        ? {
            roll: Option<Roll>,
            length: Option<Length>,
            cause: Cause,
        }
        +2 {
            length_roll: Option<Roll>,
        }
    }

    Raised {
        target: CreatureId,
        ? {
            hp: Option<MaxHp>,
            cause: Cause,
        }
        +2 {
            /// How long it must convalesce.
            rest: Option<Length>,
        }
    }

    Overridden {
        target: CreatureId,
        hp: Hp,
        reason: Text,
    }

    Titled { ? { title: Option<Text>, } }

    #[derive(Default)]
    BattleEnded {
        ? {
            title: Option<Text>,
            dismissed: Dismissed,
        }
        +2 {
            /// Prisoners, who stay in sight.
            kept: Vec<CreatureId>,
        }
        +3 {
            /// Foes who were recalled and took no part, and are left behind.
            sat_out: Vec<CreatureId>,
        }
    }

    SessionStarted {
        session: u32,
        ? { title: Option<Text>, }
    }

    /// Replay reads only `session`. `verify` and `proof` compare the rest with the entries before it.
    #[derive(Default)]
    SessionEnded {
        session: u32,
        /// What the table was told: with `covers` the party and its allies, and without it the foes too.
        announced: Vec<Announced>,
        ? { title: Option<Text>, }
        +2 {
            /// The foes of earlier fights were too many, and were not announced.
            in_play_only: bool,
        }
        +3 {
            /// In hex, the SHA-256 of the hashes of all earlier entries, joined in order.
            covers: Option<Box<str>>,
            rules: Option<Preset>,
            /// Every setting of the family, as it is in force.
            settings: Rulings,
            /// The last earlier entry that has `covers`.
            follows: Option<Seq>,
            /// The number and reach of each correction to the story since that entry.
            corrections: Vec<(Seq, Seq)>,
        }
    }

    Announced {
        id: CreatureId,
        hp: i32,
        condition: Condition,
    }

    Noted {
        text: Text,
        ? { secret: bool, }
    }

    Checked {
        target: CreatureId,
        hp: AnyHp,
        ? { condition: Option<Condition>, }
    }

    Recalled {
        targets: Vec<CreatureId>,
        ? { cause: Cause, }
        +2 {
            /// New numbers, for those whose own have been given to others.
            renamed: Vec<Renamed>,
        }
        +3 {
            /// Those of the targets who were never dismissed, only left behind by an earlier fight.
            rejoined: Vec<CreatureId>,
            group: Option<Text>,
        }
    }

    Renamed {
        id: CreatureId,
        name: Name,
    }

    Grouped {
        name: Text,
        members: Vec<CreatureId>,
    }

    Marked {
        targets: Vec<CreatureId>,
        marker: Box<Mark>,
        ? { cause: Cause, }
    }

    /// A marker as it is placed. Its lengths have been rolled, and its amounts are rolled as it acts.
    Mark {
        name: Name,
        ? {
            length: Option<Length>,
            length_roll: Option<Roll>,
            helpless: bool,
            fatal: bool,
            blocks: Vec<Block>,
            secret: bool,
            damage: Option<Dice>,
            burns: bool,
            heal: Option<Dice>,
            every: Option<Length>,
            after: Option<Length>,
        }
        +3 {
            #[serde(rename = "type")]
            kind: Option<DamageType>,
            resists: Vec<DamageType>,
            immune: Vec<DamageType>,
            vulnerable: Vec<DamageType>,
            /// It counts this moment of a turn, and not the ends of rounds.
            on: Option<Moment>,
            /// Whose turn that is, if not its bearer's.
            of: Option<CreatureId>,
        }
    }

    Unmarked {
        targets: Vec<CreatureId>,
        marker: Name,
        ? {
            /// The marker was placed as a secret one.
            secret: bool,
            cause: Cause,
        }
    }
}

/// A rest that is what it is called, whatever has been counted so far.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum NamedRest {
    Short,
    Long,
}

impl NamedRest {
    pub fn word(self) -> &'static str {
        match self {
            Self::Short => "short",
            Self::Long => "long",
        }
    }
}

impl Rested {
    pub fn includes(&self, id: CreatureId) -> bool {
        (self.only.is_empty() || self.only.contains(&id)) && !self.except.contains(&id)
    }
}

impl Saved {
    pub fn is_made(&self) -> bool {
        self.amount >= self.needs
    }
}

impl Added {
    /// The statistics of the creature `id`, which only the first of its sort has on its sheet.
    pub fn statistics(&self, id: CreatureId) -> Option<&Text> {
        let own = self.creatures.iter().position(|sheet| sheet.id == id)?;
        self.creatures[..=own].iter().rfind(|sheet| !sheet.same_statistics)?.statistics.as_ref()
    }
}

impl Sheet {
    pub fn is_foe(&self) -> bool {
        self.kind == Kind::Monster && !self.ally
    }

    pub fn is_unseen(&self) -> bool {
        self.is_foe() && self.markers.iter().any(|mark| mark.name.key() == UNSEEN)
    }

    /// The Cyllian rules could only estimate it.
    pub fn lacks_vitality(&self) -> bool {
        self.kind == Kind::Character && self.vitality.is_none() && self.level.get() > 1
    }
}

impl Mark {
    /// As it would be asked for again, with its lengths as they fell. That leaves out whose turn it counts.
    pub fn marking(&self) -> Marking {
        let Self {
            name,
            length,
            length_roll: _,
            helpless,
            fatal,
            blocks,
            secret,
            damage,
            burns,
            heal,
            every,
            after,
            kind,
            resists,
            immune,
            vulnerable,
            on,
            of: _,
        } = self.clone();
        let ([length, every, after], [damage, heal]) = (
            [length, every, after].map(|length| length.map(Span::Fixed)),
            [damage, heal].map(|dice| dice.map(Formula::Plain)),
        );
        Marking {
            name,
            length,
            helpless,
            fatal,
            blocks,
            secret,
            damage,
            burns,
            heal,
            every,
            after,
            kind,
            resists,
            immune,
            vulnerable,
            on,
        }
    }
}
