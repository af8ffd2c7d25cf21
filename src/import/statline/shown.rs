//! Armour class and XP. No rule reads them, so what is unclear about them refuses nothing.

use super::{
    sort::{Remark, Sort},
    token::{Key, Kind, Token, Tokens, plain, tokens},
};
use crate::rules::limits::{Text, Xp};

pub(super) const ARMOUR: [&str; 4] = ["ac", "a.c.", "armor class", "armour class"];
const EXPERIENCE: &str = "xp exp experience";

/// `5`, `-2`, `7 [12]` or `3/5`, at the start of `text`, without what it is made of.
pub(in crate::import) fn armour_class(text: &str) -> Option<Text> {
    figure_of_armour(&tokens(&plain(text)))
}

pub(super) fn armour_among(tokens: &[Token]) -> Option<Text> {
    let key = tokens.iter().position(is_armour)?;
    figure_of_armour(&tokens[key + 1 + usize::from(tokens.at(key + 1).is_sign(":="))..])
}

pub(super) fn is_armour(token: &Token) -> bool {
    ARMOUR.iter().any(|key| token.text.eq_ignore_ascii_case(key))
}

fn figure_of_armour(tokens: &[Token]) -> Option<Text> {
    let is_dash = tokens.at(0).is_sign("-");
    let (start, figure) = (usize::from(is_dash && tokens.at(1).is_spaced), usize::from(is_dash));
    tokens.at(figure).number()?;
    let mut end = figure + 1;
    while end < 8 && tokens.at(end).is("/ or") && tokens.at(end + 1).number().is_some() {
        end += 2;
    }
    let is_figure = |token: &Token| token.number().is_some() || token.is_sign("-/");
    let aside = tokens.past_aside(end).filter(|past| tokens[end + 1..past - 1].iter().all(is_figure));
    tokens[start..aside.unwrap_or(end)].spelled().parse().ok()
}

/// A cell that holds nothing but XP.
pub(in crate::import) fn experience_in(cell: &str) -> Option<Result<Xp, Remark>> {
    experience(&tokens(&plain(&format!("XP {cell}"))), false)
}

/// `XP 1,200`, `XP value: 19, 19`, `Level/XP 3/65` or `450 XP`, for each creature.
pub(super) fn experience(tokens: &[Token], are_several: bool) -> Option<Result<Xp, Remark>> {
    let key = tokens.iter().position(|token| token.is(EXPERIENCE))?;
    let mut start = (key + 1..key + 5).find(|index| !tokens.at(*index).is(": = . value points each"))?;
    if tokens.before(key).is_sign("/") && tokens.at(start + 1).is_sign("/") {
        start += 2;
    }
    if !tokens.at(start).is_figure() {
        start = key.checked_sub(1).filter(|last| tokens[*last].number().is_some())?;
        while is_thousands(tokens, start.wrapping_sub(1)) {
            start -= 2;
        }
    }
    let mut end = start + 1;
    while is_thousands(tokens, end) {
        end += 2;
    }
    let figure = tokens[start..end].spelled().replace(',', "");
    let is_rival = |pair: &[Token]| pair.at(1).text != figure;
    let listed = tokens[end..].chunks(2).take_while(|pair| pair[0].is(", / - or") && pair.at(1).number().is_some());
    let is_total = are_several && (tokens.before(key).is("total") || tokens.at(end).is("total"));
    let is_rate = tokens.at(end).is("/ per") && tokens.at(end + 1).kind == Kind::Key(Key::HitPoints);
    // "1.200" may be thousands, and a spreadsheet's "1.3E+02" is rounded.
    let has_point = tokens.at(end).is_sign(".") && tokens.at(end + 1).is_figure() && !tokens.at(end + 1).is_spaced;
    Some(match () {
        () if is_rate || tokens.at(end).is("+ plus") || tokens.at(end).kind == Kind::Times => Err(Remark::FORMULA),
        () if is_total || has_point || listed.into_iter().any(is_rival) => Err(Remark::NO_XP),
        () => figure.parse().map_err(|_| Remark::NO_XP),
    })
}

/// Whether the comma at `comma` is that of `1,200`.
fn is_thousands(tokens: &[Token], comma: usize) -> bool {
    let group = tokens.at(comma.wrapping_add(1));
    tokens.at(comma).is_sign(",")
        && tokens.before(comma).number().is_some()
        && group.number().is_some_and(|_| group.text.len() == 3 && !group.is_spaced)
}

impl Sort {
    pub(in crate::import) fn set_xp(&mut self, xp: Option<Result<Xp, Remark>>) {
        self.who.xp = xp.and_then(Result::ok);
        self.remarks.extend(xp.and_then(Result::err));
    }
}
