//! The text that is written.

use cooccur_output::{Listing, WriteError, Writer};
use cooccur_patterns::{Column, Family, Lattice, Measure, Recommender, Sink, ordered};
use cooccur_transactions::Transactions;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;

#[test]
fn each_format_spells_a_rule() {
    let rules = rules_of(&[(&["=tea", "a,\"b\""], &["jam"], [2, 4, 5])]);
    let csv = "lhs,rhs,count,support,confidence,lift,lhs_count,rhs_count,baskets\n\
               \"{=tea,a\\,\"\"b\"\"}\",\"{jam}\",2,0.2,0.5,1.0,4,5,10\n";
    assert_eq!(text(&rules, Format::Csv), csv);
    let tsv = "{=tea,a\\,\"b\"}\t{jam}\t2\t0.2\t0.5\t1.0\t4\t5\t10";
    assert_eq!(text(&rules, Format::Tsv).lines().nth(1), Some(tsv));
    let object = json!({
        "lhs": ["=tea", "a,\"b\""], "rhs": ["jam"], "count": 2, "support": 0.2, "confidence": 0.5,
        "lift": 1.0, "lhs_count": 4, "rhs_count": 5, "baskets": 10,
    });
    assert_eq!(text(&rules, Format::Jsonl).parse::<Value>().unwrap(), object);
    assert_eq!(text(&rules, Format::Json).parse::<Value>().unwrap(), json!([object]));
}

#[test]
fn fimi_quotes_only_labels_that_would_break_it() {
    let dictionary = Arc::new(["39", "whole milk", "(7)"].into_iter().collect());
    let schema = Schema::new(Kind::Itemsets, dictionary);
    let mut itemsets = Patterns::new(schema);
    itemsets.push(Pattern::itemset(&[0, 1, 2], 3, 10));
    assert_eq!(text(&itemsets, Format::Fimi), "39 \"whole milk\" \"(7)\" (3)\n");
}

#[test]
fn infinite_and_undefined_measures_stay_apart() {
    let rules = rules_of(&[(&["pear"], &["nut"], [2, 2, 3]), (&["pear"], &["bag"], [2, 2, 10])]);
    let view = View::showing(rules.schema(), [Measure::Conviction.into()]).unwrap();
    let csv = String::from_utf8(bytes(&rules, &view, Format::Csv)).unwrap();
    assert!(csv.lines().flat_map(|line| line.split(',').nth(3)).eq(["conviction", "inf", "NaN"]));
    let json: Value = serde_json::from_slice(&bytes(&rules, &view, Format::Json)).unwrap();
    assert_eq!(json[0]["conviction"], "Infinity");
    assert_eq!(json[1].get("conviction"), Some(&Value::Null));
}

#[test]
fn a_format_refuses_what_it_cannot_hold() {
    let rules = rules_of(&[]).schema().clone();
    let itemsets = Schema { kind: Kind::Itemsets, ..rules.clone() };
    for (schema, format) in
        [(&rules, Format::Fimi), (&itemsets, Format::Pfa), (&itemsets, Format::Pmml)]
    {
        let refused = Writer::new(&View::new(schema), format, Vec::new());
        assert!(matches!(refused, Err(WriteError::Unsuitable { .. })));
        assert!(Listing::check(format).is_err());
    }
}

#[test]
fn listings_name_the_basket_and_keep_formulas_as_text() {
    let rules = rules_of(&[(&["tea"], &["=jam"], [2, 4, 5]), (&["rum"], &["tea"], [1, 2, 4])]);
    let baskets = Transactions::from_labels([vec!["tea"], vec!["tea", "rum"], vec!["rum", "tea"]])
        .with_ids(["@home", "a,b", "'7"].into_iter().collect());
    let (view, control) = (View::showing(rules.schema(), []).unwrap(), Control::new());
    let write = |listing: &Listing<'_>, format| {
        String::from_utf8(listing.write(format, Vec::new(), &control).unwrap()).unwrap()
    };

    let found = Recommender::new(&rules, Column::CONFIDENCE).unwrap().recommend(&baskets, 1);
    let listing = Listing::recommendations(&found[..1], &baskets, &rules, &view);
    let csv = "basket,rank,item,lhs,rhs,count\n'@home,1,'=jam,\"{tea}\",\"{=jam}\",2\n";
    assert_eq!(write(&listing, Format::Csv), csv);
    let object = json!({
        "basket": "@home", "rank": 1, "item": "=jam", "lhs": ["tea"], "rhs": ["=jam"], "count": 2,
    });
    assert_eq!(write(&listing, Format::Json).parse::<Value>().unwrap(), json!([object]));

    let found = rules.supporting_baskets(&baskets, &control).unwrap();
    let listing = Listing::supporting(&found, &baskets, &rules, &view);
    let tsv = "basket\tlhs\trhs\tcount\n\"a,b\"\t{rum}\t{tea}\t1\n''7\t{rum}\t{tea}\t1\n";
    assert_eq!(write(&listing, Format::Tsv), tsv);
}

#[test]
fn recommendations_that_repeat_their_rules_are_written_as_those_that_do_not() {
    let rules = rules_of(&[
        (&["tea"], &["jam", "ham"], [2, 4, 5]),
        (&["rum"], &["tea"], [1, 4, 5]),
        (&["jam"], &["rum"], [3, 4, 5]),
    ]);
    let kinds = [["tea", "rum"], ["rum", "jam"], ["jam", "tea"]];
    let baskets = Transactions::from_labels((0..30).map(|at| kinds[at % 3]));
    let found = Recommender::new(&rules, Column::CONFIDENCE).unwrap().recommend(&baskets, 3);
    let write = |found| {
        let listing = Listing::recommendations(found, &baskets, &rules, &View::new(rules.schema()));
        listing.write(Format::Jsonl, Vec::new(), &Control::new()).unwrap()
    };
    assert_eq!(found.len(), 50);
    assert_eq!(write(&found), Vec::from_iter(found.chunks(1).flat_map(write)));
}

#[test]
fn a_long_listing_equals_the_patterns_written_directly() {
    let one = rules_of(&[(&["tea"], &["jam"], [2, 4, 5])]);
    let rules = Patterns::gather(one.schema().clone(), 40_000, |at| {
        let counts = Counts { both: 1, lhs: 1 + at as u32, rhs: 1, rows: 50_000 };
        Pattern { counts, ..one.get(0) }
    });
    let view = View::showing(rules.schema(), []).unwrap().lossless();
    for format in readable_formats() {
        let listed = Listing::patterns(&rules, &view).write(format, Vec::new(), &Control::new());
        assert!(listed.unwrap() == bytes(&rules, &view, format), "{format}");
    }
}

/// Each family, and then a lattice of these `subsets` if it can be the start of one.
fn send<S: Sink>(families: &[Family<'_>], subsets: u64, sink: &mut S) {
    let counts = &std::array::from_fn(|subset| 5 + subset as u32 % 3 * 2048);
    let push = |&family: &Family<'_>, (): &mut (), emitter: &mut ordered::Emitter<'_, _, S>| {
        emitter.push(&family)?;
        if !family.base.rhs.is_empty() {
            return Ok(());
        }
        let items = &[8, 9, 10, 11, 12, 13][..1 + (family.fewest + family.most) % 6];
        let subsets = subsets >> (64 - (1 << items.len())) & !1;
        let family = Family { fewest: 0, most: family.optional.len(), ..family };
        emitter.push_lattice(&Lattice { family, items, counts, subsets })
    };
    assert!(ordered::run(families.iter().collect(), sink, &Control::new(), || (), push).is_ok());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(48) })]

    /// Labels straddle the widths of the fixed copies, and counts collide in the cache of endings.
    #[test]
    fn families_and_lattices_are_written_as_their_members_one_by_one(
        labels in prop::collection::btree_set("[a-z]{1,3}|[a-z]{28,36}|[a-z]{60,70}", 14),
        shapes in prop::collection::vec((0..3_usize, 0..6_usize, 0..3_usize, 0..9_usize, 0..3_u32), 1..6),
        is_rules: bool,
        subsets: u64,
    ) {
        let kind = if is_rules { Kind::Rules } else { Kind::Itemsets };
        let schema = Schema::new(kind, Arc::new(labels.iter().collect()));
        let family = |&(base, optional, fewest, most, turns): &(usize, usize, usize, usize, u32)| {
            let base = Pattern::itemset(&[0, 1][..base], 5 + turns * 4096, 10_000);
            let base = Pattern { rhs: if is_rules { &[7] } else { &[] }, ..base };
            Family { base, optional: &[2, 3, 4, 5, 6][..optional], fewest, most }
        };
        let families: Vec<Family<'_>> = shapes.iter().map(family).collect();
        let mut members = Patterns::new(schema.clone());
        send(&families, subsets, &mut members);
        for view in [View::new(&schema).lossless(), View::full(&schema)] {
            for format in readable_formats() {
                let mut writer = Writer::new(&view, format, Vec::new()).unwrap();
                send(&families, subsets, &mut writer);
                let listed = Listing::patterns(&members, &view).write(format, Vec::new(), &Control::new());
                prop_assert_eq!(writer.finish().unwrap(), listed.unwrap(), "{}", format);
            }
        }
    }
}
