//! Testing patterns on baskets that they were not mined from.

use cooccur_patterns::{Control, Evidence, Pattern, Patterns, Schema, Stopped};
use cooccur_stats::Discoveries;
use cooccur_transactions::{Item, Rows};
use rayon::prelude::*;

use crate::{Chance, Outcome};

const TESTS_PER_TASK: usize = 1 << 9;

impl Chance<'_> {
    /// The false discovery rate among the patterns that hold.
    pub const HOLD_OUT_RATE: f64 = 0.05;

    /// Tests patterns that were [measured on](Patterns::measured_on) this model's baskets, and gives
    /// each its expected count, its customers and its value if they are known, and whether it holds.
    ///
    /// A rule with one item on the right is the test of that item beside its left side. In any other
    /// pattern, each item is tested beside the rest, and the weakest test and the highest expected
    /// count stand. A pattern holds if it is in two baskets, of two customers if they are known,
    /// its excess is [marked](crate::Null::is_marked), and its p-value passes the
    /// Benjamini-Hochberg procedure among all the patterns.
    ///
    /// ```
    /// use cooccur_chance::{Chance, Control, Transactions};
    /// use cooccur_patterns::{Kind, Pattern, Patterns, Schema};
    ///
    /// let labels = std::sync::Arc::new(["gin", "tonic", "bread"].into_iter().collect());
    /// let mut claims = Patterns::new(Schema::new(Kind::Itemsets, labels));
    /// claims.push(Pattern::itemset(&[0, 1], 0, 0));
    /// claims.push(Pattern::itemset(&[0, 2], 0, 0));
    ///
    /// let later = Transactions::from_labels((0..90).map(|n| {
    ///     let drinks = [["gin", "tonic"], ["tea", "milk"], ["tea", "lemon"]][n % 3];
    ///     [drinks[0], drinks[1], ["bread", "rice"][n % 2]]
    /// }));
    /// let tested = Chance::of(&later).hold_out(&claims.measured_on(&later), &Control::new())?;
    /// assert!(tested.iter().map(|it| it.evidence.unwrap().holds).eq([true, false]));
    /// # Ok::<(), cooccur_chance::Stopped>(())
    /// ```
    pub fn hold_out(&self, measured: &Patterns, control: &Control) -> Result<Patterns, Stopped> {
        let outcomes = self.outcomes(measured, control)?;
        let is_repeated = |it: &Outcome| it.customers.unwrap_or(it.count) >= 2;
        let p_value = |it: &Outcome| if it.is_marked && is_repeated(it) { it.p_value } else { 1.0 };
        let mut p_values: Vec<f64> = outcomes.iter().flatten().map(p_value).collect();
        p_values.par_sort_unstable_by(f64::total_cmp);
        let found = Discoveries::new(&p_values, p_values.len() as f64, Self::HOLD_OUT_RATE);

        let has_customers = self.margins().baskets().facts().customers.is_some();
        let schema = Schema {
            has_evidence: true,
            has_customers,
            is_held_out: true,
            ..measured.schema().clone()
        };
        let tested = Patterns::gather(schema, measured.len(), |at| {
            let (pattern, outcome) = (measured.get(at), outcomes[at]);
            let evidence = Evidence {
                precision: f64::NAN,
                expected: outcome.map_or(0.0, |it| it.expected),
                customers: outcome.and_then(|it| it.customers).unwrap_or(0),
                holds: outcome
                    .zip(found.as_ref())
                    .is_some_and(|(it, found)| p_value(&it) <= found.threshold()),
                ..Evidence::default()
            };
            Pattern { evidence: Some(evidence), ..pattern }
        });
        tested.valued_in(self.margins().baskets(), control)
    }

    /// Each pattern's outcome, unless the baskets lack one of its items.
    fn outcomes(
        &self,
        measured: &Patterns,
        control: &Control,
    ) -> Result<Vec<Option<Outcome>>, Stopped> {
        let (tests, owners) = self.tests(measured);
        // Tests beside one itemset share most of their work.
        let mut order: Vec<usize> = (0..owners.len()).collect();
        order.par_sort_by_key(|&test| &tests[test]);
        control.begin("testing", order.len() as u64);
        // Built here, or else each thread would build its own.
        self.margins().baskets().index();
        let run = |beside: &mut crate::Beside<'_>, task: &[usize]| {
            control.advance(task.len() as u64);
            let one = |&test: &usize| {
                let (&item, itemset) = tests[test].split_last().expect("an item is tested");
                let count = measured.get(owners[test]).count();
                control.check().map(|()| (owners[test], beside.test_count(itemset, item, count)))
            };
            task.iter().map(one).collect::<Result<Vec<_>, _>>()
        };
        let tasks = order.par_chunks(TESTS_PER_TASK).map_init(|| self.beside(), run);

        let mut outcomes: Vec<Option<Outcome>> = vec![None; measured.len()];
        for (owner, next) in tasks.collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
            let weakest = outcomes[owner].get_or_insert(next);
            weakest.expected = weakest.expected.max(next.expected);
            weakest.p_value = weakest.p_value.max(next.p_value);
            weakest.is_marked &= next.is_marked;
        }
        Ok(outcomes)
    }

    /// Each test as an ascending itemset and then an item, and the pattern that it belongs to.
    fn tests(&self, measured: &Patterns) -> (Rows, Vec<usize>) {
        let known = self.margins().baskets().dictionary();
        let labels = measured.schema().dictionary.labels();
        let own: Vec<Option<Item>> = labels.iter().map(|label| known.item(label)).collect();
        let (mut tests, mut owners) = (Rows::default(), Vec::new());
        for (owner, pattern) in measured.iter().enumerate() {
            let items: Option<Vec<Item>> = pattern.items().map(|item| own[item as usize]).collect();
            let Some(mut items) = items.filter(|items| !items.is_empty()) else { continue };
            if let [a, b] = &mut items[..] {
                (*a, *b) = self.orient(*a, *b);
            }
            let last = items.len() - 1;
            for tested in if last == 1 || pattern.rhs.len() == 1 { last } else { 0 }..=last {
                let mut test = items.clone();
                test.swap(tested, last);
                test[..last].sort_unstable();
                tests.push(&test);
                owners.push(owner);
            }
        }
        (tests, owners)
    }
}
