//! The planner's result, and the order of its steps.

use std::convert::Infallible;

use super::barrier::place_barriers;
use super::builder::ShaderBuilder;
use super::fuse::{Unit, fuse};
use super::{codegen, prune, storage};
use crate::ir::{
    Barrier, BufferBinding, BufferSlot, Command, Graph, Groups, ImageBinding, ImageSlot, Name,
    Uniform,
};
use crate::shader::Recipe;

/// Passes in order. Each of its images and buffers is one texture or buffer object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    pub passes: Vec<Pass>,
    pub images: Vec<ImageSlot>,
    pub buffers: Vec<BufferSlot>,
}

#[derive(Clone, Debug)]
pub(crate) struct Pass {
    pub label: String,
    /// Issued before the command.
    pub barrier: Barrier,
    pub command: Command<Dispatch>,
}

/// A program and its arguments, under the names that the assembled text gives them.
/// Its images are bound only as `Texels`, `Declared`, `Sampler` or `Unit`.
#[derive(Clone, Debug)]
pub(crate) struct Dispatch {
    pub recipe: Recipe,
    pub uniforms: Vec<(Name, Uniform)>,
    pub images: Vec<ImageBinding>,
    pub buffers: Vec<BufferBinding>,
}

impl Schedule {
    pub fn new(mut graph: Graph) -> Self {
        prune::drop_unused(&mut graph);
        prune::drop_final_copies(&mut graph);
        let passes = fuse(&graph).iter().map(|unit| pass_for(&graph, unit)).collect();
        let mut schedule = Self { passes, images: graph.images, buffers: graph.buffers };
        storage::share_memory(&mut schedule);
        place_barriers(&mut schedule.passes);
        schedule
    }
}

fn pass_for(graph: &Graph, unit: &Unit) -> Pass {
    let (label, command) = match *unit {
        Unit::Chain(ref chain) => (chain.label(), codegen::dispatch_for(graph, chain)),
        Unit::Command(label, command) => {
            let Ok(mut command) =
                command.try_map(|it| Ok::<_, Infallible>(ShaderBuilder::whole(graph, it)));
            if let Command::Dispatch(dispatch, groups) = &mut command
                && let Groups::Over { image, pixels, .. } = *groups
            {
                let window = graph.slot(image).window;
                let corners = [[window.x, window.y], window.last()].concat();
                let corners = Uniform::Numbers(corners.into_iter().map(f64::from).collect());
                dispatch.uniforms.push(("tf_window".into(), corners));
                *groups = window.size().div_ceil(pixels).into();
            }
            (label.to_owned(), command)
        }
    };
    Pass { label, barrier: Barrier::NONE, command }
}
