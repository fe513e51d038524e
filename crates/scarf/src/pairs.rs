//! The last two clauses of a left side, all at once.
//!
//! On the rows that the other clauses leave, one pass gives the support and the left side's support
//! of a clause with each partner, for all targets. That rules out all but a few rules, which are
//! then counted in full. For `x & y` it counts the rows where both are true. For `x or y` it counts
//! those where both are false, and takes them from those where both columns have a value.

use std::ops::Range;

use cooccur_bits::{Bar, RowPanel, RowSet, Tallies};
use cooccur_patterns::Stopped;

use crate::job::{Goal, Job};
use crate::lift::MARGIN;
use crate::prefix::Prefix;
use crate::rates::Rates;

/// One thread's memory for it.
#[derive(Default)]
pub(crate) struct Pairs {
    rates: Rates,
    /// The clauses, on the rows that the pair decides.
    clauses: RowPanel,
    /// For an OR: the columns, on the rows that hold the closed groups.
    known: RowPanel,
    by_column: [Tallies; 1],
    /// The counts of `by_column`, for each clause.
    known_rows: Tallies,
    hits: [Tallies; RowPanel::PROBES],
    /// Every pair that may rank has a leader.
    leads: Vec<bool>,
    passed: Vec<usize>,
    with_first: Option<Prefix>,
}

/// Where in the walk the pair is.
struct Site<'a> {
    job: &'a Job<'a>,
    chosen: &'a [usize],
    prefix: &'a Prefix,
    goals: Vec<Goal>,
    /// The clauses that may be in the pair, if their column is free.
    open: Range<usize>,
    first_column: usize,
    is_or: bool,
}

impl Site<'_> {
    /// The confidence that a rule needs if its target holds in this share of its universe or more.
    fn confidence(&self, goal: Goal, rate: f64) -> f64 {
        (self.job.floor(goal) * rate).max(self.job.thresholds.min_confidence * MARGIN)
    }

    fn is_free(&self, clause: usize) -> bool {
        self.job.is_free(self.job.space.clauses[clause].column, self.chosen)
    }
}

impl Pairs {
    /// Searches the completions of `prefix` that are led by one of the clauses `own`.
    pub(crate) fn search(
        &mut self,
        job: &Job<'_>,
        chosen: &[usize],
        prefix: &Prefix,
        own: Range<usize>,
        goals: &[Goal],
        scratch: &mut Prefix,
    ) -> Result<(), Stopped> {
        let (space, first_column) = (job.space, job.first_column(chosen));
        let open = space.columns[first_column].clauses.start..space.clauses.len();
        let is_or = !job.shape.slots[chosen.len() + 1].opens;
        let goals = goals.to_vec();
        let mut site = Site { job, chosen, prefix, goals, open, first_column, is_or };

        self.rates.update(job, chosen, &prefix.universe, first_column);
        let may_rank = |goal: &Goal| site.confidence(*goal, self.rates.least(goal.target)) <= 1.0;
        site.goals = site.goals.iter().copied().filter(may_rank).collect();
        if site.goals.is_empty() {
            return Ok(());
        }
        self.project(&site);
        // Tasks that share a prefix would see different floors, and so disagree on the leaders.
        let is_shared = own != site.open;
        self.choose_leaders(&site, is_shared);

        let follower = site.open.clone().find(|&it| !self.leads[it] && site.is_free(it));
        let follower = follower.filter(|_| is_or);
        let mut leaders = Vec::new();
        for (column, it) in space.columns.iter().enumerate().skip(first_column) {
            leaders.clear();
            leaders.extend(it.clauses.clone().filter(|&it| self.leads[it] && own.contains(&it)));
            let first = follower.map_or(it.clauses.end, |follower| follower.min(it.clauses.end));
            if leaders.is_empty() || first == site.open.end {
                continue;
            }
            if is_or {
                self.count_known(&site, Some(column), first);
            }
            for leaders in leaders.chunks(RowPanel::PROBES) {
                job.control.check()?;
                self.clauses.count_with(leaders, first, &mut self.hits);
                for (probe, &leader) in leaders.iter().enumerate() {
                    if is_or {
                        self.hits[probe].complement(&self.known_rows, first);
                    }
                    self.offer_partners(&site, leader, probe, first, scratch)?;
                }
            }
        }
        Ok(())
    }

    fn project(&mut self, site: &Site<'_>) {
        let (space, prefix) = (site.job.space, site.prefix);
        let panel = if site.is_or { &space.no } else { &space.yes };
        panel.project(&prefix.unmet, &space.classes, site.open.start, &mut self.clauses);
        if site.is_or {
            space.known.project(&prefix.closed, &space.classes, site.first_column, &mut self.known);
        }
    }

    /// Counts, for each clause from `first` on, the rows with a value in its column and in `other`.
    fn count_known(&mut self, site: &Site<'_>, other: Option<usize>, first: usize) {
        let space = site.job.space;
        match other {
            // Those of the clauses alone are then right for every pair.
            Some(_) if space.is_complete => return,
            Some(other) => {
                self.known.count_with(&[other], space.clauses[first].column, &mut self.by_column);
            }
            None => self.known.count(site.first_column, &mut self.by_column[0]),
        }
        self.known_rows.reshape(space.classes.len(), space.clauses.len());
        for part in 0..=space.classes.len() {
            let (from, to) = (self.by_column[0].part(part), self.known_rows.part_mut(part));
            for (count, clause) in to[first..].iter_mut().zip(&space.clauses[first..]) {
                *count = from[clause.column];
            }
        }
    }

    /// For an AND, a leader has the support that a rule needs, as both clauses then must.
    ///
    /// An OR has at most the supports of its clauses together. It fails wherever either fails,
    /// except in the rows that the other's column lacks, and so at least half as often as the two
    /// together less those rows. One of the two must make up for its own part in that.
    fn choose_leaders(&mut self, site: &Site<'_>, is_shared: bool) {
        let (job, first) = (site.job, site.open.start);
        self.clauses.count(first, &mut self.hits[0]);
        if site.is_or {
            self.count_known(site, None, first);
            self.hits[0].complement(&self.known_rows, first);
        }
        let (alone, known, least) =
            (&self.hits[0], &self.known_rows, job.thresholds.least_support());
        self.leads.clear();
        self.leads.resize(site.open.end, false);
        for &goal in &site.goals {
            let target = &job.space.targets[goal.target];
            let support = |clause: usize| alone.sum(&target.classes, clause);
            if !site.is_or {
                site.open.clone().for_each(|it| self.leads[it] |= support(it) >= least);
                continue;
            }
            let sets = [&site.prefix.closed, &target.yes];
            let [others] = RowSet::count_each(sets, |[closed, rhs]| [closed & !rhs]);
            let confidence = site.confidence(goal, self.rates.least(goal.target));
            let most = site.open.clone().map(support).max().unwrap_or(0);
            for clause in site.open.clone() {
                let (support, known_others) =
                    (support(clause), known.total()[clause] - known.sum(&target.classes, clause));
                let failures = alone.total()[clause] - support;
                let failures = f64::from(failures) - f64::from(others - known_others);
                self.leads[clause] |= support.saturating_add(most) >= least
                    && 2.0 * (1.0 - confidence).max(0.0) * f64::from(support)
                        >= confidence * failures;
            }
        }
        // A leader among few meets all clauses, but one among all only the later ones.
        let leaders = self.leads.iter().filter(|&&leads| leads).count();
        if site.is_or && (is_shared || 2 * leaders > site.open.len()) {
            self.leads.fill(true);
        }
        site.open.clone().for_each(|clause| self.leads[clause] &= site.is_free(clause));
    }

    /// Counts in full the rules of `leader` that its hits with the clauses from `first` on allow.
    fn offer_partners(
        &mut self,
        site: &Site<'_>,
        leader: usize,
        probe: usize,
        first: usize,
        scratch: &mut Prefix,
    ) -> Result<(), Stopped> {
        let (job, space, hits) = (site.job, site.job.space, &self.hits[probe]);
        let (column, mut is_built) = (space.clauses[leader].column, false);
        for goal in site.goals.iter().map(|&goal| job.with_clause(goal, leader)) {
            let (target, rate) = (&space.targets[goal.target], self.rates.of(column, goal.target));
            let share = site.confidence(goal, rate) as f32;
            let bar = Bar { least: job.thresholds.least_support(), share };
            self.passed.clear();
            hits.screen(&target.classes, bar, first, &mut self.passed);
            for &partner in self.passed.iter().take_while(|&&it| it < site.open.end) {
                let is_new = partner > leader || !self.leads[partner];
                if !(is_new && space.clauses[partner].column != column && site.is_free(partner)) {
                    continue;
                }
                let (goal, support) =
                    (job.with_clause(goal, partner), hits.sum(&target.classes, partner));
                if f64::from(support)
                    < site.confidence(goal, rate) * f64::from(hits.total()[partner])
                {
                    continue;
                }
                let prefix = self.with_first.get_or_insert_with(|| site.prefix.clone());
                if !std::mem::replace(&mut is_built, true) {
                    prefix.copy(site.prefix);
                    prefix.push(space, leader, !site.is_or);
                }
                let clauses = [site.chosen, &[leader.min(partner), leader.max(partner)]].concat();
                job.offer(&clauses, goal, prefix.count_with(space, partner, target), scratch)?;
            }
        }
        Ok(())
    }
}
