//! Results as tables for people. Labels are shown with their control characters spelled out.

use std::io::Write;

use comfy_table::{CellAlignment, ContentArrangement, LineStyle, Table, TableStyle};
use cooccur_message::printable;
use cooccur_patterns::{Control, Value, ValueType};
use cooccur_transactions::{Item, Labels, Transactions};

use crate::incidences::Incidences;
use crate::{Cell, Heading, Sheet, WriteError};

/// A long table is laid out in parts of this many rows, so that it starts to appear at once.
const ROWS_PER_PART: usize = 1_000;
const STYLE: TableStyle = TableStyle::new().header_separator(LineStyle::none().fill('-'));

/// Lays out rows under `header`, whose entries say whether their column holds numbers. The
/// cells must be [`printable`].
pub fn layout(
    header: &[(&str, bool)],
    rows: impl IntoIterator<Item = Vec<String>>,
    wraps: bool,
) -> String {
    let mut table = Table::new();
    table
        .load_style(STYLE)
        .set_header(header.iter().map(|(name, _)| printable(name)))
        .add_rows(rows);
    if wraps {
        table.set_content_arrangement(ContentArrangement::Dynamic);
    }
    for (at, (column, &(_, is_numeric))) in table.column_iter_mut().zip(header).enumerate() {
        column.set_padding((if at == 0 { 0 } else { 2 }, 0));
        if is_numeric {
            column.set_cell_alignment(CellAlignment::Right);
            column.set_constraint(comfy_table::ColumnConstraint::ContentWidth);
        }
    }
    table.trim_fmt() + "\n"
}

/// Writes a sheet with its numbers rounded, and gives `out` back. With the feature `terminal`,
/// `wraps` fits it to the width of the terminal.
///
/// Lists of ids are left out, as the names beside them tell the items apart.
pub fn sheet<W: Write>(
    sheet: &impl Sheet,
    wraps: bool,
    mut out: W,
    control: &Control,
) -> Result<W, WriteError> {
    let headings = sheet.headings();
    let is_numeric = |it: &Heading<'_>| it.value_type.is_some_and(|it| !it.is_list());
    let mut columns = Vec::from_iter(0..headings.len());
    let has_names = headings.iter().any(|it| it.value_type == Some(ValueType::Items));
    columns.retain(|&at| !has_names || headings[at].value_type != Some(ValueType::Ids));
    let header = columns.iter().map(|&at| (headings[at].name, is_numeric(&headings[at])));
    let header = Vec::from_iter(header);
    let labels = || sheet.labels().expect("items have labels");
    let shown = |row: usize, column: usize| match sheet.cell_at(row, column) {
        Cell::Text(text) => printable(&text).into(),
        Cell::Value(Value::Items(items)) => {
            joined(items, labels().all_shown(), !sheet.has_ordered_items())
        }
        Cell::Value(Value::Ids(items)) => joined(items, labels().labels(), false),
        Cell::Value(Value::Boolean(truth)) => truth.to_string(),
        Cell::Value(Value::Integer(number)) => number.to_string(),
        Cell::Value(Value::Real(number)) => rounded(number, headings[column].name),
    };
    let row = |row: usize| columns.iter().map(|&column| shown(row, column)).collect();
    for first in (0..sheet.rows().max(1)).step_by(ROWS_PER_PART) {
        control.check().map_err(|_| WriteError::Cancelled)?;
        let rows = (first..sheet.rows().min(first + ROWS_PER_PART)).map(row);
        write!(out, "{}{}", if first > 0 { "\n" } else { "" }, layout(&header, rows, wraps))?;
    }
    Ok(out)
}

/// Writes baskets one a line, or with customers or strata one item a line, and gives `out` back.
pub fn baskets<W: Write>(
    baskets: &Transactions,
    mut out: W,
    control: &Control,
) -> Result<W, WriteError> {
    let incidences = Incidences::new(baskets);
    if incidences.has_facts() {
        return sheet(&incidences, false, out, control);
    }
    for basket in baskets.rows().iter() {
        control.check().map_err(|_| WriteError::Cancelled)?;
        writeln!(out, "{}", joined(basket, baskets.dictionary().all_shown(), true))?;
    }
    Ok(out)
}

/// The text that [`sheet()`] writes, for an implementation of `Display`.
pub fn text(of: &impl Sheet) -> String {
    let bytes = sheet(of, false, Vec::new(), &Control::new()).expect("a vector takes any bytes");
    String::from_utf8(bytes).expect("a table is text")
}

fn joined(items: &[Item], texts: &Labels, sorts: bool) -> String {
    let mut labels: Vec<_> = items.iter().map(|&item| printable(&texts[item as usize])).collect();
    if sorts {
        // A lower bound comes before the upper one: `age>36 + age<=61`.
        let rank = |byte: u8| match byte {
            b'<' => b'>',
            b'>' => b'<',
            other => other,
        };
        labels.sort_unstable_by(|one, other| one.bytes().map(rank).cmp(other.bytes().map(rank)));
    }
    labels.join(" + ")
}

fn rounded(number: f64, column: &str) -> String {
    let decimals = match column {
        _ if number.is_nan() => return "undefined".into(),
        "fisher_p" | "p_value" | "e_value" | "pval" if number < 0.001 => {
            // No p-value is 0, but a float holds none that is smaller.
            return if number == 0.0 { "<1e-308".into() } else { format!("{number:.1e}") };
        }
        "support" | "coverage" | "leverage" => 5,
        "lift" | "conviction" | "odds_ratio" | "expected" | "ratio" | "value" => 2,
        "precision" => 4,
        _ => 3,
    };
    format!("{number:.decimals$}")
}
