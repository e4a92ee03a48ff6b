//! The kinds of file, and what each can hold.

use std::fmt;
use std::path::Path;

use crate::error::{Result, ensure, error, suggest};
use crate::pixels::{Alpha, Depth, ImageDesc, Layout, Origin};

/// A kind of image file.
///
/// ```
/// # use texelflow::*;
/// assert_eq!(io::FileFormat::from_path("a.jpeg")?.nearest_depth(Depth::U16), Depth::U8);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileFormat {
    /// PNG: 8 or 16 bits.
    Png,
    /// JPEG: 8 bits, no alpha.
    Jpeg,
    /// TIFF: 8 or 16 bits, or floats; and any data.
    Tiff,
    /// WebP: 8 bits, colour.
    WebP,
    /// Windows bitmap: 8 bits.
    Bmp,
    /// GIF: 256 colours.
    Gif,
    /// OpenEXR: floats.
    Exr,
    /// Radiance HDR: colour floats, no alpha.
    Hdr,
    /// Netpbm, grey or colour as the pixels are: 8 or 16 bits, no alpha.
    Pnm,
    /// Netpbm, always grey.
    Pgm,
    /// Netpbm, always colour.
    Ppm,
    /// A NumPy array: any channels and depth, with the channels first if the pixels are planar.
    Npy,
    /// AVIF, through the system's libheif: colour, 8 bits, or 12 from a deeper image.
    Avif,
}

/// A format's first extension is its usual one.
const EXTENSIONS: [(&str, FileFormat); 17] = [
    ("png", FileFormat::Png),
    ("jpg", FileFormat::Jpeg),
    ("jpeg", FileFormat::Jpeg),
    ("jpe", FileFormat::Jpeg),
    ("jfif", FileFormat::Jpeg),
    ("tif", FileFormat::Tiff),
    ("tiff", FileFormat::Tiff),
    ("webp", FileFormat::WebP),
    ("avif", FileFormat::Avif),
    ("bmp", FileFormat::Bmp),
    ("gif", FileFormat::Gif),
    ("exr", FileFormat::Exr),
    ("hdr", FileFormat::Hdr),
    ("pnm", FileFormat::Pnm),
    ("pgm", FileFormat::Pgm),
    ("ppm", FileFormat::Ppm),
    ("npy", FileFormat::Npy),
];

impl FileFormat {
    /// The format that an extension such as `jpg` or `.TIFF` stands for.
    pub fn from_extension(extension: &str) -> Result<Self> {
        let name = extension.trim_start_matches('.');
        let found = EXTENSIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, format)| format).ok_or_else(|| {
            let mut usual = EXTENSIONS.map(|(_, format)| format.extension()).to_vec();
            usual.dedup();
            let is_heif = name.to_lowercase().starts_with("hei");
            let hint =
                if is_heif { "; the nearest is `avif`".into() } else { suggest(name, usual) };
            error!(Argument, "`{name}` is not a format that can be written{hint}")
        })
    }

    /// The format that a file's extension stands for.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match path.extension() {
            Some(extension) => Self::from_extension(&extension.to_string_lossy()),
            None => Err(error!(Argument, "no extension, such as .png, says what format to write")),
        }
        .map_err(|error| error.within(path.display()))
    }

    /// Its usual extension, without the dot.
    pub fn extension(self) -> &'static str {
        EXTENSIONS.iter().find(|(_, format)| *format == self).map_or("", |(name, _)| name)
    }

    /// The depth at which it stores samples of depth `wanted`.
    pub fn nearest_depth(self, wanted: Depth) -> Depth {
        match (self, wanted) {
            (Self::Npy, _) | (Self::Tiff, Depth::I16 | Depth::I32 | Depth::U32) => wanted,
            (Self::Jpeg | Self::WebP | Self::Bmp | Self::Gif, _) => Depth::U8,
            (Self::Exr, Depth::F16) => Depth::F16,
            (Self::Exr | Self::Hdr, _) | (Self::Tiff, Depth::F16 | Depth::F32) => Depth::F32,
            (_, Depth::U8) => Depth::U8,
            _ => Depth::U16,
        }
    }

    /// The depth at which to make a `result` for it: the one `asked` for, or else that of a colour
    /// `input`, or else its own. Colour gets what the format stores, so that it is rounded only
    /// once. Data is never narrowed unasked: it fails if the format cannot hold it.
    #[doc(hidden)]
    pub fn depth_for(
        self,
        result: ImageDesc,
        input: Option<ImageDesc>,
        asked: Option<Depth>,
    ) -> Result<Depth> {
        if result.is_data() {
            let data = result.with_depth(asked.unwrap_or(result.depth()));
            return self.stored_data(data).map(ImageDesc::depth);
        }
        let model = input.filter(|input| !input.is_data()).unwrap_or(result);
        Ok(self.nearest_depth(asked.unwrap_or(model.depth())))
    }

    /// How it stores an image: always top-down and red first.
    pub(super) fn stored(self, image: ImageDesc) -> Result<ImageDesc> {
        if image.is_data() { self.stored_data(image) } else { self.stored_colour(image) }
    }

    /// The numbers stay as they are. A format for pictures takes the bands as its channels.
    fn stored_data(self, data: ImageDesc) -> Result<ImageDesc> {
        if matches!(self, Self::Tiff | Self::Npy) {
            return Ok(data.with_origin(Origin::TopLeft));
        }
        let (bands, depth) = (data.layout().channels(), data.depth());
        let refusal = |what: String, or| {
            error!(Argument, "{self} cannot hold data of {what}; write TIFF or .npy{or}")
        };
        let layout = Layout::of_colour(bands);
        let stored = layout.map(|layout| self.stored_colour(data.with_layout(layout)));
        match stored.transpose()?.filter(|stored| Some(stored.layout()) == layout) {
            _ if matches!(self, Self::Gif | Self::Hdr | Self::Avif) => {
                Err(refusal("any kind".into(), ""))
            }
            None if bands == 1 => Err(refusal("one band".into(), "")),
            None => Err(refusal(format!("{bands} bands"), "")),
            Some(stored) if stored.depth() == depth => Ok(stored),
            Some(_) => Err(refusal(format!("type {depth:?}"), ", or choose a type with --depth")),
        }
    }

    fn stored_colour(self, image: ImageDesc) -> Result<ImageDesc> {
        let has_alpha = image.has_coverage()
            && !matches!(self, Self::Jpeg | Self::Hdr | Self::Pnm | Self::Pgm | Self::Ppm);
        let grey = match self {
            Self::Pgm => true,
            Self::Ppm | Self::Hdr | Self::Gif | Self::WebP | Self::Avif => false,
            Self::Bmp if has_alpha => false,
            _ => image.layout().is_grey(),
        };
        let (size, layout) = (image.size(), Layout::Rgb.with_channels(grey, has_alpha));
        let longest = self.longest_side();
        ensure!(
            size.width.max(size.height) <= longest,
            Limit,
            "{size} is too large for {self}, which holds {longest} pixels a side; use PNG or TIFF"
        );
        let alpha = if self == Self::Exr { Alpha::Premultiplied } else { Alpha::Straight };
        Ok(ImageDesc::new(size, layout, self.nearest_depth(image.depth())).with_alpha(alpha))
    }

    pub(super) fn holds_pages(self) -> bool {
        self.holds_timing() || matches!(self, Self::Tiff | Self::Npy)
    }

    pub(super) fn holds_timing(self) -> bool {
        matches!(self, Self::Gif | Self::Png | Self::WebP)
    }

    fn longest_side(self) -> u32 {
        match self {
            Self::WebP => 16_383,
            Self::Jpeg => 65_500,
            Self::Gif | Self::Avif => 65_535,
            _ => i32::MAX as u32,
        }
    }
}

impl fmt::Display for FileFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WebP => f.write_str("WebP"),
            other => f.write_str(&format!("{other:?}").to_uppercase()),
        }
    }
}
