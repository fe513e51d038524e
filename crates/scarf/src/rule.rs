//! The rules that a search returns, and their text.

use std::borrow::Cow;
use std::fmt;

use cooccur_stats::Counts;
use serde::ser::{Serialize, SerializeStruct, Serializer};

/// A column has one of some values.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Clause {
    /// The column's name.
    pub column: String,
    /// The values, in the order of a range, or else in that of their bytes.
    pub values: Vec<String>,
}

/// A combinatorial rule, with its counts.
#[derive(Clone, Debug, PartialEq)]
pub struct CombinatorialRule {
    /// The rule, as in `age=AB & (eyes=b or height={mid,tall}) ---> hired=y`.
    ///
    /// A name or a value that could be taken for punctuation, or that is unsafe to show, is in
    /// quotes and escaped. So the text has no control character.
    pub text: String,
    /// The left side holds where each of these groups has a clause that holds.
    pub lhs: Vec<Vec<Clause>>,
    /// The right side.
    pub rhs: Clause,
    /// The counts within the rule's universe, whose size is `rows`.
    pub counts: Counts,
    /// [`Counts::chi_square_p`].
    pub p_value: f64,
    /// The p-value times [`ScarfPlan::rules`](crate::ScarfPlan::rules). It may exceed 1.
    pub e_value: f64,
}

/// The rule and its main measures, on one line.
impl fmt::Display for CombinatorialRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { text, counts, e_value, .. } = self;
        let (support, confidence, lift) = (counts.both, counts.confidence(), counts.lift());
        write!(f, "{text}  support {support}, confidence {confidence:.3}, lift {lift:.2}")?;
        write!(f, ", e_value {e_value:.1e}")
    }
}

impl Serialize for CombinatorialRule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rule = serializer.serialize_struct("CombinatorialRule", 12)?;
        rule.serialize_field("rule", &self.text)?;
        rule.serialize_field("lhs", &self.lhs)?;
        rule.serialize_field("rhs", &self.rhs)?;
        rule.serialize_field("universe", &self.counts.rows)?;
        rule.serialize_field("lhs_support", &self.counts.lhs)?;
        rule.serialize_field("rhs_support", &self.counts.rhs)?;
        rule.serialize_field("support", &self.counts.both)?;
        rule.serialize_field("confidence", &self.counts.confidence())?;
        rule.serialize_field("lift", &self.counts.lift())?;
        rule.serialize_field("leverage", &self.counts.leverage())?;
        rule.serialize_field("p_value", &self.p_value)?;
        rule.serialize_field("e_value", &self.e_value)?;
        rule.end()
    }
}

/// The text of a rule, from that of its clauses.
pub(crate) fn rule_text(lhs: impl Iterator<Item = Vec<String>>, rhs: &str) -> String {
    let group = |clauses: Vec<String>| match clauses.len() {
        1 => clauses.concat(),
        _ => format!("({})", clauses.join(" or ")),
    };
    format!("{} ---> {rhs}", Vec::from_iter(lhs.map(group)).join(" & "))
}

/// The text of a clause. Values run together if all those of the column are `letters`.
pub(crate) fn clause_text<'a>(
    column: &str,
    values: impl Iterator<Item = &'a str>,
    letters: bool,
) -> String {
    let values: Vec<_> = values.map(value_text).collect();
    let column = quoted_if_needed(column, &['=']);
    match letters || values.len() == 1 {
        true => format!("{column}={}", values.concat()),
        false => format!("{column}={{{}}}", values.join(",")),
    }
}

/// The text of a clause that holds for the numbers on one side of a `bound`.
pub(crate) fn bound_text(column: &str, relation: &str, bound: &str) -> String {
    format!("{}{relation}{}", quoted_if_needed(column, &['=', '<', '>']), value_text(bound))
}

/// Whether a value shows as one character.
pub(crate) fn is_letter(value: &str) -> bool {
    value_text(value).chars().count() == 1
}

fn value_text(value: &str) -> Cow<'_, str> {
    quoted_if_needed(value, &[',', '{', '}'])
}

fn quoted_if_needed<'a>(text: &'a str, punctuation: &[char]) -> Cow<'a, str> {
    // After a first letter, `escape_debug` spares combining marks, which many scripts need.
    let is_unprintable = |c: char| format!("a{c}").escape_debug().count() > 2;
    let is_plain = !text.is_empty()
        && !text.contains(punctuation)
        && !text.contains(|c: char| c == '"' || (!c.is_ascii_graphic() && is_unprintable(c)))
        && ![" & ", " or ", "--->"].iter().any(|joint| text.contains(joint));
    if is_plain { text.into() } else { format!("{text:?}").into() }
}

#[cfg(test)]
mod tests {
    use super::clause_text;

    #[test]
    fn only_text_that_could_mislead_is_quoted() {
        let text = |column, values: &[&str]| clause_text(column, values.iter().copied(), false);
        assert_eq!(text("Größe (cm)", &["<5", "5'6"]), "Größe (cm)={<5,5'6}");
        assert_eq!(text("भाषा", &["हिन्दी"]), "भाषा=हिन्दी");
        assert_eq!(text("a=b", &["1,5", "this or that"]), r#""a=b"={"1,5","this or that"}"#);
        assert_eq!(text("x", &["\u{1b}[2J", "\u{202e}"]), r#"x={"\u{1b}[2J","\u{202e}"}"#);
    }
}
