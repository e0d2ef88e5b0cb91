//! The SVG itself. Plotters writes the shapes and the text; the group around them gives the paint.

use html_escape::encode_double_quoted_attribute;
use plotters::prelude::{BLACK, DrawingBackend, FontTransform, SVGBackend, TextStyle};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::geometry::{Point, Rect, X, Y};
use super::palette::{Ink, dark_theme};
use super::series::Dash;
use super::text::LEADING;

/// The width of every figure, in pixels.
pub(super) const WIDTH: f64 = 720.0;
/// Plotters rounds to whole units, so a pixel is made of several.
const UNITS: f64 = 10.0;
/// What plotters repeats on every element. Without it, an element inherits its group's paint.
const OWN_PAINT: [&str; 8] = [
    " opacity=\"1\"",
    " fill=\"#000000\"",
    " fill=\"none\"",
    " stroke=\"#000000\"",
    " stroke=\"none\"",
    " stroke-width=\"1\"",
    " font-family=\"sans-serif\"",
    " font-size=\"0\"",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pen {
    pub ink: Ink,
    pub width: f64,
    pub dash: Dash,
}

impl Pen {
    pub fn solid(ink: Ink, width: f64) -> Self {
        Self { ink, width, dash: Dash::Solid }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Marker {
    Disc,
    Triangle,
    Square,
    Diamond,
}

#[derive(Clone, Copy)]
pub(super) struct Font {
    pub ink: Ink,
    pub size: f64,
    pub align: HPos,
    pub bold: bool,
    /// Reads upwards.
    pub turned: bool,
    /// Has a rim of paper, to stay legible over lines.
    pub rimmed: bool,
}

impl Font {
    pub fn centred(size: f64) -> Self {
        Self {
            ink: Ink::Text,
            size,
            align: HPos::Center,
            bold: false,
            turned: false,
            rimmed: false,
        }
    }
}

#[derive(Default)]
pub(super) struct Canvas {
    body: String,
}

impl Canvas {
    pub fn lines(&mut self, pen: Pen, lines: &[Vec<Point>]) {
        let dashes = match pen.dash {
            Dash::Solid => String::new(),
            Dash::Dashed => {
                format!(" stroke-dasharray=\"{} {}\"", units(6.0), units(3.0 + pen.width))
            }
            Dash::Dotted => format!(" stroke-dasharray=\"1 {}\"", units(2.0 + 1.3 * pen.width)),
        };
        let style = format!(
            "{} stroke-width=\"{}\"{dashes}",
            paint(&[("stroke", pen.ink)]),
            units(pen.width)
        );
        self.group(&style, |svg| {
            lines.iter().try_for_each(|line| svg.draw_path(path(line), &BLACK))
        });
    }

    pub fn areas(&mut self, ink: Ink, opacity: f64, polygons: &[Vec<Point>]) {
        let mut polygons = polygons.iter().filter(|polygon| polygon.len() >= 3);
        self.group(&fill(ink, opacity), |svg| {
            polygons.try_for_each(|p| svg.fill_polygon(path(p), &BLACK))
        });
    }

    pub fn rectangles(&mut self, ink: Ink, opacity: f64, rectangles: &[Rect]) {
        self.group(&fill(ink, opacity), |svg| {
            rectangles
                .iter()
                .try_for_each(|r| svg.draw_rect(spot(r.low), spot(r.high), &BLACK, true))
        });
    }

    /// Blocks of lines, each centred vertically on its point.
    pub fn texts(&mut self, font: Font, blocks: impl IntoIterator<Item = (Vec<String>, Point)>) {
        let mut style = match font.rimmed {
            true => paint(&[("fill", font.ink), ("stroke", Ink::Paper)]),
            false => paint(&[("fill", font.ink)]),
        };
        style += &format!(" font-size=\"{}\"", units(font.size));
        if font.rimmed {
            style += &format!(" stroke-width=\"{}\" paint-order=\"stroke\"", units(3.0));
        }
        if font.bold {
            style += " font-weight=\"600\"";
        }
        let turn = if font.turned { FontTransform::Rotate270 } else { FontTransform::None };
        let placing = TextStyle::from(("sans-serif", 0))
            .transform(turn)
            .pos(Pos::new(font.align, VPos::Center));
        self.group(&style, |svg| {
            blocks.into_iter().try_for_each(|(lines, centre)| {
                lines.iter().enumerate().try_for_each(|(i, line)| {
                    // Plotters centres on the lower-case letters; figures and capitals stand higher.
                    let lines_down = i as f64 - (lines.len() - 1) as f64 / 2.0;
                    let mut at = centre;
                    at[if font.turned { X } else { Y }] +=
                        (lines_down * LEADING + 0.07) * font.size;
                    svg.draw_text(&printable(line), &placing, spot(at))
                })
            })
        });
    }

    /// Markers as one path of relative steps: a fifth of the size of an element for each.
    pub fn markers(&mut self, ink: Ink, marker: Marker, radius: f64, points: &[Point]) {
        if points.is_empty() {
            return;
        }
        let stamp =
            |width: f64| format!("{} stroke-width=\"{}\"", paint(&[("stroke", ink)]), units(width));
        let r = units(1.25 * radius);
        let (style, rise, outline) = match marker {
            Marker::Disc => (stamp(2.0 * radius), 0, "h0".to_owned()),
            Marker::Square => {
                (stamp(1.75 * radius) + " stroke-linecap=\"square\"", 0, "h0".to_owned())
            }
            Marker::Triangle => (fill(ink, 1.0), r, format!("l{r} {}h-{}z", 7 * r / 4, 2 * r)),
            Marker::Diamond => (fill(ink, 1.0), r, format!("l{r} {r}-{r} {r}-{r}-{r}z")),
        };
        let mut last = (0, rise);
        let mut steps = String::new();
        for (x, y) in path(points) {
            steps += &format!("m{} {}{outline}", x - last.0, y - last.1);
            last = (x, y);
        }
        self.body += &format!("<path{style} d=\"{}\"/>\n", steps.replace(" -", "-"));
    }

    /// Runs `[column, row, length]` of coloured cells, of which those in `window` fill `place`.
    pub fn cells(
        &mut self,
        place: Rect,
        window: Rect,
        shades: impl Iterator<Item = (Ink, Vec<[usize; 3]>)>,
    ) {
        let ((x, y), (width, height)) = (spot(place.low), spot(place.size()));
        // Runs are strokes along the middle of their row, hence the half.
        let [left, top, columns, rows] =
            [window.low[X], window.low[Y] - 0.5, window.size()[X], window.size()[Y]]
                .map(|v| v as f32);
        self.body += &format!(
            "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{left} {top} {columns} {rows}\" preserveAspectRatio=\"none\" \
             stroke-linecap=\"butt\" shape-rendering=\"crispEdges\">"
        );
        for (ink, runs) in shades.filter(|(_, runs)| !runs.is_empty()) {
            let mut last = [0, 0];
            let mut steps = String::new();
            for [column, row, length] in runs.into_iter().map(|run| run.map(|n| n as i64)) {
                steps += &format!("m{} {}h{length}", column - last[X], row - last[Y]);
                last = [column + length, row];
            }
            self.body += &format!("<path{} d=\"{steps}\"/>", paint(&[("stroke", ink)]));
        }
        self.body += "</svg>\n";
    }

    /// The whole document, on its own paper.
    pub fn finish(self, height: f64, alt_text: &str) -> String {
        let height = height.ceil();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"mathia-figure\" role=\"img\" \
             aria-label=\"{}\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {} {}\" \
             style=\"max-width:100%;height:auto\" fill=\"none\" stroke-linecap=\"round\" \
             stroke-linejoin=\"round\" font-family=\"Helvetica,Arial,sans-serif\">\n\
             <style>{}</style>\n<rect width=\"100%\" height=\"100%\"{}/>\n{}</svg>",
            encode_double_quoted_attribute(&printable(alt_text)),
            units(WIDTH),
            units(height),
            dark_theme(),
            fill(Ink::Paper, 1.0),
            self.body,
        )
    }

    fn group<E: std::fmt::Debug>(
        &mut self,
        style: &str,
        draw: impl FnOnce(&mut SVGBackend) -> Result<(), E>,
    ) {
        let mut document = String::new();
        draw(&mut SVGBackend::with_string(&mut document, (0, 0)))
            .expect("a string takes any write");
        let elements: String = document.lines().skip(1).filter(|&line| line != "</svg>").collect();
        if !elements.is_empty() {
            // Plotters escapes the quotes of a text, so no label can be mistaken for an attribute.
            let bare = OWN_PAINT.iter().fold(elements, |all, attribute| all.replace(attribute, ""));
            self.body += &format!("<g{style}>{bare}</g>\n");
        }
    }
}

fn units(pixels: f64) -> i32 {
    (pixels * UNITS).round() as i32
}

fn spot(point: Point) -> (i32, i32) {
    (units(point[X]), units(point[Y]))
}

fn path(points: &[Point]) -> impl Iterator<Item = (i32, i32)> {
    points.iter().map(|&point| spot(point))
}

/// Plain attributes that any viewer reads, then the variables through which a page overrides them.
fn paint(properties: &[(&str, Ink)]) -> String {
    let (mut attributes, mut overrides) = (String::new(), Vec::new());
    for (property, ink) in properties {
        let (colour, variable) = ink.css();
        attributes += &format!(" {property}=\"{colour}\"");
        overrides.extend(variable.map(|name| format!("{property}:var(--figure-{name},{colour})")));
    }
    if overrides.is_empty() {
        attributes
    } else {
        format!("{attributes} style=\"{}\"", overrides.join(";"))
    }
}

fn fill(ink: Ink, opacity: f64) -> String {
    let solid = paint(&[("fill", ink)]);
    if opacity < 1.0 { format!("{solid} fill-opacity=\"{opacity}\"") } else { solid }
}

/// XML forbids most control characters, and a blank line would end the figure in Markdown.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
