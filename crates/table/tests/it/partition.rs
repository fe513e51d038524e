//! Columns as predicates.

use cooccur_table::{Cells, Column, Method, Partition, Style, Table, Typing, Values};
use proptest::prelude::*;

/// Each predicate of a column `x` as its label and its degrees, or else the error.
fn parts(cells: &str, settings: Partition) -> String {
    let values = Typing::default().infer(&Cells::from_iter(cells.split(' ')));
    let table = Table::new(vec![Column::new("x", values)]).unwrap();
    let shown = |column: &Column| {
        let degrees: Vec<String> = match &column.values {
            Values::Numeric(degrees) => degrees.iter().map(|it| format!("{it:.2} ")).collect(),
            _ => (0..table.rows())
                .map(|row| u8::from(column.booleans().unwrap().yes().contains(row)).to_string())
                .collect(),
        };
        format!("{} {}", &column.name[2..], degrees.concat().trim_end())
    };
    match settings.apply(&table) {
        Ok(made) => made.columns().iter().map(shown).collect::<Vec<_>>().join(" | "),
        Err(error) => error.to_string(),
    }
}

fn with(method: Method, breaks: &str) -> Partition {
    Partition { method, breaks: breaks.parse().unwrap(), ..Partition::default() }
}

#[test]
fn levels_stand_alone_or_in_sets() {
    let pairs = |method| Partition { subsets: vec![2], ..with(method, "3") };
    assert_eq!(parts("T NA F", Partition::default()), "T 100 | F 001 | NA 010");
    assert_eq!(
        parts("b a,{c NA", Partition { na: false, ..Partition::default() }),
        "a_c 010 | b 100"
    );
    assert_eq!(parts("a b c", pairs(Method::Crisp)), "a,b 110 | a,c 101 | b,c 011");
    assert_eq!(parts("10 -1 2", pairs(Method::Dummy)), "-1,2 011 | 2,10 101");
}

#[test]
fn intervals_follow_their_breaks() {
    let crisp = |breaks| with(Method::Crisp, breaks);
    assert_eq!(parts("0 1 1.2345 9", crisp("1.2345,0,2")), "(0;1.2345] 0110 | (1.2345;2] 0000");
    assert_eq!(
        parts("0 1 2", Partition { right: false, ..crisp("0;1;2") }),
        "[0;1) 100 | [1;2) 010"
    );
    assert_eq!(
        parts("0 1 2 3", Partition { span: 2, ..crisp("2") }),
        "(-Inf;2] 1110 | (1;Inf] 0011"
    );
    assert_eq!(parts("0 10 0", crisp("3")), "(-Inf;5] 101 | (5;Inf] 010");
    let labels = Some(vec!["low".into(), "high".into()]);
    assert_eq!(parts("1 2 9", Partition { labels, ..crisp("2") }), "low 110 | high 001");
    let tied = Partition { style: Style::Quantile, ..crisp("3") };
    assert_eq!(parts("0 0 0 0 0 0 0 1 2 3", tied), "(-Inf;0] 1111111000 | (0;Inf] 0000000111");
}

#[test]
fn rounding_keeps_three_digits_or_as_many_as_the_range_needs() {
    let crisp = |cells, breaks| parts(cells, with(Method::Crisp, breaks));
    assert_eq!(crisp("0 2450", "2"), "(-Inf;1220] 10 | (1220;Inf] 01");
    assert_eq!(crisp("0 5.35", "2"), "(-Inf;2.68] 10 | (2.68;Inf] 01");
    assert_eq!(
        crisp("2001 2005 2006 2010", "3"),
        "(-Inf;2004] 1000 | (2004;2007] 0110 | (2007;Inf] 0001"
    );
    assert!(crisp("-0.1 0.05 0.15 0.2", "3").starts_with("(-Inf;0] "));
}

#[test]
fn fuzzy_sets_have_slopes_plateaus_and_open_ends() {
    let expected = "(-Inf;0;4) 1.00 0.75 0.00 0.00 | (0;4;Inf) 0.00 0.25 1.00 0.00 | NA 0001";
    assert_eq!(parts("0 1 4 NA", with(Method::Triangle, "2")), expected);
    assert_eq!(parts("1 5 9", with(Method::RaisedCos, "0,4,8")), "(0;4;8) 0.15 0.85 0.00");
    let plateau = Partition { span: 2, ..with(Method::Triangle, "1,1,3,5") };
    assert_eq!(parts("0 1 2 4", plateau), "(1;1;3;5) 0.00 1.00 1.00 0.50");
}

#[test]
fn what_cannot_be_divided_is_explained() {
    let ids = (0..10_001).map(|id| format!("n{id}")).collect::<Vec<_>>().join(" ");
    for (cells, settings, message) in [
        ("5 5", Partition::default(), "every column is constant or empty"),
        ("a a", Partition::default(), "every column is constant or empty"),
        ("NA NA", Partition::default(), "every column is constant or empty"),
        ("1 inf", Partition::default(), "has an infinite value"),
        ("a,b a=b", Partition::default(), "two predicates would be named \"x=a_b\""),
        (&ids, Partition::default(), "would give more than 10000 predicates"),
        ("1 2", with(Method::Crisp, "1"), "breaks must be a list, or a count"),
        ("1 2", with(Method::Triangle, "0,1"), "breaks must list 3, 4, 5, … points"),
    ] {
        let error = parts(cells, settings);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn idle_and_lopsided_columns_get_a_note() {
    let rows = || (0..40).map(f64::from);
    let table = Table::new(vec![
        Column::of_labels("same", ["ok"; 40]),
        Column::of_numbers("empty", [f64::NAN; 40]),
        Column::of_labels("ticked", rows().map(|row| if row < 9.0 { "x" } else { "" })),
        Column::of_numbers("rare", rows().map(|row| f64::from(row == 0.0))),
        Column::of_numbers("skewed", rows().map(f64::exp2)),
    ]);
    let (made, notes) = Partition::default().apply_with_notes(&table.unwrap()).unwrap();
    assert!(made.names().take(3).eq(["ticked=x", "ticked=NA", "rare=(-Inf;0.5]"]));
    assert!(notes.iter().map(ToString::to_string).eq([
        r#"Skipped as constant or empty: "same", "empty""#,
        r#"Intervals of equal width leave nearly all rows in one for "skewed"; style="auto" spreads them"#,
    ]));
}

#[test]
fn a_skewed_column_is_cut_at_quantiles_around_its_common_value() {
    let sizes = |numbers: &[&[f64]], settings: Partition| {
        let table = Table::new(vec![Column::of_numbers("x", numbers.concat())]).unwrap();
        let size = |it: &Column| format!("{} {}", it.name, it.booleans().unwrap().yes().count());
        Vec::from_iter(settings.apply(&table).unwrap().columns().iter().map(size)).join(", ")
    };
    let auto = || Partition { style: Style::Auto, ..Partition::default() };
    let left = || Partition { right: false, ..auto() };
    let gains: &[&[f64]] = &[&[0.0; 36], &[5.0, 6.0, 7.0, 900.0]];
    assert_eq!(sizes(gains, auto()), "x=(-Inf;0] 36, x=(0;Inf] 4");
    assert_eq!(sizes(gains, left()), "x=[-Inf;5) 36, x=[5;Inf) 4");
    let capped: &[&[f64]] = &[&[1.0, 2.0, 3.0], &[1234.0; 37]];
    assert_eq!(sizes(capped, auto()), "x=(-Inf;3] 3, x=(3;Inf] 37");
    assert_eq!(sizes(capped, left()), "x=[-Inf;1234) 3, x=[1234;Inf) 37");
    let changes: &[&[f64]] = &[&[-9.0, -1.0], &[0.0; 36], &[1.0, 9.0]];
    assert_eq!(sizes(changes, auto()), "x=(-Inf;-1] 2, x=(-1;0] 36, x=(0;Inf] 2");
    let tailed: &[&[f64]] = &[&Vec::from_iter((1..30).map(f64::from)), &[1e4]];
    assert_eq!(sizes(tailed, auto()), "x=(-Inf;10.7] 10, x=(10.7;20.3] 10, x=(20.3;Inf] 10");

    let equal = Partition { style: Style::Equal, ..auto() };
    assert_eq!(sizes(gains, equal), "x=(-Inf;300] 39, x=(300;600] 0, x=(600;Inf] 1");
    let labels = Some(["low", "mid", "high"].map(String::from).into());
    assert_eq!(sizes(gains, Partition { labels, ..auto() }), "x=low 39, x=mid 0, x=high 1");
}

#[test]
fn every_crisp_predicate_is_rebuilt_from_its_name() {
    let rows = || 0..60_u32;
    let number = |row: u32| if row == 7 { f64::NAN } else { f64::from(row % 9) * 1e5 };
    let table = Table::new(vec![
        Column::of_numbers("a=b", rows().map(number)),
        Column::of_labels("c", rows().map(|row| ["x,y", "<5", "z", "", "(1;2]"][row as usize % 5])),
        Column::of_booleans("cd", rows().map(|row| row < 20)),
    ]);
    let table = table.unwrap();
    for partition in [
        Partition::default(),
        Partition { right: false, subsets: vec![1, 2], ..with(Method::Crisp, "0,200000,inf") },
        Partition { subsets: vec![1, 2], ..with(Method::Dummy, "3") },
    ] {
        for made in partition.apply(&table).unwrap().columns() {
            let rebuilt = table.predicate(&made.name).unwrap();
            assert_eq!(rebuilt.yes(), made.booleans().unwrap().yes(), "{}", made.name);
        }
    }
}

fn squares(group: &[f64]) -> f64 {
    let mean = group.iter().sum::<f64>() / group.len() as f64;
    group.iter().map(|value| (value - mean).powi(2)).sum()
}

fn least_squares(sorted: &[f64], groups: usize) -> f64 {
    if groups == 1 {
        return squares(sorted);
    }
    let cut = |at| squares(&sorted[..at]) + least_squares(&sorted[at..], groups - 1);
    (1..sorted.len()).map(cut).fold(f64::INFINITY, f64::min)
}

proptest! {
    #[test]
    fn fisher_groups_are_the_best(mut values in prop::collection::vec(0..40_u8, 6..14), groups in 2..5_usize) {
        values.sort_unstable();
        prop_assume!(values.chunk_by(u8::eq).count() > groups);
        let values: Vec<f64> = values.into_iter().map(f64::from).collect();
        let table = Table::new(vec![Column::new("x", Values::Numeric(values.clone()))]).unwrap();
        let made = Partition { style: Style::Fisher, ..with(Method::Crisp, &groups.to_string()) }.apply(&table).unwrap();
        let members = |it: &Column| Vec::from_iter(it.booleans().unwrap().yes().iter().map(|row| values[row]));
        let ours: f64 = made.columns().iter().map(|it| squares(&members(it))).sum();
        prop_assert!((ours - least_squares(&values, groups)).abs() < 1e-9);
    }
}
