//! The choice of instruction set.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};

/// The instruction set that the kernels run on: the best that this processor has.
///
/// The environment variable `COOCCUR_SIMD` caps it, at `avx2` or at `baseline`, for comparing
/// speeds and for testing that results do not depend on it.
#[inline]
pub fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| {
        let best = Level::new();
        match std::env::var("COOCCUR_SIMD").as_deref() {
            Ok("baseline") => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Ok("avx2") => best.as_avx2().map_or(best, Level::Avx2),
            _ => best,
        }
    })
}

/// Runs `work` with the instructions of [`level`], which makes its copies wider and lets the
/// compiler vectorise its loops. That holds only for what is inlined, `work` itself included.
#[inline(always)]
pub fn with_simd<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(level(), _ => work())
}
