//! The order of the planner's steps.

use super::barrier::place_barriers;
use super::builder::ShaderBuilder;
use super::fuse::{Unit, fuse};
use super::{Pass, Schedule, codegen, frames, prune, storage};
use crate::ir::{Barrier, Command, Graph};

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
        Unit::Command(label, &Command::Dispatch(ref kernel, groups)) => {
            (label.to_owned(), ShaderBuilder::whole(graph, kernel, groups))
        }
        Unit::Command(label, &Command::Fill(range, word)) => {
            (label.to_owned(), Command::Fill(range, word))
        }
        Unit::Command(label, &Command::Copy { from, to }) => {
            (label.to_owned(), Command::Copy { from, to })
        }
    };
    Pass { label, barrier: Barrier::NONE, command }
}
