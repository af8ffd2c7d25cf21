//! The line records the blow that was meant, and no other.

use super::*;
use crate::support::{
    assert_lacks,
    browser::{CONTROL, ESCAPE, TAB, UP},
};

#[test]
#[ignore = "needs Chromium"]
fn nothing_is_left_over_from_one_blow_to_the_next() {
    let page = Screen::of(FIGHT);
    page.enter("g3 7");
    page.sees(&row("Goblin 3"), "53/60");
    page.has_line("");

    // A creature, then d and 12, rolls no d12.
    page.click(&row("Goblin 1"));
    page.sees("#preview", "Goblin 1: now a number");
    page.enter("d12");
    page.sees("#refused", "Is d12 points or a die?");
    page.click("#refused: 12 points");
    page.press(ENTER);
    page.sees(&row("Goblin 1"), "48/60");

    // A 3 that was never entered does not become 35 or 53.
    page.click(&row("Goblin 2"));
    page.press("3");
    page.click(&row("Mira"));
    page.press("5");
    page.has_line("g2 3 mi 5");
    page.press(ESCAPE);
    page.has_line("");

    // Heal holds for one line.
    page.click("#verbs: Heal");
    page.click(&row("Goblin 1"));
    page.enter("5");
    page.sees(&row("Goblin 1"), "53/60");
    page.click(&row("Goblin 1"));
    page.enter("4");
    page.sees(&row("Goblin 1"), "49/60");

    // Keys reach the line from wherever the focus is, and the attacker is part of the line.
    page.click("#lately");
    page.press("al 3 by ");
    page.click(&row("Goblin 2"));
    page.sees("#preview", "Aldric takes 3 from Goblin 2 20 → 17");
    page.sees(".creature.lit", "Aldric");
    page.press(ENTER);
    page.sees(&row("Aldric"), "17/20");
    assert_eq!((page.entries(), page.table.standing("goblin2")), (10, "60 ok".into()));

    page.press("damage Mir");
    page.sees("#preview .completions", "Mira");
    page.press(TAB);
    page.has_line("damage Mira ");
    page.press(ESCAPE);
    page.press("mi 2d4");
    page.sees("#preview", "Mira takes 2");
    page.sees("#preview", "8");
    assert_eq!(page.entries(), 10);
}

#[test]
#[ignore = "needs Chromium"]
fn a_stray_enter_confirms_nothing_and_presses_no_button_again() {
    let page = Screen::of(&format!("{FIGHT}\ndamage Aldric 23"));
    page.click("#undo");
    page.sees("#detail", "Aldric takes 23");
    page.place(CONFIRM);
    page.press(&ENTER.repeat(3));
    page.press(ESCAPE);

    for line in ["pass 1 day", "u", "void 6 --reason slip --yes"] {
        page.press(&format!("{line}{ENTER}{ENTER}"));
        page.place(CONFIRM);
        page.press(ENTER);
        page.has_line(line);
        page.press(ESCAPE);
    }
    page.click("#next-round");
    page.press(&ENTER.repeat(2));
    page.settle();
    assert_eq!((page.entries(), page.table.standing("Aldric")), (7, "-3 dying".into()));

    page.press("pass 1 day");
    page.place(CONFIRM);
    page.press_with_control(ENTER);
    page.sees(&row("Aldric"), "dead");
}

#[test]
#[ignore = "needs Chromium"]
fn orders_queue_in_the_order_given_and_show_as_pending() {
    let page = Screen::of(FIGHT);
    page.server.hang();
    page.enter("al 23");
    page.clicks("#next-round", 3);
    page.enter("al +9");
    page.sees("#pending", "pending al 23 × pending round × pending round × pending round × pending al +9");
    page.server.wake();
    // He bleeds from the round after he fell: -3, -3, -4, -5, and 9 more.
    page.sees(&row("Aldric"), "4/20");
    page.settle();
    assert_eq!(page.entries(), 10);
}

#[test]
#[ignore = "needs Chromium"]
fn a_warning_outlasts_the_next_line() {
    let page = Screen::of("init\nadd Dog --hp 9,9,9,9\nadd Goblin --hp 9,9,9,9");
    page.press(&format!("damage g4 1{ENTER}goblin1 2{ENTER}"));
    page.sees(&row("Goblin 1"), "7/9");
    page.sees("#refused", "Recorded, but mind: damage g4 1");
    page.sees("#refused", "Goblin 4");
}

#[test]
#[ignore = "needs Chromium"]
fn a_refusal_offers_a_button_and_names_no_flag() {
    let page = Screen::of(&format!("{FIGHT}\ndamage goblin1 61"));
    page.press("damage gob 4");
    page.click("#preview: Goblin 2");
    page.press(ENTER);
    page.sees(&row("Goblin 2"), "56/60");

    page.enter("mi 3 by g1");
    page.sees("#refused", "Not recorded: mi 3 by g1");
    assert_lacks(&page.text("#refused").unwrap(), "--");
    page.press(UP);
    page.click("#preview: It struck as it fell");
    page.press(ENTER);
    page.sees(&row("Mira"), "13/16");

    page.enter("round");
    page.press("mi 2 by g1");
    page.click("#preview: Let it act anyway");
    page.fill(&field("--reason"), &format!("a dying curse{ENTER}"));
    page.sees("#lately", "override: a dying curse");
}

#[test]
#[ignore = "needs Chromium"]
fn a_missed_enter_and_the_end_of_a_composition_record_nothing() {
    let page = Screen::of("init\nadd Goblin --hp 9 --monster --count 12\nadd Gnoll --hp 9 --monster --count 3");
    for line in ["go1 2 gn3 5", "go1 1 5", "damage go1 1 5", "gn1 3 by go1 1"] {
        page.enter(line);
        page.sees("#refused", &format!("Not recorded: {line}"));
    }
    page.press("go1 2");
    page.sees("#preview", "Goblin 1 takes 2");
    page.driver.end_composition_as_safari();
    page.enter(" by gn1");
    page.sees("#lately", "Goblin 1 takes 2 from Gnoll 1");
    assert_eq!(page.entries(), 4);
}

#[test]
#[ignore = "needs Chromium"]
fn next_round_waits_for_a_blow_that_is_written() {
    let page = Screen::of(FIGHT);
    page.press("g1 7");
    page.click("#next-round");
    page.sees("#refused", "The round has not ended: g1 7");
    assert_eq!(page.entries(), 5);
    page.click("#refused: Record it, and end the round");
    page.sees("#setting", "round 2");
    assert_eq!(page.table.json("log goblin1 --kind damage")["entries"][0]["when"], "round 1");

    page.press("g2 7");
    page.click("#next-round");
    page.click("#refused: Drop it, and end the round");
    page.sees("#setting", "round 3");

    // A blow that lacks only its dealer belongs to this round too, but cannot be recorded as it stands.
    page.press("g2 7 by ");
    page.sees("#preview", "By whom?");
    page.click("#next-round");
    page.sees("#refused", "g2 7 by is written, but not recorded. Drop it");
    assert_eq!(page.entries(), 8);
    page.press(ESCAPE);

    // A creature alone is no blow yet, and stays for the new round.
    page.click(&row("Goblin 3"));
    page.click("#next-round");
    page.sees("#setting", "round 4");
    page.enter("2");
    page.sees(&row("Goblin 3"), "58/60");
    assert_eq!(page.table.standing("goblin2"), "60 ok");
}

#[test]
#[ignore = "needs Chromium"]
fn a_slip_is_undone_and_mended_without_a_pause() {
    let page = Screen::of(FIGHT);
    page.press(&format!("g1 3{ENTER}u{CONTROL}{ENTER}g2 3{ENTER}"));
    page.sees(&row("Goblin 2"), "57/60");
    assert_eq!(page.table.standing("goblin1"), "60 ok");

    // Where the slip was refused, the undo must not fall on the blow before it.
    page.press(&format!("g9 3{ENTER}u{CONTROL}{ENTER}g3 3{ENTER}"));
    page.sees(&row("Goblin 3"), "57/60");
    page.sees("#refused", "Not recorded: u");
    assert_eq!(page.table.standing("goblin2"), "57 ok");

    // An undo that waits to be confirmed is not the start of the next blow.
    page.press(ESCAPE);
    page.enter("u");
    page.place(CONFIRM);
    page.enter("g3 1");
    page.sees(&row("Goblin 3"), "56/60");
    page.sees("#refused", "Not recorded: u");
}

#[test]
#[ignore = "needs Chromium"]
fn clicks_keep_their_roles() {
    let page = Screen::of(&format!("{FIGHT}\ndamage Aldric 22\ndamage Mira 10"));
    page.driver.resize(1366, 768, true);
    page.visit("");
    let tap = |targets: &[&str]| targets.iter().for_each(|target| page.tap(target));
    let (aldric, mira) = (row("Aldric"), row("Mira"));
    tap(&[&mira, "#pad: +", "#pad: 2", "#pad: by", &mira, "#enter"]);
    page.sees(&mira, "8/16");
    tap(&["#verbs: Heal", &mira, "#pad: +", "#pad: 5", "#enter"]);
    page.sees(&mira, "13/16");

    tap(&[&aldric, &mira, "#verbs: Aid"]);
    page.has_line("aid al by mi");
    tap(&["#pad: ×", "#verbs: Aid", &aldric, &mira]);
    page.has_line("aid al by mi");
    tap(&["#enter"]);
    page.sees("#lately", "Mira");

    tap(&[&row("Goblin 1"), &row("Goblin 2"), "#verbs: Damage"]);
    page.sees("#preview", "Goblin 1 and Goblin 2: now the amount");
    tap(&["#pad: 4", "#enter"]);
    page.sees(&row("Goblin 2"), "56/60");
    assert_eq!((page.entries(), page.table.standing("goblin1")), (11, "56 ok".into()));
}

#[test]
#[ignore = "needs Chromium"]
fn a_double_click_on_confirm_presses_nothing_else() {
    let page = Screen::of(&format!("{FIGHT}\nadd Rat --hp 5 --monster --count 12\ndamage Aldric 3"));
    // On a phone the roster comes back under the button.
    page.driver.resize(360, 640, false);
    page.click("#undo");
    page.clicks(CONFIRM, 2);
    page.sees(&row("Aldric"), "20/20");
    page.has_line("");
}

#[test]
#[ignore = "needs Chromium"]
fn neither_a_menu_nor_another_page_loses_what_was_written() {
    let page = Screen::of(FIGHT);
    page.enter("g9 4");
    page.sees("#refused", "Not recorded: g9 4");
    let reason = page.text("#refused .reason").unwrap();
    page.press("g1 7");
    page.click(&menu("Mira"));
    page.click("#panel [data-close]");
    page.sees_no("#panel");
    page.has_line("g1 7");

    page.click("nav: History");
    page.sees("#travel", "as recorded");
    page.click("nav: Table");
    page.sees("#refused", &format!("Not recorded: g1 7 Edit × Not recorded: g9 4 Edit × {reason}"));
    page.has_line("");
    page.click("#refused: Edit");
    page.press(ENTER);
    page.sees(&row("Goblin 1"), "53/60");
}

#[test]
#[ignore = "needs Chromium"]
fn no_preview_speaks_of_flags_or_of_a_dry_run() {
    let page = Screen::of(&format!("{FIGHT}\ndamage Aldric 23 --source fire\nrules set death-at=con"));
    for (line, told) in [
        ("encounter add den '2 orcs (HD 1; hp 7, 5)'", "2 × Orc"),
        ("pass 1 week", "would bleed to death"),
        ("amend 6 --reason less damage al 3", "drops the source"),
        ("insert 5 --reason agreed rules set death-at=-5", "#7 later sets death-at=con"),
    ] {
        page.press(line);
        page.sees("#detail", told);
        let said = ["#preview", "#detail"].map(|place| page.text(place).unwrap()).concat();
        ["--", "`", "dry run"].iter().for_each(|word| assert_lacks(&said, word));
        page.press(ESCAPE);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_line_that_was_probably_meant_is_one_press_away() {
    let page = Screen::of("init\nadd Durin --hp 30\nadd Goblin --hp 9 --monster --count 3");
    for (typed, meant) in
        [("d du 2 3 5 by g1", "Durin takes 10 from Goblin 1"), ("g1-2 poisoned", "Goblin 2 is poisoned")]
    {
        page.press(typed);
        page.click("#preview button[data-line]");
        page.sees("#preview", meant);
        page.enter("");
    }
    page.sees("#lately", "poisoned");
    assert_eq!(page.entries(), 5);
}

#[test]
#[ignore = "needs Chromium"]
fn a_blow_that_is_also_a_new_verb_waits_for_a_choice() {
    let page = Screen::of("init\nadd Rollo --hp 30");
    page.press("roll d6");
    page.sees("#preview", "could be the command, or Rollo");
    page.click("#preview: /roll d6");
    page.has_line("/roll d6");
    page.enter("");
    page.sees("#lately", "The table rolls");
    page.sees(&row("Rollo"), "30/30");
    assert_eq!(page.entries(), 3);
}

#[test]
#[ignore = "needs Chromium"]
fn the_meet_form_resumes_an_encounter() {
    let page = Screen::of("init\nencounter add den 'ogre (hp 20)'\nmeet den\ndamage ogre 5\ndismiss ogre");
    page.press("meet den");
    page.sees("#preview", "Ogre is still alive from its last meeting");
    page.open("Meet an encounter");
    page.click("#panel input[value='--resume']");
    page.sees("#preview", "Ogre returns");
    page.press(ENTER);
    page.sees(&row("Ogre"), "15/20");
}
