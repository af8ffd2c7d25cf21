//! The one shape that 5e-database, both versions of Open5e and Fantasy Statblocks all vary.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{fields, joined, labelled, list, parsed, text, unless_magical, with_aside};
use crate::{
    error::Result,
    import::{
        grid::Grid,
        printed::{ABILITIES, Printed},
    },
};

const SCORES: [&str; 6] = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

/// Its keys are taken out as they are laid out, so that what is left can follow.
#[derive(Deserialize)]
pub(in crate::import) struct Srd(Map<String, Value>);

impl Srd {
    /// The first of these keys to hold anything. Open5e's first version keeps lists as strings of JSON.
    fn take(&mut self, keys: &str) -> Value {
        let mut take = |key: &str| {
            let inner =
                self.0.remove(&format!("{key}_json")).and_then(|inner| serde_json::from_str(inner.as_str()?).ok());
            self.0.remove(key).or(inner).filter(|value| !text(value).is_empty())
        };
        keys.split(' ').filter_map(&mut take).reduce(|first, _| first).unwrap_or_default()
    }

    fn text(&mut self, keys: &str) -> String {
        text(&self.take(keys))
    }

    /// Open5e's second version has a key for each skill, saving throw and sense.
    fn all(&mut self, start: &str, end: &str) -> String {
        let named = |(key, value): (&String, &Value)| {
            Some(labelled(&key.strip_prefix(start)?.strip_suffix(end)?.replace('_', " "), &text(value)))
        };
        joined(self.0.iter().filter(|(key, _)| *key != "normal_sight_range").filter_map(named), ", ")
    }

    fn or_all(&mut self, keys: &str, start: &str, end: &str) -> String {
        Some(self.text(keys)).filter(|text| !text.is_empty()).unwrap_or_else(|| self.all(start, end))
    }

    fn defences(&mut self, plural: &str, singular: &str) -> String {
        let is_limited = self.take(&format!("nonmagical_attack_{singular}")) == true;
        match self.take(&format!("damage_{plural}_display damage_{plural}")) {
            types @ Value::Array(_) if is_limited => unless_magical(&types),
            Value::Array(types) if types.iter().any(|kind| text(kind).contains(' ')) => {
                joined(types.iter().map(text), "; ")
            }
            types => text(&types),
        }
    }

    fn lay_out(&mut self) -> Printed {
        if let Value::Object(defences) = self.take("resistances_and_immunities") {
            self.0.extend(defences);
        }
        let (armour, scores) = (self.take("armor_class ac"), self.take("ability_scores"));
        let worn = joined(
            [self.text("armor_desc armor_detail"), text(armour[0].get("armor").unwrap_or(&armour[0]["type"]))],
            ", ",
        );
        // Other games list other things under "stats".
        let stats = self
            .0
            .get("stats")
            .filter(|stats| list(stats).len() == 6)
            .cloned()
            .map(|_| self.take("stats"))
            .unwrap_or_default();
        let proficiencies = self.take("proficiencies");
        let proficient = |kind: &str| {
            let named =
                |item: &Value| Some(format!("{} +{}", text(&item["proficiency"]).strip_prefix(kind)?, item["value"]));
            joined(list(&proficiencies).iter().filter_map(named), ", ")
        };
        let speeds = ["walk", "burrow", "climb", "fly", "swim"].map(|way| labelled(way, &self.text(way)));
        let entries =
            |entries: Value| list(&entries).iter().map(|entry| (text(&entry["name"]), text(&entry["desc"]))).collect();
        let sections = [
            ("", "special_abilities traits"),
            ("Actions", "actions"),
            ("Bonus Actions", "bonus_actions"),
            ("Reactions", "reactions"),
            ("Legendary Actions", "legendary_actions"),
        ];
        Printed {
            name: self.text("name"),
            kind: joined([joined([self.text("size"), self.text("type")], " "), self.text("alignment")], ", "),
            ac: with_aside(text(armour[0].get("value").unwrap_or(&armour)), if worn == "dex" { "" } else { &worn }),
            hp: self.text("hit_points hp"),
            dice: self.text("hit_points_roll hit_dice"),
            speed: joined([self.text("speed")].into_iter().chain(speeds), ", "),
            abilities: std::array::from_fn(|index| {
                let own =
                    self.text(&format!("{0} ability_score_{0} {1}", SCORES[index], ABILITIES[index].to_lowercase()));
                joined([own, text(&scores[SCORES[index]]), text(&stats[index])], "")
            }),
            fields: fields([
                joined(
                    [
                        proficient("Saving Throw: "),
                        self.or_all("saves saving_throws", "saving_throw_", ""),
                        self.all("", "_save"),
                    ],
                    ", ",
                ),
                joined(
                    [proficient("Skill: "), self.or_all("skills skillsaves skill_bonuses", "skill_bonus_", "")],
                    ", ",
                ),
                self.defences("vulnerabilities", "vulnerability"),
                self.defences("resistances", "resistance"),
                self.defences("immunities", "immunity"),
                self.text("condition_immunities_display condition_immunities"),
                self.or_all("senses", "", "_range"),
                self.text("languages_desc languages"),
            ]),
            rating: self.text("challenge_rating challenge_rating_text cr"),
            xp: self.text("xp experience_points experience_points_integer"),
            sections: sections.map(|(heading, keys)| (heading, entries(self.take(keys)))).into(),
            ..Printed::default()
        }
    }

    /// A note's author chose every key, so those that no stat block has are kept too.
    pub fn with_everything(mut self) -> Printed {
        let mut printed = self.lay_out();
        if printed.dice.is_empty() && self.0.get("level").is_some_and(Value::is_u64) {
            printed.level = text(&self.0["level"]);
        }
        printed.fields.extend(self.0.iter().map(|(key, value)| (format!("{}:", key.replace('_', " ")), text(value))));
        printed
    }
}

impl From<Srd> for Printed {
    fn from(mut creature: Srd) -> Self {
        creature.lay_out()
    }
}

/// Open5e's own data: records of Django's, in which the second version keeps traits and actions apart.
#[derive(Default)]
pub(super) struct Fixtures {
    creatures: Vec<(usize, String, Printed)>,
    /// By the key of their creature, and whether they are actions.
    entries: HashMap<(String, bool), Vec<(String, String)>>,
    are_apart: bool,
}

impl Fixtures {
    /// Whether `item` is such a record.
    pub fn take(&mut self, number: usize, item: &Value) -> Result<bool> {
        let fields = &item["fields"];
        match item["model"].as_str().unwrap_or_default() {
            model @ ("api.monster" | "api_v2.creature") => {
                self.are_apart |= model != "api.monster";
                self.creatures.push((number, text(&item["pk"]), parsed::<Srd>(fields)?.into()));
            }
            model @ ("api_v2.creaturetrait" | "api_v2.creatureaction") => {
                let key = (text(&fields["parent"]), model.ends_with("action"));
                self.entries.entry(key).or_default().push((text(&fields["name"]), text(&fields["desc"])));
            }
            model => return Ok(model.starts_with("api_v2.creature")),
        }
        Ok(true)
    }

    pub fn add_to(mut self, grid: &mut Grid) -> Result<()> {
        if self.are_apart && self.entries.is_empty() {
            grid.notes.push(
                "Open5e keeps traits and actions in other files, so no regeneration is read from this one.".into(),
            );
        }
        for (number, key, mut printed) in self.creatures {
            for (section, are_actions) in printed.sections.iter_mut().zip([false, true]) {
                section.1.extend(self.entries.remove(&(key.clone(), are_actions)).unwrap_or_default());
            }
            printed.add_to(grid, number)?;
        }
        Ok(())
    }
}
