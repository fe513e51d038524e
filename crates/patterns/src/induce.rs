//! Rules from given itemsets.

use cooccur_transactions::{Item, RoaringBitmap, Transactions};

use crate::ordered::{self, Emitter, Halt};
use crate::recount::Holders;
use crate::{Control, Counts, Kind, Pattern, Patterns, Schema, Stopped};

const ITEMSETS_PER_TASK: usize = 1 << 6;

impl Patterns {
    /// The rules that split each of these itemsets in two, with at most `max_rhs` items on the
    /// right, at least one on the left, and at least `min_confidence`.
    ///
    /// Everything is counted in `baskets`, by label, so the itemsets need not include their own
    /// subsets: maximal ones will do. An itemset that no basket holds gives no rules.
    pub fn rules_on(
        &self,
        baskets: &Transactions,
        min_confidence: f64,
        max_rhs: usize,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let schema = Schema::new(Kind::Rules, self.schema().dictionary.clone());
        let holders = Holders::new(&schema.dictionary, baskets);
        let all = baskets.holding(&[]);
        let split = |first: usize, (): &mut (), emitter: &mut Emitter<'_, usize, Self>| {
            for at in first..self.len().min(first + ITEMSETS_PER_TASK) {
                let items: Vec<Item> = self.get(at).items().collect();
                let tails = tails(&items, &holders, &all);
                let mut splitter = Splitter {
                    items: &items,
                    tails: &tails,
                    holders: &holders,
                    min_confidence,
                    max_rhs: max_rhs.min(items.len().saturating_sub(1)),
                    lhs: Vec::new(),
                    rhs: Vec::new(),
                };
                splitter.move_right(0, &all, &all, emitter)?;
                control.advance(1);
            }
            Ok(())
        };
        control.begin("making rules", self.len() as u64);
        let mut rules = Self::new(schema);
        let firsts = (0..self.len()).step_by(ITEMSETS_PER_TASK).collect();
        ordered::run(firsts, &mut rules, control, || (), split)?;
        Ok(rules)
    }
}

/// For each position in `items`, and for their end, the baskets that hold the items from there on.
fn tails(items: &[Item], holders: &Holders<'_>, all: &RoaringBitmap) -> Vec<RoaringBitmap> {
    let mut tails = vec![all.clone()];
    for (longest, &item) in items.iter().rev().enumerate() {
        tails.push(&tails[longest] & holders.of(item));
    }
    tails.reverse();
    tails
}

/// Deals the items of one itemset to the two sides, from the first to the last.
struct Splitter<'a> {
    items: &'a [Item],
    tails: &'a [RoaringBitmap],
    holders: &'a Holders<'a>,
    min_confidence: f64,
    max_rhs: usize,
    lhs: Vec<Item>,
    rhs: Vec<Item>,
}

impl Splitter<'_> {
    /// Tries each item from `first` on as the next of the right side. `left` and `right` are the
    /// baskets that hold what the sides were dealt so far.
    fn move_right(
        &mut self,
        first: usize,
        left: &RoaringBitmap,
        right: &RoaringBitmap,
        emitter: &mut Emitter<'_, usize, Patterns>,
    ) -> Result<(), Halt> {
        if self.rhs.len() == self.max_rhs || self.tails[0].is_empty() {
            return Ok(());
        }
        emitter.check()?;
        let (both, rows) = (self.tails[0].len() as u32, self.tails[self.items.len()].len() as u32);
        let (dealt, mut left) = (self.lhs.len(), left.clone());
        for (at, &item) in self.items.iter().enumerate().skip(first) {
            let lhs = left.intersection_len(&self.tails[at + 1]) as u32;
            // Moving more items to the right can only lower the confidence.
            if f64::from(both) / f64::from(lhs) >= self.min_confidence {
                let right = right & self.holders.of(item);
                let counts = Counts { both, lhs, rhs: right.len() as u32, rows };
                self.rhs.push(item);
                let lhs = [&self.lhs, &self.items[at + 1..]].concat();
                emitter
                    .push(&Pattern { lhs: &lhs, rhs: &self.rhs, counts, evidence: None }.into())?;
                self.move_right(at + 1, &left, &right, emitter)?;
                self.rhs.pop();
            }
            self.lhs.push(item);
            left &= self.holders.of(item);
        }
        self.lhs.truncate(dealt);
        Ok(())
    }
}
