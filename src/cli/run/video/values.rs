//! `--values`: parameters frame by frame, from a CSV file.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use texelflow::Pipeline;

/// For each frame that has a row, its parameters with their values.
#[derive(Default)]
pub struct Values(BTreeMap<u64, Vec<(String, String)>>);

impl Values {
    /// Every value is tried on `pipeline`, so that a mistake shows before any work.
    pub fn read(path: &Path, pipeline: &Pipeline) -> Result<Self, String> {
        let bytes = fs::read(path).map_err(|cause| format!("{}: {cause}", path.display()))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let mut reader = csv::ReaderBuilder::new()
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes());
        let at = |line: u64, problem: String| format!("{}:{line}: {problem}", path.display());
        let names = reader.headers().map_err(|cause| at(1, cause.to_string()))?.clone();
        if names.len() < 2 || !names[0].eq_ignore_ascii_case("frame") {
            let wanted = "`frame` and then names such as `mosaic.region`, parted by commas";
            return Err(at(1, format!("the columns must be {wanted}")));
        }
        let (mut values, mut trial) = (Self::default(), pipeline.clone());
        for row in reader.records() {
            let row = row.map_err(|cause| format!("{}: {cause}", path.display()))?;
            let line = row.position().map_or(0, csv::Position::line);
            values.add(&names, &row, &mut trial).map_err(|problem| at(line, problem))?;
        }
        Ok(values)
    }

    fn add(
        &mut self,
        names: &csv::StringRecord,
        row: &csv::StringRecord,
        trial: &mut Pipeline,
    ) -> Result<(), String> {
        if row.iter().all(str::is_empty) {
            return Ok(());
        }
        if row.iter().skip(names.len()).any(|cell| !cell.is_empty()) {
            return Err(
                "there are more cells than columns; put a value that has commas in quotes".into()
            );
        }
        // A table of floats writes its frames as 12.0.
        let frame = row[0].parse::<f64>().ok().filter(|it| *it >= 0.0 && it.fract() == 0.0);
        let frame =
            frame.ok_or_else(|| format!("`{}` is no frame's number", row[0].escape_debug()))?;
        let changes = self.0.entry(frame as u64).or_default();
        for (name, value) in names.iter().zip(row).skip(1).filter(|(_, value)| !value.is_empty()) {
            trial.set(name, value).map_err(|mistake| mistake.to_string())?;
            if changes.iter().any(|change| change.0 == name) {
                return Err(format!(
                    "frame {frame} has a value for `{name}` already; several rectangles go in one cell"
                ));
            }
            changes.push((name.to_owned(), value.to_owned()));
        }
        Ok(())
    }

    /// What changes at this frame.
    pub fn at(&self, frame: u64) -> impl Iterator<Item = (&str, &str)> {
        self.0.get(&frame).into_iter().flatten().map(|(name, value)| (&**name, &**value))
    }
}
