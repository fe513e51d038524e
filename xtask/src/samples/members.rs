//! The members of a club, whose renewal follows a rule with an OR in it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const MEMBERS: usize = 1200;
const MISSING: f64 = 0.04;
const ANSWERS: [&[&str]; 5] = [
    &["A", "B", "C", "D", "E"],
    &["small", "medium", "large"],
    &["y", "n"],
    &["N", "E", "S", "W"],
    &["y", "n"],
];

pub(super) fn text() -> String {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(super::SEED);
    let mut text = String::from("age,household size,garden,region,newsletter,renews\n");
    for _ in 0..MEMBERS {
        let answers = ANSWERS.map(|choices| *choices.choose(random).expect("there are choices"));
        let [age, household, garden, ..] = answers;
        let is_keen = garden == "y" && (age >= "D" || household == "large");
        for answer in answers {
            text.extend([if random.random_bool(MISSING) { "" } else { answer }, ","]);
        }
        text += if random.random_bool(if is_keen { 0.85 } else { 0.2 }) { "y\n" } else { "n\n" };
    }
    text
}
