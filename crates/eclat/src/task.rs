//! The units of work of a search, and what a thread does them with.

use std::ops::Range;
use std::sync::Arc;

use cooccur_patterns::ordered;

use crate::node::{Node, Path};
use crate::project::Projector;

pub(crate) type Emitter<'l, 'a, S> = ordered::Emitter<'l, Task<'a>, S>;

/// A node whose branches several tasks search.
pub(crate) type Shared<'a> = Arc<(Box<Node<'a>>, Path)>;

pub(crate) enum Task<'a> {
    /// Report the root's own results, and divide it.
    Root(Box<Node<'a>>, Path),
    /// Search some branches of a node. `share` is the progress that one branch makes.
    Branches { of: Shared<'a>, pivots: Range<usize>, share: u64 },
}

/// The means to make nodes without allocating.
pub(crate) struct Nodes<'a> {
    #[expect(clippy::vec_box, reason = "nodes move in and out at every step")]
    spare: Vec<Box<Node<'a>>>,
    pub(crate) projector: Projector,
}

impl<'a> Nodes<'a> {
    pub(crate) fn new(columns: usize) -> Self {
        Self { spare: Vec::new(), projector: Projector::new(columns) }
    }

    #[inline]
    pub(crate) fn take(&mut self) -> Box<Node<'a>> {
        self.spare.pop().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn give_back(&mut self, node: Box<Node<'a>>) {
        self.spare.push(node);
    }
}
