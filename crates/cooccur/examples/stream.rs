//! Streams the closed itemsets of generated baskets to standard output, without holding them.
//!
//! `cargo run --release -p cooccur --example stream`

use cooccur::synth::Recipe;
use cooccur::write::{Format, Writer};
use cooccur::{Context, Search};

fn main() -> cooccur::Result<()> {
    let context = Context::default();
    let baskets = cooccur::generate(&Recipe::default(), 1, &context)?.baskets;

    let mut search = Search::eclat();
    search.method.closed = true;
    search.selection.min_support = Some(0.001);
    let plan = search.plan(&baskets, &context)?;

    let mut writer = Writer::new(plan.view(), Format::Jsonl, std::io::stdout())?;
    let written = plan.stream(&mut writer)?;
    writer.finish()?;
    eprintln!("{written} closed itemsets");
    Ok(())
}
