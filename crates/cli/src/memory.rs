//! Fitting the allocator's habits to the size of the job.

use std::ffi::OsString;

/// Files of fewer bytes in all make a small job.
const SMALL_FILES: u64 = 1 << 19;
/// From either size on, freed memory is worth returning to the system at once.
const LARGE_FILES: u64 = 1 << 28;
const MANY_INCIDENCES: usize = 1 << 22;

/// Goes by the files that a command line names. Small ones get no huge pages, since clearing one
/// for each size of block would double the job's memory.
pub(crate) fn fit_to_files(arguments: &[OsString]) {
    let files = arguments.iter().skip(1).filter_map(|word| std::fs::metadata(word).ok());
    let bytes = files.map(|it| if it.is_file() { it.len() } else { SMALL_FILES });
    match bytes.reduce(u64::saturating_add) {
        #[cfg(target_os = "linux")]
        Some(..SMALL_FILES) => _ = rustix::thread::disable_transparent_huge_pages(true),
        Some(LARGE_FILES..) => return_freed_blocks(),
        _ => {}
    }
}

/// Goes by the baskets that were read, as a pipe or a compressed file does not tell their size.
pub(crate) fn fit_to_incidences(incidences: usize) {
    if incidences >= MANY_INCIDENCES {
        return_freed_blocks();
        rayon::broadcast(|_| mimalloc::collect(true));
    }
}

/// The allocator would hold on to those that are too small to be reused.
fn return_freed_blocks() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
}
