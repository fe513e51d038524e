//! Rules as a PMML 4.4 association model.

use std::io::{self, Write};

use cooccur_patterns::{Measure, Patterns, SubsetIndex};
use cooccur_transactions::Item;
use quick_xml::events::attributes::Attribute;

use super::{Format, WriteError};

/// How many of these rules PMML cannot hold. It requires a confidence, and a rule whose left side is
/// in no basket has none.
pub fn left_out(rules: &Patterns) -> usize {
    rules.iter().filter(|rule| rule.counts.lhs == 0).count()
}

pub(crate) fn write(all: &Patterns, out: &mut dyn Write) -> Result<(), WriteError> {
    let held = Vec::from_iter((0..all.len()).filter(|&at| all.get(at).counts.lhs > 0));
    let rules = &all.select(&held);
    let dictionary = &rules.schema().dictionary;
    let items = rules.items();
    let mut labels = items.iter().map(|&item| dictionary.label(item));
    if let Some(label) = labels.find(|label| !label.chars().all(is_xml_char)) {
        return Err(WriteError::Label { format: Format::Pmml, label: label.to_owned() });
    }
    let sides = Sides::new(rules);
    let baskets = all.iter().next().map_or(0, |rule| rule.counts.rows) / all.schema().unit;
    write_start(rules, baskets, items.len(), sides.distinct.len(), out)?;
    for (id, &item) in (1..).zip(&items) {
        let value = Attribute::from(("value", dictionary.label(item))).value;
        writeln!(out, r#"    <Item id="{id}" value="{value}"/>"#)?;
    }
    for (id, side) in (1..).zip(&sides.distinct) {
        write!(out, r#"    <Itemset id="{id}" numberOfItems="{}">"#, side.len())?;
        for item in *side {
            let id = items.partition_point(|other| other <= item);
            write!(out, r#"<ItemRef itemRef="{id}"/>"#)?;
        }
        writeln!(out, "</Itemset>")?;
    }
    for ((id, rule), [lhs, rhs]) in (1..).zip(rules.iter()).zip(sides.ids.as_chunks().0) {
        write!(out, r#"    <AssociationRule id="{id}" antecedent="{lhs}" consequent="{rhs}""#)?;
        let values = MEASURES.map(|(name, measure)| (name, measure.of(rule.counts)));
        for (name, value) in values.into_iter().filter(|(_, value)| !value.is_nan()) {
            write!(out, r#" {name}="{}""#, zmij::Buffer::new().format(value))?;
        }
        writeln!(out, "/>")?;
    }
    Ok(writeln!(out, "  </AssociationModel>\n</PMML>")?)
}

/// The measures that PMML has attributes for. None can be infinite, and those that can be undefined
/// here are optional.
const MEASURES: [(&str, Measure); 5] = [
    ("support", Measure::Support),
    ("confidence", Measure::Confidence),
    ("lift", Measure::Lift),
    ("leverage", Measure::Leverage),
    ("affinity", Measure::Jaccard),
];

fn write_start(
    rules: &Patterns,
    baskets: u32,
    items: usize,
    itemsets: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let least = |measure: Measure| {
        rules.iter().map(|rule| measure.of(rule.counts)).reduce(f64::min).unwrap_or(0.0)
    };
    writeln!(
        out,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<PMML xmlns="http://www.dmg.org/PMML-4_4" version="4.4">
  <Header><Application name="cooccur" version="{version}"/></Header>
  <DataDictionary numberOfFields="2">
    <DataField name="transaction" optype="categorical" dataType="string"/>
    <DataField name="item" optype="categorical" dataType="string"/>
  </DataDictionary>
  <AssociationModel functionName="associationRules" numberOfTransactions="{baskets}" minimumSupport="{support}" minimumConfidence="{confidence}" numberOfItems="{items}" numberOfItemsets="{itemsets}" numberOfRules="{rules}">
    <MiningSchema>
      <MiningField name="transaction" usageType="group"/>
      <MiningField name="item" usageType="active"/>
    </MiningSchema>
    <Output>"#,
        version = env!("CARGO_PKG_VERSION"),
        support = least(Measure::Support),
        confidence = least(Measure::Confidence),
        rules = rules.len(),
    )?;
    for (feature, optype, data_type) in [
        ("ruleId", "categorical", "string"),
        ("consequent", "categorical", "string"),
        ("confidence", "continuous", "double"),
    ] {
        writeln!(
            out,
            r#"      <OutputField name="{feature}" optype="{optype}" dataType="{data_type}" feature="ruleValue" ruleFeature="{feature}" algorithm="exclusiveRecommendation" rank="1"/>"#
        )?;
    }
    writeln!(out, "    </Output>")
}

/// The sides of all rules, each set of items once.
struct Sides<'a> {
    distinct: Vec<&'a [Item]>,
    /// For the left and then the right side of each rule, its position in `distinct`, from 1.
    ids: Vec<usize>,
}

impl<'a> Sides<'a> {
    fn new(rules: &'a Patterns) -> Self {
        let all: Vec<&[Item]> = rules.iter().flat_map(|rule| [rule.lhs, rule.rhs]).collect();
        let (mut distinct, mut ids) = (Vec::new(), vec![0; all.len()]);
        let index = SubsetIndex::new(all.iter().map(|side| side.iter().copied()));
        // In order of first use, which keeps the ids of the top rules small.
        let mut groups: Vec<&[u32]> = index.groups().collect();
        groups.sort_unstable_by_key(|equal| equal[0]);
        for equal in groups {
            distinct.push(all[equal[0] as usize]);
            equal.iter().for_each(|&side| ids[side as usize] = distinct.len());
        }
        Self { distinct, ids }
    }
}

/// XML 1.0 has no way to write the others, not even as references.
fn is_xml_char(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}
