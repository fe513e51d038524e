use cooccur_redescribe::{Matching, PairError, SideView, Views};

fn view(name: &str, numbers: &str) -> SideView {
    SideView::new(crate::table(&[(name, numbers)]))
}

fn with_ids(view: SideView, ids: &str) -> SideView {
    SideView { ids: Some(ids.split(' ').map(Into::into).collect()), ..view }
}

fn numbers(views: &Views) -> [&[f64]; 2] {
    [0, 1].map(|side| views.table(side).columns()[0].numbers().unwrap())
}

#[test]
fn shared_ids_remain_in_the_order_of_their_text() {
    let left = with_ids(view("a", "9 10 7"), "9 10 7");
    let views = Views::pair(left, with_ids(view("b", "100 80 90 5"), "10 8 9 x")).unwrap();
    assert_eq!(views.ids().unwrap(), ["10", "9"]);
    assert_eq!(numbers(&views), [[10.0, 9.0], [100.0, 90.0]]);
    assert_eq!((views.matching(), views.unmatched()), (Matching::Ids, [1, 2]));
}

#[test]
fn coordinates_match_where_a_side_has_no_ids() {
    let at = |view, places: &[[f64; 2]]| SideView { coordinates: Some(places.to_vec()), ..view };
    let left = with_ids(at(view("a", "2 3"), &[[5.0, 0.0], [1.0, 1.0]]), "p q");
    let right = at(view("b", "30 20 40"), &[[1.0, 1.0], [5.0, -0.0], [2.0, 2.0]]);
    let views = Views::pair(left.clone(), right).unwrap();
    assert_eq!(
        (views.matching(), numbers(&views)),
        (Matching::Coordinates, [&[2.0, 3.0][..], &[20.0, 30.0]])
    );

    let twice = at(view("b", "2 3"), &[[1.0, 1.0]; 2]);
    assert!(matches!(Views::pair(left, twice), Err(PairError::Duplicate { side: 1, row: 1, .. })));
}

#[test]
fn sides_that_cannot_be_matched_are_refused() {
    let named = |ids| with_ids(view("a", "2 3"), ids);
    assert_eq!(Views::pair(named("p q"), view("b", "2 3 4")), Err(PairError::UnequalLengths(2, 3)));
    assert_eq!(Views::pair(named("p q"), named("P Q")), Err(PairError::Disjoint("id")));
    let error = Views::pair(named("p p"), view("b", "2 3")).unwrap_err();
    assert!(error.to_string().contains("left side have the id \"p\""), "{error}");
}

#[test]
fn one_table_is_known_despite_missing_numbers() {
    assert!(Views::pair(view("a", "2 ?"), view("a", "2 ?")).unwrap().is_one_table());
    assert!(!Views::pair(view("a", "2 ?"), view("a", "2 3")).unwrap().is_one_table());
}
