//! The groups of baskets that can be compared.

use cooccur_message::{Explain, Message, counted, grouped, message, quoted, setting};
use cooccur_transactions::{Factor, Transactions};

/// Some baskets, divided by their [`Facts::groups`](cooccur_transactions::Facts::groups).
///
/// A basket is left out if it has no group, or is alone in its group: its items then meet exactly
/// as often as their counts demand.
#[derive(Clone, Debug)]
pub struct Groups<'a> {
    pub(super) baskets: &'a Transactions,
    pub(super) column: &'a Factor,
    sizes: Vec<u32>,
}

/// Why baskets cannot be compared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain())]
#[non_exhaustive]
pub enum GroupsError {
    /// They have no groups.
    Unknown,
    /// Fewer than two groups have two baskets.
    TooFew {
        /// The name of the column.
        column: String,
        /// The group that has, if any.
        only: Option<String>,
        /// The number of groups of one basket.
        lone: usize,
    },
    /// More than [`Groups::MOST`] groups have two baskets.
    TooMany {
        /// The name of the column.
        column: String,
        /// Their number.
        groups: usize,
    },
}

impl<'a> Groups<'a> {
    /// The most groups in one comparison.
    pub const MOST: usize = 1000;

    /// Fails unless there are from two to [`Groups::MOST`] groups to compare.
    pub fn of(baskets: &'a Transactions) -> Result<Self, GroupsError> {
        let column = baskets.facts().groups.as_ref().ok_or(GroupsError::Unknown)?;
        let mut sizes = vec![0; column.labels().len()];
        let known = column.codes().iter().filter(|&&code| code != Factor::MISSING);
        known.for_each(|&code| sizes[code as usize] += 1);
        let (all, column) = (Self { baskets, column, sizes }, column.name().to_owned());
        match all.compared().count() {
            0 | 1 => {
                let only = all.compared().next().map(str::to_owned);
                Err(GroupsError::TooFew { column, only, lone: all.lone().count() })
            }
            2..=Self::MOST => Ok(all),
            groups => Err(GroupsError::TooMany { column, groups }),
        }
    }

    /// The name of their column.
    pub fn name(&self) -> &'a str {
        self.column.name()
    }

    /// The groups that are compared.
    pub fn compared(&self) -> impl Iterator<Item = &'a str> {
        self.column.labels().iter().zip(&self.sizes).filter(|it| *it.1 > 1).map(|it| it.0)
    }

    /// The groups of one basket.
    pub fn lone(&self) -> impl Iterator<Item = &'a str> {
        self.column.labels().iter().zip(&self.sizes).filter(|it| *it.1 == 1).map(|it| it.0)
    }

    /// The number of baskets without a group.
    pub fn ungrouped(&self) -> usize {
        self.baskets.len() - self.sizes.iter().map(|&size| size as usize).sum::<usize>()
    }

    /// For each basket, its group's place among those that are [compared](Groups::compared), or
    /// [`Factor::MISSING`].
    pub(super) fn places(&self) -> Vec<u32> {
        let mut next = 0..;
        let place = |&size: &u32| if size > 1 { next.next() } else { None };
        let places = Vec::from_iter(self.sizes.iter().map(place));
        let of_code = |&code: &u32| places.get(code as usize).copied().flatten();
        self.column.codes().iter().map(|code| of_code(code).unwrap_or(Factor::MISSING)).collect()
    }
}

impl Explain for GroupsError {
    fn explain(&self) -> Message {
        let coarser = |column: &str| {
            let month = format!("{}:month", column.split_once(':').map_or(column, |it| it.0));
            message!("for a column of dates, choose a part, as in {}", setting("by").text(month))
        };
        let other = "choose a column that many baskets share, such as the store";
        match self {
            Self::Unknown => message!("these baskets have no groups to compare")
                .remedy(message!("read them with {}", setting("by").placeholder("COLUMN"))),
            Self::TooFew { column, only: None, lone: 0 } => {
                message!("{} is empty in every basket, so there are no groups", quoted(column))
            }
            Self::TooFew { column, only: None, .. } => {
                message!("each group of {} has one basket, so none can be compared", quoted(column))
                    .remedy(other)
                    .remedy(coarser(column))
            }
            Self::TooFew { column, only: Some(only), lone } => {
                let [column, only] = [column, only].map(|text| quoted(text));
                let others = match lone {
                    0 => String::new(),
                    _ => format!(", beside {} of one basket", counted(*lone, "group")),
                };
                message!("{} has only the group {}{}", column, only, others)
                    .remedy("a comparison needs two groups with several baskets each")
            }
            Self::TooMany { column, groups } => message!(
                "{} has {} groups, and at most {} can be compared",
                quoted(column),
                grouped(*groups),
                grouped(Groups::MOST),
            )
            .remedy(other)
            .remedy(coarser(column))
            .remedy(message!("keep some groups with {}", setting("where"))),
        }
    }
}
