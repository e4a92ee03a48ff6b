//! ISF's `DATE`.

use std::sync::LazyLock;
use std::time::SystemTime;

use crate::ops::declare::{Field, Param, Step};

pub(super) const NAME: &str = "DATE";
const SECONDS_A_DAY: u64 = 24 * 60 * 60;

/// Read once, since shaders add the time to it.
static START: LazyLock<[f64; 4]> =
    LazyLock::new(|| calendar(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()));

pub(super) fn param() -> Param {
    let doc = "The year, month, day and seconds into it, at time 0. Unless given, now in UTC.";
    f64::param().counting(4..=4).named(NAME, doc)
}

pub(super) fn of(step: &Step) -> Vec<f64> {
    step.value(NAME).map_or(&START[..], |given| given.numbers()).to_vec()
}

fn calendar(unix_seconds: u64) -> [f64; 4] {
    let (mut year, mut month, mut days) = (1970_u64, 1, unix_seconds / SECONDS_A_DAY);
    loop {
        let length = match month {
            2 => 28 + u64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return [year, month, days + 1, unix_seconds % SECONDS_A_DAY].map(|it| it as f64);
        }
        (year, month, days) = (year + month / 12, month % 12 + 1, days - length);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_calendar_counts_leap_days() {
        assert_eq!(super::calendar(0), [1970.0, 1.0, 1.0, 0.0]);
        assert_eq!(super::calendar(951_782_461), [2000.0, 2.0, 29.0, 61.0]);
        assert_eq!(super::calendar(4_107_542_400), [2100.0, 3.0, 1.0, 0.0]);
    }
}
