//! The chart up to the point shown, and the means of moving that point.

use maud::{Markup, html};

use crate::{
    error::Result,
    ledger::Variant,
    rules::Seq,
    views::{Course, chart},
    web::visit::{Moment, Visit},
};

/// How many entries are charted at once, which keeps a long campaign both quick and legible.
const STRETCH: u32 = 240;

pub(super) fn timeline(visit: &Visit) -> Result<Markup> {
    let Visit { ledger, viewpoint, moment, .. } = *visit;
    let course = course(visit, start(visit)?)?;
    let stops: Vec<_> = course.stops.iter().map(|(x, entry)| format!("{x}:{}", entry.0)).collect();
    let other_timeline = visit.at(Moment { as_recorded: !moment.as_recorded, ..moment });
    Ok(html! {
        section.card #travel {
            div.heading {
                h2.label { "Drag to see the table as it stood" }
                a.button.small #as-recorded href=(other_timeline) role="switch" aria-checked=(moment.as_recorded) {
                    span aria-hidden="true" { @if moment.as_recorded { "☑" } @else { "☐" } } "as recorded"
                }
            }
            input #slider type="range" min="1" max=(ledger.head()?.0) value=(viewpoint.end.0) aria-label="Point in the history"
                aria-valuetext=(if moment.is_past() { format!("entry {}", viewpoint.end.0) } else { "now".into() });
            div #chart data-stops=(stops.join(" ")) { (chart::chart(&course, 0..course.width)) (chart::legend(&course)) }
        }
    })
}

/// The position after which the chart starts. That is never inside a rewound stretch, which takes up no room and
/// can only be named rightly as a whole.
fn start(visit: &Visit) -> Result<Seq> {
    let mut after = visit.viewpoint.end.back(STRETCH);
    loop {
        let timeline = visit.ledger.timeline(after, after, visit.viewpoint.horizon, &[])?;
        let in_force = timeline.corrections().filter(|entry| timeline.struck_by(entry).is_none());
        let points = in_force.filter_map(|entry| Some(entry.record.correction()?.rewind()?.to));
        match points.filter(|to| *to < after).min() {
            Some(to) => after = to.back(STRETCH / 2),
            None => return Ok(after),
        }
    }
}

fn course(visit: &Visit, after: Seq) -> Result<Course> {
    let mut replay = visit.ledger.replay(after, visit.viewpoint, &Variant::default())?;
    replay.run_to(after)?;
    let mut course = Course::starting(replay.state(), after);
    course.dating = visit.ledger.dating()?;
    while let Some(step) = replay.advance()? {
        course.follow(&step);
    }
    Ok(course)
}
