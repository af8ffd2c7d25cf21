//! Headless Firefox, over its own Marionette protocol, which needs no driver beside it.

use std::{
    cell::RefCell,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::browser::{Driver, eventually};

pub struct Firefox {
    process: Child,
    stream: RefCell<BufReader<TcpStream>>,
    _profile: TempDir,
}

impl Firefox {
    pub fn launch() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let preferences = "user_pref(\"marionette.port\", 0);\nuser_pref(\"network.proxy.type\", 0);\n";
        std::fs::write(profile.path().join("user.js"), preferences).unwrap();
        let launch = |program| {
            let mut command = Command::new(program);
            command.args(["--headless", "--marionette", "--profile"]).arg(profile.path()).env("HOME", profile.path());
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()
        };
        let process = launch("firefox-esr")
            .or_else(|_| launch("firefox"))
            .expect("Firefox is not on the PATH; .ci/test installs it");
        let mut port = 0;
        eventually(|| {
            let written = std::fs::read_to_string(profile.path().join("MarionetteActivePort")).unwrap_or_default();
            written.trim().parse().map(|written| port = written).map_err(|_| "Firefox never started".into())
        });
        let stream = RefCell::new(BufReader::new(TcpStream::connect(("127.0.0.1", port)).unwrap()));
        let firefox = Self { process, stream, _profile: profile };
        firefox.receive();
        firefox.call("NewSession", json!({}));
        firefox
    }

    fn call(&self, command: &str, parameters: Value) -> Value {
        let message = json!([0, 1, format!("WebDriver:{command}"), parameters]).to_string();
        self.stream.borrow_mut().get_mut().write_all(format!("{}:{message}", message.len()).as_bytes()).unwrap();
        let mut answer = self.receive();
        assert!(answer[2].is_null(), "{command}: {}", answer[2]["message"]);
        answer[3]["value"].take()
    }

    /// A message is its length, a colon, and JSON.
    fn receive(&self) -> Value {
        let (mut stream, mut length) = (self.stream.borrow_mut(), Vec::new());
        stream.read_until(b':', &mut length).unwrap();
        let length = String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap();
        serde_json::from_reader(stream.by_ref().take(length)).unwrap()
    }
}

impl Driver for Firefox {
    fn navigate(&self, url: &str) {
        self.call("Navigate", json!({ "url": url }));
    }

    fn execute(&self, script: Value) -> Value {
        self.call("ExecuteScript", script)
    }

    fn perform(&self, actions: Value) {
        self.call("PerformActions", actions);
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
