//! Dice as the rulebooks print them: `2-8` is 2d4.

use super::{dice::Dice, limits};
use crate::{
    english::quoted,
    error::{Error, Result},
};

impl Dice {
    /// A number, dice or a range, as it is typed at the table.
    pub fn typed(typed: &str) -> Result<Self> {
        let text: String = limits::plain_signs(typed).split_whitespace().collect();
        let Some((low, high, rest)) = opening_range(&text) else { return typed.parse() };
        match (dice_for(low, high), rest) {
            (Some(dice), "") => dice.parse(),
            (Some(dice), _) => Err(Error::usage(format!("{} could be a sum, or a range with a bonus", quoted(typed)))
                .try_this(format!("give the total, or the dice: {dice}{rest}"))),
            (None, _) => Err(Error::usage(format!("no usual dice give the range {low}-{high}")).try_this(format!(
                "give the dice, such as 1d{}{}",
                high - low + 1,
                bonus(low - 1)
            ))),
        }
    }
}

/// Two plain numbers, the lower first, and any arithmetic that follows them.
fn opening_range(text: &str) -> Option<(i64, i64, &str)> {
    let (low, rest) = text.split_once('-')?;
    let (high, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let [low, high] = [low, high].map(|number| number.parse::<u32>().ok().map(i64::from));
    (low? < high? && !rest.contains(['d', 'D'])).then_some((low?, high?, rest))
}

fn dice_for(low: i64, high: i64) -> Option<String> {
    if let Some(sides) = [4, 6, 8, 10, 12, 20].into_iter().find(|sides| low * sides == high) {
        return Some(format!("{low}d{sides}"));
    }
    // From the largest die, which needs the fewest.
    let spread = high - low;
    let fits = |sides: &i64| if [2, 100].contains(sides) { spread == sides - 1 } else { spread % (sides - 1) == 0 };
    let sides = [100, 20, 12, 10, 8, 6, 4, 3, 2].into_iter().find(fits)?;
    let count = spread / (sides - 1);
    Some(format!("{count}d{sides}{}", bonus(low - count)))
}

fn bonus(points: i64) -> String {
    if points == 0 { String::new() } else { format!("{points:+}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_the_fewest_usual_dice() {
        let ranges = "1-2 1-3 0-3 2-4 2-6 2-7 2-8 3-6 3-9 3-12 4-10 1-100 2–12 10-3 3-3 1-1d4";
        let dice = "1d2 1d3 1d4-1 1d3+1 2d3 1d6+1 2d4 1d4+2 2d4+1 3d4 2d4+2 1d100 2d6 10-3 3-3 1-1d4";
        for (range, dice) in ranges.split(' ').zip(dice.split(' ')) {
            assert_eq!(Dice::typed(range).unwrap().to_string(), dice);
        }
        assert!(["1-14", "1-8+2", "1-4000000000"].iter().all(|range| Dice::typed(range).is_err()));
    }
}
