//! The formats by name.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// A file format for results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Comma-separated text with a header.
    Csv,
    /// Tab-separated text with a header.
    Tsv,
    /// One JSON array of objects.
    Json,
    /// One JSON object a line.
    Jsonl,
    /// Apache Parquet, with the feature `parquet`.
    Parquet,
    /// Itemsets as `tea milk (12)`.
    Fimi,
    /// Rules as a Portable Format for Analytics document that looks up a left side.
    Pfa,
    /// Rules as a PMML 4.4 association model.
    Pmml,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 8] = [
        Self::Csv,
        Self::Tsv,
        Self::Json,
        Self::Jsonl,
        Self::Parquet,
        Self::Fimi,
        Self::Pfa,
        Self::Pmml,
    ];

    /// Its name, which is also its usual extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Json => "json",
            Self::Jsonl => "jsonl",
            Self::Parquet => "parquet",
            Self::Fimi => "fimi",
            Self::Pfa => "pfa",
            Self::Pmml => "pmml",
        }
    }

    /// The format that a file's extension names, looking past `.gz` and `.zst`.
    ///
    /// ```
    /// use cooccur_output::Format;
    ///
    /// assert_eq!(Format::of_path("Rules.JSONL.gz"), Some(Format::Jsonl));
    /// assert_eq!(Format::of_path("rules.txt"), None);
    /// ```
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_ascii_lowercase();
        let mut extensions = name.rsplit('.').take(name.matches('.').count());
        match extensions.find(|end| !["gz", "zst", "zstd"].contains(end))? {
            "tab" => Some(Self::Tsv),
            "ndjson" => Some(Self::Jsonl),
            "pq" => Some(Self::Parquet),
            "dat" => Some(Self::Fimi),
            "xml" => Some(Self::Pmml),
            name => name.parse().ok(),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.ok_or("the formats are csv, tsv, json, jsonl, parquet, fimi, pfa and pmml")
    }
}
