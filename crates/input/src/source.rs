//! Where input comes from, and its bytes as UTF-8.

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::{Problem, ReadError};

/// Where input comes from. The extension of its name tells its compression and its format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// Standard input, which is plain text.
    Stdin,
    /// A file or a named pipe.
    File(PathBuf),
    /// A file's content, held in memory.
    Memory {
        /// The file's name.
        name: PathBuf,
        /// Its content.
        bytes: Arc<[u8]>,
    },
}

impl Source {
    /// The file at `path`, or standard input for `-`.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        if path == Path::new("-") { Self::Stdin } else { Self::File(path.to_owned()) }
    }

    /// `bytes`, to be read like a file called `name`.
    pub fn memory(name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        Self::Memory { name: name.as_ref().to_owned(), bytes: bytes.as_ref().into() }
    }

    /// The paths of its files, with `-` for standard input.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        match self {
            Self::Stdin => Some(Path::new("-")),
            Self::File(path) => Some(path.as_path()),
            Self::Memory { .. } => None,
        }
        .into_iter()
    }

    /// The extension that tells the format, in lower case: `csv` for `Sales.CSV.gz`.
    pub fn extension(&self) -> Option<String> {
        match self.last_extension()?.as_str() {
            "gz" | "zst" | "zstd" => extension_of(self.name()?.file_stem()?.as_ref()),
            other => Some(other.to_owned()),
        }
    }

    /// The bytes, decompressed if the name ends in `.gz` or `.zst`.
    pub fn bytes(&self) -> Result<Box<dyn Read + Send>, ReadError> {
        self.decompressed().map_err(|error| ReadError::new(self, None, error.into()))
    }

    /// The text, decompressed and in UTF-8, without a byte-order mark.
    ///
    /// A byte-order mark decides the encoding, and else `encoding` does: a label such as
    /// `windows-1252`. UTF-8, the default, passes through unchecked, so that the caller can name
    /// the line of a bad byte.
    ///
    /// ```
    /// use cooccur_input::Source;
    ///
    /// let text = Source::memory("menu.csv", b"cr\xE8me").text(Some("latin1"))?;
    /// assert_eq!(std::io::read_to_string(text)?, "crème");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn text(&self, encoding: Option<&str>) -> Result<Box<dyn Read + Send>, ReadError> {
        let label = encoding.unwrap_or("utf-8");
        let encoding = Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| ReadError::new(self, None, Problem::UnknownEncoding(label.into())))?;
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding((encoding != UTF_8).then_some(encoding))
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(true)
            .build(self.bytes()?);
        Ok(Box::new(decoded))
    }

    /// All bytes, for the formats that cannot be read as a stream.
    #[cfg(any(feature = "xlsx", feature = "parquet"))]
    pub(crate) fn content(&self) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::new();
        self.decompressed()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn decompressed(&self) -> io::Result<Box<dyn Read + Send>> {
        let stored: Box<dyn Read + Send> = match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::File(path) => Box::new(File::open(path)?),
            Self::Memory { bytes, .. } => Box::new(Cursor::new(Arc::clone(bytes))),
        };
        Ok(match self.last_extension().as_deref() {
            Some("gz") => Box::new(MultiGzDecoder::new(stored)),
            Some("zst" | "zstd") => Box::new(zstd::Decoder::new(stored)?),
            _ => stored,
        })
    }

    fn name(&self) -> Option<&Path> {
        match self {
            Self::Stdin => None,
            Self::File(name) | Self::Memory { name, .. } => Some(name),
        }
    }

    fn last_extension(&self) -> Option<String> {
        extension_of(self.name()?)
    }
}

fn extension_of(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => name.display().fmt(f),
            None => f.write_str("standard input"),
        }
    }
}
