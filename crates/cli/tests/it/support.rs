//! Running the command in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_cooccur");

/// Fuel is in 5 baskets, stove and tent in 4 each, and map in 1.
pub(crate) const CAMPING: &str =
    "tent,stove,fuel\ntent,stove,fuel\nstove,fuel\nstove,fuel\nfuel\ntent\ntent\nmap\n";

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A temporary working folder.
pub(crate) struct Folder(TempDir);

impl Folder {
    /// Holds `camping.csv` and `shop.csv`.
    pub(crate) fn new() -> Self {
        let folder = Self::empty();
        folder.write("camping.csv", CAMPING);
        fs::copy(repository().join("bench-data/shop.csv"), folder.path("shop.csv")).unwrap();
        folder
    }

    pub(crate) fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Holds copies of the files that are directly in `source`.
    pub(crate) fn copy_of(source: &Path) -> Self {
        let folder = Self::empty();
        folder.add_files(source, "");
        folder
    }

    pub(crate) fn add_files(&self, source: &Path, below: &str) {
        fs::create_dir_all(self.path(below)).unwrap();
        let entries = fs::read_dir(source).unwrap_or_else(|error| panic!("{source:?}: {error}"));
        for file in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
            fs::copy(&file, self.path(below).join(file.file_name().unwrap())).unwrap();
        }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("")).unwrap();
        sorted(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()))
    }

    /// `cooccur` with the words of `line` as its arguments. The time-out only ends a hang.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(self.path("")).args(line.split_whitespace());
        command.timeout(Duration::from_secs(600));
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> Run {
        self.run(line).exits(0)
    }

    /// The results of a command, as JSON objects.
    #[track_caller]
    pub(crate) fn rows(&self, line: &str) -> Vec<Value> {
        let run = self.ok(&format!("{line} --to jsonl"));
        run.out.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
    }

    /// The one result of a command.
    #[track_caller]
    pub(crate) fn row(&self, line: &str) -> Value {
        let [row] = self.rows(line).try_into().unwrap_or_else(|rows| panic!("{line}: {rows:?}"));
        row
    }

    /// The results of a command in its order, as [`name`] spells them.
    #[track_caller]
    pub(crate) fn found(&self, line: &str) -> Vec<String> {
        self.rows(line).iter().map(name).collect()
    }
}

/// An itemset as `a b`, or a rule as `a b => c`.
pub(crate) fn name(row: &Value) -> String {
    let side = |key: &str| labels(&row[key]).join(" ");
    if row["items"].is_array() {
        side("items")
    } else {
        format!("{} => {}", side("lhs"), side("rhs"))
    }
}

pub(crate) fn labels(list: &Value) -> Vec<String> {
    sorted(list.as_array().unwrap().iter().map(|label| label.as_str().unwrap().to_owned()))
}

pub(crate) fn sorted<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort();
    values
}

#[track_caller]
pub(crate) fn assert_near(found: &Value, wanted: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - wanted).abs() <= tolerance, "{found} is not {wanted}");
}

/// A path in the shared material.
pub(crate) fn shared(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("COOCCUR_SHARED").expect("COOCCUR_SHARED is set")).join(path)
}

/// What a finished command left.
#[derive(Debug)]
pub(crate) struct Run {
    pub out: String,
    pub err: String,
    code: Option<i32>,
    line: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { out, err, code: output.status.code(), line: format!("{:?}", command.get_args()) }
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.line, self.err);
        self
    }

    /// Asserts that standard error holds `text`.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(self.err.contains(text), "{} does not say {text:?}:\n{}", self.line, self.err);
        self
    }
}
