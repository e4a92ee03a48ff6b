//! One frame of the viewer: take up edits, run what has changed, and draw.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use egui_glow::EguiGlow;
use texelflow::{Options, Output, Pipeline, Pixels, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};

use super::View;
use super::canvas::Canvas;
use super::export::Export;
use super::gl_window::GlWindow;
use super::panel::{self, Action, Switches};
use super::preview::Preview;
use super::screen::{self, Screen};
use super::watch::Watch;
use crate::failure::{Failure, Outcome};

const SIZE_WITHOUT_INPUT: Size = Size::new(1280, 720);
/// Editors save in several steps.
const SETTLING_TIME: Duration = Duration::from_millis(50);

/// What is ready before there is a window.
pub struct Start<'a> {
    pub view: &'a View,
    pub options: &'a Options,
    pub pipeline: Pipeline,
    pub inputs: Vec<(&'a str, Pixels)>,
    pub export: Export,
}

pub struct App<'a> {
    view: &'a View,
    preview: Preview<'a>,
    export: Export,
    canvas: Canvas,
    before: Option<Screen>,
    after: Option<Screen>,
    /// Whether the contrast is automatic. The input decides that, until the user does.
    has_contrast: Option<bool>,
    /// What came of the last action.
    notice: String,
    watch: Watch,
    reload_at: Option<Instant>,
    /// When the controls want to be drawn again, as for a blinking cursor.
    repaints: mpsc::Receiver<Instant>,
    repaint_at: Option<Instant>,
    pub is_done: bool,
    egui: EguiGlow,
    /// Last, so that the context outlives what is in it.
    window: GlWindow,
}

impl<'a> App<'a> {
    pub fn open(
        start: Start<'a>,
        events: &ActiveEventLoop,
        proxy: EventLoopProxy<PathBuf>,
    ) -> Outcome<Self> {
        let Start { view, options, pipeline, inputs, export } = start;
        let name = view.input.as_deref().and_then(Path::file_name);
        let title =
            name.map_or("texelflow".into(), |name| format!("{} - texelflow", name.display()));
        let (window, gl, gpu) = GlWindow::open(events, &title, options).map_err(window_failure)?;

        let size = view.size.or(inputs.first().map(|(_, pixels)| pixels.desc().size()));
        let output = Output::default().size(size.unwrap_or(SIZE_WITHOUT_INPUT));
        let preview = Preview::new(gpu, &inputs, output, pipeline)?;
        let watch = Watch::new(move |path| drop(proxy.send_event(path)));

        let egui = EguiGlow::new(
            events,
            Arc::new(gl),
            None,
            Some(window.window.scale_factor() as f32),
            false,
        );
        panel::set_style(&egui.egui_ctx);
        let (sender, repaints) = mpsc::channel();
        egui.egui_ctx.set_request_repaint_callback(move |request| {
            Instant::now().checked_add(request.delay).map(|at| sender.send(at));
        });
        let (canvas, notice, before, after, reload_at, is_done) = Default::default();
        let repaint_at = Some(Instant::now());
        let mut app = Self {
            view,
            preview,
            export,
            canvas,
            before,
            after,
            has_contrast: None,
            notice,
            watch,
            reload_at,
            repaints,
            repaint_at,
            is_done,
            egui,
            window,
        };
        app.watch_files();
        Ok(app)
    }

    pub fn close(mut self) -> Outcome {
        self.egui.destroy();
        self.export.print_if_new(self.preview.pipeline())
    }

    pub fn take_event(&mut self, event: &WindowEvent) {
        if self.egui.on_window_event(&self.window.window, event).repaint {
            self.window.window.request_redraw();
        }
    }

    pub fn file_changed(&mut self, path: &Path) {
        // What does not parse cannot say which files it reads.
        if self.watch.has(path) || self.preview.mistake.is_some() {
            self.reload_at = Some(Instant::now() + SETTLING_TIME);
        }
    }

    /// Asks for a frame if one is due, and otherwise says when the next one will be.
    pub fn redraw_if_due(&self, now: Instant) -> Option<Instant> {
        let next = self.reload_at.into_iter().chain(self.repaint_at).min()?;
        if next <= now {
            self.window.window.request_redraw();
        }
        (next > now).then_some(next)
    }

    pub fn draw(&mut self) -> Outcome {
        self.repaint_at = None;
        if self.reload_at.take_if(|at| *at <= Instant::now()).is_some() {
            self.preview.load(self.view.pipeline.pipeline());
            self.watch_files();
        }
        let Some(size) = self.window.begin_frame() else { return Ok(()) };
        self.fill_screens()?;

        let gl = Arc::clone(self.egui.painter.gl());
        let switches = Switches {
            is_split: self.canvas.is_split,
            has_contrast: self.has_contrast == Some(true),
        };
        let mut actions = Vec::new();
        self.egui.run(&self.window.window, |ui| {
            panel::show(ui, &self.preview, self.after.as_ref(), switches, &mut actions);
            let value = self
                .canvas
                .hovered
                .map(|at| (at, screen::read_pixel(&gl, self.preview.result(), at)));
            panel::show_status(ui, &self.preview, &self.canvas, value.as_ref(), &self.notice);
            if let Some(after) = &self.after {
                self.canvas.show(ui, self.before.as_ref(), after);
            }
        });
        self.egui.painter.clear([size.width, size.height], [0.0, 0.0, 0.0, 1.0]);
        self.egui.paint(&self.window.window);
        self.window.show_frame().map_err(window_failure)?;

        let has_changed = !actions.is_empty() || self.preview.is_stale();
        self.repaint_at = self.repaints.try_iter().chain(has_changed.then(Instant::now)).min();
        actions.into_iter().try_for_each(|action| self.act(action))
    }

    fn fill_screens(&mut self) -> Outcome {
        let painter = &mut self.egui.painter;
        if let (None, Some(input)) = (self.has_contrast, self.preview.input()) {
            Screen::show(&mut self.before, self.preview.gpu(), painter, input, false, false)?;
            self.has_contrast =
                self.before.as_ref().map(|it| it.tones.needs_contrast(input.desc()));
        }
        let has_contrast = *self.has_contrast.get_or_insert(false);
        let has_waited = self.preview.is_stale().then(|| self.preview.run()).transpose()?;
        let (gpu, result) = (self.preview.gpu(), self.preview.result());
        if has_waited.is_some() || !self.after.as_ref().is_some_and(|it| it.suits(has_contrast)) {
            Screen::show(
                &mut self.after,
                gpu,
                painter,
                result,
                has_contrast,
                has_waited == Some(true),
            )?;
        }
        let is_ready = self.before.as_ref().is_some_and(|it| it.suits(has_contrast));
        if let Some(input) = self.preview.input().filter(|_| self.canvas.is_split && !is_ready) {
            Screen::show(&mut self.before, gpu, painter, input, has_contrast, false)?;
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Outcome {
        let mut outcome = Ok(String::new());
        let silently = |result: texelflow::Result<()>| result.map(|()| String::new());
        match action {
            Action::Set(step, name, value) => {
                outcome = silently(self.preview.set(step, &name, value))
            }
            Action::Show(step) => outcome = silently(self.preview.show(step)),
            Action::Reset => outcome = silently(self.preview.reset()),
            Action::Restart => outcome = silently(self.preview.restart()),
            Action::Pause => self.preview.pause_or_play(),
            Action::Split => self.canvas.is_split ^= true,
            Action::Contrast => self.has_contrast = self.has_contrast.map(|is_on| !is_on),
            Action::Fit => self.canvas.fit(),
            Action::ActualSize => self.canvas.zoom_by(self.canvas.scale.recip()),
            Action::Zoom(factor) => self.canvas.zoom_by(factor),
            Action::Save => {
                let saved = self.export.save(&self.preview);
                outcome = saved.map(|path| format!("Saved {}", path.display()));
            }
            Action::Print => self.export.print(self.preview.pipeline())?,
            Action::Quit => self.is_done = true,
        }
        self.notice = outcome.unwrap_or_else(|error| error.to_string());
        Ok(())
    }

    fn watch_files(&mut self) {
        let pipeline_file = self.view.pipeline.file().map(PathBuf::from);
        self.watch.add(self.preview.files.iter().chain(&pipeline_file));
    }
}

fn window_failure(cause: Box<dyn Error>) -> Failure {
    Failure::Work(format!("the window: {cause}; `texelflow run` needs none"))
}
