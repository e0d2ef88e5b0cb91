//! Arrows, and the text within a frame.

use super::{Look, Painter};
use crate::plot::canvas::{Font, Pen};
use crate::plot::clip;
use crate::plot::geometry::{Point, Rect, X, Y, between, distance};
use crate::plot::labels::{Wish, arrange};
use crate::plot::palette::Ink;
use crate::plot::text::{NOTE_SIZE, block_size, wrapped};

const FIXED_SIZE: f64 = 13.0;

impl Painter<'_> {
    pub(super) fn arrow(&mut self, label: &str, ends: [Point; 2], pen: Pen) {
        let ends = self.placed(&ends);
        if ends.iter().any(|end| end[X].is_nan()) {
            return;
        }
        let (from, to) = (ends[0], ends[1]);
        self.shaft_and_head(from, to, pen);
        // An arrow that leaves the frame is labelled where it leaves.
        if let Some(&tip) = clip::lines(vec![ends], &self.layout.frame).concat().last() {
            let length = distance(from, to).max(f64::MIN_POSITIVE);
            self.float(label, tip, [X, Y].map(|i| (to[i] - from[i]) / length * 14.0), pen.ink);
            self.obstacles.markers.push(between(tip, from, (4.0 / length).min(1.0)));
        }
    }

    pub(super) fn labelled_points(&mut self, labels: &[String], points: &[Point], look: Look) {
        self.points(points, look, Some(3.0));
        for (label, point) in labels.iter().zip(self.placed(points)) {
            if self.shows(point) {
                self.float(label, point, [3.0, 0.0], Ink::Text);
            }
        }
    }

    pub(super) fn label(&mut self, text: &str, at: Point, target: Option<Point>, pen: Pen) {
        let (frame, at) = (self.layout.frame, self.placed(&[at])[0]);
        if !self.shows(at) {
            return;
        }
        let lines = wrapped(text, FIXED_SIZE, frame.size()[X] - 8.0);
        let rect = Rect::around(at, block_size(&lines, FIXED_SIZE)).grown(3.0).moved_into(&frame);
        if let Some(&target) = self.placed(target.as_slice()).first().filter(|t| !t[X].is_nan()) {
            let start =
                clip::lines(vec![vec![rect.centre(), target]], &rect).concat().pop().unwrap_or(at);
            let length = distance(start, target);
            if length > 4.0 {
                self.shaft_and_head(start, between(target, start, 3.0 / length), pen);
            }
        }
        let font = Font { ink: pen.ink, rimmed: true, ..Font::centred(FIXED_SIZE) };
        self.canvas.texts(font, [(lines, rect.centre())]);
        self.obstacles.texts.push(rect);
    }

    pub(super) fn floating_labels(self) {
        let (wishes, texts): (Vec<_>, Vec<_>) =
            self.floating.into_iter().map(|(wish, lines, ink)| (wish, (lines, ink))).unzip();
        // Nothing is written on the right of the frame, so labels may spill there.
        let (mut room, cell) = (self.layout.frame, self.layout.cell);
        room.low[X] += 3.0;
        room.high[X] = cell.left + cell.width - 3.0;
        let labels: Vec<_> =
            texts.into_iter().zip(arrange(&wishes, &self.obstacles, &room)).collect();
        for alike in labels.chunk_by(|((_, a), _), ((_, b), _)| a == b) {
            let ((_, ink), _) = alike[0];
            let leaders: Vec<_> =
                alike.iter().filter_map(|(_, place)| place.leader.map(Vec::from)).collect();
            self.canvas
                .lines(Pen::solid(if ink == Ink::Text { Ink::Muted } else { ink }, 0.6), &leaders);
            let blocks =
                alike.iter().map(|((lines, _), place)| (lines.clone(), place.rect.centre()));
            self.canvas.texts(Font { ink, rimmed: true, ..Font::centred(NOTE_SIZE) }, blocks);
        }
    }

    fn shows(&self, point: Point) -> bool {
        self.layout.frame.grown(1e-6).contains(point)
    }

    fn float(&mut self, text: &str, anchor: Point, towards: Point, ink: Ink) {
        let lines = wrapped(text, NOTE_SIZE, self.layout.frame.size()[X]);
        if !lines.is_empty() {
            let [width, height] = block_size(&lines, NOTE_SIZE);
            self.floating.push((Wish { anchor, size: [width, height - 2.0], towards }, lines, ink));
        }
    }

    fn shaft_and_head(&mut self, from: Point, to: Point, pen: Pen) {
        let length = distance(from, to);
        if length < 0.5 || !self.shows(to) {
            return self.stroke(vec![vec![from, to]], pen);
        }
        let head = (5.0 + 3.2 * pen.width).min(0.7 * length);
        let back = [X, Y].map(|i| (from[i] - to[i]) / length * head);
        let at = |along: f64, aside: f64| {
            [to[X] + along * back[X] - aside * back[Y], to[Y] + along * back[Y] + aside * back[X]]
        };
        self.stroke(vec![vec![from, at(0.7, 0.0)]], pen);
        self.canvas.areas(pen.ink, 1.0, &[vec![to, at(1.0, 0.36), at(0.8, 0.0), at(1.0, -0.36)]]);
    }
}
