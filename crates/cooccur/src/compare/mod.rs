//! What differs between groups of baskets, such as stores or quarters.
//!
//! ```
//! use cooccur::compare::CompareSettings;
//! use cooccur::read::{ReadOptions, Source};
//!
//! let (context, mut options) = (cooccur::Context::default(), ReadOptions::default());
//! options.by = Some("store".into());
//! let data = cooccur::load(&Source::new("../../bench-data/chain.csv"), &options, &context)?;
//!
//! let found = CompareSettings::default().run(&data.transactions, &context)?;
//! assert_eq!(found.get(0).labels(), ["lemons", "salmon"]);
//! println!("{found}");
//! # Ok::<(), cooccur::Error>(())
//! ```

mod sheet;

use std::fmt;
use std::ops::Deref;

use cooccur_message::{Message, counted, grouped, listed, message, quoted, setting};
use cooccur_pairs::{CheckedPairSearch, Groups, PairSearch};
pub use cooccur_pairs::{Difference, Differences, GroupFigures};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

pub use self::sheet::DifferenceSheet;
use crate::selection::with_shared_fields;
use crate::{
    Arranged, Arrangement, Context, Error, ItemConditions, Result, ShuffleCheck, ShuffleCounts,
    Subject, explain,
};

with_shared_fields! {
    /// The settings of `compare`. The groups come with the baskets, from the reading option `by`.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "clap", derive(clap::Args))]
    #[cfg_attr(feature = "clap", command(next_help_heading = None::<&str>))]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct CompareSettings {
        /// The least precision of a result: the share of such results expected to be real.
        #[cfg_attr(feature = "clap", arg(long, value_name = "P", default_value_t = Self::default().pi))]
        pub pi: f64,
        /// With customers, the fewest who must have bought a pair in the groups where it is stronger.
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().min_customers))]
        pub min_customers: u32,
        /// Give one row for each group of each pair.
        #[cfg_attr(feature = "clap", arg(long))]
        pub each_group: bool,
        ..items,
        /// Also compare shuffled groups, and say how many pairs chance alone gives.
        #[cfg_attr(feature = "clap", arg(long))]
        pub check: bool,
        /// The copies of that check.
        #[cfg_attr(feature = "clap", command(flatten))]
        pub shuffles: ShuffleCheck,
        /// The order and the number of the pairs, and the columns.
        #[cfg_attr(feature = "clap", command(flatten))]
        pub arrangement: Arrangement,
    }
}

impl Default for CompareSettings {
    fn default() -> Self {
        let PairSearch { pi, min_customers, .. } = PairSearch::new();
        let (each_group, with_all, with_any, only, without, check, shuffles, arrangement) =
            Default::default();
        Self {
            pi,
            min_customers,
            each_group,
            with_all,
            with_any,
            only,
            without,
            check,
            shuffles,
            arrangement,
        }
    }
}

/// The results of [`CompareSettings`], with those. It can be used as its [`Differences`].
///
/// It prints as the table that the command shows, and serialises with its settings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Compared {
    /// The comparison that found them, which finds them again.
    pub settings: CompareSettings,
    /// The number of pairs before `top` cut them short.
    pub total: usize,
    /// What shuffled groups gave, if the settings ask for the check.
    pub chance: Option<ShuffleCounts>,
    /// The pairs.
    pub differences: Differences,
}

impl CompareSettings {
    /// Fails if a setting is wrong whatever the data.
    pub fn check(&self) -> Result<()> {
        self.miner()?;
        self.shuffles.check()?;
        self.items().check()?;
        self.arrangement.check()
    }

    /// Compares the baskets' groups, with the check against chance if it is asked for.
    pub fn run(&self, baskets: &Transactions, context: &Context) -> Result<Compared> {
        self.check()?;
        let passing = self.passing(baskets, context)?;
        let rows = self.arrangement.rows(&DifferenceSheet::of_pairs(&passing))?;
        let (total, differences) = (passing.len(), passing.select(rows));
        let mut found = Compared { settings: self.clone(), total, chance: None, differences };
        found.sheet()?;

        let in_copy = |seed: u64| {
            let copy = cooccur_synth::regroup(baskets, seed);
            Ok(self.passing(&copy, &context.silenced())?.len())
        };
        if self.check {
            found.chance = Some(ShuffleCounts::of(Subject::Groups, total, self.shuffles, in_copy)?);
        }
        Ok(found)
    }

    /// The differences that meet the conditions on items.
    fn passing(&self, baskets: &Transactions, context: &Context) -> Result<Differences> {
        let groups = Groups::of(baskets).map_err(Error::table)?;
        note_groups(&groups, context);
        let filter = self.items().constraints(baskets.dictionary(), context).items;
        let all = self.miner()?.differing(&groups, context.control())?;
        explain::set_aside(all.set_aside(), context);
        let passes = |&at: &usize| filter.admits(all.get(at).items.iter().copied());
        let passing = all.select((0..all.len()).filter(passes));
        if passing.is_empty() {
            context.warn(self.why_none(&all));
        }
        Ok(passing)
    }

    fn why_none(&self, all: &Differences) -> Message {
        match (all.len(), all.tested()) {
            (0, 0) => message!(
                "no pair found: none is in {} or more, so none can be compared",
                counted(Differences::LEAST_COUNT, "basket")
            ),
            (0, tested) => message!(
                "out of {} tested, none differs between the groups more than chance and the sales \
                 of its items explain, at a precision of {}",
                counted(tested, "pair"),
                self.pi,
            )
            .remedy(message!("a lower {} accepts weaker evidence", setting("pi"))),
            (found, _) => {
                message!(
                    "out of {}, none meets the conditions; loosen them",
                    counted(found, "pair")
                )
            }
        }
    }

    fn miner(&self) -> Result<CheckedPairSearch> {
        let settings = PairSearch::new().precision(self.pi).min_customers(self.min_customers);
        settings.check().map_err(Error::usage)
    }

    /// The conditions on the items.
    pub fn items(&self) -> ItemConditions {
        let Self { with_all, with_any, only, without, .. } = self.clone();
        ItemConditions { with_all, with_any, only, without, ..ItemConditions::default() }
    }
}

/// Says which groups are compared, and which baskets are not.
fn note_groups(groups: &Groups, context: &Context) {
    let (mut compared, lone) = (Vec::from_iter(groups.compared()), Vec::from_iter(groups.lone()));
    compared.sort_unstable();
    let (name, number) = (quoted(groups.name()), counted(compared.len(), "group"));
    context.inform(format_args!("Comparing {number} of {name}: {}", listed(&compared, 4)));
    if !lone.is_empty() {
        context.warn(format_args!(
            "left out {} of one basket, in which nothing can be compared: {}",
            counted(lone.len(), "group"),
            listed(&lone, 4),
        ));
    }
    if groups.ungrouped() > 0 {
        let baskets = counted(groups.ungrouped(), "basket");
        context.warn(format_args!("left out {baskets} without a value in {name}"));
    }
}

impl Compared {
    /// The table that the settings ask for. Fails if they name a column that it lacks.
    pub fn sheet(&self) -> Result<Arranged<DifferenceSheet<'_>>> {
        let sheet = match self.settings.each_group {
            true => DifferenceSheet::of_groups(self),
            false => DifferenceSheet::of_pairs(self),
        };
        let columns = self.settings.arrangement.columns.clone();
        Arrangement { columns, ..Arrangement::default() }.apply(sheet)
    }

    /// How many pairs there were, as a sentence.
    pub fn summary(&self) -> Message {
        let found = message!("Found {}", counted(self.total, "pair"));
        match self.len() < self.total {
            true => message!("{}, and kept the first {}", found, grouped(self.len())),
            false => found,
        }
    }
}

impl Deref for Compared {
    type Target = Differences;

    fn deref(&self) -> &Differences {
        &self.differences
    }
}

impl fmt::Display for Compared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sheet().map_err(|_| fmt::Error)?.fmt(f)
    }
}
