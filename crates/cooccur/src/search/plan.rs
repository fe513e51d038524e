//! Running a search.

use cooccur_eclat::{CheckedEclat, Support};
use cooccur_nbminer::{CheckedSearch, Mined};
use cooccur_patterns::{
    CheckedNarrowing, Column, Constraints, Control, Narrowing, Patterns, Schema, Sink, Sort,
    Stopped,
};
use cooccur_report::text::counted;
use cooccur_transactions::Transactions;

use super::tally::{Passing, Tally};
use super::{Eclat, Search};
use crate::{Context, Error, Result, explain};

/// A search that is ready to run on certain baskets. See [`Search::plan`].
///
/// However it is run, an empty result comes with a warning that says why, and one past the limit
/// is an error that names the likely cause.
#[derive(Debug)]
pub struct Plan<'a> {
    pub(super) search: &'a Search,
    pub(super) baskets: &'a Transactions,
    pub(super) context: &'a Context,
    pub(super) engine: Engine,
    /// What is left of the selection once the engine has pruned.
    pub(super) narrowing: CheckedNarrowing,
    pub(super) schema: Schema,
}

#[derive(Debug)]
pub(super) enum Engine {
    Nb {
        miner: CheckedSearch,
        pi: f64,
    },
    Frequent {
        miner: CheckedEclat,
        min_count: u32,
    },
    /// The most frequent results, with no minimum given.
    Top {
        settings: Eclat,
        constraints: Constraints,
    },
    /// The rules that split closed or maximal itemsets.
    Split {
        miner: CheckedEclat,
        min_count: u32,
        max_rhs: usize,
    },
}

impl Plan<'_> {
    /// What the results share.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The results.
    pub fn collect(&self) -> Result<Patterns> {
        let patterns = self.find()?;
        self.explain_if_none(patterns.len() as u128)?;
        Ok(patterns)
    }

    /// Hands the results to `sink`, and returns their number.
    ///
    /// Those of Eclat are never held in memory, unless the selection sorts or compares them.
    pub fn stream<S: Sink<Error: Into<Error>>>(&self, sink: &mut S) -> Result<u128> {
        let mut tally = Tally::new(sink);
        match self.streaming_miner() {
            Some(miner) => self.pour(miner, &mut tally)?,
            None => self.find()?.send_to(&mut tally, self.control())?,
        }
        self.explain_if_none(tally.results)
    }

    /// The number of results. Where they would stream, no limit applies, and most are never listed.
    pub fn count(&self) -> Result<u128> {
        self.explain_if_none(self.number()?)
    }

    pub(super) fn number(&self) -> Result<u128> {
        let Some(miner) = self.streaming_miner() else { return Ok(self.find()?.len() as u128) };
        let thresholds = &self.search.selection.thresholds;
        if thresholds.is_empty() {
            return Ok(miner.count(self.baskets, self.control())?);
        }
        let mut count = Passing { thresholds, results: 0 };
        miner.stream(self.baskets, &mut count, &self.control().clone().max_results(None))?;
        Ok(count.results)
    }

    fn streaming_miner(&self) -> Option<&CheckedEclat> {
        match &self.engine {
            Engine::Frequent { miner, .. } if self.narrowing.streams() => Some(miner),
            _ => None,
        }
    }

    fn pour<S: Sink<Error: Into<Error>>>(&self, miner: &CheckedEclat, sink: &mut S) -> Result<()> {
        let control = self.control();
        self.advised(if self.narrowing.keeps_all() {
            miner.stream(self.baskets, sink, control)
        } else {
            miner.stream(self.baskets, &mut self.narrowing.filter(sink), control)
        })
    }

    pub(super) fn find(&self) -> Result<Patterns> {
        let (baskets, control) = (self.baskets, self.control());
        match &self.engine {
            Engine::Nb { miner, pi } => self.beyond_chance(miner, *pi),
            Engine::Top { settings, constraints } => self.most_frequent(settings, constraints),
            Engine::Frequent { miner, .. } if self.narrowing.keeps_all() => {
                self.advised(miner.collect(baskets, control))
            }
            Engine::Frequent { miner, .. } => self.gather(miner, &self.narrowing),
            Engine::Split { miner, max_rhs, .. } => {
                let itemsets = self.advised(miner.collect(baskets, control))?;
                let min_confidence = self.search.selection.min_confidence.unwrap_or(0.0);
                let rules = itemsets.rules_on(baskets, min_confidence, *max_rhs, control);
                Ok(self.narrowed(self.advised(rules)?))
            }
        }
    }

    fn gather(&self, miner: &CheckedEclat, narrowing: &CheckedNarrowing) -> Result<Patterns> {
        let mut collector = narrowing.collector();
        self.advised(miner.stream(self.baskets, &mut collector, self.control()))?;
        Ok(collector.finish())
    }

    fn beyond_chance(&self, miner: &CheckedSearch, pi: f64) -> Result<Patterns> {
        let Mined { patterns, set_aside, untestable } =
            self.advised(miner.mine(self.baskets, self.control()))?;
        if set_aside > 0 {
            let baskets = counted(set_aside, "basket");
            self.context
                .inform(format_args!("Left {baskets} with most of all items out of the tests"));
        }
        let (found, noun) = (patterns.len(), explain::noun(self.schema.kind));
        let kept = self.narrowed(patterns);
        let other_way = "`cooccur eclat` lists what is frequent, without a test";
        match untestable {
            _ if !kept.is_empty() => {}
            _ if found > 0 => self.context.warn(explain::none_passes(found, self.schema.kind)),
            Some(reason) => {
                self.context.warn(format_args!("no {noun} found: {reason}. {other_way}"));
            }
            None => self.context.warn(format_args!(
                "no {noun} that meets the conditions occurs more often than chance explains, at a \
                 precision of {pi}. A lower --pi accepts weaker evidence, and {other_way}"
            )),
        }
        Ok(kept)
    }

    /// Lowers the minimum count, from that of the most frequent results, until enough of them pass
    /// the conditions.
    fn most_frequent(&self, settings: &Eclat, constraints: &Constraints) -> Result<Patterns> {
        let selection = &self.search.selection;
        let wanted = selection.top.expect("checked: a search without a minimum has a top");
        let miner = |support| settings.miner(self.search, support, constraints.clone());
        let mut most_frequent =
            self.advised(miner(Support::Top(wanted))?.collect(self.baskets, self.control()))?;
        let conditions = Narrowing { sort: None, top: None, ..selection.after_search() };
        let last = most_frequent.iter().map(|pattern| pattern.count()).min();
        if let Some(mut min_count) = last.filter(|_| conditions != Narrowing::default()) {
            let (sort, top) = (Some(Sort::by(Column::Count)), Some(wanted));
            let first = Narrowing { sort, top, ..conditions }.check(&self.schema);
            let first = first.map_err(Error::usage)?;
            loop {
                most_frequent = self.gather(&miner(Support::Count(min_count))?, &first)?;
                if most_frequent.len() == wanted || min_count == 1 {
                    break;
                }
                // In dense data, a longer step could multiply the results a thousandfold.
                min_count -= min_count.div_ceil(8);
            }
        }
        if let Some(sort) = selection.sort.filter(|sort| sort.column != Column::Count) {
            self.context.inform(format_args!(
                "These are the most frequent results, in the order of {0}. For the best by {0}, \
                 add --min-count or --min-support",
                sort.column
            ));
        }
        Ok(self.narrowed(most_frequent))
    }

    fn narrowed(&self, patterns: Patterns) -> Patterns {
        if self.narrowing.keeps_all() { patterns } else { self.narrowing.apply(&patterns) }
    }

    fn explain_if_none(&self, results: u128) -> Result<u128> {
        if results == 0 && !matches!(self.engine, Engine::Nb { .. }) {
            let least = (self.min_count(), self.search.least_len());
            let why =
                explain::nothing_frequent(self.baskets, self.schema.kind, least, self.control());
            self.context.warn(why?);
        }
        Ok(results)
    }

    /// Adds advice to a refusal for too many results.
    fn advised<T, E: Into<Error>>(&self, result: Result<T, Stopped<E>>) -> Result<T> {
        let stricter = match self.engine {
            Engine::Nb { .. } => "a higher --pi or --theta",
            Engine::Top { .. } => "a lower --top, looser bounds on measures, --closed",
            Engine::Frequent { .. } => {
                "a higher minimum, --top K in place of one, --closed or --maximal; --count tells how \
                 many there are"
            }
            Engine::Split { .. } => "a higher minimum or --min-confidence, a lower --max-rhs",
        };
        result.map_err(|stopped| match stopped {
            Stopped::TooMany { limit } => {
                let advice = explain::too_many(self.baskets, self.min_count(), stricter).into();
                Error::TooMany { limit, advice }
            }
            other => other.into(),
        })
    }

    /// The fewest baskets in which a result can be.
    fn min_count(&self) -> u32 {
        match self.engine {
            Engine::Frequent { min_count, .. } | Engine::Split { min_count, .. } => min_count,
            Engine::Nb { .. } => 2,
            Engine::Top { .. } => 1,
        }
    }

    fn control(&self) -> &Control {
        self.context.control()
    }
}
