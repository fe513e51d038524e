//! Results as tables for people. Labels are shown with their control characters spelled out.

use std::io::Write;

use comfy_table::{CellAlignment, ContentArrangement, LineStyle, Table, TableStyle};
use cooccur::text::printable;
use cooccur::write::{Cell, Field, Listing, WriteError};
use cooccur::{Column, Control, Dictionary, Item, Measure, Transactions, Value, ValueType};

/// A long table is laid out in parts of this many rows, so that it starts to appear at once.
const ROWS_PER_PART: usize = 1_000;
const STYLE: TableStyle = TableStyle::new().header_separator(LineStyle::none().fill('-'));

/// Lays out rows under `header`, whose entries say whether their column holds numbers.
pub(crate) fn layout(
    header: &[(&str, bool)],
    rows: impl IntoIterator<Item = Vec<String>>,
    wraps: bool,
) -> String {
    let mut table = Table::new();
    table.load_style(STYLE).set_header(header.iter().map(|&(name, _)| name)).add_rows(rows);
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

pub(crate) fn write<W: Write>(
    listing: &Listing<'_>,
    wraps: bool,
    mut out: W,
    control: &Control,
) -> Result<W, WriteError> {
    let is_numeric = |field: Field| field.value_type().is_some_and(|it| it != ValueType::Items);
    let header: Vec<_> = listing.fields().iter().map(|&it| (it.name(), is_numeric(it))).collect();
    let row = |row: usize| listing.fields().iter().map(|&it| shown(listing, row, it)).collect();
    for first in (0..listing.len().max(1)).step_by(ROWS_PER_PART) {
        control.check().map_err(|_| WriteError::Cancelled)?;
        let rows = (first..listing.len().min(first + ROWS_PER_PART)).map(row);
        write!(out, "{}{}", if first > 0 { "\n" } else { "" }, layout(&header, rows, wraps))?;
    }
    Ok(out)
}

pub(crate) fn write_baskets<W: Write>(
    baskets: &Transactions,
    mut out: W,
    control: &Control,
) -> Result<W, WriteError> {
    for basket in baskets.rows().iter() {
        control.check().map_err(|_| WriteError::Cancelled)?;
        writeln!(out, "{}", joined(basket, baskets.dictionary()))?;
    }
    Ok(out)
}

fn shown(listing: &Listing<'_>, row: usize, field: Field) -> String {
    match listing.cell(row, field) {
        Cell::Text(text) => printable(&text).into(),
        Cell::Value(Value::Items(items)) => joined(items, listing.dictionary()),
        Cell::Value(Value::Integer(number)) => number.to_string(),
        Cell::Value(Value::Real(number)) => rounded(number, field),
    }
}

fn joined(items: &[Item], dictionary: &Dictionary) -> String {
    let mut labels: Vec<_> = items.iter().map(|&item| printable(dictionary.label(item))).collect();
    labels.sort_unstable();
    labels.join(" + ")
}

fn rounded(number: f64, field: Field) -> String {
    use Measure::{Conviction, Coverage, FisherP, Leverage, Lift, OddsRatio, Support};
    let decimals = match field {
        _ if number.is_nan() => return "undefined".into(),
        Field::Column(Column::Measure(FisherP)) if number < 0.001 => {
            return format!("{number:.1e}");
        }
        Field::Column(Column::Measure(Support | Coverage | Leverage)) => 5,
        Field::Column(Column::Measure(Lift | Conviction | OddsRatio) | Column::Expected) => 2,
        Field::Column(Column::Precision) => 4,
        _ => 3,
    };
    format!("{number:.decimals$}")
}
