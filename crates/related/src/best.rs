//! The few highest of many scores.

use std::cmp::Ordering;

use cooccur_transactions::Item;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scored {
    pub item: Item,
    pub score: f64,
}

/// The higher score first, and of equal ones the item that sells more.
fn by_rank(a: &Scored, b: &Scored) -> Ordering {
    b.score.total_cmp(&a.score).then(a.item.cmp(&b.item))
}

/// Keeps the best of the items that it is offered, whatever their order.
#[derive(Clone, Debug)]
pub(crate) struct Best {
    top: usize,
    kept: Vec<Scored>,
    /// No lower score can be among the best.
    pub bar: f64,
}

impl Best {
    /// `top` is positive.
    pub(crate) fn new(top: usize) -> Self {
        Self { top, kept: Vec::new(), bar: f64::NEG_INFINITY }
    }

    #[inline]
    pub(crate) fn offer(&mut self, item: Item, score: f64) {
        if score >= self.bar {
            self.kept.push(Scored { item, score });
            if self.kept.len() / 2 >= self.top {
                self.prune();
            }
        }
    }

    fn prune(&mut self) {
        self.bar = self.kept.select_nth_unstable_by(self.top - 1, by_rank).1.score;
        self.kept.truncate(self.top);
    }

    /// The best, in order. It then starts afresh.
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = Scored> {
        self.kept.sort_unstable_by(by_rank);
        self.kept.truncate(self.top);
        self.bar = f64::NEG_INFINITY;
        self.kept.drain(..)
    }
}
