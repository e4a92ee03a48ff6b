//! Whole frames between buffer objects and textures.

use super::transfer::seen_from;
use super::{Runtime, Slices};
use crate::compute::frames::{pack_frame, unpack_frame};
use crate::error::Result;
use crate::gl::{Buffer, Current, Texture};
use crate::ir::{BufferRange, Graph, ImageId};
use crate::pixels::{FrameDesc, ImageDesc};

/// A frame, and where it starts in a buffer that has room for it.
#[derive(Clone, Copy)]
pub(crate) struct Framed<'a> {
    pub buffer: &'a Buffer,
    pub offset: u64,
    pub frame: FrameDesc,
}

impl Runtime {
    /// Fills `texture`, which `stored` describes.
    pub fn unpack_frame(
        &self,
        gl: &Current,
        from: Framed,
        texture: &Texture,
        stored: ImageDesc,
    ) -> Result<()> {
        let (mut graph, buffer, image) = self.frame_graph("upload", from, stored)?;
        unpack_frame(&mut graph, buffer, from.frame, image);
        self.run_once(gl, graph, &Slices(&[texture], &[from.buffer]))
    }

    /// Fills a frame from `texture`, which `stored` describes.
    pub fn pack_frame(
        &self,
        gl: &Current,
        texture: &Texture,
        stored: ImageDesc,
        to: Framed,
    ) -> Result<()> {
        let (mut graph, buffer, image) = self.frame_graph("download", to, stored)?;
        pack_frame(&mut graph, image, buffer, to.frame.writable()?);
        self.run_once(gl, graph, &Slices(&[texture], &[to.buffer]))
    }

    fn frame_graph(
        &self,
        label: &'static str,
        Framed { buffer, offset, frame }: Framed,
        stored: ImageDesc,
    ) -> Result<(Graph, BufferRange, ImageId)> {
        let mut graph = self.graph(label);
        let whole = graph.external_buffer(0, buffer.bytes);
        let image = graph.external_image(0, seen_from(frame.image(), stored)?);
        Ok((graph, BufferRange { offset, bytes: frame.least_bytes(), ..whole }, image))
    }
}
