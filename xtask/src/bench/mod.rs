//! `cargo xtask bench`: cooccur beside whichever peers are installed.

mod bundles;
mod dig;
mod eclat;
mod inputs;
mod interfaces;
mod nb;
mod orders;
mod pairs;
mod products;
mod program;
mod python;
mod race;
mod reading;
mod redescribe;
mod related;
mod scale;
mod scarf;
mod scoring;
mod table;
mod target;

use std::ffi::OsStr;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use self::inputs::Inputs;
use self::program::Program;
use self::table::Table;

#[derive(clap::Args)]
#[command(after_help = "Peers are looked for on PATH: Borgelt's eclat and fpgrowth, lcm, and \
    Rscript and python3 with their packages. COOCCUR_RSCRIPT and COOCCUR_PYTHON name others. Peak \
    memory needs GNU time.")]
pub(crate) struct Options {
    /// Run only these suites [default: all]
    suites: Vec<Suite>,
    /// Add the basket files in this folder and in those below it
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// A Parquet file of order lines with basket_id, product_id and quantity [default: generated]
    #[arg(long, value_name = "FILE")]
    orders: Option<PathBuf>,
    /// Complete Journey's product table, if those are its order lines [default: generated]
    #[arg(long, value_name = "FILE", requires = "orders")]
    products: Option<PathBuf>,
    /// Run only the cases whose job or data has this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Suite {
    /// Bundles against OPUS Miner, on time and on score; and ten times the baskets
    Bundles,
    /// Frequent, closed and maximal itemsets and rules, against Borgelt's programs and LCM
    Eclat,
    /// The paper's baseline against arulesNBMiner, and the default one against Borgelt's eclat
    Nb,
    /// Each layout, and a long table against pandas
    Reading,
    /// Order lines in Parquet and in frames, against the group-by of DuckDB and polars
    Orders,
    /// Substitutes and differences between groups, beside `mine` on the same file
    Pairs,
    /// Names, levels and money, against a plain `mine` of the same sales
    Products,
    /// Recommending, and dropping redundant rules
    Scoring,
    /// Related items in each of their forms, against our own `mine`
    Related,
    /// Combinatorial rules, against the same enumeration without pruning
    Scarf,
    /// Redescriptions, against Clired in the Python that COOCCUR_CLIRED_PYTHON names
    Redescribe,
    /// The installed Python package against pyfim, rusket and mlxtend
    Python,
    /// Up to 100 million incidences
    Scale,
    /// Every feature through the library, the command line and Python, in a table of its own
    Interfaces,
    /// Crisp and fuzzy rules of a table, against nuggets
    Dig,
    /// What goes with an outcome, against pysubgroup
    Target,
}

/// What the suites share.
struct Bench {
    cooccur: PathBuf,
    inputs: Inputs,
    table: Table,
    only: String,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut bench = Bench {
        cooccur: build()?,
        inputs: Inputs::new(options.data.as_deref())?,
        table: Table::start(),
        only: options.only.clone().unwrap_or_default(),
    };
    let is_chosen = |suite: &&Suite| options.suites.is_empty() || options.suites.contains(suite);
    for suite in Suite::value_variants().iter().filter(is_chosen) {
        match suite {
            Suite::Bundles => bundles::run(&mut bench)?,
            Suite::Eclat => eclat::run(&mut bench)?,
            Suite::Nb => nb::run(&mut bench)?,
            Suite::Reading => reading::run(&mut bench)?,
            Suite::Orders => orders::run(&mut bench, options.orders.as_deref())?,
            Suite::Pairs => pairs::run(&mut bench, options.orders.as_deref())?,
            Suite::Products => {
                let files = options.orders.as_deref().zip(options.products.as_deref());
                products::run(&mut bench, files.map(Into::into))?;
            }
            Suite::Scoring => scoring::run(&mut bench)?,
            Suite::Related => related::run(&mut bench, options.orders.as_deref())?,
            Suite::Scarf => scarf::run(&mut bench)?,
            Suite::Redescribe => redescribe::run(&mut bench)?,
            Suite::Dig => dig::run(&mut bench)?,
            Suite::Target => target::run(&mut bench)?,
            Suite::Python => python::run(&mut bench)?,
            Suite::Scale => scale::run(&mut bench)?,
            Suite::Interfaces => interfaces::run(&bench)?,
        }
    }
    Ok(())
}

impl Bench {
    /// Whether the user asked for this case.
    fn wants(&self, job: &str, data: &str) -> bool {
        job.contains(&self.only) || data.contains(&self.only)
    }

    /// A quiet run of one of our commands, given as words, on a file.
    fn ours(&self, words: &str, file: impl AsRef<OsStr>) -> Program {
        Program::new("cooccur", &self.cooccur).words(words).arg(file).words("-q --max-results 0")
    }
}

/// Builds the command line, and returns its path.
fn build() -> Result<PathBuf> {
    let mut cargo = crate::cargo();
    cargo.current_dir(crate::root()).args(["build", "--release", "--package", "cooccur-cli"]);
    ensure!(cargo.status()?.success(), "the command line does not build");
    Ok(std::env::current_exe()?
        .with_file_name("cooccur")
        .with_extension(std::env::consts::EXE_EXTENSION))
}
