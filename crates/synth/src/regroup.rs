//! Dealing baskets out to their groups again.

use cooccur_transactions::{Factor, Transactions};
use rand::seq::SliceRandom;

use crate::stream::{self, Purpose};

/// A copy whose [groups](cooccur_transactions::Facts::groups) are shuffled, so that they differ by
/// chance alone.
///
/// If no customer is in two groups, whole customers trade groups, and else single baskets do. A
/// basket without a group keeps none.
///
/// ```
/// use cooccur_transactions::{Factor, Facts, Transactions};
///
/// let column = |name, value: fn(usize) -> usize| {
///     Some(Factor::from_labels(name, (0..60).map(|row| Some(value(row).to_string()))))
/// };
/// let (customers, groups) = (column("household", |row| row / 2), column("kind", |row| row / 20));
/// let facts = Facts { customers, groups: groups.clone(), ..Facts::default() };
/// let copy = cooccur_synth::regroup(&Transactions::from_labels([["tea"]; 60]).with_facts(facts), 1);
///
/// assert_ne!(copy.facts().groups, groups);
/// assert!(copy.facts().groups.iter().flat_map(|it| it.codes().chunks(2)).all(|it| it[0] == it[1]));
/// ```
pub fn regroup(baskets: &Transactions, seed: u64) -> Transactions {
    let mut facts = baskets.facts().clone();
    let Some(groups) = &facts.groups else { return baskets.clone() };
    let singles = Vec::from_iter(0..baskets.len() as u32);
    let customers = facts.customers.as_ref().map(Factor::codes);
    let by_units = |units| Some((units, group_of_each(units, groups.codes())?));
    let (units, mut dealt) =
        customers.and_then(by_units).unwrap_or((&singles, groups.codes().into()));

    let is_known = |group: &u32| *group != Factor::MISSING;
    let mut pile = Vec::from_iter(dealt.iter().copied().filter(is_known));
    pile.shuffle(&mut stream::random(seed, Purpose::Shuffle, 0));
    dealt.iter_mut().filter(|it| is_known(it)).zip(pile).for_each(|(group, new)| *group = new);
    let codes = units.iter().map(|&unit| dealt[unit as usize]).collect();
    facts.groups = Some(Factor::from_codes(groups.name(), groups.labels(), codes));
    baskets.clone().with_facts(facts)
}

/// The group of each unit, unless one has baskets in two. Units are numbered as they first occur.
fn group_of_each(units: &[u32], groups: &[u32]) -> Option<Vec<u32>> {
    let mut of_unit = Vec::new();
    for (&unit, &group) in units.iter().zip(groups) {
        match of_unit.get(unit as usize) {
            None => of_unit.push(group),
            Some(&earlier) if earlier != group => return None,
            Some(_) => {}
        }
    }
    Some(of_unit)
}
