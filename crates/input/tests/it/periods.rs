//! The periods of baskets, from dates that no setting names.

use cooccur_input::{DateOrder, Loaded, ReadOptions};

use super::{csv_with, lines, strings};

/// 1,200 orders of two items, with the `columns` that `cells` fills from the order's number.
fn sales(columns: &str, cells: impl Fn(usize) -> String) -> String {
    let line = |row: usize| format!("{},{},{}", row / 2, ["tea", "jam"][row % 2], cells(row / 2));
    format!("order,item,{columns}\n{}", lines(2400, line))
}

/// The day and the month of an order. They span the first 25 days of four months.
fn day(order: usize) -> [usize; 2] {
    [1 + order / 12 % 25, 1 + order / 300]
}

fn iso(order: usize) -> String {
    let [day, month] = day(order);
    format!("2025-{month:02}-{day:02}")
}

fn dated(text: &str, set: impl FnOnce(&mut ReadOptions)) -> Loaded {
    let with_dates = |options: &mut ReadOptions| {
        options.dates = true;
        set(options);
    };
    csv_with(text, with_dates).unwrap()
}

/// The name of the periods and that of the last basket's, or `-` for what is missing.
fn periods(text: &str, set: impl FnOnce(&mut ReadOptions)) -> String {
    let baskets = dated(text, set).transactions;
    let periods = baskets.facts().periods.as_ref();
    periods.map_or("-".into(), |it| {
        format!("{} {}", it.name(), it.get(baskets.len() - 1).unwrap_or("-"))
    })
}

#[test]
fn dates_are_found_by_name_or_by_value_and_change_nothing_else() {
    let text = sales("created_at", |order| format!("{} 09:30", iso(order)));
    assert_eq!(periods(&text, |_| {}), "created_at:week 2025-W17");
    assert_eq!(periods(&text, |it| it.ignore_col = strings(["created_at"])), "-");
    let plain = csv_with(&text, |_| {}).unwrap();
    assert_eq!(plain.transactions.facts().periods, None);
    assert_eq!(plain.summary, dated(&text, |_| {}).summary);

    let both = sales("shipped,date", |order| format!("2026-01-01,{}", iso(order)));
    assert_eq!(periods(&both, |_| {}), "date:week 2025-W17");
    let digits = |order| iso(order).replace('-', "");
    assert_eq!(periods(&sales("date", digits), |_| {}), "date:week 2025-W17");
    assert_eq!(periods(&sales("batch", digits), |_| {}), "-");
}

#[test]
fn a_date_of_the_item_is_none_of_the_basket() {
    let line =
        |row: usize| format!("{},{}", row / 2, ["tea,2020-01-01", "jam,2021-06-01"][row % 2]);
    assert_eq!(periods(&format!("order,item,launched\n{}", lines(2400, line)), |_| {}), "-");
}

#[test]
fn a_short_span_has_days_and_thin_sales_have_longer_periods() {
    let brief = sales("date", |order| iso(order / 4));
    assert_eq!(periods(&brief, |_| {}), "date:day 2025-01-25");
    let thin = sales("date", |order| format!("{}{}", 2020 + order % 6, &iso(order)[4..]));
    assert_eq!(periods(&thin, |_| {}), "date:month 2025-04");
}

#[test]
fn dates_that_are_unclear_or_bad_never_stop_the_reading() {
    let written = |most_day: usize| {
        sales("date", |order| format!("{}/{}/2025", day(order)[0].min(most_day), day(order)[1]))
    };
    assert_eq!(periods(&written(25), |_| {}), "date:week 2025-W17");
    assert_eq!(periods(&written(12), |_| {}), "date -");
    let day_first = |it: &mut ReadOptions| it.file.date_order = Some(DateOrder::Dmy);
    assert_eq!(periods(&written(12), day_first), "date:week 2025-W15");

    let bad =
        |every: usize| sales("date", |it| if it % every == 0 { "soon".into() } else { iso(it) });
    assert_eq!(periods(&bad(50), |_| {}), "date:week 2025-W17");
    assert_eq!(periods(&bad(4), |_| {}), "date -");
}

#[test]
fn groups_that_are_stretches_of_time_are_judged_within_shorter_ones() {
    let text = sales("store,sold", |order| format!("{},{}", order % 2, iso(order)));
    for (by, within, shorter) in [
        ("sold:quarter", None, Some("sold:week")),
        ("sold:month", Some("store"), Some("sold:week")),
        ("sold:quarter", Some("sold:month"), None),
        ("sold:weekday", None, None),
        ("store", None, None),
        // Its days have only 12 baskets.
        ("sold:week", None, None),
    ] {
        let set = |it: &mut ReadOptions| {
            (it.by, it.within) = (Some(by.into()), Vec::from_iter(within.map(String::from)));
        };
        let Loaded { transactions, summary } = csv_with(&text, set).unwrap();
        assert_eq!(transactions.facts().group_strata.as_ref().map(|it| it.name()), shorter, "{by}");
        assert_eq!(summary.group_strata_column.as_deref(), shorter);
    }
    let busy = csv_with(sales("sold", |it| iso(it / 2)), |it| it.by = Some("sold:week".into()));
    assert!(busy.unwrap().summary.to_string().contains("compared within \"sold:day\""));
}
