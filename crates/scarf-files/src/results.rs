//! Combinatorial rules as text, as XML and as typed columns.

use std::io::{self, Write};

use cooccur_patterns::{Value, ValueType};
use cooccur_scarf::CombinatorialRule;
use quick_xml::escape::escape;

use cooccur_output::{Cell, Heading, Sheet};

/// The name of a measure, and how to get it.
type Measure = (&'static str, fn(&CombinatorialRule) -> Number);

const MEASURES: [Measure; 9] = [
    ("universe", |rule| Number::Count(rule.counts.rows)),
    ("lhs_support", |rule| Number::Count(rule.counts.lhs)),
    ("rhs_support", |rule| Number::Count(rule.counts.rhs)),
    ("support", |rule| Number::Count(rule.counts.both)),
    ("confidence", |rule| Number::Ratio(rule.counts.confidence())),
    ("lift", |rule| Number::Ratio(rule.counts.lift())),
    ("leverage", |rule| Number::Ratio(rule.counts.leverage())),
    ("p_value", |rule| Number::Chance(rule.p_value)),
    ("e_value", |rule| Number::Chance(rule.e_value)),
];
/// The first so many measures are counts.
const COUNTS: usize = 4;

#[derive(Clone, Copy)]
enum Number {
    Count(u32),
    Ratio(f64),
    Chance(f64),
}

impl Number {
    fn rounded(self) -> String {
        match self {
            Self::Count(count) => count.to_string(),
            Self::Ratio(ratio) => format!("{ratio:.4}"),
            Self::Chance(chance) => format!("{chance:.2e}"),
        }
    }

    fn exact(self) -> String {
        match self {
            Self::Count(count) => count.to_string(),
            Self::Ratio(real) | Self::Chance(real) => zmij::Buffer::new().format(real).into(),
        }
    }
}

/// What a search found. As a [`Sheet`], it has the column `rule` and one for each measure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    /// The rules, the best first.
    pub rules: Vec<CombinatorialRule>,
    /// The number of rules that the search allowed, by which E-values are multiplied.
    pub examined: f64,
}

impl Results {
    /// Writes each rule on a line, with its counts and its rounded measures on two more.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        for (at, rule) in self.rules.iter().enumerate() {
            let shown = MEASURES.map(|(name, of)| format!("{name} {}", of(rule).rounded()));
            let (counts, others) = (shown[..COUNTS].join(", "), shown[COUNTS..].join(", "));
            let gap = if at == 0 { "" } else { "\n" };
            writeln!(out, "{gap}{}\n    {counts}\n    {others}", rule.text)?;
        }
        Ok(())
    }

    /// Writes an XML document, which a browser shows as a table.
    ///
    /// Its style is CSS within the document, since browsers are dropping XSLT and refuse it for
    /// local files. Each measure has its rounded value as text, and its exact one as `value`.
    pub fn write_xml(&self, mut out: impl Write) -> io::Result<()> {
        const XHTML: &str = r#"xmlns="http://www.w3.org/1999/xhtml""#;
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        let (count, examined) = (self.rules.len(), self.examined);
        writeln!(out, r#"<scarf version="1" rules="{count}" examined="{examined}">"#)?;
        writeln!(out, "  <title {XHTML}>Combinatorial rules</title>")?;
        writeln!(out, "  <style {XHTML}>\n{}  </style>", include_str!("results.css"))?;
        write!(out, "  <rules>\n    <headings>")?;
        for Heading { name, .. } in self.headings() {
            write!(out, "<heading>{name}</heading>")?;
        }
        writeln!(out, "</headings>")?;
        for rule in &self.rules {
            writeln!(out, "    <rule>\n      <text>{}</text>", escape(&rule.text))?;
            for (name, number) in MEASURES.map(|(name, of)| (name, of(rule))) {
                let (exact, rounded) = (number.exact(), number.rounded());
                writeln!(out, r#"      <{name} value="{exact}">{rounded}</{name}>"#)?;
            }
            writeln!(out, "    </rule>")?;
        }
        writeln!(out, "  </rules>\n</scarf>")
    }
}

impl Sheet for Results {
    fn headings(&self) -> Vec<Heading<'_>> {
        let measures = MEASURES.iter().enumerate().map(|(at, &(name, _))| {
            let value_type = Some(if at < COUNTS { ValueType::Integer } else { ValueType::Real });
            Heading { name, value_type }
        });
        [Heading { name: "rule", value_type: None }].into_iter().chain(measures).collect()
    }

    fn rows(&self) -> usize {
        self.rules.len()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        let rule = &self.rules[row];
        match column.checked_sub(1).map(|measure| MEASURES[measure].1(rule)) {
            None => Cell::Text(rule.text.as_str().into()),
            Some(Number::Count(count)) => Cell::Value(Value::Integer(count)),
            Some(Number::Ratio(real) | Number::Chance(real)) => Cell::Value(Value::Real(real)),
        }
    }
}
