//! Encodings, compression, workbooks, Parquet and tables in memory.

use std::io::Write;

use cooccur_input::{self as read, ReadOptions, Records, Source};
use cooccur_patterns::Control;

use super::{csv, csv_with, lines, read_with, shown};

fn named(name: &str, bytes: &[u8]) -> String {
    shown(read_with(&Source::memory(name, bytes), &ReadOptions::default()))
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn other_encodings_are_decoded() {
    let utf16 = "\u{feff}crème\t€\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(shown(csv(utf16.collect::<Vec<u8>>())), "crème+€");
    let western = csv_with(b"cr\xE8me,\x80", |o| o.encoding = Some("windows-1252".into()));
    assert_eq!(shown(western), "crème+€");
}

#[test]
fn the_extension_tells_compression_and_format() {
    assert_eq!(named("a.DAT.gz", &[gzip("a b \n"), gzip("b\tc\n")].concat()), "a+b / b+c");
    assert_eq!(named("a.tsv.zst", &zstd::encode_all(&b"a, b\tc"[..], 0).unwrap()), "a, b+c");
    assert!(named("a.csv", &gzip("a,b\n")).contains("needs its extension"));
    assert!(named("a.xls", b"").contains("save this workbook as xlsx"));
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

struct Sales(Vec<String>, Vec<[&'static str; 2]>);

impl read::Frame for Sales {
    fn names(&self) -> &[String] {
        &self.0
    }

    fn rows(&self) -> usize {
        self.1.len()
    }

    fn push_rows(
        &self,
        rows: std::ops::Range<usize>,
        columns: &[Option<usize>],
        records: &mut Records,
    ) {
        for row in &self.1[rows] {
            columns.iter().for_each(|column| records.push_text(column.map_or("", |at| row[at])));
            records.end_row();
        }
    }
}

#[test]
fn a_frame_is_read_like_a_file() {
    let mut rows = vec![["7", "tea"], ["8", "tea"]];
    rows = [rows.repeat(20_000), vec![["7", "jam"], ["8", ""]]].concat();
    let frame = Sales(vec!["order".into(), "item".into()], rows);
    let loaded = read::baskets_from_frame("frame", &frame, &Default::default(), &Control::new());
    assert_eq!(shown(loaded), "jam+tea / tea");
}

#[cfg(feature = "xlsx")]
#[test]
fn a_workbook_is_read_from_its_one_table() {
    let bytes = include_bytes!("../fixtures/sales.xlsx");
    assert_eq!(named("a.xlsx", bytes), "1007+tea / tea");
    assert!(named("a.xlsx", &bytes[..bytes.len() / 2]).contains("damaged"));

    let source = Source::memory("a.xlsx", bytes);
    let by_day = ReadOptions { basket_columns: vec!["Date".into()], ..ReadOptions::default() };
    assert_eq!(super::ids(&read_with(&source, &by_day).unwrap()), ["2024-03-01", "2024-03-02"]);
    let sheet = |name: &str| {
        shown(read_with(&source, &ReadOptions { sheet: Some(name.into()), ..Default::default() }))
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
