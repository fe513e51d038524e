//! Combinatorial rules, on a table of 6,100 rows.

use cooccur::Control;
use cooccur_benches::survey;
use criterion::{Criterion, criterion_group, criterion_main};

fn scarf(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scarf");
    group.sample_size(10);
    let cases: [(&[usize], usize, f64); 4] =
        [(&[1, 2], 170, 0.0), (&[1, 2], 170, 0.05), (&[1, 1, 2], 40, 0.05), (&[2, 2], 40, 0.05)];
    for (pattern, columns, missing) in cases {
        let mut settings = survey::settings();
        settings.pattern = pattern.to_vec();
        settings.attributes.drain(columns - 1..settings.attributes.len() - 1);
        let search = settings.clone().check().unwrap().plan(&survey::table(true, missing)).unwrap();
        let name = format!("{pattern:?} on {columns} columns, {}% missing", 100.0 * missing);
        group.bench_function(name, |b| b.iter(|| search.mine(&Control::new()).unwrap()));
    }
}

criterion_group!(benches, scarf);
criterion_main!(benches);
