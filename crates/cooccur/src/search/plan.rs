//! Running a search.

use std::sync::OnceLock;

use cooccur_eclat::{CheckedEclat, Support};
use cooccur_message::{Explain, Message, Setting, counted, grouped, job, message, setting};
use cooccur_nbminer::{CheckedNbSearch, Mined};
use cooccur_pairs::CheckedPairSearch;
use cooccur_patterns::{
    CheckedNarrowing, Column, Constraints, Control, Count, Narrowing, Patterns, Schema, Sink, Sort,
    Stopped, View,
};
use cooccur_transactions::Transactions;

use super::tally::{Passing, Tally};
use super::{Found, Frequent, Miner, Nb, Search};
use crate::{Context, Error, Result, Selection, explain};

/// A search that is ready to run on certain baskets. See [`Search::plan`].
///
/// However it is run, an empty result comes with a warning that says why, and one past the limit
/// is an error that names the likely cause.
#[derive(Debug)]
pub struct Plan<'a> {
    pub(super) search: Search,
    pub(super) baskets: &'a Transactions,
    pub(super) context: &'a Context,
    pub(super) engine: Engine,
    /// What is left of the selection once the engine has pruned.
    pub(super) narrowing: CheckedNarrowing,
    pub(super) view: View,
    /// The number of results before `top` cut them short, once a run has told it.
    pub(super) total: OnceLock<u128>,
}

#[derive(Debug)]
pub(super) enum Engine {
    Nb {
        miner: CheckedNbSearch,
        pi: f64,
    },
    Avoid {
        miner: CheckedPairSearch,
        pi: f64,
    },
    Frequent {
        miner: CheckedEclat,
        min_count: u32,
    },
    /// The most frequent results, with no minimum given.
    Top {
        settings: Frequent,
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
        self.view.schema()
    }

    /// The columns that the settings ask for.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The results.
    pub fn collect(&self) -> Result<Found> {
        let patterns = self.find()?;
        self.explain_if_none(patterns.len() as u128)?;
        let (settings, total) = (self.search.clone(), self.total(patterns.len() as u128));
        Ok(Found { settings, total, chance: None, patterns, view: self.view.clone() })
    }

    /// How many results there were, as a sentence, after a run that gave `kept` of them.
    pub fn summary(&self, kept: u128) -> String {
        let noun = explain::noun(self.search.kind());
        match self.total(kept) {
            Some(total) if total == kept => format!("Found {}", counted(kept, noun)),
            Some(total) => {
                format!("Found {}, and kept the first {}", counted(total, noun), grouped(kept))
            }
            None => format!("Kept {}, the most frequent", counted(kept, noun)),
        }
    }

    fn total(&self, kept: u128) -> Option<u128> {
        match self.search.selection.top {
            Some(top) if top as u128 == kept => self.total.get().copied(),
            _ => Some(kept),
        }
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
        let thresholds = &self.search.selection.bounds.thresholds();
        if thresholds.is_empty() {
            return self.advised(miner.count(self.baskets, self.control()));
        }
        let mut count = Passing { thresholds, results: 0 };
        miner.mine_into(self.baskets, &mut count, &self.control().clone().max_results(None))?;
        self.advised(Count(count.results).exact())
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
            miner.mine_into(self.baskets, sink, control)
        } else {
            miner.mine_into(self.baskets, &mut self.narrowing.filter(sink), control)
        })
    }

    pub(super) fn find(&self) -> Result<Patterns> {
        let (baskets, control) = (self.baskets, self.control());
        match &self.engine {
            Engine::Nb { miner, pi } => self.beyond_chance(miner, *pi),
            Engine::Avoid { miner, pi } => self.below_chance(miner, *pi),
            Engine::Top { settings, constraints } => self.most_frequent(settings, constraints),
            Engine::Frequent { miner, .. } if self.narrowing.keeps_all() => {
                self.advised(miner.mine(baskets, control))
            }
            Engine::Frequent { miner, .. } => {
                Ok(self.noting_total(self.gather(miner, &self.narrowing)?))
            }
            Engine::Split { miner, max_rhs, .. } => {
                let itemsets = self.advised(miner.mine(baskets, control))?;
                let min_confidence = self.search.selection.min_confidence.unwrap_or(0.0);
                let rules = itemsets.rules_on(baskets, min_confidence, *max_rhs, control);
                Ok(self.narrowed(self.advised(rules)?))
            }
        }
    }

    fn gather(
        &self,
        miner: &CheckedEclat,
        narrowing: &CheckedNarrowing,
    ) -> Result<(Patterns, u128)> {
        let mut collector = narrowing.collector();
        self.advised(miner.mine_into(self.baskets, &mut collector, self.control()))?;
        Ok(collector.finish_counting())
    }

    fn beyond_chance(&self, miner: &CheckedNbSearch, pi: f64) -> Result<Patterns> {
        let Mined { patterns, set_aside, untestable, caveat, .. } =
            self.advised(miner.mine(self.baskets, self.control()))?;
        explain::set_aside(set_aside, self.context);
        caveat.inspect(|caveat| self.context.warn(caveat.explain()));
        let (found, noun) = (patterns.len(), explain::noun(self.search.kind()));
        let kept = self.narrowed(patterns.valued_in(self.baskets, self.control())?);
        let other_way = message!("{} lists what is frequent, without a test", job("eclat"));
        match untestable {
            _ if !kept.is_empty() => {}
            _ if found > 0 => self.context.warn(explain::none_passes(found, self.search.kind())),
            Some(reason) => {
                self.context.warn(message!(
                    "no {} found: {}. {}",
                    noun,
                    reason.explain(),
                    other_way
                ));
            }
            None => self.context.warn(message!(
                "no {} that meets the conditions occurs more often than chance explains, at a \
                 precision of {}. A lower {} accepts weaker evidence, and {}",
                noun,
                pi,
                setting("pi"),
                other_way,
            )),
        }
        Ok(kept)
    }

    /// Lowers the minimum count, from that of the most frequent results, until enough of them pass
    /// the conditions.
    fn most_frequent(&self, settings: &Frequent, constraints: &Constraints) -> Result<Patterns> {
        let selection = &self.search.selection;
        let wanted = selection.top.expect("checked: a search without a minimum has a top");
        let miner = |support| settings.miner(&self.search, support, constraints.clone());
        let mut most_frequent =
            self.advised(miner(Support::Top(wanted))?.mine(self.baskets, self.control()))?;
        let conditions = Narrowing { sort: None, top: None, ..selection.after_search() };
        let last = most_frequent.iter().map(|pattern| pattern.count()).min();
        if let Some(mut min_count) = last.filter(|_| conditions != Narrowing::default()) {
            let (sort, top) = (Some(Sort::by(Column::Count)), Some(wanted));
            let first = Narrowing { sort, top, ..conditions }.check(self.schema());
            let first = first.map_err(Error::usage)?;
            loop {
                most_frequent = self.gather(&miner(Support::Count(min_count))?, &first)?.0;
                if most_frequent.len() == wanted || min_count == 1 {
                    break;
                }
                // In dense data, a longer step could multiply the results a thousandfold.
                min_count -= min_count.div_ceil(8);
            }
        }
        if let Some(sort) = selection.sort.filter(|sort| sort.column != Column::Count) {
            self.context.inform(message!(
                "These are the most frequent results, in the order of {}. For the best by {}, \
                 add {} or {}",
                sort.column.name(),
                sort.column.name(),
                setting("min_count"),
                setting("min_support"),
            ));
        }
        Ok(self.narrowing.apply(&most_frequent))
    }

    pub(super) fn narrowed(&self, patterns: Patterns) -> Patterns {
        if self.narrowing.keeps_all() {
            return patterns;
        }
        self.noting_total(self.narrowing.apply_counting(&patterns))
    }

    fn noting_total(&self, (kept, total): (Patterns, u128)) -> Patterns {
        self.total.get_or_init(|| total);
        kept
    }

    fn explain_if_none(&self, results: u128) -> Result<u128> {
        if results == 0 && !matches!(self.engine, Engine::Nb { .. } | Engine::Avoid { .. }) {
            let least = (self.min_count(), self.search.least_len());
            let why =
                explain::nothing_frequent(self.baskets, self.search.kind(), least, self.control());
            self.context.warn(why?);
        }
        if let (0, Engine::Nb { .. }, [rhs]) =
            (results, &self.engine, &self.search.selection.items.rhs[..])
            && rhs.contains('=')
        {
            self.context.warn(message!(
                "in a table, {} also finds conditions whose parts show nothing alone",
                setting("target").text(rhs)
            ));
        }
        Ok(results)
    }

    /// Adds advice to a refusal for too many results.
    fn advised<T, E: Into<Error>>(&self, result: Result<T, Stopped<E>>) -> Result<T> {
        result.map_err(|stopped| match stopped {
            Stopped::TooMany { limit } => {
                let advice = explain::too_many(
                    self.baskets,
                    self.min_count(),
                    self.ways_to_fewer(limit < u64::MAX),
                );
                Error::TooMany { limit, advice }
            }
            other => other.into(),
        })
    }

    /// The ways to ask for fewer results that the search does not use yet.
    fn ways_to_fewer(&self, is_listing: bool) -> Vec<Message> {
        let Selection { top, max_len, .. } = self.search.selection;
        let unless = |is_used: bool, way: Setting| (!is_used).then(|| way.into());
        let frequent = match self.search.method {
            Miner::Frequent(frequent) => frequent,
            _ => Frequent::default(),
        };
        let is_condensed = frequent.closed || frequent.maximal;
        let closed = unless(is_condensed, setting("closed").switch(true));
        let shorter = unless(max_len.is_some(), setting("max_len").placeholder("N"));
        let mut ways = vec![shorter.or(Some("a lower maximum length".into()))];
        ways.extend(match self.engine {
            Engine::Nb { pi, .. } if pi == Nb::default().pi => {
                vec![Some(message!("a higher {}", setting("pi")))]
            }
            Engine::Nb { .. } | Engine::Avoid { .. } => vec![Some("a higher precision".into())],
            Engine::Top { .. } => {
                vec![Some("fewer top results, looser bounds on measures".into()), closed]
            }
            Engine::Frequent { .. } => vec![
                Some("a higher minimum".into()),
                top.is_none()
                    .then(|| message!("{} in place of one", setting("top").placeholder("K"))),
                closed,
                unless(frequent.maximal, setting("maximal").switch(true)),
                (self.streaming_miner().filter(|_| is_listing))
                    .map(|_| message!("{} to tell how many there are", setting("count"))),
            ],
            Engine::Split { .. } => {
                vec![Some("a higher minimum count or confidence, fewer items on the right".into())]
            }
        });
        ways.into_iter().flatten().collect()
    }

    /// The fewest baskets in which a result can be.
    fn min_count(&self) -> u32 {
        match self.engine {
            Engine::Frequent { min_count, .. } | Engine::Split { min_count, .. } => min_count,
            Engine::Nb { .. } => 2,
            Engine::Top { .. } => 1,
            Engine::Avoid { .. } => 0,
        }
    }

    fn control(&self) -> &Control {
        self.context.control()
    }
}
