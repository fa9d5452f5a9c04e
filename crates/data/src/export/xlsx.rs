//! A table as an Excel workbook. Text goes in string cells, which are never evaluated.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::Cell;

/// Excel's limits. Rows and columns beyond them continue on further sheets.
const ROWS_UNDER_HEADER: usize = 1_048_575;
const COLUMNS: usize = 16_384;
const CELL_UNITS: usize = 32_767;

const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const TYPES: &str = "application/vnd.openxmlformats-";

struct Sheet {
    /// In letters.
    widths: Vec<usize>,
    rows: usize,
    xml: String,
}

impl Sheet {
    fn new(header: &[Cell]) -> Self {
        let mut sheet = Self { widths: vec![8; header.len()], rows: 0, xml: String::new() };
        sheet.add(header);
        sheet
    }

    fn add(&mut self, cells: &[Cell]) {
        self.rows += 1;
        let (xml, row) = (&mut self.xml, self.rows);
        _ = write!(xml, r#"<row r="{row}">"#);
        for (column, (cell, width)) in cells.iter().zip(&mut self.widths).enumerate() {
            if *cell == Cell::Empty {
                continue;
            }
            xml.push_str(r#"<c r=""#);
            push_column(xml, column);
            _ = match cell {
                Cell::Count(count) => write!(xml, r#"{row}"><v>{count}</v></c>"#),
                Cell::Number(x) if x.is_finite() => write!(xml, r#"{row}"><v>{x}</v></c>"#),
                Cell::Text(text) => {
                    *width = text.chars().count().clamp(*width, 60);
                    let text = escaped(text);
                    write!(
                        xml,
                        r#"{row}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>"#
                    )
                }
                _ => write!(xml, r#"{row}" t="e"><v>#NUM!</v></c>"#),
            };
        }
        xml.push_str("</row>");
    }

    /// The header stays in view.
    fn finish(mut self) -> String {
        let column = |(n, width): (usize, &usize)| {
            format!(r#"<col min="{n}" max="{n}" width="{}" customWidth="1"/>"#, width + 2)
        };
        let columns: String = (1..).zip(&self.widths).map(column).collect();
        let start = format!(
            r#"<worksheet xmlns="{SCHEMAS}/spreadsheetml/2006/main"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>{columns}</cols><sheetData>"#
        );
        self.xml.insert_str(0, &start);
        self.xml + "</sheetData></worksheet>"
    }
}

pub(super) fn workbook(header: &[Cell], rows: &mut dyn Iterator<Item = Vec<Cell>>) -> Vec<u8> {
    let headers = || header.chunks(COLUMNS).enumerate();
    let mut sheets: BTreeMap<_, _> =
        headers().map(|(across, header)| ((0, across), Sheet::new(header))).collect();
    for (number, row) in rows.enumerate() {
        for ((across, header), cells) in headers().zip(row.chunks(COLUMNS)) {
            let sheet = sheets.entry((number / ROWS_UNDER_HEADER, across));
            sheet.or_insert_with(|| Sheet::new(header)).add(cells);
        }
    }
    package(sheets.into_values().collect()).expect("memory takes every write")
}

fn package(sheets: Vec<Sheet>) -> ZipResult<Vec<u8>> {
    let office = format!("{SCHEMAS}/officeDocument/2006/relationships");
    let relationships = |all: &str| {
        format!(
            r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{all}</Relationships>"#
        )
    };
    let (mut types, mut listed, mut targets) = (String::new(), String::new(), String::new());
    for n in 1..=sheets.len() {
        types += &format!(
            r#"<Override PartName="/xl/worksheets/sheet{n}.xml" ContentType="{TYPES}officedocument.spreadsheetml.worksheet+xml"/>"#
        );
        listed += &format!(r#"<sheet name="Sheet{n}" sheetId="{n}" r:id="rId{n}"/>"#);
        targets += &format!(
            r#"<Relationship Id="rId{n}" Type="{office}/worksheet" Target="worksheets/sheet{n}.xml"/>"#
        );
    }
    let types = format!(
        r#"<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="{TYPES}package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Override PartName="/xl/workbook.xml" ContentType="{TYPES}officedocument.spreadsheetml.sheet.main+xml"/>{types}</Types>"#
    );
    let root = format!(
        r#"<Relationship Id="rId1" Type="{office}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    let book = format!(
        r#"<workbook xmlns="{SCHEMAS}/spreadsheetml/2006/main" xmlns:r="{office}"><bookViews><workbookView/></bookViews><sheets>{listed}</sheets></workbook>"#
    );

    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: String| -> ZipResult<()> {
        let options = SimpleFileOptions::default().large_file(xml.len() > i32::MAX as usize);
        archive.start_file(name, options)?;
        archive.write_all(br#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#)?;
        Ok(archive.write_all(xml.as_bytes())?)
    };
    add("[Content_Types].xml", types)?;
    add("_rels/.rels", relationships(&root))?;
    add("xl/workbook.xml", book)?;
    add("xl/_rels/workbook.xml.rels", relationships(&targets))?;
    for (n, sheet) in (1..).zip(sheets) {
        add(&format!("xl/worksheets/sheet{n}.xml"), sheet.finish())?;
    }
    Ok(archive.finish()?.into_inner())
}

/// A to Z, then AA.
fn push_column(xml: &mut String, column: usize) {
    if column >= 26 {
        push_column(xml, column / 26 - 1);
    }
    xml.push(char::from(b'A' + (column % 26) as u8));
}

/// Excel reads `_x0007_` as a character, which is its way to write those that XML cannot.
fn escaped(text: &str) -> String {
    let is_code = |rest: &[u8]| matches!(rest, [b'_', b'x', a, b, c, d, b'_', ..] if [a, b, c, d].into_iter().all(u8::is_ascii_hexdigit));
    let (mut xml, mut units) = (String::new(), 0);
    for (at, letter) in text.char_indices() {
        units += letter.len_utf16();
        match letter {
            _ if units > CELL_UNITS => break,
            '&' => xml += "&amp;",
            '<' => xml += "&lt;",
            '>' => xml += "&gt;",
            '\t' | '\n' => xml.push(letter),
            '_' if is_code(&text.as_bytes()[at..]) => xml += "_x005F_",
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml += &format!("_x{:04X}_", letter as u32),
            _ => xml.push(letter),
        }
    }
    xml
}
