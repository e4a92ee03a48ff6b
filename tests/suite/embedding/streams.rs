//! Frames up and down through rings.

use glutin::context::GlProfile;
use texelflow::{Bindings, Depth, FrameDesc, ImageDesc, Layout, Options, Size};

use super::host::{Host, assert_fails};
use crate::support::{Random, gpu};

const DESC: ImageDesc = ImageDesc::new(Size::new(133, 70), Layout::Bgr, Depth::U8);

#[test]
fn a_hundred_frames_come_back_in_order() {
    let host = Host::new(GlProfile::Core);
    let content = |number: usize| Random(number as u64).bytes(FrameDesc::from(DESC).bytes());
    for (tuning, slots) in [("{}", 1), ("{}", 3), (r#"{"baseline": true}"#, 2)] {
        let gpu = host.attach_with(&Options::default().tuning(tuning));
        let results = host.unnoticed("a stream", || {
            let (mut up, mut down) = (gpu.uploader(DESC, slots)?, gpu.downloader(DESC, slots)?);
            let (input, output) = (gpu.image(DESC)?, gpu.image(DESC)?);
            let mut plan = gpu.plan(&"invert".parse()?, &[("in", DESC)], DESC)?;
            let (mut results, mut alive) = (Vec::new(), Vec::new());
            for number in 0..100 {
                up.next_frame()?.copy_from_slice(&content(number));
                up.submit(&input)?;
                plan.run(&Bindings::new(&input, &output))?;
                down.submit(&output)?;
                while down.is_full() || number == 99 && down.pending() > 0 {
                    results.push(down.next_frame()?.bytes().to_vec());
                }
                alive.push(gpu.object_counts().alive);
            }
            assert_eq!(alive[10], alive[90]);
            Ok::<_, texelflow::Error>(results)
        });
        let inverted = |number| content(number).iter().map(|it| !it).collect::<Vec<_>>();
        assert!(results.unwrap() == (0..100).map(inverted).collect::<Vec<_>>(), "{tuning}");
    }
}

#[test]
fn a_ring_can_be_polled_and_says_what_it_cannot_do() {
    let gpu = gpu();
    let frame = FrameDesc::from(DESC).with_stride(400);
    let (mut up, mut down) = (gpu.uploader(frame, 1).unwrap(), gpu.downloader(frame, 1).unwrap());
    let image = gpu.image(DESC).unwrap();
    assert!(up.is_ready().unwrap() && !down.is_ready().unwrap());
    assert_fails(up.submit(&image), "no frame has been written");
    assert_fails(down.next_frame(), "no frame is on its way");
    assert_fails(gpu.uploader(DESC, 0), "1 to 64 slots");

    up.next_frame().unwrap().fill(7);
    up.submit(&image).unwrap();
    down.submit(&image).unwrap();
    assert_fails(down.submit(&image), "take the oldest first");
    while !down.is_ready().unwrap() {}
    assert!(up.is_ready().unwrap());
    let pixels = down.next_frame().unwrap();
    assert_eq!(pixels.stride(), 400);
    assert!(pixels.rows().flatten().all(|&level| level == 7));
}
