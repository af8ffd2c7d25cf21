//! A headless browser, driven with real key presses, pointer moves and touches.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use serde_json::{Value, json};

pub const ENTER: &str = "\u{e007}";
pub const ESCAPE: &str = "\u{e00c}";
pub const TAB: &str = "\u{e004}";
pub const UP: &str = "\u{e013}";
pub const CONTROL: &str = "\u{e009}";

/// The few WebDriver commands that everything else is made of.
pub trait Driver {
    fn navigate(&self, url: &str);
    fn execute(&self, script: Value) -> Value;
    fn perform(&self, actions: Value);
}

pub struct Browser<D> {
    pub driver: D,
    _turn: MutexGuard<'static, ()>,
}

/// Waits for `check`, which otherwise says what it found.
#[track_caller]
pub fn eventually(mut check: impl FnMut() -> Result<(), String>) {
    let start = Instant::now();
    while let Err(found) = check() {
        assert!(start.elapsed() < Duration::from_secs(20), "{found}");
        std::thread::sleep(Duration::from_millis(40));
    }
}

impl<D: Driver> Browser<D> {
    /// Browsers run one at a time, since each is heavy.
    pub fn start(launch: impl FnOnce() -> D) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        Self { driver: launch(), _turn: turn }
    }

    pub fn go(&self, url: &str) {
        self.driver.navigate(url);
    }

    pub fn evaluate(&self, expression: &str) -> Value {
        self.driver.execute(json!({ "script": format!("return {expression}"), "args": [] }))
    }

    #[track_caller]
    pub fn until(&self, condition: &str) {
        eventually(|| if self.evaluate(condition) == true { Ok(()) } else { Err(format!("never: {condition}")) });
    }

    /// The text of the first match, if it can be seen.
    pub fn text(&self, selector: &str) -> Option<String> {
        let text = self.evaluate(&format!(
            "(e => e?.checkVisibility() ? e.innerText : null)(document.querySelector({selector:?}))"
        ));
        Some(text.as_str()?.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    #[track_caller]
    pub fn sees(&self, selector: &str, wanted: &str) {
        eventually(|| match self.text(selector) {
            Some(text) if text.contains(wanted) => Ok(()),
            other => Err(format!("{selector} never showed {wanted:?}, only {other:?}")),
        });
    }

    #[track_caller]
    pub fn sees_no(&self, selector: &str) {
        eventually(|| self.text(selector).map_or(Ok(()), |text| Err(format!("{selector} still shows {text:?}"))));
    }

    /// Types into whatever has the focus, without a pause. [`CONTROL`] is held for the key after it.
    pub fn press(&self, keys: &str) {
        let (mut strokes, mut held) = (Vec::new(), Vec::new());
        for key in keys.chars() {
            strokes.push(stroke("keyDown", key));
            held.push(stroke("keyUp", key));
            if !CONTROL.contains(key) {
                strokes.extend(held.drain(..).rev());
            }
        }
        self.driver.perform(json!({ "actions": [{ "type": "key", "id": "keys", "actions": strokes }] }));
    }

    pub fn press_with_control(&self, key: &str) {
        self.press(&format!("{CONTROL}{key}"));
    }

    #[track_caller]
    pub fn click(&self, target: &str) {
        self.clicks(target, 1);
    }

    /// Clicks in one place, as fast as can be.
    #[track_caller]
    pub fn clicks(&self, target: &str, times: usize) {
        self.point("mouse", target, std::iter::repeat_n([down(), up()], times).flatten().collect());
    }

    #[track_caller]
    pub fn tap(&self, target: &str) {
        self.point("touch", target, vec![down(), up()]);
    }

    /// Drags from the element's middle, so many pixels to the right.
    #[track_caller]
    pub fn drag(&self, target: &str, pixels: i32) {
        self.point("mouse", target, vec![down(), slide(pixels, 0), up()]);
    }

    /// Drags a finger from the element's middle, so many pixels to the right and down.
    #[track_caller]
    pub fn swipe(&self, target: &str, right: i32, down_by: i32) {
        let steps = std::iter::repeat_n(slide(right / 4, down_by / 4), 4);
        self.point("touch", target, [down()].into_iter().chain(steps).chain([up()]).collect());
    }

    #[track_caller]
    pub fn fill(&self, target: &str, text: &str) {
        self.click(target);
        self.press(text);
    }

    /// Where `target` is, once it can be pressed. It is a selector, or `selector: text` for the control with that text.
    #[track_caller]
    pub fn place(&self, target: &str) -> Value {
        let element = match target.split_once(": ") {
            Some((within, text)) => format!(
                "[...document.querySelectorAll({:?})].find(e => e.checkVisibility() && e.innerText.trim().split('\\n')[0] === {text:?})",
                format!("{within} :is(a, button, label, summary)")
            ),
            None => format!("document.querySelector({target:?})"),
        };
        let middle = format!(
            "(e => {{
                if (document.readyState !== 'complete' || !e?.checkVisibility() || e.disabled) return null;
                const middle = () => (r => [r.x + r.width / 2 | 0, r.y + r.height / 2 | 0])(e.getBoundingClientRect());
                const is_on_top = () => e.contains(document.elementFromPoint(...middle()));
                if (!is_on_top()) e.scrollIntoView({{ block: 'center' }});
                return is_on_top() ? middle() : null;
            }})({element})"
        );
        let mut at = Value::Null;
        eventually(|| {
            at = self.evaluate(&middle);
            if at.is_null() { Err(format!("{target} can never be pressed")) } else { Ok(()) }
        });
        at
    }

    #[track_caller]
    fn point(&self, pointer: &str, target: &str, mut actions: Vec<Value>) {
        let at = self.place(target);
        actions.insert(0, json!({ "type": "pointerMove", "x": at[0], "y": at[1] }));
        let source =
            json!({ "type": "pointer", "id": pointer, "parameters": { "pointerType": pointer }, "actions": actions });
        self.driver.perform(json!({ "actions": [source] }));
    }
}

fn stroke(kind: &str, key: impl ToString) -> Value {
    json!({ "type": kind, "value": key.to_string() })
}

fn down() -> Value {
    json!({ "type": "pointerDown", "button": 0 })
}

fn up() -> Value {
    json!({ "type": "pointerUp", "button": 0 })
}

fn slide(right: i32, down: i32) -> Value {
    json!({ "type": "pointerMove", "origin": "pointer", "x": right, "y": down, "duration": 100 })
}
