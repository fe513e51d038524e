//! The search by its definition, in whole numbers.

use cooccur_dig::TNorm;
use cooccur_table::{Column, Table, Values};

/// A degree or a threshold is this many tenths.
pub(crate) type Tenths = u8;
/// Enough for the product of seven degrees to be whole.
pub(crate) const ONE: u128 = 10_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Predicate {
    pub group: u8,
    pub in_conditions: bool,
    pub is_focus: bool,
    pub degrees: Vec<Tenths>,
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub predicates: Vec<Predicate>,
    pub t_norm: TNorm,
    pub lengths: [usize; 2],
    pub supports: [Tenths; 2],
    pub min_focus: Tenths,
    pub min_conditional: Tenths,
    pub filter_empty: bool,
    pub excluded: Vec<Vec<usize>>,
}

/// A condition's columns in ascending order, its sum, and each focus with its `pp`.
pub(crate) type Visit = (Vec<usize>, u128, Vec<(usize, u128)>);

impl Case {
    pub(crate) fn name(&self, column: usize) -> String {
        format!("g{}={column}", self.predicates[column].group)
    }

    pub(crate) fn table(&self) -> Table {
        let column = |(at, predicate): (usize, &Predicate)| {
            let degrees = predicate.degrees.iter().map(|&tenths| f64::from(tenths) / 10.0);
            Column::new(self.name(at), Values::Numeric(degrees.collect()))
        };
        Table::new(self.predicates.iter().enumerate().map(column).collect()).unwrap()
    }

    pub(crate) fn weights(&self, columns: &[usize]) -> Vec<u128> {
        let and = |weight: u128, tenths: Tenths| match (self.t_norm, u128::from(tenths) * ONE / 10)
        {
            (TNorm::Goguen, degree) => weight * degree / ONE,
            (TNorm::Goedel, degree) => weight.min(degree),
            (TNorm::Lukas, degree) => (weight + degree).saturating_sub(ONE),
        };
        let weight =
            |row| columns.iter().map(|&at| self.predicates[at].degrees[row]).fold(ONE, and);
        (0..self.predicates[0].degrees.len()).map(weight).collect()
    }

    pub(crate) fn sum(&self, columns: &[usize]) -> u128 {
        self.weights(columns).iter().sum()
    }

    fn follows(&self, column: usize, given: &[usize]) -> bool {
        let mut known = given.to_vec();
        for rule in self.excluded.iter().cycle().take(self.excluded.len().pow(2)) {
            let (conclusion, premises) = rule.split_last().unwrap();
            known.extend(premises.iter().all(|it| known.contains(it)).then_some(conclusion));
        }
        known.contains(&column)
    }

    /// Whether `column` may stand beside `others`.
    fn suits(&self, column: usize, others: &[usize]) -> bool {
        let group = |at: usize| self.predicates[at].group;
        others.iter().all(|&other| group(other) != group(column)) && !self.follows(column, others)
    }

    /// Every condition that the search must report, sorted.
    pub(crate) fn brute_force(&self) -> Vec<Visit> {
        let (all, width) = (self.sum(&[]), self.predicates.len());
        let reaches =
            |part: u128, share: Tenths, whole: u128| 10 * part >= u128::from(share) * whole;
        let visit = |set: usize| {
            let columns = Vec::from_iter((0..width).filter(|at| set >> at & 1 == 1));
            let sum = self.sum(&columns);
            let without = |at| Vec::from_iter(columns.iter().copied().filter(|&other| other != at));
            let foci: Vec<(usize, u128)> = (0..width)
                .filter(|&at| self.predicates[at].is_focus && self.suits(at, &columns))
                .map(|at| (at, self.sum(&[&columns[..], &[at]].concat())))
                .filter(|&(_, pp)| reaches(pp, self.min_focus, all))
                .filter(|&(_, pp)| reaches(pp, self.min_conditional, sum))
                .collect();
            let is_member =
                |&at: &usize| self.predicates[at].in_conditions && self.suits(at, &without(at));
            let passes = columns.iter().all(is_member)
                && (self.lengths[0]..=self.lengths[1]).contains(&columns.len())
                && reaches(sum, self.supports[0], all)
                && 10 * sum <= u128::from(self.supports[1]) * all
                && !(self.filter_empty && foci.is_empty());
            passes.then_some((columns, sum, foci))
        };
        let mut visits: Vec<Visit> = (0..1 << width).filter_map(visit).collect();
        visits.sort();
        visits
    }
}
