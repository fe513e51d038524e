//! `scarf`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use cooccur::Error;
use cooccur::message::Explain;
use cooccur::read::Source;
use cooccur::scarf::{Parameters, ScarfSettings};

use crate::args::Style;
use crate::destination::Destination;
use crate::session::Session;

#[derive(Args, Debug)]
#[command(after_help = "\
The file has each key on a line, and its value on the next. It needs the keys table, pattern and
column; the others are output, xml_output, nthreads, rulecount, min_universe, min_lhs_support,
min_rhs_support, min_support, min_confidence, min_lift, min_leverage, max_pvalue, max_evalue and
simpl_param. The rules go as text to the file's output, or else to standard output.
-o and --to add an output.

Examples:
  cooccur scarf parameters.txt
  cooccur scarf parameters.txt --to table
  cooccur scarf parameters.txt -o rules.xml")]
pub(crate) struct ScarfArgs {
    /// A SCARF parameter file, or - for standard input
    #[arg(value_name = "PARAMETER_FILE")]
    file: PathBuf,
    #[command(flatten)]
    settings: ScarfSettings,
}

#[derive(Clone, Copy)]
enum Form {
    Text,
    Xml,
    /// In this style, or else in that of the file's name.
    Columns(Option<Style>),
}

impl ScarfArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        self.settings.check()?;
        let (source, encoding) = (Source::new(&self.file), self.settings.encoding.as_deref());
        let mut parameters = Parameters::read(&source, encoding).map_err(Error::from)?;
        parameters.threads.take_if(|_| session.global.threads.is_some());

        let inputs = [source, parameters.table.clone()];
        let mut destinations = Vec::new();
        for (path, form) in
            outputs(&parameters, self.settings.arrangement.columns.is_some(), session)
        {
            let style = if let Form::Columns(style) = form { style } else { Some(Style::Table) };
            let destination = Destination::at(path, style, session, &inputs)?;
            destination.check_sheet("combinatorial rules")?;
            destinations.push((destination, form));
        }

        let results = self.settings.run(&parameters, &session.context)?;
        // Standard output is last, so that a closed pipe costs no file.
        for (mut destination, form) in destinations {
            match form {
                Form::Text => results.write_text(destination.writer())?,
                Form::Xml => results.write_xml(destination.writer())?,
                Form::Columns(_) => destination.listing(&results.results)?,
            }
            destination.commit()?;
        }
        results.chance.iter().for_each(|chance| session.console.say(chance.explain()));
        Ok(())
    }
}

/// The outputs that the file names and the one that the options ask for, standard output last.
fn outputs<'a>(
    parameters: &'a Parameters,
    has_columns: bool,
    session: &'a Session,
) -> Vec<(&'a Path, Form)> {
    let (path, style) = (session.output_path(), session.global.to);
    let form = match Source::new(path).extension().as_deref() {
        _ if style.is_some() => Form::Columns(style),
        Some("xml") => Form::Xml,
        None | Some("txt") if has_columns => Form::Columns(Some(Style::Table)),
        None | Some("txt") => Form::Text,
        Some(_) => Form::Columns(None),
    };
    let is_wanted = style.is_some()
        || has_columns
        || session.global.output.is_some()
        || parameters.output.is_none();
    let mut outputs = Vec::new();
    outputs.extend(parameters.output.as_deref().map(|path| (path, Form::Text)));
    outputs.extend(parameters.xml_output.as_deref().map(|path| (path, Form::Xml)));
    outputs.extend(is_wanted.then_some((path, form)));
    outputs.sort_by_key(|&(path, _)| path == Path::new("-"));
    outputs
}
