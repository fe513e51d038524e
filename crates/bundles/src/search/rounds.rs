//! Searching large data in rounds of bounded evidence.
//!
//! A fit costs a bundle's baskets, and the claims take many times the memory of the data. Yet a few
//! dozen purchases settle a bundle, and more add nothing. So the first round finds the common bundles
//! in a sample. Each further round takes pairs that no bundle holds yet, with all their baskets and
//! no others: there a rare bundle has every purchase that it has in the whole data.

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::{Item, Rows};

use super::findings::{self, Finding};
use super::leftovers::leftovers;
use super::overlaps::Overlaps;
use super::{Search, prior, rank};
use crate::evidence::{Evidence, Voices};
use crate::pairs::{Pair, Pairs};

/// A round has up to so many incidences, or this share of all if that is more. The search takes some
/// hundred bytes for each.
const LEAST_BUDGET: usize = 2_000_000;
const BUDGET_SHARE: f64 = 1.0 / 48.0;
/// The rounds after the sample. The pairs that are left then are the least above chance.
const MOST_ROUNDS: usize = 3;
/// The sample speaks for the pairs that it should have this often beyond chance...
const ENOUGH_EXCESS: f64 = 8.0;
/// ...and settles the bundles with so many purchases. Others are left to the later rounds.
const ENOUGH_PURCHASES: f64 = 20.0;

/// The bundles' items, the most important bundle first.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) sets: Rows,
    /// The significant pairs that could make a bundle, and that no round had room for.
    pub(crate) untried: usize,
}

/// The incidences that one round may have, in data of this many.
pub(crate) fn budget(incidences: usize) -> usize {
    LEAST_BUDGET.max((BUDGET_SHARE * incidences as f64) as usize)
}

pub(crate) fn run(
    voices: &Voices,
    pairs: &Pairs,
    min_customers: u32,
    budget: usize,
    control: &Control,
) -> Result<Found, Stopped> {
    let incidences: usize = voices.all().map(|row| voices.size(row)).sum();
    let share = (budget as f64 / incidences as f64).min(1.0);
    let (is_whole, sample) = (share == 1.0, voices.sample(share));
    let is_seen = |it: &&Pair| {
        is_whole || share * (f64::from(it.count) - f64::from(it.expected)) >= ENOUGH_EXCESS
    };
    let seeds = Vec::from_iter(pairs.all.iter().filter(is_seen).map(|pair| pair.items));

    let evidence = Evidence::new(
        voices,
        &sample,
        voices.exposure(sample.iter().copied()),
        pairs,
        min_customers,
    );
    let mut search = Search::new(&evidence, prior::CAUTIOUS, control);
    let hopeful = search.sow(&seeds)?;
    let strong = pairs.all.iter().filter(is_seen).filter(|it| it.may_be_bundle());
    search.prior = prior::learn(&search.chosen, &Vec::from_iter(strong.map(|pair| pair.items)));
    search.complete(&hopeful)?;
    let (prior, mut found) = (search.prior, search.findings());
    drop(evidence);
    found.retain(|it| is_whole || it.purchases >= ENOUGH_PURCHASES);

    let mut open = Vec::from_iter(pairs.all.iter().filter(|it| !is_whole && it.may_be_bundle()));
    open.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
    close(&mut open, &found);
    for _ in 0..MOST_ROUNDS {
        if open.is_empty() {
            break;
        }
        control.check()?;
        let (taken, rows) = voices.holding(&Vec::from_iter(open.iter().map(|it| it.items)), budget);
        if taken == 0 {
            break;
        }
        let mut seeds = Vec::from_iter(open.drain(..taken).map(|pair| pair.items));
        seeds.sort_unstable_by_key(|&[a, b]| pairs.rank(a, b));
        let evidence =
            Evidence::new(voices, &rows, voices.exposure(voices.all()), pairs, min_customers);
        let mut search = Search::new(&evidence, prior, control);
        search.settle(&found)?;
        let hopeful = search.sow(&seeds)?;
        search.complete(&hopeful)?;
        found.extend(search.findings());
        close(&mut open, &found);
    }
    let mut reported: Vec<&[Item]> = findings::reported(&found);
    if prior.is_diffuse {
        reported.extend(leftovers(&found, pairs));
    }
    Ok(Found { sets: rank::ranked(&reported, pairs), untried: open.len() })
}

/// Drops the pairs that lie in one of the bundles `found`.
fn close(open: &mut Vec<&Pair>, found: &[Finding]) {
    let held = Overlaps::of_findings(found);
    open.retain(|pair| !held.hold(pair.items));
}

#[cfg(test)]
mod tests {
    use cooccur_chance::Chance;
    use cooccur_nbminer::NbSearch;
    use cooccur_synth::{BasketModel, Recipe, Recovery};
    use cooccur_transactions::Transactions;

    use super::*;

    fn labels<'a>(sets: &Rows, of: &'a Transactions) -> Vec<Vec<&'a str>> {
        sets.iter()
            .map(|set| set.iter().map(|&item| of.dictionary().label(item)).collect())
            .collect()
    }

    #[test]
    fn kits_that_are_too_rare_for_the_sample_come_in_later_rounds() {
        let control = &Control::new();
        let (model, kits_per_basket) = (BasketModel::Kits, 0.1);
        let recipe =
            Recipe { model, baskets: 40_000, kits: 60, kits_per_basket, ..Recipe::default() };
        let data = recipe.generate(1, control).unwrap();
        let mined = NbSearch::new().max_len(2).check().unwrap().mine(&data.baskets, control);
        let (chance, pairs) = (Chance::of(&data.baskets), Pairs::new(&mined.unwrap()));
        let within = |budget: usize, threads: usize| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| run(&Voices::new(&chance), &pairs, 1, budget, control)).unwrap()
        };

        // A tenth of the baskets has about 7 purchases of a kit.
        let (tenth, planted) = (data.baskets.incidences() / 10, &data.patterns);
        let Found { sets, untried } = within(tenth, 1);
        let recovery = Recovery::of(labels(planted.rows(), planted), labels(&sets, &data.baskets));
        assert!(recovery.exact.f1() >= 0.85 && untried == 0, "{recovery}, {untried}");
        assert!(within(tenth, 3).sets == sets);
        assert!(within(tenth / 20, 1).untried > 0);
    }
}
