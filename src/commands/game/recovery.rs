//! Death saves and Hit Dice.

use clap::Args;

use super::cause::Remark;
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{
        Command, Name, State, Who,
        limits::{Amount, Count, D20, Modifier},
    },
};

#[derive(Debug, Clone, Args)]
pub struct DeathSave {
    pub who: Who,
    /// As a real die fell [default: rolled]
    #[arg(value_name = "D20", allow_negative_numbers = true)]
    pub die: Option<D20>,
    /// Added to the die, as by a blessing
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub bonus: Option<Modifier>,
    #[command(flatten)]
    pub remark: Remark,
}

impl DeathSave {
    pub fn command(&self, state: &State) -> Result<Command> {
        let Self { who, die, bonus, remark } = self.clone();
        let (name, joined) = (who.to_string(), die.map(|die| format!("{who} {die}")));
        let is_name = |typed: &str| state.roster.named(&Name::key_of(typed)).is_some();
        if let Some(joined) =
            joined.filter(|joined| !name.ends_with(|c: char| c.is_ascii_digit()) && !is_name(&name) && is_name(joined))
        {
            return Err(Error::refused(format!("{} could be a name, or a name and a die", quoted(&joined)))
                .try_this(format!("write the name as one word: {}", Name::key_of(&joined))));
        }
        Ok(Command::DeathSave { who, die, bonus, note: remark.note })
    }
}

#[derive(Debug, Clone, Args)]
pub struct Spend {
    pub who: Who,
    /// How many Hit Dice
    #[arg(value_name = "N", allow_negative_numbers = true)]
    pub dice: Count,
    /// What real dice came to, without the Constitution modifier
    #[arg(long, short, value_name = "TOTAL", allow_negative_numbers = true)]
    pub roll: Option<Amount>,
    #[command(flatten)]
    pub remark: Remark,
}

impl Spend {
    pub fn command(&self) -> Command {
        let Self { who, dice, roll, remark } = self.clone();
        Command::Spend { who, dice, total: roll, note: remark.note }
    }
}
