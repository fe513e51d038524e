//! The table of results, printed in Markdown row by row.

use cooccur_report::text::grouped;

const HEADER: &str = "\
| Job | Data | Results | 1 thread | 2 threads | Gain | AVX2 | MB | Peer | Its time | Its MB | Lead | Note |
|---|---|--:|--:|--:|--:|--:|--:|---|--:|--:|--:|---|";

pub(super) struct Timing {
    pub(super) name: String,
    /// The median.
    pub(super) seconds: f64,
    rounds: Vec<f64>,
    pub(super) peak_bytes: Option<f64>,
}

impl Timing {
    /// From the seconds of each round.
    pub(super) fn new(name: &str, rounds: Vec<f64>, peak_bytes: Option<f64>) -> Self {
        Self { name: name.into(), seconds: quantile(rounds.clone(), 0.5), rounds, peak_bytes }
    }

    /// Its time over a `quicker` one, and half the interquartile range of that ratio among the
    /// rounds, as a share of it.
    fn over(&self, quicker: &Self) -> (f64, f64) {
        let rounds = self.rounds.iter().cycle().zip(&quicker.rounds);
        let ratios = Vec::from_iter(rounds.map(|(own, other)| own / other));
        let [low, high] = [0.25, 0.75].map(|share| quantile(ratios.clone(), share));
        let ratio = self.seconds / quicker.seconds;
        (ratio, (high - low) / 2.0 / ratio)
    }
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    let place = share * (values.len() - 1) as f64;
    let [below, above] = [place.floor(), place.ceil()].map(|at| values[at as usize]);
    below + place.fract() * (above - below)
}

pub(super) struct Row {
    pub(super) job: String,
    pub(super) data: String,
    pub(super) results: Option<u64>,
    /// On one thread, on two, and perhaps on two without AVX-512.
    pub(super) ours: Vec<Timing>,
    /// The fastest.
    pub(super) peer: Option<Timing>,
    pub(super) note: String,
}

impl Row {
    pub(super) fn on_two_threads(&self) -> &Timing {
        &self.ours[1]
    }
}

pub(super) struct Table {
    /// For the rows since the last summary: what the second thread gains, and our lead.
    gains: Vec<f64>,
    leads: Vec<f64>,
}

impl Table {
    pub(super) fn start() -> Self {
        println!("{HEADER}");
        Self { gains: Vec::new(), leads: Vec::new() }
    }

    pub(super) fn add(&mut self, row: &Row) {
        let Row { job, data, results, ours, peer, note } = row;
        let two = row.on_two_threads();
        let (gain, gain_spread) = ours[0].over(two);
        let lead = peer.as_ref().map(|peer| peer.over(two));
        let time = |of: Option<&Timing>| of.map(|it| figure(it.seconds)).unwrap_or_default();
        let memory = |of: Option<&Timing>| {
            of.and_then(|it| it.peak_bytes)
                .map(|it| grouped((it / 1e6).round() as u64))
                .unwrap_or_default()
        };
        let cells = [
            job.clone(),
            data.clone(),
            results.map(grouped).unwrap_or_default(),
            time(ours.first()),
            time(Some(two)),
            format!("{gain:.1} ±{:.0}%", 100.0 * gain_spread),
            time(ours.get(2)),
            memory(Some(two)),
            peer.as_ref().map(|it| it.name.clone()).unwrap_or_default(),
            time(peer.as_ref()),
            memory(peer.as_ref()),
            lead.map(|it| format!("{} ±{:.0}%", figure(it.0), 100.0 * it.1)).unwrap_or_default(),
            note.clone(),
        ];
        println!("| {} |", cells.join(" | "));
        self.gains.push(gain);
        self.leads.extend(lead.map(|it| it.0));
    }

    /// Ends a group of rows, with their geometric means if it has several and they have peers.
    pub(super) fn sum_up(&mut self, job: &str) {
        let mean =
            |all: &[f64]| (all.iter().map(|it| it.ln()).sum::<f64>() / all.len() as f64).exp();
        if self.leads.len() > 1 {
            let (cases, gain, lead) =
                (self.leads.len(), mean(&self.gains), figure(mean(&self.leads)));
            println!(
                "| **{job}** | **mean of these {cases}** | | | | {gain:.1} | | | | | | **{lead}** | |"
            );
        }
        self.gains.clear();
        self.leads.clear();
    }
}

/// To three significant digits, but no finer than a ten-thousandth.
pub(super) fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{value:.decimals$}")
}
