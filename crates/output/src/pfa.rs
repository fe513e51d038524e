//! Rules as a Portable Format for Analytics document.
//!
//! The document sorts a basket's labels, joins them into a key, and looks the key up in a map that
//! holds the rules of a [`Lookup`].

use std::io::Write;

use cooccur_patterns::{Lookup, Patterns};
use hashbrown::HashSet;

use super::template::json_string;
use super::{Format, WriteError};

const USUAL_DELIMITER: &str = " - ";

pub(crate) fn write(rules: &Patterns, out: &mut dyn Write) -> Result<(), WriteError> {
    let labels = rules.labels(&rules.items());
    // The one would get the key of the empty basket, and PFA reserves the other for line numbers.
    if let Some(label) = ["", "@"].into_iter().find(|label| labels.contains(label)) {
        return Err(WriteError::Label { format: Format::Pfa, label: label.to_owned() });
    }
    let delimiter = delimiter(&labels);
    let quoted_delimiter = json_string(&delimiter);
    write!(
        out,
        r#"{{
  "name": "AssociationRules",
  "method": "map",
  "input": {{"type": "array", "items": "string"}},
  "output": {{"type": "record", "name": "Rule", "fields": [
    {{"name": "consequent", "type": {{"type": "array", "items": "string"}}}},
    {{"name": "confidence", "type": "double"}}
  ]}},
  "action": [{{
    "ifnotnull": {{"rule": {{"try": [
      {{"cell": "rules", "path": [{{"s.join": [{{"a.sort": ["input"]}}, {{"string": {quoted_delimiter}}}]}}]}}
    ]}}}},
    "then": ["rule"],
    "else": [{{"type": "Rule", "value": {{"consequent": [], "confidence": 0.0}}}}]
  }}],
  "cells": {{"rules": {{"type": {{"type": "map", "values": "Rule"}}, "init": {{"#
    )?;
    let lookup = Lookup::new(rules).expect("the writer has checked that these are rules");
    for (written, &at) in lookup.kept().iter().enumerate() {
        let rule = rules.get(at);
        let consequent: Vec<String> = rules.labels(rule.rhs).into_iter().map(json_string).collect();
        write!(
            out,
            "{}\n    {}: {{\"consequent\": [{}], \"confidence\": {}}}",
            if written == 0 { "" } else { "," },
            json_string(&rules.labels(rule.lhs).join(&delimiter)),
            consequent.join(", "),
            zmij::Buffer::new().format(rule.counts.confidence()),
        )?;
    }
    Ok(out.write_all(b"\n  }}}\n}\n")?)
}

/// A delimiter that no label can imitate, so that different sets of labels have different keys.
fn delimiter(labels: &[&str]) -> String {
    // A label can borrow a space from the delimiter on either side of it.
    if !labels.iter().any(|label| format!(" {label} ").contains(USUAL_DELIMITER)) {
        return USUAL_DELIMITER.to_owned();
    }
    let used: HashSet<char> = labels.iter().flat_map(|label| label.chars()).collect();
    let mut candidates = ['\u{1f}'].into_iter().chain('\u{e000}'..=char::MAX);
    candidates.find(|c| !used.contains(c)).expect("labels leave some character unused").into()
}
