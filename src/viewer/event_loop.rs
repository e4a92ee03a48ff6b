//! Sleeps until something changes, and then has the app draw.

use std::path::PathBuf;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::app::{App, Start};
use crate::failure::{Failure, Outcome};

/// Its own events are the paths of files that changed.
pub fn run(events: EventLoop<PathBuf>, start: Start) -> Outcome {
    let mut handler =
        Handler { start: Some(start), proxy: events.create_proxy(), app: None, outcome: Ok(()) };
    events.run_app(&mut handler).map_err(|cause| Failure::Work(format!("the window: {cause}")))?;
    handler.outcome
}

struct Handler<'a> {
    start: Option<Start<'a>>,
    proxy: EventLoopProxy<PathBuf>,
    app: Option<App<'a>>,
    outcome: Outcome,
}

impl Handler<'_> {
    fn end(&mut self, events: &ActiveEventLoop, outcome: Outcome) {
        let closed = self.app.take().map_or(Ok(()), App::close);
        self.outcome = outcome.and(closed);
        events.exit();
    }
}

impl ApplicationHandler<PathBuf> for Handler<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match self.start.take().map(|start| App::open(start, events, self.proxy.clone())) {
            Some(Ok(app)) => self.app = Some(app),
            Some(Err(failure)) => self.end(events, Err(failure)),
            None => {}
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(app) = &mut self.app else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.end(events, Ok(())),
            WindowEvent::RedrawRequested => {
                let drawn = app.draw();
                if drawn.is_err() || app.is_done {
                    self.end(events, drawn);
                }
            }
            other => app.take_event(&other),
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, path: PathBuf) {
        if let Some(app) = &mut self.app {
            app.file_changed(&path);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let next = self.app.as_ref().and_then(|app| app.redraw_if_due(Instant::now()));
        events.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
