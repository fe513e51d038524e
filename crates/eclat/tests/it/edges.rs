use cooccur_eclat::{Eclat, EclatError, Support};
use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Transactions;

use crate::oracle::Target;

fn twins(items: usize) -> Transactions {
    let giant: Vec<String> = (0..items).map(|item| format!("part {item}")).collect();
    Transactions::from_labels([giant.clone(), giant, vec!["salt".into()]])
}

#[test]
fn an_explosion_is_counted_refused_or_summarised() {
    let (baskets, control) = (twins(40), Control::new());
    let eclat = |target: Target| target.search(Support::Count(2)).check().unwrap();
    assert_eq!(eclat(Target::Frequent).count(&baskets, &control), Ok((1 << 40) - 1));
    assert_eq!(
        eclat(Target::Frequent).count(&twins(300), &control),
        Err(Stopped::TooMany { limit: u64::MAX })
    );
    let refused = eclat(Target::Frequent).mine(&baskets, &control);
    assert_eq!(refused, Err(Stopped::TooMany { limit: Control::DEFAULT_MAX_RESULTS }));
    for target in [Target::Closed, Target::Maximal] {
        assert_eq!(eclat(target).mine(&baskets, &control).unwrap().len(), 1);
    }
    let top = Eclat::new(Support::Top(5)).check().unwrap().mine(&baskets, &control).unwrap();
    assert!(top.iter().map(|itemset| itemset.count()).eq([2; 5]));
}

#[test]
fn the_limit_is_inclusive() {
    let eclat = Eclat::new(Support::Count(2)).check().unwrap();
    let run = |limit| eclat.mine(&twins(12), &Control::new().max_results(Some(limit)));
    assert_eq!(run(4095).unwrap().len(), 4095);
    assert_eq!(run(4094), Err(Stopped::TooMany { limit: 4094 }));
}

#[test]
fn a_cancelled_search_says_so() {
    let control = Control::new();
    control.cancel();
    for support in [Support::Count(1), Support::Top(3)] {
        let eclat = Eclat::new(support).check().unwrap();
        assert_eq!(eclat.mine(&twins(3), &control), Err(Stopped::Cancelled));
    }
}

#[test]
fn settings_out_of_range_are_refused() {
    for share in [0.0, -0.1, 10.0, f64::NAN] {
        assert!(matches!(Eclat::new(Support::Share(share)).check(), Err(EclatError::Share(_))));
    }
    let eclat = Eclat::new(Support::Count(1));
    let rules = |min_confidence| eclat.clone().rules().min_confidence(min_confidence);
    assert!(matches!(rules(f64::NAN).check(), Err(EclatError::Confidence(_))));
    assert_eq!(rules(0.5).max_len(Some(1)).check(), Err(EclatError::Lengths { min: 2, max: 1 }));
    assert_eq!(Target::Maximal.search(Support::Top(1)).check(), Err(EclatError::TopMaximal));
}

#[test]
fn settings_that_only_rules_have_need_rules() {
    let eclat = Eclat::new(Support::Count(1));
    assert_eq!(eclat.clone().min_confidence(0.5).check(), Err(EclatError::NeedsRules));
    assert_eq!(eclat.clone().max_rhs(2).check(), Err(EclatError::NeedsRules));
    assert_eq!(eclat.rules().closed().check(), Err(EclatError::Kinds));
}

#[test]
fn settings_are_stored_by_what_differs_from_the_defaults() {
    let stored = r#"{"support": {"share": 0.1}, "rules": true, "max_len": 3}"#;
    let eclat = Eclat::new(Support::Share(0.1)).rules().max_len(3);
    assert_eq!(serde_json::from_str::<Eclat>(stored).unwrap(), eclat);
    assert!(serde_json::from_str::<Eclat>(r#"{"rule": true}"#).is_err());
}
