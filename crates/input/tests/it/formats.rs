//! JSON, ARFF, SPMF, several files, and the types of Arrow.

use cooccur_input::{Control, ReadOptions, Source, rules};
use cooccur_transactions::Transactions;

use super::{ids, read_with, shown};
use crate::sources::named;

const BASKETS: &str = "jam+tea / tea / jam+oil";

#[test]
fn json_holds_baskets_as_lists_or_as_objects() {
    for text in [
        r#"[["tea","jam"],["tea"],["oil","jam"]]"#,
        "[\n  [\n    \"tea\",\n    \"jam\"\n  ],\n  [\"tea\", null],\n  [\"oil\", \"jam\"]\n]\n",
        "[\"tea\",\"jam\"]\n[\"tea\"]\n\n[\"oil\",\"jam\"]",
        r#"{"transactions": [["tea","jam"],["tea"],["oil","jam"]]}"#,
        r#"{"T1": ["tea","jam"], "T2": ["tea"], "T3": ["oil","jam"]}"#,
        r#"[{"id":1,"items":["tea","jam"]},{"items":["tea"],"id":2},{"id":3,"items":["oil","jam"]}]"#,
        "{\"items\":[\"tea\",\"jam\"]}\n{\"items\":[\"tea\"]}\n{\"items\":[\"oil\",\"jam\"]}\n",
        r#"[{"tea":true,"jam":true},{"tea":1},{"oil":true,"jam":true,"tea":false}]"#,
        r#"{"order":1,"item":"tea","x":{"y":[1]}} {"order":1,"item":"jam"} {"order":2,"item":"tea"}
           {"order":3,"item":"oil"} {"order":3,"item":"jam"}"#,
    ] {
        assert_eq!(named("a.json", text.as_bytes()), BASKETS, "{text}");
    }
    assert_eq!(named("a", br#"[["tea","jam"],["tea"],["oil","jam"]]"#), BASKETS);
}

#[test]
fn arff_is_read_dense_and_sparse() {
    let header = "% a kiosk\n@RELATION kiosk\n@attribute 'tea' {t}\n@attribute jam { f, t }\n@attribute oil numeric\n\n@data\n";
    for rows in ["t,t,0\nt,f,?\n% closed\n?,t,2\n", "{0 t, 1 t}\n{0 t}\n{1 t,2 2}\n"] {
        assert_eq!(named("a.arff", [header, rows].concat().as_bytes()), BASKETS, "{rows}");
    }
    assert!(
        named("a.arff", [header, "t,t,0\nt,t\n"].concat().as_bytes())
            .contains("line 9: this row does not fit")
    );
    let nominal = "@relation r\n@attribute lid {red,'dark, blue'}\n@attribute pot {a,b}\n@attribute size {s,m}\n@data\n{}\n{0 'dark, blue',2 m}\n{1 b}\n";
    assert_eq!(
        named("a.txt", nominal.as_bytes()),
        "lid=red+pot=a+size=s / lid=dark, blue+pot=a+size=m / lid=red+pot=b+size=s"
    );
}

#[test]
fn spmf_names_its_items() {
    let text =
        "@CONVERTED_FROM_TEXT\n@ITEM=1=tea\n@ITEM=2=jam\n1 2\n# a comment\n1\n3 2\n@ITEM=3=oil\n";
    assert_eq!(named("a.txt", text.as_bytes()), BASKETS);
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    for (name, text, words) in [
        ("a.txt", "1 2 3:12:4 5 3\n2 4:9:1 8\n", "SPMF's files with utilities"),
        ("a.txt", "1 -1 2 3 -1 -2\n", "SPMF's files of sequences"),
        ("a.dat", "% till three\n1 2 3\n2 3\n", "could be a title"),
        ("a.txt", "[['tea', 'jam'],\n ['tea']]", "not valid JSON"),
        ("a.json", r#"{"order":{"0":1},"item":{"0":"tea"}}"#, "orient=\"records\""),
        ("a.json", r#"[{"order":1,"items":[{"sku":"tea"}]}]"#, "itself a list or an object"),
        ("a.json", "[[\"tea\"],\n[\"jam\"]", "line 2: the array is never closed"),
        ("a.txt", "<?xml version=\"1.0\"?>", "XML"),
        ("a.rds", "", "R's files (.rds) are not read"),
        ("a.zip", "", "unpack it"),
    ] {
        let message = named(name, text.as_bytes());
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn several_files_are_one_table() {
    let read = |second: &str| {
        let files =
            [("a.csv", "order,item\n1,tea\n1,jam\n2,tea\n3,oil\nTotal,4\n"), ("b.csv", second)];
        read_with(
            &Source::Several(files.map(|(name, text)| Source::memory(name, text)).into()),
            &ReadOptions::default(),
        )
    };
    assert_eq!(shown(read("April\n\nORDER;ITEM\n3;jam\n")), BASKETS);
    assert_eq!(ids(&read("order,item\n4,jam\n").unwrap()), ["1", "2", "3", "4"]);
    assert!(shown(read("item,order\njam,3\n")).starts_with("b.csv: this file lacks the columns"));
    assert!(shown(read("order,item\n3\n")).starts_with("b.csv, line 2:"));
}

#[test]
fn the_rules_of_mlxtend_and_arules_are_measured() {
    let baskets =
        Transactions::from_labels([vec!["tea", "jam", "7"], vec!["tea", "7"], vec!["jam"]]);
    for text in [
        ",antecedents,consequents,antecedent support,support\n0,\"frozenset({'tea', 7})\",frozenset({'jam'}),0.6,0.3\n",
        "antecedents,consequents\n\"frozenset({np.str_('tea'), np.int64(7)})\",frozenset({np.str_('jam')})\n",
        "\"rules\" \"support\" \"count\"\n\"1\" \"{tea,7} => {jam}\" 0.3 1\n",
        "\"\",\"rules\",\"support\"\n\"1\",\"{tea,7} => {jam}\",0.3\n",
    ] {
        let read = rules::read_on(&Source::memory("r.csv", text), None, &baskets, &Control::new());
        let counts = read.unwrap_or_else(|error| panic!("{error}")).get(0).counts;
        assert_eq!((counts.both, counts.lhs, counts.rhs), (1, 2, 2), "{text}");
    }
}

#[cfg(feature = "parquet")]
pub(super) mod typed {
    use std::sync::Arc;

    use arrow_array::types::Int32Type;
    use arrow_array::*;
    use cooccur_input::{Frame, TableOptions};
    use parquet::arrow::ArrowWriter;
    use parquet::file::metadata::KeyValue;
    use parquet::file::properties::WriterProperties;

    use super::*;
    use crate::{options, strings};

    pub(crate) fn parquet(batch: &RecordBatch, group_rows: usize, pandas: Option<&str>) -> Vec<u8> {
        let notes = pandas.map(|note| vec![KeyValue::new("pandas".into(), note.to_owned())]);
        let settings = WriterProperties::builder().set_max_row_group_row_count(Some(group_rows));
        let settings = settings.set_key_value_metadata(notes).build();
        let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), Some(settings)).unwrap();
        writer.write(batch).unwrap();
        writer.into_inner().unwrap()
    }

    fn batch<const N: usize>(columns: [(&str, ArrayRef); N]) -> RecordBatch {
        RecordBatch::try_from_iter(columns).unwrap()
    }

    fn texts<const N: usize>(texts: [&str; N]) -> ArrayRef {
        Arc::new(StringArray::from_iter_values(texts))
    }

    fn numbers<const N: usize>(numbers: [i64; N]) -> ArrayRef {
        Arc::new(Int64Array::from_iter_values(numbers))
    }

    /// The same rows as a frame and as a Parquet file.
    fn both(batch: &RecordBatch) -> [Source; 2] {
        let frame =
            Frame::of_batches("frame", &batch.schema(), std::slice::from_ref(batch)).unwrap();
        [Source::Frame(frame), Source::memory("a.parquet.gzip", parquet(batch, 2, None))]
    }

    #[test]
    fn each_type_has_its_usual_text() {
        let uuid = FixedSizeBinaryArray::try_from_iter(
            [std::array::from_fn::<u8, 16, _>(|at| 0x11 * at as u8)].iter(),
        );
        let columns: [(&str, ArrayRef); _] = [
            (
                "5.86",
                Arc::new(Decimal128Array::from(vec![586]).with_precision_and_scale(10, 2).unwrap()),
            ),
            ("00112233-4455-6677-8899-aabbccddeeff", Arc::new(uuid.unwrap())),
            (
                "1970-01-01 00:00:01.000000005",
                Arc::new(TimestampNanosecondArray::from(vec![1_000_000_005])),
            ),
            (
                "1969-12-31 19:00:00",
                Arc::new(TimestampMillisecondArray::from(vec![0]).with_timezone("-05:00")),
            ),
            ("1970-01-03", Arc::new(Date32Array::from(vec![2]))),
            ("18446744073709551615", Arc::new(UInt64Array::from(vec![u64::MAX]))),
            ("17850", Arc::new(Float64Array::from(vec![17850.0]))),
            ("tea", Arc::new(DictionaryArray::<Int32Type>::from_iter(["tea"]))),
        ];
        for (text, array) in columns {
            for source in both(&batch([("order", Arc::clone(&array)), ("item", array)])) {
                let loaded = read_with(&source, &ReadOptions::default());
                assert_eq!(ids(loaded.as_ref().unwrap()), [text]);
                assert_eq!(shown(loaded), text);
            }
        }
    }

    #[test]
    fn a_structure_is_refused_only_where_it_is_used() {
        let nested: ArrayRef = Arc::new(StructArray::from(batch([("sku", texts(["a", "b"]))])));
        for source in both(&batch([
            ("order", numbers([1, 1])),
            ("item", texts(["tea", "jam"])),
            ("more", nested),
        ])) {
            assert_eq!(shown(read_with(&source, &ReadOptions::default())), "jam+tea");
            let message = shown(read_with(&source, &options(|o| o.item_col = strings(["more"]))));
            assert!(message.contains("neither labels nor numbers: \"more\""), "{message}");
        }
    }

    #[test]
    fn the_index_of_pandas_names_rows_and_is_no_variable() {
        let marks = batch([("tea", numbers([1, 0, 1])), ("jam", numbers([1, 1, 0]))]);
        let range = r#"{"index_columns":[{"kind":"range","name":"visit","start":101,"stop":107,"step":2}]}"#;
        let source = Source::memory("a.parquet", parquet(&marks, 2, Some(range)));
        assert_eq!(
            ids(&read_with(&source, &ReadOptions::default()).unwrap()),
            ["101", "103", "105"]
        );
        let source =
            Source::memory("a.parquet", parquet(&marks, 9, Some(r#"{"index_columns":["jam"]}"#)));
        let table =
            cooccur_input::table(&source, &TableOptions::default(), &Control::new()).unwrap().table;
        assert!(table.names().eq(["tea"]));
    }

    #[test]
    fn a_folder_of_parts_has_the_columns_of_its_partitions() {
        let folder = tempfile::tempdir().unwrap();
        let north = batch([("receipt", numbers([1, 1])), ("item", texts(["tea", "jam"]))]);
        let south = batch([("item", texts(["oil"])), ("receipt", numbers([1]))]);
        for (store, part) in [("store=n", north), ("store=s", south)] {
            std::fs::create_dir(folder.path().join(store)).unwrap();
            std::fs::write(
                folder.path().join(store).join("part-0.snappy.parquet"),
                parquet(&part, 9, None),
            )
            .unwrap();
        }
        std::fs::write(folder.path().join("_SUCCESS"), "").unwrap();
        let loaded = crate::likeliest(&Source::new(folder.path()), &ReadOptions::default());
        assert_eq!(ids(loaded.as_ref().unwrap()), ["1/n", "1/s"]);
        assert_eq!(shown(loaded), "jam+tea / oil");
    }

    #[test]
    fn damage_and_foreign_compression_are_named() {
        let brotli = named("a.parquet", include_bytes!("../fixtures/brotli.parquet"));
        assert!(brotli.contains("compressed with brotli is not read"), "{brotli}");
        let mut checked = include_bytes!("../fixtures/checksums.parquet").to_vec();
        assert_eq!(named("a.parquet", &checked), BASKETS);
        let at = checked.windows(3).position(|word| word == b"oil").unwrap();
        checked[at] = b'a';
        assert!(named("a.parquet", &checked).contains("damaged"));
    }
}

#[cfg(feature = "xlsx")]
#[test]
fn workbooks_keep_what_their_cells_mean() {
    assert_eq!(named("a.xls", include_bytes!("../fixtures/merged.xls")), BASKETS);
    assert_eq!(named("a.ods", include_bytes!("../fixtures/sales.ods")), BASKETS);
    let sheet = |name: &str| {
        let source = Source::memory("a.xlsx", include_bytes!("../fixtures/cells.xlsx"));
        shown(read_with(&source, &super::options(|o| o.file.sheet = Some(name.into()))))
    };
    assert_eq!(["merged", "failures", "milliseconds"].map(sheet), [BASKETS; 3]);
    assert_eq!(sheet("gaps"), "jam+tea /  / tea");
    assert!(sheet("formulas").contains("line 3: this row has a formula whose value is not stored"));
}
