//! Each measurement as a JSON object, and the CSV columns that are drawn from it.

use serde_json::{Map, Value, json};
use texelflow::ImageDesc;
use texelflow::measure::{Corner, Region, Stats};

use super::table::{Column, Format};

const SUMMARY: [&str; 4] = ["min", "max", "mean", "deviation"];
const RGBA: [&str; 4] = ["red", "green", "blue", "alpha"];

/// Files are decoded red first.
fn channel_names(desc: ImageDesc) -> Vec<String> {
    let channels = desc.layout().channels();
    if desc.layout().is_data() {
        return (1..=channels).map(|band| format!("band{band}")).collect();
    }
    let names = if channels <= 2 { &["grey", "alpha"][..] } else { &RGBA };
    names[..channels].iter().map(ToString::to_string).collect()
}

fn plain<const N: usize>(keys: [&str; N]) -> impl Iterator<Item = Column> {
    keys.into_iter().map(|key| Column::new(key, format!("/{key}")))
}

fn listed(key: &str, titles: impl IntoIterator<Item = String>) -> impl Iterator<Item = Column> {
    (0..).zip(titles).map(move |(index, title)| Column::new(title, format!("/{key}/{index}")))
}

/// The four numbers of all the colour samples together, and then of each channel.
pub fn stats(file: &str, desc: ImageDesc, channels: &[Stats]) -> Value {
    let colours = || channels.iter().take(channels.len() - usize::from(desc.layout().has_alpha()));
    let average =
        |of: &dyn Fn(&Stats) -> f64| colours().map(of).sum::<f64>() / colours().len() as f64;
    let mean = average(&Stats::mean);
    let variance = average(&|it| it.deviation().powi(2) + (it.mean() - mean).powi(2));
    let summary = |it: &Stats| -> Value {
        SUMMARY.into_iter().zip([it.min(), it.max(), it.mean(), it.deviation()]).collect()
    };
    let names = channel_names(desc).into_iter();
    json!({
        "file": file,
        "width": desc.size().width,
        "height": desc.size().height,
        "min": colours().map(Stats::min).reduce(f64::min),
        "max": colours().map(Stats::max).reduce(f64::max),
        "mean": mean,
        "deviation": variance.sqrt(),
        "channels": names.zip(channels.iter().map(summary)).collect::<Map<_, _>>(),
    })
}

pub fn stats_columns(first: Option<ImageDesc>) -> Vec<Column> {
    let names = first.filter(|desc| desc.layout().is_data()).map(channel_names);
    let names = names.unwrap_or_else(|| RGBA.map(String::from).into());
    let of_channel = |name| {
        SUMMARY.map(|key| Column::new(format!("{name}_{key}"), format!("/channels/{name}/{key}")))
    };
    let whole = plain(["file", "width", "height"]).chain(plain(SUMMARY));
    whole.chain(names.iter().flat_map(of_channel)).collect()
}

/// One object for the file. A table is easier to plot with a line for each channel.
pub fn histograms(file: &str, desc: ImageDesc, counts: &[Vec<u64>], format: Format) -> Vec<Value> {
    let channels = channel_names(desc).into_iter().zip(counts);
    match format {
        Format::Json => {
            let channels: Map<_, _> = channels.map(|(name, it)| (name, json!(it))).collect();
            vec![json!({ "file": file, "channels": channels })]
        }
        Format::Csv => channels
            .map(|(name, it)| json!({ "file": file, "channel": name, "counts": it }))
            .collect(),
    }
}

pub fn histogram_columns(bins: usize) -> Vec<Column> {
    let bins = listed("counts", (0..bins).map(|bin| bin.to_string()));
    plain(["file", "channel"]).chain(bins).collect()
}

pub fn region(file: &str, number: u32, region: &Region, has_means: bool) -> Value {
    let bounds = region.bounds();
    json!({
        "file": file,
        "region": region.label().unwrap_or(number),
        "area": region.area(),
        "box": [bounds.x, bounds.y, bounds.width, bounds.height],
        "center": region.center(),
        "mean": has_means.then(|| region.mean()),
        "mean_rgba": has_means.then(|| region.mean_rgba()),
        "hu": region.hu(),
        "perimeter": region.perimeter(),
        "axes": region.axes(),
        "orientation": region.orientation(),
    })
}

pub fn region_columns() -> Vec<Column> {
    plain(["file", "region", "area"])
        .chain(listed("box", ["x", "y", "width", "height"].map(String::from)))
        .chain(listed("center", ["center_x", "center_y"].map(String::from)))
        .chain(plain(["mean"]))
        .chain(listed("mean_rgba", RGBA.map(|name| format!("mean_{name}"))))
        .chain(listed("hu", (1..=7).map(|number| format!("hu{number}"))))
        .chain(plain(["perimeter"]))
        .chain(listed("axes", ["major_axis", "minor_axis"].map(String::from)))
        .chain(plain(["orientation"]))
        .collect()
}

pub fn corner(file: &str, corner: &Corner) -> Value {
    let [x, y] = corner.place();
    json!({ "file": file, "x": x, "y": y, "score": corner.score() })
}

pub fn corner_columns() -> Vec<Column> {
    plain(["file", "x", "y", "score"]).collect()
}
