//! From what the threads found to one list, strongest first.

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
    /// The counts of both sides together and of the left one.
    figures: Vec<(u32, u32, Verdict)>,
}

impl Rules {
    pub(crate) fn push(&mut self, lhs: &[Item], lhs_count: u32, rhs: &Selection) {
        lhs.iter().chain([&rhs.item]).for_each(|&item| self.items.push_value(item));
        self.items.end_row();
        self.figures.push((rhs.count, lhs_count, rhs.verdict));
    }
}

struct Found<'a> {
    items: &'a [Item],
    count: u32,
    lhs_count: u32,
    verdict: Verdict,
}

pub(crate) fn itemsets(
    votes: Votes,
    singles: &[Item],
    scope: &Scope<'_>,
    baskets: &Transactions,
    precision: impl Fn(f64) -> f64 + Sync,
) -> Patterns {
    let shards = votes.into_shards();
    let found = |(items, count, verdict)| Found { items, count, lhs_count: count, verdict };
    let accepted = shards.par_iter().flat_map_iter(|shard| shard.accepted());
    let singles = singles.par_chunks(1).map(|item| {
        let count = baskets.item_counts()[item[0] as usize];
        (item, count, Verdict { doubt: 0.0, expected: count.into() })
    });
    let wanted = accepted.filter(|(items, ..)| scope.wants(items, &[])).chain(singles);
    rank(wanted.map(found).collect(), Kind::Itemsets, baskets, precision)
}

pub(crate) fn rules(
    parts: &[Rules],
    baskets: &Transactions,
    precision: impl Fn(f64) -> f64 + Sync,
) -> Patterns {
    let found = parts.par_iter().flat_map_iter(|part| {
        let found =
            |(items, &(count, lhs_count, verdict))| Found { items, count, lhs_count, verdict };
        part.items.iter().zip(&part.figures).map(found)
    });
    rank(found.collect(), Kind::Rules, baskets, precision)
}

fn rank(
    found: Vec<Found<'_>>,
    kind: Kind,
    baskets: &Transactions,
    precision: impl Fn(f64) -> f64 + Sync,
) -> Patterns {
    let order = strongest_first(&found, baskets.dictionary().len());
    let schema = Schema { has_evidence: true, ..Schema::new(kind, baskets.dictionary().clone()) };
    let rows = baskets.len() as u32;
    Patterns::gather(schema, found.len(), |at| {
        let Found { items, count, lhs_count, verdict } = found[order[at].index];
        let evidence = Some(Evidence {
            precision: precision(verdict.doubt),
            expected: verdict.expected,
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
    doubt: u64,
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
        Rank { doubt: it.verdict.doubt.to_bits(), ties, index }
    };
    let mut order: Vec<Rank> = found.par_iter().enumerate().map(rank).collect();
    order.par_sort_unstable_by(|a, b| {
        let key = |it: &Rank| u128::from(it.doubt) << 64 | u128::from(it.ties);
        let (a_key, b_key) = (key(a), key(b));
        if a_key == b_key {
            found[a.index].items.cmp(found[b.index].items)
        } else {
            a_key.cmp(&b_key)
        }
    });
    order
}
