//! Tables for spreadsheets and scripts. Users' text stays text in them.

mod xlsx;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::Dataset;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Tsv,
    Csv,
    Xlsx,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Tsv, Self::Csv, Self::Xlsx];

    /// By a file name's extension; TSV unless it names another format.
    pub fn of(file: &str) -> Self {
        let file = file.to_lowercase();
        let named = Self::ALL.into_iter().find(|format| file.ends_with(&format!(".{format}")));
        named.unwrap_or(Self::Tsv)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    Empty,
    Text(Cow<'a, str>),
    Count(usize),
    /// Written with the fewest digits that read back to the same value.
    Number(f32),
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a String> for Cell<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<usize> for Cell<'_> {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<f32> for Cell<'_> {
    fn from(number: f32) -> Self {
        Self::Number(number)
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// Writes a header and rows of the same width.
pub fn table<'a, R: IntoIterator<Item = Cell<'a>>>(
    format: Format,
    header: impl IntoIterator<Item = &'a str>,
    rows: impl IntoIterator<Item = R>,
) -> Vec<u8> {
    if format == Format::Xlsx {
        let header: Vec<_> = header.into_iter().map(Cell::from).collect();
        return xlsx::workbook(&header, &mut rows.into_iter().map(Vec::from_iter));
    }
    const INFALLIBLE: &str = "rows are as wide as the header, and memory takes every write";
    let delimiter = if format == Format::Csv { b',' } else { b'\t' };
    let mut builder = csv::WriterBuilder::new();
    // This quotes a name that would otherwise turn its row into a comment.
    let mut writer = builder.delimiter(delimiter).comment(Some(b'#')).from_writer(Vec::new());
    writer
        .write_record(header.into_iter().map(|name| guarded(name).into_owned()))
        .expect(INFALLIBLE);
    for row in rows {
        for cell in row {
            match cell {
                Cell::Empty => writer.write_field(""),
                Cell::Text(text) => writer.write_field(guarded(&text).as_bytes()),
                Cell::Count(count) => writer.write_field(count.to_string()),
                Cell::Number(number) => writer.write_field(number.to_string()),
            }
            .expect(INFALLIBLE);
        }
        writer.write_record(None::<&str>).expect(INFALLIBLE);
    }
    let mut bytes = writer.into_inner().expect(INFALLIBLE);
    // Without a byte order mark Excel assumes a legacy encoding. ASCII reads the same in those.
    if format == Format::Csv && !bytes.is_ascii() {
        bytes.splice(..0, "\u{feff}".bytes());
    }
    bytes
}

/// One row a link.
pub fn links(dataset: &Dataset, format: Format) -> Vec<u8> {
    let links = dataset.links();
    let rows = links.pairs().map(|pair| {
        let (microbe, disease) = (&dataset[pair.microbe], &dataset[pair.disease]);
        [
            Cell::from(&microbe.name),
            Cell::from(&disease.name),
            microbe.taxon.as_ref().map(|taxon| taxon.id as usize).into(),
            disease.term.as_ref().map(|term| &term.id).into(),
        ]
    });
    table(format, ["microbe", "disease", "taxid", "doid"], rows)
}

/// Leading apostrophes are skipped, so that guarding can always be undone.
fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

fn guarded(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { format!("'{text}").into() } else { text.into() }
}

pub(crate) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(text)
}
