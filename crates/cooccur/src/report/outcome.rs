//! The page about an outcome in a table.

use cooccur_input::{ReadOptions, Source};
use cooccur_message::{Explain, counted, listed, message, setting, significant};
use cooccur_output::Sheet;
use cooccur_patterns::Pattern;
use cooccur_report::{ChanceCounts, Kept, Notes, OutcomeGroup, OutcomeReport};

use super::{ReportSettings, wording};
use crate::{Context, Error, Result, TargetResults, Targeted};

/// Reads a table, finds what goes with the target of the settings, checks that against shuffled
/// copies, and presents it as one HTML page that needs no network.
///
/// ```
/// use cooccur::read::{ReadOptions, Source};
///
/// let (members, read) = (Source::new("../../bench-data/members.csv"), ReadOptions::default());
/// let mut settings = cooccur::ReportSettings::default();
/// settings.targeting.target = Some("renews=y".into());
/// let page = cooccur::report_on_table(&members, &read, &settings, &Default::default())?;
/// assert!(page.contains("household size is large"));
/// # Ok::<(), cooccur::Error>(())
/// ```
pub fn report_on_table(
    source: &Source,
    read: &ReadOptions,
    settings: &ReportSettings,
    context: &Context,
) -> Result<String> {
    let needed = || Error::usage(message!("a report on a table needs {}", setting("target")));
    let search = settings.check()?.table_search().ok_or_else(needed)?;
    let options = search.reading(read)?;
    let table = &crate::dig::load_used(source, &options, context)?;
    let name = source.to_string();
    let earlier_notes = context.notes().len();
    let found = search.run(table, context)?;
    let notes = wording::notes(&context.notes()[earlier_notes..]);
    let chance = found.chance.as_ref().expect("the search checks");
    context.inform(chance.explain());

    let columns = Vec::from_iter(table.names());
    let conditions = conditions(&found, &columns);
    let mut method = vec![format!(
        "A group is listed only if its outcome differs from that of each wider group, and from \
         that of all rows. In data without any pattern, the chance that even one group would be \
         listed is at most {}%.",
        significant(100.0 * search.method.max_p, 6)
    )];
    let others = found.significant.saturating_sub(conditions.len());
    if others > 0 && !found.is_cut {
        method.push(format!(
            "Beside those listed, {} passed the test, but added nothing new or missed a condition.",
            counted(others, "group")
        ));
    }
    let size = format!(
        "The table has {}, and the columns {}.",
        counted(table.rows(), "row"),
        listed(&columns, 20)
    );
    let page = OutcomeReport {
        source: settings.title.as_deref().unwrap_or(crate::data::file_name(&name)),
        target: &wording::predicate(search.method.target.as_deref().unwrap_or(""), &columns),
        rows: found.rows,
        conditions: Kept {
            results: &conditions,
            found: found.is_cut.then_some(found.significant as u128),
            why_none: &notes,
        },
        notes: Notes {
            conditions: &wording::conditions_on_groups(&read.file.r#where, &settings.selection),
            method: &method,
            reading: &[&[size], &notes[..]].concat(),
            ..Notes::default()
        },
        chance: Some(ChanceCounts { real: chance.real, shuffled: &chance.shuffled }),
    };
    Ok(page.to_html())
}

fn conditions(found: &Targeted, columns: &[&str]) -> Vec<OutcomeGroup> {
    let in_words = |label: &str| wording::predicate(label, columns);
    match &found.results {
        TargetResults::Rules(rules, _) => {
            let label = |&item: &u32| in_words(rules.schema().dictionary.label(item));
            let condition = |Pattern { lhs, rhs, counts, .. }| OutcomeGroup {
                parts: lhs.iter().map(label).collect(),
                value: rhs.first().map(label),
                rows: counts.lhs,
                level: counts.confidence(),
                rest_level: f64::from(counts.rhs - counts.both)
                    / f64::from(counts.rows - counts.lhs),
            };
            rules.iter().map(condition).collect()
        }
        TargetResults::Means(means) => {
            let labels = means.sheet.labels().expect("conditions have labels");
            let condition = |&row: &usize| {
                let (items, rows, [level, rest_level, _]) = &means.sheet.rows[row];
                let parts = items.iter().map(|&item| in_words(labels.label(item))).collect();
                OutcomeGroup {
                    parts,
                    value: None,
                    rows: *rows,
                    level: *level,
                    rest_level: *rest_level,
                }
            };
            means.rows.iter().map(condition).collect()
        }
    }
}
