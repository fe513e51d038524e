//! What `related` says beside its lists.

use cooccur_message::{Message, counted, grouped, message, percent, setting};
use cooccur_transactions::Transactions;

use super::{Answer, HitRates, LARGEST_BASKET, Related, Suggestions};
use crate::Context;

/// In fewer trials, a hit rate can be off by five points.
const FEW_TRIALS: u32 = 400;

pub(super) fn add(answer: &Answer<'_>, sales: &Transactions, context: &Context) {
    let giants = sales.rows().iter().filter(|basket| basket.len() > LARGEST_BASKET).count();
    let left_out =
        format!("{} of over {} items", counted(giants, "basket"), grouped(LARGEST_BASKET));
    match giants {
        0 => {}
        _ if giants > sales.len() / 100 => {
            context.warn(format!("nothing is learnt from {left_out}"));
        }
        _ => context.inform(format!("Learnt nothing from {left_out}")),
    }
    match answer {
        Answer::Items(found) => on_items(found, sales, context),
        Answer::Baskets(found, baskets) => on_baskets(found, baskets, sales, context),
        Answer::HitRates(tried) => on_trials(tried, sales, context),
    }
}

pub(super) fn too_few(sales: &Transactions) -> Message {
    let reason = message!(
        "there is too little to evaluate on: a fifth of the {}s is held out, and both they and the rest need a basket of two or more items",
        buyer(sales)
    );
    match sales.facts().customers {
        Some(_) => reason
            .remedy(message!("hold out baskets, with {}", setting("no_customer").switch(true))),
        None => reason,
    }
}

/// What is held out, and what a pair needs two of.
fn buyer(sales: &Transactions) -> &'static str {
    if sales.facts().customers.is_some() { "customer" } else { "basket" }
}

fn on_items(found: &Related, sales: &Transactions, context: &Context) {
    let lists = found.all().chunk_by(|a, b| a.item == b.item);
    let with_evidence = lists.filter(|list| list.iter().any(|it| !it.fallback)).count();
    match with_evidence {
        _ if found.all().is_empty() => context.warn(nothing_to_list(sales)),
        0 => context.warn(format!(
            "every list is only best-sellers: no pair is bought by two {}s, and more than usually",
            buyer(sales)
        )),
        _ => context.inform(coverage(with_evidence, sales.dictionary().len(), "item")),
    }
}

fn on_baskets(
    found: &Suggestions,
    baskets: &Transactions,
    sales: &Transactions,
    context: &Context,
) {
    let labels = baskets.dictionary().labels();
    let unknown = labels.iter().filter(|label| sales.dictionary().item(label).is_none()).count();
    if unknown > 0 && unknown == labels.len() {
        context
            .warn("the sales have no item of these baskets; check that both spell the items alike");
    } else if unknown > 0 {
        context.inform(format!("Ignored {} that the sales lack", counted(unknown, "item")));
    }
    let lists = found.all().chunk_by(|a, b| a.basket == b.basket);
    let with_evidence = lists.filter(|list| list.iter().any(|it| !it.fallback)).count();
    match found.all() {
        [] => context.warn(nothing_to_list(sales)),
        _ => context.inform(coverage(with_evidence, baskets.len(), "basket")),
    }
}

fn nothing_to_list(sales: &Transactions) -> Message {
    match &sales.facts().across {
        Some(_) => message!("nothing to list: {} leaves no other item", setting("across")),
        None => "nothing to list: the sales have no other item".into(),
    }
}

fn coverage(with_evidence: usize, all: usize, noun: &str) -> String {
    let found =
        format!("Found related items for {} of {}", grouped(with_evidence), counted(all, noun));
    if with_evidence < all { found + "; the rest get best-sellers" } else { found }
}

fn on_trials(tried: &HitRates, sales: &Transactions, context: &Context) {
    let trials = f64::from(tried.trials);
    let variances = tried.outcomes.iter().map(|it| it.hit_rate * (1.0 - it.hit_rate) / trials);
    context.inform(format!(
        "Learnt from {}, and hid an item in {}{}. The hit rates are good to about ±{}",
        counted(tried.learnt_from, "basket"),
        counted(
            tried.trials,
            if sales.facts().customers.is_some() { "basket" } else { "other basket" }
        ),
        if sales.facts().customers.is_some() { " of other customers" } else { "" },
        percent(2.0 * variances.fold(1.0 / (trials * trials), f64::max).sqrt().min(0.5)),
    ));
    if tried.trials < FEW_TRIALS {
        context.warn("so few trials cannot tell one method from another");
    }
    if sales.facts().across.is_some() {
        context.warn(message!("the evaluation takes no notice of {}", setting("across")));
    }
}
