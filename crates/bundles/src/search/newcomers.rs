//! Which items may join a bundle. These tests are cheap, and only what passes them is fitted.

use cooccur_bits::prefetch;
use cooccur_transactions::Item;

use super::candidate::Candidate;
use super::tally::Tally;
use crate::model::{Fit, Hit, Scene};

/// A newcomer's least [excess](Tally::excess) in the purchases. In diffuse data it is higher, up to
/// the second figure, the tighter the bundle is...
const LEAST_EXCESS: (f64, f64) = (0.1, 0.2);
/// ...namely this share of that of the purchases which hold a typical member.
const SHARE_OF_TYPICAL: f64 = 0.33;
/// The least log likelihood ratio of that excess.
const LEAST_LN_RATIO: f64 = 6.0;
/// If it forms no significant pair with a member, that must also pass the log of its rarity by this.
const LEAST_BEYOND_LUCK: f64 = 4.0;
/// Beside each member, a newcomer keeps this share of its excess, give or take a standard error.
/// That keeps two bundles with a shared core apart.
const LEAST_SHARE_BESIDE: f64 = 0.4;
/// In diffuse data, a newcomer forms a significant pair with this share of the members.
pub(super) const LEAST_SIGNIFICANT: f64 = 0.8;
/// In other data it need not, if there are this many purchases for each member past the second...
const PURCHASES_BY_MEMBER: f64 = 2.0;
/// ...or this many.
pub(super) const ENOUGH_PURCHASES: f64 = 4.5;
/// The shortlist goes by a rough chance, so its bars are lower by this factor.
const SHORTLIST_SLACK: f64 = 0.8;
/// A newcomer with this excess and this log likelihood ratio needs no fit of its own.
const SURE: (f64, f64) = (0.3, 25.0);
/// The baskets ahead that are fetched while one is counted.
const LOOKAHEAD: usize = 8;

/// A bundle's likely purchases, against which newcomers are tested.
pub(super) struct Audition<'a> {
    bundle: &'a Candidate,
    scene: &'a Scene<'a>,
    likely: Vec<(&'a Hit, f64)>,
    /// The newcomers so far, which the next must suit as it must the members.
    pub(super) admitted: Vec<Item>,
    /// For each likely purchase, a bit for each of them that it holds.
    holds: Vec<u64>,
    /// The same of the item under test.
    holds_tested: Vec<bool>,
}

impl<'a> Audition<'a> {
    /// The most newcomers in one audition.
    pub(super) const MOST: usize = u64::BITS as usize;

    pub(super) fn new(bundle: &'a Candidate, scene: &'a Scene<'a>) -> Self {
        let likely = Vec::from_iter(bundle.likely());
        let (holds, holds_tested) = (vec![0; likely.len()], vec![false; likely.len()]);
        Self { bundle, scene, likely, admitted: Vec::new(), holds, holds_tested }
    }

    /// The items that seem frequent in the purchases, the most striking last. `counts` has a zero
    /// for each item.
    pub(super) fn shortlist(&self, counts: &mut [f32]) -> Vec<Item> {
        let evidence = self.scene.evidence;
        let (mut trials, mut room, mut seen) = (0.0, 0.0, 0);
        let rows =
            Vec::from_iter(self.likely.iter().map(|(hit, _)| &evidence.rows[hit.basket as usize]));
        for (at, (&(hit, purchase), row)) in self.likely.iter().zip(&rows).enumerate() {
            rows.get(at + LOOKAHEAD).inspect(|row| prefetch(row, 0));
            trials += purchase;
            room += purchase * (row.len() - hit.len as usize) as f64;
            seen += row.len();
            row.iter().for_each(|&item| counts[item as usize] += purchase as f32);
        }
        self.bundle.items().iter().for_each(|&item| counts[item as usize] = 0.0);

        let least = (SHORTLIST_SLACK * self.least_excess() * trials).max(1.2) as f32;
        let mut list: Vec<(f64, Item)> = Vec::new();
        let mut consider = |item: Item| {
            let count = std::mem::take(&mut counts[item as usize]);
            if count >= least {
                let odds = room / trials * evidence.share(item);
                let tally =
                    Tally { trials, seen: count.into(), expected: trials * odds / (1.0 + odds) };
                list.extend(
                    self.stands_out(tally, SHORTLIST_SLACK).then(|| (tally.ln_ratio(), item)),
                );
            }
        };
        match seen < evidence.postings.items() {
            true => rows.into_iter().flatten().copied().for_each(consider),
            false => (0..evidence.postings.items() as Item).for_each(&mut consider),
        }
        list.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        list.into_iter().map(|(_, item)| item).collect()
    }

    /// Whether `item` may join, and if so whether that is sure.
    pub(super) fn test(&mut self, item: Item) -> Option<bool> {
        let (evidence, members) = (self.scene.evidence, self.bundle.items());
        let others = || members.iter().chain(&self.admitted);
        let partners = others().filter(|&&other| evidence.is_significant(other, item)).count();
        let is_backed = partners as f64 >= LEAST_SIGNIFICANT * others().count() as f64;
        if self.scene.prior.is_diffuse && !is_backed
            || others().any(|&other| evidence.are_linked(other, item))
        {
            return None;
        }

        let (mut overall, mut beside) =
            (Tally::default(), vec![Tally::default(); others().count()]);
        let bitmap = evidence.postings.bitmap(item);
        for (at, &(hit, trials)) in self.likely.iter().enumerate() {
            let holds = match bitmap {
                Some(bitmap) => bitmap.holds(hit.basket),
                None => evidence.rows[hit.basket as usize].binary_search(&item).is_ok(),
            };
            self.holds_tested[at] = holds;
            let expected = trials * evidence.chance(hit.basket, item, hit.len);
            let tally = Tally { trials, seen: trials * f64::from(holds), expected };
            overall.add(tally);
            for cell in self.bundle.hits.cells_of(hit) {
                beside[cell.member as usize].add(tally);
            }
            for (newcomer, beside) in beside[members.len()..].iter_mut().enumerate() {
                if self.holds[at] >> newcomer & 1 == 1 {
                    beside.add(tally);
                }
            }
        }
        let floor = LEAST_SHARE_BESIDE * overall.excess();
        let suits = |it: &Tally| {
            it.excess() + (floor * (1.0 - floor) / it.trials.max(1e-9)).sqrt() >= floor
        };
        let is_sure = overall.excess() >= SURE.0 && overall.ln_ratio() >= SURE.1;
        // The rarer an item, the more there are like it, of which one may stand out by luck.
        let ln_alike = -evidence.share(item).ln();
        let is_no_luck = overall.ln_ratio() >= ln_alike + LEAST_BEYOND_LUCK || partners > 0;
        // Two or three repeats of one large order share many items, which is no sign of a bundle.
        let is_no_repeat = is_backed
            || overall.trials
                >= (PURCHASES_BY_MEMBER * (beside.len() - 2) as f64).min(ENOUGH_PURCHASES);
        (self.stands_out(overall, 1.0) && is_no_luck && is_no_repeat && beside.iter().all(suits))
            .then_some(is_sure)
    }

    /// Admits the item that was tested last.
    pub(super) fn admit(&mut self, item: Item) {
        for (bits, &holds) in self.holds.iter_mut().zip(&self.holds_tested) {
            *bits |= u64::from(holds) << self.admitted.len();
        }
        self.admitted.push(item);
    }

    fn least_excess(&self) -> f64 {
        let Fit { members, purchases, .. } = &self.bundle.fit;
        let typical =
            members.iter().map(|it| it.purchases).sum::<f64>() / purchases / members.len() as f64;
        let most = if self.scene.prior.is_diffuse { LEAST_EXCESS.1 } else { LEAST_EXCESS.0 };
        (SHARE_OF_TYPICAL * typical).clamp(LEAST_EXCESS.0, most)
    }

    fn stands_out(&self, tally: Tally, slack: f64) -> bool {
        // A customer counts for a little less than 1, by the doubt that a hit is a purchase.
        tally.seen > slack * (self.scene.evidence.min_customers - 1.0)
            && tally.excess() >= slack * self.least_excess()
            && tally.ln_ratio() >= slack * LEAST_LN_RATIO
    }
}
