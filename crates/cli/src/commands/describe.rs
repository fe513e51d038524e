//! `describe`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use cooccur::read::Source;
use cooccur::text::{counted, grouped, percent, printable};
use cooccur::{Description, Sizes};

use crate::args::ReadArgs;
use crate::destination::Destination;
use crate::facts::{Facts, pair};
use crate::session::Session;
use crate::table;

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur describe orders.csv
  cooccur describe sales.csv --basket-col invoice --item-col product --exclude POSTAGE
  cooccur describe retail.dat --top 100 --to json")]
pub(crate) struct DescribeArgs {
    /// The baskets, or - for standard input
    file: PathBuf,
    /// The most items, and the most outliers, to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    #[command(flatten)]
    read: ReadArgs,
}

impl DescribeArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let inputs = [Source::new(self.file)];
        let mut destination = Destination::open(session, &inputs)?;
        destination.check_sheet("a description")?;
        let baskets = &session.load(&inputs[0], self.read)?.transactions;
        destination.facts(&cooccur::describe(baskets, self.top))?;
        destination.commit()
    }
}

fn quantiles(sizes: &Sizes) -> [(&'static str, usize); 6] {
    [
        ("min", sizes.min),
        ("25%", sizes.lower_quartile),
        ("median", sizes.median),
        ("75%", sizes.upper_quartile),
        ("99%", sizes.percentile_99),
        ("max", sizes.max),
    ]
}

impl Facts for Description {
    fn text(&self) -> String {
        let quantiles = quantiles(&self.sizes).map(|(name, size)| format!("{name} {size}"));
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
            &table::layout(&[("item", false), ("baskets", true), ("share", true)], items, false);
        if !outliers.largest.is_empty() {
            let rows = (outliers.largest.iter())
                .map(|outlier| vec![printable(&outlier.basket).into(), grouped(outlier.size)]);
            text += "\n";
            text += &table::layout(&[("outlier", false), ("items", true)], rows, false);
        }
        text
    }

    fn pairs(&self) -> Vec<(String, String)> {
        let mut pairs = vec![
            pair("baskets", self.baskets),
            pair("items", self.items),
            pair("incidences", self.incidences),
            pair("density", self.density),
            pair("items seen once", self.items_seen_once),
            pair("size mean", self.sizes.mean),
        ];
        pairs.extend(quantiles(&self.sizes).map(|(name, size)| pair(format!("size {name}"), size)));
        pairs.push(pair("outliers", self.outliers.count));
        let (items, outliers) = (self.top_items.iter(), self.outliers.largest.iter());
        pairs.extend(items.map(|top| pair(format!("count of {}", top.item), top.count)));
        pairs.extend(outliers.map(|it| pair(format!("size of basket {}", it.basket), it.size)));
        pairs
    }
}
