//! Writes the kernel around a chain's stages, from the templates in `glsl/engine`.

use super::Dispatch;
use super::builder::{ShaderBuilder, normalised};
use super::chain::Chain;
use super::tile::{Folding, Tile};
use crate::ir::{Access, Border, Code, Command, GROUP_SIDE, Graph, ImageUse, Pattern, glsl};
use crate::pixels::Size;

/// Texels up to this size leave memory idle unless an invocation handles several.
const NARROW_TEXEL_BYTES: usize = 4;

pub(super) fn dispatch_for(graph: &Graph, chain: &Chain) -> Command<Dispatch> {
    let mut writer = ChainWriter { kernel: ShaderBuilder::new(graph), chain };
    writer.kernel.accessors("tf_out_", chain.output(), Access::Write);
    if let Some(input) = chain.input() {
        writer.kernel.accessors("tf_in_", input, Access::Read);
    }
    let tile = match chain.stages.iter().position(|stage| stage.pattern != Pattern::Point) {
        None => writer.points_only(),
        Some(first) => {
            if chain.input().is_some() {
                let points = writer.points_from(0);
                writer.add(Code::new(glsl!("engine/input.glsl")).constant("POINTS", points));
            }
            match chain.stages[first].pattern {
                Pattern::Gather { border, .. } => writer.gather(first, border),
                _ => writer.stencils(),
            }
        }
    };
    let groups = graph.slot(chain.output()).window.size().div_ceil(tile);
    Command::Dispatch(writer.kernel.finish(), groups.into())
}

/// The methods that add a `main` return the size of a workgroup's tile.
struct ChainWriter<'g> {
    kernel: ShaderBuilder<'g>,
    chain: &'g Chain<'g>,
}

impl ChainWriter<'_> {
    fn add(&mut self, code: Code) {
        self.kernel.add("", &code);
    }

    fn input_is_narrow(&self) -> bool {
        let bytes = |id| self.kernel.graph.slot(id).format.bytes();
        self.chain.input().is_some_and(|input| bytes(input) <= NARROW_TEXEL_BYTES)
    }

    fn points_only(&mut self) -> Size {
        let graph = self.kernel.graph;
        let narrow = self.input_is_narrow()
            && graph.slot(self.chain.output()).format.bytes() <= NARROW_TEXEL_BYTES;
        let tuning = &graph.device.tuning;
        let [x, y] = if narrow { tuning.narrow_repeat } else { tuning.wide_repeat };
        self.pixel_main("tf_in_load", 0, Size::new(x, y))
    }

    fn gather(&mut self, index: usize, border: Border) -> Size {
        let has_input = self.chain.input().is_some();
        let tap = if has_input { self.border(index, border, "tf_input") } else { String::new() };
        let library = Code::new(glsl!("engine/gather.glsl"))
            .flag("HAS_INPUT", has_input)
            .constant("SIZE", if has_input { "tf_in_size" } else { "tf_out_size" })
            .constant("TAP", tap);
        self.add(library);
        let stage = self.stage(index, &self.chain.stages[index].code);
        self.pixel_main(&format!("{stage}pixel"), index + 1, Size::new(1, 1))
    }

    fn pixel_main(&mut self, pixel: &str, first_point: usize, repeat: Size) -> Size {
        let main = Code::new(glsl!("engine/pixel_main.glsl"))
            .constant("PIXEL", pixel)
            .constant("POINTS", self.points_from(first_point))
            .constant("LANES_DOWN", self.kernel.graph.device.tuning.pixel_lanes_down)
            .constant_xy("REPEAT", repeat);
        self.add(main);
        Size::new(GROUP_SIDE * repeat.width, GROUP_SIDE * repeat.height)
    }

    fn stencils(&mut self) -> Size {
        let device = &self.kernel.graph.device;
        let radii = self.chain.stencil_radii();
        let fused = (radii.len() > 1).then(|| Tile::fused(device, &radii)).flatten();
        let tile = fused.unwrap_or_else(|| Tile::lone(device, radii[0], self.input_is_narrow()));
        let shared = Code::new(glsl!("engine/tile.glsl"))
            .constant_xy("TILE", tile.size)
            .constant_xy("HALO", tile.halo())
            .constant("PITCH", tile.pitch())
            .constant("CELLS", tile.cells());
        self.add(shared);

        let mut calls = Vec::new();
        for (index, stage) in self.chain.stages.iter().enumerate() {
            if let Pattern::Stencil { border, .. } = stage.pattern {
                calls.push(self.stencil(index, border, &tile, calls.len()));
            }
        }
        self.kernel.glue(format!("void main() {{ {} }}", calls.concat()));
        tile.size
    }

    /// Adds the tile's stencil of this `number`, and returns the call that runs it.
    fn stencil(&mut self, index: usize, border: Border, tile: &Tile, number: usize) -> String {
        let cut = tile.stencils[number];
        let (first, last) = (number == 0, number + 1 == tile.stencils.len());
        let (extent, blocks) = (tile.size.grown(cut.margin), tile.blocks(&cut));
        let in_blocks = |fold| Code::new(fold).then(glsl!("engine/stencil.glsl"));
        let template = match cut.folding {
            Folding::Unrolled => in_blocks(glsl!("engine/fold_unrolled.glsl")),
            Folding::Sliding => in_blocks(glsl!("engine/fold_sliding.glsl")),
            Folding::Shuffled => Code::new(glsl!("engine/stencil_shuffled.glsl")),
        };
        let read = match border {
            _ if first => "tf_input",
            Border::Mirror => "tf_tile_load_near",
            _ => "tf_tile_load",
        };
        let maths = self.chain.stages[index].code.clone().flag("TF_BLOCK_IS_ROW", cut.is_row());
        let stage = self.stage(index, &maths);
        let is_ready = self.chain.finds_its_border_ready(index);
        let tap = if is_ready { "tf_tile_load".into() } else { self.border(index, border, read) };
        let code = template
            .constant("STATE", format_args!("{stage}State"))
            .constant("BEGIN", format_args!("{stage}begin"))
            .constant("ADD", format_args!("{stage}add"))
            .constant("END", format_args!("{stage}end"))
            .constant("TAP", tap)
            .constant("POINTS", self.points_from(index + 1))
            .constant("WRITE", if last { "tf_out_store" } else { "tf_tile_store" })
            .constant_xy("RADIUS", cut.radius)
            .constant_xy("MARGIN", cut.margin)
            .constant_xy("EXTENT", extent)
            .constant_xy("BLOCK", cut.block)
            .constant_xy("BLOCKS", blocks)
            .constant("RUN", cut.block.area())
            .constant("REACH", cut.turn(cut.radius).width)
            .constant("REACH_ASIDE", cut.turn(cut.radius).height)
            .flag("IS_ROW", cut.is_row())
            .flag("FIRST", first)
            .flag("LAST", last);
        self.kernel.add(&format!("tf_stencil{index}_"), &code);
        format!("tf_stencil{index}_run();")
    }

    /// Adds a stage's own GLSL, and returns the prefix of its names.
    fn stage(&mut self, index: usize, code: &Code) -> String {
        let prefix = format!("tf_s{index}_");
        self.kernel.add(&prefix, code);
        prefix
    }

    /// Adds the function through which a stage reads beyond the edge, and returns its name.
    fn border(&mut self, index: usize, border: Border, read: &str) -> String {
        let stage = self.chain.stages[index];
        let input = self.kernel.graph.desc(stage.input.unwrap_or(stage.output));
        let code =
            Code::new(glsl!("engine/border.glsl")).constant("READ", read).border(border, input);
        self.kernel.add(&format!("tf_border{index}_"), &code);
        format!("tf_border{index}_tap")
    }

    /// Adds one function for the per-pixel stages from `start` on, and returns its name.
    fn points_from(&mut self, start: usize) -> String {
        let (chain, graph) = (self.chain, self.kernel.graph);
        let normalise = |id| format!("c = {};\n", normalised(graph.desc(id).layout()));
        let mut body = start
            .checked_sub(1)
            .map_or(String::new(), |before| normalise(chain.stages[before].output));
        let points = chain.stages.iter().enumerate().skip(start);
        for (index, stage) in points.take_while(|it| it.1.pattern == Pattern::Point) {
            body += &format!("vec4 before{index} = c;\n");
            let prefix = self.stage(index, &stage.code);
            for beside in stage.code.images.iter().filter(|it| it.usage == ImageUse::SamePixel) {
                let variable = format!("{prefix}{}", beside.name);
                match (start..=index).find(|&at| chain.stages[at].input == Some(beside.id)) {
                    Some(at) => body += &format!("{variable} = before{at};\n"),
                    None => {
                        self.kernel.accessors(&format!("{variable}_"), beside.id, Access::Read);
                        body += &format!("{variable} = {variable}_load(p);\n");
                    }
                }
            }
            if !stage.code.sources.is_empty() {
                body += &format!("c = {prefix}color(c);\n");
            }
            body += &normalise(stage.output);
        }
        let name = format!("tf_points{start}");
        self.kernel
            .glue(format!("vec4 {name}(vec4 c, ivec2 p) {{\ntf_position = p;\n{body}return c; }}"));
        name
    }
}
