//! Names, levels and money, each against a plain `mine` of the same sales.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::Bench;
use super::nb::rows;
use super::race::{Entrant, race};

const GENERATED_BASKETS: usize = 300_000;

/// Times Complete Journey's `orders` and `products`, or else a large year of the sample grocer.
pub(super) fn run(bench: &mut Bench, files: Option<[&Path; 2]>) -> Result<()> {
    let generated = ["grocer.csv", "grocer-products.csv"].map(|name| bench.inputs.path(name));
    let ([sales, products], [name, category, money]) = match files {
        Some(files) => (files, ["product_type", "product_category", "--value-col sales_value"]),
        None => {
            let texts = crate::samples::grocer::texts(1, Some(GENERATED_BASKETS))?;
            generated.iter().zip(texts).try_for_each(|(path, text)| fs::write(path, text))?;
            (generated.each_ref().map(|it| &**it), ["name", "category", "--price-col price"])
        }
    };
    let best = format!("--name-col {name} --across {category} {money} --sort value");
    let cases = [
        ("names", format!("--name-col {name}")),
        ("level", format!("--level {category}")),
        ("across", format!("--across {category}")),
        ("value", format!("{money} --sort value")),
        ("best pairs across", format!("{best} --max-len 2 --top 20")),
    ];
    let data = sales.file_stem().unwrap_or_default().to_string_lossy();
    for (job, options) in cases {
        if bench.wants(job, &data) {
            let plain = bench.ours("mine", sales);
            let program = plain.clone().words(&options).arg("--products").arg(products);
            let mut yardstick = Entrant::process(plain.words("--threads 2"), rows)?;
            (yardstick.name, yardstick.results) = ("plain mine".into(), None);
            bench.table.add(&race(job, &data, Entrant::ours(&program, rows)?, vec![yardstick])?);
        }
    }
    bench.table.sum_up("products");
    Ok(())
}
