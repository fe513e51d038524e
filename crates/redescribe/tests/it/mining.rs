use cooccur_patterns::{Control, Stopped};
use cooccur_redescribe::{
    Amount, Literal, Operator, Parts, Query, Redescribe, Redescription, Scoring, SideView,
    Unknowns, Views,
};
use cooccur_table::{Column, ColumnKind, Interval, Predicate, Table, Values};
use proptest::prelude::*;

const KINDS: [ColumnKind; 3] = [ColumnKind::Boolean, ColumnKind::Numeric, ColumnKind::Categorical];
const LABELS: [&str; 3] = ["a", "b", "c"];

/// A column from cells below 7, where 6 is missing.
fn column(name: String, kind: ColumnKind, cells: impl Iterator<Item = usize>) -> Column {
    let cells = cells.map(|cell| (cell < 6).then_some(cell));
    Column::new(
        name,
        match kind {
            ColumnKind::Boolean => Values::Boolean(cells.map(|it| it.map(|it| it < 3)).collect()),
            ColumnKind::Numeric => {
                Values::Numeric(cells.map(|it| it.map_or(f64::NAN, |it| it as f64)).collect())
            }
            ColumnKind::Categorical => {
                Values::Categorical(cells.map(|it| it.map(|it| LABELS[it / 2])).collect())
            }
        },
    )
}

/// Columns that are all noisy copies of one.
fn views(columns: usize) -> impl Strategy<Value = Views> {
    let kinds = prop::collection::vec(prop::sample::select(&KINDS), 2 * columns);
    let row = (0..6_usize, prop::collection::vec(0..12_usize, 2 * columns));
    (kinds, prop::collection::vec(row, 30..90)).prop_map(move |(kinds, rows)| {
        let make = |at: usize| {
            let cells =
                rows.iter().map(|(hidden, noise)| if noise[at] < 7 { noise[at] } else { *hidden });
            column(format!("x{at}"), kinds[at], cells)
        };
        let view = |first| {
            SideView::new(Table::new((first..first + columns).map(make).collect()).unwrap())
        };
        Views::pair(view(0), view(columns)).unwrap()
    })
}

fn searches() -> impl Strategy<Value = Redescribe> {
    let limits = (1..12_u32, 1..12_u32, 1..4_u32);
    (limits, any::<[bool; 4]>(), prop::sample::select(&Unknowns::NAMED), [1..4_usize, 1..5_usize])
        .prop_map(
            |(
                (min_in, min_out, contribution),
                [negate, category_sets, or_on_both_sides, refine],
                (_, unknowns),
                max_vars,
            )| {
                changed(Redescribe::default(), |it| {
                    it.min_in = Amount::Count(min_in);
                    it.min_out = Amount::Count(min_out);
                    it.min_contribution = Amount::Count(contribution);
                    it.max_vars = max_vars;
                    it.max_p = 0.3;
                    it.negate = [
                        if negate { KINDS.to_vec() } else { Vec::new() },
                        KINDS[..usize::from(negate) * 3].to_vec(),
                    ];
                    it.category_sets = category_sets;
                    it.or_on_both_sides = or_on_both_sides;
                    it.refine = refine;
                    it.scoring = Scoring { unknowns, siren: true, ..Scoring::default() };
                })
            },
        )
}

fn mine(search: &Redescribe, views: &Views) -> Vec<Redescription> {
    search.clone().check().unwrap().mine(views, &Control::new()).unwrap().found
}

/// Every literal on a variable that has one category at most, and bounds that occur.
fn all_literals(table: &Table, variable: usize, negate: bool) -> Vec<Literal> {
    let predicates: Vec<Predicate> = match &table.columns()[variable].values {
        Values::Boolean(_) => vec![Predicate::True],
        Values::Categorical(all) => {
            all.levels().iter().map(|it| Predicate::OneOf(vec![it.clone()])).collect()
        }
        Values::Numeric(all) => {
            let values = || (0..6).map(f64::from).filter(|value| all.contains(value));
            let from = |low| {
                values()
                    .filter(move |&high| low <= high)
                    .map(move |high| Interval::closed(low, high))
            };
            values().flat_map(from).map(Predicate::Within).collect()
        }
    };
    let signs = [false].into_iter().chain(negate.then_some(true));
    let with_sign = |negated| {
        predicates.iter().map(move |it| Literal { variable, predicate: it.clone(), negated })
    };
    signs.flat_map(with_sign).collect()
}

/// The accuracy of two queries, if they meet the support limits.
fn accuracy(queries: [&Query; 2], views: &Views, search: &Redescribe) -> Option<f64> {
    let [left, right] = [0, 1].map(|side| queries[side].evaluate(views.table(side)).unwrap());
    let parts = Parts::of(&left, &right);
    let is_supported =
        parts.both() >= search.min_in.of(0) && parts.neither() >= search.min_out.of(0);
    is_supported.then(|| parts.accuracy(search.scoring.unknowns))
}

fn has_or(query: &Query) -> bool {
    query.to_string().contains('|')
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn the_best_pair_of_literals_is_found(views in views(1), search in searches()) {
        let search = changed(search.clone(), |it| { it.max_p = 1.0; it.category_sets = false;  });
        let negate = !search.negate[0].is_empty();
        let [left, right] = [0, 1].map(|side| all_literals(views.table(side), 0, negate));
        let pairs = left.iter().flat_map(|a| right.iter().map(move |b| [a, b].map(|it| Query::Literal(it.clone()))));
        let best = pairs.filter_map(|[a, b]| accuracy([&a, &b], &views, &search)).reduce(f64::max);
        prop_assert_eq!(mine(&search, &views).first().map(Redescription::accuracy), best);
    }

    #[test]
    fn the_best_further_literal_is_found(views in views(3), search in searches()) {
        let search = changed(search.clone(), |it| { it.max_p = 1.0; it.category_sets = false; it.refine = false; it.max_inits = Some(1);  });
        let Some(start) = mine(&changed(search.clone(), |it| { it.max_vars = [1, 1] }), &views).pop() else { return Ok(()) };
        let [left, right] = start.queries();
        let mut best = start.accuracy();
        for variable in (0..3).filter(|&it| it != right.literals()[0].variable) {
            for literal in all_literals(views.table(1), variable, !search.negate[1].is_empty()) {
                for operator in [Operator::And, Operator::Or] {
                    let parts = vec![right.clone(), Query::Literal(literal.clone())];
                    let longer = Query::Group { operator, parts, negated: false };
                    let after = Parts::of(&start.truths()[0], &longer.evaluate(views.table(1)).unwrap());
                    let count = if operator == Operator::And { Parts::neither } else { Parts::both };
                    if count(&after) >= count(start.parts()) + search.min_contribution.of(0) {
                        best = best.max(accuracy([left, &longer], &views, &search).unwrap_or(0.0));
                    }
                }
            }
        }
        prop_assert_eq!(mine(&changed(search.clone(), |it| { it.max_vars = [1, 2] }), &views)[0].accuracy(), best);
    }

    #[test]
    fn results_keep_every_constraint(mut views in views(5), mut search in searches(), siren: bool) {
        (search.scoring.siren, search.permutations) = (siren, 0);
        views.disable(1, 2);
        let found = mine(&search, &views);
        prop_assert!(found.is_sorted_by(|a, b| a.accuracy() >= b.accuracy()));
        for (at, result) in found.iter().enumerate() {
            let queries = result.queries();
            prop_assert_eq!(accuracy(queries.each_ref(), &views, &search), Some(result.accuracy()));
            prop_assert!(result.p_value() <= search.max_p);
            prop_assert!(search.or_on_both_sides || !queries.iter().all(has_or));
            prop_assert!(found[..at].iter().all(|earlier| earlier.queries() != queries));
            for (side, query) in queries.iter().enumerate() {
                let mut variables = Vec::from_iter(query.literals().iter().map(|it| it.variable));
                variables.sort_unstable();
                prop_assert!(variables.is_sorted_by(|a, b| a < b) && variables.len() <= search.max_vars[side]);
                prop_assert!(variables.iter().all(|&it| views.enabled(side)[it]));
                let text = query.to_string();
                prop_assert!(search.category_sets || !text.contains('{'), "{}", text);
                prop_assert!(!search.negate[side].is_empty() || !text.contains('!'));
                prop_assert_eq!(&Query::parse(&text, views.table(side)).unwrap(), query);
            }
        }
        let best = |refine| mine(&changed(search.clone(), |it| { it.refine = refine }), &views).first().map(Redescription::accuracy);
        prop_assert!(best(true) >= best(false));
    }
}

/// 600 rows, with too many values for the grid. `tall` is true in a box, or for one soil.
fn planted() -> Table {
    let numbers = |step: usize| Vec::from_iter((0..600).map(|row| (row * step % 601) as f64));
    let (heat, rain) = (numbers(97), numbers(233));
    let is_in_box = |row: usize| (123.0..=456.0).contains(&heat[row]) && rain[row] <= 321.0;
    let soil = |row: usize| {
        ["clay", "loam", "sand", "rock", "peat"][row % if is_in_box(row) { 4 } else { 5 }]
    };
    let tall = |row: usize| is_in_box(row) || soil(row) == "peat";
    let columns = vec![
        Column::new("tall", Values::Boolean((0..600).map(|row| Some(tall(row))).collect())),
        Column::new("heat", Values::Numeric(heat.clone())),
        Column::new("rain", Values::Numeric(rain.clone())),
        Column::new("soil", Values::Categorical((0..600).map(|row| Some(soil(row))).collect())),
    ];
    Table::new(columns).unwrap()
}

fn by_itself() -> Views {
    Views::pair(SideView::new(planted()), SideView::new(planted())).unwrap()
}

#[test]
fn one_table_gives_its_planted_rule_with_no_variable_on_both_sides() {
    let found = mine(&Redescribe::default(), &by_itself());
    assert_eq!((found[0].accuracy(), found[0].queries()[0].to_string()), (1.0, "v0".into()));
    for [left, right] in found.iter().map(Redescription::queries) {
        assert!(
            left.literals()
                .iter()
                .all(|a| right.literals().iter().all(|b| a.variable != b.variable))
        );
    }
}

#[test]
fn category_sets_and_the_choice_of_operators_apply() {
    let left = crate::table(&[("wet", "t t f f ".repeat(20).trim())]);
    let right = crate::table(&[("soil", "clay peat sand rock ".repeat(20).trim())]);
    let views = Views::pair(SideView::new(left), SideView::new(right)).unwrap();
    let found = mine(&changed(Redescribe::default(), |it| it.category_sets = true), &views);
    assert_eq!(found[0].queries()[1].to_string(), "v0={clay,peat}");

    let operators = [vec![Operator::And], vec![Operator::And]];
    let found = mine(&changed(Redescribe::default(), |it| it.operators = operators), &by_itself());
    assert!(!found.is_empty() && !found.iter().flat_map(Redescription::queries).any(has_or));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let search = changed(Redescribe::default(), |it| {
        it.negate = [KINDS.to_vec(), KINDS.to_vec()];
        it.per_pair = 3;
    });
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| mine(&search, &by_itself()))
    });
    assert!(one.len() > 1 && one == three);
}

#[test]
fn a_search_obeys_its_control_and_checks_its_settings() {
    let (search, control) =
        (Redescribe::default().check().unwrap(), Control::new().max_results(Some(0)));
    assert_eq!(search.mine(&by_itself(), &control), Err(Stopped::TooMany { limit: 0 }));
    control.cancel();
    assert_eq!(search.mine(&by_itself(), &control), Err(Stopped::Cancelled));
    for number in [f64::NAN, -0.1, 2.5] {
        let error =
            changed(Redescribe::default(), |it| it.min_in = Amount::from_number(number)).check();
        assert_eq!(error.unwrap_err().name, "min_in");
    }
}

fn changed<T>(mut settings: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut settings);
    settings
}
