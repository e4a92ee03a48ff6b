//! Raw video: a stream of frames, with nothing between them, through one plan.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::error::{Result, ensure, error};
use crate::pixels::{ImageDesc, Pixels};

/// Frames on their way in, and as many on their way out.
const FRAMES_IN_RING: usize = 3;

/// Passes every frame of `input` through `filter` to `output`, and says how many there were.
///
/// Reading and writing have threads of their own. `filter` gets a frame's number, its pixels and
/// the pixels to fill. It is an error if the input ends inside a frame, and none if whoever reads
/// the output stops early.
pub fn filter_frames(
    (input, input_desc): (impl Read + Send, ImageDesc),
    (output, output_desc): (impl Write + Send, ImageDesc),
    mut filter: impl FnMut(u64, &Pixels, &mut Pixels) -> Result<()>,
) -> Result<u64> {
    let (reading, arrivals) = ring(input_desc)?;
    let (departures, writing) = ring(output_desc)?;
    thread::scope(|scope| {
        let reader = scope.spawn(|| read_frames(input, reading));
        let writer = scope.spawn(|| write_frames(output, writing));
        let mut count = 0;
        while let (Ok(frame), Ok(mut result)) = (arrivals.take.recv(), departures.take.recv()) {
            filter(count, &frame, &mut result)?;
            arrivals.give.send(frame).ok();
            departures.give.send(result).ok();
            count += 1;
        }
        drop((arrivals, departures));
        [reader, writer].into_iter().try_for_each(|thread| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        Ok(count)
    })
}

/// One of two threads' hold on the frames that go round between them.
struct End {
    take: Receiver<Pixels>,
    give: Sender<Pixels>,
}

/// The end that fills frames, and the end that empties them.
fn ring(desc: ImageDesc) -> Result<(End, End)> {
    let ((give_empty, take_empty), (give_full, take_full)) = (mpsc::channel(), mpsc::channel());
    for _ in 0..FRAMES_IN_RING {
        give_empty.send(Pixels::zeroed(desc)?).ok();
    }
    Ok((End { take: take_empty, give: give_full }, End { take: take_full, give: give_empty }))
}

fn read_frames(mut input: impl Read, end: End) -> Result<()> {
    for (whole, mut frame) in end.take.iter().enumerate() {
        let (desc, mut room) = (frame.desc(), frame.bytes_mut());
        let mut filled = 0;
        while !room.is_empty() {
            match input.read(room) {
                Ok(0) if filled == 0 => return Ok(()),
                Ok(count) => {
                    ensure!(
                        count > 0,
                        File,
                        "the input ends {filled} bytes into frame {}; are its frames {desc}?",
                        whole + 1
                    );
                    (filled, room) = (filled + count, &mut room[count..]);
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(error!(File, "cannot read the frames: {cause}")),
            }
        }
        if end.give.send(frame).is_err() {
            break;
        }
    }
    Ok(())
}

fn write_frames(mut output: impl Write, end: End) -> Result<()> {
    for frame in end.take {
        match output.write_all(frame.bytes()).and_then(|()| output.flush()) {
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => break,
            written => written.map_err(|cause| error!(File, "cannot write the frames: {cause}"))?,
        }
        end.give.send(frame).ok();
    }
    Ok(())
}
