//! The page in Chromium, used as a reader would use it.

mod chromium;
mod finding;
mod labels;
mod looks;
mod paper;

/// The widths of a desk's screen and of a phone's.
const DESK: u32 = 1200;
const PHONE: u32 = 375;

/// The addresses of all views of [`crate::shop_page`].
const VIEWS: [&str; 7] = [
    "",
    "#view=products",
    "#view=products&q=beer",
    "#view=rules&q=beer&sort=-count",
    "#view=apart",
    "#view=differences",
    "#view=about",
];
