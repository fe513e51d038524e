//! Pairs whose association differs between groups.

mod customers;
mod differences;
mod groups;
mod profile;
mod screen;
mod sides;
mod tester;

use cooccur_chance::{Chance, Margins};
use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Factor;

use self::customers::Purchases;
use self::differences::Record;
pub use self::differences::{Difference, Differences, GroupFigures};
pub use self::groups::{Groups, GroupsError};
use self::profile::Profile;
use self::screen::Screen;
use self::tester::Tester;
use crate::PairSearch;
use crate::holders::Holders;
use crate::stages::Family;

impl Differences {
    /// A pair in fewer baskets than this is not tested.
    pub const LEAST_COUNT: u32 = 10;
}

/// What all tests of one comparison share.
struct Comparison<'a> {
    holders: Holders<'a>,
    groups: usize,
    /// For each basket and for each stratum, its group, or [`Factor::MISSING`] if it is left out.
    of_basket: Vec<u32>,
    of_stratum: Vec<u32>,
}

impl Comparison<'_> {
    /// The baskets of `item` that are evidence and have a group.
    #[inline]
    fn baskets_of(&self, item: u32) -> impl Iterator<Item = u32> + Clone {
        self.holders.of(item).filter(|&it| self.of_basket[it as usize] != Factor::MISSING)
    }

    fn profile(&self) -> Profile<'_> {
        Profile::new(&self.of_stratum, self.groups)
    }
}

pub(crate) fn mine(
    settings: PairSearch,
    groups: &Groups,
    control: &Control,
) -> Result<Differences, Stopped> {
    let further = [groups.column].into_iter().chain(&groups.baskets.facts().group_strata);
    let chance = Chance::keeping(Margins::within(groups.baskets, further));
    let (of_basket, mut of_stratum) = (groups.places(), vec![0; chance.margins().strata()]);
    for (basket, &group) in of_basket.iter().enumerate() {
        of_stratum[chance.margins().stratum(basket)] = group;
    }
    let holders = Holders::new(&chance, Differences::LEAST_COUNT);
    let all = &Comparison { holders, groups: groups.compared().count(), of_basket, of_stratum };

    let (items, rate) = (all.holders.items(), 1.0 - settings.pi);
    let family = Family::screen(items, rate, control, || Screen::new(all), Screen::run)?;
    let mut family = family.test(control, || Tester::new(all), Tester::run)?;
    if let Some(customers) =
        groups.baskets.facts().customers.as_ref().filter(|_| !family.is_empty())
    {
        let purchases = &Purchases::new(all, customers);
        let tester = || Tester::new(all).by_customers(purchases, settings.min_customers);
        family = family.test(control, tester, Tester::run)?;
    }
    let (tested, found) = (family.tests(), family.finish(|it| it.merit, control)?);
    let records =
        found.into_iter().map(|(it, precision)| Record { precision, ..it.figures.record });
    Ok(Differences {
        dictionary: groups.baskets.dictionary().clone(),
        groups: groups.compared().collect(),
        records: records.collect(),
        has_customers: groups.baskets.facts().customers.is_some(),
        tested,
        set_aside: all.holders.set_aside(),
    })
}
