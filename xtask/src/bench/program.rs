//! Running another program, for its time, its memory or its answer.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

/// How much of a program's output is kept.
const HEAD: u64 = 1 << 16;

#[derive(Clone)]
pub(super) struct Program {
    pub(super) name: String,
    command: Vec<OsString>,
    env: Vec<(&'static str, &'static str)>,
    /// Where a timed run's output goes, unless it is thrown away.
    file: Option<PathBuf>,
}

/// What one watched run of a program gave.
pub(super) struct Trial {
    pub(super) seconds: f64,
    /// Absent without GNU time.
    pub(super) peak_bytes: Option<f64>,
    /// The start of its standard output.
    pub(super) head: String,
    /// The number of lines in all its standard output.
    pub(super) lines: u64,
    pub(super) errors: String,
}

impl Program {
    pub(super) fn new(name: &str, path: impl AsRef<OsStr>) -> Self {
        Self { name: name.into(), command: vec![path.as_ref().into()], env: Vec::new(), file: None }
    }

    /// The program of this name on `PATH`, if there is one.
    pub(super) fn installed(name: &str) -> Option<Self> {
        let mut paths = Vec::from_iter(std::env::split_paths(&std::env::var_os("PATH")?));
        paths.iter_mut().for_each(|folder| folder.push(name));
        paths.into_iter().find(|path| path.is_file()).map(|path| Self::new(name, path))
    }

    /// R with one of the scripts beside this file, if the package of this name loads.
    pub(super) fn in_r(package: &str, script: &str) -> Option<Self> {
        let r = Self::new(package, std::env::var_os("COOCCUR_RSCRIPT").unwrap_or("Rscript".into()));
        r.with_script(["-e", &format!("library({package})")], script)
    }

    /// Python with one of the scripts beside this file, if the module of this name loads.
    pub(super) fn in_python(module: &str, script: &str) -> Option<Self> {
        let python = std::env::var_os("COOCCUR_PYTHON").unwrap_or("python3".into());
        Self::new(module, python).with_script(["-c", &format!("import {module}")], script)
    }

    fn with_script(self, [option, probe]: [&str; 2], script: &str) -> Option<Self> {
        if self.clone().arg(option).arg(probe).time().is_err() {
            eprintln!("{} is not installed, and is left out", self.name);
            return None;
        }
        Some(self.arg(crate::root().join("xtask/src/bench").join(script)))
    }

    pub(super) fn arg(mut self, arg: impl AsRef<OsStr>) -> Self {
        self.command.push(arg.as_ref().into());
        self
    }

    /// Adds each word as an argument.
    pub(super) fn words(self, words: &str) -> Self {
        words.split_whitespace().fold(self, Self::arg)
    }

    pub(super) fn env(mut self, name: &'static str, value: &'static str) -> Self {
        self.env.push((name, value));
        self
    }

    /// Sends the output of each timed run to a new `file`, if there is one, as a shell's `>` does.
    pub(super) fn writing_to(self, file: Option<PathBuf>) -> Self {
        Self { file, ..self }
    }

    /// The seconds of one whole run.
    pub(super) fn time(&self) -> Result<f64> {
        let mut command = self.command();
        let output = self.file.as_ref().map(File::create).transpose()?;
        command
            .stdin(Stdio::null())
            .stdout(output.map_or(Stdio::null(), Stdio::from))
            .stderr(Stdio::null());
        let start = Instant::now();
        let (status, seconds) = (command.status()?, start.elapsed().as_secs_f64());
        ensure!(status.success(), "{:?} failed: {status}", self.command);
        self.file.iter().try_for_each(fs::remove_file)?;
        Ok(seconds)
    }

    /// Runs it once and watches. Its input is one empty line, which makes a [`Server`] work once.
    pub(super) fn trial(&self) -> Result<Trial> {
        // A child's own account of its peak memory would include ours, which it starts out with.
        let mut watched = self.clone();
        let time = Self::installed("time").filter(|it| it.clone().arg("--version").time().is_ok());
        if let Some(time) = &time {
            watched.command.splice(..0, time.clone().words("-f \\n%M").command);
        }
        let mut errors_file = tempfile::tempfile()?;
        let start = Instant::now();
        let mut child = watched.spawn(errors_file.try_clone()?.into())?;
        // A program that reads no input may be gone already.
        let _ = writeln!(child.stdin.take().expect("piped"));
        let mut output =
            BufReader::with_capacity(HEAD as usize, child.stdout.take().expect("piped"));
        let mut head = Vec::new();
        output.by_ref().take(HEAD).read_to_end(&mut head)?;
        let mut lines = count_lines(&head);
        while let block @ [_, ..] = output.fill_buf()? {
            lines += count_lines(block);
            let len = block.len();
            output.consume(len);
        }
        let (status, seconds) = (child.wait()?, start.elapsed().as_secs_f64());

        errors_file.rewind()?;
        let errors = std::io::read_to_string(errors_file)?;
        ensure!(status.success(), "{:?} failed: {status}\n{errors}", self.command);
        let kibibytes = time.and_then(|_| errors.lines().last()?.parse::<f64>().ok());
        let head = String::from_utf8_lossy(&head).into_owned();
        Ok(Trial { seconds, peak_bytes: kibibytes.map(|it| it * 1024.0), head, lines, errors })
    }

    pub(super) fn serve(&self) -> Result<Server> {
        Ok(Server(self.spawn(Stdio::null())?))
    }

    fn spawn(&self, errors: Stdio) -> Result<Child> {
        let child =
            self.command().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors).spawn();
        child.with_context(|| format!("cannot start {:?}", self.command))
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).envs(self.env.iter().copied());
        command
    }
}

fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

impl Trial {
    /// The word at this place in the output, as a number.
    pub(super) fn number<T: std::str::FromStr>(&self, place: usize) -> Result<T> {
        match self.head.split_whitespace().nth(place).map(str::parse) {
            Some(Ok(number)) => Ok(number),
            _ => bail!("no number in {:?}", self.head),
        }
    }
}

/// A script that loads its data, and then does its job once for each line of input. It answers
/// with a line that has the seconds of that call alone, and the number of results.
pub(super) struct Server(Child);

impl Server {
    /// The seconds of one call.
    pub(super) fn call(&mut self) -> Result<f64> {
        writeln!(self.0.stdin.as_mut().expect("piped"))?;
        let mut answer = String::new();
        BufReader::new(self.0.stdout.as_mut().expect("piped")).read_line(&mut answer)?;
        Ok(answer.split_whitespace().next().context("the script has ended")?.parse()?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.0.wait();
    }
}
