//! Prints the ten rules with the highest lift in a file, and how many rules chance alone gives.
//!
//! `cargo run --release -p cooccur --example top_rules bench-data/orders.csv`

use std::error::Error;

use cooccur::message::printable;
use cooccur::read::{ReadOptions, Source};
use cooccur::{Column, Context, Search, Sort};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a file of baskets")?;
    let context = Context::default().on_note(|note| eprintln!("{}", printable(&note.text())));
    let data = cooccur::load(&Source::new(path), &ReadOptions::default(), &context)?;

    let mut search = Search::mine().rules();
    search.check = true;
    search.selection.one_per_itemset = true;
    search.selection.sort = Some(Sort::by(Column::LIFT));
    search.selection.top = Some(10);
    let rules = search.run(&data.transactions, &context)?;
    print!("{rules}");
    rules.chance.inspect(|chance| println!("{chance}"));
    Ok(())
}
