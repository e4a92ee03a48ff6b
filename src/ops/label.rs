//! A mask's regions as numbers: whole, or split where blobs touch.

use super::declare::{Emit, Emitter, OnData, choice, op};
use super::distance::{check_size, squared_distances};
use super::grey::foreground;
use super::threshold::above;
use crate::compute::components::{Components, forest, uint_image};
use crate::compute::ranks::Ranks;
use crate::error::Result;
use crate::ir::{
    Access, Border, BufferRange, Code, Command, Graph, Groups, ImageId, ImageUse, Reach, glsl,
};
use crate::pixels::{Depth, ImageDesc, Layout, Size};

const SHARED: ImageUse = ImageUse::Texels(Access::ReadWrite);
/// Three counts of workgroups, and a word of padding.
const LAUNCH_BYTES: u64 = 16;

choice! {
    /// Which neighbours [`Label`] counts as touching.
    Connectivity {
        /// Those that share a side or a corner.
        Eight = "8",
        /// Those that share a side.
        Four = "4",
    }
}

op! {
    /// Numbers the regions whose grey is above 0, as one band of 32-bit labels.
    ///
    /// It is exactly `scipy.ndimage.label`, whose default connectivity is 4: the background is 0,
    /// and regions count from 1 in the order of their first pixels. It cannot be tiled.
    Label("label", keeps_size) {
        /// With 8, pixels that share only a corner are connected too.
        connectivity: Connectivity = Connectivity::Eight;
    }
}

impl Emit for Label {
    const DATA: OnData = OnData::Grey;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let size = graph.desc(input).size();
        check_size(size)?;
        let components = Components::new(graph, size, self.connectivity == Connectivity::Eight);
        let classifier = foreground(graph, input);
        components.find(graph, classifier);
        let [firsts, labels] = [(); 2].map(|()| components.for_each_node(graph));
        graph.clear(firsts);
        number_trees(graph, size, [firsts, labels], |graph, bind| {
            components.walk(graph, glsl!("components/label.glsl"), bind);
        });
        let code = (components.reading(glsl!("components/paint_labels.glsl")).streaming()).image(
            "labels",
            labels,
            ImageUse::Texels(Access::Read),
        );
        Ok(graph.gather(None, labels_of(size), Reach::halo(0), Border::Clamp, code))
    }
}

op! {
    /// Like `label`, but splits blobs that touch at the necks between them.
    ///
    /// It is scikit-image's `watershed` of the distance to the background, from the centres that
    /// `peak_local_max` finds with `min_distance=spacing` and `exclude_border=False`. Unlike there,
    /// a level ridge has one centre and not a row of them, and a blob with none keeps a label of
    /// its own. It cannot be tiled.
    Watershed("watershed", keeps_size) {
        /// The least distance between two centres, across or down. About a blob's radius suits.
        spacing: u32 = 7 => within(1, 100);
    }
}

impl Emit for Watershed {
    const DATA: OnData = OnData::Grey;

    fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let size = graph.desc(input).size();
        check_size(size)?;
        let to_mask = above(graph, input, 0.0);
        let mask = graph.point_as(input, ImageDesc::new(size, Layout::Grey, Depth::U8), to_mask);
        let heights = squared_distances(graph, mask);
        let [peaks, parents, passes, outlets] = [(); 4].map(|()| uint_image(graph, size));
        let terrain = (forest().then(glsl!("watershed/terrain.glsl")))
            .image("heights", heights, ImageUse::Texels(Access::Read))
            .image("parents", parents, SHARED);
        let basins = terrain.clone().image("passes", passes, SHARED);
        let basins = basins.image("outlets", outlets, SHARED);

        let kernel = |main| {
            basins.clone().then(main).image("peaks", peaks, SHARED).uniform("spacing", self.spacing)
        };
        // At most one pixel in four is a summit, which reads its whole window.
        let search = kernel(glsl!("watershed/peaks.glsl")).reading((self.spacing + 1).pow(2));
        graph.local(search, peaks, Size::new(16, 16), Size::new(self.spacing, self.spacing));
        graph.dispatch(kernel(glsl!("watershed/climb.glsl")), Groups::Covering(size));
        spill(graph, basins.then(glsl!("watershed/spill.glsl")), size);
        // The last round leaves the passes at zero, and the background has no peaks.
        number_trees(graph, size, [passes, peaks], |graph, bind| {
            let code = bind(terrain.clone()).then(glsl!("watershed/label.glsl"));
            graph.dispatch(code, Groups::Covering(size));
        });
        Ok(graph.converted(peaks, labels_of(size)))
    }
}

fn labels_of(size: Size) -> ImageDesc {
    ImageDesc::new(size, Layout::Bands(1), Depth::I32)
}

/// Each round at least halves the basins that can still join another.
fn spill(graph: &mut Graph, code: Code, size: Size) {
    let rounds = size.area().ilog2() + 1;
    let launches = graph.buffer(u64::from(rounds) * LAUNCH_BYTES);
    graph.command(Command::Fill(launches, 0));
    let code = code.storage("Launches", launches, Access::ReadWrite);
    for round in 0..rounds {
        let groups = round.checked_sub(1).map_or(Groups::Covering(size), |before| {
            let offset = u64::from(before) * LAUNCH_BYTES;
            Groups::Indirect(BufferRange { offset, bytes: LAUNCH_BYTES, ..launches })
        });
        for step in 0..3 {
            let code = code.clone().uniform("round_now", round).uniform("step_now", step);
            graph.dispatch(code, groups);
        }
    }
}

/// Stores the label of each node of a forest in `labels`. `walk` records a kernel that calls the
/// `label_node` which its second argument adds. `firsts` is zero at every root.
fn number_trees(
    graph: &mut Graph,
    size: Size,
    [firsts, labels]: [ImageId; 2],
    walk: impl Fn(&mut Graph, &dyn Fn(Code) -> Code),
) {
    let ranks = Ranks::new(graph, size.area() as u32);
    for step in 0..3 {
        if step == 2 {
            ranks.count(graph);
        }
        walk(graph, &|code| {
            (ranks.bind(code).then(glsl!("components/order.glsl")))
                .uniform("step_now", step)
                .image("firsts", firsts, SHARED)
                .uniform("width", size.width)
                .image("labels", labels, SHARED)
        });
    }
}
