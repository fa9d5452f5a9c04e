//! A file's bytes: unpacking them, and telling their format from their content.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// Of a file, and of its content once unpacked.
pub(super) const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl SourceFile {
    pub const MOST_BYTES: usize = MOST_BYTES;

    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// Lets a caller refuse a file before reading it.
    pub fn check_size(name: &str, bytes: u64) -> Result<()> {
        if bytes > MOST_BYTES as u64 {
            let limit = MOST_BYTES >> 20;
            return Err(Error::in_file(name, format!("it is larger than the limit of {limit} MB")));
        }
        Ok(())
    }
}

pub(crate) fn unpack<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>> {
    let mut content = Cow::Borrowed(bytes);
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut unpacked = Vec::new();
        flate2::read::MultiGzDecoder::new(bytes)
            .take(MOST_BYTES as u64 + 1)
            .read_to_end(&mut unpacked)
            .map_err(|cause| Error::in_file(name, format!("its gzip data is damaged ({cause})")))?;
        content = Cow::Owned(unpacked);
    }
    SourceFile::check_size(name, content.len() as u64)?;
    Ok(content)
}

pub(super) enum Content<'a> {
    Workbook,
    Mat,
    Json(Cow<'a, str>),
    Delimited(Cow<'a, str>),
}

/// How formats that are not read begin, and what to do about them.
const REFUSED: &[(&[u8], &str)] = &[
    (b"%PDF-", "it is a PDF; copy its table into a spreadsheet and save that as CSV or xlsx"),
    (
        b"\xd0\xcf\x11\xe0",
        "it is an old (xls) or password-protected workbook; save it as xlsx or CSV",
    ),
    (b"MATLAB 7.3 MAT-file", "it is a MAT file of version 7.3; save it again with the option -v7"),
    (b"\x89HDF", "it is an HDF5 file; export its table as CSV or TSV"),
    (b"\xfd7zXZ", "it is packed with xz; unpack it first"),
    (b"BZh9", "it is packed with bzip2; unpack it first"),
    (b"X\n\0\0", "it is an R object; save it with write.csv"),
    (b"RDX3\n", "it is an R workspace; save its table with write.csv"),
    (b"version https://git-lfs", "it is a Git LFS pointer; download the file that it stands for"),
];

impl<'a> Content<'a> {
    pub fn of(bytes: &'a [u8]) -> std::result::Result<Self, &'static str> {
        if let Some((_, cause)) = REFUSED.iter().find(|(start, _)| bytes.starts_with(start)) {
            return Err(cause);
        }
        // The header of a zip entry has 30 bytes.
        if bytes.len() >= 30 && bytes.starts_with(b"PK\x03\x04") {
            return Ok(Self::Workbook);
        }
        if matches!(bytes.get(124..128), Some(b"\0\x01IM" | b"\x01\0MI")) {
            return Ok(Self::Mat);
        }
        let text = (decode(bytes).filter(|text| !text.contains('\0')))
            .ok_or("it is not a text table, an xlsx workbook or a MAT file; save it as CSV")?;
        let start: String = text.trim_start().chars().take(200).collect();
        let start = start.to_lowercase().replace(char::is_whitespace, "");
        let starts = |options: &[&str]| options.iter().any(|option| start.starts_with(option));
        if starts(&["<!doctype", "<html", "<head", "<?xml", "<!--", "<table"]) {
            return Err("it is a web page or XML, not a table; a download may have failed");
        }
        // A bracket alone is not enough: "[Eubacterium] rectale" is a name.
        Ok(match starts(&["{\"", "{}", "[{", "[[", "[\"", "[]"]) {
            true => Self::Json(text),
            false => Self::Delimited(text),
        })
    }
}

/// `None` for binary data.
fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=127, 0, 1..=127, 0, ..]) => UTF_16LE,
        (None, [0, 1..=127, 0, 1..=127, ..]) => UTF_16BE,
        _ if bytes.contains(&0) => return None,
        _ if Encoding::utf8_valid_up_to(bytes) == bytes.len() => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            // ASCII tells the detector nothing, and it is slow.
            let cells = bytes.split_inclusive(|b| b"\r\n\t,;".contains(b));
            for cell in cells.filter(|cell| !cell.is_ascii()).take(1000) {
                detector.feed(&cell[..cell.len().min(1000)], false);
            }
            detector.guess(None, Utf8Detection::Allow)
        }
    };
    Some(encoding.decode(bytes).0)
}
