//! Names and levels, from a product table or from the sales.

use super::*;

const SALES: &str = "order,sku,value\n1,7,1\n1,8,2\n1,9,4\n2,7,8\n2,10,16\n3,9,32\n";
const PRODUCTS: &str = "sku,name,aisle\n7,tea,drinks\n8,jam,pantry\n9,jam,pantry\n11,rum,drinks\n";

fn joined(
    sales: &str,
    products: &str,
    set: impl FnOnce(&mut ReadOptions),
) -> Result<Loaded, ReadError> {
    csv_with(sales, |options| {
        options.products = Some(Source::memory("shop/products.csv", products));
        set(options);
    })
}

fn named(options: &mut ReadOptions) {
    options.name_col = Some("name".into());
}

/// What is shown of each item, in the order of the ids.
fn names(loaded: &Loaded) -> Vec<&str> {
    let dictionary = loaded.transactions.dictionary();
    let mut all = Vec::from_iter(dictionary.labels().iter().zip(dictionary.all_shown().iter()));
    all.sort_unstable();
    all.into_iter().map(|(_, shown)| shown).collect()
}

fn notices(loaded: &Loaded) -> String {
    loaded.summary.notices.iter().map(|notice| format!("{notice}\n")).collect()
}

#[test]
fn names_are_shown_and_ids_stay_the_identity() {
    let loaded = joined(SALES, PRODUCTS, named).unwrap();
    assert_eq!(names(&loaded), ["10", "tea", "jam (8)", "jam (9)"]);
    assert_eq!(labels(&loaded), labels(&csv(SALES).unwrap()));
    assert!(
        notices(&loaded)
            .starts_with("products.csv has no row for 1 id, with 17% of all sold items: \"10\".")
    );
    assert!(loaded.summary.to_string().contains("products \"products.csv\", name \"name\""));
}

#[test]
fn a_level_joins_items_and_their_money_and_keeps_those_outside_it() {
    let loaded = joined(SALES, PRODUCTS, |it| {
        (it.level, it.value_col) = (Some("Aisle".into()), Some("value".into()));
    });
    let baskets = &loaded.as_ref().unwrap().transactions;
    let place = baskets.place_of(0, baskets.dictionary().item("pantry").unwrap()).unwrap();
    assert_eq!(baskets.facts().values.as_ref().unwrap()[place], 6.0);
    assert_eq!(shown(loaded), "drinks+pantry / 10+drinks / pantry");
}

#[test]
fn a_numbered_category_is_never_taken_for_a_product_and_can_have_a_name() {
    let products = "sku,aisle_id,name\n7,10,drinks\n8,2,pantry\n9,2,pantry\n";
    let set = |it: &mut ReadOptions| {
        (it.level, it.name_col) = (Some("aisle_id".into()), Some("name".into()));
    };
    assert_eq!(
        names(&joined(SALES, products, set).unwrap()),
        ["drinks", "10 (no aisle_id)", "pantry"]
    );
    let of_products = joined(SALES, &products.replacen("pantry", "jam", 1), set).unwrap();
    assert!(!of_products.transactions.dictionary().has_names());
    assert!(notices(&of_products).contains("has no effect"));
}

#[test]
fn ids_join_as_numbers_only_where_neither_side_tells_the_spellings_apart() {
    let sold = |ids: &[&str]| {
        "order,sku\n1,x\n".to_owned() + &lines(ids.len(), |at| format!("1,{}", ids[at]))
    };
    let join = |ids: &[&str], rows: &str| {
        joined(&sold(ids), &format!("sku,name\nx,x\n{rows}"), named).unwrap()
    };
    let padded = join(&["7", "8.0"], "007,tea\n8,jam\n");
    assert_eq!(names(&padded), ["tea", "jam", "x"]);
    assert!(notices(&padded).contains("spells 2 ids otherwise, such as \"007\" for \"7\""));
    assert_eq!(names(&join(&["007", "7"], "7,tea\n")), ["007", "tea", "x"]);
    assert_eq!(names(&join(&["7"], "007,tea\n07,jam\n")), ["7", "x"]);
    assert_eq!(names(&join(&["007", "7"], "7,tea\n007,jam\n")), ["jam", "tea", "x"]);
    assert_eq!(names(&join(&["7.000", "7.5"], "7,tea\n")), ["7.000", "7.5", "x"]);
}

#[test]
fn duplicates_and_rows_without_an_id_are_counted_and_named() {
    let products = format!("{PRODUCTS}10,ham,\n10,ham,meat\n8,honey,pantry\n,oil,pantry\n");
    let loaded = joined(SALES, &products, |it| {
        (it.name_col, it.across) = (Some("2".into()), Some("aisle".into()));
    })
    .unwrap();
    assert_eq!(names(&loaded), ["ham", "tea", "jam (8)", "jam (9)"]);
    assert_eq!(
        notices(&loaded),
        "products.csv has 2 duplicate ids: \"8\", \"10\". The rows of 1 differ, and the first value counts.\n\
         Read products.csv; dropped 1 row with no item.\n"
    );
}

#[test]
fn the_column_of_ids_is_found_by_name_or_by_content_or_asked_for() {
    let expected = ["10", "tea", "jam", "9"];
    let by_content = "name,stock,ref\ntea,70,7\njam,7,8\n";
    assert_eq!(names(&joined(SALES, by_content, named).unwrap()), expected);
    let in_doubt = "name,stock,ref\ntea,8,7\njam,7,8\n";
    let choices = joined(SALES, in_doubt, named).unwrap_err().explain().choices().to_vec();
    assert_eq!(
        Vec::from_iter(choices.iter().map(spelled)),
        ["product_col=\"stock\"", "product_col=\"ref\""]
    );
    let told = joined(SALES, in_doubt, |it| {
        (it.name_col, it.product_col) = (Some("name".into()), Some("ref".into()));
    });
    assert_eq!(names(&told.unwrap()), expected);
    assert!(shown(joined(SALES, "sku,name\na,tea\n", named)).contains("no item, such as \"7\""));

    let with_names = "order,product name,sku\n1,Tea,7\n1,Jam,8\n2,Tea,7\n";
    assert_eq!(shown(joined(with_names, PRODUCTS, |_| {})), "7+8 / 7");
}

#[test]
fn columns_of_the_sales_describe_an_item_by_their_most_frequent_value() {
    let name = |n: usize| if n < 3 { "damaged" } else { ["tea", "jam"][n % 2] };
    let rows =
        lines(60_000, |n| format!("{},{},{},{}", n / 2, n % 2, name(n), ["hot", "sweet"][n % 2]));
    let sales = format!("order,stock code,description,kind\n{rows}");
    let loaded = csv_with(&sales, |it| it.name_col = Some("description".into())).unwrap();
    assert_eq!(names(&loaded), ["tea", "jam"]);
    assert!(notices(&loaded).contains("several values for 2 items"));
    let kinds = csv_with(&sales, |it| {
        (it.level, it.item_col) = (Some("kind".into()), strings(["stock code"]));
    })
    .unwrap();
    assert_eq!(labels(&kinds)[0], ["hot", "sweet"]);
    let without = csv_with(&sales, |it| it.exclude = strings(["kind=hot"])).unwrap();
    assert_eq!(labels(&without)[0], ["jam"]);
}

#[test]
fn exclusions_take_names_patterns_and_categories() {
    let excluding = |text: &str, level: Option<&str>| {
        shown(joined(SALES, PRODUCTS, |it| {
            (it.exclude, it.level, it.name_col) =
                (strings([text]), level.map(Into::into), Some("name".into()));
        }))
    };
    for text in ["jam", "J?M", "aisle=pantry", "Aisle = p*"] {
        assert_eq!(excluding(text, None), "7 / 10+7", "{text}");
    }
    assert_eq!(excluding("pantry", Some("aisle")), "drinks / 10+drinks");
}

#[test]
fn a_column_that_is_nowhere_or_of_no_use_is_refused() {
    let level = |it: &mut ReadOptions| it.level = Some("brand".into());
    assert!(
        shown(joined(SALES, PRODUCTS, level))
            .ends_with("products.csv, which has \"sku\", \"name\", \"aisle\"")
    );
    assert!(shown(csv_with(SALES, level)).contains("matches none of"));
    assert!(
        shown(csv_with("brand,tea,jam\na,1,0\nb,1,1\n", level))
            .contains("give a table of the items")
    );
    assert!(shown(joined(SALES, "sku,name\n7,\n8,NA\n", named)).contains("no item has a value"));
    let across = |it: &mut ReadOptions| it.across = Some("aisle".into());
    assert!(
        shown(joined(SALES, "sku,aisle\n7,all\n8,all\n", across)).contains("no result can meet")
    );
}
