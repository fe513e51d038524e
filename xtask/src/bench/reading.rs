//! Reading each layout, and a long table against pandas.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::{Context, Result};
use cooccur_patterns::Control;
use cooccur_synth::Recipe;
use cooccur_transactions::Transactions;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Bench;
use super::program::{Program, Trial};
use super::race::{Entrant, race};

const JOB: &str = "read";

type Writer = fn(&mut dyn Write) -> Result<()>;

const LAYOUTS: [(&str, &str, Writer); 5] = [
    ("baskets of numbers", "numbers.dat", |out| lines(out, "", " ")),
    ("baskets of names", "names.csv", |out| lines(out, "product number ", ",")),
    ("long, 30M unsorted rows", "long.csv", long),
    ("0/1 matrix", "matrix.csv", |out| table(out, 200, &["0", "0", "0", "0", "0", "0", "0", "1"])),
    ("categorical", "table.csv", |out| table(out, 30, &["red", "green", "blue", "yellow"])),
];

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    for (data, name, write) in LAYOUTS {
        if !bench.wants(JOB, data) {
            continue;
        }
        let path = bench.inputs.path(name);
        let mut file = BufWriter::new(File::create(&path)?);
        write(&mut file)?;
        let bytes = file.into_inner()?.metadata()?.len();

        let ours = Entrant::ours(&bench.ours("describe --to json", &path), baskets)?;
        let pandas = (name == "long.csv").then(|| Program::in_python("pandas", "reading.py"));
        let peer =
            pandas.flatten().map(|script| Entrant::script(&script.arg(&path))).transpose()?;
        let mut row = race(JOB, data, ours, Vec::from_iter(peer))?;
        let megabytes = bytes as f64 / 1e6;
        row.note =
            format!("{megabytes:.0} MB at {:.0} MB/s", megabytes / row.on_two_threads().seconds);
        bench.table.add(&row);
        std::fs::remove_file(path)?;
    }
    bench.table.sum_up(JOB);
    Ok(())
}

fn baskets(trial: &Trial) -> Result<u64> {
    described(trial, "baskets")
}

/// One of the figures that `describe --to json` gave.
pub(super) fn described(trial: &Trial, key: &str) -> Result<u64> {
    let description: serde_json::Value = serde_json::from_str(&trial.head)?;
    description[key].as_u64().with_context(|| format!("no {key} in the description"))
}

fn generate(baskets: u32) -> Result<Transactions> {
    Ok(Recipe { baskets, ..crate::data::recipe("tall")? }.generate(1, &Control::new())?.baskets)
}

fn lines(out: &mut dyn Write, prefix: &str, separator: &str) -> Result<()> {
    for basket in generate(1_000_000)?.rows().iter() {
        let mut labels: Vec<String> = basket.iter().map(|item| format!("{prefix}{item}")).collect();
        labels.sort_unstable();
        writeln!(out, "{}", labels.join(separator))?;
    }
    Ok(())
}

fn long(out: &mut dyn Write) -> Result<()> {
    let baskets = generate(3_000_000)?;
    let orders = (1_000_000_u32..).zip(baskets.rows().iter());
    let mut sales: Vec<(u32, u32)> =
        orders.flat_map(|(order, items)| items.iter().map(move |&item| (order, item))).collect();
    sales.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    writeln!(out, "order_id,product")?;
    Ok(sales.iter().try_for_each(|(order, item)| writeln!(out, "{order},product {item}"))?)
}

fn table(out: &mut dyn Write, columns: usize, values: &[&str]) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let header: Vec<String> = (0..columns).map(|column| format!("column {column}")).collect();
    writeln!(out, "{}", header.join(","))?;
    for _ in 0..300_000 {
        let cells: Vec<&str> =
            header.iter().map(|_| values[rng.random_range(..values.len())]).collect();
        writeln!(out, "{}", cells.join(","))?;
    }
    Ok(())
}
