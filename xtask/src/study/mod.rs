//! A test of what the default baseline promises, on many kinds of data.

mod hold_out;
mod pairs;
mod recovery;
mod related;
mod robustness;
mod silence;
mod tables;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::print;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Use fewer seeds and smaller data
    #[arg(long)]
    quick: bool,
    /// Add the public data sets in DIR/baskets, DIR/planted and DIR/tables; docs/reproduce.md lists them
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Add the order lines of The Complete Journey, from this file, with products.parquet beside it
    #[arg(long, value_name = "FILE")]
    households: Option<PathBuf>,
    /// Run only the parts whose title has this text
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
}

impl Options {
    /// One of two values, for the quick or for the full study.
    fn size<T>(&self, quick: T, full: T) -> T {
        if self.quick { quick } else { full }
    }

    /// The files of one folder of the public data, by name; none if no data was given.
    fn files(&self, folder: &str) -> Result<Vec<PathBuf>> {
        let Some(folder) = self.data.as_ref().map(|data| data.join(folder)) else {
            return Ok(Vec::new());
        };
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let mut files =
            (folder.read_dir()?.map(|entry| Ok(entry?.path()))).collect::<Result<Vec<_>>>()?;
        files.retain(|file| file.is_file() && !name_of(file).is_empty());
        files.sort();
        Ok(files)
    }
}

/// A data set's name: that of its file, up to the first dot.
fn name_of(file: &Path) -> &str {
    let name = file.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    name.split_once('.').map_or(name, |(name, _)| name)
}

/// The promises that were tested so far.
#[derive(Default)]
struct Promises {
    tested: usize,
    broken: Vec<String>,
}

impl Promises {
    /// Records a test, and returns its outcome for a table.
    fn test(&mut self, is_kept: bool, promise: String) -> String {
        self.tested += 1;
        if !is_kept {
            self.broken.push(promise);
        }
        if is_kept { "kept" } else { "BROKEN" }.into()
    }

    /// Fails if a promise was broken.
    fn conclude(self) -> Result<()> {
        let Self { tested, broken } = self;
        if !broken.is_empty() {
            bail!("{} of {tested} promises were broken:\n  {}", broken.len(), broken.join("\n  "));
        }
        println!("\nAll {tested} promises were kept.");
        Ok(())
    }
}

type Part = fn(&Options, &mut Promises) -> Result<()>;

const PARTS: [(&str, Part); 17] = [
    ("Recovery of planted patterns", recovery::at_the_defaults),
    ("Calibration", recovery::calibration),
    ("Silence on shuffled baskets", silence::on_shuffles),
    ("Silence on independent data", silence::on_unrelated_data),
    ("Silence on customers, stores and columns", silence::on_shoppers),
    ("The check and the hold-out", hold_out::on_generated_data),
    ("Other households", hold_out::on_other_households),
    ("Odd baskets", robustness::odd_baskets),
    ("Real baskets", robustness::real_baskets),
    ("Related items", related::against_cosine),
    ("Tables: silence on noise", tables::silence),
    ("Tables: planted conditions", tables::planted),
    ("Tables: the other half", tables::held_out),
    ("Pairs: substitutes", pairs::substitutes),
    ("Pairs: groups that do not differ", pairs::silent_groups),
    ("Pairs: planted changes", pairs::planted_changes),
    ("Pairs: households", pairs::of_households),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut promises = Promises::default();
    for (number, (title, part)) in (1..).zip(PARTS).filter(|(_, it)| it.0.contains(&options.only)) {
        print::heading(&format!("{number}. {title}"));
        part(options, &mut promises)?;
    }
    promises.conclude()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keeps_its_promises(part: Part) {
        let mut promises = Promises::default();
        part(
            &Options { quick: true, households: None, data: None, only: String::new() },
            &mut promises,
        )
        .unwrap();
        assert!(promises.tested > 0);
        promises.conclude().unwrap();
    }

    #[test]
    fn planted_patterns_are_recovered() {
        keeps_its_promises(recovery::at_the_defaults);
    }

    #[test]
    fn precision_is_at_least_pi() {
        keeps_its_promises(recovery::calibration);
    }

    #[test]
    fn shuffled_baskets_give_nothing() {
        keeps_its_promises(silence::on_shuffles);
    }

    #[test]
    fn independent_data_gives_nothing() {
        keeps_its_promises(silence::on_unrelated_data);
    }

    #[test]
    fn loyalty_stores_and_columns_give_nothing() {
        keeps_its_promises(silence::on_shoppers);
    }

    #[test]
    fn real_rules_hold_and_chance_ones_do_not() {
        keeps_its_promises(hold_out::on_generated_data);
    }

    #[test]
    fn odd_baskets_give_sensible_results() {
        keeps_its_promises(robustness::odd_baskets);
    }

    #[test]
    fn related_items_beat_cosine() {
        keeps_its_promises(related::against_cosine);
    }

    #[test]
    fn tables_of_noise_give_nothing() {
        keeps_its_promises(tables::silence);
    }

    #[test]
    fn planted_conditions_come_first() {
        keeps_its_promises(tables::planted);
    }

    #[test]
    fn substitutes_are_found_and_noise_gives_none() {
        keeps_its_promises(pairs::substitutes);
    }

    #[test]
    fn groups_that_do_not_differ_give_nothing() {
        keeps_its_promises(pairs::silent_groups);
    }

    #[test]
    fn planted_changes_are_found() {
        keeps_its_promises(pairs::planted_changes);
    }

    #[test]
    #[ignore = "needs the shared material"]
    fn the_public_planted_patterns_are_recovered() {
        let shared = std::env::var_os("COOCCUR_SHARED").expect("COOCCUR_SHARED is set");
        let data = Some(Path::new(&shared).join("data"));
        let options = Options { quick: true, households: None, data, only: String::new() };
        let mut promises = Promises::default();
        recovery::at_the_defaults(&options, &mut promises).unwrap();
        promises.conclude().unwrap();
    }

    #[test]
    fn a_broken_promise_fails_the_study_by_name() {
        let mut promises = Promises::default();
        promises.test(true, "the first".into());
        promises.test(false, "the second".into());
        let error = promises.conclude().unwrap_err().to_string();
        assert_eq!(error, "1 of 2 promises were broken:\n  the second");
    }
}
