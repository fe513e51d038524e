//! Output files appear whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use cooccur_output::{Output, WriteError};
use tempfile::tempdir;

use super::*;

fn save(path: &Path, content: &str) {
    let mut output = Output::create(path, []).unwrap();
    output.write_all(content.as_bytes()).unwrap();
    output.commit().unwrap();
}

#[test]
fn an_abandoned_output_changes_nothing() {
    let folder = tempdir().unwrap();
    let old = folder.path().join("old.csv");
    save(&old, "before");
    for path in [&old, &folder.path().join("new.csv")] {
        Output::create(path, []).unwrap().write_all(&vec![b'x'; 1 << 20]).unwrap();
    }
    assert_eq!(fs::read(&old).unwrap(), b"before");
    save(&old, "after");
    assert_eq!(fs::read(&old).unwrap(), b"after");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_input_is_never_the_output_under_any_name() {
    let folder = tempdir().unwrap();
    let [input, twin] = ["in.csv", "twin.csv"].map(|name| folder.path().join(name));
    fs::write(&input, "tea").unwrap();
    fs::hard_link(&input, &twin).unwrap();
    for path in [folder.path().join(".").join("in.csv"), twin] {
        let refused = Output::create(path, [input.as_path()]);
        assert!(matches!(refused, Err(WriteError::OverwritesInput(_))));
    }
}

#[test]
fn a_bad_destination_fails_at_once_by_name() {
    let folder = tempdir().unwrap();
    for path in [folder.path().join("missing/out.csv"), folder.path().to_owned()] {
        let message = Output::create(&path, []).err().unwrap().to_string();
        assert!(message.starts_with(&format!("cannot write to {}", path.display())), "{message}");
    }
}

#[test]
fn the_extension_asks_for_compression() {
    let folder = tempdir().unwrap();
    for name in ["rules.csv.gz", "rules.csv.ZST"] {
        let path = folder.path().join(name);
        save(&path, "tea");
        assert_ne!(fs::read(&path).unwrap(), b"tea");
        assert_eq!(io::read_to_string(Source::new(&path).bytes().unwrap()).unwrap(), "tea");
    }
}

#[test]
fn a_closed_pipe_and_a_cancellation_are_known_in_every_format() {
    let rules = rules_of(&[(&["tea"], &["jam"], [2, 4, 5])]);
    let (view, cancelled) = (View::new(rules.schema()), Control::new());
    cancelled.cancel();
    for format in readable_formats().chain([Format::Pfa, Format::Pmml]) {
        let (_, pipe) = io::pipe().unwrap();
        let error = write::patterns(&rules, &view, format, pipe, &Control::new()).unwrap_err();
        assert!(error.is_closed_pipe(), "{format}: {error:?}");
        let error = write::patterns(&rules, &view, format, Vec::new(), &cancelled).unwrap_err();
        assert!(matches!(error, WriteError::Cancelled));
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::*;

    #[test]
    fn permissions_are_ordinary_or_kept() {
        let folder = tempdir().unwrap();
        let [ordinary, ours] = ["ordinary", "ours"].map(|name| folder.path().join(name));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&ordinary, "").unwrap();
        save(&ours, "new");
        assert_eq!(mode(&ours), mode(&ordinary));
        fs::set_permissions(&ours, fs::Permissions::from_mode(0o640)).unwrap();
        save(&ours, "again");
        assert_eq!(mode(&ours), 0o640);
    }

    #[test]
    fn a_link_keeps_pointing_to_the_new_file() {
        let folder = tempdir().unwrap();
        let link = folder.path().join("latest.csv");
        symlink("monday.csv", &link).unwrap();
        for content in ["created", "replaced"] {
            save(&link, content);
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(folder.path().join("monday.csv")).unwrap(), content);
        }
        let circle = folder.path().join("circle");
        symlink("circle", &circle).unwrap();
        assert!(Output::create(circle, []).is_err());
    }

    #[test]
    fn a_named_pipe_is_written_to_and_stays_a_pipe() {
        let folder = tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        std::thread::scope(|scope| {
            scope.spawn(|| save(&pipe, "tea"));
            assert_eq!(fs::read(&pipe).unwrap(), b"tea");
        });
        assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
    }

    #[test]
    fn an_open_descriptor_is_appended_to() {
        use std::os::fd::AsRawFd;
        let folder = tempdir().unwrap();
        let mut log = fs::File::create(folder.path().join("log")).unwrap();
        log.write_all(b"first ").unwrap();
        save(format!("/dev/fd/{}", log.as_raw_fd()).as_ref(), "second");
        assert_eq!(fs::read(folder.path().join("log")).unwrap(), b"first second");
    }
}
