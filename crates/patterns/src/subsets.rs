//! Which stored sets lie inside a given set.

use std::collections::VecDeque;
use std::ops::Range;

use cooccur_transactions::{Item, Rows};

/// Finds the stored sets that lie inside a given set, without looking at the others.
///
/// Sets are known by their positions in the list that the index was built from. Items may come in
/// any order, and a repeated item counts once.
///
/// ```
/// use cooccur_patterns::SubsetIndex;
///
/// let index = SubsetIndex::new([vec![1, 2], vec![3], vec![2, 4], vec![2]]);
/// let mut search = index.search();
/// let mut found: Vec<usize> = search.inside([3, 2, 1]).collect();
/// found.sort();
/// assert_eq!(found, [0, 1, 3]);
/// assert!(search.equal_to([4, 2]).eq([2]));
/// ```
#[derive(Clone, Debug)]
pub struct SubsetIndex {
    /// A prefix tree in breadth-first order. Paths run from high item numbers to low ones, which
    /// is from rare items to frequent ones, so that most of them end at once.
    nodes: Vec<Node>,
    /// The item that leads to each node. Those of siblings descend.
    items: Vec<Item>,
    /// The positions of the sets, those that end at one node together and ascending.
    sets: Vec<u32>,
}

#[derive(Clone, Debug)]
struct Node {
    children: Range<u32>,
    sets: Range<u32>,
}

/// The node of the empty set.
pub(crate) const ROOT: usize = 0;

impl SubsetIndex {
    /// Indexes some sets. Panics if they hold 2^32 items or more between them.
    pub fn new<S: IntoIterator<Item = Item>>(sets: impl IntoIterator<Item = S>) -> Self {
        let (mut paths, mut path) = (Rows::default(), Vec::new());
        for set in sets {
            fill_path(&mut path, set);
            paths.push(&path);
        }
        assert!(paths.len().max(paths.values().len()) < u32::MAX as usize, "too many sets");

        // Each node sorts its share of the sets by their next item; those with none come last.
        let mut order: Vec<Entry> = (0..paths.len() as u32).map(Entry::ended).collect();
        let (mut nodes, mut items) = (Vec::new(), vec![0]);
        let mut pending = VecDeque::from([(0..order.len() as u32, 0_u32)]);
        while let Some((mut share, depth)) = pending.pop_front() {
            let entries = &mut order[wide(&share)];
            for entry in entries.iter_mut() {
                let next = paths[entry.set() as usize].get(depth as usize);
                *entry = next.map_or(Entry::ended(entry.set()), |&to| Entry::new(to, entry.set()));
            }
            entries.sort_unstable();
            let first_child = items.len() as u32;
            for group in entries.chunk_by(|a, b| a.item() == b.item()) {
                let Some(item) = group[0].item() else { break };
                let end = share.start + group.len() as u32;
                items.push(item);
                pending.push_back((share.start..end, depth + 1));
                share.start = end;
            }
            nodes.push(Node { children: first_child..items.len() as u32, sets: share });
        }
        Self { nodes, items, sets: order.into_iter().map(Entry::set).collect() }
    }

    /// The number of sets.
    pub fn len(&self) -> usize {
        self.sets.len()
    }

    /// Whether there is no set.
    pub fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }

    /// The working memory for questions. A thread keeps one and asks it many times.
    pub fn search(&self) -> SubsetSearch<'_> {
        SubsetSearch { index: self, path: Vec::new(), reached: Vec::new() }
    }

    /// The positions of the sets, in groups of equal sets. Each group ascends.
    pub fn groups(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.nodes.len()).map(|node| self.sets_at(node)).filter(|sets| !sets.is_empty())
    }

    #[inline]
    pub(crate) fn children(&self, node: usize) -> Range<usize> {
        wide(&self.nodes[node].children)
    }

    /// The number of nodes. A node's children come after it.
    pub(crate) fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// The child of `node` that `item` leads to.
    #[inline]
    pub(crate) fn child(&self, node: usize, item: Item) -> Option<usize> {
        let children = self.children(node);
        Some(children.start + find(&self.items[children], item)?)
    }

    #[inline]
    pub(crate) fn item_at(&self, node: usize) -> Item {
        self.items[node]
    }

    #[inline]
    pub(crate) fn sets_at(&self, node: usize) -> &[u32] {
        &self.sets[wide(&self.nodes[node].sets)]
    }
}

/// Asks questions of a [`SubsetIndex`].
#[derive(Clone, Debug)]
pub struct SubsetSearch<'a> {
    index: &'a SubsetIndex,
    path: Vec<Item>,
    /// Nodes inside the set, each with how much of `path` is behind it.
    reached: Vec<(u32, u32)>,
}

impl SubsetSearch<'_> {
    /// The stored sets that have no item outside `items`, shortest first.
    #[inline]
    pub fn inside(&mut self, items: impl IntoIterator<Item = Item>) -> impl Iterator<Item = usize> {
        let Self { index, path, reached } = self;
        fill_path(path, items);
        reached.clear();
        reached.push((ROOT as u32, 0));
        let sets_by_node = (0..).map_while(move |next| {
            let &(node, behind) = reached.get(next)?;
            let children = index.children(node as usize);
            let first = children.start;
            for_each_common(&index.items[children], &path[behind as usize..], |child, step| {
                reached.push(((first + child) as u32, behind + step as u32 + 1));
            });
            Some(index.sets_at(node as usize))
        });
        sets_by_node.flatten().map(|&set| set as usize)
    }

    /// The stored sets that have exactly these items, ascending.
    pub fn equal_to(
        &mut self,
        items: impl IntoIterator<Item = Item>,
    ) -> impl Iterator<Item = usize> {
        let index = self.index;
        fill_path(&mut self.path, items);
        let end = self.path.iter().try_fold(ROOT, |node, &item| index.child(node, item));
        end.into_iter().flat_map(|node| index.sets_at(node)).map(|&set| set as usize)
    }
}

/// A set and its next item, packed so that a sort puts high items first and ended sets last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u64);

impl Entry {
    /// No dictionary is large enough to have the item `Item::MAX`, which leaves room for the end.
    fn new(item: Item, set: u32) -> Self {
        Self(u64::from(!(item + 1)) << 32 | u64::from(set))
    }

    fn ended(set: u32) -> Self {
        Self(u64::MAX << 32 | u64::from(set))
    }

    fn item(self) -> Option<Item> {
        (!(self.0 >> 32) as u32).checked_sub(1)
    }

    fn set(self) -> u32 {
        self.0 as u32
    }
}

#[inline]
fn fill_path(path: &mut Vec<Item>, items: impl IntoIterator<Item = Item>) {
    path.clear();
    path.extend(items);
    path.sort_unstable_by(|a, b| b.cmp(a));
    path.dedup();
}

/// Visits the two positions of each item that two descending lists share.
#[inline]
fn for_each_common(left: &[Item], right: &[Item], mut visit: impl FnMut(usize, usize)) {
    let is_left_shorter = left.len() <= right.len();
    let (short, long) = if is_left_shorter { (left, right) } else { (right, left) };
    for (at, &item) in short.iter().enumerate() {
        match find(long, item) {
            Some(found) if is_left_shorter => visit(at, found),
            Some(found) => visit(found, at),
            None => {}
        }
    }
}

#[inline]
fn find(descending: &[Item], item: Item) -> Option<usize> {
    descending.binary_search_by(|other| item.cmp(other)).ok()
}

#[inline]
fn wide(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
