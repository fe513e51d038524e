//! The rows of a long table, packed while they wait for the end of the file.

use cooccur_transactions::Item;

/// Stands for the next of the other quantities.
const OTHER: i16 = i16::MIN;
/// A pair is stored and loaded as a whole word, so this many bytes follow the last.
const SPARE: usize = 7;

/// Pairs of a basket and an item, perhaps with quantities.
///
/// Much of the memory of reading a long table is here, so a pair takes only as many bytes as the
/// largest numbers of its batch need: usually four or five.
#[derive(Default)]
pub(super) struct Ledger {
    /// Few and large, so that any thread can use their memory again. They are never moved.
    pages: Vec<Page>,
    len: usize,
    /// Empty if there is no quantity column.
    quantities: Vec<i16>,
    /// The quantities that are not small whole numbers.
    others: Vec<f64>,
}

struct Page {
    bytes: Vec<u8>,
    runs: Vec<Run>,
}

/// The pairs of one batch.
struct Run {
    start: usize,
    len: u32,
    /// Whose dictionary numbers the items.
    thread: u32,
    item_bits: u8,
    pair_bytes: u8,
}

impl Ledger {
    /// Adds `items`, as a `thread` numbers them, with their `baskets` and any `quantities`. No basket
    /// is above `highest`.
    pub(super) fn push(
        &mut self,
        thread: usize,
        highest: u32,
        baskets: impl Iterator<Item = u32>,
        items: &[Item],
        quantities: &[f64],
    ) {
        let item_bits = items.iter().fold(1, |all, one| all | one).ilog2() + 1;
        let step = (highest.ilog2() + 1 + item_bits).div_ceil(8) as usize;
        let size = items.len() * step + SPARE;
        let page = match self.pages.last_mut() {
            Some(page) if page.bytes.capacity() - page.bytes.len() >= size => page,
            _ => {
                // A byte for each pair so far is about a quarter more room.
                let bytes = Vec::with_capacity(size.max(self.len));
                self.pages.push_mut(Page { bytes, runs: Vec::new() })
            }
        };
        let start = page.bytes.len();
        page.bytes.resize(start + size, 0);
        let bytes = &mut page.bytes[start..];
        baskets.enumerate().for_each(|(at, basket)| {
            let word = u64::from(basket) << item_bits | u64::from(items[at]);
            bytes[at * step..][..8].copy_from_slice(&word.to_le_bytes());
        });
        let (len, thread) = (items.len() as u32, thread as u32);
        page.runs.push(Run {
            start,
            len,
            thread,
            item_bits: item_bits as u8,
            pair_bytes: step as u8,
        });
        self.len += items.len();

        let small = |quantity: f64| {
            Some(quantity as i16).filter(|&n| n != OTHER && f64::from(n) == quantity)
        };
        let start = self.quantities.len();
        self.quantities.extend(quantities.iter().map(|&quantity| small(quantity).unwrap_or(OTHER)));
        let others =
            quantities.iter().zip(&self.quantities[start..]).filter(|&(_, &small)| small == OTHER);
        self.others.extend(others.map(|(&quantity, _)| quantity));
    }

    /// The basket of each pair, and its item, which `numbers` renumbers for each thread.
    pub(super) fn pairs(&self, numbers: &[Vec<Item>]) -> (Vec<u32>, Vec<Item>) {
        let mut pairs = (Vec::with_capacity(self.len), Vec::with_capacity(self.len));
        for Page { bytes, runs } in &self.pages {
            runs.iter()
                .for_each(|run| pairs.extend(run.pairs(bytes, &numbers[run.thread as usize])));
        }
        pairs
    }

    /// Whether some quantity may be 0 or less.
    pub(super) fn has_returns(&self) -> bool {
        self.quantities.iter().min().is_some_and(|&least| least <= 0)
    }

    pub(super) fn quantities(&self) -> impl Iterator<Item = f64> {
        let mut others = self.others.iter().copied();
        self.quantities.iter().map(move |&small| match small {
            OTHER => others.next().expect("one for each mark"),
            _ => small.into(),
        })
    }
}

impl Run {
    fn pairs(&self, page: &[u8], numbers: &[Item]) -> impl Iterator<Item = (u32, Item)> {
        let step = usize::from(self.pair_bytes);
        (0..self.len as usize).map(move |at| {
            let word = page[self.start + at * step..].first_chunk().expect("spare bytes");
            let word = u64::from_le_bytes(*word) & u64::MAX >> (64 - 8 * step);
            let item = word & ((1 << self.item_bits) - 1);
            ((word >> self.item_bits) as u32, numbers[item as usize])
        })
    }
}
