//! The query language, the statistics and the search, against brute force.

mod chance;
mod language;
mod mining;
mod pairing;
mod statistics;

use cooccur_table::{Cells, Column, Table, Typing};

/// A table from columns of words, where `?` is missing.
fn table(columns: &[(&str, &str)]) -> Table {
    let column = |&(name, cells): &(&str, &str)| {
        let cells = cells.split(' ').map(|cell| if cell == "?" { "" } else { cell });
        Column::new(name, Typing::default().infer(&Cells::from_iter(cells)))
    };
    Table::new(columns.iter().map(column).collect()).unwrap()
}
