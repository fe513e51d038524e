//! Where the queries of a redescription hold.

use std::collections::HashSet;
use std::ops::Range;

use plotters::prelude::*;

use super::{INK, MODEL, MUTED, axes, chart, font, legend_entry, svg};
use crate::text::{grouped, printable};

const WIDTH: u32 = 860;
/// What the axes and the margins leave of the width, and take of the height.
const PLOT_WIDTH: f64 = 762.0;
const AXIS_HEIGHT: u32 = 66;
const LINE_HEIGHT: u32 = 22;
const CHARACTERS_PER_LINE: usize = 100;

/// The kinds of place, in the order in which they are drawn.
const KINDS: [(&str, RGBColor); 5] = [
    ("neither", RGBColor(0xd4, 0xd7, 0xdc)),
    ("unknown", RGBColor(0xf0, 0xe4, 0x42)),
    ("both", RGBColor(0x44, 0x12, 0x6e)),
    ("left only", MODEL),
    ("right only", RGBColor(0x56, 0xb4, 0xe9)),
];

/// An entity on a [`SupportMap`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapPoint {
    /// Its longitude and latitude. Unless both are finite, it is not drawn.
    pub at: [f64; 2],
    /// Whether the left query holds, and the right; `None` if that is unknown.
    pub holds: [Option<bool>; 2],
}

impl MapPoint {
    /// Its position in [`KINDS`].
    fn kind(&self) -> usize {
        match self.holds {
            [Some(false), Some(false)] => 0,
            [None, _] | [_, None] => 1,
            [Some(true), Some(true)] => 2,
            [Some(true), Some(false)] => 3,
            [Some(false), Some(true)] => 4,
        }
    }
}

/// A map of where the left query of a redescription holds, the right, or both.
///
/// ```
/// use cooccur_report::{MapPoint, SupportMap};
///
/// let places = vec![MapPoint { at: [24.9, 60.2], holds: [Some(true), Some(false)] }];
/// let queries = ["elk".to_owned(), "snow<30.0".to_owned()];
/// let svg = SupportMap { title: "r1".into(), queries, places }.svg();
/// assert!(svg.contains("left only (1)") && svg.contains("snow&lt;30.0"));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SupportMap {
    /// The first line.
    pub title: String,
    /// The left query and the right.
    pub queries: [String; 2],
    /// The entities.
    pub places: Vec<MapPoint>,
}

impl SupportMap {
    /// An SVG document. Degrees of longitude are narrowed as they are at the middle latitude.
    pub fn svg(&self) -> String {
        let mut places = self.places.clone();
        places.retain(|place| place.at.iter().all(|degrees| degrees.abs() < 1e12));
        places.sort_by_key(MapPoint::kind);
        let ([longitudes, latitudes], height) = frame(&places);
        let [left, right] = &self.queries;
        let lines =
            [wrapped(&format!("Left: {left}")), wrapped(&format!("Right: {right}"))].concat();
        let top = LINE_HEIGHT * (lines.len() as u32 + 3);
        let spacing = (PLOT_WIDTH * f64::from(height) / places.len().max(1) as f64).sqrt();
        let radius = (0.3 * spacing).round().clamp(1.0, 6.0) as i32;

        svg((WIDTH, top + height + AXIS_HEIGHT), |area| {
            let y = |line: usize| (LINE_HEIGHT as usize * line) as i32 + 12;
            area.draw_text(&printable(&self.title), &font(20, &INK), (16, y(0)))?;
            for (at, line) in lines.iter().enumerate() {
                area.draw_text(line, &font(16, &MUTED), (16, y(at + 1) + 2))?;
            }
            for (slot, kind) in (0..).zip([2, 3, 4, 0, 1]) {
                let count = places.iter().filter(|place| place.kind() == kind).count();
                let (name, colour) = KINDS[kind];
                if name != "unknown" || count > 0 {
                    let at = (16 + 168 * slot, y(lines.len() + 2) - 8);
                    legend_entry(area, at, colour, &format!("{name} ({})", grouped(count)))?;
                }
            }
            let below = area.split_vertically(top).1;
            let mut chart = chart(&below).build_cartesian_2d(longitudes, latitudes)?;
            axes(&mut chart.configure_mesh(), "Longitude", "Latitude")?;
            // One dot of a kind for each pixel keeps the file small, however many entities there are.
            let mut drawn = HashSet::new();
            places.retain(|it| drawn.insert((chart.backend_coord(&it.at.into()), it.kind())));
            let dot =
                |it: &MapPoint| Circle::new(it.at.into(), radius, KINDS[it.kind()].1.filled());
            chart.draw_series(places.iter().map(dot)).map(drop)
        })
    }
}

/// The ranges of the two axes, and the height in pixels at which shapes keep their proportions.
fn frame(places: &[MapPoint]) -> ([Range<f64>; 2], u32) {
    let [(x, width), (y, height)] = [0, 1].map(|axis| {
        let degrees = places.iter().map(|place| place.at[axis]);
        let low = degrees.clone().reduce(f64::min).unwrap_or(0.0);
        let high = degrees.fold(low, f64::max);
        (low.midpoint(high), if high - low > 1e-9 * high.abs() { 1.08 * (high - low) } else { 1.0 })
    });
    // Coordinates that are no degrees are taken to be on a plane.
    let narrowing =
        if y.abs() + height / 2.0 <= 100.0 { y.to_radians().cos().max(0.2) } else { 1.0 };
    let shape = (height / (width * narrowing)).clamp(0.3, 1.0);
    let width = width.max(height / (shape * narrowing));
    let height = width * narrowing * shape;
    let around = |middle: f64, size: f64| middle - size / 2.0..middle + size / 2.0;
    ([around(x, width), around(y, height)], (PLOT_WIDTH * shape) as u32)
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in printable(text).split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < CHARACTERS_PER_LINE => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
