//! Bundles: the few sets of items behind thousands of itemsets.
//!
//! ```
//! use cooccur::bundles::FindBundles;
//! use cooccur::synth::{BasketModel, Recipe};
//!
//! let context = cooccur::Context::default();
//! let recipe = Recipe { model: BasketModel::Kits, baskets: 3000, kits: 20, ..Recipe::default() };
//! let baskets = cooccur::generate(&recipe, 1, &context)?.baskets;
//!
//! let mut search = FindBundles::default();
//! search.selection.top = Some(3);
//! let found = search.run(&baskets, &context)?;
//! assert_eq!(found.len(), 3);
//! println!("{found}");
//! # Ok::<(), cooccur::Error>(())
//! ```

mod selection;
mod sheets;
mod stored;
mod text;

use std::fmt;
use std::ops::Deref;

pub use cooccur_bundles::{Bundle, Bundles, Figures, Member};
use cooccur_bundles::{BundleSearch, CheckedBundleSearch, FoundBundles};
use cooccur_message::{Explain, Message, counted, grouped, job, message};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

pub use self::selection::BundleSelection;
pub use self::sheets::{BasketSheet, BundleSheet, MemberSheet};
pub use self::stored::{is_saved, load, remeasure};
pub use self::text::Readable;
use crate::{Context, Error, Result, Selection, ShuffleCheck, ShuffleCounts, Subject};

/// The settings of `bundles`. None of them needs tuning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = None::<&str>))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FindBundles {
    /// If the customers are known, the fewest of them behind a bundle.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().min_customers))]
    pub min_customers: u32,
    /// Also search shuffled copies, and say how many bundles chance alone gives.
    #[cfg_attr(feature = "clap", arg(long))]
    pub check: bool,
    /// The copies of that check.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub shuffles: ShuffleCheck,
    /// Which bundles to keep.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub selection: BundleSelection,
}

impl Default for FindBundles {
    fn default() -> Self {
        let (check, shuffles, selection) = Default::default();
        Self { min_customers: BundleSearch::new().min_customers, check, shuffles, selection }
    }
}

/// The results of [`FindBundles`], with its settings. It can be used as its [`Bundles`].
///
/// It prints as the command shows them, and serialises with its settings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bundled {
    /// The search that found them, which finds them again.
    pub settings: FindBundles,
    /// The number of bundles before `top` cut them short.
    pub total: usize,
    /// What shuffled copies gave, if the settings ask for the check.
    pub chance: Option<ShuffleCounts>,
    /// The bundles, the most important first.
    pub bundles: Bundles,
}

impl FindBundles {
    /// Fails if a setting is wrong whatever the data.
    pub fn check(&self) -> Result<()> {
        self.miner()?;
        self.shuffles.check()?;
        self.selection.check()
    }

    /// Finds the bundles, with the check against chance if it is asked for.
    pub fn run(&self, baskets: &Transactions, context: &Context) -> Result<Bundled> {
        self.check()?;
        let miner = self.miner()?;
        Selection::from(self.selection.clone())
            .check_money(baskets.facts().values.is_some(), [])?;
        let found = miner.mine(baskets, context.control())?;
        found.caveat.iter().for_each(|caveat| context.warn(caveat.explain()));
        if found.untried > 0 {
            context.inform(message!(
                "Did not try to grow bundles from the {} with the lowest ratios, as the data is \
                 large; {} lists all pairs",
                counted(found.untried, "significant pair"),
                job("mine"),
            ));
        }
        if found.bundles.is_empty() {
            context.warn(why_none(&found));
        }
        let (bundles, total) = self.selection.apply(&found.bundles, context)?;
        let in_copy = |seed: u64| {
            let silenced = context.silenced();
            let found =
                miner.mine(&crate::shuffle(baskets, seed, &silenced)?, context.control())?;
            Ok(self.selection.apply(&found.bundles, &silenced)?.1)
        };
        let chance = self
            .check
            .then(|| ShuffleCounts::of(Subject::Bundles, total, self.shuffles, in_copy))
            .transpose()?;
        Ok(Bundled { settings: self.clone(), total, chance, bundles })
    }

    fn miner(&self) -> Result<CheckedBundleSearch> {
        BundleSearch::new().min_customers(self.min_customers).check().map_err(Error::usage)
    }
}

fn why_none(found: &FoundBundles) -> Message {
    let frequent = message!("{} lists what is frequent, without a test", job("eclat"));
    match (&found.untestable, found.pairs) {
        (Some(reason), _) => message!("no bundle found: {}. {}", reason.explain(), frequent),
        (_, 0) => message!(
            "no bundle found: no two items meet more often than chance explains. {}",
            frequent
        ),
        (_, pairs) => message!(
            "no bundle found: chance does not explain {}, but none is strong enough for a bundle. {} lists them",
            counted(pairs, "pair"),
            job("mine"),
        ),
    }
}

impl Bundled {
    /// How many bundles there were, as a sentence.
    pub fn summary(&self) -> Message {
        match self.len() {
            kept if kept < self.total => message!(
                "Found {}, and kept the first {}",
                counted(self.total, "bundle"),
                grouped(kept)
            ),
            all => message!("Found {}", counted(all, "bundle")),
        }
    }
}

impl Deref for Bundled {
    type Target = Bundles;

    fn deref(&self) -> &Bundles {
        &self.bundles
    }
}

impl fmt::Display for Bundled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Readable(&self.bundles).fmt(f)
    }
}
