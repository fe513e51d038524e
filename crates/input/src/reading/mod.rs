//! The third stage for baskets: which layout the rows have, and what each column is for.
//!
//! [`candidates`] makes every reading that the settings allow, and [`evidence`] weighs what each
//! gives. A clear winner is taken. Otherwise the likeliest are run on the first rows, and those
//! that succeed are offered with what they gave.

mod candidates;
mod dated;
mod evidence;
mod given;
mod lists;
mod offer;
mod profile;
mod unnamed;
mod watch;

use std::cell::OnceCell;

use cooccur_message::{Message, message, quoted, setting};
use cooccur_table::words::is_one_of;

pub(crate) use self::given::Given;
use self::offer::MOST_OFFERED;
use self::profile::Profile;
use crate::clean::{Sample, TOTALS, has_digit};
use crate::columns::Mark;
use crate::columns::list::List;
use crate::names::Role;
use crate::tally::{HALF, NEARLY_ALL};
use crate::{Layout, Loaded, Problem, ReadOptions};

/// A reading is taken unasked if it has this score, and this lead over the next.
const CONVINCING: f64 = 4.0;
const CLEAR_LEAD: f64 = 2.0;

/// How rows make baskets. Columns are counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reading {
    pub(crate) layout: Layout,
    /// The columns that name the basket.
    pub(crate) key: Vec<usize>,
    /// The columns that give items. With one basket a line, none means all that have no other use.
    pub(crate) items: Vec<usize>,
    pub(crate) quantity: Option<usize>,
    pub(crate) weight: Option<usize>,
    /// The columns of a wide table that cannot be items.
    pub(crate) unused: Vec<usize>,
    /// Those that could be, and do not fit the others.
    pub(crate) misfits: Vec<usize>,
    pub(crate) list: Option<List>,
}

/// A reading, and the evidence for it.
struct Candidate {
    reading: Reading,
    score: f64,
    /// It rests on a guess that only the user can confirm.
    must_ask: bool,
}

/// Reads the first rows with some settings.
pub(crate) type Trial<'a> = &'a dyn Fn(&ReadOptions) -> Option<Loaded>;

/// The readings of one source.
pub(crate) struct Readings<'a> {
    sample: &'a Sample<'a>,
    options: &'a ReadOptions,
    given: &'a Given,
    columns: Vec<Profile<'a>>,
    ids_beside_items: OnceCell<f64>,
}

impl<'a> Readings<'a> {
    pub(crate) fn new(sample: &'a Sample<'a>, options: &'a ReadOptions, given: &'a Given) -> Self {
        Self {
            sample,
            options,
            given,
            columns: Profile::of_all(sample),
            ids_beside_items: OnceCell::new(),
        }
    }

    /// The reading that is beyond doubt. Without a `trial`, a doubt has no choices.
    pub(crate) fn choose(&self, trial: Option<Trial>) -> Result<Reading, Problem> {
        let ranked = self.ranked();
        let is_told = self.options.layout.is_some()
            || self.sample.top.origin.is_fimi
            || !self.given.key.is_empty()
            || !self.given.items.is_empty();
        let winner = |ranked: &[&Candidate]| match ranked {
            [best, ..] if best.must_ask || (best.score < CONVINCING && !is_told) => None,
            [best, next, ..] if best.score < next.score + CLEAR_LEAD => None,
            _ => ranked.first().map(|best| best.reading.clone()),
        };
        if let Some(reading) = winner(&Vec::from_iter(&ranked)) {
            return Ok(reading);
        }
        let Some(trial) = trial else { return Err(Problem::ambiguous(self.doubt(&[]), [])) };
        let (left, choices): (Vec<_>, Vec<_>) = self.offers(&ranked, trial).into_iter().unzip();
        match left.first() {
            // If the likeliest reading fails, its own error says more than a list of the others.
            _ if let Some(best) =
                ranked.first().filter(|&best| !best.must_ask && left.is_empty()) =>
            {
                Ok(best.reading.clone())
            }
            Some(&first)
                if first.reading == ranked[0].reading
                    && let Some(reading) = winner(&left) =>
            {
                Ok(reading)
            }
            Some(_) => Err(Problem::ambiguous(self.doubt(&left), choices)),
            None => Err(self.no_reading()),
        }
    }

    /// The question, once all rows have shown that the reading `taken` was no safe one.
    pub(crate) fn reconsider(&self, taken: &Reading, doubt: Message, trial: Trial) -> Problem {
        let mut ranked =
            if taken.layout == Layout::Long { self.with_fuller_keys(taken) } else { self.ranked() };
        ranked.sort_by_key(|it| {
            (it.reading.key.first() != taken.key.first(), it.reading.layout != Layout::Long)
        });
        Problem::ambiguous(
            doubt,
            ranked
                .iter()
                .take(MOST_OFFERED)
                .filter_map(|it| Some(self.offer(&it.reading, trial)?.0)),
        )
    }

    /// The column of customers beside this `reading`, by the settings or by its name.
    pub(crate) fn customer(&self, reading: &Reading) -> Option<usize> {
        let is_customer = |column: &&Profile| {
            column.role == Some(Role::Customer)
                && !column.values.is_empty()
                && !column.is_flag()
                && reading.key != [column.index]
                && ![&reading.items, &self.given.ignored]
                    .iter()
                    .any(|it| it.contains(&column.index))
        };
        let named =
            self.columns.iter().filter(is_customer).rev().max_by_key(|column| column.distinct);
        self.given
            .customer
            .or(named.map(|column| column.index))
            .filter(|_| !self.options.no_customer)
    }

    /// Whether the values of `column` are codes, among which a word is no id.
    pub(crate) fn holds_codes(&self, column: usize) -> bool {
        let column = &self.columns[column];
        column.digits > 0.0
            && column.share(|id| has_digit(id) || Mark::of(id).is_some() || is_one_of(id, &TOTALS))
                >= NEARLY_ALL
    }

    /// What a user should know about a `reading` that was taken.
    pub(crate) fn notices(&self, reading: &Reading) -> Vec<Message> {
        let has_returns = |column: &&Profile| {
            let negative = column.share(|cell| cell.starts_with('-'));
            column.numbers == 1.0 && negative > 0.0 && negative <= HALF
        };
        let is_long = reading.layout == Layout::Long;
        let returns =
            self.free().find(has_returns).filter(|_| is_long && reading.quantity.is_none());
        let returns = returns.map(|column| {
            let name = self.sample.finder().argument(column.index);
            message!(
                "Column {} has negative numbers. If they are returns, give {}.",
                quoted(&name),
                setting("quantity_col").text(&name)
            )
        });
        let is_plain_fimi =
            self.sample.top.origin.is_fimi && self.options.layout.is_none() && !is_long;
        let may_be_long =
            is_plain_fimi && self.columns.len() <= 3 && self.ids_beside_items() > HALF;
        let long = may_be_long.then(|| message!(
            "A .dat file is read as one basket a line, but this one could have one row per item; if so, give {}.",
            setting("layout").text(Layout::Long)
        ));
        returns.into_iter().chain(long).collect()
    }

    /// All candidates, the likeliest first.
    fn ranked(&self) -> Vec<Candidate> {
        let mut all = self.candidates();
        all.sort_by(|one, other| other.score.total_cmp(&one.score));
        all
    }
}
