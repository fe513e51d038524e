//! From a query to text.

use std::fmt;

use cooccur_table::{Interval, Predicate, Table};

use super::{Literal, Operator, Query, tokens};

/// The signs of a notation, each with the spaces around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols {
    /// Between the parts of a conjunction.
    pub and: &'static str,
    /// Between the parts of a disjunction.
    pub or: &'static str,
    /// Before a negated literal.
    pub not: &'static str,
    /// Between a bound and a variable.
    pub at_most: &'static str,
    /// Between a variable and a category.
    pub is: &'static str,
    /// Between a variable and a set of categories.
    pub among: &'static str,
    /// Around a set of categories.
    pub set: [&'static str; 2],
    /// Around a literal.
    pub literal: [&'static str; 2],
    /// Around a group.
    pub group: [&'static str; 2],
    /// Before the opening of a negated group.
    pub not_group: &'static str,
}

impl Symbols {
    /// `( 1.0<a | ! b ) & c={x,y}`, spaced just as Siren does.
    pub const ASCII: Self = Self {
        and: " & ",
        or: " | ",
        not: "! ",
        at_most: "<",
        is: "=",
        among: "=",
        set: ["{", "}"],
        literal: ["", ""],
        group: ["( ", " )"],
        not_group: "!  ",
    };

    /// `( [1.0 ≤ a] ∨ ¬ [b] ) ∧ [c ∈ {x,y}]`
    pub const UNICODE: Self = Self {
        and: " ∧ ",
        or: " ∨ ",
        not: "¬ ",
        at_most: " ≤ ",
        is: " = ",
        among: " ∈ ",
        literal: ["[", "]"],
        not_group: "¬ ",
        ..Self::ASCII
    };
}

/// The shortest decimal that reads back as `bound`, as Python prints it.
///
/// ```
/// let texts = [3.0, 0.25, 1e-7, -1.5e17].map(cooccur_redescribe::bound_text);
/// assert_eq!(texts, ["3.0", "0.25", "1e-07", "-1.5e+17"]);
/// ```
pub fn bound_text(bound: f64) -> String {
    // Rust and Python change to an exponent at the same sizes.
    let text = format!("{:?}", bound.clamp(f64::MIN, f64::MAX));
    match text
        .split_once('e')
        .and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?)))
    {
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None => text,
    }
}

impl Query {
    /// The query in ASCII, with the names of `table` where the language can spell them.
    pub fn named(&self, table: &Table) -> String {
        self.text(&Symbols::ASCII, Some(table))
    }

    /// Text that [`Query::parse`] reads back, given [`Symbols::ASCII`] or [`Symbols::UNICODE`].
    /// Variables go by their numbers unless `names` has one that the language can spell.
    pub fn text(&self, symbols: &Symbols, names: Option<&Table>) -> String {
        let variable = |variable: usize| {
            let column = names.and_then(|table| table.columns().get(variable));
            let name = column.map(|column| column.name.clone()).filter(|name| is_spellable(name));
            name.unwrap_or_else(|| format!("v{variable}"))
        };
        self.render(symbols, &variable, &|label| tokens::spelled(label).into_owned())
    }

    /// The query in any notation, where `variable` and `category` spell the user's words.
    pub fn render(
        &self,
        symbols: &Symbols,
        variable: &dyn Fn(usize) -> String,
        category: &dyn Fn(&str) -> String,
    ) -> String {
        Printer { symbols, variable, category }.query(self, false)
    }
}

/// The query in ASCII, with numbered variables.
impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(&Symbols::ASCII, None))
    }
}

fn is_spellable(name: &str) -> bool {
    tokens::is_plain(name)
        && !name.starts_with(|c: char| c.is_ascii_digit())
        && tokens::number(name).is_none()
        && tokens::variable_number(name).is_none()
        // A spreadsheet would compute a cell that starts so, and a reader would skip the line.
        && !name.starts_with(['+', '-', '@', '#', '\''])
}

struct Printer<'a> {
    symbols: &'a Symbols,
    variable: &'a dyn Fn(usize) -> String,
    category: &'a dyn Fn(&str) -> String,
}

impl Printer<'_> {
    fn query(&self, query: &Query, is_inner: bool) -> String {
        let Symbols { and, or, not_group, group: [open, close], .. } = self.symbols;
        match query {
            Query::Empty => "[]".to_owned(),
            Query::Literal(literal) => self.literal(literal),
            Query::Group { operator, parts, negated } => {
                let parts: Vec<String> = parts.iter().map(|part| self.query(part, true)).collect();
                let joined = parts.join(if *operator == Operator::And { and } else { or });
                match (negated, is_inner) {
                    (true, _) => format!("{not_group}{open}{joined}{close}"),
                    (false, true) => format!("{open}{joined}{close}"),
                    (false, false) => joined,
                }
            }
        }
    }

    fn literal(&self, literal: &Literal) -> String {
        let Symbols { not, at_most, is, among, set, literal: [open, close], .. } = self.symbols;
        let mut text = (self.variable)(literal.variable);
        match &literal.predicate {
            Predicate::True => {}
            Predicate::OneOf(labels) => {
                let labels: Vec<String> = labels.iter().map(|it| (self.category)(it)).collect();
                text += &match &labels[..] {
                    [label] => format!("{is}{label}"),
                    _ => format!("{among}{}{}{}", set[0], labels.join(","), set[1]),
                };
            }
            &Predicate::Within(Interval { low, high }) => {
                if high < f64::INFINITY {
                    text = format!("{text}{at_most}{}", bound_text(high));
                }
                if low > f64::NEG_INFINITY || high == f64::INFINITY {
                    text = format!("{}{at_most}{text}", bound_text(low));
                }
            }
        }
        format!("{}{open}{text}{close}", if literal.negated { not } else { "" })
    }
}
