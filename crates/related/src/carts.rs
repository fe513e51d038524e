//! What to offer for a basket: the evidence of its items, added up.

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::{Dictionary, Item, Rows, Transactions};

use crate::Suggestion;
use crate::best::Best;
use crate::lists::Lists;
use crate::sales::{Beside, Sales};
use crate::tally::Tally;

/// How many companions each item of a basket speaks for. More change next to nothing.
const SPOKEN_FOR: usize = 50;
/// The weight of an item's evidence, against a best-seller's overall share. The items of a basket
/// tell partly the same story.
const WEIGHT: f64 = 0.5;

/// For each item of `baskets`, the one of `known` with its label.
pub(crate) fn matched(baskets: &Transactions, known: &Dictionary) -> Vec<Option<Item>> {
    baskets.dictionary().labels().iter().map(|label| known.item(label)).collect()
}

/// Appends a cart of these items, as far as they are `matched`, ascending.
pub(crate) fn push_cart(carts: &mut Rows, items: &[Item], matched: &[Option<Item>]) {
    let mut known = Vec::from_iter(items.iter().filter_map(|&item| matched[item as usize]));
    known.sort_unstable();
    carts.push(&known);
}

/// The best items for each of `carts`, which are ascending items of `sales`.
pub(crate) fn suggest(
    sales: &Sales<'_>,
    carts: &Rows,
    control: &Control,
) -> Result<Lists<Suggestion>, Stopped> {
    let [mut is_alone, mut is_among_others] = [(); 2].map(|()| vec![false; sales.items()]);
    for cart in carts.iter() {
        let marks = if cart.len() == 1 { &mut is_alone } else { &mut is_among_others };
        cart.iter().for_each(|&item| marks[item as usize] = true);
    }
    let companions = sales.companions(|item| is_alone[item], control)?;
    let evidence = evidence(sales, &is_among_others, control)?;

    let scratch = || (Tally::<f64>::new(sales.items()), Best::new(sales.top));
    Lists::make("ranking for baskets", carts.len(), control, scratch, |basket, it, list| {
        let ((sums, best), cart) = (it, &carts[basket]);
        let ranked = |(rank, (item, score, fallback))| Suggestion {
            basket: basket as u32,
            rank,
            item,
            score,
            fallback,
        };
        if let &[item] = cart {
            let own =
                companions[item as usize].iter().map(|it| (it.related, it.score, it.fallback));
            return list.extend((1..).zip(own).map(ranked));
        }
        sums.clear();
        // That puts the cart's own items out of the running, with no search for each candidate.
        sums.add(cart.iter().map(|&item| (item, f64::INFINITY)));
        cart.iter().for_each(|&item| sums.add(evidence[item as usize].iter().copied()));
        let mut held = Vec::from_iter(cart.iter().filter_map(|&item| sales.category(item)));
        held.sort_unstable();
        let is_open = |item| sales.category(item).is_none_or(|it| held.binary_search(&it).is_err());
        let leaders =
            sales.best_sellers.iter().filter(|&&it| sums.get(it).is_finite() && is_open(it));
        for &item in leaders.take(sales.top).filter(|&&item| sums.get(item) == 0.0) {
            best.offer(item, sales.overall[item as usize]);
        }
        for (item, sum) in sums.iter().skip(cart.len()).filter(|&(item, _)| is_open(item)) {
            best.offer(item, sales.overall[item as usize] + sum);
        }
        let found = best.drain().map(|it| (it.item, it.score, sums.get(it.item) == 0.0));
        list.extend((1..).zip(found).map(ranked));
    })
}

/// For each item that is `wanted`, what it adds to the scores of those that it draws: their share
/// beside it times the logarithm of their lift. A best-seller so gains nothing from being
/// everywhere, and a rare item little from a high lift.
fn evidence(
    sales: &Sales<'_>,
    wanted: &[bool],
    control: &Control,
) -> Result<Lists<(Item, f64)>, Stopped> {
    let scratch = || (Beside::new(sales), Best::new(SPOKEN_FOR));
    Lists::make("weighing companions", sales.items(), control, scratch, |item, it, list| {
        let (beside, best) = it;
        if !wanted[item] {
            return;
        }
        beside.look_at(item as Item);
        let drawn = beside.repeated().filter(|&other| beside.is_drawn(other));
        drawn.for_each(|other| best.offer(other, beside.share(other)));
        let terms = best.drain().map(|it| {
            (it.item, WEIGHT * it.score * (it.score / sales.overall[it.item as usize]).ln())
        });
        list.extend(terms.filter(|&(_, term)| term > 0.0));
    })
}
