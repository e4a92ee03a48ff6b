//! Images as textures that egui can draw, and single pixels of them.
#![allow(unsafe_code)]

use std::num::NonZeroU32;

use egui::TextureId;
use egui_glow::Painter;
use egui_glow::glow::{self, HasContext};
use texelflow::ops::{Clamp, Levels};
use texelflow::{Alpha, Bindings, Depth, Gpu, Image, ImageDesc, Origin, Output, Pipeline, Plan};

use super::contrast::{PLAIN, Sampler, Tones};
use crate::failure::{Failure, Outcome};

/// An image in 8 bits, premultiplied, with mipmaps so that it can be drawn small.
pub struct Screen {
    pub id: TextureId,
    /// What it is a picture of.
    pub source: ImageDesc,
    texture: glow::Texture,
    wrapped: Image,
    conversion: Plan,
    sampler: Sampler,
    pub tones: Tones,
    /// The values that are shown as black and as white.
    pub range: [f32; 2],
}

impl Screen {
    /// Puts `image` on the screen in `slot`, or on a new one if it does not fit that.
    /// Finding its tones waits for the GPU, so the last ones stay unless `finds_tones`.
    pub fn show(
        slot: &mut Option<Self>,
        gpu: &Gpu,
        painter: &mut Painter,
        image: &Image,
        has_contrast: bool,
        finds_tones: bool,
    ) -> Outcome {
        let bands = first_bands(gpu, image)?;
        let image = bands.as_ref().map_or(image, |(picture, _)| picture);
        if let Some(unfit) = slot.take_if(|screen| screen.source != image.desc()) {
            painter.free_texture(unfit.id);
        }
        let screen = match slot {
            Some(screen) if finds_tones => {
                screen.tones = screen.sampler.tones(image)?;
                screen
            }
            Some(screen) => screen,
            None => slot.insert(Self::new(gpu, painter, image)?),
        };
        let range = screen.range_for(has_contrast);
        if std::mem::replace(&mut screen.range, range) != range {
            screen.conversion = conversion(gpu, screen.source, &screen.wrapped, range)?;
        }
        screen.conversion.run(&Bindings::new(image, &screen.wrapped))?;
        // SAFETY: the window's context is current.
        unsafe {
            painter.gl().bind_texture(glow::TEXTURE_2D, Some(screen.texture));
            painter.gl().generate_mipmap(glow::TEXTURE_2D);
        }
        Ok(())
    }

    /// Whether it shows its picture with that contrast.
    pub fn suits(&self, has_contrast: bool) -> bool {
        self.range == self.range_for(has_contrast)
    }

    fn range_for(&self, has_contrast: bool) -> [f32; 2] {
        if has_contrast { self.tones.range } else { PLAIN }
    }

    fn new(gpu: &Gpu, painter: &mut Painter, image: &Image) -> Outcome<Self> {
        let source = image.desc();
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
        let conversion = conversion(gpu, source, &wrapped, PLAIN)?;
        let mut sampler = Sampler::new(gpu, source)?;
        Ok(Self {
            id: painter.register_native_texture(texture),
            source,
            texture,
            wrapped,
            conversion,
            tones: sampler.tones(image)?,
            sampler,
            range: PLAIN,
        })
    }
}

fn conversion(
    gpu: &Gpu,
    source: ImageDesc,
    screen: &Image,
    [black, white]: [f32; 2],
) -> Outcome<Plan> {
    let levels = Levels::default().black(black.into()).white(white.into());
    Ok(gpu.plan(&Pipeline::new().then(levels).then(Clamp), &[("in", source)], screen.desc())?)
}

/// For data, a picture of its first band or its first three, with the floats that it borrows.
fn first_bands(gpu: &Gpu, image: &Image) -> Outcome<Option<(Image, Image)>> {
    if !image.desc().layout().is_data() {
        return Ok(None);
    }
    let in_floats = Output::default().depth(Depth::F32);
    let mut plan = gpu.plan(&Pipeline::new(), &[("in", image.desc())], in_floats)?;
    let floats = gpu.image(plan.output())?;
    plan.run(&Bindings::new(image, &floats))?;
    Ok(Some((gpu.wrap_texture(floats.gl_texture(), Origin::TopLeft, Alpha::Ignored)?, floats)))
}

/// The channels of one pixel, up to four. None if it lies outside.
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
    texel[..desc.layout().channels().min(4)].to_vec()
}
