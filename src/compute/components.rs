//! The connected components of a mask, by union-find in a fixed number of dispatches.
//!
//! The mask takes a bit a pixel. Within a word of it, components are found by bit arithmetic, so
//! the forest has a node for each piece of a word, not for each pixel.

use crate::ir::{Access, Code, Graph, Groups, ImageId, ImageUse, Source, TexelFormat, glsl};
use crate::pixels::{Depth, ImageDesc, Layout, Size};

/// The pixels of one word of the mask.
pub(crate) const WORD: Size = Size::new(8, 4);
/// Twice as many fit where corners do not connect.
const MOST_PIECES_A_WORD: u32 = 8;

/// A temporary of one `uint` a pixel.
pub(crate) fn uint_image(graph: &mut Graph, size: Size) -> ImageId {
    let desc = ImageDesc::new(size, Layout::Bands(1), Depth::U32);
    graph.scratch(desc, TexelFormat::holding(desc))
}

#[derive(Clone, Copy)]
pub(crate) struct Components {
    words: Size,
    corners_connect: bool,
    pub mask: ImageId,
    /// A texel for each node.
    pub parents: ImageId,
}

impl Components {
    /// The images for a mask of this size, still undefined.
    pub fn new(graph: &mut Graph, size: Size, corners_connect: bool) -> Self {
        let words = size.div_ceil(WORD);
        let layers = if corners_connect { 1 } else { 2 };
        let nodes = Size::new(words.width * MOST_PIECES_A_WORD, words.height * layers);
        Self {
            words,
            corners_connect,
            mask: uint_image(graph, words),
            parents: uint_image(graph, nodes),
        }
    }

    /// A temporary of one `uint` for each node.
    pub fn for_each_node(self, graph: &mut Graph) -> ImageId {
        let nodes = graph.desc(self.parents).size();
        uint_image(graph, nodes)
    }

    /// Makes the mask, and unites all that is connected in it. `classifier` defines
    /// `uvec2 classify(ivec2 corner)`: a word's pixels, and those of them that are anchored.
    pub fn find(self, graph: &mut Graph, mut classifier: Code) {
        classifier.sources.splice(0..0, nodes_and_pieces().sources);
        let plant = classifier.then(glsl!("components/plant.glsl"));
        self.dispatch(graph, plant, Access::Write, Access::Write);
        self.walk(graph, glsl!("components/merge.glsl"), |code| code);
    }

    /// Clears the components that have no anchored pixel.
    pub fn keep_anchored(self, graph: &mut Graph) {
        let code = with_pieces(forest()).then(glsl!("components/keep_anchored.glsl"));
        self.dispatch(graph, code, Access::ReadWrite, Access::ReadWrite);
    }

    /// A per-pixel stage that gives 1 where the mask is set, and 0 elsewhere.
    pub fn paint(self) -> Code {
        self.reading(glsl!("components/paint.glsl")).positioned()
    }

    /// A stage that may use the mask, its pieces and their nodes.
    pub fn reading(self, stage: Source) -> Code {
        (nodes_and_pieces().then(stage))
            .flag("CORNERS", self.corners_connect)
            .vector("words", [self.words.width, self.words.height])
            .image("mask", self.mask, ImageUse::Texels(Access::Read))
    }

    /// Runs `main` with an invocation for each word. It may use the mask and the forest.
    pub fn walk(self, graph: &mut Graph, main: Source, bind: impl FnOnce(Code) -> Code) {
        self.dispatch(
            graph,
            bind(with_pieces(forest())).then(main),
            Access::Read,
            Access::ReadWrite,
        );
    }

    fn dispatch(self, graph: &mut Graph, code: Code, mask: Access, parents: Access) {
        let code = code
            .flag("CORNERS", self.corners_connect)
            .vector("words", [self.words.width, self.words.height])
            .image("mask", self.mask, ImageUse::Texels(mask))
            .image("parents", self.parents, ImageUse::Texels(parents));
        graph.dispatch(code, Groups::Covering(self.words));
    }
}

fn with_pieces(code: Code) -> Code {
    code.then(glsl!("components/words.glsl")).then(glsl!("components/pieces.glsl"))
}

fn nodes_and_pieces() -> Code {
    with_pieces(Code::new(glsl!("components/nodes.glsl")))
}

/// `root_of` and `unite`, for a forest in the image `parents`.
pub(crate) fn forest() -> Code {
    Code::new(glsl!("components/nodes.glsl")).then(glsl!("components/forest.glsl"))
}
