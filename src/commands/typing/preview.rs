//! What Enter will do.

use std::cell::RefCell;

use serde::Serialize;

use super::{REQUESTS, place::PREPOSITIONS, spread::spread};
use crate::{
    commands::{Line, LineParser, Parsed, Request, grammar::RulesCommand, line},
    error::{Error, ErrorKind, Result},
    ledger::{Fix, Intent, Ledger, Variant},
    rules::{Command, Condition, Event, Luck, Refusal, Rulings, State},
    store::Seal,
    views::{Audience, Narrator, Receipt, RemarkKind, Summary},
};

thread_local! {
    static PARSER: RefCell<LineParser<Request>> = RefCell::new(LineParser::new());
}

/// Dice are given by their range, so that a preview never tells what they will roll.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Preview {
    /// In one line: "Goblin 3  7 → 2". Empty for an empty line.
    pub brief: String,
    /// In full: "Pell takes 14 from Priest   6 → -8   dying: dead in 3 rounds".
    pub lines: Vec<String>,
    /// The ids of the creatures that it touches.
    pub creatures: Vec<u32>,
    pub warnings: Vec<String>,
    pub records: bool,
    /// Then only its subject is told here. [`crate::commands::preview`] works out what follows from it.
    pub is_correction: bool,
    pub needs_confirming: bool,
    /// The history that it holds for.
    pub seal: Seal,
}

/// Records nothing, and is quick enough for every key. A line that would be refused is an error.
pub fn preview(ledger: &Ledger, line: &str) -> Result<Preview> {
    let now = ledger.now()?;
    let (state, seal) = (ledger.state(now)?, ledger.seal(now.end)?);
    let words = REQUESTS.words(line, &state)?;
    if words.is_empty() {
        return Ok(Preview::saying(String::new(), seal));
    }
    let purpose = purpose(&words);
    let Parsed::Command(Line { command: request, flags }) = PARSER.with_borrow_mut(|parser| parser.parse(words))?
    else {
        return Ok(Preview::saying("Show the help".into(), seal));
    };
    let preview = if let Some(fix) = request.fix()? {
        Preview { is_correction: true, ..Preview::saying(subject(ledger, &state, &fix)?, seal) }
    } else if let Some(intent) = request.intent() {
        let (low, high) = (Trial::new(ledger, &*intent, Luck::Lowest)?, Trial::new(ledger, &*intent, Luck::Highest)?);
        let preview = Preview::between(&low, &high, seal);
        Preview { needs_confirming: preview.needs_confirming && !flags.yes, ..preview }
    } else {
        Preview::saying(purpose, seal)
    };
    Ok(Preview { records: request.records(), ..preview })
}

/// Whether `error`, from the preview of `line`, may be only because its last word is yet to be finished or typed.
pub fn is_unfinished(ledger: &Ledger, line: &str, error: &Error) -> bool {
    let before = line.trim_end().trim_end_matches(|c: char| !c.is_whitespace());
    // A slip that is there without the last word is not going to be mended by it.
    let is_older = || preview(ledger, before).is_err_and(|earlier| earlier == *error);
    let could_go_on = || {
        let offered = super::complete(ledger, line, line.len()).unwrap_or_default();
        let word = &line[offered.start..];
        let mut longer = offered.candidates.iter().map(String::as_str).filter(|candidate| *candidate != word);
        !word.is_empty() && (longer.next().is_some() || PREPOSITIONS.iter().any(|known| known.starts_with(word)))
    };
    match error.refusal() {
        _ if *error == line::unclosed_quotation() => true,
        _ if error.kind() == ErrorKind::Usage => !is_older(),
        Some(Refusal::Ambiguous { typed, .. }) => line.ends_with(typed),
        Some(Refusal::Impossible { .. } | Refusal::JustFell { .. }) => false,
        _ => could_go_on() && !is_older(),
    }
}

impl Request {
    fn intent(&self) -> Option<Box<dyn Intent>> {
        match self {
            Self::Game(game) => Some(Box::new(game.clone())),
            Self::Rules { change: Some(RulesCommand::Set { rulings, .. }), .. } => {
                Some(Box::new(Command::SetRules(Rulings(rulings.clone()))))
            }
            _ => None,
        }
    }
}

/// What the help says of the command.
fn purpose(words: &[String]) -> String {
    let command = words.iter().fold(&REQUESTS.root, |command, word| command.find_subcommand(word).unwrap_or(command));
    command.get_about().map(ToString::to_string).unwrap_or_default()
}

/// "Undoes #12: Aldric takes 3".
fn subject(ledger: &Ledger, state: &State, fix: &Fix) -> Result<String> {
    let (draft, narrator) = (ledger.draft(fix, &Variant::default(), true)?, Narrator::new(ledger, Audience::Master));
    let headline = narrator.headline(&draft, state);
    let Some(event) = draft.record.event() else {
        let subject = draft.record.subject().map(|seq| ledger.entry(seq)).transpose()?;
        return Ok(subject.iter().fold(headline, |text, subject| text + ": " + &narrator.headline(subject, state)));
    };
    let has_rolled = event.roll().is_some() || Event::sheets(event).iter().any(|sheet| sheet.roll.is_some());
    Ok(match headline.split_once([':', '(']).filter(|_| has_rolled) {
        Some((deed, _)) => format!("{}, with dice", deed.trim_end()),
        None => headline,
    })
}

/// The entry as it would be with the dice at one end of their range.
struct Trial {
    receipt: Receipt,
    /// What would have to be confirmed.
    objection: Option<Error>,
}

impl Trial {
    fn new(ledger: &Ledger, intent: &dyn Intent, luck: Luck) -> Result<Self> {
        let recorded = ledger.try_out(intent, luck)?;
        Ok(Self { receipt: Receipt::new(ledger, &recorded)?, objection: recorded.needs_confirming })
    }

    /// What the entry says, where its effects do not say it all.
    fn headline(&self) -> Option<&str> {
        let entry = &self.receipt.entry;
        (entry.passes_time || !entry.told_by_effects).then_some(&entry.text)
    }

    fn row(&self, summary: &Summary) -> Row {
        let who = self.receipt.creatures.iter().find(|who| who.id == summary.first.creature.0);
        let condition = summary.last.condition;
        let next = who.and_then(|who| who.next.as_ref()).filter(|_| condition == Condition::Dying);
        Row {
            id: summary.first.creature.0,
            name: summary.first.name.clone(),
            deeds: summary.deeds.clone(),
            movement: summary.movement,
            condition,
            is_news: summary.consequence.is_some(),
            outlook: next.map_or(condition.word().into(), |next| format!("{}: {}", condition.word(), next.text)),
        }
    }

    fn rows(&self) -> Vec<Row> {
        self.receipt.entry.summaries().iter().map(|summary| self.row(summary)).collect()
    }

    fn warnings(&self) -> impl Iterator<Item = String> {
        let remarks = self.receipt.entry.remarks().into_iter();
        let remarks = remarks.filter(|remark| remark.kind != RemarkKind::Note).map(|remark| remark.text);
        self.objection.iter().map(Error::to_string).chain(self.receipt.warnings.clone()).chain(remarks)
    }
}

/// What befalls one creature in a trial.
struct Row {
    id: u32,
    name: String,
    deeds: String,
    movement: Option<(i32, i32)>,
    condition: Condition,
    is_news: bool,
    outlook: String,
}

impl Row {
    fn movement(&self, other: &Self) -> Option<String> {
        let [ours, theirs] = [self, other].map(|row| row.movement.map(|(before, after)| format!("{before} → {after}")));
        Some(spread(ours.as_ref().or(theirs.as_ref())?, theirs.as_ref().or(ours.as_ref())?))
    }

    fn brief(&self, other: &Self) -> String {
        let Some(movement) = self.movement(other) else { return self.deeds(other) };
        let news = (self.is_news || other.is_news).then(|| spread(self.condition.word(), other.condition.word()));
        [Some(self.name.clone()), Some(movement), news].into_iter().flatten().collect::<Vec<_>>().join("  ")
    }

    fn line(&self, other: &Self) -> String {
        let is_notable = [self, other].iter().any(|row| row.is_news || row.condition != Condition::Ok);
        let outlook = is_notable.then(|| spread(&self.outlook, &other.outlook));
        [Some(self.deeds(other)), self.movement(other), outlook].into_iter().flatten().collect::<Vec<_>>().join("   ")
    }

    fn deeds(&self, other: &Self) -> String {
        format!("{} {}", self.name, spread(&self.deeds, &other.deeds))
    }
}

impl Preview {
    fn saying(text: String, seal: Seal) -> Self {
        Self {
            lines: (!text.is_empty()).then(|| text.clone()).into_iter().collect(),
            brief: text,
            creatures: Vec::new(),
            warnings: Vec::new(),
            records: false,
            is_correction: false,
            needs_confirming: false,
            seal,
        }
    }

    fn between(low: &Trial, high: &Trial, seal: Seal) -> Self {
        let (lows, highs) = (low.rows(), high.rows());
        let pairs = pairs(&lows, &highs);
        let headline = high.headline().map(|text| spread(low.headline().unwrap_or(text), text));
        // A blow is known by its figures. That the striker's rest is broken can wait for the answer.
        let has_figures = pairs.iter().any(|(low, high)| low.movement(high).is_some());
        let notable =
            pairs.iter().filter(|(low, high)| low.movement(high).is_some() || (!has_figures && headline.is_none()));
        let mut brief: Vec<_> = headline.iter().cloned().chain(notable.map(|(low, high)| low.brief(high))).collect();
        if let Some(actor) = high.receipt.entry.actor.as_ref().filter(|_| has_figures && headline.is_none()) {
            brief.push(format!("by {actor}"));
        }
        let mut warnings: Vec<_> = low.warnings().collect();
        warnings.extend(high.warnings().filter(|warning| !low.warnings().any(|known| known == *warning)));
        Self {
            brief: brief.join(" · "),
            lines: [high.receipt.understood.clone(), headline]
                .into_iter()
                .flatten()
                .chain(pairs.iter().map(|(low, high)| low.line(high)))
                .collect(),
            creatures: pairs.iter().map(|(row, _)| row.id).collect(),
            warnings,
            needs_confirming: low.objection.is_some() || high.objection.is_some(),
            ..Self::saying(String::new(), seal)
        }
    }
}

/// Each creature's two rows. One that only one trial touches has that row twice.
fn pairs<'a>(lows: &'a [Row], highs: &'a [Row]) -> Vec<(&'a Row, &'a Row)> {
    let mut unpaired: std::collections::HashMap<_, _> = highs.iter().map(|row| (row.id, row)).collect();
    let mut pairs: Vec<_> = lows.iter().map(|low| (low, unpaired.remove(&low.id).unwrap_or(low))).collect();
    pairs.extend(highs.iter().filter(|high| unpaired.contains_key(&high.id)).map(|high| (high, high)));
    pairs
}
