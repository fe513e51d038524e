//! The paper's baseline, in which all items share one distribution.

use std::cmp::Reverse;
use std::sync::OnceLock;

use cooccur_nbmodel::Pooled;
use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::{Item, Transactions};

use crate::judge::{Judge, Selection, Verdict};
use crate::search::Search;
use crate::store::Store;
use crate::tally::Tally;
use crate::{Mined, NbSearch};

/// The tails for up to this many incidences are kept, as many small itemsets have the same number.
const REMEMBERED: usize = 1 << 12;
/// So few candidates are sorted faster than they are thinned out.
const FEW: usize = 8;

pub(crate) fn mine(
    settings: &NbSearch,
    model: Pooled,
    baskets: &Transactions,
    control: &Control,
) -> Result<Mined, Stopped> {
    let store = Store::new(baskets);
    let search = Search::new(settings, baskets, &store, control);
    let known = vec![OnceLock::new(); REMEMBERED];
    let (precision, items, max_len) = (settings.pi, store.items(), settings.max_len);
    let test = Test { model, precision, items, max_len };
    let judge = || PooledJudge { test, known: &known };
    let pairs = search.pairs(|item| search.may_start_with(item), judge)?;
    let patterns = search.extend(&pairs, |_| judge(), |error| 1.0 - error)?;
    Ok(Mined { patterns, set_aside: 0, untestable: None, caveat: None })
}

#[derive(Clone, Copy)]
struct Test {
    model: Pooled,
    precision: f64,
    /// The number of items that occur.
    items: usize,
    max_len: usize,
}

/// What the itemsets with one number of incidences share.
#[derive(Clone)]
struct Known {
    /// See [`Pooled::tails`].
    tails: Vec<f64>,
    /// No smaller count can pass beside such an itemset, whatever its length.
    floor: u32,
}

impl Test {
    /// The model's items outside an itemset of this length.
    fn others(&self, length: usize) -> f64 {
        f64::from(self.model.n().saturating_sub(length as u32))
    }

    /// Whether a count that so many items reach `by_chance` would fail even if all `candidates`
    /// had reached it. The walk down the counts cannot get past such a one.
    fn is_hopeless(&self, by_chance: f64, candidates: usize) -> bool {
        by_chance > (1.0 - self.precision + f64::EPSILON) * candidates as f64 * (1.0 + 1e-9)
    }

    fn known(&self, incidences: u64) -> Known {
        let mut tails = Vec::new();
        self.model.tails(incidences, &mut tails);
        let others = self.others(self.max_len);
        let floor_above = |count: u32| {
            let reaching = self.items.min(incidences as usize / count as usize);
            tails.partition_point(|&tail| self.is_hopeless(others * tail, reaching)).max(1) as u32
        };
        Known { floor: floor_above(floor_above(1)), tails }
    }
}

struct PooledJudge<'a> {
    test: Test,
    /// By the number of incidences, for all threads.
    known: &'a [OnceLock<Known>],
}

impl Judge for PooledJudge<'_> {
    fn select(
        &mut self,
        itemset: &[Item],
        rows: &[u32],
        tally: &mut Tally<'_>,
        selected: &mut Vec<Selection>,
    ) {
        tally.count(itemset, rows);
        let incidences = tally.total(itemset, rows);
        let test = &self.test;
        let known = match self.known.get(incidences as usize) {
            Some(known) => known.get_or_init(|| test.known(incidences)),
            None => &test.known(incidences),
        };
        let (tails, mut floor) = (&known.tails, known.floor);
        let others = test.others(itemset.len());
        let error = |tail: f64, observed: f64| others * tail / observed;
        let fails = |error: f64| 1.0 - error < test.precision;

        let often = tally.drain(floor, |_| floor);
        while often.len() > FEW {
            let higher = tails.iter().skip(floor as usize);
            match higher.take_while(|&tail| test.is_hopeless(others * tail, often.len())).count() {
                0 => break,
                steps => floor += steps as u32,
            }
            often.retain(|&(_, count)| count >= floor);
        }
        often.sort_unstable_by_key(|&(_, count)| Reverse(count));
        if often.first().is_none_or(|&(_, highest)| highest < 2) {
            return;
        }

        let tail = |count: u32| tails.get(count as usize).copied().unwrap_or(0.0);
        let expected = test.model.mean(incidences);
        let mut observed = 0.0;
        for equal in often.chunk_by(|a, b| a.1 == b.1) {
            let count = equal[0].1;
            // Between two observed counts, precision is lowest just above the smaller one.
            if observed > 0.0 && fails(error(tail(count + 1), observed)) {
                return;
            }
            observed += equal.len() as f64;
            let verdict = Verdict { error: error(tail(count), observed), expected };
            if fails(verdict.error) {
                return;
            }
            selected.extend(equal.iter().map(|&(item, _)| Selection {
                item,
                count,
                customers: 0,
                verdict,
            }));
        }
    }
}
