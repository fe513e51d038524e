//! Real data, and files in the shapes that users of other tools had trouble with.

use std::path::PathBuf;

use cooccur_input::{Loaded, ReadError, ReadOptions, Source};

use super::{options, read_with, strings};

fn read(path: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let folder = std::env::var_os("COOCCUR_SHARED").expect("COOCCUR_SHARED names the folder");
    let path = PathBuf::from(folder).join(path);
    assert!(path.is_file(), "{} is missing", path.display());
    read_with(&Source::new(path), options)
}

#[test]
#[ignore = "needs the shared material"]
fn real_data_needs_no_options() {
    for (path, counts) in [
        ("baskets/groceries.csv.gz", [9835, 169, 43_367]),
        ("baskets/groceries-shuffled.csv.gz", [9835, 169, 43_367]),
        ("baskets/epub.csv.gz", [15_729, 936, 25_893]),
        ("baskets/retail.dat.gz", [88_162, 16_470, 908_576]),
        ("baskets/BMS-WebView-1.dat.gz", [59_601, 497, 149_638]),
        ("baskets/BMS-WebView-2.dat.gz", [77_512, 3340, 358_278]),
        ("baskets/T10I4D100K.dat.gz", [100_000, 870, 1_010_228]),
        ("baskets/T40I10D100K_regen.dat.gz", [100_000, 929, 3_958_930]),
        ("baskets/chess.dat.gz", [3196, 75, 118_252]),
        ("baskets/mushroom.dat.gz", [8124, 119, 186_852]),
        ("baskets/connect.dat.gz", [67_557, 129, 2_904_951]),
        ("baskets/online_retail.dat.gz", [20_136, 4065, 519_865]),
        ("baskets/cj_type.dat.gz", [155_663, 2242, 1_240_369]),
        ("baskets/supermarket.dat.gz", [4627, 124, 90_389]),
        ("exports/OnlineRetail.csv.gz", [20_136, 4065, 519_865]),
    ] {
        let read = read(&format!("data/{path}"), &ReadOptions::default()).unwrap().transactions;
        assert_eq!([read.len(), read.dictionary().len(), read.incidences()], counts, "{path}");
    }
    for (name, baskets) in [
        ("agrawal.csv", 20_000),
        ("long.csv.gz", 100_000),
        ("skewed.csv.gz", 50_000),
        ("agrawal-patterns.csv", 2000),
        ("long-patterns.csv.gz", 2000),
        ("skewed-patterns.csv.gz", 2000),
    ] {
        let loaded = read(&format!("data/planted/{name}"), &ReadOptions::default()).unwrap();
        assert_eq!(loaded.summary.baskets, baskets, "{name}");
    }
}

#[test]
#[ignore = "needs the shared material"]
fn the_bakery_has_a_placeholder() {
    let path = "data/exports/BreadBasket_DMS.csv";
    assert!(
        read(path, &ReadOptions::default()).unwrap().summary.notices[0]
            .to_string()
            .contains("\"NONE\"")
    );
    let without = options(|o| o.exclude = strings(["NONE"]));
    let summary = read(path, &without).unwrap().summary;
    assert_eq!((summary.baskets, summary.items), (9465, 94));
}

#[test]
#[ignore = "needs the shared material"]
fn input_cases_have_their_counts() {
    let plain = ReadOptions::default;
    let with_day = options(|o| o.item_col = strings(["item", "day"]));
    let western = options(|o| o.file.encoding = Some("windows-1252".into()));
    let without_na = options(|o| o.file.missing = strings(["NA"]));
    let without_shipping = options(|o| o.exclude = strings(["SHIPPING"]));
    let capped = options(|o| o.max_basket_size = Some(20));
    let cases: [(_, _, _, &[u32]); _] = [
        ("01-ragged-trailing-commas/baskets.csv", plain(), 5, &[4, 3, 2, 1]),
        ("02-long-unsorted-extra-columns/orders.csv", plain(), 4, &[3, 3, 1]),
        ("02-long-unsorted-extra-columns/orders.csv", with_day, 4, &[3, 3, 2, 1, 1, 1]),
        ("04-onehot-quantities/matrix.csv", plain(), 5, &[3, 3, 2]),
        ("05-onehot-mixed-nan/matrix.csv", plain(), 6, &[4, 3, 3]),
        ("07-categorical-shared-values/table.csv", plain(), 5, &[3, 3, 2, 2, 2, 2]),
        ("08-excel-bom-semicolon/export.csv", plain(), 3, &[3, 2, 1]),
        ("08-excel-bom-semicolon/export-sep-line.csv", plain(), 3, &[3, 2, 1]),
        ("09-encodings/utf8.csv", plain(), 3, &[3, 2, 1]),
        ("09-encodings/utf16le.txt", plain(), 3, &[3, 2, 1]),
        ("09-encodings/cp1252.csv", western, 3, &[3, 2, 1]),
        ("10-list-in-a-cell/joined.csv", plain(), 4, &[3, 2, 2, 1]),
        ("10-list-in-a-cell/json.csv", plain(), 4, &[3, 2, 2, 1]),
        ("10-list-in-a-cell/python-repr.csv", plain(), 4, &[3, 2, 2, 1]),
        ("12-item-called-na/samples.csv", plain(), 4, &[3, 2, 1, 1, 1, 1]),
        ("12-item-called-na/samples.csv", without_na, 4, &[2, 1, 1, 1, 1]),
        ("13-quoted-items/baskets.csv", plain(), 5, &[3, 2, 1, 1, 1, 1, 1, 1]),
        ("14-returns-negative-quantity/sales.csv", without_shipping, 4, &[3, 3]),
        ("15-support-at-threshold/baskets.csv", plain(), 100, &[65, 28, 28, 7, 7]),
        ("17-division-by-zero/baskets.csv", plain(), 5, &[5, 3, 2, 2]),
        ("19-redundant-and-mirror-rules/baskets.csv", plain(), 8, &[5, 4, 4, 1]),
        ("20-rules-from-maximal/baskets.csv", plain(), 6, &[4, 4, 3, 2]),
        ("21-lhs-rhs-filters/baskets.csv", plain(), 7, &[6, 5, 5, 2]),
        ("22-recommend-unseen-items/train.csv", plain(), 6, &[5, 4, 2, 2]),
        ("22-recommend-unseen-items/new.csv", plain(), 4, &[2, 2, 1, 1]),
        ("23-two-giant-baskets/baskets.csv", capped, 8, &[8, 8]),
        ("24-nothing-frequent/baskets.csv", plain(), 5, &[2, 1, 1, 1, 1, 1]),
    ];
    for (path, options, baskets, counts) in cases {
        let read = read(&format!("input-cases/{path}"), &options).unwrap().transactions;
        assert_eq!((read.len(), read.item_counts()), (baskets, counts), "{path}");
    }
}

#[test]
#[ignore = "needs the shared material"]
fn bad_input_cases_name_their_line() {
    for (path, line, words) in [
        ("05-onehot-mixed-nan/bad.csv", Some(3), "\"miso\" has \"maybe\""),
        ("09-encodings/cp1252.csv", Some(2), "encoding"),
        ("13-quoted-items/unclosed.csv", Some(2), "never closed"),
        ("24-nothing-frequent/empty.csv", None, "no baskets"),
    ] {
        let error = read(&format!("input-cases/{path}"), &ReadOptions::default()).unwrap_err();
        assert!(error.line == line && error.to_string().contains(words), "{error}");
    }
}
