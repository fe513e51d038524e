//! All three baselines and Eclat, on the manual's recipe and on harder data.

use std::time::Duration;

use anyhow::Result;
use cooccur_eclat::Support;
use cooccur_nbminer::NbSearch;
use cooccur_nbmodel::{Scale, Trim};
use cooccur_patterns::{Control, Patterns};
use cooccur_report::Panel;
use cooccur_report::text::grouped;
use cooccur_synth::{Generated, Truth, shuffle};
use cooccur_transactions::Transactions;

use super::curves::{self, MOST_RESULTS};
use super::manual::SUPPORT;
use crate::data;
use crate::methods::{self, MAX_LEN, UNTRIMMED, timed};
use crate::print::{self, milliseconds, percent};

/// Prints a table for each data set, and returns their panels.
pub(super) fn compare() -> Result<Vec<Panel>> {
    println!(
        "\nitem is cooccur's default baseline, pooled the paper's, and arules the original\n\
         program's. Recall is the share of the true itemsets of 2 to {MAX_LEN} items that was found."
    );
    let planted = |title: &str, Generated { baskets, patterns }: &Generated| {
        println!("\n{title}: {}", data::describe(baskets));
        let truth = Truth::new(patterns, MAX_LEN);
        compare_on(title, baskets, &truth, &truth)
    };
    let mut panels = vec![
        planted("The manual's recipe", &data::generate("manual", 1)?)?,
        planted("Longer patterns", &data::generate("long", 1)?)?,
    ];
    let skewed = data::generate("skewed", 1)?;
    panels.push(planted("Skewed items and sizes", &skewed)?);

    println!("\nThe same, shuffled: nothing is associated, so every result is false");
    let shuffled = shuffle(&skewed.baskets, 1, &Control::new())?;
    let no_patterns = Transactions::from_labels([[""; 0]; 0]);
    // With nothing true, all points would lie at the origin; the plot shows lucky matches instead.
    let (nothing, luck) =
        (Truth::new(&no_patterns, MAX_LEN), Truth::new(&skewed.patterns, MAX_LEN));
    panels.push(compare_on("Shuffled: every match is luck", &shuffled, &nothing, &luck)?);
    Ok(panels)
}

fn compare_on(
    title: &str,
    baskets: &Transactions,
    in_table: &Truth<'_>,
    in_plot: &Truth<'_>,
) -> Result<Panel> {
    let row = |name: String, found: &Patterns, time: Duration| {
        let score = in_table.score(found);
        let (right, wrong) = (grouped(score.true_results), grouped(score.false_results));
        vec![
            name,
            right,
            wrong,
            percent(score.precision()),
            percent(score.recall),
            milliseconds(time),
        ]
    };
    let (mut rows, mut all_curves, mut is_any_cut) = (Vec::new(), Vec::new(), false);
    for (name, mut search) in searches(baskets)? {
        rows.push(match timed(|| curves::mine_bounded(search.clone(), baskets))? {
            (Some(found), time) => row(name.into(), &found, time),
            (None, _) => {
                (search, is_any_cut) = (search.max_len(2), true);
                let (pairs, time) = timed(|| methods::mine(search.clone(), baskets))?;
                row(format!("{name} *"), &pairs, time)
            }
        });
        all_curves.push(curves::over_pi(name.into(), &search, baskets, in_plot)?);
    }
    let (frequent, time) = timed(|| methods::eclat(Support::Share(SUPPORT), MAX_LEN, baskets))?;
    rows.push(row(format!("Eclat, support {SUPPORT}"), &frequent, time));
    all_curves.insert(curves::ECLAT_PLACE, curves::over_support(baskets, in_plot)?);

    print::table(&["", "True", "False", "Precision", "Recall", "Time"], rows);
    if is_any_cut {
        println!(" * Pairs only: with longer itemsets there are over {}.", grouped(MOST_RESULTS));
    }
    Ok(Panel { title: title.into(), curves: all_curves })
}

/// Each baseline at its defaults, and `pooled` also at the manual's trim.
fn searches(baskets: &Transactions) -> Result<[(&'static str, NbSearch); 4]> {
    let trimmed = methods::fit(Trim::default(), baskets)?;
    Ok([
        ("NB item", NbSearch::new()),
        ("NB pooled, untrimmed", methods::pooled(&methods::fit(UNTRIMMED, baskets)?, Scale::Paper)),
        ("NB pooled", methods::pooled(&trimmed, Scale::Paper)),
        ("NB arules", methods::pooled(&trimmed, Scale::Arules)),
    ])
}
