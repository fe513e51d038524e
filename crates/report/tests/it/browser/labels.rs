//! Users' labels stay text.

use cooccur_report::{Bundles, Comparison, DifferingPair, Notes, Report, Transactions};
use serde_json::json;

use super::DESK;
use super::chromium::Browser;
use crate::{outcome_page, rules};

const IMAGE: &str =
    "\"'></title></template><img src=missing.png onerror=document.body.dataset.ran=1>";
const SCRIPT: &str = "</script><!--<script>document.body.dataset.ran=1</script>&amp;q=%20#+\\";

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn markup_stays_text_in_every_view_and_in_the_address() {
    let baskets = Transactions::from_labels([[IMAGE, SCRIPT]]);
    let (rules, sentences) =
        (rules(&baskets, [[IMAGE, SCRIPT], [SCRIPT, IMAGE]]), [IMAGE.to_owned()]);
    let mut bundles = Bundles::new(baskets.dictionary().clone());
    bundles.push(&[0, 1], &[1, 1], Default::default());
    let pairs = [DifferingPair {
        items: [0, 1],
        group: "<img>",
        count: 1,
        ratio: 2.0,
        rest_ratio: 1.0,
        weakest: ("South", 0.5),
    }];
    let notes = Notes {
        conditions: &sentences,
        warnings: &sentences,
        method: &sentences,
        reading: &sentences,
    };
    let report = Report {
        bundles: Some((&bundles).into()),
        differences: Some(Comparison { by: "<img>", pairs: pairs[..].into() }),
        notes,
        ..Report::new(IMAGE, &baskets, &rules)
    };
    // The page's policy would hide a flaw in the escaping.
    let unguarded = |page: String| {
        assert!(page.contains("Content-Security-Policy\" content=\"default-src 'none'"));
        page.replace("Content-Security-Policy", "no-policy")
    };
    let is_inert = |browser: &mut Browser| {
        let traces =
            "[document.images.length, document.scripts.length, 'ran' in document.body.dataset]";
        browser.expect(traces, json!([0, 3, false]));
        assert_eq!(browser.requests().len(), 1);
    };

    let mut browser = Browser::new(DESK);
    browser.open(&unguarded(report.to_html()), "").expect("texts('.source')", [IMAGE]);
    for label in [IMAGE, SCRIPT] {
        browser.click(label).reload().expect("texts('h2')", [label]);
        is_inert(&mut browser);
    }
    browser.click("Rules").expect("column('rules', 0)", [IMAGE, SCRIPT]);
    is_inert(browser.click("What differs").click("Bundles").search("<img src=x>"));
    is_inert(browser.open(&unguarded(outcome_page(IMAGE)), "").click(IMAGE));
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn a_spreadsheet_takes_no_label_for_a_formula_a_number_or_a_date() {
    let guarded =
        ["=1+1", "+x", "-x", "@SUM(A1)", "＝1", "007", "1E5", "3/4", "MAR-1", "TRUE", "#N/A", "'t"];
    let plain = ["6 eggs", "tea", "say \"hi\", Zoë", "85123A"];
    let labels = [&guarded[..], &plain, &["a;=1+1"]].concat();
    let baskets = Transactions::from_labels([&labels]);
    let page = Report::new("", &baskets, &rules(&baskets, [])).to_html();

    let rows = Browser::new(DESK).open(&page, "#view=products").download();
    let wanted = guarded.map(|label| format!("'{label}")).into_iter().chain(plain.map(Into::into));
    for label in wanted.chain(["a;'=1+1".into()]) {
        assert!(rows.iter().any(|row| row[0] == label), "{label} in {rows:?}");
    }
}
