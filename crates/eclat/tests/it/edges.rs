use cooccur_eclat::{Eclat, ParamError, Support, Target};
use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Transactions;

fn twins(items: usize) -> Transactions {
    let giant: Vec<String> = (0..items).map(|item| format!("part {item}")).collect();
    Transactions::from_labels([giant.clone(), giant, vec!["salt".into()]])
}

#[test]
fn an_explosion_is_counted_refused_or_summarised() {
    let (baskets, control) = (twins(40), Control::new());
    let eclat = |target| Eclat::new(Support::Count(2)).target(target).check().unwrap();
    assert_eq!(eclat(Target::Frequent).count(&baskets, &control), Ok((1 << 40) - 1));
    assert_eq!(eclat(Target::Frequent).count(&twins(300), &control), Ok(u128::MAX));
    let refused = eclat(Target::Frequent).collect(&baskets, &control);
    assert_eq!(refused, Err(Stopped::TooMany { limit: Control::DEFAULT_MAX_RESULTS }));
    for target in [Target::Closed, Target::Maximal] {
        assert_eq!(eclat(target).collect(&baskets, &control).unwrap().len(), 1);
    }
    let top = Eclat::new(Support::Top(5)).check().unwrap().collect(&baskets, &control).unwrap();
    assert!(top.iter().map(|itemset| itemset.count()).eq([2; 5]));
}

#[test]
fn the_limit_is_inclusive() {
    let eclat = Eclat::new(Support::Count(2)).check().unwrap();
    let run = |limit| eclat.collect(&twins(12), &Control::new().max_results(Some(limit)));
    assert_eq!(run(4095).unwrap().len(), 4095);
    assert_eq!(run(4094), Err(Stopped::TooMany { limit: 4094 }));
}

#[test]
fn a_cancelled_search_says_so() {
    let control = Control::new();
    control.cancel();
    for support in [Support::Count(1), Support::Top(3)] {
        let eclat = Eclat::new(support).check().unwrap();
        assert_eq!(eclat.collect(&twins(3), &control), Err(Stopped::Cancelled));
    }
}

#[test]
fn settings_out_of_range_are_refused() {
    for share in [0.0, -0.1, 10.0, f64::NAN] {
        assert!(matches!(Eclat::new(Support::Share(share)).check(), Err(ParamError::Share(_))));
    }
    let eclat = Eclat::new(Support::Count(1));
    let rules = |min_confidence| eclat.clone().target(Target::Rules { min_confidence, max_rhs: 1 });
    assert!(matches!(rules(f64::NAN).check(), Err(ParamError::Confidence(_))));
    assert_eq!(rules(0.5).max_len(Some(1)).check(), Err(ParamError::Lengths { min: 2, max: 1 }));
    assert_eq!(
        Eclat::new(Support::Top(1)).target(Target::Maximal).check(),
        Err(ParamError::TopMaximal)
    );
}
