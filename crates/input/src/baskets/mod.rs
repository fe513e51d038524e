//! The last stage for baskets: from clean rows to [`Transactions`] with their facts.

mod facts;
mod groups;
mod ledger;
mod lists;
mod long;
mod periods;
mod plan;
mod tidy;
mod wide;

use cooccur_message::Message;
use cooccur_patterns::Control;
use cooccur_transactions::Transactions;

pub use self::lists::baskets_from_rows;
use self::plan::Plan;
use crate::clean::{Sample, Top};
use crate::error::Fault;
use crate::products::{self, Products, Sold};
use crate::reading::{Given, Readings, Trial};
use crate::stream::Stream;
use crate::{Dropped, Layout, Loaded, Problem, ReadError, ReadOptions, Source, Summary};

/// Reads the baskets of `source`, on all threads of the current rayon pool.
///
/// What `options` leave open is worked out from the first rows. If those can be read in several
/// ways, the error is [`Problem::Ambiguous`] and lists the readings, the likeliest first.
///
/// ```
/// use cooccur_input::{Control, Layout, ReadOptions, Source};
///
/// let source = Source::memory("sales.csv", "Order;Item;Qty\n7;tea;1\n8;tea;2\n7;jam;0,5\n");
/// let loaded = cooccur_input::baskets(&source, &ReadOptions::default(), &Control::new())?;
/// assert_eq!((loaded.summary.layout, loaded.transactions.len()), (Layout::Long, 2));
/// # Ok::<(), cooccur_input::ReadError>(())
/// ```
pub fn baskets(
    source: &Source,
    options: &ReadOptions,
    control: &Control,
) -> Result<Loaded, ReadError> {
    let products = Products::read(options, control)?;
    let load = || {
        let options = &products.leave(options);
        let stream = Stream::open(source, &options.file, &Given::hints(options).names)?;
        let top = Top::of(&stream.first);
        let trial = |options: &ReadOptions| {
            // Conditions may leave nothing of the first rows, and are no part of a reading.
            let mut options =
                ReadOptions { exclude: Vec::new(), max_basket_size: None, ..options.clone() };
            options
                .file
                .r#where
                .retain(|condition| condition.contains("!=") && !condition.contains(':'));
            options.within.retain(|column| !column.contains(':'));
            options.by.take_if(|column| column.contains(':'));
            (options.product_col, options.across) = (None, None);
            let stream = Stream::of(top.input());
            read(stream, &top, source, &options, &Products::default(), None, control).ok()
        };
        read(stream, &top, source, options, &products, Some(&trial), control)
    };
    load().map_err(|fault| fault.in_file(source))
}

/// Baskets as a layout's rows made them.
struct Built {
    /// Their strata are all the facts of the plan, in its order.
    transactions: Transactions,
    sold: Sold,
    dropped: Dropped,
    notices: Vec<Message>,
    /// Why the reading was no safe one after all.
    doubt: Option<Message>,
}

fn read(
    stream: Stream,
    top: &Top,
    source: &Source,
    options: &ReadOptions,
    products: &Products,
    trial: Option<Trial>,
    control: &Control,
) -> Result<Loaded, Fault> {
    let sample = Sample::new(top, &options.file, &Given::hints(options))?;
    let mut finder = sample.finder();
    products.check(options, Some(&finder))?;
    let (mut given, mut filters) =
        (Given::new(&mut finder, options), sample.filters(&mut finder, &options.file)?);
    finder.finish()?;
    given.check(options)?;
    let dated = given.strata.iter_mut().chain(&mut given.groups);
    let dated = dated.chain(filters.iter_mut().map(|filter| &mut filter.field));
    sample.settle_dates(dated, source, &options.file, control)?;

    let readings = Readings::new(&sample, options, &given);
    let mut reading = readings.choose(trial)?;
    if reading.layout == Layout::Long && given.items.is_empty() {
        // Beside a product table, the code of an item goes before its name.
        let codes = products.shared_codes(&sample).filter(|it| !reading.key.contains(it));
        reading.items[0] = codes.filter(|&it| !given.takes(it)).unwrap_or(reading.items[0]);
    }
    let plan = Plan::new(&sample, &readings, reading, &given, filters, options)?;
    let built = match plan.reading.layout {
        Layout::Long => long::build(stream, &plan, control)?,
        _ => wide::build(stream, &plan, control)?,
    };
    if let Some((doubt, trial)) = built.doubt.zip(trial) {
        return Err(readings.reconsider(&plan.reading, doubt, trial).into());
    }
    let mut summary = plan.summary(&source.to_string(), &sample);
    summary.dropped += built.dropped;
    summary.notices = readings.notices(&plan.reading).into_iter().chain(built.notices).collect();
    let transactions = facts::sort_out(built.transactions, &plan, &mut summary.dropped)?;
    summary.group_strata_column =
        transactions.facts().group_strata.as_ref().map(|it| it.name().to_owned());
    Ok(finish(transactions, summary, options, products, &built.sold)?)
}

/// Tidies baskets of any origin, describes their items, and completes their summary.
fn finish(
    transactions: Transactions,
    mut summary: Summary,
    options: &ReadOptions,
    products: &Products,
    sold: &Sold,
) -> Result<Loaded, Problem> {
    let mut transactions = tidy::join_spellings(transactions, &mut summary.dropped);
    if transactions.incidences() > 0 {
        transactions = products.describe(transactions, sold, &mut summary)?;
    }
    transactions = tidy::filter(transactions, options, &mut summary);
    let Summary { layout, level_column, dropped, notices, .. } = &mut summary;
    if transactions.incidences() == 0 {
        return Err(Problem::NoBaskets(Box::new(*dropped)));
    }
    if let Some(level) = level_column {
        transactions = products::raise(&transactions, level, notices);
    }
    notices.extend(products::check_across(&transactions)?);
    notices.extend(tidy::doubts(&transactions, *layout, dropped));
    summary.conditions.clone_from(&options.file.r#where);
    summary.excluded.clone_from(&options.exclude);
    summary.max_basket_size = options.max_basket_size;
    (summary.baskets, summary.items) = (transactions.len(), transactions.dictionary().len());
    Ok(Loaded { transactions, summary })
}

/// Fails unless a basket's position fits 32 bits.
fn check_size(baskets: usize) -> Result<(), Problem> {
    match baskets < u32::MAX as usize {
        true => Ok(()),
        false => {
            Err(Message::from("there are 2^32 baskets or more").remedy("split the data").into())
        }
    }
}
