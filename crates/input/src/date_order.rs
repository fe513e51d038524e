//! Whether the day or the month comes first, which only a pass over all rows may show.

use cooccur_patterns::Control;

use crate::clean::dates::{DatePart, ORDERS, day_or_month, parse};
use crate::clean::{Field, Sample};
use crate::columns::Cell;
use crate::error::Fault;
use crate::source::Wanted;
use crate::stream::{Batch, Stream};
use crate::{DateOrder, FileOptions, Source};

impl Sample<'_> {
    /// Tells each of `fields` that reads dates whether their day or their month comes first.
    pub(crate) fn settle_dates<'f>(
        &self,
        fields: impl Iterator<Item = &'f mut Field>,
        source: &Source,
        options: &FileOptions,
        control: &Control,
    ) -> Result<(), Fault> {
        for field in fields.filter(|field| field.part.is_some()) {
            field.order = match options.date_order {
                Some(order) => Some(order),
                None => settle(self, field, source, options, control)?,
            };
        }
        Ok(())
    }
}

/// What some dates show of their order.
#[derive(Clone, Default)]
struct Evidence {
    /// For each of [`ORDERS`], whether a date is impossible in it.
    is_refuted: [bool; 2],
    /// A date that can be read either way, with different results.
    doubted: Option<String>,
}

impl Evidence {
    fn add(&mut self, text: &str) {
        match ORDERS.map(|order| parse(text, order)) {
            [Some(_), None] => self.is_refuted[1] = true,
            [None, Some(_)] => self.is_refuted[0] = true,
            [Some(one), Some(other)]
                if one != other && self.doubted.as_deref().is_none_or(|it| text < it) =>
            {
                self.doubted = Some(text.to_owned());
            }
            _ => {}
        }
    }

    fn order(&self) -> Option<DateOrder> {
        self.is_refuted.iter().position(|&is_refuted| is_refuted).map(|refuted| ORDERS[1 - refuted])
    }
}

/// The order of the dates of `field`. If the first rows do not show it, all rows are searched.
fn settle(
    sample: &Sample,
    field: &Field,
    source: &Source,
    options: &FileOptions,
    control: &Control,
) -> Result<Option<DateOrder>, Fault> {
    if field.part == Some(DatePart::Hour) {
        return Ok(None);
    }
    let mut evidence = Evidence::default();
    sample.values(field.column).for_each(|text| evidence.add(text));
    let starts_with_year = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count() >= 4;
    if evidence.order().is_none()
        && !sample.values(field.column).all(starts_with_year)
        && source.can_be_read_twice()
    {
        let columns = (0..sample.names.len()).map(|column| column == field.column).collect();
        let search = |found: &mut Evidence, batch: Batch| {
            for &row in batch.rows {
                let Cell::Text(text) = batch.grid.cell(row as usize, field.column) else {
                    continue;
                };
                found.add(crate::columns::trim(text));
            }
            Ok(())
        };
        let (cleaning, wanted) = (sample.cleaning(options), Wanted { columns, others: false });
        let stream = Stream::open(source, options, &sample.names)?;
        for found in
            stream.fold(&cleaning, &wanted, control, |_| Evidence::default(), search)?.states
        {
            found.doubted.iter().for_each(|text| evidence.add(text));
            evidence.is_refuted = [0, 1].map(|at| evidence.is_refuted[at] || found.is_refuted[at]);
        }
    }
    match (evidence.order(), evidence.doubted) {
        (None, Some(text)) if field.part != Some(DatePart::Year) => {
            Err(day_or_month(field, &text).into())
        }
        (None, Some(_)) => Ok(Some(DateOrder::Dmy)),
        (order, _) => Ok(order),
    }
}
