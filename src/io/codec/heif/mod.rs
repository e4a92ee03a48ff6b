//! HEIC and AVIF, through libheif, which also turns the pictures upright.
#![allow(unsafe_code, non_snake_case)]

mod library;
mod write;

pub(super) use write::encode;

use std::ffi::CStr;
use std::{ptr, slice};

use super::{damaged, truncated};
use crate::error::{Error, Result, ensure, error};
use crate::io::input_file::InputFile;
use crate::io::metadata::Metadata;
use crate::io::page::Page;
use crate::io::request::Request;
use crate::io::samples::stretch;
use crate::pixels::{Alpha, Depth, ImageDesc, Layout, Pixels, Size};
use library::{
    AS_STORED, AV1, HEVC, Heif, INTERLEAVED, LUMA, MONOCHROME, Owned, RGB, chroma, heif,
};

/// The primary picture is the first page.
pub(super) fn decode(source: &mut InputFile, request: &Request) -> Result<()> {
    let (heif, file) = (heif()?, source.read_at(0, source.length()).map_err(damaged)?);
    let (name, codec, plugin) =
        if is_avif(&file) { ("AVIF", AV1, "dav1d") } else { ("HEIC", HEVC, "libde265") };
    let refusal = |cause: String| match cause.contains("end of file") {
        true => truncated(),
        false => error!(File, "{name} that libheif cannot read: {cause}"),
    };
    if brands(&file).any(|brand| [b"avis", b"msf1"].contains(&brand)) {
        request.warn("using its still picture; the frames of a HEIF or AVIF sequence are not read");
    }
    // SAFETY: `file` outlasts the context, and `ids` has the room that it is said to have.
    let (context, ids) = unsafe {
        let has_decoder = (heif.have_decoder_for_format)(codec) != 0;
        ensure!(
            has_decoder,
            File,
            "libheif has no decoder for {name}; install libheif-plugin-{plugin}"
        );
        let context = Owned((heif.context_alloc)(), heif.context_free);
        (heif.context_read_from_memory_without_copy)(
            context.0,
            file.as_ptr(),
            file.len(),
            ptr::null(),
        )
        .check()
        .map_err(refusal)?;
        let (count, mut primary) = ((heif.context_get_number_of_top_level_images)(context.0), 0);
        let mut ids = vec![0; count as usize];
        (heif.context_get_list_of_top_level_image_IDs)(context.0, ids.as_mut_ptr(), count);
        (heif.context_get_primary_image_ID)(context.0, &raw mut primary)
            .check()
            .map_err(refusal)?;
        ids.sort_by_key(|&id| id != primary);
        (context, ids)
    };
    request.pages(ids.len())?.try_for_each(|index| {
        // SAFETY: the context is alive.
        let find = |found| unsafe { (heif.context_get_image_handle)(context.0, ids[index], found) };
        let picture =
            Picture { heif, handle: Owned::new(heif.image_handle_release, find).map_err(refusal)? };
        let (pixels, metadata) = (picture.pixels(request, refusal)?, picture.metadata());
        (request.take)(Page { pixels, metadata, count: ids.len(), timing: None })
    })
}

/// The kinds that a file says that it is, from its first bytes.
pub(super) fn brands(start: &[u8]) -> impl Iterator<Item = &[u8; 4]> {
    let words = match start.as_chunks().0 {
        [length, [b'f', b't', b'y', b'p'], words @ ..] => {
            &words[..words.len().min((u32::from_be_bytes(*length) as usize / 4).saturating_sub(2))]
        }
        _ => &[],
    };
    words.iter()
}

pub(super) fn is_avif(start: &[u8]) -> bool {
    brands(start).any(|brand| brand.starts_with(b"avi"))
}

pub(super) fn is_heif(start: &[u8]) -> bool {
    brands(start).any(|brand| brand.starts_with(b"hei") || brand == b"mif1")
}

struct Picture {
    heif: &'static Heif,
    handle: Owned,
}

impl Picture {
    fn pixels(&self, request: &Request, refusal: impl Fn(String) -> Error) -> Result<Pixels> {
        let (heif, handle) = (self.heif, self.handle.0);
        // SAFETY: the handle and the images are alive.
        unsafe {
            let [width, height] = [heif.image_handle_get_width, heif.image_handle_get_height];
            request.admit(Size::new(width(handle) as u32, height(handle) as u32))?;
            let has_alpha = (heif.image_handle_has_alpha_channel)(handle) != 0;
            let is_deep = (heif.image_handle_get_luma_bits_per_pixel)(handle) > 8;
            let decode = |space, chroma| {
                let decode = |image| (heif.decode_image)(handle, image, space, chroma, ptr::null());
                Owned::new(heif.image_release, decode).map_err(&refusal)
            };
            let (image, layout) = (
                decode(RGB, chroma(has_alpha, is_deep))?,
                Layout::Rgb.with_channels(false, has_alpha),
            );
            let pixels = self.plane(&image, INTERLEAVED, layout, request)?;
            if (heif.image_handle_is_premultiplied_alpha)(handle) != 0 {
                return Ok(pixels.with_alpha(Alpha::Premultiplied));
            }
            // Only decoding tells whether it is stored as grey, and as RGB that has the wrong range.
            let sample = pixels.desc().depth().bytes();
            let is_grey = |pixel: &[u8]| pixel[sample..] == pixel[..2 * sample];
            if !has_alpha && pixels.bytes().chunks(3 * sample).all(is_grey) {
                let stored = decode(AS_STORED, AS_STORED)?;
                if (heif.image_get_chroma_format)(stored.0) == MONOCHROME {
                    return self.plane(&stored, LUMA, Layout::Grey, request);
                }
            }
            Ok(pixels)
        }
    }

    /// As colour, it spans the whole range of its depth.
    fn plane(
        &self,
        image: &Owned,
        channel: i32,
        layout: Layout,
        request: &Request,
    ) -> Result<Pixels> {
        let heif = self.heif;
        // SAFETY: the image is alive, and the plane is read within the size that libheif gives it.
        unsafe {
            let [width, height, bits] =
                [heif.image_get_width, heif.image_get_height, heif.image_get_bits_per_pixel_range]
                    .map(|get| get(image.0, channel).max(0) as u32);
            let depth = if bits > 8 { Depth::U16 } else { Depth::U8 };
            let desc = ImageDesc::new(Size::new(width, height), layout, depth);
            let (mut pixels, mut stride) = (request.allocate(desc)?, 0);
            let plane = (heif.image_get_plane)(image.0, channel, &raw mut stride);
            let is_whole = !plane.is_null() && stride as usize >= desc.row_bytes();
            ensure!(is_whole, File, "cannot decode: libheif gave no pixels");

            let find = |found| (heif.image_get_nclx_color_profile)(image.0, found);
            let nclx = Owned::new(heif.nclx_color_profile_free, find);
            let is_limited = channel == LUMA && nclx.is_ok_and(|it| (*it.0).full_range == 0);
            let (level, full) =
                ((bits as f32 - 8.0).exp2(), if bits > 8 { 65535.0 } else { 255.0 });
            let [black, white] =
                if is_limited { [16.0 * level, 235.0 * level] } else { [0.0, 256.0 * level - 1.0] };
            for (y, row) in pixels.rows_mut().enumerate() {
                row.copy_from_slice(slice::from_raw_parts(
                    plane.add(y * stride as usize),
                    row.len(),
                ));
                if white != full && !request.options.data {
                    stretch(row, depth, black / full..white / full);
                }
            }
            Ok(pixels)
        }
    }

    fn metadata(&self) -> Metadata {
        const UNSPECIFIED: u8 = 2;
        const OMIT_ALPHA: i32 = 2;
        let (heif, handle, mut metadata) = (self.heif, self.handle.0, Metadata::default());
        // The block starts with the distance to its TIFF header.
        metadata.exif = self.block(c"Exif").and_then(|block| {
            let (skipped, rest) = block.split_first_chunk()?;
            Some(rest.get(u32::from_be_bytes(*skipped) as usize..)?.to_vec())
        });
        if let Some(packet) = self.block(c"mime") {
            metadata.set_xmp(&packet);
        }
        // The file's own boxes say how it is turned, and libheif has obeyed them.
        metadata.make_upright();
        // SAFETY: the handle is alive, and `icc` has the room that libheif asks for.
        unsafe {
            let mut icc = vec![0; (heif.image_handle_get_raw_color_profile_size)(handle)];
            let has_icc = !icc.is_empty()
                && (heif.image_handle_get_raw_color_profile)(handle, icc.as_mut_ptr()).code == 0;
            metadata.icc = has_icc.then_some(icc);
            let find = |found| (heif.image_handle_get_nclx_color_profile)(handle, found);
            if let (false, Ok(nclx)) = (has_icc, Owned::new(heif.nclx_color_profile_free, find)) {
                let or = |code: i32, srgb| {
                    Some(code as u8).filter(|&it| it != UNSPECIFIED).unwrap_or(srgb)
                };
                let codes = [or((*nclx.0).primaries, 1), or((*nclx.0).curve, 13), 0, 1];
                metadata.colour_tags.cicp =
                    Some(codes).filter(|codes| !matches!(codes, [1, 1 | 6 | 13, ..]));
            }
            if (heif.image_handle_get_number_of_auxiliary_images)(handle, OMIT_ALPHA) > 0 {
                metadata.lose("depth or gain map");
            }
        }
        metadata
    }

    /// The first block of metadata of a kind.
    fn block(&self, kind: &CStr) -> Option<Vec<u8>> {
        let (heif, handle, mut id) = (self.heif, self.handle.0, 0);
        // SAFETY: the handle is alive, and there is room for one number and for the block.
        unsafe {
            let count = (heif.image_handle_get_list_of_metadata_block_IDs)(
                handle,
                kind.as_ptr(),
                &raw mut id,
                1,
            );
            let mut block =
                (count > 0).then(|| vec![0; (heif.image_handle_get_metadata_size)(handle, id)])?;
            (heif.image_handle_get_metadata)(handle, id, block.as_mut_ptr()).check().ok()?;
            Some(block)
        }
    }
}
