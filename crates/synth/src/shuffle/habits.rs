//! Having customers trade what they buy.
//!
//! A *habit* is all of one customer's purchases of one item. Two habits with equally many purchases
//! can trade their items, unless a customer has the other's already. Each item then keeps its count
//! and its number of customers, and each customer repeats as much as before.

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Item;
use hashbrown::HashSet;
use rand::RngExt;

use crate::stream::Random;

/// Each habit offers a trade this often, and is offered one as often.
const ROUNDS: usize = 4;

struct Habit {
    customer: u32,
    /// Habits trade only if they agree in this: their stratum, and their number of purchases.
    market: (u32, u32),
    former: Item,
    item: Item,
}

/// `customers` has the baskets of each customer in a stratum, and `strata` that stratum.
pub(super) fn trade(
    customers: &mut [Vec<&mut [Item]>],
    strata: &[u32],
    mut random: Random,
    control: &Control,
) -> Result<(), Stopped> {
    let (mut habits, mut first_habit) = (Vec::new(), vec![0]);
    for ((customer, baskets), &stratum) in (0..).zip(customers.iter()).zip(strata) {
        let mut bought: Vec<Item> =
            baskets.iter().flat_map(|basket| basket.iter().copied()).collect();
        bought.sort_unstable();
        habits.extend(bought.chunk_by(|a, b| a == b).map(|run| Habit {
            customer,
            market: (stratum, run.len() as u32),
            former: run[0],
            item: run[0],
        }));
        first_habit.push(habits.len());
    }

    let mut held: HashSet<(u32, Item)> = habits.iter().map(|it| (it.customer, it.item)).collect();
    let mut order: Vec<usize> = (0..habits.len()).collect();
    order.sort_by_key(|&habit| habits[habit].market);
    let markets: Vec<&[usize]> =
        order.chunk_by(|&a, &b| habits[a].market == habits[b].market).collect();
    for market in markets.repeat(ROUNDS).into_iter().filter(|market| market.len() > 1) {
        for &mine in market {
            control.check()?;
            let theirs = market[random.random_range(0..market.len())];
            let [(me, given), (them, taken)] =
                [mine, theirs].map(|it| (habits[it].customer, habits[it].item));
            if !held.contains(&(me, taken)) && held.insert((them, given)) {
                held.remove(&(me, given));
                held.remove(&(them, taken));
                held.insert((me, taken));
                (habits[mine].item, habits[theirs].item) = (taken, given);
            }
        }
    }

    for (baskets, own) in customers.iter_mut().zip(first_habit.windows(2)) {
        let own = &habits[own[0]..own[1]];
        for item in baskets.iter_mut().flat_map(|basket| basket.iter_mut()) {
            *item = own[own.partition_point(|habit| habit.former < *item)].item;
        }
    }
    Ok(())
}
