//! A stretch of the chart, with a slider along it.

use maud::{Markup, html};

use crate::{
    error::Result,
    ledger::{Ledger, Variant},
    rules::Seq,
    views::{Course, chart},
};

/// How many entries are charted at once, which keeps a long campaign both quick and legible.
const STRETCH: u32 = 240;

/// The stretch around `around`, as corrected.
pub fn timeline(ledger: &Ledger, around: Seq) -> Result<Markup> {
    let now = ledger.now()?;
    let end = now.end.min(Seq(around.0.saturating_add(STRETCH / 2).max(STRETCH)));
    let (after, viewpoint) = (end.back(STRETCH), now.upto(end));
    let mut replay = ledger.replay(after, viewpoint, &Variant::default())?;
    replay.run_to(after)?;
    let mut course = Course::starting(replay.state(), after);
    while let Some(step) = replay.advance()? {
        course.follow(&step);
    }
    let stops: Vec<_> = course.stops.iter().map(|(x, _)| x.to_string()).collect();
    Ok(html! {
        div #timeline data-first=(after.max(Seq::FIRST).0) data-head=(now.end.0) data-sessions=(ledger.last_session()?) data-stops=(stops.join(" ")) {
            div.scrub {
                input #slider type="range" min="0" max=(course.width) value=(course.x_of(around)) aria-label="Point in the history";
                (chart::chart(&course, 0..course.width))
                div #cursor {}
            }
            div.travel {
                (chart::legend(&course))
                @if after > Seq::FIRST { button data-go=(after.0) { "Earlier" } }
                @if viewpoint.end < now.end { button data-go=(viewpoint.end.next().0) { "Later" } }
            }
        }
    })
}
