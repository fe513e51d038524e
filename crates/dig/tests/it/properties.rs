//! The search against its definition, on tables full of ties.

use cooccur_dig::{Conditions, Control, Dig, TNorm};
use cooccur_patterns::Patterns;
use cooccur_table::Select;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::oracle::{Case, ONE, Predicate, Tenths};

fn predicate(rows: usize, is_fuzzy: bool) -> impl Strategy<Value = Predicate> {
    let degree =
        (0..16_u8).prop_map(move |it| if is_fuzzy { it.min(10) } else { 10 * u8::from(it > 5) });
    (0..9_u8, 0..4_u8, vec(degree, rows)).prop_map(|(group, role, degrees)| Predicate {
        group,
        in_conditions: role != 0,
        is_focus: role % 2 == 0,
        degrees,
    })
}

fn cases() -> impl Strategy<Value = Case> {
    let table = (prop_oneof![4 => 1..12_usize, 1 => 60..80_usize], any::<bool>())
        .prop_flat_map(|(rows, is_fuzzy)| vec(predicate(rows, is_fuzzy), 1..=7));
    let t_norm = prop::sample::select(&[TNorm::Goguen, TNorm::Goedel, TNorm::Lukas]);
    let shares = (0..4_u8, 5..14_u8, 0..4_u8, 0..=10_u8);
    let excluded = prop_oneof![Just(vec![]), vec(vec(0..7_usize, 1..4), 1..4)];
    (table, t_norm, (0..3_usize, 0..7_usize), shares, any::<bool>(), excluded).prop_map(
        |(
            predicates,
            t_norm,
            (min_len, more),
            (min, max, focus, conditional),
            filter,
            mut excluded,
        )| {
            excluded.iter_mut().flatten().for_each(|column| *column %= predicates.len());
            Case {
                predicates,
                t_norm,
                lengths: [min_len, min_len + more],
                supports: [min, max.min(10)],
                min_focus: focus,
                min_conditional: conditional,
                filter_empty: filter,
                excluded,
            }
        },
    )
}

fn share(tenths: Tenths) -> f64 {
    f64::from(tenths) / 10.0
}

fn settings(case: &Case) -> Dig {
    let select = |has_role: fn(&Predicate) -> bool| {
        let chosen = (0..case.predicates.len()).filter(|&at| has_role(&case.predicates[at]));
        Select::Exactly(chosen.map(|at| case.name(at)).collect())
    };
    let conditions = Conditions::of(select(|it| it.in_conditions))
        .min_len(case.lengths[0])
        .max_len(case.lengths[1])
        .min_support(share(case.supports[0]))
        .max_support(share(case.supports[1]))
        .t_norm(case.t_norm);
    let exclude =
        |all: Conditions, rule: &Vec<usize>| all.exclude(rule.iter().map(|&at| case.name(at)));
    Dig::new(case.excluded.iter().fold(conditions, exclude))
        .focus(select(|it| it.is_focus))
        .min_focus_support(share(case.min_focus))
        .min_conditional_focus_support(share(case.min_conditional))
        .filter_empty_foci(case.filter_empty)
}

/// Asserts that the search finds what brute force does, with supports right to 1e-6.
fn assert_agrees(case: &Case) {
    let (table, all) = (case.table(), case.sum(&[]));
    let near = |ours: f64, exact: u128| {
        let gap = (ours - exact as f64 / ONE as f64).abs();
        assert!(gap <= 1e-6 * table.rows() as f64, "{ours} against {exact}");
    };
    let search = settings(case).check().unwrap();
    let dug = search.mine(&table, &Control::new(), |condition| {
        let mut columns = Vec::from_iter(condition.columns());
        columns.sort_unstable();
        let weights = case.weights(&columns);
        assert!(condition.rows().iter().eq((0..weights.len()).filter(|&row| weights[row] > 0)));
        condition.weights().iter().zip(weights).for_each(|(&ours, exact)| near(ours, exact));
        let mut foci = Vec::from_iter(condition.foci().iter().map(|it| (it.column, it.counts)));
        foci.sort_by_key(|&(column, _)| column);
        (columns, condition.sum(), foci)
    });
    let (mut found, expected) = (dug.unwrap().found, case.brute_force());
    found.sort_by(|a, b| a.0.cmp(&b.0));
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| &it.0)),
        Vec::from_iter(expected.iter().map(|it| &it.0))
    );
    for ((columns, sum, foci), (_, exact, wanted)) in found.into_iter().zip(expected) {
        near(sum, exact);
        assert!(foci.iter().map(|it| it.0).eq(wanted.iter().map(|it| it.0)), "foci of {columns:?}");
        for ((focus, counts), (_, pp)) in foci.into_iter().zip(wanted) {
            let total = case.sum(&[focus]);
            near(counts.pp, pp);
            near(counts.pn, exact - pp);
            near(counts.np, total - pp);
            near(counts.nn, all + pp - exact - total);
        }
    }
}

/// The cases in which every predicate has both roles take another path.
fn all_cases() -> impl Strategy<Value = Case> {
    (cases(), any::<bool>()).prop_map(|(mut case, is_symmetric)| {
        for predicate in case.predicates.iter_mut().filter(|_| is_symmetric) {
            (predicate.in_conditions, predicate.is_focus) = (true, true);
        }
        case
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_search_equals_brute_force(case in all_cases()) {
        assert_agrees(&case);
    }

    #[test]
    fn rules_are_the_foci_of_antecedents_that_can_have_a_confidence(case in all_cases(), first in 1..9_u64) {
        let (case, control) = (Case { filter_empty: true, ..case }, Control::new());
        let (dig, table) = (settings(&case), case.table());
        let mut search = dig.conditions.rules()
            .consequent(dig.focus)
            .min_support(dig.min_focus_support)
            .min_confidence(dig.min_conditional_focus_support);
        let checked = search.clone().check().unwrap();
        let rules = checked.mine(&table, &control).unwrap().found;
        let mut found = Vec::from_iter(rules.iter().map(|it| (it.antecedent.to_vec(), it.consequent)));
        found.iter_mut().for_each(|(antecedent, _)| antecedent.sort_unstable());
        found.sort();
        let visits = case.brute_force().into_iter().filter(|it| it.1 > 0 || case.min_conditional == 0);
        let expected = visits.flat_map(|(lhs, _, foci)| foci.into_iter().map(move |it| (lhs.clone(), it.0)));
        prop_assert_eq!(found, Vec::from_iter(expected));

        let mut sent = Patterns::new(checked.schema(&table).unwrap());
        prop_assert_eq!(checked.mine_into(&table, &mut sent, &control).unwrap().found, rules.len() as u64);
        for (sent, rule) in sent.iter().zip(&rules) {
            prop_assert!(sent.counts.is_possible() && sent.rhs == [rule.consequent as u32]);
            prop_assert!((sent.counts.support() - rule.support()).abs() < 1e-6);
        }

        search.antecedents.max_results = Some(first);
        let opening = search.check().unwrap().mine(&table, &control).unwrap().found;
        let sides = |rule: &cooccur_dig::Association| (rule.antecedent.clone(), rule.consequent);
        prop_assert!(opening.iter().map(sides).eq(rules.iter().take(first as usize).map(sides)));
    }
}
