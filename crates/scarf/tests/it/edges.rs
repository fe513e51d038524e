//! Single cases, worked out by hand.

use cooccur_patterns::{Control, Stopped};
use cooccur_scarf::{AttributeError, Counts, Place, Scarf, ScarfColumn, ScarfError, ValueSets};
use cooccur_table::{Column, Table, Values};

use crate::{mine, table, texts};

/// The last of `width` columns is on the right.
fn settings(pattern: &[usize], width: usize, sets: &ValueSets) -> Scarf {
    let attribute = |(at, name): (usize, char)| match at + 1 == width {
        true => ScarfColumn::new(name, ValueSets::Single, Place::Rhs),
        false => ScarfColumn::new(name, sets.clone(), Place::Lhs),
    };
    Scarf::new(pattern.to_vec(), ('a'..).take(width).enumerate().map(attribute))
}

fn range(order: &str) -> ValueSets {
    ValueSets::Range(order.chars().map(Into::into).collect())
}

#[test]
fn a_row_that_lacks_one_branch_of_an_or_is_outside_the_universe() {
    let rules = mine(&settings(&[2], 3, &ValueSets::Single), &table(&["yynnn", ".nynn", "yyyn."]));
    let rule = rules.iter().find(|rule| rule.text == "(a=y or b=y) ---> c=y").unwrap();
    assert_eq!(rule.counts, Counts { both: 2, lhs: 2, rhs: 2, rows: 3 });
    // χ² is 3, and there are 2 · (4 + 4) rules.
    assert!((rule.p_value - 0.083_264_516_7).abs() < 1e-9);
    assert_eq!(rule.e_value, 16.0 * rule.p_value);
    assert_eq!((&rule.lhs[0][1].column, &rule.rhs.values), (&"b".into(), &vec!["y".into()]));
}

#[test]
fn a_clause_may_raise_the_lift_only_by_shrinking_the_universe() {
    // `a` alone has lift 8/6. Column `b` hides three rows of the target that `a` misses.
    let table = table(&["yynnnnnn", "nn...nyn", "nnnnnnyn", "yyyyynyn"]);
    let mut scarf = settings(&[3], 4, &ValueSets::Single);
    (scarf.thresholds.min_lift, scarf.thresholds.min_support) = (1.6, 3);
    assert!(texts(&mine(&scarf, &table)).contains(&"(a=y or b=y or c=y) ---> d=y"));
}

#[test]
fn a_range_gives_its_starts_and_ends_in_its_own_order() {
    let rules = mine(&settings(&[1], 2, &range("lnh")), &table(&["lnhlnh", "xxxyyy"]));
    let sets: Vec<_> = texts(&rules).iter().filter_map(|it| it.strip_suffix(" ---> b=x")).collect();
    assert_eq!(sets, ["a=ln", "a=nh", "a=h", "a=l"]);
}

#[test]
fn numbers_are_scaled_by_size_and_long_values_are_kept_apart() {
    let table = Table::new(vec![
        Column::new("a", Values::Numeric(vec![9.0, 10.0, 2.5, f64::NAN])),
        Column::new(
            "b",
            Values::Boolean([false, true, false, true].map(Some).into_iter().collect()),
        ),
    ]);
    let rules = mine(&settings(&[1], 2, &ValueSets::Scaled), &table.unwrap());
    assert_eq!(texts(&rules)[..2], ["a>=10 ---> b=true", "a<=9 ---> b=false"]);
}

#[test]
fn bad_settings_are_refused() {
    let table = table(&["lnhl", "xxx.", "xyxy"]);
    let good = settings(&[1], 3, &ValueSets::All);
    assert_eq!(crate::plan(&good, &table).unwrap().idle_columns(), ["b"]);
    let error = |change: &dyn Fn(&mut Scarf)| {
        let mut scarf = good.clone();
        change(&mut scarf);
        crate::plan(&scarf, &table).unwrap_err()
    };
    for pattern in [vec![], vec![1, 0], vec![13], vec![usize::MAX, 2]] {
        let error = error(&|it| it.pattern.clone_from(&pattern));
        assert!(matches!(error, ScarfError::OutOfRange { name: "pattern", .. }));
    }
    let not_a_number = error(&|it| it.thresholds.min_lift = f64::NAN);
    assert!(matches!(not_a_number, ScarfError::OutOfRange { name: "min_lift", .. }));
    assert_eq!(error(&|it| it.attributes[0].place = Place::Rhs), ScarfError::NoRules);

    let at = |index, error| ScarfError::Attribute { index, error };
    let twice = error(&|it| it.attributes[1].column = "a".into());
    assert_eq!(twice, at(1, AttributeError::Repeated("a".into())));
    let repeats = error(&|it| it.attributes[0].sets = range("lnhl"));
    assert_eq!(repeats, at(0, AttributeError::BadRange("a".into())));
    let outside = AttributeError::OutsideRange { column: "a".into(), value: "h".into(), row: 2 };
    assert_eq!(error(&|it| it.attributes[0].sets = range("ln")), at(0, outside));
}

#[test]
fn a_search_too_large_is_refused_with_its_size() {
    let wide = table(&["abcdefghijklmnop"; 5]);
    let mut scarf = settings(&[1; 4], 5, &ValueSets::All);
    let Err(ScarfError::TooLarge { rules, rows: 16 }) = crate::plan(&scarf, &wide) else {
        panic!()
    };
    assert!((rules / (16.0 * (65_535_f64.powi(4) - 1.0)) - 1.0).abs() < 1e-12);
    scarf.max_work = None;
    let (search, control) = (crate::plan(&scarf, &wide).unwrap(), Control::new());
    control.cancel();
    assert_eq!(search.mine(&control), Err(Stopped::Cancelled));

    let error = crate::plan(&scarf, &table(&["abcdefghijklmnopq"; 5])).unwrap_err();
    assert!(error.to_string().contains("17 values"), "{error}");
}

#[test]
fn a_search_reports_progress_and_obeys_the_limit() {
    let search =
        crate::plan(&settings(&[1, 1], 3, &ValueSets::Single), &table(&["xxyy", "xyxy", "xyyy"]));
    let (search, control) = (search.unwrap(), Control::new().max_results(Some(10)));
    assert_eq!(search.mine(&control).unwrap().len(), 10);
    assert_eq!(control.progress().done, control.progress().total);
    assert_eq!(search.mine(&control.max_results(Some(9))), Err(Stopped::TooMany { limit: 9 }));
}

#[test]
fn a_range_of_numbers_is_a_bound_and_chance_can_be_left_out() {
    let ozone = |row: u32| if row == 0 { f64::NAN } else { f64::from(row * 7 % 120) };
    let table = Table::new(vec![
        Column::of_numbers("ozone", (0..120).map(ozone)),
        Column::of_labels("hot", (0..120).map(|row| if ozone(row) > 96.0 { "y" } else { "n" })),
    ]);
    let (table, hot) = (table.unwrap(), ScarfColumn::new("hot", ValueSets::Single, Place::Rhs));
    let mut scarf =
        Scarf::new([1], [ScarfColumn::new("ozone", ValueSets::Scaled, Place::Lhs), hot]);
    let mut all = mine(&scarf, &table);
    assert_eq!(all[0].text, "ozone>=97 ---> hot=y");
    assert!(all.iter().any(|rule| rule.text == "ozone<=96 ---> hot=n" && rule.counts.lhs == 96));

    scarf.max_evalue = Some(1.0);
    let listed = all.len();
    all.retain(|rule| rule.e_value <= 1.0);
    assert!(all.len() < listed);
    assert_eq!(mine(&scarf, &table), all);
}
