//! A long table that repeats the rows of a few short ones.

use std::ops::Range;
use std::sync::Arc;

use cooccur_transactions::Dictionary;

use super::Grid;
use crate::{Cell, Heading, Sheet};

/// Columns as [`Grid`]s side by side, each with its distinct rows stored once. Millions of
/// recommendations so cost little more than their baskets and their rules.
#[derive(Clone, Debug)]
pub struct Joined(pub(crate) Vec<JoinedPart>);

/// Neighbouring columns of a [`Joined`].
#[derive(Clone, Debug)]
pub struct JoinedPart {
    /// Their distinct rows.
    pub distinct: Arc<Grid>,
    /// For each row of the whole, its position among those.
    pub picks: Vec<u32>,
}

impl JoinedPart {
    /// Some `columns` of a sheet, in which rows with the same `key` are equal. Keys are small.
    pub(crate) fn of(
        sheet: &impl Sheet,
        columns: Range<usize>,
        key: impl Fn(usize) -> usize,
    ) -> Self {
        const UNSEEN: u32 = u32::MAX;
        let (mut places, mut rows) = (Vec::new(), Vec::new());
        let pick = |row: usize| {
            let key = key(row);
            if key >= places.len() {
                places.resize(key + 1, UNSEEN);
            }
            if places[key] == UNSEEN {
                places[key] = rows.len() as u32;
                rows.push(row);
            }
            places[key]
        };
        let picks = (0..sheet.rows()).map(pick).collect();
        Self { distinct: Arc::new(Grid::of_sheet(&Excerpt { sheet, rows, columns })), picks }
    }
}

impl Joined {
    /// Its parts, from the left. There is at least one, and only the last may list items.
    pub fn parts(&self) -> &[JoinedPart] {
        &self.0
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.0[0].picks.len()
    }

    /// These `rows`, in this order. Panics if one is not there.
    #[must_use]
    pub fn select(&self, rows: &[usize]) -> Self {
        let part = |it: &JoinedPart| JoinedPart {
            distinct: it.distinct.clone(),
            picks: rows.iter().map(|&row| it.picks[row]).collect(),
        };
        Self(self.0.iter().map(part).collect())
    }

    /// The same table with every row spelled out.
    pub fn to_grid(&self) -> Grid {
        let spelled_out = self.0.iter().map(|part| {
            part.distinct.select(&Vec::from_iter(part.picks.iter().map(|&pick| pick as usize)))
        });
        let beside = |mut left: Grid, right: Grid| {
            left.columns.extend(right.columns);
            Grid { labels: right.labels, ..left }
        };
        spelled_out.reduce(beside).expect("there is a part")
    }
}

struct Excerpt<'a, S> {
    sheet: &'a S,
    rows: Vec<usize>,
    columns: Range<usize>,
}

impl<S: Sheet> Sheet for Excerpt<'_, S> {
    fn headings(&self) -> Vec<Heading<'_>> {
        self.sheet.headings()[self.columns.clone()].into()
    }

    fn labels(&self) -> Option<&Dictionary> {
        self.sheet.labels()
    }

    fn has_ordered_items(&self) -> bool {
        self.sheet.has_ordered_items()
    }

    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        self.sheet.cell_at(self.rows[row], self.columns.start + column)
    }
}
