//! Image file directories: the tables of tagged values that TIFF files and EXIF data are made of.

use std::io;

use super::input_file::InputFile;

pub(super) const BYTE: u16 = 1;
const ASCII: u16 = 2;
pub(super) const SHORT: u16 = 3;
pub(super) const LONG: u16 = 4;
pub(super) const FRACTION: u16 = 5;
pub(super) const UNDEFINED: u16 = 7;
pub(super) const LONG8: u16 = 16;

/// The tags whose value is where another directory is: EXIF, GPS and interoperability.
pub(super) const SUBDIRECTORIES: [u16; 3] = [34665, 34853, 40965];

/// For a type of value: the bytes in one number, and the numbers in one value (two in a fraction).
fn shape(kind: u16) -> (u64, u64) {
    match kind {
        3 | 8 => (2, 1),
        4 | 9 | 11 | 13 => (4, 1),
        5 | 10 => (4, 2),
        12 | 16..=18 => (8, 1),
        _ => (1, 1),
    }
}

/// A tag, and where in the file its values are.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) tag: u16,
    kind: u16,
    length: u64,
    at: u64,
}

pub(super) struct Directory {
    pub(super) entries: Vec<Entry>,
    /// Says where the next directory is, or 0.
    pub(super) link: Entry,
}

impl Directory {
    pub(super) fn find(&self, tag: u16) -> Option<Entry> {
        self.entries.iter().find(|entry| entry.tag == tag).copied()
    }
}

/// Bytes to put in place of those at an offset.
pub(super) type Patch = (u64, Vec<u8>);

pub(super) struct Reader<'a, 'b> {
    pub(super) source: &'a mut InputFile<'b>,
    big_endian: bool,
    /// The bytes in an offset: 4, or 8 in a BigTIFF.
    word: u64,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub(super) fn new(source: &'a mut InputFile<'b>) -> io::Result<Self> {
        let (big_endian, word) = match &source.read_at(0, 4)?[..] {
            b"II*\0" => (false, 4),
            b"MM\0*" => (true, 4),
            b"II+\0" => (false, 8),
            b"MM\0+" => (true, 8),
            _ => return Err(io::ErrorKind::InvalidData.into()),
        };
        Ok(Self { source, big_endian, word })
    }

    /// The header's link to the first directory.
    pub(super) fn first(&self) -> Entry {
        self.link_at(self.word)
    }

    fn link_at(&self, at: u64) -> Entry {
        Entry { tag: 0, kind: if self.word == 8 { LONG8 } else { LONG }, length: self.word, at }
    }

    /// The directory whose offset is the value of `link`, or `None` at the end of a chain.
    pub(super) fn follow(&mut self, link: Entry) -> io::Result<Option<Directory>> {
        let Some(start @ 1..) = self.number(link)? else { return Ok(None) };
        let word = self.word;
        let (count_bytes, entry_bytes) = (if word == 8 { 8 } else { 2 }, 4 + 2 * word);
        let count = self.source.read_at(start, count_bytes)?;
        let table_at = start + count_bytes;
        let table = self.source.read_at(table_at, self.join(&count).saturating_mul(entry_bytes))?;
        let entry = |(row, row_at): (&[u8], u64)| {
            let (count, value) = row[4..].split_at(word as usize);
            let kind = self.join(&row[2..4]) as u16;
            let length = self.join(count).saturating_mul(shape(kind).0 * shape(kind).1);
            let at = if length <= word { row_at + 4 + word } else { self.join(value) };
            Entry { tag: self.join(&row[..2]) as u16, kind, length, at }
        };
        let offsets = (table_at..).step_by(entry_bytes as usize);
        let entries = table.chunks(entry_bytes as usize).zip(offsets).map(entry).collect();
        Ok(Some(Directory { entries, link: self.link_at(table_at + table.len() as u64) }))
    }

    pub(super) fn bytes(&mut self, entry: Entry) -> io::Result<Vec<u8>> {
        self.source.read_at(entry.at, entry.length)
    }

    pub(super) fn numbers(&mut self, entry: Entry) -> io::Result<Vec<u64>> {
        let bytes = self.bytes(entry)?;
        Ok(bytes.chunks(shape(entry.kind).0 as usize).map(|number| self.join(number)).collect())
    }

    pub(super) fn number(&mut self, entry: Entry) -> io::Result<Option<u64>> {
        let first = Entry { length: entry.length.min(shape(entry.kind).0), ..entry };
        Ok(self.numbers(first)?.first().copied())
    }

    /// The numbers under a tag; none if the directory lacks it.
    pub(super) fn numbers_of(&mut self, directory: &Directory, tag: u16) -> io::Result<Vec<u64>> {
        directory.find(tag).map_or(Ok(Vec::new()), |entry| self.numbers(entry))
    }

    /// The text under a tag, if it can be read.
    pub(super) fn text_of(&mut self, directory: &Directory, tag: u16) -> Option<String> {
        let bytes = self.bytes(directory.find(tag)?).ok()?;
        Some(String::from_utf8_lossy(&bytes).trim_end_matches('\0').into())
    }

    pub(super) fn is_big_endian(&self) -> bool {
        self.big_endian
    }

    /// The number that these bytes spell in the file's order.
    pub(super) fn join(&self, bytes: &[u8]) -> u64 {
        let push = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
        if self.big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rfold(0, push) }
    }

    /// What to write so that an entry's first number becomes `number`.
    pub(super) fn patch(&self, entry: Entry, number: u64) -> Patch {
        let mut bytes = number.to_le_bytes()[..shape(entry.kind).0 as usize].to_vec();
        if self.big_endian {
            bytes.reverse();
        }
        (entry.at, bytes)
    }

    /// What to write so that those of the tags that are present get new values.
    pub(super) fn patches(&self, directory: &Directory, values: &[(u16, u64)]) -> Vec<Patch> {
        let patch = |&(tag, value)| Some(self.patch(directory.find(tag)?, value));
        values.iter().filter_map(patch).collect()
    }

    /// What to write so that two entries of one size change their values.
    pub(super) fn swap(&mut self, [a, b]: [Entry; 2]) -> io::Result<Vec<Patch>> {
        let patches = vec![(a.at, self.bytes(b)?), (b.at, self.bytes(a)?)];
        Ok(if (a.kind, a.length) == (b.kind, b.length) { patches } else { Vec::new() })
    }

    /// Loads entries with the directories that they lead to, leaving out any that is damaged.
    pub(super) fn fields(&mut self, entries: &[Entry]) -> Vec<Field> {
        // Damaged entries can lead in circles, or each claim the whole file.
        const LEVELS: u32 = 2;
        const MOST_BYTES: u64 = 1 << 20;
        let mut allowance = MOST_BYTES;
        entries.iter().filter_map(|&entry| self.field(entry, LEVELS, &mut allowance)).collect()
    }

    fn field(&mut self, entry: Entry, levels: u32, allowance: &mut u64) -> Option<Field> {
        *allowance = allowance.checked_sub(entry.length)?;
        if !SUBDIRECTORIES.contains(&entry.tag) {
            return Some(Field::new(entry.tag, entry.kind, self.numbers(entry).ok()?));
        }
        let (levels, entries) = (levels.checked_sub(1)?, self.follow(entry).ok()??.entries);
        *allowance = allowance.saturating_sub(size_of_val(&entries[..]) as u64);
        let below = entries.iter().filter_map(|&entry| self.field(entry, levels, allowance));
        Some(Field { tag: entry.tag, value: Value::Directory(below.collect()) })
    }
}

/// A tag with its values, in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Field {
    pub(super) tag: u16,
    value: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Value {
    Numbers { kind: u16, numbers: Vec<u64> },
    Directory(Vec<Field>),
}

impl Field {
    pub(super) fn new(tag: u16, kind: u16, numbers: impl IntoIterator<Item = u64>) -> Self {
        Self { tag, value: Value::Numbers { kind, numbers: numbers.into_iter().collect() } }
    }

    pub(super) fn bytes(tag: u16, kind: u16, bytes: &[u8]) -> Self {
        Self::new(tag, kind, bytes.iter().map(|&byte| byte.into()))
    }

    pub(super) fn text(tag: u16, text: &str) -> Self {
        Self::bytes(tag, ASCII, &[text.as_bytes(), &[0]].concat())
    }
}

/// A TIFF's header. What is written is in the machine's byte order, as the samples are.
pub(super) fn header(first_directory: u64, big_tiff: bool) -> Vec<u8> {
    let mut out = Writer::new(0, big_tiff);
    out.bytes.extend(if cfg!(target_endian = "big") { b"MM" } else { b"II" });
    let version: &[u64] = if big_tiff { &[43, 8, 0] } else { &[42] };
    version.iter().for_each(|&number| out.push(number, 2));
    out.push(first_directory, out.word);
    out.bytes
}

/// A directory with its values, to lie at `start`. The next one, if there is any, follows at once.
pub(super) fn directory(fields: &[Field], start: u64, has_next: bool, big_tiff: bool) -> Vec<u8> {
    let mut out = Writer::new(start, big_tiff);
    let link = out.directory(fields);
    if has_next {
        out.put(link, out.end(), out.word);
    }
    out.bytes
}

struct Writer {
    bytes: Vec<u8>,
    /// Where they lie in the file.
    start: u64,
    word: usize,
}

impl Writer {
    fn new(start: u64, big_tiff: bool) -> Self {
        Self { bytes: Vec::new(), start, word: if big_tiff { 8 } else { 4 } }
    }

    fn end(&self) -> u64 {
        self.start + self.bytes.len() as u64
    }

    fn push(&mut self, number: u64, width: usize) {
        self.put(self.bytes.len(), number, width);
    }

    fn put(&mut self, at: usize, number: u64, width: usize) {
        let skipped = if cfg!(target_endian = "big") { 8 - width } else { 0 };
        self.bytes.resize(self.bytes.len().max(at + width), 0);
        self.bytes[at..][..width].copy_from_slice(&number.to_ne_bytes()[skipped..][..width]);
    }

    /// Gives the place of its link.
    fn directory(&mut self, fields: &[Field]) -> usize {
        let (word, entry_bytes) = (self.word, 4 + 2 * self.word);
        let mut sorted: Vec<&Field> = fields.iter().collect();
        sorted.sort_by_key(|field| field.tag);
        self.push(fields.len() as u64, if word == 8 { 8 } else { 2 });
        let table = self.bytes.len();
        let link = table + fields.len() * entry_bytes;
        self.put(link, 0, word);
        for (field, entry) in sorted.into_iter().zip((table..).step_by(entry_bytes)) {
            let (slot, end) = (entry + 4 + word, self.bytes.len());
            let (kind, count) = match &field.value {
                Value::Directory(below) => {
                    self.put(slot, self.end(), word);
                    self.directory(below);
                    (if word == 8 { LONG8 } else { LONG }, 1)
                }
                Value::Numbers { kind, numbers } => {
                    let width = shape(*kind).0 as usize;
                    let start = if numbers.len() * width <= word { slot } else { end };
                    self.put(slot, if start == slot { 0 } else { self.end() }, word);
                    for (index, &number) in numbers.iter().enumerate() {
                        self.put(start + index * width, number, width);
                    }
                    (*kind, numbers.len() as u64 / shape(*kind).1)
                }
            };
            self.put(entry, field.tag.into(), 2);
            self.put(entry + 2, kind.into(), 2);
            self.put(entry + 4, count, word);
            self.bytes.resize(self.bytes.len().next_multiple_of(word), 0);
        }
        link
    }
}
