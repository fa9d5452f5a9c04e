//! The container: a zip whose first entry is the JSON index, followed by the blocks that it names.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};

use commensal_data::SourceFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

pub const INDEX: &str = "commensal-project.json";
/// Ends the names of blocks of numbers, which do not shrink enough to be worth the time.
pub const NUMBERS: &str = "f32";

const MOST_UNPACKED: usize = 4 * SourceFile::MOST_BYTES;

pub type Entries = BTreeMap<String, Vec<u8>>;

pub fn starts(bytes: &[u8]) -> bool {
    // The first entry's name follows a header of 30 bytes.
    bytes.starts_with(b"PK\x03\x04")
        && bytes.get(30..).is_some_and(|name| name.starts_with(INDEX.as_bytes()))
}

pub fn pack(index: Vec<u8>, blocks: Entries) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [(INDEX.to_owned(), index)].into_iter().chain(blocks) {
        let options = match name.ends_with(NUMBERS) {
            true => SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
            false => SimpleFileOptions::default().compression_level(Some(2)),
        };
        archive.start_file(name, options)?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Checks each entry against its checksum.
pub fn unpack(bytes: &[u8]) -> io::Result<Entries> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let (mut entries, mut room) = (Entries::new(), MOST_UNPACKED);
    for place in 0..archive.len() {
        let (mut entry, mut bytes) = (archive.by_index(place)?, Vec::new());
        entry.by_ref().take(room as u64 + 1).read_to_end(&mut bytes)?;
        room = room.checked_sub(bytes.len()).ok_or(io::Error::other("it unpacks to over 1 GB"))?;
        entries.insert(String::from_utf8_lossy(entry.name_raw()).into_owned(), bytes);
    }
    Ok(entries)
}
