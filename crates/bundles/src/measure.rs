//! Counting bundles in baskets.

use std::cmp::Reverse;
use std::sync::Arc;

use cooccur_chance::Chance;
use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::{Dictionary, Item, RoaringBitmap, Rows, Transactions};
use rayon::prelude::*;

use crate::expected::{Expectation, Expected};
use crate::{Bundles, Figures};

impl Bundles {
    /// Measures any sets of different items in some baskets, whose items are matched by label.
    /// The sets and their items keep their order.
    pub fn measure(
        sets: &Rows,
        dictionary: &Arc<Dictionary>,
        baskets: &Transactions,
        control: &Control,
    ) -> Result<Self, Stopped> {
        measure(sets, dictionary, &Chance::of(baskets), control)
    }

    /// The same bundles with their figures in other baskets, whose items are matched by label.
    ///
    /// ```
    /// use cooccur_bundles::{Bundles, Control, Transactions};
    ///
    /// let mut bundles = Bundles::new(std::sync::Arc::new(["tea", "jam", "ham"].into_iter().collect()));
    /// bundles.push(&[0, 1, 2], &[], Default::default());
    ///
    /// let baskets = Transactions::from_labels([["tea", "jam"], ["tea", "rum"], ["ham", "tea"]]);
    /// let measured = bundles.measured_on(&baskets, &Control::new())?;
    /// assert_eq!((measured.get(0).figures.count, measured.get(0).member_counts), (2, &[2, 1, 1][..]));
    /// # Ok::<(), cooccur_bundles::Stopped>(())
    /// ```
    pub fn measured_on(&self, baskets: &Transactions, control: &Control) -> Result<Self, Stopped> {
        Self::measure(self.items(), self.dictionary(), baskets, control)
    }

    /// For each bundle, the positions of the baskets that hold two or more of its items. Each
    /// counts as a result against the limit.
    pub fn baskets_in(&self, baskets: &Transactions, control: &Control) -> Result<Rows, Stopped> {
        let mut all = Rows::default();
        for set in self.items().iter() {
            control.check()?;
            let items = translated(set, self.dictionary(), baskets).flatten();
            holding_two(items, baskets).into_iter().for_each(|basket| all.push_value(basket));
            all.end_row();
            control.allow(all.values().len() as u64)?;
        }
        Ok(all)
    }
}

/// Measures the sets that a search found, and puts the most central items first.
pub(crate) fn found(
    sets: &Rows,
    chance: &Chance<'_>,
    control: &Control,
) -> Result<Bundles, Stopped> {
    let dictionary = chance.margins().baskets().dictionary();
    let mut ordered = Bundles::new(dictionary.clone());
    for bundle in measure(sets, dictionary, chance, control)?.iter() {
        let counts = bundle.member_counts.iter().copied();
        let mut members: Vec<(Item, u32)> = bundle.items.iter().copied().zip(counts).collect();
        members.sort_unstable_by_key(|&(item, count)| (Reverse(count), dictionary.label(item)));
        let (items, counts): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        ordered.push(&items, &counts, bundle.figures);
    }
    Ok(ordered)
}

fn measure(
    sets: &Rows,
    dictionary: &Arc<Dictionary>,
    chance: &Chance<'_>,
    control: &Control,
) -> Result<Bundles, Stopped> {
    let mut bundles = Bundles::new(chance.margins().baskets().describing(dictionary));
    if sets.is_empty() {
        return Ok(bundles);
    }
    control.begin("measuring bundles", sets.len() as u64);
    let baskets = chance.margins().baskets();
    let (index, expectation) = rayon::join(|| baskets.index(), || Expectation::new(chance));
    let one = |at: usize| {
        control.check()?;
        control.advance(1);
        let members: Vec<Option<Item>> = translated(&sets[at], dictionary, baskets).collect();
        let mut items: Vec<Item> = members.iter().copied().flatten().collect();
        items.sort_unstable();
        let own = holding_two(items.iter().copied(), baskets);
        let Expected { baskets: expected, pairs } = expectation.of(&items);
        let within = |item: Option<Item>| item.map(|it| index.of(it) & &own).unwrap_or_default();
        let holders = Vec::from_iter(members.iter().copied().map(within));
        let figures = Figures {
            count: own.len() as u32,
            whole: if items.len() == members.len() { index.count(&items) } else { 0 },
            expected,
            pair_ratio: meetings(&holders) as f64 / pairs,
            customers: chance.margins().customers_among(&Vec::from_iter(&own)),
            value: baskets.value_of(&items, &own, expected),
        };
        Ok((Vec::from_iter(holders.iter().map(|it| it.len() as u32)), figures))
    };
    let measured: Vec<_> = (0..sets.len()).into_par_iter().map(one).collect::<Result<_, _>>()?;
    for (set, (counts, figures)) in sets.iter().zip(measured) {
        bundles.push(set, &counts, figures);
    }
    Ok(bundles)
}

/// The numbers that `baskets` have for the items of `set`.
fn translated(
    set: &[Item],
    dictionary: &Dictionary,
    baskets: &Transactions,
) -> impl Iterator<Item = Option<Item>> {
    set.iter().map(|&item| baskets.dictionary().item(dictionary.label(item)))
}

fn holding_two(items: impl Iterator<Item = Item>, baskets: &Transactions) -> RoaringBitmap {
    let (mut once, mut twice) = (RoaringBitmap::new(), RoaringBitmap::new());
    for holding in items.map(|item| baskets.index().of(item)) {
        twice |= &once & holding;
        once |= holding;
    }
    twice
}

/// The sum, over all pairs of these sets, of the baskets that they share.
fn meetings(sets: &[RoaringBitmap]) -> u64 {
    // The binary digits of the number of sets so far that hold each basket.
    let mut digits =
        vec![RoaringBitmap::new(); (usize::BITS - sets.len().leading_zeros()) as usize];
    let mut sum = 0;
    for set in sets {
        let mut carry = set.clone();
        for (place, digit) in digits.iter_mut().enumerate() {
            sum += digit.intersection_len(set) << place;
            (*digit, carry) = (&*digit ^ &carry, &*digit & &carry);
        }
    }
    sum
}
