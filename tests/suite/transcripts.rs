//! Every `console` block in the manual and in `tests/transcripts` is run, a file at a time, and must
//! print what it says. `HPLEDGER_BLESS=1` rewrites the blocks instead.

use std::{fs, path::Path};

use crate::support::{Table, files, project};

#[test]
fn transcripts_print_what_they_say() {
    let pages = files("docs").into_iter().chain(files("tests/transcripts")).chain([project("README.md")]);
    let stale: Vec<_> = pages.filter_map(|path| first_difference(&path)).collect();
    assert!(stale.is_empty(), "{}", stale.join("\n\n"));
}

fn first_difference(path: &Path) -> Option<String> {
    let (written, table) = (fs::read_to_string(path).unwrap(), Table::empty());
    let (mut actual, mut in_block, mut lines) = (String::new(), false, written.lines());
    while let Some(line) = lines.next() {
        in_block = if line.starts_with("```") { line == "```console" } else { in_block };
        if let Some(command) = line.strip_prefix("$ ").filter(|_| in_block) {
            let mut command = command.to_owned();
            while command.ends_with('\\') {
                command += &format!("\n{}", lines.next().unwrap());
            }
            actual += &format!("$ {command}\n{}", run(&table, &command));
        } else if !in_block || line == "```console" {
            actual += &format!("{line}\n");
        }
    }
    let (said, printed) = (without_seals(&written), without_seals(&actual));
    if said == printed {
        return None;
    }
    let mismatch = said.lines().zip(printed.lines()).take_while(|(said, printed)| said == printed).count();
    if std::env::var_os("HPLEDGER_BLESS").is_some() {
        fs::write(path, actual).unwrap();
        return None;
    }
    let excerpt = |text: &str| text.lines().skip(mismatch.saturating_sub(1)).take(6).collect::<Vec<_>>().join("\n");
    Some(format!(
        "{}:{} says:\n{}\nbut it prints:\n{}",
        path.display(),
        mismatch + 1,
        excerpt(&written),
        excerpt(&actual)
    ))
}

/// Standard output, then standard error, then the exit status unless it is 0.
fn run(table: &Table, command: &str) -> String {
    let script = format!("hpledger() {{ \"$0\" \"$@\"; }}\n{command}");
    let output = table.launch("sh").args(["-c", &script, crate::support::PROGRAM]).output().unwrap();
    let status = output.status.code().filter(|code| *code != 0).map(|code| format!("[exit {code}]\n"));
    assert_eq!(status.is_some(), !output.stderr.is_empty(), "{command}: only a failure writes to standard error");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap() + &status.unwrap_or_default()
}

/// Entries have random ids, so no two runs have the same seals: an entry's number, a colon and 16 hex digits.
fn without_seals(text: &str) -> String {
    let mut masked = text.to_owned();
    for (colon, _) in text.match_indices(':') {
        let digits = text[colon + 1..].bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')).count();
        if digits == 16 && text[..colon].ends_with(|c: char| c.is_ascii_digit()) {
            masked.replace_range(colon + 1..=colon + digits, &"?".repeat(digits));
        }
    }
    masked
}

#[test]
fn only_the_digits_of_a_seal_may_differ() {
    let said = without_seals("error: at 00:01, seal 9:40250bdb7293160c.\n");
    assert_eq!(said, without_seals("error: at 00:01, seal 9:0175d45499de7a85.\n"));
    for printed in [
        "error at 00:01, seal 9:40250bdb7293160c.\n",
        "error: at 0001, seal 9:40250bdb7293160c.\n",
        "error: at 00:01, seal 8:40250bdb7293160c.\n",
        "error: at 00:01, seal 9:40250bdb7293160.\n",
        "error: at 00:01, seal 9:.\n",
        "error: at 00:01, seal 9:40250bdb7293160c.\r\n",
    ] {
        assert_ne!(said, without_seals(printed), "{printed}");
    }
}
