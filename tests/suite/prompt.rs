//! `play`, and the other habits of a shell.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use textwrap::core::display_width;

use crate::support::{Table, assert_has, assert_lacks};

#[test]
fn a_mistake_never_ends_the_prompt_and_it_asks_before_a_death() {
    let table = Table::with("init\nadd Aldric --hp 20");
    let output = table.feed("play", "d nobody 3\nfrobnicate\nnote 'oops\nnote Mira's and Pell's\nu\nd ald 23\npass 1 hour\nn\nd ald 1\nvoid #6 --reason typo\nrest night\ny\nquit\nraise Aldric\n");
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stderr).unwrap().matches("error: ").count(), 3);
    assert_eq!(
        String::from_utf8(output.stdout).unwrap().matches("Careful: Aldric would bleed to death in 8 rounds").count(),
        2
    );
    assert_has(&table.ok("log --kind note"), "Note: Mira's and Pell's");
    assert_eq!((table.standing("Aldric"), table.json("status")["clock"].clone()), ("-10 dead".into(), 480.into()));
}

#[test]
fn the_prompt_sees_entries_made_elsewhere() {
    let table = Table::with("init\nadd Aldric --hp 20");
    let mut prompt = table.command("play").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keys, mut screen) = (prompt.stdin.take().unwrap(), BufReader::new(prompt.stdout.take().unwrap()).lines());
    for expected in ["20 → 19", "14 → 13"] {
        writeln!(keys, "d ald 1").unwrap();
        assert_has(&screen.next().unwrap().unwrap(), expected);
        table.ok("damage Aldric 5");
    }
    drop(keys);
    assert!(prompt.wait().unwrap().success());
}

#[test]
fn output_fits_80_columns_and_lines_up_whatever_the_names() {
    let long = "Sir Aldric the Exceedingly Long of Name, Third Warden of the Barrow and of the Ford Beneath It";
    let table = Table::with(&format!(
        "init\nadd '{long}' --hp 1000000\nadd 雪之丞 --hp 9\nadd E\u{301}owyn --hp 9\nsession start"
    ));
    let blow = format!("damage '*' 30d6 --source '{long}' --note '{long}'");
    for line in [
        &blow,
        "status",
        "log",
        "why sir",
        "forecast",
        "audit",
        "whatif --void 6",
        "diff 1",
        "rules",
        "sessions",
        "undo",
        "damage --help",
    ] {
        let output = table.ok(line);
        assert!(output.lines().all(|line| display_width(line) <= 80), "{line}:\n{output}");
    }
    let status = table.ok("status");
    let bars: Vec<_> = status.lines().filter_map(|line| Some(display_width(line.split_once('█')?.0))).collect();
    assert_eq!(bars, [bars[0]; 3]);
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let table = Table::with("init\nadd Aldric --hp 20\ndamage Aldric 23");
    let status = |variables: &[(&str, &str)]| {
        String::from_utf8(table.command("status").envs(variables.iter().copied()).output().unwrap().stdout).unwrap()
    };
    assert_has(&status(&[("CLICOLOR_FORCE", "1")]), "\u{1b}[");
    assert_lacks(&status(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), "\u{1b}");
    assert_lacks(&status(&[]), "\u{1b}");
}

#[test]
fn completions_and_the_manual_cover_the_commands() {
    let table = Table::empty();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(&table.ok(&format!("completions {shell}")), "simultaneous");
    }
    let man = table.ok("man");
    for command in ["DISPUTE RULE", "ENCOUNTER IMPORT", "DEFINE MARK"] {
        assert_has(&man, &format!(".SH \"HPLEDGER {command}\""));
    }
}

#[test]
fn status_leaves_out_the_slain_of_earlier_fights() {
    let table = Table::with(&format!(
        "init\nadd Aldric --hp 20\n{}add Wolf --hd 2",
        "add Goblin --hp 3 --monster --count 2\nbattle start\ndamage 'gob*' 13\nbattle end\n".repeat(100)
    ));
    let status = table.ok("status");
    assert_lacks(&status, "Goblin");
    assert_has(&status, "Wolf");
    assert_has(&status, "200 monsters from earlier fights");
    assert_eq!(table.json("status")["creatures"].as_array().unwrap().len(), 202);
}

#[test]
fn the_bare_program_shows_a_first_fight_that_works() {
    let table = Table::empty();
    let bare = |flags| {
        let output = table.command(flags).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        String::from_utf8(output.stderr).unwrap()
    };
    assert_has(&bare("--json"), r#"{"error":{"kind":"usage","message":"a command is missing""#);
    let (welcome, help) = (bare(""), table.ok("--help"));
    let first_screen = help.lines().take(24).collect::<Vec<_>>().join("\n");
    let fight = welcome.lines().skip_while(|line| !line.contains("first fight")).skip(1);
    for line in fight.take_while(|line| !line.is_empty()) {
        assert_has(&first_screen, line);
        table.ok(line.trim().split("  ").next().unwrap().strip_prefix("hpledger ").unwrap());
    }
    assert_eq!(table.standing("Aldric"), "15 ok");
    assert_lacks(&bare(""), "init");
}

#[test]
fn help_is_grouped_by_job_and_the_manual_has_every_command() {
    let table = Table::with("init");
    let (help, man, completions) = (table.ok("help"), table.ok("man"), table.ok("completions fish"));
    let at_prompt = String::from_utf8(table.feed("play", "help").stdout).unwrap();
    for help in [&help, &at_prompt] {
        let headings: Vec<_> = help.lines().filter_map(|line| line.strip_suffix(':')).take(8).collect();
        assert_eq!(headings, ["A first fight", "Set up", "Fight", "Rest", "Look", "Correct", "Secrets", "Files"]);
        assert!(help.lines().all(|line| display_width(line) <= 80), "{help}");
    }
    assert_has(&at_prompt, "  quit, q, exit");
    let listed = help.split_once("Set up:").unwrap().1.split_once("Options:").unwrap().0.lines();
    let names: Vec<_> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split([' ', ',']).next())
        .filter(|name| !name.is_empty())
        .collect();
    assert!(names.contains(&"damage"));
    for name in names {
        assert_has(&man, &format!(".SH \"HPLEDGER {}\"", name.to_uppercase()));
        assert_has(&completions, &format!("-a \"{name}\""));
    }
}
