//! The figures that the manual of arulesNBMiner gives for its example data.

use cooccur_transactions::Transactions;

use super::manual::Comparison;
use crate::print;

/// Whether these are the baskets of `Agrawal.db`, going by their three totals.
pub(super) fn is_about(baskets: &Transactions) -> bool {
    (baskets.len(), baskets.dictionary().len(), baskets.incidences()) == (20_000, 716, 199_866)
}

/// Prints the published figures beside ours, and returns the names of those that differ.
pub(super) fn print_beside(ours: &Comparison) -> Vec<&'static str> {
    let Comparison { fit, nb, rules, frequent, top, .. } = ours;
    let test = fit.original_test().map(|test| (test.statistic, test.p_value));
    let (statistic, p_value) = test.unwrap_or((f64::NAN, f64::NAN));
    let figures = [
        ("k", "0.9862909", format!("{:.7}", fit.model.k())),
        ("Mean", "277.9777", format!("{:.4}", fit.model.mean())),
        ("Items never seen", "3", fit.zero_class.to_string()),
        ("Items in all", "719", fit.model.n().to_string()),
        ("X²", "5.778414", format!("{statistic:.6}")),
        ("p", "0.7618744", format!("{p_value:.7}")),
        ("True NB-frequent itemsets", "2603", nb.true_results.to_string()),
        ("False NB-frequent itemsets", "0", nb.false_results.to_string()),
        ("NB-precise rules", "5617", rules.results().to_string()),
        ("Frequent itemsets", "10217", frequent.results().to_string()),
        ("False among the most frequent", "691", top.false_results.to_string()),
    ];
    let (mut rows, mut differing) = (Vec::new(), Vec::new());
    for (name, published, ours) in figures {
        let outcome = match (published, ours.as_str()) {
            (published, ours) if published == ours => "equal",
            // 70 itemsets tie for the last 69 places, and the one left out may be true or false.
            ("691", "692") => "equal but for a tie",
            _ => {
                differing.push(name);
                "DIFFERENT"
            }
        };
        rows.push(vec![name.into(), published.into(), ours, outcome.into()]);
    }
    println!("\nThese are the manual's own baskets, so its published figures apply:");
    print::table(&["", "Published", "Ours", ""], rows);
    differing
}

#[cfg(test)]
mod tests {
    use cooccur_nbmodel::Scale;

    use super::*;
    use crate::data;

    #[test]
    fn other_data_differs_from_the_manual() {
        let comparison =
            Comparison::new(&data::generate("manual", 1).unwrap(), Scale::Arules).unwrap();
        assert!(print_beside(&comparison).contains(&"NB-precise rules"));
    }

    #[test]
    #[ignore = "needs the shared material"]
    fn the_manuals_data_gives_every_published_figure() {
        let shared = std::env::var_os("COOCCUR_SHARED").expect("COOCCUR_SHARED is set");
        let file = |name| std::path::Path::new(&shared).join("data/planted").join(name);
        let data = data::read_planted(&file("agrawal.csv"), &file("agrawal-patterns.csv")).unwrap();
        assert!(is_about(&data.baskets));
        assert_eq!(print_beside(&Comparison::new(&data, Scale::Arules).unwrap()), [""; 0]);
    }
}
