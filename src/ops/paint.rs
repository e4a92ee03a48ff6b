//! A colour that a user gives as numbers, as a pixel of an image.

use super::declare::Emitter;
use crate::error::{Result, ensure, error};
use crate::pixels::ImageDesc;

/// `desc` with any colour or alpha that it needs to hold `numbers`, and those as straight RGBA.
/// They are grey, r,g,b or r,g,b,a; on data, a number for all bands or one for each.
pub(super) fn paint(
    graph: &mut Emitter,
    desc: ImageDesc,
    numbers: &[f64],
) -> Result<(ImageDesc, [f64; 4])> {
    if desc.is_data() {
        return Ok((desc, for_each_band("color", numbers, graph.input.layout().channels(), 0.0)?));
    }
    graph.warn_of_levels(desc, "color", numbers);
    let rgba @ [r, g, b, a] = match *numbers {
        [grey] => [grey, grey, grey, 1.0],
        [r, g, b] => [r, g, b, 1.0],
        [r, g, b, a] => [r, g, b, a],
        _ => return Err(error!(Pipeline, "`color` takes 1, 3 or 4 numbers, not 2")),
    };
    let desc = desc.with_grey(desc.layout().is_grey() && r == g && g == b);
    Ok((if a < 1.0 && !desc.has_coverage() { desc.with_coverage() } else { desc }, rgba))
}

/// The parameter `name` as a vector: one number for all `bands`, or one for each and then `rest`.
pub(super) fn for_each_band(
    name: &str,
    numbers: &[f64],
    bands: usize,
    rest: f64,
) -> Result<[f64; 4]> {
    let count = numbers.len();
    let fits = count == 1 || count == bands;
    ensure!(fits, Pipeline, "`{name}` has {count} numbers, and the image {bands} channels");
    Ok([0, 1, 2, 3].map(|band| if band < bands { numbers[band % count] } else { rest }))
}
