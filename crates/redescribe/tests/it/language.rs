use cooccur_redescribe::{Literal, Operator, Query, Symbols};
use cooccur_table::{Interval, Predicate, Table, Values};
use proptest::prelude::*;

fn sample() -> Table {
    crate::table(&[
        ("red deer", "t f ? t f ? t f ?"),
        ("bio1:heat", "1 1 1 5 5 5 ? ? ?"),
        ("soil", "clay sand ? ? clay sand sand ? a&b"),
        ("mass (kg)", "-2 0 2 4 6 8 10 12 14"),
        ("v0", "t t t t f f f f ?"),
    ])
}

fn literals() -> impl Strategy<Value = Query> {
    let bound = || prop_oneof![(-3..8).prop_map(f64::from), prop::num::f64::NORMAL, Just(5e-324)];
    let interval = (bound(), bound(), 0..3).prop_map(|(a, b, open)| match open {
        0 => Interval::closed(f64::NEG_INFINITY, a),
        1 => Interval::closed(a, f64::INFINITY),
        _ => Interval::closed(a.min(b), a.max(b)),
    });
    let label = prop_oneof!["clay|sand|a&b", "[ \t\n\"\\\\,{}∧tn]{0,4}", any::<String>()];
    let predicate = prop_oneof![
        prop_oneof![Just(0), Just(4)].prop_map(|variable| (variable, Predicate::True)),
        (prop_oneof![Just(1), Just(3)], interval).prop_map(|(at, it)| (at, Predicate::Within(it))),
        prop::collection::btree_set(label, 1..4)
            .prop_map(|it| (2, Predicate::OneOf(Vec::from_iter(it)))),
    ];
    (predicate, any::<bool>()).prop_map(|((variable, predicate), negated)| {
        Query::Literal(Literal { variable, predicate, negated })
    })
}

fn queries() -> impl Strategy<Value = Query> {
    let groups = literals().prop_recursive(4, 20, 3, |part| {
        let operator = prop_oneof![Just(Operator::And), Just(Operator::Or)];
        (operator, prop::collection::vec(part, 2..4), any::<bool>())
            .prop_map(|(operator, parts, negated)| Query::Group { operator, parts, negated })
    });
    prop_oneof![1 => Just(Query::Empty), 30 => groups]
}

/// Kleene's logic as arithmetic: false is -1, unknown 0 and true 1.
fn value(query: &Query, table: &Table, row: usize) -> i32 {
    let sign = |negated: bool| if negated { -1 } else { 1 };
    match query {
        Query::Empty => -1,
        Query::Group { operator, parts, negated } => {
            let values = parts.iter().map(|part| value(part, table, row));
            sign(*negated)
                * if *operator == Operator::And { values.min() } else { values.max() }.unwrap()
        }
        Query::Literal(Literal { variable, predicate, negated }) => {
            let holds = match (&table.columns()[*variable].values, predicate) {
                (Values::Boolean(truth), _) => truth.get(row),
                (Values::Numeric(all), Predicate::Within(it)) => {
                    (!all[row].is_nan()).then(|| (it.low..=it.high).contains(&all[row]))
                }
                (Values::Categorical(all), Predicate::OneOf(labels)) => {
                    all.get(row).map(|label| labels.iter().any(|it| it == label))
                }
                _ => unreachable!(),
            };
            holds.map_or(0, |holds| sign(holds == *negated))
        }
    }
}

proptest! {
    #[test]
    fn parsing_undoes_printing(query in queries()) {
        let table = sample();
        for symbols in [Symbols::ASCII, Symbols::UNICODE] {
            for names in [None, Some(&table)] {
                let text = query.text(&symbols, names);
                prop_assert!(!text.contains(['\t', '\n', '\r']));
                prop_assert_eq!(&Query::parse(&text, &table), &Ok(query.clone()), "{}", text);
            }
        }
    }

    #[test]
    fn any_name_reads_back(name in prop_oneof!["[-+ .v1e\"a<]{0,4}", any::<String>()]) {
        let table = crate::table(&[("first column", "1 2"), (&name, "t f")]);
        let query = Query::parse("! v1 | v0<1", &table).unwrap();
        prop_assert_eq!(Query::parse(&query.named(&table), &table), Ok(query));
    }

    #[test]
    fn evaluation_is_three_valued(query in queries()) {
        let table = sample();
        let truth = query.evaluate(&table).unwrap();
        for row in 0..table.rows() {
            let wanted = value(&query, &table, row);
            prop_assert_eq!(truth.get(row), (wanted != 0).then_some(wanted > 0));
        }
    }

    #[test]
    fn any_text_is_refused_at_a_place_or_read_whole(
        text in prop_oneof![any::<String>(), r#"(v[0-5]|soil|-?1e?9{0,3}|[]\[(){}<>=!&|,"\\ ¬∧≤∉é]){0,12}"#],
    ) {
        let table = sample();
        match Query::parse(&text, &table) {
            Ok(query) => prop_assert_eq!(Query::parse(&query.to_string(), &table), Ok(query)),
            Err(error) => prop_assert!((1..=text.chars().count() + 1).contains(&error.column)),
        }
    }
}

#[test]
fn every_spelling_is_read() {
    for (text, printed) in [
        ("red deer&bio1:heat>2", "v0 & 2.0<v1"),
        ("5>v1>=+1.", "1.0<v1<5.0"),
        ("[−1e-7 ≤ v3 <= 1E17]", "-1e-07<v3<1e+17"),
        ("1e16 ≥ \"mass (kg)\" | 0.0001<v3", "v3<1e+16 | 0.0001<v3"),
        ("soil ∉ { sand , clay,sand }", "! v2={clay,sand}"),
        ("! soil != clay ∨ [¬ v0] ∨ !!v4", "v2=clay | ! v0 | v4"),
        ("soil={\"a&b\"}", "v2=\"a&b\""),
        ("(v0 & v4) & (v1<1 & (v3<2))", "( v0 & v4 ) & ( v1<1.0 & v3<2.0 )"),
        ("!(v0 & v4) & v1<1", "!  ( v0 & v4 ) & v1<1.0"),
        (" [ ] ", "[]"),
    ] {
        assert_eq!(Query::parse(text, &sample()).unwrap().to_string(), printed);
    }
}

#[test]
fn errors_point_at_the_place() {
    for (text, column, reason) in [
        ("v0 ∧ v4 | v1<2", 9, "mixed"),
        ("v0 & v1", 6, "\"bio1:heat\" is numeric, but this literal is Boolean"),
        ("1<soil", 3, "is categorical, but this literal is numeric"),
        ("v0=1", 1, "is Boolean, but this literal is categorical"),
        ("v0 | v5", 6, "v0 to v4"),
        ("red dear", 1, "did you mean \"red deer\""),
        ("! 3<v1<2", 3, "lower bound is above"),
        ("1<v1>2", 5, "one way"),
        ("v1<1e999", 4, "finite number"),
        ("v1<1,5", 5, "the end"),
        ("(v0 | v4", 9, "`)`"),
        ("v0 &", 5, "needs a variable"),
        ("v2=\"clay", 4, "never closed"),
        ("", 1, "needs a variable"),
    ] {
        let error = Query::parse(text, &sample()).unwrap_err();
        assert!(error.column == column && error.reason.contains(reason), "{error}");
    }
    let shown = Query::parse("v0 ∧ v4 | v0", &sample()).unwrap_err().to_string();
    assert!(shown.ends_with("\n  v0 ∧ v4 | v0\n          ^"), "{shown}");
}

#[test]
fn nesting_has_a_limit() {
    let nested =
        |depth| Query::parse(&("(v0 & ".repeat(depth) + "v4" + &")".repeat(depth)), &sample());
    assert_eq!(nested(Query::MAX_DEPTH).unwrap().literals().len(), Query::MAX_DEPTH + 1);
    for depth in [Query::MAX_DEPTH + 1, 100_000] {
        assert!(nested(depth).unwrap_err().reason.contains("more than 64 deep"));
    }
    assert!(Query::parse(&("!".repeat(100_000) + "v0"), &sample()).is_ok());
}
