//! `.cube` files, in Adobe's form and in DaVinci Resolve's.

use crate::error::{Result, ensure, error};
use crate::ir::Source;

/// Black and white at video levels, as Resolve has them.
const VIDEO_RANGE: [f64; 2] = [64.0 / 1023.0, 940.0 / 1023.0];

pub(super) struct Table {
    /// 1 or 3.
    pub dimensions: u32,
    /// Entries along each dimension, or 0 until the file says.
    pub side: u32,
    /// The colours of the first entry and of the last.
    pub domain: [[f64; 3]; 2],
    /// Each is padded to a `vec4`.
    pub entries: Vec<[f32; 4]>,
}

/// A file's tables, in the order in which they apply.
pub(super) fn parse(source: Source) -> Result<Vec<Table>> {
    let mut reader = Reader {
        tables: [Table::new(1), Table::new(3)],
        rows: Vec::new(),
        takes_video_levels: false,
        gives_video_levels: false,
    };
    let lines = source.text.lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1..).zip(lines) {
        reader.read(line).map_err(|fault| fault.within(format!("{}:{number}", source.name)))?;
    }
    reader.finish().map_err(|fault| fault.within(&source.name))
}

impl Table {
    fn new(dimensions: u32) -> Self {
        Self { dimensions, side: 0, domain: [[0.0; 3], [1.0; 3]], entries: Vec::new() }
    }

    fn set_side(&mut self, [side]: [f64; 1], most: f64) -> Result<()> {
        ensure!(self.side == 0, File, "the size is given twice");
        let is_valid = side.fract() == 0.0 && (2.0..=most).contains(&side);
        ensure!(is_valid, File, "the size must be a whole number from 2 to {most}, not {side}");
        self.side = side as u32;
        Ok(())
    }

    fn rows(&self) -> usize {
        self.side.pow(self.dimensions) as usize
    }
}

struct Reader {
    tables: [Table; 2],
    rows: Vec<[f32; 4]>,
    takes_video_levels: bool,
    gives_video_levels: bool,
}

impl Reader {
    fn read(&mut self, line: &str) -> Result<()> {
        let uncommented = line.split_once('#').map_or(line, |(before, _)| before);
        let words: Vec<&str> = uncommented.split_whitespace().collect();
        let Some((first, values)) = words.split_first() else { return Ok(()) };
        if !first.starts_with(char::is_alphabetic) {
            let [r, g, b] = numbers(&words)?.map(|number| number as f32);
            self.rows.push([r, g, b, 0.0]);
            return Ok(());
        }
        let [curves, cube] = &mut self.tables;
        let on_all_channels = |range: [f64; 2]| range.map(|end| [end; 3]);
        match &*first.to_uppercase() {
            "TITLE" => {}
            "LUT_1D_SIZE" => curves.set_side(numbers(values)?, 65_536.0)?,
            "LUT_3D_SIZE" => cube.set_side(numbers(values)?, 256.0)?,
            "LUT_1D_INPUT_RANGE" => curves.domain = on_all_channels(numbers(values)?),
            "LUT_3D_INPUT_RANGE" => cube.domain = on_all_channels(numbers(values)?),
            "DOMAIN_MIN" => [curves.domain[0], cube.domain[0]] = [numbers(values)?; 2],
            "DOMAIN_MAX" => [curves.domain[1], cube.domain[1]] = [numbers(values)?; 2],
            "LUT_IN_VIDEO_RANGE" => self.takes_video_levels = true,
            "LUT_OUT_VIDEO_RANGE" => self.gives_video_levels = true,
            _ => return Err(error!(File, "`{}` is no keyword of a .cube file", shown(first))),
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<Table>> {
        let mut tables: Vec<Table> = self.tables.into_iter().filter(|it| it.side > 0).collect();
        ensure!(!tables.is_empty(), File, "it has no LUT_3D_SIZE or LUT_1D_SIZE line");
        let (wanted, found) = (tables.iter().map(Table::rows).sum::<usize>(), self.rows.len());
        ensure!(wanted == found, File, "its size calls for {wanted} rows, but it has {found}");
        for table in &mut tables {
            let [start, end] = table.domain;
            let rises = start.iter().zip(end).all(|(&start, end)| end as f32 > start as f32);
            ensure!(rises, File, "its domain must end above where it starts");
            table.entries = self.rows.drain(..table.rows()).collect();
        }
        // Pixels have the full range, so the conversions to and fro become part of the tables.
        let to_full = |level: f64| (level - VIDEO_RANGE[0]) / (VIDEO_RANGE[1] - VIDEO_RANGE[0]);
        if let Some(first) = tables.first_mut().filter(|_| self.takes_video_levels) {
            first.domain = first.domain.map(|end| end.map(to_full));
        }
        if let Some(last) = tables.last_mut().filter(|_| self.gives_video_levels) {
            let levels = last.entries.iter_mut().flat_map(|entry| &mut entry[..3]);
            levels.for_each(|level| *level = to_full((*level).into()) as f32);
        }
        Ok(tables)
    }
}

/// Spaces part the numbers, so a comma can only be the decimal mark of the writer's locale.
fn numbers<const COUNT: usize>(words: &[&str]) -> Result<[f64; COUNT]> {
    let parse = |word: &&str| word.replace(',', ".").parse().ok();
    let all: Option<Vec<f64>> = words.iter().map(parse).collect();
    let finite = all.filter(|all| all.iter().all(|&number| (number as f32).is_finite()));
    finite.and_then(|all| all.try_into().ok()).ok_or_else(|| {
        let wanted = if COUNT == 1 { "a number".into() } else { format!("{COUNT} spaced numbers") };
        error!(File, "expected {wanted}, not `{}`", shown(&words.join(" ")))
    })
}

fn shown(text: &str) -> String {
    text.escape_debug().take(40).collect()
}
