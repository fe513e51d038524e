//! What every command runs in: threads, limits, Ctrl-C and notes.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{process, thread};

use anyhow::Result;
use cooccur::read::{Loaded, ReadOptions, Source};
use cooccur::{Context, Control, Transactions};

use crate::args::{BasketArgs, GlobalArgs};
use crate::console::Console;
use crate::{INTERRUPTED, memory};

/// How long an interrupted run gets to clean up. One that waits for input never would.
const GRACE: Duration = Duration::from_millis(500);

pub(crate) struct Session {
    pub context: Context,
    pub console: Console,
    pub global: GlobalArgs,
    /// The places of the outputs that were opened.
    pub outputs: RefCell<Vec<PathBuf>>,
}

impl Session {
    pub(crate) fn start(global: GlobalArgs, console: &Console) -> Result<Self> {
        // As one of the workers, this thread never has to wait for another to wake up.
        let pool = rayon::ThreadPoolBuilder::new().use_current_thread();
        pool.num_threads(global.threads.map_or(0, usize::from)).build_global()?;

        let control = Control::new().max_results(Some(global.max_results).filter(|&max| max > 0));
        console.watch(&control);
        let (interrupted, screen) = (control.clone(), console.clone());
        ctrlc::set_handler(move || {
            interrupted.cancel();
            screen.end_progress();
            thread::sleep(GRACE);
            process::exit(INTERRUPTED.into());
        })?;

        let screen = console.clone();
        let context = Context::new(control).on_note(move |note| screen.note(note));
        Ok(Self { context, console: console.clone(), global, outputs: RefCell::default() })
    }

    pub(crate) fn load(&self, BasketArgs { files, read }: BasketArgs) -> Result<&'static Loaded> {
        let loaded = cooccur::load(&Source::several(files), &read, &self.context)?;
        memory::fit_to_incidences(loaded.transactions.incidences());
        Ok(leaked(loaded))
    }

    /// The baskets to measure saved results `on`, or else the encoding of those results.
    pub(crate) fn load_on(
        &self,
        on: Option<PathBuf>,
        read: ReadOptions,
    ) -> Result<(Option<&'static Transactions>, Option<String>)> {
        Ok(match on {
            Some(file) => {
                (Some(&self.load(BasketArgs { files: vec![file], read })?.transactions), None)
            }
            None => (None, read.file.encoding),
        })
    }

    /// The value of `-o`.
    pub(crate) fn output_path(&self) -> &Path {
        self.global.output.as_deref().unwrap_or(Path::new("-"))
    }
}

/// Leaves large data for the operating system to free, which is quicker.
pub(crate) fn leaked<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
