//! The usual baseline: item-to-item cosine, added up over a cart.

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::{Item, Rows};
use rayon::prelude::*;

use crate::best::Best;
use crate::sales::{Beside, Sales};
use crate::tally::Tally;

/// A pair in fewer baskets has no similarity.
const LEAST_COUNT: u32 = 3;

/// For each cart, the other items with the highest sums of cosines to its items.
///
/// No neighbour is cut off, and yet no table of pairs is held: cosine is symmetric, so each
/// candidate is counted once and then offered to all the carts that hold one of its neighbours.
pub(crate) fn nearest(
    sales: &Sales<'_>,
    carts: &Rows,
    control: &Control,
) -> Result<Vec<Vec<Item>>, Stopped> {
    let (counts, carts_of) = (sales.baskets.item_counts(), carts.transpose(sales.items()));
    let top = sales.top;
    let candidates = counts.partition_point(|&count| count >= LEAST_COUNT);
    control.begin("ranking by cosine", candidates as u64);

    let threads = rayon::current_num_threads();
    let share_of_thread = |thread: usize| {
        let (mut beside, mut sums) = (Beside::new(sales), Tally::<f64>::new(carts.len()));
        let mut best = vec![Best::new(top); carts.len()];
        // Nearly every offer fails, and these copies tell so from the cache.
        let mut bars = vec![0.0; carts.len()];
        for candidate in (thread..candidates).step_by(threads) {
            control.check()?;
            control.advance(1);
            beside.look_at(candidate as Item);
            for (item, met) in beside.others().filter(|(_, met)| met.baskets >= LEAST_COUNT) {
                let both = f64::from(counts[candidate]) * f64::from(counts[item as usize]);
                let cosine = f64::from(met.baskets) / both.sqrt();
                sums.add(carts_of[item as usize].iter().map(|&cart| (cart, cosine)));
            }
            sums.add(carts_of[candidate].iter().map(|&cart| (cart, f64::INFINITY)));
            sums.drain(|cart, sum| {
                let cart = cart as usize;
                if sum >= bars[cart] && sum.is_finite() {
                    best[cart].offer(candidate as Item, sum);
                    bars[cart] = best[cart].bar;
                }
            });
        }
        Ok(best)
    };
    let shares = (0..threads).into_par_iter().map(share_of_thread);
    let mut shares = shares.collect::<Result<Vec<_>, Stopped>>()?;

    let mut all = Best::new(top);
    let merged = |cart: usize| {
        let found = shares.iter_mut().flat_map(|best| best[cart].drain());
        found.for_each(|it| all.offer(it.item, it.score));
        all.drain().map(|it| it.item).collect()
    };
    Ok((0..carts.len()).map(merged).collect())
}

/// Lengthens `list` to `top` with the items that are in the most baskets, and not in `cart`.
pub(crate) fn fill(list: &mut Vec<Item>, cart: &[Item], top: usize, items: usize) {
    let mut taken = [cart, list].concat();
    taken.sort_unstable();
    let rest = (0..items as Item).filter(|item| taken.binary_search(item).is_err());
    list.extend(rest.take(top - list.len()));
}

#[cfg(test)]
mod tests {
    use cooccur_transactions::Transactions;
    use proptest::collection::{btree_set, vec};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn it_is_the_cosine_of_the_textbook(
            baskets in vec(btree_set(0..12u8, 1..6), 20..60),
            carts in vec(btree_set(0..8u32, 0..4), 1..8),
            top in 1..7usize,
        ) {
            let labelled = baskets.iter().map(|basket| basket.iter().map(u8::to_string));
            let baskets = Transactions::from_labels(labelled);
            let items = baskets.dictionary().len();
            let carts: Rows = carts.into_iter().collect();
            let count = |items: &[Item]| f64::from(baskets.count(items));
            let cosine = |a, b| match count(&[a, b]) {
                both if both >= 3.0 => both / (count(&[a]) * count(&[b])).sqrt(),
                _ => 0.0,
            };

            let found = nearest(&Sales::new(&baskets, top), &carts, &Control::new()).unwrap();
            for (cart, mut list) in carts.iter().zip(found) {
                fill(&mut list, cart, top, items);
                let score = |&item: &Item| cart.iter().map(|&own| cosine(own, item)).sum::<f64>();
                let mut all = Vec::from_iter((0..items as Item).filter(|it| !cart.contains(it)));
                all.sort_by(|a, b| score(b).total_cmp(&score(a)));
                prop_assert_eq!(list.len(), top.min(all.len()));
                for (ours, right) in list.iter().zip(&all) {
                    let is_tie = score(right) > 0.0 && (score(ours) - score(right)).abs() < 1e-12;
                    prop_assert!(ours == right || is_tie);
                }
            }
        }
    }
}
