//! A run of stages that one kernel can do, and the rules for what may join it.

use super::access::takes_tiles;
use super::bundle::{Blocks, Bundle, NARROW_TEXEL_BYTES};
use super::tile::Tile;
use crate::ir::{Border, Graph, ImageId, ImageUse, Pattern, Stage, Uniform};
use crate::pixels::{Layout, Rect, Size};

// OpenGL 4.3 guarantees 512 uniform components, and 8 images and storage blocks together.
// These leave room for the kernel's own input and output.
const MOST_UNIFORM_COMPONENTS: usize = 480;
const MOST_BINDINGS: usize = 6;
// Longer kernels take long to compile and save next to nothing.
const MOST_STAGES: usize = 64;
/// Stages before a stencil or a gather are repeated for each read.
const MOST_STAGES_BEFORE_READS: usize = 24;

/// Each stage reads the one before it. There is one gather, or any stencils, or neither.
#[derive(Debug)]
pub(super) struct Chain<'g> {
    pub stages: Vec<&'g Stage>,
    labels: Vec<&'static str>,
}

impl<'g> Chain<'g> {
    pub fn new(label: &'static str, stage: &'g Stage) -> Self {
        Self { stages: vec![stage], labels: vec![label] }
    }

    pub fn push(&mut self, label: &'static str, stage: &'g Stage) {
        self.stages.push(stage);
        self.labels.push(label);
    }

    pub fn input(&self) -> Option<ImageId> {
        self.stages[0].input
    }

    pub fn output(&self) -> ImageId {
        self.stages[self.stages.len() - 1].output
    }

    pub fn label(&self) -> String {
        let mut labels = self.labels.clone();
        labels.retain(|label| !label.is_empty());
        labels.dedup();
        if labels.is_empty() { "copy".to_owned() } else { labels.join(" + ") }
    }

    pub fn stencil_radii(&self) -> Vec<Size> {
        let radius = |stage: &&Stage| match stage.pattern {
            Pattern::Stencil { radius, .. } => Some(radius),
            _ => None,
        };
        self.stages.iter().filter_map(radius).collect()
    }

    pub fn reads_a_pixel(&self) -> u64 {
        let windows = self.stencil_radii().into_iter().map(|it| Size::new(1, 1).grown(it).area());
        1 + self.stages.iter().map(|it| u64::from(it.code.traits.reads)).chain(windows).sum::<u64>()
    }

    /// The part of the output that it makes: all that memory holds, but for the copy of a strip.
    pub fn window(&self, graph: &Graph) -> Rect {
        let window = graph.slot(self.output()).window;
        let source =
            self.input().filter(|_| self.has_only_points()).map(|it| graph.slot(it).window);
        source.filter(|source| source.height < window.height).unwrap_or(window)
    }

    /// What an invocation makes, if the kernel moves a frame in bundles.
    pub fn bundle(&self, graph: &Graph) -> Option<Bundle> {
        if let Some(bundle) = self.stencil_bundle(graph, self.output()) {
            return Some(bundle);
        }
        if let Some(blocks) = self.blocks(graph) {
            return Some(blocks.written);
        }
        let output = graph.slot(self.output());
        let input = self.input().filter(|_| self.has_only_points()).map(|it| graph.slot(it));
        let read = input.and_then(Bundle::of).filter(|it| it.window == self.window(graph));
        let loops = self.stages.iter().copied().any(has_loop);
        let tuning = &graph.device.tuning;
        match (Bundle::of(output), input.filter(|_| read.is_some())) {
            (Some(written), Some(input)) => Some(written.widened(tuning, [input, output])),
            _ if takes_tiles(graph, self.output()) => None,
            // A GPU is slow to store texels that are not side by side.
            (None, _) if tuning.fetch && self.has_narrow_input(graph) => None,
            (None, _) => read.filter(|_| !(loops && tuning.loops_are_capped)),
            (written, _) => written,
        }
    }

    /// The bundle of a kernel whose small stencils run in registers, from a frame to `output`.
    pub fn stencil_bundle(&self, graph: &Graph, output: ImageId) -> Option<Bundle> {
        let (input, output) = (graph.slot(self.input()?), graph.slot(output));
        let (tuning, radii) = (&graph.device.tuning, self.stencil_radii());
        let is_stencil = |stage: &&Stage| matches!(stage.pattern, Pattern::Stencil { .. });
        let last = self.stages.iter().rposition(is_stencil)?;
        let largest = radii.iter().map(|radius| radius.width.max(radius.height)).max()?;
        // With three channels, a separable filter is faster in a tile.
        let suits_two = self.finds_its_border_ready(last) && input.desc.layout().channels() != 3;
        let suits = (radii.len() == 1 || suits_two)
            && largest <= tuning.bundle_radius * radii.len() as u32
            && !self.has_large_states()
            // The input is bound twice.
            && self.stages.iter().copied().map(bindings).sum::<usize>() < MOST_BINDINGS;
        Bundle::of_rows(tuning, input, output).filter(|_| suits && tuning.fetch)
    }

    /// The bundles of a kernel that averages blocks from one frame to another.
    pub fn blocks(&self, graph: &Graph) -> Option<Blocks> {
        let block = self.stages.iter().find_map(|stage| stage.code.traits.averages)?;
        Blocks::new(
            &graph.device.tuning,
            block,
            graph.slot(self.input()?),
            graph.slot(self.output()),
        )
    }

    /// What a workgroup makes, if the kernel has stencils.
    pub fn tile(&self, graph: &Graph) -> Option<Tile> {
        match self.stencil_radii()[..] {
            [] => None,
            [radius] if self.has_large_states() => {
                Some(Tile::of_large_states(&graph.device, radius))
            }
            [radius] => Some(Tile::lone(&graph.device, radius, self.has_narrow_input(graph))),
            ref radii => self.fused_tile(graph, radii),
        }
    }

    fn fused_tile(&self, graph: &Graph, radii: &[Size]) -> Option<Tile> {
        let size = graph.desc(self.output()).size();
        Tile::fused(&graph.device, radii, self.has_narrow_input(graph), size)
    }

    /// The channels that its stencils hand on through shared memory.
    pub fn shared_layout(&self, graph: &Graph) -> Layout {
        let stencils =
            self.stages.iter().filter(|it| matches!(it.pattern, Pattern::Stencil { .. }));
        let layouts = stencils.skip(1).filter_map(|it| Some(graph.desc(it.input?).layout()));
        let common = layouts.reduce(|a, b| if a == b { a } else { Layout::Rgba });
        // Three floats are slower to reach than four, but leave room for a tile of the frame.
        let most = if takes_tiles(graph, self.output()) { 3 } else { 2 };
        common.filter(|layout| layout.channels() <= most).unwrap_or(Layout::Rgba)
    }

    pub fn has_narrow_input(&self, graph: &Graph) -> bool {
        self.input().is_some_and(|input| graph.slot(input).format.bytes() <= NARROW_TEXEL_BYTES)
    }

    pub fn reads_frame(&self, graph: &Graph) -> bool {
        self.input().is_some_and(|input| graph.slot(input).frame().is_some())
    }

    fn has_large_states(&self) -> bool {
        self.stages.iter().any(|stage| stage.code.traits.begins_at_centre)
    }

    fn has_only_points(&self) -> bool {
        self.stages.iter().all(|stage| stage.pattern == Pattern::Point)
    }

    pub fn accepts(&self, graph: &Graph, next: &Stage) -> bool {
        let all = || self.stages.iter().copied().chain([next]);
        let fits = self.stages.len() < MOST_STAGES
            && all().map(uniform_components).sum::<usize>() <= MOST_UNIFORM_COMPONENTS
            && all().map(bindings).sum::<usize>() <= MOST_BINDINGS;
        let mut radii = self.stencil_radii();
        // Where turns are capped, those of all fused loops, at all pixels of an invocation, add up.
        let is_capped = graph.device.tuning.loops_are_capped;
        let loops_fit =
            |stage: &Stage| !(is_capped && stage.pattern == Pattern::Point && has_loop(stage));
        fits && match next.pattern {
            Pattern::Point if graph.slot(next.output).frame().is_some() && !radii.is_empty() => {
                // Fused stencils in colour leave little shared memory for a tile of the frame. Those
                // that read a frame are small, and still gain by it.
                let gains = radii.len() == 1
                    || graph.desc(next.output).layout().channels() <= 2
                    || self.reads_frame(graph);
                self.stencil_bundle(graph, next.output).is_some()
                    || gains && takes_tiles(graph, next.output)
            }
            // An invocation then makes several pixels: a bundle, or its share of a tile.
            Pattern::Point if graph.slot(next.output).frame().is_some() => all().all(|stage| {
                let repeats = stage.pattern == Pattern::Point || stage.code.traits.streams;
                let stores_rows = takes_tiles(graph, next.output)
                    || Bundle::of(graph.slot(next.output)).is_some_and(Bundle::fills_rows);
                repeats && !(is_capped && has_loop(stage))
                    || stage.code.traits.cooperates && stores_rows
            }),
            Pattern::Point if radii.is_empty() => {
                loops_fit(next) || !self.stages.iter().copied().any(has_loop)
            }
            Pattern::Point => loops_fit(next),
            _ if self.has_only_points() => {
                self.stages.len() <= MOST_STAGES_BEFORE_READS && all().all(loops_fit)
            }
            // A wrapped border lies in another workgroup's tile.
            Pattern::Stencil { radius, border } if border != Border::Wrap && !radii.is_empty() => {
                radii.push(radius);
                !all().any(|stage| stage.code.traits.begins_at_centre)
                    && self.fused_tile(graph, &radii).is_some()
            }
            _ => false,
        }
    }

    /// Whether the stencil at `index` finds its border ready in the tile. The second half of a
    /// separable filter does: beyond the edge, the first half has filtered the same lines again.
    pub fn finds_its_border_ready(&self, index: usize) -> bool {
        use Pattern::{Point, Stencil};
        let patterns = self.stages[..=index].iter().map(|stage| stage.pattern);
        match patterns.skip_while(|&pattern| pattern == Point).collect::<Vec<_>>()[..] {
            [Stencil { radius: down, border }, Stencil { radius: across, border: next }] => {
                down.width == 0 && across.height == 0 && border == next && border != Border::Zero
            }
            _ => false,
        }
    }

    /// Whether `image` is still in a register when the stage at `index` runs.
    pub fn holds(&self, image: ImageId, index: usize) -> bool {
        let mut points =
            self.stages[..=index].iter().rev().take_while(|it| it.pattern == Pattern::Point);
        points.any(|stage| stage.input == Some(image))
    }

    /// The images that must be in memory for this chain, besides its input.
    pub fn side_reads(&self) -> impl Iterator<Item = ImageId> {
        self.stages.iter().enumerate().flat_map(move |(index, stage)| {
            let images = stage.code.images.iter();
            images
                .filter(move |it| !(it.usage == ImageUse::SamePixel && self.holds(it.id, index)))
                .map(|binding| binding.id)
        })
    }
}

fn bindings(stage: &Stage) -> usize {
    stage.code.images.len() + stage.code.buffers.len()
}

fn uniform_components(stage: &Stage) -> usize {
    let components = |uniform: &Uniform| match uniform {
        Uniform::Numbers(numbers) => numbers.len().next_multiple_of(4),
        _ => 4,
    };
    stage.code.uniforms.iter().map(|it| components(&it.1)).sum::<usize>()
        + 12 * stage.code.images.len()
}

fn has_loop(stage: &Stage) -> bool {
    let traits = stage.code.traits;
    traits.loops || matches!(stage.pattern, Pattern::Gather { .. }) && !traits.streams
}
