//! SVG plots, and the look that they share.

mod fit;
mod map;
mod recovery;

pub use fit::{FitClass, FitPoint, ModelFit};
pub use map::{MapPoint, SupportMap};
pub use recovery::{Curve, Panel, Point, precision_recall};

use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

const INK: RGBColor = RGBColor(0x1f, 0x29, 0x37);
const MUTED: RGBColor = RGBColor(0x5b, 0x65, 0x73);
const GRID: RGBColor = RGBColor(0xe5, 0xe7, 0xeb);
const OBSERVED: RGBColor = RGBColor(0x2b, 0x6c, 0xb0);
const MODEL: RGBColor = RGBColor(0xd5, 0x5e, 0x00);

/// An SVG document of what `draw` draws.
fn svg(size: (u32, u32), draw: impl FnOnce(&Area<'_>) -> Drawn) -> String {
    let mut document = String::new();
    let area = SVGBackend::with_string(&mut document, size).into_drawing_area();
    (area.fill(&WHITE))
        .and_then(|()| draw(&area))
        .and_then(|()| area.present())
        .expect("drawing into a string cannot fail");
    drop(area);
    document
}

fn font(size: u32, colour: &RGBColor) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(colour)
}

/// A chart with room for the labels of both axes.
fn chart<'a, 'b, 'c>(area: &'a Area<'c>) -> ChartBuilder<'a, 'b, SVGBackend<'c>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(10).margin_right(22).x_label_area_size(46).y_label_area_size(66);
    builder
}

/// Draws the grid and the axes.
fn axes<X, Y>(mesh: &mut MeshStyle<'_, '_, X, Y, SVGBackend<'_>>, x: &str, y: &str) -> Drawn
where
    X: Ranged + ValueFormatter<X::ValueType>,
    Y: Ranged + ValueFormatter<Y::ValueType>,
{
    mesh.max_light_lines(0)
        .light_line_style(TRANSPARENT)
        .bold_line_style(GRID)
        .axis_style(MUTED)
        .label_style(font(15, &MUTED))
        .axis_desc_style(font(16, &INK))
        .x_desc(x)
        .y_desc(y)
        .draw()
}

/// Draws one entry of a legend, whose left edge is at `(x, y)`.
fn legend_entry(area: &Area<'_>, (x, y): (i32, i32), colour: RGBColor, name: &str) -> Drawn {
    area.draw(&Rectangle::new([(x, y - 5), (x + 16, y + 5)], colour.filled()))?;
    let style = font(16, &INK).pos(Pos::new(HPos::Left, VPos::Center));
    area.draw_text(&crate::text::printable(name), &style, (x + 22, y))
}

/// The numbers 1, 2, 5, 10, 20 and so on, also below 1, that lie in a positive range; only the
/// powers of ten if there would be many.
fn round_numbers(low: f64, high: f64) -> Vec<f64> {
    let steps: &[f64] = if high / low > 200.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
    (low.log10().floor() as i32..=high.log10().ceil() as i32)
        .flat_map(|power| steps.iter().map(move |step| step * 10_f64.powi(power)))
        .filter(|number| (low..=high).contains(number))
        .collect()
}
