//! The look of the tasks' output.

use std::time::Duration;

use comfy_table::{CellAlignment, LineStyle, Table, TableStyle};

pub(crate) fn heading(title: &str) {
    println!("\n{title}\n{}", "=".repeat(title.chars().count()));
}

/// Prints a table whose first column names the rows, and whose other columns hold figures.
pub(crate) fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    let mut table = Table::new();
    let style = TableStyle::new().header_separator(LineStyle::none().fill('-'));
    table.load_style(style).set_header(header).add_rows(rows);
    for column in table.column_iter_mut().skip(1) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    println!("\n{}", table.trim_fmt());
}

/// To one decimal, and 100% only if the share is whole; a dash if it is undefined.
pub(crate) fn percent(share: f64) -> String {
    let shown = if share < 1.0 { share.min(0.999) } else { share };
    if share.is_nan() { "-".into() } else { format!("{:.1}%", 100.0 * shown) }
}

pub(crate) fn milliseconds(time: Duration) -> String {
    format!("{} ms", cooccur_report::text::grouped(time.as_micros().div_ceil(1000)))
}
