//! Every step of a narrowing, alone and together.

use cooccur_patterns::{
    Column, ColumnError, Constraints, Control, Counts, Family, ItemFilter, Kind, Measure,
    NarrowError, Narrowing, Pattern, Patterns, Sink, Sort, Threshold, Value, ordered,
};
use proptest::prelude::*;

use crate::sample::*;

fn any_filter() -> impl Strategy<Value = ItemFilter> {
    let few = || prop::option::weighted(0.15, (0..=ALL, 0..=ALL).prop_map(|(a, b)| items(a & b)));
    let most = prop::option::weighted(0.15, (0..=ALL, 0..=ALL).prop_map(|(a, b)| items(a | b)));
    (few(), few(), most, few()).prop_map(|(all, any, only, none)| ItemFilter {
        all: all.unwrap_or_default().into(),
        any: any.into_iter().map(Into::into).collect(),
        only: only.map(Into::into),
        none: none.unwrap_or_default().into(),
        across: None,
    })
}

fn any_narrowing() -> impl Strategy<Value = Narrowing> {
    let columns = || {
        Column::all().filter(|column| {
            !Column::IDS.contains(column) && column.check(&schema(Kind::Rules)).is_ok()
        })
    };
    let numeric = columns().filter(|column| !column.value_type().is_list());
    let bound = prop::sample::select(vec![0.0, 0.25, 0.45, 1.0, 3.0]);
    let threshold = (prop::sample::select(numeric.collect::<Vec<_>>()), bound, any::<bool>());
    let threshold = threshold.prop_map(|(column, bound, is_lower)| match is_lower {
        true => Threshold::at_least(column, bound),
        false => Threshold::at_most(column, bound),
    });
    let sort = (prop::sample::select(columns().collect::<Vec<_>>()), any::<bool>());
    let sort = sort.prop_map(|(column, descending)| Sort { column, descending });
    let filters = prop::option::of([any_filter(), any_filter(), any_filter()]);
    let order = (prop::option::weighted(0.8, sort), prop::option::of(0..12_usize));
    let prunes = [prop::bool::weighted(0.3), prop::bool::weighted(0.3)];
    (filters, prop::collection::vec(threshold, 0..2), prunes, order).prop_map(
        |(filters, thresholds, [drop_redundant, one_per_itemset], (sort, top))| {
            let [items, lhs, rhs] = filters.unwrap_or_default();
            let constraints = Constraints { items, lhs, rhs };
            Narrowing { constraints, thresholds, drop_redundant, one_per_itemset, sort, top }
        },
    )
}

fn passes(filter: &ItemFilter, held: Set) -> bool {
    is_inside(set(filter.all.items()), held)
        && filter.any.iter().all(|any| set(any.items()) & held != 0)
        && filter.only.as_ref().is_none_or(|only| is_inside(held, set(only.items())))
        && set(filter.none.items()) & held == 0
}

fn narrowed<'a>(rules: &'a Patterns, steps: &Narrowing) -> Vec<Pattern<'a>> {
    let Constraints { items, lhs, rhs } = &steps.constraints;
    let whole = |rule: &Pattern<'_>| set(rule.lhs) | set(rule.rhs);
    let mut kept: Vec<Pattern<'a>> = rules.iter().collect();
    kept.retain(|it| {
        passes(items, whole(it)) && passes(lhs, set(it.lhs)) && passes(rhs, set(it.rhs))
    });
    kept.retain(|rule| steps.thresholds.iter().all(|threshold| threshold.admits(rule)));
    let mut drop_beaten = |beats: &dyn Fn(&Pattern<'_>, &Pattern<'_>) -> bool| {
        let rivals = kept.clone();
        kept.retain(|rule| !rivals.iter().any(|rival| rival != rule && beats(rival, rule)));
    };
    drop_beaten(&|simpler, rule| {
        steps.drop_redundant
            && (simpler.rhs == rule.rhs && !simpler.lhs.is_empty())
            && is_inside(set(simpler.lhs), set(rule.lhs))
            && simpler.counts.confidence() >= rule.counts.confidence()
    });
    drop_beaten(&|rival, rule| {
        steps.one_per_itemset && whole(rival) == whole(rule) && preference(rival) < preference(rule)
    });
    if let Some(Sort { column, descending }) = steps.sort {
        let sign = if descending { 1.0 } else { -1.0 };
        let number = |rule| greatest_first(sign * column.number(rule));
        let mut sorted: Vec<&Pattern<'a>> = kept.iter().collect();
        sorted.sort_by(|a, b| match (column.of(a), column.of(b)) {
            (Value::Items(a), Value::Items(b)) if descending => labels(set(b)).cmp(&labels(set(a))),
            (Value::Items(a), Value::Items(b)) => labels(set(a)).cmp(&labels(set(b))),
            _ => number(a).partial_cmp(&number(b)).unwrap(),
        });
        kept = sorted.into_iter().copied().collect();
    }
    kept.truncate(steps.top.unwrap_or(usize::MAX));
    kept
}

/// Sends each rule as the base of a family with all other items, in a batch of its own.
fn send_families<S: Sink>(rules: &Patterns, sink: &mut S) {
    let send = |rule: Pattern<'_>, (): &mut (), emitter: &mut ordered::Emitter<'_, _, S>| {
        let optional = items(!(set(rule.lhs) | set(rule.rhs)));
        emitter.push(&Family { base: rule, optional: &optional, fewest: 0, most: 3 })
    };
    assert!(ordered::run(rules.iter().collect(), sink, &Control::new(), || (), send).is_ok());
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn stored_rules_narrow_as_by_brute_force(rules in any_rules(), steps in any_narrowing()) {
        let kept = steps.clone().check(rules.schema()).unwrap().apply(&rules);
        prop_assert_eq!(kept.iter().collect::<Vec<_>>(), narrowed(&rules, &steps));
    }

    #[test]
    fn streamed_rules_narrow_as_stored_ones(rules in any_rules(), steps in any_narrowing()) {
        let narrowing = steps.check(rules.schema()).unwrap();
        let (mut all, mut collector) = (rules.batch(), narrowing.collector());
        send_families(&rules, &mut all);
        send_families(&rules, &mut collector);
        let expected = narrowing.apply(&all);
        prop_assert_eq!(&collector.finish(), &expected);
        if narrowing.streams() {
            let mut passed = rules.batch();
            send_families(&rules, &mut narrowing.filter(&mut passed));
            prop_assert_eq!(passed, expected);
        }
    }
}

#[test]
fn a_value_on_a_threshold_passes_from_both_sides_and_a_near_one_does_not() {
    for (measure, [both, lhs, rhs, rows], value) in [
        (Measure::Support, [7, 7, 7, 100], 0.07),
        (Measure::Confidence, [29, 100, 50, 1000], 0.29),
        (Measure::Lift, [11, 30, 100, 300], 1.1),
        (Measure::Leverage, [3, 4, 5, 10], 0.1),
        (Measure::Conviction, [3, 5, 4, 10], 1.5),
        (Measure::Kulczynski, [1, 5, 10, 30], 0.15),
        (Measure::Phi, [4, 5, 5, 10], 0.6),
        (Measure::FisherP, [3, 3, 3, 6], 0.05),
        (Measure::FisherP, [1, 1, 1, 100], 0.01),
    ] {
        let counts = Counts { both, lhs, rhs, rows };
        let rule = Pattern { lhs: &[0], rhs: &[1], counts, evidence: None };
        assert!(Threshold { column: measure.into(), min: value, max: value }.admits(&rule));
        assert!(!Threshold::at_least(measure, value * 1.000_001).admits(&rule));
        assert!(!Threshold::at_most(measure, value * 0.999_999).admits(&rule));
    }
}

#[test]
fn an_infinite_value_passes_any_lower_bound_and_an_undefined_one_no_bound() {
    let conviction = |rhs, threshold: Threshold| {
        let counts = Counts { both: 2, lhs: 2, rhs, rows: 5 };
        threshold.admits(&Pattern { lhs: &[0], rhs: &[1], counts, evidence: None })
    };
    assert!(conviction(3, Threshold::at_least(Measure::Conviction, f64::MAX)));
    assert!(!conviction(5, Threshold::at_least(Measure::Conviction, f64::NEG_INFINITY)));
}

#[test]
fn a_step_that_does_not_suit_the_result_is_refused() {
    let refusal = |steps: Narrowing, kind| steps.check(&schema(kind)).unwrap_err();
    let bounding = |threshold| Narrowing { thresholds: vec![threshold], ..Narrowing::default() };
    assert_eq!(
        refusal(bounding(Threshold::at_least(Column::LIFT, 1.0)), Kind::Itemsets),
        ColumnError::NeedsRules(Column::LIFT).into()
    );
    let by_precision =
        Narrowing { sort: Some(Sort::by(Column::Precision)), ..Narrowing::default() };
    let lacks_evidence = ColumnError::NeedsEvidence(Column::Precision);
    assert_eq!(refusal(by_precision, Kind::Rules), lacks_evidence.into());
    let on_labels = refusal(bounding(Threshold::at_least(Column::Lhs, 1.0)), Kind::Rules);
    assert_eq!(on_labels, NarrowError::NotNumeric(Column::Lhs));
    let nan = refusal(bounding(Threshold::at_least(Column::LIFT, f64::NAN)), Kind::Rules);
    assert!(matches!(nan, NarrowError::EmptyRange(_)));
    let pruning = Narrowing { drop_redundant: true, ..Narrowing::default() };
    assert!(matches!(refusal(pruning, Kind::Itemsets), NarrowError::NeedsRules(_)));
}
