//! What was written reads back the same.

use std::path::Path;

use cooccur_transactions::{Catalogue, Dictionary, Factor};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const LABEL: &str =
    r#"[-=+@,;'"\\{}\[\] \t\r\nu07aé\x00\x1b\u{a0}\u{feff}\u{2028}🍐]{0,5}|\PC{60,90}"#;

fn any_patterns() -> impl Strategy<Value = Patterns> {
    let shuffled = Just((0..6).collect::<Vec<u32>>()).prop_shuffle();
    let real = prop_oneof![0.0..1.0, 0.0..1e9, Just(1.125), Just(f64::INFINITY), Just(f64::NAN)];
    let row = (shuffled, 0..4_usize, 1..3_usize, [0..5_u32, 0..5, 0..5], [real.clone(), real]);
    let labels = prop::collection::btree_set(LABEL, 6);
    let shape = (any::<[bool; 4]>(), prop_oneof![12..20_u32, Just(u32::MAX)]);
    let names = prop::option::of(prop::collection::vec(prop::option::of(LABEL), 6));
    (labels, names, shape, prop::collection::vec(row, 1..6)).prop_map(
        |(labels, names, shape, rows)| {
            let ([is_rules, has_evidence, has_customers, is_held_out], baskets) = shape;
            let (has_customers, is_held_out) =
                (has_evidence && has_customers, has_evidence && is_held_out);
            let kind = if is_rules { Kind::Rules } else { Kind::Itemsets };
            let names = names.map(|names| Factor::from_labels("name", names));
            let catalogue = Catalogue { names, ..Catalogue::default() };
            let dictionary = Arc::new(Dictionary::from_iter(&labels).described(catalogue));
            let mut patterns = Patterns::new(Schema {
                has_evidence,
                has_customers,
                is_held_out,
                has_value: has_customers,
                ..Schema::new(kind, dictionary)
            });
            for (items, left, right, [both, lhs, rhs], [precision, expected]) in rows {
                let mut pattern = Pattern::itemset(&items[..left + right], both, baskets);
                if is_rules {
                    (pattern.lhs, pattern.rhs) = pattern.lhs.split_at(left);
                    pattern.counts =
                        Counts { both, lhs: both + lhs, rhs: both + rhs, rows: baskets };
                }
                let evidence = Evidence {
                    precision: if is_held_out { f64::NAN } else { precision },
                    expected,
                    customers: if has_customers { both } else { 0 },
                    holds: is_held_out && lhs > rhs,
                    value: f64::from(lhs) / 8.0,
                };
                patterns.push(Pattern { evidence: Some(evidence), ..pattern });
            }
            patterns
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn whatever_the_labels_and_the_columns(patterns in any_patterns()) {
        let schema = patterns.schema();
        for view in [View::new(schema), View::full(schema), View::showing(schema, []).unwrap()] {
            for format in readable_formats() {
                let back = read(bytes(&patterns, &view, format)).unwrap();
                prop_assert_eq!(plain(&back), plain(&patterns), "{}", format);
                prop_assert_eq!(back.schema().kind, schema.kind);
                let shown = |all: &Patterns| Vec::from_iter(all.labelled().map(|it| format!("{:?}", [it.lhs, it.rhs])));
                prop_assert_eq!(shown(&back), shown(&patterns), "{}", format);
            }
        }
    }

    #[test]
    fn damaged_text_never_panics(
        patterns in any_patterns(),
        at in any::<prop::sample::Index>(),
        byte in prop::sample::select(b"\"\\{}[],\r\n\t9u\xff".as_slice()),
    ) {
        for format in [Format::Csv, Format::Tsv, Format::Json, Format::Jsonl] {
            let mut saved = text(&patterns, format).into_bytes();
            let at = at.index(saved.len());
            saved[at] = byte;
            for error in [read(&saved), read(&saved[..at])].into_iter().filter_map(Result::err) {
                // A damaged header can leave the separator in doubt, which no line is to blame for.
                let is_question = matches!(error.problem, cooccur_input::Problem::Ambiguous(_));
                prop_assert!(error.line.is_some() || is_question, "{}", error);
            }
        }
    }
}

/// More rules than fit one block of text or one group of Parquet rows.
fn many_rules() -> Patterns {
    let dictionary = Arc::new((0..1000).map(|item| format!("{item}\" nail")).collect());
    let mut rules = Patterns::new(Schema::new(Kind::Rules, dictionary));
    for at in 0..135_000 {
        let counts = Counts { both: at % 7, lhs: 7 + at, rhs: 9, rows: 200_000 };
        let lhs = [at / 300, 500 + at % 300];
        rules.push(Pattern { lhs: &lhs, rhs: &[999 - at % 99], counts, evidence: None });
    }
    rules
}

#[test]
fn large_files_keep_their_order_and_name_the_line_of_a_late_fault() {
    let rules = many_rules();
    let (view, expected) = (View::showing(rules.schema(), []).unwrap(), plain(&rules));
    for format in readable_formats() {
        let mut saved = bytes(&rules, &view, format);
        assert!(plain(&read(&saved).unwrap()) == expected, "{format}");
        let last_line = match format {
            Format::Parquet => continue,
            Format::Jsonl => 135_000,
            _ => 135_001,
        };
        saved.truncate(saved.len() - 5);
        assert_eq!(read(saved).unwrap_err().line, Some(last_line), "{format}");
    }
}

#[test]
fn an_empty_result_is_a_valid_file() {
    let none = rules_of(&[]);
    assert_eq!(text(&none, Format::Json), "[\n]\n");
    let itemsets = Schema { kind: Kind::Itemsets, has_evidence: true, ..none.schema().clone() };
    for format in readable_formats() {
        let back = read(bytes(&none, &View::new(none.schema()), format)).unwrap();
        assert_eq!(back, none, "{format}");
        if !matches!(format, Format::Json | Format::Jsonl) {
            let saved = bytes(&Patterns::new(itemsets.clone()), &View::new(&itemsets), format);
            assert_eq!(read(saved).unwrap().schema(), &itemsets, "{format}");
        }
    }
}

/// The files in `results-v1` are never rewritten: a new layout gets a new folder.
#[test]
fn files_of_the_first_release_still_open() {
    let labels = ["whole milk", "=1+1", "salt, coarse", "12\" {pan}\\\n", "crème "];
    let labels = labels.map(String::from);
    let evidence = Some([0.995, 0.4, 0.0, 0.0_f64].map(f64::to_bits));
    let rules: Vec<Plain> = vec![
        (
            labels[..2].into(),
            labels[2..3].into(),
            Counts { both: 2, lhs: 2, rhs: 3, rows: 9 },
            evidence,
        ),
        (
            labels[3..4].into(),
            labels[4..].into(),
            Counts { both: 4, lhs: 4, rhs: 9, rows: 9 },
            evidence,
        ),
    ];
    let itemsets: Vec<Plain> = vec![(labels.into(), vec![], Counts::of_itemset(2, 9), None)];
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/results-v1");
    for format in readable_formats() {
        for (name, expected) in [("rules", &rules), ("itemsets", &itemsets)] {
            let source = Source::new(folder.join(format!("{name}.{format}")));
            let saved = rules::read(&source, None, &Control::new()).unwrap();
            assert_eq!(&plain(&saved), expected, "{source}");
        }
    }
}
