//! A table of the size that the SCARF paper reports on, and the settings of its manual.

use cooccur::scarf::{Place, Scarf, ScarfColumn, Thresholds, ValueSets};
use cooccur_table::{Categories, Column, Table, Values};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

const ROWS: usize = 6100;
const COLUMNS: usize = 170;

/// 6,100 rows of 170 independent columns with two to four values each, and the last with three.
///
/// This share of the cells is `missing`. If a rule is `planted`, the last column is mostly `a`
/// where `c3=a & (c40=b or c101=a)`.
pub fn table(planted: bool, missing: f64) -> Table {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let levels = |column: usize| if column == COLUMNS - 1 { 3 } else { 2 + column as u32 % 3 };
    let mut codes = vec![Vec::new(); COLUMNS];
    for _ in 0..ROWS {
        let mut row = Vec::from_iter((0..COLUMNS).map(|at| rng.random_range(0..levels(at))));
        if planted && row[3] == 0 && (row[40] == 1 || row[101] == 0) && rng.random_bool(0.6) {
            row[COLUMNS - 1] = 0;
        }
        for (codes, code) in codes.iter_mut().zip(row) {
            codes.push(if rng.random_bool(missing) { Categories::MISSING } else { code });
        }
    }
    let column = |(at, codes)| {
        let labels = ('a'..).take(levels(at) as usize).map(String::from).collect();
        Column::new(format!("c{at}"), Values::Categorical(Categories::new(labels, codes, false)))
    };
    Table::new(codes.into_iter().enumerate().map(column).collect()).expect("a regular table")
}

/// The pattern `1 2` with the manual's thresholds, for rules about the last column.
pub fn settings() -> Scarf {
    let place = |at| if at == COLUMNS - 1 { Place::Rhs } else { Place::Lhs };
    let attribute = |at| ScarfColumn::new(format!("c{at}"), ValueSets::Single, place(at));
    let mut scarf = Scarf::new([1, 2], (0..COLUMNS).map(attribute));
    scarf.thresholds = Thresholds {
        min_universe: 600,
        min_support: 65,
        min_confidence: 0.5,
        min_lift: 1.2,
        max_p_value: 0.05,
        ..Thresholds::default()
    };
    (scarf.rule_count, scarf.simplify) = (2000, Some(0.98));
    scarf
}
