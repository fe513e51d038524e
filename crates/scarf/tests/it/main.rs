//! Tests of the search through its public interface.

mod edges;
mod oracle;
mod properties;

use cooccur_patterns::Control;
use cooccur_scarf::{CombinatorialRule, Scarf, ScarfError, ScarfPlan};
use cooccur_table::{Column, Table, Values};

/// A table whose columns are named `a`, `b` and so on, with one character a row; `.` is missing.
fn table(columns: &[impl AsRef<str>]) -> Table {
    let column = |(name, cells): (char, &str)| {
        let labels = cells.chars().map(|cell| (cell != '.').then(|| cell.to_string()));
        Column::new(name, Values::Categorical(labels.collect()))
    };
    Table::new(('a'..).zip(columns.iter().map(AsRef::as_ref)).map(column).collect()).unwrap()
}

fn mine(scarf: &Scarf, table: &Table) -> Vec<CombinatorialRule> {
    plan(scarf, table).unwrap().mine(&Control::new()).unwrap()
}

fn plan(scarf: &Scarf, table: &Table) -> Result<ScarfPlan, ScarfError> {
    scarf.clone().check()?.plan(table)
}

fn texts(rules: &[CombinatorialRule]) -> Vec<&str> {
    rules.iter().map(|rule| rule.text.as_str()).collect()
}
