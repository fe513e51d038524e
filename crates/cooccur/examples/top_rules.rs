//! Prints the ten rules with the highest lift in a file, and how many rules chance alone gives.
//!
//! `cargo run --release -p cooccur --example top_rules bench-data/orders.csv`

use std::error::Error;

use cooccur::read::{ReadOptions, Source};
use cooccur::text::printable;
use cooccur::{Column, Context, Search, Selection, ShuffleCheck, Sort};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a file of baskets")?;
    let context = Context::default().on_note(|note| eprintln!("{}", printable(&note.text())));
    let data = cooccur::load(&Source::new(path), &ReadOptions::default(), &context)?;

    let selection = Selection {
        one_per_itemset: true,
        sort: Some(Sort::by(Column::LIFT)),
        top: Some(10),
        ..Selection::default()
    };
    let search = Search { selection, ..Search::mine().rules() };
    let plan = search.plan(&data.transactions, &context)?;
    let rules = plan.collect()?;
    for rule in rules.iter() {
        let [lhs, rhs] = [rule.lhs, rule.rhs].map(|side| rules.labels(side));
        println!("{:6.1}  {lhs:?} => {rhs:?}", rule.counts.lift());
    }
    println!("{}", plan.chance(rules.len() as u128, ShuffleCheck::default())?);
    Ok(())
}
