//! Numbers and labels as people read them.

pub use cooccur_message::{counted, grouped, percent, printable, significant, two_digits};

/// A number that is short enough for an axis, such as "20k".
pub(crate) fn compact(number: f64) -> String {
    let (scaled, unit) = match number {
        1e6.. => (number / 1e6, "M"),
        1e3.. => (number / 1e3, "k"),
        _ => (number, ""),
    };
    format!("{}{unit}", (scaled * 10.0).round() / 10.0)
}
