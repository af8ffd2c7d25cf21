//! The pages in a real browser. `.ci/test` installs the browsers and runs these.

mod fight;
mod forms;
mod history;
mod line;
mod monkey;
mod players;
mod prepare;
mod proxy;
mod screens;
mod shelf;
mod table;
mod trouble;

use std::ops::Deref;

use crate::support::{
    Table,
    browser::{Browser, ENTER},
    chromium::Chromium,
    firefox::Firefox,
    server::Server,
};

/// Entries 1 to 5. The handles are al, mi, and g1 to g3.
const FIGHT: &str = "init --set coma-turns=2\nadd Aldric --hp 20 --level 3\nadd Mira --hp 16 --level 4\n\
    add Goblin --hp 60 --monster --count 3\nbattle start Ambush";

const CONFIRM: &str = "#detail [data-confirm]";

/// A campaign, served, with the game master's screen open.
struct Screen {
    browser: Browser<Chromium>,
    server: Server,
    table: Table,
}

impl Screen {
    fn of(script: &str) -> Self {
        Self::serving(Table::with(script), "")
    }

    fn serving(table: Table, flags: &str) -> Self {
        let browser = Browser::start(Chromium::launch);
        let screen = Self { browser, server: Server::start(&table, &format!("--port 0 {flags}")), table };
        screen.visit("");
        screen
    }

    fn visit(&self, page: &str) {
        self.go(&self.server.url(&format!("{}{page}", self.server.master)));
    }

    fn enter(&self, line: &str) {
        self.press(&format!("{line}{ENTER}"));
    }

    #[track_caller]
    fn has_line(&self, line: &str) {
        self.until(&format!("document.querySelector('#line').value.trim() === {:?}", line.trim()));
    }

    /// Waits until every order given so far has been answered.
    #[track_caller]
    fn settle(&self) {
        self.until("!document.querySelector('#pending li')");
    }

    /// The names that are chosen in one of the form's fields for creatures, counted from 0.
    fn ticked(&self, field: usize) -> String {
        let labels = format!(
            "[...document.querySelectorAll('#panel [data-creatures]')[{field}].querySelectorAll(':checked')].map(e => (e.labels?.[0] ?? e).textContent).join(', ')"
        );
        self.evaluate(&labels).as_str().unwrap().to_owned()
    }

    #[track_caller]
    fn has_value(&self, selector: &str, value: &str) {
        self.until(&format!("document.querySelector({selector:?})?.value === {value:?}"));
    }

    fn entries(&self) -> u64 {
        self.table.json("status")["entry"].as_u64().unwrap()
    }
}

impl Deref for Screen {
    type Target = Browser<Chromium>;

    fn deref(&self) -> &Self::Target {
        &self.browser
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.driver.complaints(), Vec::<serde_json::Value>::new());
        }
    }
}

fn row(name: &str) -> String {
    format!(".creature[data-name='{name}'] .row")
}

fn menu(name: &str) -> String {
    format!("[aria-label='More for {name}']")
}

fn field(name: &str) -> String {
    format!("#panel [name='{name}']:enabled")
}

#[test]
#[ignore = "needs Firefox"]
fn firefox_records_a_blow_and_a_correction() {
    let table = Table::with(FIGHT);
    let server = Server::start(&table, "--port 0");
    let page = Browser::start(Firefox::launch);
    page.go(&server.url(&server.master));
    page.click(&row("Goblin 2"));
    page.press("7");
    page.sees("#preview", "Goblin 2 takes 7 60 → 53");
    page.press(ENTER);
    page.sees(&row("Goblin 2"), "53/60");
    page.clicks("#next-round", 2);
    page.sees("#setting", "round 3 of Ambush");
    page.click("#undo");
    page.click(CONFIRM);
    page.sees("#setting", "round 2 of Ambush");
    page.go(&server.url(&server.players));
    page.sees("#foes", "Goblin 2 hurt");
}
