//! What an HDR video says of the display that it was mastered on, and of its own brightness.

use super::probe::Stream;

pub struct LightLevels {
    /// The x and y of red, green, blue and white, and then the most and the least cd/m².
    pub display: Option<[f64; 10]>,
    /// The brightest pixel and the brightest frame, in cd/m².
    pub content: Option<[f64; 2]>,
}

impl LightLevels {
    pub fn of(video: &Stream) -> Self {
        let number = |key: &str| {
            let value = video.side_data_list.iter().find_map(|side_data| side_data.get(key))?;
            value.as_f64().or_else(|| {
                let (above, below) = value.as_str()?.split_once('/')?;
                Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
            })
        };
        let numbers = |keys: &str| keys.split(' ').map(number).collect::<Option<Vec<_>>>();
        let display = "red_x red_y green_x green_y blue_x blue_y white_point_x white_point_y \
            max_luminance min_luminance";
        Self {
            display: numbers(display).and_then(|all| all.try_into().ok()),
            content: numbers("max_content max_average").and_then(|all| all.try_into().ok()),
        }
    }

    /// The options that have x265 write them into its frames.
    pub fn x265_options(&self) -> impl Iterator<Item = String> {
        let display = self.display.map(|[places @ .., most, least]| {
            let [rx, ry, gx, gy, bx, by, wx, wy] = places.map(|it| (it * 50_000.0).round());
            let [most, least] = [most, least].map(|it| (it * 10_000.0).round());
            format!(
                "master-display=G({gx},{gy})B({bx},{by})R({rx},{ry})WP({wx},{wy})L({most},{least})"
            )
        });
        display
            .into_iter()
            .chain(self.content.map(|[pixel, frame]| format!("max-cll={pixel},{frame}")))
    }
}
