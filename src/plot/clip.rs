//! Cutting lines and areas exactly where they cross the frame.

use super::geometry::{Point, Rect, X, Y, between};

/// One of the four half-planes whose intersection is the frame.
#[derive(Clone, Copy)]
struct Side {
    axis: usize,
    limit: f64,
    inwards: f64,
}

impl Side {
    fn all(frame: &Rect) -> [Self; 4] {
        let low = |axis| Self { axis, limit: frame.low[axis], inwards: 1.0 };
        let high = |axis| Self { axis, limit: frame.high[axis], inwards: -1.0 };
        [low(X), high(X), low(Y), high(Y)]
    }

    /// The slack keeps a line that runs along the frame from being cut by rounding.
    fn keeps(&self, point: Point) -> bool {
        (point[self.axis] - self.limit) * self.inwards >= -1e-6
    }

    fn crossing(&self, a: Point, b: Point) -> Point {
        // Starting from the nearer end keeps the precision when the other is astronomically far.
        let gap = |point: Point| self.limit - point[self.axis];
        let (near, far) = if gap(a).abs() <= gap(b).abs() { (a, b) } else { (b, a) };
        let mut point = between(near, far, gap(near) / (far[self.axis] - near[self.axis]));
        point[self.axis] = self.limit;
        point
    }

    fn pieces(&self, line: Vec<Point>) -> Vec<Vec<Point>> {
        if line.iter().all(|&point| self.keeps(point)) {
            return vec![line];
        }
        let (mut pieces, mut piece) = (Vec::new(), Vec::new());
        for (i, &point) in line.iter().enumerate() {
            if i > 0 && self.keeps(line[i - 1]) != self.keeps(point) {
                piece.push(self.crossing(line[i - 1], point));
            }
            if self.keeps(point) {
                piece.push(point);
            } else if !piece.is_empty() {
                pieces.push(std::mem::take(&mut piece));
            }
        }
        pieces.extend((!piece.is_empty()).then_some(piece));
        pieces
    }
}

/// The parts of some lines that lie in the frame.
pub(super) fn lines(lines: Vec<Vec<Point>>, frame: &Rect) -> Vec<Vec<Point>> {
    let cut = |lines: Vec<Vec<Point>>, side: Side| {
        lines.into_iter().flat_map(|line| side.pieces(line)).collect()
    };
    Side::all(frame).into_iter().fold(lines, cut)
}

/// The part of a polygon that lies in the frame (Sutherland and Hodgman).
pub(super) fn area(polygon: Vec<Point>, frame: &Rect) -> Vec<Point> {
    Side::all(frame).into_iter().fold(polygon, |mut polygon, side| {
        polygon.extend(polygon.first().copied().filter(|first| Some(first) != polygon.last()));
        side.pieces(polygon).concat()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNIT: Rect = Rect { low: [0.0; 2], high: [1.0; 2] };

    #[test]
    fn a_line_that_leaves_and_returns_is_two_lines() {
        let pieces = lines(vec![vec![[0.0, 0.0], [0.5, 2.0], [1.0, 0.0]]], &UNIT);
        assert_eq!(pieces, [[[0.0, 0.0], [0.25, 1.0]], [[0.75, 1.0], [1.0, 0.0]]]);
    }

    #[test]
    fn a_segment_with_both_ends_outside_may_cross_or_miss() {
        assert_eq!(lines(vec![vec![[-1.0, 0.5], [1e300, 0.5]]], &UNIT), [[[0.0, 0.5], [1.0, 0.5]]]);
        assert!(lines(vec![vec![[-1.0, 0.5], [0.5, 3.0]]], &UNIT).is_empty());
    }

    #[test]
    fn an_area_around_the_frame_fills_it() {
        let filled = area(vec![[-9.0, -9.0], [9.0, -9.0], [0.0, 9.0]], &UNIT);
        assert!(UNIT.outline().iter().all(|corner| filled.contains(corner)));
        assert!(filled.iter().all(|&point| UNIT.contains(point)));
    }
}
