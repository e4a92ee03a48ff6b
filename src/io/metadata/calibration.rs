//! What makes a TIFF a measurement: ImageJ's axes and units, and GeoTIFF's place on the Earth.

use super::exif::{DESCRIPTION, RESOLUTION, RESOLUTION_UNIT};
use crate::io::ifd::{Directory, Field, Reader};
use crate::pixels::ImageDesc;

/// GeoTIFF's scale, tie points, matrix and three tables of keys, and a satellite's camera model.
const LOCATION: [u16; 7] = [33550, 33922, 34264, 34735, 34736, 34737, 50844];
const GDAL_METADATA: u16 = 42112;
const GDAL_NO_DATA: u16 = 42113;

const AXES: [&str; 7] = ["images", "channels", "slices", "frames", "hyperstack", "mode", "loop"];
const PIXEL_SIZE: [&str; 4] = ["unit", "yunit", "xorigin", "yorigin"];
const VALUE_SCALE: [&str; 7] = ["cf", "c0", "c1", "c2", "c3", "c4", "vunit"];
/// The contrast that suited the pixels before filtering.
const DISPLAY_RANGE: [&str; 2] = ["min", "max"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::io) struct Calibration {
    /// What it is true of: the pixels as they are stored.
    pub image: Option<ImageDesc>,
    /// Whether those have been turned upright.
    pub is_turned: bool,
    /// ImageJ's description: a `key=value` on each line, the first its version.
    imagej: Vec<String>,
    /// The resolution, which ImageJ counts in its unit.
    pixels_in_unit: Vec<Field>,
    location: Vec<Field>,
    /// GDAL's names and scales of the bands, and the value that means no data.
    values: Vec<Field>,
}

pub(in crate::io) fn imagej_value<'a>(description: &'a str, key: &str) -> Option<&'a str> {
    let mut lines = description.strip_prefix("ImageJ=")?.lines();
    lines.find_map(|line| line.strip_prefix(key)?.strip_prefix('='))
}

impl Calibration {
    pub fn reads(tag: u16) -> bool {
        LOCATION.contains(&tag) || [GDAL_METADATA, GDAL_NO_DATA].contains(&tag)
    }

    pub fn read(reader: &mut Reader, page: &Directory) -> Self {
        let mut fields = |tags: &[u16]| {
            reader.fields(&tags.iter().filter_map(|&tag| page.find(tag)).collect::<Vec<_>>())
        };
        let (location, values) = (fields(&LOCATION), fields(&[GDAL_NO_DATA]));
        let resolution = fields(&[RESOLUTION[0], RESOLUTION[1], RESOLUTION_UNIT]);
        let mut calibration = Self { location, values, ..Self::default() };
        if let Some(mut items) = reader.text_of(page, GDAL_METADATA) {
            while let Some((before, rest)) = items.split_once("<Item name=\"STATISTICS_")
                && let Some((_, after)) = rest.split_once("</Item>")
            {
                items = format!("{}{after}", before.trim_end());
            }
            calibration
                .values
                .extend(items.contains("<Item").then(|| Field::text(GDAL_METADATA, &items)));
        }
        if let Some(text) = reader.text_of(page, DESCRIPTION).filter(|it| it.starts_with("ImageJ="))
        {
            calibration.imagej = text.lines().map(String::from).collect();
            calibration.take_keys(&DISPLAY_RANGE);
            calibration.pixels_in_unit = resolution;
        }
        calibration
    }

    pub fn of(self, stored: ImageDesc) -> Self {
        Self { image: (self != Self::default()).then_some(stored), ..self }
    }

    pub fn fields(&self) -> Vec<Field> {
        let mut fields = [&self.location[..], &self.values, &self.pixels_in_unit].concat();
        if !self.imagej.is_empty() {
            fields.push(Field::text(DESCRIPTION, &(self.imagej.join("\n") + "\n")));
        }
        fields
    }

    /// More than ImageJ's version and the number of images.
    pub fn says_anything(mut self) -> bool {
        self.take_keys(&["ImageJ", "images", "slices", "hyperstack", "mode", "loop"]);
        !(self.imagej.is_empty() && self.location.is_empty() && self.values.is_empty())
    }

    /// The axes describe only the whole stack.
    pub fn keep_axes_of(&mut self, pages: usize) {
        if !self.imagej.contains(&format!("images={pages}")) {
            self.take_keys(&AXES);
        }
    }

    /// This and the next two give the name of what they took, if there was any.
    pub fn take_location(&mut self) -> Option<&'static str> {
        (!std::mem::take(&mut self.location).is_empty()).then_some("GeoTIFF location")
    }

    pub fn take_pixel_size(&mut self) -> Option<&'static str> {
        self.pixels_in_unit.clear();
        self.take_keys(&PIXEL_SIZE).then_some("ImageJ unit")
    }

    pub fn take_value_scale(&mut self) -> Option<&'static str> {
        let values = std::mem::take(&mut self.values);
        let had_scale =
            self.take_keys(&VALUE_SCALE) || values.iter().any(|it| it.tag != GDAL_NO_DATA);
        match (had_scale, values.iter().any(|it| it.tag == GDAL_NO_DATA)) {
            (true, true) => Some("calibration of values and no-data value"),
            (true, false) => Some("calibration of values"),
            (false, had_no_data) => had_no_data.then_some("no-data value"),
        }
    }

    fn take_keys(&mut self, keys: &[&str]) -> bool {
        let before = self.imagej.len();
        self.imagej
            .retain(|line| !line.split_once('=').is_some_and(|(key, _)| keys.contains(&key)));
        self.imagej.len() < before
    }
}
