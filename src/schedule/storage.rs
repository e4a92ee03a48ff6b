//! Lets temporaries whose lives do not overlap share a texture or a buffer.

use std::collections::HashMap;

use super::{Pass, Schedule};
use crate::ir::{BufferRole, Command, Groups, ImageRole};

pub(super) fn share_memory(schedule: &mut Schedule) {
    let Schedule { passes, images, buffers } = schedule;
    // Both halves of a history must exist, even if one is never touched.
    let histories = images.iter().enumerate().filter_map(|(index, slot)| {
        matches!(slot.role, ImageRole::Previous(_) | ImageRole::Next(_)).then_some(index)
    });
    let histories: Vec<usize> = histories.collect();
    *images = renumber(passes, image_indices, images, &histories, |free, wanted| {
        [free.role, wanted.role] == [ImageRole::Temporary; 2]
            && (free.format, free.window.size()) == (wanted.format, wanted.window.size())
    });
    *buffers = renumber(passes, buffer_indices, buffers, &[], |free, wanted| {
        [&free.role, &wanted.role] == [&BufferRole::Temporary; 2] && free.bytes >= wanted.bytes
    });
}

/// Points the passes at a new, shorter list of slots, and returns it.
fn renumber<Slot: Clone>(
    passes: &mut [Pass],
    indices: fn(&mut Pass) -> Vec<&mut usize>,
    slots: &[Slot],
    always_kept: &[usize],
    can_serve: impl Fn(&Slot, &Slot) -> bool,
) -> Vec<Slot> {
    let mut last_use = HashMap::new();
    for (time, pass) in passes.iter_mut().enumerate() {
        last_use.extend(indices(pass).into_iter().map(|index| (*index, time)));
    }
    let mut kept: Vec<(Slot, usize)> =
        always_kept.iter().map(|&index| (slots[index].clone(), usize::MAX)).collect();
    let mut homes: HashMap<usize, usize> = always_kept.iter().copied().zip(0..).collect();
    for (time, pass) in passes.iter_mut().enumerate() {
        for index in indices(pass) {
            let (wanted, busy_until) = (&slots[*index], last_use[index]);
            *index = *homes.entry(*index).or_insert_with(|| {
                let free = kept.iter().position(|it| it.1 < time && can_serve(&it.0, wanted));
                let home = free.unwrap_or_else(|| {
                    kept.push((wanted.clone(), 0));
                    kept.len() - 1
                });
                kept[home].1 = busy_until;
                home
            });
        }
    }
    kept.into_iter().map(|(slot, _)| slot).collect()
}

fn image_indices(pass: &mut Pass) -> Vec<&mut usize> {
    match &mut pass.command {
        Command::Dispatch(dispatch, _) => {
            dispatch.images.iter_mut().map(|it| &mut it.id.0).collect()
        }
        Command::Fill(..) | Command::Copy { .. } => Vec::new(),
    }
}

fn buffer_indices(pass: &mut Pass) -> Vec<&mut usize> {
    match &mut pass.command {
        Command::Dispatch(dispatch, groups) => {
            let indirect = if let Groups::Indirect(range) = groups { Some(range) } else { None };
            let bound = dispatch.buffers.iter_mut().map(|binding| &mut binding.range);
            bound.chain(indirect).map(|range| &mut range.id.0).collect()
        }
        Command::Fill(range, _) => vec![&mut range.id.0],
        Command::Copy { from, to } => vec![&mut from.id.0, &mut to.id.0],
    }
}
