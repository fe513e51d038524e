//! A file that takes its place only when it is complete.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

const DRAFT_PREFIX: &str = ".cooccur-";

/// A draft in the folder of its target. Dropping it removes the draft.
pub(crate) struct Staged {
    target: PathBuf,
    draft: Draft,
    /// The draft, if it replaces a file. A crash must not leave an empty file in that one's place.
    to_sync: Option<File>,
}

enum Draft {
    /// Has no name yet, so that not even a killed process leaves it behind.
    #[cfg(target_os = "linux")]
    Unnamed(File),
    Named(TempPath),
}

impl Staged {
    /// Opens what to write to for `path`: a draft, unless `path` cannot be replaced.
    pub(crate) fn open(path: &Path) -> io::Result<(File, Option<Self>)> {
        let existing = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found?),
        };
        let target = link_target(path)?.filter(|_| existing.as_ref().is_none_or(Metadata::is_file));
        let in_place = || File::options().append(true).open(path);
        let Some(target) = target else { return Ok((in_place()?, None)) };
        if existing.is_some() {
            // Renaming would get around a file's write protection.
            in_place()?;
        }
        let (file, draft) = Draft::create(folder(&target))?;
        let mut to_sync = None;
        if let Some(existing) = existing {
            inherit(&file, &existing)?;
            to_sync = Some(file.try_clone()?);
        }
        Ok((file, Some(Self { target, draft, to_sync })))
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        self.to_sync.map_or(Ok(()), |file| file.sync_all())?;
        let named = match self.draft {
            #[cfg(target_os = "linux")]
            Draft::Unnamed(file) => {
                let link = |name: &Path| unnamed::link(&file, name);
                let mut builder = Builder::new();
                builder.prefix(DRAFT_PREFIX).make_in(folder(&self.target), link)?.into_temp_path()
            }
            Draft::Named(named) => named,
        };
        Ok(named.persist(&self.target)?)
    }
}

impl Draft {
    fn create(folder: &Path) -> io::Result<(File, Self)> {
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::create(folder) {
            return Ok((file.try_clone()?, Self::Unnamed(file)));
        }
        // Creating the file here gives it ordinary permissions, which `tempfile` would narrow.
        let create = |name: &Path| File::create_new(name);
        let (file, name) =
            Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create)?.into_parts();
        Ok((file, Self::Named(name)))
    }
}

/// Where `path` ends up, even if nothing is there yet. `None` if it names an open descriptor, as
/// `/dev/stdout` does. The caller has ruled out a loop of links.
fn link_target(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    loop {
        let folder = folder(&path).canonicalize()?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(Some(path)),
        }
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn inherit(file: &File, replaced: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and others only to their own groups.
        let _ = fchown(file, Some(replaced.uid()), None);
        let _ = fchown(file, None, Some(replaced.gid()));
    }
    file.set_permissions(replaced.permissions())
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    /// `None` where the file system has no unnamed files, or they could not be named later.
    pub(crate) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        descriptor_path(&file).exists().then_some(file)
    }

    pub(crate) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, descriptor_path(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor_path(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}
