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
