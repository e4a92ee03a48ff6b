//! Finds the points of a list that lie near a place.

use std::collections::HashMap;

use super::geometry::Vec2;

/// Points, filed by the square that holds them.
pub(super) struct Buckets {
    side: f32,
    squares: HashMap<[i32; 2], Vec<(usize, Vec2)>>,
}

impl Buckets {
    /// Searches are quickest when `side` is about as far as they reach.
    pub fn new(side: f32, points: impl Iterator<Item = Vec2>) -> Self {
        let mut buckets = Self { side, squares: HashMap::new() };
        for (index, point) in points.enumerate() {
            buckets.squares.entry(buckets.square(point)).or_default().push((index, point));
        }
        buckets
    }

    /// The indices of the points within `reach` of `place`.
    pub fn near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        let [[left, top], [right, bottom]] =
            [-reach, reach].map(|reach| self.square(place + Vec2::new(reach, reach)));
        let squares = (top..=bottom).flat_map(move |y| (left..=right).map(move |x| [x, y]));
        let filed = squares.filter_map(|square| self.squares.get(&square)).flatten();
        filed.filter(move |(_, point)| (*point - place).length() <= reach).map(|&(index, _)| index)
    }

    fn square(&self, point: Vec2) -> [i32; 2] {
        [point.x, point.y].map(|value| (value / self.side).floor() as i32)
    }
}
