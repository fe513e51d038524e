//! Siren's data files.

use cooccur_input::{ReadError, Source, TableOptions};
use cooccur_patterns::Control;
use cooccur_redescribe::{Matching, Views};
use cooccur_table::Values;

fn read(left: &str, right: &str) -> Result<(Views, Vec<String>), ReadError> {
    let sources = [Source::memory("left.csv", left), Source::memory("right.csv", right)];
    let (views, notices) =
        cooccur_siren::views(sources.each_ref(), &TableOptions::default(), &Control::new())?;
    Ok((views, notices.iter().map(ToString::to_string).collect()))
}

/// Each variable as `name: values`, where Booleans are `t` or `f`, labels are quoted, and `?` is missing.
fn shown(views: &Views, side: usize) -> Vec<String> {
    let cell = |values: &Values, row: usize| match values {
        Values::Boolean(truth) => truth.get(row).map(|it| if it { "t" } else { "f" }.to_owned()),
        Values::Numeric(numbers) => {
            Some(numbers[row]).filter(|it| !it.is_nan()).map(|it| it.to_string())
        }
        Values::Categorical(labels) => labels.get(row).map(|it| format!("'{it}'")),
    };
    let columns = views.table(side).columns().iter().zip(views.enabled(side));
    columns
        .map(|(column, &enabled)| {
            let cells =
                (0..views.rows()).map(|row| cell(&column.values, row).unwrap_or("?".into()));
            format!(
                "{}{}: {}",
                if enabled { "" } else { "off " },
                column.name,
                Vec::from_iter(cells).join(" ")
            )
        })
        .collect()
}

#[track_caller]
fn left_of(left: &str, right: &str) -> Vec<String> {
    shown(&read(left, right).unwrap().0, 0)
}

const TOWNS: &str = "id,coast\nBrook,0\nAsh,1\nCove,1\n";
const THREE_ROWS: &str = "depth\n5\n6\n7\n";

#[test]
fn a_column_takes_the_first_type_that_fits() {
    let left = "a,b,c,d,e,f,[1]g,[2]h,[3]i\nT,2,0.0,yes,-1,-1,x,10,0\n0.0,5,1.0,nan,1,nan,0,2,1\n-,,nan,,0,1,,2,1\n";
    let (views, notices) = read(left, THREE_ROWS).unwrap();
    let wanted = "a: t f ?|b: 2 5 ?|c: 0 1 ?|d: 'yes' ? ?|e: ? t f|f: -1 ? 1|g: t f ?|h: '10' '2' '2'|i: 0 1 1";
    assert_eq!(shown(&views, 0).join("|"), wanted);
    assert!(notices[0].contains("\"e\" is read as Boolean, with -1 as missing"), "{notices:?}");
}

#[test]
fn categories_that_may_be_one_are_pointed_out() {
    let (_, notices) = read("tree\noak\nOak.\nelm\n", THREE_ROWS).unwrap();
    assert!(notices[0].contains("both \"Oak.\" and \"oak\""), "{notices:?}");
}

#[test]
fn a_type_after_the_first_row_applies_to_all() {
    assert_eq!(left_of("a,b,type=N\n0,1\n1,1\n0,0\n", THREE_ROWS), ["a: 0 1 0", "b: 1 1 0"]);
    assert_eq!(left_of("a; type=C\n0\n1\n0\n", THREE_ROWS), ["a: '0' '1' '0'"]);
    assert_eq!(left_of("3,0,type=B\n0.00,nan\nx,2\n", THREE_ROWS), ["v0: t f t", "v1: f ? t"]);
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    for left in [
        "id,size,kind\nAsh,1.5,mill\nBrook,20,farm\nCove,,port\n",
        "\u{feff}ID;size;kind\r\nCove;;port\r\n\r\nAsh;1,5;mill\r\nBrook;20;farm\r\n;;\r\n",
        "Towns of the vale\n\nsize\tIdentifier\tkind\n1.5\tAsh\tmill\n# checked twice\n20\tBrook\tfarm\nnan\tCove\tport",
        "\"\",\"size\",\"kind\"\n\"Brook\",20,\"farm\"\n\"Ash\",1.5,\"mill\"\n\"Cove\",NA,\"port\"\n",
    ] {
        assert_eq!(
            left_of(left, TOWNS),
            ["size: 1.5 20 ?", "kind: 'mill' 'farm' 'port'"],
            "{left}"
        );
    }
}

#[test]
fn a_first_row_with_a_number_is_data_unless_it_names_the_id() {
    let (views, notices) = read("4,oak\n5,elm\n6,oak\n", THREE_ROWS).unwrap();
    assert_eq!(shown(&views, 0), ["v0: 4 5 6", "v1: 'oak' 'elm' 'oak'"]);
    assert!(notices[0].contains("header=true"));
    assert_eq!(left_of("id,2020\nAsh,4\nBrook,5\nCove,6\n", TOWNS), ["2020: 4 5 6"]);
}

#[test]
fn disabled_variables_keep_their_place() {
    for left in [
        "id,a,b\nenabled_col,F,T\nAsh,2,1\nBrook,3,0\nCove,4,1\n",
        "a,b\nenabled_col,F,T\n2,1\n3,0\n4,1\n",
        "id,cid,value\nAsh,a,2\nBrook,a,3\nCove,a,4\nAsh,b,1\nCove,b,1\nenabled_col,a,F\n",
    ] {
        let right = "id,coast\nAsh,1\nBrook,0\nCove,1\n";
        assert_eq!(left_of(left, right), ["off a: 2 3 4", "b: t f t"], "{left}");
    }
}

#[test]
fn sparse_names_are_inline_or_apart() {
    let inline = "id; cid; value\nCove; people; 700\nAsh; people; 52\nBrook; trade; wool\n";
    let apart = "id; cid; value\n20; -1; Ash\n7; -1; Cove\n2; -1; Brook\n2; 9; wool\n-1; 9; trade\n-1; 3; people\n7; 3; 700\n20; 3; 52\n";
    for left in [inline, apart] {
        assert_eq!(left_of(left, TOWNS), ["people: 52 0 700", "trade: ? 'wool' ?"]);
    }
    let typed = "id; cid; value; type=N\nAsh; inns; 1\nBrook; inns; 0\nCove; inns; 1\n";
    assert_eq!(left_of(typed, TOWNS), ["inns: 1 0 1"]);
    let pairs = "id,cid\nCove,gull\nAsh,rook\nBrook,rook\nAsh,rook\n";
    assert_eq!(left_of(pairs, TOWNS), ["gull: f f t", "rook: t t f"]);
}

#[test]
fn sparse_numbers_count_the_rows_of_a_side_without_them() {
    assert_eq!(left_of("id,cid\n0,a\n2,a\n", THREE_ROWS), ["a: t f t"]);
    assert_eq!(left_of("id,cid\n3,a\n", THREE_ROWS), ["a: f f t"]);
    assert_eq!(left_of("id,cid\n1,a\n3,a\n", "id,cid\n4,b\n1,b\n"), ["a: t f t f"]);
    assert_eq!(left_of("id,cid\n10,a\n2,b\n", "id,x\n2,5\n10,6\n"), ["a: t f", "b: f t"]);
}

#[test]
fn coordinates_match_rows_and_are_no_variables() {
    let sparse =
        "id,cid,value\np,longitude,-3\np,latitude,50.5\np,owl,1\nq,latitude,51\nq,longitude,2\n";
    let (views, _) = read(sparse, "Lat,rain,Long\n51,600,2\n50.5,900,-3.0\n").unwrap();
    assert_eq!([shown(&views, 0), shown(&views, 1)], [["owl: t f"], ["rain: 900 600"]]);
    assert_eq!(views.matching(), Matching::Coordinates);
    assert_eq!(views.coordinates().unwrap(), [[-3.0, 50.5], [2.0, 51.0]]);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line() {
    for (left, right, message) in [
        (
            "a\n5\n6\n",
            THREE_ROWS,
            "left.csv and right.csv: the left side has 2 rows and the right side has 3",
        ),
        (
            TOWNS,
            "id,x\nAsh,4\n\nAsh,5\n",
            "right.csv, line 4: two rows of the right side have the id \"Ash\"",
        ),
        ("id,x\nElm,4\n", TOWNS, "no id in common"),
        ("id,x\nAsh,4\n,5\n", TOWNS, "left.csv, line 3: this row has no id"),
        ("id,x,type=N\nAsh,4\nCove,few\n", TOWNS, "line 3: \"x\" has \"few\""),
        ("id,x\nenabled_col,maybe\nAsh,4\n", TOWNS, "line 2: \"x\" has \"maybe\""),
        ("long,lat,x\n3W,50,4\n", TOWNS, "line 2: \"long\" has \"3W\""),
        ("id,long,lat\nAsh,3,50\n", TOWNS, "no variable"),
        ("id,cid,value\nAsh,x,4\nAsh,x,5\n", TOWNS, "line 3: \"x\" has \"5\"; an earlier line"),
        ("id,cid,value\n1,-1,Ash\n1,-1,Cove\n", TOWNS, "line 3: \"1\" has \"Cove\""),
        ("id,cid,value\n1,-1,Ash\n2,-1,Ash\n1,x,4\n", TOWNS, "have the id \"Ash\""),
        ("id,cid,count\nAsh,x,4\n", TOWNS, "name that column value"),
        ("id,cid\n9,a\n", THREE_ROWS, "do not number the 3 rows"),
    ] {
        let error = read(left, right).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
