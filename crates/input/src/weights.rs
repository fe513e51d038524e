//! Rows that stand for several equal ones.

use cooccur_message::{counted, message, quoted};

use crate::Problem;
use crate::columns::{Cell, Conventions};

/// The most rows that weights may make, and the most items or cells in them.
const MOST_ROWS: u64 = 100_000_000;
const MOST_CELLS: u64 = 1_000_000_000;

/// The weight in a `cell` of the column called `name`.
pub(crate) fn read(cell: Cell, name: &str, conventions: &Conventions) -> Result<u64, Problem> {
    // A weight is whole, so a mark before three digits groups thousands.
    let decimal_mark = match cell {
        Cell::Text(text) if conventions.doubts(text) => {
            if text.contains(',') {
                '.'
            } else {
                ','
            }
        }
        _ => conventions.decimal_mark,
    };
    let weight =
        match conventions.decimal_mark == decimal_mark && conventions.doubted_marks.is_empty() {
            true => conventions.number(cell),
            false => {
                Conventions { decimal_mark, doubted_marks: &[], ..conventions.clone() }.number(cell)
            }
        };
    weight.filter(|weight| *weight >= 0.0 && weight.fract() == 0.0).map(|it| it as u64).ok_or_else(
        || {
            message!("column {} has the weight {}", quoted(name), quoted(&cell.to_string()))
                .remedy("give each row a whole number of cases, from 0")
                .into()
        },
    )
}

/// Each row's position, as often as its weight says. `size` gives the number of its items or cells.
pub(crate) fn repeated(
    weights: &[u64],
    size: impl Fn(usize) -> usize,
) -> Result<Vec<usize>, Problem> {
    let total = |of: &dyn Fn(usize) -> usize| {
        let each =
            weights.iter().enumerate().map(|(row, weight)| weight.saturating_mul(of(row) as u64));
        each.fold(0, u64::saturating_add)
    };
    let (rows, cells) = (total(&|_| 1), total(&size));
    if rows > MOST_ROWS || cells > MOST_CELLS {
        let (made, most) =
            ([rows, MOST_ROWS].map(|it| counted(it, "row")), counted(MOST_CELLS, "value"));
        let cause =
            message!("the weights make {}, and the limit is {} with {}", &made[0], &made[1], most);
        return Err(cause.remedy("check that the column counts cases").into());
    }
    let copies = |(row, &weight): (usize, &u64)| std::iter::repeat_n(row, weight as usize);
    Ok(weights.iter().enumerate().flat_map(copies).collect())
}
