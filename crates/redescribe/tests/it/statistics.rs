use cooccur_redescribe::{
    NullModel, Query, Redescription, Scoring, SideView, Unknowns, Views, non_redundant,
};

fn views(left: &[(&str, &str)], right: &[(&str, &str)]) -> Views {
    Views::pair(SideView::new(crate::table(left)), SideView::new(crate::table(right))).unwrap()
}

fn evaluate(views: &Views, texts: [&str; 2], scoring: Scoring) -> Redescription {
    let queries = [0, 1].map(|side| Query::parse(texts[side], views.table(side)).unwrap());
    Redescription::new(queries, views, scoring).unwrap()
}

#[test]
fn each_treatment_of_unknowns_counts_its_own_parts() {
    // The parts xx, xo, xm, ox, oo, om, mx, mo and mm have 1, 2, 4, … 256 rows.
    let column = |value: fn(usize) -> usize| {
        let cells = (0..9).flat_map(|part| vec![["t", "f", "?"][value(part)]; 1 << part]);
        cells.collect::<Vec<_>>().join(" ")
    };
    let views = views(&[("a", &column(|part| part / 3))], &[("b", &column(|part| part % 3))]);
    let wanted = [(1, 10), (325, 10), (1, 494), (325, 170), (1, 78)];
    for ((name, unknowns), (shared, differing)) in Unknowns::NAMED.into_iter().zip(wanted) {
        let found = evaluate(&views, ["a", "b"], Scoring { unknowns, ..Scoring::default() });
        assert_eq!(found.accuracy(), f64::from(shared) / f64::from(shared + differing), "{name}");
        assert_eq!(
            (found.parts().count(None, Some(false)), found.rows(None, Some(true)).count()),
            (128, 64)
        );
    }
}

#[test]
fn p_values_are_right_far_below_the_precision_of_a_float() {
    let (half, counting) = ("t f ".repeat(100), "1 2 ".repeat(100));
    let views = views(&[("a", half.trim())], &[("b", counting.trim())]);
    let p_value = |null_model, left| {
        evaluate(&views, [left, "b<1"], Scoring { null_model, ..Scoring::default() }).p_value()
    };
    let choose = |k: i32| (1..=k).map(|i| f64::from(200 - k + i) / f64::from(i)).product::<f64>();
    let tail =
        |p: f64| (100..=200).map(|k| choose(k) * p.powi(k) * (1.0 - p).powi(200 - k)).sum::<f64>();
    for (found, wanted) in [
        (p_value(NullModel::Marginals, "a & a & a"), tail(0.25)),
        (p_value(NullModel::Literals, "a & a & a"), tail(0.0625)),
        (p_value(NullModel::Literals, "!( !a | !a )"), tail(0.125)),
        (p_value(NullModel::Overlap, "a"), 1.0 / choose(100)),
        (p_value(NullModel::Marginals, "[]"), 1.0),
    ] {
        assert!((found / wanted - 1.0).abs() < 1e-9, "{found:e} is not {wanted:e}");
    }
}

#[test]
fn only_an_overlap_above_the_limit_is_redundant() {
    let views = views(&[("a", "1 2 3 4"), ("b", "1 2 3 4")], &[("c", "1 2 3 4")]);
    let list = [["a<4", "c<4"], ["a<2", "c<2"], ["a<3", "c<3"], ["b<4", "c<4"]];
    let list = list.map(|texts| evaluate(&views, texts, Scoring::default()));
    assert_eq!(non_redundant(&list, &views, 0.5), [true, true, false, true]);
    assert_eq!(non_redundant(&list, &views, 0.3), [true, false, false, false]);
}
