//! The full format: a row for each entity, and a column for each variable.

use std::collections::HashMap;

use cooccur_input::{Fault, Problem, TableOptions};
use cooccur_redescribe::SideView;
use cooccur_table::Cells;
use cooccur_table::words::is_one_of;
use rayon::prelude::*;

use super::Side;
use super::text::{ENABLED, ID, Text};
use super::variables::{self, Rules};

pub(super) fn side(mut text: Text, options: &TableOptions) -> Result<Side, Fault> {
    let switches = take_enabled_row(&mut text);
    let ids = text.take(&ID).map(|(_, ids)| Vec::from_iter(ids.iter().map(String::from)));
    if let Some(row) = ids.iter().flatten().position(String::is_empty) {
        return Err(Fault::at(
            text.lines[row],
            Problem::malformed("this row has no id; give it one, or remove it"),
        ));
    }
    let coordinates = text.take_coordinates()?;
    let Text { columns, lines, kind, typing, categorical, mut notices, .. } = text;

    let is_enabled = |(name, _): &(String, _)| match &switches {
        Some((line, cells)) => variables::is_enabled(name, &cells[name], *line, &typing),
        None => Ok(true),
    };
    let enabled = columns.iter().map(is_enabled).collect::<Result<_, _>>()?;
    let rules = Rules { kind, typing: &typing, categorical: &categorical, options };
    let typed = columns.into_par_iter().map(|(name, cells)| rules.variable(&name, &cells, &lines));
    let table = variables::table(typed.collect(), &mut notices)?;
    if table.columns().is_empty() {
        return Err(
            Problem::malformed("the table has no variable besides ids and coordinates").into()
        );
    }
    Ok(Side { view: SideView { table, enabled, ids, coordinates }, lines, notices })
}

/// Takes out the row `enabled_col`, and gives the lines above it and its cells by name.
fn take_enabled_row(text: &mut Text) -> Option<(u64, HashMap<String, String>)> {
    let by_id =
        || text.columns[text.position(&ID)?].1.iter().position(|id| is_one_of(id, &ENABLED));
    let row = text.enabled_row.or_else(by_id)?;
    let take = |(name, cells): &mut (String, Cells)| {
        let cell = cells.iter().nth(row).unwrap_or_default().to_owned();
        *cells = cells.iter().take(row).chain(cells.iter().skip(row + 1)).collect();
        (name.clone(), cell)
    };
    Some((text.lines.remove(row), text.columns.par_iter_mut().map(take).collect()))
}
