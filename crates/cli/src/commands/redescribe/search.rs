//! The options of `cooccur redescribe mine`.

use clap::Args;
use cooccur::redescribe::{
    Amount, Kind, NEGATIONS, OPERATORS, Operator, Redescribe, Scoring, Select,
};

use super::one_of;
use crate::args::select;

#[derive(Args, Debug)]
#[command(next_help_heading = "Search")]
pub(super) struct SearchArgs {
    /// The fewest rows for which both queries hold: a share below 1, or a count [default: 0.05]
    #[arg(long, value_name = "F")]
    min_in: Option<f64>,
    /// The fewest rows for which neither holds: a share below 1, or a count [default: 0.05]
    #[arg(long, value_name = "F")]
    min_out: Option<f64>,
    /// The fewest rows on which a further literal makes the queries agree [default: 3]
    #[arg(long, value_name = "F")]
    min_contribution: Option<f64>,
    /// The most literals in a query; LEFT,RIGHT sets the sides apart [default: 4]
    #[arg(long, value_name = "N", value_parser = per_side(str::parse::<usize>))]
    max_vars: Option<[usize; 2]>,
    /// The most pairs of literals to start from; -1 for all [default: 100]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_inits: Option<i64>,
    /// The least accuracy of such a pair [default: 0.01]
    #[arg(long, value_name = "A")]
    min_pair_accuracy: Option<f64>,
    /// How many redescriptions of each size grow from one pair [default: 4]
    #[arg(long, value_name = "N")]
    beam: Option<usize>,
    /// How many results one pair gives, besides ties [default: 1]
    #[arg(long, value_name = "N")]
    per_pair: Option<usize>,
    /// The least accuracy that a further literal adds [default: 0]
    #[arg(long, value_name = "A")]
    min_gain: Option<f64>,
    /// The least accuracy of a result [default: 0.01]
    #[arg(long, value_name = "A")]
    min_accuracy: Option<f64>,
    /// The largest p-value of a result, and of each step towards it [default: 0.01]
    #[arg(long, value_name = "P")]
    max_p: Option<f64>,
    /// What joins literals: and, or, or both; LEFT,RIGHT sets the sides apart [default: both]
    #[arg(long, value_name = "OPS", value_parser = per_side(operators))]
    operators: Option<[Vec<Operator>; 2]>,
    /// Allow | in both queries at once
    #[arg(long)]
    or_on_both_sides: bool,
    /// Allow negated literals on variables of these types
    #[arg(long, value_name = "TYPES", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of(&NEGATIONS))]
    negate: Vec<&'static [Kind]>,
    /// Allow literals with several categories
    #[arg(long)]
    category_sets: bool,
    /// Do not choose the literals of a result again once all are known
    #[arg(long)]
    no_refine: bool,
    /// Use only these left variables: a name or a pattern with *, or ! before one; can be repeated
    #[arg(long, value_name = "NAME")]
    left_vars: Vec<String>,
    /// The same for the right side
    #[arg(long, value_name = "NAME")]
    right_vars: Vec<String>,
}

/// Parses one value for both sides, or two with a comma between them.
fn per_side<T, E>(parse: fn(&str) -> Result<T, E>) -> impl Fn(&str) -> Result<[T; 2], E> + Clone {
    move |text| {
        let (left, right) = text.split_once(',').unwrap_or((text, text));
        Ok([parse(left.trim())?, parse(right.trim())?])
    }
}

fn operators(name: &str) -> Result<Vec<Operator>, &'static str> {
    let found = OPERATORS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|(_, operators)| operators.to_vec()).ok_or("choose from and, or and both")
}

impl SearchArgs {
    pub(super) fn settings(&self, scoring: Scoring) -> Redescribe {
        let default = Redescribe::default();
        let amount = |given: Option<f64>, default| given.map_or(default, Amount::from_number);
        changed(Redescribe::default(), |it| {
            it.min_in = amount(self.min_in, default.min_in);
            it.min_out = amount(self.min_out, default.min_out);
            it.min_contribution = amount(self.min_contribution, default.min_contribution);
            it.max_vars = self.max_vars.unwrap_or(default.max_vars);
            it.max_inits = match self.max_inits {
                None => default.max_inits,
                Some(-1) => None,
                Some(most) => Some(most.try_into().unwrap_or(0)),
            };
            it.min_pair_accuracy = self.min_pair_accuracy.unwrap_or(default.min_pair_accuracy);
            it.beam = self.beam.unwrap_or(default.beam);
            it.per_pair = self.per_pair.unwrap_or(default.per_pair);
            it.min_gain = self.min_gain.unwrap_or(default.min_gain);
            it.min_accuracy = self.min_accuracy.unwrap_or(default.min_accuracy);
            it.max_p = self.max_p.unwrap_or(default.max_p);
            it.operators = self.operators.clone().unwrap_or(default.operators);
            it.or_on_both_sides = self.or_on_both_sides;
            it.negate = [self.negate.concat(), self.negate.concat()];
            it.category_sets = self.category_sets;
            it.refine = !self.no_refine;
            it.scoring = scoring;
        })
    }

    pub(super) fn variables(&self) -> [Select; 2] {
        [&self.left_vars, &self.right_vars].map(|patterns| select(patterns))
    }
}

fn changed<T>(mut settings: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut settings);
    settings
}
