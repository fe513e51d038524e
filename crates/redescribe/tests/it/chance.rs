//! Noise gives nothing, and what is real is found without drifting.

use cooccur_redescribe::{Column, Control, MinedRedescriptions, Query, Redescribe, Redescription};
use cooccur_redescribe::{Scoring, SideView, Table, Views};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Three columns a side. The first two share a hidden value to this `degree`, and so many of the
/// first rows are `blank` on both sides.
fn views(seed: u64, rows: usize, degree: f64, blank: usize) -> Views {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut bell = || (0..4).map(|_| random.random::<f64>() - 0.5).sum::<f64>();
    let hidden = Vec::from_iter((0..rows).map(|_| bell()));
    let [left, right] = [["x", "a", "b"], ["y", "c", "d"]].map(|names| {
        let columns = names.into_iter().zip([degree, 0.0, 0.0]).map(|(name, degree)| {
            let value = |row| if row < blank { f64::NAN } else { degree * hidden[row] + bell() };
            Column::of_numbers(name, (0..rows).map(value))
        });
        SideView::new(Table::new(columns.collect()).unwrap())
    });
    Views::pair(left, right).unwrap()
}

fn mine(views: &Views, siren: bool) -> MinedRedescriptions {
    let mut search = Redescribe::default();
    search.scoring.siren = siren;
    search.check().unwrap().mine(views, &Control::new()).unwrap()
}

#[test]
fn noise_seldom_gives_a_result_even_with_shared_blanks() {
    assert!(!mine(&views(0, 300, 0.0, 120), true).is_empty());
    let runs =
        Vec::from_iter((0..40).map(|seed| mine(&views(seed, 200, 0.0, seed as usize * 3), false)));
    assert!(runs.iter().filter(|found| !found.is_empty()).count() <= 2);
    assert!(runs.iter().any(|found| found.by_chance > 0));
}

#[test]
fn correlated_numbers_are_cut_in_the_middle_and_take_no_noise_along() {
    for seed in 0..5 {
        let found = mine(&views(seed, 1000, 2.0, 0), false);
        let [only] = &found[..] else { panic!("{found}") };
        assert!(
            only.queries().iter().all(|it| matches!(it.literals()[..], [one] if one.variable == 0))
        );
        assert!((200..700).contains(&only.parts().both()) && only.accuracy() > 0.6, "{only}");
    }
}

#[test]
fn a_p_value_is_about_the_rows_where_both_sides_are_known() {
    let (gaps, whole) = (views(1, 500, 0.3, 200), Vec::from_iter(200..500));
    let [left, right] = [0, 1].map(|side| SideView::new(gaps.table(side).take(&whole)));
    let whole = Views::pair(left, right).unwrap();
    for (_, null_model) in cooccur_redescribe::NullModel::NAMED {
        let p_value = |views: &Views, siren| {
            let queries = [0, 1].map(|side| Query::parse("0<v0", views.table(side)).unwrap());
            let scoring = Scoring { null_model, siren, ..Scoring::default() };
            Redescription::new(queries, views, scoring).unwrap().p_value()
        };
        assert_eq!(p_value(&gaps, false), p_value(&whole, true));
        assert!(p_value(&gaps, true) < 1e-3 * p_value(&gaps, false));
    }
}
