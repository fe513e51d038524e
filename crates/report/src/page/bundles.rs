//! The bundles, as cards.

use askama::Template;
use cooccur_bundles::{Bundle, Bundles, Figures};
use cooccur_transactions::Item;

use super::cell::{Cell, Format};
use super::list::{Columns, List, Row};
use super::room::{FOR_BUNDLES, Room};
use super::{Kept, Report};
use crate::text;

/// A card shows so many members until it is opened, unless it has just one more.
const MEMBERS_AT_FIRST: usize = 5;

/// A bundle, and its sales if they are known.
struct Finding<'a>(Bundle<'a>, Option<f64>);

impl Finding<'_> {
    fn strength(&self) -> f64 {
        let figures = self.0.figures;
        if figures.is_understated() { figures.pair_ratio } else { figures.ratio() }
    }
}

pub(super) fn list(report: &Report<'_>, kept: Kept<'_, Bundles>, room: &mut Room<'_>) -> List {
    let (bundles, words) = (kept.results, report.words());
    let first = bundles.iter().next().map(|bundle| bundle.figures).unwrap_or_default();
    let mut columns = Columns::<Finding<'_>>::new(words);
    columns.add(["items", "Products", ""], Format::Items, |it| Cell::Items(it.0.items.into()));
    columns.add(["count", "Baskets", ""], Format::Whole, |it| it.0.figures.count.into());
    if first.customers.is_some() {
        let customers = |it: &Finding<'_>| it.0.figures.customers.unwrap_or(0).into();
        columns.add(["customers", "Customers", ""], Format::Whole, customers);
    }
    if !report.bundle_sales.is_empty() {
        let sales = |it: &Finding<'_>| Cell::rounded(it.1.unwrap_or(f64::NAN));
        columns.add(["sales", "Sales", ""], Format::Whole, sales);
    }
    if first.value.is_some() {
        let value = |it: &Finding<'_>| Cell::rounded(it.0.figures.value.unwrap_or(0.0));
        columns.add(["value", "Sales beyond chance", ""], Format::Whole, value);
    }
    columns.add(["ratio", "Strength", ""], Format::Times, |it| Cell::rounded(it.strength()));
    columns.add_unseen(["whole", "Baskets with all"], |it| it.0.figures.whole.into());
    columns.add_unseen(["expected", "Baskets by chance"], |it| it.0.figures.expected);

    let names = Room::new(bundles.dictionary());
    let rows = bundles.iter().enumerate().map(|(place, bundle)| {
        let finding = Finding(bundle, report.bundle_sales.get(place).copied());
        Row { card: Card::new(place, &finding, &names).to_string(), ..columns.row(place, &finding) }
    });
    let rows = room.admit(rows, FOR_BUNDLES);
    let list = List {
        tab: "Bundles".into(),
        title: "Bundles".into(),
        intro: "Each card is a set of products that people buy together, often in part. The bars \
                show how many of its baskets hold each product. The most important come first."
            .into(),
        ..columns.list(["bundles", "bundle"], rows)
    };
    list.accounting_for((kept, bundles.len()), "the most important")
}

struct Member {
    item: Item,
    name: String,
    /// Of the bundle's baskets.
    share: f64,
}

#[derive(Template)]
#[template(path = "bundle.html")]
struct Card {
    place: usize,
    members: Vec<Member>,
    /// The members that are folded away.
    others: Vec<Member>,
    figures: Figures,
    strength: String,
    sales: Option<f64>,
}

impl Card {
    fn new(place: usize, finding: &Finding<'_>, names: &Room<'_>) -> Self {
        let Bundle { items, member_counts, figures, .. } = finding.0;
        let member = |(at, &item): (usize, &Item)| {
            let count = member_counts.get(at).map_or(f64::NAN, |&count| count.into());
            Member { item, name: names.name(item), share: count / f64::from(figures.count) }
        };
        let mut members = Vec::from_iter(items.iter().enumerate().map(member));
        let is_long = members.len() > MEMBERS_AT_FIRST + 1;
        let others = members.split_off(if is_long { MEMBERS_AT_FIRST } else { members.len() });
        let strength = Format::Times.show(finding.strength());
        Self { place, members, others, figures, strength, sales: finding.1 }
    }
}
