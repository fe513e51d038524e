//! The value of the key `column`: a name, a type and a place.

use cooccur_scarf::{Place, ScarfColumn, ValueSets};

use cooccur_message::quoted;

const RANGE: &str = "range:";

/// The name and the values of a range may have spaces, so the text is taken apart from its end.
pub(crate) fn parse(text: &str) -> Result<ScarfColumn, String> {
    let incomplete =
        || format!("{} needs a name, a type and a place, as in `age single lhs`", quoted(text));
    let (rest, place) = text.rsplit_once(char::is_whitespace).ok_or_else(incomplete)?;
    let (rest, lower) = (rest.trim_end(), rest.to_ascii_lowercase());
    let mut ranges = lower.match_indices(RANGE).map(|(at, _)| at);
    let (name, kind) = match ranges.find(|&at| rest[..at].ends_with(char::is_whitespace)) {
        Some(at) => rest.split_at(at),
        None => rest.rsplit_once(char::is_whitespace).ok_or_else(incomplete)?,
    };
    let place = match place.to_ascii_lowercase().as_str() {
        "lhs" => Place::Lhs,
        "rhs" => Place::Rhs,
        "lhsrhs" => Place::Either,
        _ => return Err(format!("{} is no place; end with lhs, rhs or lhsrhs", quoted(place))),
    };
    let sets = match kind.to_ascii_lowercase().as_str() {
        "all" | "generic" => ValueSets::All,
        "single" => ValueSets::Single,
        "scaled" => ValueSets::Scaled,
        lower if lower.starts_with(RANGE) => ValueSets::Range(order(kind[RANGE.len()..].trim())),
        _ => {
            return Err(format!(
                "{} is no column type; use all, single, scaled, or a range such as range:lnh or \
                 range:low,mid,high",
                quoted(kind)
            ));
        }
    };
    Ok(ScarfColumn::new(name.trim_end(), sets, place))
}

/// Characters, or with commas the cells of a CSV row.
fn order(text: &str) -> Vec<String> {
    if !text.contains(',') {
        return text.chars().filter(|c| !c.is_whitespace()).map(String::from).collect();
    }
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let row = reader.records().flatten().next().unwrap_or_default();
    row.iter().map(|value| value.trim().into()).collect()
}
