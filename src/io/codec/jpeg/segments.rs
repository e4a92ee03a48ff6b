//! The segments that a JPEG is made of, and the metadata among them.

use std::io::Cursor;
use std::iter;
use std::ops::Range;

use crate::io::ifd::Reader;
use crate::io::input_file::InputFile;
use crate::io::metadata::{Metadata, iptc, xmp};

pub(super) const START_OF_FRAME: u8 = 0xC0;
pub(super) const FIRST_RESTART: u8 = 0xD0;
pub(super) const END_OF_IMAGE: u8 = 0xD9;
pub(super) const START_OF_SCAN: u8 = 0xDA;
pub(super) const QUANTISATION: u8 = 0xDB;
const COMMENT: u8 = 0xFE;
const START: [u8; 2] = [0xFF, 0xD8];

/// A marker, and what the content of such a segment starts with.
type Kind = (u8, &'static [u8]);
const XMP: Kind = (0xE1, b"http://ns.adobe.com/xap/1.0/\0");
const MULTI_PICTURE: Kind = (0xE2, b"MPF\0");
const PHOTOSHOP: Kind = (0xED, b"Photoshop 3.0\0");
const NEVER_KEPT: [(Kind, &str); 3] = [
    ((0xE1, b"http://ns.adobe.com/xmp/extension/\0"), xmp::PAYLOAD),
    ((0xE1, b"FLIR\0"), "thermal data"),
    ((0xEB, b"JP"), "content credentials"),
];

pub(super) struct Segment<'a> {
    pub marker: u8,
    /// From its marker on.
    pub place: Range<usize>,
    content: &'a [u8],
}

/// The segments of the first image, up to and with its end marker. They are stepped over, as a
/// thumbnail in one has markers of its own.
pub(super) fn segments(jpeg: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    let mut at = 0;
    iter::from_fn(move || {
        loop {
            let start = at + memchr::memchr(0xFF, jpeg.get(at..)?)?;
            at = start + 1;
            match jpeg[at..] {
                [END_OF_IMAGE, ..] => {
                    at = usize::MAX;
                    return Some(Segment {
                        marker: END_OF_IMAGE,
                        place: start..start + 2,
                        content: &[],
                    });
                }
                [
                    marker @ (START_OF_FRAME..FIRST_RESTART | START_OF_SCAN..=COMMENT),
                    high,
                    low,
                    ..,
                ] => {
                    at = start + 2 + usize::from(u16::from_be_bytes([high, low]).max(2));
                    return Some(Segment {
                        marker,
                        place: start..at,
                        content: jpeg.get(start + 4..at)?,
                    });
                }
                _ => {}
            }
        }
    })
}

fn contents(jpeg: &[u8], (marker, start): Kind) -> impl Iterator<Item = (&[u8], usize)> {
    let headers = segments(jpeg).take_while(|segment| segment.marker != START_OF_SCAN);
    headers.filter(move |segment| segment.marker == marker).filter_map(move |segment| {
        let content = segment.content.strip_prefix(start)?;
        Some((content, segment.place.end - content.len()))
    })
}

/// Whether the scans that have begun bring every coefficient to its last bit.
pub(super) fn has_every_scan(jpeg: &[u8]) -> bool {
    const PROGRESSIVE: [u8; 2] = [0xC2, 0xCA];
    // Until the frame names its components, one stands for them.
    let (mut missing, mut is_progressive) = (vec![(0, 0)], false);
    for Segment { marker, content, .. } in segments(jpeg) {
        match (marker, content) {
            (0xC0..=0xC3 | 0xC9..=0xCB, [_, _, _, _, _, _, components @ ..]) => {
                is_progressive = PROGRESSIVE.contains(&marker);
                let coefficients = |component: &[u8]| iter::repeat(component[0]).zip(0..64);
                missing = components.chunks(3).flat_map(coefficients).collect();
            }
            (START_OF_SCAN, [_, components @ .., first, last, bits]) => {
                missing.retain(|(id, coefficient)| {
                    let is_final = (first..=last).contains(&coefficient) && bits & 0xF == 0;
                    !components.iter().step_by(2).any(|it| it == id) || is_progressive && !is_final
                });
            }
            _ => {}
        }
    }
    missing.is_empty()
}

pub(super) struct Picture {
    pub start: usize,
    pub is_preview: bool,
}

/// The first picture, and those that its index lists, such as a gain map or the other eye's view.
pub(super) fn pictures(jpeg: &[u8]) -> Vec<Picture> {
    const ENTRIES: u16 = 0xB002;
    const PREVIEW: u64 = 1;
    let further = |(index, origin): (&[u8], usize)| {
        let mut stream = Cursor::new(index);
        let mut source = InputFile::new(&mut stream, index.len() as u64);
        let mut reader = Reader::new(&mut source).ok()?;
        let entries = reader.follow(reader.first()).ok()??.find(ENTRIES)?;
        let entries = reader.bytes(entries).ok()?;
        let picture = |entry: &[u8]| Picture {
            start: origin + reader.join(&entry[8..12]) as usize,
            is_preview: reader.join(&entry[..4]) >> 16 & 0xFF == PREVIEW,
        };
        Some(entries.chunks_exact(16).skip(1).map(picture).collect::<Vec<_>>())
    };
    // Editors leave the index behind when they drop the pictures.
    let is_there = |it: &Picture| jpeg.get(it.start..).is_some_and(|it| it.starts_with(&START));
    let further = contents(jpeg, MULTI_PICTURE).next().and_then(further).unwrap_or_default();
    let first = Picture { start: 0, is_preview: false };
    iter::once(first).chain(further.into_iter().filter(is_there)).collect()
}

/// Whether more than padding follows the last of its pictures.
pub(super) fn has_appended_data(jpeg: &[u8], pictures: &[Picture]) -> bool {
    const MOST_PADDING: usize = 4096;
    let last = &jpeg[pictures.iter().map(|picture| picture.start).max().unwrap_or(0)..];
    let end = segments(last).find(|segment| segment.marker == END_OF_IMAGE);
    let rest = end.map_or(&[][..], |end| &last[end.place.end..]);
    rest.len() > MOST_PADDING || rest.starts_with(&START)
}

pub(super) fn read_descriptions(jpeg: &[u8], metadata: &mut Metadata) {
    contents(jpeg, XMP).take(1).for_each(|(packet, _)| metadata.set_xmp(packet));
    metadata.set_iptc(&contents(jpeg, PHOTOSHOP).map(|it| it.0).collect::<Vec<_>>().concat());
    contents(jpeg, (COMMENT, b"")).for_each(|(comment, _)| metadata.add_comment(comment));
    for (kind, what) in NEVER_KEPT {
        if contents(jpeg, kind).next().is_some() {
            metadata.lose(what);
        }
    }
}

/// The segments for what [`read_descriptions`] reads.
pub(super) fn descriptions(metadata: &Metadata) -> Vec<u8> {
    let segment = |(marker, start): Kind, content: &[u8]| {
        let length = (2 + start.len() + content.len()) as u16;
        [&[0xFF, marker], &length.to_be_bytes(), start, content].concat()
    };
    let xmp = metadata.xmp().map(|packet| segment(XMP, packet.as_bytes()));
    let iptc = metadata.iptc().map(|records| segment(PHOTOSHOP, &iptc::as_resource(records)));
    let comments = metadata.text().iter().map(|(_, text)| segment((COMMENT, b""), text.as_bytes()));
    xmp.into_iter().chain(iptc).chain(comments).flatten().collect()
}
