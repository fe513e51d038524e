//! Each kernel against a plain loop.

use cooccur_bits::{
    BitColumns, BitRows, CountBounds, FlatRows, GROUP, Head, Shrinker, drain_counters,
};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn rows(width: u32, longest: usize, most: usize) -> impl Strategy<Value = Vec<Vec<u32>>> {
    vec(btree_set(0..width, 0..longest).prop_map(Vec::from_iter), 1..most)
}

fn holding(rows: &[Vec<u32>], values: &[u32]) -> u32 {
    rows.iter().filter(|row| values.iter().all(|value| row.contains(value))).count() as u32
}

fn columns_of(rows: &[Vec<u32>], width: u32) -> BitColumns {
    let mut columns = BitColumns::default();
    (0..width).for_each(|tag| columns.push_head(Head { tag, count: holding(rows, &[tag]) }));
    let cells = (0..).zip(rows).flat_map(|(at, row)| row.iter().map(move |&it| (it, at)));
    columns.set_rows(rows.len(), cells);
    columns
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn bit_rows_count_like_lists(mut rows in rows(1100, 60, 900), step in 1..4_usize) {
        // A value in every row fills the widest sums.
        rows.iter_mut().for_each(|row| row.push(1100));
        let bits = BitRows::new(rows.len(), 1101, |row| &rows[row]);
        let mut counted = vec![1_u32; BitRows::counters_for(1101)];
        let mut expected = counted.clone();
        bits.count((0..rows.len()).step_by(step), &mut counted);
        rows.iter().step_by(step).flatten().for_each(|&value| expected[value as usize] += 1);
        prop_assert_eq!(&counted, &expected);

        let mut bytes = vec![0_u8; counted.len()];
        bits.count(0..rows.len().min(255), &mut bytes);
        let holding = |value| rows.iter().take(255).filter(|row| row.contains(&value)).count();
        prop_assert!((0..).zip(bytes).all(|(value, count)| usize::from(count) == holding(value)));
    }

    #[test]
    fn counters_of_either_width_are_drained_by_the_thresholds_of_their_groups(
        mut bytes in vec(any::<u8>(), 192),
        least in vec(100..300_u32, 192 / GROUP),
    ) {
        let mut words = Vec::from_iter(bytes.iter().copied().map(u32::from));
        let reaches = |&(at, count): &(u32, u32)| count >= least[at as usize / GROUP];
        let expected = Vec::from_iter((0..).zip(words.clone()).filter(reaches));
        let [mut of_bytes, mut of_words] = [vec![], vec![]];
        drain_counters(&mut bytes, 100, |group| least[group], |at, count| of_bytes.push((at, count)));
        drain_counters(&mut words, 100, |group| least[group], |at, count| of_words.push((at, count)));
        prop_assert_eq!([&of_bytes, &of_words], [&expected; 2]);
        prop_assert_eq!((bytes, words), (vec![0; 192], vec![0; 192]));
    }

    #[test]
    fn cells_are_the_chosen_rows_below_the_limit(rows in rows(80, 50, 200), limit in 0..90_u32) {
        let mut bounds = vec![0];
        rows.iter().for_each(|row| bounds.push(bounds[bounds.len() - 1] + row.len()));
        let chosen = Vec::from_iter((0..rows.len() as u32).filter(|row| row % 3 != 1));
        let mut cells = FlatRows::default();
        cells.gather(&rows.concat(), &bounds, &chosen, limit);

        let places = (0..).zip(&chosen);
        let all = places.flat_map(|(at, &row)| rows[row as usize].iter().map(move |&it| (it, at)));
        let (values, places): (Vec<u32>, Vec<u32>) = all.filter(|cell| cell.0 < limit).unzip();
        prop_assert_eq!((cells.values(), cells.rows()), (&values[..], &places[..]));

        let number = |value: u32| value % 5 % 2 * value;
        cells.renumber(&Vec::from_iter((0..80).map(number)));
        cells.keep_rows_with_pairs();
        let left = |&row: &u32| {
            let values = rows[row as usize].iter().filter(|&&it| it < limit);
            Vec::from_iter(values.filter_map(|&it| number(it).checked_sub(1)))
        };
        let left = Vec::from_iter(chosen.iter().map(left).filter(|row| row.len() > 1));
        let places = (0..).zip(&left).flat_map(|(at, row)| vec![at; row.len()]);
        prop_assert_eq!((cells.values(), cells.rows()), (&left.concat()[..], &Vec::from_iter(places)[..]));
        prop_assert_eq!(cells.lengths(), Vec::from_iter(left.iter().map(|row| row.len() as u32)));
    }

    #[test]
    fn only_large_intersections_are_kept(
        rows in (4..11).prop_flat_map(|power| rows(90, 40, 1_usize << power)),
        (first, end) in (0..30_usize, 30..90_usize),
    ) {
        let (columns, least) = (columns_of(&rows, 90), 1 + rows.len() as u32 / 16);
        let (mut shared, mut full) = (BitColumns::default(), Vec::new());
        shared.start_from(&columns);
        columns.intersect(89, first..end, CountBounds::at_least(least), &mut shared, &mut full);

        let heads = (first as u32..end as u32).map(|tag| Head { tag, count: holding(&rows, &[tag, 89]) });
        let (all, some): (Vec<Head>, _) = heads.partition(|it| it.count == holding(&rows, &[89]));
        prop_assert_eq!(full, Vec::from_iter(all.iter().map(|it| it.tag)));
        prop_assert_eq!(shared.heads(), Vec::from_iter(some.into_iter().filter(|it| it.count >= least)));
    }

    #[test]
    fn shrinking_keeps_every_intersection(rows in rows(9, 8, 3000), way in 0..3, few in 1..=6_usize) {
        let mut columns = columns_of(&rows, 9);
        match way {
            1 => Shrinker::default().compact(&mut columns),
            2 => Shrinker::default().merge(&mut columns),
            _ => {}
        }

        let (mut shared, mut full) = (BitColumns::default(), Vec::new());
        shared.start_from(&columns);
        columns.intersect(8, 0..8, CountBounds::at_least(0), &mut shared, &mut full);
        let mut heads = shared.heads().to_vec();
        heads.extend(full.iter().map(|&tag| Head { tag, count: holding(&rows, &[8]) }));
        heads.sort_by_key(|head| head.tag);
        let expected = (0..8).map(|tag| Head { tag, count: holding(&rows, &[tag, 8]) });
        prop_assert_eq!(heads, Vec::from_iter(expected));

        let least = 1 + rows.len() as u32 / 20;
        let counted = columns.count_subsets(few, least);
        let mut frequent = 0;
        for subset in 1..1 << few {
            let count = holding(&rows, &Vec::from_iter((0..6).filter(|at| subset >> at & 1 != 0)));
            prop_assert_eq!(counted.counts[subset], count);
            frequent |= u64::from(count >= least) << subset;
        }
        prop_assert_eq!(counted.frequent, frequent);
    }
}
