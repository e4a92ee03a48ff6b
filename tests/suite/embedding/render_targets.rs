//! A host's depth textures and multisampled ones.

use glow::*;
use texelflow::{Depth, Image, ImageDesc, Layout, Size};

use super::host::{Host, PROFILES, assert_fails, run, wrap};

const SIZE: Size = Size::new(19, 7);
const COVER_LEFT_HALF_OF_COLUMN_3: &str = "#version 430
    void main() {
        gl_Position = vec4(gl_VertexID % 2 == 0 ? -1.0 : 7.0 / 19.0 - 1.0, gl_VertexID / 2 * 2 - 1, -0.5, 1.0);
    }";
const WHITE: &str = "#version 430\nout vec4 colour; void main() { colour = vec4(1.0); }";

/// Colour and depth after drawing white at a depth of 0.25 over the first 3.5 columns of black at 1.
fn drawn(host: &Host, formats: [u32; 2], samples: i32) -> [Texture; 2] {
    let (gl, width, height) = (&host.gl, SIZE.width as i32, SIZE.height as i32);
    unsafe {
        let textures = formats.map(|format| {
            if samples == 1 {
                return host.storage(format, SIZE);
            }
            let texture = gl.create_texture().unwrap();
            gl.bind_texture(TEXTURE_2D_MULTISAMPLE, Some(texture));
            gl.tex_storage_2d_multisample(
                TEXTURE_2D_MULTISAMPLE,
                samples,
                format,
                width,
                height,
                true,
            );
            texture
        });
        gl.bind_framebuffer(FRAMEBUFFER, gl.create_framebuffer().ok());
        gl.framebuffer_texture(FRAMEBUFFER, COLOR_ATTACHMENT0, Some(textures[0]), 0);
        gl.framebuffer_texture(FRAMEBUFFER, DEPTH_ATTACHMENT, Some(textures[1]), 0);
        let program = gl.create_program().unwrap();
        for (kind, text) in [(VERTEX_SHADER, COVER_LEFT_HALF_OF_COLUMN_3), (FRAGMENT_SHADER, WHITE)]
        {
            let shader = gl.create_shader(kind).unwrap();
            gl.shader_source(shader, text);
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        gl.use_program(Some(program));
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        gl.viewport(0, 0, width, height);
        gl.enable(DEPTH_TEST);
        gl.clear(COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT);
        gl.draw_arrays(TRIANGLE_STRIP, 0, 4);
        // What the host samples with must not matter.
        let target = if samples == 1 { TEXTURE_2D } else { TEXTURE_2D_MULTISAMPLE };
        gl.tex_parameter_i32(target, DEPTH_STENCIL_TEXTURE_MODE, STENCIL_INDEX as i32);
        gl.tex_parameter_i32(TEXTURE_2D, TEXTURE_COMPARE_MODE, COMPARE_REF_TO_TEXTURE as i32);
        textures
    }
}

/// The first channel of the last row, where white is 1.
fn last_row(image: &Image) -> Vec<f32> {
    let desc = image.desc().with_depth(Depth::F32);
    let mut floats = texelflow::Pixels::zeroed(desc).unwrap();
    image.download_into(&mut floats).unwrap();
    let (samples, channels) = (floats.to_samples::<f32>().unwrap(), desc.layout().channels());
    samples.into_iter().step_by(channels).skip((SIZE.area() - 19) as usize).collect()
}

#[test]
fn depth_is_data_and_samples_are_resolved() {
    // Each with what half of white is stored as.
    let cases = [
        (RGBA16F, DEPTH24_STENCIL8, 0.5),
        (RGB8, DEPTH_COMPONENT16, 0.5),
        (R11F_G11F_B10F, DEPTH_COMPONENT32F, 0.5),
        (SRGB8_ALPHA8, DEPTH32F_STENCIL8, 0.7354),
    ];
    for host in PROFILES.into_iter().map(Host::new) {
        let gpu = host.attach();
        for ((colour, depth, half), samples) in cases.into_iter().flat_map(|it| [(it, 1), (it, 4)])
        {
            let what = format!("{colour:#x} and {depth:#x}, {samples} samples, {:?}", host.profile);
            let textures = drawn(&host, [colour, depth], samples);
            let [colours, depths] = host.unnoticed(&what, || {
                let images = textures.map(|it| wrap(&gpu, it));
                assert_eq!(images[1].desc(), ImageDesc::new(SIZE, Layout::Bands(1), Depth::F32));
                images.each_ref().map(last_row)
            });
            let is_near = |got: f32, wanted: f32| (got - wanted).abs() < 2e-5;
            assert_eq!([colours[2], colours[4], colours[18]], [1.0, 0.0, 0.0], "{what}");
            assert!(
                samples == 1 || (colours[3] - half).abs() < 0.51 / 255.0,
                "{what}: {colours:?}"
            );
            assert!(is_near(depths[2], 0.25) && is_near(depths[4], 1.0), "{what}: {depths:?}");
            assert!(is_near(depths[3], 0.25) || is_near(depths[3], 1.0), "{what}: {depths:?}");
        }
    }
}

#[test]
fn neither_can_be_written() {
    let host = Host::new(PROFILES[0]);
    let gpu = host.attach();
    let [colour, depth] = drawn(&host, [RGBA8, DEPTH_COMPONENT24], 4).map(|it| wrap(&gpu, it));
    assert_fails(run(&gpu, "invert", &colour, &colour), "is multisampled, so it can only be read");
    assert_fails(run(&gpu, "flip", &depth, &depth), "holds depth, so it can only be read");
    assert_eq!(last_row(&colour)[0], 1.0);
}
