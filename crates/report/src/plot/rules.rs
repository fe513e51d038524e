//! Rules by support, confidence and lift.

use cooccur_patterns::Counts;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Area, Drawn, INK, MUTED, axes, chart, font, round_numbers, svg};
use crate::text::{percent, times};

/// From the lowest lift to the highest; it darkens steadily, so it also reads in grey.
const SHADES: [[f64; 3]; 3] = [[240.0, 178.0, 74.0], [205.0, 68.0, 89.0], [68.0, 18.0, 110.0]];

/// Gives each lift in a range its colour, on a logarithmic scale.
#[derive(Clone, Copy)]
pub(crate) struct LiftScale {
    low: f64,
    high: f64,
}

impl LiftScale {
    pub(crate) fn spanning(rules: &[Counts]) -> Self {
        let lifts = rules.iter().map(|rule| rule.lift()).filter(|&lift| lift > 0.0);
        let low = lifts.clone().reduce(f64::min).unwrap_or(1.0);
        Self { low, high: lifts.fold(2.0 * low, f64::max) }
    }

    pub(crate) fn colour(self, lift: f64) -> RGBColor {
        let share = (lift.max(self.low) / self.low).ln() / (self.high / self.low).ln();
        let step = usize::from(share > 0.5);
        let along = 2.0 * share - step as f64;
        let mix = |channel: usize| {
            (SHADES[step][channel] * (1.0 - along) + SHADES[step + 1][channel] * along) as u8
        };
        RGBColor(mix(0), mix(1), mix(2))
    }

    fn draw(self, area: &Area<'_>) -> Drawn {
        const STEPS: i32 = 48;
        let lift =
            |step: i32| self.high * (self.low / self.high).powf(f64::from(step) / f64::from(STEPS));
        let y = |step: i32| 50 + 5 * step;
        area.draw_text("Lift", &font(16, &INK), (4, 24))?;
        for step in 0..STEPS {
            let band = [(4, y(step)), (20, y(step + 1) + 1)];
            area.draw(&Rectangle::new(band, self.colour(lift(step)).filled()))?;
        }
        let style = font(15, &MUTED).pos(Pos::new(HPos::Left, VPos::Center));
        (0..=STEPS)
            .step_by(STEPS as usize / 4)
            .try_for_each(|step| area.draw_text(&times(lift(step)), &style, (26, y(step))))
    }
}

/// An SVG scatter of support against confidence, shaded by lift.
pub(crate) fn rule_scatter(rules: &[Counts], scale: LiftScale) -> String {
    let mut rules: Vec<Counts> = rules.iter().copied().filter(|rule| rule.both > 0).collect();
    // The highest lifts are drawn last, on top.
    rules.sort_by(|a, b| a.lift().total_cmp(&b.lift()));
    let supports = rules.iter().map(|rule| rule.support());
    let low = supports.clone().fold(1.0, f64::min) / 1.6;
    let high = supports.fold(low * 1.6, f64::max) * 1.6;
    let (radius, opacity) = if rules.len() > 500 { (2, 0.6) } else { (4, 0.85) };

    svg((560, 380), |area| {
        let (plot, legend) = area.split_horizontally(480);
        let supports = (low..high).log_scale().with_key_points(round_numbers(low, high.min(1.0)));
        let mut chart = chart(&plot).build_cartesian_2d(supports, 0.0..1.03)?;
        let label = |share: &f64| percent(*share);
        let mut mesh = chart.configure_mesh();
        mesh.y_labels(6).x_label_formatter(&label).y_label_formatter(&label);
        axes(&mut mesh, "Support: the share of all baskets", "Confidence")?;
        chart.draw_series(rules.iter().map(|rule| {
            let style = scale.colour(rule.lift()).mix(opacity).filled();
            Circle::new((rule.support(), rule.confidence()), radius, style)
        }))?;
        scale.draw(&legend)
    })
}
