//! Timing things in turns, and printing each figure beside its baseline.

use std::time::Instant;

/// The median milliseconds of each job. They take turns, so that a busy moment slows them all alike.
pub fn medians<const N: usize>(turns: usize, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..turns {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let start = Instant::now();
            job();
            times.push(start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

pub fn header() {
    println!("| What | Measured | Baseline | Ratio | Limit |\n|---|--:|--:|--:|--:|");
}

pub fn ratio(what: &str, measured: f64, baseline: f64, limit: f64) {
    let ratio = measured / baseline;
    println!("| {what} | {measured:.2} ms | {baseline:.2} ms | {ratio:.2} | {limit}{} |", verdict(ratio, limit));
}

pub fn size(what: &str, bytes: f64, baseline: f64, limit: f64) {
    let ratio = bytes / baseline;
    println!(
        "| {what} | {:.1} MB | {:.1} MB | {ratio:.2} | {limit}{} |",
        bytes / 1e6,
        baseline / 1e6,
        verdict(ratio, limit)
    );
}

pub fn amount(what: &str, measured: f64, unit: &str, limit: f64) {
    println!("| {what} | {measured:.0} {unit} | | | {limit} {unit}{} |", verdict(measured, limit));
}

fn verdict(figure: f64, limit: f64) -> &'static str {
    if figure <= limit { "" } else { " MISSED" }
}
