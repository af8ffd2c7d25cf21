//! What the game master's page asks of the server.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Stdio},
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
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

pub fn among_phones(ledgers: &Ledgers) {
    let server = Server::start(&ledgers.with_dummy(100_000));
    // Blows come seconds apart at a table. These come as the phones are still fetching the last.
    let blow = || {
        thread::sleep(Duration::from_millis(rand::random_range(100..400)));
        medians(1, [&mut || server.blow()])[0]
    };
    let stalled = || {
        let mut stream = TcpStream::connect(&server.public).unwrap();
        stream.write_all(b"GET /assets/players.js HTTP/1.1\r\n").map(|()| stream).unwrap()
    };
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..5 {
        times[0].extend((0..9).map(|_| blow()));
        let idle: Vec<_> = (0..200).map(|_| stalled()).collect();
        times[1].extend((0..9).map(|_| blow()));
        drop(idle);
        let is_over = AtomicBool::new(false);
        thread::scope(|scope| {
            (0..50).for_each(|_| drop(scope.spawn(|| server.watch_as_a_phone(&is_over))));
            times[2].extend((0..9).map(|_| blow()));
            is_over.store(true, Ordering::Relaxed);
        });
    }
    let [alone, stalled, watched] = times.map(|mut times| *times.select_nth_unstable_by(22, f64::total_cmp).1);
    ratio("browser, a recorded blow beside 200 stalled connections, against none", stalled, alone, 2.0);
    ratio("browser, a recorded blow with 50 phones watching, against none", watched, alone, 2.0);
}

struct Server {
    process: Child,
    /// The players' port, and their path on it.
    public: String,
    players: String,
    address: String,
    agent: ureq::Agent,
    entries: u32,
}

impl Server {
    fn start(ledger: &Path) -> Self {
        let mut command = hpledger(ledger, "serve --port 0 --json --public-url https://table.example");
        let mut process =
            command.env("XDG_STATE_HOME", ledger.parent().unwrap()).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let printed: Value = serde_json::from_str(&line).unwrap();
        let [address, players] = ["game_master", "players"].map(|role| printed[role].as_str().unwrap().to_owned());
        let (public, players) =
            (format!("127.0.0.1:{}", printed["public_port"]), players.replace("https://table.example", ""));
        let entries = hpledger::Campaign::open(ledger).unwrap().status(hpledger::At::NOW).unwrap().entry;
        Self { process, public, players, address, agent: agent(), entries }
    }

    fn get(&self, path: &str) {
        self.agent.get(format!("{}{path}", self.address)).call().unwrap().body_mut().read_to_string().unwrap();
    }

    /// As `assets/live.js` does.
    fn watch_as_a_phone(&self, is_over: &AtomicBool) {
        let (agent, mut seen) = (agent(), String::new());
        let get = |page| {
            let address = format!("http://{}{}{page}", self.public, self.players);
            agent.get(address).call().unwrap().body_mut().read_to_string().unwrap()
        };
        thread::sleep(Duration::from_millis(rand::random_range(0..300)));
        while !is_over.load(Ordering::Relaxed) {
            if std::mem::replace(&mut seen, get("pulse")) != seen {
                get("");
            }
            thread::sleep(Duration::from_millis(300));
        }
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

fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).build().into()
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
