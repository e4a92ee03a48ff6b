//! ISF's `DATE`.

use std::sync::LazyLock;

use time::{Time, UtcDateTime};

use crate::ops::declare::{Field, Param, Step};

pub(super) const NAME: &str = "DATE";

/// Read once, since shaders add the time to it.
static START: LazyLock<[f64; 4]> = LazyLock::new(|| numbers(UtcDateTime::now()));

pub(super) fn param() -> Param {
    let doc = "The year, month, day and seconds into it, at time 0. Unless given, now in UTC.";
    f64::param().counting(4..=4).named(NAME, doc)
}

pub(super) fn of(step: &Step) -> Vec<f64> {
    step.value(NAME).map_or(&START[..], |given| given.numbers()).to_vec()
}

fn numbers(at: UtcDateTime) -> [f64; 4] {
    let seconds = (at.time() - Time::MIDNIGHT).whole_seconds();
    [at.year().into(), u8::from(at.month()).into(), at.day().into(), seconds as f64]
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_calendar_counts_from_one_and_knows_leap_days() {
        let at = |seconds| super::numbers(time::UtcDateTime::from_unix_timestamp(seconds).unwrap());
        assert_eq!(at(0), [1970.0, 1.0, 1.0, 0.0]);
        assert_eq!(at(951_782_461), [2000.0, 2.0, 29.0, 61.0]);
        assert_eq!(at(4_107_542_400), [2100.0, 3.0, 1.0, 0.0]);
    }
}
