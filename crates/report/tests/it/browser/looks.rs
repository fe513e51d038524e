//! Phones, dark screens, and readers without scripts.

use serde_json::json;

use super::chromium::Browser;
use super::{DESK, PHONE, VIEWS};
use crate::{outcome_page, shop_page};

const FITS: &str = "document.documentElement.scrollWidth <= document.documentElement.clientWidth";

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn on_a_phone_everything_fits_can_be_read_and_can_be_tapped() {
    let mut browser = Browser::new(PHONE);
    let views = VIEWS.map(|view| (shop_page(), view));
    for (page, view) in views.into_iter().chain([(outcome_page("x"), "")]) {
        (browser.open(&page, view).expect(FITS, true))
            .expect("seen('td, li').filter((it) => size(it).right > innerWidth).length", 0)
            .expect(
                "written().filter((it) => parseFloat(getComputedStyle(it).fontSize) < 12).length",
                0,
            )
            .expect("seen('button, input, nav a').filter((it) => size(it).height < 44).length", 0);
    }
    let mark = "getComputedStyle(control('How often').firstChild, '::after').content.at(-2)";
    browser
        .open(&shop_page(), "#view=rules")
        .expect(mark, "↕")
        .click("How often")
        .expect(mark, "↓");
    browser.expect("getComputedStyle($('#rules td.share'), '::before').content", "\"How often\"");
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn the_page_is_dark_if_the_reader_likes_and_legible_either_way() {
    let (page, mut browser) = (shop_page(), Browser::new(DESK));
    for scheme in ["light", "dark"] {
        let features = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        browser.call("Emulation.setEmulatedMedia", features);
        for view in VIEWS {
            let is_dark = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 50";
            let faint = "written().filter((it) => contrast(it) < 4.5).map((it) => it.outerHTML)";
            browser.open(&page, view).expect(is_dark, scheme == "dark").expect(faint, json!([]));
        }
    }
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn without_scripts_each_list_is_plain_and_shows_the_same_figures() {
    let (page, mut browser) = (shop_page(), Browser::new(PHONE));
    let scripted = ["products", "rules", "apart", "differences"].map(|list| {
        let rows = format!("rows('{list}').slice(0, 25)");
        (browser.open(&page, &format!("#view={list}")).eval(&rows), rows)
    });
    browser.call("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    let titles = [
        "Bundles",
        "Products",
        "Rules",
        "Kept apart",
        "What differs by store",
        "About this report",
    ];
    (browser.open(&page, "").expect("texts('h2')", titles).expect(FITS, true))
        .expect("[seen('article').length, seen('input, button:enabled').length]", [2, 0])
        .expect("texts('#rules .without-script')[0].startsWith('These are the first 100.')", true)
        .expect("seen('td').every((it) => getComputedStyle(it).display === 'table-cell')", true)
        .expect("Math.min(...seen('td').map((it) => size(it).width)) > 50", true);
    for (wanted, rows) in scripted {
        browser.expect(&rows, wanted);
    }
}
