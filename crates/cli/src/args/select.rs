//! The options that narrow results.

use anyhow::{Context, Result};
use clap::Args;
use cooccur::{Column, Labels, Selection, Sort, Threshold};

#[derive(Args, Debug)]
#[command(next_help_heading = "Narrowing")]
pub(crate) struct SelectArgs {
    /// The fewest baskets that hold all items of a result
    #[arg(long, value_name = "N")]
    min_count: Option<u32>,
    /// The same as a share of all baskets, such as 0.01
    #[arg(long, value_name = "F")]
    min_support: Option<f64>,
    /// The least confidence of a rule
    #[arg(long, value_name = "C")]
    min_confidence: Option<f64>,
    /// The least lift of a rule
    #[arg(long, value_name = "L")]
    min_lift: Option<f64>,
    /// A lower bound on any column, such as phi=0.2; can be repeated
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = bound)]
    min: Vec<(Column, f64)>,
    /// An upper bound on any column, such as fisher_p=0.001; can be repeated
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = bound)]
    max: Vec<(Column, f64)>,
    /// The fewest items in a result, both sides of a rule together
    #[arg(long, value_name = "N")]
    min_len: Option<usize>,
    /// The most items in a result
    #[arg(long, value_name = "N")]
    max_len: Option<usize>,
    /// Drop a rule if one with a part of its left side is at least as confident
    #[arg(long)]
    drop_redundant: bool,
    /// Of the rules with the same items, keep the most confident
    #[arg(long)]
    one_per_itemset: bool,
    /// Sort by a column, the strongest first
    #[arg(long, value_name = "COLUMN")]
    sort: Option<Column>,
    /// Sort the other way
    #[arg(long, requires = "sort")]
    reverse: bool,
    /// Keep only the first K results
    #[arg(long, value_name = "K")]
    top: Option<usize>,
    #[command(flatten)]
    items: ItemArgs,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Choosing items (repeat an option to name several)")]
struct ItemArgs {
    /// A result holds all of these items
    #[arg(long, value_name = "ITEM")]
    with: Vec<String>,
    /// ... at least one of these
    #[arg(long, value_name = "ITEM")]
    with_any: Vec<String>,
    /// ... nothing but these
    #[arg(long, value_name = "ITEM")]
    only: Vec<String>,
    /// ... none of these
    #[arg(long, value_name = "ITEM")]
    without: Vec<String>,
    /// The left side of a rule holds all of these items
    #[arg(long, value_name = "ITEM")]
    lhs: Vec<String>,
    /// ... at least one of these
    #[arg(long, value_name = "ITEM")]
    lhs_any: Vec<String>,
    /// ... nothing but these
    #[arg(long, value_name = "ITEM")]
    lhs_only: Vec<String>,
    /// ... none of these
    #[arg(long, value_name = "ITEM")]
    lhs_without: Vec<String>,
    /// The right side of a rule holds all of these items
    #[arg(long, value_name = "ITEM")]
    rhs: Vec<String>,
    /// ... at least one of these
    #[arg(long, value_name = "ITEM")]
    rhs_any: Vec<String>,
    /// ... nothing but these
    #[arg(long, value_name = "ITEM")]
    rhs_only: Vec<String>,
    /// ... none of these
    #[arg(long, value_name = "ITEM")]
    rhs_without: Vec<String>,
}

fn bound(text: &str) -> Result<(Column, f64)> {
    let (column, value) = text.split_once('=').context("write it as in lift=2")?;
    Ok((column.parse()?, value.trim().parse().context("the value must be a number")?))
}

impl From<SelectArgs> for Selection {
    fn from(args: SelectArgs) -> Self {
        let lower = args.min_lift.map(|lift| (Column::LIFT, lift)).into_iter().chain(args.min);
        let lower = lower.map(|(column, min)| Threshold::at_least(column, min));
        let upper = args.max.into_iter().map(|(column, max)| Threshold::at_most(column, max));
        let (labels, named) = (|all, any, only, none| Labels { all, any, only, none }, args.items);
        Self {
            min_count: args.min_count,
            min_support: args.min_support,
            min_confidence: args.min_confidence,
            min_len: args.min_len,
            max_len: args.max_len,
            items: labels(named.with, named.with_any, named.only, named.without),
            lhs: labels(named.lhs, named.lhs_any, named.lhs_only, named.lhs_without),
            rhs: labels(named.rhs, named.rhs_any, named.rhs_only, named.rhs_without),
            thresholds: lower.chain(upper).collect(),
            drop_redundant: args.drop_redundant,
            one_per_itemset: args.one_per_itemset,
            sort: args.sort.map(Sort::by).map(|by| if args.reverse { by.reversed() } else { by }),
            top: args.top,
        }
    }
}
