//! Derives each pass's barrier from what earlier passes did to the memory that it touches.
//! A run ends with a full barrier, so every run starts with nothing pending.

use std::collections::HashMap;

use super::passes::{Pass, Touch};
use crate::ir::{Barrier, Command, Resource};

/// What shaders did to a resource, as the barrier bits issued since. `None` if they did nothing.
#[derive(Default)]
struct Pending {
    since_write: Option<Barrier>,
    since_read: Option<Barrier>,
}

pub(super) fn place_barriers(passes: &mut [Pass]) {
    let mut resources: HashMap<Resource, Pending> = HashMap::new();
    for pass in passes {
        let touches = pass.touches();
        for &Touch { resource, access, path, .. } in &touches {
            let pending = resources.entry(resource).or_default();
            let is_unordered = |since: Option<Barrier>| since.is_some_and(|it| !it.contains(path));
            if is_unordered(pending.since_write)
                || access.writes() && is_unordered(pending.since_read)
            {
                pass.barrier |= path;
                if matches!(resource, Resource::Image(_)) {
                    pass.barrier |= Barrier::IMAGE_ACCESS;
                }
            }
        }
        for pending in resources.values_mut() {
            for since in [&mut pending.since_write, &mut pending.since_read].into_iter().flatten() {
                *since |= pass.barrier;
            }
        }
        // OpenGL itself orders fills and copies before whatever follows them.
        if matches!(pass.command, Command::Dispatch(..)) {
            for Touch { resource, access, .. } in touches {
                let pending = resources.entry(resource).or_default();
                if access.reads() {
                    pending.since_read = Some(Barrier::NONE);
                }
                if access.writes() {
                    pending.since_write = Some(Barrier::NONE);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::ir::{Access, Barrier, Code, Command, Device, Graph, Groups, ImageUse};
    use crate::pixels::{Depth, ImageDesc, Layout, Size};
    use crate::schedule::Schedule;

    const ONE: Groups = Groups::Count([1; 3]);

    fn barriers(graph: Graph) -> Vec<Barrier> {
        Schedule::new(graph).passes.iter().map(|pass| pass.barrier).collect()
    }

    #[test]
    fn each_reader_of_a_buffer_gets_the_bit_of_its_own_path_once() {
        let mut graph = Graph::new(Device::GUARANTEED, "");
        let data = graph.buffer(16);
        let results = [0, 1, 2, 3, 4].map(|index| graph.external_buffer(index, 16));
        let to = |index: usize| Code::default().storage("Result", results[index], Access::Write);
        graph.command(Command::Fill(data, 0));
        graph.dispatch(Code::default().storage("Data", data, Access::ReadWrite), ONE);
        graph.dispatch(to(0).storage("Data", data, Access::Read), ONE);
        graph.dispatch(to(1).storage("Data", data, Access::Read), ONE);
        graph.dispatch(to(2).table("Data", data), ONE);
        graph.dispatch(to(3), Groups::Indirect(data));
        graph.command(Command::Copy { from: data, to: results[4] });
        let none = Barrier::NONE;
        let expected = [
            none,
            none,
            Barrier::STORAGE,
            none,
            Barrier::UNIFORM,
            Barrier::COMMAND,
            Barrier::BUFFER_UPDATE,
        ];
        assert_eq!(barriers(graph), expected);
    }

    #[test]
    fn writing_an_image_that_was_just_read_needs_a_barrier() {
        let mut graph = Graph::new(Device::GUARANTEED, "");
        let desc = ImageDesc::new(Size::new(1, 1), Layout::Rgba, Depth::F32);
        let [read, written] = [0, 1].map(|index| graph.external_image(index, desc));
        let copy =
            Code::default().image("a", read, ImageUse::Load).image("b", written, ImageUse::Store);
        graph.dispatch(copy, ONE);
        graph.dispatch(Code::default().image("a", read, ImageUse::Store), ONE);
        assert_eq!(barriers(graph), [Barrier::NONE, Barrier::IMAGE_ACCESS]);
    }
}
