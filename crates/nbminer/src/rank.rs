//! From what the threads found to one list, strongest first.

use cooccur_chance::Margins;
use cooccur_patterns::{Counts, Evidence, Kind, Pattern, Patterns, Schema};
use cooccur_transactions::{Item, Rows, Transactions};
use rayon::prelude::*;

use crate::judge::{Selection, Verdict};
use crate::scope::Scope;
use crate::votes::Votes;

/// The rules that one thread found.
#[derive(Default)]
pub(crate) struct Rules {
    /// The left side of each, and then its right item.
    items: Rows,
    /// The count of the left side, and what it selected.
    figures: Vec<(u32, Selection)>,
}

impl Rules {
    pub(crate) fn push(&mut self, lhs: &[Item], lhs_count: u32, rhs: &Selection) {
        lhs.iter().chain([&rhs.item]).for_each(|&item| self.items.push_value(item));
        self.items.end_row();
        self.figures.push((lhs_count, *rhs));
    }
}

/// An itemset, or a rule whose last item is its right side.
pub(crate) struct Found<'a> {
    pub(crate) items: &'a [Item],
    pub(crate) count: u32,
    pub(crate) lhs_count: u32,
    pub(crate) customers: u32,
    pub(crate) verdict: Verdict,
}

pub(crate) fn itemsets(
    votes: Votes,
    singles: &[Item],
    scope: &Scope<'_>,
    schema: Schema,
    baskets: &Transactions,
    precision: impl Fn(f64) -> f64 + Sync,
) -> Patterns {
    let shards = votes.into_shards();

    let accepted = shards.par_iter().flat_map_iter(|shard| shard.accepted());
    let margins = (schema.has_customers && !singles.is_empty()).then(|| Margins::of(baskets));
    let singles = singles.par_chunks(1).map(|item| {
        let count = baskets.item_counts()[item[0] as usize];
        let verdict = Verdict { error: 0.0, expected: count.into() };
        let customers =
            |it: &Margins<'_>| it.customers_among(&Vec::from_iter(baskets.holding(item)));
        let customers = margins.as_ref().and_then(customers).unwrap_or(0);
        Found { items: item, count, lhs_count: count, customers, verdict }
    });
    let wanted = accepted.filter(|found| scope.wants(found.items, &[])).chain(singles);
    rank(wanted.collect(), schema, baskets, precision)
}

pub(crate) fn rules(
    parts: &[Rules],
    schema: Schema,
    baskets: &Transactions,
    precision: impl Fn(f64) -> f64 + Sync,
) -> Patterns {
    let found =
        parts.par_iter().flat_map_iter(|part| {
            let found = |(items, &(lhs_count, Selection { count, customers, verdict, .. }))| {
                Found { items, count, lhs_count, customers, verdict }
            };
            part.items.iter().zip(&part.figures).map(found)
        });
    rank(found.collect(), schema, baskets, precision)
}

fn rank(
    found: Vec<Found<'_>>,
    schema: Schema,
    baskets: &Transactions,
    precision: impl Fn(f64) -> f64 + Sync,
) -> Patterns {
    let order = strongest_first(&found, baskets.dictionary().len());
    let (kind, rows) = (schema.kind, baskets.len() as u32);
    Patterns::gather(schema, found.len(), |at| {
        let Found { items, count, lhs_count, customers, verdict } = found[order[at].index];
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
    index: usize,
}

fn strongest_first(found: &[Found<'_>], items: usize) -> Vec<Rank> {
    let bits = |largest: usize| largest.max(1).ilog2() + 1;
    let count_bits = bits(found.iter().map(|it| it.count as usize).max().unwrap_or(0));
    let (item_bits, most) = (bits(items), (1 << count_bits) - 1);
    let rank = |(index, it): (usize, &Found<'_>)| {
        let leading = (0..(u64::BITS - count_bits) / item_bits)
            .map(|place| it.items.get(place as usize).map_or(0, |&item| u64::from(item) + 1));
        let ties = leading.fold(most - u64::from(it.count), |ties, item| ties << item_bits | item);
        Rank { error: it.verdict.error.to_bits(), ties, index }
    };
    let mut order: Vec<Rank> = found.par_iter().enumerate().map(rank).collect();
    order.par_sort_unstable_by(|a, b| {
        let key = |it: &Rank| u128::from(it.error) << 64 | u128::from(it.ties);
        let (a_key, b_key) = (key(a), key(b));
        if a_key == b_key {
            found[a.index].items.cmp(found[b.index].items)
        } else {
            a_key.cmp(&b_key)
        }
    });
    order
}
