//! What labels must keep clear of.

use super::geometry::{Point, Rect, X, Y, between, distance};

/// The side of the cells in which ink is counted.
const CELL: f64 = 2.0;

/// What is already drawn, and should not be written over.
#[derive(Default)]
pub(super) struct Obstacles {
    /// Each line, and the cost of covering a bit of it.
    pub lines: Vec<(Vec<Point>, f64)>,
    pub markers: Vec<Point>,
    pub texts: Vec<Rect>,
}

/// The cost of writing over each small cell of the frame.
pub(super) struct InkMap {
    pub frame: Rect,
    columns: usize,
    cells: Vec<f64>,
}

impl InkMap {
    pub fn of(obstacles: &Obstacles, frame: &Rect) -> Self {
        let [columns, rows] = frame.size().map(|length| (length / CELL) as usize + 2);
        let mut map = Self { frame: *frame, columns, cells: vec![0.0; columns * rows] };
        for (line, harm) in &obstacles.lines {
            for segment in line.windows(2) {
                let steps = (distance(segment[0], segment[1]) / CELL) as usize + 1;
                for k in 0..=steps {
                    map.stain(between(segment[0], segment[1], k as f64 / steps as f64), *harm);
                }
            }
        }
        for &marker in &obstacles.markers {
            let corners = Rect::around(marker, [5.0; 2]).outline();
            corners.into_iter().for_each(|corner| map.stain(corner, 60.0));
            map.stain(marker, 400.0);
        }
        map
    }

    fn cell(&self, point: Point) -> [usize; 2] {
        let point = self.frame.nearest(point);
        [X, Y].map(|axis| ((point[axis] - self.frame.low[axis]) / CELL) as usize)
    }

    fn stain(&mut self, point: Point, cost: f64) {
        let [column, row] = self.cell(point);
        let cell = &mut self.cells[row * self.columns + column];
        *cell = cell.max(cost);
    }

    /// A leader that runs along a line is lost in it. Points are counted apart.
    pub fn along(&self, [from, to]: [Point; 2]) -> f64 {
        let steps = (distance(from, to) / CELL) as usize + 1;
        let cells = (0..steps).map(|k| self.cell(between(from, to, k as f64 / steps as f64)));
        cells.map(|[column, row]| self.cells[row * self.columns + column].min(4.0)).sum()
    }

    pub fn under(&self, rect: &Rect) -> f64 {
        let ([left, top], [right, bottom]) = (self.cell(rect.low), self.cell(rect.high));
        (top..=bottom).flat_map(|row| &self.cells[row * self.columns..][left..=right]).sum()
    }
}
