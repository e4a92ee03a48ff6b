//! The resolution that gives a scan its size on paper.

pub(in crate::io) const INCHES_IN_CENTIMETRE: f64 = 1.0 / 2.54;
pub(in crate::io) const INCHES_IN_METRE: f64 = 100.0 / 2.54;

/// A resolution, from the dots in a unit that is `inches` long.
pub(in crate::io) fn dots_per_inch(dots: [impl Into<f64>; 2], inches: f64) -> Option<[u32; 2]> {
    Some(dots.map(|dots| (dots.into() / inches).round() as u32)).filter(|dpi| !dpi.contains(&0))
}
