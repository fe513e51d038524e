//! A bundle that is part of the answer so far.

use cooccur_transactions::Item;
use hashbrown::HashMap;

use super::candidate::Candidate;
use crate::evidence::Postings;
use crate::model::{Claim, Claims, Id, ItemClaims, NOBODY};

pub(super) struct Chosen {
    /// It is [`NOBODY`] until the bundle is adopted.
    pub(super) id: Id,
    pub(super) bundle: Candidate,
    /// Whether it is yet to be revised against its rivals as they are now.
    pub(super) is_stale: bool,
    /// For each member, the places of the baskets in which it claims it, with the log odds.
    claims: Vec<Vec<(u32, f32)>>,
}

impl Chosen {
    pub(super) fn new(bundle: Candidate) -> Self {
        let bundle = bundle.trimmed();
        let mut claims = vec![Vec::new(); bundle.items().len()];
        for (hit, fit) in bundle.hits.hits.iter().zip(&bundle.fit.hits) {
            for cell in bundle.hits.cells_of(hit) {
                claims[cell.member as usize].push((cell.place, fit.ln_odds));
            }
        }
        Self { id: NOBODY, bundle, is_stale: true, claims }
    }

    pub(super) fn items(&self) -> &[Item] {
        self.bundle.items()
    }

    pub(super) fn claim(&self, claims: &mut Claims, postings: &Postings) {
        for (member, &item) in self.items().iter().enumerate() {
            self.claim_member(member, &mut claims.of(item, postings));
        }
    }

    fn claim_member(&self, member: usize, claims: &mut ItemClaims<'_>) {
        for &(place, ln_odds) in &self.claims[member] {
            claims.add(place, Claim { by: self.id, ln_odds });
        }
    }
}

/// Makes the claims on `items` those of `all`. The items may repeat.
pub(super) fn claim_anew(
    mut items: Vec<Item>,
    all: &[Chosen],
    claims: &mut Claims,
    postings: &Postings,
) {
    items.sort_unstable();
    items.dedup();
    let mut holders = HashMap::<Item, Vec<(&Chosen, usize)>>::new();
    for chosen in all {
        for (member, &item) in chosen.items().iter().enumerate() {
            holders.entry(item).or_default().push((chosen, member));
        }
    }
    claims.edit(&items, postings, |item, claims| {
        claims.clear();
        for &(chosen, member) in holders.get(&item).into_iter().flatten() {
            chosen.claim_member(member, claims);
        }
    });
}
