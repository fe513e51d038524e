//! From all that was met to the list of results.

use cooccur_patterns::Stopped;
use hashbrown::{HashMap, HashSet};

use super::Miner;
use super::candidate::Candidate;

impl Miner<'_> {
    /// Adds to the `best` of one start those of `more` that could become its results.
    pub(super) fn keep_best(&self, best: &mut Vec<Candidate>, more: &[Candidate]) {
        best.extend(more.iter().filter(|it| self.is_significant(it)).cloned());
        // Refining can change the order, so it gets a few more.
        let spare = if self.search.refine { self.search.beam - 1 } else { 0 };
        cut(best, self.search.per_pair.saturating_add(spare));
    }

    /// The results, the best first, given the best of each start.
    pub(super) fn select(&self, mut grown: Vec<Vec<Candidate>>) -> Result<Vec<Candidate>, Stopped> {
        if self.search.refine {
            grown = self.stage("refining queries", &grown, |best, scratch| {
                let refine =
                    |it: &Candidate| self.refit(it.clone(), scratch, |it| self.is_significant(it));
                best.iter().map(refine).collect()
            })?;
        }
        let (mut seen, mut results) = (HashSet::new(), Vec::new());
        for mut best in grown {
            best.retain(|it| it.accuracy.value() >= self.search.min_accuracy);
            // Refining can lead several starts to one result, which only the first then gives.
            let mut own = HashSet::new();
            best.retain(|it| !seen.contains(&self.identity(it)) && own.insert(self.identity(it)));
            cut(&mut best, self.search.per_pair);
            seen.extend(best.iter().map(|it| self.identity(it)));
            results.extend(best);
        }
        results.sort_by_key(Candidate::rank);
        self.drop_variants(&mut results);
        Ok(results)
    }

    /// Drops each result that shares a whole query with a better one.
    fn drop_variants(&self, results: &mut Vec<Candidate>) {
        let mut ranks = HashMap::new();
        results.retain(|result| {
            let table = |side| if self.views.is_one_table() { 0 } else { side };
            let queries = [0, 1].map(|side| (table(side), result.sides[side].form()));
            let stays =
                queries.iter().all(|it| ranks.get(it).is_none_or(|&rank| rank == result.rank()));
            if stays {
                ranks.extend(queries.map(|query| (query, result.rank())));
            }
            stays
        });
    }
}

/// Keeps the best `count`, and those that tie with the last of them.
fn cut(candidates: &mut Vec<Candidate>, count: usize) {
    candidates.sort_by_key(Candidate::rank);
    if let Some(last) = candidates.get(count - 1).map(Candidate::rank) {
        candidates.retain(|candidate| candidate.rank() <= last);
    }
}
