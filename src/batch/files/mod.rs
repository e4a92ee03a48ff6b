//! Many image files through one filter.

mod budget;
mod further;
mod pairing;
mod resets;
mod workers;

pub use pairing::list_images;
pub use resets::through_resets;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use self::further::Further;
use self::pairing::Kind;
use self::workers::WorkerPool;
use crate::engine::{Gpu, Options};
use crate::error::{Error, Result, ensure, error};
use crate::io::{self, FileFormat, ReadOptions, Warnings, WriteOptions};
use crate::pixels::Pixels;

/// Image files, each with its place in an output folder. They are decoded and encoded on all
/// cores, in bounded memory, while the GPU filters others.
///
/// ```no_run
/// use texelflow::batch::Files;
///
/// let pipeline = "blur 2".parse()?;
/// Files::new(&["photos"], "blurred", None)?.run(
///     |gpu, pixels, _format| gpu.job(&pipeline).input("in", pixels).run(),
///     |outcome| outcome.unwrap_or_else(|error| eprintln!("{error}")),
/// )?;
/// # Ok::<(), texelflow::Error>(())
/// ```
#[derive(Debug)]
pub struct Files {
    folder: PathBuf,
    /// Whether `folder` lies in an input folder, so that what it holds may be originals.
    is_among_inputs: bool,
    /// The input folders, by their real paths.
    trees: Vec<PathBuf>,
    further: Vec<Further>,
    keeps_existing: bool,
    pairs: Vec<Pair>,
    /// What could not be listed. Each counts as a file that fails.
    unlisted: Vec<Error>,
    options: Options,
    read: ReadOptions,
    write: WriteOptions,
}

#[derive(Debug)]
struct Pair {
    input: PathBuf,
    output: PathBuf,
    format: FileFormat,
}

impl Files {
    /// Lists files and folder trees, for a `folder` that mirrors them. Each file keeps its format
    /// unless one is given.
    ///
    /// It refuses an output that would replace an input, or that two inputs would share. In a
    /// `folder` that lies inside an input folder, no file is ever replaced: a run fails before any
    /// work, unless [`skip_existing`](Self::skip_existing) has left such outputs out.
    pub fn new(
        inputs: &[impl AsRef<Path>],
        folder: impl AsRef<Path>,
        format: Option<FileFormat>,
    ) -> Result<Self> {
        Self::of_kind(inputs, folder.as_ref(), Kind::Images(format))
    }

    /// The command's videos, of which it takes the [`paths`](Self::paths). `extension` gives that
    /// of each one's output.
    #[doc(hidden)]
    pub fn of_videos(
        inputs: &[PathBuf],
        folder: &Path,
        is_video: fn(&Path) -> bool,
        extension: &dyn Fn(&Path) -> &'static str,
    ) -> Result<Self> {
        Self::of_kind(inputs, folder, Kind::Videos { is_video, extension })
    }

    fn of_kind(inputs: &[impl AsRef<Path>], folder: &Path, kind: Kind) -> Result<Self> {
        let inputs: Vec<_> = inputs.iter().map(|input| input.as_ref().to_owned()).collect();
        let files = pairing::pair_up(&inputs, folder, kind);
        files.refuse_replacing(files.pairs.iter().map(|pair| &pair.input))?;
        let mut taken = HashMap::new();
        for pair in &files.pairs {
            if let Some(other) = taken.insert(real_path(&pair.output), &pair.input) {
                let [a, b, output] = [other, &pair.input, &pair.output].map(|path| path.display());
                return Err(error!(Argument, "{a} and {b} would share the output {output}"));
            }
        }
        Ok(files)
    }

    /// Fails if an output would replace one of these, such as a watermark that the filter reads.
    pub fn refuse_replacing(&self, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
        let outputs: HashSet<_> = self.outputs().map(|(output, _)| real_path(&output)).collect();
        inputs.into_iter().try_for_each(|input| {
            let input = input.as_ref();
            let safe = !outputs.contains(&real_path(input));
            ensure!(safe, Argument, "{}: an output would replace this input", input.display());
            Ok(())
        })
    }

    /// Leaves out the files whose outputs exist, which resumes a run that was stopped.
    #[must_use]
    pub fn skip_existing(mut self) -> Self {
        let has_further = |pair: &Pair| self.further.iter().all(|it| it.output_of(pair).is_file());
        self.pairs.retain(|pair| !(pair.output.is_file() && has_further(pair)));
        Self { keeps_existing: true, ..self }
    }

    /// How a run opens its [`Gpu`].
    #[must_use]
    pub fn gpu_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// How a run reads each file.
    #[must_use]
    pub fn read_options(self, read: ReadOptions) -> Self {
        Self { read, ..self }
    }

    /// How a run writes each file.
    #[must_use]
    pub fn write_options(self, write: WriteOptions) -> Self {
        Self { write, ..self }
    }

    /// Each input with its output, or why it could not be listed: to share the work out yourself.
    /// It fails, as a run does, if an output might replace an original.
    pub fn paths(&self) -> Result<impl Iterator<Item = Result<(&Path, &Path)>>> {
        self.spare_originals()?;
        let pairs = self.pairs.iter().map(|pair| Ok((&*pair.input, &*pair.output)));
        Ok(self.unlisted.iter().cloned().map(Err).chain(pairs))
    }

    /// Fails if an output exists that cannot be told from an original.
    fn spare_originals(&self) -> Result<()> {
        for (output, is_among_inputs) in self.outputs() {
            ensure!(
                self.keeps_existing || !(is_among_inputs && output.is_file()),
                Argument,
                "{}: an output would replace this file in an input folder; \
                 write elsewhere, or keep it with --skip-existing",
                output.display()
            );
        }
        Ok(())
    }

    /// How many outcomes a run reports.
    pub fn count(&self) -> usize {
        self.pairs.len() + self.unlisted.len()
    }

    /// Reads, filters and writes every file, and tells `report` how each went. One that fails
    /// does not stop the others. Each kind of warning is logged once, at the end, with a count.
    ///
    /// It opens a headless [`Gpu`], or a few where one thread could not feed the device.
    /// `filter` also learns the format that its result is bound for. The run itself fails
    /// if nothing can succeed: with no output folder, no context, a bad shader, or
    /// data for an op that needs colour.
    pub fn run(
        &self,
        filter: impl Fn(&Gpu, &Pixels, FileFormat) -> Result<Pixels> + Sync,
        report: impl Fn(Result<()>) + Sync,
    ) -> Result<()> {
        self.run_all(|gpu, pixels, format| Ok(vec![filter(gpu, pixels, format)?]), report)
    }

    /// The same, where `filter` gives the main result and then one for each [`also`](Self::also).
    pub fn run_all(
        &self,
        filter: impl Fn(&Gpu, &Pixels, FileFormat) -> Result<Vec<Pixels>> + Sync,
        report: impl Fn(Result<()>) + Sync,
    ) -> Result<()> {
        self.spare_originals()?;
        self.unlisted.iter().for_each(|error| report(Err(error.clone())));
        if self.pairs.is_empty() {
            return Ok(());
        }
        for folder in [&self.folder].into_iter().chain(self.further.iter().map(|it| &it.folder)) {
            create_folder(folder)?;
            io::check_writable(&folder.join(".texelflow"))
                .map_err(|_| Error::file(folder, "cannot write in this folder"))?;
        }
        let (Self { pairs, options, write, further, .. }, warnings) = (self, &Warnings::default());
        let read = &self.read.clone().warnings(warnings);
        let (filter, report, keeps_existing) = (&filter, &report, self.keeps_existing);
        WorkerPool { pairs, read, write, further, keeps_existing, warnings, filter, report }
            .run(options)
    }
}

fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .map_err(|cause| Error::file(folder, format_args!("cannot make this folder: {cause}")))
}

/// The one name of a file that may not exist yet, with links and `..` resolved.
#[doc(hidden)]
pub fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => {
            let joined = real_path(parent).join(name);
            fs::canonicalize(&joined).unwrap_or(joined)
        }
        (Some(before_dots), None) => real_path(before_dots).parent().unwrap_or(path).into(),
        (None, _) => fs::canonicalize(".").unwrap_or_default(),
    })
}
