//! Against the counts that other miners give on public data.

use std::path::PathBuf;

use cooccur_eclat::Support;
use cooccur_input::{self as read, ReadOptions, Source};
use cooccur_patterns::Control;

use crate::oracle::Target;

#[test]
#[ignore = "needs the shared material"]
fn every_count_is_the_known_one() {
    let shared = PathBuf::from(std::env::var_os("COOCCUR_SHARED").expect("COOCCUR_SHARED is set"));
    let table = std::fs::read_to_string(shared.join("reference/eclat/counts.tsv")).unwrap();
    let rules = Target::Rules { min_confidence: 0.8, max_rhs: 1 };
    let (control, mut compared) = (Control::new(), 0);
    for line in table.lines().skip(1) {
        let cells: Vec<&str> = line.split('\t').collect();
        let source = Source::new(shared.join(format!("data/baskets/{}.dat.gz", cells[0])));
        let baskets = read::baskets(&source, &ReadOptions::default(), &control).unwrap();
        let targets = [Target::Frequent, Target::Closed, Target::Maximal, rules];
        for (known, target) in cells[2..].iter().zip(targets).filter(|(it, _)| !it.is_empty()) {
            let search = target.search(Support::Count(cells[1].parse().unwrap()));
            let count = search.check().unwrap().count(&baskets.transactions, &control).unwrap();
            assert_eq!(count.to_string(), *known, "{target:?} in {line}");
            compared += 1;
        }
    }
    assert_eq!(compared, 9 * 4 + 2);
}
