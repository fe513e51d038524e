//! Redescriptions as they grow.

use std::cmp::Reverse;
use std::sync::Arc;

use cooccur_table::{RowSet, TruthValues};

use super::variable::Term;
use crate::parts::Ratio;
use crate::query::share;
use crate::{Literal, Operator, Parts, Query, Scoring, Unknowns};

/// A literal, and what joins it to all before it.
#[derive(Clone)]
pub(super) struct Link {
    pub operator: Operator,
    pub term: Term,
    pub truth: Arc<TruthValues>,
}

/// What makes two chains the same query.
pub(super) type Form = Vec<(Operator, Term)>;

/// A query that nests to the left, as `( ( a | b ) & c ) | d` does.
pub(super) struct Chain {
    /// The first has the operator of the second, and each run of one operator is sorted, so that
    /// the order in which literals were found leaves no trace.
    pub links: Vec<Link>,
    pub truth: TruthValues,
}

impl Chain {
    pub(super) fn new(mut links: Vec<Link>) -> Arc<Self> {
        links[0].operator = links.get(1).map_or(Operator::And, |second| second.operator);
        for run in links.chunk_by_mut(|a, b| a.operator == b.operator) {
            run.sort_by(|a, b| a.term.cmp(&b.term));
        }
        let truth = evaluate(links.iter().map(|link| (link.operator, &*link.truth)));
        Arc::new(Self { links, truth })
    }

    /// Its values if the literal at `place` is false everywhere, and if it is true everywhere.
    pub(super) fn without(&self, place: usize) -> [TruthValues; 2] {
        let never = TruthValues::certain(RowSet::empty(self.truth.rows()));
        [never.clone(), never.negated()].map(|constant| {
            evaluate(self.links.iter().enumerate().map(|(at, link)| {
                (link.operator, if at == place { &constant } else { &*link.truth })
            }))
        })
    }

    pub(super) fn has(&self, variable: usize) -> bool {
        self.links.iter().any(|link| link.term.variable == variable)
    }

    pub(super) fn has_or(&self) -> bool {
        self.links.iter().any(|link| link.operator == Operator::Or)
    }

    pub(super) fn form(&self) -> Form {
        self.links.iter().map(|link| (link.operator, link.term.clone())).collect()
    }

    /// The chance that it holds if its literals are independent.
    pub(super) fn chance(&self, scoring: Scoring) -> f64 {
        let join = |chance, link: &Link| link.operator.chance(chance, share(&link.truth, scoring));
        self.links[1..].iter().fold(share(&self.links[0].truth, scoring), join)
    }

    pub(super) fn query(&self, literal: impl Fn(&Term) -> Literal) -> Query {
        let mut parts = Vec::new();
        for run in self.links.chunk_by(|a, b| a.operator == b.operator) {
            parts.extend(run.iter().map(|link| Query::Literal(literal(&link.term))));
            if parts.len() > 1 {
                parts = vec![Query::Group { operator: run[0].operator, parts, negated: false }];
            }
        }
        parts.pop().unwrap_or(Query::Empty)
    }
}

fn evaluate<'a>(mut links: impl Iterator<Item = (Operator, &'a TruthValues)>) -> TruthValues {
    let (_, first) = links.next().expect("a chain has a literal");
    links.fold(first.clone(), |all, (operator, truth)| operator.apply(&all, truth))
}

/// A pair of chains.
#[derive(Clone)]
pub(super) struct Candidate {
    pub sides: [Arc<Chain>; 2],
    pub parts: Parts,
    pub accuracy: Ratio,
}

impl Candidate {
    pub(super) fn new(sides: [Arc<Chain>; 2], unknowns: Unknowns) -> Self {
        let parts = Parts::of(&sides[0].truth, &sides[1].truth);
        Self { sides, parts, accuracy: parts.jaccard(unknowns) }
    }

    /// The same, but for an `edit` to the links of one side.
    pub(super) fn with(
        &self,
        side: usize,
        unknowns: Unknowns,
        edit: impl FnOnce(&mut Vec<Link>),
    ) -> Self {
        let (mut sides, mut links) = (self.sides.clone(), self.sides[side].links.clone());
        edit(&mut links);
        sides[side] = Chain::new(links);
        Self::new(sides, unknowns)
    }

    /// The best come first: the more accurate, then the shorter, then the more even.
    pub(super) fn rank(&self) -> (Reverse<Ratio>, usize, usize) {
        let [left, right] = self.sides.each_ref().map(|chain| chain.links.len());
        (Reverse(self.accuracy), left + right, left.abs_diff(right))
    }
}
