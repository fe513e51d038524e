//! Random baskets and tables, written in every layout, format and dress, read back the same.

use std::collections::BTreeSet;

use cooccur_input::{Control, Layout, Source, TableOptions, Values};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::{labels, likeliest, options, scatter};
use crate::sources::gzip;

const LABELS: [&str; 12] = [
    "tea",
    "crème brûlée",
    "rice, brown",
    "5\" nail",
    "a;b",
    "ham",
    "rum",
    "it's",
    "figs",
    "oil",
    "salt|sea",
    "Müsli",
];

/// A table before it is written. A missing value is null.
struct Sheet {
    header: Option<Vec<String>>,
    rows: Vec<Vec<Value>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Text,
    Json,
    JsonLines,
    Arff,
    #[cfg(feature = "parquet")]
    Parquet,
    #[cfg(feature = "parquet")]
    Frame,
    #[cfg(feature = "xlsx")]
    Workbook,
}

const FORMATS: &[Format] = &[
    Format::Text,
    Format::Text,
    Format::Text,
    Format::Json,
    Format::JsonLines,
    Format::Arff,
    #[cfg(feature = "parquet")]
    Format::Parquet,
    #[cfg(feature = "parquet")]
    Format::Frame,
    #[cfg(feature = "xlsx")]
    Format::Workbook,
];

/// How a person or a program has saved the rows.
#[derive(Clone, Debug)]
struct Dress {
    format: Format,
    separator: u8,
    line_end: &'static str,
    encoding: &'static str,
    quotes_all: bool,
    has_title: bool,
    has_footer: bool,
    has_blank_lines: bool,
    is_compressed: bool,
}

fn dress() -> impl Strategy<Value = Dress> {
    let text = (
        select(&b",;\t|"[..]),
        select(&["\n", "\r\n", "\r"][..]),
        select(&["utf-8", "bom", "utf-16", "windows-1252"][..]),
    );
    (select(FORMATS), text, any::<[bool; 5]>()).prop_map(
        |(format, (separator, line_end, encoding), switches)| {
            let [quotes_all, has_title, has_footer, has_blank_lines, is_compressed] = switches;
            Dress {
                format,
                separator,
                line_end,
                encoding,
                quotes_all,
                has_title,
                has_footer,
                has_blank_lines,
                is_compressed,
            }
        },
    )
}

/// Most runs are small, and the others cross the boundaries of blocks and batches.
fn size() -> impl Strategy<Value = usize> {
    prop_oneof![5 => 40..300_usize, 1 => 9_000..20_000_usize]
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

impl Dress {
    /// The rows as text, with any title and footer of a table.
    fn dressed(&self, sheet: &Sheet) -> Vec<Vec<String>> {
        let around = |is_on: bool, rows: [&[&str]; 2]| {
            rows.map(|row| Vec::from_iter(row.iter().map(|&cell| cell.into())))
                .into_iter()
                .filter(move |_| is_on)
        };
        let is_table = sheet.header.is_some();
        let mut rows = Vec::from_iter(
            around(self.has_title && is_table, [&["Sales of May"], &[]])
                .chain(sheet.header.clone()),
        );
        for (place, row) in sheet.rows.iter().enumerate() {
            rows.push(row.iter().map(text_of).collect());
            rows.extend(
                (self.has_blank_lines && self.format == Format::Text && place % 7 == 3)
                    .then(Vec::new),
            );
        }
        let has_footer =
            self.has_footer && sheet.header.as_ref().is_some_and(|names| names[0] != "Item 1");
        rows.into_iter().chain(around(has_footer, [&[], &["Printed 2024-06-01"]])).collect()
    }

    fn source(&self, sheet: &Sheet) -> (Source, Option<String>) {
        let object = |row: &Vec<Value>| match &sheet.header {
            Some(names) => {
                let pairs =
                    names.iter().zip(row).map(|(name, value)| format!("{}: {value}", json!(name)));
                format!("{{{}}}", Vec::from_iter(pairs).join(", "))
            }
            None => json!(row).to_string(),
        };
        let objects = || Vec::from_iter(sheet.rows.iter().map(object));
        let (name, text) = match (self.format, &sheet.header) {
            (Format::Json, _) => (
                "a.json",
                format!("[{}]", objects().join(if self.has_blank_lines { ",\n" } else { "," })),
            ),
            (Format::JsonLines, _) => ("a.jsonl", objects().join("\n")),
            (Format::Arff, Some(names)) => ("a.arff", arff(names, &sheet.rows)),
            #[cfg(feature = "parquet")]
            (Format::Parquet | Format::Frame, Some(names)) => {
                return (self.typed(names, &sheet.rows), None);
            }
            #[cfg(feature = "xlsx")]
            (Format::Workbook, _) => return (workbook(&self.dressed(sheet)), None),
            _ => ("a.csv", self.delimited(&self.dressed(sheet))),
        };
        let bytes = match self.encoding {
            "bom" => format!("\u{feff}{text}").into_bytes(),
            "utf-16" => {
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            "windows-1252" => encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
            _ if self.is_compressed => {
                return (Source::memory(format!("{name}.gz"), gzip(&text)), None);
            }
            _ => text.into_bytes(),
        };
        (
            Source::memory(name, bytes),
            (self.encoding == "windows-1252").then(|| self.encoding.into()),
        )
    }

    fn delimited(&self, rows: &[Vec<String>]) -> String {
        let separator = char::from(self.separator);
        let cell = |cell: &String| match self.quotes_all || cell.contains(['"', ',', ';', '|']) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.clone(),
        };
        let line = |row: &Vec<String>| {
            Vec::from_iter(row.iter().map(cell)).join(&separator.to_string()) + self.line_end
        };
        rows.iter().map(line).collect()
    }

    #[cfg(feature = "parquet")]
    fn typed(&self, names: &[String], rows: &[Vec<Value>]) -> Source {
        use arrow_array::{
            ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, StringArray,
        };
        let column = |at: usize| -> ArrayRef {
            let cells = || rows.iter().map(|row| &row[at]);
            match cells().find(|cell| !cell.is_null()) {
                Some(Value::Bool(_)) => {
                    std::sync::Arc::new(BooleanArray::from_iter(cells().map(Value::as_bool)))
                }
                Some(number) if number.is_i64() => {
                    std::sync::Arc::new(Int64Array::from_iter(cells().map(Value::as_i64)))
                }
                Some(Value::Number(_)) => {
                    std::sync::Arc::new(Float64Array::from_iter(cells().map(Value::as_f64)))
                }
                _ => std::sync::Arc::new(StringArray::from_iter(cells().map(Value::as_str))),
            }
        };
        let batch =
            RecordBatch::try_from_iter(names.iter().zip((0..names.len()).map(column))).unwrap();
        let cut = if self.has_blank_lines { 7 } else { rows.len() * 9 / 10 };
        let halves = [batch.slice(0, cut), batch.slice(cut, rows.len() - cut)];
        match self.format {
            Format::Frame => Source::Frame(
                cooccur_input::Frame::of_batches("frame", &batch.schema(), &halves).unwrap(),
            ),
            _ => Source::memory(
                "a.parquet",
                crate::formats::typed::parquet(&batch, cut.max(rows.len() / 9), None),
            ),
        }
    }
}

fn arff(names: &[String], rows: &[Vec<Value>]) -> String {
    let word = |cell: &Value| {
        if cell.is_null() {
            "?".into()
        } else {
            format!("'{}'", text_of(cell).replace('\'', "\\'"))
        }
    };
    let attributes = names.iter().map(|name| format!("@attribute {} string\n", word(&json!(name))));
    let data = rows.iter().map(|row| Vec::from_iter(row.iter().map(word)).join(",") + "\n");
    format!("@relation random\n{}@data\n{}", String::from_iter(attributes), String::from_iter(data))
}

#[cfg(feature = "xlsx")]
fn workbook(rows: &[Vec<String>]) -> Source {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    Source::memory("a.xlsx", book.save_to_buffer().unwrap())
}

/// Random baskets as rows of a `layout`, and each one's labels.
fn baskets(
    layout: Layout,
    has_ids: bool,
    count: usize,
    seed: usize,
) -> (Sheet, Vec<BTreeSet<String>>) {
    let draw = |basket: usize, place: usize| scatter(seed + 31 * basket + place, LABELS.len());
    let items = |basket: usize| {
        BTreeSet::from_iter((0..1 + draw(basket, 9) % 4).map(|place| LABELS[draw(basket, place)]))
    };
    let id = |basket: usize| has_ids.then(|| json!(1000 + basket));
    let names = |names: &[&str]| {
        has_ids
            .then_some("receipt")
            .into_iter()
            .chain(names.iter().copied())
            .map(Into::into)
            .collect()
    };
    let mut expected = Vec::from_iter(
        (0..count).map(|basket| items(basket).into_iter().map(Into::into).collect::<BTreeSet<_>>()),
    );
    let each = |row: &dyn Fn(usize) -> Vec<Value>| {
        (0..count).map(|it| id(it).into_iter().chain(row(it)).collect()).collect()
    };
    let sheet = match layout {
        Layout::Long => {
            let sale =
                |basket, item| vec![json!(item), json!(1000 + basket), json!(1 + draw(basket, 7))];
            let rows = (0..count)
                .flat_map(|basket| items(basket).into_iter().map(move |item| sale(basket, item)));
            Sheet {
                header: Some(["Product", "Order No", "Qty"].map(Into::into).into()),
                rows: rows.collect(),
            }
        }
        Layout::Matrix => {
            // Some baskets are empty, but not the last, which a workbook could not show.
            expected.iter_mut().rev().skip(1).step_by(11).for_each(BTreeSet::clear);
            let marks =
                [[json!(0), json!(1)], [json!(false), json!(true)], [Value::Null, json!("x")]];
            let mark = |basket: usize, label: &str| {
                marks[seed % 3][usize::from(expected[basket].contains(label))].clone()
            };
            Sheet {
                header: Some(names(&LABELS)),
                rows: each(&|basket| LABELS.map(|label| mark(basket, label)).into()),
            }
        }
        Layout::Categorical => {
            let columns = ["lid", "pot", "handle"];
            let value = |basket, at: usize| LABELS[4 * at + draw(basket, at) % 3];
            expected = (0..count)
                .map(|basket| {
                    (0..3).map(|at| format!("{}={}", columns[at], value(basket, at))).collect()
                })
                .collect();
            Sheet {
                header: Some(names(&columns)),
                rows: each(&|basket| (0..3).map(|at| json!(value(basket, at))).collect()),
            }
        }
        Layout::Baskets if seed.is_multiple_of(2) => {
            let padded = |basket| {
                items(basket)
                    .into_iter()
                    .map(Value::from)
                    .chain(std::iter::repeat(Value::Null))
                    .take(4)
                    .collect()
            };
            Sheet {
                header: Some(names(&["Item 1", "Item 2", "Item 3", "Item 4"])),
                rows: each(&padded),
            }
        }
        Layout::Baskets => Sheet {
            header: None,
            rows: each(&|basket| items(basket).into_iter().map(Value::from).collect()),
        },
    };
    (sheet, expected)
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        max_shrink_iters: 30,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn baskets_read_back(dress in dress(), layout in select(&Layout::ALL[..]), has_ids: bool, count in size(), seed in 0..1_000_000_usize) {
        let (sheet, expected) = baskets(layout, has_ids, count, seed);
        let (source, encoding) = dress.source(&sheet);
        let loaded = likeliest(&source, &options(|o| o.file.encoding = encoding))?;
        prop_assert_eq!(loaded.summary.baskets, count, "{}", loaded.summary);
        prop_assert!(labels(&loaded).iter().zip(&expected).all(|(read, written)| written.iter().eq(read)), "{}", loaded.summary);
    }

    #[test]
    fn tables_read_back(dress in dress(), count in size(), seed in 0..1_000_000_usize) {
        // A cell in four is missing, so some rows are all empty; the last is full.
        let draw = |row: usize, column: usize| Some(scatter(seed + 3 * row + column, 400)).filter(|it| it % 4 > 0 || row + 1 == count);
        let height = |row| draw(row, 0).map(|it| it as f64 / 2.0 + 0.25);
        let (kind, is_old) = (|row| draw(row, 1).map(|it| LABELS[it % 11]), |row| draw(row, 2).map(|it| it > 200));
        let rows = (0..count).map(|row| vec![json!(height(row)), json!(kind(row)), json!(is_old(row))]).collect();
        let (source, encoding) = dress.source(&Sheet { header: Some(["height", "kind", "old"].map(Into::into).into()), rows });
        let mut options = TableOptions::default();
        options.file.encoding = encoding;
        let table = cooccur_input::table(&source, &options, &Control::new())?.table;

        prop_assert_eq!(table.rows(), count);
        let heights = table.column("height")?.numbers()?.iter().map(|&it| Some(it).filter(|it| !it.is_nan()));
        prop_assert!(heights.eq((0..count).map(height)));
        prop_assert!(table.column("kind")?.values == Values::Categorical((0..count).map(kind).collect()));
        prop_assert!(table.column("old")?.values == Values::Boolean((0..count).map(is_old).collect()));
    }
}
