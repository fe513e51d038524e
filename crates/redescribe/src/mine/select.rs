//! From all that was met to the list of results.

use cooccur_patterns::Stopped;
use hashbrown::{HashMap, HashSet};

use super::candidate::Candidate;
use super::{Lists, Miner};
use crate::MAX_OVERLAP;
use crate::redundancy::Footprint;

/// How many candidates a start keeps in case other starts have better forms of its best.
const RESERVES: usize = 8;

impl Miner<'_> {
    /// Adds to the `best` of one start those of `more` that could become its results.
    pub(super) fn keep_best(&self, best: &mut Vec<Candidate>, more: &[Candidate]) {
        best.extend(more.iter().filter(|it| self.is_significant(it)).cloned());
        best.sort_by_key(Candidate::rank);
        if let Some(last) =
            best.get(self.search.per_pair.saturating_add(RESERVES)).map(Candidate::rank)
        {
            best.retain(|candidate| candidate.rank() <= last);
        }
    }

    /// The results, the best first.
    ///
    /// A start gives so many, and any that tie with its last. A candidate is passed over if it
    /// shares a whole query with a better result. A reserve can then take its place, but only one
    /// that is not redundant.
    pub(super) fn select(&self, met: &Lists) -> Result<Vec<Candidate>, Stopped> {
        let all =
            met.iter().enumerate().flat_map(|(start, list)| list.iter().map(move |it| (start, it)));
        let mut all =
            Vec::from_iter(all.filter(|(_, it)| it.accuracy.value() >= self.search.min_accuracy));
        all.sort_by_key(|(_, candidate)| candidate.rank());

        // For each start, the ranks of its first choices and of its results; for each query, that
        // of the results that have it.
        let mut starts = vec![[Vec::new(), Vec::new()]; met.len()];
        let (mut seen, mut queries) = (HashSet::new(), HashMap::new());
        let (mut results, mut footprints) = (Vec::new(), Vec::<Footprint>::new());
        for (start, candidate) in all {
            self.control.check()?;
            let ([chosen, given], rank) = (&mut starts[start], candidate.rank());
            let admits =
                |ranks: &[_]| ranks.len() < self.search.per_pair || ranks.last() == Some(&rank);
            let is_reserve = !admits(chosen);
            chosen.extend((!is_reserve).then_some(rank));
            if !admits(given) {
                continue;
            }
            let own = [0, 1].map(|side| (self.views.table_of(side), candidate.sides[side].form()));
            if own.iter().any(|query| queries.get(query).is_some_and(|&better| better != rank)) {
                continue;
            }
            let footprint = self.footprint(candidate);
            let is_redundant = || footprints.iter().any(|it| it.overlap(&footprint) > MAX_OVERLAP);
            if !(is_reserve && is_redundant()) && seen.insert(self.identity(candidate)) {
                given.push(rank);
                queries.extend(own.map(|query| (query, rank)));
                footprints.push(footprint);
                results.push(candidate.clone());
            }
        }
        Ok(results)
    }

    fn footprint(&self, candidate: &Candidate) -> Footprint {
        let sides = &candidate.sides;
        let variables =
            |side: usize| sides[side].links.iter().map(|link| link.term.variable).collect();
        Footprint::new(variables, sides.each_ref().map(|chain| &chain.truth), self.views)
    }
}
