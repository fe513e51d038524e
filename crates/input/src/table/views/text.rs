//! A side as columns of text, with what Siren adds to a table taken out.

use cooccur_patterns::Control;
use cooccur_table::{Cells, Kind, Typing, number};

use super::variables::{self, NO, YES};
use crate::error::Fault;
use crate::input::Input;
use crate::table::header::{self, Header};
use crate::table::{TableOptions, malformed, rows, typed};
use crate::values::is_one_of;
use crate::{Dropped, Records};
use cooccur_message::{counted, listed};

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
    pub(super) kind: Option<Kind>,
    /// In a table without ids, the row that says which variables are enabled.
    pub(super) enabled_row: Option<usize>,
    pub(super) typing: Typing,
    pub(super) notices: Vec<String>,
}

impl Text {
    pub(super) fn read(
        mut input: Input<'_>,
        options: &TableOptions,
        control: &Control,
    ) -> Result<Self, Fault> {
        let (kind, enabled_line) = take_marks(&mut input.head);
        let mut notices = Vec::new();
        let header = Header { has_comments: true, ..find_header(&input, options, &mut notices)? };
        let separator = input.origin.separator();
        let body = rows::read(input, &header, control)?;
        if body.lines.is_empty() {
            return Err(malformed("the table has a header but no rows").into());
        }
        let Dropped { totals, .. } = body.dropped;
        for (count, what) in [
            (header.titles, "above the header"),
            (body.comments, "starting with #"),
            (totals, "of totals"),
        ] {
            notices
                .extend((count > 0).then(|| format!("skipped {} {what}", counted(count, "line"))));
        }

        let mut names = header.names;
        if !header.is_written {
            names = (0..names.len()).map(|variable| format!("v{variable}")).collect();
        }
        // R and pandas write the names of rows under no name, and else their numbers.
        let is_name = |cell: &str| !cell.is_empty() && cell.parse::<u64>().is_err();
        if names[0].is_empty()
            && body.columns[0].iter().any(is_name)
            && !names.iter().any(|it| is_one_of(it, &ID))
        {
            names[0] = ID[0].into();
        }
        let columns = typed::named(names, body.columns);
        let typing = variables::siren_typing(typed::typing(&columns, separator, options));
        let enabled_row = body.lines.iter().position(|&line| Some(line) == enabled_line);
        Ok(Self { columns, lines: body.lines, kind, enabled_row, typing, notices })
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

/// As in Siren, a first line that holds a number is data.
fn find_header(
    input: &Input<'_>,
    options: &TableOptions,
    notices: &mut Vec<String>,
) -> Result<Header, Fault> {
    let find = |is_written| {
        header::find(
            &input.head,
            &input.origin,
            &TableOptions { header: Some(is_written), ..options.clone() },
        )
    };
    let header = find(options.header.unwrap_or(true))?;
    let names = || header.names.iter().filter(|name| !name.is_empty());
    let is_data = names().any(|name| number::parse(name, '.').is_some())
        || names().all(|name| is_one_of(name, &YES) || is_one_of(name, &NO));
    if options.header.is_some() || !is_data || names().any(|name| is_one_of(name, &ID)) {
        return Ok(header);
    }
    let data = find(false)?;
    if !data.is_written {
        let row = listed(&header.names, 4);
        notices.push(format!(
            "the first row, {row}, is read as data; if it names the columns, give --header"
        ));
    }
    Ok(data)
}

/// Removes two cells that stand outside the columns: `type=N` after the first row, and
/// `enabled_col` before a row of a table without ids. Gives that type, and the lines above that row.
fn take_marks(head: &mut Records) -> (Option<Kind>, Option<u64>) {
    let kind_of = |cell: &str| match cell.replace(' ', "").to_ascii_lowercase().as_str() {
        "type=b" => Some(Kind::Boolean),
        "type=n" => Some(Kind::Numeric),
        "type=c" => Some(Kind::Categorical),
        _ => None,
    };
    let last =
        |row: usize| head.row(row).cells().enumerate().filter(|(_, it)| !it.is_empty()).last();
    // In more than one row, it is a category.
    let mut typed = (0..head.len())
        .filter_map(|row| last(row).and_then(|(at, it)| Some((row, at, kind_of(it)?))));
    let typed = typed.next().filter(|_| typed.next().is_none());
    let has_id = |row: usize| head.row(row).cells().any(|cell| is_one_of(cell, &ID));
    let enabled = (0..head.len()).find(|&row| is_one_of(head.row(row).cell(0), &ENABLED));
    let enabled = enabled.filter(|&row| !(0..row).any(has_id));

    let marks = [typed.map(|(row, at, _)| (row, at)), enabled.map(|row| (row, 0))];
    if marks != [None, None] {
        let mut rest = Records { inner_breaks: head.inner_breaks.clone(), ..Records::default() };
        for row in 0..head.len() {
            let cells = head.row(row).cells().enumerate();
            cells
                .filter(|&(at, _)| !marks.contains(&Some((row, at))))
                .for_each(|(_, it)| rest.push_text(it));
            rest.end_row();
        }
        *head = rest;
    }
    (typed.map(|(.., kind)| kind), enabled.map(|row| head.lines_above(row)))
}
