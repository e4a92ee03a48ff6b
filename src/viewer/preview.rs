//! The pipeline that is being tuned. Whatever fails, the last good version keeps running.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use texelflow::{
    Bindings, Depth, Gpu, Image, ImageDesc, Output, PassTime, Pipeline, Pixels, Plan, Result, Step,
    Value,
};

/// Timing waits for the GPU, so an animation does it only now and then.
const TIMING_INTERVAL: Duration = Duration::from_millis(500);

pub struct Preview<'a> {
    inputs: Vec<(&'a str, Image)>,
    output: Output,
    /// As its text says, without what the controls have changed.
    written: Pipeline,
    tuned: Pipeline,
    /// The step whose result is shown, unless that is the output.
    shown: Option<usize>,
    plan: Plan,
    /// In floats, so that no value is lost before it is read or saved.
    result: Image,
    is_stale: bool,
    /// The time of the last run, and when that was, unless it is paused.
    time: Duration,
    playing_since: Option<Instant>,
    timed_at: Instant,
    pub times: Vec<PassTime>,
    /// Why the latest version of the files does not run.
    pub mistake: Option<String>,
    /// What the latest version that could be parsed reads.
    pub files: Vec<PathBuf>,
    gpu: Gpu,
}

impl<'a> Preview<'a> {
    /// If `pipeline` does not run, the input is shown until it is mended.
    pub fn new(
        gpu: Gpu,
        inputs: &[(&'a str, Pixels)],
        output: Output,
        pipeline: Pipeline,
    ) -> Result<Self> {
        let main = inputs.iter().filter(|(name, _)| *name == "in");
        let descs: Vec<_> = main.map(|(name, pixels)| (*name, pixels.desc())).collect();
        let plan = gpu.plan(&Pipeline::new(), &descs, output.depth(Depth::F32))?;
        let upload = |(name, pixels): &(&'a str, Pixels)| Ok((*name, gpu.upload(pixels)?));
        let mut preview = Self {
            inputs: inputs.iter().map(upload).collect::<Result<_>>()?,
            output,
            written: Pipeline::new(),
            tuned: Pipeline::new(),
            shown: None,
            result: gpu.image(plan.output())?,
            plan,
            is_stale: true,
            time: Duration::ZERO,
            playing_since: Some(Instant::now()),
            timed_at: Instant::now(),
            times: Vec::new(),
            mistake: None,
            files: Vec::new(),
            gpu,
        };
        preview.load(Ok(pipeline));
        Ok(preview)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn pipeline(&self) -> &Pipeline {
        &self.tuned
    }

    /// Each step as it is written, and as it is tuned.
    pub fn steps(&self) -> impl Iterator<Item = (&Step, &Step)> {
        self.written.steps().zip(self.tuned.steps())
    }

    pub fn shown(&self) -> Option<usize> {
        self.shown
    }

    pub fn result(&self) -> &Image {
        &self.result
    }

    pub fn input(&self) -> Option<&Image> {
        self.inputs.first().map(|(_, image)| image)
    }

    /// The pipeline as far as the step that is shown.
    pub fn shown_pipeline(&self) -> Pipeline {
        self.tuned.through(self.shown.unwrap_or(usize::MAX))
    }

    /// What the result would be if it were not kept in floats.
    pub fn natural_result(&self) -> Result<ImageDesc> {
        let descs: Vec<_> = self.inputs.iter().map(|(name, image)| (*name, image.desc())).collect();
        Ok(self.gpu.plan(&self.shown_pipeline(), &descs, self.output)?.output())
    }

    /// The time, if the result depends on it or on earlier frames.
    pub fn time(&self) -> Option<Duration> {
        self.plan.is_animated().then_some(self.time)
    }

    pub fn is_playing(&self) -> bool {
        self.playing_since.is_some()
    }

    pub fn is_stale(&self) -> bool {
        self.is_stale || self.plan.is_animated() && self.is_playing()
    }

    pub fn pause_or_play(&mut self) {
        self.playing_since = (!self.is_playing()).then(Instant::now);
    }

    /// Goes on with a new version of the text, or else says why not.
    pub fn load(&mut self, parsed: Result<Pipeline>) {
        let loaded = parsed.and_then(|written| {
            self.files = written.files();
            let shown = self.shown.filter(|&step| step < written.steps().count());
            self.switch_to(self.with_tuned_values(&written), shown)
                .or_else(|_| self.switch_to(written.clone(), None))?;
            self.written = written;
            Ok(())
        });
        let mistake = loaded.err().map(|error| error.to_string());
        if let Some(new) = mistake.as_ref().filter(|_| mistake != self.mistake) {
            log::error!("{new}");
        }
        self.mistake = mistake;
    }

    /// `new` with what the controls have changed, except where its text has changed that too.
    fn with_tuned_values(&self, new: &Pipeline) -> Pipeline {
        let mut merged = new.clone();
        let mut earlier: Vec<_> = self.steps().collect();
        for (index, step) in new.steps().enumerate() {
            let identity =
                |it: &Step| (it.op().name(), it.value("id").cloned(), it.value("path").cloned());
            let Some(place) = earlier.iter().position(|it| identity(it.0) == identity(step)) else {
                continue;
            };
            let (written, tuned) = earlier.remove(place);
            for param in step.params().unwrap_or_default() {
                let [written, tuned, new] = [written, tuned, step].map(|it| it.value(param.name()));
                if let Some(value) =
                    tuned.or(param.default()).filter(|_| tuned != written && new == written)
                {
                    // A value that the new version does not take is dropped.
                    merged.set(&format!("{index}.{}", param.name()), value.clone()).ok();
                }
            }
        }
        merged
    }

    pub fn set(&mut self, step: usize, name: &str, value: Value) -> Result<()> {
        let (parameter, mut tuned) = (format!("{step}.{name}"), self.tuned.clone());
        tuned.set(&parameter, value.clone())?;
        if self.shown.is_none_or(|shown| step <= shown) {
            // Unlike a new plan, this keeps feedback going.
            self.plan.set(&parameter, value)?;
            if self.plan.output() != self.result.desc() {
                match self.gpu.image(self.plan.output()) {
                    Ok(image) => self.result = image,
                    Err(error) => return self.restart().and(Err(error)),
                }
            }
            self.is_stale = true;
        }
        self.tuned = tuned;
        Ok(())
    }

    pub fn show(&mut self, step: Option<usize>) -> Result<()> {
        self.switch_to(self.tuned.clone(), step)
    }

    /// Forgets what the controls have changed.
    pub fn reset(&mut self) -> Result<()> {
        self.switch_to(self.written.clone(), self.shown)
    }

    /// Starts the time and any feedback again.
    pub fn restart(&mut self) -> Result<()> {
        self.time = Duration::ZERO;
        self.show(self.shown)
    }

    fn switch_to(&mut self, tuned: Pipeline, shown: Option<usize>) -> Result<()> {
        let descs: Vec<_> = self.inputs.iter().map(|(name, image)| (*name, image.desc())).collect();
        let output = self.output.depth(Depth::F32);
        let plan = self.gpu.plan(&tuned.through(shown.unwrap_or(usize::MAX)), &descs, output)?;
        if plan.output() != self.result.desc() {
            self.result = self.gpu.image(plan.output())?;
        }
        self.playing_since = self.playing_since.map(|_| Instant::now());
        (self.plan, self.tuned, self.shown, self.is_stale) = (plan, tuned, shown, true);
        Ok(())
    }

    /// Says whether it waited for the GPU.
    pub fn run(&mut self) -> Result<bool> {
        let now = Instant::now();
        if let Some(since) = self.playing_since.as_mut().filter(|_| self.plan.is_animated()) {
            self.time += now - std::mem::replace(since, now);
        }
        let inputs: Vec<_> = self.inputs.iter().map(|(name, image)| (*name, image)).collect();
        let bindings = Bindings::to(&self.result).inputs(&inputs).time(self.time.as_secs_f32());
        if std::mem::take(&mut self.is_stale) || now - self.timed_at > TIMING_INTERVAL {
            (self.times, self.timed_at) = (self.plan.profile(&bindings)?, now);
            return Ok(true);
        }
        self.plan.run(&bindings).map(|()| false)
    }
}
