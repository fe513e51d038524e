//! `mine` for the pairs that keep apart.

use cooccur_message::{Message, counted, listed, message, quoted, setting};
use cooccur_pairs::{Avoiding, CheckedPairSearch, PairSearch};
use cooccur_patterns::{Column, Constraints, Narrowing, Patterns};
use cooccur_transactions::Transactions;

use super::plan::Engine;
use super::{Nb, Plan, Search};
use crate::error::require;
use crate::{BaselineName, Error, Result, explain};

impl Nb {
    /// The search for such pairs, unless another setting contradicts it.
    pub(super) fn avoidance(&self, search: &Search) -> Result<CheckedPairSearch> {
        let avoid = || setting("avoid").switch(true);
        let selection = &search.selection;
        let for_more = [
            ("rules", search.rules),
            ("theta", self.theta != Self::default().theta),
            ("min_len", selection.min_len.is_some_and(|len| len > 2)),
            ("max_len", selection.max_len.is_some_and(|len| len < 2)),
        ];
        for (name, is_given) in for_more {
            let reason = message!("{} gives only pairs", avoid());
            require(!is_given, reason.remedy(message!("leave out {}", setting(name))))?;
        }
        let mut columns =
            selection.columns().chain(search.columns.columns.iter().flatten().copied());
        let reason = "pairs that keep apart have no `value`, which is the money beyond chance";
        require(!columns.any(|column| column == Column::Value), reason)?;
        let reason = message!("{} needs {}", avoid(), setting("baseline").text("item"));
        require(self.baseline() == BaselineName::Item, reason)?;
        let settings = PairSearch::new().precision(self.pi).min_customers(self.min_customers);
        settings.check().map_err(Error::usage)
    }

    pub(super) fn avoiding_engine(
        &self,
        search: &Search,
        constraints: Constraints,
    ) -> Result<(Engine, Narrowing)> {
        let mut narrowing = Narrowing { constraints, ..search.selection.after_search() };
        narrowing.thresholds.extend(search.selection.bounds_on_frequency());
        // The strongest come first, and here those have the lowest ratio.
        narrowing.sort =
            narrowing.sort.map(|it| if it.column == Column::Ratio { it.reversed() } else { it });
        Ok((Engine::Avoid { miner: self.avoidance(search)?, pi: self.pi }, narrowing))
    }
}

impl Plan<'_> {
    pub(super) fn below_chance(&self, miner: &CheckedPairSearch, pi: f64) -> Result<Patterns> {
        let found = miner.avoiding(self.baskets, self.context.control())?;
        explain::set_aside(found.set_aside, self.context);
        if found.is_within_customers {
            self.context.inform("Judged within each customer's own baskets");
        } else if !found.is_empty() {
            self.context.warn(
                "without returning customers, these may be the tastes of different people, and no \
                 substitutes",
            );
        }
        let notes = [on_lone_items(&found, self.baskets), on_times(&found, self.baskets)];
        notes.into_iter().flatten().for_each(|note| self.context.inform(note));
        if found.is_empty() {
            self.context.warn(why_none(&found, pi));
        }
        let offered = found.len();
        let kept = self.narrowed(found.patterns);
        if kept.is_empty() && offered > 0 {
            self.context.warn(explain::none_passes(offered, self.search.kind()));
        }
        Ok(kept)
    }
}

fn on_lone_items(found: &Avoiding, baskets: &Transactions) -> Option<Message> {
    let names = Vec::from_iter(found.bought_alone.iter().map(|&it| baskets.dictionary().shown(it)));
    let reason = "Left out as mostly bought alone, and so a substitute for nothing";
    (!names.is_empty()).then(|| message!("{}: {}", reason, listed(&names, 4)))
}

fn on_times(found: &Avoiding, baskets: &Transactions) -> Option<Message> {
    let caveat = "items that sold at different times keep apart too";
    match &baskets.facts().periods {
        Some(periods) if found.at_different_times > 0 => Some(message!(
            "Left out {} whose items keep apart by selling at different times, going by {}",
            counted(found.at_different_times, "pair"),
            quoted(periods.name()),
        )),
        _ if found.is_empty() => None,
        Some(periods) if periods.labels().is_empty() => Some(message!(
            "Went without the dates in {}, as too many are missing, unreadable or can be read in \
             two ways, so {}; {} says whether the day or the month comes first",
            quoted(periods.name()),
            caveat,
            setting("date_order"),
        )),
        Some(_) => None,
        None => Some(message!("Without the dates of the baskets, {}", caveat)),
    }
}

fn why_none(found: &Avoiding, pi: f64) -> Message {
    let is_any_left_out = found.at_different_times > 0 || !found.bought_alone.is_empty();
    let reason = match found.tested {
        0 => "no pair found: no two items are expected to meet often enough to be missed".into(),
        tested => message!(
            "out of {} tested, {} keeps apart more than chance explains, at a precision of {}",
            counted(tested, "pair"),
            if is_any_left_out { "no other" } else { "none" },
            pi,
        )
        .remedy(message!("a lower {} accepts weaker evidence", setting("pi"))),
    };
    match found.is_within_customers {
        true => reason
            .remedy(message!("{} judges across all baskets", setting("no_customer").switch(true))),
        false => reason,
    }
}
