//! Values as labels, and predicates from their names.

use crate::select::plain;
use crate::{
    Categories, Cells, ColumnKind, Interval, RowSet, Table, TableError, TruthValues, Typing, Values,
};

/// The shortest digits that read back as `number`, with an exponent only if it is huge or tiny.
pub fn number_label(number: f64) -> String {
    // Adding zero takes the sign off a negative zero.
    match number == 0.0 || (1e-6..1e15).contains(&number.abs()) {
        true => (number + 0.0).to_string(),
        false => format!("{number:e}"),
    }
}

impl Values {
    /// The values as labels: `T` and `F` for Booleans, and numbers in their order.
    pub fn as_categories(&self) -> Categories {
        match self {
            Self::Categorical(categories) => categories.clone(),
            Self::Boolean(truth) => {
                let code = |row| truth.get(row).map_or(Categories::MISSING, |it| u32::from(!it));
                let codes = (0..truth.rows()).map(code).collect();
                Categories::new(vec!["T".into(), "F".into()], codes, false)
            }
            Self::Numeric(numbers) => {
                let mut levels = Vec::from_iter(numbers.iter().copied().filter(|it| !it.is_nan()));
                levels.sort_unstable_by(f64::total_cmp);
                levels.dedup();
                let code = |number: &f64| match number.is_nan() {
                    true => Categories::MISSING,
                    false => levels.partition_point(|level| level < number) as u32,
                };
                let codes = numbers.iter().map(code).collect();
                Categories::new(levels.into_iter().map(number_label).collect(), codes, true)
            }
        }
    }

    /// The label in [`Self::as_categories`] of a value that a user writes as `text`.
    pub fn label_for(&self, text: &str) -> String {
        let text = text.trim();
        let spelled = match (self.kind(), text.to_lowercase().as_str()) {
            (ColumnKind::Categorical, _) => return text.into(),
            (ColumnKind::Boolean, "1" | "y" | "yes") => "T",
            (ColumnKind::Boolean, "0" | "n" | "no") => "F",
            _ => text,
        };
        let value = Typing::default().read_as(self.kind(), &Cells::from_iter([spelled]));
        let label = value.ok().and_then(|it| it.as_categories().get(0).map(Into::into));
        label.unwrap_or_else(|| text.into())
    }

    /// Where the part of a predicate's name that follows the column holds, if it suits the type.
    fn rows_with(&self, test: &str) -> Option<RowSet> {
        if let (Self::Numeric(numbers), Some(interval)) = (self, interval(test)) {
            return Some(interval.rows(numbers));
        }
        let value = test.strip_prefix('=')?;
        let categories = self.as_categories();
        let levels = categories.levels();
        let wanted = match levels.iter().any(|level| level == value) {
            true => vec![value.to_owned()],
            false if value == "NA" => return Some(!&self.known()),
            false => value.split(',').map(|it| self.label_for(it)).collect(),
        };
        let is_number = |label: &String| label.parse::<f64>().is_ok();
        if self.kind() == ColumnKind::Numeric && !wanted.iter().all(is_number) {
            return None;
        }
        let is_wanted = |level: &String| wanted.contains(level) || wanted.contains(&plain(level));
        let chosen = Vec::from_iter(levels.iter().map(is_wanted));
        Some(RowSet::from_values(categories.codes(), |&it| chosen.get(it as usize) == Some(&true)))
    }
}

/// The numbers that `>a`, `<=b`, `=(a;b]` or `=[a;b)` stands for.
fn interval(test: &str) -> Option<Interval> {
    let number = |text: &str| text.parse::<f64>().ok();
    if let Some(low) = test.strip_prefix('>') {
        return Some(Interval::left_open(number(low)?, f64::INFINITY));
    }
    if let Some(high) = test.strip_prefix("<=") {
        return Some(Interval::closed(f64::NEG_INFINITY, number(high)?));
    }
    let (low, high) = test.strip_prefix('=')?.split_once(';')?;
    match (low.split_at_checked(1)?, high.split_at_checked(high.len().checked_sub(1)?)?) {
        (("(", low), (high, "]")) => Some(Interval::left_open(number(low)?, number(high)?)),
        (("[", low), (high, ")")) => Some(Interval::right_open(number(low)?, number(high)?)),
        _ => None,
    }
}

impl Table {
    /// The position of the column that `COLUMN` or `COLUMN=VALUE` names, and the value. Letter case
    /// counts only where it tells columns apart.
    pub fn column_and_value<'a>(
        &self,
        text: &'a str,
    ) -> Result<(usize, Option<&'a str>), TableError> {
        let splits =
            text.match_indices('=').map(|(at, _)| (text[..at].trim(), Some(&text[at + 1..])));
        let readings = Vec::from_iter([(text, None)].into_iter().chain(splits));
        let find = |is_meant: fn(&str, &str) -> bool| {
            readings.iter().find_map(|&(name, value)| {
                let mut found = (0..).zip(self.names()).filter(|&(_, it)| is_meant(it, name));
                found.next().filter(|_| found.next().is_none()).map(|(at, _)| (at, value))
            })
        };
        (find(|a, b| a == b).or_else(|| find(|a, b| a.to_lowercase() == b.to_lowercase())))
            .ok_or_else(|| TableError::unknown_column(crate::group_of(text), self.names()))
    }

    /// Where a crisp predicate holds that was made from a table like this one, with the same cuts.
    ///
    /// It reads the names that partitioning gives, and bounds such as `age>55`. It is unknown where
    /// the value is missing, unless it is `column=NA`. A fuzzy set, or an interval under a label of
    /// the user's, is an error.
    ///
    /// ```
    /// use cooccur_table::{Column, Table};
    ///
    /// let table = Table::new(vec![Column::of_numbers("age", [30.0, 55.0, 70.0, f64::NAN])])?;
    /// let rows = |name| table.predicate(name).map(|it| Vec::from_iter(it.yes().iter()));
    /// assert_eq!([rows("age>55")?, rows("age=(30;Inf]")?, rows("age=NA")?], [&[2][..], &[1, 2], &[3]]);
    /// assert!(rows("age=old").is_err());
    /// # Ok::<(), cooccur_table::TableError>(())
    /// ```
    pub fn predicate(&self, name: &str) -> Result<TruthValues, TableError> {
        let mut unsuited = None;
        for column in self.columns() {
            let test =
                name.strip_prefix(&column.name).or_else(|| name.strip_prefix(&plain(&column.name)));
            let holds = match (test, &column.values) {
                (Some(""), Values::Boolean(truth)) => return Ok(truth.clone()),
                (Some(""), values) => values.rows_with("=1"),
                (Some(test), values) if test.starts_with(['=', '<', '>']) => values.rows_with(test),
                _ => continue,
            };
            match holds {
                Some(holds) => {
                    return Ok(TruthValues::new(&holds, &(&column.values.known() | &holds)));
                }
                None => unsuited = Some(column),
            }
        }
        Err(match unsuited {
            Some(column) => TableError::NoPredicate {
                name: name.into(),
                column: column.name.clone(),
                kind: column.values.kind(),
            },
            None => {
                let column = name.split(['=', '<', '>']).next().unwrap_or(name);
                TableError::unknown_column(column, self.names())
            }
        })
    }
}
