//! A first look at baskets.

use std::cmp::Reverse;
use std::fmt;

use cooccur_message::{counted, grouped, percent, printable};
use cooccur_output::{Record, aligned};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

/// The settings of [`describe()`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DescribeSettings {
    /// The most items, and the most outliers, to list.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().top))]
    pub top: usize,
}

impl Default for DescribeSettings {
    fn default() -> Self {
        Self { top: 10 }
    }
}

/// Counts, top items, basket sizes and outliers.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Description {
    /// The number of baskets, empty ones included.
    pub baskets: usize,
    /// The number of distinct items.
    pub items: usize,
    /// The sum of the baskets' sizes.
    pub incidences: usize,
    /// The share of all pairs of a basket and an item in which the basket holds the item.
    pub density: f64,
    /// The number of items that are in one basket only.
    pub items_seen_once: usize,
    /// The most frequent items.
    pub top_items: Vec<ItemCount>,
    /// The sizes of the baskets.
    pub sizes: SizeSummary,
    /// The baskets that are far larger than most.
    pub outliers: Outliers,
}

/// An item and how often it occurs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ItemCount {
    /// Its label.
    pub item: String,
    /// Its label, if the items have names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The number of baskets that hold it.
    pub count: u32,
    /// Their share of all baskets.
    pub support: f64,
}

/// The numbers of distinct items in the baskets. Each quantile is the size of some basket.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[expect(missing_docs, reason = "the usual summary of a distribution")]
pub struct SizeSummary {
    pub min: usize,
    pub lower_quartile: usize,
    pub median: usize,
    pub upper_quartile: usize,
    pub percentile_99: usize,
    pub max: usize,
    pub mean: f64,
    /// For each size from 0 to the largest, the number of baskets.
    pub counts: Vec<u32>,
}

/// The baskets with more than ten times the median size, and more than 20 items.
///
/// They are often wholesale orders or stock-takings, and a few of them can multiply the number
/// of frequent itemsets.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outliers {
    /// The largest size that is no outlier.
    pub above: usize,
    /// The number of outliers.
    pub count: usize,
    /// The largest of them.
    pub largest: Vec<BasketSize>,
}

/// A basket and its size.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BasketSize {
    /// Its id, or its position from 1.
    pub basket: String,
    /// The number of its distinct items.
    pub size: usize,
}

/// Describes baskets, listing at most `top` items and as many outliers.
///
/// ```
/// let baskets = cooccur::Transactions::from_labels([vec!["tea", "milk"], vec!["tea"]]);
/// let description = cooccur::describe(&baskets, 10);
/// assert_eq!((description.items, description.incidences), (2, 3));
/// assert_eq!(description.top_items[0].item, "tea");
/// ```
pub fn describe(baskets: &Transactions, top: usize) -> Description {
    let (counts, dictionary) = (baskets.item_counts(), baskets.dictionary());
    let item = |(item, &count): (u32, &u32)| ItemCount {
        item: dictionary.shown(item).into(),
        id: dictionary.has_names().then(|| dictionary.label(item).into()),
        count,
        support: f64::from(count) / baskets.len() as f64,
    };
    let sizes = SizeSummary::of(baskets);
    Description {
        baskets: baskets.len(),
        items: counts.len(),
        incidences: baskets.incidences(),
        density: sizes.mean / counts.len().max(1) as f64,
        items_seen_once: counts.len() - counts.partition_point(|&count| count > 1),
        top_items: (0..).zip(counts).take(top).map(item).collect(),
        outliers: Outliers::of(baskets, sizes.median, top),
        sizes,
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quantiles = self.sizes.quantiles().map(|(name, size)| format!("{name} {size}"));
        let outliers = &self.outliers;
        let mut text = format!(
            "Baskets      {}\n\
             Items        {} ({} in one basket only)\n\
             Incidences   {} (density {})\n\
             Basket size  mean {:.2}, {}\n\
             Outliers     {} with more than {} items\n\n",
            grouped(self.baskets),
            grouped(self.items),
            grouped(self.items_seen_once),
            grouped(self.incidences),
            percent(self.density),
            self.sizes.mean,
            quantiles.join(", "),
            counted(outliers.count, "basket"),
            outliers.above,
        );
        let items = self
            .top_items
            .iter()
            .map(|top| vec![printable(&top.item).into(), grouped(top.count), percent(top.support)]);
        text +=
            &aligned::layout(&[("item", false), ("baskets", true), ("share", true)], items, false);
        if !outliers.largest.is_empty() {
            let rows = (outliers.largest.iter())
                .map(|outlier| vec![printable(&outlier.basket).into(), grouped(outlier.size)]);
            text += "\n";
            text += &aligned::layout(&[("outlier", false), ("items", true)], rows, false);
        }
        f.write_str(&text)
    }
}

impl Record for Description {
    fn pairs(&self) -> Vec<(String, f64)> {
        let totals = [
            ("baskets", self.baskets as f64),
            ("items", self.items as f64),
            ("incidences", self.incidences as f64),
            ("density", self.density),
            ("items seen once", self.items_seen_once as f64),
            ("size mean", self.sizes.mean),
        ];
        let mut pairs = Vec::from(totals.map(|(name, value)| (name.to_owned(), value)));
        pairs.extend(self.sizes.quantiles().map(|(name, it)| (format!("size {name}"), it as f64)));
        pairs.push(("outliers".into(), self.outliers.count as f64));
        let (items, outliers) = (self.top_items.iter(), self.outliers.largest.iter());
        pairs.extend(items.map(|top| (format!("count of {}", top.item), top.count.into())));
        pairs.extend(outliers.map(|it| (format!("size of basket {}", it.basket), it.size as f64)));
        pairs
    }
}

impl SizeSummary {
    fn quantiles(&self) -> [(&'static str, usize); 6] {
        [
            ("min", self.min),
            ("25%", self.lower_quartile),
            ("median", self.median),
            ("75%", self.upper_quartile),
            ("99%", self.percentile_99),
            ("max", self.max),
        ]
    }

    fn of(baskets: &Transactions) -> Self {
        let counts = baskets.size_counts();
        let quantile = |percent: usize| {
            let (rank, mut reached) = ((baskets.len() * percent).div_ceil(100).max(1), 0);
            let reaches_rank = |&baskets: &u32| {
                reached += baskets as usize;
                reached >= rank
            };
            counts.iter().position(reaches_rank).unwrap_or(0)
        };
        Self {
            min: quantile(0),
            lower_quartile: quantile(25),
            median: quantile(50),
            upper_quartile: quantile(75),
            percentile_99: quantile(99),
            max: quantile(100),
            mean: baskets.incidences() as f64 / baskets.len().max(1) as f64,
            counts,
        }
    }
}

impl Outliers {
    fn of(baskets: &Transactions, median: usize, top: usize) -> Self {
        let above = (10 * median).max(20);
        let sizes = baskets.rows().iter().map(<[_]>::len).enumerate();
        let mut all: Vec<(usize, usize)> = sizes.filter(|&(_, size)| size > above).collect();
        all.sort_by_key(|&(_, size)| Reverse(size));
        let named = |&(row, size): &_| BasketSize { basket: baskets.id(row).into(), size };
        Self { above, count: all.len(), largest: all.iter().take(top).map(named).collect() }
    }
}
