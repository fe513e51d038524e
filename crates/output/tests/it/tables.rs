//! Reading and writing tables of typed columns, and fuzzy rules.

use cooccur_input::rules;
use cooccur_input::{self as read, Source, TableOptions};
use cooccur_output::{self as write, Format, TableSheet};
use cooccur_patterns::{Column, Control, View};
use cooccur_table::{ColumnKind, Table};

fn read_as(name: &str, text: impl AsRef<[u8]>, options: &TableOptions) -> Result<Table, String> {
    let loaded = read::table(&Source::memory(name, text), options, &Control::new());
    loaded.map(|loaded| loaded.table).map_err(|error| error.to_string())
}

fn read(text: &str) -> Result<Table, String> {
    read_as("t.csv", text, &TableOptions::default())
}

fn written(table: &Table, format: Format) -> Vec<u8> {
    write::sheet(&TableSheet::new(table), format, Vec::new(), &Control::new()).unwrap()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = read("kind,height,old\noak,12.5,TRUE\nelm,1.125,FALSE\noak,7,\n").unwrap();
    assert!(clean.columns().iter().map(|it| it.values.kind()).eq([
        ColumnKind::Categorical,
        ColumnKind::Numeric,
        ColumnKind::Boolean
    ]));
    for text in [
        "kind;height;old\r\noak;12,5;WAHR\r\nelm;1,125;FALSCH\r\noak;7;\r\n",
        "Trees,,\n\nkind,height,old,\n oak ,12.5,true,\n\nelm,1.125,false,\noak,7,NA,\n",
        "\"\",kind,height,old\n1,oak,\"12,5\",T\n2,elm,\"1,125\",F\n3,oak,7,n/a\n",
        "kind\theight\told\noak\t12.5\tT\nkind\theight\told\nelm\t1.125\tF\noak\t7\t\nTotal\t20.625\t\n",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn both_encodings_of_an_accent_are_one_label() {
    let table = read("tree,n\nch\u{ea}ne,1\nche\u{302}ne,2\n").unwrap();
    assert_eq!(table.column("tree").unwrap().categories().unwrap().codes(), [0, 0]);
}

#[test]
fn codes_stay_text() {
    let table =
        read("zip,card,n\n01067,1234567890123456789,0\n80331,1234567890123456788,1\n").unwrap();
    assert_eq!(table.column("zip").unwrap().categories().unwrap().levels(), ["01067", "80331"]);
    assert!(
        table.column("card").unwrap().categories().is_ok()
            && table.column("n").unwrap().numbers().is_ok()
    );
}

#[test]
fn what_is_wrong_or_unclear_is_named_with_its_line() {
    let measured: String = (0..40_000).map(|row| format!("{row}.5,a\n")).collect();
    for (text, message) in [
        ("", "the table is empty"),
        ("a,b\n", "the table has a header but no rows"),
        ("a,a\n1,2\n", "two columns are named \"a\""),
        ("a,b\n1,2\n3,4\n5\n", "line 4: this row has 1 cell, but the table has 2 columns"),
        ("a,b\n1,2\n3,4\n5,6,7\n", "line 4: this row has 3 cells"),
        ("a,b\n1,5,x\n2,5,y\n", "line 1: this row has 2 cells and those below have 3"),
        ("1.5,oak\n2.5,elm\n", "could be a header or data"),
        (
            &format!("x,y\n\n{measured}7 cm,a\n"),
            "line 40003: column \"x\" holds numbers, but also \"7 cm\"",
        ),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    let mut no_header = TableOptions::default();
    no_header.file.header = Some(false);
    assert!(read_as("t.csv", "1.5,oak\n2.5,elm\n", &no_header).unwrap().names().eq(["1", "2"]));
}

#[test]
fn a_written_table_reads_back_and_its_names_stay_text() {
    let table = read("=cost,\"x=(1;2]\",\"say \"\"a\"\"\"\n0.25,1,u\n-3,0,\n").unwrap();
    let csv = written(&table, Format::Csv);
    assert!(csv.starts_with(b"'=cost,\"x=(1;2]\","));
    assert_eq!(read_as("t.csv", csv, &TableOptions::default()).as_ref(), Ok(&table));
    assert!(
        written(&table, Format::Jsonl)
            .starts_with(br#"{"=cost":0.25,"x=(1;2]":1,"say \"a\"":"u"}"#)
    );
    #[cfg(feature = "parquet")]
    assert_eq!(
        read_as("t.parquet", written(&table, Format::Parquet), &TableOptions::default()),
        Ok(table)
    );
}

#[test]
fn fuzzy_rules_keep_their_fractions_in_every_format() {
    let csv = "lhs,rhs,count,support,confidence,lift,lhs_count,rhs_count,baskets\n\
               \"{}\",\"{b}\",5.0,0.5,0.5,1.0,10.0,5.0,10\n\
               \"{a}\",\"{b}\",1.875,0.1875,0.75,1.5,2.5,5.0,10\n";
    let load = |bytes: &[u8]| rules::read(&Source::memory("r", bytes), None, &Control::new());
    let save = |rules, format| {
        let view = View::new(cooccur_patterns::Patterns::schema(rules));
        write::patterns(rules, &view, format, Vec::new(), &Control::new()).unwrap()
    };
    let saved = load(csv.as_bytes()).unwrap();
    assert_eq!(String::from_utf8(save(&saved, Format::Csv)).unwrap(), csv);
    let parquet = cfg!(feature = "parquet").then_some(Format::Parquet);
    for format in [Format::Tsv, Format::Json].into_iter().chain(parquet) {
        assert_eq!(load(&save(&saved, format)).unwrap(), saved, "{format}");
    }
    assert!(
        String::from_utf8(save(&saved, Format::Pmml))
            .unwrap()
            .contains("numberOfTransactions=\"10\"")
    );
    assert!("fisher_p".parse::<Column>().unwrap().check(saved.schema()).is_err());
    assert!(load(csv.replace("1.875", "2.75").as_bytes()).is_err());
}
