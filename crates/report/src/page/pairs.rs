//! Pairs that keep apart, and pairs that differ between groups.

use cooccur_patterns::{Column, Pattern, Patterns};
use cooccur_transactions::Item;

use super::cell::{Cell, Format};
use super::list::{Columns, List};
use super::room::{FOR_PAIRS, Room};
use super::words::clipped;
use super::{Kept, Report};

/// The pairs whose association differs between groups of baskets.
#[derive(Clone, Copy, Debug)]
pub struct Comparison<'a> {
    /// What makes the groups, such as `store`.
    pub by: &'a str,
    /// The pairs.
    pub pairs: Kept<'a, [DifferingPair<'a>]>,
}

/// A pair that is more strongly associated in one group than in the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DifferingPair<'a> {
    /// The two items.
    pub items: [Item; 2],
    /// The group in which it is strongest.
    pub group: &'a str,
    /// The baskets of that group with both items.
    pub count: u32,
    /// That count over the one that chance gives.
    pub ratio: f64,
    /// The same ratio in all other groups together.
    pub rest_ratio: f64,
    /// The group in which it is weakest, and the ratio there.
    pub weakest: (&'a str, f64),
}

pub(super) fn apart(report: &Report<'_>, kept: Kept<'_, Patterns>, room: &mut Room<'_>) -> List {
    let words = report.words();
    let mut columns = Columns::<Pattern<'_>>::new(words);
    add_pair(&mut columns, |pair| [pair.lhs[0], pair.lhs[1]]);
    columns.add(["count", "Baskets", "with both"], Format::Whole, |it| it.count().into());
    let expected = |it: &Pattern<'_>| Cell::rounded(Column::Expected.number(it));
    columns.add(["expected", "Expected", "by chance"], Format::Whole, expected);
    let ratio = |it: &Pattern<'_>| Cell::rounded(Column::Ratio.number(it));
    columns.add(["ratio", "Together", "times chance"], Format::Times, ratio);

    let rows = kept.results.iter().enumerate().map(|(place, pair)| columns.row(place, &pair));
    let rows = room.admit(rows, FOR_PAIRS);
    let (title, intro) = match report.has_returning_customers() {
        true => (
            "Substitutes",
            "The same customers buy both products of such a pair, but seldom in one basket. One \
             may stand in for the other.",
        ),
        false => (
            "Kept apart",
            "Such a pair is in one basket less often than chance would have it. One product may \
             stand in for the other, or the two may appeal to different people.",
        ),
    };
    let timing = match &report.baskets.facts().periods {
        Some(periods) if !periods.labels().is_empty() => {
            "Pairs that merely sell at different times are left out."
        }
        _ => "As no dates are known, they may also have sold at different times.",
    };
    let intro = format!("{} {timing}", words.say(intro));
    let (tab, title) = (title.into(), title.into());
    let list = List { tab, title, intro, ..columns.list(["apart", "pair"], rows) };
    list.accounting_for((kept, kept.results.len()), "the clearest")
}

pub(super) fn differences(report: &Report<'_>, found: Comparison<'_>, room: &mut Room<'_>) -> List {
    let (words, by) = (report.words(), clipped(found.by, 60));
    let mut columns = Columns::<DifferingPair<'_>>::new(words);
    add_pair(&mut columns, |pair| pair.items);
    let group = |it: &DifferingPair<'_>| Cell::Text(clipped(it.group, 60));
    columns.add(["group", "Strongest in", ""], Format::Text, group);
    columns.add(["count", "Baskets", "with both, there"], Format::Whole, |it| it.count.into());
    columns.add(["ratio", "There", "times chance"], Format::Times, |it| Cell::rounded(it.ratio));
    let elsewhere = |it: &DifferingPair<'_>| Cell::rounded(it.rest_ratio);
    columns.add(["rest_ratio", "Elsewhere", "times chance"], Format::Times, elsewhere);

    let pairs = found.pairs.results;
    // Of two groups, the weakest is all of elsewhere.
    if pairs.iter().any(|pair| pair.weakest.1 != pair.rest_ratio) {
        let weakest = |it: &DifferingPair<'_>| Cell::Text(clipped(it.weakest.0, 60));
        columns.add(["weakest", "Weakest in", ""], Format::Text, weakest);
        let ratio = |it: &DifferingPair<'_>| Cell::rounded(it.weakest.1);
        columns.add(["weakest_ratio", "At its weakest", "times chance"], Format::Times, ratio);
    }
    let rows = pairs.iter().enumerate().map(|(place, pair)| columns.row(place, pair));
    let rows = room.admit(rows, FOR_PAIRS);
    let list = List {
        tab: "What differs".into(),
        title: format!("What differs by {by}"),
        intro: words.say(
            "These pairs go together more strongly in one group of baskets than in the others. A \
             product that is merely more common there does not count.",
        ),
        ..columns.list(["differences", "pair"], rows)
    };
    list.accounting_for((found.pairs, pairs.len()), "the clearest")
}

fn add_pair<'a, T: 'a>(columns: &mut Columns<'a, T>, items: fn(&T) -> [Item; 2]) {
    for (at, heading) in [["first", "Product", ""], ["second", "And", ""]].into_iter().enumerate() {
        columns.add(heading, Format::Items, move |pair| Cell::Items(vec![items(pair)[at]]));
    }
}
