//! Where a command's result goes, and in what form.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use cooccur::message::{Explain, Message};
use cooccur::read::Source;
use cooccur::write::{self, Format, Listing, Output, Record, Sheet, WriteError, Writer, aligned};
use cooccur::{Error, Kind, Patterns, ShuffleCounts, Transactions, View};

use crate::args::{Style, usage};
use crate::session::Session;

/// An output that is open, and is discarded unless it is committed.
pub(crate) struct Destination<'a> {
    pub style: Style,
    output: Output,
    session: &'a Session,
    is_terminal: bool,
}

impl<'a> Destination<'a> {
    /// Opens `-o` in the style of `--to`. Commands call it before any long work.
    pub(crate) fn open(session: &'a Session, inputs: &[Source]) -> Result<Self> {
        Self::at(session.output_path(), session.global.to, session, inputs)
    }

    pub(crate) fn at(
        path: &Path,
        style: Option<Style>,
        session: &'a Session,
        inputs: &[Source],
    ) -> Result<Self> {
        if session.outputs.borrow().contains(&place(path)) {
            return Err(usage(format!("two outputs cannot both go to {}", path.display())));
        }
        session.outputs.borrow_mut().push(place(path));
        let is_terminal = path == Path::new("-") && io::stdout().is_terminal();
        let output =
            Output::create(path, inputs.iter().flat_map(Source::paths)).map_err(Error::from)?;
        let style = match style {
            Some(Style::File(Format::Parquet)) if is_terminal => {
                return Err(usage("Parquet is not text; give a file with -o"));
            }
            Some(style) => style,
            None if is_terminal => Style::Table,
            None => Style::File(cooccur::output_format(path)?),
        };
        Ok(Self { style, output, session, is_terminal })
    }

    /// The same for a result that is a sheet, and that an error calls `what`.
    pub(crate) fn for_sheet(
        session: &'a Session,
        inputs: &[Source],
        what: &'static str,
    ) -> Result<Self> {
        let destination = Self::open(session, inputs)?;
        destination.check_sheet(what).map(|()| destination)
    }

    /// Opens a document that is always of one `kind`, such as `svg`.
    pub(crate) fn document(
        path: &Path,
        kind: &str,
        session: &'a Session,
        inputs: &[Source],
    ) -> Result<Self> {
        let destination = Self::at(path, Some(Style::Table), session, inputs)?;
        Ok(cooccur::check_extension(path, kind).map(|()| destination)?)
    }

    /// Fails unless the style can hold results of this kind, or a list of their baskets.
    pub(crate) fn check(&self, kind: Kind, lists_baskets: bool) -> Result<()> {
        match self.style {
            Style::File(format) if !lists_baskets => Ok(format.check(kind).map_err(Error::from)?),
            _ => self.check_sheet("a list of baskets"),
        }
    }

    /// Fails unless the style can hold a sheet, which the error calls `what`.
    pub(crate) fn check_sheet(&self, what: &'static str) -> Result<()> {
        let Style::File(format) = self.style else { return Ok(()) };
        Ok(format.check_sheet(what).map_err(Error::from)?)
    }

    /// The output, with the progress bar out of its way.
    pub(crate) fn writer(&mut self) -> &mut Output {
        if self.is_terminal {
            self.session.console.end_progress();
        }
        &mut self.output
    }

    /// Commits, after the verdict of a check against `chance`, or else before a `summary`.
    pub(crate) fn conclude(
        mut self,
        chance: Option<&ShuffleCounts>,
        summary: Option<Message>,
    ) -> Result<()> {
        let console = &self.session.console;
        if let Some(chance) = chance {
            self.writer().flush()?;
            console.say(chance.explain());
        }
        self.commit()?;
        summary.filter(|_| chance.is_none()).into_iter().for_each(|it| console.inform(it));
        Ok(())
    }

    /// Puts the file in its place. Nothing that can fail should follow.
    pub(crate) fn commit(self) -> Result<()> {
        if self.style == Style::File(Format::Pfa) {
            self.session
                .console
                .inform("PFA keeps only the most confident rule for each left side");
        }
        // Ctrl-C also ends whatever feeds standard input, which would pass for a complete file.
        self.session.context.control().check().map_err(Error::from)?;
        Ok(self.output.commit().map_err(Error::from)?)
    }

    pub(crate) fn text(&mut self, text: &str) -> Result<()> {
        Ok(self.writer().write_all(text.as_bytes())?)
    }

    /// Writes patterns, or the baskets that support them if `baskets` are given.
    pub(crate) fn patterns(
        &mut self,
        patterns: &Patterns,
        view: &View,
        baskets: Option<&Transactions>,
    ) -> Result<()> {
        let context = &self.session.context;
        match (baskets, self.style) {
            (Some(baskets), _) => {
                let found = cooccur::supporting_baskets(patterns, baskets, context)?;
                self.listing(&Listing::supporting(&found, baskets, patterns, view))
            }
            (None, Style::Table) => self.listing(&Listing::patterns(patterns, view)),
            (None, Style::File(format)) => {
                Ok(cooccur::save_patterns(patterns, view, format, self.writer(), context)?)
            }
        }
    }

    /// Lets a `search` stream its results in `format`, and gives what it returns.
    pub(crate) fn stream<T>(
        &mut self,
        view: &View,
        format: Format,
        search: impl FnOnce(&mut Writer<&mut Output>) -> cooccur::Result<T>,
    ) -> cooccur::Result<T> {
        let mut writer = Writer::new(view, format, self.writer())?;
        let outcome = search(&mut writer)?;
        Ok(writer.finish().map(|_| outcome)?)
    }

    pub(crate) fn listing(&mut self, listing: &impl Sheet) -> Result<()> {
        let (control, wraps) = (self.session.context.control(), self.is_terminal);
        match self.style {
            Style::Table => self.fill(|out| aligned::sheet(listing, wraps, out, control)),
            Style::File(format) => self.fill(|out| write::sheet(listing, format, out, control)),
        }
    }

    pub(crate) fn record(&mut self, record: &impl Record) -> Result<()> {
        match self.style {
            Style::Table => self.text(&record.to_string()),
            Style::File(format) => self.fill(|out| write::record(record, format, out)),
        }
    }

    pub(crate) fn baskets(&mut self, baskets: &Transactions) -> Result<()> {
        let control = self.session.context.control();
        match self.style {
            Style::Table => self.fill(|out| aligned::baskets(baskets, out, control)),
            Style::File(format) => self.fill(|out| write::baskets(baskets, format, out, control)),
        }
    }

    fn fill(
        &mut self,
        write: impl FnOnce(&mut Output) -> Result<&mut Output, WriteError>,
    ) -> Result<()> {
        write(self.writer()).map_err(Error::from)?;
        Ok(())
    }
}

/// The same for all spellings of a path, though the file may not exist yet.
fn place(path: &Path) -> PathBuf {
    let in_folder = || {
        Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into())
}
