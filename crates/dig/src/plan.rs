//! The settings of a search, resolved against a table.

use std::borrow::Cow;
use std::collections::HashMap;

use cooccur_bits::{DegreeSource, Logic};
use cooccur_patterns::{Counts, TopBar};
use cooccur_table::{Column, RowSet, Table, Values};
use rayon::prelude::*;

use crate::exclusions::Exclusions;
use crate::{Dig, DigInputError, TNorm, exact};

/// The values of a predicate.
#[derive(Clone, Debug)]
pub(crate) enum Truths<'a> {
    Crisp(Cow<'a, RowSet>),
    Fuzzy(&'a [f64]),
}

impl<'a> Truths<'a> {
    /// Numbers that are all 0 or 1 are crisp, and a missing crisp value is false.
    pub(crate) fn of(column: &'a Column) -> Result<Self, DigInputError> {
        let name = || column.name.clone();
        let degrees = match &column.values {
            Values::Boolean(truth) => return Ok(Self::Crisp(Cow::Borrowed(truth.yes()))),
            Values::Categorical(_) => return Err(DigInputError::Labels(name())),
            Values::Numeric(degrees) => degrees,
        };
        if degrees.iter().all(|&degree| degree == 0.0 || degree == 1.0 || degree.is_nan()) {
            return Ok(Self::Crisp(Cow::Owned(exact::rows(degrees))));
        }
        let is_outside = |degree: &f64| !degree.is_nan() && !(0.0..=1.0).contains(degree);
        if let Some(row) = degrees.iter().position(is_outside) {
            return Err(DigInputError::Degree { column: name(), row, value: degrees[row] });
        }
        match degrees.iter().position(|degree| degree.is_nan()) {
            Some(row) => Err(DigInputError::MissingDegree { column: name(), row }),
            None => Ok(Self::Fuzzy(degrees)),
        }
    }

    pub(crate) fn source(&self) -> DegreeSource<'_> {
        match self {
            Self::Crisp(rows) => DegreeSource::Rows(rows),
            Self::Fuzzy(degrees) => DegreeSource::Degrees(degrees),
        }
    }
}

/// A column that takes part in the search.
#[derive(Clone, Debug)]
pub(crate) struct Predicate<'a> {
    pub(crate) column: usize,
    pub(crate) name: &'a str,
    pub(crate) truths: Truths<'a>,
    pub(crate) group: u32,
    pub(crate) in_conditions: bool,
    pub(crate) is_focus: bool,
    pub(crate) sum: f64,
}

/// A predicate's position in [`Plan::predicates`].
pub(crate) type Rank = u32;

pub(crate) type Promising<'a> = dyn Fn(&[Rank], Rank, [f64; 2]) -> bool + Sync + 'a;

pub(crate) struct Plan<'a> {
    pub(crate) settings: &'a Dig,
    pub(crate) table: &'a Table,
    /// In search order.
    pub(crate) predicates: Vec<Predicate<'a>>,
    pub(crate) exclusions: Exclusions,
    pub(crate) logic: Logic,
    pub(crate) rows: usize,
    /// The bit planes of a whole number for each row, from the lowest. The walk sums that number
    /// within each condition, in the same passes as the condition itself.
    pub(crate) outcome: &'a [RowSet],
    /// Whether a condition with one more predicate, whose sums are given, is worth a visit and
    /// extensions. It is asked only where there can be extensions.
    pub(crate) is_promising: Option<&'a Promising<'a>>,
    /// What a rule must reach, if only the top ones are wanted.
    pub(crate) bar: Option<TopBar>,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(settings: &'a Dig, table: &'a Table) -> Result<Self, DigInputError> {
        if table.rows() == 0 {
            return Err(DigInputError::NoRows);
        }
        let conditions = &settings.conditions;
        let chosen = [table.select(&conditions.predicates)?, table.select(&settings.focus)?];
        let groups = conditions.disjoint.of(table)?;
        let numbers: HashMap<&str, u32> = groups.iter().copied().zip(0..).collect();
        let predicate = |(position, column): (usize, &'a Column)| {
            let [in_conditions, is_focus] =
                chosen.each_ref().map(|chosen| chosen.binary_search(&position).is_ok());
            (in_conditions || is_focus).then(|| {
                let truths = Truths::of(column)?;
                let sum = match &truths {
                    Truths::Crisp(rows) => rows.count() as f64,
                    Truths::Fuzzy(degrees) => exact::sum(degrees),
                };
                let (name, group) = (column.name.as_str(), numbers[groups[position]]);
                Ok(Predicate {
                    column: position,
                    name,
                    truths,
                    group,
                    in_conditions,
                    is_focus,
                    sum,
                })
            })
        };
        let predicates: Vec<Result<Predicate<'a>, DigInputError>> =
            table.columns().par_iter().enumerate().filter_map(predicate).collect();
        let mut predicates = predicates.into_iter().collect::<Result<Vec<_>, _>>()?;
        let role = |predicate: &Predicate<'_>| (!predicate.in_conditions, predicate.is_focus);
        predicates.sort_by(|a, b| role(a).cmp(&role(b)).then(b.sum.total_cmp(&a.sum)));

        let is_crisp = predicates.iter().all(|it| matches!(it.truths, Truths::Crisp(_)));
        let logic = match conditions.t_norm {
            _ if is_crisp => Logic::Crisp,
            TNorm::Goguen => Logic::Product,
            TNorm::Goedel => Logic::Minimum,
            TNorm::Lukas => Logic::Bounded,
        };
        let exclusions = Exclusions::new(&conditions.excluded, table)?;
        Ok(Self {
            settings,
            table,
            predicates,
            exclusions,
            logic,
            rows: table.rows(),
            outcome: &[],
            is_promising: None,
            bar: None,
        })
    }

    /// A search without foci or exclusions over the same predicates, from the last to the first.
    ///
    /// With the rarest first, the conditions that have many extensions have few rows.
    pub(crate) fn rarest_first(&self, settings: &'a Dig) -> Self {
        let unfocused = |it: &Predicate<'a>| Predicate { is_focus: false, ..it.clone() };
        let predicates = self.predicates.iter().rev().map(unfocused).collect();
        Self { settings, predicates, exclusions: Exclusions::default(), bar: None, ..*self }
    }

    #[inline]
    pub(crate) fn predicate(&self, rank: Rank) -> &Predicate<'a> {
        &self.predicates[rank as usize]
    }

    /// The names of the predicates that have a role, in the table's order.
    pub(crate) fn names(&self, has_role: impl Fn(&&Predicate<'a>) -> bool) -> Vec<String> {
        let mut chosen: Vec<&Predicate<'a>> = self.predicates.iter().filter(has_role).collect();
        chosen.sort_unstable_by_key(|predicate| predicate.column);
        chosen.into_iter().map(|predicate| predicate.name.to_owned()).collect()
    }

    /// `weights`, joined with more predicates in double precision.
    pub(crate) fn weigh(&self, mut weights: Vec<f64>, ranks: &[Rank]) -> Vec<f64> {
        for &rank in ranks {
            let source = self.predicate(rank).truths.source();
            exact::and(&mut weights, source, self.settings.conditions.t_norm);
        }
        weights
    }

    /// What one row adds to the counts of a rule.
    pub(crate) fn unit(&self) -> u32 {
        if self.logic == Logic::Crisp { 1 } else { Counts::finest_unit(self.rows as u32) }
    }

    /// The least support of a longer condition, and that of a focus with its condition.
    pub(crate) fn least_shares(&self) -> [f64; 2] {
        let Dig { conditions, min_focus_support, filter_empty_foci, .. } = self.settings;
        let for_foci = if *filter_empty_foci { *min_focus_support } else { 0.0 };
        [conditions.min_support.max(for_foci), *min_focus_support]
    }

    /// How to compare the search's sums over this many predicates.
    #[inline]
    pub(crate) fn rounding(&self, predicates: usize) -> Rounding {
        // A part and its whole may be off in opposite directions.
        Rounding { error: 2.0 * self.logic.error(predicates) * self.rows as f64 }
    }
}

/// Compares sums with thresholds, so that the rounding of the sums never decides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounding {
    /// A difference of less than this may have the wrong sign. It is zero for counts.
    pub(crate) error: f64,
}

impl Rounding {
    /// No part below this can be `share` of `whole`.
    pub(crate) fn floor(self, share: f64, whole: f64) -> f64 {
        // The factor only undoes binary rounding, so that 7 of 100 is 0.07.
        share * whole * (1.0 - 4.0 * f64::EPSILON) - self.error
    }

    /// Whether `part` is at least `share` of `whole`. If it is too close to tell, `exact` gives
    /// the two in double precision.
    #[inline]
    pub(crate) fn reaches(
        self,
        share: f64,
        [part, whole]: [f64; 2],
        exact: impl FnOnce() -> [f64; 2],
    ) -> bool {
        let floor = self.floor(share, whole);
        if part < floor || part >= floor + 2.0 * self.error || share == 0.0 {
            return part >= floor;
        }
        Self::settle(share, exact)
    }

    #[cold]
    fn settle(share: f64, exact: impl FnOnce() -> [f64; 2]) -> bool {
        let [part, whole] = exact();
        part >= share * whole * (1.0 - 1e-12)
    }
}
