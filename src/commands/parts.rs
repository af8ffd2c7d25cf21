//! Amending a part of an entry. The version in force is typed again with that part changed, and
//! decided like any other amendment. The doc comments on the clap type are the `--help` text.

use std::sync::Arc;

use clap::{ArgGroup, Args};

use super::{game::Levels, grammar::Inner, retype};
use crate::{
    english::list,
    error::{Error, Result},
    ledger::{Intent, Ledger, Pending, Viewpoint},
    rules::{
        Among, Command, Dice, Event, Outcome, Seq, State, Who, apply,
        command::{Cause, Deed, Targets},
        event::Sheet,
        limits::{Amount, D20, MaxHp},
    },
};

#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "In place of the command, the parts that change")]
#[command(group = ArgGroup::new("figures").multiple(true).requires("creature"))]
pub struct Parts {
    /// Another amount, in place of the dice or the spell's roll
    #[arg(long, value_name = "N|DICE", allow_negative_numbers = true, value_parser = Dice::typed)]
    amount: Option<Dice>,
    /// Another target, where there was one
    #[arg(long, value_name = "WHO")]
    to: Option<Who>,
    /// Another creature did it
    #[arg(long, value_name = "WHO")]
    by: Option<Who>,
    /// These targets saved too
    #[arg(long, value_name = "WHO")]
    half: Vec<Who>,
    /// These targets did not save, unless --half names them too
    #[arg(long, value_name = "WHO")]
    full: Vec<Who>,
    /// One creature of an `add` or a roster, to be given --hp or --level
    #[arg(long, value_name = "WHO", requires = "figures", conflicts_with_all = ["amount", "to", "by", "half", "full"])]
    creature: Option<Who>,
    /// Its maximum hit points
    #[arg(long, value_name = "N", allow_negative_numbers = true, group = "figures")]
    hp: Option<MaxHp>,
    /// Its level
    #[arg(long, value_name = "N", allow_negative_numbers = true, group = "figures")]
    level: Option<Levels>,
}

/// The parts, and the entry that they are of.
#[derive(Debug)]
pub(super) struct PartsOf {
    parts: Parts,
    entry: Seq,
}

/// A command, with parts of it changed once it has been read.
#[derive(Debug)]
struct Changed {
    whole: Arc<dyn Intent>,
    parts: Parts,
    entry: Seq,
}

impl Parts {
    pub(super) fn are_given(&self) -> bool {
        self.amount.is_some()
            || self.to.is_some()
            || self.by.is_some()
            || !self.half.is_empty()
            || !self.full.is_empty()
            || self.creature.is_some()
    }

    pub(super) fn of(&self, entry: Seq) -> PartsOf {
        PartsOf { parts: self.clone(), entry }
    }
}

impl Pending for PartsOf {
    fn intent(&self, ledger: &Ledger) -> Result<Arc<dyn Intent>> {
        let Self { parts, entry } = self;
        let family = ledger.state(Viewpoint::as_recorded(ledger.head()?))?.rules.family;
        let line = retype::altered(ledger, *entry, |event| {
            let Some(named) = &parts.creature else { return Ok(()) };
            let sheet = sheet_of(event, named, *entry)?;
            if let Some(hp) = parts.hp {
                (sheet.max_hp, sheet.roll) = (hp, None);
            }
            sheet.level = parts.level.map_or(sheet.level, |level| level.under(family));
            Ok(())
        })?;
        let whole = Inner::Quoted(vec![line]).intent(ledger)?;
        Ok(Arc::new(Changed { whole, parts: parts.clone(), entry: *entry }))
    }
}

fn sheet_of<'a>(event: &'a mut Event, named: &Who, entry: Seq) -> Result<&'a mut Sheet> {
    let mut arrived = State::default();
    apply(&mut arrived, entry, event, &mut Outcome::default());
    let Event::Added(added) = event else { return Err(lacks(entry, "creatures to add", "--creature")) };
    let hint = format!("{entry} adds {}", list(added.creatures.iter().map(|sheet| &sheet.name), "and"));
    let id = arrived.find_one(named, Among::Everyone).map_err(|refusal| Error::from(refusal).try_this(hint))?.id;
    // Once one of them differs, they are no longer so many of a sort.
    added.creatures.iter_mut().for_each(|sheet| sheet.count_roll = None);
    Ok(added.creatures.iter_mut().find(|sheet| sheet.id == id).expect("it was found among these"))
}

impl Intent for Changed {
    fn command(&self, state: &State) -> Result<Command> {
        let (Self { parts, entry, .. }, mut command) = (self, self.whole.command(state)?);
        let mut slots = Slots::of(&mut command);
        if let Some(amount) = &parts.amount {
            match slots.amount.ok_or_else(|| lacks(*entry, "amount", "--amount"))? {
                Figure::Dice(dice) => dice.clone_from(amount),
                Figure::Die(die) => {
                    *die = Some(amount.to_string().parse().map_err(|error: Error| error.within("--amount"))?)
                }
                Figure::Total(total) => {
                    *total = Some(amount.to_string().parse().map_err(|error: Error| error.within("--amount"))?)
                }
            }
        }
        if !parts.full.is_empty() {
            let half = slots.half.as_mut().ok_or_else(|| lacks(*entry, "saving throw", "--full"))?;
            let mut saved = state.find_all(half, Among::Everyone)?;
            for failed in state.find_all(&parts.full, Among::Everyone)? {
                let Some(index) = saved.iter().position(|who| who.id == failed.id) else {
                    return Err(Error::refused(format!("{} did not save in entry {entry}", failed.name))
                        .try_this("name only those whose save is to be taken away"));
                };
                saved.remove(index);
            }
            **half = saved.iter().map(|who| Who::Id(who.id.0)).collect();
        }
        if !parts.half.is_empty() {
            let half = slots.half.as_mut().ok_or_else(|| lacks(*entry, "damage to halve", "--half"))?;
            half.extend(parts.half.iter().cloned());
        }
        if let Some(to) = &parts.to {
            let [target] = slots.targets.ok_or_else(|| lacks(*entry, "target", "--to"))? else {
                return Err(Error::refused(format!(
                    "entry {entry} has several targets, so --to could mean any of them"
                ))
                .try_this("give the whole command instead"));
            };
            // Whoever it really struck is the one who saved or resisted.
            let saved = slots.half.iter_mut().flat_map(|half| half.iter_mut());
            saved.chain(slots.resisted).chain([target]).for_each(|who| who.clone_from(to));
        }
        if let Some(by) = &parts.by {
            slots.cause.ok_or_else(|| lacks(*entry, "creature that does it", "--by"))?.by = Some(by.clone());
        }
        Ok(command)
    }
}

/// Where a command keeps the parts that can be changed alone.
#[derive(Default)]
struct Slots<'a> {
    targets: Option<&'a mut [Who]>,
    amount: Option<Figure<'a>>,
    half: Option<&'a mut Vec<Who>>,
    resisted: &'a mut [Who],
    cause: Option<&'a mut Cause>,
}

enum Figure<'a> {
    Dice(&'a mut Dice),
    /// Only a number will do.
    Total(&'a mut Option<Amount>),
    Die(&'a mut Option<D20>),
}

impl<'a> Slots<'a> {
    fn of(command: &'a mut Command) -> Self {
        match command {
            Command::Damage(blow) => Self {
                amount: Some(Figure::Dice(&mut blow.amount)),
                half: Some(&mut blow.half),
                resisted: &mut blow.resisted,
                ..Self::many(&mut blow.targets, &mut blow.cause)
            },
            Command::Heal(heal) => Self::many(&mut heal.targets, &mut heal.cause).with(Figure::Dice(&mut heal.amount)),
            Command::Cast(cast) => Self::many(&mut cast.targets, &mut cast.cause).with(Figure::Total(&mut cast.roll)),
            Command::Temp(temp) => Self::one(&mut temp.who, Some(&mut temp.cause)).with(Figure::Dice(&mut temp.amount)),
            Command::Drain { who, hp, cause } => Self::one(who, Some(cause)).with(Figure::Total(hp)),
            Command::LevelUp { who, gain, .. } => Self::one(who, None).with(Figure::Dice(gain)),
            Command::Aid { who, cause, .. } => Self::one(who, Some(cause)),
            Command::Raise(raise) => Self::one(&mut raise.who, Some(&mut raise.cause)),
            Command::Kill(Deed { targets, cause })
            | Command::EndTemp(Deed { targets, cause })
            | Command::Restore(Deed { targets, cause })
            | Command::Mark { deed: Deed { targets, cause }, .. }
            | Command::Unmark { deed: Deed { targets, cause }, .. } => Self::many(targets, cause),
            Command::Dismiss(deed) | Command::Recall { deed, .. } | Command::Bedrest(deed) | Command::Rise(deed) => {
                Self { targets: Some(&mut deed.targets.named), ..Self::default() }
            }
            Command::Override { who, .. } | Command::Scar { who, .. } | Command::Check { who, .. } => {
                Self::one(who, None)
            }
            Command::Save { who, amount, .. } => Self::one(who, None).with(Figure::Dice(amount)),
            Command::DeathSave { who, die, .. } => Self::one(who, None).with(Figure::Die(die)),
            Command::Spend { who, total, .. } => Self::one(who, None).with(Figure::Total(total)),
            Command::Roll { amount, .. } => Self::default().with(Figure::Dice(amount)),
            Command::Edit(edit) => Self::one(&mut edit.who, None),
            Command::Act { cause, .. } => Self { cause: Some(cause), ..Self::default() },
            _ => Self::default(),
        }
    }

    fn one(who: &'a mut Who, cause: Option<&'a mut Cause>) -> Self {
        Self { targets: Some(std::slice::from_mut(who)), cause, ..Self::default() }
    }

    fn many(targets: &'a mut Targets, cause: &'a mut Cause) -> Self {
        Self { targets: Some(&mut targets.named), cause: Some(cause), ..Self::default() }
    }

    fn with(self, amount: Figure<'a>) -> Self {
        Self { amount: Some(amount), ..self }
    }
}

fn lacks(entry: Seq, part: &str, flag: &str) -> Error {
    Error::refused(format!("entry {entry} has no {part}, so {flag} has nothing to change"))
        .try_this("give the whole command instead")
}
