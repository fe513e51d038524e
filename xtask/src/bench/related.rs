//! Related items in each of their forms, with our own `mine` on the same file as the yardstick.

use std::path::Path;

use anyhow::Result;

use super::Bench;
use super::inputs::Input;
use super::nb::rows;
use super::race::{Entrant, race};

const PUBLIC: [&str; 3] = ["retail", "online_retail", "BMS-WebView-2"];

pub(super) fn run(bench: &mut Bench, orders: Option<&Path>) -> Result<()> {
    let mut inputs = vec![bench.inputs.generated("skewed", None)?];
    for name in PUBLIC {
        inputs.extend(bench.inputs.given(name)?);
    }
    inputs.extend(orders.map(|path| Input { name: "order lines".into(), path: path.into() }));

    for words in ["related", "related --evaluate", "related --for"] {
        let job = format!("`{words}`");
        for Input { name, path } in &inputs {
            if !bench.wants(&job, name) {
                continue;
            }
            // The lists are for all of the file's own baskets.
            let mut ours = bench.ours(words, path);
            if words.ends_with("--for") {
                ours = ours.arg(path);
            }
            let mine = Entrant::process(bench.ours("mine --threads 2", path), rows)?;
            let mut yardstick = vec![mine];
            (yardstick[0].name, yardstick[0].results) = ("`mine`".into(), None);
            bench.table.add(&race(&job, name, Entrant::ours(&ours, rows)?, yardstick)?);
        }
        bench.table.sum_up(&job);
    }
    Ok(())
}
