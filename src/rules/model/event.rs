//! What was done at the table, never its consequences. These types are the stored payloads.

use crate::rules::{
    Condition, CreatureId, Kind, Length, Name, Preset, Roll, Rulings, Spell,
    limits::{Amount, AnyHp, Hp, Level, MaxHp, Modifier, Score, Text},
    payloads, stored_kinds,
};

stored_kinds! {
    pub enum Event of EventKind {
        Begun(Begun) = "campaign_begun" by "init",
        RulesSet(RulesSet) = "rules_set" by "rules",
        Added(Added) = "added" by "add",
        Dismissed(Dismissed) = "dismissed" by "dismiss",
        Recalled(Deed) = "recalled" by "recall",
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
    }

    Raised {
        target: CreatureId,
        ? {
            hp: Option<MaxHp>,
            cause: Cause,
        }
    }

    Overridden {
        target: CreatureId,
        hp: Hp,
        reason: Text,
    }

    Titled { ? { title: Option<Text>, } }

    BattleEnded {
        ? {
            title: Option<Text>,
            dismissed: Dismissed,
        }
    }

    SessionStarted {
        session: u32,
        ? { title: Option<Text>, }
    }

    SessionEnded {
        session: u32,
        /// What the table was told. Replay never reads it; `verify` compares with it.
        announced: Vec<Announced>,
        ? { title: Option<Text>, }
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
}

impl Rested {
    pub fn includes(&self, id: CreatureId) -> bool {
        (self.only.is_empty() || self.only.contains(&id)) && !self.except.contains(&id)
    }
}

impl Sheet {
    /// The Cyllian rules could only estimate it.
    pub fn lacks_vitality(&self) -> bool {
        self.kind == Kind::Character && self.vitality.is_none() && self.level.get() > 1
    }
}
