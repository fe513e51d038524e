//! The search with the user's own closure.

use cooccur_patterns::Control;
use cooccur_table::{Select, Table};
use serde::{Deserialize, Serialize};

use crate::collect::collect;
use crate::plan::Plan;
use crate::settings::{checked, setters};
use crate::{Condition, Conditions, DigError, DigSettingError, Dug};

/// A search that calls a closure for each condition.
///
/// Predicates rank by role (condition only, both, focus only), then by falling sum, then by
/// column. The search goes depth first from the empty condition, and extends a condition only with
/// later predicates. Each method sets the field of its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Dig {
    /// The conditions to visit.
    pub conditions: Conditions,
    /// The predicates to count within each condition; none by default.
    pub focus: Select,
    /// The least share of all rows in which a focus holds together with the condition.
    pub min_focus_support: f64,
    /// The least share of the condition's rows in which a focus holds. None of no rows is enough.
    pub min_conditional_focus_support: f64,
    /// Whether to skip conditions that are left without a focus.
    pub filter_empty_foci: bool,
}

impl Dig {
    /// A search of these conditions, without foci.
    pub fn new(conditions: Conditions) -> Self {
        Self {
            conditions,
            focus: Select::NONE,
            min_focus_support: 0.0,
            min_conditional_focus_support: 0.0,
            filter_empty_foci: false,
        }
    }

    setters! {
        focus: Select,
        min_focus_support: f64,
        min_conditional_focus_support: f64,
        filter_empty_foci: bool,
    }

    /// Fails on settings that are wrong for any table.
    pub fn check(self) -> Result<CheckedDig, DigSettingError> {
        self.conditions.check()?;
        DigSettingError::check_share("min_focus_support", self.min_focus_support)?;
        let conditional = self.min_conditional_focus_support;
        DigSettingError::check_share("min_conditional_focus_support", conditional)?;
        Ok(CheckedDig(self))
    }
}

checked!(CheckedDig(Dig));

impl CheckedDig {
    /// Calls `visit` for each condition, and lists what it returns in search order.
    ///
    /// The calls come from all threads of the current rayon pool, in no fixed order. `visit` should
    /// not start parallel work of its own.
    pub fn mine<T: Send>(
        &self,
        table: &Table,
        control: &Control,
        visit: impl Fn(&Condition<'_>) -> T + Sync,
    ) -> Result<Dug<Vec<T>, Dig>, DigError> {
        self.try_mine(table, control, |condition| Ok(visit(condition)))
    }

    /// Like [`mine`](Self::mine), but an error of `visit` stops the search. Of several errors, the
    /// first in search order is returned.
    pub fn try_mine<T: Send, E: Send>(
        &self,
        table: &Table,
        control: &Control,
        visit: impl Fn(&Condition<'_>) -> Result<T, E> + Sync,
    ) -> Result<Dug<Vec<T>, Dig>, DigError<E>> {
        let plan = Plan::new(self, table)?;
        Ok(collect(&plan, control, |condition, _, found| {
            found.push(visit(condition)?);
            Ok(1)
        })?)
    }
}
