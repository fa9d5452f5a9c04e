//! Small files in the binary formats.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use zip::write::SimpleFileOptions;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Sheets are named `S0`, `S1` and so on. The one shared string is "gout".
pub fn workbook(sheets: &[&str]) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |path: &str, xml: &str| {
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.start_file(path, stored).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    };
    let relation = |id: usize, kind: &str, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{KINDS}/{kind}" Target="{target}"/>"#)
    };
    let (mut names, mut relations) = (String::new(), String::new());
    for (index, sheet) in sheets.iter().enumerate() {
        let path = format!("worksheets/sheet{index}.xml");
        add(&format!("xl/{path}"), &format!("<worksheet>{sheet}</worksheet>"));
        names += &format!(r#"<sheet name="S{index}" sheetId="{index}" r:id="r{index}"/>"#);
        relations += &relation(index, "worksheet", &path);
    }
    let root = relation(0, "officeDocument", "xl/workbook.xml");
    add("[Content_Types].xml", "<Types/>");
    add("_rels/.rels", &format!("<Relationships>{root}</Relationships>"));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{relations}</Relationships>"));
    add("xl/sharedStrings.xml", "<sst><si><t>gout</t></si></sst>");
    add(
        "xl/workbook.xml",
        &format!(r#"<workbook xmlns:r="{KINDS}"><sheets>{names}</sheets></workbook>"#),
    );
    archive.finish().unwrap().into_inner()
}

#[derive(Clone, Copy, Debug)]
pub struct Mat {
    big_endian: bool,
}

impl Mat {
    pub const LITTLE: Self = Self { big_endian: false };
    pub const BIG: Self = Self { big_endian: true };

    fn ordered<const N: usize>(self, items: impl IntoIterator<Item = [u8; N]>) -> Vec<u8> {
        let turned = |mut item: [u8; N]| {
            if self.big_endian {
                item.reverse();
            }
            item
        };
        items.into_iter().flat_map(turned).collect()
    }

    fn tagged(self, kind: u32, content: &[u8]) -> Vec<u8> {
        [&self.ordered([kind, content.len() as u32].map(u32::to_le_bytes)), content].concat()
    }

    fn element(self, kind: u32, content: &[u8]) -> Vec<u8> {
        let mut bytes = self.tagged(kind, content);
        bytes.resize(bytes.len().next_multiple_of(8), 0);
        bytes
    }

    fn integers(self, values: &[u32]) -> Vec<u8> {
        self.element(5, &self.ordered(values.iter().map(|value| value.to_le_bytes())))
    }

    fn doubles(self, values: &[f64]) -> Vec<u8> {
        self.element(9, &self.ordered(values.iter().map(|value| value.to_le_bytes())))
    }

    fn text(self, rows: u32, name: &str, text: &str) -> Vec<u8> {
        let units = self.element(4, &self.ordered(text.encode_utf16().map(u16::to_le_bytes)));
        self.array(4, [rows, text.chars().count() as u32 / rows], name, &[units])
    }

    pub fn array(self, class: u32, size: [u32; 2], name: &str, data: &[Vec<u8>]) -> Vec<u8> {
        let name = self.element(1, name.as_bytes());
        let parts = [self.integers(&[class, 0]), self.integers(&size), name, data.concat()];
        self.element(14, &parts.concat())
    }

    pub fn packed(self, variable: &[u8]) -> Vec<u8> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(variable).unwrap();
        self.tagged(15, &encoder.finish().unwrap())
    }

    pub fn file(self, variables: &[Vec<u8>]) -> Vec<u8> {
        let version = self.ordered([[0, 1], *b"IM"]);
        [format!("{:124}", "MATLAB 5.0 MAT-file").into_bytes(), version, variables.concat()]
            .concat()
    }

    pub fn one_of_each(self) -> Vec<Vec<u8>> {
        let logical = |name| self.array(0x209, [1, 2], name, &[self.element(2, &[1, 0])]);
        let sparse = [self.integers(&[1, 2]), self.integers(&[0, 1, 2]), self.doubles(&[4.0, 5.0])];
        let fields = [self.integers(&[8]), self.element(1, b"links\0\0\0"), logical("")];
        vec![
            self.array(6, [2, 3], "dense", &[self.doubles(&[1.0, 0.0, 0.5, -2.0, 0.0, 3.0])]),
            logical("logical"),
            self.array(5, [3, 2], "sparse", &sparse),
            self.text(2, "padded", "gfoluut "),
            self.array(1, [1, 2], "names", &[self.text(1, "", "é"), self.text(1, "", "Dorea")]),
            self.array(2, [1, 1], "data", &fields),
        ]
    }
}
