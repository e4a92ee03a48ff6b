//! The GStreamer example, while another thread changes its properties.

use std::fs;

use super::{STRICT, UNDER_XVFB, cmake, lines_of_ours, shell};

const WIDTH: usize = 68;
const HEIGHT: usize = 38;
const PIPELINE: &str = "flip | shader glsl='uniform float gain = 1.0; \
    vec4 color(vec4 c) { return vec4(gain * c.r, c.gba); }'";
/// What is set after each frame but the last.
const CHANGES: &str = "parameter shader.gain=0.5 parameter shader.gain=0.25 pipeline flip";
/// The gain of red in each frame.
const GAINS: [f64; 4] = [1.0, 0.5, 0.25, 1.0];

fn rgba(frame: &[u8], gain: f64) -> Vec<f64> {
    let pixels = frame.chunks(4 * WIDTH).flat_map(|row| row.chunks(4).rev());
    let scaled =
        |pixel: &[u8]| [0, 1, 2, 3].map(|k| f64::from(pixel[k]) * [gain, 1.0, 1.0, 1.0][k]);
    pixels.flat_map(scaled).collect()
}

/// In BT.709, by what a change of red adds to Y, U and V.
fn nv12(frame: &[u8], gain: f64) -> Vec<f64> {
    let luma = |x: usize, y: usize| f64::from(frame[y * WIDTH + WIDTH - 1 - x]);
    let chroma = |x: usize, y: usize, k: usize| {
        f64::from(frame[(HEIGHT + y / 2) * WIDTH + (WIDTH - 1 - x) / 2 * 2 + k])
    };
    let red = |x, y| (luma(x, y) - 16.0) / 219.0 + 1.5748 * (chroma(x, y, 1) - 128.0) / 224.0;
    let added = |x, y| (gain - 1.0) * red(x, y);
    let grid = |step| {
        (0..HEIGHT).step_by(step).flat_map(move |y| (0..WIDTH).step_by(step).map(move |x| (x, y)))
    };
    let cell = |(x, y)| {
        let mean = (0..4).map(|at| added(x + at % 2, y + at / 2)).sum::<f64>() / 4.0;
        [chroma(x, y, 0) - 224.0 * 0.2126 / 1.8556 * mean, chroma(x, y, 1) + 112.0 * mean]
    };
    let lumas = grid(1).map(|(x, y)| luma(x, y) + 219.0 * 0.2126 * added(x, y));
    lumas.chain(grid(2).flat_map(cell)).collect()
}

#[test]
fn a_gstreamer_element_filters_rgba_and_nv12_as_its_values_change() {
    assert!(lines_of_ours("examples/gstreamer/element.c") <= 20);
    let player = "tests/hosts/play.c $(pkg-config --cflags --libs gstreamer-1.0) -o $TO/play";
    let built = shell(&format!("{} && cc {STRICT} {player}", cmake("gstreamer")));
    let (folder, area) = (built.path().display(), WIDTH * HEIGHT);
    let formats = [
        ("RGBA", 4 * area, rgba as fn(&[u8], f64) -> _),
        ("NV12,colorimetry=bt709", area * 3 / 2, nv12),
    ];
    for (format, bytes, filtered) in formats {
        let given: Vec<u8> =
            (0..GAINS.len() * bytes).map(|at| (64 + at * at % 127) as u8).collect();
        fs::write(built.path().join("in"), &given).unwrap();
        let pipeline = format!(
            "filesrc location={folder}/in blocksize={bytes} \
             ! video/x-raw,format={format},width={WIDTH},height={HEIGHT},framerate=30/1 ! glupload \
             ! texelflow name=filter pipeline=\"{PIPELINE}\" ! gldownload ! video/x-raw \
             ! fakesink name=sink signal-handoffs=true"
        );
        fs::write(built.path().join("pipeline"), pipeline).unwrap();
        shell(&format!(
            "cd {folder} && GST_GL_WINDOW=x11 GST_PLUGIN_PATH=. GST_REGISTRY=registry G_DEBUG=fatal-warnings \
             {UNDER_XVFB} ./play \"$(cat pipeline)\" {CHANGES} >out"
        ));
        let got = fs::read(built.path().join("out")).unwrap();
        let wanted = given.chunks(bytes).zip(GAINS).flat_map(|(frame, gain)| filtered(frame, gain));
        assert_eq!(got.len(), given.len(), "{format}");
        for (at, (got, wanted)) in got.into_iter().zip(wanted).enumerate() {
            assert!(
                (f64::from(got) - wanted).abs() < 0.51,
                "{format}: {at} is {got}, not {wanted}"
            );
        }
    }
}
