//! What can be added to an [`Action`].

use super::{Action, Amount, order::Order};
use crate::{
    commands::Meet,
    error::{Error, Result},
    ledger::Fix,
    rules::{
        Command, DamageType, Who,
        command::{Cast, Cause, Damage, Deed, EndBattle, Heal, Raise, Rest, Targets, Temp},
        limits::Text,
    },
};

/// # Details
impl Action {
    /// One more target.
    pub fn and(self, who: impl Into<Who>) -> Self {
        self.detail("and", |command| Some(&mut targets(command)?.named), push(who))
    }

    /// Leaves somebody out of a group, a wildcard or a rest.
    pub fn except(self, who: impl Into<Who>) -> Self {
        fn left_out(command: &mut Command) -> Option<&mut Vec<Who>> {
            if let Command::Rest(rest) = command { Some(&mut rest.except) } else { Some(&mut targets(command)?.except) }
        }
        self.detail("except", left_out, push(who))
    }

    /// One of the targets saved, and takes half.
    pub fn half(self, who: impl Into<Who>) -> Self {
        self.detail(
            "half",
            part!(Command::Damage(Damage { half, .. }) | Command::Cast(Cast { half, .. }) => half),
            push(who),
        )
    }

    /// One of the targets resists this blow, and takes half of every part. It is no saving throw.
    pub fn resisted(self, who: impl Into<Who>) -> Self {
        let resisted =
            part!(Command::Damage(Damage { resisted, .. }) | Command::Cast(Cast { resisted, .. }) => resisted);
        self.detail("resisted", resisted, push(who))
    }

    /// The type of the damage, which the targets' defences may change.
    pub fn of_type(self, kind: DamageType) -> Self {
        self.detail("of_type", part!(Command::Damage(Damage { kind, .. }) => kind), set(Ok(Some(kind))))
    }

    /// Another part of the same blow, of a type or of none.
    pub fn plus(self, amount: impl Into<Amount>, kind: impl Into<Option<DamageType>>) -> Self {
        let add = |parts: &mut Vec<_>| amount.into().dice().map(|dice| parts.push((dice, kind.into())));
        self.detail("plus", part!(Command::Damage(Damage { plus, .. }) => plus), add)
    }

    /// What a roll is for.
    pub fn purpose(self, text: &str) -> Self {
        self.detail("purpose", part!(Command::Roll { purpose, .. } => purpose), set(text.parse().map(Some)))
    }

    /// What a saving throw is against.
    pub fn against(self, text: &str) -> Self {
        self.detail("against", part!(Command::Save { against, .. } => against), set(text.parse().map(Some)))
    }

    /// Whose turn a marker counts a [moment](super::Marker::on) of, if not its bearer's.
    pub fn on_turn_of(self, who: impl Into<Who>) -> Self {
        self.detail("on_turn_of", part!(Command::Mark { of, .. } => of), set(Ok(Some(who.into()))))
    }

    /// The creature that does it.
    pub fn by(self, who: impl Into<Who>) -> Self {
        fn actor(command: &mut Command) -> Option<&mut Option<Who>> {
            if let Command::Roll { by, .. } = command { Some(by) } else { Some(&mut cause(command)?.by) }
        }
        self.detail("by", actor, set(Ok(Some(who.into()))))
    }

    /// The weapon, spell, trap or stranger behind it.
    pub fn source(self, text: &str) -> Self {
        self.detail("source", |command| Some(&mut cause(command)?.source), set(text.parse().map(Some)))
    }

    /// Shows the players what it does, and not who did it, its source, its remark or its dice.
    /// A marker, a note, a roll or a save is kept from them altogether.
    pub fn secret(self) -> Self {
        fn flag(command: &mut Command) -> Option<&mut bool> {
            match command {
                Command::Mark { marking, .. } => Some(&mut marking.secret),
                Command::Note { secret, .. } | Command::Roll { secret, .. } | Command::Save { secret, .. } => {
                    Some(secret)
                }
                _ => Some(&mut cause(command)?.secret),
            }
        }
        self.detail("secret", flag, set(Ok(true)))
    }

    /// A remark for the table's record, which the players can read in their exports.
    pub fn remark(self, text: &str) -> Self {
        self.detail("remark", remark, set(text.parse().map(Some)))
    }

    /// The title of a battle or a session.
    pub fn titled(self, text: &str) -> Self {
        let title = part!(
            Command::StartBattle { title }
            | Command::EndBattle(EndBattle { title, .. })
            | Command::StartSession { title, .. }
            | Command::EndSession { title } => title
        );
        self.detail("titled", title, set(text.parse().map(Some)))
    }

    /// The damage is fire or acid, which no regeneration heals.
    pub fn burns(self) -> Self {
        self.detail("burns", part!(Command::Damage(Damage { burns, .. }) => burns), set(Ok(true)))
    }

    /// The damage is meant to stun.
    pub fn subdual(self) -> Self {
        self.detail("subdual", part!(Command::Damage(Damage { subdual, .. }) => subdual), set(Ok(true)))
    }

    /// On tied initiative, a creature that fell this round still lands its blow.
    pub fn simultaneous(self) -> Self {
        self.detail("simultaneous", part!(Command::Damage(Damage { simultaneous, .. }) => simultaneous), set(Ok(true)))
    }

    /// A critical hit, which in fifth edition is two failed death saves to one at 0.
    pub fn critical(self) -> Self {
        self.detail("critical", part!(Command::Damage(Damage { crit, .. }) => crit), set(Ok(true)))
    }

    /// The blow leaves at 1 whomever it would take to 0, in fifth edition.
    pub fn spares(self) -> Self {
        self.detail("spares", part!(Command::Damage(Damage { spares, .. }) => spares), set(Ok(true)))
    }

    /// The blow lowers the maximum too, in fifth edition.
    pub fn withers(self) -> Self {
        self.detail("withers", part!(Command::Damage(Damage { withers, .. }) => withers), set(Ok(true)))
    }

    /// What real dice gave for a spell, for Hit Dice or for a death save.
    pub fn rolled(self, total: i32) -> Self {
        let total = i64::from(total);
        if let Ok(Order::Record(Command::DeathSave { .. })) = self.order {
            return self.detail(
                "rolled",
                part!(Command::DeathSave { die, .. } => die),
                set(total.try_into().map(Some)),
            );
        }
        let roll = part!(Command::Cast(Cast { roll, .. }) | Command::Spend { total: roll, .. } => roll);
        self.detail("rolled", roll, set(total.try_into().map(Some)))
    }

    /// What is added to the die of a death save.
    pub fn bonus(self, bonus: i32) -> Self {
        let bonus = i64::from(bonus).try_into().map(Some);
        self.detail("bonus", part!(Command::DeathSave { bonus, .. } => bonus), set(bonus))
    }

    /// The number of a session that is starting, which must be above any so far.
    pub fn numbered(self, number: u32) -> Self {
        let number = i64::from(number).try_into().map(Some);
        self.detail("numbered", part!(Command::StartSession { number, .. } => number), set(number))
    }

    /// A spell's strength, where it is not the level of whoever casts it.
    pub fn caster_level(self, level: i32) -> Self {
        let level = i64::from(level).try_into().map(Some);
        self.detail("caster_level", part!(Command::Cast(Cast { caster_level, .. }) => caster_level), set(level))
    }

    /// How long temporary hit points last.
    pub fn lasting(self, length: &str) -> Self {
        self.detail("lasting", part!(Command::Temp(Temp { length, .. }) => length), set(length.parse().map(Some)))
    }

    /// Meets this many of an encounter's one sort of creature.
    pub fn count(self, count: impl Into<Amount>) -> Self {
        let dice = count.into().dice().map(Some);
        self.option("count", part!(Order: Order::Meet(Meet { count, resume: false, .. }) => count), set(dice))
    }

    /// The players are not shown those who are met, until their marker `unseen` is ended.
    pub fn unseen(self) -> Self {
        self.option("unseen", part!(Order: Order::Meet(Meet { unseen, resume: false, .. }) => unseen), set(Ok(true)))
    }

    /// An encounter takes the place of any of the same name.
    pub fn replacing(self) -> Self {
        self.option("replacing", part!(Order: Order::Prepare { replace, .. } => replace), set(Ok(true)))
    }

    /// A player made the claim, so they are shown it and its ruling even if the entry is secret.
    pub fn players_claim(self) -> Self {
        self.option("players_claim", part!(Order: Order::Dispute { from_player, .. } => from_player), set(Ok(true)))
    }

    /// An amendment rolls its dice again.
    pub fn rerolled(self) -> Self {
        self.option(
            "rerolled",
            part!(Order: Order::Correct(Fix::Amend { with, .. }) => &mut with.reroll),
            set(Ok(true)),
        )
    }

    /// A back-dated setting holds whatever later changes of it say.
    pub fn throughout(self) -> Self {
        let throughout = part!(Order: Order::Correct(Fix::Backdate { throughout, .. }) => throughout);
        self.option("throughout", throughout, set(Ok(true)))
    }

    /// Goes ahead where the answer would be [`Unconfirmed`](crate::ErrorKind::Unconfirmed).
    pub fn confirmed(self) -> Self {
        Self { is_confirmed: true, ..self }
    }

    fn detail<T>(
        self,
        name: &str,
        part: fn(&mut Command) -> Option<&mut T>,
        change: impl FnOnce(&mut T) -> Result<()>,
    ) -> Self {
        self.option(name, |order| if let Order::Record(command) = order { part(command) } else { None }, change)
    }

    fn option<T>(
        self,
        name: &str,
        part: impl FnOnce(&mut Order) -> Option<&mut T>,
        change: impl FnOnce(&mut T) -> Result<()>,
    ) -> Self {
        let order = self.order.and_then(|mut order| {
            change(part(&mut order).ok_or_else(|| Error::usage(format!("`{name}` does not apply to this action")))?)?;
            Ok(order)
        });
        Self { order, ..self }
    }
}

/// A function that finds `$part` in the commands, or other wholes, that fit `$pattern`.
macro_rules! part {
    ($whole:ident: $pattern:pat => $part:expr) => {{
        let find: fn(&mut $whole) -> Option<&mut _> = |whole| if let $pattern = whole { Some($part) } else { None };
        find
    }};
    ($pattern:pat => $part:expr) => {
        part!(Command: $pattern => $part)
    };
}
use part;

fn set<T>(value: Result<T>) -> impl FnOnce(&mut T) -> Result<()> {
    |part| value.map(|value| *part = value)
}

fn push(who: impl Into<Who>) -> impl FnOnce(&mut Vec<Who>) -> Result<()> {
    |list| {
        list.push(who.into());
        Ok(())
    }
}

fn deed(command: &mut Command) -> Option<&mut Deed> {
    use Command::*;
    part!(Dismiss(deed) | Recall { deed, .. } | Kill(deed) | Restore(deed) | Mark { deed, .. } | Unmark { deed, .. } => deed)(
        command,
    )
}

fn targets(command: &mut Command) -> Option<&mut Targets> {
    match command {
        Command::Damage(Damage { targets, .. })
        | Command::Heal(Heal { targets, .. })
        | Command::Cast(Cast { targets, .. }) => Some(targets),
        _ => Some(&mut deed(command)?.targets),
    }
}

fn cause(command: &mut Command) -> Option<&mut Cause> {
    match command {
        Command::Damage(Damage { cause, .. })
        | Command::Heal(Heal { cause, .. })
        | Command::Cast(Cast { cause, .. })
        | Command::Temp(Temp { cause, .. })
        | Command::Raise(Raise { cause, .. })
        | Command::Aid { cause, .. }
        | Command::Drain { cause, .. } => Some(cause),
        // Nobody does these.
        Command::Dismiss(_) | Command::Recall { .. } => None,
        _ => Some(&mut deed(command)?.cause),
    }
}

fn remark(command: &mut Command) -> Option<&mut Option<Text>> {
    match command {
        Command::Add { note, .. }
        | Command::LevelUp { note, .. }
        | Command::EndRounds { note, .. }
        | Command::Pass { note, .. }
        | Command::Roll { note, .. }
        | Command::Save { note, .. }
        | Command::Initiative { note, .. }
        | Command::DeathSave { note, .. }
        | Command::Spend { note, .. }
        | Command::Turn { note }
        | Command::Rest(Rest { note, .. }) => Some(note),
        Command::Edit(edit) => Some(&mut edit.note),
        Command::Dismiss(deed) | Command::Recall { deed, .. } => Some(&mut deed.cause.note),
        _ => Some(&mut cause(command)?.note),
    }
}
