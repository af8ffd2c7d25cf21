//! The fifth edition's monsters, as other programs save them.

use serde_json::{Value, json};

use crate::{
    adventures::encounters,
    support::{Table, assert_has, each},
};

const LIMITED: &str = "bludgeoning, piercing, and slashing from nonmagical attacks";
const MENDS: &str = "The brute regains 5 hit points at the start of its turn. If it takes fire damage, it does not.";

/// One creature, in each format.
fn formats() -> [Value; 9] {
    let traits = json!([{ "name": "Regeneration", "desc": MENDS }]);
    let improved = json!({
        "Name": "Tar Brute", "Type": "Large giant", "HP": { "Value": 68, "Notes": "(8d10+24)" }, "AC": { "Value": 14, "Notes": "(tar)" },
        "DamageResistances": ["cold", "bludgeoning", "piercing", "and slashing from nonmagical attacks"],
        "DamageImmunities": ["poison"], "DamageVulnerabilities": ["fire"], "Challenge": "4",
        "Traits": [{ "Name": "Regeneration", "Content": MENDS }],
    });
    [
        json!([{
            "name": "Tar Brute", "size": "Large", "armor_class": [{ "type": "natural", "value": 14 }], "hit_points": 68,
            "hit_dice": "8d10", "hit_points_roll": "8d10+24", "damage_resistances": ["cold", LIMITED],
            "damage_immunities": ["poison"], "damage_vulnerabilities": ["fire"], "xp": 1100, "special_abilities": traits,
        }]),
        json!([{ "model": "api.monster", "fields": {
            "name": "Tar Brute", "size": "Large", "armor_class": 14, "hit_points": 68, "hit_dice": "8d10+24", "cr": 4.0,
            "damage_resistances": format!("cold; {LIMITED}"), "damage_immunities": "poison", "damage_vulnerabilities": "fire",
            "special_abilities_json": traits.to_string(),
        } }]),
        json!([
            { "model": "api_v2.creaturetrait", "fields": { "parent": "tar", "name": "Regeneration", "desc": MENDS } },
            { "model": "api_v2.creature", "pk": "tar", "fields": {
                "name": "Tar Brute", "size": "large", "armor_class": 14, "hit_points": 68, "hit_dice": "8d10+24",
                "challenge_rating": "4.000", "damage_resistances": ["cold", "piercing"], "nonmagical_attack_resistance": true,
                "damage_immunities": ["poison"], "damage_vulnerabilities": ["fire"],
            } },
        ]),
        json!({ "count": 1, "results": [{
            "name": "Tar Brute", "size": { "name": "Large" }, "armor_class": 14, "hit_points": 68, "hit_dice": "8d10+24",
            "experience_points": 1100, "traits": traits, "resistances_and_immunities": {
                "damage_resistances_display": format!("cold; {LIMITED}"), "damage_resistances": [{ "name": "Cold" }, { "name": "Piercing" }],
                "damage_immunities": [{ "name": "Poison" }], "damage_vulnerabilities": [{ "name": "Fire" }],
            },
        }] }),
        json!({ "monster": [{
            "name": "Tar Brute", "size": ["L"], "ac": [{ "ac": 14, "from": ["{@item hide armor|phb}"] }],
            "hp": { "average": 68, "formula": "8d10 + 24" }, "cr": { "cr": "4", "lair": "5" },
            "resist": ["cold", { "resist": ["piercing", "lightning"], "note": "while wet, or asleep", "cond": true }],
            "immune": ["poison"], "vulnerable": ["fire"],
            "trait": [{ "name": "Regeneration", "entries": [MENDS.replace("hit points", "{@variantrule Hit Points|XPHB}")] }],
        }] }),
        json!([improved]),
        json!({ "ImprovedInitiative.Creatures.a1": improved.to_string(), "ImprovedInitiative.User.Settings": "{}" }),
        json!({
            "name": "Tar Brute", "type": "npc", "_stats": { "systemId": "dnd5e" },
            "system": {
                "attributes": { "hp": { "value": 68, "max": 68, "formula": "8d10 + 24" }, "ac": { "flat": 14, "calc": "natural" } },
                "details": { "cr": 4 },
                "traits": {
                    "size": "lg", "dr": { "value": ["cold", "slashing"], "bypasses": ["mgc"] },
                    "di": { "value": ["poison"] }, "dv": { "value": ["fire"] },
                },
            },
            "items": [{ "name": "Regeneration", "type": "feat", "system": { "description": {
                "value": format!("<p>{}</p>", MENDS.replace('5', "[[/healing 5]]")),
            } } }],
        }),
        json!({
            "name": "Tar Brute", "size": "Large", "armor_class": 14, "hit_points": 68, "hit_dice": "8d10", "challenge_rating": 4,
            "damage_resistances": format!("cold, {LIMITED}"), "damage_immunities": "poison", "damage_vulnerabilities": "fire",
            "special_abilities": traits,
        }),
    ]
}

#[test]
fn a_monster_is_the_same_in_every_format() {
    for format in formats() {
        let table = Table::with("init");
        table.write("brute.json", format.to_string());
        let answer = table.json("encounter import brute.json --dry-run");
        assert_eq!(
            encounters(&answer),
            [
                "Tar Brute: Tar Brute hp 68 level 8 AC 14 XP 1100 large regenerates 5 resists cold immune poison vulnerable fire"
            ],
            "{format}"
        );
        assert_eq!(answer["notes"], json!([]), "{format}");
        table.ok("roster brute.json");
        let shown = table.json("show tar");
        assert_eq!(
            json!([shown["kind"], shown["hp"], shown["level"], shown["resists"]]),
            json!(["monster", 68, 8, ["cold"]])
        );
        let statistics = shown["statistics"].as_str().unwrap();
        [
            "Armor Class 14",
            "Challenge 4 (1,100 XP)|XP 1100",
            "nonmagical|while wet",
            "Regeneration. The brute regains 5",
        ]
        .iter()
        .for_each(|either| {
            assert!(either.split('|').any(|words| statistics.contains(words)), "{either} is not in {statistics}")
        });
    }
}

#[test]
fn players_join_the_party() {
    let table = Table::with("init");
    let improved = json!({ "Name": "Ilse", "Type": "Elf Ranger", "HP": { "Value": 28 }, "AC": { "Value": 15 }, "Player": "player", "Challenge": "3" });
    let foundry = json!({
        "name": "Odo", "type": "character", "_stats": { "systemId": "dnd5e" },
        "system": { "attributes": { "hp": { "value": 11, "max": 31 }, "ac": { "flat": null, "calc": "default" } } },
        "items": [{ "type": "class", "name": "Rogue", "system": { "levels": 3 } }, { "type": "class", "name": "Bard", "system": { "levels": 2 } }],
    });
    table.write("party.json", json!([improved, foundry]).to_string());
    table.ok("roster party.json");
    let party = table.json("status")["creatures"].clone();
    assert_eq!(
        json!(["kind", "level", "hp", "max_hp", "ac"].map(|field| each(&party, field))),
        json!([["character", "character"], [3, 5], [28, 11], [28, 31], ["15", null]])
    );
}

#[test]
fn an_unknown_condition_on_regeneration_is_told() {
    let (table, [mut monsters, ..]) = (Table::with("init"), formats());
    monsters[0]["special_abilities"][0]["desc"] =
        "It regains 5 hit points at the start of its turn if it is in shadow.".into();
    table.write("brute.json", monsters.to_string());
    let answer = table.json("encounter import brute.json");
    assert_eq!(answer["encounters"][0]["creatures"][0]["regenerates"], 5);
    assert_has(&answer["notes"].to_string(), "The regeneration of Tar Brute (item 1) has a condition");
}

#[test]
fn other_json_and_xml_are_refused_with_what_is_read() {
    let table = Table::with("init");
    table.write("sheet.json", r#"{"success":true,"data":{"name":"Ilse","baseHitPoints":28}}"#);
    table.write("book.xml", "<compendium><monster><name>Ogre</name><hp>59 (7d10+21)</hp></monster></compendium>");
    for line in ["roster sheet.json", "roster book.xml", "encounter import sheet.json", "encounter import book.xml"] {
        assert_has(&table.refused(line), "5e-database, Open5e, 5etools or Improved Initiative");
    }
}

/// Each has some 2,000 characters of statistics, which is more than most in the reference have.
fn bestiary(monsters: usize) -> String {
    let [one, ..] = formats();
    let monster = |number: usize| {
        let mut monster = one[0].clone();
        monster["name"] = if number == 0 { "Goblin".into() } else { format!("Goblin of the {number}th Tribe").into() };
        monster["actions"] =
            vec![json!({ "name": "Club", "desc": "It swings, and may well hit. ".repeat(10) }); 6].into();
        monster
    };
    Value::from_iter((0..monsters).map(monster)).to_string()
}

#[test]
fn a_whole_reference_goes_in_with_one_command_and_out_with_one() {
    let table = Table::with("init");
    table.write("reference.json", bestiary(334));
    assert_eq!(table.json("encounter import reference.json")["entry"], 2);
    table.ok("meet goblin --count 4");
    assert_eq!(
        each(&table.json("status")["creatures"], "name"),
        json!(["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4"])
    );
    table.run("undo\nundo");
    assert_eq!(table.json("encounter list")["encounters"], json!([]));

    table.write("library.json", bestiary(600));
    for flags in ["", "--dry-run"] {
        let refusal = table.refused(&format!("encounter import library.json {flags}"));
        ["limit of 1 MiB", "in 2 parts"].iter().for_each(|said| assert_has(&refusal, said));
    }
}
