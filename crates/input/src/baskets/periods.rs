//! From each basket's date to its period, such as its week.
//!
//! Nobody has named these dates, so no fault in them ends a run. They are gathered as text, and each
//! different one is parsed when all are known.

use cooccur_transactions::{Factor, Labels};
use jiff::civil::DateTime;

use crate::DateOrder;
use crate::clean::dates::{DatePart, ORDERS, parse};
use crate::tally::{NEARLY_ALL, distinct, share};

/// Baskets of fewer weeks than this are divided into days.
const LEAST_WEEKS: usize = 8;
/// The least mean number of baskets in a period. Items meet in a smaller one about as often as
/// their counts there demand, so it would explain away what they do.
const LEAST_BASKETS: usize = 20;

/// The dates of all baskets.
pub(super) struct Dates<'a> {
    texts: &'a Factor,
    /// For each of their labels, its day if it is one.
    days: Vec<Option<DateTime>>,
}

impl<'a> Dates<'a> {
    /// Nothing, unless nearly all baskets have a date, which can be read in one way only.
    pub(super) fn read(texts: &'a Factor, order: Option<DateOrder>) -> Option<Self> {
        let read = |order| Vec::from_iter(texts.labels().iter().map(|text| parse(text, order)));
        let [one, other] = order.map_or(ORDERS, |order| [order; 2]).map(read);
        let known = |days: &[Option<DateTime>]| days.iter().flatten().count();
        if known(&one) == known(&other) && one != other {
            return None;
        }
        let days = if known(&one) > known(&other) { one } else { other };
        let is_known = |&code: &u32| days.get(code as usize).is_some_and(Option::is_some);
        (share(texts.codes(), is_known) >= NEARLY_ALL).then_some(Self { texts, days })
    }

    /// Each basket's week, or what suits these baskets better, if any is shorter than `whole`.
    pub(super) fn periods(&self, whole: Option<DatePart>) -> Option<Factor> {
        let number = |part: DatePart| {
            distinct(self.days.iter().flatten().map(|&day| part.of(day).to_string()))
        };
        let wants_days = whole == Some(DatePart::Week) || number(DatePart::Week) < LEAST_WEEKS;
        let longer = DatePart::STRETCHES.into_iter();
        let part = (wants_days.then_some(DatePart::Day).into_iter().chain(longer))
            .take_while(|&part| Some(part) != whole)
            .find(|&part| self.texts.codes().len() >= LEAST_BASKETS * number(part))?;

        let name = format!("{}:{}", self.texts.name(), part.name());
        let labels = self.days.iter().map(|day| day.map(|day| part.of(day).to_string()));
        let days = Vec::from_iter(self.texts.codes().iter().map(|&code| code as usize));
        Some(Factor::from_labels(&name, labels).select(&days))
    }
}

/// The periods of baskets whose dates could not be read: all are missing.
pub(super) fn unknown(texts: &Factor) -> Factor {
    Factor::from_codes(texts.name(), &Labels::default(), texts.codes().to_vec())
}
