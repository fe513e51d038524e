//! The list of products.

use cooccur_transactions::Item;

use super::cell::{Cell, Format};
use super::list::{Columns, List};
use super::room::Room;
use super::{Kept, Report};
use crate::text::counted;

/// What all results say of one item, whether the page holds them or not.
#[derive(Clone, Default)]
struct Tally {
    sales: f64,
    bundles: u32,
    /// The rules with the item on the left, and on the right.
    rules: [u32; 2],
    /// The other item of its first rule of two.
    companion: Option<Item>,
}

/// It must come after the other lists, as it has a row for each item that they name.
pub(super) fn list(report: &Report<'_>, room: &mut Room<'_>) -> List {
    let (baskets, words) = (report.baskets, report.words());
    let (tallies, counts) = (tallies(report), baskets.item_counts());
    let items = 0..counts.len() as Item;
    let is_held = Vec::from_iter(items.clone().map(|item| room.holds(item)));
    let names = Room::new(baskets.dictionary());
    let of = |item: &Item| &tallies[*item as usize];

    let mut columns = Columns::<Item>::new(words);
    columns.add(["item", "Product", ""], Format::Items, |&item| Cell::Items(vec![item]));
    if baskets.dictionary().has_names() {
        let code = |&item: &Item| Cell::Text(names.code(item).unwrap_or_default());
        columns.add(["code", "Code", ""], Format::Text, code).shown = false;
    }
    let companion = |item: &Item| {
        Cell::Items(of(item).companion.into_iter().filter(|&it| is_held[it as usize]).collect())
    };
    columns.add(["companion", "Best companion", ""], Format::Items, companion);
    columns.add(["count", "Baskets", ""], Format::Whole, |&item| counts[item as usize].into());
    if baskets.facts().values.is_some() {
        columns.add(["sales", "Sales", ""], Format::Whole, |item| Cell::rounded(of(item).sales));
    }
    if report.bundles.is_some() {
        columns.add(["bundles", "Bundles", ""], Format::Whole, |item| of(item).bundles.into());
    }
    let rules = |item: &Item| of(item).rules.iter().sum::<u32>().into();
    columns.add(["rules", "Rules", ""], Format::Whole, rules);
    columns.add_unseen(["rhs", "Rules that lead to it"], |item| of(item).rules[1].into());

    let (held, others): (Vec<Item>, Vec<Item>) = items.partition(|&it| is_held[it as usize]);
    let rows = held.iter().chain(&others).map(|item| columns.row(*item as usize, item));
    let rows = room.admit_last(rows);
    let most_left_out = others.get(rows.len() - held.len()).map_or(0, |&it| counts[it as usize]);
    let choice = format!(
        "those in its other lists, and all that are in more than {}",
        counted(most_left_out, &words.say("basket"))
    );
    let list = List {
        tab: words.say("Products"),
        title: words.say("Products"),
        intro: words.say("The most common come first. Pick a product to see all about it."),
        ..columns.list(["products", "product"], rows)
    };
    list.accounting_for((Kept::from(counts), counts.len()), &choice)
}

fn tallies(report: &Report<'_>) -> Vec<Tally> {
    let baskets = report.baskets;
    let mut tallies = vec![Tally::default(); baskets.dictionary().len()];
    let lines = baskets.rows().values().iter().zip(baskets.facts().values.iter().flatten());
    lines.for_each(|(&item, value)| tallies[item as usize].sales += value);
    let members = report.bundles.iter().flat_map(|bundles| bundles.results.items().values());
    members.for_each(|&item| tallies[item as usize].bundles += 1);
    for rule in report.rules.results.iter() {
        for (side, items) in [rule.lhs, rule.rhs].into_iter().enumerate() {
            items.iter().for_each(|&item| tallies[item as usize].rules[side] += 1);
        }
        if let (&[a], &[b]) = (rule.lhs, rule.rhs) {
            tallies[a as usize].companion.get_or_insert(b);
            tallies[b as usize].companion.get_or_insert(a);
        }
    }
    tallies
}
