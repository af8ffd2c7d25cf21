//! Parties from spreadsheets and Foundry VTT.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::{Value, json};

use crate::support::{Table, assert_has, assert_lacks, each, project};

const PARTY: [&str; 2] = ["Aldric character level 3 at 17/24", "Éowyn of Hethe character level 5 at 16/16"];

fn imported(table: &Table, file: &str) -> Vec<String> {
    assert_eq!(table.json(&format!("roster {file}"))["entry"], 2, "one entry for them all");
    let describe = |who: &Value| {
        format!(
            "{} {} level {} at {}/{}",
            who["name"].as_str().unwrap(),
            who["kind"].as_str().unwrap(),
            who["level"],
            who["hp"],
            who["max_hp"]
        )
    };
    table.json("status")["creatures"].as_array().unwrap().iter().map(describe).collect()
}

fn from_text(text: impl AsRef<[u8]>) -> Vec<String> {
    let table = Table::with("init");
    table.write("party.csv", text);
    imported(&table, "party.csv")
}

fn refusal(name: &str, text: impl AsRef<[u8]>) -> String {
    let table = Table::with("init\nadd Pell --hp 5");
    table.write(name, text);
    table.refused(&format!("roster {name}"))
}

fn fixture(name: &str) -> String {
    shlex::try_quote(project(&format!("fixtures/rosters/{name}")).to_str().unwrap()).unwrap().into()
}

#[test]
fn a_party_reads_the_same_however_it_was_kept() {
    for text in [
        "Name,HP,Level\nAldric,17/24,3\nÉowyn of Hethe,16,4/5",
        "\u{feff}lvl;CHARACTER;Player;Max HP;Current HP\r\n3;Aldric;Sam, mostly;24;17\r\n5;Éowyn of Hethe;Jo;16;\r\n",
        "Our party, March\n\n\talias \t Hit Points\tLevel\n\t Aldric\t17 / 24\t3rd\n\t\t\t\n\tÉowyn\u{a0}of  Hethe\t16.0\t5/4/4\n",
        "sep=;\nName;HP;HP (max);Level;HD;Class\nAldric;17;24,0;3;d10;Fighter\nÉowyn of Hethe;16;16;5;d8;Cleric\nTotal;33;40;;;",
        "Name,HD,Lvl,HP,Maximum,Notes\nAldric,d10,3,17,24,\"Tall,\nand proud, mostly\"\nÉowyn of Hethe,d8,5,16,16,\nAverage,,4,16,20,",
        "```csv\nName,HP,Level\nAldric,17/24,3\nÉowyn of Hethe,16,5\n```",
        "Name,Side,Level,HP\nAldric,Party,3,17/24\nÉowyn of Hethe,PC,5,5d4+4 (16)",
        "Name, HP, Level\r\"Aldric\", \"17/24\", 3\rName, HP, Level\rÉowyn of Hethe, 16 hp, 5,,",
    ] {
        assert_eq!(from_text(text), PARTY, "{text}");
    }
    let utf16: Vec<_> = "\u{feff}Name\tHP\tLevel\r\nAldric\t17/24\t3\r\nÉowyn of Hethe\t16\t5"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(from_text(utf16), PARTY);
    assert_eq!(imported(&Table::with("init"), &fixture("party.ods")), PARTY);
}

#[test]
fn vitality_and_hit_dice_are_read() {
    let table = Table::with("init --rules cyllian");
    table.write("party.csv", "Name,HP,Level,HD\nAldric,24(6),3,\nOgre,,,4+1\nRat,,,1 hp");
    let columns = table.json("roster party.csv --dry-run")["columns"].clone();
    assert_eq!(columns[3], serde_json::json!({ "header": "HD", "read_as": "Hit Dice" }));
    assert_eq!(imported(&table, "party.csv")[2], "Rat monster level 1 at 1/1");
    let creatures = table.json("status")["creatures"].clone();
    assert_eq!((&creatures[0]["vitality"], &creatures[1]["level"]), (&6.into(), &4.into()));
    assert!((5..=33).contains(&creatures[1]["hp"].as_i64().unwrap()));
}

#[test]
fn every_bad_row_is_reported_at_once() {
    let message = refusal(
        "party.csv",
        "Title\n\nName,HP,Level,HD\nAldric,lots,-1,\n,5,1,\nMira,9,1,\n\nmira,9,1,\nPell,9,1,\nOrc,,,2-Jan\nYsolde,9/5,1,\nA,B,9,1,2",
    );
    for complaint in [
        "row 4, column HP: \"lots\" is not a whole number",
        "row 4, column Level",
        "row 5, column Name: the name is missing",
        "row 8, column Name: mira is also the name in row 6",
        "row 9, column Name: Pell is already on the roster",
        "row 10, column HD: the spreadsheet has turned this into a date",
        "row 11, column HP: Ysolde's current",
        "row 12: it has more cells",
    ] {
        assert_has(&message, complaint);
    }
}

#[test]
fn a_file_that_could_be_misread_is_refused_with_the_cause() {
    for (text, message) in [
        (&b"name,class,level\nAldric,Fighter,5"[..], "no column of maximum hit points"),
        (b"Name,Character,HP\nSam,Aldric,9", "\"Name\" and \"Character\" could each be the name"),
        (b"Name;HP\nDragon;1.000", "\"1.000\" is not a whole number"),
        (b"Name,HP,Level\nAldric,9,04/05/2026", "turned this into a date"),
        (b"Name,HD\nKobold,46024", "turned this into a date"),
        (b"Name,HP\n\xc9owyn,9", "not UTF-8"),
        (b"Name,HP,Notes\nAldric,24,\"Lefty\nMira,16,x\nPell,9,5'2\"", "row 2: a quotation is not closed"),
        (b"Name,Type,HP\nWyvern,Monster,77\nBob,NPC,4", "row 3, column Type: \"NPC\" is neither"),
        (b"Name,Class,Level,HD\nAldric,Fighter,5,d10", "the size of a die does not give hit points"),
        (b"Name,HP,,Level\nAldric,17,24,3", "the column after \"HP\" has figures and no header"),
        (b"Name,HP,Con\nAldric,24,+2", "is a modifier, not a score"),
        (b"Name,PC,HP\nSam,Aldric,24", "could each be the name"),
        (b"Aldric,24,3", "no row is a header"),
        (b"", "empty"),
    ] {
        assert_has(&refusal("party.csv", text), message);
    }
    assert_has(&refusal("party.csv", format!("Name,HP\n{}", "Rat,1\n".repeat(20_000))), "limit of 10,000 creatures");
    assert_has(&refusal("party.xlsx", "Name,HP"), "cannot be read as a workbook");

    let table = Table::with("init");
    std::fs::File::create(table.path("huge.csv")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_has(&table.refused("roster huge.csv"), "limit of 64 MiB");
}

#[test]
fn a_workbook_is_read_from_the_sheet_with_the_party() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Treasure").unwrap();
    let party = workbook.add_worksheet().set_name("Party").unwrap();
    party.write(0, 1, "The company").unwrap().write_row(2, 1, ["Name", "HP", "Level"]).unwrap();
    party.write_row(3, 1, ["Aldric", "17/24"]).unwrap().write(3, 3, 3).unwrap();
    party.write(5, 1, "Éowyn of Hethe").unwrap().write(5, 2, 16.0).unwrap().write(5, 3, "4/5").unwrap();
    party.write(1_048_575, 16_383, "a stray cell").unwrap();
    let table = Table::with("init");
    workbook.save(table.path("party.xlsx")).unwrap();
    assert_eq!(imported(&table, "party.xlsx"), PARTY);

    let foes = workbook.add_worksheet().set_name("Foes").unwrap();
    foes.write_row(0, 0, ["Monster", "HD"]).unwrap().write(1, 0, "Kobold").unwrap();
    foes.write_with_format(1, 1, ExcelDateTime::from_ymd(2026, 1, 2).unwrap(), &Format::new().set_num_format("d-mmm"))
        .unwrap();
    workbook.save(table.path("party.xlsx")).unwrap();
    assert_has(&table.refused("roster party.xlsx"), "\"Party\" and \"Foes\" each hold a roster");
    assert_has(
        &table.refused("roster party.xlsx --sheet foes"),
        "row 2, column HD: the spreadsheet has turned this into a date",
    );
}

#[test]
fn foundry_actors_are_read_by_their_system() {
    let table = Table::with("init --rules classic");
    let expected =
        ["Bog Hag monster level 5 at 19/23", "Oswin character level 4 at 11/18", "Brannoc character level 3 at 14/21"];
    assert_eq!(imported(&table, &fixture("foundry.json")), expected);
    assert_eq!(table.json("whatif --rules cyllian")["creatures"][2]["vitality"], 12, "a 9, and +3 for a ranger's 17");
    assert_has(&refusal("actor.json", r#"{"name":"Tav","_stats":{"systemId":"pf2e"}}"#), "\"pf2e\"");
    assert_has(&refusal("actor.json", r#"{"name":"Tav"}"#), "would have _stats.systemId");
    for other in [r#"[{"name":"Tav","hp":9}]"#, "[]", "7", "Name,HP"] {
        assert_has(&refusal("party.json", other), "JSON must be an actor of Foundry VTT's ose or ars system");
    }
}

#[test]
fn files_that_were_once_misread_have_their_right_values() {
    let imp = |n| format!("Mud Imp {n} monster level 1 at 5/5");
    assert_eq!(imported(&Table::with("init"), &fixture("count-column.csv")), [1, 2, 3, 4].map(imp));
    for (file, expected) in [
        ("hp-in-hd.csv", &["Bog Hound monster level 3 at 13/13"][..]),
        ("health-header.csv", &["Tam character level 1 at 9/9"]),
        ("conmod-brackets.csv", &["Tam character level 1 at 9/9"]),
        ("table.md", &["Tam character level 1 at 9/9"]),
        ("bestiary-without-hd.csv", &["Bog Hound monster level 1 at 13/13"]),
        ("ose-hd0.json", &["Cave Moth monster level 1 at 1/1"]),
        ("ars-npc-static.json", &["Gate Warden monster level 4 at 22/22"]),
        (
            "merged-type.xlsx",
            &[
                "Aldo character level 3 at 20/20",
                "Bree character level 4 at 16/16",
                "Orc A monster level 1 at 5/5",
                "Orc B monster level 1 at 6/6",
                "Orc C monster level 1 at 4/4",
            ],
        ),
    ] {
        assert_eq!(imported(&Table::with("init"), &fixture(file)), expected, "{file}");
    }
    let table = Table::with("init --rules cyllian");
    let sheets = |file| table.json(&format!("roster {} --dry-run", fixture(file)))["creatures"].clone();
    for (file, max_hp, vitality) in
        [("ars-low-con.json", 3, 3), ("ars-multiclass-level1.json", 6, 6), ("ars-multiclass-level3.json", 15, 6)]
    {
        let sheet = &sheets(file)[0];
        assert_eq!(json!([sheet["max_hp"], sheet["vitality"]]), json!([max_hp, vitality]), "{file}");
    }
    let brute = &sheets("ars-npc-unrolled.json")[0];
    assert_eq!(json!([brute["level"], brute["roll"]["dice"], brute["hp"]]), json!([4, "4d8+1", null]));
    assert_eq!(each(&each(&sheets("fraction.xlsx"), "roll"), "dice"), json!(["1d4", "1d2", "4d8"]));
    for (file, message) in [
        ("hd-choice.csv", "offers a choice"),
        ("hp-date-serial.csv", "turned this into a date"),
        ("ars-lootable.json", "only characters and NPCs are creatures"),
    ] {
        assert_has(&table.refused(&format!("roster {}", fixture(file))), message);
    }
    table.write("tam.csv", "Name,HP,CON_mod\nTam,9,(+2)");
    assert_eq!(table.json("roster tam.csv --dry-run")["creatures"][0]["con_mod"], 2);
}

#[test]
fn a_count_or_a_list_makes_several_foes() {
    let orcs = ["Orc 1 monster level 1 at 7/7", "Orc 2 monster level 1 at 5/5"];
    for text in ["Name,HP\nOrcs,\"7,5\"", "Name;Qty;HP;Class\nOrc;2;7, 5;Fighter", "#,Name,No.,HP\n1,Orc,2,\"7, 5\""] {
        assert_eq!(from_text(text), orcs, "{text}");
    }
    for header in ["Count", "No.", "Number", "Qty", "#"] {
        let names = from_text(format!("{header},Name,HP\n2,Orc,5\n1,Ogre,20"));
        assert_eq!(
            names,
            ["Orc 1 monster level 1 at 5/5", "Orc 2 monster level 1 at 5/5", "Ogre monster level 1 at 20/20"],
            "{header}"
        );
    }
    assert_eq!(from_text("Name;Count;HP\nTitan;1;1,200"), ["Titan monster level 1 at 1200/1200"]);
    assert!((2..=8).contains(&from_text("Name,Count,HD\nRat,2-8,1/3").len()));
    for (text, message) in [
        ("Name;HP\nTitan;1,200", "could be a list or one large number"),
        ("Name;Count;HP\nOrc;3;7,5", "gives 2 figures for 3 creatures"),
        ("Name;Count;HP\nOrc;1d4;7,5", "dice cannot give the number"),
        ("Name;Count;HP\nOrc;0;7", "column Count"),
        ("Name;Side;HP\nTam;PC;7,5", "give each character a row"),
        ("No.,Name,HD\n1,Orc,1\n2,Ogre,4\n5,Rat,1", "could count the creatures or number the rows"),
    ] {
        assert_has(&refusal("foes.csv", text), message);
    }
}

#[test]
fn numbers_of_rows_count_nobody() {
    assert_eq!(from_text("#,Name,HP,Level\n1,Aldric,17/24,3\n2,Éowyn of Hethe,16,5"), PARTY);
    assert_eq!(
        from_text("No.,Player,Name,HP,Level,Health\n7,Sam,Aldric,17/24,3,ill\n4,Jo,Éowyn of Hethe,16,5,"),
        PARTY
    );
}

#[test]
fn allies_trolls_and_the_undead_are_read() {
    let table = Table::with("init");
    table.write(
        "foes.csv",
        "Name,Side,HP,At zero,Regen,Special\nDog,ally,9,,,\nZombie,foe,9,dies,,\nTroll,foe,30,,3,\nHag,foe,30,,,regenerates 2",
    );
    table.ok("roster foes.csv");
    assert_eq!(each(&table.json("status dog")["creatures"], "ally"), json!([true]));
    table.run("damage zombie 9\ndamage troll hag 30\nround\nround\nround");
    assert_eq!(["zombie", "troll", "hag"].map(|who| table.standing(who)), ["0 dead", "3 ok", "2 ok"]);
}

#[test]
fn the_answer_says_what_was_passed_over() {
    let table = Table::with("init");
    table.write("party.csv", "Name,HP,XP\nAldric,24,900\n#N/A,#N/A,\nTotal,24,");
    let answer = table.ok("roster party.csv").split_whitespace().collect::<Vec<_>>().join(" ");
    for note in ["The totals in row 4", "errors: row 3", "--monster"] {
        assert_has(&answer, note);
    }
    assert_lacks(&table.ok("status"), "N/A");
    assert_has(&refusal("party.csv", "Name,HP\n#N/A,9"), "row 2, column Name: the spreadsheet shows the error #N/A");
}

#[test]
fn hidden_rows_are_passed_over_and_named() {
    let (mut workbook, table) = (Workbook::new(), Table::with("init"));
    workbook.add_worksheet().set_row_hidden(3).unwrap();
    let foes = workbook.add_worksheet().set_name("Orcs & co").unwrap();
    foes.merge_range(3, 1, 5, 1, "monster", &Format::new()).unwrap().write_row(2, 0, ["Name", "Type", "HP"]).unwrap();
    foes.write_column(3, 0, ["Orc A", "Orc B", "Orc C"]).unwrap().write_column(3, 2, [5, 6, 4]).unwrap();
    foes.set_row_hidden(4).unwrap();
    workbook.save(table.path("foes.xlsx")).unwrap();
    for (table, file) in [(table, "foes.xlsx".into()), (Table::with("init"), fixture("hidden-row.ods"))] {
        assert_eq!(table.json(&format!("roster {file} --dry-run"))["notes"], json!(["Passed over as hidden: row 5."]));
        assert_eq!(imported(&table, &file), ["Orc A monster level 1 at 5/5", "Orc C monster level 1 at 4/4"]);
    }
}

#[test]
fn a_roster_keeps_armour_class_and_a_foes_other_columns() {
    let table = Table::with("init");
    let lore = "x".repeat(10_001);
    table.write(
        "all.csv",
        format!("Name,Side,HP,AC,XP,Attack,Player\nTam,PC,9,4,2300,sword,Jo\nWight,foe,20,5 [14],655,touch,\nHag,foe,30,?,90+3/hp,{lore},"),
    );
    let answer = table.ok("roster all.csv").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(&answer, "The XP of Hag (row 4) is a formula and is left out.");
    assert_has(&answer, "The text of Hag (row 4) is cut at the limit");
    let shown = |who: &str| ["ac", "xp", "statistics"].map(|field| table.json(&format!("show {who}"))[field].clone());
    assert_eq!(shown("Tam"), [json!("4"), Value::Null, Value::Null]);
    assert_eq!(shown("Wight"), [json!("5 [14]"), json!(655), json!("Attack: touch")]);
    let [ac, xp, statistics] = shown("Hag");
    assert_eq!((ac, xp, statistics.as_str().unwrap().len()), (Value::Null, Value::Null, 10_000));
}

#[test]
fn monsters_of_one_name_are_numbered_and_a_roman_level_is_the_dungeons() {
    let table = Table::with("init");
    table.write("foes.csv", "Name,HD,HP,Level\nDrake,6,30,IV\nDrake,8,41,VI");
    assert_has(&table.json("roster foes.csv --dry-run")["notes"].to_string(), "as Drake 1 and Drake 2");
    assert_eq!(imported(&table, "foes.csv"), ["Drake 1 monster level 6 at 30/30", "Drake 2 monster level 8 at 41/41"]);
}

#[test]
fn a_row_or_a_table_past_its_limit_is_refused() {
    assert_has(&refusal("party.csv", ",".repeat(2 << 20)), "row 1 is past the limit of 1 MiB");
    assert_has(&refusal("party.csv", "\"\n\",,,,,,,".repeat(200_000)), "row 1 is past the limit of 1 MiB");
    assert_has(&refusal("party.json", format!("[{}0]", "0,".repeat(4_000_001))), "limit of 4,000,000 values");
}
