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
fn overlapped_runs_give_the_frames_of_runs_in_turn() {
    let host = Host::new(GlProfile::Core);
    // One pass and several, padded rows, and a frame past the least storage block.
    let large = ImageDesc::new(Size::new(1100, 1001), Layout::Rgba, Depth::F32);
    let cases = [
        ("{}", "invert", FrameDesc::from(DESC), 40),
        ("{}", "canny", FrameDesc::from(DESC).with_stride(401), 10),
        (r#"{"baseline": true}"#, "flip", large.into(), 3),
    ];
    for (tuning, text, frame, count) in cases {
        let (gpu, desc) = (host.attach_with(&Options::default().tuning(tuning)), frame.image());
        // Below 64, the bytes of a float make a number from 0 to 1.
        let content =
            |number| Random(number).bytes(frame.bytes()).into_iter().map(|it| it % 63 + 1);
        let stream = |overlaps: bool| {
            let (mut up, mut down) = (gpu.uploader(frame, 2)?, gpu.downloader(frame, 2)?);
            let (input, output) = (gpu.image(desc)?, gpu.image(desc)?);
            let mut plan = gpu.plan(&text.parse()?, &[("in", desc)], desc)?;
            let (bindings, mut results) = (Bindings::new(&input, &output), Vec::new());
            for number in 0..count {
                up.next_frame()?.iter_mut().zip(content(number)).for_each(|(to, it)| *to = it);
                if overlaps {
                    plan.run_overlapped(&bindings, Some(&mut down), Some(&mut up))?;
                } else {
                    down.submit(&output)?;
                    plan.run(&bindings)?;
                    up.submit(&input)?;
                }
                while down.is_full() || number + 1 == count && down.pending() > 0 {
                    results.push(down.next_frame()?.rows().collect::<Vec<_>>().concat());
                }
            }
            plan.run_overlapped(&bindings, None, None)?;
            results.push(output.download()?.into_bytes());
            Ok::<_, texelflow::Error>(results)
        };
        let in_turn = stream(false).unwrap();
        assert!(in_turn[1..].windows(2).all(|pair| pair[0] != pair[1]), "{text}");
        assert!(host.unnoticed(text, || stream(true)).unwrap() == in_turn, "{text}");
    }
}

#[test]
fn a_refused_overlapped_run_changes_nothing() {
    let gpu = gpu();
    let (input, output) = (gpu.image(DESC).unwrap(), gpu.image(DESC).unwrap());
    let mut plan = gpu.plan(&"invert".parse().unwrap(), &[("in", DESC)], DESC).unwrap();
    let mut down = gpu.downloader(DESC, 1).unwrap();
    let mut run = |up: &mut _| {
        plan.run_overlapped(&Bindings::new(&input, &output), Some(&mut down), Some(up))
    };
    assert_fails(run(&mut gpu.uploader(DESC, 1).unwrap()), "no frame has been written");
    for (up, cause) in [
        (gpu.uploader(DESC.with_size(Size::new(5, 5)), 1), "the frames are 5x5"),
        (crate::support::gpu().uploader(DESC, 1), "another engine"),
    ] {
        let mut up = up.unwrap();
        up.next_frame().unwrap();
        assert_fails(run(&mut up), cause);
    }
    let mut up = gpu.uploader(DESC, 1).unwrap();
    up.next_frame().unwrap().fill(7);
    let in_place = plan.run_overlapped(&Bindings::new(&output, &output), None, Some(&mut up));
    assert_fails(in_place, "would replace the result");
    assert_eq!(down.pending(), 0);
    assert!(output.download().unwrap().bytes().iter().all(|&level| level == 0));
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
