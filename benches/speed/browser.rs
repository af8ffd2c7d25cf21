//! What the game master's page asks of the server.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Stdio},
};

use serde_json::{Value, json};

use crate::{
    hpledger,
    report::{medians, ratio},
};

pub fn compare(small: &Path, large: &Path) {
    let (small, large) = (Server::start(small), Server::start(large));
    let steps = [
        ("first screen", Server::first_screen as fn(&Server)),
        ("a recorded hit", Server::hit),
        ("a step along the timeline", Server::step),
    ];
    for (what, step) in steps {
        let [large, small] = medians(101, [&mut || step(&large), &mut || step(&small)]);
        ratio(&format!("browser, {what}: 100,000 entries against 1,000"), large, small, 2.0);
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

    fn hit(&self) {
        let order = json!({ "id": uuid::Uuid::now_v7(), "line": "damage Dummy 1" });
        self.agent
            .post(format!("{}command", self.address))
            .send_json(order)
            .unwrap()
            .body_mut()
            .read_to_string()
            .unwrap();
        self.get("table");
        self.get("timeline");
    }

    fn step(&self) {
        self.get(&format!("table?at={}", rand::random_range(100..self.entries)));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
