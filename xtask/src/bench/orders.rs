//! From typed order lines to baskets, against the group-by of DuckDB and of polars.

use std::path::Path;

use anyhow::Result;

use super::Bench;
use super::program::Program;
use super::race::{Entrant, race};

const SCRIPT: &str = "orders.py";
/// Each form of the lines, and the peer for it.
const FORMS: [(&str, &str); 3] =
    [("parquet", "duckdb"), ("polars", "polars"), ("pandas", "polars")];

/// Times the Parquet `file`, or else a generated one.
pub(super) fn run(bench: &mut Bench, file: Option<&Path>) -> Result<()> {
    let (Some(ours), Some(maker)) =
        ["cooccur", "polars"].map(|it| Program::in_python(it, SCRIPT)).into()
    else {
        return Ok(());
    };
    let path = file.map_or_else(|| bench.inputs.path("generated-orders.parquet"), Path::to_owned);
    if file.is_none() {
        maker.arg("make").arg(&path).time()?;
    }
    let name = path.file_stem().unwrap_or_default().display();
    for ((form, peer), is_told) in FORMS.into_iter().flat_map(|form| [(form, true), (form, false)])
    {
        let (job, data) = (
            format!("orders from {form}"),
            format!("{name}, {}", if is_told { "two columns" } else { "unaided" }),
        );
        if !bench.wants(&job, &data) {
            continue;
        }
        let call = |script: Program, tool: &str| {
            script.arg(tool).arg(form).arg(&path).arg(if is_told { "told" } else { "unaided" })
        };
        let ours = ["1", "2"]
            .map(|it| Entrant::script(&call(ours.clone(), "cooccur").env("RAYON_NUM_THREADS", it)));
        let mut peer = Program::in_python(peer, SCRIPT)
            .map(|it| Entrant::script(&call(it, peer)))
            .transpose()?;
        // Unaided, we also sum quantities, and so drop baskets of returns.
        peer.iter_mut().for_each(|peer| peer.results = peer.results.filter(|_| is_told));
        let row =
            race(&job, &data, ours.into_iter().collect::<Result<_>>()?, Vec::from_iter(peer))?;
        bench.table.add(&row);
    }
    bench.table.sum_up("orders");
    Ok(())
}
