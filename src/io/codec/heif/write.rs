//! Writes AVIF, of 8 bits or of 12.

use std::io::Write;
use std::slice;

use super::library::{
    AV1, Heif, INTERLEAVED, Nclx, Object, Owned, RGB, Status, Writer, chroma, heif,
};
use crate::error::{Result, error};
use crate::io::codec::unwritten;
use crate::io::metadata::Metadata;
use crate::io::rows::Rows;
use crate::io::samples::stretch;
use crate::pixels::Depth;

const DEFAULT_QUALITY: u8 = 75;
/// Above it, colour keeps the full resolution, as in JPEG.
const SUBSAMPLED_QUALITY: u8 = 90;
/// At 10 bits libheif 1.15 picks the wrong profile, and its encoder aborts the process.
const DEEP_BITS: i32 = 12;
const BT_601: i32 = 6;

pub(in crate::io::codec) fn encode(
    out: &mut dyn Write,
    rows: &Rows,
    metadata: &Metadata,
    quality: Option<u8>,
) -> Result<()> {
    let (heif, quality, mut file) = (heif()?, quality.unwrap_or(DEFAULT_QUALITY), Vec::new());
    // SAFETY: every object is alive while it is used, and each pointer comes with its length.
    unsafe {
        let context = Owned((heif.context_alloc)(), heif.context_free);
        let find = |found| (heif.context_get_encoder_for_format)(context.0, AV1, found);
        let encoder = Owned::new(heif.encoder_release, find).map_err(|_| {
            error!(File, "libheif has no encoder for AVIF; install libheif-plugin-aomenc")
        })?;
        (heif.encoder_set_lossy_quality)(encoder.0, quality.into()).check().map_err(unwritten)?;
        // An encoder that lacks one of these does without it.
        let subsampling = if quality > SUBSAMPLED_QUALITY { c"444" } else { c"420" };
        for (name, value) in [(c"speed", c"8"), (c"chroma", subsampling)] {
            (heif.encoder_set_parameter)(encoder.0, name.as_ptr(), value.as_ptr());
        }

        let nclx = Owned((heif.nclx_color_profile_alloc)(), heif.nclx_color_profile_free);
        let stated = if metadata.icc.is_some() { [2, 2] } else { [1, 13] };
        let [primaries, curve] = metadata.colour_tags.cicp.map_or(stated, |[a, b, ..]| [a, b]);
        let Nclx { primaries: to_primaries, curve: to_curve, matrix, full_range, .. } =
            &mut *nclx.0;
        (*to_primaries, *to_curve, *matrix, *full_range) =
            (primaries.into(), curve.into(), BT_601, 1);
        let options = Owned((heif.encoding_options_alloc)(), heif.encoding_options_free);
        let set = &mut *options.0;
        (set.saves_both_profiles, set.nclx, set.omits_nclx) = (1, nclx.0, 0);

        let image = image(heif, rows).map_err(unwritten)?;
        (heif.image_set_nclx_color_profile)(image.0, nclx.0).check().map_err(unwritten)?;
        if let Some(icc) = metadata.icc_profile() {
            (heif.image_set_raw_color_profile)(image.0, c"prof".as_ptr(), icc.as_ptr(), icc.len())
                .check()
                .map_err(unwritten)?;
        }
        let encode =
            |made| (heif.context_encode_image)(context.0, image.0, encoder.0, options.0, made);
        let handle = Owned::new(heif.image_handle_release, encode).map_err(unwritten)?;
        for (add, block) in [
            (heif.context_add_exif_metadata, metadata.exif()),
            (heif.context_add_XMP_metadata, metadata.xmp().map(str::as_bytes)),
        ] {
            let add =
                |block: &[u8]| add(context.0, handle.0, block.as_ptr(), block.len() as i32).check();
            block.map_or(Ok(()), add).map_err(unwritten)?;
        }
        let writer = Writer { version: 1, write: append };
        (heif.context_write)(context.0, &raw const writer, &raw mut file)
            .check()
            .map_err(unwritten)?;
    }
    out.write_all(&file).map_err(unwritten)
}

fn image(heif: &Heif, rows: &Rows) -> Result<Owned, String> {
    let (desc, is_deep) = (rows.desc(), rows.desc().depth() == Depth::U16);
    let (width, height) = (desc.size().width as i32, desc.size().height as i32);
    let chroma = chroma(desc.layout().has_alpha(), is_deep);
    // SAFETY: the plane is written within the size that it was made with.
    unsafe {
        let image = Owned::new(heif.image_release, |made| {
            (heif.image_create)(width, height, RGB, chroma, made)
        })?;
        (heif.image_add_plane)(
            image.0,
            INTERLEAVED,
            width,
            height,
            if is_deep { DEEP_BITS } else { 8 },
        )
        .check()?;
        let mut stride = 0;
        let plane = (heif.image_get_plane)(image.0, INTERLEAVED, &raw mut stride);
        for y in 0..desc.size().height {
            let row = slice::from_raw_parts_mut(
                plane.add(y as usize * stride as usize),
                desc.row_bytes(),
            );
            row.copy_from_slice(&rows.band(y..y + 1));
            if is_deep {
                stretch(row, Depth::U16, 0.0..65535.0 / ((1 << DEEP_BITS) - 1) as f32);
            }
        }
        Ok(image)
    }
}

unsafe extern "C" fn append(
    _: Object,
    bytes: *const u8,
    length: usize,
    file: *mut Vec<u8>,
) -> Status {
    // SAFETY: libheif gives so many bytes, and the vector that it was given.
    unsafe { (*file).extend(slice::from_raw_parts(bytes, length)) };
    Status { code: 0, subcode: 0, message: c"".as_ptr() }
}
