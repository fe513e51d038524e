//! The `cooccur` command: a thin shell over the crate of that name.

mod args;
mod commands;
mod console;
mod destination;
mod facts;
mod session;
mod table;

use std::io;
use std::process::ExitCode;

use cooccur::Error;
use cooccur::write::WriteError;

use crate::args::Cli;
use crate::console::Console;
use crate::session::Session;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const WRONG_USAGE: u8 = 2;
/// As shells report a process that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    let Cli { command, global } = Cli::from_env();
    let console = Console::new(global.quiet);
    let outcome = Session::start(global, &console).and_then(|session| command.run(&session));
    console.end_progress();
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    let code = match error.downcast_ref() {
        Some(Error::Cancelled) => return INTERRUPTED.into(),
        Some(Error::Usage(_)) => WRONG_USAGE.into(),
        _ => ExitCode::FAILURE,
    };
    console.say(format_args!("error: {error:#}"));
    code
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(Error::Write(WriteError::Io(cause))) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
