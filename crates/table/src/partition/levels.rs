//! Predicates for the levels of a category, alone or in sets.

use cooccur_message::{message, setting};

use super::{MOST_PREDICATES, Parts, allow, crisp, plain};
use crate::{Categories, RowSet};

pub(super) fn split(categories: &Categories, sizes: &[usize]) -> Parts {
    let (levels, rows) = (categories.levels(), categories.codes().len());
    let mut sizes = sizes.to_vec();
    sizes.sort_unstable();
    sizes.dedup();
    if let Some(size) = sizes.iter().find(|&&size| size >= levels.len()) {
        let subsets = setting("subsets").number(size);
        return Err(message!("has {} values, too few for {}", levels.len(), subsets));
    }
    let sets = sizes.into_iter().flat_map(|size| {
        let next = move |set: &Vec<usize>| next_set(set, levels.len(), categories.is_ordered());
        std::iter::successors(Some((0..size).collect()), next)
    });
    let sets: Vec<Vec<usize>> = sets.take(MOST_PREDICATES + 1).collect();
    allow(sets.len(), rows / 4)?;

    let rows_by_level = categories.rows_by_level();
    let predicate = |set: Vec<usize>| {
        let mut members = RowSet::empty(rows);
        set.iter().for_each(|&level| members |= &rows_by_level[level]);
        crisp(Vec::from_iter(set.iter().map(|&level| plain(&levels[level]))).join(","), members)
    };
    Ok(sets.into_iter().map(predicate).collect())
}

/// The set of as many levels that follows in lexicographic order, among runs if `ordered`.
fn next_set(set: &[usize], levels: usize, ordered: bool) -> Option<Vec<usize>> {
    let movable = if ordered { 1 } else { set.len() };
    let moved = (0..movable).rfind(|&at| set[at] + set.len() - at < levels)?;
    Some(set[..moved].iter().copied().chain(set[moved] + 1..).take(set.len()).collect())
}
