//! Finding the end of a game day, on either timeline.

use super::{Ledger, Variant, Viewpoint, snapshot};
use crate::{
    english::quoted,
    error::{Error, Result},
    rules::{Rules, Seq, Yearless},
    store::Before,
};

impl Ledger {
    /// The rules that the campaign began with. No correction changes their family, or the length of their round.
    pub fn first_rules(&self) -> Result<Rules> {
        Ok(self.state(Viewpoint::as_recorded(Seq::FIRST))?.rules)
    }

    /// The game day of a date. Without its year, the latest such day that has come is meant.
    pub fn day_of(&self, date: &str) -> Result<u32> {
        let (dating, today) = (self.dating()?, self.state(self.now()?)?.now().day());
        let day = dating.day_of(date, Yearless::UpTo(today))?;
        u32::try_from(day).ok().filter(|day| *day > 0).ok_or_else(|| {
            Error::refused(format!("{} is outside the campaign, which began on {}", quoted(date), dating.day(1)))
        })
    }

    pub(super) fn end_of_day(&self, day: u32, now: Viewpoint) -> Result<Viewpoint> {
        let day_end = self.first_rules()?.round().end_of_day(day);
        let mut after =
            self.store.latest_snapshot(Before::Clock(day_end), now.horizon)?.map_or(Seq::ZERO, |found| found.position);
        // In growing stretches, so as not to load the corrections of all the years that follow.
        let mut stretch = snapshot::INTERVAL;
        loop {
            let viewpoint = now.upto(Seq(after.0.saturating_add(stretch)));
            let mut replay = self.replay(after, viewpoint, &Variant::default())?;
            while let Some(step) = replay.advance()? {
                if step.state.clock >= day_end {
                    return Ok(Viewpoint { end: step.position, day_end: Some(day_end), ..now });
                }
            }
            let today = replay.state().now().day();
            match viewpoint == now {
                true if today == u64::from(day) => return Ok(now),
                true => {
                    let dating = self.dating()?;
                    let [day, today] = [day.into(), today].map(|day| dating.day(day));
                    return Err(
                        Error::refused(format!("{day} has not come: it is {today}")).try_this("`forecast` looks ahead")
                    );
                }
                false => (after, stretch) = (viewpoint.end, stretch.saturating_mul(8)),
            }
        }
    }

    /// An entry with which the table's own clock passed the day's end. It may have done so more than
    /// once, after an undo or a rewind; then the one that is still in the story is meant.
    pub(super) fn end_of_day_as_recorded(&self, day: u32, now: Viewpoint) -> Result<Viewpoint> {
        let (day_end, corrected) = (self.first_rules()?.round().end_of_day(day), self.end_of_day(day, now));
        let had_ended = |entry| self.state(Viewpoint::as_recorded(entry)).map(|state| state.clock >= day_end);
        let mut ended_by = match corrected {
            Ok(Viewpoint { day_end: None, .. }) => return corrected,
            Ok(Viewpoint { end, .. }) if had_ended(end)? && !had_ended(end.back(1))? => return corrected,
            Ok(_) => now.end,
            Err(not_come) => {
                // Only a correction can have turned the clock back.
                let timeline = self.timeline(Seq::ZERO, now.end, now.end, &[])?;
                let mut before_corrections = timeline.corrections().map(|correction| correction.seq.back(1));
                before_corrections.find(|entry| had_ended(*entry) == Ok(true)).ok_or(not_come)?
            }
        };
        let mut going_on_at = Seq::FIRST;
        while going_on_at.next() < ended_by {
            let middle = Seq(going_on_at.0.midpoint(ended_by.0));
            if had_ended(middle)? {
                ended_by = middle;
            } else {
                going_on_at = middle;
            }
        }
        Ok(Viewpoint { day_end: Some(day_end), ..Viewpoint::as_recorded(ended_by) })
    }
}
