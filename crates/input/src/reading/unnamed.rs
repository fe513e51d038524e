//! The signs of ids in rows whose columns have no names.

use super::Readings;
use super::evidence::sign;
use super::profile::{Profile, certainty};
use crate::clean::{Line, has_digit, lines_up};
use crate::tally::{FEW, HALF, MOST, counts, ratio};

impl<'a> Readings<'a> {
    /// How clearly some column holds ids rather than items.
    pub(super) fn ids_beside_items(&self) -> f64 {
        *self.ids_beside_items.get_or_init(|| self.weigh_ids())
    }

    fn weigh_ids(&self) -> f64 {
        let columns = Vec::from_iter(self.columns.iter().filter(|column| !column.is_index));
        let own = |line: &Line<'a>| Line {
            row: line.row,
            cells: line.cells[usize::from(self.columns[0].is_index)..].into(),
        };
        let lines = &Vec::from_iter(self.sample.lines.iter().map(own));
        let ascends = |line: &Line| {
            line.values().map(|it| (it.len(), it)).is_sorted() || line.values().is_sorted()
        };
        let (lined_up, is_narrow) = (lines_up(lines), columns.len() <= 3);
        let different = Vec::from_iter(counts(lines.iter().map(|line| &line.cells)).into_keys());
        let cells = counts(different.iter().copied().flatten().filter(|it| !it.is_empty()));
        let recurring =
            ratio(cells.values().filter(|&&count| count > 1).sum(), cells.values().sum());
        // Programs that write baskets sort each of them, which ties items to places too.
        let places_tell = is_narrow || !lines.iter().all(ascends);

        let of_column = |column: &Profile| {
            let others =
                || columns.iter().copied().filter(|it| it.index != column.index && it.filled > FEW);
            let typical = column.values[column.values.len() / 2];
            let differs = |test: &dyn Fn(&str) -> bool| {
                column.share(test) > MOST
                    && others().any(|it| it.filled >= HALF && it.share(test) < 2.0 * FEW)
            };
            let has_own_form = differs(&has_digit)
                || differs(&|cell| has_digit(cell) && letters(cell).eq(letters(typical)));
            let numbers_rows = column.counts_up() && !others().all(Profile::counts_up);
            // If it held items, about so many of its values would be in other columns too.
            let expected_shared = different.len() as f64 * recurring * HALF;
            let is_apart = sign(column.shared < FEW * recurring.max(FEW));
            let can_be_key = (lined_up && places_tell && (is_narrow || !column.has_few_values()))
                || column.is_unique();
            let runs = column.continued as f64 * (1.0 - column.shared).max(FEW);
            [
                sign(
                    has_own_form
                        && column.shared < FEW
                        && column.values.len() >= 3
                        && others().any(|it| it.distinct >= 2),
                ),
                sign(numbers_rows) * certainty(column.values.len() as f64 - 4.0),
                sign(can_be_key) * is_apart * certainty(expected_shared / 3.0 - 1.0),
                sign(lined_up && places_tell && column.together > MOST) * certainty(runs - 1.0),
            ]
        };
        let suspects = columns.iter().copied().take(if lined_up { 12 } else { 1 });
        suspects
            .filter(|it| it.filled >= MOST && it.distinct >= 2)
            .flat_map(of_column)
            .fold(0.0, f64::max)
    }
}

/// What a cell has beside its digits.
fn letters(cell: &str) -> impl Iterator<Item = u8> {
    cell.bytes().filter(|byte| !byte.is_ascii_digit())
}
