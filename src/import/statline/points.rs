//! Printed hit points: `22`, `7, 5, 4, 3`, `6 (x3), 2`, `5 each`, `11 (normally 19)`.

use super::token::{Key, Kind, Token, Tokens};
use crate::{
    english::count,
    error::{Error, Result},
    rules::{
        Dice,
        limits::{Count, Hp, MaxHp},
    },
};

const EACH: &str = "each ea apiece";
const MAXIMUM: &str = "normally normal usually max maximum of full from";
const CURRENT: &str = "currently current now presently down reduced left remaining wounded";
/// What a figure after the hit points may be counting instead.
pub(super) const UNITS: &str = "cp sp ep gp pp xp gold silver copper coins gems attack attacks ft feet rounds turns";
/// What may follow the last figure of a list.
const ONWARD: &str = "and respectively armed with wearing carrying wielding in who are led plus";

/// Words that single some of the creatures out, and what a scanner makes of a 1.
const EXCEPTIONS: &str = "except but one other others rest leader leaders chief captain sergeant boss largest male \
                          males female females young l";

pub(super) enum Points {
    /// The same for all of them.
    Alike {
        maximum: Dice,
        current: Option<Hp>,
    },
    Listed(Vec<MaxHp>),
}

/// Figures whose meaning may depend on how many creatures there are.
pub(super) struct Figures<'a> {
    pub tokens: &'a [Token<'a>],
    items: Vec<&'a [Token<'a>]>,
    /// The last may count something else, as in `hp 7, 2 spears`.
    last_is_doubtful: bool,
    /// Only spaces part some of them.
    are_run_together: bool,
    /// A range or dice follow them, as in `hp 7, 5-6`.
    have_rival: bool,
}

impl<'a> Figures<'a> {
    /// The figures that `tokens` start with. This takes in anything that bears on them, so that
    /// what is not understood is refused and not passed over.
    pub fn starting(tokens: &'a [Token<'a>]) -> Self {
        let mut end = past_item(tokens, 0);
        let mut figures = Self {
            tokens,
            items: vec![&tokens[..end]],
            last_is_doubtful: false,
            are_run_together: false,
            have_rival: false,
        };
        loop {
            let mut start = end + usize::from(tokens.at(end).is_sign(",;"));
            start += usize::from(tokens.at(start).is("and &"));
            if tokens.at(start).number().is_none() || tokens.past_figure(start) > start + 1 {
                let past = tokens.past_figure(start);
                figures.have_rival = past > start
                    && tokens.at(end).is_sign(",")
                    && !tokens.at(past).is_word()
                    && !tokens.at(past).is_key();
                break;
            }
            let past = past_item(tokens, start);
            let next = tokens.at(past);
            let is_sure = match next.kind {
                _ if next.starts_line || tokens.before(past).kind == Kind::Key(Key::HitPoints) => true,
                Kind::Key(_) if !next.is(UNITS) && next.kind != Kind::Key(Key::HitDice) => true,
                Kind::Key(_) if tokens.value_of(past).is_some() => true,
                Kind::Key(_) | Kind::Times | Kind::Sign('%' | '\'' | '"') => break,
                Kind::Word if next.is(UNITS) || next.is("st nd rd th") || tokens.at(end).is_sign(";") => break,
                // The unit has closed the figures of `5 hp, 1 Armor`.
                Kind::Word if tokens.before(end).kind == Kind::Key(Key::HitPoints) => break,
                Kind::Word => next.is(ONWARD),
                Kind::Number(_) | Kind::Dice | Kind::Open | Kind::Close | Kind::Sign(_) => true,
            };
            figures.items.push(&tokens[start..past]);
            figures.are_run_together |= start == end;
            figures.last_is_doubtful = !is_sure;
            end = past;
            if !is_sure {
                break;
            }
        }
        Self { tokens: &tokens[..end], ..figures }
    }

    /// Where an exception ends that follows the figures in `rest`: the ", leader 8" of `hp 5 each, leader 8`.
    pub fn past_exception(rest: &[Token]) -> Option<usize> {
        let start = usize::from(rest.at(0).is_sign(",;"));
        let ends_field =
            |token: Token| token.is_key() || token.starts_line || token.is_sign(";.") || token.kind == Kind::Close;
        let mut field = (start..start + 8).take_while(|index| !ends_field(rest.at(*index)));
        if rest.at(start).is("etc …") {
            return Some(start + 1);
        }
        let is_last = |index: usize| ends_field(rest.at(index + 1)) || rest.at(index + 1).is_sign(",");
        field.clone().find(|index| rest[*index].is(EXCEPTIONS))?;
        field.find(|index| rest[*index].number().is_some() && is_last(*index)).map(|figure| figure + 1)
    }

    pub fn say_each(&self) -> bool {
        self.tokens.iter().any(|token| token.is(EACH))
    }

    pub fn are_of_several(&self) -> bool {
        self.items.len() > 1 || self.say_each() || self.tokens.iter().any(|token| token.kind == Kind::Times)
    }

    pub fn read(&self, creatures: Option<usize>) -> Result<Points> {
        if self.have_rival
            && !self.say_each()
            && creatures.map_or(self.items.len() > 1, |creatures| creatures > self.items.len())
        {
            return Err(self.doubt(
                "is followed by a range or dice, which may be hit points too",
                "give one figure for each creature",
            ));
        }
        let items = match (&self.items[..], creatures) {
            (items, _) if !self.last_is_doubtful => items,
            (items @ [_, _, _, ..], Some(creatures)) if creatures == items.len() => items,
            (items @ [sure @ .., _], Some(creatures)) if creatures != items.len() => sure,
            _ => {
                return Err(self
                    .doubt("ends in a figure that may count something else", "put a semicolon after the hit points"));
            }
        };
        match items {
            [item] => self.single(item, creatures),
            _ if self.say_each() => Err(self.unreadable()),
            _ if self.are_run_together && creatures.is_none() => Err(self.unreadable()),
            _ => match (self.as_thousands(), creatures) {
                (Some(figure), Some(1)) => alike(&figure, None),
                (Some(_), None) => Err(self.doubt(
                    "could be a list or one large number",
                    "say how many creatures with --count, or write it with spaces or without commas",
                )),
                _ => self.listed(items, creatures),
            },
        }
    }

    fn single(&self, item: &[Token], creatures: Option<usize>) -> Result<Points> {
        let (shape, figures) = shape(item);
        let numbers: Vec<_> = figures.iter().filter_map(Token::number).collect();
        let dice = || item[..item.past_figure(0)].spelled();
        match (shape.as_str(), &numbers[..]) {
            ("n" | "n(d)" | "n(d+n)" | "n(d-n)" | "n(n-n)", _) => alike(figures[0].text, None),
            ("d(n)" | "d+n(n)" | "d-n(n)", [.., average]) => alike(&average.to_string(), None),
            ("d" | "d+n" | "d-n", _) => alike(&dice(), None),
            ("n-n", [low, high]) if low < high && !item[1].is_spaced => alike(&dice(), None),
            ("n/n", [now, most]) if now <= most && creatures != Some(2) => alike(figures[1].text, Some(*now)),
            ("nMn" | "n(Mn)" | "n(nM)" | "n(CMn)", [now, most]) if now <= most => alike(figures[1].text, Some(*now)),
            ("nCn" | "n(Cn)" | "n(nC)", [most, now]) if now <= most => alike(figures[0].text, Some(*now)),
            ("n/n", [first, second]) if first < second || creatures.is_none() => Err(self.unreadable()),
            (slashed, _) if slashed.contains('/') && slashed.split('/').all(|part| part == "n") => {
                self.listed(&figures.chunks(1).collect::<Vec<_>>(), creatures)
            }
            _ => self.listed(&[item], creatures),
        }
    }

    /// `3x4` is three of 4 in one adventure, and four of 3 in the next: only the count can tell.
    fn listed(&self, items: &[&[Token]], creatures: Option<usize>) -> Result<Points> {
        let (mut times_first, mut times_last) = (Vec::new(), Vec::new());
        for item in items {
            let (shape, figures) = shape(item);
            let (first, last) =
                match (shape.as_str(), &figures.iter().filter_map(Token::number).collect::<Vec<_>>()[..]) {
                    ("n", &[points]) => ((1, points), (1, points)),
                    ("n(xn)" | "n(nx)", &[points, times]) => ((times, points), (times, points)),
                    ("nxn", &[a, b]) => ((a, b), (b, a)),
                    _ => return Err(self.unreadable()),
                };
            times_first.push(first);
            times_last.push(last);
        }
        let length = |runs: &[(u32, u32)]| runs.iter().map(|(times, _)| u64::from(*times)).sum::<u64>();
        let fits = |runs: &[(u32, u32)]| creatures.is_none_or(|creatures| length(runs) == creatures as u64);
        let runs = match (fits(&times_first), fits(&times_last)) {
            (true, true) if times_first != times_last => {
                return Err(self.doubt("does not say which figures are the hit points", "write three of 4 as 4 (x3)"));
            }
            (true, _) => times_first,
            (_, true) => times_last,
            (false, false) => {
                return Err(Error::refused(format!(
                    "{} gives {} for {}",
                    self.tokens.quoted(),
                    count(length(&times_first), "figure"),
                    count(creatures.unwrap_or(0), "creature")
                ))
                .try_this("give one figure for each creature, or one for them all"));
            }
        };
        let within = |error: Error| error.within(self.tokens.quoted());
        Count::try_from(length(&runs) as i64).map_err(within)?;
        let each = runs.into_iter().flat_map(|(times, points)| (0..times).map(move |_| i64::from(points).try_into()));
        each.collect::<Result<_>>().map(Points::Listed).map_err(within)
    }

    /// "1200" for `1,200`.
    fn as_thousands(&self) -> Option<String> {
        let written = self.tokens.spelled();
        let written = written.trim_end_matches(|c: char| !c.is_ascii_digit());
        let (first, groups) = written.split_once(',')?;
        let is_grouped = first.len() <= 3 && groups.split(',').all(|group| group.len() == 3);
        let digits = written.replace(',', "");
        (is_grouped && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
    }

    fn unreadable(&self) -> Error {
        self.doubt(
            "could mean more than one thing as hit points",
            "write them like 22, '5 each', '7, 5, 4', '6 (x3), 2' or '11 (normally 19)'",
        )
    }

    fn doubt(&self, problem: &str, hint: &str) -> Error {
        Error::refused(format!("{} {problem}", self.tokens.quoted())).try_this(hint)
    }
}

fn alike(maximum: &str, current: Option<u32>) -> Result<Points> {
    let current = current.map(|hp| i64::from(hp).try_into()).transpose()?;
    Ok(Points::Alike { maximum: Dice::typed(maximum)?, current })
}

/// The end of the figure at `start`, and of whatever qualifies it.
fn past_item(tokens: &[Token], start: usize) -> usize {
    let mut end = tokens.past_figure(start);
    loop {
        let (token, next) = (tokens.at(end), tokens.at(end + 1));
        let qualifies = |token: Token| token.is(MAXIMUM) || token.is(CURRENT);
        let is_joined = token.kind == Kind::Times || token.is("or to at") || qualifies(token);
        let is_attached = !token.is_spaced && tokens.before(end).is_figure();
        let is_decimal = token.is_sign(".") && !next.is_spaced;
        end = match token.kind {
            _ if (is_joined || is_decimal) && next.is_figure() => tokens.past_figure(end + 1),
            _ if qualifies(token) && (next.is("to at") || qualifies(next)) => end + 1,
            Kind::Key(Key::HitPoints) if tokens.value_of(end).is_none() => end + 1,
            Kind::Word if token.is(EACH) || token.is("out per total") => end + 1,
            // What a scanner makes of 20 and 51.
            Kind::Word if is_attached && !token.is(UNITS) && !token.is("st nd rd th") && !token.text.contains('-') => {
                end + 1
            }
            Kind::Sign('@') if next.is_figure() => end + 2,
            Kind::Sign('+' | '?') if !token.is_spaced => end + 1,
            Kind::Sign(',' | ';') if qualifies(next) && (2..5).any(|on| tokens.at(end + on).is_figure()) => end + 1,
            Kind::Word if qualifies(token) && tokens.before(end).is_sign(",;") => end + 1,
            _ => match tokens.past_aside(end) {
                Some(past) => past,
                None => return end,
            },
        };
    }
}

/// An item as a pattern, in which `n` is a number, `d` dice, `M` a word for the maximum and `C` one for
/// the current figure; and its figures. Remarks without figures are left out.
fn shape<'a>(item: &[Token<'a>]) -> (String, Vec<Token<'a>>) {
    let (mut shape, mut index) = (String::new(), 0);
    while let Some(token) = item.get(index) {
        if let Some(end) = item.past_aside(index).filter(|end| !item[index..*end].iter().any(Token::is_figure)) {
            index = end;
            continue;
        }
        shape.extend(match token.kind {
            Kind::Number(_) => Some('n'),
            Kind::Dice => Some('d'),
            Kind::Times => Some('x'),
            Kind::Open => Some('('),
            Kind::Close => Some(')'),
            Kind::Key(_) | Kind::Sign(',' | ';' | ':') => None,
            Kind::Sign(sign) => Some(sign),
            Kind::Word if token.is(EACH) || token.is("out at to") => None,
            Kind::Word if token.is(MAXIMUM) => (!shape.ends_with('M')).then_some('M'),
            Kind::Word if token.is(CURRENT) => (!shape.ends_with('C')).then_some('C'),
            Kind::Word => Some('?'),
        });
        index += 1;
    }
    (shape, item.iter().copied().filter(Token::is_figure).collect())
}
