//! How much of a hit's surprise other bundles explain.
//!
//! A rival explains the members that it claims, but by no more than its own log odds: to take them
//! from it would only cost that much.

use super::hits::{Cell, Hits};
use super::{Claim, Id, Scene};

/// In diffuse data, a member that a rival claims alone keeps this much of its surprise, so that an
/// item in a fifth of all baskets stays free to join several bundles.
const KEPT_SURPRISE: f32 = 1.5;

/// `-ln p`, for the chance `p` of a hit's members.
#[derive(Clone, Copy, Default)]
pub(super) struct Surprise {
    pub(super) whole: f32,
    pub(super) explained: f32,
}

/// The rivals of one hit. It only keeps their memory from one hit to the next.
#[derive(Default)]
pub(super) struct Rivals {
    rivals: Vec<Rival>,
    /// Each member's surprise, and the place of its rival.
    cells: Vec<(f32, usize)>,
}

struct Rival {
    by: Id,
    members: u32,
    surprise: Surprise,
}

impl Scene<'_> {
    #[inline(always)]
    fn read(&self, hits: &Hits, cell: Cell) -> (f32, Claim) {
        self.claims.read(hits.incidence(cell), self.replaced)
    }

    /// One shared member is no more than chance allows for, except in diffuse data. There it would
    /// tie the members of any two bundles that sell in the same season.
    #[inline(always)]
    fn explained_alone(&self, surprise: f32, ln_odds: f32) -> f32 {
        if self.prior.is_diffuse { ln_odds.min(surprise - KEPT_SURPRISE).max(0.0) } else { 0.0 }
    }
}

impl Rivals {
    #[inline(always)]
    pub(super) fn surprise(&mut self, hits: &Hits, cells: &[Cell], scene: &Scene<'_>) -> Surprise {
        let &[a, b] = cells else { return self.of_several(hits, cells, scene) };
        let ((a, on_a), (b, on_b)) = (scene.read(hits, a), scene.read(hits, b));
        let together = on_a.ln_odds.min(on_b.ln_odds).min(a + b);
        let apart = scene.explained_alone(a, on_a.ln_odds) + scene.explained_alone(b, on_b.ln_odds);
        Surprise { whole: a + b, explained: if on_a.by == on_b.by { together } else { apart } }
    }

    fn of_several(&mut self, hits: &Hits, cells: &[Cell], scene: &Scene<'_>) -> Surprise {
        let Self { rivals, cells: seen } = self;
        rivals.clear();
        seen.clear();
        for &cell in cells {
            let (whole, Claim { by, ln_odds }) = scene.read(hits, cell);
            let place = rivals.iter().position(|it| it.by == by).unwrap_or(rivals.len());
            match rivals.get_mut(place) {
                Some(Rival { members, surprise, .. }) => {
                    *members += 1;
                    surprise.whole += whole;
                    surprise.explained = surprise.explained.min(ln_odds);
                }
                None => rivals.push(Rival {
                    by,
                    members: 1,
                    surprise: Surprise { whole, explained: ln_odds },
                }),
            }
            seen.push((whole, place));
        }
        let mut sum = Surprise::default();
        for Rival { members, surprise: Surprise { whole, explained }, .. } in rivals {
            *explained = match members {
                1 => scene.explained_alone(*whole, *explained),
                _ => explained.min(*whole),
            };
            sum.whole += *whole;
            sum.explained += *explained;
        }
        sum
    }

    /// The surprise that is left of a cell of the last hit, which had three or more.
    #[inline]
    pub(super) fn unexplained(&self, cell: usize) -> f32 {
        let (surprise, place) = self.cells[cell];
        let Surprise { whole, explained } = self.rivals[place].surprise;
        surprise * (1.0 - explained / whole.max(f32::MIN_POSITIVE))
    }
}
