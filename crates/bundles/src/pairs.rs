//! The significant pairs, from which all bundles grow.

use cooccur_patterns::{Pattern, Patterns};
use cooccur_transactions::Item;
use hashbrown::HashMap;

/// A pair with a lower ratio makes no bundle, however many baskets there are.
const LEAST_RATIO: f32 = 1.3;

/// A significant pair.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    /// Ascending.
    pub(crate) items: [Item; 2],
    /// The number of pairs that chance alone would make at least as strong.
    pub(crate) false_ones: f32,
    pub(crate) count: u32,
    pub(crate) expected: f32,
}

impl Pair {
    pub(crate) fn ratio(&self) -> f32 {
        self.count as f32 / self.expected
    }

    pub(crate) fn may_be_bundle(&self) -> bool {
        self.ratio() >= LEAST_RATIO
    }
}

/// All significant pairs, the strongest first.
#[derive(Default)]
pub(crate) struct Pairs {
    pub(crate) all: Vec<Pair>,
    ranks: HashMap<[Item; 2], u32>,
}

impl Pairs {
    /// `mined` are pairs with their evidence, the strongest first.
    pub(crate) fn new(mined: &Patterns) -> Self {
        let pair = |(stronger, pattern): (usize, Pattern<'_>)| {
            let evidence = pattern.evidence.expect("the miner gives evidence");
            Pair {
                items: ascending(pattern.lhs[0], pattern.lhs[1]),
                false_ones: ((1.0 - evidence.precision) * (stronger + 1) as f64) as f32,
                count: pattern.count(),
                expected: evidence.expected as f32,
            }
        };
        let all = Vec::from_iter(mined.iter().enumerate().map(pair));
        Self { ranks: all.iter().map(|pair| pair.items).zip(0..).collect(), all }
    }

    /// The number of pairs that are stronger than that of two items, if it is significant.
    #[inline]
    pub(crate) fn rank(&self, a: Item, b: Item) -> Option<u32> {
        self.ranks.get(&ascending(a, b)).copied()
    }

    /// The pair of two items, if it is significant.
    pub(crate) fn get(&self, a: Item, b: Item) -> Option<&Pair> {
        self.rank(a, b).map(|rank| &self.all[rank as usize])
    }
}

fn ascending(a: Item, b: Item) -> [Item; 2] {
    [a.min(b), a.max(b)]
}
