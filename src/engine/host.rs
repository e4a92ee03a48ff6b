//! Textures and buffers that pass between a host application and the engine.

use super::{Buffer, Gpu, Image, Item};
use crate::error::Result;
use crate::pixels::{Alpha, ImageDesc, Origin};

impl Gpu {
    /// An image that is level 0 of the host's `GL_TEXTURE_2D`, which stays the host's to delete.
    /// Wrap it again once its size or its format has changed.
    ///
    /// One channel is grey, and two are grey and alpha. Samples are taken as they are stored,
    /// with no swizzle and no sRGB decoding. What OpenGL draws is [`Origin::BottomLeft`].
    ///
    /// A depth texture is one band of float data, and a `GL_TEXTURE_2D_MULTISAMPLE` is resolved
    /// whenever it is read. Neither can be written.
    pub fn wrap_texture(&self, name: u32, origin: Origin, alpha: Alpha) -> Result<Image> {
        let (texture, layout) = self.enter()?.borrow_texture(name)?;
        let desc = ImageDesc::new(texture.size, layout, texture.format.depth).with_origin(origin);
        Ok(self.image_of(self.runtime.hold_texture(texture), desc.with_alpha(alpha)))
    }

    /// A buffer over as many whole items as the host's buffer object holds. That stays the host's
    /// to delete, and must not be mapped while it is used, unless persistently.
    pub fn wrap_buffer<T: Item>(&self, name: u32) -> Result<Buffer<T>> {
        let object = self.enter()?.borrow_buffer(name)?;
        match (object.bytes as usize).checked_div(size_of::<T>()).unwrap_or(0) {
            0 => self.buffer(0),
            len => Buffer::over(self, len, |_| Ok(self.runtime.hold_buffer(object))),
        }
    }
}

impl<T> Buffer<T> {
    /// The name of its buffer object, for the host to draw from or bind for as long as this lives.
    /// The object may be larger than the items.
    pub fn gl_buffer(&self) -> u32 {
        self.memory.gpu.runtime.gl.keep_current();
        self.memory.object.share()
    }
}

impl Image {
    /// The name of its `GL_TEXTURE_2D`, for the host to sample, attach or read for as long as
    /// the image lives. Grey is in red, and grey with alpha in red and green.
    pub fn gl_texture(&self) -> u32 {
        self.gpu.runtime.gl.keep_current();
        self.texture.share()
    }
}
