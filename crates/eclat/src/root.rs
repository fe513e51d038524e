//! The node of the empty itemset.

use std::borrow::Cow;

use cooccur_bits::{BitColumns, Head, Shrinker};
use cooccur_patterns::Constraints;
use cooccur_transactions::{Counter, Item, Rows};
use rayon::prelude::*;

use crate::node::{Layout, Node, Path};
use crate::plan::Plan;
use crate::project::shrink;

/// The root and the path to it, which has the items in every basket. `None` if there can be
/// no result.
pub(crate) fn root<'a>(plan: &Plan<'a>) -> Option<(Node<'a>, Path)> {
    let (rows, counts) = match plan.constraints {
        None => (Cow::Borrowed(plan.baskets.rows()), Cow::Borrowed(plan.baskets.item_counts())),
        Some(constraints) => {
            let (rows, counts) = relevant(plan, constraints);
            (Cow::Owned(rows), Cow::Owned(counts))
        }
    };
    let mut node = Node { count: rows.len() as u32, rows, ..Node::default() };
    if node.count < plan.min_count {
        return None;
    }

    let mut path = Path::default();
    let frequent = (0..).zip(&*counts).filter(|&(_, &count)| count >= plan.min_count);
    let (left, mut right): (Vec<Head>, Vec<Head>) = frequent
        .map(|(tag, &count)| Head { tag, count })
        .partition(|head| plan.allows_left(head.tag));
    // An item that no result may hold still keeps an itemset from being closed or maximal.
    right.retain(|head| plan.takes_closures() || plan.allows_right(head.tag));
    for (heads, everywhere) in [(left, &mut path.free), (right, &mut path.implied)] {
        node.branches = node.heads().len();
        for head in heads {
            if head.count == node.count {
                everywhere.push(head.tag);
            } else {
                node.columns.push_head(head);
            }
        }
    }
    if plan.takes_closures() && !path.implied.is_empty() {
        return None;
    }
    if plan.needs_rows(0) {
        number_by_column(&mut node, counts.len());
        lay_out(&mut node, plan.min_count);
    }
    Some((node, path))
}

/// The baskets that can hold a result's left side, and each item's count in them; 0 for an item
/// that is rare in the baskets that can hold a whole result.
fn relevant(plan: &Plan<'_>, constraints: &Constraints) -> (Rows, Vec<u32>) {
    let (baskets, items) = (plan.baskets.rows(), plan.baskets.dictionary().len());
    let left = if plan.max_rhs > 0 { &constraints.lhs } else { &constraints.items };
    let kept: Vec<usize> = (0..baskets.len())
        .into_par_iter()
        .filter(|&row| left.is_met_by(baskets[row].iter().copied()))
        .collect();
    let rows = Rows::gather(kept.len(), |at| &baskets[kept[at]]);

    let [mut all, mut whole] = [items; 2].map(Counter::new);
    all.add(rows.values());
    for row in rows.iter() {
        if [&constraints.items, &constraints.rhs].iter().all(|it| it.is_met_by(row.iter().copied()))
        {
            whole.add(row);
        }
    }
    let counts = all.counts_mut().iter().zip(whole.counts_mut()).take(items);
    let counts = counts.map(|(&all, whole)| if *whole >= plan.min_count { all } else { 0 });
    (rows, counts.collect())
}

/// Makes the rows name columns instead of items. Usually the columns are the leading items, and
/// the rows serve as they are: whatever lies past the last column is never read.
fn number_by_column(node: &mut Node<'_>, items: usize) {
    if (0..).zip(node.heads()).all(|(column, head)| head.tag == column) {
        return;
    }
    let mut columns = vec![None; items];
    (0..).zip(node.heads()).for_each(|(column, head)| columns[head.tag as usize] = Some(column));
    let (mut rows, mut row) = (Rows::default(), Vec::new());
    for items in node.rows.iter() {
        row.clear();
        row.extend(items.iter().filter_map(|&item: &Item| columns[item as usize]));
        row.sort_unstable();
        rows.push(&row);
    }
    node.rows = Cow::Owned(rows);
}

fn lay_out(node: &mut Node<'_>, min_count: u32) {
    const SAMPLE: usize = 1 << 10;
    const ROWS_PER_TASK: usize = 1 << 12;

    let (rows, width) = (&*node.rows, node.heads().len());
    let own = |row: usize| &rows[row][..rows[row].partition_point(|&at| (at as usize) < width)];
    let stride = rows.len().div_ceil(SAMPLE);
    let sizes = (0..rows.len()).step_by(stride).map(|row| own(row).len() as u64);
    let pairs: u64 = sizes.map(|size| size * size.saturating_sub(1) / 2).sum();
    let cells = node.heads().iter().map(|head| head.count as usize).sum();

    node.layout = node.cheaper_layout(rows.len(), cells, pairs.saturating_mul(stride as u64));
    if node.layout == Layout::Sparse {
        node.by_column = rows.transpose(width);
        return;
    }
    let to_bits = |first: usize| {
        let (mut part, len) = (BitColumns::default(), ROWS_PER_TASK.min(rows.len() - first));
        node.heads().iter().for_each(|&head| part.push_head(head));
        let cells = |at: usize| own(first + at).iter().map(move |&column| (column, at as u32));
        part.set_rows(len, (0..len).flat_map(cells));
        part
    };
    let parts: Vec<BitColumns> =
        (0..rows.len()).into_par_iter().step_by(ROWS_PER_TASK).map(to_bits).collect();
    node.columns.join_rows(&parts);
    shrink(&mut Shrinker::default(), node, min_count);
}
