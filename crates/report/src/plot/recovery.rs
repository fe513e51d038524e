//! Precision against recall.

use plotters::prelude::*;

use super::{Area, Drawn, INK, axes, chart, font, legend_entry, svg};
use crate::text::{percent, printable};

/// One setting of a method. Both values are shares from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The share of the true patterns that was found.
    pub recall: f64,
    /// The share of the findings that is true.
    pub precision: f64,
}

/// One method over its settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// Its name in the legend. Curves of one name have one colour in all panels.
    pub name: String,
    /// The points, which are joined in this order.
    pub points: Vec<Point>,
}

/// The curves for one data set.
#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    /// The heading.
    pub title: String,
    /// The methods.
    pub curves: Vec<Curve>,
}

const PANEL: (u32, u32) = (460, 380);
const LEGEND_ENTRY: (u32, u32) = (230, 24);

/// The palette of Okabe and Ito, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x00, 0x00, 0x00),
    RGBColor(0xf0, 0xe4, 0x42),
];

/// An SVG document of precision against recall, with the panels side by side over one legend.
///
/// Points outside the unit square, such as the undefined precision of no findings, are left out.
pub fn precision_recall(panels: &[Panel]) -> String {
    let mut names: Vec<&str> = Vec::new();
    for curve in panels.iter().flat_map(|panel| &panel.curves) {
        if !names.contains(&curve.name.as_str()) {
            names.push(&curve.name);
        }
    }
    let columns = if panels.len() == 4 { 2 } else { panels.len().clamp(1, 3) };
    let rows = panels.len().div_ceil(columns).max(1);
    let (width, height) = (PANEL.0 * columns as u32, PANEL.1 * rows as u32);
    let per_line = width / LEGEND_ENTRY.0;
    let legend_height = LEGEND_ENTRY.1 * (1 + (names.len() as u32).div_ceil(per_line));

    svg((width, height + legend_height), |area| {
        let (plots, legend) = area.split_vertically(height);
        for (area, panel) in plots.split_evenly((rows, columns)).iter().zip(panels) {
            draw_panel(area, panel, &names)?;
        }
        (0..).zip(&names).try_for_each(|(index, name)| {
            let x = 24 + index % per_line * LEGEND_ENTRY.0;
            let y = 16 + index / per_line * LEGEND_ENTRY.1;
            legend_entry(&legend, (x as i32, y as i32), colour_of(name, &names), name)
        })
    })
}

fn colour_of(name: &str, names: &[&str]) -> RGBColor {
    COLOURS[names.iter().take_while(|&&other| other != name).count() % COLOURS.len()]
}

fn draw_panel(area: &Area<'_>, panel: &Panel, names: &[&str]) -> Drawn {
    let mut chart = chart(area)
        .caption(printable(&panel.title), font(19, &INK))
        .build_cartesian_2d(0.0..1.0, 0.0..1.03)?;
    let label = |share: &f64| percent(*share);
    let mut mesh = chart.configure_mesh();
    mesh.x_labels(6).y_labels(6).x_label_formatter(&label).y_label_formatter(&label);
    axes(&mut mesh, "Recall", "Precision")?;

    for curve in &panel.curves {
        let colour = colour_of(&curve.name, names);
        let points = (curve.points.iter())
            .map(|point| (point.recall, point.precision))
            .filter(|(x, y)| (0.0..=1.0).contains(x) && (0.0..=1.0).contains(y));
        chart.draw_series(LineSeries::new(points.clone(), colour.stroke_width(2)))?;
        chart.draw_series(points.map(|point| Circle::new(point, 3, colour.filled())))?;
    }
    Ok(())
}
