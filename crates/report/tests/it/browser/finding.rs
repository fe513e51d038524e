//! Searching, sorting, and coming back to a view.

use cooccur_report::{Report, Transactions};
use serde_json::json;

use super::DESK;
use super::chromium::Browser;
use crate::{outcome_page, rules, shop_page};

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn the_page_opens_with_bundles_and_a_product_shows_all_about_it() {
    (Browser::new(DESK).open(&shop_page(), ""))
        .expect("texts('h2')", ["Bundles"])
        .expect("texts('mark')", ["4× as often as chance", "pairs 2.5× as often as chance"])
        .expect("texts('article li').slice(0, 3)", ["beer 100%", "crisps 75%", "peanuts 25%"])
        .click("beer")
        .expect("[texts('h2'), document.activeElement.tagName]", json!([["beer"], "H2"]))
        .expect("texts('.portrait dl div')", ["baskets10", "bundles1", "rules in this report3"])
        .expect(
            "rows('companions').map((row) => row.slice(0, 4))",
            json!([["crisps", "60%", "75%", "6"], ["peanuts", "20%", "100%", "2"]]),
        )
        .expect("texts('.excerpts > h3')", ["Bundles", "Kept apart", "What differs by store"])
        .expect("texts('.excerpts td').slice(0, 2)", ["beer", "ham"])
        .expect("texts('.excerpts td').includes('North')", true)
        .click("What leads to it: 2 rules")
        .expect("column('rules', 0)", ["crisps", "peanuts"]);
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn a_search_means_the_product_that_fits_best_on_the_side_that_is_chosen() {
    (Browser::new(DESK).open(&shop_page(), "#view=rules").search("HAM"))
        .expect("[status(), column('rules', 0)]", json!(["1 rule with ham.", ["ham"]]))
        .expect("texts('#matches a')", ["ham", "smoked ham", "shampoo"])
        .search("ampo")
        .expect("column('rules', 0)", ["shampoo"])
        .search("item 39 + creme")
        .expect("column('rules', 0)", ["item 39"])
        .search("no such thing")
        .expect("[status(), rows('rules')]", json!(["No product matches “no such thing”.", []]))
        .search("beer")
        .expect("status()", "3 rules with beer.")
        .click("What leads to it")
        .expect(
            "[status(), column('rules', 1)]",
            json!(["2 rules leading to beer.", ["beer", "beer"]]),
        )
        .click("What it leads to")
        .expect("column('rules', 1)", ["crisps"])
        .click("Bundles")
        .expect("status()", "1 bundle with beer.")
        .search("smo")
        .press_enter()
        .expect("texts('h2')", ["smoked ham"]);
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn a_product_far_down_a_list_too_long_for_the_page_has_its_best_rules_and_their_total() {
    let baskets = Transactions::from_labels([["tea", "milk"], ["tea", "milk"], ["mat", "key"]]);
    let rules = rules(&baskets, [["tea", "milk"], ["mat", "key"]]);
    let rules = rules.select(&[vec![0; 400_000], vec![1; 200_000]].concat());
    let mut browser = Browser::new(DESK);
    browser.open(&Report::new("", &baskets, &rules).to_html(), "").search("mat");
    browser.expect("rows('rules')[0].slice(0, 2)", ["mat", "key"]);
    browser.expect("status().startsWith('200,000 rules with mat, of which this page holds')", true);
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn a_view_survives_a_reload_a_link_and_going_back() {
    let (page, view) = (shop_page(), "[$('#search').value, status(), column('rules', 0)]");
    let mut browser = Browser::new(DESK);
    browser.open(&page, "").click("Rules").search("crème").click("What leads to it");
    browser
        .click("Baskets with")
        .expect("column('rules', 0).slice(8, 11)", ["item 9", "item 10", "item 11"]);
    browser.eval("$('#rules [data-sort=count]').click()");
    browser.expect("column('rules', 3).slice(0, 2)", ["120", "119"]).click("Show more");
    let (seen, hash) = (browser.eval(view), browser.eval("location.hash"));

    browser.reload().expect(view, seen.clone());
    browser.click("item 120").expect("texts('h2')", ["item 120"]);
    browser.eval("back()");
    browser.expect(view, seen.clone());
    // The two orders, the side, and the whole typed word are a step each.
    (0..4).for_each(|_| drop(browser.eval("back()")));
    browser.expect("[$('#search').value, status()]", ["", "126 rules. Showing the first 25."]);
    browser.open(&page, hash.as_str().unwrap()).expect(view, seen);
    browser
        .open(&page, "#view=__proto__&side=x&sort=-y&rows=z&q=%E0")
        .expect("texts('h2')", ["Bundles"]);
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn the_keyboard_stays_near_when_more_is_shown() {
    let mut browser = Browser::new(DESK);
    browser.open(&shop_page(), "#view=rules");
    for (seen, shown) in [(25, 75), (75, 126)] {
        browser.eval("control('Show more').focus()");
        let focus = "[document.activeElement.sectionRowIndex, rows('rules').length]";
        browser.press_enter().expect(focus, [seen, shown]);
    }
    browser.eval("control('Also hold').focus()");
    browser.press_enter().expect("document.activeElement.parentNode.ariaSort", "ascending");
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn the_download_has_every_filtered_row_in_order_and_numbers_as_numbers() {
    let mut browser = Browser::new(DESK);
    let rows = browser.open(&shop_page(), "#view=rules&q=creme&sort=-count").download();
    assert_eq!(rows[0], ["Baskets with", "Also hold", "How often", "Baskets", "Strength"]);
    assert_eq!(rows[1][..4], ["item 120", "Crème", "1", "120"]);
    assert_eq!(rows.len(), 1 + 120);
    assert!(rows[1..].iter().flat_map(|row| &row[2..]).all(|cell| cell.parse::<f64>().is_ok()));
    assert_eq!(browser.open(&shop_page(), "").download()[1][..2], ["beer + crisps + peanuts", "8"]);
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn the_groups_of_an_outcome_are_searched_and_downloaded() {
    let mut browser = Browser::new(DESK);
    browser
        .open(&outcome_page("garden is y"), "")
        .expect("texts('mark')", ["3× as often", "2× as often"]);
    browser.click("garden is y").expect("status()", "1 group with garden is y.");
    assert_eq!(
        browser.download()[1],
        ["age is over 55 + garden is y", "renews is y", "40", "0.9", "0.3"]
    );
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn the_page_works_in_a_notebooks_frame() {
    let probe = "<script type=module>document.querySelector('[data-item]').click();
        parent.postMessage(document.querySelector('.current h2').textContent, '*')</script>";
    let inner = (shop_page() + probe).replace('&', "&amp;").replace('"', "&quot;");
    let notebook = format!(
        "<script>heard = new Promise((done) => (onmessage = (event) => done(event.data)))</script>
         <iframe sandbox=allow-scripts srcdoc=\"{inner}\"></iframe>"
    );
    Browser::new(DESK).open(&notebook, "").expect("heard", "beer");
}
