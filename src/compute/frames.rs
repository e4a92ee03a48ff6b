//! Between images and whole frames in a buffer, at any offset, stride and size.
//!
//! Work goes in bands of rows that fit a storage block. A band that the packing kernels cannot
//! take where it lies passes through a temporary.

use std::ops::Range;

use super::packing::{pack, packed_bytes, unpack};
use crate::ir::{
    Access, BufferRange, Code, Command, GROUP_SIZE, Graph, Groups, ImageId, ImageUse, glsl,
};
use crate::pixels::{FrameDesc, LUMA, Plane, Size, Yuv, YuvLayout, YuvMatrix};

/// At a word an invocation, this needs no more workgroups than any device takes.
const MOST_BAND_BYTES: u64 = 32 << 20;
/// So many rows take a multiple of any device's alignment.
const ALIGNED_ROWS: u32 = 256;
/// The widest bundle of the packing kernels.
const BUNDLE_BYTES: u64 = 16;

/// Fills `image` from the frame at the start of `buffer`.
pub(crate) fn unpack_frame(
    graph: &mut Graph,
    buffer: BufferRange,
    frame: FrameDesc,
    image: ImageId,
) {
    let (desc, plane) = (frame.image(), frame.plane(0));
    for rows in bands(graph, frame) {
        if let Some(yuv) = frame.as_yuv() {
            unpack_yuv(graph, buffer, (frame, yuv), image, rows);
            continue;
        }
        let packed = in_place(graph, buffer, frame, &rows).unwrap_or_else(|| {
            let band = band_of(buffer, plane, &rows);
            let copy = copy_of(graph, &[band]);
            if plane.stride == plane.row_bytes() {
                return copy;
            }
            let packed = graph.buffer(packed_bytes(desc, rows.len() as u32));
            restride(graph, (copy, plane.stride), (packed, plane.row_bytes()), plane, &rows);
            packed
        });
        unpack(graph, packed, desc, image, rows);
    }
}

/// Fills the frame at the start of `buffer`, which is not YUV. Its padding stays as it is.
pub(crate) fn pack_frame(graph: &mut Graph, image: ImageId, buffer: BufferRange, frame: FrameDesc) {
    let (desc, plane) = (frame.image(), frame.plane(0));
    for rows in bands(graph, frame) {
        if let Some(band) = in_place(graph, buffer, frame, &rows) {
            pack(graph, image, rows, band, desc);
            continue;
        }
        let band = band_of(buffer, plane, &rows);
        let mut made = graph.buffer(packed_bytes(desc, rows.len() as u32));
        pack(graph, image, rows.clone(), made, desc);
        if plane.stride != plane.row_bytes() {
            let padded = copy_of(graph, &[band]);
            restride(graph, (made, plane.row_bytes()), (padded, plane.stride), plane, &rows);
            made = padded;
        }
        graph.command(Command::Copy { from: BufferRange { bytes: band.bytes, ..made }, to: band });
    }
}

/// Each starts at an even row, where chroma rows do.
fn bands(graph: &Graph, frame: FrameDesc) -> impl Iterator<Item = Range<u32>> + use<> {
    let room = MOST_BAND_BYTES.min(graph.device.limits.storage_block_bytes) - BUNDLE_BYTES;
    let most = (room / frame.planes().map(|it| it.stride).sum::<u64>()).max(2) as u32;
    let rows = most - most % if most < ALIGNED_ROWS { 2 } else { ALIGNED_ROWS };
    let height = frame.image().size().height;
    (0..height).step_by(rows as usize).map(move |first| first..height.min(first + rows))
}

/// The bytes of `plane` that serve `rows`, without the padding after the last.
fn band_of(buffer: BufferRange, plane: Plane, rows: &Range<u32>) -> BufferRange {
    let [first, last] = [rows.start, rows.end - 1].map(|row| u64::from(row / plane.cell.height));
    let offset = buffer.offset + plane.start + first * plane.stride;
    BufferRange { offset, bytes: (last - first) * plane.stride + plane.row_bytes(), ..buffer }
}

/// The band itself, if it is aligned and holds whole bundles and nothing else.
fn in_place(
    graph: &Graph,
    buffer: BufferRange,
    frame: FrameDesc,
    rows: &Range<u32>,
) -> Option<BufferRange> {
    let plane = frame.plane(0);
    let band = band_of(buffer, plane, rows);
    let suits = plane.stride == plane.row_bytes()
        && band.offset.is_multiple_of(graph.device.limits.storage_alignment.max(BUNDLE_BYTES))
        && band.bytes == packed_bytes(frame.image(), rows.len() as u32);
    suits.then_some(band)
}

/// A temporary with `parts` one after another, and room for the last bundle to be whole.
fn copy_of(graph: &mut Graph, parts: &[BufferRange]) -> BufferRange {
    let bytes: u64 = parts.iter().map(|part| part.bytes).sum();
    let copy = graph.buffer((bytes + BUNDLE_BYTES).next_multiple_of(4));
    let mut offset = 0;
    for &from in parts {
        graph
            .command(Command::Copy { from, to: BufferRange { offset, bytes: from.bytes, ..copy } });
        offset += from.bytes;
    }
    copy
}

/// Each buffer comes with its stride.
fn restride(
    graph: &mut Graph,
    (from, from_stride): (BufferRange, u64),
    (to, to_stride): (BufferRange, u64),
    plane: Plane,
    rows: &Range<u32>,
) {
    let to_bytes = ((rows.len() as u64 - 1) * to_stride + plane.row_bytes()) as u32;
    let code = Code::new(glsl!("engine/restride.glsl"))
        .storage("From", from, Access::Read)
        .storage("To", to, Access::ReadWrite)
        .uniform("from_stride", from_stride as u32)
        .uniform("to_stride", to_stride as u32)
        .uniform("row_bytes", plane.row_bytes() as u32)
        .uniform("to_bytes", to_bytes);
    graph.dispatch(code, Groups::Count([to_bytes.div_ceil(4 * GROUP_SIZE), 1, 1]));
}

fn unpack_yuv(
    graph: &mut Graph,
    buffer: BufferRange,
    (frame, yuv): (FrameDesc, Yuv),
    image: ImageId,
    rows: Range<u32>,
) {
    let planes: Vec<_> = frame.planes().collect();
    let bands: Vec<_> = planes.iter().map(|&plane| band_of(buffer, plane, &rows)).collect();
    let samples = copy_of(graph, &bands);
    // For Y, U and V: the plane, the first byte in it, and the bytes to the next sample.
    let places: [(usize, u32, u32); 3] = match yuv.layout {
        YuvLayout::Nv12 => [(0, 0, 1), (1, 0, 2), (1, 1, 2)],
        YuvLayout::I420 => [(0, 0, 1), (1, 0, 1), (2, 0, 1)],
        YuvLayout::Yuyv => [(0, 0, 2), (0, 1, 4), (0, 3, 4)],
    };
    let start_of = |plane: usize| bands[..plane].iter().map(|band| band.bytes as u32).sum::<u32>();
    let (conversion, _) = Code::conversion(frame.image(), graph.desc(image));
    let size = Size::new(frame.image().size().width, rows.len() as u32);
    let code = conversion
        .then(glsl!("engine/yuv.glsl"))
        .storage("Samples", samples, Access::Read)
        .image("image", image, ImageUse::Store)
        .uniform("first_row", rows.start)
        .uniform("row_count", size.height)
        .vector("start", places.map(|(plane, first, _)| start_of(plane) + first))
        .vector("advance", places.map(|place| place.2))
        .vector("stride", places.map(|place| planes[place.0].stride as u32))
        .vector("row_span", places.map(|place| planes[place.0].cell.height))
        .vector("zero_levels", [if yuv.full_range { 0 } else { 16 }, 128, 128])
        .vector("to_rgb", rgb_per_level(yuv).into_iter().flatten());
    graph.dispatch(code, Groups::Covering(size));
}

/// What one level of Y, of U and of V adds to red, green and blue.
fn rgb_per_level(yuv: Yuv) -> [[f64; 3]; 3] {
    let (red, blue) = match yuv.matrix {
        YuvMatrix::Bt601 => (LUMA[0], LUMA[2]),
        YuvMatrix::Bt709 => (0.2126, 0.0722),
    };
    let (luma_levels, chroma_levels) = if yuv.full_range { (255.0, 255.0) } else { (219.0, 224.0) };
    let [u, v] = [blue, red].map(|weight| 2.0 * (1.0 - weight) / chroma_levels);
    let green = 1.0 - red - blue;
    [[1.0 / luma_levels; 3], [0.0, -u * blue / green, u], [v, -v * red / green, 0.0]]
}
