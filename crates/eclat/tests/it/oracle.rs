//! Every result by its definition, from the counts of all subsets of a few items.

use cooccur_eclat::{Eclat, Support};
use cooccur_patterns::{Constraints, Counts, Pattern, Patterns};
use cooccur_transactions::{Item, Transactions};

/// The left side and the right side as sets of bits, and the counts.
pub(crate) type Found = (usize, usize, [u32; 4]);

fn bits(items: &[Item]) -> usize {
    items.iter().map(|item| 1 << item).sum()
}

fn items(set: usize) -> Vec<Item> {
    (0..32).filter(|item| set >> item & 1 == 1).collect()
}

pub(crate) fn listed(patterns: &Patterns) -> Vec<Found> {
    let found = |Pattern { lhs, rhs, counts, .. }: Pattern<'_>| {
        (bits(lhs), bits(rhs), [counts.both, counts.lhs, counts.rhs, counts.rows])
    };
    patterns.iter().map(found).collect()
}

pub(crate) fn brute_force(
    baskets: &Transactions,
    target: Target,
    min_count: u32,
    constraints: &Constraints,
) -> Vec<Found> {
    let width = baskets.dictionary().len();
    let mut counts = vec![0; 1 << width];
    baskets.rows().iter().for_each(|row| counts[bits(row)] += 1);
    for bit in (0..width).map(|item| 1 << item) {
        (0..1 << width)
            .filter(|set| set & bit == 0)
            .for_each(|set| counts[set] += counts[set | bit]);
    }

    let mut all = Vec::new();
    for set in (1..1 << width).filter(|&set| counts[set] >= min_count) {
        let others = items(!set & ((1 << width) - 1));
        let best_extension = others.iter().map(|item| counts[set | 1 << item]).max().unwrap_or(0);
        let right_sides: Vec<usize> = match target {
            Target::Closed if best_extension == counts[set] => vec![],
            Target::Maximal if best_extension >= min_count => vec![],
            Target::Rules { min_confidence, max_rhs } => {
                std::iter::successors(Some(set), |&rhs| (rhs > 0).then(|| (rhs - 1) & set))
                    .filter(|&rhs| {
                        rhs != set && (1..=max_rhs).contains(&(rhs.count_ones() as usize))
                    })
                    .filter(|rhs| {
                        f64::from(counts[set]) / f64::from(counts[set ^ rhs]) >= min_confidence
                    })
                    .collect()
            }
            _ => vec![0],
        };
        for rhs in right_sides {
            let (left, right) = (items(set ^ rhs), items(rhs));
            let rule =
                Pattern { lhs: &left, rhs: &right, counts: Counts::default(), evidence: None };
            if constraints.admits(&rule) {
                all.push((set ^ rhs, rhs, [set, set ^ rhs, rhs, 0].map(|part| counts[part])));
            }
        }
    }
    all.sort_unstable();
    all
}

/// The kinds of result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Frequent,
    Closed,
    Maximal,
    Rules { min_confidence: f64, max_rhs: usize },
}

impl Target {
    pub(crate) fn search(self, support: Support) -> Eclat {
        let eclat = Eclat::new(support);
        match self {
            Self::Frequent => eclat,
            Self::Closed => eclat.closed(),
            Self::Maximal => eclat.maximal(),
            Self::Rules { min_confidence, max_rhs } => {
                eclat.rules().min_confidence(min_confidence).max_rhs(max_rhs)
            }
        }
    }
}
