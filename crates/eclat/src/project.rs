//! From a node to the child that adds one of its columns.

use cooccur_bits::{BitColumns, CountBounds, FlatRows, Head, Shrinker};
use cooccur_transactions::{Counter, Item};

use crate::node::{Layout, Node, Path};

/// What a child needs to know of the columns after its pivot, which other branches own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LookBack {
    Never,
    /// Whether one is in all its baskets: then nothing below the child is closed.
    ForClosure,
    /// That, and for a child without branches whether one is frequent: then it is not maximal.
    ForExtension,
    /// Their counts, for the right sides of rules.
    Always,
}

impl LookBack {
    /// The count of a later column that makes the child pointless.
    #[inline]
    fn pointless_at(self, child: &Node<'_>, least: u32) -> u32 {
        match self {
            Self::ForExtension if child.branches == 0 => least,
            Self::ForClosure | Self::ForExtension => child.count,
            Self::Never | Self::Always => u32::MAX,
        }
    }
}

/// One step down.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) pivot: usize,
    /// The count that a column needs to stay.
    pub(crate) least: u32,
    pub(crate) look_back: LookBack,
    /// Whether the child will be projected in turn.
    pub(crate) needs_rows: bool,
}

/// One thread's working memory for projecting.
pub(crate) struct Projector {
    cells: FlatRows,
    counter: Counter,
    frequent: Vec<(Item, u32)>,
    /// For each column of the parent, its place in the child from 1, or 0. All 0 between steps.
    places: Vec<u32>,
    shrinker: Shrinker,
}

impl Projector {
    /// Memory for nodes of up to this many columns.
    pub(crate) fn new(columns: usize) -> Self {
        let (cells, frequent, shrinker) = Default::default();
        Self { cells, counter: Counter::new(columns), frequent, places: vec![0; columns], shrinker }
    }

    /// Fills `child`, and adds the items in all its baskets to `path`. Returns false, leaving the
    /// child unfinished, if looking back shows it to be pointless.
    #[inline(always)]
    pub(crate) fn project(
        &mut self,
        parent: &Node<'_>,
        step: Step,
        child: &mut Node<'_>,
        path: &mut Path,
    ) -> bool {
        child.count = parent.heads()[step.pivot].count;
        // About half of all steps are to a first column, with nothing before it to count.
        let is_last = step.pivot == 0 && step.look_back == LookBack::Never;
        match if is_last { Layout::Counts } else { parent.layout } {
            Layout::Dense => self.project_bits(parent, step, child, path),
            Layout::Sparse => self.project_lists(parent, step, child, path),
            Layout::Counts => {
                child.columns.clear();
                (child.branches, child.layout) = (0, Layout::Counts);
                true
            }
        }
    }

    #[inline(always)]
    fn project_bits(
        &mut self,
        parent: &Node<'_>,
        Step { pivot, least, look_back, needs_rows }: Step,
        child: &mut Node<'_>,
        path: &mut Path,
    ) -> bool {
        let columns = &parent.columns;
        child.columns.start_from(columns);
        columns.intersect(
            pivot,
            0..pivot,
            CountBounds::at_least(least),
            &mut child.columns,
            &mut path.free,
        );
        child.branches = child.heads().len();
        if look_back != LookBack::Never {
            let bounds = CountBounds { least, stop_at: look_back.pointless_at(child, least) };
            let later = pivot + 1..parent.heads().len();
            if !columns.intersect(pivot, later, bounds, &mut child.columns, &mut path.implied) {
                return false;
            }
        }
        child.layout = if needs_rows { Layout::Dense } else { Layout::Counts };
        if needs_rows && child.branches >= FEWEST_BRANCHES_TO_SHRINK {
            shrink(&mut self.shrinker, child, least);
        }
        true
    }

    #[inline(never)]
    fn project_lists(
        &mut self,
        parent: &Node<'_>,
        Step { pivot, least, look_back, needs_rows }: Step,
        child: &mut Node<'_>,
        path: &mut Path,
    ) -> bool {
        let limit = if look_back == LookBack::Never { pivot } else { parent.heads().len() };
        let Self { cells, counter, frequent, .. } = self;
        let (rows, baskets) = (&parent.rows, &parent.by_column[pivot]);
        cells.gather(rows.values(), rows.bounds(), baskets, limit as u32);
        counter.add(cells.values());
        counter.drain(limit, Some(cells.values()), least, |_| least, frequent);
        frequent.sort_unstable_by_key(|&(column, _)| column);

        child.columns.clear();
        let is_branch =
            |&(column, count): &(Item, u32)| column < pivot as u32 && count < child.count;
        child.branches = frequent.iter().filter(|column| is_branch(column)).count();
        let pointless_at = look_back.pointless_at(child, least);
        let mut is_pointless = false;
        frequent.retain(|&(column, count)| {
            let (tag, order) = (parent.heads()[column as usize].tag, (column as usize).cmp(&pivot));
            is_pointless |= order.is_gt() && count >= pointless_at;
            if order.is_eq() {
                return false;
            }
            if count == child.count {
                if order.is_lt() { &mut path.free } else { &mut path.implied }.push(tag);
                return false;
            }
            child.columns.push_head(Head { tag, count });
            true
        });
        child.layout = Layout::Counts;
        let has_use = child.branches > 0 || look_back == LookBack::Always;
        if needs_rows && has_use && !is_pointless && frequent.len() >= 2 {
            self.fill_rows(child, least);
        }
        !is_pointless
    }

    /// Gives the child the gathered cells of its columns, in the layout that suits them.
    fn fill_rows(&mut self, child: &mut Node<'_>, least: u32) {
        let Self { cells, frequent, places, shrinker, .. } = self;
        (1..).zip(&*frequent).for_each(|(place, &(column, _))| places[column as usize] = place);
        cells.renumber(places);
        frequent.iter().for_each(|&(column, _)| places[column as usize] = 0);

        cells.keep_rows_with_pairs();
        let baskets = cells.lengths().len();
        let pairs =
            cells.lengths().iter().map(|&len| u64::from(len) * u64::from(len - 1) / 2).sum();
        child.layout = child.cheaper_layout(baskets, cells.values().len(), pairs);
        let (columns, rows) = (cells.values(), cells.rows());
        if child.layout == Layout::Dense {
            child.columns.set_rows(baskets, columns.iter().copied().zip(rows.iter().copied()));
            if child.branches >= FEWEST_BRANCHES_TO_SHRINK && is_worth_merging(child, least) {
                shrinker.merge(&mut child.columns);
            }
        } else {
            child.rows.to_mut().refill(cells.lengths(), columns);
            child.by_column.regroup(frequent.len(), columns, rows);
        }
    }
}

/// With fewer branches, the search below a node costs less than narrowing its columns.
const FEWEST_BRANCHES_TO_SHRINK: usize = 8;

/// Narrows a dense node's columns if the search below it is likely to repay that.
pub(crate) fn shrink(shrinker: &mut Shrinker, node: &mut Node<'_>, least: u32) {
    let width = node.columns.width();
    if is_worth_merging(node, least) {
        shrinker.merge(&mut node.columns);
    }
    if width > 2 && 2 * BitColumns::width_for(node.count as usize) <= width {
        shrinker.compact(&mut node.columns);
    }
}

/// Merging equal rows costs about as much as some thousand intersections.
fn is_worth_merging(node: &Node<'_>, least: u32) -> bool {
    node.heads().len() <= Shrinker::MERGEABLE
        && node.columns.width() >= 32
        && node.estimated_size(least) >= 4000.0
}
