//! Customers, strata, weights and money, and conditions on rows.

use cooccur_input::{Control, DateOrder, Layout, Loaded, Source, TableOptions};
use cooccur_transactions::Factor;

use super::{csv, csv_with, ids, lines, shown, strings};

const SALES: &str = "order,customer,store,sold,item,kind,qty,price\n\
    1,ann,n,2025-03-31 09:10,tea,drink,2,1.50\n\
    2,,s,2025-04-01 18:00,jam,food,1,3\n\
    1,ann,n,2025-03-31 09:12,jam,food,3,3\n\
    3,ann,s,2025-04-06 09:00,tea,drink,1,1.25\n\
    4,NA,s,2026-01-01 10:00,rum,drink,1,\n\
    1,ann,n,2025-03-31 09:12,jam,food,-1,3\n";

fn values(attribute: &Factor) -> Vec<&str> {
    (0..attribute.codes().len()).map(|place| attribute.get(place).unwrap_or("-")).collect()
}

/// Each incidence as `basket item value`.
fn money(loaded: &Loaded) -> Vec<String> {
    let baskets = &loaded.transactions;
    let incidences =
        (0..baskets.len()).flat_map(|row| baskets.rows()[row].iter().map(move |&item| (row, item)));
    let shown = |((row, item), value)| {
        format!("{} {} {value}", baskets.id(row), baskets.dictionary().label(item))
    };
    incidences.zip(baskets.facts().values.as_ref().unwrap()).map(shown).collect()
}

#[test]
fn a_customer_is_found_by_name_and_a_stranger_is_their_own() {
    let loaded = csv(SALES).unwrap();
    assert_eq!(loaded.transactions.facts().customers.as_ref().unwrap().codes(), [0, 1, 0, 2]);
    assert!(loaded.summary.to_string().contains("customer \"customer\""));

    let without = csv_with(SALES, |o| o.no_customer = true).unwrap();
    assert_eq!(*without.transactions.facts(), Default::default());
    for text in
        ["user,film\nann,tea\nann,jam\n", "order,member,item\n1,yes,tea\n2,no,jam\n3,yes,tea\n"]
    {
        assert!(csv(text).unwrap().transactions.facts().customers.is_none(), "{text}");
    }
    let visits = csv_with("member,day,item\n7,Mon,tea\n7,Tue,jam\n", |o| {
        o.basket_col = strings(["member", "day"]);
    });
    assert_eq!(
        values(visits.unwrap().transactions.facts().customers.as_ref().unwrap()),
        ["7", "7"]
    );
    let matrix = csv("receipt,customer,tea,jam\n1,17,1,0\n2,17,1,1\n3,18,0,1\n").unwrap();
    assert_eq!(values(matrix.transactions.facts().customers.as_ref().unwrap()), ["17", "17", "18"]);
    assert_eq!(matrix.summary.items, 2);
}

#[test]
fn strata_are_columns_or_parts_of_dates() {
    for (column, expected) in [
        ("store", ["n", "s", "s", "s"]),
        ("sold:hour", ["9", "18", "9", "10"]),
        ("sold:weekday", ["Mon", "Tue", "Sun", "Thu"]),
        ("sold:day", ["2025-03-31", "2025-04-01", "2025-04-06", "2026-01-01"]),
        ("sold:week", ["2025-W14", "2025-W14", "2025-W14", "2026-W01"]),
        ("SOLD:Month", ["2025-03", "2025-04", "2025-04", "2026-01"]),
        ("sold:quarter", ["2025-Q1", "2025-Q2", "2025-Q2", "2026-Q1"]),
        ("sold:year", ["2025", "2025", "2025", "2026"]),
    ] {
        let loaded = csv_with(SALES, |o| o.within = strings([column])).unwrap();
        assert_eq!(values(&loaded.transactions.facts().strata[0]), expected, "{column}");
    }
    let by_kind = csv_with(SALES, |o| o.within = strings(["kind"])).unwrap();
    assert!(by_kind.summary.notices[0].to_string().contains("several values in \"kind\""));
}

#[test]
fn groups_are_read_as_strata_are_and_are_none() {
    let loaded = csv_with(SALES, |o| o.by = Some("sold:quarter".into())).unwrap();
    let facts = loaded.transactions.facts();
    let quarters = ["2025-Q1", "2025-Q2", "2025-Q2", "2026-Q1"];
    assert_eq!((values(facts.groups.as_ref().unwrap()), facts.strata.len()), (quarters.into(), 0));
    assert!(loaded.summary.to_string().contains("by \"sold:quarter\""));

    let matrix = csv_with("store,tea,jam\nn,1,0\ns,1,1\n,0,1\n", |o| o.by = Some("store".into()));
    let matrix = matrix.unwrap().transactions;
    assert_eq!(values(matrix.facts().groups.as_ref().unwrap()), ["n", "s", "-"]);
    assert_eq!(matrix.dictionary().len(), 2);
}

#[test]
fn the_order_of_day_and_month_comes_from_any_row_or_stops_the_run() {
    let rows = lines(30_000, |n| format!("{n},03/04/2025 9:00 PM,tea"));
    let month = |last: &str, order: Option<DateOrder>| {
        let loaded = csv_with(format!("order,date,item\n{rows}x1,{last},jam\n"), |o| {
            (o.within, o.file.date_order) = (strings(["date:month"]), order);
        });
        loaded.map_or_else(
            |it| it.to_string(),
            |it| values(&it.transactions.facts().strata[0])[0].into(),
        )
    };
    assert_eq!([month("25/04/2025", None), month("04/25/2025", None)], ["2025-04", "2025-03"]);
    assert!(month("05/04/2025", None).contains("can be read in two ways"));
    assert_eq!(month("05/04/2025", Some(DateOrder::Mdy)), "2025-03");
    assert!(month("25/04/2025", Some(DateOrder::Mdy)).contains("line 30002"));
}

#[test]
fn conditions_keep_rows() {
    for (conditions, kept) in [
        (&["store=s"][..], "2 3 4"),
        (&["store != s"], "1"),
        (&["customer!=ann"], "2 4"),
        (&["price<3"], "1 3"),
        (&["price=1.5"], "1"),
        (&["store=s", "kind=drink"], "3 4"),
        (&["sold<=2025-04-01"], "1 2"),
        (&["sold>2025-04-01 17:59"], "2 3 4"),
        (&["sold:month=2025-04"], "2 3"),
        (&["sold:month=april"], "2 3"),
        (&["sold:quarter=Q1"], "1 4"),
        (&["sold:weekday>=Sat"], "3"),
        (&["sold:hour<10"], "1 3"),
    ] {
        let loaded =
            csv_with(SALES, |o| o.file.r#where = conditions.iter().map(|&it| it.into()).collect());
        assert_eq!(ids(&loaded.unwrap()).join(" "), kept, "{conditions:?}");
    }
    for (condition, words) in [
        ("shop=s", "matches none of"),
        ("store", "compares nothing"),
        ("store=w", "dropped 6 rows that the conditions leave out"),
        ("store>3", "line 2: column \"store\" has \"n\", which is not a number"),
        ("sold:month=soon", "is no month"),
        ("item:year=2025", "needs a date"),
    ] {
        let message = shown(csv_with(SALES, |o| o.file.r#where = strings([condition])));
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn money_is_net_of_returns_and_follows_its_item() {
    let priced = csv_with(SALES, |o| o.price_col = Some("price".into())).unwrap();
    assert_eq!(money(&priced), ["1 jam 6", "1 tea 3", "2 jam 3", "3 tea 1.25", "4 rum 0"]);
    assert_eq!(priced.summary.dropped.without_money, 1);
    let without_jam =
        csv_with(SALES, |o| (o.value_col, o.exclude) = (Some("price".into()), strings(["jam"])));
    assert_eq!(money(without_jam.as_ref().unwrap()), ["1 tea 1.5", "3 tea 1.25", "4 rum 0"]);
    assert_eq!(
        without_jam.unwrap().transactions.facts().customers.as_ref().unwrap().codes(),
        [0, 0, 1]
    );
    let in_doubt =
        csv_with("order;item;price\n1;tea;4,010\n", |o| o.price_col = Some("price".into()));
    assert!(shown(in_doubt).contains("decimal_comma=true"));
}

#[test]
fn a_further_item_column_is_a_level_if_it_follows_the_item() {
    let loaded = csv_with(SALES, |o| o.item_col = strings(["item", "kind", "store"])).unwrap();
    let (facts, items) = (loaded.transactions.facts(), loaded.transactions.dictionary());
    let item = |label| items.item(label).unwrap() as usize;
    let [level] = &facts.levels[..] else { panic!("{:?}", facts.levels) };
    assert_eq!(
        (level.name(), level.get(item("rum")), level.get(item("store=s"))),
        ("kind", Some("drink"), None)
    );
    let columns = facts.columns.as_ref().unwrap();
    assert_eq!(
        ["tea", "kind=food", "store=n"].map(|it| columns.get(item(it))),
        [None, Some("kind"), Some("store")]
    );

    let returns = "order,item,day,qty\n1,tea,Mon,1\n1,tea,Mon,1\n2,tea,Tue,-1\n";
    let dropped =
        csv_with(returns, |o| o.item_col = strings(["item", "day"])).unwrap().summary.dropped;
    assert_eq!((dropped.returned_rows, dropped.repeats), (1, 1));
}

#[test]
fn a_weight_stands_for_so_many_equal_rows() {
    let cases = "lid,pot,n\nred,blue,2\nred,red,0\nblue,red,1\n";
    let weighted = |text: &str| {
        csv_with(text, |o| {
            (o.layout, o.file.weight_col) = (Some(Layout::Categorical), Some("n".into()));
        })
    };
    assert_eq!(shown(weighted(cases)), "lid=red+pot=blue / lid=red+pot=blue / lid=blue+pot=red");
    assert!(
        shown(weighted(&cases.replace('2', "2.5")))
            .contains("line 2: column \"n\" has the weight \"2.5\"")
    );
    assert!(shown(weighted(&cases.replace('2', "9000000000"))).contains("the limit is"));

    let mut options = TableOptions::default();
    (options.file.weight_col, options.file.r#where) = (Some("n".into()), strings(["lid=red"]));
    let table = cooccur_input::table(&Source::memory("t.csv", cases), &options, &Control::new())
        .unwrap()
        .table;
    assert!(table.rows() == 2 && table.names().eq(["lid", "pot"]));
}
