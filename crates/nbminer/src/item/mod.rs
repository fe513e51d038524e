//! The default baseline, in which each item has its own rate.

mod caveat;
mod groups;
mod longer;
mod misfit;
mod pairs;
mod screen;
mod tester;
mod untestable;

use std::ops::Range;

use cooccur_chance::{Beside, Chance};
use cooccur_patterns::{Control, Stopped};
use cooccur_stats::Discoveries;
use cooccur_transactions::{Item, Transactions};

pub use self::caveat::Caveat;
use self::groups::Groups;
use self::longer::LongerJudge;
use self::pairs::{PairJudge, Partners};
pub use self::untestable::Untestable;
use crate::search::Search;
use crate::store::Store;
use crate::{Mined, NbSearch};

/// One basket shows nothing.
const LEAST_COUNT: u32 = 2;

pub(crate) fn mine(
    settings: &NbSearch,
    baskets: &Transactions,
    control: &Control,
) -> Result<Mined, Stopped> {
    let (chance, mut store) = rayon::join(|| Chance::of(baskets), || Store::new(baskets));
    let set_aside = store.set_aside(chance.set_aside_from());
    let tests = &Tests::new(&chance, &store, settings.min_customers);
    let search = Search::new(settings, baskets, &store, control);

    // Benjamini-Hochberg's threshold is the false discovery rate times the share of the pairs that
    // pass, so it is no higher than if every pair passed that can reach the floor.
    let rate = 1.0 - settings.pi;
    let limit = rate * (tests.meetings / f64::from(tests.floor) / tests.pairs()).min(1.0);
    let tested = search.pairs(|_| settings.max_len > 1, || PairJudge::new(tests, limit))?;
    let partners = Partners::new(tested, tests, rate);

    let discoveries = partners.discoveries.as_ref();
    let threshold = discoveries.map_or(0.0, Discoveries::threshold);
    let precision = |p: f64| discoveries.map_or(1.0, |it| 1.0 - it.q_value(p)).max(settings.pi);
    let judge = |sample| LongerJudge::new(tests, &partners, threshold, sample);
    let patterns = search.extend(&partners.pairs, judge, precision)?;

    let found_none = discoveries.is_none() && settings.max_len > 1;
    let untestable = found_none.then(|| Untestable::of(tests, rate / tests.pairs())).flatten();
    let is_anonymous = tests.min_customers.is_none() && chance.margins().has_plain_items();
    let caveat = is_anonymous.then(|| Caveat::of(&patterns, &store)).flatten();
    Ok(Mined { patterns, set_aside, untestable, caveat })
}

/// What all tests of one search share.
struct Tests<'a> {
    chance: &'a Chance<'a>,
    store: &'a Store<'a>,
    /// Present if the customers are known.
    min_customers: Option<u32>,
    /// The least count that is tested.
    floor: u32,
    groups: Groups,
    /// Whether the baskets' sizes vary, in data without strata; see [`misfit`].
    doubts_sizes: bool,
    /// The number of items that reach the floor.
    items: f64,
    /// The sum of the counts of all pairs.
    meetings: f64,
}

impl<'a> Tests<'a> {
    fn new(chance: &'a Chance<'a>, store: &'a Store<'a>, min_customers: u32) -> Self {
        let (counts, margins) = (chance.item_counts(), chance.margins());
        let min_customers = margins.baskets().facts().customers.as_ref().map(|_| min_customers);
        let floor = min_customers.unwrap_or(0).max(LEAST_COUNT);
        let pairs_in =
            |(size, rows): (usize, usize)| (rows * size * size.saturating_sub(1) / 2) as f64;
        Self {
            chance,
            store,
            min_customers,
            floor,
            groups: Groups::new(chance, floor),
            doubts_sizes: margins.strata() == 1
                && margins.has_plain_items()
                && store.size_counts().filter(|&(size, _)| size > 0).count() > 1,
            items: counts.iter().filter(|&&count| count >= floor).count() as f64,
            meetings: store.size_counts().map(pairs_in).sum(),
        }
    }

    /// Turns `beside` to an itemset, which these ascending `rows` hold.
    #[inline]
    fn turn(&self, beside: &mut Beside<'_>, itemset: &[Item], rows: &[u32]) {
        let store = self.store;
        if self.chance.margins().go_beyond_sizes() || store.are_few(rows) {
            return beside.turn_to(itemset, rows.iter().map(|&row| store.position(row)));
        }
        let sizes = store.by_size(rows);
        let like_first = |(all, own): (Range<usize>, &[u32])| {
            (store.position(all.start as u32), own.len() as u32)
        };
        beside.turn_to_sizes(itemset, sizes.map(like_first));
    }

    /// The number of pairs that are tested, whether they occur or not.
    fn pairs(&self) -> f64 {
        (self.items * (self.items - 1.0) / 2.0).max(1.0)
    }
}
