//! How much a candidate says beyond chance, for its length.
//!
//! Accuracy alone is a poor guide. Any two queries that hold nearly everywhere are accurate, and a
//! further literal can always be fitted to a few entities. So a step towards more accuracy must
//! also keep the merit: the log-likelihood ratio against independent queries, less the cost of
//! naming each literal among all that could have been chosen.

use super::Miner;
use super::candidate::Candidate;
use super::variable::{Choice, Domain, Term};

/// What a literal costs beyond its name. A literal of noise pays that about one time in seven.
const MARGIN: f64 = 2.0;

/// A table of n ln n, which makes a likelihood ratio a few look-ups.
pub(super) struct Likelihoods(Vec<f64>);

impl Likelihoods {
    pub(super) fn up_to(rows: usize) -> Self {
        Self((0..=rows).map(|count| count as f64 * (count.max(1) as f64).ln()).collect())
    }

    /// Half the G statistic of a two-by-two table, or 0 unless its sides attract each other. It is
    /// the same, to the last digit, for the two opposites of the sides.
    #[inline]
    pub(super) fn ln_ratio(&self, [both, left, right, neither]: [u32; 4]) -> f64 {
        if u64::from(both) * u64::from(neither) <= u64::from(left) * u64::from(right) {
            return 0.0;
        }
        let of = |a: u32, b: u32| self.0[a as usize] + self.0[b as usize];
        let margins = of(both + left, right + neither) + of(both + right, left + neither);
        (of(both, neither) + of(left, right)) - margins + of(both + left + right + neither, 0)
    }
}

impl Miner<'_> {
    pub(super) fn merit(&self, candidate: &Candidate) -> f64 {
        let cost = |side: usize| -> f64 {
            candidate.sides[side].links.iter().map(|link| self.cost(side, &link.term)).sum()
        };
        self.likelihoods.ln_ratio(candidate.parts.two_by_two()) - cost(0) - cost(1)
    }

    /// Whether a more accurate candidate may follow an `old` one.
    pub(super) fn keeps_merit(&self, new: &Candidate, old: &Candidate) -> bool {
        self.search.scoring.siren || self.merit(new) >= self.merit(old)
    }

    fn cost(&self, side: usize, term: &Term) -> f64 {
        let variable = self.variable_of(side, term);
        let choices = match (&term.choice, &variable.domain) {
            (&Choice::Between(start, end), Domain::Numeric(values)) => {
                usize::from(start > 0) + usize::from((end as usize) < values.len())
            }
            (Choice::Among(bins), _) => bins.len(),
            _ => 0,
        };
        let variables = (self.variables[side].len() * variable.signs.len()) as f64;
        MARGIN + variables.ln() + choices as f64 * variable.ln_len()
    }
}
