//! Dice expressions: `d6`, `2D8 + 1`, `4d6kh3`, `1d8+1d6`, `(2d6+1)*2`, `6d6/2`, `d%`, `(5/2)d4`.

use std::{
    fmt,
    ops::{Range, RangeInclusive},
    str::FromStr,
};

use crate::{
    english::{grouped, quoted},
    error::{Error, Result},
    rules::{Refusal, limits, payloads, stored_as_text},
};

/// A number or dice, known never to exceed the limit on amounts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dice {
    text: Box<str>,
    expression: Expression,
}

stored_as_text!(Dice);

payloads! {
    /// Dice as they fell.
    Roll {
        dice: Box<str>,
        /// Every die, in the order written. Empty when only a total of real dice was given.
        faces: Box<[u32]>,
    }
}

impl Roll {
    /// What the faces came to.
    pub fn total(&self) -> Option<i32> {
        let mut faces = self.faces.iter().copied();
        Some(self.dice.parse::<Dice>().ok()?.total(|_| faces.next().unwrap_or(1)))
    }
}

/// "2d6+1: 3, 4".
impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.dice)?;
        if self.faces.is_empty() {
            return f.write_str(" at the table");
        }
        self.faces
            .iter()
            .enumerate()
            .try_for_each(|(index, face)| write!(f, "{} {face}", if index == 0 { ':' } else { ',' }))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Expression {
    Number(i64),
    Pool { count: u32, sides: u32, keep: Keep },
    Plus(Box<Self>, Box<Self>),
    Minus(Box<Self>, Box<Self>),
    Times(Box<Self>, i64),
    Over(Box<Self>, i64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Keep {
    Highest(u32),
    Lowest(u32),
}

impl Dice {
    /// So many plain dice, of which there are no more than the limits allow.
    pub(in crate::rules) fn of(count: i32, sides: i32) -> Self {
        format!("{count}d{sides}").parse().expect("they are within the limits")
    }

    /// The total, rounded down and never below 0, with each face supplied by `die(sides)`.
    pub fn total(&self, mut die: impl FnMut(u32) -> u32) -> i32 {
        as_amount(self.expression.evaluate(&mut die))
    }

    /// What these `faces` come to where a total may be below 0, as initiative may.
    pub fn signed_total(&self, faces: &[u32]) -> i32 {
        let mut faces = faces.iter().copied();
        self.expression
            .evaluate(&mut |_| faces.next().unwrap_or(1))
            .clamp((-limits::POINTS).into(), limits::POINTS.into()) as i32
    }

    /// The sides of every die thrown, in order.
    pub fn sides(&self) -> Vec<u32> {
        let mut all = Vec::new();
        self.total(|sides| {
            all.push(sides);
            1
        });
        all
    }

    pub fn range(&self) -> RangeInclusive<i32> {
        let (low, high) = self.expression.bounds();
        as_amount(low)..=as_amount(high)
    }
}

fn as_amount(total: i64) -> i32 {
    total.clamp(0, limits::POINTS.into()) as i32
}

impl Expression {
    fn evaluate(&self, die: &mut dyn FnMut(u32) -> u32) -> i64 {
        match self {
            Self::Number(n) => *n,
            Self::Pool { count, sides, keep } => {
                let mut faces: Vec<i64> = (0..*count).map(|_| die(*sides).into()).collect();
                faces.sort_unstable();
                match *keep {
                    Keep::Highest(n) => faces.iter().rev().take(n as usize).sum(),
                    Keep::Lowest(n) => faces.iter().take(n as usize).sum(),
                }
            }
            Self::Plus(a, b) => a.evaluate(die).saturating_add(b.evaluate(die)),
            Self::Minus(a, b) => a.evaluate(die).saturating_sub(b.evaluate(die)),
            Self::Times(a, n) => a.evaluate(die).saturating_mul(*n),
            Self::Over(a, n) => a.evaluate(die).div_euclid(*n),
        }
    }

    fn bounds(&self) -> (i64, i64) {
        match self {
            Self::Number(n) => (*n, *n),
            Self::Pool { sides, keep: Keep::Highest(n) | Keep::Lowest(n), .. } => ((*n).into(), (n * sides).into()),
            Self::Plus(a, b) => {
                let (a, b) = (a.bounds(), b.bounds());
                (a.0.saturating_add(b.0), a.1.saturating_add(b.1))
            }
            Self::Minus(a, b) => {
                let (a, b) = (a.bounds(), b.bounds());
                (a.0.saturating_sub(b.1), a.1.saturating_sub(b.0))
            }
            Self::Times(a, n) => {
                let (low, high) = a.bounds();
                (low.saturating_mul(*n), high.saturating_mul(*n))
            }
            Self::Over(a, n) => {
                let (low, high) = a.bounds();
                (low.div_euclid(*n), high.div_euclid(*n))
            }
        }
    }
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        limits::at_most(typed, limits::EXPRESSION_CHARS, "number or dice expression")?;
        let mut text = limits::plain_signs(typed).to_lowercase();
        let mut parser = Parser { typed, length: text.len(), rest: &text, dice: 0, counts: Vec::new() };
        if parser.eat("-") {
            return Err(Refusal::NegativeAmount { typed: typed.into() }.into());
        }
        let expression = parser.sum()?;
        if !parser.rest.trim().is_empty() {
            return Err(parser.unreadable());
        }
        if expression.bounds().1 > limits::POINTS.into() {
            return Err(parser.past_limit(limits::POINTS.unsigned_abs(), "for an amount"));
        }
        // It is kept in the forms that every release can read.
        for (place, count) in parser.counts.into_iter().rev() {
            text.replace_range(place, &count.to_string());
        }
        text.retain(|c| !c.is_whitespace());
        Ok(Self { text: text.replace("+-", "-").into(), expression })
    }
}

impl From<limits::Amount> for Dice {
    fn from(amount: limits::Amount) -> Self {
        Self { text: amount.to_string().into(), expression: Expression::Number(amount.into()) }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Recursive descent. The limit on an expression's length bounds its depth.
struct Parser<'a> {
    typed: &'a str,
    /// That of the text, of which `rest` is the end.
    length: usize,
    rest: &'a str,
    dice: i64,
    /// Where a count of dice was a sum, and what it came to.
    counts: Vec<(Range<usize>, i64)>,
}

impl Parser<'_> {
    fn sum(&mut self) -> Result<Expression> {
        let mut sum = self.product()?;
        loop {
            // Character sheets print a penalty as `1d4+-1`.
            sum = match (self.eat("+"), self.eat("-")) {
                (_, true) => Expression::Minus(sum.into(), self.product()?.into()),
                (true, false) => Expression::Plus(sum.into(), self.product()?.into()),
                (false, false) => return Ok(sum),
            };
        }
    }

    fn product(&mut self) -> Result<Expression> {
        let mut product = self.term()?;
        loop {
            product = if self.eat("*") || self.eat("x") {
                match (product, self.term()?) {
                    (dice, Expression::Number(n)) | (Expression::Number(n), dice) => Expression::Times(dice.into(), n),
                    _ => return Err(self.unreadable()),
                }
            } else if self.eat("/") {
                Expression::Over(product.into(), self.positive()?)
            } else {
                return Ok(product);
            };
        }
    }

    fn term(&mut self) -> Result<Expression> {
        let (start, dice_before) = (self.place(), self.dice);
        if self.eat("(") {
            let inner = self.sum()?;
            if !self.eat(")") {
                return Err(self.unreadable());
            }
            let end = self.place();
            if self.dice > dice_before || !self.eat("d") {
                return Ok(inner);
            }
            let count = inner.bounds().0;
            self.counts.push((start..end, count));
            return self.pool(count);
        }
        let number = self.number();
        if self.eat("d") {
            self.pool(number.unwrap_or(1))
        } else {
            number.map(Expression::Number).ok_or_else(|| self.unreadable())
        }
    }

    fn pool(&mut self, count: i64) -> Result<Expression> {
        let sides = if self.eat("%") { 100 } else { self.positive()? };
        self.dice = self.dice.saturating_add(count);
        if self.dice > limits::DICE.into() {
            return Err(self.past_limit(limits::DICE, "dice"));
        }
        if sides > limits::SIDES.into() {
            return Err(self.past_limit(limits::SIDES, "sides").try_this("roll it at the table and give the number"));
        }
        let lowest = self.eat("kl");
        let kept = if lowest || self.eat("kh") { self.positive()? } else { count };
        if !(1..=count).contains(&kept) {
            return Err(self.unreadable());
        }
        let keep = if lowest { Keep::Lowest(kept as u32) } else { Keep::Highest(kept as u32) };
        Ok(Expression::Pool { count: count as u32, sides: sides as u32, keep })
    }

    /// Saturates, so that a number of any length meets the limit it breaks.
    fn number(&mut self) -> Option<i64> {
        let text = self.rest.trim_start();
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        self.rest = rest;
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(i64::MAX))
    }

    fn place(&self) -> usize {
        self.length - self.rest.len()
    }

    fn positive(&mut self) -> Result<i64> {
        self.number().filter(|n| *n > 0).ok_or_else(|| self.unreadable())
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).inspect(|rest| self.rest = rest).is_some()
    }

    fn unreadable(&self) -> Error {
        Error::usage(format!("{} is not a whole number or dice", quoted(self.typed)))
            .try_this("write it like 7, d6, 2d8+1, 4d6kh3 or 6d6/2")
    }

    fn past_limit(&self, limit: u32, of: &str) -> Error {
        Error::refused(format!("{} is past the limit of {} {of}", quoted(self.typed), grouped(limit.into())))
            .try_this("record it in parts")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_follow_the_faces() {
        for (text, faces, total) in [
            ("7", &[][..], 7),
            ("d6", &[4], 4),
            ("2D8 + 1", &[3, 8], 12),
            ("4d6kh3", &[1, 5, 2, 6], 13),
            ("2d20kl1", &[17, 4], 4),
            ("1d8+1d6", &[8, 1], 9),
            ("2d6*2", &[3, 4], 14),
            ("2d6+1*2", &[3, 4], 9),
            ("(2d6+1)*2", &[3, 4], 16),
            ("3d6/2", &[1, 2, 4], 3),
            ("d%", &[100], 100),
            ("1d4-3", &[1], 0),
            ("1d4+-1", &[3], 2),
            ("((4+1)/2)d4", &[3, 4], 7),
        ] {
            let dice: Dice = text.parse().unwrap();
            let mut thrown = faces.iter();
            assert_eq!(dice.total(|_| *thrown.next().unwrap()), total, "{text}");
            assert_eq!(dice.sides().len(), faces.len(), "{text}");
        }
    }

    #[test]
    fn later_forms_are_kept_as_earlier_releases_read_them() {
        for (typed, kept) in [("1d4 + -1", "1d4-1"), ("1 + ((4 + 1)/2) d4+(2*6)d6kh3", "1+2d4+12d6kh3")] {
            assert_eq!(typed.parse::<Dice>().unwrap().to_string(), kept);
        }
    }

    #[test]
    fn ranges_are_the_least_and_most_that_can_fall() {
        for (text, range) in [("2d8+1", 3..=17), ("4d6kh3", 3..=18), ("10-1d4", 6..=9), ("1000d1000", 1000..=1_000_000)]
        {
            assert_eq!(text.parse::<Dice>().unwrap().range(), range, "{text}");
        }
    }

    #[test]
    fn nonsense_and_excess_are_refused() {
        for text in [
            "",
            "-3",
            "d",
            "0d6",
            "1d0",
            "1 2",
            "2d6+",
            "3d6kh4",
            "1d6/0",
            "1d6*1d6",
            "(1d6",
            "1.5",
            "1d4+--1",
            "(1d4)d6",
            "(1/2)d6",
            "(1-3)d6",
            "2(3)d6",
            "(1000+1)d6",
            "1001d6",
            "1d1001",
            "600d6+600d6",
            "1000001",
            "1000d1000*2",
            "99999999999999999999999",
        ] {
            assert!(text.parse::<Dice>().is_err(), "{text}");
        }
    }
}
