//! Several lines at once, of which a printed stat line can take more than one.

use super::{
    Grammar,
    place::{Place, Role},
    words::after_slash,
};
use crate::rules::{Dice, is_new_verb};

impl Grammar {
    /// The commands in `pasted`, one to a line but for stat lines.
    pub fn lines(&self, pasted: &str) -> Vec<String> {
        let (mut commands, mut lines) = (Vec::new(), pasted.lines().peekable());
        while let Some(first) = lines.next() {
            let mut command = first.to_owned();
            if self.ends_in_stat_line(first) {
                let mut open = brackets_opened(first);
                loop {
                    let is_closed_later = open > 0 && lines.clone().any(|line| brackets_opened(line) < 0);
                    let goes_on = |next: &&str| !next.trim().is_empty() && (is_closed_later || !self.is_command(next));
                    let Some(next) = lines.next_if(goes_on) else { break };
                    command.extend(["\n", next]);
                    open += brackets_opened(next);
                }
            }
            commands.push(command);
        }
        commands
    }

    /// Whether `typed` stops inside a stat line's brackets. An empty line ends it all the same.
    pub fn wants_more(&self, typed: &str) -> bool {
        let is_open = |last: &String| brackets_opened(last) > 0 && self.ends_in_stat_line(last);
        !typed.ends_with('\n') && self.lines(typed).last().is_some_and(is_open)
    }

    fn ends_in_stat_line(&self, line: &str) -> bool {
        let words = self.split(line).unwrap_or_default();
        let Some((last, before)) = words.split_last() else { return false };
        let place = Place::after(&self.root, before);
        place.role() == Role::StatLine && !place.has_hit_points && line.trim_end().ends_with(last.as_str())
    }

    /// `o1 5` is a blow, where `AC 6` and `hp 7` belong to a stat line.
    fn is_command(&self, line: &str) -> bool {
        let mut words = line.split_whitespace();
        let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let could_be_handle = first.starts_with(char::is_lowercase) && !["hp", "hd", "ac"].contains(&first);
        ["hpledger", "#"].contains(&first)
            || after_slash(first).is_some_and(|verb| self.has_verb(verb))
            // `save F1` is a part of many a stat line.
            || (self.has_verb(first) && (!is_new_verb(first) || self.parses(line)))
            || (could_be_handle && Dice::typed(second.trim_start_matches(['-', '+'])).is_ok())
    }
}

fn brackets_opened(text: &str) -> isize {
    text.matches(['(', '[']).count() as isize - text.matches([')', ']']).count() as isize
}
