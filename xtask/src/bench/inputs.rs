//! The files that the benchmarks run on, as plain text in a folder that is removed afterwards.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cooccur_input::Source;
use cooccur_patterns::Control;
use cooccur_synth::Recipe;
use cooccur_transactions::Transactions;
use tempfile::TempDir;

/// A file with one basket a line.
#[derive(Clone)]
pub(super) struct Input {
    pub(super) name: String,
    pub(super) path: PathBuf,
}

pub(super) struct Inputs {
    folder: TempDir,
    /// The user's files, which may be compressed.
    given: Vec<PathBuf>,
}

impl Inputs {
    pub(super) fn new(data: Option<&Path>) -> Result<Self> {
        let (mut given, mut folders) = (Vec::new(), Vec::from_iter(data.map(Path::to_owned)));
        while let Some(folder) = folders.pop() {
            let entries = fs::read_dir(&folder);
            for entry in entries.with_context(|| format!("cannot list {}", folder.display()))? {
                let path = entry?.path();
                if path.is_dir() { &mut folders } else { &mut given }.push(path);
            }
        }
        given.sort();
        Ok(Self { folder: TempDir::new()?, given })
    }

    /// Where a suite may write a file of this name.
    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The names of the user's files in FIMI text, which all peers read.
    pub(super) fn fimi_names(&self) -> Vec<String> {
        let is_fimi = |path: &&PathBuf| Source::new(path).extension().as_deref() == Some("dat");
        self.given.iter().filter(is_fimi).map(|path| name_of(path)).collect()
    }

    /// The user's file of this name, if there is one.
    pub(super) fn given(&self, name: &str) -> Result<Option<Input>> {
        let Some(source) = self.given.iter().find(|path| name_of(path) == name).map(Source::new)
        else {
            return Ok(None);
        };
        let path = self.path(&format!("{name}.{}", source.extension().unwrap_or_default()));
        std::io::copy(&mut source.bytes()?, &mut File::create(&path)?)?;
        Ok(Some(Input { name: name.into(), path }))
    }

    /// The data of a recipe in `bench-data/recipes/`, perhaps with another number of baskets.
    pub(super) fn generated(&self, recipe: &str, baskets: Option<u32>) -> Result<Input> {
        let known = crate::data::recipe(recipe)?;
        let baskets = baskets.unwrap_or(known.baskets);
        let path = self.path(&format!("{recipe}-{baskets}.dat"));
        if !path.exists() {
            write_fimi(&Recipe { baskets, ..known }.generate(1, &Control::new())?.baskets, &path)?;
        }
        let size = if baskets >= 1_000_000 {
            format!("{}M", baskets / 1_000_000)
        } else {
            format!("{}k", baskets / 1000)
        };
        Ok(Input { name: format!("`{recipe}` {size}"), path })
    }
}

fn name_of(path: &Path) -> String {
    path.file_prefix().unwrap_or_default().to_string_lossy().into_owned()
}

/// LCM reads only numbers. The generator's own ones are kept, as they are in no helpful order.
fn write_fimi(baskets: &Transactions, path: &Path) -> Result<()> {
    let number = |item| baskets.dictionary().label(item).trim_start_matches(char::is_alphabetic);
    let (mut file, mut line) = (BufWriter::new(File::create(path)?), Vec::new());
    for basket in baskets.rows().iter() {
        line.clear();
        line.extend(basket.iter().map(|&item| number(item)));
        line.sort_unstable_by_key(|number| (number.len(), *number));
        writeln!(file, "{}", line.join(" "))?;
    }
    Ok(file.flush()?)
}
