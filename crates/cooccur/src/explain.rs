//! Why a result is empty, or too large.

use cooccur_eclat::{Eclat, Support};
use cooccur_patterns::{Control, Kind};
use cooccur_report::text::{counted, grouped, percent, significant};
use cooccur_transactions::{Dictionary, Transactions};

use crate::{Result, describe};

/// What one result of this kind is called.
pub fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Itemsets => "itemset",
        Kind::Rules => "rule",
    }
}

pub(crate) fn unknown_item(label: &str, dictionary: &Dictionary) -> String {
    let wanted = label.to_lowercase();
    let likeness = |known: &str| match known.to_lowercase() {
        known if known.contains(&wanted) => 0.9 + 0.1 * wanted.len() as f64 / known.len() as f64,
        known => strsim::jaro_winkler(&known, &wanted),
    };
    let rated = dictionary.labels().iter().map(|known| (likeness(known), known));
    let nearest = rated.min_by(|a, b| b.0.total_cmp(&a.0)).filter(|&(rating, _)| rating > 0.85);
    let hint = match nearest {
        _ if label.contains(',') => "; to name several items, repeat the option".into(),
        Some((_, known)) => format!("; did you mean {known:?}?"),
        None => String::new(),
    };
    format!("there is no item {label:?}{hint}")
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
) -> Result<String> {
    let pairs = Eclat::new(Support::Top(1)).min_len(2).max_len(Some(2));
    let pair = pairs.check().expect("valid settings").collect(baskets, control)?;
    let pair = pair.iter().next().map_or(0, |pair| pair.count());
    let item = baskets.item_counts().first().copied().unwrap_or(0);
    let frequency = |count: u32| {
        let support = f64::from(count) / baskets.len().max(1) as f64;
        format!("{} (support {})", counted(count, "basket"), significant(support, 3))
    };
    let needed = counted(min_count, "basket");
    let remedy = match if min_len > 1 { pair } else { item } {
        0 => "No basket holds enough items; see `cooccur describe` for how the file is read",
        best if best < min_count => "Lower the minimum, or ask for the most frequent with --top",
        _ => "Loosen the conditions on confidence, length, items or measures, or lower the minimum",
    };
    Ok(format!(
        "no {} that meets the conditions is in at least {needed}. The most frequent item is in \
         {}, and the most frequent pair in {}. {remedy}",
        noun(kind),
        frequency(item),
        frequency(pair),
    ))
}

/// The likely cause of too many results, and what helps. It takes `min_count` baskets to make
/// a result, and `stricter` names the miner's own ways to ask for less.
pub(crate) fn too_many(baskets: &Transactions, min_count: u32, stricter: &str) -> String {
    let crate::Description { sizes, outliers, .. } = describe(baskets, usize::MAX);
    let least_common = baskets.len().div_ceil(2) as u32;
    let common = baskets.item_counts().partition_point(|&count| count >= least_common);
    let (cause, cap) = match outliers.largest.as_slice() {
        _ if common >= 10 => {
            let cause =
                format!("{common} items are each in {} of the baskets or more", percent(0.5));
            (cause, "--exclude ITEM, --max-basket-size N".into())
        }
        giants @ [largest, ..] if giants.len() >= min_count as usize => {
            let range = match giants[giants.len() - 1].size {
                least if least == largest.size => grouped(least),
                least => format!("{} to {}", grouped(least), grouped(largest.size)),
            };
            let cause = format!(
                "{} of {range} items, where the median basket has {}: any choice from the items \
                 that they share is a result",
                counted(giants.len(), "basket"),
                sizes.median,
            );
            (cause, format!("--max-basket-size {}", outliers.above))
        }
        _ => {
            let cause = format!("the threshold is low for baskets of up to {} items", sizes.max);
            (cause, "--max-basket-size N".into())
        }
    };
    format!("Likely cause: {cause}. What helps: {cap}, --max-len N, {stricter}.")
}
