//! Observed item counts against a model of them.

use plotters::prelude::*;

use super::{Area, Drawn, MODEL, OBSERVED, axes, chart, legend_entry, round_numbers, svg};
use crate::text::{compact, percent};

/// The share of items that are in at most `count` baskets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FitPoint {
    /// A number of baskets.
    pub count: u32,
    /// The share in the data.
    pub observed: f64,
    /// The share under the model.
    pub model: f64,
}

/// One class of a goodness-of-fit test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FitClass {
    /// The lowest count in the class, which ends where the next begins.
    pub from: u32,
    /// The items in the class.
    pub observed: u32,
    /// The items that the model expects in it.
    pub expected: f64,
}

/// Observed item counts beside a model of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelFit {
    /// Both distribution functions, by ascending count.
    pub points: Vec<FitPoint>,
    /// The classes of the test, ascending; empty if there was none.
    pub classes: Vec<FitClass>,
}

type DrawPanel = fn(&ModelFit, &Area<'_>) -> Drawn;

const PANEL: (u32, u32) = (530, 330);

impl ModelFit {
    /// An SVG document of the two distribution functions and, beside them, of the classes.
    pub fn to_svg(&self) -> String {
        let panels = self.panels();
        svg((PANEL.0 * panels.len() as u32, PANEL.1), |area| {
            let areas = area.split_evenly((1, panels.len()));
            panels.iter().zip(&areas).try_for_each(|(&panel, area)| self.draw(panel, area))
        })
    }

    /// The same, with a document for each panel, so that a page can stack them.
    #[cfg(feature = "page")]
    pub(crate) fn to_svgs(&self) -> Vec<String> {
        self.panels().iter().map(|&panel| svg(PANEL, |area| self.draw(panel, area))).collect()
    }

    fn panels(&self) -> &'static [DrawPanel] {
        let both: &[DrawPanel] = &[Self::draw_distributions, Self::draw_classes];
        &both[..if self.classes.is_empty() { 1 } else { 2 }]
    }

    fn draw(&self, panel: DrawPanel, area: &Area<'_>) -> Drawn {
        let (legend, plot) = area.split_vertically(26);
        legend_entry(&legend, (76, 14), OBSERVED, "Observed")?;
        legend_entry(&legend, (196, 14), MODEL, "Model")?;
        panel(self, &plot)
    }

    fn draw_distributions(&self, area: &Area<'_>) -> Drawn {
        let at = |point: &FitPoint| f64::from(point.count.max(1));
        let low = self.points.first().map_or(1.0, at);
        let high = self.points.last().map_or(1.0, at).max(3.0 * low);
        let counts = (low..high).log_scale().with_key_points(round_numbers(low, high));
        let mut chart = chart(area).build_cartesian_2d(counts, 0.0..1.02)?;
        let (x_label, y_label) = (|count: &f64| compact(*count), |share: &f64| percent(*share));
        let mut mesh = chart.configure_mesh();
        mesh.y_labels(6).x_label_formatter(&x_label).y_label_formatter(&y_label);
        axes(&mut mesh, "Baskets that hold an item", "Items in at most that many")?;

        let observed = self.points.iter().map(|point| (at(point), point.observed));
        chart.draw_series(LineSeries::new(observed, OBSERVED.stroke_width(3)))?;
        let model = self.points.iter().map(|point| (at(point), point.model));
        chart.draw_series(LineSeries::new(model, MODEL.stroke_width(2))).map(drop)
    }

    fn draw_classes(&self, area: &Area<'_>) -> Drawn {
        let heights = |class: &FitClass| [f64::from(class.observed), class.expected];
        let tallest = self.classes.iter().flat_map(heights).fold(1.0, f64::max);
        let mut chart =
            chart(area).build_cartesian_2d(0.0..self.classes.len() as f64, 0.0..1.05 * tallest)?;
        let x_label = |at: &f64| match self.classes.get(*at as usize) {
            Some(class) if at.fract() == 0.0 => compact(class.from.into()),
            _ => String::new(),
        };
        let y_label = |items: &f64| compact(*items);
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().x_labels(self.classes.len().min(12) + 1).y_labels(6);
        mesh.x_label_formatter(&x_label).y_label_formatter(&y_label);
        axes(&mut mesh, "Baskets that hold an item, in classes", "Items")?;

        let bars = (0..).zip(&self.classes).flat_map(|(index, class)| {
            let (left, [observed, expected]) = (f64::from(index), heights(class));
            [
                Rectangle::new([(left + 0.1, 0.0), (left + 0.5, observed)], OBSERVED.filled()),
                Rectangle::new([(left + 0.5, 0.0), (left + 0.9, expected)], MODEL.filled()),
            ]
        });
        chart.draw_series(bars).map(drop)
    }
}
