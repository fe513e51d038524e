//! Saving results under the names that users give.

use std::io::Write;
use std::path::Path;

use cooccur_message::{counted, message, setting};
use cooccur_output::{Format, left_out_of_pmml};
use cooccur_patterns::{Patterns, View};

use crate::error::require;
use crate::{Context, Error, Result};

/// The format that the name of an output asks for, or CSV if it asks for none.
///
/// ```
/// use cooccur::{output_format, write::Format};
///
/// assert_eq!(output_format("rules.json.gz".as_ref())?, Format::Json);
/// assert_eq!(output_format("rules.txt".as_ref())?, Format::Csv);
/// assert!(output_format("rules.graphml".as_ref()).is_err());
/// # Ok::<(), cooccur::Error>(())
/// ```
pub fn output_format(path: &Path) -> Result<Format> {
    match (Format::of_path(path), promised_format(path)) {
        (Some(format), _) => Ok(format),
        (None, None) => Ok(Format::Csv),
        (None, Some(other)) => Err(Error::usage(
            message!("this result cannot be written to .{} files", other)
                .remedy(
                    "end the name in .csv (for any spreadsheet), .tsv, .json, .jsonl or .parquet",
                )
                .remedy(message!("keep the name and add {}", setting("to").text("csv"))),
        )),
    }
}

/// Fails if the name of a document that is always of one kind, such as `html`, promises another.
pub fn check_extension(path: &Path, kind: &str) -> Result<()> {
    let other = promised_format(path).filter(|it| it != kind && (&**it, kind) != ("htm", "html"));
    let reason =
        message!("this is {}, which cannot go to {}", kind.to_uppercase(), format!("{path:?}"));
    require(other.is_none(), reason.remedy(format!("end the name in .{kind}")))
}

/// The extension before any compression, unless it names no format: a date, a version, the random
/// letters of a temporary file, or a word for any text.
fn promised_format(path: &Path) -> Option<String> {
    const LONGEST: usize = "graphml".len() + 1;
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let mut extensions = name.trim_start_matches('.').split('.').skip(1).collect::<Vec<_>>();
    extensions.pop_if(|last| ["gz", "zst", "zstd"].contains(last));
    let last = extensions.pop()?;
    let is_word =
        last.len() <= LONGEST && last.chars().filter(char::is_ascii_alphabetic).count() > 1;
    (is_word && !["txt", "text", "out", "tmp", "log"].contains(&last)).then(|| last.to_owned())
}

/// Writes itemsets or rules, and warns of any that the format cannot hold.
pub fn save_patterns(
    patterns: &Patterns,
    view: &View,
    format: Format,
    out: impl Write + Send,
    context: &Context,
) -> Result<()> {
    cooccur_output::patterns(patterns, view, format, out, context.control())?;
    let left_out = if format == Format::Pmml { left_out_of_pmml(patterns) } else { 0 };
    if left_out > 0 {
        context.warn(format_args!(
            "PMML needs a confidence, so it leaves out {} whose left side is in no basket",
            counted(left_out, "rule")
        ));
    }
    Ok(())
}
