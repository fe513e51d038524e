//! Where results go.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::write::GzEncoder;
use same_file::Handle;

use super::WriteError;
use super::staged::Staged;

/// Small writes are gathered up to this size; a full batch of lines passes straight through.
const BUFFER_BYTES: usize = 1 << 16;

/// Standard output, or a file that appears whole or not at all.
///
/// Until [`Output::commit`], an existing file stays as it was, and dropping the output leaves
/// nothing behind. A replaced file keeps its permissions, a symbolic link keeps pointing to it, and
/// a device or a pipe is simply written to. A name that ends in `.gz` or `.zst` is compressed.
///
/// ```
/// use std::io::Write;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("notes.txt");
/// let mut output = cooccur_output::Output::create(&path, [])?;
/// output.write_all(b"all of it")?;
/// assert!(!path.exists());
/// output.commit()?;
/// assert_eq!(std::fs::read(&path)?, b"all of it");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Output {
    name: String,
    stream: BufWriter<Stream>,
    staged: Option<Staged>,
}

impl Output {
    /// Prepares to write to `path`, or to standard output for `-`.
    ///
    /// Fails if that is one of `inputs` under any name. Call it before a long search, so that a
    /// missing folder or permission shows at once.
    pub fn create<'a>(
        path: impl AsRef<Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, WriteError> {
        let path = path.as_ref();
        let is_stdout = path == Path::new("-");
        let own = if is_stdout { Handle::stdout().ok() } else { regular_file(path) };
        let own = own.filter(|own| own.as_file().metadata().is_ok_and(|it| it.is_file()));
        if let Some(input) = inputs.into_iter().find(|input| own.is_some() && handle(input) == own)
        {
            return Err(WriteError::OverwritesInput(input.display().to_string()));
        }
        let name = if is_stdout { "standard output".into() } else { path.display().to_string() };
        let (stream, staged) = if is_stdout {
            (Stream::Stdout(io::stdout()), None)
        } else {
            let opened = Staged::open(path);
            let opened = opened.and_then(|(file, staged)| Ok((Stream::new(file, path)?, staged)));
            opened.map_err(|error| named(&name, &error))?
        };
        Ok(Self { name, stream: BufWriter::with_capacity(BUFFER_BYTES, stream), staged })
    }

    /// Writes out what is left, and puts the file in its place.
    pub fn commit(self) -> Result<(), WriteError> {
        let Self { name, stream, staged } = self;
        let stream = stream.into_inner().map_err(io::IntoInnerError::into_error);
        let done =
            stream.and_then(Stream::finish).and_then(|()| staged.map_or(Ok(()), Staged::commit));
        Ok(done.map_err(|error| named(&name, &error))?)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes).map_err(|error| named(&self.name, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush().map_err(|error| named(&self.name, &error))
    }
}

fn named(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to {name}: {error}"))
}

fn handle(input: &Path) -> Option<Handle> {
    if input == Path::new("-") { Handle::stdin().ok() } else { regular_file(input) }
}

/// Getting a handle opens the file, which would disturb a named pipe.
fn regular_file(path: &Path) -> Option<Handle> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file).and_then(|_| Handle::from_path(path).ok())
}

enum Stream {
    Stdout(io::Stdout),
    Plain(File),
    Gzip(Box<GzEncoder<File>>),
    Zstd(zstd::Encoder<'static, File>),
}

impl Stream {
    fn new(file: File, path: &Path) -> io::Result<Self> {
        Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gz") => Self::Gzip(Box::new(GzEncoder::new(file, flate2::Compression::new(2)))),
            Some("zst" | "zstd") => Self::Zstd(zstd::Encoder::new(file, 1)?),
            _ => Self::Plain(file),
        })
    }

    fn inner(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Plain(file) => file,
            Self::Gzip(encoder) => encoder,
            Self::Zstd(encoder) => encoder,
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Stdout(mut stdout) => stdout.flush(),
            Self::Plain(_) => Ok(()),
            Self::Gzip(encoder) => encoder.finish().map(drop),
            Self::Zstd(encoder) => encoder.finish().map(drop),
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner().flush()
    }
}
