//! The model against its definition, worked out by trying every subset.

use cooccur_chance::Chance;
use cooccur_transactions::{Item, Transactions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Claims, Fitter, HitFinder, NOBODY, Prior, Scene, ln_add, symmetric};
use crate::evidence::{Evidence, Voices};
use crate::pairs::Pairs;

fn members(set: u32) -> impl Iterator<Item = usize> + Clone {
    (0..32).filter(move |member| set >> member & 1 == 1)
}

/// The sum of the products of `weights` over those sets of `k` that pass.
fn sum_of_products(weights: &[f64], k: u32, passes: impl Fn(u32) -> bool) -> f64 {
    let sets = (0_u32..1 << weights.len()).filter(|&set| set.count_ones() == k && passes(set));
    sets.map(|set| members(set).map(|at| weights[at]).product::<f64>()).sum()
}

/// Baskets of ten items, in which items with higher numbers are rarer.
fn baskets() -> impl Strategy<Value = Transactions> {
    let basket = prop::collection::vec((0..10_u32, 0..10_u32), 2..7);
    prop::collection::vec(basket, 60..200).prop_map(|rows| {
        let labels = |row: Vec<(u32, u32)>| row.into_iter().map(|(a, b)| a.min(b).to_string());
        Transactions::from_labels(rows.into_iter().map(labels))
    })
}

#[test]
fn adding_logarithms_is_accurate() {
    for gap in (0..1000).map(|step| step as f32 / 100.0) {
        assert!((ln_add(3.0 - gap, 3.0) - 3.0 - (-gap).exp().ln_1p()).abs() < 0.002, "{gap}");
    }
    assert_eq!(ln_add(2.0, f32::MIN), 2.0);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 100,
        ..ProptestConfig::default()
    })]

    #[test]
    fn inclusions_agree_with_trying_every_set(logs in prop::collection::vec(-8.0..8.0_f64, 1..9)) {
        let (weights, mut ratios) = (Vec::from_iter(logs.iter().map(|it| it.exp())), Vec::new());
        symmetric::ratios(weights.iter().copied(), &mut ratios);
        for (member, &weight) in weights.iter().enumerate() {
            let mut visited = 0;
            symmetric::inclusions(weight, &ratios, |k, chance| {
                let with = sum_of_products(&weights, k as u32, |set| set >> member & 1 == 1);
                assert!((chance - with / sum_of_products(&weights, k as u32, |_| true)).abs() < 1e-9);
                visited += 1;
            });
            prop_assert_eq!(visited, weights.len());
        }
    }

    #[test]
    fn hits_and_their_likelihood_follow_the_definition(
        data in baskets(),
        items in prop::sample::subsequence(Vec::from_iter(0..7 as Item), 2..=6).prop_shuffle(),
        staple_rank in 0..7 as Item,
    ) {
        prop_assume!(data.dictionary().len() >= 7);
        let chance = Chance::of(&data);
        let (voices, pairs) = (Voices::new(&chance), Pairs::default());
        let (all, exposure) = (voices.sample(1.0), voices.exposure(voices.all()));
        let evidence = &Evidence::new(&voices, &all, exposure, &pairs, 1);
        let rarest = items.iter().map(|&item| evidence.count(item)).min().unwrap();
        let staple_above = evidence.count(staple_rank).max(rarest);
        let anchors: u32 = (0..items.len()).map(|at| u32::from(evidence.count(items[at]) <= staple_above) << at).sum();
        let is_seen = |set: u32| set.count_ones() >= 2 && set & anchors != 0;
        let held = |row: &[Item]| (0..items.len()).map(|at| u32::from(row.contains(&items[at])) << at).sum::<u32>();
        let wanted = Vec::from_iter((0..).zip(evidence.rows.iter().map(held)).filter(|it| is_seen(it.1)));

        let mut finder = HitFinder::new(evidence.rows.len());
        finder.find(&[0, 1, 2], usize::MAX, &evidence.postings);
        let hits = finder.find(&items, staple_above, &evidence.postings);
        let set_of = |hit| hits.cells_of(hit).iter().map(|cell| 1 << cell.member).sum::<u32>();
        let mut found = Vec::from_iter(hits.hits.iter().map(|hit| (hit.basket, set_of(hit))));
        found.sort_unstable();
        prop_assert_eq!(&found, &wanted);

        let (claims, prior) = (&Claims::new(evidence), Prior { spread: 1.0, is_diffuse: false });
        let mut fitter = Fitter::default();
        let fit = fitter.fit(&hits, &[], &Scene { evidence, claims, replaced: [NOBODY; 2], prior });
        let pulls = Vec::from_iter(fit.members.iter().map(|member| member.ln_pull.exp()));
        let rates = &fitter.parameters.rates;
        let mut ln_ratio = -rates[2..].iter().sum::<f64>();
        for (basket, set) in wanted {
            let exposure = evidence.rows[basket as usize].len() as f64 / evidence.rows.values().len() as f64;
            let odds = |left: u32| {
                let by_member = members(left).map(|at| pulls[at] / evidence.chance(basket, items[at], 0));
                let rate = rates[left.count_ones() as usize] / sum_of_products(&pulls, left.count_ones(), is_seen);
                exposure * rate * by_member.product::<f64>()
            };
            let purchases = members(set).map(|stray| set ^ 1 << stray).chain([set]).filter(|&it| is_seen(it));
            ln_ratio += purchases.map(odds).sum::<f64>().ln_1p();
        }
        prop_assert!((fit.ln_ratio - ln_ratio).abs() < 0.002 * found.len() as f64 + 0.001, "{} {ln_ratio}", fit.ln_ratio);
        let left: f64 = fit.members.iter().map(|member| member.purchases).sum();
        prop_assert!(left >= 2.0 * fit.purchases - 0.01 && left <= items.len() as f64 * fit.purchases + 0.01);
    }
}
