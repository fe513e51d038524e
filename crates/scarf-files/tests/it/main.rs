//! Parameter files, their tables and their results.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use cooccur_input::{ReadError, Source};
use cooccur_patterns::Control;
use cooccur_scarf::{Place, Scarf, ScarfColumn, Thresholds, ValueSets};
use cooccur_scarf_files::{Parameters, Results};
use quick_xml::events::Event;

/// The values of the columns are on lines 6 and 8.
const FILE: &str =
    "table\nt.csv\npattern\n1\ncolumn\nsize range:S,M,XL lhs\ncolumn\nfits single rhs\n";
const TABLE: &str = "size,note,fits\nS,,y\nM,a,y\nXL,b,n\n,c,n\n";

fn results(file: &str, table: impl AsRef<[u8]>) -> Result<Results, ReadError> {
    let mut parameters = Parameters::read(&Source::memory("p.txt", file), None)?;
    parameters.table = Source::memory("t.csv", table);
    let search = parameters.load(None, &Control::new())?.search;
    Ok(Results { rules: search.mine(&Control::new()).unwrap(), examined: search.rules() })
}

#[track_caller]
fn assert_fails(file: &str, table: impl AsRef<[u8]>, place: &str, words: &str) {
    let error = results(file, table).unwrap_err().to_string();
    assert!(error.starts_with(&format!("{place}: ")) && error.contains(words), "{error}");
}

#[test]
fn every_key_is_read_and_paths_start_at_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let text = "table|in/t.csv|output|o.txt|xml_output|/x/o.xml|nthreads|3|pattern|2 1|rulecount|7|\
        min_universe|1|min_lhs_support|2|min_rhs_support|3|min_support|4|min_confidence|0.5|\
        min_lift|1,5|min_leverage|-0.1|max_pvalue|1e-3|simpl_param|0.98||\
        column|eye colour generic lhs|column|#2 range:lnh lhsrhs|\
        column|Größe range:very low,\"1,5\", high rhs|column|age scaled lhs";
    std::fs::write(folder.path().join("p.txt"), text.replace('|', "\n")).unwrap();
    let read = Parameters::read(&Source::new(folder.path().join("p.txt")), None).unwrap();
    assert_eq!(read.table, Source::new(folder.path().join("in/t.csv")));
    assert_eq!(read.output, Some(folder.path().join("o.txt")));
    assert_eq!(read.xml_output, Some(folder.path().join(PathBuf::from("/x/o.xml"))));
    assert_eq!(read.threads, NonZeroUsize::new(3));

    let range = |values: [&str; 3]| ValueSets::Range(values.map(Into::into).into());
    let attributes = [
        ScarfColumn::new("eye colour", ValueSets::All, Place::Lhs),
        ScarfColumn::new("#2", range(["l", "n", "h"]), Place::Either),
        ScarfColumn::new("Größe", range(["very low", "1,5", "high"]), Place::Rhs),
        ScarfColumn::new("age", ValueSets::Scaled, Place::Lhs),
    ];
    let thresholds = Thresholds {
        min_universe: 1,
        min_lhs_support: 2,
        min_rhs_support: 3,
        min_support: 4,
        min_confidence: 0.5,
        min_lift: 1.5,
        min_leverage: -0.1,
        max_p_value: 0.001,
    };
    let mut plain = Scarf::new([2, 1], attributes);
    (plain.thresholds, plain.rule_count, plain.simplify) = (thresholds, 7, Some(0.98));
    assert_eq!(read.settings, plain);
}

#[test]
fn files_as_people_save_them_give_the_same_rules() {
    let clean = results(FILE, TABLE).unwrap();
    assert_eq!(clean.rules[0].text, "size=XL ---> fits=n");
    assert_eq!(clean.rules[1].text, "size={S,M} ---> fits=y");
    for table in [
        TABLE.replace(',', " ; ").replace('\n', "\r\n"),
        TABLE.replace(',', "\t").replace('\n', "\r"),
        format!("\u{feff}Fittings, spring\n\n{TABLE},,\n\n"),
        format!("sep=;\n{}", TABLE.replace(',', ";")),
        TABLE.replace("note", "\"a;\nnote\""),
        TABLE.replace("XL,", "size,note,fits\nXL,"),
    ] {
        assert_eq!(results(FILE, &table).unwrap(), clean, "{table:?}");
    }
    for file in [
        format!("\u{feff}{}", FILE.replace('\n', " \r\n\r\n")),
        FILE.replace("column", "Column").replace("fits single rhs", "FITS\tSingle  RHS"),
        FILE.replace("fits", "#2").replace("size", "#0").replace("S,M,XL", "S, M, XL"),
    ] {
        assert_eq!(results(&file, TABLE).unwrap(), clean, "{file:?}");
    }
}

#[test]
fn ten_thousand_columns_can_each_be_named() {
    let names = Vec::from_iter((0..10_000).map(|at| format!("c{at}")));
    let columns = String::from_iter(names.iter().map(|it| format!("column\n{it} single lhs\n")));
    let file =
        format!("table\nt.csv\npattern\n1\nrulecount\n1\n{columns}column\nfits single rhs\n");
    let row = |cell: &str| vec![cell; names.len() + 1].join(",") + "\n";
    let table = format!("{},fits\n{}", names.join(","), (row("y") + &row("n")).repeat(3));
    assert_eq!(results(&file, table).unwrap().examined, 40_000.0);
}

#[test]
fn a_row_of_letters_is_data_even_if_it_spells_the_header() {
    let file = "table\nt\npattern\n1\ncolumn\na all lhs\ncolumn\nb all rhs";
    assert_eq!(results(file, "a,b\na,b\nb,a\n").unwrap().rules[0].counts.rows, 2);
}

#[test]
fn a_bad_key_or_value_is_traced_to_its_line() {
    for (more, line, words) in [
        ("min_suport\n3", 9, "did you mean `min_support`?"),
        ("min_lift 2", 9, "alone on its line"),
        ("\n\ncolour\nred", 11, "\"colour\" is no key"),
        ("pattern\n2", 9, "already has a value on line 4"),
        ("output", 9, "needs its value"),
        ("output\n\nmin_lift\n2", 9, "needs its value"),
        ("min_support\n0.05", 10, "whole number"),
        ("rulecount\n0", 10, "at least 1"),
        ("min_confidence\n50", 10, "from 0 to 1"),
        ("max_pvalue\nNaN", 10, "from 0 to 1"),
        ("min_lift\nhigh", 10, "must be a number"),
        ("column\nnote", 10, "a name, a type and a place"),
        ("column\nnote some lhs", 10, "\"some\" is no column type"),
        ("column\nnote all left", 10, "\"left\" is no place"),
        ("column\nnotes all lhs", 10, "there is no column \"notes\""),
        ("column\n#3 all lhs", 10, "from #0 to #2"),
        ("column\n#0 all lhs", 10, "described twice"),
        ("column\nnote range:abca lhs", 10, "each value once"),
    ] {
        assert_fails(&format!("{FILE}{more}"), TABLE, &format!("p.txt, line {line}"), words);
    }
    for pattern in ["1 x", "0", "7 7"] {
        assert_fails(&FILE.replace('1', pattern), TABLE, "p.txt, line 4", "pattern");
    }
    assert_fails("table\nt.csv\n", TABLE, "p.txt", "`pattern` is missing");
    assert_fails(&FILE.replace("rhs", "lhs"), TABLE, "p.txt", "another on its right");
}

#[test]
fn a_bad_row_or_cell_is_traced_to_its_line() {
    // The long start fills several batches, and has a blank line and a cell with two lines.
    let long = format!("{TABLE}\nS,\"two\nlines\",y\n{}", "M,,n\n".repeat(200_000));
    for (start, line) in [(TABLE, 6), (&long, 200_009)] {
        let place = format!("t.csv, line {line}");
        assert_fails(FILE, format!("{start}S,y\n"), &place, "2 cells, but the table has 3");
        assert_fails(FILE, format!("{start}S,a,b,c\n"), &place, "4 cells");
        assert_fails(FILE, format!("{start}X,,y\n"), &place, "\"X\", which its range does not");
        assert_fails(FILE, [start.as_bytes(), b"S,\xe9,y\n"].concat(), &place, "not UTF-8");
    }
    assert_fails(FILE, TABLE.replacen(',', ";", 1), "p.txt, line 6", "there is no column");
    assert_fails(FILE, TABLE.replace("note", "fits"), "p.txt, line 8", "say #1 or #2");
    assert_fails(FILE, "size,fits\n", "t.csv", "no row");
    assert_fails(FILE, "", "t.csv", "the table is empty");
}

#[test]
fn text_and_xml_give_every_measure_and_keep_labels_as_text() {
    let file = FILE.replace("range:S,M,XL", "single") + "rulecount\n1";
    let found = results(&file, TABLE.replace("XL", "<b>&\u{1b}]]>")).unwrap();
    let rule = r#"size="<b>&\u{1b}]]>" ---> fits=n"#;
    let (mut text, mut xml) = (Vec::new(), Vec::new());
    found.write_text(&mut text).and_then(|()| found.write_xml(&mut xml)).unwrap();
    let measures = "    universe 3, lhs_support 1, rhs_support 1, support 1\n    \
        confidence 1.0000, lift 3.0000, leverage 0.2222, p_value 8.33e-2, e_value 5.00e-1";
    assert_eq!(String::from_utf8(text).unwrap(), format!("{rule}\n{measures}\n"));

    let xml = String::from_utf8(xml).unwrap();
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(&xml), 0);
    while let Some(event) = Some(reader.read_event().unwrap()).filter(|it| *it != Event::Eof) {
        elements += usize::from(matches!(event, Event::Start(_)));
    }
    // The root, its title and style, the list, 10 headings in a row, and 10 cells in another.
    assert_eq!(elements, 26);
    let written = xml.split_once("<text>").unwrap().1.split_once("</text>").unwrap().0;
    assert_eq!(quick_xml::escape::unescape(written).unwrap(), rule);
    assert!(xml.contains(r#"<leverage value="0.2222222222222222">0.2222</leverage>"#), "{xml}");
}
