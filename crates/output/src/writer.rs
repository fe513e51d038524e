//! The sink that writes itemsets or rules in any format.

use std::io::Write;
use std::sync::Arc;

use cooccur_patterns::{Batch, Control, Family, Lattice, Patterns, Sink, View};

use super::lines::{LineFormat, Lines};
#[cfg(feature = "parquet")]
use super::parquet::{ParquetFile, ROWS_PER_GROUP};
use super::template::TextFile;
use super::{Format, WriteError, pfa, pmml};

/// Writes a stored result, and gives `out` back. See [`Writer`] for the columns.
pub fn patterns<W: Write + Send>(
    patterns: &Patterns,
    view: &View,
    format: Format,
    out: W,
    control: &Control,
) -> Result<W, WriteError> {
    let mut writer = Writer::new(view, format, out)?;
    patterns.send_to(&mut writer, control).map_err(WriteError::of_unlimited)?;
    writer.finish()
}

/// A [`Sink`] that writes what a search finds. The file is complete after [`Writer::finish`].
///
/// CSV, TSV, JSON, JSONL and Parquet have the columns of the view and then those of
/// [`View::lossless`], so that they can be read back. They and FIMI are written in bounded memory,
/// and text is formatted on the threads of the search. PFA and PMML hold all rules until the end.
pub struct Writer<W: Write + Send> {
    state: State<W>,
}

enum State<W: Write + Send> {
    Text(Arc<LineFormat>, TextFile<W>),
    #[cfg(feature = "parquet")]
    Parquet(Patterns, View, Box<ParquetFile<W>>),
    Model(Patterns, fn(&Patterns, &mut dyn Write) -> Result<(), WriteError>, W),
}

impl<W: Write + Send> Writer<W> {
    /// Starts a file of the results that `view` is for. Fails if the format cannot hold them.
    pub fn new(view: &View, format: Format, out: W) -> Result<Self, WriteError> {
        format.check(view.schema().kind)?;
        let view = view.clone().lossless();
        let held = Patterns::new(view.schema().clone());
        let state = match format {
            Format::Pfa => State::Model(held, pfa::write, out),
            Format::Pmml => State::Model(held, pmml::write, out),
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                let listing = super::Listing::patterns(&held, &view);
                let file = ParquetFile::new(&super::Sheet::headings(&listing), out)?;
                State::Parquet(held, view, Box::new(file))
            }
            _ => {
                let lines = LineFormat::new(format, &view);
                let file = TextFile::new(&lines.template, out);
                State::Text(Arc::new(lines), file)
            }
        };
        Ok(Self { state })
    }

    /// Completes the file, and gives `out` back.
    pub fn finish(self) -> Result<W, WriteError> {
        match self.state {
            State::Text(_, file) => Ok(file.finish()?),
            #[cfg(feature = "parquet")]
            State::Parquet(held, view, mut file) => {
                file.append(&super::Listing::patterns(&held, &view), 0..held.len())?;
                file.finish()
            }
            State::Model(rules, write, mut out) => write(&rules, &mut out).map(|()| out),
        }
    }
}

impl<W: Write + Send> Sink for Writer<W> {
    type Batch = WriterBatch;
    type Error = WriteError;

    fn batch(&self) -> WriterBatch {
        WriterBatch(match &self.state {
            State::Text(format, _) => Content::Lines(Lines::new(Arc::clone(format))),
            #[cfg(feature = "parquet")]
            State::Parquet(held, ..) => Content::Patterns(held.batch()),
            State::Model(held, ..) => Content::Patterns(held.batch()),
        })
    }

    fn take(&mut self, batch: &mut WriterBatch) -> Result<(), WriteError> {
        match (&mut self.state, &mut batch.0) {
            (State::Text(_, file), Content::Lines(lines)) => file.append(&mut lines.text)?,
            #[cfg(feature = "parquet")]
            (State::Parquet(held, view, file), Content::Patterns(more)) => {
                let Ok(()) = held.take(more);
                // Groups of one size keep the bytes independent of how the batches fell.
                let full = held.len() - held.len() % ROWS_PER_GROUP;
                if full > 0 {
                    file.append(&super::Listing::patterns(held, view), 0..full)?;
                    let mut rest = held.batch();
                    (full..held.len()).for_each(|at| rest.push(held.get(at)));
                    *held = rest;
                }
            }
            (State::Model(held, ..), Content::Patterns(more)) => {
                let Ok(()) = held.take(more);
            }
            _ => panic!("the batch of another writer"),
        }
        Ok(())
    }

    fn excess_bytes(&self) -> usize {
        match &self.state {
            State::Text(..) => 0,
            #[cfg(feature = "parquet")]
            State::Parquet(held, ..) => held.excess_bytes(),
            State::Model(held, ..) => held.excess_bytes(),
        }
    }
}

/// The batch of a [`Writer`].
#[derive(Clone, Debug)]
pub struct WriterBatch(Content);

#[derive(Clone, Debug)]
enum Content {
    Lines(Lines),
    Patterns(Patterns),
}

impl Batch for WriterBatch {
    #[inline]
    fn push(&mut self, family: &Family<'_>) {
        match &mut self.0 {
            Content::Lines(lines) => lines.push(family),
            Content::Patterns(patterns) => Batch::push(patterns, family),
        }
    }

    #[inline]
    fn push_lattice(&mut self, lattice: &Lattice<'_>) {
        match &mut self.0 {
            Content::Lines(lines) => lines.push_lattice(lattice),
            Content::Patterns(patterns) => patterns.push_lattice(lattice),
        }
    }

    #[inline]
    fn bytes(&self) -> usize {
        match &self.0 {
            Content::Lines(lines) => lines.bytes(),
            Content::Patterns(patterns) => patterns.bytes(),
        }
    }
}
