//! Headless Chromium, driven over WebDriver with real key presses and pointer moves.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const ENTER: &str = "\u{e007}";
pub const ESCAPE: &str = "\u{e00c}";

pub struct Chromium {
    driver: Child,
    session: String,
    agent: ureq::Agent,
    _profile: TempDir,
}

impl Chromium {
    pub fn open(url: &str) -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("chromedriver is not on the PATH; .ci/test installs it");
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned()))
            .unwrap();
        let profile = tempfile::tempdir().unwrap();
        let mut flags: Vec<_> =
            "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --no-proxy-server --window-size=1280,1100"
                .split_whitespace()
                .map(String::from)
                .collect();
        flags.push(format!("--user-data-dir={}", profile.path().display()));
        flags.extend(super::is_root().then(|| "--no-sandbox".into()));
        let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        let mut browser =
            Self { driver, session: format!("http://127.0.0.1:{port}/session"), agent, _profile: profile };
        let options = json!({ "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "SEVERE" } });
        let session = browser.post("", json!({ "capabilities": { "alwaysMatch": options } }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser.post("/url", json!({ "url": url }));
        browser
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let mut reply = self.agent.post(format!("{}{path}", self.session)).send_json(body).unwrap();
        let value = reply.body_mut().read_json::<Value>().unwrap()["value"].take();
        assert!(reply.status().is_success(), "{path}: {}", value["message"]);
        value
    }

    pub fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// Waits until the text of the first match holds `wanted`.
    #[track_caller]
    pub fn sees(&self, selector: &str, wanted: &str) {
        let start = Instant::now();
        loop {
            let text = self.evaluate(&format!(
                "(e => e?.checkVisibility() ? e.innerText : null)(document.querySelector({selector:?}))"
            ));
            if text.as_str().is_some_and(|text| text.split_whitespace().collect::<Vec<_>>().join(" ").contains(wanted))
            {
                return;
            }
            assert!(start.elapsed() < Duration::from_secs(20), "{selector} never showed {wanted:?}, only {text}");
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    /// To whatever has the focus.
    pub fn press(&self, keys: &str) {
        let strokes =
            keys.chars().flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key })));
        self.post(
            "/actions",
            json!({ "actions": [{ "type": "key", "id": "keys", "actions": strokes.collect::<Value>() }] }),
        );
    }

    pub fn click(&self, selector: &str) {
        self.point(selector, &[down(), up()]);
    }

    pub fn double_click(&self, selector: &str) {
        self.point(selector, &[down(), up(), json!({ "type": "pause", "duration": 60 }), down(), up()]);
    }

    /// From the element's middle, so many pixels to the right.
    pub fn drag(&self, selector: &str, pixels: i32) {
        self.point(
            selector,
            &[
                down(),
                json!({ "type": "pointerMove", "origin": "pointer", "x": pixels, "y": 0, "duration": 100 }),
                up(),
            ],
        );
    }

    pub fn fill(&self, selector: &str, text: &str) {
        self.click(selector);
        self.evaluate("document.activeElement.select()");
        self.press(text);
    }

    fn point(&self, selector: &str, then: &[Value]) {
        // The page may redraw at any moment, so the pointer goes to a place and not to an element.
        let middle = "(e => (e.scrollIntoView({block: 'center'}), (r => [r.x + r.width / 2 | 0, r.y + r.height / 2 | 0])(e.getBoundingClientRect())))";
        let at = self.evaluate(&format!("{middle}(document.querySelector({selector:?}))"));
        let moves: Vec<_> =
            [json!({ "type": "pointerMove", "x": at[0], "y": at[1] })].iter().chain(then).cloned().collect();
        self.post("/actions", json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": moves }] }));
    }

    pub fn narrow_to(&self, width: u32) {
        let metrics = json!({ "width": width, "height": 740, "deviceScaleFactor": 1, "mobile": false });
        self.post("/goog/cdp/execute", json!({ "cmd": "Emulation.setDeviceMetricsOverride", "params": metrics }));
    }

    /// Script errors and breaches of the content security policy. Refused requests are not among them.
    pub fn complaints(&self) -> Vec<Value> {
        let log = self.post("/se/log", json!({ "type": "browser" }));
        log.as_array().unwrap().iter().filter(|line| line["source"] != "network").cloned().collect()
    }
}

fn down() -> Value {
    json!({ "type": "pointerDown", "button": 0 })
}

fn up() -> Value {
    json!({ "type": "pointerUp", "button": 0 })
}

impl Drop for Chromium {
    fn drop(&mut self) {
        let _ = self.agent.delete(&self.session).call();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
