//! Files that a spreadsheet, another program or a person has touched.

use std::io::Read;

use cooccur_transactions::Transactions;

use super::*;

const HEADER: &str = "lhs,rhs,count,lhs_count,rhs_count,baskets\n";

fn fault(content: impl AsRef<[u8]>) -> String {
    read(content).unwrap_err().to_string()
}

#[test]
fn a_file_saved_another_way_gives_the_same_rules() {
    let counts = Counts { both: 1200, lhs: 1600, rhs: 2000, rows: 8000 };
    let expected: Plain = (vec!["tea".into(), "café".into()], vec!["jam".into()], counts, None);
    for content in [
        "\u{feff}lhs;rhs;count;support;lhs_count;rhs_count;baskets\r\n\
         {tea,café};{jam};1.200;0,15;1.600;2.000;8.000\r\n;;;;;;\r\n",
        "sep=,\nItems\n\n,LHS , Rhs,Note,Count,LHS Count,rhs-count,Baskets,Support,\n\
         1,\"{ tea, café }\",jam,\"two\nlines\",\"1,200\",1600.0,2000,8000,15.0%,,",
        "baskets\trhs_count\tlhs_count\tcount\trhs\tlhs\r8000\t2000\t1600\t1200\t{jam}\t{tea,café}\r",
        ",lhs,rhs,count,lhs_count,rhs_count,baskets\n0,['tea' 'café'],['jam'],1200,1600,2000,8000\n",
        "lhs,rhs,count,support,confidence,lift\n\"{tea,café}\",{jam},1200,0.15,0.75,3\n",
        r#"{"lhs":["tea","café"],"rhs":["jam"],"count":1200,"support":0.15,"confidence":0.75,"lift":3}"#,
        "[\r\n  {\r\n    \"lhs\": [\"tea\", \"caf\\u00e9\"], \"rhs\": [\"jam\"], \"note\": {\"a\": []},\r\n\
         \"count\": 1200.0, \"lhs_count\": 1600, \"rhs_count\": 2000, \"baskets\": 8000\r\n  }\r\n]",
    ] {
        assert_eq!(plain(&read(content).unwrap()), std::slice::from_ref(&expected), "{content}");
    }
}

#[test]
fn another_encoding_is_named_by_the_caller() {
    let source =
        Source::memory("r.csv", [HEADER.as_bytes(), b"{caf\xe9},{jam},1,1,1,2\n"].concat());
    assert_eq!(rules::read(&source, None, &Control::new()).unwrap_err().line, Some(2));
    let saved = rules::read(&source, Some("windows-1252"), &Control::new()).unwrap();
    assert_eq!(saved.labels(saved.get(0).lhs), ["café"]);
}

#[test]
fn rules_typed_without_numbers_can_be_measured() {
    let baskets = Transactions::from_labels([vec!["pear", "nut"], vec!["leek"], vec!["pear"]]);
    for content in ["lhs,rhs\npear,nut\n", r#"{"lhs": ["pear"], "rhs": ["nut"]}"#] {
        let source = Source::memory("typed", content);
        let rules = rules::read_on(&source, None, &baskets, &Control::new()).unwrap();
        assert_eq!(rules.get(0).counts, Counts { both: 1, lhs: 2, rhs: 1, rows: 3 });
        assert!(fault(content).contains("`count` is missing"));
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    for (row, cause) in [
        ("{a,b},{c},1,2,3,10", "put quotes around a cell"),
        ("{a,{c},1,2,3,10", "must start with { and end with }"),
        ("*{a}*,{c},1,2,3,10", "must start with { and end with }"),
        ("[a b],{c},1,2,3,10", "must start with { and end with }"),
        ("['a' 'b],{c},1,2,3,10", "a quote that is not closed"),
        ("Total,,7,,,", "is blank"),
        ("{a\\b},{c},1,2,3,10", "stray backslash"),
        ("{a},{a},1,2,3,10", "\"a\" is there twice"),
        ("{a},{},1,2,3,10", "`rhs` is empty"),
        ("{a},{c},1,2", "4 cells, but the table has 6"),
        ("{a},{c},one,2,3,10", "`count` is \"one\""),
        ("{a},{c},1,2,3,10.5", "not a count"),
        ("{a},{c},-1,2,3,10", "cannot occur"),
        ("{a},{c},1.000,2,3,10", "plain number"),
        ("{a},{c},3,2,3,10", "cannot occur"),
        ("{a},{c},1,2,3,9", "counted in 9 baskets"),
        ("{a},{c},1,2,3,\"10\n{a},{d},1,2,3,10\n", "is never closed"),
    ] {
        let message = fault(format!("{HEADER}{{a}},{{b}},1,2,3,10\r\n\r\n{row}"));
        assert!(message.starts_with("saved, line 4: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let rules = rules_of(&[(&["tea"], &["jam"], [2, 4, 5])]);
    let itemset = r#"{"items":["tea"],"count":1,"baskets":10}"#;
    for (content, cause) in [
        ("tea,jam\nrum,tea\n".to_owned(), "line 1: found neither"),
        (text(&rules, Format::Pfa), "not from FIMI, PFA or PMML"),
        (text(&rules, Format::Pmml), "PMML are not read"),
        (text(&rules, Format::Json).replace("\n]", ""), "line 2: the array is never closed"),
        (text(&rules, Format::Jsonl) + itemset, "line 2: the list \"\" is blank"),
        (text(&rules, Format::Jsonl) + "{\n\"lhs\": 7}", "line 2: \"7\" is no list of items"),
        ("lhs,rhs,count,Count\n".to_owned(), "line 1: two columns are called"),
        ("items,count,support\n{tea},7,0.03\n".to_owned(), "line 2: `baskets` is missing"),
    ] {
        assert!(fault(&content).contains(cause), "{}", fault(&content));
    }
}

#[test]
fn only_jsonl_can_be_an_empty_file() {
    let read = |name| rules::read(&Source::memory(name, ""), None, &Control::new());
    assert!(read("rules.jsonl").unwrap().is_empty());
    assert_eq!(read("rules.csv").unwrap_err().to_string(), "rules.csv: the file is empty");
}

#[test]
fn joined_files_must_have_the_same_columns() {
    let one = format!("{HEADER}{{a}},{{b}},1,2,3,10\n");
    assert_eq!(read(one.repeat(2)).unwrap().len(), 2);
    let swapped = one.replace("lhs_count,rhs_count", "rhs_count,lhs_count");
    assert!(fault(one + &swapped).starts_with("saved, line 3"));
}

#[test]
fn an_endless_row_is_refused() {
    let mut content = HEADER.as_bytes().to_vec();
    std::io::repeat(b'a').take(40 << 20).read_to_end(&mut content).unwrap();
    assert!(
        fault(content).starts_with("saved, line 2: this row is longer than the limit of 16 MiB")
    );
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_that_is_cut_short_or_too_new_is_refused() {
    let rules = rules_of(&[(&["tea"], &["jam"], [2, 4, 5])]);
    let mut saved = bytes(&rules, &View::new(rules.schema()), Format::Parquet);
    assert!(fault(&saved[..saved.len() - 1]).contains("damaged, cut short"));
    let key = b"cooccur.format_version";
    let at = saved.windows(key.len()).position(|window| window == key).unwrap();
    // The value follows a byte for its field and one for its length.
    saved[at + key.len() + 2] = b'2';
    assert!(fault(saved).contains("version \"2\" needs a newer cooccur"));
}
