//! The `cooccur` command: a thin shell over the crate of that name.

mod args;
mod commands;
mod console;
mod destination;
mod flags;
mod memory;
mod session;
mod tips;

use std::ffi::OsString;
use std::io;

pub use clap::Command;
use cooccur::Error;
use cooccur::message::{Explain, message};
use cooccur::write::WriteError;

use crate::commands::Cli;
pub use crate::commands::definition;
use crate::console::Console;
use crate::session::Session;

const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
const WRONG_USAGE: u8 = 2;
/// As shells report a process that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Runs a command line, whose first word is the program's name, and returns its exit code.
///
/// It takes the process over: it sets up the global thread pool and the handler of Ctrl-C, leaves
/// its memory for the operating system to free, and may exit. So call it once, and last.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = Vec::from_iter(arguments);
    memory::fit_to_files(&arguments);
    let (Cli { command, global }, flags) = Cli::from_arguments(&arguments);
    let console = Console::new(global.quiet, flags);
    let outcome = Session::start(global, &console).and_then(|session| command.run(&session));
    console.end_progress();
    let Err(error) = outcome else { return SUCCESS };
    if is_closed_pipe(&error) {
        return SUCCESS;
    }
    let code = match error.downcast_ref() {
        Some(Error::Cancelled) => return INTERRUPTED,
        Some(Error::Usage(_)) => WRONG_USAGE,
        _ => FAILURE,
    };
    let cause = error.downcast_ref().map_or_else(|| format!("{error:#}").into(), Error::explain);
    console.say(message!("error: {}", cause));
    code
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(Error::Write(WriteError::Io(cause))) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
