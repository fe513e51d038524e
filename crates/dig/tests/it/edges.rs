//! Large searches, stopping, and bad input.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cooccur_dig::{Condition, Conditions, Control, Dig, DigError, Disjoint, TNorm};
use cooccur_patterns::Stopped;
use cooccur_table::{Column, Select, Table, Values};

use crate::oracle::{Case, Predicate};

/// Predicates that are false in two rows of five, each in a group of its own.
fn case(width: u8, rows: usize, is_fuzzy: bool, t_norm: TNorm) -> Case {
    let mut state = 1_u64;
    let mut degree = move || {
        state = state * 48_271 % 2_147_483_647;
        match state % 10 {
            ..4 => 0,
            high => {
                if is_fuzzy {
                    high as u8 + 1
                } else {
                    10
                }
            }
        }
    };
    let predicate = |group| {
        let degrees = (0..rows).map(|_| degree()).collect();
        Predicate { group, in_conditions: true, is_focus: true, degrees }
    };
    Case {
        predicates: (0..width).map(predicate).collect(),
        t_norm,
        lengths: [0, 3],
        supports: [0, 10],
        min_focus: 0,
        min_conditional: 0,
        filter_empty: false,
        excluded: Vec::new(),
    }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn a_search_that_is_shared_out_and_drops_rows_is_right_and_always_in_one_order() {
    let logics = [
        (false, TNorm::Goguen),
        (true, TNorm::Goguen),
        (true, TNorm::Goedel),
        (true, TNorm::Lukas),
    ];
    for (is_fuzzy, t_norm) in logics {
        let case = case(28, if is_fuzzy { 4_500 } else { 70_000 }, is_fuzzy, t_norm);
        let table = case.table();
        let search = Dig::new(Conditions::default().max_len(3).t_norm(t_norm)).focus(Select::All);
        let search = search.check().unwrap();
        let see = |it: &Condition<'_>| {
            let last = it.foci().last().unwrap();
            (it.columns().chain([last.column]).collect::<Vec<_>>(), last.counts.pp)
        };
        let [one, four] =
            [1, 4].map(|n| on_threads(n, || search.mine(&table, &Control::new(), see).unwrap()));
        assert_eq!(one.found.len(), 1 + 28 + 378 + 3276);
        assert!(one.found == four.found);
        assert_eq!(one.statistics.conjunctions, four.statistics.conjunctions);
        for (columns, pp) in one.found.iter().step_by(53) {
            let exact = case.sum(columns) as f64 / crate::oracle::ONE as f64;
            assert!((pp - exact).abs() < 1e-6 * table.rows() as f64, "{t_norm:?} {columns:?}");
        }
    }
}

#[test]
fn an_endless_search_stops_at_its_first_error_or_limit_or_when_cancelled() {
    let table = case(60, 10, false, TNorm::Goguen).table();
    let search = Dig::new(Conditions::default()).check().unwrap();
    let refuse = |it: &Condition<'_>| if it.len() < 5 { Ok(()) } else { Err(it.to_string()) };
    let [one, four] = [1, 4]
        .map(|n| on_threads(n, || search.try_mine(&table, &Control::new(), refuse).unwrap_err()));
    assert!(matches!(one, DigError::Stopped(Stopped::Sink(_))));
    assert_eq!(one, four);

    let limited = search.mine(&table, &Control::new().max_results(Some(1000)), |_| ());
    assert_eq!(limited.unwrap_err(), Stopped::TooMany { limit: 1000 }.into());
    let control = Control::new();
    let cancelled = search.mine(&table, &control, |_| control.cancel());
    assert_eq!(cancelled.unwrap_err(), Stopped::Cancelled.into());
}

#[test]
fn max_results_makes_exactly_that_many_calls() {
    let (table, calls) = (case(60, 10, false, TNorm::Goguen).table(), AtomicU64::new(0));
    let search = Dig::new(Conditions::default().max_results(Some(500))).check().unwrap();
    let dug =
        on_threads(4, || search.mine(&table, &Control::new(), |_| calls.fetch_add(1, Relaxed)));
    assert!(dug.unwrap().found.into_iter().eq(0..500));
    assert_eq!(calls.into_inner(), 500);
}

fn visits(columns: Vec<(&str, Values)>, conditions: Conditions) -> Result<Vec<String>, String> {
    let table = Table::new(columns.into_iter().map(|(name, it)| Column::new(name, it)).collect());
    let search = Dig::new(conditions).check().map_err(|error| error.to_string())?;
    let dug = search.mine(&table.unwrap(), &Control::new(), |it| format!("{it} {}", it.sum()));
    dug.map(|dug| dug.found).map_err(|error| error.to_string())
}

#[test]
fn thresholds_are_exact_and_a_missing_truth_is_false() {
    let first = |n| Values::Boolean((0..100).map(|row| (row < n).then_some(true)).collect());
    let conditions = Conditions::default().max_len(1).min_support(0.07).max_support(0.29);
    let columns = vec![("a", first(6)), ("b", first(7)), ("c", first(29)), ("d", first(30))];
    assert_eq!(visits(columns, conditions).unwrap(), ["{c} 29", "{b} 7"]);
}

#[test]
fn groups_can_be_given_or_dropped() {
    let count = |disjoint| {
        let columns = ["a=1", "a=2", "b"].map(|name| (name, Values::Numeric(vec![1.0])));
        visits(columns.into(), Conditions::default().disjoint(disjoint)).map(|found| found.len())
    };
    assert_eq!((count(Disjoint::ByName), count(Disjoint::None)), (Ok(6), Ok(8)));
    assert_eq!(count(Disjoint::Groups(vec!["all".into(); 3])), Ok(4));
    assert!(count(Disjoint::Groups(vec![])).unwrap_err().contains("0 disjoint groups for 3"));
}

#[test]
fn bad_input_is_explained() {
    let all = Conditions::default;
    for (degrees, conditions, message) in [
        (
            vec![0.5, 1.5],
            all(),
            "column \"tall\" has 1.5 in row 2, but a truth degree is from 0 to 1",
        ),
        (vec![-0.1], all(), "has -0.1 in row 1"),
        (vec![0.5, f64::NAN], all(), "has no truth degree in row 2"),
        (vec![], all(), "the table has no rows"),
        (vec![1.0], Conditions::of(Select::of(["tal"])), "did you mean \"tall\"?"),
        (vec![1.0], all().exclude(["wide"]), "there is no column \"wide\""),
        (vec![1.0], all().min_support(f64::NAN), "must be from 0 to 1"),
        (vec![1.0], all().min_len(2).max_len(1), "min_len is above max_len"),
    ] {
        let error = visits(vec![("tall", Values::Numeric(degrees))], conditions).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
