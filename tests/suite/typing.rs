//! Typing at the prompt, on a terminal.

use crate::support::{Table, assert_has, assert_lacks, each, terminal::Terminal};

const FIGHT: &str = "init\nadd Aldric --hp 20\nadd Goblin --hp 7 --monster --count 3\nbattle start";

fn fight(more: &str) -> (Table, Terminal) {
    let table = Table::with(&format!("{FIGHT}\n{more}"));
    let terminal = Terminal::start(&mut table.command("play"));
    (table, terminal)
}

/// More bytes than the line editor takes in at once.
fn long_note() -> String {
    format!("note {}\r", "🐉".repeat(260))
}

fn roster(table: &Table) -> usize {
    table.json("status")["creatures"].as_array().unwrap().len()
}

#[test]
fn the_hint_says_what_enter_will_do_and_is_no_part_of_the_line() {
    let (table, mut terminal) = fight("");
    assert_lacks(&terminal.types("g3 5").sees("Goblin 3  7 → 2"), "no: ");
    assert_eq!(table.standing("g3"), "7 ok");
    // The right arrow would accept a hint that was a suggestion.
    terminal.types("\x1b[C\r").settles();
    assert_eq!(table.standing("g3"), "2 ok");
    terminal.types("aid ald").sees("no: Aldric is ok, not dying");
    terminal.types("\x15d ald 2d4").sees("Aldric  20 → 12 to 18");
    assert_lacks(&terminal.types("\x15verify\r").settles(), "no: ");
}

#[test]
fn tab_completes_the_shells_commands_too() {
    let (_table, mut terminal) = fight("");
    terminal.types("veri\t--reb\t").sees("verify --rebuild ");
    terminal.types("\x15d ald\t").sees("d Aldric ");
}

#[test]
fn every_line_of_a_paste_is_recorded() {
    let (table, mut terminal) = fight("");
    terminal.types("d ald 1\rd ald 2\rd ald 3\r").pastes("d ald 4\nd nobody 1\nald 5").settles();
    assert_eq!(table.standing("ald"), "5 ok");
    terminal.types(&long_note().repeat(2)).settles();
    assert_eq!(table.json("log --kind note")["entries"].as_array().unwrap().len(), 2);
}

#[test]
fn a_stat_line_may_be_pasted_in_pieces() {
    let (table, mut terminal) = fight("");
    terminal.pastes("add Wolves (2): AC 7, MV 18\",\nHD 2+2, hp 14, 11\nw2 1");
    terminal.types("add 2 orcs (AC 6; HD 1;\rhp 5, 4; #AT 1)\r").settles();
    assert_eq!(each(&table.json("status 'wolf*' 'orc*'")["creatures"], "hp"), serde_json::json!([14, 10, 5, 4]));
}

#[test]
fn text_and_paths_come_through_as_meant() {
    let table = Table::with(FIGHT);
    let typed = r"the pit in #b is 10' by 30', see maps\b and ~/b";
    assert!(
        table.feed("play", &format!("note {typed}\nbackup ~/spare.hpl\nexport --output=~/all.csv\n")).stderr.is_empty()
    );
    assert_eq!(table.json("log --kind note")["entries"][0]["text"], format!("Note: {typed}"));
    assert!(table.path("spare.hpl").exists() && table.path("all.csv").exists());
}

#[test]
fn what_was_typed_ahead_never_answers_a_question() {
    let (table, mut terminal) = fight("d ald 23");
    terminal.types("pass 1 hour\ry\rg1 1\r").sees("Go ahead? [y/N] ");
    assert_has(&terminal.types("n\r").settles(), "no command called \"y\"");

    terminal.pastes("pass 1 hour\ny\ng1 1").sees("Go ahead? [y/N] ");
    terminal.types("\x03").sees("Nothing was done.");
    terminal.settles();

    // These are still with the terminal when the question comes up.
    terminal.types(&format!("pass 1 hour\r{}y\rg1 1\r", long_note())).sees("No, since you had typed on.");
    terminal.settles();
    assert_eq!((table.standing("ald").as_str(), table.standing("g1").as_str()), ("-3 dying", "4 ok"));

    terminal.types("pass 1 hour\r").sees("Go ahead? [y/N] ");
    terminal.types("y\r").settles();
    assert_eq!(table.standing("ald"), "-10 dead");
}

#[test]
fn a_yes_holds_only_for_the_history_that_was_shown() {
    let (table, mut terminal) = fight("d ald 23");
    terminal.types("pass 1 hour\r").sees("Go ahead? [y/N] ");
    // As many entries as before, and another hash.
    std::fs::rename(Table::with(&format!("{FIGHT}\nd ald 24")).ledger(), table.path("other.hpl"))
        .and_then(|()| std::fs::rename(table.path("other.hpl"), table.ledger()))
        .unwrap();
    assert_has(&terminal.types("y\r").settles(), "the ledger changed while the question was open");
    assert_eq!(table.standing("ald"), "-4 dying");
}

#[test]
fn the_end_of_a_battle_offers_to_clear_its_foes_on_a_terminal_only() {
    let (table, mut terminal) = fight("");
    terminal.types("battle end\r").sees("Clear 3 foes from the roster? [y/N] ");
    // Another command declines, and is not lost.
    terminal.types("undo\r").settles();
    assert_eq!((roster(&table), table.json("status")["battle"].is_null()), (4, false));

    assert_lacks(&terminal.pastes("battle end\nundo").settles(), "[y/N]");
    let piped = table.feed("play", "battle end\nundo\n");
    assert_lacks(&String::from_utf8(piped.stdout).unwrap(), "[y/N]");

    terminal.types("battle end\r").sees("[y/N] ");
    terminal.types("y\r").settles();
    assert_eq!(roster(&table), 1);
}

#[test]
fn a_correction_with_a_warning_asks_first_on_a_terminal_only() {
    // The amendment leaves out the attacker.
    let (table, mut terminal) = fight("d ald 5 --by g1");
    let amend = "amend 5 --reason less d ald 4";
    assert_has(&terminal.types(&format!("{amend}\r")).sees("Go ahead? [y/N] "), "Goblin 1");
    terminal.types("\r").sees("Nothing was done.");
    assert_eq!(table.standing("ald"), "15 ok");

    terminal.types(&format!("{amend}\r")).sees("Go ahead? [y/N] ");
    terminal.types("y\r").settles();
    assert_eq!(table.standing("ald"), "16 ok");

    table.ok("undo");
    table.feed("play", &format!("{amend}\nd ald 1\n"));
    assert_eq!(table.standing("ald"), "15 ok");
    assert_eq!(table.json("status")["entry"], 9);
}

#[test]
fn a_line_that_is_a_blow_and_also_a_new_verb_is_refused_with_both_spellings() {
    let (table, mut terminal) = fight("add Rollo --hp 20");
    assert_has(&terminal.types("roll 7\r").settles(), "`/roll 7` or `damage rollo 7`");
    assert_eq!(table.json("status")["entry"], 5);
    terminal.types("/roll 7\r").settles();
    assert_eq!((table.standing("rollo").as_str(), &table.json("status")["entry"]), ("20 ok", &6.into()));
}

#[test]
fn the_prompt_says_whose_turn_it_is_once_there_is_an_order() {
    let (_table, mut terminal) = fight("add Brunhild --hp 9\nadd Pell --hp 9");
    assert_lacks(&terminal.types("status\r").settles(), "next:");
    terminal.types("initiative al 5 @foes 2\r").sees("r1 [next: Aldric]> ");
    terminal.types("turn\r").sees("r1 [turn: Aldric; next: Goblin ×3]> ");
    terminal.types("initiative --none\rinitiative @party 5\r").sees("r1 [next: 3 of the party]> ");
}
