//! Many small lists, made on all threads.

use std::ops::Index;

use cooccur_patterns::{Control, Stopped};
use rayon::prelude::*;

/// The first items cost the most by far, so the first tasks are the shortest.
const MOST_PER_TASK: usize = 256;

/// Lists, stored end to end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lists<T> {
    bounds: Vec<usize>,
    values: Vec<T>,
}

impl<T: Send> Lists<T> {
    /// The `len` lists that `append` adds to its last argument, with one `scratch` for each thread.
    pub(crate) fn make<W>(
        stage: &'static str,
        len: usize,
        control: &Control,
        scratch: impl Fn() -> W + Send + Sync,
        append: impl Fn(usize, &mut W, &mut Vec<T>) + Send + Sync,
    ) -> Result<Self, Stopped> {
        control.begin(stage, len as u64);
        let after = |start: usize| len.min(start + (start / 16).clamp(1, MOST_PER_TASK));
        let starts = std::iter::successors(Some(0), |&start| Some(after(start)));
        let run = |scratch: &mut W, start: usize| {
            let (mut ends, mut values) = (Vec::new(), Vec::new());
            for list in start..after(start) {
                control.check()?;
                append(list, scratch, &mut values);
                ends.push(values.len());
            }
            control.advance(ends.len() as u64);
            Ok((start, ends, values))
        };
        let tasks = starts.take_while(|&start| start < len).par_bridge();
        let mut parts = tasks.map_init(scratch, run).collect::<Result<Vec<_>, Stopped>>()?;
        parts.sort_unstable_by_key(|&(start, ..)| start);

        let total = parts.iter().map(|(.., values)| values.len()).sum();
        let mut all = Self { bounds: vec![0], values: Vec::with_capacity(total) };
        for (_, ends, values) in parts {
            all.bounds.extend(ends.iter().map(|end| end + all.values.len()));
            all.values.extend(values);
        }
        Ok(all)
    }
}

impl<T> Lists<T> {
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, list: usize) -> &[T] {
        &self.values[self.bounds[list]..self.bounds[list + 1]]
    }
}
