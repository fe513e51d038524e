//! Mining categories in place of products, and across them.

use cooccur_message::{Message, counted, listed, message, quoted, setting};
use cooccur_transactions::{Dictionary, Factor, Facts, Item, Transactions};
use hashbrown::HashMap;

use crate::Problem;

/// `baskets` with each item replaced by its value at the level called `name`. One that has no value
/// stays as it is.
pub(crate) fn raise(
    baskets: &Transactions,
    name: &str,
    notices: &mut Vec<Message>,
) -> Transactions {
    let (facts, labels) = (baskets.facts(), baskets.dictionary().labels());
    let level = facts.levels.iter().find(|it| it.name() == name).expect("the level was joined");
    let mut categories: Dictionary = level.labels().iter().collect();
    let raised = |(item, label): (usize, &str)| match level.codes()[item] {
        // Categories may be numbered as products are.
        Factor::MISSING if categories.item(label).is_some() => {
            categories.intern(&format!("{label} (no {name})"))
        }
        Factor::MISSING => categories.intern(label),
        code => code,
    };
    let raised = Vec::from_iter(labels.iter().enumerate().map(raised));
    notices.extend(without_value(baskets, level, "Such an item stands for itself."));

    let all = Vec::from_iter(0..baskets.len());
    let mut copy = baskets.derived(&all, &categories, |item| Some(raised[item as usize]));
    let number = |&it: &Item| copy.dictionary().item(categories.label(it)).expect("it occurs");
    let members = Members {
        categories: raised.iter().map(number).collect(),
        counts: baskets.item_counts(),
        len: copy.dictionary().len(),
    };
    // The names of products are none of their categories, but a category's own name is.
    let names = facts.names.as_ref().map(|names| members.usual(names));
    if names.as_ref().is_some_and(|(_, mixed)| !mixed.is_empty()) {
        notices.push(message!(
            "{} has no effect, as the names differ within a {}.",
            setting("name_col"),
            quoted(name)
        ));
    }
    let across = facts.across.as_ref().map(|across| members.usual(across));
    if let Some((across, mixed)) = across.as_ref().filter(|(_, mixed)| !mixed.is_empty()) {
        notices.push(message!(
            "{} has several values for {}: {}. That of most sales counts.",
            quoted(across.name()),
            counted(mixed.len(), "item"),
            listed(&Vec::from_iter(mixed.iter().map(|&it| copy.dictionary().label(it))), 5)
        ));
    }
    // A level that is mined promises that its item is in every basket of its members.
    let is_mined = |it: &Factor| {
        facts.columns.iter().any(|all| all.labels().iter().any(|own| own == it.name()))
    };
    let levels = facts.levels.iter().map(|level| members.usual(level));
    let facts = Facts {
        names: names.filter(|(_, mixed)| mixed.is_empty()).map(|(names, _)| names),
        levels: levels
            .filter(|(it, mixed)| mixed.is_empty() || !is_mined(it))
            .map(|it| it.0)
            .collect(),
        across: across.map(|(across, _)| across),
        ..copy.take_facts()
    };
    copy.with_facts(facts)
}

/// The products of each category.
struct Members<'a> {
    /// For each product, its category and its baskets.
    categories: Vec<Item>,
    counts: &'a [u32],
    /// The number of categories.
    len: usize,
}

impl Members<'_> {
    /// For each category, the value of `factor` with the most sales; and those that have several.
    fn usual(&self, factor: &Factor) -> (Factor, Vec<Item>) {
        let mut sales: HashMap<(Item, u32), u64> = HashMap::new();
        for ((&category, &count), &value) in
            self.categories.iter().zip(self.counts).zip(factor.codes())
        {
            if value != Factor::MISSING {
                *sales.entry((category, value)).or_default() += u64::from(count);
            }
        }
        let (mut best, mut mixed) = (vec![None; self.len], Vec::new());
        for ((category, value), sales) in sales {
            let best = &mut best[category as usize];
            mixed.extend(best.map(|_| category));
            *best = Some((sales, value)).max(*best);
        }
        mixed.sort_unstable();
        mixed.dedup();
        let codes = best.into_iter().map(|it| it.map_or(Factor::MISSING, |(_, value)| value));
        (Factor::from_codes(factor.name(), factor.labels(), codes.collect()), mixed)
    }
}

/// Fails if no result could span the level that `baskets` ask for, and tells of items outside it.
pub(crate) fn check_across(baskets: &Transactions) -> Result<Option<Message>, Problem> {
    let Some(level) = &baskets.facts().across else { return Ok(None) };
    if level.labels().len() < 2 {
        let (across, values) =
            (setting("across").text(level.name()), counted(level.labels().len(), "value"));
        return Err(
            message!("no result can meet {}, as the items have {} there", across, values).into()
        );
    }
    Ok(without_value(baskets, level, "Such an item does not count as another category."))
}

/// The notice of the products that have no value at a `level`, with its `effect`.
fn without_value(baskets: &Transactions, level: &Factor, effect: &str) -> Option<Message> {
    let columns = baskets.facts().columns.as_ref();
    let lacks = |&(item, _): &(usize, &str)| {
        level.get(item).is_none() && columns.is_none_or(|it| it.get(item).is_none())
    };
    let items = baskets.dictionary().labels().iter().enumerate().filter(lacks);
    let items = Vec::from_iter(items.map(|(_, label)| label));
    (!items.is_empty()).then(|| {
        let (count, named) = (counted(items.len(), "item"), listed(&items, 5));
        message!("{} is missing for {}: {}. {}", quoted(level.name()), count, named, effect)
    })
}
