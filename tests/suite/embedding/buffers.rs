//! Algorithms on a host's buffers.

use bytemuck::{cast_slice, cast_slice_mut};
use glow::*;

use super::host::{Host, PROFILES, assert_fails};

fn read(host: &Host, buffer: Buffer, len: usize) -> Vec<u32> {
    let mut items = vec![0; len];
    unsafe {
        host.gl.bind_buffer(ARRAY_BUFFER, Some(buffer));
        host.gl.get_buffer_sub_data(ARRAY_BUFFER, 0, cast_slice_mut(&mut items));
    }
    items
}

#[test]
fn a_hosts_buffer_is_worked_on_in_place_in_any_state() {
    let text =
        "layout(std430) buffer Items { uint items[]; }; void each(uint i) { items[i] += 1u; }";
    for profile in PROFILES {
        let host = Host::new(profile);
        let (gpu, theirs) = (host.attach(), host.buffer(cast_slice(&[5u32, 0, 9, 5, 2])));
        let mut distinct = None;
        host.unnoticed("sort, unique and a kernel", || {
            let items = gpu.wrap_buffer::<u32>(theirs.0.get()).unwrap();
            items.sort().unwrap();
            let (unique, kernel) = (items.unique().unwrap(), gpu.kernel("add.glsl", text).unwrap());
            kernel.call().buffer("Items", &unique).for_each(&unique).unwrap();
            assert_eq!(unique.download().unwrap(), [1, 3, 6, 10]);
            distinct = Some(unique);
        });
        let ours = distinct.as_ref().unwrap().gl_buffer().try_into().unwrap();
        assert_eq!(read(&host, NativeBuffer(ours), 4), [1, 3, 6, 10]);
        assert_fails(gpu.wrap_buffer::<u32>(0), "not the name of a buffer");
        drop((distinct, gpu));
        assert_eq!(read(&host, theirs, 5), [0, 2, 5, 5, 9]);
        host.assert_no_error("buffers");
    }
}

#[test]
fn two_wraps_of_one_buffer_are_one_buffer() {
    let host = Host::new(PROFILES[0]);
    // Long enough for a transform in several passes.
    let numbers = Vec::from_iter((0..3 * 4096).map(|it| [(it % 13) as f32, (it % 5) as f32]));
    let (gpu, name) = (host.attach(), host.buffer(cast_slice(&numbers)).0.get());
    let [keys, payload] = [(); 2].map(|()| gpu.wrap_buffer::<u32>(name).unwrap());
    assert_fails(keys.sort_with(&payload), "the payload is the keys");
    keys.copy_from(&payload).unwrap();

    let [signal, spectrum] = [(); 2].map(|()| gpu.wrap_buffer::<[f32; 2]>(name).unwrap());
    let (mut fft, apart) = (gpu.fft(3 * 4096, 1).unwrap(), gpu.buffer(numbers.len()).unwrap());
    fft.forward(&signal, &apart).unwrap();
    fft.forward(&signal, &spectrum).unwrap();
    assert!(spectrum.download().unwrap() == apart.download().unwrap());
    host.assert_no_error("two wraps");
}
