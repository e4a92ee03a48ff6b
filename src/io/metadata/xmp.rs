//! Keeps XMP true of the pixels. It is copied as it is written, less what shows or describes the
//! picture as it was before filtering.

use quick_xml::NsReader;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::{LocalName, ResolveResult};

pub(in crate::io) const PAYLOAD: &str = "data embedded in XMP, such as a depth map or a video";

/// The starts of properties' full names, without `http://ns.`.
const STALE: [&str; 16] = [
    "adobe.com/xap/1.0/Thumbnails",
    "adobe.com/xap/1.0/PageInfo",
    "adobe.com/xap/1.0/g/img/",
    "adobe.com/xmp/note/",
    "adobe.com/hdr-gain-map/",
    "apple.com/HDRGainMap/",
    "google.com/photos/1.0/camera/",
    "google.com/photos/1.0/container/",
    "google.com/photos/1.0/depthmap/",
    "google.com/photos/1.0/image/",
    "google.com/photos/dd/",
    "adobe.com/tiff/1.0/ImageWidth",
    "adobe.com/tiff/1.0/ImageLength",
    "adobe.com/tiff/1.0/XResolution",
    "adobe.com/tiff/1.0/YResolution",
    "adobe.com/exif/1.0/Pixel",
];
const ORIENTATION: &str = "adobe.com/tiff/1.0/Orientation";

#[derive(Default)]
pub(super) struct Cleaned {
    pub packet: String,
    /// What it said. It now says upright.
    pub orientation: Option<u64>,
    /// Whether more than a thumbnail was embedded or appended.
    pub had_payload: bool,
}

/// `None` if it is not well-formed.
pub(super) fn clean(packet: &[u8]) -> Option<Cleaned> {
    let xml = String::from_utf8_lossy(packet);
    let xml = xml.trim_start_matches('\u{FEFF}').trim_end_matches('\0');
    let mut reader = NsReader::from_str(xml);
    let (mut cleaned, mut depth, mut has_root) = (Cleaned::default(), 0_usize, false);
    // Character references part a text into several events, so it is judged when it ends.
    let mut text_start = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().ok()?;
        if matches!(event, Event::Text(_) | Event::GeneralRef(_) | Event::CData(_)) {
            continue;
        }
        cleaned.add_text(xml.get(text_start..start)?);
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                let name = full_name(reader.resolver().resolve_element(tag.name()));
                let is_open = matches!(event, Event::Start(_));
                let mut content = || match is_open {
                    true => reader
                        .read_to_end(tag.name())
                        .ok()
                        .and_then(|span| xml.get(span.start as usize..span.end as usize)),
                    false => Some(""),
                };
                if is_stale(&name) {
                    cleaned.note_dropped(&name, content()?);
                } else if name == ORIENTATION {
                    cleaned.orientation = content()?.trim().parse().ok();
                    cleaned.add_tag(tag, &reader)?;
                    cleaned.packet += &format!(">1</{}>", str::from_utf8(tag.name().0).ok()?);
                } else {
                    cleaned.add_tag(tag, &reader)?;
                    cleaned.packet += if is_open { ">" } else { "/>" };
                    (depth, has_root) = (depth + usize::from(is_open), true);
                }
            }
            Event::Eof => return (has_root && depth == 0).then_some(cleaned),
            other => {
                depth = depth.checked_sub(matches!(other, Event::End(_)).into())?;
                cleaned.add_text(xml.get(start..reader.buffer_position() as usize)?);
            }
        }
        text_start = reader.buffer_position() as usize;
    }
}

impl Cleaned {
    /// Up to its closing bracket.
    fn add_tag(&mut self, tag: &BytesStart, reader: &NsReader<&[u8]>) -> Option<()> {
        self.packet += &format!("<{}", str::from_utf8(tag.name().0).ok()?);
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.ok()?;
            let name = full_name(reader.resolver().resolve_attribute(attribute.key));
            let mut value = str::from_utf8(&attribute.value).ok()?;
            if is_stale(&name) || is_encoded(value) {
                self.note_dropped(&name, value);
                continue;
            }
            if name == ORIENTATION {
                (self.orientation, value) = (value.trim().parse().ok(), "1");
            }
            let key = str::from_utf8(attribute.key.0).ok()?;
            self.packet += &format!(" {key}=\"{}\"", value.replace('"', "&quot;"));
        }
        Some(())
    }

    fn add_text(&mut self, text: &str) {
        const LONGEST_INDENT: usize = 80;
        if is_encoded(text) {
            self.had_payload = true;
        } else {
            let is_padding = text.len() > LONGEST_INDENT && text.trim().is_empty();
            self.packet += if is_padding { "\n" } else { text };
        }
    }

    fn note_dropped(&mut self, name: &str, value: &str) {
        let points_to_more = ["MotionPhoto", "MicroVideo"].iter().any(|end| name.ends_with(end));
        let is_thumbnail = STALE[..3].iter().any(|start| name.starts_with(start));
        self.had_payload |= points_to_more && value != "0" || !is_thumbnail && is_encoded(value);
    }
}

fn full_name((namespace, name): (ResolveResult, LocalName)) -> String {
    let ResolveResult::Bound(namespace) = namespace else { return String::new() };
    let namespace = namespace.0.strip_prefix(b"http://ns.").unwrap_or(namespace.0);
    String::from_utf8_lossy(&[namespace, name.as_ref()].concat()).into()
}

fn is_stale(name: &str) -> bool {
    STALE.iter().any(|start| name.starts_with(start))
}

/// Whether this is binary data spelt in letters, as by Base64, and so may be any maker's picture.
pub(super) fn is_encoded(text: &str) -> bool {
    const SHORTEST_LINE: usize = 60;
    const FEWEST_BYTES: usize = 400;
    let is_digit = |letter: char| letter.is_ascii_alphanumeric() || "+/=%-_".contains(letter);
    let runs = text.split(|letter| !is_digit(letter)).map(str::len);
    runs.filter(|&length| length >= SHORTEST_LINE).sum::<usize>() >= FEWEST_BYTES
}
