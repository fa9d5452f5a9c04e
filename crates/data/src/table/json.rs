//! JSON records: an array, arrays within an object, or one record a line.

use std::borrow::Cow;

use indexmap::IndexSet;
use serde_json::{Map, Value};

use super::builder::Builder;
use crate::Result;

/// A parsed value takes far more memory than a cell does.
const MOST_VALUES: usize = 5_000_000;
const LONGEST_KEY: usize = 1000;

pub fn read(text: &str, builder: &mut Builder) -> Result<()> {
    let marks = text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{' | b'\n')).count();
    builder.check(marks, MOST_VALUES, "JSON values and lines")?;
    let values = serde_json::Deserializer::from_str(text).into_iter().take(MOST_VALUES + 1);
    let values: Vec<Value> = (values.collect::<serde_json::Result<_>>())
        .map_err(|cause| builder.error(format!("its JSON is damaged or cut short ({cause})")))?;
    builder.check(values.len(), MOST_VALUES, "JSON values and lines")?;
    match values.as_slice() {
        [Value::Array(records)] => table(records, builder),
        [Value::Object(wrapper)] if wraps_records(wrapper) => unwrap(wrapper, "", builder),
        records => table(records, builder),
    }
}

fn is_table(items: &[Value]) -> bool {
    items.first().is_some_and(|item| item.is_object() || item.is_array())
}

fn wraps_records(object: &Map<String, Value>) -> bool {
    object.values().any(|value| match value {
        Value::Array(items) => is_table(items),
        Value::Object(inner) => wraps_records(inner),
        _ => false,
    })
}

fn unwrap(wrapper: &Map<String, Value>, path: &str, builder: &mut Builder) -> Result<()> {
    for (key, value) in wrapper {
        let path = joined(path, key, builder)?;
        match value {
            Value::Array(items) if is_table(items) => {
                builder.begin(Some(&path))?;
                table(items, builder)?;
            }
            Value::Object(inner) => unwrap(inner, &path, builder)?,
            _ => {}
        }
    }
    Ok(())
}

fn joined<'a>(path: &str, key: &'a str, builder: &Builder) -> Result<Cow<'a, str>> {
    builder.check(path.len() + key.len(), LONGEST_KEY, "bytes in a key")?;
    Ok(if path.is_empty() { key.into() } else { format!("{path}.{key}").into() })
}

/// Objects get a header of all their keys; arrays are rows as they stand.
fn table(records: &[Value], builder: &mut Builder) -> Result<()> {
    let mut keys = IndexSet::new();
    let mut rows = Vec::new();
    for record in records {
        let mut cells = Vec::new();
        match record {
            Value::Object(object) => flatten(object, "", &mut keys, &mut cells, builder)?,
            Value::Array(items) => cells.extend(items.iter().enumerate()),
            value => cells.push((0, value)),
        }
        builder.check_shape(rows.len() + 1, keys.len())?;
        cells.sort_by_key(|cell| cell.0);
        cells.dedup_by_key(|cell| cell.0);
        rows.push(cells);
    }
    keys.iter().try_for_each(|key| builder.cell(key))?;
    builder.end_row(1)?;
    for (cells, number) in rows.iter().zip(1 + u32::from(!keys.is_empty())..) {
        for &(column, value) in cells {
            builder.skip_to(column);
            builder.cell(&text(value))?;
        }
        builder.end_row(number)?;
    }
    Ok(())
}

/// `{"organism": {"name": ...}}` has the column `organism.name`.
fn flatten<'a>(
    object: &'a Map<String, Value>,
    path: &str,
    keys: &mut IndexSet<Cow<'a, str>>,
    cells: &mut Vec<(usize, &'a Value)>,
    builder: &Builder,
) -> Result<()> {
    for (key, value) in object {
        let path = joined(path, key, builder)?;
        match value {
            Value::Object(inner) => flatten(inner, &path, keys, cells, builder)?,
            value => cells.push((keys.insert_full(path).0, value)),
        }
        builder.check_shape(1, keys.len())?;
    }
    Ok(())
}

fn text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::Bool(value) => if *value { "1" } else { "0" }.into(),
        Value::String(text) => text.into(),
        // A table with gaps in a column of ids is written with 1591.0 for 1591.
        Value::Number(number) => {
            let text = number.to_string();
            text.strip_suffix(".0").unwrap_or(&text).to_owned().into()
        }
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(";").into(),
        Value::Object(_) => value.to_string().into(),
    }
}
