//! The saddlepoint against exact enumeration.

use super::*;

/// The trials and the weight of each class inside and outside, and the successes.
type Case = (&'static [(u32, f64)], &'static [(u32, f64)], u32);

fn convolve(left: &[f64], right: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; left.len() + right.len() - 1];
    for (at, a) in left.iter().enumerate() {
        right.iter().enumerate().for_each(|(more, b)| sum[at + more] += a * b);
    }
    sum
}

/// The chance of each count inside, from the weight of all ways to pick so many trials.
fn enumerate(strata: &[Case]) -> Vec<f64> {
    let of_stratum = |&(inside, outside, successes): &Case| {
        let all = successes as usize;
        let ways = |classes: &[(u32, f64)]| {
            let trials = classes.iter().flat_map(|&(trials, w)| (0..trials).map(move |_| w));
            let mut ways = trials.fold(vec![1.0], |ways, weight| {
                convolve(&ways[..ways.len().min(all + 1)], &[1.0, weight])
            });
            ways.resize(all + 1, 0.0);
            ways
        };
        let (inside, outside) = (ways(inside), ways(outside));
        let joint: Vec<f64> = (0..=all).map(|count| inside[count] * outside[all - count]).collect();
        let total: f64 = joint.iter().sum();
        joint.iter().map(|ways| ways / total).collect::<Vec<f64>>()
    };
    strata.iter().map(of_stratum).fold(vec![1.0], |sum, own| convolve(&sum, &own))
}

fn with_test<T>(strata: &[Case], guess: f64, read: impl FnOnce(Conditional<'_>) -> T) -> T {
    let classes = |side: &[(u32, f64)]| -> Vec<Class> {
        side.iter().map(|&(trials, weight)| Class { trials: trials.into(), weight }).collect()
    };
    let sides: Vec<_> = strata.iter().map(|it| (classes(it.0), classes(it.1), it.2)).collect();
    let strata =
        sides.iter().map(|it| Stratum { inside: &it.0, outside: &it.1, successes: it.2, guess });
    read(Conditional::new(strata))
}

const SPARSE: Case =
    (&[(30, 0.01), (9, 0.05), (2, 0.4)], &[(3000, 0.02), (400, 0.06), (9, 0.5)], 40);
const DENSE: Case = (&[(20, 0.3), (20, 1.0), (10, 9.0)], &[(60, 0.4), (30, 1.2), (5, 11.0)], 70);
const FLAT: Case = (&[(16, 1.0)], &[(32, 1.0)], 16);
const RARE: Case = (&[(500, 0.1), (50, 0.7)], &[(2000, 0.15), (100, 0.8)], 6);
const SMALL: Case = (&[(2, 0.5), (1, 2.0)], &[(9, 0.7), (3, 2.5)], 3);
const FORCED: Case = (&[(5, 1.0)], &[], 3);

#[test]
fn both_tails_are_near_the_exact_ones() {
    let many = [SMALL; 40];
    for strata in [&[SPARSE][..], &[DENSE], &[FLAT], &[RARE], &[DENSE, FORCED, RARE, SMALL], &many]
    {
        let masses = enumerate(strata);
        let mean: f64 = masses.iter().enumerate().map(|(count, mass)| count as f64 * mass).sum();
        with_test(strata, 1.0, |test| {
            assert!((test.mean() / mean - 1.0).abs() < 0.04, "{} for {mean}", test.mean());
            for count in 0..masses.len() {
                let upper = (test.at_least(count as u32), masses[count..].iter().sum::<f64>());
                let lower = (test.at_most(count as u32), masses[..=count].iter().sum::<f64>());
                for (ours, exact) in [upper, lower] {
                    let is_near = match exact {
                        1e-15.. => (0.85..1.15).contains(&(ours / exact)),
                        1e-80.. => (0.5..2.0).contains(&(ours / exact)),
                        _ => ours < 1e-79,
                    };
                    assert!(is_near, "{count}: {ours:e} for {exact:e}");
                }
            }
        });
    }
}

#[test]
fn the_score_test_is_under_the_exact_tail_of_rare_successes() {
    for case in [SPARSE, RARE] {
        let masses = enumerate(&[case]);
        with_test(&[case], 1.0, |test| {
            for count in 2..=test.most() {
                assert!(test.score_test(count) < masses[count as usize..].iter().sum());
            }
        });
    }
}

#[test]
fn a_forced_count_is_no_surprise() {
    with_test(&[FORCED, (&[(4, 1.0)], &[(2, 3.0)], 6), (&[], &[(5, 1.0)], 2)], 1.0, |test| {
        assert_eq!((test.mean(), test.at_least(7), test.at_most(7)), (7.0, 1.0, 1.0));
        assert_eq!((test.at_least(8), test.at_most(6), test.score_test(7)), (0.0, 0.0, 1.0));
    });
}

#[test]
fn neither_the_guess_nor_extreme_weights_derail_it() {
    let extreme: Case = (&[(3, 1e60), (20, 1.0), (5, 1e-50)], &[(2, 1e55), (200, 1.0)], 25);
    for strata in [&[extreme][..], &[extreme, DENSE]] {
        let tail = |guess| with_test(strata, guess, |it| it.at_least(it.mean() as u32 + 8));
        assert!((1e-9..0.1).contains(&tail(1.0)), "{}", tail(1.0));
        for guess in [0.0, 1e-30, 1e30, f64::INFINITY] {
            assert!((tail(guess) / tail(1.0) - 1.0).abs() < 1e-3, "from {guess}");
        }
    }
}
