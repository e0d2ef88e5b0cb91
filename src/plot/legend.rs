//! The legend: rows of entries above the frame, where they can hide no data.

use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Font, Marker, Pen};
use super::geometry::{Point, Rect, X, Y};
use super::marks::Look;
use super::palette::Ink;
use super::series::{Series, Shape};
use super::text::{block_size, wrapped};

const SIZE: f64 = 13.0;
const SWATCH_GAP: f64 = 6.0;
const ENTRY_GAP: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Swatch {
    Patch { ink: Ink, opacity: f64, outlined: bool },
    Stroke(Pen),
    Marker(Ink, Marker),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Legend {
    entries: Vec<(String, Vec<Swatch>)>,
}

impl Legend {
    pub fn of(series: &[Series], looks: &[Look]) -> Self {
        let mut legend = Self::default();
        for (series, &Look { pen, marker, opacity }) in series.iter().zip(looks) {
            let patch = |outlined| Swatch::Patch { ink: pen.ink, opacity, outlined };
            let swatch = match &series.shape {
                Shape::Line(_) | Shape::Rule { .. } | Shape::Contours { .. } => Swatch::Stroke(pen),
                Shape::Points(_) | Shape::LabelledPoints { .. } => Swatch::Marker(pen.ink, marker),
                Shape::Band(_) | Shape::Bars(_) => patch(false),
                Shape::Histogram(_) | Shape::Polygon(_) => patch(true),
                Shape::Boxplot { .. } | Shape::Arrow { .. } | Shape::Label { .. } => continue,
                Shape::Image(raster) => {
                    for (value, ink) in raster.key() {
                        legend.add(&value, Swatch::Patch { ink, opacity: 1.0, outlined: true });
                    }
                    continue;
                }
            };
            legend.add(&series.name, swatch);
        }
        legend
    }

    fn add(&mut self, name: &str, swatch: Swatch) {
        match self.entries.iter_mut().find(|(known, _)| known == name) {
            Some((_, swatches)) => swatches.extend((!swatches.contains(&swatch)).then_some(swatch)),
            None if name.trim().is_empty() => {}
            None => self.entries.push((name.to_owned(), vec![swatch])),
        }
    }

    /// Draws the legend under `top`, as near `centre` as the `span` allows, and gives its height.
    pub fn draw(&self, canvas: &mut Canvas, span: [f64; 2], centre: f64, top: f64) -> f64 {
        let room = span[1] - span[0] - 8.0;
        let items: Vec<Item> =
            self.entries.iter().map(|(name, all)| Item::new(name, all, room)).collect();
        // Entries that overflow one row are set in aligned columns, as many as fit.
        let widths = |columns: usize| -> Vec<f64> {
            let widest =
                |c| items.iter().skip(c).step_by(columns).map(|i| i.size[X]).fold(0.0, f64::max);
            Vec::from_fn(columns, |c| widest(c) + ENTRY_GAP)
        };
        let total = |columns| widths(columns).iter().sum::<f64>() - ENTRY_GAP;
        let most = (1..=items.len().min(16)).rev().find(|&c| total(c) <= room).unwrap_or(1);
        let columns = items.len().div_ceil(items.len().div_ceil(most).max(1)).max(1);
        let left =
            (centre - total(columns) / 2.0).min(span[1] - 4.0 - total(columns)).max(span[0] + 4.0);
        let (mut y, mut texts) = (top, Vec::new());
        for row in items.chunks(columns) {
            let height = row.iter().map(|item| item.size[Y]).fold(0.0, f64::max) + 3.0;
            let mut x = left;
            for (item, width) in row.iter().zip(widths(columns)) {
                let middle = y + height / 2.0;
                let place =
                    Rect::around([x + item.swatch_width / 2.0, middle], [item.swatch_width, 11.0]);
                item.swatches.iter().for_each(|swatch| swatch.draw(canvas, place));
                texts.push((item.lines.clone(), [x + item.swatch_width + SWATCH_GAP, middle]));
                x += width;
            }
            y += height;
        }
        canvas.texts(Font { align: HPos::Left, ..Font::centred(SIZE) }, texts);
        if items.is_empty() { 0.0 } else { y - top + 4.0 }
    }
}

/// An entry, measured.
struct Item<'a> {
    swatches: &'a [Swatch],
    swatch_width: f64,
    lines: Vec<String>,
    size: Point,
}

impl<'a> Item<'a> {
    fn new(name: &str, swatches: &'a [Swatch], room: f64) -> Self {
        let width = |swatch: &Swatch| match swatch {
            Swatch::Stroke(_) => 28.0,
            Swatch::Patch { .. } => 16.0,
            Swatch::Marker(..) => 10.0,
        };
        let swatch_width = swatches.iter().map(width).fold(0.0, f64::max);
        let lines = wrapped(name, SIZE, room - swatch_width - SWATCH_GAP);
        let [width, height] = block_size(&lines, SIZE);
        Self { swatches, swatch_width, lines, size: [swatch_width + SWATCH_GAP + width, height] }
    }
}

impl Swatch {
    fn draw(self, canvas: &mut Canvas, place: Rect) {
        let middle = place.centre();
        match self {
            Self::Stroke(pen) => {
                canvas.lines(pen, &[vec![[place.low[X], middle[Y]], [place.high[X], middle[Y]]]]);
            }
            Self::Marker(ink, marker) => canvas.markers(ink, marker, 3.5, &[middle]),
            Self::Patch { ink, opacity, outlined } => {
                canvas.rectangles(ink, opacity, &[place]);
                if outlined {
                    let ink = if matches!(ink, Ink::Fixed(_)) { Ink::Muted } else { ink };
                    canvas.lines(Pen::solid(ink, 1.0), &[place.outline()]);
                }
            }
        }
    }
}
