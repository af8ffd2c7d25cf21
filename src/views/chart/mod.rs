//! Hit points as pictures, for the HTML export and the browser alike.

mod course;
mod svg;

pub use course::Course;
pub use svg::{bar, chart, legend};
