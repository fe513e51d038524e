//! A list of labels in one cell, as we and other programs write it.

use cooccur_message::quoted;
use cooccur_patterns::saved;

use crate::columns::Cell;
use crate::columns::list::{List, inside_brackets, is_quoted_list};

/// Visits the labels of a cell, which is text or a list of its source.
#[inline]
pub(super) fn visit(cell: Cell<'_>, mut visit: impl FnMut(&str)) -> Result<(), String> {
    match cell {
        Cell::Text(list) => {
            parse(list, visit).map_err(|fault| format!("the list {} {fault}", quoted(list)))
        }
        Cell::List(labels, start, end) => {
            for label in (start..end).map(|at| labels.cell(at as usize)) {
                match label {
                    Cell::Text(label) => visit(label),
                    Cell::List(..) | Cell::Unreadable => {
                        return Err("a list holds more than labels".to_owned());
                    }
                    Cell::Missing => {}
                    Cell::Real(null) if null.is_nan() => {}
                    other => visit(&other.to_string()),
                }
            }
            Ok(())
        }
        other => Err(format!("{} is no list of items", quoted(&other.to_string()))),
    }
}

/// Visits the labels of a text. One typed by hand may lack the braces, or have spaces after commas.
pub(super) fn parse(cell: &str, mut visit: impl FnMut(&str)) -> Result<(), &'static str> {
    let cell = cell.trim();
    let inside = match cell.strip_prefix('{').and_then(|open| open.strip_suffix('}')) {
        Some(inside) => inside,
        None if cell.is_empty() => return Err("is blank; remove rows that hold no result"),
        // As pandas and R write the lists that they read from JSON or Parquet, and mlxtend its sets.
        None if is_quoted_list(cell)
            || inside_brackets(cell) == Some("")
            || cell.starts_with("frozenset(") =>
        {
            let found = |label: &str| {
                visit(label);
                Ok(())
            };
            return List::Bracketed
                .split(cell, found)
                .map_err(|_| "has a quote that is not closed");
        }
        // Any other program's list would pass for odd labels.
        None if cell.contains(['{', '}']) || cell.starts_with('[') => {
            return Err("must start with { and end with }");
        }
        None => cell,
    };
    saved::split(inside, visit)
}
