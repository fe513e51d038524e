//! The predicates that conditions are made of, each with its share of the significance level.
//!
//! The shares of all conditions on one column add up to at most 1. The values of a category share
//! equally. For a number, each depth of cuts gets a share, so a fine cut must be the more convincing.

use std::ops::Range;
use std::sync::OnceLock;

use cooccur_table::{Categories, Column, RowSet, Table, Values, number_label};
use rayon::prelude::*;

use super::cuts::{self, Cut, DEPTHS};

/// No condition holds in fewer rows.
pub(super) const FEWEST_ROWS: usize = 5;
/// The walk tries all cuts of so many depths.
const COARSE_DEPTHS: usize = 3;
/// Down to this depth it also tries the tails beyond the outermost cuts.
const TAIL_DEPTHS: usize = 6;
/// The share of all lower bounds, and that of all upper ones. Intervals then take at most 0.08.
const BOUND_SHARE: f64 = 0.4;
/// What is left for a missing number.
const MISSING_SHARE: f64 = 0.12;

/// A term's position in [`Terms`]. Those of a column are together.
pub(super) type TermId = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Test {
    Is(u32),
    Missing,
    Above(Cut),
    AtMost(Cut),
}

pub(super) struct Term {
    pub variable: usize,
    pub test: Test,
    /// The same for terms that differ only in their cut: the first of them.
    pub family: TermId,
    pub ln_share: f64,
    /// Whether the walk tries it. The others only replace such a one.
    pub is_coarse: bool,
    rows: OnceLock<RowSet>,
}

enum Domain {
    Labels(Categories),
    /// With the rows that have one, by ascending number.
    Numbers(Vec<f64>, Vec<u32>),
}

struct Variable<'a> {
    name: &'a str,
    domain: Domain,
    terms: Range<TermId>,
}

pub(super) struct Terms<'a> {
    variables: Vec<Variable<'a>>,
    terms: Vec<Term>,
    skipped: Vec<String>,
    rows: usize,
}

/// A term's test, its share, and whether it is coarse.
type Draft = (Test, f64, bool);

impl<'a> Terms<'a> {
    /// Those of all columns but the `target`, on these `rows`.
    pub(super) fn new(table: &'a Table, target: usize, rows: &[usize]) -> Self {
        let columns = table.columns().par_iter().enumerate().filter(|&(at, _)| at != target);
        let drafted =
            |(_, Column { name, values }): (_, &'a Column)| (name, draft(values.take(rows)));
        let drafts: Vec<_> = columns.map(drafted).collect();
        let (variables, terms, skipped) = Default::default();
        let mut all = Self { variables, terms, skipped, rows: rows.len() };
        for (name, (domain, drafts)) in drafts {
            if drafts.is_empty() {
                all.skipped.push(name.clone());
                continue;
            }
            let (variable, first) = (all.variables.len(), all.terms.len() as TermId);
            for (id, (test, share, is_coarse)) in (first..).zip(drafts) {
                let before = all.terms.last().filter(|it| it.variable == variable);
                let family = match (before.map(|it| (it.test, it.family)), test) {
                    (Some((Test::Above(_), family)), Test::Above(_))
                    | (Some((Test::AtMost(_), family)), Test::AtMost(_)) => family,
                    _ => id,
                };
                let (ln_share, rows) = (share.ln(), OnceLock::new());
                all.terms.push(Term { variable, test, family, ln_share, is_coarse, rows });
            }
            all.variables.push(Variable { name, domain, terms: first..all.terms.len() as TermId });
        }
        all
    }

    #[inline]
    pub(super) fn get(&self, id: TermId) -> &Term {
        &self.terms[id as usize]
    }

    pub(super) fn coarse(&self) -> impl Iterator<Item = TermId> {
        (0..self.terms.len() as TermId).filter(|&id| self.get(id).is_coarse)
    }

    /// The number of rows.
    pub(super) fn height(&self) -> usize {
        self.rows
    }

    /// The number of columns that have terms.
    pub(super) fn width(&self) -> usize {
        self.variables.len()
    }

    pub(super) fn skipped(&self) -> &[String] {
        &self.skipped
    }

    /// About how many conditions of `len` terms the walk may meet.
    pub(super) fn conditions(&self, len: usize) -> f64 {
        let terms = self.coarse().count() as f64;
        (0..len).map(|chosen| (terms - chosen as f64).max(0.0) / (chosen + 1) as f64).product()
    }

    /// The terms of a numeric variable, and its rows by ascending number.
    pub(super) fn scale(&self, variable: usize) -> Option<(Range<TermId>, &[u32])> {
        let Variable { domain: Domain::Numbers(_, order), terms, .. } = &self.variables[variable]
        else {
            return None;
        };
        Some((terms.clone(), order))
    }

    pub(super) fn rows_of(&self, id: TermId) -> &RowSet {
        let term = self.get(id);
        term.rows.get_or_init(|| match (&self.variables[term.variable].domain, term.test) {
            (Domain::Labels(labels), test) => {
                let code = if let Test::Is(code) = test { code } else { Categories::MISSING };
                RowSet::from_values(labels.codes(), |&it| it == code)
            }
            (Domain::Numbers(numbers, _), Test::Above(cut)) => {
                RowSet::from_values(numbers, |&it| it > cut.value)
            }
            (Domain::Numbers(numbers, _), Test::AtMost(cut)) => {
                RowSet::from_values(numbers, |&it| it <= cut.value)
            }
            (Domain::Numbers(numbers, _), _) => RowSet::from_values(numbers, |it| it.is_nan()),
        })
    }

    /// The rows in which all of these hold.
    pub(super) fn rows(&self, ids: &[TermId]) -> RowSet {
        let Some((&first, others)) = ids.split_first() else { return RowSet::full(self.rows) };
        let mut rows = self.rows_of(first).clone();
        others.iter().for_each(|&id| rows &= self.rows_of(id));
        rows
    }

    pub(super) fn label(&self, id: TermId) -> String {
        let Variable { name, domain, .. } = &self.variables[self.get(id).variable];
        match (self.get(id).test, domain) {
            (Test::Is(code), Domain::Labels(labels)) => {
                format!("{name}={}", labels.levels()[code as usize])
            }
            (Test::Above(cut), _) => format!("{name}>{}", number_label(cut.value)),
            (Test::AtMost(cut), _) => format!("{name}<={}", number_label(cut.value)),
            _ => format!("{name}=NA"),
        }
    }
}

/// The terms of a column. They do not depend on the outcome, as the correction requires.
fn draft(values: Values) -> (Domain, Vec<Draft>) {
    let rows = values.rows();
    let missing = rows - values.known().count();
    let is_usable = |size: usize| (FEWEST_ROWS..rows).contains(&size);
    if let Values::Numeric(numbers) = &values {
        // Adding zero makes -0 and 0 one value.
        let known = numbers.iter().map(|it| it + 0.0).zip(0_u32..).filter(|(it, _)| !it.is_nan());
        let mut sorted = Vec::from_iter(known);
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (sorted, order): (Vec<f64>, Vec<u32>) = sorted.into_iter().unzip();
        let cuts = cuts::of(&sorted);
        // Two different numbers, such as 0 and 1, read better as labels.
        if cuts.len() > 1 {
            let mut drafts = bounds(&cuts, sorted.len());
            drafts.extend(is_usable(missing).then_some((Test::Missing, MISSING_SHARE, true)));
            return (Domain::Numbers(numbers.clone(), order), drafts);
        }
    }
    let labels = values.as_categories();
    let levels = (0..).map(Test::Is).zip(labels.sizes()).chain([(Test::Missing, missing)]);
    let tests = Vec::from_iter(levels.filter(|&(_, size)| is_usable(size)));
    let drafts = tests.iter().map(|&(test, _)| (test, 1.0 / tests.len() as f64, true)).collect();
    (Domain::Labels(labels), drafts)
}

/// The lower bounds and then the upper ones, each from the narrowest to the widest.
fn bounds(cuts: &[Cut], known: usize) -> Vec<Draft> {
    let mut on_depth = [0_u32; DEPTHS];
    cuts.iter().for_each(|cut| on_depth[cut.depth] += 1);
    let depths = on_depth.iter().filter(|&&cuts| cuts > 0).count() as f64;
    let mut drafts = Vec::new();
    let mut add = |cuts: &mut dyn Iterator<Item = (Cut, Test, usize)>| {
        let mut is_outermost = [true; DEPTHS];
        for (cut, test, size) in cuts {
            let is_tail = std::mem::take(&mut is_outermost[cut.depth]) && cut.depth < TAIL_DEPTHS;
            let share = BOUND_SHARE / depths / f64::from(on_depth[cut.depth]);
            let is_coarse = cut.depth < COARSE_DEPTHS || is_tail;
            drafts.extend((size >= FEWEST_ROWS).then_some((test, share, is_coarse)));
        }
    };
    add(&mut cuts.iter().rev().map(|&cut| (cut, Test::Above(cut), known - cut.below)));
    add(&mut cuts.iter().map(|&cut| (cut, Test::AtMost(cut), cut.below)));
    drafts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_conditions_on_a_column_share_at_most_the_whole_level() {
        let gaps = |row: u32| if row.is_multiple_of(9) { f64::NAN } else { f64::from(row) };
        let numbers = Values::Numeric((0..3000).map(gaps).collect());
        let (_, drafts) = draft(numbers);
        let mut shares: f64 = drafts.iter().map(|&(_, share, _)| share).sum();
        for &(lower, lower_share, _) in &drafts {
            for &(upper, upper_share, _) in &drafts {
                if matches!((lower, upper), (Test::Above(a), Test::AtMost(b)) if a.below < b.below)
                {
                    shares += lower_share * upper_share;
                }
            }
        }
        assert!((0.95..=1.0).contains(&shares), "{shares}");
    }
}
