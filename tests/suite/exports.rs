//! The three readable formats.

use std::collections::HashMap;

use crate::support::{Table, assert_has, assert_lacks};

const STORY: &str = "
    init --name Barrow --set coma-turns=1
    add Aldric --hp 20 --level 3
    add Mira --hp 16 --level 4
    session start Ford
    add Ogre --hp 7319 --monster
    battle start Ambush
    damage Ogre 6 --by Mira
    damage Aldric 26 --by Ogre --note club
    round 3
    cast clw Aldric --by Mira --roll 2
    scar Aldric 'a lost ear'
    battle end
    dispute open 8 'it missed'
    dispute rule 13 'it hit'
    session end
    session start
    damage Mira 30 --source rockfall
    session end";

fn rows(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_spreadsheet_has_a_row_for_each_effect() {
    let rows = rows(&Table::with(STORY).ok("export --format csv --session 1"));
    let columns = ["entry", "session", "game_time", "actor", "before", "after", "condition", "clause", "note"];
    let aldric: Vec<_> = rows
        .iter()
        .filter(|row| row["creature"] == "Aldric")
        .map(|row| columns.map(|column| row[column].as_str()).join("|"))
        .collect();
    assert_eq!(
        aldric,
        [
            "8|1|00:00|Ogre|20|-6|dying|classic.fall|club",
            "8|1|00:00|Ogre|-6|-6|dying|classic.scar|club",
            "9|1|00:02||-6|-7|dying|classic.bleed|",
            "9|1|00:03||-7|-8|dying|classic.bleed|",
            "10|1|00:03|Mira|-8|-6|unconscious|classic.magic-halts|",
            "11|1|00:03||-6|-6|unconscious|classic.scar|is scarred: a lost ear",
        ]
    );
}

#[test]
fn the_chronicles_tell_of_falls_rescues_deaths_scars_and_rulings() {
    let table = Table::with(STORY);
    let seal = table.json("sessions")["sessions"][0]["seal"].as_str().unwrap().to_owned();
    for format in ["markdown", "html"] {
        let chronicle = table.ok(&format!("export --format {format}"));
        for passage in [
            "Session 1: Ford",
            "Ambush",
            "Aldric takes 26 from Ogre (20 → -6) and falls, dying.",
            "and stops bleeding.",
            "a lost ear",
            "it missed",
            "it hit",
            "Mira takes 30 from rockfall (16 → -14) and dies.",
            "-6/20",
            &seal,
        ] {
            assert_has(&chronicle, passage);
        }
    }
}

#[test]
fn the_page_tallies_the_party_and_needs_no_network() {
    let page = Table::with(STORY).ok("export --format html");
    let cells = |figures: [&str; 4]| figures.map(|figure| format!("<td class=\"figure\">{figure}</td>")).concat();
    assert_has(&page, &cells(["0", "26", "0", "-8 hp"]));
    assert_has(&page, &cells(["6", "30", "2", "none"]));
    for outside in ["http", "src=", "href=", "url(", "@import", "<script"] {
        assert_lacks(&page.replace("http-equiv", "").replace("href=\"#", ""), outside);
    }
}

#[test]
fn they_honour_the_point_the_timeline_and_the_session() {
    let table = Table::with(&format!("{STORY}\namend 17 --reason saved damage Mira 3 --source pebble"));
    for format in ["csv", "markdown", "html"] {
        let export = |flags: &str| table.ok(&format!("export --format {format} {flags}"));
        assert_has(&export("--at session:2"), "pebble");
        assert_lacks(&export("--at session:2 --as-recorded"), "pebble");
        assert_lacks(&export("--at session:1"), "pebble");
        assert_lacks(&export("--session 2"), "club");
    }
}

#[test]
fn the_players_get_no_monsters_hit_points_and_no_secrets() {
    let table = Table::with(&format!(
        "{STORY}
        note 'hush: a spy' --secret
        dispute open 19 'hush: which spy'
        void 19 --reason 'hush: no spy'
        note 'hush: said too soon'
        amend 22 --reason oops note 'hush: said too soon' --secret
        insert 7 --reason forgot note 'hush: inserted' --secret
        note 'a public note'
        heal Ogre 7351
        level Ogre 7331
        check Ogre 14650
        set Ogre 7377 --reason curse
        edit Ogre --max 7388
        temp Ogre 7399
        amend 5 --reason stronger add Ogre --hp 7320 --monster --yes
        rest 2 days"
    ));
    for format in ["csv", "markdown", "html"] {
        let (full, cut) =
            (table.ok(&format!("export --format {format}")), table.ok(&format!("export --format {format} --players")));
        // Seals and colours are digits too.
        let cut: String =
            cut.lines().filter(|line| !line.contains("Seal") && !line.trim_start().starts_with("--")).collect();
        for hidden in ["hush", "7320", "7314", "7377"] {
            assert_has(&full, hidden);
        }
        for hidden in ["hush", "731", "732", "733", "735", "737", "738", "739", "1465"] {
            assert_lacks(&cut, hidden);
        }
        assert_has(&cut, "a public note");
        assert_has(
            &cut,
            if format == "csv" { "Ogre,monster,Mira,damaged,damaged,,,,-6,ok" } else { "Ogre takes 6 from Mira." },
        );
        assert_lacks(&table.ok(&format!("export --format {format} --players --at 22 --as-recorded")), "hush");
    }
}

#[test]
fn text_stays_text_in_every_format() {
    for (text, in_csv, in_markdown, in_html) in [
        ("<script>", "<script>", "&lt;script&gt;", "&lt;script&gt;"),
        ("=1+1", "'=1+1", "=1+1", "=1+1"),
        ("@SUM(A1)", "'@SUM(A1)", "@SUM(A1)", "@SUM(A1)"),
        ("a|b", "a|b", r"a\|b", "a|b"),
        ("*x*", "*x*", r"\*x\*", "*x*"),
        ("[a](b), \"c\"", "[a](b), \"c\"", r#"\[a\](b), "c""#, "[a](b), &quot;c&quot;"),
    ] {
        let table = Table::with(&format!(
            "init --name '{text}'\nadd '{text}' --hp 9\ndamage '{text}' 12 --note '{text}' --source '{text}'\nnote '{text}'"
        ));
        let rows = rows(&table.ok("export --format csv"));
        assert_eq!(
            [&rows[1]["creature"], &rows[1]["note"], &rows[1]["source"], &rows[2]["note"], &rows[1]["after"]],
            [in_csv, in_csv, in_csv, in_csv, "-3"]
        );
        let note: serde_json::Value = serde_json::from_str(table.ok("export").lines().nth(3).unwrap()).unwrap();
        assert_eq!(note["payload"]["text"], text);
        for (format, escaped) in [("markdown", in_markdown), ("html", in_html)] {
            let chronicle = table.ok(&format!("export --format {format}"));
            assert_has(&chronicle, &format!("{escaped} takes 12 from {escaped}"));
            assert_lacks(&chronicle.replace(escaped, ""), text);
        }
    }
}

#[test]
fn control_codes_never_reach_a_terminal() {
    let table = Table::with("init\nadd Aldric --hp 9");
    let note = "note 'a\u{1b}[2J\u{9b}31m\u{7}\r\u{202e}b'";
    for line in
        [note, "log", "log --json", "export", "export --format csv", "export --format markdown", "export --format html"]
    {
        let output = table.command(line).env("CLICOLOR_FORCE", "1").output().unwrap().stdout;
        let output = String::from_utf8(output).unwrap();
        ["\u{1b}[2J", "\u{9b}", "\u{7}", "\r"].iter().for_each(|code| assert_lacks(&output, code));
    }
    assert_lacks(&table.refuses(table.command("why '\u{1b}[2J'").env("CLICOLOR_FORCE", "1")), "\u{1b}[2J");
}

#[test]
fn an_export_replaces_a_file_only_when_told_and_a_ledger_never() {
    let table = Table::with(STORY);
    table.write("story.md", "mine");
    assert_has(&table.refused("export -o story.md"), "--yes");
    assert_eq!(table.read("story.md"), "mine");
    table.ok("export -o story.md --yes");
    assert!(table.read("story.md").starts_with("# Barrow\n"));
    assert_has(&table.refused("export -o campaign.hpl --format csv --yes"), "never replaces");
    assert_has(&table.refused("export -o other.csv --session 9"), "no session 9");
}

#[test]
fn a_session_as_recorded_is_what_the_table_saw() {
    let table = Table::with(
        "init\nadd Ann --hp 20 --level 3\nsession start\ndamage ann 15\nsession end\namend 4 --reason x damage ann 5",
    );
    for (command, seen, corrected) in [
        ("export --format markdown", "| 5/20 |", "| 15/20 |"),
        ("export --format html", ">5/20<", ">15/20<"),
        ("export --format csv", ",20,5,-15,", ",20,15,-5,"),
        ("log", "→   5", "→  15"),
    ] {
        let as_recorded = table.ok(&format!("{command} --session 1 --as-recorded"));
        assert_has(&as_recorded, seen);
        assert_lacks(&as_recorded, corrected);
        assert_has(&table.ok(&format!("{command} --session 1")), corrected);
    }
}

#[test]
fn no_cell_is_a_formula_however_a_spreadsheet_splits() {
    let table = Table::with("init\nadd 'a;=b' --hp 900");
    for text in ["x;=1+1;y", "x; +1", "x;\"@A1", "x\t=1", "x\n-1", "x\r\n=1", "x\r=1", "x;;＝1", " =1"] {
        table.ok(&format!("note -- '{text}'"));
        table.ok(&format!("damage a 1 --note='{text}' --source='{text}'"));
    }
    let csv = table.ok("export --format csv");
    assert_eq!(rows(&csv)[1]["note"], "x;'=1+1;y");
    for cell in csv.split([';', '\t', '\n', '\r']) {
        assert!(!cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝']), "{cell}");
    }
}

#[test]
fn the_csv_for_excel_differs_only_by_its_mark() {
    let table = Table::with("init\nadd Éowyn --hp 9");
    let plain = table.ok("export --format csv");
    assert!(plain.starts_with("entry,session,real_time,"));
    table.ok("export --format excel-csv -o table.csv");
    assert_eq!(table.read("table.csv"), format!("\u{feff}{plain}"));
}

#[test]
fn markdown_keeps_addresses_whole_and_hides_nothing() {
    for (note, markdown) in [
        ("see https://example.org/a_b~c?x=1&y=2#top.", "see <https://example.org/a_b~c?x=1&y=2#top>."),
        ("(http://example.org/Orc_(beast)), *so*", r"(<http://example.org/Orc_(beast)>), \*so\*"),
        ("www.example.org/a_b", r"[www.example.org/a\_b](<http://www.example.org/a_b>)"),
        ("!www.example.org", "!www.example.org"),
        ("https://example.org/a|b<script>", "<https://example.org/a%7Cb>&lt;script&gt;"),
        ("%%gone%% ==bright== 50% a=b", r"\%\%gone\%\% \=\=bright\=\= 50% a=b"),
    ] {
        let table = Table::with("init");
        table.ok(&format!("note '{note}'"));
        assert_has(&table.ok("export --format markdown"), &format!(":* {markdown}"));
    }
}
