//! The words that open a line and may head a room: `12. Guard room`, `Area B2:`, `**Porch:**`, `COLD LARDER.`

use crate::import::{
    markdown::Line,
    statline::{
        self,
        passage::{Look, is_title, opens_phrase},
    },
};

/// Headings within a room, which name no encounter.
const FEATURES: &str = "monster monsters creature creatures foe foes enemy enemies occupants inhabitants encounter stats \
                        statistics treasure loot trap traps tactics development developments description note notes \
                        combat guards leader leaders boss special reaction exits features";
/// Headings within a stat block.
const ABILITIES: &str = "action actions reactions traits";
/// Headings over rooms, which are no room themselves.
const KEYS: &str = "key keys level dungeon rooms areas map locations encounters chapter part bestiary appendix";

pub(super) struct Label<'a> {
    /// The "12" of "12. Guard room". A roll such as "1-2" counts as one.
    pub number: Option<&'a str>,
    /// With its number. Absent where that is all there is.
    pub title: Option<&'a str>,
    /// What the line goes on to say.
    pub rest: &'a str,
}

impl<'a> Label<'a> {
    pub fn of(line: &'a Line) -> Option<Self> {
        let text = line.text.as_str();
        let (number, after) = numbered(text).map_or((None, text), |(number, after)| (Some(number), after));
        match title(line, text.len() - after.len(), number.is_some()) {
            Some((title, rest)) => Some(Self { number, title: Some(title), rest }),
            None if number.is_some() && !is_bare(text) => Some(Self { number, title: None, rest: after }),
            None => None,
        }
    }
}

/// The title that ends after `start`, and the rest of the line.
fn title(line: &Line, start: usize, is_numbered: bool) -> Option<(&str, &str)> {
    let text = line.text.as_str();
    let near = &text[..text.floor_char_boundary(120)];
    let stop = [": ", ". ", "; ", " - ", " – ", "—"].iter().filter_map(|stop| near.get(start..)?.find(stop)).min();
    let is_bold = line.bold > start;
    let end = if is_bold { line.bold } else { stop.map_or(text.len(), |stop| start + stop) };
    let is_sign = |c: char| c.is_whitespace() || ":.;-–—".contains(c);
    let (title, rest) = (text[..end].trim_end_matches(is_sign), text[end..].trim_start_matches(is_sign));
    let (words, sign) = (title.get(start..)?, &text[title.len()..text.len() - rest.len()]);
    let is_shouted = !words.contains(char::is_lowercase);
    let is_set_off = match sign.trim() {
        "" => rest.is_empty() || rest.starts_with(char::is_uppercase),
        sign => sign.starts_with(':') || is_numbered || is_bold || is_shouted,
    };
    // "3 Guards" are as many, where "7 Pantry" and "7 STABLES" are rooms.
    let is_count = is_bare(text) && statline::is_plural(words) && (!rest.is_empty() || line.is_item || !line.opens);
    let is_room_alone = is_numbered && start >= title.len();
    let names_creature = match Look::of(rest) {
        Look::Statistics | Look::Figures => statline::passage::is_marked(rest),
        Look::StatLine => {
            let is_named = rest.starts_with(char::is_uppercase) && (is_numbered || is_feature(words));
            !(opens_phrase(rest) || is_named)
        }
        Look::Counted | Look::Prose => false,
    };
    let is_sentence = sign.starts_with('.')
        && words.split(' ').filter(|word| word.len() > 3 && word.starts_with(char::is_lowercase)).count() > 2;
    let is_heading = is_room_alone
        || (is_title(words) && !is_sentence && !has_word(words, "roll every") && Look::of(words) == Look::Prose);
    (is_heading && is_set_off && !is_count && !names_creature).then_some((title, rest))
}

/// The number that `text` opens with, in "12. ", "3a) ", "B2: ", "A. ", "1-2: ", "Room 12 " or "7 ", and what follows.
pub(super) fn numbered(text: &str) -> Option<(&str, &str)> {
    let word =
        |text| str::split_once(text, char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()));
    let (first, rest) = word(text);
    let is_named = is_among("room area encounter cave location", first);
    let (marked, rest) = if is_named { word(rest) } else { (first, rest) };
    let figure = marked.trim_end_matches(['.', ')', ':']);
    let is_figure = figure.len() <= 7
        && figure.contains(|c: char| c.is_ascii_digit())
        && figure.chars().filter(|c| c.is_alphabetic()).count() <= 1
        && !figure.trim_end_matches(char::is_alphabetic).contains(['d', '(', ',']);
    let is_lettered = (figure.len() == 1 || figure.chars().all(|c| "IVX".contains(c)))
        && figure.starts_with(char::is_uppercase)
        && !marked.ends_with(':');
    let is_marked = is_named || figure.len() < marked.len() || is_bare(text);
    let end = text.len() - rest.len();
    ((is_figure || is_lettered) && is_marked)
        .then(|| (text[..end].trim_end_matches(['.', ')', ':', ' ']), rest.trim_start_matches(['-', '–', '—', ' '])))
}

/// Whether `text` opens with a number that has nothing to set it off, and so may be a count.
pub(super) fn is_bare(text: &str) -> bool {
    bare_number(text).is_some()
}

pub(super) fn bare_number(text: &str) -> Option<u32> {
    text.split_once(' ')?.0.parse::<u16>().ok().map(u32::from)
}

pub(super) fn is_feature(title: &str) -> bool {
    is_among(FEATURES, title.trim_end_matches([':', '.']))
}

pub(super) fn is_of_block(title: &str) -> bool {
    title.split(' ').next_back().is_some_and(|word| is_among(ABILITIES, word.trim_end_matches(':')))
}

pub(super) fn is_key(title: &str) -> bool {
    has_word(title, KEYS)
}

pub(super) fn is_wandering(title: &str) -> bool {
    has_word(title, "wandering random")
}

fn has_word(title: &str, words: &str) -> bool {
    title.split(|c: char| !c.is_alphabetic()).any(|word| is_among(words, word))
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
