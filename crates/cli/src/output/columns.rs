//! Text laid out for a terminal.

use comfy_table::{Table, presets};

pub fn columns<R: Into<comfy_table::Row>>(rows: impl IntoIterator<Item = R>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt() + "\n"
}

/// Indented columns of users' text.
pub fn indented(rows: impl Iterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> String {
    let rows = rows.map(|row| row.into_iter().map(|c| plain(c.as_ref())).collect::<Vec<_>>());
    columns(rows).lines().map(|line| format!("  {line}\n")).collect()
}

/// Users' text, of which no control character may reach the terminal.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}
