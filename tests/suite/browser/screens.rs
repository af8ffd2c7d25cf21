//! Small screens, and touch.

use serde_json::{Value, json};

use super::*;

const CROWD: &str = "init --set coma-turns=2\nadd Aldric --hp 20\nadd Mira --hp 16\nadd Pell --hp 9\nadd Ysolde --hp 14\n\
    add Hobgoblin --hp 6 --monster --count 16\nsession start\nbattle start 'The bridge'";

impl Screen {
    fn at(&self, width: u32, height: u32, has_touch: bool) {
        self.driver.resize(width, height, has_touch);
        self.visit("");
    }

    /// How many of the elements can be seen from top to bottom, without scrolling.
    pub(super) fn in_sight(&self, selector: &str) -> u64 {
        let count = format!(
            "[...document.querySelectorAll({selector:?})].filter(e => (r => [r.top + 2, r.bottom - 2]
                .every(y => e.contains(document.elementFromPoint(r.x + r.width / 2, y))))(e.getBoundingClientRect())).length"
        );
        self.evaluate(&count).as_u64().unwrap()
    }

    /// The text of the elements that have less room than it needs.
    fn clipped(&self, selector: &str) -> Value {
        self.evaluate(&format!(
            "[...document.querySelectorAll({selector:?})]
                .filter(e => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 1).map(e => e.textContent)"
        ))
    }
}

#[test]
#[ignore = "needs Chromium"]
fn each_size_shows_six_rows_and_whole_labels() {
    let page = Screen::of(CROWD);
    for (width, height) in [(640, 360), (360, 640), (1024, 768), (1366, 768)] {
        for has_touch in [true, false] {
            page.at(width, height, has_touch);
            assert!(page.in_sight(".creature") >= 6, "{width}×{height}");
            assert_eq!(page.clipped("#dock button"), json!([]), "{width}×{height}");
            assert_eq!(page.in_sight("#verbs button"), 11, "{width}×{height}");
        }
    }
    page.table
        .run("mark hobgoblin11 paralysed --for 12 rounds\ndamage hobgoblin12 8\nmark hobgoblin12 asleep --for 3 turns");
    page.table.run("mark hobgoblin2 held --for 3 turns\nmark hobgoblin2 poisoned --for 2 hours");
    for width in [1366, 1024] {
        page.at(width, 768, false);
        page.sees(&row("Hobgoblin 2"), "poisoned: 2 hours");
        assert_eq!(page.clipped("#foes .notes"), json!([]), "{width}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_rows_hold_still_and_what_matters_is_in_sight() {
    let page = Screen::of(CROWD);
    let rows = || page.evaluate("[...document.querySelectorAll('.creature')].map(e => e.getBoundingClientRect().y)");
    for (width, height, victim) in [(360, 640, "Pell"), (640, 360, "Ysolde")] {
        page.at(width, height, true);
        let before = rows();
        page.table.run(&format!("damage {victim} 15\nmark {victim} poisoned --for 3 turns"));
        page.sees(&row(victim), "poisoned");
        assert_eq!(rows(), before);

        page.tap("#verbs: More");
        page.tap("#panel: Time without rest");
        page.sees("#panel h2", "without rest");
        assert_eq!(page.in_sight("#panel h2"), 1);
        page.tap("#panel: a day");
        page.until("!!document.querySelector('#detail [data-confirm]:enabled')");
        assert_eq!(page.in_sight(CONFIRM), 1, "{width}×{height}");
        assert!(page.in_sight("#detail .warning") > 0, "{width}×{height}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_form_in_a_crowd_shows_whom_it_has_ticked() {
    let page = Screen::of(CROWD);
    for (width, height, has_touch) in [(1366, 768, false), (360, 640, true)] {
        page.at(width, height, has_touch);
        let ticked = || page.in_sight("#panel [data-needed] label:has(:checked)");
        page.click(&row("Hobgoblin 16"));
        page.open("Damage");
        assert_eq!((ticked(), page.in_sight("#panel [data-amount]")), (1, 1), "{width}×{height}");
        page.click(&row("Hobgoblin 16"));
        page.click(&row("Aldric"));
        assert_eq!(ticked(), 1, "{width}×{height}");
        page.click("#panel [data-close]");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn history_on_a_phone_shows_the_slider_and_the_figures() {
    let page = Screen::of(&format!("{CROWD}\ndamage Aldric 22\nround"));
    for (width, height) in [(360, 640), (640, 360), (844, 390)] {
        page.driver.resize(width, height, true);
        page.visit("history?at=9");
        page.sees(&row("Aldric"), "-2/20");
        assert_eq!(
            [page.in_sight("#slider"), page.in_sight("#figures :not(.foe).creature")],
            [1, 4],
            "{width}×{height}"
        );
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_finger_scrolls_the_roster_and_drags_the_slider() {
    let page = Screen::of(CROWD);
    page.at(360, 640, true);
    page.swipe(&row("Hobgoblin 2"), 0, -120);
    page.until("document.querySelector('#main').scrollTop > 50");
    page.has_line("");

    page.visit("history");
    page.swipe("#slider", -160, 0);
    page.sees("#past", "This is the past: after #1 of 8");
}
