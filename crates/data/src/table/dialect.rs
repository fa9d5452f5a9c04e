//! What separates the cells of a text file, going by its first rows.

use super::number;
use crate::names::has_rank_prefix;

const SAMPLE_BYTES: usize = 256 << 10;
const SAMPLE_ROWS: usize = 50;

#[derive(Clone, Copy)]
pub enum Dialect {
    Delimiter(u8),
    /// Runs of at least so many spaces.
    Spaces(usize),
}

impl Dialect {
    pub fn of(text: &str) -> Self {
        let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let lines = sample.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
        let lines: Vec<_> = lines.take(SAMPLE_ROWS).collect();
        let most = |holds: &dyn Fn(&str) -> bool| {
            lines.iter().filter(|line| holds(line)).count() * 2 > lines.len()
        };
        // Such rows would split evenly at their decimal commas too.
        let only_numbers = |line: &str| {
            line.trim().contains(' ')
                && words(line, 1).all(|word| !word.ends_with(',') && number(word).is_some())
        };
        if most(&only_numbers) {
            return Self::Spaces(1);
        }

        let sample = lines.join("\n");
        // On a tie the last wins: commas and pipes are the likeliest to be part of a cell.
        let counted = b"|,;\t".map(|delimiter| (agreeing_rows(&sample, delimiter), delimiter));
        let (rows, delimiter) =
            counted.into_iter().max_by_key(|pair| pair.0).expect("there are candidates");
        // As in a list of names with "Diabetes mellitus, type 2" among them.
        let punctuation = rows * 2 < lines.len()
            && delimiter == b','
            && sample.split(',').skip(1).all(|rest| rest.starts_with(' '));
        if rows > 0 && !punctuation {
            return Self::Delimiter(delimiter);
        }

        // Single spaces also stand within names, so they need more to go by than even rows.
        let rows = agreeing(lines.iter().map(|line| words(line, 1).count()));
        let even = rows + 3 >= lines.len() && rows * 2 >= lines.len();
        let headed = lines.first().is_some_and(|line| line.to_lowercase().contains("microbe"));
        let marked = |line: &str| line.contains("\" ") || words(line, 1).any(is_number);
        if even && (headed || most(&marked)) {
            Self::Spaces(1)
        } else if most(&|line| line.trim().contains("  ")) {
            Self::Spaces(2)
        } else {
            Self::Delimiter(b'\t')
        }
    }
}

fn is_number(word: &str) -> bool {
    number(word).is_some()
}

/// A line's cells, where `gap` or more spaces separate them and quotation marks may hold one.
pub fn words(line: &str, gap: usize) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        if rest.is_empty() {
            return None;
        }
        let quoted = rest.strip_prefix('"').and_then(|inner| inner.split_once('"'));
        let plain = || if gap == 1 { rest.split_once(' ') } else { rest.split_once("  ") };
        let (word, after) = quoted.or_else(plain).unwrap_or((rest, ""));
        rest = after;
        Some(word)
    })
}

/// How many rows `delimiter` cuts into equally many cells.
fn agreeing_rows(sample: &str, delimiter: u8) -> usize {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let records = builder.from_reader(sample.as_bytes()).into_records().flatten();
    // "k__Bacteria|p__Bacillota" is one name.
    let cuts_a_lineage = |record: &csv::StringRecord| {
        let mut pairs = record.iter().zip(record.iter().skip(1));
        b"|;".contains(&delimiter) && pairs.any(|(a, b)| a.contains("__") && has_rank_prefix(b))
    };
    let widths = records.filter(|record| !cuts_a_lineage(record)).map(|record| record.len());
    agreeing(widths)
}

/// How many rows have the commonest width above 1.
fn agreeing(widths: impl Iterator<Item = usize>) -> usize {
    let widths: Vec<_> = widths.filter(|&width| width > 1).collect();
    widths.iter().map(|a| widths.iter().filter(|&b| a == b).count()).max().unwrap_or(0)
}
