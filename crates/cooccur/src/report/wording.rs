//! Settings and notes in the words of a reader who has never seen the program.

use cooccur_chance::Margins;
use cooccur_input::Summary;
use cooccur_message::{Message, Setting, Spelling, counted, grouped, listed, quoted, significant};
use cooccur_patterns::{Column, Measure};
use cooccur_transactions::Transactions;

use crate::bundles::Bundled;
use crate::{BaselineName, Bound, Found, ItemConditions, Miner, Note, Selection};

const MOST_LABELS: usize = 8;

/// Spells every setting and job as one mark.
struct Marks;

const MARK: &str = "\u{fffe}";

impl Spelling for Marks {
    fn setting(&self, _: &Setting) -> String {
        MARK.into()
    }

    fn job(&self, _: &str) -> String {
        MARK.into()
    }
}

/// A message as sentences, without its advice to the one who runs the program: its remedies, and
/// any sentence or clause that names a setting or a job.
fn for_reader(message: &Message) -> Option<String> {
    let text = message.cause().spelled(&Marks).replace(&format!(" ({MARK})"), "");
    let parts = text.split_inclusive(". ").flat_map(|sentence| sentence.split_inclusive("; "));
    let kept = String::from_iter(parts.filter(|part| !part.contains(MARK)));
    // The page has its own words for an empty list.
    let reason = kept.split_once(" found: ").filter(|_| kept.starts_with("no "));
    let kept = reason.map_or(kept.as_str(), |(_, reason)| reason);
    let mut letters = kept.trim_end_matches(['.', ';', ' ']).chars();
    Some(letters.next()?.to_uppercase().chain(letters).chain(['.']).collect())
}

pub(super) fn notes<'a>(notes: impl IntoIterator<Item = &'a Note>) -> Vec<String> {
    notes.into_iter().filter_map(|note| for_reader(note.message())).collect()
}

pub(super) fn reading(summary: &Summary) -> Vec<String> {
    let notices = summary.notices.iter().filter_map(for_reader);
    [format!("{summary}.")].into_iter().chain(notices).collect()
}

/// A text such as `age>55` in words. The name of its column, if it is among `columns`, may itself
/// hold signs.
pub(super) fn predicate(text: &str, columns: &[&str]) -> String {
    const RELATIONS: [(&str, &str); 6] = [
        ("!=", "is not"),
        ("<=", "is at most"),
        (">=", "is at least"),
        ("<", "is under"),
        (">", "is over"),
        ("=", "is"),
    ];
    let named = columns.iter().filter(|name| text.starts_with(**name)).map(|name| name.len());
    let after_name = text.char_indices().skip_while(|&(at, _)| Some(at) < named.clone().max());
    let mut splits = after_name.flat_map(|(at, _)| RELATIONS.map(|relation| (at, relation)));
    let in_words = splits.find_map(|(at, (sign, words))| {
        let value = text[at..].strip_prefix(sign)?.trim();
        Some(format!(
            "{} {words} {}",
            if columns.is_empty() { column(text[..at].trim()) } else { text[..at].trim().into() },
            if value == "NA" { "unknown" } else { value }
        ))
    });
    in_words.unwrap_or_else(|| text.into())
}

/// A column in words, where it may be a part of dates such as `sold:month`.
pub(super) fn column(name: &str) -> String {
    match name.rsplit_once(':') {
        Some((dates, part)) if !dates.is_empty() && part.starts_with(char::is_alphabetic) => {
            format!("{part} ({dates})")
        }
        _ => name.into(),
    }
}

/// What was left out of the data, and which rules and `others` were asked for.
pub(super) fn conditions(
    summary: &Summary,
    rules: &Selection,
    others: Option<&Selection>,
) -> Vec<String> {
    let [of_rules, of_others] = [Some(rules), others].map(|it| only("basket", it?));
    let are_alike = of_rules == of_others;
    let excluded = listed(&summary.excluded, MOST_LABELS);
    let sentences = [
        counted_rows("sales", &summary.conditions),
        (!excluded.is_empty()).then(|| format!("Left out of all baskets: {excluded}.")),
        (summary.max_basket_size)
            .map(|most| format!("Baskets of over {} are left out.", counted(most, "item"))),
        (summary.level_column.as_ref())
            .map(|level| format!("Products with the same {} count as one.", quoted(level))),
        (summary.across_column.as_ref()).map(|level| {
            format!("Only findings across more than one {} are listed.", quoted(level))
        }),
        of_rules.map(|those| format!("{}: {those}", if are_alike { "Findings" } else { "Rules" })),
        of_others.filter(|_| !are_alike).map(|those| format!("Other findings: {those}")),
        order("Rules", rules),
        rules
            .top
            .map(|top| format!("Each list of findings ends after its first {}.", grouped(top))),
    ];
    sentences.into_iter().flatten().collect()
}

/// The same for the groups of an outcome.
pub(super) fn conditions_on_groups(on_rows: &[String], selection: &Selection) -> Vec<String> {
    let groups = only("row", selection).map(|those| format!("Groups: {those}"));
    [counted_rows("rows", on_rows), groups, order("Groups", selection)]
        .into_iter()
        .flatten()
        .collect()
}

fn counted_rows(noun: &str, conditions: &[String]) -> Option<String> {
    let clauses = Vec::from_iter(conditions.iter().map(|text| predicate(text, &[])));
    (!clauses.is_empty()).then(|| format!("Only {noun} where {} are counted.", and(&clauses)))
}

/// The conditions that results meet, if there are any. They count such `unit`s.
fn only(unit: &str, selection: &Selection) -> Option<String> {
    let Selection { min_count, min_support, min_confidence, min_len, max_len, .. } = *selection;
    let exactly = |share: f64| format!("{}%", significant(100.0 * share, 6));
    let clauses = [
        min_count.map(|count| format!("in at least {}", counted(count, unit))),
        min_support.map(|share| format!("in at least {} of all {unit}s", exactly(share))),
        min_confidence.map(|share| format!("that hold at least {} of the time", exactly(share))),
        min_len.map(|len| format!("of at least {}", counted(len, "item"))),
        max_len.map(|len| format!("of at most {}", counted(len, "item"))),
        selection.drop_redundant.then(|| "that hold more often than any simpler one".into()),
        selection.one_per_itemset.then(|| "that hold most often among those of their items".into()),
    ];
    let bounds = &selection.bounds;
    let lift = bounds.min_lift.map(|lift| Bound(Column::LIFT, lift));
    let lower = lift.iter().chain(&bounds.min).map(|bound| (bound, "least"));
    let bounds = (lower.chain(bounds.max.iter().map(|bound| (bound, "most")))).map(
        |(Bound(column, value), end)| format!("whose {} is at {end} {value}", name_of(*column)),
    );
    let all = on_items(&selection.items).chain(clauses.into_iter().flatten()).chain(bounds);
    let all = Vec::from_iter(all);
    (!all.is_empty()).then(|| format!("only those {}.", and(&all)))
}

fn on_items(items: &ItemConditions) -> impl Iterator<Item = String> {
    const WORDS: [[&str; 4]; 3] = [
        ["with", "with any of", "with nothing but", "without"],
        ["that lead from", "that lead from any of", "that lead only from", "that do not lead from"],
        ["that lead to", "that lead to any of", "that lead only to", "that do not lead to"],
    ];
    let given = items.by_side().into_iter().flatten().zip(WORDS.into_iter().flatten());
    given.filter_map(|((_, labels), words)| {
        Some(format!("{words} {}", listed(labels?, MOST_LABELS)))
    })
}

fn order(results: &str, selection: &Selection) -> Option<String> {
    let sort = selection.order()?;
    let direction = if sort.descending { "descending" } else { "ascending" };
    Some(format!("{results} are in {direction} order of {}.", name_of(sort.column)))
}

fn name_of(column: Column) -> String {
    match column {
        Column::Count => "number of baskets".into(),
        Column::Customers => "number of customers".into(),
        Column::Lhs => "left side".into(),
        Column::Rhs => "right side".into(),
        Column::Ratio => "strength".into(),
        Column::Value => "sales beyond chance".into(),
        Column::Measure(Measure::FisherP) => "p-value by Fisher’s test".into(),
        other => other.name().replace('_', " "),
    }
}

fn and(clauses: &[String]) -> String {
    match clauses {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => clauses.concat(),
    }
}

/// How the results were found, and what their figures mean.
pub(super) fn method(
    rules: &Found,
    bundles: Option<&Bundled>,
    baskets: &Transactions,
) -> Vec<String> {
    let mut sentences = Vec::new();
    match &rules.settings.method {
        Miner::Nb(nb) => {
            let chance = match nb.baseline() {
                BaselineName::Item => format!("Chance keeps {}.", Margins::of(baskets)),
                _ => "For rules, chance is one negative binomial curve for all items.".into(),
            };
            sentences.push(format!(
                "Strength compares the baskets that were found with those that chance would give: \
                 5× is five times as many. {chance}"
            ));
            let customers = match rules.schema().has_customers {
                true => format!(
                    " At least {} bought it. A basket whose customer is unknown counts as one.",
                    counted(nb.min_customers, "customer")
                ),
                false => String::new(),
            };
            sentences.push(format!(
                "Each rule passed a test against chance, set so that {}% of such rules are real.{customers}",
                significant(100.0 * nb.pi, 6)
            ));
        }
        Miner::Frequent(_) => sentences.push(
            "These rules are frequent ones, and passed no test against chance. Strength is their \
             lift: how many times as often a rule holds as its right side does in all baskets."
                .into(),
        ),
    }
    if bundles.is_some_and(|bundles| !bundles.is_empty()) {
        sentences.push(
            "A bundle’s baskets are those with two or more of its products. Where the products are \
             so many and so common that chance would often bring two together, its card gives the \
             strength of its pairs instead."
                .into(),
        );
    }
    if bundles.is_some() && baskets.facts().values.is_some() {
        sentences.push(
            "A bundle’s sales are those of its products in its baskets. Sales beyond chance leave out \
             the share of those baskets that chance explains. Both overlap between bundles, and \
             neither is what a promotion would gain."
                .into(),
        );
    }
    sentences
}

#[cfg(test)]
mod tests {
    use cooccur_message::{job, message, setting};

    use super::*;

    #[test]
    fn advice_on_settings_is_left_out() {
        let (pi, eclat) = (|| setting("pi"), job("eclat"));
        for (message, wanted) in [
            (message!("none found. A lower {} helps, or {}", pi(), eclat), Some("None found.")),
            (message!("no rule found: too few rows"), Some("Too few rows.")),
            (message!("it is large; {} finds more", pi()), Some("It is large.")),
            (message!("at 0.05 ({})", pi()).remedy("try again"), Some("At 0.05.")),
            (message!("{} has no effect", pi()), None),
        ] {
            assert_eq!(for_reader(&message).as_deref(), wanted);
        }
    }

    #[test]
    fn predicates_read_as_words_whatever_their_columns_are_called() {
        let texts = ["age<=55", "job=NA", "pay=<=50K", "a>b>2", "a>b", "day != Mon"];
        let wanted = [
            "age is at most 55",
            "job is unknown",
            "pay is <=50K",
            "a>b is over 2",
            "a>b",
            "day is not Mon",
        ];
        assert_eq!(texts.map(|text| predicate(text, &["a", "a>b"])), wanted);
    }
}
