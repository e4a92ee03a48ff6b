//! Turning pixels upright.

use super::parallel::map_in_order;
use crate::error::Result;
use crate::pixels::{Depth, ImageDesc, Layout, Pixels, Size};

/// Undoes an EXIF orientation, from 1 to 8. The rows have no padding.
pub(super) fn upright(pixels: Pixels, orientation: u64) -> Result<Pixels> {
    match pixels.desc().pixel_bytes() {
        _ if orientation <= 1 => Ok(pixels),
        1 => turn::<1>(pixels, orientation),
        2 => turn::<2>(pixels, orientation),
        3 => turn::<3>(pixels, orientation),
        4 => turn::<4>(pixels, orientation),
        6 => turn::<6>(pixels, orientation),
        8 => turn::<8>(pixels, orientation),
        12 => turn::<12>(pixels, orientation),
        16 => turn::<16>(pixels, orientation),
        _ => turn_by_indices(&pixels, orientation),
    }
}

/// For pixels of any size: turns their indices, and then looks them up.
fn turn_by_indices(pixels: &Pixels, orientation: u64) -> Result<Pixels> {
    let (desc, bytes) = (pixels.desc(), pixels.desc().pixel_bytes());
    let indices = (0..desc.size().area()).flat_map(u64::to_ne_bytes).collect();
    let eight_bytes = ImageDesc::new(desc.size(), Layout::Bands(2), Depth::U32);
    let indices = turn::<8>(Pixels::new(indices, eight_bytes)?, orientation)?;
    let pixel = |&index| &pixels.bytes()[u64::from_ne_bytes(index) as usize * bytes..][..bytes];
    let turned = indices.bytes().as_chunks().0.iter().flat_map(pixel).copied().collect();
    Pixels::new(turned, desc.with_size(indices.desc().size()))
}

/// `N` is the size of a pixel. Only a quarter turn needs a second image.
fn turn<const N: usize>(mut pixels: Pixels, orientation: u64) -> Result<Pixels> {
    let width = pixels.desc().size().width as usize;
    let all = pixels.bytes_mut().as_chunks_mut::<N>().0;
    match orientation {
        2 => all.chunks_mut(width).for_each(<[_]>::reverse),
        3 => all.reverse(),
        4 => {
            let mut rows = all.chunks_mut(width);
            while let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) {
                top.swap_with_slice(bottom);
            }
        }
        5 => return transpose::<N>(&pixels, false, false),
        6 => return transpose::<N>(&pixels, false, true),
        7 => return transpose::<N>(&pixels, true, true),
        8 => return transpose::<N>(&pixels, true, false),
        _ => {}
    }
    Ok(pixels)
}

/// Makes rows of the columns, starting with the right one or the left, read up or down.
fn transpose<const N: usize>(source: &Pixels, from_right: bool, upwards: bool) -> Result<Pixels> {
    const TILE: usize = 64;
    let Size { width, height } = source.desc().size();
    let mut turned = Pixels::zeroed(source.desc().with_size(Size::new(height, width)))?;
    let (width, height, source) = (width as usize, height as usize, source.bytes().as_chunks().0);
    let fill = |(index, band): (usize, &mut [[u8; N]])| {
        for start in (0..height).step_by(TILE) {
            for (row, column) in band.chunks_mut(height).zip(index * TILE..) {
                let x = if from_right { width - 1 - column } else { column };
                for (pixel, along) in row[start..].iter_mut().zip(start..start + TILE) {
                    let y = if upwards { height - 1 - along } else { along };
                    *pixel = source[y * width + x];
                }
            }
        }
        Ok(())
    };
    map_in_order(
        turned.bytes_mut().as_chunks_mut().0.chunks_mut(TILE * height).enumerate(),
        fill,
        Ok,
    )?;
    Ok(turned)
}
