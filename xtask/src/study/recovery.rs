//! What is found in data with planted patterns, and how much of it is true.

use anyhow::{Context, Result};
use cooccur_nbminer::NbSearch;
use cooccur_patterns::Control;
use cooccur_report::text::grouped;
use cooccur_synth::{Generated, Recipe, Sizes, Truth};

use super::{Options, Promises, name_of};
use crate::data;
use crate::methods::{self, MAX_LEN};
use crate::print::{self, percent};

const DEFAULT_PI: f64 = 0.99;
const PIS: [f64; 4] = [0.8, 0.9, 0.95, DEFAULT_PI];
/// The true itemsets that the public data sets must give.
const LEAST_TRUE: [(&str, usize); 3] = [("agrawal", 3240), ("long", 41_500), ("skewed", 9450)];
/// The recall that any data set must reach, so that finding next to nothing is no success.
const LEAST_RECALL: f64 = 0.25;

pub(super) fn at_the_defaults(options: &Options, promises: &mut Promises) -> Result<()> {
    println!("\nAt the defaults, at least 99% of the itemsets are true, and enough are found.");
    let rows = for_each_data_set(options, |name, data| {
        let truth = Truth::new(&data.patterns, MAX_LEN);
        let score = truth.score(&methods::mine(NbSearch::new(), &data.baskets)?);
        let known = LEAST_TRUE.iter().find(|(known, _)| *known == name);
        let least =
            known.map_or((LEAST_RECALL * truth.itemsets() as f64) as usize, |known| known.1);
        let outcome = promises.test(
            score.precision() >= DEFAULT_PI && score.true_results >= least,
            format!("{name}: at least 99% and {} itemsets are true", grouped(least)),
        );
        let counts = [least, score.true_results, score.false_results].map(grouped);
        Ok([&counts[..], &[percent(score.precision()), percent(score.recall), outcome]].concat())
    })?;
    print::table(&["Data", "Needed", "True", "False", "Precision", "Recall", ""], rows);
    Ok(())
}

pub(super) fn calibration(options: &Options, promises: &mut Promises) -> Result<()> {
    println!("\nThe share of true itemsets is at least pi.");
    let rows = for_each_data_set(options, |name, data| {
        let truth = Truth::new(&data.patterns, MAX_LEN);
        let (mut cells, mut is_kept) = (Vec::new(), true);
        for pi in PIS {
            let score = truth.score(&methods::mine(NbSearch::new().precision(pi), &data.baskets)?);
            is_kept &= score.precision() >= pi;
            cells.push(percent(score.precision()));
        }
        cells.push(promises.test(is_kept, format!("{name}: precision is at least pi")));
        Ok(cells)
    })?;
    let pis = PIS.map(|pi| format!("pi {pi}"));
    print::table(&[&["Data"], &pis.each_ref().map(String::as_str)[..], &[""]].concat(), rows);
    Ok(())
}

/// A table row for each planted data set: its name, and then what `cells` gives.
fn for_each_data_set(
    options: &Options,
    mut cells: impl FnMut(&str, &Generated) -> Result<Vec<String>>,
) -> Result<Vec<Vec<String>>> {
    let mut rows = Vec::new();
    let mut add = |name: &str, data: Generated| {
        rows.push([vec![name.to_owned()], cells(name, &data)?].concat());
        anyhow::Ok(())
    };
    let files = options.files("planted")?;
    for baskets in files.iter().filter(|file| !name_of(file).ends_with("-patterns")) {
        let wanted = format!("{}-patterns", name_of(baskets));
        let patterns = (files.iter().find(|file| name_of(file) == wanted))
            .with_context(|| format!("there is no {wanted} beside {}", baskets.display()))?;
        add(name_of(baskets), data::read_planted(baskets, patterns)?)?;
    }
    for (name, recipe) in recipes(options)? {
        for seed in 1..=options.size(1, 5) {
            add(&format!("{name}, seed {seed}"), recipe.generate(seed, &Control::new())?)?;
        }
    }
    Ok(rows)
}

fn recipes(options: &Options) -> Result<Vec<(&'static str, Recipe)>> {
    let (manual, long) = (data::recipe("manual")?, data::recipe("long")?);
    let skewed = data::recipe("skewed")?;
    let mut recipes = vec![
        ("manual", manual),
        ("long", long),
        ("skewed", skewed),
        ("heavy-tailed", Recipe { sizes: Sizes::Lognormal, ..skewed }),
        ("noisy", Recipe { noise: 0.5, ..skewed }),
    ];
    if options.quick {
        recipes.iter_mut().for_each(|(_, recipe)| recipe.baskets = manual.baskets);
    } else {
        recipes.extend([
            ("manual, 5,000 baskets", Recipe { baskets: 5000, ..manual }),
            ("manual, 500,000 baskets", Recipe { baskets: 500_000, ..manual }),
            ("skewed, 500,000 baskets", Recipe { baskets: 500_000, ..skewed }),
        ]);
    }
    Ok(recipes)
}
