//! From a correction as it is typed to the one that the ledger is asked for.

use std::sync::Arc;

use super::{
    Game, LineParser, Request, TypedPoint,
    grammar::{Inner, RulesCommand, Whatif},
    line,
};
use crate::{
    error::{Error, Result},
    ledger::{At, Beside, Fix, Intent, Ledger, Pending, Point, Replacement},
    rules::{Command, Rulings, Seq},
    views::Supposition,
};

impl Request {
    /// The correction that this request asks for, if it is one.
    pub(super) fn fix(&self, ledger: &Ledger) -> Result<Option<Fix>> {
        Ok(Some(match self {
            Self::Undo(_) => Fix::Undo,
            Self::Redo(_) => Fix::Redo,
            Self::Void { entry, reason, .. } => Fix::Void { target: *entry, reason: reason.clone() },
            Self::Amend { entry, reason, reroll, parts, command, .. } => {
                let command: Arc<dyn Pending> = match (command, parts.are_given()) {
                    (Some(command), false) => Arc::new(command.clone().unquoted()?),
                    (None, given) if given || *reroll => Arc::new(parts.of(*entry)),
                    (Some(_), _) => {
                        return Err(Error::usage("an amendment gives either a whole command or the parts that change")
                            .try_this("put the command's own flags after its verb, or leave the command out"));
                    }
                    (None, _) => {
                        return Err(Error::usage("the amendment says nothing to change").try_this(
                            "give the whole command, or --amount, --to, --by, --half, --full or --creature",
                        ));
                    }
                };
                Fix::Amend { target: *entry, reason: reason.clone(), with: Replacement { command, reroll: *reroll } }
            }
            Self::Insert { entry, reason, command, .. } => {
                Fix::Insert { after: *entry, reason: reason.clone(), command: Arc::new(command.clone().unquoted()?) }
            }
            Self::Move { entry, after, before, reason, .. } => {
                let to = after.map(Beside::After).or(before.map(Beside::Before)).expect("the grammar requires one");
                Fix::Move { target: *entry, to, reason: reason.clone() }
            }
            Self::Rewind { point, as_recorded, reason, .. } => {
                Fix::Rewind { to: At::new(point.point(ledger)?, *as_recorded), reason: reason.clone() }
            }
            Self::Rules { change: Some(RulesCommand::Set { rulings, since, throughout, reason, dry_run }), .. } => {
                let since = match TypedPoint::of(since.as_ref(), ledger)?.or(throughout.then_some(Point::Entry(1))) {
                    Some(since) => since,
                    None if *dry_run => {
                        return Err(Error::usage(
                            "a change from now on alters nothing past, so there is nothing to try",
                        )
                        .try_this("add --since POINT or --throughout"));
                    }
                    None => return Ok(None),
                };
                Fix::Backdate {
                    since,
                    throughout: *throughout,
                    reason: reason.clone(),
                    rulings: Rulings(rulings.clone()),
                }
            }
            _ => return Ok(None),
        }))
    }
}

impl Whatif {
    pub(super) fn supposition(&self) -> Result<Supposition> {
        let (reason, mut fixes) = (|| "what if".parse(), Vec::new());
        let typed = |verb: &str, entry: Seq, rest: &str| format!("{verb} {} --reason REASON{rest}", entry.0);
        let inner = |line: &String| Inner::Quoted(vec![line.clone()]).unquoted().map(Arc::new);
        for [entry, line] in self.amend.as_chunks().0 {
            let (target, with) = (entry.parse()?, Replacement { command: inner(line)?, reroll: self.reroll });
            let command =
                typed("amend", target, &format!("{} {}", if self.reroll { " --reroll" } else { "" }, bare(line)));
            fixes.push((Fix::Amend { target, reason: reason()?, with }, command));
        }
        for &target in &self.void {
            fixes.push((Fix::Void { target, reason: reason()? }, typed("void", target, "")));
        }
        for &[target, after] in self.moves.as_chunks().0 {
            let command = typed("move", target, &format!(" --after {}", after.0));
            fixes.push((Fix::Move { target, to: Beside::After(after), reason: reason()? }, command));
        }
        for [entry, line] in self.insert.as_chunks().0 {
            let after = entry.parse()?;
            let command = typed("insert", after, &format!(" {}", bare(line)));
            fixes.push((Fix::Insert { after, reason: reason()?, command: inner(line)? }, command));
        }
        Ok(Supposition { fixes, rules: self.rules, rulings: Rulings(self.set.clone()) })
    }
}

/// A quoted command, as it is typed after `amend` or `insert`.
fn bare(line: &str) -> String {
    let words = line::split(line).unwrap_or_default();
    let skipped = usize::from(words.first().is_some_and(|word| word == "hpledger"));
    super::retype::typed(&words[skipped..])
}

impl Inner {
    pub(super) fn is_dry_run(&self) -> bool {
        match self {
            Self::Game(Game::Add(add)) => add.dry_run,
            Self::Rules(RulesCommand::Set { dry_run, .. }) => *dry_run,
            Self::Quoted(words) => words.iter().any(|word| word.split_whitespace().any(|word| word == "--dry-run")),
            Self::Game(_) | Self::Meet(_) => false,
        }
    }

    /// A command may come as one word in quotes.
    pub(super) fn unquoted(self) -> Result<Self> {
        let Self::Quoted(words) = self else { return Ok(self) };
        let words = if let [line] = &words[..] { line::split(line)? } else { words };
        match LineParser::<Self>::new().parse(words)?.into_line()?.command {
            Self::Quoted(words) => Err(line::not_a_game_command(&words[0])),
            inner => Ok(inner),
        }
    }
}

impl Pending for Inner {
    fn intent(&self, ledger: &Ledger) -> Result<Arc<dyn Intent>> {
        match self {
            // Its --dry-run has been taken as the correction's.
            Self::Game(Game::Add(add)) => {
                let mut add = add.clone();
                add.dry_run = false;
                Ok(Arc::new(Game::Add(add)))
            }
            Self::Game(game) => game.intent(ledger),
            Self::Meet(meet) => meet.intent(ledger),
            Self::Rules(RulesCommand::Set { rulings, since: None, throughout: false, .. }) => {
                Ok(Arc::new(Command::SetRules(Rulings(rulings.clone()))))
            }
            Self::Rules(RulesCommand::Set { throughout, .. }) => {
                let flag = if *throughout { "--throughout" } else { "--since" };
                Err(Error::usage(format!("{flag} has no place here: the entry's number says when")))
            }
            Self::Quoted(_) => self.clone().unquoted()?.intent(ledger),
        }
    }
}
