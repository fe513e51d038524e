//! The top rules, found without listing all.

use cooccur_dig::{Column, Conditions, Control, Narrowing, Partition, Patterns, Table};
use cooccur_patterns::{Measure, Sort};
use cooccur_table::Method;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn predicates(columns: usize, method: Method) -> Table {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let mut column =
        |at| Column::of_numbers(format!("c{at}"), (0..90).map(|_| random.random::<f64>().powi(2)));
    let table = Table::new((0..columns).map(&mut column).collect()).unwrap();
    Partition { method, ..Partition::default() }.apply(&table).unwrap()
}

#[test]
fn skipping_changes_no_top_rule() {
    let search = Conditions::default().rules().check().unwrap();
    for table in [Method::Crisp, Method::Triangle].map(|method| predicates(7, method)) {
        let schema = search.schema(&table).unwrap();
        let mut all = Patterns::new(schema.clone());
        search.mine_into(&table, &mut all, &Control::new()).unwrap();
        let orders = Measure::ALL.map(|it| Some(Sort::by(it))).into_iter();
        for sort in orders.chain([None, Some(Sort::by(Measure::Lift).reversed())]) {
            let narrowing = Narrowing { sort, top: Some(9), ..Narrowing::default() };
            // Fuzzy rules lack Fisher's test.
            let Ok(narrowing) = narrowing.check(&schema) else { continue };
            let top =
                search.mine_narrowed(&table, &narrowing, &Control::new().max_results(Some(9)));
            let (top, best) = (top.unwrap().found, narrowing.apply(&all));
            assert!(schema.unit > 1 || top == best, "{sort:?}");
            // The two searches multiply fuzzy degrees in different orders.
            let column = sort.map_or(Measure::Support.into(), |sort| sort.column);
            let [top, best] =
                [top, best].map(|it| Vec::from_iter(it.iter().map(|it| column.number(&it))));
            let is_near = |(a, b): (&f64, &f64)| a == b || (a - b).abs() < 1e-5;
            assert!(top.len() == 9 && top.iter().zip(&best).all(is_near), "{top:?}, {best:?}");
        }
    }
}

#[test]
fn the_top_of_a_trillion_rules_is_found() {
    let (search, table) =
        (Conditions::default().rules().check().unwrap(), predicates(20, Method::Crisp));
    let narrowing =
        Narrowing { sort: Some(Sort::by(Measure::Lift)), top: Some(10), ..Narrowing::default() };
    let narrowing = narrowing.check(&search.schema(&table).unwrap()).unwrap();
    let top = search.mine_narrowed(&table, &narrowing, &Control::new()).unwrap().found;
    let sizes = table.columns().iter().map(|it| it.booleans().unwrap().yes().count());
    let highest = 90.0 / sizes.min().unwrap() as f64;
    assert!(top.iter().map(|rule| rule.counts.lift()).eq([highest; 10]));
}
