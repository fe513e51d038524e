//! The planted patterns themselves, recovered whole.

use anyhow::{Result, ensure};
use cooccur_patterns::Control;
use cooccur_report::text::grouped;
use cooccur_synth::{Recovery, shuffle};

use crate::print::{self, milliseconds, percent};
use crate::{data, methods};

/// Each recipe, with the least exact F1 and the least exact precision that it must reach.
const RECIPES: [(&str, f64, f64); 4] =
    [("manual", 0.75, 0.95), ("long", 0.74, 0.94), ("skewed", 0.62, 0.85), ("kits", 0.9, 0.9)];

pub(super) struct Outcome {
    bundles: usize,
    exact: f64,
    /// The recipes on which a score is too low, or whose shuffled baskets have a bundle.
    failures: Vec<&'static str>,
}

impl Outcome {
    /// Fails if any recipe did.
    pub(super) fn sentence(&self) -> Result<String> {
        ensure!(
            self.failures.is_empty(),
            "the bundles fall short on {}",
            self.failures.join(" and ")
        );
        let share = percent(self.exact / self.bundles as f64);
        Ok(format!("Of {} bundles, {share} are exactly a planted pattern.", grouped(self.bundles)))
    }
}

/// Prints the scores.
pub(super) fn recover() -> Result<Outcome> {
    println!(
        "\nA bundle is exact if it is one of the planted patterns of two or more items. Soft scores\n\
         give each set its best Jaccard similarity. Many patterns are too rare to leave a trace."
    );
    let (mut rows, mut failures, mut all, mut exact) = (Vec::new(), Vec::new(), 0, 0.0);
    for (recipe, least_f1, least_precision) in RECIPES {
        let data = data::generate(recipe, 1)?;
        let (bundles, time) = methods::timed(|| methods::bundles(&data.baskets))?;
        let scores =
            Recovery::of(data::labelled(&data.patterns), bundles.iter().map(|it| it.labels()));
        let by_chance = methods::bundles(&shuffle(&data.baskets, 1, &Control::new())?)?.len();
        if scores.exact.f1() < least_f1 || scores.exact.precision < least_precision || by_chance > 0
        {
            failures.push(recipe);
        }
        (all, exact) = (all + scores.found, exact + scores.exact.precision * scores.found as f64);
        rows.push(vec![
            recipe.into(),
            grouped(scores.planted),
            grouped(scores.found),
            percent(scores.exact.precision),
            format!("{:.2}", scores.exact.f1()),
            format!("{:.2}", scores.soft.f1()),
            grouped(by_chance),
            milliseconds(time),
        ]);
    }
    print::table(
        &["Recipe", "Planted", "Bundles", "Exact", "Exact F1", "Soft F1", "Shuffled", "Time"],
        rows,
    );
    Ok(Outcome { bundles: all, exact, failures })
}
