//! Headless Chromium, over WebDriver.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::browser::Driver;

/// A name for loopback that Chromium does not know to be loopback, so that its pages are no secure context.
pub const INSECURE_HOST: &str = "table.test";

pub struct Chromium {
    driver: Child,
    session: String,
    agent: ureq::Agent,
    _profile: TempDir,
}

impl Chromium {
    pub fn launch() -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("chromedriver is not on the PATH; .ci/test installs it");
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned()))
            .unwrap();
        let profile = tempfile::tempdir().unwrap();
        let mut flags: Vec<_> =
            "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --no-proxy-server --window-size=1400,1300"
                .split_whitespace()
                .map(String::from)
                .collect();
        flags.push(format!("--user-data-dir={}", profile.path().display()));
        flags.push(format!("--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"));
        flags.extend(super::is_root().then(|| "--no-sandbox".into()));
        let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        let mut browser =
            Self { driver, session: format!("http://127.0.0.1:{port}/session"), agent, _profile: profile };
        let options = json!({ "acceptInsecureCerts": true, "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "SEVERE" } });
        let session = browser.post("", json!({ "capabilities": { "alwaysMatch": options } }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser.resize(1366, 768, false);
        browser
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let mut reply = self.agent.post(format!("{}{path}", self.session)).send_json(body).unwrap();
        let value = reply.body_mut().read_json::<Value>().unwrap()["value"].take();
        assert!(reply.status().is_success(), "{path}: {}", value["message"]);
        value
    }

    fn devtools(&self, command: &str, parameters: Value) {
        self.post("/goog/cdp/execute", json!({ "cmd": command, "params": parameters }));
    }

    pub fn resize(&self, width: u32, height: u32, has_touch: bool) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
        self.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": has_touch }));
    }

    /// No timer runs and no answer is heard during `meanwhile`, as on a phone in a pocket.
    pub fn sleep_through(&self, meanwhile: impl FnOnce()) {
        self.devtools("Page.setWebLifecycleState", json!({ "state": "frozen" }));
        meanwhile();
        self.devtools("Page.setWebLifecycleState", json!({ "state": "active" }));
    }

    /// Runs `script` in every page that is opened from now on, before the page's own.
    pub fn prepare_pages(&self, script: &str) {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
    }

    /// Makes every request for a file of that name fail.
    pub fn block(&self, file: &str) {
        self.devtools("Network.enable", json!({}));
        self.devtools("Network.setBlockedURLs", json!({ "urls": [format!("*/{file}")] }));
    }

    /// Enter as Safari reports it when it ends an input method's composition.
    pub fn end_composition_as_safari(&self) {
        let key = json!({ "type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229 });
        self.devtools("Input.dispatchKeyEvent", key);
    }

    /// Puts `text` in the field that has the focus all at once, as pasting does.
    pub fn paste(&self, text: &str) {
        self.devtools("Input.insertText", json!({ "text": text }));
    }

    /// Presses one of the browser's own buttons: `refresh` or `back`.
    pub fn press_browsers(&self, button: &str) {
        self.post(&format!("/{button}"), json!({}));
    }

    pub fn pick_file(&self, selector: &str, file: &Path) {
        let found = self.post("/element", json!({ "using": "css selector", "value": selector }));
        let element = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{element}/value"), json!({ "text": file }));
    }

    /// Script errors and breaches of the content security policy. Refused requests are not among them.
    pub fn complaints(&self) -> Vec<Value> {
        let log = self.post("/se/log", json!({ "type": "browser" }));
        log.as_array().unwrap().iter().filter(|line| line["source"] != "network").cloned().collect()
    }
}

impl Driver for Chromium {
    fn navigate(&self, url: &str) {
        self.post("/url", json!({ "url": url }));
    }

    fn execute(&self, script: Value) -> Value {
        self.post("/execute/sync", script)
    }

    fn perform(&self, actions: Value) {
        self.post("/actions", actions);
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        let _ = self.agent.delete(&self.session).call();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
