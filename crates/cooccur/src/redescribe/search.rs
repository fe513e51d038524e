//! The search for redescriptions.

use cooccur_message::{counted, grouped, message, setting};
use cooccur_redescribe::{Amount, CheckedRedescribe, MinedRedescriptions, Operator, Redescribe};
use cooccur_redescribe::{Unknowns, Views};
use cooccur_siren::Entry;
use cooccur_table::ColumnKind;
use serde::{Deserialize, Serialize};

use super::{Evaluation, RedescriptionList};
use crate::dig::chosen;
use crate::error::require;
#[cfg(feature = "clap")]
use crate::parsers::as_option;
use crate::{Context, Error, Result};

/// What may join the literals of a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Operators {
    /// Only `&`.
    And,
    /// Only `|`.
    Or,
    /// Either.
    Both,
}

/// The variables whose literals may be negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Negated {
    /// Boolean ones.
    Boolean,
    /// Numeric ones.
    Numeric,
    /// Categorical ones.
    Categorical,
    /// Any.
    All,
}

/// The settings of `redescribe mine`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "Search"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RedescribeSettings {
    /// The fewest rows for which both queries hold: a share below 1, or a count.
    #[cfg_attr(feature = "clap", arg(long, value_name = "F"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().min_in))]
    pub min_in: f64,
    /// The fewest rows for which neither holds: a share below 1, or a count.
    #[cfg_attr(feature = "clap", arg(long, value_name = "F"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().min_out))]
    pub min_out: f64,
    /// The fewest rows on which a further literal makes the queries agree.
    #[cfg_attr(feature = "clap", arg(long, value_name = "F"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().min_contribution))]
    pub min_contribution: f64,
    /// The most literals in a query; two numbers set the sides apart.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(default_value = as_option(Self::default().max_vars)))]
    pub max_vars: Vec<usize>,
    /// The most pairs of literals to start from; -1 for all.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().max_inits))]
    pub max_inits: i64,
    /// The least accuracy of such a pair.
    #[cfg_attr(feature = "clap", arg(long, value_name = "A"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().min_pair_accuracy))]
    pub min_pair_accuracy: f64,
    /// How many redescriptions of each size grow from one pair.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().beam))]
    pub beam: usize,
    /// How many results one pair gives, besides ties.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().per_pair))]
    pub per_pair: usize,
    /// The least accuracy that a further literal adds.
    #[cfg_attr(feature = "clap", arg(long, value_name = "A"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().min_gain))]
    pub min_gain: f64,
    /// The least accuracy of a result.
    #[cfg_attr(feature = "clap", arg(long, value_name = "A"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().min_accuracy))]
    pub min_accuracy: f64,
    /// The largest p-value of a result, and of each step towards it.
    #[cfg_attr(feature = "clap", arg(long, value_name = "P"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().max_p))]
    pub max_p: f64,
    /// The most searches with the rows of one side permuted, which a result must beat; 0 for none.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().permutations))]
    pub permutations: usize,
    /// What joins literals; two values set the sides apart.
    #[cfg_attr(feature = "clap", arg(long, value_name = "OPS", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(default_value = as_option(Self::default().operators)))]
    pub operators: Vec<Operators>,
    /// Allow | in both queries at once.
    #[cfg_attr(feature = "clap", arg(long))]
    pub or_on_both_sides: bool,
    /// Allow negated literals on variables of these types.
    #[cfg_attr(feature = "clap", arg(long, value_name = "TYPES", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(ignore_case = true))]
    pub negate: Vec<Negated>,
    /// Allow literals with several categories.
    #[cfg_attr(feature = "clap", arg(long))]
    pub category_sets: bool,
    /// Whether the literals of a result are chosen again once all are known.
    #[cfg_attr(feature = "clap", arg(long = "no-refine", action = clap::ArgAction::SetFalse))]
    pub refine: bool,
    /// Use only these left variables: names or patterns with *, or ! before one.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub left_vars: Option<Vec<String>>,
    /// The same for the right side.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub right_vars: Option<Vec<String>>,
    /// How results are scored and listed.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub evaluation: Evaluation,
}

impl Default for RedescribeSettings {
    fn default() -> Self {
        let usual = Redescribe::default();
        Self {
            min_in: usual.min_in.number(),
            min_out: usual.min_out.number(),
            min_contribution: usual.min_contribution.number(),
            max_vars: vec![usual.max_vars[0]],
            max_inits: usual.max_inits.map_or(-1, |most| most as i64),
            min_pair_accuracy: usual.min_pair_accuracy,
            beam: usual.beam,
            per_pair: usual.per_pair,
            min_gain: usual.min_gain,
            min_accuracy: usual.min_accuracy,
            max_p: usual.max_p,
            permutations: usual.permutations,
            operators: vec![Operators::Both],
            or_on_both_sides: usual.or_on_both_sides,
            negate: Vec::new(),
            category_sets: usual.category_sets,
            refine: usual.refine,
            left_vars: None,
            right_vars: None,
            evaluation: Evaluation::default(),
        }
    }
}

impl RedescribeSettings {
    /// The search, unless a setting is wrong for any tables.
    pub fn check(&self) -> Result<CheckedRedescribe> {
        self.evaluation.check()?;
        let mut search = Redescribe::default();
        [search.min_in, search.min_out, search.min_contribution] =
            [self.min_in, self.min_out, self.min_contribution].map(Amount::from_number);
        search.max_vars = per_side("max_vars", &self.max_vars)?;
        search.max_inits = (self.max_inits != -1).then(|| self.max_inits.try_into().unwrap_or(0));
        (search.min_pair_accuracy, search.min_accuracy) =
            (self.min_pair_accuracy, self.min_accuracy);
        (search.beam, search.per_pair, search.refine) = (self.beam, self.per_pair, self.refine);
        (search.min_gain, search.max_p) = (self.min_gain, self.max_p);
        (search.or_on_both_sides, search.category_sets) =
            (self.or_on_both_sides, self.category_sets);
        (search.permutations, search.scoring) = (self.permutations, self.evaluation.scoring());
        search.operators = per_side("operators", &self.operators)?.map(|it| match it {
            Operators::And => vec![Operator::And],
            Operators::Or => vec![Operator::Or],
            Operators::Both => vec![Operator::And, Operator::Or],
        });
        let kinds = [
            (Negated::Boolean, ColumnKind::Boolean),
            (Negated::Numeric, ColumnKind::Numeric),
            (Negated::Categorical, ColumnKind::Categorical),
        ];
        let is_negated = |it| self.negate.contains(&it) || self.negate.contains(&Negated::All);
        let negated =
            Vec::from_iter(kinds.into_iter().filter(|it| is_negated(it.0)).map(|it| it.1));
        search.negate = [negated.clone(), negated];
        search.check().map_err(Error::usage)
    }

    /// Finds redescriptions, the most accurate first, or says why there is none.
    pub fn run(&self, mut views: Views, context: &Context) -> Result<RedescriptionList> {
        let search = self.check()?;
        let sides = [("left", &self.left_vars), ("right", &self.right_vars)];
        for (side, (name, patterns)) in sides.into_iter().enumerate() {
            let wanted = views.table(side).select(&chosen(patterns));
            let wanted =
                wanted.map_err(|error| Error::usage(format!("on the {name} side, {error}")))?;
            let others =
                (0..views.enabled(side).len()).filter(|it| wanted.binary_search(it).is_err());
            others.for_each(|variable| views.disable(side, variable));
            let reason = format!("every variable of the {name} side is disabled");
            require(views.enabled(side).contains(&true), reason)?;
        }
        let mined = search.mine(&views, context.control())?;
        explain(&mined, search.settings(), views.rows(), context);
        let entries =
            Vec::from_iter(mined.found.into_iter().enumerate().map(|(at, it)| Entry::at(at, it)));
        if self.evaluation.unknowns == Unknowns::Rejective {
            warn_of_unknowns(&entries, views.rows(), context);
        }
        RedescriptionList::new(entries, views, &self.evaluation, context)
    }
}

/// One value for both sides, or one for each.
fn per_side<T: Copy>(name: &str, values: &[T]) -> Result<[T; 2]> {
    match *values {
        [both] => Ok([both; 2]),
        [left, right] => Ok([left, right]),
        _ => Err(Error::usage(message!("{} takes one value, or one for each side", setting(name)))),
    }
}

/// Says what was dropped as chance, or why nothing was found.
fn explain(mined: &MinedRedescriptions, search: &Redescribe, rows: usize, context: &Context) {
    let (dropped, untested) =
        (counted(mined.by_chance, "result"), setting("permutations").number(0));
    match (mined.len(), mined.by_chance) {
        (0, 0) => context.warn(message!(
            "no redescription was found that holds for at least {} of the {} ({}), fails for at \
             least {} ({}), and has an accuracy of at least {} ({}) and a p-value of at most {} ({})",
            grouped(search.min_in.of(rows)),
            counted(rows, "row"),
            setting("min_in"),
            grouped(search.min_out.of(rows)),
            setting("min_out"),
            search.min_accuracy,
            setting("min_accuracy"),
            search.max_p,
            setting("max_p"),
        )),
        (0, _) => context.warn(message!(
            "no redescription is better than chance; {} lists the {} that the search met",
            untested,
            dropped
        )),
        (_, 0) => {}
        _ => context.inform(message!("Dropped {} as no better than chance; {} keeps all.", dropped, untested)),
    }
}

/// A query can gain accuracy by being unknown where it would be wrong.
fn warn_of_unknowns(entries: &[Entry], rows: usize, context: &Context) {
    let unknown = |entry: &Entry| rows - entry.redescription.parts().known() as usize;
    let mut mostly_unknown = entries.iter().filter(|entry| 4 * unknown(entry) > rows);
    if let Some(first) = mostly_unknown.next() {
        context.warn(message!(
            "accuracy leaves out the rows where a query is unknown, and that is over a quarter of \
             them for {} ({} for {}); {} counts them as errors",
            counted(mostly_unknown.count() + 1, "result"),
            counted(unknown(first), "row"),
            &first.id,
            setting("unknowns").text("pessimistic"),
        ));
    }
}
