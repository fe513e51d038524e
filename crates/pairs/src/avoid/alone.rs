//! Items that are a trip of their own, as fuel is at a supermarket.

use cooccur_chance::Margins;
use cooccur_transactions::Item;

/// The odds that such an item is alone in its basket are this many times those of the other items.
/// Where most baskets are small, being alone says nothing.
const LEAST_ODDS_RATIO: f64 = 10.0;

/// For each item, whether it is mostly bought alone, and far more so than the others. Values of
/// columns, such as `weekday=Mon`, are neither company nor ever alone.
pub(super) fn bought_alone(margins: &Margins) -> Vec<bool> {
    let (baskets, counts) = (margins.baskets(), margins.baskets().item_counts());
    let is_plain = |item: &Item| margins.pool(*item) == Margins::PLAIN;
    let mut alone = vec![0_u32; counts.len()];
    for row in baskets.rows().iter() {
        let mut plain = row.iter().copied().filter(is_plain);
        if let (Some(only), None) = (plain.next(), plain.next()) {
            alone[only as usize] += 1;
        }
    }

    let items = 0..counts.len() as Item;
    let sales = |item: Item| {
        let (all, alone) = (counts[item as usize], alone[item as usize]);
        [alone, all - alone].map(f64::from)
    };
    let [all_alone, all_in_company] =
        [0, 1].map(|kind| items.clone().filter(is_plain).map(|it| sales(it)[kind]).sum::<f64>());
    let stands_out = |[alone, in_company]: [f64; 2]| {
        let (others_alone, others_in_company) = (all_alone - alone, all_in_company - in_company);
        alone > in_company
            && alone * others_in_company > LEAST_ODDS_RATIO * in_company * others_alone
    };
    items.map(sales).map(stands_out).collect()
}
