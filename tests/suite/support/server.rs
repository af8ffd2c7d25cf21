//! `hpledger serve`, on loopback.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

use super::Table;

pub struct Server {
    process: Child,
    pub port: u16,
    /// The two addresses' paths.
    pub master: String,
    pub players: String,
    /// The players' address in full, as it was printed.
    pub printed: String,
    pub public_port: Option<u16>,
}

pub struct Reply {
    pub status: u16,
    pub headers: String,
    pub body: String,
}

impl Server {
    pub fn start(table: &Table, flags: &str) -> Self {
        Self::run(&mut table.command(&format!("serve --json {flags}")))
    }

    /// `open`, on the folder `games`. The shelf's path stands for both addresses.
    pub fn shelf(table: &Table) -> Self {
        Self::run(&mut table.command("open games --no-browser --port 0 --json"))
    }

    pub fn run(serve: &mut Command) -> Self {
        let mut process = serve.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let addresses: Value = serde_json::from_str(&line).unwrap();
        let [master, players] = ["game_master", "players"].map(|role| {
            addresses.get(role).unwrap_or(&addresses["shelf"]).as_str().unwrap().parse::<ureq::http::Uri>().unwrap()
        });
        let (port, printed) = (master.port_u16().unwrap(), players.to_string());
        let public_port = addresses["public_port"].as_u64().map(|port| port as u16);
        Self { process, port, master: master.path().into(), players: players.path().into(), printed, public_port }
    }

    pub fn has_ended(&mut self) -> bool {
        self.process.try_wait().unwrap().is_some_and(|status| status.success())
    }

    pub fn stop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// The server then accepts connections and answers none, until [`Self::wake`].
    pub fn hang(&self) {
        self.signal("STOP");
    }

    pub fn wake(&self) {
        self.signal("CONT");
    }

    fn signal(&self, name: &str) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -{name} {}", self.process.id())]).status().unwrap().success()
        );
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    /// An address under `name` that a relay on loopback passes on to this server, which answers only to its own name.
    pub fn relayed_as(&self, name: &str) -> String {
        let (relay, port) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.port);
        let host = format!("{name}:{}", relay.local_addr().unwrap().port());
        let address = format!("http://{host}");
        std::thread::spawn(move || {
            for mut browser in relay.incoming().flatten() {
                let Ok(mut server) = TcpStream::connect(("127.0.0.1", port)) else { return };
                let (mut from, mut to, host) =
                    (server.try_clone().unwrap(), browser.try_clone().unwrap(), host.clone());
                std::thread::spawn(move || std::io::copy(&mut from, &mut to));
                std::thread::spawn(move || {
                    let mut bytes = [0; 8192];
                    while let Ok(length @ 1..) = browser.read(&mut bytes) {
                        let request =
                            String::from_utf8_lossy(&bytes[..length]).replace(&host, &format!("127.0.0.1:{port}"));
                        let _ = server.write_all(request.as_bytes());
                    }
                });
            }
        });
        address
    }

    pub fn get(&self, path: &str) -> Reply {
        self.request("GET", path, &self.host(), "")
    }

    pub fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    pub fn order(&self, order: &Value) -> Reply {
        self.post(&format!("{}command", self.master), order)
    }

    pub fn post(&self, path: &str, message: &Value) -> Reply {
        self.request("POST", path, &(self.host() + "Content-Type: application/json\r\n"), &message.to_string())
    }

    pub fn line(&self, line: &str) -> Reply {
        self.order(&json!({ "id": uuid::Uuid::now_v7(), "line": line }))
    }

    pub fn request(&self, method: &str, path: &str, headers: &str, body: &str) -> Reply {
        request(&format!("127.0.0.1:{}", self.port), method, path, headers, body.as_bytes())
    }
}

/// The request is written by hand, since an HTTP client would put right the headers that the tests get wrong on purpose.
pub fn request(address: &str, method: &str, path: &str, headers: &str, body: &[u8]) -> Reply {
    let mut stream = TcpStream::connect(address).unwrap();
    let length =
        if headers.contains("Content-Length") { String::new() } else { format!("Content-Length: {}\r\n", body.len()) };
    let head = format!("{method} {path} HTTP/1.1\r\n{headers}Connection: close\r\n{length}\r\n");
    let mut reply = Vec::new();
    // A server that refuses a long body may close before it is all sent.
    let _ = (stream.write_all(&[head.as_bytes(), body].concat()), stream.read_to_end(&mut reply));
    let reply = String::from_utf8_lossy(&reply);
    let (headers, body) = reply.split_once("\r\n\r\n").unwrap();
    Reply { status: headers[9..12].parse().unwrap(), headers: headers.into(), body: body.into() }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}
