//! `mine --avoid` and `compare`, beside plain `mine` on the same order lines.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use cooccur_patterns::Control;
use cooccur_synth::Shoppers;

use super::race::{Entrant, race};
use super::{Bench, nb};

const JOBS: &str = "substitutes and differences";

/// Times the order lines of The Complete Journey in `file`, and generated ones.
pub(super) fn run(bench: &mut Bench, file: Option<&Path>) -> Result<()> {
    let generated = ("generated shoppers", generate(bench)?, ["quarter", "month", "store"]);
    let dated = ["transaction_timestamp:quarter", "transaction_timestamp:month", "store_id"];
    let given = file.map(|file| ("the given orders", file.to_owned(), dated));
    for (data, path, columns) in given.into_iter().chain([generated]) {
        let comparisons = columns.map(|column| format!("compare --by {column}"));
        for words in ["mine --avoid".to_owned()].into_iter().chain(comparisons) {
            let job = format!("`{words}`");
            if !bench.wants(&job, data) {
                continue;
            }
            let mut plain = Entrant::process(bench.ours("mine --threads 2", &path), nb::rows)?;
            (plain.name, plain.results) = ("our `mine`".into(), None);
            let ours = Entrant::ours(&bench.ours(&words, &path), nb::rows)?;
            let mut row = race(&job, data, ours, vec![plain])?;
            let times = row.peer.as_ref().map(|it| row.on_two_threads().seconds / it.seconds);
            row.note = times.map(|it| format!("{it:.1} times `mine`")).unwrap_or_default();
            bench.table.add(&row);
        }
    }
    bench.table.sum_up(JOBS);
    Ok(())
}

/// Writes the order lines of loyal customers in 100 stores.
fn generate(bench: &Bench) -> Result<PathBuf> {
    let shoppers = Shoppers { customers: 3000, items: 20_000, ..Shoppers::default() };
    let baskets = shoppers.generate(200_000, 1, &Control::new())?;
    let customers = baskets.facts().customers.as_ref().expect("they were asked for").codes();
    let path = bench.inputs.path("shoppers.csv");
    let mut out = BufWriter::new(File::create(&path)?);
    writeln!(out, "order_id,customer_id,store,month,quarter,product_id")?;
    for (order, (items, customer)) in baskets.rows().iter().zip(customers).enumerate() {
        let (store, month) = (customer % 100, 12 * order / baskets.len());
        for item in items {
            writeln!(out, "{order},{customer},s{store},m{month},q{},{item}", month / 3)?;
        }
    }
    out.flush()?;
    Ok(path)
}
