//! The sample table: measurements of three kinds of tree.

use std::fmt::Write;

use anyhow::Result;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const TREES_PER_KIND: usize = 60;
/// Each kind's usual leaf length and width in centimetres, and its height and girth in metres.
const KINDS: [(&str, [f64; 4]); 3] = [
    ("birch", [5.0, 3.6, 15.0, 0.9]),
    ("oak", [10.5, 6.2, 23.0, 2.6]),
    ("willow", [9.5, 1.8, 17.0, 1.9]),
];

/// A tree's age scales its height and girth, and its vigour scales its leaves.
pub(super) fn table(seed: u64) -> Result<String> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut about_one =
        |spread: f64| 1.0 + spread * (random.random::<f64>() - random.random::<f64>());
    let mut text = String::from("leaf_length,leaf_width,height,girth,kind\n");
    for (kind, [length, width, height, girth]) in KINDS {
        for _ in 0..TREES_PER_KIND {
            let (vigour, age) = (about_one(0.3), about_one(0.45));
            let [length, width, height, girth] =
                [length * vigour, width * vigour, height * age, girth * age]
                    .map(|it| it * about_one(0.2));
            writeln!(text, "{length:.1},{width:.1},{height:.1},{girth:.2},{kind}")?;
        }
    }
    Ok(text)
}
