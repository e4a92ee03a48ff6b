//! Images as textures that egui can draw, and single pixels of them.
#![allow(unsafe_code)]

use std::num::NonZeroU32;

use egui::TextureId;
use egui_glow::Painter;
use egui_glow::glow::{self, HasContext};
use texelflow::ops::Clamp;
use texelflow::{Alpha, Bindings, Gpu, Image, ImageDesc, Origin, Pipeline, Plan};

use crate::failure::{Failure, Outcome};

/// An image in 8 bits, premultiplied, with mipmaps so that it can be drawn small.
pub struct Screen {
    pub id: TextureId,
    /// What it is a picture of.
    pub source: ImageDesc,
    texture: glow::Texture,
    wrapped: Image,
    conversion: Plan,
}

impl Screen {
    /// Puts `image` on the screen in `slot`, or on a new one if it does not fit that.
    pub fn show(
        slot: &mut Option<Self>,
        gpu: &Gpu,
        painter: &mut Painter,
        image: &Image,
    ) -> Outcome {
        if let Some(unfit) = slot.take_if(|screen| screen.source != image.desc()) {
            painter.free_texture(unfit.id);
        }
        let screen = match slot {
            Some(screen) => screen,
            None => slot.insert(Self::new(gpu, painter, image.desc())?),
        };
        screen.conversion.run(&Bindings::new(image, &screen.wrapped))?;
        // SAFETY: the window's context is current.
        unsafe {
            painter.gl().bind_texture(glow::TEXTURE_2D, Some(screen.texture));
            painter.gl().generate_mipmap(glow::TEXTURE_2D);
        }
        Ok(())
    }

    fn new(gpu: &Gpu, painter: &mut Painter, source: ImageDesc) -> Outcome<Self> {
        let (gl, size) = (painter.gl(), source.size());
        let levels = size.width.max(size.height).ilog2() as i32 + 1;
        // SAFETY: the window's context is current.
        let texture = unsafe {
            let texture = gl.create_texture().map_err(Failure::Work)?;
            gl.bind_texture(glow::TEXTURE_2D, Some(texture));
            gl.tex_storage_2d(
                glow::TEXTURE_2D,
                levels,
                glow::RGBA8,
                size.width as i32,
                size.height as i32,
            );
            for (parameter, value) in [
                (glow::TEXTURE_MIN_FILTER, glow::LINEAR_MIPMAP_LINEAR),
                (glow::TEXTURE_MAG_FILTER, glow::NEAREST),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, parameter, value as i32);
            }
            texture
        };
        let wrapped = gpu.wrap_texture(texture.0.get(), Origin::TopLeft, Alpha::Premultiplied)?;
        let conversion =
            gpu.plan(&Pipeline::new().then(Clamp), &[("in", source)], wrapped.desc())?;
        Ok(Self {
            id: painter.register_native_texture(texture),
            source,
            texture,
            wrapped,
            conversion,
        })
    }
}

/// The channels of one pixel. None if it lies outside.
pub fn read_pixel(gl: &glow::Context, image: &Image, [x, y]: [u32; 2]) -> Vec<f32> {
    let desc = image.desc();
    if x >= desc.size().width || y >= desc.size().height {
        return Vec::new();
    }
    let mut texel = [0.0_f32; 4];
    let texture = NonZeroU32::new(image.gl_texture()).map(glow::NativeTexture);
    // SAFETY: the window's context is current, and `texel` has room for four floats.
    unsafe {
        let Ok(framebuffer) = gl.create_framebuffer() else { return Vec::new() };
        let target = glow::READ_FRAMEBUFFER;
        gl.bind_framebuffer(target, Some(framebuffer));
        gl.framebuffer_texture_2d(target, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, texture, 0);
        let room = glow::PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut texel)));
        gl.read_pixels(x as i32, y as i32, 1, 1, glow::RGBA, glow::FLOAT, room);
        gl.delete_framebuffer(framebuffer);
    }
    texel[..desc.layout().channels()].to_vec()
}
