//! Why a result is empty, or too large.

use cooccur_eclat::{Eclat, Support};
use cooccur_message::{
    Message, Setting, counted, grouped, job, listed, message, percent, setting, significant,
};
use cooccur_patterns::{Control, Kind};
use cooccur_transactions::Transactions;

use crate::{Context, Result, describe};

/// What one result of this kind is called.
pub fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Itemsets => "itemset",
        Kind::Rules => "rule",
    }
}

/// The refusal of a setting that only a search for rules can use.
pub(crate) fn needs_rules(name: &str) -> Message {
    message!("{} applies to rules, not itemsets", setting(name))
        .remedy(message!("add {}", setting("rules").switch(true)))
}

/// Notes that so many `baskets` were no evidence.
pub(crate) fn set_aside(baskets: usize, context: &Context) {
    if baskets > 0 {
        let baskets = counted(baskets, "basket");
        context
            .inform(format_args!("Left {baskets} out of the tests, as far larger than all others"));
    }
}

pub(crate) fn none_passes(offered: usize, kind: Kind) -> String {
    let noun = noun(kind);
    match offered {
        0 => format!("there is no {noun} to choose from"),
        _ => format!("out of {}, none meets the conditions; loosen them", counted(offered, noun)),
    }
}

/// Why Eclat finds nothing of at least `min_len` items that is in `min_count` baskets.
pub(crate) fn nothing_frequent(
    baskets: &Transactions,
    kind: Kind,
    (min_count, min_len): (u32, usize),
    control: &Control,
) -> Result<Message> {
    let pairs = Eclat::new(Support::Top(1)).min_len(2).max_len(Some(2));
    let pair = pairs.check().expect("valid settings").mine(baskets, control)?;
    let pair = pair.iter().next().map_or(0, |pair| pair.count());
    let item = baskets.item_counts().first().copied().unwrap_or(0);
    let frequency = |count: u32| {
        let support = f64::from(count) / baskets.len().max(1) as f64;
        format!("{} (support {})", counted(count, "basket"), significant(support, 3))
    };
    let needed = counted(min_count, "basket");
    let remedy = match if min_len > 1 { pair } else { item } {
        0 => message!(
            "No basket holds enough items; see {} for how the file is read",
            job("describe")
        ),
        best if best < min_count => {
            message!("Lower the minimum, or ask for the most frequent with {}", setting("top"))
        }
        _ => "Loosen the conditions on confidence, length, items or measures, or lower the minimum"
            .into(),
    };
    Ok(message!(
        "no {} that meets the conditions is in at least {}. The most frequent item is in {}, and \
         the most frequent pair in {}. {}",
        noun(kind),
        needed,
        frequency(item),
        frequency(pair),
        remedy,
    ))
}

/// The likely cause of too many results, and what helps. It takes `min_count` baskets to make
/// a result, and `stricter` names the miner's own ways to ask for less.
pub(crate) fn too_many(baskets: &Transactions, min_count: u32, stricter: Vec<Message>) -> Message {
    let crate::Description { sizes, outliers, .. } = describe(baskets, usize::MAX);
    let least_common = baskets.len().div_ceil(2) as u32;
    let common = baskets.item_counts().partition_point(|&count| count >= least_common);
    let cap = |size: Setting| message!("{}", size.unless_given("a lower limit on a basket's size"));
    let any_size = setting("max_basket_size").placeholder("N");
    let (cause, remedy) = match outliers.largest.as_slice() {
        _ if common >= 10 => {
            let cause =
                format!("{common} items are each in {} of the baskets or more", percent(0.5));
            let exclude = setting("exclude").placeholder("ITEM");
            (cause, message!("{}, {}", exclude.unless_given("excluding more items"), cap(any_size)))
        }
        giants @ [largest, ..] if giants.len() >= min_count as usize => {
            let range = match giants[giants.len() - 1].size {
                least if least == largest.size => grouped(least),
                least => format!("{} to {}", grouped(least), grouped(largest.size)),
            };
            let cause = format!(
                "{} of {range} items ({}), where the median basket has {}: any choice from the \
                 items that they share is a result",
                counted(giants.len(), "basket"),
                listed(&Vec::from_iter(giants.iter().map(|it| &it.basket)), 3),
                sizes.median,
            );
            (cause, cap(any_size.number(outliers.above)))
        }
        _ => {
            let cause = format!("the threshold is low for baskets of up to {} items", sizes.max);
            (cause, cap(any_size))
        }
    };
    let remedies = stricter.into_iter().fold(remedy, |all, next| message!("{}, {}", all, next));
    message!("Likely cause: {}. What helps: {}.", cause, remedies)
}

/// The refusal of a setting that names the column `value`, where no money is known.
pub(crate) fn needs_money() -> Message {
    let [value, price] = ["value_col", "price_col"].map(setting);
    message!("`value` needs the money of each line").remedy(message!(
        "name its column with {}, or that of the unit price with {}",
        value,
        price
    ))
}
