//! The least and the greatest pixel nearby.

use super::declare::{Emit, Emitter, OnData, choice, op};
use super::fold::Fold;
use crate::error::Result;
use crate::ir::{Border, ImageId};

choice! {
    /// Which pixels count as within a radius.
    Footprint {
        /// Those up to the radius away on each axis.
        Square = "square",
        /// Those with x² + y² ≤ radius².
        Disk = "disk",
    }
}

/// Declares an op that applies these folds in turn.
macro_rules! morphology {
    ($(#[doc = $doc:literal])* $Op:ident($name:literal) = $($fold:ident),+) => {
        op! {
            $(#[doc = $doc])*
            ///
            /// Each channel is treated alone, alpha too. OpenCV's default border gives the same
            /// result as `clamp`, and its `MORPH_ELLIPSE` is a little fuller than `disk`.
            $Op($name, keeps_size) {
                /// How far it reads.
                radius: u32 = 1 => within(0, 1000);
                /// A square, or the disk x² + y² ≤ radius².
                shape: Footprint = Footprint::Square;
                /// What lies beyond the edge.
                border: Border = Border::Clamp;
            }
        }

        impl Emit for $Op {
            const DATA: OnData = OnData::Bands;

            fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
                [$(Fold::$fold),+].into_iter().try_fold(input, |image, fold| match self.shape {
                    Footprint::Square => Ok(fold.square(graph, image, self.radius, self.border)),
                    Footprint::Disk => fold.disk(graph, image, self.radius, self.border),
                })
            }
        }
    };
}

morphology! {
    /// The least value nearby, so that dark areas grow.
    Erode("erode") = Least
}

morphology! {
    /// The greatest value nearby, so that light areas grow.
    Dilate("dilate") = Greatest
}

morphology! {
    /// `erode` and then `dilate`, which removes small light specks.
    Open("open") = Least, Greatest
}

morphology! {
    /// `dilate` and then `erode`, which fills small dark holes.
    Close("close") = Greatest, Least
}
