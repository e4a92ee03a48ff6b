//! From strips or tiles to rows of samples.

use std::io::{self, Read, Seek, SeekFrom};

use tiff::decoder::{Decoder, Limits};

use super::page::Page;
use super::{fax, tag};
use crate::error::{Result, error};
use crate::io::codec::damaged;
use crate::io::ifd::{Directory, Patch, Reader};
use crate::io::input_file::InputFile;

/// The samples of the page at `offset`, plane after plane, in the machine's byte order. A plane
/// may end with spare rows.
pub(super) fn samples(
    reader: &mut Reader,
    offset: u64,
    directory: &Directory,
    page: &Page,
) -> Result<Vec<u8>> {
    let strips = parts(reader, directory, tag::STRIP_OFFSETS, tag::STRIP_LENGTHS)?;
    parts(reader, directory, tag::TILE_OFFSETS, tag::TILE_LENGTHS)?;
    // The `tiff` crate cuts the bottom tiles of the first plane only, so give it none to cut.
    let height = match reader.numbers_of(directory, tag::TILE_HEIGHT).map_err(damaged)?[..] {
        [tile @ 1..=0xFFFF] if page.planar => u64::from(page.size.height).next_multiple_of(tile),
        _ => page.size.height.into(),
    };
    let length = page.row_bytes().saturating_mul(page.planes() * height as usize);
    let mut samples = bytemuck::try_zeroed_vec(length)
        .map_err(|()| error!(OutOfMemory, "out of memory for {} pixels", page.size))?;
    if fax::COMPRESSIONS.contains(&page.compression) && !strips.is_empty() {
        fax::unpack(reader, directory, page, &strips, &mut samples)?;
        return Ok(samples);
    }
    let mut patches = vec![reader.patch(reader.first(), offset)];
    patches.extend(reader.patches(directory, &[(tag::PHOTOMETRIC, 1), (tag::HEIGHT, height)]));
    reader.source.rewind().map_err(damaged)?;
    let view = AsGrey { source: reader.source, position: 0, patches, reversed: false };
    let mut decoder = Decoder::new(view).map_err(damaged)?.with_limits(Limits::unlimited());
    decoder.inner().reversed = page.reversed;
    decoder.read_image_bytes(&mut samples).map_err(damaged)?;
    Ok(samples)
}

/// Where each strip or tile starts, and its length. All of them must be in the file.
fn parts(
    reader: &mut Reader,
    directory: &Directory,
    offsets: u16,
    lengths: u16,
) -> Result<Vec<(u64, u64)>> {
    let mut numbers = |tag| reader.numbers_of(directory, tag).map_err(damaged);
    let parts: Vec<_> = numbers(offsets)?.into_iter().zip(numbers(lengths)?).collect();
    for &(start, length) in &parts {
        reader.source.require(start, length).map_err(damaged)?;
    }
    Ok(parts)
}

/// The file as if the wanted page came first and were grey. The `tiff` crate refuses most colour
/// models, but hands over any number of grey samples untouched.
struct AsGrey<'a, 'b> {
    source: &'a mut InputFile<'b>,
    position: u64,
    patches: Vec<Patch>,
    reversed: bool,
}

impl Read for AsGrey<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let buffer = &mut buffer[..count];
        for (at, &byte) in self.patches.iter().flat_map(|(start, bytes)| (*start..).zip(bytes)) {
            if let Some(old) = buffer.get_mut(at.wrapping_sub(self.position) as usize) {
                *old = byte;
            }
        }
        if self.reversed {
            fax::reverse_bits(buffer);
        }
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for AsGrey<'_, '_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.source.seek(to)?;
        Ok(self.position)
    }
}
