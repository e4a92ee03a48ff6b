//! What a node needs of each image to make a pixel. Tiles, halos and fusion all go by this.

use super::{Border, Command, Groups, ImageId, ImageUse, Node, Pattern, Reach};

/// The pixels of one image that a node needs, around each pixel of its domain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    pub image: ImageId,
    pub reach: Reach,
    pub border: Border,
}

impl Node {
    /// The image whose pixels it goes through, if it can do a part of them.
    pub fn domain(&self) -> Option<ImageId> {
        match self {
            Self::Stage(stage) => Some(stage.output),
            Self::Command(Command::Dispatch(_, Groups::Local { image, .. })) => Some(*image),
            Self::Command(_) => self.tallied(),
        }
    }

    /// The image whose pixels it adds up.
    pub fn tallied(&self) -> Option<ImageId> {
        match self {
            Self::Command(Command::Dispatch(_, Groups::Tally { image, .. })) => Some(*image),
            _ => None,
        }
    }

    /// One for each image that it uses, but for a domain that it stores.
    pub fn footprints(&self) -> Vec<Footprint> {
        let footprint = |image, (reach, border)| Footprint { image, reach, border };
        match self {
            Self::Stage(stage) => {
                let of_input = match stage.pattern {
                    Pattern::Point => (Reach::halo(0), Border::Clamp),
                    Pattern::Stencil { radius, border } => (Reach::around(radius), border),
                    Pattern::Gather { reach, border } => (reach, border),
                };
                let others = stage.code.images.iter();
                let others =
                    others.map(|it| footprint(it.id, (stage.code.reach(it), Border::Clamp)));
                others.chain(stage.input.map(|input| footprint(input, of_input))).collect()
            }
            Self::Command(Command::Dispatch(kernel, groups)) => {
                let (loaded, stored) = match *groups {
                    Groups::Local { image, halo, .. } => (Reach::around(halo), Some(image)),
                    Groups::Tally { .. } => (Reach::halo(0), None),
                    _ => (Reach::Anywhere, None),
                };
                let reach = |usage| if usage == ImageUse::Load { loaded } else { Reach::Anywhere };
                let border = if kernel.code.traits.wraps { Border::Wrap } else { Border::Mirror };
                let others = kernel.code.images.iter().filter(|it| Some(it.id) != stored);
                others.map(|it| footprint(it.id, (reach(it.usage), border))).collect()
            }
            Self::Command(_) => Vec::new(),
        }
    }
}
