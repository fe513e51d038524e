//! The page in print.

use std::process::Command;

use cooccur_report::{Bundles, Report, Transactions};
use serde_json::json;

use super::PHONE;
use super::chromium::Browser;
use crate::{rules, shop_page};

/// The text on each sheet.
fn sheets(browser: &mut Browser) -> Vec<String> {
    let (pdf, encoded) = (browser.call("Page.printToPDF", json!({})), browser.path("pdf.base64"));
    std::fs::write(&encoded, pdf["data"].as_str().unwrap()).unwrap();
    let to_text = r#"base64 --decode < "$0" | pdftotext -layout - -"#;
    let text = Command::new("sh").args(["-c", to_text]).arg(encoded).output().unwrap().stdout;
    let words = |sheet: &str| Vec::from_iter(sheet.split_whitespace()).join(" ");
    String::from_utf8(text).unwrap().split_terminator('\u{c}').map(words).collect()
}

#[track_caller]
fn assert_on_each(sheets: &[String], texts: &[&str]) {
    assert!(sheets.len() > 1, "{sheets:?}");
    for sheet in sheets {
        assert!(texts.iter().all(|text| sheet.contains(text)), "{sheet}");
        assert!(!sheet.contains("Download") && !sheet.contains("Show more"), "{sheet}");
    }
}

#[test]
#[ignore = "needs Chromium and pdftotext"]
fn each_sheet_has_the_headings_and_names_the_filter() {
    let mut browser = Browser::new(PHONE);
    let printed = sheets(browser.open(&shop_page(), "#view=rules&q=creme&side=rhs&rows=100"));
    assert_on_each(&printed, &["120 rules leading to Crème", "Also hold", "Strength"]);
    assert!(printed[0].contains("item 7 Crème 100% 7 1×"), "a rule is one line: {}", printed[0]);

    let baskets = Transactions::from_labels([["tea \"1\"", "milk"]]);
    let mut bundles = Bundles::new(baskets.dictionary().clone());
    (0..24).for_each(|_| bundles.push(&[0, 1], &[1, 1], Default::default()));
    let none = rules(&baskets, []);
    let cards = Report { bundles: Some((&bundles).into()), ..Report::new("", &baskets, &none) };
    let printed = sheets(browser.open(&cards.to_html(), "#q=tea&rows=24"));
    assert_on_each(&printed, &["24 bundles with tea \"1\""]);

    browser.call("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    let printed = sheets(browser.open(&shop_page(), ""));
    let of_rules = Vec::from_iter(printed.into_iter().filter(|it| it.contains("Crème 100%")));
    assert_on_each(&of_rules, &["Also hold"]);
}
