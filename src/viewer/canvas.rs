//! The picture: zoom, pan, the split, and which pixel the cursor is on.

use egui::emath::GuiRounding;
use egui::{
    CentralPanel, Color32, CursorIcon, Frame, Painter, Pos2, Rect, Response, Sense, Ui, Vec2, pos2,
    vec2,
};

use texelflow::Alpha;

use super::screen::Screen;

const BACKDROP: Color32 = Color32::from_gray(16);
const CHEQUERS: [Color32; 2] = [Color32::from_gray(102), Color32::from_gray(153)];
const CHEQUER_SIDE: f32 = 16.0;
const ZOOM_FOR_A_POINT_SCROLLED: f32 = 1.003;
const DIVIDER_GRIP: f32 = 12.0;

pub struct Canvas {
    /// Pixels of the screen for one of the picture.
    pub scale: f32,
    /// Whether the scale follows the window.
    is_fitted: bool,
    /// From the middle of the canvas to the middle of the picture.
    offset: Vec2,
    pub is_split: bool,
    /// The share of the canvas that shows the input.
    divider: f32,
    pub hovered: Option<[u32; 2]>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            scale: 1.0,
            is_fitted: true,
            offset: Vec2::ZERO,
            is_split: false,
            divider: 0.5,
            hovered: None,
        }
    }
}

impl Canvas {
    pub fn fit(&mut self) {
        (self.is_fitted, self.offset) = (true, Vec2::ZERO);
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom_about(Vec2::ZERO, factor);
    }

    fn zoom_about(&mut self, fixed: Vec2, factor: f32) {
        let scale = (self.scale * factor).clamp(1.0 / 64.0, 256.0);
        self.offset = fixed + (self.offset - fixed) * scale / self.scale;
        (self.scale, self.is_fitted) = (scale, false);
    }

    pub fn show(&mut self, ui: &mut Ui, before: Option<&Screen>, after: &Screen) {
        CentralPanel::no_frame().frame(Frame::NONE.fill(BACKDROP)).show(ui, |ui| {
            let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::drag());
            let (area, shown_before) = (response.rect, (self.scale, self.hovered));
            if self.is_fitted {
                let fitting = area.size() * ui.pixels_per_point() / pixels(after);
                self.scale = fitting.min_elem().clamp(f32::EPSILON, 1.0);
            }
            self.follow_pointer(ui, &response, self.place(&painter, after));

            let place = self.place(&painter, after);
            paint(&painter, after, place);
            if let Some(before) = before.filter(|_| self.is_split) {
                let left = area.with_max_x(self.drag_divider(ui, area));
                painter.rect_filled(left, 0.0, BACKDROP);
                paint(&painter.with_clip_rect(left), before, self.place(&painter, before));
                painter.vline(left.right(), area.y_range(), (1.0, Color32::WHITE));
            }

            let pixel = |at: Pos2| (at - place.min) / place.size() * pixels(after);
            let inside = response.hover_pos().filter(|&at| place.contains(at));
            self.hovered = inside.map(pixel).map(|at| [at.x as u32, at.y as u32]);
            // The status line, which shows these, has been laid out already.
            if (self.scale, self.hovered) != shown_before {
                ui.request_repaint();
            }
        });
    }

    fn follow_pointer(&mut self, ui: &Ui, canvas: &Response, picture: Rect) {
        self.offset += canvas.drag_delta();
        let factor = ui
            .input(|it| it.zoom_delta() * ZOOM_FOR_A_POINT_SCROLLED.powf(it.smooth_scroll_delta.y));
        if let Some(pointer) = canvas.hover_pos().filter(|_| factor != 1.0) {
            // About a point beside the picture, it would fly out of sight.
            self.zoom_about(picture.clamp(pointer) - canvas.rect.center(), factor);
        }
    }

    /// Gives the divider's place.
    fn drag_divider(&mut self, ui: &Ui, area: Rect) -> f32 {
        let middle = area.lerp_inside(vec2(self.divider, 0.5));
        let grip = Rect::from_center_size(middle, vec2(DIVIDER_GRIP, area.height()));
        let response = ui.interact(grip, ui.scope_id().with("divider"), Sense::drag());
        if let Some(pointer) =
            response.on_hover_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos()
        {
            self.divider = ((pointer.x - area.left()) / area.width()).clamp(0.0, 1.0);
        }
        area.left() + self.divider * area.width()
    }

    /// Its corner lies on a pixel of the screen, so that at 100% nothing is resampled.
    fn place(&self, painter: &Painter, screen: &Screen) -> Rect {
        let density = painter.pixels_per_point();
        let size = pixels(screen) * self.scale / density;
        let corner = painter.clip_rect().center() + self.offset - size / 2.0;
        Rect::from_min_size(corner.round_to_pixels(density), size)
    }
}

fn pixels(screen: &Screen) -> Vec2 {
    let size = screen.source.size();
    vec2(size.width as f32, size.height as f32)
}

fn paint(painter: &Painter, screen: &Screen, place: Rect) {
    if screen.source.alpha() != Alpha::Ignored {
        paint_chequers(&painter.with_clip_rect(place));
    }
    painter.image(screen.id, place, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
}

fn paint_chequers(painter: &Painter) {
    let area = painter.clip_rect();
    let count = (area.size() / CHEQUER_SIDE).ceil();
    for row in 0..count.y as usize {
        for column in 0..count.x as usize {
            let corner = area.min + vec2(column as f32, row as f32) * CHEQUER_SIDE;
            let square = Rect::from_min_size(corner, Vec2::splat(CHEQUER_SIDE));
            painter.rect_filled(square, 0.0, CHEQUERS[(row + column) % 2]);
        }
    }
}
