//! Finding each label a place that is near its point and clear of everything else.

use std::f64::consts::TAU;

use super::geometry::{Point, Rect, X, Y, between, distance};

/// The distances from its point at which a label is tried. Beyond the first, a line leads to it.
const REACHES: [f64; 6] = [5.5, 14.0, 22.0, 32.0, 46.0, 64.0];
const DIRECTIONS: usize = 16;
/// The side of the cells in which ink is counted.
const CELL: f64 = 2.0;

/// A label that may go anywhere near its anchor.
pub(super) struct Wish {
    pub anchor: Point,
    pub size: Point,
    /// The unit vector along which it would rather sit.
    pub towards: Point,
}

/// What is already drawn, and should not be written over.
#[derive(Default)]
pub(super) struct Obstacles {
    pub lines: Vec<Vec<Point>>,
    pub markers: Vec<Point>,
    pub texts: Vec<Rect>,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub rect: Rect,
    /// The line from the anchor to a label that had to move away.
    pub leader: Option<[Point; 2]>,
    /// What is wrong with the place, other labels apart.
    cost: f64,
}

/// A place for each wish. Each label in turn moves to its best place, given all the others.
pub(super) fn arrange(wishes: &[Wish], obstacles: &Obstacles, frame: &Rect) -> Vec<Place> {
    if wishes.is_empty() {
        return Vec::new();
    }
    let ink = InkMap::of(obstacles, frame);
    let options: Vec<_> = (0..wishes.len()).map(|i| options(i, wishes, obstacles, &ink)).collect();
    let mut places: Vec<Place> = options.iter().map(|options| options[0]).collect();
    for _sweep in 0..8 {
        for (i, wish) in wishes.iter().enumerate() {
            let reach =
                Rect::around(wish.anchor, wish.size.map(|v| 2.0 * v)).grown(2.0 * REACHES[5]);
            let others =
                places.iter().enumerate().filter(|&(j, _)| j != i).map(|(_, &place)| place);
            let near: Vec<Place> =
                others.filter(|p| reach.intersection(&p.rect).is_some()).collect();
            let mut best = f64::INFINITY;
            for option in &options[i] {
                if option.cost >= best {
                    break;
                }
                let cost = option.cost + near.iter().map(|other| clash(option, other)).sum::<f64>();
                if cost < best {
                    (best, places[i]) = (cost, *option);
                }
            }
        }
    }
    places
}

/// The places that a label could take, the best first.
fn options(index: usize, wishes: &[Wish], obstacles: &Obstacles, ink: &InkMap) -> Vec<Place> {
    let Wish { anchor, size, towards } = wishes[index];
    let mut options = Vec::new();
    for (reach, turn) in REACHES.into_iter().flat_map(|r| (0..DIRECTIONS).map(move |d| (r, d))) {
        let (sin, cos) = (TAU * turn as f64 / DIRECTIONS as f64).sin_cos();
        let direction = [cos, sin];
        let offset =
            |i: usize| reach * direction[i] + size[i] / 2.0 * (1.5 * direction[i]).clamp(-1.0, 1.0);
        let rect = Rect::around([X, Y].map(|i| anchor[i] + offset(i)), size).moved_into(&ink.frame);
        let end = rect.nearest(anchor);
        let gap = distance(anchor, end);
        let leader = (gap > 9.0).then(|| [between(anchor, end, 4.5 / gap), end]);
        // Without a leader, a label that is as near another point could be taken for that one's.
        let rivals = wishes.iter().enumerate().filter(|&(j, other)| {
            j != index && rect.grown(gap.min(9.0) + 3.0).contains(other.anchor)
        });
        let cost = gap
            + if leader.is_some() { 12.0 } else { 0.0 }
            + if gap < 3.0 { 200.0 } else { 0.0 }
            + 3.0 * (1.0 - cos * towards[X] - sin * towards[Y])
            + if turn % 4 == 0 { 0.0 } else { 1.5 }
            + rivals.count() as f64 * if leader.is_some() { 10.0 } else { 35.0 }
            + ink.under(&rect)
            + obstacles.texts.iter().map(|text| overlap(&rect, text)).sum::<f64>();
        options.push(Place { rect, leader, cost });
    }
    options.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    options
}

fn overlap(a: &Rect, b: &Rect) -> f64 {
    let spaced = Rect { low: [a.low[X] - 4.0, a.low[Y]], high: [a.high[X] + 4.0, a.high[Y]] };
    spaced.intersection(b).map_or(0.0, |common| 400.0 + common.area())
}

fn clash(a: &Place, b: &Place) -> f64 {
    let strikes = |place: &Place, rect: &Rect| {
        place.leader.is_some_and(|[from, to]| {
            Rect::spanning(from, to).intersection(rect).is_some()
                && (0..=12).any(|k| rect.contains(between(from, to, f64::from(k) / 12.0)))
        })
    };
    overlap(&a.rect, &b.rect) + if strikes(a, &b.rect) || strikes(b, &a.rect) { 80.0 } else { 0.0 }
}

/// The cost of writing over each small cell of the frame.
struct InkMap {
    frame: Rect,
    columns: usize,
    cells: Vec<f64>,
}

impl InkMap {
    fn of(obstacles: &Obstacles, frame: &Rect) -> Self {
        let [columns, rows] = frame.size().map(|length| (length / CELL) as usize + 2);
        let mut map = Self { frame: *frame, columns, cells: vec![0.0; columns * rows] };
        for segment in obstacles.lines.iter().flat_map(|line| line.windows(2)) {
            let steps = (distance(segment[0], segment[1]) / CELL) as usize + 1;
            for k in 0..=steps {
                map.stain(between(segment[0], segment[1], k as f64 / steps as f64), 4.0);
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

    fn under(&self, rect: &Rect) -> f64 {
        let ([left, top], [right, bottom]) = (self.cell(rect.low), self.cell(rect.high));
        (top..=bottom).flat_map(|row| &self.cells[row * self.columns..][left..=right]).sum()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::random::seeded;

    #[test]
    fn crowded_labels_cover_neither_each_other_nor_a_point() {
        let frame = Rect::spanning([0.0; 2], [640.0, 400.0]);
        for seed in 0..20 {
            let mut rng = seeded(seed);
            let mut anchor = || [rng.random_range(170.0..470.0), rng.random_range(120.0..280.0)];
            let markers: Vec<Point> = (0..32).map(|_| anchor()).collect();
            let wish = |&anchor| Wish { anchor, size: [60.0, 13.0], towards: [1.0, 0.0] };
            let wishes: Vec<Wish> = markers.iter().map(wish).collect();
            let obstacles = Obstacles { markers, ..Obstacles::default() };
            let places = arrange(&wishes, &obstacles, &frame);
            for (i, a) in places.iter().enumerate() {
                assert!(
                    places[..i].iter().all(|b| a.rect.intersection(&b.rect).is_none()),
                    "{seed}"
                );
                assert!(obstacles.markers.iter().all(|&point| !a.rect.contains(point)), "{seed}");
            }
        }
    }
}
