//! Removing associations, while all that chance keeps stays.

mod block;
mod habits;
mod swaps;

use cooccur_chance::Margins;
use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::{Chunk, Item, Rows, Transactions};
use hashbrown::HashMap;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use self::block::Block;
use crate::stream::{self, BASKETS_PER_PIECE, Purpose, Random};

/// Stands in a column that has one value only, for the baskets that lack it.
const BLANK: Item = Item::MAX;

/// A random twin of `baskets` with the same [`Margins`]: whatever a miner finds in it is chance.
///
/// | The baskets have | The shuffle |
/// |---|---|
/// | Plain items | Swaps them between baskets, so that item counts and basket sizes stay |
/// | Columns | Moves each column's values among the baskets that have one |
/// | Strata | Does both within each stratum |
/// | Customers | Does both within each customer's baskets, and then has customers trade all their purchases of an item for equally many of another. They stay as loyal, to other items. |
/// | Categories of items | Gives each basket those of its new items |
///
/// The baskets keep their order and facts, but not their ids. Items keep their counts and their
/// numbers, unless some are categories.
pub fn shuffle(
    baskets: &Transactions,
    seed: u64,
    control: &Control,
) -> Result<Transactions, Stopped> {
    let margins = &Margins::of(baskets);
    let items = 0..baskets.dictionary().len() as Item;
    let mut is_category = vec![false; items.len()];
    let categories = items.flat_map(|item| margins.categories(item));
    categories.for_each(|&category| is_category[category as usize] = true);

    let mut pools = by_pool(margins, &is_category);
    let customers = margins.returning_customers();
    let units = units(margins, customers);
    control.begin("shuffling", (swaps::ROUNDS * pools.len() * baskets.len()) as u64);
    for (pool, (bounds, values)) in pools.iter_mut().enumerate() {
        let mut rest = values.as_mut_slice();
        let row = |row: &[usize]| rest.split_off_mut(..row[1] - row[0]).expect("its own bounds");
        let mut groups: Vec<Vec<&mut [Item]>> = units.strata.iter().map(|_| Vec::new()).collect();
        for (basket, row) in bounds.windows(2).map(row).enumerate().filter(|it| !it.1.is_empty()) {
            groups[units.of.get(basket).map_or(0, |&unit| unit as usize)].push(row);
        }
        let first = pool * (groups.len() + 1);
        let random = |group: usize| stream::random(seed, Purpose::Shuffle, first + group);
        let all_counts = (!margins.go_beyond_sizes()).then(|| baskets.item_counts());
        let new_block = || Block::new(baskets.dictionary().len());
        groups
            .par_iter_mut()
            .enumerate()
            .try_for_each_init(new_block, |block, (group, rows)| {
                mix(rows, all_counts, random(group), block, control)
            })?;
        if customers.is_some() {
            let random = random(groups.len());
            habits::trade(&mut groups, &units.strata, random, control)?;
        }
    }

    let pools: Vec<Rows> =
        pools.into_iter().map(|(bounds, values)| Rows::from_parts(bounds, values)).collect();
    let piece = |first: usize| {
        let mut rows = Rows::default();
        for basket in first..baskets.len().min(first + BASKETS_PER_PIECE) {
            for &item in pools.iter().flat_map(|pool| &pool[basket]).filter(|&&item| item != BLANK)
            {
                rows.push_value(item);
                margins.categories(item).iter().for_each(|&category| rows.push_value(category));
            }
            rows.end_row();
        }
        Chunk { dictionary: 0, rows }
    };
    let chunks = (0..baskets.len()).into_par_iter().step_by(BASKETS_PER_PIECE).map(piece).collect();
    drop(pools);
    let twin = Transactions::assemble(std::slice::from_ref(&**baskets.dictionary()), chunks);
    Ok(if is_category.contains(&true) {
        with_facts_of(baskets, twin)
    } else {
        baskets.refilled(twin)
    })
}

/// For each pool, the bounds and the values of its part of each basket. Categories are left out.
fn by_pool(margins: &Margins<'_>, is_category: &[bool]) -> Vec<(Vec<usize>, Vec<Item>)> {
    let rows = margins.baskets().rows();
    if margins.pools() == 1 {
        return vec![rows.clone().into_parts()];
    }
    let mut pools = vec![(vec![0], Vec::new()); margins.pools()];
    let is_flag: Vec<bool> = (0..pools.len()).map(|pool| margins.counts_blanks(pool)).collect();
    for row in rows.iter() {
        let own = row.iter().filter(|&&item| !is_category[item as usize]);
        own.for_each(|&item| pools[margins.pool(item)].1.push(item));
        for ((bounds, values), &is_flag) in pools.iter_mut().zip(&is_flag) {
            values.extend((is_flag && values.len() < bounds.len()).then_some(BLANK));
            bounds.push(values.len());
        }
    }
    pools
}

/// The sets of baskets within which items move: a stratum's, or a customer's in one stratum.
struct Units {
    /// For each basket, its unit. Empty if there is only one.
    of: Vec<u32>,
    /// For each unit, its stratum.
    strata: Vec<u32>,
}

fn units(margins: &Margins<'_>, customers: Option<&[u32]>) -> Units {
    if customers.is_none() && margins.strata() == 1 {
        return Units { of: Vec::new(), strata: vec![0] };
    }
    let (mut numbers, mut strata) = (HashMap::new(), Vec::new());
    let unit = |basket: usize| {
        let stratum = margins.stratum(basket) as u32;
        *numbers.entry((stratum, customers.map(|all| all[basket]))).or_insert_with(|| {
            strata.push(stratum);
            strata.len() as u32 - 1
        })
    };
    Units { of: (0..margins.baskets().len()).map(unit).collect(), strata }
}

/// Mixes the rows of one unit. `counts` are those of their items, if they are known.
fn mix(
    rows: &mut [&mut [Item]],
    counts: Option<&[u32]>,
    mut random: Random,
    block: &mut Block,
    control: &Control,
) -> Result<(), Stopped> {
    if rows.len() < 2 {
        return control.check();
    }
    if let Some(counts) = counts {
        return swaps::mix(rows, counts, random, block, control);
    }
    let mut items: Vec<Item> = rows.iter().flat_map(|row| row.iter().copied()).collect();
    if items.len() == rows.len() {
        items.shuffle(&mut random);
        rows.iter_mut().zip(items).for_each(|(row, item)| row[0] = item);
        control.advance((swaps::ROUNDS * rows.len()) as u64);
        return control.check();
    }
    items.sort_unstable();
    let mut counts: Vec<u32> = items.chunk_by(|a, b| a == b).map(|run| run.len() as u32).collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    swaps::mix(rows, &counts, random, block, control)
}

/// `twin` with the facts of `baskets`, whose items it numbers anew. The money is left out.
fn with_facts_of(baskets: &Transactions, twin: Transactions) -> Transactions {
    let former = |label| baskets.dictionary().item(label).expect("no item is new") as usize;
    let former: Vec<usize> = twin.dictionary().labels().iter().map(former).collect();
    let facts = baskets.facts().select(&Vec::from_iter(0..baskets.len()), &former);
    twin.with_facts(facts)
}
