//! What to search for.

use serde::{Deserialize, Serialize};

use crate::DigSettingError;
use crate::settings::{checked, setters};

/// A search for the conditions that go with an outcome, which are known as subgroups.
///
/// It takes columns of any type, and cuts numeric ones itself. A condition is reported if it does
/// significantly better than each of its parts, corrected for all conditions and cuts that the
/// search could have reported. Each method sets the field of its name.
///
/// ```
/// use cooccur_dig::{Column, Control, Table, Target};
///
/// let age = |row: u32| f64::from(20 + row % 61);
/// let smokes = |row: u32| row % 2 == 0;
/// let table = Table::new(vec![
///     Column::of_numbers("age", (0..500).map(age)),
///     Column::of_labels("smokes", (0..500).map(|row| if smokes(row) { "y" } else { "n" })),
///     Column::of_booleans("ill", (0..500).map(|row| age(row) > 55.0 && smokes(row))),
/// ])?;
/// let subgroups = Target::new("ill=T").check()?.mine(&table, &Control::new())?;
/// assert!(subgroups.iter().map(|it| &it.lhs).eq([&["age>55", "smokes=y"]]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Target {
    /// `COLUMN=VALUE` for one value. `COLUMN` alone stands for each of its values, or for its mean
    /// if it has more than two different numbers.
    pub target: String,
    /// The most predicates that the search combines; tuning the cuts may then give a number its
    /// second bound. By default it is 3, or less if the table is too large for that.
    pub max_len: Option<usize>,
    /// The least count of a result: its rows with the value, or all its rows for a mean.
    pub min_count: u32,
    /// The same as a share of the rows whose outcome is known.
    pub min_support: f64,
    /// The least confidence of a rule. It does not apply to means.
    pub min_confidence: f64,
    /// The largest corrected p-value, which bounds the chance of any result on noise.
    pub max_p: f64,
    /// The most results.
    pub top: usize,
    /// Whether to list conditions that add nothing to those above them. Their cuts are not tuned.
    pub keep_similar: bool,
}

impl Default for Target {
    fn default() -> Self {
        Self::new("")
    }
}

impl Target {
    /// The greatest [`max_len`](field@Self::max_len).
    pub const LONGEST: usize = 5;

    /// A search for the best 30 subgroups of this `target`, at a corrected level of 0.05.
    pub fn new(target: impl Into<String>) -> Self {
        Self {
            target: target.into(),
            max_len: None,
            min_count: 1,
            min_support: 0.0,
            min_confidence: 0.0,
            max_p: 0.05,
            top: 30,
            keep_similar: false,
        }
    }

    setters! {
        max_len: Option<usize>,
        min_count: u32,
        min_support: f64,
        min_confidence: f64,
        max_p: f64,
        top: usize,
        keep_similar: bool,
    }

    /// Fails on settings that are wrong for any table.
    pub fn check(self) -> Result<CheckedTarget, DigSettingError> {
        DigSettingError::check_share("min_support", self.min_support)?;
        DigSettingError::check_share("min_confidence", self.min_confidence)?;
        DigSettingError::check_share("max_p", self.max_p)?;
        if self.max_len.is_some_and(|len| !(1..=Self::LONGEST).contains(&len)) {
            return Err(DigSettingError::TargetLength(Self::LONGEST));
        }
        if self.top == 0 {
            return Err(DigSettingError::NoResults("top"));
        }
        Ok(CheckedTarget(self))
    }
}

checked!(CheckedTarget(Target));
