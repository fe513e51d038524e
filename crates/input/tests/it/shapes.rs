//! Files as pandas, R, databases and reports write them, and tables that look like something else.

use cooccur_input::Layout;

use super::{choices, csv, csv_with, lines, pasted, scatter, shown, spelled};

#[track_caller]
fn check(expected: &str, texts: &[&str]) {
    texts.iter().for_each(|text| assert_eq!(shown(csv(text)), expected, "{text}"));
}

/// What `text` gives with the first choice that it stops at, which must have `wanted`.
#[track_caller]
fn settled(text: &str, wanted: &str) -> String {
    let choices = choices(text);
    assert!(spelled(&choices[0]).contains(wanted), "{} from\n{text:.300}", spelled(&choices[0]));
    shown(csv_with(text, |options| *options = pasted(options, &choices[0])))
}

fn pick<'a>(seed: usize, values: &[&'a str]) -> &'a str {
    values[scatter(seed, values.len())]
}

fn food(seed: usize) -> &'static str {
    pick(seed, &["tea", "jam", "oil", "rice", "salt", "figs", "ham", "rum"])
}

#[test]
fn a_column_may_be_called_after_a_value() {
    let small = "gender,smoker,area\nmale,smoker,urban\nfemale,non-smoker,rural\n\
                 male,non-smoker,urban\nfemale,smoker,urban\nmale,smoker,rural\n";
    let row = |n| {
        let (status, car) = (pick(n, &["single", "wed"]), pick(n + 999, &["van", "sedan"]));
        format!("{status},{car},{}", pick(n + 1999, &["owner", "renter"]))
    };
    for (text, baskets) in
        [(small.into(), 5), (format!("owner,car,home\n{}", lines(900, row)), 900)]
    {
        let summary = csv(text).unwrap().summary;
        assert_eq!((summary.layout, summary.baskets), (Layout::Categorical, baskets));
    }
}

#[test]
fn categories_without_a_header_are_not_merged() {
    let levels = ["low", "med", "high", "vhigh"];
    let text = lines(200, |n| {
        let (price, upkeep) = (pick(n, &levels), pick(n + 300, &levels));
        let (doors, boot) = (pick(n + 600, &["2", "3", "4"]), pick(n + 900, &["small", "med"]));
        format!("{price},{upkeep},{doors},{boot}")
    });
    let read = settled(&text, "categorical");
    assert!(read.split(" / ").all(|basket| basket.matches('=').count() == 4), "{read}");
}

#[test]
fn even_baskets_with_repeats_are_still_baskets() {
    for (count, size, sort) in [(9, 3, false), (40, 3, false), (300, 3, true), (300, 5, false)] {
        for seed in 0..20 {
            let text = lines(count, |n| {
                let mut items: Vec<_> = (0..size)
                    .map(|at| scatter(seed * 9000 + n * size + at, count.min(30)))
                    .collect();
                items.sort_by_key(|&item| if sort { item } else { 0 });
                items.iter().map(|item| format!("i{item}")).collect::<Vec<_>>().join(",")
            });
            assert_eq!(csv(text).unwrap().summary.baskets, count);
        }
    }
    assert_eq!(
        csv("tea,jam,jam\noil,ham,figs\nrum,nuts,cola\n".repeat(20)).unwrap().summary.baskets,
        60
    );
}

#[test]
fn a_column_that_splits_the_key_is_offered_as_part_of_it() {
    for header in ["PO Number,Customer,Product", "trip_id,household,product", "id,user,item"] {
        let text = format!("{header}\n1,A,tea\n1,A,jam\n2,A,tea\n2,A,ham\n3,B,tea\n3,B,rum\n");
        assert_eq!(settled(&text, ""), "jam+tea / ham+tea / rum+tea");
    }
    let shuffled = "ref,customer,item\n1,A,tea\n3,B,tea\n2,A,tea\n3,B,rum\n1,A,jam\n";
    assert_eq!(settled(shuffled, ""), "jam+tea / rum+tea / tea");
    let years = "year,invoice,item\n2023,1,tea\n2023,1,jam\n2023,2,tea\n2024,1,ham\n2024,2,rum\n";
    assert_eq!(settled(years, "year"), "jam+tea / tea / ham / rum");

    let coupons = "store,receipt,item,coupon\nn,1,tea,\ns,1,jam,\nn,2,tea,A\nn,2,rum,A\n";
    assert_eq!(settled(coupons, "store"), "tea / jam / rum+tea");

    let tills_in_turn = lines(180, |n| format!("{},{},{}", n / 3 % 3, n / 9, food(n)));
    let reused_far_down = lines(1800, |n| format!("{},{},{}", 1 + n / 900, n / 3 % 300, food(n)));
    for (rows, baskets) in [(tills_in_turn, 60), (reused_far_down, 600)] {
        let read = settled(&format!("kassa,receipt,item\n{rows}"), "kassa");
        assert_eq!(read.split(" / ").count(), baskets);
    }
}

#[test]
fn columns_about_a_row_or_its_item_split_nothing() {
    for key in ["order", "customer"] {
        let rows = lines(900, |n| {
            let (basket, item, stars) = (n / 6, food(n), 1 + scatter(n + 999, 5));
            format!("{basket},{item},{},{stars},{},{n}", item.len(), food(basket + 5000))
        });
        let text = format!("{key},item,aisle,stars,town,serial\n{rows}");
        assert_eq!(csv(text).unwrap().summary.baskets, 150);
    }
    check("rum+tea / tea", &["customer,item,kind\nA,tea,drink\nA,rum,drink\nB,tea,drink\n"]);
}

#[test]
fn lists_of_python_and_r_are_split() {
    check(
        "jam+tea / ham+tea / tea",
        &[
            "order,items\n1,\"('tea', 'jam')\"\n2,\"('ham', 'tea')\"\n3,\"('tea',)\"\n4,()\n",
            "order,item\n1,\"frozenset({'tea', 'jam'})\"\n2,\"frozenset({'tea', 'ham'})\"\n\
             3,frozenset({'tea'})\n4,frozenset()\n",
            "order,item\n1,\"c(\"\"tea\"\", \"\"jam\"\")\"\n2,\"c(\"\"tea\"\", \"\"ham\"\")\"\n\
             3,tea\n4,character(0)\n",
            "('tea', 'jam')\n('tea', 'ham')\n('tea',)\n",
            ",items\n0,\"['tea', 'jam']\"\n1,\"['tea', 'ham']\"\n2,\"['tea']\"\n",
            ",0\n7,\"['tea', 'jam']\"\n1,\"['tea', 'ham']\"\n2,\"['tea']\"\n",
            "\"\",\"items\"\n\"1\",\"{tea,jam}\"\n\"2\",\"{tea,ham}\"\n\"3\",\"{tea}\"\n",
            ",item\n0,tea\n0,jam\n1,tea\n1,ham\n2,tea\n",
        ],
    );
    check("18+2 / 3", &["order,items\n1,[18  2]\n2,[3]\n"]);
    check("(none) / (gift)", &["order,item\n1,(none)\n2,(gift)\n"]);
}

#[test]
fn wide_tables_of_pandas_and_r_are_read() {
    let from_r = "tea,jam,ham,rum\n1,TRUE,TRUE,FALSE,FALSE\n2,TRUE,FALSE,TRUE,TRUE\n\
                  3,FALSE,TRUE,FALSE,FALSE\n4,TRUE,TRUE,FALSE,FALSE\n";
    let expected = "jam+tea / ham+rum+tea / jam / jam+tea";
    check(
        expected,
        &[
            ",0,1,2\n0,tea,jam,\n1,tea,ham,rum\n2,jam,,\n3,tea,jam,\n",
            "0,1,2\ntea,jam,\ntea,ham,rum\njam,,\ntea,jam,\n",
            ",Unnamed: 0,tea,jam,ham,rum\n0,0,1,1,0,0\n1,1,1,0,1,1\n2,2,0,1,0,0\n3,3,1,1,0,0\n",
            "tea,jam,ham,rum,__index_level_0__\n1,1,0,0,7\n1,0,1,1,2\n0,1,0,0,9\n1,1,0,0,4\n",
            "tea,jam,ham,rum\nx,x,-,-\nx,-,x,x\n-,x,-,-\nx,x,-,-\n",
            from_r,
        ],
    );
    let told = csv_with(from_r, |o| (o.layout, o.file.header) = (Some(Layout::Matrix), Some(true)));
    assert_eq!(shown(told), expected);
}

#[test]
fn cells_may_hold_the_name_of_their_column() {
    check(
        "bread+jam / milk / bread+jam+milk / jam",
        &[
            "bread,milk,jam\nbread,,jam\n,milk,\nbread,milk,jam\n,,jam\n",
            "who,bread,milk,jam\nann,bread,,jam\nbo,,milk,\ncy,bread,milk,jam\ndi,,,jam\n",
        ],
    );
    check("a+b+c / a+b / a", &["a,b,c\na,b,\na,,\n"]);
}

#[test]
fn rows_around_the_data_are_no_baskets() {
    check(
        "jam+tea / tea",
        &[
            "order,item\n1,tea\n1,jam\n2,tea\n\nPrinted 2024-02-01,by Ann\n",
            "order,item,qty\n1,tea,1\n1,jam,1\n2,tea,1\n\nTotal,,3\nPrinted 2024-02-01\n\n",
            "order,item\n--------,----\n1,tea\n1,jam\n2,tea\n",
            "order|item\n-----+----\n1|tea\n1|jam\n2|tea\n(3 rows)\n",
            "order,item,qty\n1,tea,1\n1,jam,1\n1,Subtotal,2\n2,tea,1\n2,Subtotal,1\n",
            "order,item\n1,tea\n1,jam\n1,Total\n2,tea\n2,Total\n",
            "order,item\n1,tea\nNA,oil\n1,jam\n2,tea\nNULL,rum\n",
            "receipt,tea,jam\n1,1,1\n2,1,0\n\nSource: the till\n",
        ],
    );
    check("tea / green tea", &["item,order\ntea,1\n\ngreen tea,2\n"]);
    check("tea / jam", &["customer,item\nAnn,tea\n\nBo Lee,jam\n"]);
    check("Total+tea / tea", &["order,item\n1,tea\n1,Total\n2,tea\n"]);
    let rows = lines(30_000, |n| format!("{},{}", n / 3, food(n)));
    let summary = csv(format!("order,item\n{rows}\nPrinted 2024-02-01,by Ann\n")).unwrap().summary;
    assert_eq!((summary.baskets, summary.dropped.remarks), (10_000, 1));
}

#[test]
fn a_title_right_above_baskets_is_noticed() {
    for title in
        ["Baskets of May 2024\n", "Shop: north\n", "Baskets of May 2024,,\nExported: today\n"]
    {
        let text = format!("{title}tea,jam\ntea\njam,oil,tea\n");
        assert_eq!(settled(&text, "skip"), "jam+tea / tea / jam+oil+tea");
    }
    let text = format!("Values,,\n{}", "tea,jam\ntea\n".repeat(5));
    assert_eq!(settled(&text, "skip"), ["jam+tea / tea"; 5].join(" / "));
    check("green tea / jam+tea / tea / jam", &["green tea\ntea,jam\ntea\njam\n"]);
}

#[test]
fn line_numbers_and_stores_are_no_items() {
    let text = "Order,Item,Material\n1,10,tea\n1,20,jam\n2,10,ham\n2,20,tea\n3,10,jam\n";
    check("jam+tea / ham+tea / jam", &[text]);
    for name in ["store", "butik"] {
        let rows = lines(12, |n| format!("{n},{},1,0,0,{}", n % 3, n % 2));
        let text = format!("receipt,{name},tea,ham,rum,jam\n{rows}");
        assert_eq!(settled(&text, "matrix"), ["tea / jam+tea"; 6].join(" / "));
    }
}
