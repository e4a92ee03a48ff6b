//! The order of the planner's steps.

use std::convert::Infallible;

use super::barrier::place_barriers;
use super::builder::ShaderBuilder;
use super::fuse::{Unit, fuse};
use super::{Pass, Schedule, codegen, frames, prune, storage};
use crate::ir::{Barrier, Command, Graph, Groups};

impl Schedule {
    pub fn new(mut graph: Graph) -> Self {
        prune::drop_unused(&mut graph);
        frames::add_staging(&mut graph);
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
            let over = match *command {
                Command::Dispatch(_, Groups::Local { image, pixels, .. })
                | Command::Dispatch(_, Groups::Tally { image, pixels }) => {
                    Some((graph.slot(image).window, pixels))
                }
                _ => None,
            };
            let window = over.map(|(window, _)| window);
            let Ok(mut command) =
                command.try_map(|it| Ok::<_, Infallible>(ShaderBuilder::whole(graph, it, window)));
            if let (Command::Dispatch(_, groups), Some((window, pixels))) = (&mut command, over) {
                *groups = window.size().div_ceil(pixels).into();
            }
            (label.to_owned(), command)
        }
    };
    Pass { label, barrier: Barrier::NONE, command }
}
