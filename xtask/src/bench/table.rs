//! The table of results, printed in Markdown row by row.

use cooccur_report::text::grouped;

const HEADER: &str = "\
| Job | Data | Results | 1 thread | 2 threads | Gain | AVX2 | MB | Peer | Its time | Its MB | Lead | Note |
|---|---|--:|--:|--:|--:|--:|--:|---|--:|--:|--:|---|";

pub(super) struct Timing {
    pub(super) name: String,
    /// The median.
    pub(super) seconds: f64,
    pub(super) peak_bytes: Option<f64>,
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
        let gain = ours[0].seconds / two.seconds;
        let lead = peer.as_ref().map(|peer| peer.seconds / two.seconds);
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
            format!("{gain:.1}"),
            time(ours.get(2)),
            memory(Some(two)),
            peer.as_ref().map(|it| it.name.clone()).unwrap_or_default(),
            time(peer.as_ref()),
            memory(peer.as_ref()),
            lead.map(figure).unwrap_or_default(),
            note.clone(),
        ];
        println!("| {} |", cells.join(" | "));
        self.gains.push(gain);
        self.leads.extend(lead);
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
