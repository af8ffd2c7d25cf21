//! Levels as they are printed: `Level 3`, `3rd-level`, `F3`, `F4/MU5`, `Cleric 2`.

use super::token::{Kind, Token, Tokens};

pub(super) const LEVEL: &str = "level lvl lv";
/// From here on, a level is that of a spell or a saving throw, and `C15` is a Constitution.
pub(super) const PAST_LEVEL: &str = "spell spells casts sv save saves s str w wis";
/// Among other figures these need their own close up, since `C 15` is a Constitution.
const INITIALS: &str = "f c t m r p a i e h l";
const ABBREVIATIONS: &str = "mu m-u ftr clr thf wiz rgr pal drd";
const CLASSES: &str = "fighter cleric thief magic-user mage wizard ranger paladin druid illusionist assassin monk bard \
                       elf dwarf halfling";

pub(super) struct Printed {
    /// The highest, of a multi-class.
    pub level: u32,
    pub end: usize,
    /// It could also be a name with a number, as in `Fighter 2`.
    pub could_be_name: bool,
}

pub(super) fn at(tokens: &[Token], start: usize) -> Option<Printed> {
    let mut printed = ordinal(tokens, start).or_else(|| labelled(tokens, start))?;
    // No more than four classes, which keeps this a glance.
    for _ in 0..3 {
        let next = printed.end + 1;
        let (level, end) = match (labelled(tokens, next), tokens.at(next).number()) {
            _ if !tokens.at(printed.end).is_sign("/") => break,
            (Some(other), _) => (other.level, other.end),
            (None, Some(level)) => (level, next + 1),
            (None, None) => break,
        };
        printed = Printed { level: printed.level.max(level), end, could_be_name: false };
    }
    Some(printed)
}

/// `3rd level`, `0-level`, `4th/5th level`.
fn ordinal(tokens: &[Token], start: usize) -> Option<Printed> {
    let (mut level, mut end) = (0, start);
    for _ in 0..4 {
        level = level.max(tokens.at(end).number()?);
        let word = tokens.at(end + 1);
        let (suffix, unit) = word.text.split_once('-').unwrap_or((word.text, ""));
        let has_suffix = !word.is_spaced && Token { text: suffix, ..word }.is("st nd rd d th");
        end += 1 + usize::from(has_suffix);
        let has_hyphen = tokens.at(end).is_sign("-");
        end += usize::from(has_hyphen);
        if has_suffix && (Token { text: unit, ..word }).is(LEVEL) {
            return Some(Printed { level, end, could_be_name: false });
        } else if tokens.at(end).is(LEVEL) && (has_suffix || has_hyphen || level == 0) {
            return Some(Printed { level, end: end + 1, could_be_name: false });
        } else if !tokens.at(end).is_sign("/") {
            break;
        }
        end += 1;
    }
    None
}

/// `Level: 3`, `F3`, `Cleric 2`, `F/MU 4`, and `NM` for a normal man.
fn labelled(tokens: &[Token], start: usize) -> Option<Printed> {
    let is_class =
        |token: Token| token.is_word() && (token.is(INITIALS) || token.is(ABBREVIATIONS) || token.is(CLASSES));
    let mut last = start;
    while last < start + 6 && is_class(tokens.at(last)) && tokens.at(last + 1).is_sign("/") {
        last += 2;
    }
    let label = tokens.at(last);
    if label.text == "NM" {
        return Some(Printed { level: 0, end: last + 1, could_be_name: false });
    }
    let value = last + 1 + usize::from(label.is(LEVEL) && tokens.at(last + 1).is_sign(":.="));
    let stands_alone = tokens.before(start).kind == Kind::Open
        && tokens.at(value + 1).is_sign(";,")
        && (tokens.at(value + 2).is_key() || value + 2 >= tokens.len());
    let is_label = match label.is(INITIALS) && last == start {
        true => {
            (!tokens.at(value).is_spaced || (stands_alone && !tokens.at(value + 2).is("d")))
                && label.text.starts_with(char::is_uppercase)
        }
        false => label.is(LEVEL) || is_class(label),
    };
    let level = tokens.at(value).number().filter(|_| is_label)?;
    Some(Printed { level, end: value + 1, could_be_name: last == start && !label.is(LEVEL) })
}
