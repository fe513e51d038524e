//! `bundles`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use cooccur::Transactions;
use cooccur::bundles::{
    self, BasketSheet, BundleSelection, BundleSheet, Bundles, FindBundles, MemberSheet, Readable,
};
use cooccur::message::{counted, grouped, message, setting};
use cooccur::read::Source;

use crate::args::{BasketArgs, Style, usage};
use crate::destination::Destination;
use crate::session::Session;

/// The bundles that a terminal shows unasked. More would scroll the most important out of sight.
const SHOWN: usize = 20;

#[derive(Args, Debug)]
#[command(after_help = "\
A bundle is a set of items that are bought together, usually in part. The most important come
first. FILE can also be bundles that were saved.

Examples:
  cooccur bundles orders.csv
  cooccur bundles orders.csv --check -o bundles.csv
  cooccur bundles orders.csv --with butter --members
  cooccur bundles bundles.csv --on next-month.csv")]
pub(crate) struct BundlesArgs {
    /// Measure the saved bundles in FILE on these baskets
    #[arg(long, value_name = "BASKETS")]
    on: Option<PathBuf>,
    #[command(flatten)]
    rows: RowArgs,
    #[command(flatten)]
    settings: FindBundles,
    #[command(flatten)]
    baskets: BasketArgs,
}

/// What a row is, if not a bundle.
#[derive(Args, Clone, Copy, Debug)]
pub(super) struct RowArgs {
    /// Give one row for each item of each bundle, with its share of the bundle's baskets
    #[arg(long, conflicts_with = "list_baskets")]
    pub members: bool,
    /// Give one row for each basket that holds two or more items of a bundle, with the basket's id
    #[arg(long)]
    pub list_baskets: bool,
}

impl BundlesArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let Self { on, rows, settings, baskets } = self;
        settings.check()?;
        let baskets = baskets.chosen_by(&settings.selection.items());
        let inputs = baskets.inputs(on.as_deref())?;
        let mut destination = Destination::for_sheet(session, &inputs, "a list of bundles")?;

        let source = Source::several(&baskets.files);
        if on.is_some() || bundles::is_saved(&source) {
            if settings.check {
                return Err(usage(message!(
                    "{} is for a search, and these bundles are saved",
                    setting("check")
                )));
            }
            let measured = session.load_on(on, baskets.read)?;
            return rows.of_saved(&source, measured, &settings.selection, destination, session);
        }
        let baskets = &session.load(baskets)?.transactions;
        let found = settings.run(baskets, &session.context)?;
        rows.write(&found, Some(baskets), &settings.selection, &mut destination, session)?;
        destination.conclude(found.chance.as_ref(), (!found.is_empty()).then(|| found.summary()))
    }
}

impl RowArgs {
    /// Narrows and writes the bundles in `source`, with what [`Session::load_on`] gave.
    pub(super) fn of_saved(
        self,
        source: &Source,
        (baskets, encoding): (Option<&Transactions>, Option<String>),
        selection: &BundleSelection,
        mut destination: Destination<'_>,
        session: &Session,
    ) -> Result<()> {
        let saved = bundles::load(source, encoding.as_deref(), baskets, &session.context)?;
        let (kept, _) = selection.apply(&saved, &session.context)?;
        self.write(&kept, baskets, selection, &mut destination, session)?;
        let summary = message!("Kept {}", counted(kept.len(), "bundle"));
        destination.conclude(None, (!kept.is_empty()).then_some(summary))
    }

    fn write(
        self,
        bundles: &Bundles,
        baskets: Option<&Transactions>,
        selection: &BundleSelection,
        destination: &mut Destination<'_>,
        session: &Session,
    ) -> Result<()> {
        match (baskets, destination.style) {
            _ if self.members => destination.listing(&MemberSheet::new(bundles)?),
            (Some(baskets), _) if self.list_baskets => {
                destination.listing(&BasketSheet::new(bundles, baskets, &session.context)?)
            }
            (None, _) if self.list_baskets => Err(usage(message!(
                "{} needs {}",
                setting("list_baskets"),
                setting("on").placeholder("BASKETS")
            ))),
            (_, Style::File(_)) => destination.listing(&BundleSheet::new(bundles)),
            _ if bundles.len() <= SHOWN
                || selection.top.is_some()
                || session.global.to.is_some() =>
            {
                destination.text(&Readable(bundles).to_string())
            }
            _ => {
                let (first, more) = (bundles.select(0..SHOWN), grouped(bundles.len() - SHOWN));
                let rest =
                    format!("And {more} more. --top K shows more of them, and --to table all.");
                destination.text(&format!("{}\n{rest}\n", Readable(&first)))
            }
        }
    }
}
