//! PFA and PMML, as far as they can be checked without a peer.

use cooccur_output::WriteError;
use serde_json::{Value, json};

use super::*;

fn pfa(rules: &Patterns) -> Value {
    text(rules, Format::Pfa).parse().unwrap()
}

#[test]
fn pfa_keeps_the_most_confident_rule_for_each_left_side() {
    let rules = rules_of(&[
        (&["milk", "bread"], &["butter"], [3, 4, 6]),
        (&["bread", "milk"], &["jam"], [2, 4, 2]),
        (&["beer"], &["nuts", "crisps"], [1, 2, 5]),
    ]);
    let expected = json!({
        "bread - milk": {"consequent": ["butter"], "confidence": 0.75},
        "beer": {"consequent": ["crisps", "nuts"], "confidence": 0.5},
    });
    assert_eq!(pfa(&rules)["cells"]["rules"]["init"], expected);
    assert_eq!(pfa(&rules_of(&[]))["cells"]["rules"]["init"], json!({}));
}

#[test]
fn no_label_imitates_the_pfa_delimiter() {
    let imitations: [[&[&str]; 2]; 3] = [
        [&["a", "b"], &["a - b"]],
        [&["! -", "b"], &["!", "- b"]],
        [&["a", "b - c"], &["a\u{1f}b - c"]],
    ];
    for sides in imitations {
        let document = pfa(&rules_of(&sides.map(|lhs| (lhs, &["z"][..], [1, 2, 3]))));
        assert_eq!(document["cells"]["rules"]["init"].as_object().unwrap().len(), 2, "{sides:?}");
    }
}

#[test]
fn pmml_lists_each_item_and_side_once() {
    let rules = rules_of(&[
        (&["<b> & \"c\"\n", "tea"], &["jam"], [2, 4, 5]),
        (&["jam"], &["tea", "<b> & \"c\"\n"], [2, 5, 4]),
    ]);
    let document = text(&rules, Format::Pmml);
    for expected in [
        r#"numberOfTransactions="10" minimumSupport="0.2" minimumConfidence="0.4""#,
        r#"numberOfItems="3" numberOfItemsets="2" numberOfRules="2""#,
        r#"<Item id="1" value="&lt;b&gt; &amp; &quot;c&quot;&#10;"/>"#,
        r#"<Itemset id="2" numberOfItems="1"><ItemRef itemRef="3"/></Itemset>"#,
        r#"id="2" antecedent="2" consequent="1" support="0.2" confidence="0.4" lift="1.0""#,
    ] {
        assert!(document.contains(expected), "{expected} is not in {document}");
    }
}

#[test]
fn a_label_that_a_model_cannot_hold_is_refused() {
    for (format, label) in [(Format::Pmml, "bell\u{7}"), (Format::Pfa, ""), (Format::Pfa, "@")] {
        let rules = rules_of(&[(&[label], &["jam"], [2, 4, 5])]);
        let view = View::new(rules.schema());
        let refused = write::patterns(&rules, &view, format, Vec::new(), &Control::new());
        assert!(matches!(refused, Err(WriteError::Label { .. })));
    }
}

#[test]
fn pmml_holds_no_undefined_number() {
    let rules = rules_of(&[
        (&["absent"], &["tea"], [0, 0, 6]),
        (&["tea"], &["absent"], [0, 6, 0]),
        (&["tea"], &["jam"], [3, 6, 4]),
    ]);
    let pmml = text(&rules, Format::Pmml);
    assert!(!pmml.contains("NaN") && pmml.contains(r#"numberOfRules="2""#), "{pmml}");
    assert_eq!([r#" confidence=""#, " lift="].map(|it| pmml.matches(it).count()), [2, 1]);
    assert_eq!(write::left_out_of_pmml(&rules), 1);
}
