//! Writes the kernel around a chain's stages, from the templates in `glsl/engine`.

use super::Dispatch;
use super::access::{
    compacted, expanded, has_pairs, normalised, row_step, takes_tiles, tile_store,
};
use super::builder::ShaderBuilder;
use super::bundle::{Blocks, Bundle, NARROW_TEXEL_BYTES};
use super::chain::Chain;
use super::tile::{Folding, Tile};
use crate::ir::{
    Access, Border, Code, Command, GROUP_SIDE, GROUP_SIZE, Graph, ImageBinding, ImageId, ImageUse,
    Pattern, glsl,
};
use crate::pixels::{Origin, Rect, Size};

/// What a workgroup of a cooperating gather makes.
const COOPERATIVE_TILE: Size = Size::new(64, 16);

pub(super) fn dispatch_for(graph: &Graph, chain: &Chain) -> Command<Dispatch> {
    let first_read = chain.stages.iter().position(|stage| stage.pattern != Pattern::Point);
    let (window, bundle, tile) = (chain.window(graph), chain.bundle(graph), chain.tile(graph));
    let kernel = ShaderBuilder::new(graph, Some(window));
    let mut writer = ChainWriter { kernel, chain, window, bundle, tile, bundled: Vec::new() };
    if writer.stores_tiles() {
        let store = tile_store(graph.slot(chain.output()), writer.tile_size());
        writer.kernel.add("tf_out_", &store.flag("MAY_MISS", writer.tile.is_some()));
    } else {
        writer.accessors("tf_out_", chain.output(), Access::Write, true);
    }
    let blocks = chain.blocks(graph);
    match (chain.input(), blocks) {
        (Some(input), None) => {
            writer.accessors("tf_in_", input, Access::Read, first_read.is_none())
        }
        (Some(input), Some(it)) => {
            writer.kernel.accessors("tf_in_", input, Access::Read, Some(it.read))
        }
        (None, _) => {}
    }
    let groups = match first_read {
        None => writer.pixel_main("tf_in_load", 0),
        Some(first) => {
            if chain.input().is_some() {
                let points = writer.points_from(0);
                writer.add(Code::new(glsl!("engine/input.glsl")).constant("POINTS", points));
            }
            match (chain.stages[first].pattern, blocks) {
                (_, Some(blocks)) => writer.block_means(first, blocks),
                (Pattern::Gather { border, .. }, _) => writer.gather(first, border),
                _ => writer.stencils(),
            }
        }
    };
    let reads = Some(chain.reads_a_pixel() * window.size().area());
    Command::Dispatch(Dispatch { reads, ..writer.kernel.finish() }, groups.into())
}

/// The methods that add a `main` return how many workgroups run it.
struct ChainWriter<'g> {
    kernel: ShaderBuilder<'g>,
    chain: &'g Chain<'g>,
    window: Rect,
    bundle: Option<Bundle>,
    tile: Option<Tile>,
    /// The prefixes of the accessors that hold a bundle.
    bundled: Vec<String>,
}

impl ChainWriter<'_> {
    fn add(&mut self, code: Code) {
        self.kernel.add("", &code);
    }

    /// `is_in_step` says that the image is used only at the pixel that is being made.
    fn accessors(&mut self, prefix: &str, image: ImageId, access: Access, is_in_step: bool) {
        let slot = self.kernel.graph.slot(image);
        let is_planar_input = access.reads() && slot.frame().is_some_and(|it| it.frame.is_planar());
        let holds = |bundle: &Bundle| bundle.vector_bytes(slot).is_some();
        let bundle = self.bundle.filter(holds).filter(|_| is_in_step && !is_planar_input);
        self.bundled.extend(bundle.map(|_| prefix.to_owned()));
        self.kernel.accessors(prefix, image, access, bundle);
    }

    fn stores_tiles(&self) -> bool {
        self.bundle.is_none() && takes_tiles(self.kernel.graph, self.chain.output())
    }

    /// What ends a `main` that does not work on bundles.
    fn end_tile(&self) -> &'static str {
        if self.stores_tiles() { "tf_out_end();" } else { "" }
    }

    /// The pixels that a workgroup of such a `main` makes.
    fn tile_size(&self) -> Size {
        let (chain, graph) = (self.chain, self.kernel.graph);
        if let Some(tile) = &self.tile {
            return tile.size;
        }
        let tuning = &graph.device.tuning;
        let is_narrow = chain.has_narrow_input(graph)
            && graph.slot(chain.output()).format.bytes() <= NARROW_TEXEL_BYTES;
        let gather = chain.stages.iter().find(|stage| stage.pattern != Pattern::Point);
        let [across, down] = match gather.map(|stage| stage.code.traits) {
            Some(traits) if traits.cooperates => return COOPERATIVE_TILE,
            Some(traits) if !traits.streams => [1, 1],
            _ if self.stores_tiles() => tuning.frame_repeat,
            _ if is_narrow => tuning.narrow_repeat,
            _ => tuning.wide_repeat,
        };
        Size::new(self.lanes().width * across, self.lanes().height * down)
    }

    /// How the invocations of a kernel without stencils lie. In a buffer, only pixels that lie side
    /// by side are near one another.
    fn lanes(&self) -> Size {
        let across =
            if self.chain.reads_frame(self.kernel.graph) { 2 * GROUP_SIDE } else { GROUP_SIDE };
        Size::new(across, GROUP_SIZE / across)
    }

    fn gather(&mut self, index: usize, border: Border) -> Size {
        let has_input = self.chain.input().is_some();
        let tap = if has_input { self.border(index, border, "tf_input") } else { String::new() };
        let graph = self.kernel.graph;
        let reads_pairs = index == 0
            && matches!(border, Border::Clamp | Border::Zero)
            && self.chain.input().is_some_and(|input| has_pairs(graph.slot(input)));
        let library = Code::new(glsl!("engine/gather.glsl"))
            .border(border, graph.desc(self.chain.input().unwrap_or(self.chain.output())))
            .flag("READS_PAIRS", reads_pairs)
            .flag("HAS_INPUT", has_input)
            .constant("SIZE", if has_input { "tf_in_size" } else { "tf_out_size" })
            .constant("TAP", tap);
        self.add(library);
        let stage = self.stage(index, &self.chain.stages[index].code);
        if self.chain.stages[index].code.traits.cooperates {
            return self.cooperative_main(&stage, index + 1);
        }
        self.pixel_main(&format!("{stage}pixel"), index + 1)
    }

    fn block_means(&mut self, index: usize, blocks: Blocks) -> Size {
        let means = Code::new(glsl!("engine/bundle_means.glsl"))
            .constant("BUNDLE_PIXELS", blocks.written.pixels)
            .constant_xy("BLOCK", blocks.block);
        self.kernel.add("tf_means_", &means);
        self.bundled.push("tf_means_".to_owned());
        self.pixel_main("tf_means_pixel", index + 1)
    }

    fn cooperative_main(&mut self, stage: &str, first_point: usize) -> Size {
        let main = Code::new(glsl!("engine/cooperative_main.glsl"))
            .constant("PREPARE", format_args!("{stage}prepare"))
            .constant("PIXEL", format_args!("{stage}pixel"))
            .constant("POINTS", self.points_from(first_point))
            .constant("RUN", self.bundle.map_or(1, |bundle| bundle.pixels))
            .constant("END_TILE", self.end_tile());
        self.add(self.with_bundles(main));
        self.window.size().div_ceil(COOPERATIVE_TILE)
    }

    fn pixel_main(&mut self, pixel: &str, first_point: usize) -> Size {
        let points = self.points_from(first_point);
        let main = |file| Code::new(file).constant("PIXEL", pixel).constant("POINTS", points);
        if let Some(bundle) = self.bundle {
            return self.bundle_main(
                main(glsl!("engine/bundle_main.glsl")),
                bundle,
                self.window.size(),
            );
        }
        let (graph, lanes) = (self.kernel.graph, self.lanes());
        let lanes_down =
            if self.chain.reads_frame(graph) { 1 } else { graph.device.tuning.pixel_lanes_down };
        let main = main(glsl!("engine/pixel_main.glsl"))
            .constant_xy("LANES", lanes)
            .constant("LANES_DOWN", lanes_down)
            .flag("IS_PARTIAL", self.window != graph.slot(self.chain.output()).window)
            .constant_xy("REPEAT", self.tile_size().div_ceil(lanes))
            .constant("END_TILE", self.end_tile());
        self.add(main);
        self.window.size().div_ceil(self.tile_size())
    }

    /// Adds the constants by which a `main` begins and ends its bundles.
    fn with_bundles(&self, main: Code) -> Code {
        let output = self.kernel.graph.slot(self.chain.output());
        let begin: String = self.bundled.iter().map(|it| format!("{it}begin(bundle);")).collect();
        main.constant("BEGIN", begin)
            .constant("ROW_STEP", row_step(self.bundle.map_or(Origin::TopLeft, |it| it.origin)))
            .flag("STORES_BUNDLES", output.frame().is_some() && self.bundle.is_some())
    }

    /// It has an invocation for each bundle in so many `pixels`.
    fn bundle_main(&mut self, main: Code, bundle: Bundle, pixels: Size) -> Size {
        let graph = self.kernel.graph;
        let ends_together =
            graph.slot(self.chain.output()).frame().is_some() && graph.device.tuning.fetch;
        let main =
            main.constant("BUNDLE_PIXELS", bundle.pixels).flag("ENDS_TOGETHER", ends_together);
        self.add(self.with_bundles(main));
        let groups = pixels.area().div_ceil((GROUP_SIZE * bundle.pixels).into()) as u32;
        let rows = groups.div_ceil(graph.device.limits.groups);
        Size::new(groups.div_ceil(rows), rows)
    }

    fn stencils_on_bundles(&mut self, bundle: Bundle) -> Size {
        let (chain, graph) = (self.chain, self.kernel.graph);
        let stencils =
            chain.stages.iter().enumerate().filter_map(|(index, stage)| match stage.pattern {
                Pattern::Stencil { radius, border } => Some((index, radius, border)),
                _ => None,
            });
        let stencils: Vec<_> = stencils.collect();
        let ((first, down, border), (_, last, _)) = (stencils[0], stencils[stencils.len() - 1]);
        let input = chain.input().expect("a stencil has one");
        let rows = graph.device.tuning.bundle_rows;
        self.kernel.accessors("tf_row_", input, Access::Read, Some(bundle));
        let mut main = Code::new(glsl!("engine/stencil_bundles.glsl"))
            .constant("FIRST_POINTS", points_name(0))
            .constant("TAP", self.border(first, border, "tf_input"))
            .border(border, graph.desc(chain.stages[first].input.unwrap_or(input)))
            .flag("IS_SEPARABLE", stencils.len() > 1)
            .constant("ROWS", rows)
            .constant_xy("RADIUS", Size::new(last.width, down.height))
            .constant("LAST_RADIUS_Y", last.height);
        for (&(index, ..), role) in stencils.iter().rev().zip(["LAST", "DOWN"]) {
            let maths = chain.stages[index].code.clone().flag("TF_BLOCK_IS_ROW", true);
            let stage = self.stage(index, &maths);
            for name in ["State", "begin", "add", "end"] {
                main = main.constant(
                    format!("{role}_{}", name.to_uppercase()),
                    format_args!("{stage}{name}"),
                );
            }
            main = main.constant(format!("{role}_POINTS"), self.points_from(index + 1));
        }
        let Size { width, height } = self.window.size();
        self.bundle_main(main, bundle, Size::new(width, height.div_ceil(rows)))
    }

    fn stencils(&mut self) -> Size {
        if let Some(bundle) = self.bundle {
            return self.stencils_on_bundles(bundle);
        }
        let tile = self.tile.clone().expect("they were fused for it");
        let layout = self.chain.shared_layout(self.kernel.graph);
        let shared = Code::new(glsl!("engine/tile.glsl"))
            .constant("CHANNELS", layout.channels())
            .constant("EXPANDED", expanded(layout))
            .constant("COMPACTED", compacted(layout))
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
        self.kernel.glue(format!("void main() {{ {} {} }}", calls.concat(), self.end_tile()));
        self.window.size().div_ceil(tile.size)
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
        let begins_at_centre = self.chain.stages[index].code.traits.begins_at_centre;
        let centre = if begins_at_centre { format!("{tap}(p)") } else { String::new() };
        self.kernel.glue(format!(
            "{stage}State tf_begin{index}(ivec2 p) {{ return {stage}begin({centre}); }}"
        ));
        let code = template
            .constant("STATE", format_args!("{stage}State"))
            .constant("BEGIN", format_args!("tf_begin{index}"))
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
        let is_data = self.kernel.graph.desc(self.chain.stages[index].output).is_data();
        let keeper = if is_data { "tf_change_all" } else { "tf_keep_alpha" };
        let mut code = code.clone().constant("TF_KEEP_ALPHA", keeper);
        if !code.traits.is_positioned {
            // So that a stage which forgets to say so does not compile.
            code = code.constant("tf_position", "tf_position_is_not_declared");
        }
        self.kernel.add(&prefix, &code);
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
        let is_last = chain.stages[start..].iter().all(|stage| stage.pattern == Pattern::Point);
        let points = chain.stages.iter().enumerate().skip(start);
        for (index, stage) in points.take_while(|it| it.1.pattern == Pattern::Point) {
            let reads_input = |it: &ImageBinding| Some(it.id) == stage.input;
            if chain.stages[index..].iter().any(|later| later.code.images.iter().any(reads_input)) {
                body += &format!("vec4 before{index} = c;\n");
            }
            let layout = |image| graph.desc(image).layout();
            if stage.is_copy() && stage.input.map(layout) == Some(layout(stage.output)) {
                continue;
            }
            let prefix = self.stage(index, &stage.code);
            for beside in stage.code.images.iter().filter(|it| it.usage == ImageUse::SamePixel) {
                let variable = format!("{prefix}{}", beside.name);
                match (start..=index).find(|&at| chain.stages[at].input == Some(beside.id)) {
                    Some(at) => body += &format!("{variable} = before{at};\n"),
                    None => {
                        self.accessors(&format!("{variable}_"), beside.id, Access::Read, is_last);
                        body += &format!("{variable} = {variable}_load(p);\n");
                    }
                }
            }
            if !stage.code.sources.is_empty() {
                body += &format!("c = {prefix}color(c);\n");
            }
            body += &normalise(stage.output);
        }
        let name = points_name(start);
        self.kernel
            .glue(format!("vec4 {name}(vec4 c, ivec2 p) {{\ntf_position = p;\n{body}return c; }}"));
        name
    }
}

fn points_name(start: usize) -> String {
    format!("tf_points{start}")
}
