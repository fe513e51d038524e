//! The manual's comparison: NB-frequent itemsets against as many most frequent ones.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;
use cooccur_eclat::Support;
use cooccur_nbmodel::{ChiSquare, Fit, Scale};
use cooccur_report::Panel;
use cooccur_report::text::grouped;
use cooccur_synth::{Generated, Score, Truth};

use super::curves;
use crate::methods::{self, MAX_LEN, UNTRIMMED, timed};
use crate::print::{self, milliseconds, percent};

/// The manual's settings for Eclat.
pub(super) const SUPPORT: f64 = 0.001;
const ECLAT_MAX_LEN: usize = 10;

/// The comparison on one data set.
pub(super) struct Comparison {
    pub(super) fit: Fit,
    scale: Scale,
    pub(super) nb: Score,
    pub(super) rules: Score,
    /// All frequent itemsets.
    pub(super) frequent: Score,
    /// The most frequent of them, as many as NB found.
    pub(super) top: Score,
    fit_time: Duration,
    nb_time: Duration,
    rules_time: Duration,
    eclat_time: Duration,
}

impl Comparison {
    pub(super) fn new(Generated { baskets, patterns }: &Generated, scale: Scale) -> Result<Self> {
        let (fit, fit_time) = timed(|| methods::fit(UNTRIMMED, baskets))?;
        let mine = |rules| {
            let mut search = methods::pooled(&fit, scale);
            search.rules = rules;
            methods::mine(search, baskets)
        };
        let (nb, nb_time) = timed(|| mine(false))?;
        let (rules, rules_time) = timed(|| mine(true))?;
        let (frequent, eclat_time) =
            timed(|| methods::eclat(Support::Share(SUPPORT), ECLAT_MAX_LEN, baskets))?;

        let mut order: Vec<usize> = (0..frequent.len()).collect();
        order.sort_by_key(|&index| Reverse(frequent.get(index).count()));
        order.truncate(nb.len());
        let top = frequent.select(&order);

        let truth = Truth::new(patterns, MAX_LEN);
        let [nb, rules, frequent, top] =
            [nb, rules, frequent, top].map(|found| truth.score(&found));
        Ok(Self { fit, scale, nb, rules, frequent, top, fit_time, nb_time, rules_time, eclat_time })
    }

    /// Whether NB has both more true itemsets and a higher share of them.
    pub(super) fn nb_wins(&self) -> bool {
        self.nb.true_results > self.top.true_results && self.nb.precision() > self.top.precision()
    }

    pub(super) fn print(&self) {
        let Fit { model, trace, zero_class, test, .. } = &self.fit;
        println!(
            "\nA negative binomial fitted to the item counts, untrimmed, in {}:",
            milliseconds(self.fit_time)
        );
        println!(
            "  k = {:.4}, mean = {:.2}, n = {} items ({zero_class} never seen; {} EM iterations)",
            model.k(),
            model.mean(),
            grouped(model.n()),
            trace.len(),
        );
        println!("  Chi-square test over all items:     {}", describe(test.as_ref()));
        println!(
            "  The original's, on rare items only: {}",
            describe(self.fit.original_test().as_ref())
        );

        let baseline = match self.scale {
            Scale::Paper => "pooled, the paper's",
            Scale::Arules => "arules, the original program's",
        };
        println!("\nNB at pi 0.99 and theta 0.5, with the baseline {baseline}:");
        let row = |name: &str, score: Score, time: Option<Duration>| {
            let counts = [score.results(), score.true_results, score.false_results].map(grouped);
            let rest = [percent(score.precision()), time.map(milliseconds).unwrap_or_default()];
            [name.to_owned()].into_iter().chain(counts).chain(rest).collect()
        };
        print::table(
            &["", "Found", "True", "False", "Precision", "Time"],
            [
                row("NB-frequent itemsets", self.nb, Some(self.nb_time)),
                row("As many most frequent itemsets", self.top, None),
                row(
                    &format!("All with support {SUPPORT} (Eclat)"),
                    self.frequent,
                    Some(self.eclat_time),
                ),
                row("NB-precise rules", self.rules, Some(self.rules_time)),
            ],
        );
    }
}

fn describe(test: Option<&ChiSquare>) -> String {
    test.map_or(
        "too few items".into(),
        |ChiSquare { statistic, degrees_of_freedom, p_value, .. }| {
            format!("X² = {statistic:.2}, df = {degrees_of_freedom}, p = {p_value:.3}")
        },
    )
}

/// Prints a row for each of the seeds from 1, with the mean and the standard deviation.
pub(super) fn print_spread(comparisons: &[Comparison]) {
    if comparisons.len() < 2 {
        return;
    }
    let figures = |run: &Comparison| {
        let Comparison { nb, top, rules, .. } = run;
        let counts = [
            nb.true_results,
            nb.false_results,
            top.true_results,
            top.false_results,
            rules.results(),
        ];
        std::iter::once(run.fit.model.k()).chain(counts.map(|count| count as f64)).collect()
    };
    let seeds: Vec<Vec<f64>> = comparisons.iter().map(figures).collect();
    let runs = seeds.len() as f64;
    let column = |at: usize| seeds.iter().map(move |figures| figures[at]);
    let means: Vec<f64> = (0..seeds[0].len()).map(|at| column(at).sum::<f64>() / runs).collect();
    let deviation = |(at, mean): (usize, &f64)| {
        (column(at).map(|figure| (figure - mean).powi(2)).sum::<f64>() / (runs - 1.0)).sqrt()
    };
    let deviations: Vec<f64> = means.iter().enumerate().map(deviation).collect();

    let row = |name: String, figures: &[f64]| {
        let counts = figures[1..].iter().map(|count| grouped(count.round() as u64));
        [name, format!("{:.3}", figures[0])].into_iter().chain(counts).collect()
    };
    println!("\nThe same on {} seeds:", seeds.len());
    print::table(
        &["Seed", "k", "NB true", "NB false", "Frequent true", "Frequent false", "Rules"],
        ((1..).zip(&seeds).map(|(seed, figures): (u64, _)| row(seed.to_string(), figures)))
            .chain([row("Mean".into(), &means), row("Std. dev.".into(), &deviations)]),
    );
}

/// NB over `pi` at three values of `theta`, and Eclat over support.
pub(super) fn panel(
    Generated { baskets, patterns }: &Generated,
    run: &Comparison,
) -> Result<Panel> {
    let truth = Truth::new(patterns, MAX_LEN);
    let mut all = Vec::new();
    for theta in [0.5, 1.0, 0.0] {
        let search = methods::pooled(&run.fit, run.scale).theta(theta);
        all.push(curves::over_pi(format!("NB over pi, theta {theta}"), &search, baskets, &truth)?);
    }
    all.insert(curves::ECLAT_PLACE, curves::over_support(baskets, &truth)?);
    Ok(Panel { title: "The manual's comparison".into(), curves: all })
}
