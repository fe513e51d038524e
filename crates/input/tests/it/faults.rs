//! Kinds of file on which a reader loses rows or makes them up, or gives bad advice.

use cooccur_input::{Control, Source, Table, TableOptions};
use cooccur_table::ColumnKind;

use super::{choices, csv, csv_with, likeliest, lines, pasted, scatter, shown, spelled, strings};
use crate::sources::{gzip, named};

fn food(seed: usize) -> &'static str {
    ["tea", "jam", "oil", "rice", "salt", "figs", "ham", "rum", "nuts", "cola"][scatter(seed, 10)]
}

/// The `place`-th of the different items of a basket.
fn item(basket: usize, place: usize) -> &'static str {
    ["tea", "jam", "oil", "rice", "salt", "figs", "ham"]
        [(scatter(basket, 7) + place * (1 + scatter(basket + 99, 6))) % 7]
}

fn table(text: &str) -> Result<Table, String> {
    let loaded = cooccur_input::table(
        &Source::memory("t.csv", text),
        &TableOptions::default(),
        &Control::new(),
    );
    loaded.map(|loaded| loaded.table).map_err(|error| error.to_string())
}

#[test]
fn only_the_end_of_the_file_has_a_footer() {
    let orders = lines(40_000, |n| format!("{}{n},tea\n", if n % 2 == 0 { "S" } else { "Page " }));
    let summary = csv(format!("order,item\n{orders}Source: the till\n")).unwrap().summary;
    assert_eq!((summary.baskets, summary.dropped.remarks), (39_999, 2));
    let orders = lines(40_000, |n| format!("{}{n},tea\n", if n % 2 == 0 { "S" } else { "WEB " }));
    assert_eq!(csv(format!("order,item\n{orders}")).unwrap().summary.baskets, 40_000);
}

#[test]
fn a_value_called_total_is_data() {
    let rows = lines(90, |n| {
        format!("{},{},{}", ["Shell", "Total"][n / 3 % 2], n / 3, item(n / 3, n % 3))
    });
    assert_eq!(csv(format!("brand,receipt,item\n{rows}")).unwrap().summary.baskets, 30);
    assert_eq!(table("brand,litres\nTotal,40\nShell,35\nTotal,20\n").unwrap().rows(), 3);
    assert_eq!(
        table(&format!("brand,litres\n{}", "Total,40\nShell,35\n".repeat(9))).unwrap().rows(),
        18
    );

    let sums = "receipt,tea,jam\n1,1,0\n2,1,1\nTotal,2,1\n3,0,1\n";
    assert!(shown(csv(sums)).contains("line 4: \"Total\" stands among the ids"));
    assert_eq!(
        shown(csv_with(sums, |o| o.file.r#where = strings(["receipt!=Total"]))),
        "tea / jam+tea / jam"
    );
}

#[test]
fn an_empty_row_of_a_table_is_a_row_and_an_empty_line_is_not() {
    assert_eq!(shown(csv("tea,jam\n,\nx,x\n\nx,\n,\n\n")), " / jam+tea / tea / ");
    assert_eq!(shown(csv("id,tea,jam\n1,x,x\n,,\n2,,\n")), "jam+tea / ");
    assert_eq!(table("a,b\n1,0\n,\n\n0,1\n").unwrap().rows(), 3);
    assert_eq!(table("ozone\n41\n\n12\n\n").unwrap().rows(), 3);
}

#[test]
fn checks_hold_far_below_the_first_rows() {
    let orders = lines(30_000, |n| format!("{n},tea"));
    assert!(
        shown(csv(format!("order,item\n{orders}1.23458E+12,jam\n")))
            .contains("line 30002: the id \"1.23458E+12\" has lost")
    );
    assert!(shown(csv(format!("order,item\n{orders}7,4.00638E+12\n"))).contains("has lost digits"));
    let swallowed = format!("order,item\n{orders}1,\"tea\n2,jam\n3,pizza 12\"\n");
    assert!(shown(csv(swallowed)).contains("line 30002: a quote opens here and takes 3 lines"));
    let baskets = lines(30_000, |n| format!("{},{}", item(n, 0), item(n, 1)));
    assert!(
        shown(csv(format!("{baskets}\"tea,jam\nmilk,pizza 12\"\n")))
            .contains("line 30001: a quote opens")
    );
}

#[test]
fn joined_files_keep_their_quotes() {
    assert_eq!(
        shown(csv("\u{feff}\"tea\",\"jam\"\n\"ham\"\n".repeat(2))),
        "jam+tea / ham / jam+tea / ham"
    );
}

#[test]
fn a_number_that_could_be_read_in_two_ways_stops_a_table() {
    assert!(
        table("rev;n\n233;1\n4,010;2\n")
            .unwrap_err()
            .contains("line 3: column \"rev\" has \"4,010\"")
    );
    assert_eq!(
        table("rev;n\n4,010;0,5\n").unwrap().column("rev").unwrap().numbers().unwrap(),
        [4.01]
    );
    assert_eq!(
        table("rev,n\n4.010,1\n").unwrap().column("rev").unwrap().numbers().unwrap(),
        [4.01]
    );
}

#[test]
fn a_count_beside_whole_baskets_may_be_a_weight() {
    let text = "basket,items,count\n1,\"tea,jam\",10\n2,\"tea,bun\",5\n3,\"bun,jam\",3\n";
    let offered = choices(text);
    assert!(
        spelled(&offered[0]).contains("weight_col=\"count\"")
            && spelled(&offered[1]).contains("quantity_col")
    );
    assert!(
        offered[0].effect.starts_with("18 baskets") && offered[1].effect.starts_with("3 baskets")
    );
}

#[test]
fn units_below_a_header_stop_the_run() {
    let error = table("height,weight,kind\ncm,kg,\n170,60,a\n180,70,b\n").unwrap_err();
    assert!(error.contains("line 2: the row \"cm\", \"kg\" could give units"), "{error}");
    let matrix = "tea,jam\npcs,jars\n1,0\n1,1\n";
    assert_eq!(shown(csv_with(matrix, |o| *o = pasted(o, &choices(matrix)[0]))), "tea / jam+tea");
}

#[test]
fn tables_and_baskets_share_their_words_and_their_footers() {
    let answers = table("tea,jam\nyes,x\nNo,\nyes,x\n\nPrinted 2024-02-01,by Ann\n").unwrap();
    assert!(
        answers.rows() == 3
            && answers.columns().iter().all(|it| it.values.kind() == ColumnKind::Boolean)
    );
    assert_eq!(answers.column("jam").unwrap().booleans().unwrap().get(1), Some(false));
    let beside_labels = table("class,survived\nfirst,Yes\ncrew,No\n").unwrap();
    assert_eq!(
        beside_labels.column("survived").unwrap().categories().unwrap().levels(),
        ["No", "Yes"]
    );
}

#[test]
fn ordinary_files_are_read_unaided_or_by_the_first_reading() {
    let long = |header: &str, row: &dyn Fn(usize, usize, &str) -> String| {
        header.to_owned() + &lines(60, |n| row(n, n / 3, item(n / 3, n % 3)))
    };
    let wide = |header: &str, row: &dyn Fn(usize, Vec<&str>) -> String| {
        header.to_owned()
            + &lines(20, |n| row(n, (0..1 + scatter(n, 3)).map(|at| item(n, at)).collect()))
    };
    let marks = |n: usize| {
        (0..7).map(|at| scatter(7 * n + at, 2).to_string()).collect::<Vec<_>>().join(",")
    };
    for text in [
        long("line_no,order_id,dish_id,quantity\n", &|n, order, item| {
            format!("{n},{order},{item},1")
        }),
        long("userId,movieId,rating,timestamp\n", &|n, user, item| {
            format!(
                "{user},{},{}.0,{}",
                item.bytes().map(usize::from).sum::<usize>() + 100 * item.len(),
                1 + n % 5,
                964_981_000 + 100 * n
            )
        }),
        long("nomor,hari,barang2\n", &|_, order, item| {
            format!("TR{order:03},2024-08-{:02},{item}", 1 + order / 2)
        }),
        long("", &|_, order, item| format!("{:02}-03-2021,{order},{item}", 1 + order / 2)),
        long("", &|n, order, item| format!("{order},{},{item}", 1 + scatter(n, 4))),
        wide("", &|n, items| format!("{}, {}", n + 1, items.join(", "))),
        wide("", &|_, items| format!("{},{}", items.len(), items.join(","))),
        wide("Transaction,Item 1,Item 2,Item 3\n", &|_, items| {
            format!("{},{}", items.len(), items.join(","))
        }),
        wide("", &|n, _| format!("{},{}", n + 1, marks(n))),
        wide("order_id,pay,hour,at,a,b,c,d,e,f,g\n", &|n, _| {
            format!("{n},{},{},1:{n:02}:00,{}", 1 + n % 2, 9 + n % 7, marks(n))
        }),
        wide("", &|n, items| format!("{n},{n},{},{}", items.len(), items.join(","))),
        wide("V1,V2,V3,V4\n", &|_, items| {
            format!("{}{}", items.join(","), ",NA".repeat(4 - items.len()))
        }),
        wide("id,sex,a,b,c,d,e,f,g\n", &|n, _| format!("{n},{},{}", ["F", "M"][n % 2], marks(n))),
        lines(20, |n| (0..7).map(|at| food(7 * n + at)).collect::<Vec<_>>().join(" ")),
    ] {
        let name = if text.contains(',') { "a.csv" } else { "a.txt" };
        let loaded = likeliest(&Source::memory(name, &text), &Default::default());
        let summary = loaded.unwrap_or_else(|error| panic!("{error}\n{text}")).summary;
        let items = if text.contains(',') { 7 } else { 10 };
        assert_eq!((summary.baskets, summary.items), (20, items), "{summary}\n{text}");
    }
}

#[test]
fn an_error_names_every_column_at_fault() {
    let unknown = shown(csv_with("a,b\n1,2\n", |o| {
        (o.basket_col, o.ignore_col) = (strings(["x"]), strings(["y"]));
    }));
    assert!(unknown.contains("basket_col=\"x\" and ignore_col=\"y\" match none of"), "{unknown}");
    let text = format!(
        "id,who,town,tea,jam\n{}",
        lines(9, |n| format!("{n},{},{},{},1", food(n), food(n + 9), n % 2))
    );
    let told = shown(csv_with(text, |o| o.layout = Some(cooccur_input::Layout::Matrix)));
    assert!(told.contains("ignore_col=[\"who\", \"town\"]"), "{told}");
    let measures = lines(40, |n| format!("{n}.5,{n}"));
    let strays = table(&format!("x,y\n{measures}7 cm,1\n1,many\n")).unwrap_err();
    assert!(strays.contains("missing=[\"7 cm\", \"many\"]"), "{strays}");
}

#[test]
fn an_encoding_by_another_name_is_met_with_its_label() {
    for (given, label) in [("latin-1", "latin1"), ("utf-8-sig", "utf-8"), ("cp932", "shift_jis")] {
        let message = shown(csv_with("tea", |o| o.file.encoding = Some(given.into())));
        assert!(message.ends_with(&format!("its label here is {label}")), "{message}");
    }
}

#[test]
fn endless_lines_and_endless_blank_lines_are_bounded() {
    let long = Source::memory("a.toml.gz", gzip(&"x".repeat(1 << 20)).repeat(4096));
    assert!(long.short_text(None).unwrap_err().to_string().contains("line 1: this line is longer"));
    let blank = gzip(&"\n".repeat(1 << 20)).repeat(20);
    assert_eq!(named("a.csv.gz", &[&blank[..], &gzip("a,b\n"), &blank].concat()), "a+b");
    assert!(named("a.csv.gz", &[blank, gzip("a,\"b\n")].concat()).contains("line 20971521"));
}
