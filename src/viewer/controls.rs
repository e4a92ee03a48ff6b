//! A control for each parameter, from its declaration alone.

use std::ops::RangeInclusive;
use std::path::Path;

use egui::{ComboBox, DragValue, Grid, Slider, SliderClamping, TextEdit, Ui};
use texelflow::{Param, ParamKind, Step, Value};

/// A longer list of numbers is typed.
const MOST_SLIDERS: usize = 4;

/// The controls of a step. Gives the parameter that was changed, with its new value.
pub fn show(ui: &mut Ui, written: &Step, tuned: &Step) -> Option<(String, Value)> {
    let mut params = tuned.params().unwrap_or_default();
    params.retain(|param| param.name() != "id" && param.kind() != ParamKind::Text);
    let (usual, unset): (Vec<_>, Vec<_>) =
        params.iter().partition(|param| written.value(param.name()).or(param.default()).is_some());
    let mut changed = None;
    let mut table = |ui: &mut Ui, params: &[&Param]| {
        Grid::new("parameters").min_col_width(70.0).show(ui, |ui| {
            for &param in params {
                let help = format!("{}\nIt takes {}.", param.doc(), param.accepts());
                ui.label(param.name()).on_hover_text(help.trim());
                let control = Control {
                    param,
                    written,
                    value: tuned.value(param.name()).or(param.default()),
                };
                let new = ui.push_id(param.name(), |ui| ui.vertical(|ui| control.show(ui)).inner);
                if let Some(value) = new.inner {
                    changed = Some((param.name().to_owned(), value));
                }
                ui.end_row();
            }
        });
    };
    if !usual.is_empty() {
        table(ui, &usual);
    }
    if !unset.is_empty() {
        let names: Vec<_> = unset.iter().map(|param| param.name()).collect();
        ui.collapsing(egui::RichText::new(names.join(", ")).weak(), |ui| table(ui, &unset));
    }
    changed
}

struct Control<'a> {
    param: &'a Param,
    written: &'a Step,
    value: Option<&'a Value>,
}

impl Control<'_> {
    fn show(&self, ui: &mut Ui) -> Option<Value> {
        let word = self.value.and_then(Value::text);
        match self.param.kind() {
            ParamKind::Flag => {
                let mut is_on = word == Some("true");
                ui.checkbox(&mut is_on, "").changed().then(|| is_on.into())
            }
            ParamKind::Choice => self.menu(ui),
            ParamKind::Path => {
                let path = word.unwrap_or_default();
                ui.label(Path::new(path).file_name()?.to_string_lossy()).on_hover_text(path);
                None
            }
            ParamKind::Integer if self.has_words() && word.is_some() => self.menu(ui),
            ParamKind::Number | ParamKind::Integer => {
                let chosen = self.has_words().then(|| self.menu(ui)).flatten();
                match self.value.map_or(&[][..], Value::numbers) {
                    numbers if self.is_colour(numbers) => self.colour(ui, numbers),
                    numbers if (1..=MOST_SLIDERS).contains(&numbers.len()) => {
                        self.sliders(ui, numbers)
                    }
                    _ => self.text(ui),
                }
                .or(chosen)
            }
            _ => self.text(ui),
        }
    }

    fn has_words(&self) -> bool {
        self.param.words().next().is_some()
    }

    fn menu(&self, ui: &mut Ui) -> Option<Value> {
        let current = self.value.and_then(Value::text).unwrap_or_default();
        let mut chosen = current;
        ComboBox::from_id_salt("menu").width(120.0).selected_text(current).show_ui(ui, |ui| {
            for word in self.param.words() {
                ui.selectable_value(&mut chosen, word, word);
            }
        });
        (chosen != current).then(|| chosen.into())
    }

    /// A field that is taken up when it is left.
    fn text(&self, ui: &mut Ui) -> Option<Value> {
        let id = ui.scope_id().with("draft");
        let current = self.value.map(Value::to_string).unwrap_or_default();
        let mut draft = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| current.clone());
        let field = ui.add(
            TextEdit::singleline(&mut draft).hint_text(self.param.accepts()).desired_width(180.0),
        );
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, draft.clone()));
        }
        (field.lost_focus() && draft != current).then(|| draft.trim().into())
    }

    fn is_colour(&self, numbers: &[f64]) -> bool {
        let is_named_so = self.param.name().to_lowercase().contains("colo");
        matches!((numbers.len(), is_named_so), (3 | 4, true))
            || numbers.len() == 4 && self.param.range() == Some(0.0..=1.0)
    }

    fn colour(&self, ui: &mut Ui, current: &[f64]) -> Option<Value> {
        let mut numbers = current.to_vec();
        let mut levels = [0, 1, 2].map(|channel| (numbers[channel] * 255.0).round() as u8);
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.x = 24.0;
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 4.0;
            if ui.color_edit_button_srgb(&mut levels).changed() {
                // Three decimals tell the levels apart, and keep the printed text short.
                numbers
                    .splice(..3, levels.map(|level| (f64::from(level) / 0.255).round() / 1000.0));
            }
            for number in &mut numbers {
                let range = self.param.range().unwrap_or(f64::MIN..=f64::MAX);
                ui.add(DragValue::new(number).speed(0.01).range(range));
            }
        });
        (numbers != current).then(|| numbers.into())
    }

    fn sliders(&self, ui: &mut Ui, current: &[f64]) -> Option<Value> {
        let mut numbers = current.to_vec();
        for number in &mut numbers {
            // A typed number may lie beyond the slider's ends.
            let slider = Slider::new(number, self.reach()).clamping(SliderClamping::Never);
            ui.add(if self.param.kind() == ParamKind::Integer { slider.integer() } else { slider });
        }
        (numbers != current).then(|| numbers.into())
    }

    /// The ends of a slider. An op's range is a limit, far beyond what is useful, so there they
    /// follow from the value in the text. A shader's range was meant for a slider.
    fn reach(&self) -> RangeInclusive<f64> {
        let start = self.written.value(self.param.name()).or(self.param.default());
        let start = start.map_or(&[][..], Value::numbers);
        let least_reach = if self.param.kind() == ParamKind::Integer { 10.0 } else { 1.0 };
        let reach = start.iter().map(|number| 5.0 * number.abs()).fold(least_reach, f64::max);
        let lower = if start.iter().all(|&number| number > 0.0) { 0.0 } else { -reach };

        let Some(range) = self.param.range() else { return lower..=reach };
        let is_of_op = self.written.op().params().iter().any(|it| it.name() == self.param.name());
        if range.end() - range.start() <= if is_of_op { 4.0 * reach } else { 1e6 } {
            return range;
        }
        lower.max(*range.start())..=reach.min(*range.end())
    }
}
