//! Giving a variable its type, by Siren's rules.

use std::collections::HashMap;

use cooccur_input::{Fault, Stray, TableOptions};
use cooccur_message::{Explain, Message};
use cooccur_table::words::is_one_of;
use cooccur_table::{Cells, Column, ColumnKind, Select, Table, Typing, Values, number};

use super::bad_cell;
use cooccur_message::quoted;

pub(super) const YES: [&str; 3] = ["true", "t", "1"];
pub(super) const NO: [&str; 4] = ["false", "f", "0", "0.0"];
/// Missing among Booleans, if nothing else stands for that.
const MINUS_ONE: &str = "-1";

pub(super) fn siren_typing(mut typing: Typing) -> Typing {
    typing.missing.extend(["nan", "NaN"].map(Into::into));
    typing.yes.extend(YES.map(Into::into));
    typing.no.extend(NO.map(Into::into));
    typing
}

/// What decides the types of a side's variables.
pub(super) struct Rules<'a> {
    pub(super) kind: Option<ColumnKind>,
    pub(super) typing: &'a Typing,
    pub(super) categorical: &'a [String],
    pub(super) options: &'a TableOptions,
}

impl Rules<'_> {
    /// A variable, and perhaps a doubt about it. `lines` has the number of lines above each cell.
    pub(super) fn variable(
        &self,
        name: &str,
        cells: &Cells,
        lines: &[u64],
    ) -> Result<(Column, Option<String>), Fault> {
        let prefixes = [
            ("[1]", ColumnKind::Boolean),
            ("[2]", ColumnKind::Categorical),
            ("[3]", ColumnKind::Numeric),
        ];
        let prefixed = prefixes
            .iter()
            .find_map(|&(prefix, kind)| Some((name.strip_prefix(prefix)?.trim(), kind)));
        let name = prefixed.map_or(name, |(name, _)| name);
        let matches =
            |pattern| Select::of([pattern]).positions(&[name]).is_ok_and(|it| !it.is_empty());
        let is_labels = self.options.categorical.iter().any(matches)
            || self.categorical.iter().any(|it| it == name);
        let kind = is_labels
            .then_some(ColumnKind::Categorical)
            .or(prefixed.map(|(_, kind)| kind))
            .or(self.kind);

        let (typing, mut doubt) = (self.typing, None);
        let values = match kind {
            Some(ColumnKind::Boolean) => self.truth_of_any(cells),
            Some(kind) => typing.read_as(kind, cells).map_err(|bad| {
                bad_cell(
                    lines[bad.row],
                    name,
                    &bad.cell,
                    "it is declared numeric, so give a number or nan",
                )
            })?,
            None => match self.booleans_with_minus_one(cells) {
                Some(values) => {
                    let name = quoted(name);
                    doubt = Some(format!(
                        "{name} is read as Boolean, with -1 as missing; if it is a number, put [3] before its name"
                    ));
                    values
                }
                None => typing.infer(cells),
            },
        };
        Stray::check(
            Stray::find(name, &values, cells, lines, typing).filter(|_| kind.is_none()).as_slice(),
        )?;
        let doubt = doubt.or_else(|| spelled_twice(name, &values));
        Ok((Column::new(name, values), doubt))
    }

    /// All that is neither false, zero nor missing is true.
    fn truth_of_any(&self, cells: &Cells) -> Values {
        let is_false = |cell: &str| {
            self.typing.no.iter().any(|no| no.eq_ignore_ascii_case(cell))
                || number::parse(cell, self.typing.decimal_mark) == Some(0.0)
        };
        Values::Boolean(
            cells.iter().map(|it| (!self.typing.is_missing(it)).then(|| !is_false(it))).collect(),
        )
    }

    fn booleans_with_minus_one(&self, cells: &Cells) -> Option<Values> {
        let mut others =
            cells.iter().filter(|it| !(it.is_empty() || is_one_of(it, &YES) || is_one_of(it, &NO)));
        if others.next()? != MINUS_ONE
            || self.typing.is_missing(MINUS_ONE)
            || others.any(|it| it != MINUS_ONE)
        {
            return None;
        }
        let typing = Typing { missing: vec![MINUS_ONE.into()], ..self.typing.clone() };
        typing.read_as(ColumnKind::Boolean, cells).ok()
    }
}

/// A doubt about two categories that may be one.
fn spelled_twice(name: &str, values: &Values) -> Option<String> {
    let Values::Categorical(categories) = values else { return None };
    let mut seen = HashMap::new();
    categories.levels().iter().find_map(|level| {
        let other = seen.insert(level.trim_end_matches('.').to_lowercase(), level)?;
        let [name, other, level] = [name, other, level].map(quoted);
        Some(format!("{name} has both {other} and {level}, which count as two categories"))
    })
}

/// The table of these variables. Doubts about them join the `notices`.
pub(super) fn table(
    variables: Vec<Result<(Column, Option<String>), Fault>>,
    notices: &mut Vec<Message>,
) -> Result<Table, Fault> {
    let (columns, doubts): (Vec<Column>, Vec<Option<String>>) =
        variables.into_iter().collect::<Result<_, _>>()?;
    let mut doubts = doubts.into_iter().flatten();
    notices.extend(doubts.next().map(|first| match doubts.count() {
        0 => first.into(),
        more => format!("{first} (there are doubts about {more} more)").into(),
    }));
    let is_misleading = |&(variable, column): &(usize, &Column)| {
        let number = column.name.strip_prefix('v').and_then(|digits| digits.parse::<usize>().ok());
        number.is_some_and(|number| number != variable && number < columns.len())
    };
    notices.extend(columns.iter().enumerate().find(is_misleading).map(|(variable, column)| {
        let name = quoted(&column.name);
        format!("queries count variables from v0, so they call the column {name} v{variable}, or {name} with its quotes").into()
    }));
    Ok(Table::new(columns).map_err(|error| error.explain())?)
}

/// Longitudes or latitudes.
pub(super) fn degrees(
    name: &str,
    cells: &Cells,
    lines: &[u64],
    typing: &Typing,
) -> Result<Vec<f64>, Fault> {
    match typing.read_as(ColumnKind::Numeric, cells) {
        Ok(Values::Numeric(degrees)) => Ok(degrees),
        Ok(_) => unreachable!("numbers were asked for"),
        Err(bad) => {
            Err(bad_cell(lines[bad.row], name, &bad.cell, "give decimal degrees, such as -12.5"))
        }
    }
}

/// A cell of `enabled_col`. An empty one leaves its variable enabled.
pub(super) fn is_enabled(
    name: &str,
    cell: &str,
    lines_above: u64,
    typing: &Typing,
) -> Result<bool, Fault> {
    match typing.read_as(ColumnKind::Boolean, &Cells::from_iter([cell])) {
        Ok(Values::Boolean(truth)) => Ok(truth.get(0) != Some(false)),
        _ => Err(bad_cell(lines_above, name, cell, "in enabled_col, give T or F")),
    }
}
