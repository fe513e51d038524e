//! Random numbers and baskets in fixed pieces, so that threads cannot change a result.

use cooccur_patterns::Control;
use cooccur_transactions::{Chunk, Dictionary, Item, Rows, Transactions};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::GenerateError;

pub(crate) type Random = Xoshiro256PlusPlus;

pub(crate) const BASKETS_PER_PIECE: usize = 1 << 12;

/// What random numbers are for. One seed gives unrelated numbers for each purpose.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Patterns,
    Baskets,
    Shuffle,
}

/// The numbers for one piece of work. ChaCha keeps the pieces apart; xoshiro is faster within one.
pub(crate) fn random(seed: u64, purpose: Purpose, piece: usize) -> Random {
    let mut seeds = ChaCha8Rng::seed_from_u64(seed);
    seeds.set_stream((purpose as u64) << 56 | piece as u64);
    Random::from_rng(&mut seeds)
}

/// A set of items in the making, which remembers their order.
pub(crate) struct Basket {
    items: Vec<Item>,
    bits: Vec<u64>,
}

impl Basket {
    pub(crate) fn new(items: usize) -> Self {
        Self { items: Vec::new(), bits: vec![0; items.div_ceil(64)] }
    }

    pub(crate) fn items(&self) -> &[Item] {
        &self.items
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn holds(&self, item: Item) -> bool {
        self.bits[item as usize / 64] >> (item % 64) & 1 == 1
    }

    /// Adds an item, unless it is there.
    #[inline]
    pub(crate) fn add(&mut self, item: Item) {
        if !self.holds(item) {
            self.bits[item as usize / 64] |= 1 << (item % 64);
            self.items.push(item);
        }
    }

    pub(crate) fn clear(&mut self) {
        self.items.drain(..).for_each(|item| self.bits[item as usize / 64] = 0);
    }
}

/// The labels `item1`, `item2` and so on.
pub(crate) fn numbered(items: u32) -> Dictionary {
    (1..=items).map(|number| format!("item{number}")).collect()
}

/// Has `fill` fill `len` baskets with items of `dictionary`, in parallel.
pub(crate) fn baskets(
    len: u32,
    dictionary: &Dictionary,
    seed: u64,
    control: &Control,
    fill: impl Fn(&mut Basket, &mut Random) + Sync,
) -> Result<Transactions, GenerateError> {
    control.begin("generating", len.into());
    let piece = |basket: &mut Basket, first: usize| {
        let mut random = random(seed, Purpose::Baskets, first);
        let mut rows = Rows::default();
        for _ in (first..len as usize).take(BASKETS_PER_PIECE) {
            control.check().map_err(|_| GenerateError::Cancelled)?;
            fill(basket, &mut random);
            rows.push(basket.items());
            basket.clear();
        }
        control.advance(rows.len() as u64);
        Ok(Chunk { dictionary: 0, rows })
    };
    let chunks = (0..len as usize)
        .into_par_iter()
        .step_by(BASKETS_PER_PIECE)
        .map_init(|| Basket::new(dictionary.len()), piece)
        .collect::<Result<_, _>>()?;
    Ok(Transactions::assemble(std::slice::from_ref(dictionary), chunks))
}
