//! What the game master's page asks of the server.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Stdio},
};

use serde_json::{Value, json};

use crate::{
    Ledgers, hpledger,
    report::{medians, ratio},
};

pub fn compare(ledgers: &Ledgers) {
    let [small, large] = [1_000, 100_000].map(|entries| Server::start(&ledgers.with_dummy(entries)));
    let steps = [
        ("first screen", Server::first_screen as fn(&Server), 2.0),
        ("a preview", Server::preview, 1.5),
        ("a recorded blow", Server::blow, 1.5),
        ("a step along the timeline", Server::step, 2.0),
    ];
    for (what, step, limit) in steps {
        let [large, small] = medians(101, [&mut || step(&large), &mut || step(&small)]);
        ratio(&format!("browser, {what}: 100,000 entries against 1,000"), large, small, limit);
    }
}

struct Server {
    process: Child,
    address: String,
    agent: ureq::Agent,
    entries: u32,
}

impl Server {
    fn start(ledger: &Path) -> Self {
        let mut command = hpledger(ledger, "serve --port 0 --json");
        let mut process =
            command.env("XDG_STATE_HOME", ledger.parent().unwrap()).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = serde_json::from_str::<Value>(&line).unwrap()["game_master"].as_str().unwrap().to_owned();
        let entries = hpledger::Campaign::open(ledger).unwrap().status(hpledger::At::NOW).unwrap().entry;
        Self { process, address, agent: ureq::Agent::config_builder().proxy(None).build().into(), entries }
    }

    fn get(&self, path: &str) {
        self.agent.get(format!("{}{path}", self.address)).call().unwrap().body_mut().read_to_string().unwrap();
    }

    fn first_screen(&self) {
        self.get("");
    }

    /// A refusal is answered as quickly, and would be timed in its place.
    fn post(&self, path: &str, message: Value) {
        let mut answer = self.agent.post(format!("{}{path}", self.address)).send_json(message).unwrap();
        assert_eq!(answer.body_mut().read_json::<Value>().unwrap()["outcome"], "records");
    }

    fn preview(&self) {
        self.post("preview", json!({ "line": "dummy 1" }));
    }

    fn blow(&self) {
        self.post("order", json!({ "id": uuid::Uuid::now_v7(), "line": "dummy 1" }));
        self.first_screen();
    }

    fn step(&self) {
        self.get(&format!("history?at={}", rand::random_range(100..self.entries)));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
