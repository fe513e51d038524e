//! Itemsets or rules in memory.

use std::convert::Infallible;

use cooccur_stats::Counts;
use cooccur_transactions::{Item, Rows};
use rayon::prelude::*;

use crate::ordered::{self, Emitter};
use crate::{Batch, Control, Evidence, Family, Kind, Pattern, Schema, Sink, Stopped};

/// Itemsets or rules in memory, as columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Patterns {
    schema: Schema,
    lhs: Rows,
    /// Has no rows for itemsets.
    rhs: Rows,
    counts: Vec<Counts>,
    /// Empty unless the schema has evidence.
    evidence: Vec<Evidence>,
}

/// All threads share the first touch of the memory, which is most of its cost.
fn blanks<T: Clone + Default + Send>(len: usize) -> Vec<T> {
    rayon::iter::repeat_n(T::default(), len).with_min_len(PATTERNS_PER_TASK).collect()
}

impl Patterns {
    /// An empty list.
    pub fn new(schema: Schema) -> Self {
        let (lhs, rhs) = Default::default();
        Self { schema, lhs, rhs, counts: Vec::new(), evidence: Vec::new() }
    }

    /// Builds `len` patterns in parallel, as copies of those that `pattern` gives.
    ///
    /// Panics if one lacks the evidence that the schema promises.
    pub fn gather<'a>(
        schema: Schema,
        len: usize,
        pattern: impl Fn(usize) -> Pattern<'a> + Sync,
    ) -> Self {
        let (mut counts, mut evidence) =
            (blanks(len), blanks(if schema.has_evidence { len } else { 0 }));
        let mut of_evidence = evidence.chunks_mut(PATTERNS_PER_TASK);
        let tasks = counts.chunks_mut(PATTERNS_PER_TASK).map(|it| (it, of_evidence.next()));
        let fill = |(task, (counts, mut evidence)): (usize, (&mut [_], Option<&mut [_]>))| {
            let [mut lhs, mut rhs]: [Rows; 2] = Default::default();
            for (at, counts) in counts.iter_mut().enumerate() {
                let pattern = pattern(task * PATTERNS_PER_TASK + at);
                lhs.push(pattern.lhs);
                if schema.kind == Kind::Rules {
                    rhs.push(pattern.rhs);
                }
                *counts = pattern.counts;
                if let Some(evidence) = &mut evidence {
                    evidence[at] = pattern.evidence.expect("the schema promises evidence");
                }
            }
            [lhs, rhs]
        };
        let parts: Vec<_> = Vec::from_iter(tasks).into_par_iter().enumerate().map(fill).collect();
        let side = |side: usize| Rows::concat(parts.iter().map(|part| &part[side]));
        let (lhs, rhs) = rayon::join(|| side(0), || side(1));
        Self { schema, lhs, rhs, counts, evidence }
    }

    /// Appends a pattern. Panics if it lacks the evidence that the schema promises.
    #[inline]
    pub fn push(&mut self, pattern: Pattern<'_>) {
        self.lhs.push(pattern.lhs);
        if self.schema.kind == Kind::Rules {
            self.rhs.push(pattern.rhs);
        }
        self.counts.push(pattern.counts);
        if self.schema.has_evidence {
            self.evidence.push(pattern.evidence.expect("the schema promises evidence"));
        }
    }

    fn append(&mut self, other: &Self) {
        self.lhs.append(&other.lhs);
        self.rhs.append(&other.rhs);
        self.counts.extend_from_slice(&other.counts);
        self.evidence.extend_from_slice(&other.evidence);
    }

    /// What the patterns share.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The number of patterns.
    pub fn len(&self) -> usize {
        self.counts.len()
    }

    /// Whether there is no pattern.
    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    /// The pattern at `index`. Panics if there is none.
    #[inline]
    pub fn get(&self, index: usize) -> Pattern<'_> {
        Pattern {
            lhs: &self.lhs[index],
            rhs: if self.schema.kind == Kind::Rules { &self.rhs[index] } else { &[] },
            counts: self.counts[index],
            evidence: self.evidence.get(index).copied(),
        }
    }

    /// The patterns in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Pattern<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The labels of some items, such as one side of a pattern, in text order.
    pub fn labels(&self, items: &[Item]) -> Vec<&str> {
        let mut labels: Vec<&str> =
            items.iter().map(|&item| self.schema.dictionary.label(item)).collect();
        labels.sort_unstable();
        labels
    }

    /// What is [shown](crate::Dictionary::shown) of some items, in text order.
    pub fn shown(&self, items: &[Item]) -> Vec<&str> {
        let mut shown = Vec::from_iter(items.iter().map(|&it| self.schema.dictionary.shown(it)));
        shown.sort_unstable();
        shown
    }

    /// The same patterns with the `values` in their evidence, of which each has one.
    pub(crate) fn with_values(mut self, values: Vec<f64>) -> Self {
        self.evidence.iter_mut().zip(values).for_each(|(evidence, value)| evidence.value = value);
        Self { schema: Schema { has_value: true, ..self.schema }, ..self }
    }

    /// A copy of the patterns at `indices`, in that order.
    #[must_use]
    pub fn select(&self, indices: &[usize]) -> Self {
        Self::gather(self.schema.clone(), indices.len(), |at| self.get(indices[at]))
    }

    /// Hands the patterns to a sink in order, filling its batches in parallel.
    pub fn send_to<S: Sink>(
        &self,
        sink: &mut S,
        control: &Control,
    ) -> Result<(), Stopped<S::Error>> {
        control.begin("writing", self.len() as u64);
        let firsts = (0..self.len()).step_by(PATTERNS_PER_TASK).collect();
        let send = |first: usize, (): &mut (), emitter: &mut Emitter<'_, usize, S>| {
            let indices = first..self.len().min(first + PATTERNS_PER_TASK);
            control.advance(indices.len() as u64);
            indices.into_iter().try_for_each(|index| emitter.push(&self.get(index).into()))
        };
        ordered::run(firsts, sink, &control.clone().max_results(None), || (), send)
    }
}

const PATTERNS_PER_TASK: usize = 1 << 11;

impl Batch for Patterns {
    #[inline]
    fn push(&mut self, family: &Family<'_>) {
        if family.optional.is_empty() && family.fewest == 0 {
            self.push(family.base);
        } else {
            let longest = family.base.lhs.len() + family.optional.len();
            family.for_each(&mut Vec::with_capacity(longest), |pattern| self.push(pattern));
        }
    }

    fn bytes(&self) -> usize {
        size_of_val(self.lhs.values())
            + size_of_val(self.rhs.values())
            + 2 * size_of_val(self.counts.as_slice())
    }
}

impl Sink for Patterns {
    type Batch = Self;
    type Error = Infallible;

    fn batch(&self) -> Self {
        Self::new(self.schema.clone())
    }

    fn take(&mut self, batch: &mut Self) -> Result<(), Infallible> {
        self.append(batch);
        batch.lhs.clear();
        batch.rhs.clear();
        batch.counts.clear();
        batch.evidence.clear();
        Ok(())
    }

    fn excess_bytes(&self) -> usize {
        /// So many items make an ordinary pattern.
        const ORDINARY: usize = 12;
        /// A list that grows or is sorted is held several times over.
        const COPIES: usize = 6;
        let items = self.lhs.values().len() + self.rhs.values().len();
        COPIES * size_of::<Item>() * items.saturating_sub(ORDINARY * self.len())
    }
}
