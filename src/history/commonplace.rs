//! A short cut to the entries that are most of any campaign: plain monsters, plain blows, and the end of a round.
//!
//! It knows them only just as they are written, and reads them in a fraction of the time.

use crate::rules::{
    AtZero, CreatureId, Event, Kind, Length, Roll, Rounds,
    event::{Added, Cause, Damaged, Passed, Sheet},
};

/// What [`Event::from_stored`] would give, or `None` for anything less usual.
#[inline]
pub(super) fn read(kind: &str, payload: &str) -> Option<Event> {
    match (kind, payload) {
        ("damaged", _) => blow(Rest(payload)).map(Event::Damaged),
        ("added", _) => monsters(Rest(payload)).map(Event::Added),
        ("time_passed", r#"{"length":"1 round"}"#) => {
            Some(Event::Passed(Passed { length: Length::exactly(Rounds::ONE), note: None, length_roll: None }))
        }
        _ => None,
    }
}

fn monsters(mut rest: Rest) -> Option<Added> {
    let mut creatures = Vec::with_capacity(rest.0.len() / 60);
    creatures.push(monster(rest.past(r#"{"creatures":["#)?)?);
    while rest.0 != "]}" {
        creatures.push(monster(rest.past(",")?)?);
    }
    Some(Added { creatures, note: None, group: None })
}

#[inline]
fn monster(rest: &mut Rest) -> Option<Sheet> {
    let id = CreatureId(rest.past(r#"{"id":"#)?.number()?);
    let name = rest.past(r#","name":""#)?.run_of(|byte| byte.is_ascii_alphanumeric() || byte == b' ').parse().ok()?;
    let level = rest.past(r#"","kind":"monster","level":"#)?.bounded()?;
    let max_hp = rest.past(r#","max_hp":"#)?.bounded()?;
    rest.past("}").map(|_| Sheet {
        id,
        name,
        kind: Kind::Monster,
        level,
        max_hp,
        hp: None,
        vitality: None,
        con: None,
        con_mod: None,
        class: None,
        large: false,
        roll: None,
        fatal: false,
        ally: false,
        at_zero: AtZero::Usual,
        rested: None,
        markers: Vec::new(),
        count_roll: None,
    })
}

#[inline]
fn blow(mut rest: Rest) -> Option<Damaged> {
    let target = CreatureId(rest.past(r#"{"targets":["#)?.number()?);
    let amount = rest.past(r#"],"amount":"#)?.bounded()?;
    let roll = match rest.past(r#","roll":{"dice":""#) {
        Some(rest) => Some(one_die(rest)?),
        None => None,
    };
    let (by, end) = match rest.past(r#","cause":{"by":"#) {
        Some(rest) => (Some(CreatureId(rest.number()?)), "}}"),
        None => (None, "}"),
    };
    (rest.0 == end).then(|| Damaged {
        targets: vec![target],
        amount,
        roll,
        half: Vec::new(),
        simultaneous: false,
        cause: Cause { by, ..Cause::default() },
        burns: false,
        subdual: false,
    })
}

fn one_die(rest: &mut Rest) -> Option<Roll> {
    let dice = rest.run_of(|byte| byte.is_ascii_alphanumeric() || b"+-".contains(&byte));
    let face = rest.past(r#"","faces":["#)?.number()?;
    rest.past("]}").map(|_| Roll { dice: dice.into(), faces: [face].into() })
}

/// What is still to be read.
struct Rest<'a>(&'a str);

impl<'a> Rest<'a> {
    #[inline]
    fn past(&mut self, text: &str) -> Option<&mut Self> {
        self.0 = self.0.strip_prefix(text)?;
        Some(self)
    }

    /// `fits` takes only ASCII.
    #[inline]
    fn run_of(&mut self, fits: impl Fn(u8) -> bool) -> &'a str {
        let run;
        (run, self.0) = self.0.split_at(self.0.bytes().take_while(|byte| fits(*byte)).count());
        run
    }

    #[inline]
    fn bounded<T: TryFrom<i64>>(&mut self) -> Option<T> {
        i64::from(self.number()?).try_into().ok()
    }

    /// Of so few digits that it cannot overflow. JSON allows no leading zero.
    #[inline]
    fn number(&mut self) -> Option<u32> {
        match self.run_of(|byte| byte.is_ascii_digit()).as_bytes() {
            [] | [b'0', _, ..] => None,
            digits => {
                (digits.len() <= 9).then(|| digits.iter().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0')))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::convert::identity;

    use super::*;

    const USUAL: [(&str, &str); 7] = [
        ("added", r#"{"creatures":[{"id":7,"name":"Ogre","kind":"monster","level":4,"max_hp":21}]}"#),
        (
            "added",
            concat!(
                r#"{"creatures":[{"id":8,"name":"A 1","kind":"monster","level":0,"max_hp":1},"#,
                r#"{"id":9,"name":"A 2","kind":"monster","level":100,"max_hp":5}]}"#
            ),
        ),
        ("damaged", r#"{"targets":[7],"amount":0}"#),
        ("damaged", r#"{"targets":[429496729],"amount":100000,"cause":{"by":12}}"#),
        ("damaged", r#"{"targets":[3],"amount":5,"roll":{"dice":"1d8+1","faces":[4]}}"#),
        ("damaged", r#"{"targets":[3],"amount":4,"roll":{"dice":"1d8","faces":[4]},"cause":{"by":830}}"#),
        ("time_passed", r#"{"length":"1 round"}"#),
    ];

    fn the_long_way(kind: &str, payload: &str) -> Option<Event> {
        Event::from_stored(kind, payload, identity)?.ok()
    }

    #[test]
    fn it_knows_them_as_they_are_written() {
        for (kind, payload) in USUAL {
            assert_eq!(read(kind, payload).map(|event| event.payload().unwrap()).as_deref(), Some(payload));
        }
    }

    #[test]
    fn after_any_slip_it_agrees_with_the_long_way_or_gives_way() {
        for (kind, payload) in USUAL {
            for (from, upto) in (0..=payload.len()).flat_map(|at| [(at, at), (at, payload.len().min(at + 1))]) {
                for slip in ["", "0", "1", "9", "-", "+", ".", "e", ",", ",2", "\"", "\\", "\n", "}", "]", " ", "é"] {
                    let slipped = [&payload[..from], slip, &payload[upto..]].concat();
                    let event = read(kind, &slipped);
                    assert!(event.is_none() || event == the_long_way(kind, &slipped), "{slipped}");
                }
            }
        }
    }
}
