//! All that is around the picture: the steps, the timings, the buttons, the keys and the status.

use egui::{Color32, Context, Event, Grid, Key, Panel, RichText, ScrollArea, Theme, Ui};
use texelflow::Value;

use super::canvas::Canvas;
use super::controls;
use super::preview::Preview;
use super::screen::Screen;

pub const KEYS: &str = "Keys:
  B      before and after
  C      automatic contrast
  [ ]    an earlier or a later step
  F 1    fit the window, or 100%
  + -    zoom, as the wheel does
  Space  pause or play
  R      restart time and feedback
  S      save the picture
  P      print the pipeline
  Q      quit";

const WIDTH: f32 = 300.0;
const ACCENT: Color32 = Color32::from_rgb(46, 134, 222);
const MISTAKE: Color32 = Color32::from_rgb(140, 24, 24);

pub enum Action {
    /// Gives a value to a parameter of the step at an index.
    Set(usize, String, Value),
    Show(Option<usize>),
    Reset,
    Restart,
    Pause,
    Split,
    Contrast,
    Fit,
    ActualSize,
    Zoom(f32),
    Save,
    Print,
    Quit,
}

#[derive(Clone, Copy)]
pub struct Switches {
    pub is_split: bool,
    pub has_contrast: bool,
}

pub fn set_style(context: &Context) {
    context.set_theme(Theme::Dark);
    context.global_style_mut(|style| {
        style.visuals.selection.bg_fill = ACCENT;
        style.visuals.slider_trailing_fill = true;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
        style.spacing.slider_width = 120.0;
        style.spacing.item_spacing.y = 5.0;
    });
}

pub fn show(
    ui: &mut Ui,
    preview: &Preview,
    screen: Option<&Screen>,
    switches: Switches,
    actions: &mut Vec<Action>,
) {
    let Switches { is_split, mut has_contrast } = switches;
    if !ui.egui_wants_keyboard_input() {
        ui.input(|input| {
            let pressed = input.events.iter().filter_map(|event| match event {
                // With Ctrl these keys scale the controls.
                Event::Key { key: Key::Plus | Key::Equals | Key::Minus, modifiers, .. }
                    if modifiers.command =>
                {
                    None
                }
                Event::Key { key, pressed: true, .. } => action_of(*key, preview),
                _ => None,
            });
            actions.extend(pressed);
        });
    }
    Panel::right("controls").default_size(WIDTH).show(ui, |ui| {
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.add_space(6.0);
            buttons(ui, preview, is_split, actions);
            steps(ui, preview, actions);
            ui.separator();
            let is_switched = ui.checkbox(&mut has_contrast, "Automatic contrast").changed();
            actions.extend(is_switched.then_some(Action::Contrast));
            screen.inspect(|screen| screen.tones.show(ui, screen.range));
            ui.separator();
            times(ui, preview);
            ui.separator();
            ui.add(
                egui::Label::new(RichText::new(preview.pipeline().to_string()).monospace()).wrap(),
            );
            ui.collapsing("Keys", |ui| ui.monospace(KEYS.trim_start_matches("Keys:\n")));
        });
    });
}

fn action_of(key: Key, preview: &Preview) -> Option<Action> {
    let last = preview.steps().count().saturating_sub(1);
    let shown = preview.shown().unwrap_or(last);
    let show = |step: usize| Action::Show(Some(step).filter(|&step| step < last));
    Some(match key {
        Key::B => Action::Split,
        Key::C => Action::Contrast,
        Key::OpenBracket => show(shown.saturating_sub(1)),
        Key::CloseBracket => show(shown + 1),
        Key::F => Action::Fit,
        Key::Num1 => Action::ActualSize,
        Key::Plus | Key::Equals => Action::Zoom(2.0),
        Key::Minus => Action::Zoom(0.5),
        Key::Space => Action::Pause,
        Key::R => Action::Restart,
        Key::S => Action::Save,
        Key::P => Action::Print,
        Key::Q => Action::Quit,
        _ => return None,
    })
}

fn buttons(ui: &mut Ui, preview: &Preview, mut is_split: bool, actions: &mut Vec<Action>) {
    let mut row = |ui: &mut Ui, buttons: Vec<(&str, Action)>| {
        let clicked = buttons.into_iter().filter(|(label, _)| ui.button(*label).clicked());
        actions.extend(clicked.map(|(_, action)| action));
    };
    ui.horizontal(|ui| {
        row(
            ui,
            vec![
                ("Save picture", Action::Save),
                ("Print pipeline", Action::Print),
                ("Reset", Action::Reset),
            ],
        );
    });
    if let Some(time) = preview.time() {
        ui.horizontal(|ui| {
            let pause = if preview.is_playing() { "Pause" } else { "Play" };
            row(ui, vec![(pause, Action::Pause), ("Restart", Action::Restart)]);
            ui.monospace(format!("{:.2} s", time.as_secs_f32()));
        });
    }
    let split = ui.horizontal(|ui| {
        row(ui, vec![("Fit", Action::Fit), ("100%", Action::ActualSize)]);
        preview.input().is_some() && ui.checkbox(&mut is_split, "Before and after").changed()
    });
    actions.extend(split.inner.then_some(Action::Split));
}

fn steps(ui: &mut Ui, preview: &Preview, actions: &mut Vec<Action>) {
    let count = preview.steps().count();
    for (index, (written, tuned)) in preview.steps().enumerate() {
        ui.separator();
        let name = tuned.value("id").and_then(Value::text).unwrap_or(tuned.op().name());
        let is_shown = preview.shown().unwrap_or(count - 1) == index;
        let heading = ui.radio(is_shown, RichText::new(name).strong().size(15.0));
        if heading.on_hover_text("Show the result of this step").clicked() {
            actions.push(Action::Show(Some(index).filter(|&index| index + 1 < count)));
        }
        let changed = ui.push_id(index, |ui| controls::show(ui, written, tuned)).inner;
        actions.extend(changed.map(|(name, value)| Action::Set(index, name, value)));
    }
}

fn times(ui: &mut Ui, preview: &Preview) {
    let device = preview.gpu().info();
    ui.strong(if device.is_software() { "Time, in software with no GPU" } else { "GPU time" })
        .on_hover_text(device.renderer());
    Grid::new("times").min_row_height(0.0).show(ui, |ui| {
        for pass in &preview.times {
            ui.monospace(format!("{:8.3} ms", pass.duration().as_secs_f64() * 1e3));
            ui.label(pass.label());
            ui.end_row();
        }
    });
}

/// `value` is a pixel's place and its channels.
pub fn show_status(
    ui: &mut Ui,
    preview: &Preview,
    canvas: &Canvas,
    value: Option<&([u32; 2], Vec<f32>)>,
    notice: &str,
) {
    Panel::bottom("status").show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.monospace(format!(
                "{}  {:.0}%",
                preview.result().desc().size(),
                canvas.scale * 100.0
            ));
            if let Some(([x, y], channels)) = value {
                let channels: Vec<_> = channels.iter().map(|it| format!("{it:.4}")).collect();
                ui.monospace(format!("  {x}, {y}:  {}", channels.join("  ")));
            }
            ui.add(egui::Label::new(notice).truncate());
        });
    });
    if let Some(mistake) = &preview.mistake {
        // Over the picture, which would otherwise move at each mistake.
        let room = ui.available_rect_before_wrap();
        egui::Area::new(ui.scope_id().with("mistake")).fixed_pos(room.min).fade_in(false).show(
            ui,
            |ui| {
                egui::Frame::NONE.fill(MISTAKE).inner_margin(8).show(ui, |ui| {
                    ui.set_width((room.width() - 16.0).max(0.0));
                    ui.label(RichText::new(mistake).monospace().color(Color32::WHITE));
                });
            },
        );
    }
}
