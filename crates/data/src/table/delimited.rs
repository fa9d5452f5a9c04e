//! Delimited text.

use std::borrow::Cow;

use csv_core::ReadRecordResult;

use super::builder::{Builder, MOST_CELLS, MOST_COLUMNS, MOST_ROWS};
use super::dialect::{Dialect, words};
use crate::Result;

pub fn read(text: &str, builder: &mut Builder) -> Result<()> {
    let text = match text.contains('\n') {
        true => Cow::Borrowed(text),
        false => Cow::Owned(text.replace('\r', "\n")),
    };
    // A table that was copied with its Markdown fence. The emptied first line keeps its number.
    let fenced = text.trim_end().strip_circumfix("```", "```");
    let text = fenced.and_then(|rest| Some(&rest[rest.find('\n')?..])).unwrap_or(&text);
    // Excel's way of naming the delimiter.
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.trim_end_matches('\r').trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter @ ..0x80] => {
            records(rest, 2, *delimiter, builder)
        }
        _ => match Dialect::of(text) {
            Dialect::Delimiter(delimiter) => records(text, 1, delimiter, builder),
            Dialect::Spaces(gap) => spaced(text, gap, builder),
        },
    }
}

fn spaced(text: &str, gap: usize, builder: &mut Builder) -> Result<()> {
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.starts_with('#')) {
        words(line, gap).take(MOST_COLUMNS + 1).try_for_each(|word| builder.cell(word))?;
        builder.end_row(number)?;
    }
    Ok(())
}

/// Uses `csv_core`, whose fixed buffers stop an endless row at the limit.
fn records(text: &str, mut line: u32, delimiter: u8, builder: &mut Builder) -> Result<()> {
    check_counts(text, delimiter, builder)?;
    let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
    let (mut output, mut ends) = (vec![0; 1 << 16], vec![0; MOST_COLUMNS + 1]);
    let (mut at, mut at_top) = (0, true);
    loop {
        for byte in text[at..].bytes().take_while(|byte| matches!(byte, b'\r' | b'\n')) {
            line += u32::from(byte == b'\n');
            at += 1;
        }
        let rest = &text[at..];
        if let Some(comment) = comment(rest, delimiter, at_top) {
            at += comment.len();
            continue;
        }
        // A header may be marked as a comment, as in "#OTU ID".
        if at_top && let Some(header) = rest.strip_prefix('#') {
            at += usize::from(header.trim_start_matches(' ').starts_with(char::is_alphabetic));
        }

        let (start, lines_before) = (at, reader.line());
        let (mut filled, mut width) = (0, 0);
        loop {
            let input = &text.as_bytes()[at..];
            let (result, read, written, ended) =
                reader.read_record(input, &mut output[filled..], &mut ends[width..]);
            (at, filled, width) = (at + read, filled + written, width + ended);
            builder.check(width, MOST_COLUMNS, "columns").map_err(|error| error.at_row(line))?;
            match result {
                ReadRecordResult::Record => break,
                ReadRecordResult::End => return Ok(()),
                ReadRecordResult::OutputFull => output.resize(output.len() * 2, 0),
                ReadRecordResult::InputEmpty | ReadRecordResult::OutputEndsFull => {}
            }
        }
        let cells = str::from_utf8(&output[..filled]).expect("only ASCII bytes were taken out");
        // The reader takes all that follows an unclosed quote as one cell.
        if cells.contains('\n') && text[start..at].matches('"').count() % 2 == 1 {
            return Err(builder.error("a quotation mark is never closed").at_row(line));
        }
        builder.cells(cells, &ends[..width]);
        builder.end_row(line)?;
        at_top &= cells.is_empty();
        // A lone carriage return ends a row as well.
        let lone_return = text[..at].ends_with('\r') && !text[at..].starts_with('\n');
        line += (reader.line() - lines_before) as u32 + u32::from(lone_return);
    }
}

/// Refuses a very large text by its separators alone, in a fraction of the time that cutting takes.
fn check_counts(text: &str, delimiter: u8, builder: &Builder) -> Result<()> {
    const LARGE: usize = 64 << 20;
    if text.len() < LARGE {
        return Ok(());
    }
    let (mut lines, mut delimiters) = (0, 0);
    for unquoted in text.split('"').step_by(2) {
        // Sums that fit in a byte are vectorised well.
        for chunk in unquoted.as_bytes().chunks(192) {
            let count = |wanted| chunk.iter().map(|&byte| u8::from(byte == wanted)).sum::<u8>();
            lines += usize::from(count(b'\n'));
            delimiters += usize::from(count(delimiter));
        }
    }
    builder.check(lines, MOST_ROWS, "rows")?;
    builder.check(lines + delimiters, MOST_CELLS, "cells")
}

/// The first line of `text`, if it starts with `#` and is neither a header nor a row like `#N/A,gout`.
fn comment(text: &str, delimiter: u8, at_top: bool) -> Option<&str> {
    if !text.starts_with('#') {
        return None;
    }
    let mut lines = text.split(['\r', '\n']);
    let (line, delimiter) = (lines.next()?, char::from(delimiter));
    let Some((first, others)) = line.trim_end_matches(delimiter).split_once(delimiter) else {
        return (!line.starts_with("#N/A")).then_some(line);
    };
    let is_comment = if at_top {
        let below = lines.find(|line| !line.is_empty()).unwrap_or_default();
        // Quoted cells below may hold more delimiters than the header does.
        let (above, under) = (line.matches(delimiter).count(), below.matches(delimiter).count());
        let fits = above == under || above < under && below.contains('"');
        !fits || below.starts_with('#') || others.starts_with(' ')
    } else {
        first.starts_with("# ") || first.starts_with("##")
    };
    is_comment.then_some(line)
}
