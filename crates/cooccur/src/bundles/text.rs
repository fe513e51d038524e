//! Bundles for a person to read.

use std::fmt;

use cooccur_bundles::{Bundle, Bundles, Figures};
use cooccur_message::{counted, grouped, percent, printable, two_digits};

/// Prints a paragraph for each bundle: its figures, and then a line for each item with its share of
/// the bundle's baskets. Control characters in labels are spelled out.
#[derive(Clone, Copy, Debug)]
pub struct Readable<'a>(pub &'a Bundles);

impl fmt::Display for Readable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (rank, bundle) in (1..).zip(self.0.iter()) {
            writeln!(f, "{}{rank}. {}", if rank > 1 { "\n" } else { "" }, headline(&bundle))?;
            let mut shares = bundle.members().map(|member| percent(member.share));
            for label in bundle.shown() {
                writeln!(f, "  {:>5}  {}", shares.next().unwrap_or_default(), printable(label))?;
            }
        }
        Ok(())
    }
}

fn headline(bundle: &Bundle<'_>) -> String {
    let Figures { count, whole, expected, pair_ratio, customers, value } = bundle.figures;
    let mut text = counted(count, "basket");
    text.extend(customers.map(|customers| format!(" of {}", counted(customers, "customer"))));
    text += &match bundle.items.len() {
        2 => " with both".to_owned(),
        len => format!(" with two or more, {} with all {len}", grouped(whole)),
    };
    if bundle.figures.is_understated() {
        text += &format!("; its pairs meet {} times as often as by chance", two_digits(pair_ratio));
    } else {
        text += &format!("; expected {}", two_digits(expected));
        let ratio = Some(bundle.figures.ratio()).filter(|ratio| ratio.is_finite());
        text.extend(ratio.map(|ratio| format!(", ratio {}", two_digits(ratio))));
        text.extend(value.map(|value| format!("; value {value:.2}")));
    }
    text
}
