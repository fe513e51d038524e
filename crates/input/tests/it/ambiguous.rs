//! Files at which reading must stop and ask.

use cooccur_input::{Layout, ReadOptions, Source};

use super::{choices, csv, lines, read_with, scatter, spelled};

#[track_caller]
fn assert_offers_first(text: &str, option: &str) {
    let choices = choices(text);
    assert!(spelled(&choices[0]).contains(option), "{} from\n{text:.300}", spelled(&choices[0]));
}

fn food(seed: usize) -> &'static str {
    ["tea", "jam", "oil", "rice", "salt", "figs"][scatter(seed, 6)]
}

#[test]
fn a_long_table_is_never_taken_for_baskets() {
    for text in [
        "1,tea\n1,jam\n2,tea\n".into(),
        "Transactions\n1,tea\n1,jam\n2,tea\n".into(),
        "1,10\n1,11\n2,10\n2,12\n3,10\n".into(),
        "ann,tea\nann,jam\nbo,tea\ncy,oil\ncy,jam\n".into(),
        lines(900, |n| format!("{},{}", scatter(n, 1 << 20), scatter(n + 999, 50))),
        lines(900, |n| format!("{},{}", n / 3, n / 3 + 1 + scatter(n, 300))),
        lines(900, |n| format!("{:x},{}", scatter(n, 1 << 30), food(n))),
        lines(300, |n| {
            format!(
                "{}-{}-{},in {},{}",
                food(n),
                food(n + 301),
                food(n + 602),
                food(n / 99),
                food(n + 7)
            )
        }),
        lines(30, |n| format!("o{},p{}", n / 3, scatter(n, 9))),
        lines(30, |n| format!("2024-01-0{},{},{},1", n / 9 + 1, n / 3, food(n))),
        format!("foo,bar\n{}", lines(90, |n| format!("{},{}", n % 31, scatter(n, 9)))),
        format!("foo,bar,baz\n{}", lines(30, |n| format!("{},{},{}", n / 3, food(n), n % 2 + 1))),
    ] {
        assert_offers_first(&text, r#"layout="long""#);
    }
}

#[test]
fn many_baskets_of_one_size_are_still_baskets() {
    for (size, items, stem) in
        [(2, 9, "i"), (3, 40, "i"), (6, 50, ""), (10, 1 << 20, ""), (40, 3000, "")]
    {
        let basket = |n| {
            (0..size)
                .map(|at| format!("{stem}{}", scatter(n * size + at, items)))
                .collect::<Vec<_>>()
                .join(",")
        };
        let summary = csv(lines(600, basket)).unwrap().summary;
        assert_eq!((summary.layout, summary.baskets), (Layout::Baskets, 600));
    }
}

#[test]
fn ids_that_repeat_only_far_down_are_noticed() {
    let rows = lines(3000, |n| format!("{},{},{}", n % 2000, food(n), ["cash", "card"][n % 2]));
    assert_offers_first(&format!("order,vara,betalning\n{rows}"), r#"layout="long""#);
}

#[test]
fn a_key_that_is_reused_needs_more_columns() {
    let text = "store,receipt,item\nnorth,1,tea\nnorth,1,jam\nsouth,1,tea\n";
    assert_offers_first(text, r#"basket_col=["receipt", "store"]"#);
    let text = "Member no,Date,Item\n1,2024-01-01,tea\n1,2024-01-02,jam\n";
    assert_offers_first(text, r#"basket_col=["Member no", "Date"]"#);
    let within_a_day = "order,date,item\n1,2024-01-01 09:59,tea\n1,2024-01-01 10:00,jam\n";
    assert_eq!(csv(within_a_day).unwrap().summary.baskets, 1);
}

#[test]
fn other_doubts_name_their_options() {
    for (text, option) in [
        ("T1,tea,jam\nT2,tea\nT3,oil,jam,tea\n", r#"layout="baskets", basket_col="1""#),
        ("1,0,1\n0,1,1\n", r#"layout="matrix""#),
        ("order,invoice,item\n1,5,tea\n1,6,jam\n2,6,tea\n", r#"basket_col="order""#),
        ("order,item,product\n1,tea,drink\n1,jam,food\n", r#"item_col="item""#),
        ("order,item\n1,tea;jam\n1,jam;oil\n2,oil;tea\n", r#"list_sep="semicolon""#),
        ("Baskets of May\n\ntea,jam\ntea\n", "skip=2"),
        ("a;b\nb,c\nc;a\na,b,c\n", "sep="),
        ("order item\n1 tea\n1 jam\n", r#"sep="space""#),
    ] {
        assert_offers_first(text, option);
    }
    let rows = lines(30, |n| format!("{},{},{}", n % 2, scatter(n, 2), 20 + scatter(n, 40)));
    assert_offers_first(&format!("tea,jam,age\n{rows}"), r#"layout="matrix", ignore_col="age""#);
}

#[test]
fn a_table_with_some_columns_of_yes_and_no_is_categorical_first() {
    let pick = |seed, from: &[&'static str]| from[scatter(seed, from.len())];
    let row = |n: usize| {
        let [garden, renews] = [0, 1].map(|at| pick(4 * n + at, &["y", "n"]));
        let size = pick(4 * n + 2, &["small", "medium", "large"]);
        format!("{size},{garden},{},{renews}", pick(4 * n + 3, &["east", "west", "inland"]))
    };
    let text = format!("size,garden,coast,renews\n{}", lines(200, row));
    match csv(&text) {
        Ok(loaded) => assert_eq!(loaded.summary.layout, Layout::Categorical),
        Err(_) => assert_offers_first(&text, r#"layout="categorical""#),
    }
}

#[test]
fn a_dat_file_is_baskets_but_a_long_look_is_reported() {
    let source = Source::memory("data.dat", lines(30, |n| format!("{} {}", n / 3, 100 + n % 7)));
    let summary = read_with(&source, &ReadOptions::default()).unwrap().summary;
    assert_eq!((summary.layout, summary.baskets), (Layout::Baskets, 30));
    assert!(summary.notices[0].to_string().contains(r#"layout="long""#));
}

/// 40 orders. The first `odd` columns have the cells that it gives, and the others yes or no.
fn matrix(columns: usize, odd: usize, cell: impl Fn(usize) -> usize) -> String {
    let names = String::from_iter((0..columns).map(|at| format!(",mug {at}")));
    let cells = |row: usize| {
        let cell = |at: usize| match row * columns + at {
            seed if at < odd => cell(seed),
            seed => usize::from(scatter(seed, columns / 10) == 0),
        };
        String::from_iter((0..columns).map(|at| format!(",{}", cell(at))))
    };
    format!("order_id{names}\n{}", lines(40, |row| format!("A{row}{}", cells(row))))
}

#[test]
fn a_few_rows_of_a_wide_matrix_make_no_product_a_misfit() {
    let text = matrix(2000, 60, |seed| [0, 0, 6, 12][scatter(seed, 4)]);
    let read = csv(&text).unwrap().transactions;
    assert!((0..60).all(|at| read.dictionary().item(&format!("mug {at}")).is_some()));
}

#[test]
fn a_matrix_with_misfits_is_also_offered_whole_and_no_choice_lists_dozens() {
    let offered = |odd| {
        Vec::from_iter(
            choices(&matrix(200, odd, |seed| 20 + scatter(seed, 50))).iter().map(spelled),
        )
    };
    let whole = r#"layout="matrix", basket_col="order_id""#;
    assert_eq!(offered(1)[..2], [format!(r#"{whole}, ignore_col="mug 0""#), whole.into()]);
    assert_eq!(offered(30)[0], whole);
    assert!(offered(195).iter().all(|choice| choice.len() < 200));
}
