//! A form and the line are two views of one order, and neither throws work away.

use super::*;
use crate::support::{assert_lacks, browser::ESCAPE};

const AMOUNT: &str = "#panel [data-amount]";

impl Screen {
    #[track_caller]
    pub(super) fn open(&self, form: &str) {
        self.click("#verbs: More");
        self.click(&format!("#panel: {form}"));
        self.until("!!document.querySelector('#panel form')");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_form_keeps_each_part_of_the_line_in_its_role() {
    let page = Screen::of(FIGHT);
    ["Goblin 1", "Goblin 2", "Goblin 3"].iter().for_each(|name| page.click(&row(name)));
    page.press("9 by");
    page.click(&row("Mira"));
    page.open("Damage");
    assert_eq!([page.ticked(0), page.ticked(2)], ["Goblin 1, Goblin 2, Goblin 3", "Mira"]);
    page.has_value(AMOUNT, "9");
    page.click("#panel: Record");
    page.sees("#lately", "Goblin 3 takes 9 from Mira");
    assert_eq!(page.table.standing("Mira"), "16 ok");

    // A flag that has no field stays in sight.
    page.press("d @foes 4 --half g2 --burns --except g3 from a torch");
    page.open("Damage");
    page.has_value("#panel [name='--source']", "a torch");
    page.has_value("#panel [data-also]", "--except g3");
    page.click("#panel: Record");
    page.sees(&row("Goblin 2"), "49/60");
    assert_eq!([page.table.standing("goblin1"), page.table.standing("goblin3")], ["47 ok", "51 ok"]);

    // An amount is no marker, so the line that had one is kept.
    page.press("g1 5 by al");
    page.click("#verbs: Mark");
    page.sees("#refused", "Not recorded: g1 5 by al");
    page.has_value(&field("word"), "");
    page.press(ESCAPE);
    page.has_line("");

    page.press("mark g1 held --for 2 eons");
    page.click("#preview: Use the form");
    page.has_value(&field("word"), "held");
    page.has_value(&field("--for"), "2 eons");
    page.sees("#preview", "not a length of time");
    page.sees_no("#preview .to-form");
    page.press(ESCAPE);

    page.press("rest 3 days --except mi");
    page.click("#verbs: Rest");
    page.has_value(&field("word"), "3 days");
    page.has_line("rest \"3 days\" --except mi");
}

#[test]
#[ignore = "needs Chromium"]
fn a_click_on_a_row_fills_the_field_that_has_the_focus() {
    let page = Screen::of(FIGHT);
    page.open("Damage");
    let button = page.place("#panel: Record");
    page.fill(&field("--source"), "a net");
    ["Goblin 1", "Goblin 2", "Goblin 3", "Mira", "Mira"].iter().for_each(|name| page.click(&row(name)));
    page.fill(AMOUNT, "6");
    page.evaluate("document.querySelector('#panel [data-creatures=\"--by\"] select').focus()");
    page.click(&row("Aldric"));
    page.click("#panel .savers: Goblin 2");
    page.click(&row("Goblin 3"));
    page.has_line("damage g1 g2 g3 6 --half g2 --half g3 --by al --source \"a net\"");
    page.click(&row("Mira"));
    page.sees("#refused", "no place for that creature");
    assert_eq!(page.place("#panel: Record"), button);
    page.click("#panel: Record");
    page.sees(&row("Goblin 3"), "57/60");
}

#[test]
#[ignore = "needs Chromium"]
fn whatever_takes_a_forms_place_leaves_it_to_be_edited() {
    let page = Screen::of(FIGHT);
    page.click("#verbs: Mark");
    page.fill(&field("word"), "webbed");
    page.click(&row("Goblin 2"));
    page.click("#undo");
    page.sees("#refused", "Not recorded: mark g2 webbed");
    page.click("#refused: Edit");
    page.has_value(&field("word"), "webbed");
    page.click("#panel: Record");
    page.sees(&row("Goblin 2"), "webbed");

    let paste = "2 orcs (HD 1; hp 7, 5)";
    page.open("Paste or upload");
    page.click(&field("pasted"));
    page.driver.paste(paste);
    page.click("#setting");
    page.press("3");
    page.sees("#refused", "A form is open");
    page.has_value(&field("pasted"), paste);
    page.press(ESCAPE);
    page.click("#refused: Edit");
    page.has_value(&field("pasted"), paste);
}

#[test]
#[ignore = "needs Chromium"]
fn back_from_a_conflict_returns_to_the_form_as_it_was() {
    let page = Screen::of(&format!("{FIGHT}\ndamage Aldric 22\naid Aldric"));
    page.visit("entry?id=6");
    page.click("article: Amend");
    page.fill(&field("--reason"), "misheard");
    page.fill(&field("--amount"), "2");
    page.click("#detail a[href*='id=7']");
    page.sees("article h2", "#7");
    page.driver.press_browsers("back");
    page.has_value(&field("--reason"), "misheard");
    page.click(CONFIRM);
    page.sees(&row("Aldric"), "18/20");
}

#[test]
#[ignore = "needs Chromium"]
fn typing_is_never_glued_to_a_forms_line() {
    let page = Screen::of(&format!("{FIGHT}\nbattle end --dismiss --except goblin1\nadd Wolf --hp 8 --monster"));
    // The title is typed before its form has come.
    page.server.hang();
    page.click("#battle");
    page.enter("The Bridge");
    page.server.wake();
    page.sees("#setting", "round 1 of The Bridge");

    // The prisoner has had no part in this battle.
    page.click("#verbs: End battle");
    page.sees("#panel", "staying on the roster: Goblin 1");
    assert_lacks(&page.text("#panel .chips").unwrap(), "Goblin 1");
    page.press(ESCAPE);

    page.enter("wolf 2");
    page.enter("battle end");
    page.sees("#panel", "Whom to clear?");
    page.sees("#panel", "It lasted 1 round");
    page.enter("al 3");
    page.sees(&row("Aldric"), "17/20");
    assert_eq!(page.table.standing("Wolf"), "6 ok");
}

#[test]
#[ignore = "needs Chromium"]
fn several_rounds_ask_before_they_kill() {
    let page = Screen::of(&format!("{FIGHT}\ndamage Aldric 23"));
    page.open("Several rounds");
    page.enter("2");
    page.sees("#setting", "round 3");
    page.open("Several rounds");
    page.enter("10");
    page.sees("#detail", "dead");
    assert_eq!(page.table.standing("Aldric"), "-4 dying");
    page.click(CONFIRM);
    page.sees(&row("Aldric"), "dead");
}

#[test]
#[ignore = "needs Chromium"]
fn text_may_start_with_a_dash() {
    let page = Screen::of("init");
    page.click("#battle");
    page.fill(&field("word"), &format!("-The pit-{ENTER}"));
    page.sees("#setting", "of -The pit-");
    page.click("#foes: Add foes");
    page.fill(&field("word"), &format!("- 2 orcs (HD 1; hp 7, 5){ENTER}"));
    page.sees(&row("Orc 2"), "5/5");
    page.visit("prepare");
    page.click("#encounters: Prepare one");
    page.fill(&field("word"), "-1a");
    page.fill(&field("lines"), "- ogre (HD 4+1; hp 21)");
    page.click("#panel: Record");
    page.click("[aria-label='Meet -1a']");
    page.press(ENTER);
    page.click("nav: Table");
    page.click(&row("Ogre"));
    page.click("#verbs: Mark");
    page.fill(&field("word"), &format!("-2 to hit{ENTER}"));
    page.sees(&row("Ogre"), "-2 to hit");

    // A negative number is still a number.
    page.click(&menu("Ogre"));
    page.click("#panel: Edit the sheet");
    page.fill(&field("--adjust"), &format!("-3{ENTER}"));
    page.sees(&row("Ogre"), "18/18");
    page.click(&menu("Ogre"));
    page.click("#panel: Set hit points");
    page.fill(&field("word"), "-2");
    page.fill(&field("--reason"), &format!("the paper says so{ENTER}"));
    page.sees(&row("Ogre"), "-2/18");
}
