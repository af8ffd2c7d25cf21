//! Obsidian's YAML: front matter, Fantasy Statblocks' `statblock`, and Initiative Tracker's `encounter`.

use serde::Deserialize;
use serde_json::{Map, Value};
use serde_saphyr::DuplicateKeyPolicy;

use super::Reader;
use crate::{
    english::quoted,
    error::{Error, Result},
    import::{
        encounters::{Finding, Group, Naming},
        figures,
        json::{Srd, text},
        markdown::{Line, Yaml},
        statline::{self, Sort, shown},
    },
    rules::{Dice, Newcomer},
};

/// Keys that say how a note is filed or drawn, and nothing of its creature.
const FILING: &str = "statblock layout image tags aliases cssclass cssclasses obsidianUIMode columns columnWidth dice \
                      bestiary export";

impl Reader {
    /// A block may hold several documents, with `---` between them.
    pub(super) fn yaml(&mut self, kind: Yaml, block: &Line, title: Option<&str>) {
        let mut number = block.number;
        for text in block.text.split("\n---\n").filter(|text| !text.trim().is_empty()) {
            self.document(kind, &Line { number, text: text.into(), ..Line::default() }, title);
            number += text.matches('\n').count() + 2;
        }
    }

    fn document(&mut self, kind: Yaml, line: &Line, title: Option<&str>) {
        // People mend a note by writing a key again further down.
        let options = serde_saphyr::options! { duplicate_keys: DuplicateKeyPolicy::LastWins, strict_booleans: true, with_snippet: false };
        let keys = serde_saphyr::from_str_with_options::<Map<String, Value>>(&line.text, options);
        let unread = |reason: String| Finding::at(line.number, line.text.trim_end(), Err(reason));
        let has_figures = |key: &str| line.text.lines().any(|line| line.starts_with(key));
        match keys {
            _ if kind == Yaml::FrontMatter && !["hp:", "hit_dice:", "statblock: true"].into_iter().any(has_figures) => {
            }
            Err(error) => self.rooms.add(unread(format!("it is not valid YAML: {error}"))),
            Ok(_)
                if kind == Yaml::FrontMatter
                    && ["player:", "class:"].into_iter().any(has_figures)
                    && !has_figures("statblock:") =>
            {
                self.rooms.add(unread("it may be the note of a player's character".into()));
            }
            Ok(keys) if kind == Yaml::Encounter => self.encounter(&keys.into(), line),
            Ok(keys) => self.statblock(keys, line, title),
        }
    }

    fn statblock(&mut self, mut keys: Map<String, Value>, line: &Line, title: Option<&str>) {
        let like = ["monster", "creature", "extends"].iter().find_map(|key| keys.remove(*key)).map(|like| text(&like));
        let is_only_shown = like.is_some() && !keys.contains_key("name");
        let heading = self.name.take().map(|(_, name)| name);
        keys.entry("name").or_insert(like.clone().or(heading).as_deref().or(title).into());
        keys.retain(|key, _| !FILING.split(' ').any(|filing| filing == key));
        let printed =
            Srd::deserialize(Value::Object(keys)).map(Srd::with_everything).map_err(|error| error.to_string());
        let reading =
            printed.and_then(|printed| match like.is_some() && printed.hp.is_empty() && printed.dice.is_empty() {
                true => sought(&printed.name, None, "", &printed.ac, &printed.xp).map_err(|error| error.to_string()),
                false => printed.creature(),
            });
        let finding =
            Finding { like, ..Finding::at(line.number, line.text.trim_end(), reading.map(|sort| vec![sort])) };
        if is_only_shown { self.rooms.add(finding) } else { self.found.groups.push(Group::alone(finding)) }
    }

    fn encounter(&mut self, keys: &Value, line: &Line) {
        let (creatures, name) = (&keys["creatures"], text(&keys["name"]));
        let items = creatures.as_array().map_or(std::slice::from_ref(creatures), Vec::as_slice);
        // YAML keeps no places, but an item is seldom given more than a line.
        let dashes: Vec<_> = (line.number + 1..)
            .zip(line.text.lines())
            .filter(|(_, line)| line.trim_start().starts_with("- "))
            .collect();
        let findings = items.iter().enumerate().filter(|(_, item)| !item.is_null()).map(|(index, item)| {
            let (like, reading) = match creature(item) {
                Ok((like, sort)) => (Some(like), Ok(vec![sort])),
                Err(error) => (None, Err(error.to_string())),
            };
            let own = dashes.get(index).filter(|_| dashes.len() == items.len());
            let (number, text) =
                own.map_or((line.number, item.to_string()), |(number, text)| (*number, text.trim()[2..].into()));
            Finding { like, ..Finding::at(number, &text, reading) }
        });
        match name.is_empty() {
            true => findings.for_each(|finding| self.rooms.add(finding)),
            false => self.found.groups.push(Group { naming: Naming::Given(name), findings: findings.collect() }),
        }
    }
}

/// `Goblin`, `3: Goblin, 7, 15, 2, 50`, `[[Goblin, Snik], 7]` or `{creature: Goblin, name: Snik, hp: 7}`, with the
/// name to look it up by.
fn creature(item: &Value) -> Result<(String, Sort)> {
    let counted = item.as_object().filter(|keys| keys.len() == 1).and_then(|keys| keys.iter().next());
    let (count, item) = match counted.filter(|(key, _)| !["creature", "name"].contains(&key.as_str())) {
        Some((count, item)) => (Some(figures::count(count)?), item),
        None => (None, item),
    };
    let (names, mut figures): (Vec<_>, Vec<_>) = match item {
        Value::Object(_) => (
            ["creature", "name"].iter().map(|key| text(&item[key])).filter(|name| !name.is_empty()).collect(),
            ["hp", "ac", "mod", "xp", "friendly", "ally", "hidden"]
                .iter()
                .map(|key| if item[key] == true { key.to_string() } else { text(&item[key]) })
                .collect(),
        ),
        Value::Array(parts) if !parts.is_empty() => (
            parts[0].as_array().map_or_else(|| vec![text(&parts[0])], |names| names.iter().map(text).collect()),
            parts[1..].iter().map(text).collect(),
        ),
        _ => {
            // The name may have a comma of its own, as "Rat, giant" has.
            let line = text(item);
            let parts: Vec<_> = line.split(',').collect();
            let is_figure = |part: &&str| !part.trim().starts_with(char::is_alphabetic) || FLAGS.contains(&part.trim());
            let end = 1 + parts[1..].iter().take_while(|part| !is_figure(part)).count();
            (vec![parts[..end].join(",")], parts[end..].iter().map(|part| part.trim().to_owned()).collect())
        }
    };
    let flags: Vec<_> = figures.extract_if(.., |figure| FLAGS.contains(&figure.as_str())).collect();
    let (Some(like), Some(name)) = (names.first(), names.last()) else {
        return Err(Error::refused(format!("{} names no creature", quoted(&item.to_string()))));
    };
    let figure = |index: usize| figures.get(index).map_or("", String::as_str);
    let mut sort = sought(name, count, figure(0), figure(1), figure(3))?;
    sort.who.ally = flags.iter().any(|flag| flag != "hidden");
    sort.who.unseen = !sort.who.ally && !flags.is_empty();
    Ok((like.trim_matches(['[', ']']).to_owned(), sort))
}

const FLAGS: [&str; 4] = ["ally", "friendly", "friend", "hidden"];

/// A creature with only such figures as are given here, which prevail over those that it is found with.
fn sought(name: &str, count: Option<Dice>, hp: &str, ac: &str, xp: &str) -> Result<Sort> {
    let mut sort = Sort::new(Newcomer {
        hp: (!hp.is_empty()).then(|| Dice::typed(hp)).transpose()?,
        count: count.filter(|count| statline::fixed(count) != Some(1)),
        ac: shown::armour_class(ac),
        monster: true,
        ..Newcomer::named(name.trim_matches(['[', ']']).parse()?)
    });
    sort.set_xp(shown::experience_in(xp));
    Ok(sort)
}
