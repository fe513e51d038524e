//! Putting what was read beside the items to its use.

use cooccur_transactions::{Dictionary, Factor, Facts, Labels, Transactions};
use hashbrown::HashSet;

use super::periods::{self, Dates};
use super::plan::{Plan, Purpose};
use crate::{Dropped, Problem, weights};

/// For each item of `dictionary` that is `name=value` for one of `names`, that name.
pub(super) fn columns(dictionary: &Dictionary, names: &[&str]) -> Option<Factor> {
    let names: HashSet<&str> = names.iter().copied().collect();
    let column = |label| {
        let mut starts = str::rmatch_indices(label, '=').map(|(at, _)| &label[..at]);
        starts.find(|start| names.contains(start))
    };
    (!names.is_empty())
        .then(|| Factor::from_labels("column", dictionary.labels().iter().map(column)))
}

/// `baskets`, whose strata are all the facts of the `plan`, with each repeated as its weight says,
/// and with their customers, groups, periods and true strata.
pub(super) fn sort_out(
    mut baskets: Transactions,
    plan: &Plan,
    dropped: &mut Dropped,
) -> Result<Transactions, Problem> {
    let purposes = || plan.facts.iter().map(|&(purpose, _)| purpose);
    if let Some(at) = purposes().position(|purpose| purpose == Purpose::Weight) {
        let fact = &baskets.facts().strata[at];
        let weight =
            |row| fact.get(row).and_then(|text| text.parse().ok()).expect("checked as it was read");
        let weights = Vec::from_iter((0..baskets.len()).map(weight));
        dropped.weightless_rows += weights.iter().filter(|&&weight| weight == 0).count() as u64;
        let rows = weights::repeated(&weights, |row| baskets.rows()[row].len())?;
        baskets = baskets.derived(&rows, baskets.dictionary(), Some);
    }
    let mut facts = baskets.take_facts();
    let all = Vec::from_iter(purposes().zip(std::mem::take(&mut facts.strata)));
    let fact = |wanted| all.iter().find(|(purpose, _)| *purpose == wanted).map(|(_, it)| it);
    let customers =
        fact(Purpose::Customer).filter(|it| !it.labels().is_empty()).map(with_strangers);
    let groups = fact(Purpose::Group).cloned();
    if let Some(texts) = fact(Purpose::Date) {
        match Dates::read(texts, plan.date_order) {
            Some(dates) => {
                facts.periods = dates.periods(None);
                facts.group_strata = plan.stretch.and_then(|whole| dates.periods(Some(whole)));
            }
            None => facts.periods = Some(periods::unknown(texts)),
        }
    }
    let strata =
        all.into_iter().filter(|(purpose, _)| *purpose == Purpose::Stratum).map(|(_, it)| it);
    Ok(baskets.with_facts(Facts { customers, strata: strata.collect(), groups, ..facts }))
}

/// Gives each basket without a customer one of its own.
fn with_strangers(customers: &Factor) -> Factor {
    let mut labels: Labels = customers.labels().clone();
    let mut stranger = |row: usize| {
        labels.push(&Facts::stranger(row));
        labels.len() as u32 - 1
    };
    let code = |(row, &code)| if code == Factor::MISSING { stranger(row) } else { code };
    let codes = customers.codes().iter().enumerate().map(code).collect();
    Factor::from_codes(customers.name(), &labels, codes)
}
