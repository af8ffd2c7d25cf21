use chrono::{Days, NaiveDate};

use super::*;

fn calendar(months: &str, today: &str) -> Calendar {
    Calendar::new(months.parse().unwrap(), today, 1).unwrap()
}

#[test]
fn gregorian_dates_agree_with_another_library() {
    let (ours, first) = (calendar("Gregorian", "25 December 1599"), NaiveDate::from_ymd_opt(1599, 12, 25).unwrap());
    for day in (1..200_000).step_by(13) {
        let date = (first + Days::new(day - 1)).format("%-d %B %Y").to_string();
        assert_eq!((ours.date(day), ours.day_of(&date, Yearless::After(1))), (date.clone(), Ok(day as i64)));
    }
}

#[test]
fn festivals_and_leap_days_take_their_places() {
    for (months, today, days_later, date) in [
        ("greyhawk", "12 Planting 576", 19, "3 Flocktime 576"),
        ("greyhawk", "28 Wealsun 576", 7, "7 Richfest 576"),
        ("greyhawk", "1 Needfest 576", 364, "1 Needfest 577"),
        ("harptos", "30 Hammer 1491", 1, "Midwinter 1491"),
        ("harptos", "Midsummer 1491", 1, "1 Eleasis 1491"),
        ("harptos", "Midsummer 1492", 1, "Shieldmeet 1492"),
        ("harptos", "1 Hammer 1492", 366 + 365, "1 Hammer 1494"),
        ("Thaw 30, Sowing 30, Feast 5", "5 Feast 1", 1, "1 Thaw 2"),
        ("Day 1", "Day 0", 365_000, "Day 365000"),
    ] {
        assert_eq!(calendar(months, today).date(1 + days_later), date);
    }
}

#[test]
fn a_date_is_read_as_people_write_it() {
    let oerth = calendar("greyhawk", "12 Planting 576");
    for typed in ["3 Flocktime 576", "3 flock", "3rd of Flocktime, 576 CY", "3-flocktime-576", " 3Flocktime576 "] {
        assert_eq!(oerth.day_of(typed, Yearless::After(1)), Ok(20), "{typed}");
    }
    assert_eq!(oerth.day_of("12 Planting", Yearless::After(1)), Ok(365));
    assert_eq!(oerth.day_of("12 Planting", Yearless::UpTo(364)), Ok(1));
    assert_eq!(oerth.day_of("13 Planting", Yearless::UpTo(1)), Ok(2 - 364));
    assert_eq!(calendar("gregorian", "1 March 1896").day_of("29 Feb", Yearless::After(1)), Ok(7 * 365 + 366));
}

#[test]
fn what_is_wrong_is_named() {
    let fault = |months: &str, today| {
        let error = months.parse().and_then(|months| Calendar::new(months, today, 1)).unwrap_err();
        format!("{error}: {}", error.hint().unwrap_or_default())
    };
    for (months, today, said) in [
        ("greyhawk", "29 Planting 576", "Planting has 28 days"),
        ("greyhawk", "0 Planting 576", "from 1 to 28"),
        ("greyhawk", "Planting 576", "from 1 to 28"),
        ("greyhawk", "1 March 576", "Needfest, Fireseek, Readying"),
        ("greyhawk", "1 Read 576", "several months"),
        ("greyhawk", "1 Planting", "has no year"),
        ("gregorian", "March 3 2026", "not a date"),
        ("gregorian", "2026-03-14", "not a date"),
        ("gregorian", "29 February 1900", "February has 28 days in 1900"),
        ("harptos", "Shieldmeet 1491", "1491 has no Shieldmeet"),
        ("greyhwak", "", "gregorian, greyhawk or harptos"),
        ("Thaw 30, Feast", "", "\"Feast\" is neither"),
        ("Thaw 0", "", "from 1 to 1,000"),
        ("Thaw 30, thaw 2", "", "two months"),
        ("", "", "is neither"),
    ] {
        assert!(fault(months, today).contains(said), "{}", fault(months, today));
    }
}
