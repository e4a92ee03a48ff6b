//! A host application, on a context of its own.

#[path = "../../../examples/bloom/context.rs"]
mod context;

use std::ffi::{CStr, c_void};

use glow::{HasContext, PixelPackData, PixelUnpackData};
use glutin::context::GlProfile;
use texelflow::{Alpha, Bindings, Gpu, Image, Options, Origin, Size};

pub const PROFILES: [GlProfile; 2] = [GlProfile::Core, GlProfile::Compatibility];

pub struct Host {
    pub gl: glow::Context,
    pub context: context::Context,
    pub profile: GlProfile,
}

impl Host {
    pub fn new(profile: GlProfile) -> Self {
        let context = context::Context::new(profile).unwrap();
        let gl = unsafe { glow::Context::from_loader_function_cstr(|name| context.address(name)) };
        Self { gl, context, profile }
    }

    pub fn address(&self, name: &CStr) -> *const c_void {
        self.context.address(name)
    }

    pub fn attach(&self) -> Gpu {
        self.attach_with(&Options::default())
    }

    pub fn attach_with(&self, options: &Options) -> Gpu {
        unsafe { options.from_loader(|name| self.address(name)) }.unwrap()
    }

    /// A mutable texture with the default filter, which is incomplete. It is left bound.
    pub fn texture(&self, format: u32, size: Size, rgba: &[f32]) -> glow::Texture {
        let (gl, width, height) = (&self.gl, size.width as i32, size.height as i32);
        let data = PixelUnpackData::Slice(Some(bytemuck::cast_slice(rgba)));
        unsafe {
            let (texture, kind) = (gl.create_texture().unwrap(), glow::TEXTURE_2D);
            gl.bind_texture(kind, Some(texture));
            gl.tex_image_2d(
                kind,
                0,
                format as i32,
                width,
                height,
                0,
                glow::RGBA,
                glow::FLOAT,
                data,
            );
            texture
        }
    }

    /// An immutable texture with every level. It is left bound.
    pub fn storage(&self, format: u32, size: Size) -> glow::Texture {
        let levels = size.width.max(size.height).ilog2() as i32 + 1;
        let (gl, width, height) = (&self.gl, size.width as i32, size.height as i32);
        unsafe {
            let texture = gl.create_texture().unwrap();
            gl.bind_texture(glow::TEXTURE_2D, Some(texture));
            gl.tex_storage_2d(glow::TEXTURE_2D, levels, format, width, height);
            texture
        }
    }

    /// Level 0 as RGBA, from its first row. The pack state must be the default one.
    pub fn read(&self, texture: glow::Texture, size: Size) -> Vec<f32> {
        let mut rgba = vec![0.0; 4 * size.area() as usize];
        let data = PixelPackData::Slice(Some(bytemuck::cast_slice_mut(&mut rgba)));
        unsafe {
            self.gl.bind_texture(glow::TEXTURE_2D, Some(texture));
            self.gl.get_tex_image(glow::TEXTURE_2D, 0, glow::RGBA, glow::FLOAT, data);
        }
        rgba
    }

    pub fn buffer(&self, bytes: &[u8]) -> glow::Buffer {
        unsafe {
            let buffer = self.gl.create_buffer().unwrap();
            self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            self.gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::DYNAMIC_DRAW);
            buffer
        }
    }

    #[track_caller]
    pub fn assert_no_error(&self, what: &str) {
        assert_eq!(unsafe { self.gl.get_error() }, glow::NO_ERROR, "{what}");
    }
}

pub fn wrap(gpu: &Gpu, texture: glow::Texture) -> Image {
    gpu.wrap_texture(texture.0.get(), Origin::TopLeft, Alpha::Straight).unwrap()
}

pub fn run(gpu: &Gpu, text: &str, input: &Image, output: &Image) -> texelflow::Result<()> {
    let mut plan = gpu.plan(&text.parse()?, &[("in", input.desc())], output.desc())?;
    plan.run(&Bindings::new(input, output))
}

/// RGBA samples that 8 bits hold exactly.
pub fn levels(seed: u64, size: Size) -> Vec<f32> {
    let bytes = crate::support::Random(seed).bytes(4 * size.area() as usize);
    bytes.into_iter().map(|level| f32::from(level) / 255.0).collect()
}

#[track_caller]
pub fn assert_fails<T>(result: texelflow::Result<T>, cause: &str) {
    let message = result.err().unwrap_or_else(|| panic!("no error of {cause}")).to_string();
    assert!(message.contains(cause), "`{message}` does not say `{cause}`");
}
