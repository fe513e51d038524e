//! What each option does.

use cooccur_input::{Layout, Separator};

use super::{csv_with, ids, shown, strings};

const SALES: &str =
    "store,no,what,n,day\nn,1,tea,1,Mon\nn,1,jam,0,Mon\ns,1,tea,2,Tue\ns,2,NA,1,Tue\n";

#[test]
fn columns_are_given_by_name_or_position() {
    let loaded = csv_with(SALES, |options| {
        options.basket_col = strings(["STORE", "2"]);
        options.item_col = strings(["what", "day"]);
        options.quantity_col = Some("n".into());
        options.file.missing = strings(["NA"]);
    });
    assert_eq!(ids(loaded.as_ref().unwrap()), ["n/1", "s/1"]);
    assert_eq!(shown(loaded), "day=Mon+tea / day=Tue+tea");
}

#[test]
fn an_unknown_column_is_met_with_the_known_ones() {
    assert_eq!(
        shown(csv_with(SALES, |options| options.item_col = strings(["item"]))),
        "data.csv: item_col=\"item\" matches none of \"store\", \"no\", \"what\", \"n\", \"day\""
    );
}

#[test]
fn a_layout_settles_a_file_without_a_header() {
    let read = |text, layout, key: &[&str]| {
        shown(csv_with(text, |options| {
            (options.layout, options.file.header) = (Some(layout), Some(false));
            options.basket_col = key.iter().map(|&column| column.into()).collect();
        }))
    };
    let pairs = "1,tea\n1,jam\n2,tea\n";
    assert_eq!(read(pairs, Layout::Long, &[]), "jam+tea / tea");
    assert_eq!(read(pairs, Layout::Baskets, &[]), "1+tea / 1+jam / 2+tea");
    assert_eq!(read(pairs, Layout::Categorical, &[]), "1=1+2=tea / 1=1+2=jam / 1=2+2=tea");
    assert_eq!(read("T1,tea,jam\nT2,tea\n", Layout::Baskets, &["1"]), "jam+tea / tea");
    assert_eq!(read("1,0,1\n0,1,1\n", Layout::Matrix, &[]), "1+3 / 2+3");
}

#[test]
fn separators_and_skipped_rows_can_be_given() {
    let text = "made on Monday\norder   item\n 1  \"green tea\"\n 1\tjam\n";
    let loaded = csv_with(text, |o| (o.file.sep, o.file.skip) = (Some(Separator::SPACE), Some(1)));
    assert_eq!(shown(loaded), "green tea+jam");
    let lists = |separator| {
        shown(csv_with("order,items\n1,a;b c\n2,a\n", |o| o.list_sep = Some(separator)))
    };
    assert_eq!([Separator::SPACE, Separator::NONE].map(lists), ["a;b+c / a", "a;b c / a"]);
}

#[test]
fn an_ignored_quantity_counts_returns() {
    let text = "order,item,qty\n1,tea,-1\n1,jam,1\n";
    assert_eq!(shown(csv_with(text, |o| o.ignore_col = strings(["qty"]))), "jam+tea");
}

#[test]
fn exclusions_come_before_the_size_limit() {
    let loaded = csv_with("bag\nbag,tea,jam\ntea,jam,oil\noil\n", |options| {
        (options.exclude, options.max_basket_size) = (strings(["bag", "TEA"]), Some(2));
    });
    let summary = loaded.as_ref().unwrap().summary.clone();
    let dropped = summary.dropped;
    assert_eq!(
        [dropped.excluded_items, dropped.emptied_baskets, dropped.oversized_baskets],
        [1; 3]
    );
    assert_eq!(summary.notices[0].to_string(), "exclude=\"TEA\" is not an item, but \"tea\" is.");
    assert_eq!(ids(loaded.as_ref().unwrap()), ["2", "4"]);
    assert_eq!(shown(loaded), "jam+tea / oil");
}
