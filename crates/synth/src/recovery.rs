//! Scoring found sets against planted patterns, each taken whole.

use std::fmt;

use cooccur_transactions::{Counter, Dictionary, Item, Rows};
use serde::Serialize;

/// How well some sets of items recover the planted patterns themselves, not merely parts of them.
///
/// Only distinct sets of two or more items count, on either side.
///
/// ```
/// use cooccur_synth::Recovery;
///
/// let planted = [vec!["gin", "tonic"], vec!["tea", "jam", "scone", "cream"]];
/// let recovery = Recovery::of(planted, [vec!["tonic", "gin"], vec!["tea", "jam"]]);
/// assert_eq!((recovery.exact.f1(), recovery.soft.f1()), (0.5, 0.75));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Recovery {
    /// The number of planted patterns.
    pub planted: usize,
    /// The number of found sets.
    pub found: usize,
    /// A set scores 1 if the other side has an equal one, and else 0.
    pub exact: Agreement,
    /// A set scores its best Jaccard similarity on the other side.
    pub soft: Agreement,
}

/// The mean scores of the two sides of a [`Recovery`]. A side without sets scores 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Agreement {
    /// The mean score of the found sets.
    pub precision: f64,
    /// The mean score of the planted patterns.
    pub recall: f64,
}

impl Agreement {
    /// The harmonic mean of precision and recall.
    pub fn f1(&self) -> f64 {
        2.0 * self.precision * self.recall / (self.precision + self.recall).max(f64::MIN_POSITIVE)
    }
}

impl Recovery {
    /// Compares two lists of sets by their items' labels.
    pub fn of(
        planted: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
        found: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    ) -> Self {
        let mut dictionary = Dictionary::default();
        let planted = distinct_sets(planted, &mut dictionary);
        let found = distinct_sets(found, &mut dictionary);
        let of_found = best_similarities(&found, &planted, dictionary.len());
        let of_planted = best_similarities(&planted, &found, dictionary.len());
        let agreement = |score: fn(f64) -> f64| {
            let mean = |best: &[f64]| {
                best.iter().fold(0.0, |sum, &it| sum + score(it)) / best.len().max(1) as f64
            };
            Agreement { precision: mean(&of_found), recall: mean(&of_planted) }
        };
        Self {
            planted: planted.len(),
            found: found.len(),
            exact: agreement(f64::floor),
            soft: agreement(|similarity| similarity),
        }
    }
}

impl fmt::Display for Recovery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { planted, found, exact, soft } = self;
        write!(f, "{found} found of {planted} planted: exact {exact}, soft {soft}")
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "F1 {:.3} (precision {:.3}, recall {:.3})",
            self.f1(),
            self.precision,
            self.recall
        )
    }
}

fn distinct_sets(
    sets: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
    dictionary: &mut Dictionary,
) -> Rows {
    let mut numbered: Vec<Vec<Item>> = Vec::new();
    for set in sets {
        let mut items = Vec::from_iter(set.into_iter().map(|it| dictionary.intern(it.as_ref())));
        items.sort_unstable();
        items.dedup();
        numbered.extend((items.len() >= 2).then_some(items));
    }
    numbered.sort_unstable();
    numbered.dedup();
    numbered.into_iter().collect()
}

/// For each of `sets`, its largest Jaccard similarity to any of `others`.
fn best_similarities(sets: &Rows, others: &Rows, items: usize) -> Vec<f64> {
    let holders = others.transpose(items);
    let (mut counter, mut overlaps) = (Counter::new(others.len()), Vec::new());
    let best = |set: &[Item]| {
        set.iter().for_each(|&item| counter.add(&holders[item as usize]));
        counter.drain(others.len(), None, 1, |_| 1, &mut overlaps);
        let jaccard = |&(other, shared): &(u32, u32)| {
            let together = set.len() + others[other as usize].len() - shared as usize;
            f64::from(shared) / together as f64
        };
        overlaps.iter().map(jaccard).fold(0.0, f64::max)
    };
    sets.iter().map(best).collect()
}
