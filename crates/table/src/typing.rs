//! Telling a column's type from its text.

use rayon::prelude::*;

use crate::words::{self, is_one_of};
use crate::{Cells, ColumnKind, TruthValues, Values, number};

/// How text becomes typed values. An empty cell is always missing, and so are
/// [`words::is_missing`], `-` and `.` among Booleans and numbers.
///
/// ```
/// use cooccur_table::{Cells, ColumnKind, Typing, Values};
///
/// let typing = Typing::default();
/// let infer = |cells: [&str; 3]| typing.infer(&Cells::from_iter(cells));
/// assert_eq!(infer(["TRUE", "n/a", "false"]).kind(), ColumnKind::Boolean);
/// assert_eq!(infer(["1,250", "0,5", "3"]), Values::Numeric(vec![1.25, 0.5, 3.0]));
/// assert_eq!(infer(["1", "2", "many"]).kind(), ColumnKind::Categorical);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Typing {
    /// Cells that are missing in any column, exactly as written. The default is `NA`.
    pub missing: Vec<String>,
    /// The spellings of true, in any letter case. The default is `true`, `t`, `wahr` and `vrai`.
    pub yes: Vec<String>,
    /// The spellings of false, in any letter case. The default matches that of `yes`.
    pub no: Vec<String>,
    /// `.` or `,`: the decimal mark of a column in which no number shows it, as `1,234` does not.
    pub decimal_mark: char,
}

impl Default for Typing {
    fn default() -> Self {
        let [yes, no] = [0, 1].map(|at| words::booleans().map(|pair| pair[at].into()).collect());
        Self { missing: vec!["NA".into()], yes, no, decimal_mark: '.' }
    }
}

/// A cell that does not fit its column's type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cell:?} is not {wanted}")]
pub struct BadCell {
    /// Its row, from 0.
    pub row: usize,
    /// Its text.
    pub cell: String,
    /// The column's type.
    pub wanted: ColumnKind,
}

impl Typing {
    /// The values as the first type that fits them all: Boolean, numeric or categorical.
    pub fn infer(&self, cells: &Cells) -> Values {
        (self.read_as(ColumnKind::Boolean, cells))
            .or_else(|_| self.read_as(ColumnKind::Numeric, cells))
            .unwrap_or_else(|_| self.labels(cells))
    }

    /// The values as a given type, or the first cell that does not fit it.
    pub fn read_as(&self, kind: ColumnKind, cells: &Cells) -> Result<Values, BadCell> {
        match kind {
            ColumnKind::Categorical => Ok(self.labels(cells)),
            ColumnKind::Boolean => {
                let values = self.read(kind, cells, None, |cell| {
                    let yes = is_one_of(cell, &self.yes);
                    (yes || is_one_of(cell, &self.no)).then_some(Some(yes))
                });
                Ok(Values::Boolean(TruthValues::from_iter(values?)))
            }
            ColumnKind::Numeric => {
                let mark = cells.decimal_mark().unwrap_or(self.decimal_mark);
                let parse =
                    |cell: &str| number::parse(cell, mark).or_else(|| number::infinity(cell));
                self.read(kind, cells, f64::NAN, parse).map(Values::Numeric)
            }
        }
    }

    /// Whether a cell is missing in a column of any type.
    #[inline]
    pub fn is_missing(&self, cell: &str) -> bool {
        cell.is_empty()
            || words::is_failure(cell)
            || self.missing.iter().any(|missing| missing == cell)
    }

    /// The values as labels.
    pub fn labels(&self, cells: &Cells) -> Values {
        let label = |cell| Some(cell).filter(|&cell| !self.is_missing(cell));
        Values::Categorical(cells.iter().map(label).collect())
    }

    fn read<T: Copy + Send + Sync>(
        &self,
        wanted: ColumnKind,
        cells: &Cells,
        missing: T,
        parse: impl Fn(&str) -> Option<T> + Sync,
    ) -> Result<Vec<T>, BadCell> {
        let read = |cell: &str| match self.is_missing(cell) {
            true => Some(missing),
            false => parse(cell).or_else(|| is_placeholder(cell).then_some(missing)),
        };
        // A wrong type nearly always shows at once, before any memory is taken.
        if let Some(cell) = cells.iter().next().filter(|cell| read(cell).is_none()) {
            return Err(BadCell { row: 0, cell: cell.to_owned(), wanted });
        }
        let mut values = vec![missing; cells.len()];
        let (mut rest, mut first_row, mut tasks) = (values.as_mut_slice(), 0, Vec::new());
        for piece in &cells.pieces {
            let len = piece.iter().len();
            tasks.push((piece, first_row, rest.split_off_mut(..len).expect("the lengths add up")));
            first_row += len;
        }
        let bad = tasks.into_par_iter().find_map_first(|(piece, first_row, values)| {
            for ((row, cell), value) in (first_row..).zip(piece.iter()).zip(values) {
                match read(cell) {
                    Some(read) => *value = read,
                    None => return Some(BadCell { row, cell: cell.to_owned(), wanted }),
                }
            }
            None
        });
        bad.map_or(Ok(values), Err)
    }
}

/// Whether `cell` is missing among Booleans and numbers, though it is a label among labels.
fn is_placeholder(cell: &str) -> bool {
    words::is_missing(cell) || matches!(cell, "-" | ".")
}
