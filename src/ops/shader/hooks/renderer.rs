//! Runs the passes that hook one stage, and keeps the textures that they save.

use std::collections::BTreeMap;

use super::Hooks;
use super::expression::{Expression, Scope};
use super::pass::{Bound, HOOKED, Offset, Pass};
use crate::error::{Error, Result};
use crate::ir::{BufferRange, Code, ImageId};
use crate::ops::declare::Emitter;
use crate::ops::shader::raster::ratio;
use crate::pixels::{Alpha, Layout, Size};

const MOST_SIDE: f32 = 65_536.0;

/// Where the picture lies in a texture: a place in the input, times `scale`, plus `offset`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Placement {
    pub scale: [f64; 2],
    pub offset: [f64; 2],
}

impl Placement {
    pub fn scaled(scale: [f64; 2]) -> Self {
        Self { scale, offset: [0.0; 2] }
    }
}

/// The texture of a stage.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub image: ImageId,
    pub components: usize,
    pub placement: Placement,
}

/// Why a pass does not run. It is a warning if that holds for all.
struct Skipped(Error);

pub(super) struct Renderer<'a, 'g> {
    pub graph: &'a mut Emitter<'g>,
    hooks: &'a Hooks,
    source: Size,
    target: Size,
    /// That of the luma or the colour, as far as the passes have come.
    placement: Placement,
    saved: BTreeMap<&'a str, ImageId>,
    tables: Vec<ImageId>,
    buffers: Vec<BufferRange>,
    has_run: bool,
    first_skipped: Option<Skipped>,
}

impl<'a, 'g> Renderer<'a, 'g> {
    pub fn new(
        hooks: &'a Hooks,
        graph: &'a mut Emitter<'g>,
        source: Size,
        target: Size,
    ) -> Result<Self> {
        let tables = hooks.tables.iter().map(|table| table.create(graph)).collect::<Result<_>>()?;
        let buffers = hooks.buffers.iter().map(|buffer| buffer.create(graph)).collect();
        let (saved, has_run, first_skipped) = Default::default();
        let placement = Placement::scaled([1.0; 2]);
        Ok(Self {
            graph,
            hooks,
            source,
            target,
            placement,
            saved,
            tables,
            buffers,
            has_run,
            first_skipped,
        })
    }

    /// Runs the passes that hook `stage` and that `wanted` accepts, and returns what they leave.
    pub fn run(
        &mut self,
        stage: &'static str,
        mut plane: Plane,
        wanted: impl Fn(&Pass) -> bool,
    ) -> Result<Plane> {
        self.saved.insert(stage, plane.image);
        for pass in self.hooks.passes.iter().filter(|pass| pass.hooks(stage) && wanted(pass)) {
            match self.result_size(pass, plane.image) {
                Ok(sides) => plane = self.run_pass(pass, stage, plane, sides)?,
                Err(skipped) => _ = self.first_skipped.get_or_insert(skipped),
            }
        }
        Ok(plane)
    }

    /// Why nothing ran, if nothing did.
    pub fn idleness(&self) -> Option<&Error> {
        self.first_skipped.as_ref().filter(|_| !self.has_run).map(|skipped| &skipped.0)
    }

    fn result_size(&self, pass: &Pass, hooked: ImageId) -> Result<[f32; 2], Skipped> {
        let scope = PassScope { renderer: self, pass, hooked };
        let evaluate = |expression: &Expression| {
            let unknown =
                |name| expression.place.mistake(format_args!("nothing is named `{name}`"));
            expression.evaluate(&scope).map_err(|name| Skipped(unknown(name)))
        };
        if let Some(when) = &pass.when {
            let value = evaluate(when)?;
            if value == 0.0 || !value.is_finite() {
                let (text, source, target) = (&when.text, self.source, self.target);
                let hint = match when.textures().any(|name| name == "OUTPUT") {
                    true => "; `scale=` gives the output another size",
                    false => "",
                };
                let reason = format!("`{text}` is false from {source} to {target}{hint}");
                return Err(Skipped(when.place.mistake(reason)));
            }
        }
        let exists = |name: &&String| {
            *name == HOOKED
                || self.saved.contains_key(name.as_str())
                || self.hooks.tables.iter().any(|table| table.name == **name)
                || self.hooks.buffers.iter().any(|buffer| buffer.name == **name)
        };
        if let Some(name) = pass.binds.iter().find(|name| !exists(name)) {
            return Err(Skipped(pass.place.mistake(format_args!("there is no `{name}` to bind"))));
        }
        let Size { width, height } = self.graph.desc(hooked).size();
        let side = |given: &Option<_>, same: u32| given.as_ref().map_or(Ok(same as f32), evaluate);
        Ok([side(&pass.sides[0], width)?, side(&pass.sides[1], height)?])
    }

    fn run_pass(
        &mut self,
        pass: &'a Pass,
        stage: &'static str,
        plane: Plane,
        sides: [f32; 2],
    ) -> Result<Plane> {
        if !sides.iter().all(|side| (0.0..=MOST_SIDE).contains(side)) {
            let [width, height] = sides;
            return Err(pass.place.mistake(format_args!("this pass would be {width}x{height}")));
        }
        let [width, height] = sides.map(|side| side.round().max(1.0) as u32);
        let (before, size) = (self.graph.desc(plane.image), Size::new(width, height));
        let name = pass.save.as_deref().unwrap_or(stage);
        let aligns = name == stage && pass.offset == Offset::Align;
        let shift = if aligns { plane.placement.offset } else { [0.0; 2] };
        let arguments = self.arguments(pass, stage, plane.image, shift, size);

        let desc = before.with_size(size).with_layout(Layout::Rgba).with_alpha(Alpha::Ignored);
        let components = pass.components.unwrap_or(plane.components);
        let image = pass.emit(self.graph, arguments, desc, components);
        self.saved.insert(name, image);
        self.has_run = true;
        if name != stage {
            return Ok(plane);
        }
        let growth = ratio(size, before.size());
        let Placement { scale, offset } = plane.placement;
        let placement = Placement {
            scale: [0, 1].map(|axis| scale[axis] * growth[axis]),
            offset: [0, 1].map(|axis| match pass.offset {
                Offset::By(more) => offset[axis] * growth[axis] + more[axis],
                Offset::Align => 0.0,
            }),
        };
        if !stage.starts_with("CHROMA") {
            self.placement = placement;
        }
        Ok(Plane { image, components, placement })
    }

    /// The declarations of all that a pass may name, and their values.
    fn arguments(
        &self,
        pass: &Pass,
        stage: &str,
        hooked: ImageId,
        shift: [f64; 2],
        result: Size,
    ) -> (String, Code) {
        let mut header = String::new();
        let mut code = Code::default()
            .vector("input_size", self.input_size())
            .vector("target_size", [self.target.width, self.target.height])
            .vector("tex_offset", self.placement.offset);
        for tunable in self.hooks.tunables_of(pass) {
            code = tunable.declare(self.graph.step, &mut header, code);
        }
        let binds_hooked = pass.binds.iter().any(|name| name == HOOKED);
        let mut names: Vec<_> = pass.binds.iter().map(String::as_str).collect();
        names.extend(binds_hooked.then_some(stage));
        names.sort_unstable();
        names.dedup();
        for name in names {
            let table = self.hooks.tables.iter().zip(&self.tables).find(|it| it.0.name == name);
            let buffer = self.hooks.buffers.iter().zip(&self.buffers).find(|it| it.0.name == name);
            code = if let Some((table, &image)) = table {
                table.declare(image, &mut header, code)
            } else if let Some((buffer, &range)) = buffer {
                buffer.declare(range, &mut header, code)
            } else {
                let is_hooked = name == HOOKED || binds_hooked && name == stage;
                let (image, shift) =
                    if is_hooked { (hooked, shift) } else { (self.saved[name], [0.0; 2]) };
                let size = self.graph.desc(image).size();
                let is_aligned = size == result && shift == [0.0; 2];
                Bound { image, size, shift, is_aligned }.declare(name, &mut header, code)
            };
        }
        (header, code)
    }

    fn input_size(&self) -> [f64; 2] {
        let [x, y] = self.placement.scale;
        [x * f64::from(self.source.width), y * f64::from(self.source.height)]
    }
}

struct PassScope<'r, 'a, 'g> {
    renderer: &'r Renderer<'a, 'g>,
    pass: &'r Pass,
    hooked: ImageId,
}

impl Scope for PassScope<'_, '_, '_> {
    fn size(&self, texture: &str) -> Option<Size> {
        let Renderer { graph, saved, target, .. } = self.renderer;
        Some(match texture {
            "OUTPUT" => *target,
            "NATIVE_CROPPED" => {
                let [width, height] = self.renderer.input_size().map(|side| side.round() as u32);
                Size::new(width, height)
            }
            HOOKED => graph.desc(self.hooked).size(),
            _ => graph.desc(*saved.get(texture)?).size(),
        })
    }

    fn value(&self, parameter: &str) -> Option<f64> {
        let Renderer { graph, hooks, .. } = self.renderer;
        hooks.tunables_of(self.pass).iter().find_map(|it| it.value_of(parameter, graph.step))
    }
}
