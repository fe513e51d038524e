//! Where input comes from, and its bytes as UTF-8.

use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cooccur_message::{counted, message, quoted};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::text::LONGEST_ROW;
use crate::{Problem, ReadError};

const GZIP: [&str; 2] = ["gz", "gzip"];
const ZSTD: [&str; 2] = ["zst", "zstd"];
/// As `zstd --long=31` writes.
const LARGEST_ZSTD_WINDOW: u32 = 31;

/// Where input comes from. The extension of its name tells its compression and its format.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Source {
    /// Standard input.
    Stdin,
    /// A file, a named pipe, or a folder of Parquet parts.
    File(PathBuf),
    /// A file's content, held in memory.
    Memory {
        /// The file's name.
        name: PathBuf,
        /// Its content.
        bytes: Arc<[u8]>,
    },
    /// Sources with the same columns, whose rows are read as one table.
    Several(Vec<Source>),
    /// A data frame.
    #[cfg(feature = "arrow")]
    Frame(super::Frame),
}

// Frames compare their arrays by their bytes, so even one with a NaN equals itself.
impl Eq for Source {}

impl From<OsString> for Source {
    fn from(path: OsString) -> Self {
        Self::new(path)
    }
}

/// As a setting, a source is stored as its name, and read back as the file of that name.
impl Serialize for Source {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Source {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from).map(Self::new)
    }
}

impl Source {
    /// The file at `path`, or standard input for `-`.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        if path == Path::new("-") { Self::Stdin } else { Self::File(path.to_owned()) }
    }

    /// The files at `paths`, read as one.
    pub fn several(paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let mut all: Vec<Self> = paths.into_iter().map(Self::new).collect();
        if all.len() == 1 { all.remove(0) } else { Self::Several(all) }
    }

    /// `bytes`, to be read like a file called `name`.
    pub fn memory(name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        Self::Memory { name: name.as_ref().to_owned(), bytes: bytes.as_ref().into() }
    }

    /// The paths of its files, with `-` for standard input.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let paths = match self {
            Self::Stdin => vec![Path::new("-")],
            Self::File(path) => vec![path.as_path()],
            Self::Several(all) => all.iter().flat_map(Self::paths).collect(),
            _ => Vec::new(),
        };
        paths.into_iter()
    }

    /// The extension that tells the format, in lower case: `csv` for `Sales.CSV.gz`.
    pub fn extension(&self) -> Option<String> {
        let last = extension_of(self.name()?)?;
        match GZIP.contains(&&*last) || ZSTD.contains(&&*last) {
            true => extension_of(self.name()?.file_stem()?.as_ref()),
            false => Some(last),
        }
    }

    /// The bytes, decompressed if the name ends in `.gz` or `.zst`.
    pub fn bytes(&self) -> Result<Box<dyn Read + Send>, ReadError> {
        let bytes = self.stored().and_then(|stored| self.decompressed(stored));
        bytes.map_err(|error| ReadError::new(self, None, error.into()))
    }

    /// The lines of a text, without their ends. None may be longer than 16 MiB.
    ///
    /// A byte-order mark decides the encoding, and else `encoding` does: a label such as
    /// `windows-1252`. The default is UTF-8.
    ///
    /// ```
    /// let menu = cooccur_input::Source::memory("menu.txt", b"cr\xE8me\r\ntea");
    /// assert_eq!(menu.lines(Some("latin1"))?.collect::<Result<Vec<_>, _>>()?, ["crème", "tea"]);
    /// # Ok::<(), cooccur_input::ReadError>(())
    /// ```
    pub fn lines(
        &self,
        encoding: Option<&str>,
    ) -> Result<impl Iterator<Item = Result<String, ReadError>>, ReadError> {
        let text = decoded(self.bytes()?, encoding).map_err(|it| ReadError::new(self, None, it))?;
        let in_line = |(line, text): (u64, Result<_, _>)| {
            text.map_err(|problem| ReadError::new(&*self, Some(line), problem))
        };
        Ok((1..).zip(lines(text)).map(in_line))
    }

    /// All of a short text, such as a recipe or a model, with LF between its lines. It may not be
    /// longer than 16 MiB. `encoding` is that of [`Source::lines`].
    pub fn short_text(&self, encoding: Option<&str>) -> Result<String, ReadError> {
        let mut text = String::new();
        for line in self.lines(encoding)? {
            text.extend([&*line?, "\n"]);
            if text.len() > LONGEST_ROW {
                return Err(ReadError::new(self, None, too_long("this file")));
            }
        }
        Ok(text)
    }

    /// The sources that are opened one by one: itself, its members, or the files in its folder.
    pub(crate) fn parts(&self) -> Result<Vec<Self>, Problem> {
        let mut parts = Vec::new();
        match self {
            Self::Several(all) => {
                for source in all {
                    parts.extend(source.parts()?);
                }
            }
            Self::File(folder) if folder.is_dir() => {
                let mut paths = Vec::new();
                parquet_files(folder, &mut paths)?;
                // `part-2` comes before `part-10`.
                paths.sort_by(|a, b| (a.as_os_str().len(), a).cmp(&(b.as_os_str().len(), b)));
                parts.extend(paths.into_iter().map(Self::File));
            }
            _ => parts.push(self.clone()),
        }
        match parts.is_empty() {
            true => Err(message!("this folder holds no Parquet files")
                .remedy("name the files to read")
                .into()),
            false => Ok(parts),
        }
    }

    /// Whether it gives its rows again, as a pipe does not.
    pub(crate) fn can_be_read_twice(&self) -> bool {
        self.paths().all(|path| path.is_file() || path.is_dir())
    }

    pub(super) fn stored(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Stdin => Box::new(io::stdin()),
            Self::File(path) => Box::new(File::open(path)?),
            Self::Memory { bytes, .. } => Box::new(Cursor::new(Arc::clone(bytes))),
            _ => return Err(io::Error::other("a single file is needed here")),
        })
    }

    pub(super) fn decompressed(
        &self,
        stored: Box<dyn Read + Send>,
    ) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self.name().and_then(extension_of) {
            Some(end) if GZIP.contains(&&*end) => Box::new(MultiGzDecoder::new(stored)),
            Some(end) if ZSTD.contains(&&*end) => {
                let mut decoder = zstd::Decoder::new(stored)?;
                decoder.window_log_max(LARGEST_ZSTD_WINDOW)?;
                Box::new(decoder)
            }
            _ => stored,
        })
    }

    fn name(&self) -> Option<&Path> {
        match self {
            Self::File(name) | Self::Memory { name, .. } => Some(name),
            _ => None,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(name) | Self::Memory { name, .. } => name.display().fmt(f),
            Self::Several(all) => match all.split_first() {
                Some((first, more)) => {
                    write!(f, "{first} and {}", counted(more.len(), "more file"))
                }
                None => f.write_str("no file"),
            },
            #[cfg(feature = "arrow")]
            Self::Frame(frame) => f.write_str(frame.name()),
        }
    }
}

fn extension_of(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// Spark and Hive leave markers and checksums beside the parts, whose names start with `_` or `.`.
fn parquet_files(folder: &Path, paths: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        match name.starts_with(['_', '.']) {
            true => {}
            false if entry.file_type()?.is_dir() => parquet_files(&entry.path(), paths)?,
            false
                if name.split('.').skip(1).any(|end| ["parquet", "parq", "pq"].contains(&end)) =>
            {
                paths.push(entry.path());
            }
            false => {}
        }
    }
    Ok(())
}

/// `bytes` as UTF-8 without a byte-order mark. UTF-8 itself passes through unchecked, so that the
/// caller can name the line of a bad byte.
pub(super) fn decoded(
    bytes: Box<dyn Read + Send>,
    label: Option<&str>,
) -> Result<Box<dyn Read + Send>, Problem> {
    let label = label.unwrap_or("utf-8");
    let encoding = Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| unknown_encoding(label))?;
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding((encoding != UTF_8).then_some(encoding));
    Ok(Box::new(decoder.bom_override(true).strip_bom(true).utf8_passthru(true).build(bytes)))
}

fn unknown_encoding(label: &str) -> Problem {
    let plain = label.to_ascii_lowercase().replace(['-', '_'], "");
    // The names that Python and Windows have for them.
    let meant = match &*plain {
        "utf8sig" | "utf8bom" => "utf-8".to_owned(),
        "ansi" => "windows-1252".to_owned(),
        "cp932" => "shift_jis".to_owned(),
        "cp936" => "gbk".to_owned(),
        "cp949" | "euckr" => "euc-kr".to_owned(),
        "cp950" => "big5".to_owned(),
        "macroman" => "macintosh".to_owned(),
        _ => plain.replace("utf16", "utf-16").replace("windows", "windows-"),
    };
    let remedy = match Encoding::for_label_no_replacement(meant.as_bytes()) {
        Some(_) => format!("its label here is {meant}"),
        None => "use a label of the web's standard, such as windows-1252 or shift_jis".to_owned(),
    };
    message!("unknown encoding {}", quoted(label)).remedy(remedy).into()
}

/// The lines of `text`, which end in LF, CRLF or CR. Nothing follows an error.
pub(super) fn lines(text: impl Read) -> impl Iterator<Item = Result<String, Problem>> {
    let (mut text, mut after_return, mut failed) = (BufReader::new(text), false, false);
    let mut next = move || {
        let mut line = Vec::new();
        loop {
            let buffer = text.fill_buf().map_err(Problem::damaged)?;
            let start = usize::from(std::mem::take(&mut after_return) && buffer.starts_with(b"\n"));
            let end = memchr::memchr2(b'\n', b'\r', &buffer[start..]).map(|end| start + end);
            line.extend_from_slice(&buffer[start..end.unwrap_or(buffer.len())]);
            after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            text.consume(used);
            match (end, used) {
                _ if line.len() > LONGEST_ROW => return Err(too_long("this line")),
                (None, 0) if line.is_empty() => return Ok(None),
                (None, 1..) => {}
                _ => return String::from_utf8(line).map(Some).map_err(|_| Problem::not_utf8()),
            }
        }
    };
    std::iter::from_fn(move || {
        let line = if failed { None } else { next().transpose() };
        failed = !matches!(line, Some(Ok(_)));
        line
    })
}

fn too_long(what: &str) -> Problem {
    let cause = message!("{} is longer than the limit of {} MiB", what, LONGEST_ROW >> 20);
    cause.remedy("check that it is the right file").into()
}
