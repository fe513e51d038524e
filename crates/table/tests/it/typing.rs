//! Types from text, and the shape of a table.

use cooccur_table::{Cells, Column, ColumnKind, Select, Table, TableError, Typing, Values};

fn infer(cells: &str) -> Values {
    Typing::default().infer(&cells.split('|').collect())
}

#[test]
fn a_column_takes_the_first_type_that_fits() {
    for (cells, kind, known) in [
        ("T|false| |NA", ColumnKind::Boolean, 2),
        ("0|1|1", ColumnKind::Numeric, 3),
        ("1e3|n/a|-Inf|?", ColumnKind::Numeric, 2),
        ("M|F|NA", ColumnKind::Categorical, 2),
        ("None|some|n/a|", ColumnKind::Categorical, 3),
    ] {
        let values = infer(cells);
        assert_eq!((values.kind(), values.known().count()), (kind, known), "{cells}");
    }
}

#[test]
fn one_number_settles_the_decimal_mark_of_its_column() {
    assert_eq!(infer("1.250|-0,125"), Values::Numeric(vec![1250.0, -0.125]));
    assert_eq!(infer("1,250|2.5"), Values::Numeric(vec![1250.0, 2.5]));
}

#[test]
fn the_first_cell_that_does_not_fit_is_named_in_a_long_column() {
    let cells: Cells =
        (0..200_000).map(|row| if row % 70_001 == 70_000 { "x" } else { "1" }).collect();
    let bad = Typing::default().read_as(ColumnKind::Numeric, &cells).unwrap_err();
    assert_eq!((bad.row, bad.cell.as_str()), (70_000, "x"));
}

#[test]
fn columns_must_be_equally_long_and_differently_named() {
    let table = |second, cells| {
        Table::new(vec![Column::new("a", infer("1|2")), Column::new(second, infer(cells))])
    };
    assert!(matches!(table("b", "1"), Err(TableError::Ragged { len: 1, rows: 2, .. })));
    assert_eq!(table("a", "1|2"), Err(TableError::DuplicateColumn("a".into())));
}

#[test]
fn a_name_is_taken_as_it_is_before_it_is_a_pattern() {
    let names = ["x", "X", "x?", "xy", "!x", "a_b=1"];
    for (pattern, chosen) in
        [("x", &[0][..]), ("x?", &[2]), ("XY", &[3]), ("!x", &[4]), ("a,b", &[5])]
    {
        assert_eq!(Select::of([pattern]).positions(&names).unwrap(), chosen, "{pattern}");
    }
}

#[test]
fn cells_of_any_length_come_back_whole() {
    let texts = [0, 254, 255, 1, 70_000, 256].map(|len| "x".repeat(len));
    let cells = Cells::from_iter(&texts);
    assert!(cells.iter().eq(&texts));
}
