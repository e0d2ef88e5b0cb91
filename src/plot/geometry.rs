//! Points and rectangles, indexed by axis so that one routine serves both directions.

pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;

pub(super) type Point = [f64; 2];

/// What separates two stretches of one line.
pub(super) const GAP: Point = [f64::NAN; 2];

/// The point whose coordinate is `along` on `axis`, and `across` on the other one.
pub(super) fn oriented(axis: usize, along: f64, across: f64) -> Point {
    if axis == X { [along, across] } else { [across, along] }
}

pub(super) fn distance(a: Point, b: Point) -> f64 {
    (a[X] - b[X]).hypot(a[Y] - b[Y])
}

/// The squared distance from a point to the segment from `a` to `b`.
pub(super) fn squared_gap(point: Point, a: Point, b: Point) -> f64 {
    let [dx, dy, px, py] = [b[X] - a[X], b[Y] - a[Y], point[X] - a[X], point[Y] - a[Y]];
    let t = ((px * dx + py * dy) / (dx * dx + dy * dy + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (px - t * dx).powi(2) + (py - t * dy).powi(2)
}

/// The point a fraction `t` of the way from `a` to `b`.
pub(super) fn between(a: Point, b: Point, t: f64) -> Point {
    [X, Y].map(|axis| a[axis] + t * (b[axis] - a[axis]))
}

/// A rectangle of the page, in pixels: `low` is its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rect {
    pub low: Point,
    pub high: Point,
}

impl Rect {
    pub fn spanning(a: Point, b: Point) -> Self {
        Self { low: [X, Y].map(|i| a[i].min(b[i])), high: [X, Y].map(|i| a[i].max(b[i])) }
    }

    pub fn around(centre: Point, size: Point) -> Self {
        let corner = |side: f64| [X, Y].map(|i| centre[i] + side * size[i] / 2.0);
        Self { low: corner(-1.0), high: corner(1.0) }
    }

    pub fn size(&self) -> Point {
        [X, Y].map(|i| self.high[i] - self.low[i])
    }

    pub fn centre(&self) -> Point {
        between(self.low, self.high, 0.5)
    }

    pub fn grown(&self, margin: f64) -> Self {
        Self { low: self.low.map(|v| v - margin), high: self.high.map(|v| v + margin) }
    }

    pub fn contains(&self, point: Point) -> bool {
        [X, Y].into_iter().all(|i| self.low[i] <= point[i] && point[i] <= self.high[i])
    }

    /// The point of the rectangle that is nearest to `point`.
    pub fn nearest(&self, point: Point) -> Point {
        [X, Y].map(|i| point[i].max(self.low[i]).min(self.high[i]))
    }

    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let low = [X, Y].map(|i| self.low[i].max(other.low[i]));
        let high = [X, Y].map(|i| self.high[i].min(other.high[i]));
        (low[X] <= high[X] && low[Y] <= high[Y]).then_some(Self { low, high })
    }

    pub fn area(&self) -> f64 {
        self.size().iter().product()
    }

    /// The same rectangle, moved as little as possible to lie in `frame`.
    pub fn moved_into(&self, frame: &Self) -> Self {
        let shift = [X, Y].map(|i| {
            (frame.low[i] - self.low[i]).max(0.0) + (frame.high[i] - self.high[i]).min(0.0)
        });
        Self::around([X, Y].map(|i| self.centre()[i] + shift[i]), self.size())
    }

    /// The closed path through the four corners.
    pub fn outline(&self) -> Vec<Point> {
        let Self { low, high } = *self;
        vec![low, [high[X], low[Y]], high, [low[X], high[Y]], low]
    }
}
