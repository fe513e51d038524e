//! What a condition adds to those that are listed already.
//!
//! Rows for which the same listed conditions hold form a stratum. A further condition is compared
//! with its opposite within each stratum, as in the test of Cochran, Mantel and Haenszel. A copy of
//! a listed condition divides no stratum, and a mere proxy for one makes no difference within any.

use cooccur_table::RowSet;

use super::outcome::Aim;

/// The share of the gain that each term costs. In a large table, a term can be significant and
/// still change too little to be worth reading.
const TERM_PRICE: f64 = 0.04;

/// The gain in log-likelihood from giving a condition an effect of its own, less the cost of
/// its `terms` and of its share of the level.
///
/// Its rows' scores exceed their expected total by `excess`. `leverage` is the sum over the strata
/// of its rows times the other rows, over all rows.
#[inline]
pub(super) fn strength(aim: &Aim, excess: f64, leverage: f64, terms: usize, ln_share: f64) -> f64 {
    let gain = excess * excess * f64::from(aim.all.rows) / (2.0 * leverage * aim.scatter);
    gain * (1.0 - TERM_PRICE * terms as f64) + ln_share
}

#[derive(Clone, Copy, Default)]
struct Stratum {
    rows: f64,
    mean: f64,
    variance: f64,
}

/// How a condition's rows differ from the others within the strata.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contrast {
    /// See [`strength`].
    pub excess: f64,
    /// See [`strength`].
    pub leverage: f64,
    /// The variance of the excess under chance.
    pub variance: f64,
}

pub(super) struct Strata<'a> {
    aim: &'a Aim,
    of_row: Vec<u32>,
    strata: Vec<Stratum>,
}

impl<'a> Strata<'a> {
    /// One stratum of all rows.
    pub(super) fn new(aim: &'a Aim) -> Self {
        let rows = aim.scores.len();
        let mut strata = Self { aim, of_row: vec![0; rows], strata: vec![Stratum::default()] };
        strata.split(&RowSet::empty(rows));
        strata
    }

    /// Divides each stratum into these `rows` and the others.
    pub(super) fn split(&mut self, rows: &RowSet) {
        let (mut halves, mut sums) =
            (vec![[u32::MAX; 2]; self.strata.len()], Vec::<[u64; 3]>::new());
        for (row, (stratum, &score)) in self.of_row.iter_mut().zip(&self.aim.scores).enumerate() {
            let half = &mut halves[*stratum as usize][usize::from(rows.contains(row))];
            if *half == u32::MAX {
                *half = sums.len() as u32;
                sums.push([0; 3]);
            }
            *stratum = *half;
            let ([count, total, squares], score) = (&mut sums[*half as usize], u64::from(score));
            (*count, *total, *squares) = (*count + 1, *total + score, *squares + score * score);
        }
        let stratum = |sums: [u64; 3]| {
            let [rows, total, squares] = sums.map(|sum| sum as f64);
            let variance = (squares - total * total / rows).max(0.0) / (rows - 1.0).max(1.0);
            Stratum { rows, mean: total / rows, variance }
        };
        self.strata = sums.into_iter().map(stratum).collect();
    }

    pub(super) fn contrast(&self, rows: &RowSet) -> Contrast {
        let mut counts = vec![0_u32; self.strata.len()];
        rows.iter().for_each(|row| counts[self.of_row[row] as usize] += 1);
        let mut contrast =
            Contrast { excess: self.aim.sums(rows).total as f64, ..Contrast::default() };
        for (&count, stratum) in counts.iter().zip(&self.strata).filter(|it| *it.0 > 0) {
            let inside = f64::from(count);
            let leverage = inside * (stratum.rows - inside) / stratum.rows;
            contrast.excess -= inside * stratum.mean;
            contrast.leverage += leverage;
            contrast.variance += leverage * stratum.variance;
        }
        contrast
    }

    /// A condition without rows, to which they are then added.
    pub(super) fn growing(&self) -> Growing<'_> {
        let strata = self.strata.iter().map(|it| [it.mean, 1.0 - 1.0 / it.rows, 2.0 / it.rows]);
        Growing { of: self, strata: strata.collect(), excess: 0.0, leverage: 0.0 }
    }
}

/// The excess and the leverage of a condition that gains one row at a time.
pub(super) struct Growing<'a> {
    of: &'a Strata<'a>,
    /// Each stratum's mean, what its next row adds to the leverage, and how that falls by the row.
    strata: Vec<[f64; 3]>,
    pub excess: f64,
    pub leverage: f64,
}

impl Growing<'_> {
    #[inline]
    pub(super) fn add(&mut self, row: usize) {
        let [mean, gain, fall] = &mut self.strata[self.of.of_row[row] as usize];
        self.excess += f64::from(self.of.aim.scores[row]) - *mean;
        self.leverage += *gain;
        *gain -= *fall;
    }
}
