//! IPTC's captions and credits, and Photoshop's resources, among which a JPEG holds them.

use std::iter;

const RESOURCE: &[u8] = b"8BIM";
const IPTC_RESOURCE: u16 = 1028;

/// The records in `block`, without those that hold a preview or state the picture's shape.
pub(super) fn clean(block: &[u8]) -> Option<Vec<u8>> {
    const TAG: u8 = 0x1C;
    let mut rest = match block.starts_with(RESOURCE) {
        true => resources(block).find(|(id, _)| *id == IPTC_RESOURCE)?.1,
        false => block,
    };
    let mut kept = Vec::new();
    while let [TAG, record, dataset, high, low, ref after @ ..] = *rest {
        // A long value, which only pictures have, gives the length of its length first.
        let (header, length) = match usize::from(u16::from_be_bytes([high, low])) {
            length @ ..0x8000 => (5, Some(length)),
            long => (5 + long - 0x8000, after.get(..long - 0x8000).map(big_endian)),
        };
        let split = length.and_then(|length| rest.split_at_checked(length.saturating_add(header)));
        let Some((whole, next)) = split else { break };
        if !matches!((record, dataset), (2, 131 | 200..=202) | (3.., _)) {
            kept.extend(whole);
        }
        rest = next;
    }
    (!kept.is_empty()).then_some(kept)
}

/// Whether Photoshop's resources hold paths, such as one for clipping.
pub(super) fn has_paths(block: &[u8]) -> bool {
    resources(block).any(|(id, _)| (2000..=2997).contains(&id))
}

pub(in crate::io) fn as_resource(records: &[u8]) -> Vec<u8> {
    let (id, length) = (IPTC_RESOURCE.to_be_bytes(), (records.len() as u32).to_be_bytes());
    [RESOURCE, &id, &[0, 0], &length, records, &[0][..records.len() % 2]].concat()
}

/// Each resource's number and content. Its name and its content are padded to an even length.
fn resources(mut rest: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    iter::from_fn(move || {
        let (id, named) = rest.strip_prefix(RESOURCE)?.split_first_chunk()?;
        let name_bytes = (1 + usize::from(*named.first()?)).next_multiple_of(2);
        let (length, after) = named.get(name_bytes..)?.split_at_checked(4)?;
        let (content, after) = after.split_at_checked(big_endian(length))?;
        rest = after.get(content.len() % 2..).unwrap_or_default();
        Some((u16::from_be_bytes(*id), content))
    })
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}
