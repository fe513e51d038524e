//! The rules, and which of them a page holds.

use cooccur_patterns::{Column, Pattern, Patterns};

use super::Report;
use super::cell::{Cell, Format};
use super::list::{Columns, List};
use super::room::{FOR_RULES, Room};
use crate::text::grouped;

/// So many rules from the front are held before any product gets its turn.
const FIRST: usize = 5_000;
/// A product gets so many rules of two items for each longer one, since those name its companions.
const PAIRS_PER_LONGER_RULE: u32 = 4;

pub(super) fn list(report: &Report<'_>, room: &mut Room<'_>) -> List {
    let (rules, words) = (report.rules.results, report.words());
    let mut columns = Columns::<Pattern<'_>>::new(words);
    columns.add(["lhs", "Baskets with", ""], Format::Items, |it| Cell::Items(it.lhs.into()));
    columns.add(["rhs", "Also hold", ""], Format::Items, |it| Cell::Items(it.rhs.into()));
    let how_often = ["confidence", "How often", "of those baskets"];
    columns.add(how_often, Format::Share, |it| Cell::rounded(it.counts.confidence()));
    add_figures(&mut columns, rules);
    if rules.schema().has_value {
        let value = |it: &Pattern<'_>| Cell::rounded(Column::Value.number(it));
        columns.add(["value", "Sales beyond chance", ""], Format::Whole, value);
    }
    for &column in report.rule_columns {
        if !matches!(column.name(), "lhs" | "rhs") && !columns.has(column.name()) {
            let value = move |it: &Pattern<'_>| Cell::rounded(column.number(it));
            let heading = columns.add([column.name(), "", ""], Format::Number, value);
            heading.title = super::words::title_of(column);
        }
    }

    let rows = by_turn(rules).into_iter().map(|place| columns.row(place, &rules.get(place)));
    let rows = room.admit(rows, FOR_RULES);
    let choice = match rows.len() {
        ..=FIRST => "the first".into(),
        _ => format!("the first {}, and the best of each {}", grouped(FIRST), words.say("product")),
    };
    let list = List {
        tab: "Rules".into(),
        title: "Rules".into(),
        intro: words.say(
            "A rule says that baskets with one thing tend to hold another. Search for a product \
             to see what leads to it, and what it leads to.",
        ),
        ..columns.list(["rules", "rule"], rows)
    };
    list.accounting_for((report.rules, rules.len()), &choice)
}

/// The headings of a product's companions. The script makes their rows from the rules.
pub(super) fn companions(report: &Report<'_>) -> List {
    let mut columns = Columns::<Pattern<'_>>::new(report.words());
    let none = |_: &Pattern<'_>| Cell::Items(Vec::new());
    columns.add(["companion", "Companion", ""], Format::Items, none);
    columns.add(["from", "Of this product’s baskets", "hold the companion"], Format::Share, none);
    columns.add(["to", "Of the companion’s baskets", "hold this product"], Format::Share, none);
    add_figures(&mut columns, report.rules.results);
    let title = report.words().say("Bought with it");
    List { title, ..columns.list(["companions", "companion"], Vec::new()) }
}

/// Adds the columns that do not depend on a rule's direction.
fn add_figures(columns: &mut Columns<'_, Pattern<'_>>, rules: &Patterns) {
    columns.add(["count", "Baskets", "with both"], Format::Whole, |it| it.count().into());
    if rules.schema().has_customers {
        let customers = |it: &Pattern<'_>| Cell::Number(Column::Customers.number(it));
        columns.add(["customers", "Customers", "who bought both"], Format::Whole, customers);
    }
    let (column, hint) = match rules.schema().has_evidence {
        true => (Column::Ratio, "times chance"),
        false => (Column::LIFT, "times the usual"),
    };
    let strength = move |it: &Pattern<'_>| Cell::rounded(column.number(it));
    columns.add([column.name(), "Strength", hint], Format::Times, strength);
}

/// The places of all rules, in the order in which they get room: the first ones, then each
/// product's best on either side, then its second best, and so on.
fn by_turn(rules: &Patterns) -> Vec<usize> {
    // For each item, its rules so far: by side, and by whether they are pairs.
    let mut earlier = vec![[[0_u32; 2]; 2]; rules.schema().dictionary.len()];
    let turn = |(place, rule): (usize, Pattern<'_>)| {
        let (is_pair, mut turn) = (rule.length() == 2, u32::MAX);
        for (side, items) in [rule.lhs, rule.rhs].into_iter().enumerate() {
            for &item in items {
                let count = &mut earlier[item as usize][side][usize::from(is_pair)];
                *count += 1;
                turn = turn.min(*count);
            }
        }
        match place {
            ..FIRST => 0,
            _ if is_pair => turn,
            _ => turn.saturating_mul(PAIRS_PER_LONGER_RULE),
        }
    };
    let turns = Vec::from_iter(rules.iter().enumerate().map(turn));
    let mut places = Vec::from_iter(0..rules.len());
    places.sort_by_key(|&place| turns[place]);
    places
}
