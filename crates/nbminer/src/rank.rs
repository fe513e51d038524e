//! From what the threads found to one list, strongest first.

use cooccur_bits::prefetch;
use cooccur_chance::Margins;
use cooccur_patterns::{Counts, Evidence, Kind, Pattern, Patterns, Schema};
use cooccur_transactions::{Item, Rows, Transactions};
use rayon::prelude::*;

use crate::judge::{Selection, Verdict};
use crate::level::{Level, Node};
use crate::scope::Scope;

const RESULTS_PER_TASK: usize = 1 << 11;
/// How many results ahead of their use they are fetched.
const LEAD: usize = 12;

/// The rules that one thread found.
#[derive(Default)]
pub(crate) struct Rules {
    /// The left side of each, and then its right item.
    items: Rows,
    /// The count of the left side, and what it selected.
    figures: Vec<(u32, Selection)>,
}

impl Rules {
    /// Adds a rule, and returns the bytes that it takes.
    pub(crate) fn push(&mut self, lhs: &[Item], lhs_count: u32, rhs: &Selection) -> usize {
        lhs.iter().chain([&rhs.item]).for_each(|&item| self.items.push_value(item));
        self.items.end_row();
        self.figures.push((lhs_count, *rhs));
        size_of_val(lhs) + size_of::<Selection>()
    }
}

/// An itemset, or a rule whose last item is its right side.
struct Found<'a> {
    items: &'a [Item],
    count: u32,
    lhs_count: u32,
    customers: u32,
    verdict: Verdict,
}

/// A result, by its list and its place in that.
type Place = (u32, u32);

pub(crate) fn itemsets(
    levels: &[Level],
    scope: &Scope<'_>,
    schema: Schema,
    baskets: &Transactions,
    precision: impl Fn(f64) -> f64 + Sync,
) -> Patterns {
    let of_level = |(level, at): (&Level, u32)| {
        let wanted = (0..level.len() as u32).filter(|&node| scope.wants(level.itemset(node), &[]));
        Vec::from_iter(wanted.map(|node| (at, node)))
    };
    let places: Vec<Vec<Place>> = levels.iter().zip(0..).map(of_level).collect();
    let mut customers = Vec::new();
    if schema.has_customers && !places[0].is_empty() {
        let margins = Margins::of(baskets);
        let of_item = |item| margins.customers_among(&Vec::from_iter(baskets.holding(&[item])));
        customers = (0..levels[0].len() as Item).into_par_iter().map(of_item).collect();
    }
    let found = |(level, at): Place| {
        let level = &levels[level as usize];
        let (count, customers, verdict) = match level.nodes.get(at as usize) {
            Some(&Node { count, customers, verdict, .. }) => (count, customers, verdict),
            None => {
                let count = baskets.item_counts()[at as usize];
                let customers = customers.get(at as usize).copied().flatten().unwrap_or(0);
                (count, customers, Verdict { error: 0.0, expected: count.into() })
            }
        };
        Found { items: level.itemset(at), count, lhs_count: count, customers, verdict }
    };
    let fetch = |(level, at): Place| levels[level as usize].fetch(at);
    rank(places.concat(), found, fetch, schema, baskets, precision)
}

pub(crate) fn rules(
    parts: &[Rules],
    schema: Schema,
    baskets: &Transactions,
    precision: impl Fn(f64) -> f64 + Sync,
) -> Patterns {
    let of_part =
        |(part, at): (&Rules, u32)| (0..part.figures.len() as u32).map(move |it| (at, it));
    let found = |(part, at): Place| {
        let (part, at) = (&parts[part as usize], at as usize);
        let (lhs_count, Selection { count, customers, verdict, .. }) = part.figures[at];
        Found { items: &part.items[at], count, lhs_count, customers, verdict }
    };
    let fetch = |(part, at): Place| {
        prefetch(&parts[part as usize].figures, at as usize);
        prefetch(parts[part as usize].items.bounds(), at as usize);
    };
    rank(
        parts.iter().zip(0..).flat_map(of_part).collect(),
        found,
        fetch,
        schema,
        baskets,
        precision,
    )
}

fn rank<'a>(
    places: Vec<Place>,
    found: impl Fn(Place) -> Found<'a> + Sync,
    fetch: impl Fn(Place) + Sync,
    schema: Schema,
    baskets: &Transactions,
    precision: impl Fn(f64) -> f64 + Sync,
) -> Patterns {
    let order = strongest_first(places, &found, baskets);
    let (kind, rows) = (schema.kind, baskets.len() as u32);
    Patterns::gather(schema, order.len(), |at| {
        order.get(at + LEAD).inspect(|later| fetch(later.place));
        let Found { items, count, lhs_count, customers, verdict } = found(order[at].place);
        let evidence = Some(Evidence {
            precision: precision(verdict.error),
            expected: verdict.expected,
            customers,
            ..Evidence::default()
        });
        if kind == Kind::Itemsets {
            return Pattern { evidence, ..Pattern::itemset(items, count, rows) };
        }
        let (lhs, rhs) = items.split_at(items.len() - 1);
        let rhs_count = baskets.item_counts()[rhs[0] as usize];
        let counts = Counts { both: count, lhs: lhs_count, rhs: rhs_count, rows };
        Pattern { lhs, rhs, counts, evidence }
    })
}

struct Rank {
    error: u64,
    /// The count, inverted, and then as many leading items as fit, which settle most ties.
    ties: u64,
    place: Place,
}

impl Rank {
    #[inline]
    fn key(&self) -> u128 {
        u128::from(self.error) << 64 | u128::from(self.ties)
    }
}

fn strongest_first<'a>(
    places: Vec<Place>,
    found: &(impl Fn(Place) -> Found<'a> + Sync),
    baskets: &Transactions,
) -> Vec<Rank> {
    let bits = |largest: usize| largest.max(1).ilog2() + 1;
    let count_bits = bits(baskets.item_counts().first().map_or(0, |&most| most as usize));
    let (item_bits, most) = (bits(baskets.item_counts().len()), (1 << count_bits) - 1);
    let rank = |place: Place| {
        let it = found(place);
        let leading = (0..(u64::BITS - count_bits) / item_bits)
            .map(|place| it.items.get(place as usize).map_or(0, |&item| u64::from(item) + 1));
        let ties = leading.fold(most - u64::from(it.count), |ties, item| ties << item_bits | item);
        Rank { error: it.verdict.error.to_bits(), ties, place }
    };
    let mut order: Vec<Rank> =
        places.into_par_iter().with_min_len(RESULTS_PER_TASK).map(rank).collect();
    sort(&mut order, rayon::current_num_threads());
    let tied = order.par_chunk_by_mut(|a, b| a.key() == b.key()).filter(|tied| tied.len() > 1);
    tied.for_each(|tied| tied.sort_unstable_by_key(|it| found(it.place).items));
    order
}

/// The standard sort, on each thread's share, takes half the time of rayon's.
fn sort(ranks: &mut [Rank], threads: usize) {
    if threads == 1 || ranks.len() < RESULTS_PER_TASK {
        return ranks.sort_unstable_by_key(Rank::key);
    }
    let half = threads / 2;
    let (before, _, after) =
        ranks.select_nth_unstable_by_key(ranks.len() / threads * half, Rank::key);
    rayon::join(|| sort(before, half), || sort(after, threads - half));
}
