//! What the program tells people to type works in their shell, and what their shell writes can be read.

use std::{fs, path::MAIN_SEPARATOR, process::Command};

use crate::support::{PROGRAM, Table, assert_has, each, succeeded};

const FIGHT: &str = "init\nadd Aldric --hp 20\nadd Goblin --hp 7 --monster --count 2\nbattle start\ndamage Aldric 3";

/// `hpledger words`, as sh or cmd.exe reads that.
fn in_shell(table: &Table, words: &str) -> Command {
    let mut shell = table.launch(if cfg!(windows) { "cmd" } else { "sh" });
    cfg_select! {
        windows => {
            let line = format!("/s /c \"\"{}\" {words}\"", std::path::absolute(PROGRAM).unwrap().display());
            std::os::windows::process::CommandExt::raw_arg(&mut shell, line);
        }
        _ => {
            shell.args(["-c", &format!("\"$0\" {words}"), PROGRAM]);
        }
    }
    shell
}

#[track_caller]
fn typed(table: &Table, words: &str) -> String {
    succeeded(in_shell(table, words).output().unwrap())
}

/// What lies between `start` and the next `end`.
#[track_caller]
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).and_then(|(_, rest)| rest.split_once(end)).unwrap_or_else(|| panic!("{text}")).0
}

#[test]
fn a_wildcard_in_a_hint_or_an_example_can_be_typed_as_shown() {
    let table = Table::with(FIGHT);
    typed(&table, &format!("damage {} 2", between(&table.refused("damage gob 2"), "all of them (", ")")));
    assert_eq!(each(&table.json("status")["creatures"], "hp"), serde_json::json!([17, 5, 5]));
    typed(&table, between(&table.ok("dismiss --help"), "Example:\n  hpledger ", "\n"));
    assert_eq!(each(&table.json("status")["creatures"], "name"), serde_json::json!(["Aldric"]));
}

#[test]
fn the_command_that_whatif_prints_can_be_typed_as_shown() {
    let table = Table::with(FIGHT);
    let whatif = table.ok(r#"whatif --amend 5 "damage Aldric 9 --source 'a club & a knife'""#);
    assert_has(&typed(&table, between(&whatif, "To make it so:\n", "\n")), "from a club & a knife");
    assert_eq!(table.standing("Aldric"), "11 ok");
}

#[test]
fn a_path_with_spaces_works_in_the_demos_commands_and_at_the_prompt() {
    let (table, folder) = (Table::empty(), format!("My Games{MAIN_SEPARATOR}"));
    fs::create_dir(table.path(&folder)).unwrap();
    let demo = typed(&table, &format!("demo -f \"{folder}demo.hpl\""));
    let audit = between(&demo, "Try next:\n  hpledger ", "\n");
    assert_has(&typed(&table, audit), "Rulings that decide a death");

    table.run(FIGHT);
    let whole = table.path("notes.md").display().to_string();
    succeeded(table.feed("play", &format!("backup \"{folder}new copy.hpl\"\r\nexport -o {whole}\r\n")));
    assert_has(&typed(&table, &format!("verify -f \"{folder}new copy.hpl\"")), "5 entries");
    assert_has(&table.read("notes.md"), "Aldric");
}

#[test]
fn an_archive_is_read_however_the_shell_saved_it() {
    let table = Table::with(&format!("{FIGHT}\nnote 'Éowyn ✝ 🐉'"));
    let with_crlf = table.ok("export").replace('\n', "\r\n");
    let marked = format!("\u{feff}{with_crlf}");
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (index, saved) in [with_crlf.as_bytes(), marked.as_bytes(), &utf16].into_iter().enumerate() {
        table.write("all.jsonl", saved);
        assert_eq!(table.json(&format!("import all.jsonl -f {index}.hpl"))["seal"], table.json("status")["seal"]);
    }
}

#[cfg(windows)]
#[test]
fn single_quotes_in_cmd_are_named_as_the_cause() {
    let table = Table::with(FIGHT);
    for (words, meant) in [("damage 'gob*' 2", "gob*"), ("edit Aldric --name 'Sir Aldric'", "Sir Aldric")] {
        let complaint = String::from_utf8(in_shell(&table, words).output().unwrap().stderr).unwrap();
        assert_has(&complaint, &format!("single quotes do not quote in cmd.exe: write \"{meant}\""));
    }
}

#[cfg(windows)]
#[test]
fn what_powershell_swallows_is_named_but_not_at_the_prompt() {
    let table = Table::with(FIGHT);
    let words = |output: std::process::Output| {
        String::from_utf8(output.stderr).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    // What is left of `void #5 --reason typo`, `heal @party 3` and `mark @foes asleep`.
    for (left, hint) in [("void", "drops #14"), ("heal 3", "drops @party"), ("mark asleep", "drops @party")] {
        assert_has(&words(table.command(left).output().unwrap()), hint);
        crate::support::assert_lacks(&words(table.feed("play", &format!("{left}\n"))), "PowerShell");
    }
    table.ok("heal party 3");
    assert_eq!(table.standing("Aldric"), "20 ok");
}

#[test]
fn what_a_receipt_suggests_survives_powershell() {
    let foes = if cfg!(windows) { "\"@foes\"" } else { "@foes" };
    assert_has(&Table::with(FIGHT).ok("battle end"), &format!("`dismiss {foes}`"));
}

#[test]
fn a_no_break_space_between_a_scripts_words_is_named_and_one_in_a_name_is_kept() {
    let table = Table::with(FIGHT);
    for line in ["damage~Aldric 3", "damage Aldric~3", "damage Aldric~g1 3", "add Mira --hp~9", "add Mira~--hp 9"] {
        let complaint = table.feed("run -", &format!("round\n{}", line.replace('~', "\u{a0}"))).stderr;
        assert_has(&String::from_utf8(complaint).unwrap(), "hint: the line has a no-break space");
    }
    table.run("add Sir\u{a0}Kay --hp 9\ndamage Sir\u{a0}Kay 2");
    assert_eq!(table.standing("sirkay"), "7 ok");
}

#[test]
fn a_quoted_path_at_the_prompt_keeps_every_separator() {
    let table = Table::with(FIGHT);
    fs::create_dir(table.path("My Games")).unwrap();
    succeeded(table.feed("play", &format!("backup \"My Games{MAIN_SEPARATOR}$pare.hpl\"\n")));
    assert!(table.path("My Games").join("$pare.hpl").is_file());
}

#[test]
fn a_wildcard_is_offered_only_where_it_takes_in_all_who_could_be_meant() {
    let table = Table::with("init\nadd Dog --hp 3 --count 4\nadd Goblin --hp 3 --count 4");
    let refusal = String::from_utf8(table.feed("play", "g4 1").stderr).unwrap();
    assert_has(&refusal, "name one (");
    assert!(!refusal.contains("all of them"), "{refusal}");
}
