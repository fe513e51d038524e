//! The conditions that go with an outcome.

use std::collections::BTreeMap;

use cooccur_dig::{Column, Control, Counts, Effect, Subgroups, Table, Target};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn mine(target: Target, table: &Table) -> Subgroups {
    target.check().unwrap().mine(table, &Control::new()).unwrap()
}

fn conditions(subgroups: &Subgroups) -> Vec<String> {
    subgroups.iter().map(|it| it.lhs.join(" & ")).collect()
}

/// Three columns of whole numbers below 100, two of labels, and an outcome made from them.
fn table(seed: u64, rows: usize, outcome: impl Fn([f64; 5], &mut ChaCha8Rng) -> f64) -> Table {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut row = |_| [100, 100, 100, 2, 3].map(|most| f64::from(random.random_range(0..most)));
    let rows = Vec::from_iter((0..rows).map(&mut row));
    let column = |(at, name): (usize, &str)| match at {
        0..3 => Column::of_numbers(name, rows.iter().map(|row| row[at])),
        _ => Column::of_labels(name, rows.iter().map(|row| ["p", "q", "r"][row[at] as usize])),
    };
    let mut columns = Vec::from_iter(["x", "y", "z", "a", "b"].into_iter().enumerate().map(column));
    columns.push(Column::of_numbers("out", rows.iter().map(|&row| outcome(row, &mut random))));
    Table::new(columns).unwrap()
}

fn planted(holds: fn([f64; 5]) -> bool) -> Table {
    table(1, 8000, |row, random| random.random_bool(if holds(row) { 0.8 } else { 0.1 }).into())
}

#[test]
fn planted_conditions_come_alone_and_with_their_cuts() {
    type Holds = fn([f64; 5]) -> bool;
    let cases: [(Holds, &[&str]); 6] = [
        (|[x, ..]| x > 96.0, &["x>96"]),
        (|[x, _, _, a, _]| x > 57.0 && a == 1.0, &["x>57 & a=q"]),
        (|[x, y, z, ..]| x > 33.0 && y <= 41.0 && z > 52.0, &["x>33 & y<=41 & z>52"]),
        (
            |[x, y, ..]| x > 22.0 && x <= 61.0 && y > 34.0 && y <= 77.0,
            &["x>22 & x<=61 & y>34 & y<=77"],
        ),
        (|[x, _, _, a, b]| x > 70.0 || (a == 0.0 && b == 2.0), &["x>70", "a=p & b=r"]),
        // Neither column shows anything alone.
        (|[x, _, _, a, _]| (x > 49.0) == (a == 1.0), &["x<=49 & a=p", "x>49 & a=q"]),
    ];
    for (holds, wanted) in cases {
        let mut found = conditions(&mine(Target::new("out=1"), &planted(holds)));
        found.sort_by_key(|it| wanted.iter().position(|other| other == it));
        assert_eq!(found, wanted);
    }
}

#[test]
fn a_numeric_target_gives_high_and_low_means() {
    let table = table(2, 3000, |[x, _, _, a, _], random| {
        random.random::<f64>() - f64::from(x > 64.0 && a == 0.0)
    });
    let found = mine(Target::new("OUT"), &table);
    assert_eq!(found.found[0].lhs, ["x>64", "a=p"]);
    let Effect::Mean { mean, rest_mean, .. } = found.found[0].effect else { panic!("{found}") };
    assert!((mean + 0.5).abs() < 0.05 && (rest_mean - 0.5).abs() < 0.05, "{found}");
    assert!(conditions(&found).contains(&"a=q".to_owned()), "{found}");
}

#[test]
fn noise_seldom_gives_a_result_however_skewed_it_is() {
    let outcomes: [fn([f64; 5], &mut ChaCha8Rng) -> f64; 3] = [
        |_, random| random.random_bool(0.3).into(),
        |_, random| (8.0 * random.random::<f64>()).exp(),
        |_, random| f64::from(random.random_bool(0.04)) * random.random::<f64>(),
    ];
    for outcome in outcomes {
        let has_result =
            |&seed: &u64| mine(Target::new("out"), &table(seed, 400, outcome)).significant > 0;
        assert!((0..40).filter(has_result).count() <= 2);
    }
}

/// Each condition on the labels that beats all its parts for `out=1`, with its corrected p-value.
fn brute_force(rows: &[[usize; 5]]) -> BTreeMap<String, f64> {
    const LEVELS: [usize; 4] = [2, 3, 2, 3];
    let mut all = BTreeMap::new();
    for code in 1..LEVELS.iter().map(|levels| levels + 1).product() {
        let (mut rest, mut terms) = (code, Vec::new());
        for (column, levels) in LEVELS.into_iter().enumerate() {
            terms.extend((rest % (levels + 1)).checked_sub(1).map(|level| (column, level)));
            rest /= levels + 1;
        }
        let count = |members: usize| {
            let chosen = terms.iter().enumerate().filter(|(at, _)| members >> at & 1 == 1);
            let inside =
                rows.iter().filter(|row| chosen.clone().all(|(_, &(at, it))| row[at] == it));
            (inside.clone().count() as u32, inside.filter(|row| row[4] == 1).count() as u32)
        };
        let whole = (1 << terms.len()) - 1;
        let (lhs, both) = count(whole);
        let against = |(rows, rhs)| Counts { both, lhs, rhs, rows }.fisher_p();
        let worst = (0..whole).map(count).map(against).fold(0.0, f64::max);
        let choices: usize = terms.iter().map(|&(column, _)| LEVELS[column]).product();
        let label = |&(column, level): &(usize, usize)| format!("c{column}=v{level}");
        if terms.len() <= 3 && lhs >= 5 {
            let tests = 3 * [4, 6, 4][terms.len() - 1] * choices;
            all.insert(Vec::from_iter(terms.iter().map(label)).join(" & "), worst * tests as f64);
        }
    }
    all
}

#[test]
fn the_significant_conditions_are_those_of_brute_force() {
    let mut longest = 0;
    for seed in 0..25 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let chances = Vec::from_iter((0..36).map(|_| random.random::<f64>().powi(2)));
        let rows = Vec::from_iter((0..600).map(|_| {
            let [a, b, c, d] = [2, 3, 2, 3].map(|levels| random.random_range(0..levels));
            [a, b, c, d, random.random_bool(chances[a + 2 * b + 6 * c + 12 * d]).into()]
        }));
        let labels = |at: usize| rows.iter().map(move |row: &[usize; 5]| format!("v{}", row[at]));
        let table =
            Table::new((0..5).map(|at| Column::of_labels(format!("c{at}"), labels(at))).collect());
        let found = mine(Target::new("c4=v1").keep_similar(true).top(999), &table.unwrap());
        let ours = BTreeMap::from_iter(
            conditions(&found).into_iter().zip(found.iter().map(|it| it.p_value)),
        );
        let exact = brute_force(&rows);
        for (condition, p_value) in &ours {
            let ratio = p_value / exact[condition];
            assert!(*p_value <= 0.05 && (0.999..1.1).contains(&ratio), "{condition}: {ratio}");
            longest = longest.max(condition.split('&').count());
        }
        assert!(exact.iter().all(|(condition, &p)| p > 0.045 || ours.contains_key(condition)));
        assert_eq!(found.significant, ours.len());
    }
    assert_eq!(longest, 3);
}

#[test]
fn unknown_outcomes_and_idle_columns_are_left_out() {
    let rows = || 0..300_usize;
    let table = Table::new(vec![
        Column::of_labels("id", rows().map(|row| format!("n{row}"))),
        Column::of_numbers("same", rows().map(|_| 1.0)),
        Column::of_labels("note", rows().map(|row| ["", "seen"][row % 2])),
        Column::of_labels(
            "ill",
            rows().map(|row| if row < 100 { "" } else { ["y", "n"][row % 2] }),
        ),
    ]);
    let table = table.unwrap();
    let found = mine(Target::new("ill=Y"), &table);
    assert_eq!(
        (found.rows, found.unknown, &found.skipped[..]),
        (200, 100, &["id".into(), "same".into()][..])
    );
    assert_eq!(found.to_string(), "{note=NA} => {ill=y}  count 100, confidence 1.000, lift 2.00\n");

    let error =
        |target| Target::new(target).check().unwrap().mine(&table, &Control::new()).unwrap_err();
    for (target, words) in [
        ("ill=maybe", r#"whose values are "n", "y""#),
        ("same", "fewer than two values"),
        ("id", r#"choose one with target="id=VALUE""#),
        ("il=y", r#"did you mean "ill"?"#),
    ] {
        assert!(error(target).to_string().contains(words), "{}", error(target));
    }
}

#[test]
fn bounds_hold_and_threads_change_nothing() {
    let table = table(3, 4000, |[x, y, z, a, _], random| {
        random.random_bool((x + y * a + z) / 300.0).into()
    });
    let target = Target::new("out").min_confidence(0.6).min_count(150).top(8);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| mine(target.clone(), &table))
    };
    let found = on(1);
    assert_eq!((&found, found.found.len()), (&on(4), 8));
    for subgroup in found.iter() {
        let Effect::Rule { rhs, counts } = &subgroup.effect else { panic!("{subgroup}") };
        let holds = |name: &String| table.predicate(name).unwrap();
        let lhs = subgroup.lhs.iter().map(holds).reduce(|a, b| a.and(&b)).unwrap();
        let both = lhs.yes().count_both(holds(rhs).yes());
        assert_eq!((lhs.yes().count() as u32, both as u32), (counts.lhs, counts.both));
        assert!(counts.confidence() >= 0.6 && counts.both >= 150, "{subgroup}");
    }
}
