//! Streams the closed itemsets of generated baskets to standard output, without holding them.
//!
//! `cargo run --release -p cooccur --example stream`

use cooccur::synth::Recipe;
use cooccur::write::{Format, Writer};
use cooccur::{Context, Eclat, Itemsets, Method, Search, View};

fn main() -> cooccur::Result<()> {
    let context = Context::default();
    let baskets = cooccur::generate(&Recipe::default(), 1, &context)?.baskets;

    let mut search = Search::eclat();
    search.method = Method::Eclat(Eclat { itemsets: Itemsets::Closed, ..Eclat::default() });
    search.selection.min_support = Some(0.001);
    let plan = search.plan(&baskets, &context)?;

    let mut writer = Writer::new(&View::new(plan.schema()), Format::Jsonl, std::io::stdout())?;
    let written = plan.stream(&mut writer)?;
    writer.finish()?;
    eprintln!("{written} closed itemsets");
    Ok(())
}
