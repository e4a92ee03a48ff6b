use texelflow::{Depth, ErrorKind, ImageDesc, Layout, Pixels, Size};

use super::{assert_holds, counted, noise};
use crate::support::{every_path, gpu, tuned};

const ADD: &str = "
    layout(std430) buffer Values { uint values[]; };
    uniform uint amount = 1u;
    void each(uint i) { values[i] += amount; }";

#[test]
fn buffers_round_trip_and_start_as_zeros() {
    for gpu in every_path() {
        for len in [0, 1, 1000, 800_001] {
            let items = noise(len, |bits| [bits as u32, (bits >> 32) as u32, 7]);
            let source = gpu.buffer_from(&items).unwrap();
            assert_holds(&source, &items);
            let copy = gpu.buffer(len).unwrap();
            assert_holds(&copy, &vec![[0; 3]; len]);
            copy.copy_from(&source).unwrap();
            assert_holds(&copy, &items);
        }
        let refusal = gpu.buffer::<f32>(2).unwrap().upload(&[0.0; 3]).unwrap_err();
        assert_eq!(refusal.to_string(), "3 items do not fit a buffer with room for 2");
    }
}

#[test]
fn each_runs_in_place_for_a_length_that_only_the_gpu_knows() {
    for gpu in every_path() {
        let add = gpu.kernel("add.glsl", ADD).unwrap();
        for len in [0, 1, 255, 256, 257] {
            let buffer = counted(&gpu, &vec![10u32; len], &[10; 300]);
            add.call().buffer("Values", &buffer).set("amount", 5).for_each(&buffer).unwrap();
            add.call().buffer("Values", &buffer).for_range(len + 1).unwrap();
            let whole = buffer.counted_by(&gpu.buffer_from(&[u32::MAX]).unwrap()).unwrap();
            assert_holds(&whole, &[vec![16; len], vec![11], vec![10; 299]].concat());
        }
    }
}

#[test]
fn a_whole_shader_is_dispatched_by_counts_in_a_buffer() {
    let gpu = gpu();
    let text = "#version 430
        layout(local_size_x = 3) in;
        layout(std430, binding = 5) buffer Total { uint total; };
        layout(std140) uniform Table { uvec4 steps; };
        uniform uint weights[2];
        void main() { atomicAdd(total, steps.y * weights[1]); }";
    let kernel = gpu.kernel("count.comp", text).unwrap();
    let (total, table) =
        (gpu.buffer::<u32>(1).unwrap(), gpu.buffer_from(&[0u32, 5, 0, 0]).unwrap());
    let groups = gpu.buffer_from(&[9, 2, 4, 1]).unwrap();
    let call =
        kernel.call().buffer("Total", &total).buffer("Table", &table).set("weights", [7.0, 2.0]);
    call.dispatch_indirect(&groups, 1).unwrap();
    call.dispatch([1, 1, 1]).unwrap();
    assert_holds(&total, &[(2 * 4 + 1) * 3 * 10]);
    assert_eq!(call.dispatch_indirect(&groups, 2).unwrap_err().kind(), ErrorKind::Argument);
}

#[test]
fn images_are_bound_by_name_with_or_without_a_declaration() {
    let gpu = gpu();
    let desc = ImageDesc::new(Size::new(2, 1), Layout::Grey, Depth::U8);
    let source = gpu.upload(&Pixels::new(vec![10u8, 20], desc).unwrap()).unwrap();
    let [in_place, result] =
        [(); 2].map(|()| gpu.upload(&Pixels::new(vec![1u8, 2], desc).unwrap()).unwrap());
    let text = "
        uniform sampler2D sampled;
        layout(r8) uniform image2D in_place;
        void main() {
            ivec2 p = ivec2(gl_GlobalInvocationID.xy);
            if (any(greaterThanEqual(p, source_size()))) return;
            imageStore(in_place, p, imageLoad(in_place, p) + source_load(p));
            result_store(p, texture(sampled, vec2(0.5)));
        }";
    let kernel = gpu.kernel("mix.glsl", text).unwrap();
    let call = kernel.call().image("source", &source).image("sampled", &source);
    call.image("in_place", &in_place).image("result", &result).dispatch([1; 3]).unwrap();
    assert_eq!(in_place.download().unwrap().bytes(), [11, 22]);
    assert_eq!(result.download().unwrap().bytes(), [15, 15]);

    let floats = gpu.image(ImageDesc::new(desc.size(), Layout::Rgb, Depth::F32)).unwrap();
    let refusal = kernel.call().image("in_place", &floats).dispatch([1; 3]).unwrap_err();
    let message = "mix.glsl: `in_place` is declared as r8, but its image is rgba32f";
    assert_eq!(refusal.to_string(), message);
}

#[test]
fn a_buffer_past_the_block_limit_is_bound_in_parts() {
    let gpu = tuned(r#"{"baseline": true}"#);
    let (add, len) = (gpu.kernel("add.glsl", ADD).unwrap(), (4 << 20) + 100);
    let buffer = gpu.buffer::<u32>(len).unwrap();
    let refusal = add.call().buffer("Values", &buffer).for_each(&buffer).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Limit);
    add.call().buffer_range("Values", &buffer, 4 << 20..len).for_range(100).unwrap();
    assert_holds(&buffer, &[vec![0; 4 << 20], vec![1; 100]].concat());
}

#[test]
fn mistakes_are_named() {
    let (gpu, other) = (gpu(), gpu());
    let add = gpu.kernel("add.glsl", ADD).unwrap();
    let (ours, theirs) = (gpu.buffer::<u32>(9).unwrap(), other.buffer::<u32>(9).unwrap());
    let bound = || add.call().buffer("Values", &ours);
    for (call, message) in [
        (add.call(), "`Values` is not bound"),
        (add.call().buffer("values", &ours), "unknown block `values`; did you mean `Values`?"),
        (add.call().buffer("Values", &theirs), "belongs to another engine"),
        (add.call().buffer_range("Values", &ours, 1..9), "multiple of 256 bytes"),
        (add.call().buffer_range("Values", &ours, 0..10), "ends past the buffer"),
        (bound().set("amuont", 1), "did you mean `amount`?"),
        (bound().set("amount", [1.0, 2.0]), "`amount` must be a whole number"),
    ] {
        let found = call.for_range(1).unwrap_err().to_string();
        assert!(found.starts_with("add.glsl: ") && found.contains(message), "{found}");
    }
    assert!(bound().dispatch([1; 3]).unwrap_err().to_string().contains("needs a function `main`"));
    assert_eq!(gpu.kernel("empty.glsl", "").unwrap_err().kind(), ErrorKind::Shader);
    let broken = gpu.kernel("broken.glsl", &ADD.replace("+= amount", "+= nothing")).unwrap();
    let found = broken.call().buffer("Values", &ours).for_range(1).unwrap_err().to_string();
    assert!(found.contains("broken.glsl:4"), "{found}");
}
