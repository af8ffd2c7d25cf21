//! Charts and bars as SVG.
//!
//! Everything is placed in percentages, so that text keeps its size at any width and no inline
//! style is needed.

use std::{collections::BTreeSet, fmt::Write, ops::Range};

use maud::{Markup, html};

use super::course::{Course, Line, Plot, Rewind};
use crate::{
    english::list,
    rules::{Condition, Kind},
    views::CreatureStatus,
};

/// Heights, in percent from the top. What lies below 0 always gets the same room, since a few
/// points there matter more than many above.
const TOP: f64 = 8.0;
const ZERO: f64 = 66.0;
const DEATH: f64 = 90.0;

pub fn chart(course: &Course, range: Range<u32>) -> Markup {
    let axis = Axis(range);
    html! {
        figure.chart {
            (labels(&axis, &course.sessions, |session| format!("session {session}")))
            (rewinds(&axis, &course.rewinds))
            @for line in course.lines.iter().filter(|line| axis.shows(line)) { (row(course, line, &axis)) }
            (labels(&axis, &course.days, |day| course.dating.day(day)))
        }
    }
}

pub fn legend(course: &Course) -> Markup {
    let plots = || course.lines.iter().flat_map(|line| &line.plots);
    let has_vitality = course.lines.iter().any(|line| line.plots[0].vitality.is_some());
    html! {
        p.legend {
            span.key-zero { "0" } @if course.goes_below_zero { span.key-death { "death line" } }
            @if has_vitality { span.key-vitality { "vitality" } }
            span.key-session { "session" } span.key-battle { "battle" }
            @if plots().any(|plot| plot.subdual > 0) { span.key-subdual { "less subdual" } }
            @if plots().any(|plot| plot.burns > 0) { span.key-burns { "maximum less burns" } }
            @if course.lines.iter().any(|line| line.bands().next().is_some()) { span.key-marker { "marker" } }
            @if !course.rewinds.is_empty() { span.key-rewind { "rewind" } }
            span { "Each blow, cure or day of healing is one step." }
        }
    }
}

/// Left of the notch it fills toward death, and right of it toward the maximum.
pub fn bar(who: &CreatureStatus) -> Markup {
    let notch = if who.goes_below_zero { 22.0 } else { 0.0 };
    let across = |hp: i32| (100.0 - notch) * f64::from(hp.max(0)) / f64::from(who.max_hp.max(who.hp + who.temp_hp));
    let below = notch * (f64::from(who.hp.min(0)) / f64::from(who.death_line.min(-1))).min(1.0);
    let health = match who.condition {
        Condition::Dead => "gone",
        Condition::Ok if who.hp * 2 > who.max_hp => "hale",
        _ => "low",
    };
    html! {
        svg.bar.(health) role="img" aria-label={ (who.hp) " of " (who.max_hp) " hit points" } {
            rect.track-below width=(percent(notch)) height="100%" {}
            rect.track x=(percent(notch)) width=(percent(100.0 - notch)) height="100%" {}
            rect.below x=(percent(notch - below)) width=(percent(below)) height="100%" {}
            rect.above x=(percent(notch)) width=(percent(across(who.hp))) height="100%" {}
            rect.temporary x=(percent(notch + across(who.hp))) width=(percent(across(who.temp_hp))) height="100%" {}
            @if let Some(vitality) = who.vitality.filter(|_| who.kind == Kind::Character) {
                rect.vitality x=(percent(notch + across(vitality))) width="2" height="100%" {}
            }
            @if who.goes_below_zero { rect.notch x=(percent(notch)) width="2" height="100%" {} }
        }
    }
}

struct Axis(Range<u32>);

impl Axis {
    fn at(&self, x: u32) -> f64 {
        100.0 * f64::from(x.clamp(self.0.start, self.0.end) - self.0.start)
            / f64::from((self.0.end - self.0.start).max(1))
    }

    fn holds(&self, x: u32) -> bool {
        (self.0.start..=self.0.end).contains(&x)
    }

    fn meets(&self, span: &Range<u32>) -> bool {
        span.start <= self.0.end && span.end > self.0.start
    }

    fn shows(&self, line: &Line) -> bool {
        line.until >= self.0.start && line.plots[0].x <= self.0.end
    }

    /// The items in view, led by the one in force at the left edge.
    fn visible<'a, T>(&self, items: &'a [T], x: impl Fn(&T) -> u32) -> &'a [T] {
        let first = items.partition_point(|item| x(item) <= self.0.start).saturating_sub(1);
        &items[first..items.partition_point(|item| x(item) <= self.0.end).max(first)]
    }

    /// Where marks go, leaving out any that is within `gap` percent of the last.
    fn spaced<T: Copy>(&self, marks: &[(u32, T)], gap: f64) -> Vec<(f64, T)> {
        let mut spaced: Vec<(f64, T)> = Vec::new();
        for &(x, mark) in self.visible(marks, |(x, _)| *x).iter().filter(|(x, _)| *x < self.0.end) {
            if spaced.last().is_none_or(|(last, _)| self.at(x) - last >= gap) {
                spaced.push((self.at(x), mark));
            }
        }
        spaced
    }
}

fn labels<T: Copy>(axis: &Axis, marks: &[(u32, T)], label: impl Fn(T) -> String) -> Markup {
    // The gaps suit "session 100", and a day with its date takes more.
    let size = marks.last().map_or(1.0, |(_, mark)| (label(*mark).chars().count() as f64 / 12.0).max(1.0));
    let (many, few) = (axis.spaced(marks, 10.0 * size), axis.spaced(marks, 21.0 * size));
    html! {
        svg.axis aria-hidden="true" {
            @for (class, marks, last) in [("wide", many, 100.0 - 7.0 * size), ("narrow", few, 100.0 - 16.0 * size)] {
                g class=(class) {
                    @for (x, mark) in marks.into_iter().filter(|(x, _)| *x <= last) {
                        line x1=(percent(x)) x2=(percent(x)) y1="0" y2="100%" {}
                        text x=(percent(x)) dx="3" y="72%" { (label(mark)) }
                    }
                }
            }
        }
    }
}

/// Names the sessions that were rewound, which take up no room.
fn rewinds(axis: &Axis, rewinds: &[Rewind]) -> Markup {
    /// The most that a label takes of a phone's width, in percent.
    const ROOM: f64 = 45.0;
    let (mut labels, mut free) = (Vec::new(), 0.0);
    for rewind in rewinds.iter().filter(|rewind| axis.holds(rewind.x)) {
        let x = axis.at(rewind.x);
        let left = if x + ROOM > 100.0 { x - ROOM } else { x };
        if let Some(sessions) = rewind.sessions.filter(|_| left >= free) {
            labels.push((x, left < x, sessions));
            free = left + ROOM;
        }
    }
    html! {
        @if !labels.is_empty() {
            svg.axis.rewinds {
                @for (x, is_late, (first, last)) in labels {
                    line x1=(percent(x)) x2=(percent(x)) y1="0" y2="100%" {}
                    text.late[is_late] x=(percent(x)) dx=(if is_late { -3 } else { 3 }) y="72%" {
                        @if first == last { "session " (first) } @else { "sessions " (first) "-" (last) } " rewound"
                    }
                }
            }
        }
    }
}

fn row(course: &Course, line: &Line, axis: &Axis) -> Markup {
    let plots = axis.visible(&line.plots, |plot| plot.x);
    let (most, least) =
        plots.iter().fold((1, -1), |(most, least), plot| (plot.max_hp.max(most), plot.death_line.min(least)));
    let zero = if course.goes_below_zero { ZERO } else { DEATH };
    let y = |hp: i32| match hp {
        0.. => zero - (zero - TOP) * f64::from(hp) / f64::from(most),
        _ => (ZERO + (DEATH - ZERO) * f64::from(hp) / f64::from(least)).min(96.0),
    };
    let steps = |value: &dyn Fn(&Plot) -> i32| {
        steps(plots.iter().map(|plot| (axis.at(plot.x), y(value(plot)))), axis.at(line.until))
    };
    let (hp, lowest) = (steps(&|plot| plot.hp), plots.iter().map(|plot| plot.hp).min().unwrap_or(0));
    let deaths = plots.windows(2).filter(|pair| pair[1].is_dead && !pair[0].is_dead).map(|pair| pair[1]);
    let battles = axis.visible(&course.battles, |battle| battle.start);
    let bands: Vec<_> = line
        .bands()
        .map(|band| (&band.name, band.start..band.end.unwrap_or(line.until)))
        .filter(|(_, span)| axis.meets(span))
        .collect();
    let markers: BTreeSet<_> = bands.iter().map(|(name, _)| name).collect();
    html! {
        div.chart-row {
            span.chart-name { (line.name) @if !markers.is_empty() { " " small.markers { "at times " (list(&markers, "and")) } } }
            svg.scale aria-hidden="true" {
                @for hp in [most, 0].into_iter().chain(course.goes_below_zero.then_some(least)) { text x="100%" dx="-5" y=(percent(y(hp))) dy="0.35em" { (hp) } }
            }
            svg.plot role="img" aria-label={ (line.name) "'s hit points, at their lowest " (lowest) " of " (most) } {
                svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                    @for battle in battles.iter().filter(|_| battles.len() <= 40) {
                        rect.battle x=(rounded(axis.at(battle.start))) width=(rounded(axis.at(battle.end) - axis.at(battle.start))) height="100" {}
                    }
                    @for (x, _) in axis.spaced(&course.sessions, 1.5) { path.session d={ "M" (rounded(x)) " 0V100" } {} }
                    @for rewind in course.rewinds.iter().filter(|rewind| axis.holds(rewind.x)).take(100) {
                        path.rewind d={ "M" (rounded(axis.at(rewind.x))) " 0V100" } {}
                    }
                    path.area d={ (hp) "V" (zero) "H" (rounded(plots.first().map_or(0.0, |plot| axis.at(plot.x)))) "Z" } {}
                    path.maximum d=(steps(&|plot| plot.max_hp)) {}
                    path.zero d={ "M0 " (zero) "H100" } {}
                    @if course.goes_below_zero { path.death-line d=(steps(&|plot| plot.death_line)) {} }
                    @if plots.iter().any(|plot| plot.vitality.is_some()) { path.vitality d=(steps(&|plot| plot.vitality.unwrap_or(0))) {} }
                    @if plots.iter().any(|plot| plot.burns > 0) { path.burns d=(steps(&|plot| plot.max_hp - plot.burns)) {} }
                    @if plots.iter().any(|plot| plot.subdual > 0) { path.subdual d=(steps(&|plot| plot.hp - plot.subdual)) {} }
                    path.hp d=(hp) {}
                }
                @for (name, span) in bands.iter().take(200) {
                    @let (left, right) = (axis.at(span.start), axis.at(span.end));
                    rect.marker x=(percent(left)) width=(percent((right - left).max(0.4))) height="4" { title { (name) } }
                }
                @for death in deaths.take(100) {
                    circle.died cx=(percent(axis.at(death.x))) cy=(percent(y(death.hp))) r="4" { title { (line.name) " dies" } }
                }
            }
        }
    }
}

/// A stepped path. Of the points that share one sliver of the width, only the lowest and the last are drawn.
fn steps(points: impl Iterator<Item = (f64, f64)>, end: f64) -> String {
    let points: Vec<_> = points.collect();
    let Some(&(x, mut level)) = points.first() else { return String::new() };
    let mut path = format!("M{} {}", rounded(x), rounded(level));
    for sliver in points.chunk_by(|a, b| (a.0 * 8.0) as u32 == (b.0 * 8.0) as u32) {
        let (x, last) = sliver[sliver.len() - 1];
        for y in [sliver.iter().map(|(_, y)| *y).fold(0.0, f64::max), last] {
            if std::mem::replace(&mut level, y) != y {
                let _ = write!(path, "H{}V{}", rounded(x), rounded(y));
            }
        }
    }
    path + &format!("H{}", rounded(end))
}

fn rounded(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0 + 0.0
}

fn percent(figure: f64) -> String {
    format!("{}%", rounded(figure))
}
