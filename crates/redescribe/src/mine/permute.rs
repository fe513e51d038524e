//! Testing the results against what the same search finds by chance.
//!
//! With the rows of one side permuted, the sides are unrelated, and each is still what it was. A
//! result stays if it has more merit than all that the search finds in every permutation. Unrelated
//! sides are then one more permutation, and give a result one time in `permutations + 1` at most.

use cooccur_patterns::Stopped;

use super::Miner;
use super::candidate::Candidate;

/// Results that are far beyond chance need no more permutations than this.
const FEWEST: usize = 2;
/// How far that is, above twice the best merit of chance. The costs of the literals are such that
/// each unit of merit makes a chance result about e times rarer.
const BEYOND_DOUBT: f64 = 6.0;

impl Miner<'_> {
    /// Drops the candidates that chance can match, and returns the number of permutations tried.
    pub(super) fn drop_chance(&self, found: &mut Vec<Candidate>) -> Result<usize, Stopped> {
        // A result without merit does not even pay for its literals.
        let (strata, mut bar) = (self.strata(), 0.0);
        found.retain(|candidate| self.merit(candidate) > bar);
        for tried in 0..self.search.permutations {
            let is_clear = |it: &Candidate| self.merit(it) > 2.0 * bar + BEYOND_DOUBT;
            if found.is_empty() || (tried >= FEWEST && found.iter().all(is_clear)) {
                return Ok(tried);
            }
            let views =
                self.views.with_right(self.views.table(1).shuffled_within(&strata, tried as u64));
            let by_chance =
                Miner { is_permuted: true, ..Miner::new(self.search, &views, self.control) };
            bar = by_chance.run()?.iter().map(|it| by_chance.merit(it)).fold(bar, f64::max);
            found.retain(|candidate| self.merit(candidate) > bar);
        }
        Ok(self.search.permutations)
    }

    /// For each row, whether it lacks none of the right side's values, some, most or all.
    ///
    /// Permuting within these keeps the blanks that the two sides share, which can make queries
    /// agree and say nothing about the values.
    fn strata(&self) -> Vec<u8> {
        let (variables, mut blanks) = (&self.variables[1], vec![0; self.views.rows()]);
        for variable in variables.iter().filter(|it| !it.is_complete) {
            (!&variable.known).iter().for_each(|row| blanks[row] += 1);
        }
        let limits = [0, variables.len() / 2, variables.len().saturating_sub(1)];
        blanks
            .iter()
            .map(|count| limits.iter().filter(|&limit| count > limit).count() as u8)
            .collect()
    }
}
