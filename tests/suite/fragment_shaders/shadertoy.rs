//! Shadertoy's `mainImage`.

use super::{Folder, SAMPLED, drawn, noise};

#[test]
fn it_has_the_sites_uniforms_and_counts_from_the_bottom_left() {
    let shader = "vec3 color(vec2 p) { return vec3(p * iResolution.xy, iTime + float(iFrame)); }
        void mainImage(out vec4 o, in vec2 p) { o.rgb += color(p) + iMouse.xyz; }";
    let folder = Folder::with(&[("toy.glsl", shader)]);
    let mut effect = folder.start("shader toy.glsl iMouse=100,200", &noise()).unwrap();
    for (time, clock) in [(0.25, 0.25), (4.0, 5.0)] {
        let expected =
            drawn(&noise(), |x, y| [18.0 * (x + 0.5) + 100.0, 6.0 * (y + 0.5) + 200.0, clock, 1.0]);
        effect.frame(time).assert_close(&expected, 0.0, "uniforms");
    }
}

#[test]
fn its_channels_are_the_input_named_images_or_black() {
    let shader = "uniform vec3 iResolution;
        uniform float gain = 1.0;
        void mainImage(out vec4 o, vec2 p) {
            vec2 uv = p / iChannelResolution[0].xy;
            o = gain * vec4(texture(iChannel0, uv).r, texelFetch(iChannel2, ivec2(p), 0).g,
                texture(iChannel1, uv).b + texture(iChannel3, p / iResolution.xy).b, 0.0);
        }";
    let text =
        "dark = invert; iChannel3 = brightness 1; in | shader toy.glsl iChannel2=dark gain=2";
    let expected = noise().map(|[r, g, b, _]| [2.0 * r, 2.0 - 2.0 * g, 2.0 * b + 2.0, 1.0]);
    Folder::with(&[("toy.glsl", shader)])
        .run(text, &noise())
        .assert_close(&expected, SAMPLED, text);
}

#[test]
fn a_mistake_names_its_line() {
    let folder =
        Folder::with(&[("toy.glsl", "void mainImage(out vec4 o, vec2 p) {\n o = iBogus;\n}")]);
    folder.assert_refused("shader toy.glsl", &["toy.glsl:2: ", "iBogus"]);
}
