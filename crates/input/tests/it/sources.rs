//! Encodings, compression, workbooks and Parquet.

use std::io::Write;

use cooccur_input::{ReadOptions, Source};

use super::{csv, csv_with, lines, read_with, shown};

pub(super) fn named(name: &str, bytes: &[u8]) -> String {
    shown(read_with(&Source::memory(name, bytes), &ReadOptions::default()))
}

pub(super) fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn other_encodings_are_decoded() {
    let utf16 = "\u{feff}crème\t€\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(shown(csv(utf16.collect::<Vec<u8>>())), "crème+€");
    let western = csv_with(b"cr\xE8me,\x80", |o| o.file.encoding = Some("windows-1252".into()));
    assert_eq!(shown(western), "crème+€");
}

#[test]
fn the_extension_tells_compression_and_format() {
    assert_eq!(named("a.DAT.gz", &[gzip("a b \n"), gzip("b\tc\n")].concat()), "a+b / b+c");
    assert_eq!(named("a.tsv.zst", &zstd::encode_all(&b"a, b\tc"[..], 0).unwrap()), "a, b+c");
    assert!(named("a.csv", &gzip("a,b\n")).contains("needs its extension"));
}

#[test]
fn a_truncated_archive_is_an_error_at_the_line_reached() {
    let text = lines(60_000, |n| format!("{} {n}", n % 7));
    for (name, whole) in
        [("a.dat.gz", gzip(&text)), ("a.dat.zst", zstd::encode_all(text.as_bytes(), 0).unwrap())]
    {
        let source = Source::memory(name, &whole[..whole.len() * 3 / 4]);
        let error = read_with(&source, &ReadOptions::default()).unwrap_err();
        assert!(error.to_string().contains("cut short"), "{error}");
        assert!((20_000..60_000).contains(&error.line.unwrap()), "{error}");
    }
}

#[cfg(feature = "xlsx")]
#[test]
fn a_workbook_is_read_from_its_one_table() {
    let bytes = include_bytes!("../fixtures/sales.xlsx");
    assert_eq!(named("a.xlsx", bytes), "1007+tea / tea");
    assert!(named("a.xlsx", &bytes[..bytes.len() / 2]).contains("damaged"));

    let source = Source::memory("a.xlsx", bytes);
    let by_day = super::options(|o| o.basket_col = vec!["Date".into()]);
    assert_eq!(super::ids(&read_with(&source, &by_day).unwrap()), ["2024-03-01", "2024-03-02"]);
    let sheet = |name: &str| {
        shown(read_with(&source, &super::options(|o| o.file.sheet = Some(name.into()))))
    };
    assert_eq!(sheet("1"), "Sales of two days");
    assert!(sheet("Costs").contains("\"Notes\", \"Sales\""));
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_has_lists_nulls_and_whole_floats() {
    let bytes = include_bytes!("../fixtures/lists.parquet");
    let loaded = read_with(&Source::memory("a.parquet", bytes), &ReadOptions::default());
    assert_eq!(super::ids(loaded.as_ref().unwrap()), ["1", "2"]);
    assert_eq!(shown(loaded), "a, \"b\"+jam+tea / tea");
    assert!(named("a.parquet", &bytes[..bytes.len() / 2]).contains("damaged"));
}
