//! Bad input gets an error that names the line.

use cooccur_input::{self as read, Problem, ReadOptions, Source};
use cooccur_patterns::Control;
use proptest::prelude::*;

use super::{csv, csv_with, lines, shown};

#[track_caller]
fn assert_fails(text: impl AsRef<[u8]>, line: u64, words: &str) {
    let error = csv(text).map(|loaded| loaded.summary).unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    assert_eq!(error.line, Some(line), "{error}");
}

#[test]
fn malformed_rows_are_named() {
    assert_fails("a,b\n\"c,d\na,b\n", 2, "never closed");
    assert_fails("a,b\n\"c,d\n\"a\",b\n", 2, "not closed at the end of a cell");
    assert_fails(b"a,b\r\ncr\xE8me\r\n", 2, "encoding");
    assert_fails("a,b\nte\0a\n", 2, "not text");
    assert_fails("tea,jam\n1,0\n1,maybe\n", 3, "column \"jam\" has \"maybe\"");
    assert_fails("order,item,qty\n1,\"a\nb\",1\n\n1,jam,two\n", 5, "\"qty\" has \"two\"");
    assert_fails("order,item,price\n1,tea,2\n1,ja", 3, "2 cells, but the table has 3");
    assert_fails("order,item\n1,tea\n1,rice, brown\n", 3, "put quotes");
    assert_fails("order,items\n1,['a']\n2,['a']\n3,['b\n", 4, "not closed");
}

#[test]
fn the_first_fault_is_named_however_far_down_it_is() {
    let rows =
        |odd: &str| lines(40_000, |n| format!("{n},{},1\r", if n == 9 { odd } else { "tea" }));
    let (above, below) = (rows("\"two\r\nlines\""), rows("\"unclosed"));
    assert_fails(format!("order,item,qty\r\n{above}\r\n1,tea,x\r\n{below}"), 40_004, "\"x\"");
}

#[test]
fn huge_cells_and_rows_are_refused() {
    assert_fails(format!("a,b\na,{}\n", "x".repeat(10_001)), 2, "at most 10,000 bytes");
    assert_fails(format!("a,b\na\n\"{}", "a,b\n".repeat(5 << 20)), 3, "16 MiB");
    assert_fails(format!("a,b\n{}", ",".repeat(300_000)), 2, "250,000 columns");
}

#[test]
fn ids_that_lost_digits_are_refused() {
    assert!(shown(csv("order,item\n9E+17,tea\n9E+17,jam\n")).contains("has lost digits"));
}

#[test]
fn a_file_without_baskets_says_so() {
    for text in ["", "\n,,\n", "order,item\n", "receipt,tea,jam\n"] {
        assert!(shown(csv(text)).starts_with("data.csv: "), "{text}");
    }
    assert_eq!(shown(csv("")), "data.csv: no baskets found");
    assert_eq!(
        shown(csv("order,item\n,tea\n1,\n")),
        "data.csv: no baskets found; dropped 1 row with no basket id, 1 row with no item"
    );
}

#[test]
fn reading_can_be_cancelled() {
    let control = Control::new();
    control.cancel();
    let outcome = read::baskets(&Source::memory("a.csv", "a,b"), &ReadOptions::default(), &control);
    assert!(matches!(outcome.unwrap_err().problem, Problem::Cancelled));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_baskets_or_an_error_within_the_file(
        text in "(order|item|items|qty|id|[ab01]|[,,,;\n\n\r\" \t]|[,\n]|[\\[\\]'é\\\\-]){0,30}",
        layout in prop::option::of(prop::sample::select(&read::Layout::ALL[..])),
        header in any::<Option<bool>>(),
        skip in prop::option::weighted(0.2, 0..4usize),
    ) {
        match csv_with(&text, |o| (o.layout, o.file.header, o.file.skip) = (layout, header, skip)) {
            Ok(loaded) => prop_assert!(loaded.transactions.incidences() > 0),
            Err(error) => prop_assert!(error.line <= Some(text.split(['\n', '\r']).count() as u64)),
        }
    }
}
