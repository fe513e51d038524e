//! Standard error: notes, and the progress bar.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use cooccur::message::{Message, message, printable};
use cooccur::{Control, Note};
use indicatif::{ProgressBar, ProgressStyle};

use crate::flags::Flags;

/// A run that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// Prints on standard error without tearing the progress bar.
#[derive(Clone, Debug)]
pub(crate) struct Console {
    quiet: bool,
    flags: Arc<Flags>,
    bar: Arc<Mutex<Bar>>,
}

#[derive(Debug, Default)]
enum Bar {
    #[default]
    NotYet,
    Shown(ProgressBar),
    Ended,
}

impl Console {
    pub(crate) fn new(quiet: bool, flags: Flags) -> Self {
        Self { quiet, flags: flags.into(), bar: Arc::default() }
    }

    pub(crate) fn flags(&self) -> &Flags {
        &self.flags
    }

    /// Shows the progress of a long run on a terminal. Nothing ever waits for its thread.
    pub(crate) fn watch(&self, control: &Control) {
        if self.quiet || !io::stderr().is_terminal() {
            return;
        }
        let (console, control) = (self.clone(), control.clone());
        thread::spawn(move || {
            thread::sleep(PATIENCE);
            while console.draw(&control) {
                thread::sleep(REDRAW);
            }
        });
    }

    /// Returns whether the bar is still wanted.
    fn draw(&self, control: &Control) -> bool {
        let (mut state, progress) = (self.lock(), control.progress());
        if matches!(*state, Bar::NotYet) && !progress.stage.is_empty() {
            *state = Bar::Shown(ProgressBar::no_length());
        }
        if let Bar::Shown(bar) = &*state {
            let template = match progress.total {
                0 => "{spinner} {msg} {elapsed}",
                _ => "{spinner} {msg} {bar:30} {percent}% {elapsed}",
            };
            bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
            bar.set_message(progress.stage);
            bar.set_length(progress.total);
            bar.set_position(progress.done);
            bar.tick();
        }
        !matches!(*state, Bar::Ended)
    }

    /// Erases the bar for good.
    pub(crate) fn end_progress(&self) {
        if let Bar::Shown(bar) = std::mem::replace(&mut *self.lock(), Bar::Ended) {
            bar.finish_and_clear();
        }
    }

    pub(crate) fn note(&self, note: &Note) {
        match note {
            Note::Info(text) => self.inform(text),
            Note::Warning(text) => self.say(message!("warning: {}", text.clone())),
        }
    }

    /// Prints what `--quiet` leaves out.
    pub(crate) fn inform(&self, message: impl Into<Message>) {
        if !self.quiet {
            self.say(message);
        }
    }

    /// Prints a message, which may quote the user's data, with no control character but line ends.
    pub(crate) fn say(&self, message: impl Into<Message>) {
        let text = message.into().spelled(&*self.flags);
        let text: String = text.lines().map(|line| printable(line) + "\n").collect();
        // With standard error closed, there is nowhere to report the failure.
        let print = || drop(io::stderr().write_all(text.as_bytes()));
        match &*self.lock() {
            Bar::Shown(bar) => bar.suspend(print),
            _ => print(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Bar> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
