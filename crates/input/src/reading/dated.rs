//! The column that says when a basket was sold.

use super::profile::{Profile, rows};
use super::{Reading, Readings};
use crate::Layout;
use crate::clean::dates::{ORDERS, parse};
use crate::clean::is_date;
use crate::names::Role;
use crate::tally::{FEW, HALF, distinct, ratio};

impl Readings<'_> {
    /// The column with the dates of the baskets of this `reading`, if the settings need one.
    pub(crate) fn dates(&self, reading: &Reading) -> Option<usize> {
        if let Some(groups) = self.given.stretches() {
            return Some(groups.column);
        }
        let is_free = |column: usize| {
            let is_beside_items = reading.layout == Layout::Long
                || reading.key.contains(&column)
                || reading.unused.contains(&column)
                || self.given.is_fact(column);
            is_beside_items
                && !reading.items.contains(&column)
                && !self.given.ignored.contains(&column)
        };
        let is_named = |column: &Profile| column.role == Some(Role::Date);
        let holds_days = |column: &Profile| {
            // Only its name tells 20250314 from an id.
            let is_day = |text: &str| {
                (is_named(column) || is_date(text))
                    && ORDERS.iter().any(|&order| parse(text, order).is_some())
            };
            column.share(is_day) > HALF
        };
        // A product's launch or expiry varies within a basket.
        let describes_baskets = |column: &Profile| {
            reading.key.first().is_none_or(|&key| {
                let pairs = rows(self.sample, [key, column.index]);
                ratio(distinct(&pairs), distinct(pairs.iter().map(|[key, _]| key))) <= 1.0 + FEW
            })
        };
        let candidates = self.columns.iter().filter(|it| {
            self.options.dates
                && is_free(it.index)
                && holds_days(it)
                && (is_named(it) || reading.key.contains(&it.index) || describes_baskets(it))
        });
        candidates.min_by_key(|it| !is_named(it)).map(|it| it.index)
    }
}
