//! A command's answer: one value, with two renderings.

use std::any::Any;

use serde::Serialize;
use serde_json::value::RawValue;

use crate::text::Show;

pub trait Report: Any + Show + Send {
    fn json(&self) -> Box<RawValue>;
}

impl<T: Any + Show + Serialize + Send> Report for T {
    fn json(&self) -> Box<RawValue> {
        serde_json::value::to_raw_value(self).expect("reports hold only strings, integers, lists and objects")
    }
}
