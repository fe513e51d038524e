//! The search against brute force, on random tables.

use cooccur_patterns::Control;
use cooccur_scarf::{Place, Scarf, ScarfColumn, ScarfError, Thresholds, ValueSets};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::oracle::Oracle;
use crate::{mine, table};

fn pick<T: Clone>(rng: &mut ChaCha8Rng, choices: &[T]) -> T {
    choices.choose(rng).unwrap().clone()
}

/// Columns that follow a hidden value to some degree, in their values and in what they lack.
fn random_columns(rng: &mut ChaCha8Rng, width: usize, rows: usize, most: u8) -> Vec<String> {
    let hidden = Vec::from_iter((0..rows).map(|_| rng.random_range(0..4_u8)));
    let gaps = pick(rng, &[0.0, 0.05, 0.3, 0.6]);
    let mut column = || {
        let (values, follows) = (rng.random_range(2..=most), pick(rng, &[0.0, 0.0, 0.5, 0.95]));
        let missing = [(); 4].map(|()| gaps * pick(rng, &[0.0, 0.3, 1.0]));
        let cell = |&hidden: &u8| match rng.random_bool(follows) {
            _ if rng.random_bool(missing[hidden as usize]) => '.',
            true => char::from(b'p' + hidden % values),
            false => char::from(b'p' + rng.random_range(0..values)),
        };
        hidden.iter().map(cell).collect()
    };
    (0..width).map(|_| column()).collect()
}

fn random_settings(rng: &mut ChaCha8Rng, pattern: &[usize], width: usize, rows: u32) -> Scarf {
    let range = ValueSets::Range(["r", "p", "s", "q"].map(Into::into).into());
    let sets = [ValueSets::Single, ValueSets::Single, ValueSets::All, ValueSets::Scaled, range];
    let rhs = rng.random_range(0..width);
    let attribute = |(at, name): (usize, char)| {
        let place = match at == rhs {
            true => pick(rng, &[Place::Rhs, Place::Either]),
            false if rng.random_bool(0.6 / width as f64) => Place::Either,
            false => Place::Lhs,
        };
        ScarfColumn::new(name, pick(rng, &sets), place)
    };
    let mut scarf = Scarf::new(pattern.to_vec(), ('a'..).take(width).enumerate().map(attribute));
    scarf.rule_count = pick(rng, &[1, 4, 30, 100_000]);
    scarf.thresholds = Thresholds {
        min_universe: pick(rng, &[0, 0, rows / 2]),
        min_lhs_support: pick(rng, &[0, 0, rows / 8]),
        min_rhs_support: pick(rng, &[0, 0, rows / 6]),
        min_support: pick(rng, &[0, 2, rows / 10]),
        min_confidence: pick(rng, &[0.0, 0.0, 0.5, 0.75, 1.0]),
        min_lift: pick(rng, &[0.0, 0.0, 1.0, 1.2, 1.5]),
        min_leverage: pick(rng, &[-0.25, -0.25, 0.0, 0.02]),
        max_p_value: pick(rng, &[1.0, 1.0, 0.05]),
    };
    scarf
}

#[test]
fn the_search_equals_brute_force_on_any_number_of_threads() {
    let patterns: [&[usize]; 10] =
        [&[1], &[2], &[1, 1], &[3], &[1, 2], &[1, 1, 1], &[1, 1, 2], &[2, 2], &[3, 1], &[1; 4]];
    let pools =
        [1, 2, 5].map(|it| rayon::ThreadPoolBuilder::new().num_threads(it).build().unwrap());
    let mut with_rules = 0;
    for seed in 0..200 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (width, rows) = (rng.random_range(4..=6), pick(rng, &[6, 20, 50, 100]));
        let columns = random_columns(rng, width, rows, if width == 6 { 2 } else { 3 });
        let mut scarf = random_settings(rng, patterns[seed as usize % 10], width, rows as u32);
        for simplify in [None, Some(pick(rng, &[1.0, 0.98, 0.9, 0.6]))] {
            scarf.simplify = simplify;
            let (expected, all) = Oracle { columns: &columns, scarf: &scarf }.mine();
            with_rules += usize::from(!expected.is_empty());
            for (pool, prune) in pools.iter().zip([true; 3]).chain([(&pools[0], false)]) {
                let mut scarf = scarf.clone();
                scarf.prune = prune;
                let search = match crate::plan(&scarf, &table(&columns)) {
                    Err(ScarfError::NoRules) if all == 0 => continue,
                    checked => checked.unwrap(),
                };
                let rules = pool.install(|| search.mine(&Control::new())).unwrap();
                assert!(rules.iter().all(|rule| rule.e_value == rule.p_value * all as f64));
                let found = Vec::from_iter(rules.into_iter().map(|rule| (rule.text, rule.counts)));
                assert_eq!((found, search.rules()), (expected.clone(), all as f64), "seed {seed}");
            }
        }
    }
    assert!(with_rules > 300, "only {with_rules} cases had rules");
}

/// Wider tables have several blocks of clauses and several tasks, and there the bounds bite.
#[test]
fn pruning_changes_nothing_on_wider_tables() {
    let cases: [(&[usize], usize); 6] =
        [(&[2], 90), (&[1, 1], 90), (&[1, 2], 14), (&[3], 16), (&[2, 2], 7), (&[1, 1, 2], 7)];
    for seed in 0..120 {
        let (rng, (pattern, width)) =
            (&mut ChaCha8Rng::seed_from_u64(seed), cases[seed as usize % 6]);
        let rows = pick(rng, &[150, 700]);
        let table = table(&random_columns(rng, width, rows, if width == 7 { 3 } else { 4 }));
        let mut scarf = random_settings(rng, pattern, width, rows as u32);
        scarf.rule_count = scarf.rule_count.min(200);
        scarf.simplify = pick(rng, &[None, Some(0.98)]);
        let pruned = mine(&scarf, &table);
        scarf.prune = false;
        assert_eq!(pruned, mine(&scarf, &table), "seed {seed}");
    }
}

#[test]
fn a_planted_or_rule_is_recovered_from_noise() {
    for seed in 0..5 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut columns = vec![String::new(); 21];
        for _ in 0..3000 {
            let mut row = Vec::from_iter((0..20).map(|_| pick(rng, &['x', 'y', 'z'])));
            let is_planted = row[9] == 'x' && (row[2] == 'y' || row[16] == 'z');
            row.push(if rng.random_bool(if is_planted { 0.8 } else { 0.15 }) { 'y' } else { 'n' });
            for (column, cell) in columns.iter_mut().zip(row) {
                column.push(if rng.random_bool(0.05) { '.' } else { cell });
            }
        }
        let place = |name| if name == 'u' { Place::Rhs } else { Place::Lhs };
        let attributes = ('a'..='u').map(|it| ScarfColumn::new(it, ValueSets::Single, place(it)));
        let mut scarf = Scarf::new([1, 2], attributes);
        scarf.simplify = Some(0.98);
        // Lift does not favour the whole OR over one of its branches, but support does.
        scarf.thresholds.min_support = 280;
        assert_eq!(mine(&scarf, &table(&columns))[0].text, "j=x & (c=y or q=z) ---> u=y");

        // Simplifying would now keep only the better branch.
        (scarf.thresholds.min_support, scarf.simplify) = (30, None);
        let rules = mine(&scarf, &table(&columns));
        let surest = rules.iter().min_by(|a, b| a.p_value.total_cmp(&b.p_value)).unwrap();
        assert_eq!(surest.text, "j=x & (c=y or q=z) ---> u=y");
    }
}
