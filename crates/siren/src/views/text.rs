//! A side as columns of text, with what Siren adds to a table taken out.

use cooccur_input::{Control, Dropped, Fault, OpenTable, ReadError, TextTable};
use cooccur_message::{Message, counted, listed, message, setting};
use cooccur_table::words::is_one_of;
use cooccur_table::{Cells, ColumnKind, Typing, number};

use super::variables::{self, NO, YES};

/// The names that have a meaning, in any letter case.
pub(super) const ID: [&str; 4] = ["id", "ids", "identifier", "identifiers"];
pub(super) const VARIABLE: [&str; 2] = ["cid", "cids"];
pub(super) const VALUE: [&str; 2] = ["value", "values"];
pub(super) const COORDINATES: [[&str; 3]; 2] =
    [["longitude", "long", "lon"], ["latitude", "lat", "lats"]];
pub(super) const ENABLED: [&str; 2] = ["enabled_col", "enabled_cols"];

pub(super) struct Text {
    pub(super) columns: Vec<(String, Cells)>,
    /// For each row, the number of lines above it.
    pub(super) lines: Vec<u64>,
    /// The type that `type=` gives to all variables.
    pub(super) kind: Option<ColumnKind>,
    /// In a table without ids, the row that says which variables are enabled.
    pub(super) enabled_row: Option<usize>,
    pub(super) typing: Typing,
    /// The columns that a data frame knows to be categories.
    pub(super) categorical: Vec<String>,
    pub(super) notices: Vec<Message>,
}

impl Text {
    pub(super) fn read(mut open: OpenTable, control: &Control) -> Result<Self, ReadError> {
        let (kind, enabled_line) = take_marks(&mut open);
        let mut notices = Vec::new();
        let has_header = find_header(&mut open, &mut notices)?;
        open.has_comments = true;
        let mut table = open.read(control)?;
        let Dropped { titles, remarks, totals, .. } = table.dropped;
        for (count, what) in
            [(titles, "above the header"), (remarks, "of comments"), (totals, "of totals")]
        {
            notices.extend(
                (count > 0).then(|| message!("skipped {} {}", counted(count, "line"), what)),
            );
        }

        let names = &mut table.names;
        if !has_header {
            *names = (0..names.len()).map(|variable| format!("v{variable}")).collect();
        }
        // R and pandas write the names of rows under no name, and else their numbers.
        let is_name = |cell: &str| !cell.is_empty() && cell.parse::<u64>().is_err();
        if names[0].is_empty()
            && table.columns[0].iter().any(is_name)
            && !names.iter().any(|it| is_one_of(it, &ID))
        {
            names[0] = ID[0].into();
        }
        let columns = table.take_named();
        let TextTable { lines, typing, categorical, .. } = table;
        let enabled_row = lines.iter().position(|&line| Some(line) == enabled_line);
        let typing = variables::siren_typing(typing);
        Ok(Self { columns, lines, kind, enabled_row, typing, categorical, notices })
    }

    pub(super) fn position(&self, names: &[&str]) -> Option<usize> {
        self.columns.iter().position(|(name, _)| is_one_of(name, names))
    }

    /// Takes out the column that has one of these `names`.
    pub(super) fn take(&mut self, names: &[&str]) -> Option<(String, Cells)> {
        self.position(names).map(|at| self.columns.remove(at))
    }

    /// Takes out the longitudes and the latitudes, if both are there.
    pub(super) fn take_coordinates(&mut self) -> Result<Option<Vec<[f64; 2]>>, Fault> {
        if COORDINATES.iter().any(|names| self.position(names).is_none()) {
            return Ok(None);
        }
        let [longitudes, latitudes] = COORDINATES.map(|names| {
            let (name, cells) = self.take(&names).expect("just seen");
            variables::degrees(&name, &cells, &self.lines, &self.typing)
        });
        Ok(Some(longitudes?.into_iter().zip(latitudes?).map(Into::into).collect()))
    }
}

/// Settles whether there is a header. As in Siren, a first line that holds a number is data.
fn find_header(open: &mut OpenTable, notices: &mut Vec<Message>) -> Result<bool, ReadError> {
    if let Some(has_header) = open.has_own_names().then_some(true).or(open.options.header) {
        return Ok(has_header);
    }
    open.options.header = Some(true);
    let first = open.names()?;
    let names = || first.iter().filter(|name| !name.is_empty());
    let is_data = (names().any(|name| number::parse(name, '.').is_some())
        || names().all(|name| is_one_of(name, &YES) || is_one_of(name, &NO)))
        && !names().any(|name| is_one_of(name, &ID));
    if is_data {
        let (row, header) = (listed(&first, 4), setting("header").switch(true));
        notices.push(message!(
            "the first row, {}, is read as data; if it names the columns, give {}",
            row,
            header
        ));
    }
    open.options.header = Some(!is_data);
    Ok(!is_data)
}

/// Removes two cells that stand outside the columns: `type=N` after the first row, and
/// `enabled_col` before a row of a table without ids. Gives that type, and the lines above that row.
fn take_marks(open: &mut OpenTable) -> (Option<ColumnKind>, Option<u64>) {
    let kind_of = |cell: &str| match cell.replace(' ', "").to_ascii_lowercase().as_str() {
        "type=b" => Some(ColumnKind::Boolean),
        "type=n" => Some(ColumnKind::Numeric),
        "type=c" => Some(ColumnKind::Categorical),
        _ => None,
    };
    let rows = Vec::from_iter(open.first_rows());
    // In more than one row, it is a category.
    let mut typed = rows.iter().enumerate().filter_map(|(row, (_, cells))| {
        let last = cells.iter().rposition(|cell| !cell.is_empty())?;
        Some(([row, last], kind_of(cells[last])?))
    });
    let typed = typed.next().filter(|_| typed.next().is_none());
    let has_id = |(_, cells): &(u64, Vec<&str>)| cells.iter().any(|cell| is_one_of(cell, &ID));
    let enabled =
        rows.iter().position(|(_, cells)| cells.first().is_some_and(|it| is_one_of(it, &ENABLED)));
    let enabled =
        enabled.filter(|&row| !rows[..row].iter().any(has_id)).map(|row| ([row, 0], rows[row].0));

    let marks = Vec::from_iter(
        typed.map(|(place, _)| place).into_iter().chain(enabled.map(|(place, _)| place)),
    );
    if !marks.is_empty() {
        open.remove_cells(&marks);
    }
    (typed.map(|(_, kind)| kind), enabled.map(|(_, lines_above)| lines_above))
}
