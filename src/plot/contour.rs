//! Level lines, by marching squares.

use std::collections::BTreeMap;

use super::geometry::{GAP, Point, X, Y, between};
use super::scale::interpolate;
use crate::error::{Error, Result};

/// The number of nodes on each side of the grid.
const SIDE: usize = 121;

/// A side of a cell, as its two nodes in increasing order.
type Edge = (usize, usize);

pub(super) struct Grid {
    nodes: Vec<Point>,
    values: Vec<f64>,
}

impl Grid {
    pub fn sample(
        ranges: [[f64; 2]; 2],
        function: impl FnMut(Point) -> Result<f64>,
    ) -> Result<Self> {
        let at = |axis: usize, i: usize| interpolate(ranges[axis], i as f64 / (SIDE - 1) as f64);
        let nodes: Vec<_> = (0..SIDE * SIDE).map(|n| [at(X, n % SIDE), at(Y, n / SIDE)]).collect();
        let values = nodes.iter().copied().map(function).collect::<Result<_>>()?;
        Ok(Self { nodes, values })
    }

    pub fn sorted_values(&self) -> Result<Vec<f64>> {
        let mut values: Vec<f64> = self.values.iter().copied().filter(|v| v.is_finite()).collect();
        if values.is_empty() {
            let name = "the function of contours";
            return Err(Error::invalid(name, "finite somewhere", self.values[0]));
        }
        values.sort_by(f64::total_cmp);
        Ok(values)
    }

    /// The lines on which the function equals `level`, each followed by a gap.
    pub fn level_lines(&self, level: f64) -> Vec<Point> {
        let mut links: BTreeMap<Edge, Vec<Edge>> = BTreeMap::new();
        for corner in (0..SIDE * (SIDE - 1)).filter(|n| n % SIDE != SIDE - 1) {
            for &[from, to] in self.crossed_edges(corner, level).as_chunks().0 {
                links.entry(from).or_default().push(to);
                links.entry(to).or_default().push(from);
            }
        }
        // Open lines must be followed from an end. What then remains is loops.
        let mut starts: Vec<Edge> = links.keys().copied().collect();
        starts.sort_by_key(|edge| links[edge].len());
        let mut points = Vec::new();
        for mut edge in starts {
            if links[&edge].is_empty() {
                continue;
            }
            points.push(self.crossing(edge, level));
            while let Some(next) = links.entry(edge).or_default().pop() {
                links.entry(next).or_default().retain(|&other| other != edge);
                edge = next;
                points.push(self.crossing(edge, level));
            }
            points.push(GAP);
        }
        points
    }

    /// The sides of a cell that the level crosses, in the pairs to be joined.
    fn crossed_edges(&self, corner: usize, level: f64) -> Vec<Edge> {
        let nodes = [corner, corner + 1, corner + SIDE + 1, corner + SIDE];
        let values = nodes.map(|n| self.values[n]);
        if !values.iter().all(|v| v.is_finite()) {
            return Vec::new();
        }
        let mut edges: Vec<Edge> = (0..4)
            .map(|i| (i, (i + 1) % 4))
            .filter(|&(i, j)| (values[i] > level) != (values[j] > level))
            .map(|(i, j)| (nodes[i].min(nodes[j]), nodes[i].max(nodes[j])))
            .collect();
        // At a saddle, the centre decides which two corners are connected.
        let centre = values.iter().sum::<f64>() / 4.0;
        if edges.len() == 4 && (centre > level) != (values[0] > level) {
            edges.rotate_left(1);
        }
        edges
    }

    fn crossing(&self, (a, b): Edge, level: f64) -> Point {
        let t = (level - self.values[a]) / (self.values[b] - self.values[a]);
        between(self.nodes[a], self.nodes[b], t)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(function: fn(f64, f64) -> f64, level: f64) -> Vec<Vec<Point>> {
        let grid = Grid::sample([[-2.0, 2.0]; 2], |[x, y]| Ok(function(x, y))).unwrap();
        let points = grid.level_lines(level);
        points.split(|p| p[X].is_nan()).filter(|l| !l.is_empty()).map(<[_]>::to_vec).collect()
    }

    #[test]
    fn a_circle_is_one_closed_line_of_the_right_radius() {
        let [circle] = &lines(|x, y| x * x + y * y, 2.0)[..] else { panic!("not one line") };
        assert_eq!(circle.first(), circle.last());
        assert!(circle.iter().all(|[x, y]| (x.hypot(*y) - 2f64.sqrt()).abs() < 1e-3));
    }

    #[test]
    fn the_branches_of_a_hyperbola_stay_apart_at_a_saddle() {
        let branches = lines(|x, y| (x - 0.016) * (y - 0.016), 1e-5);
        assert_eq!(branches.len(), 2);
        for branch in branches {
            assert!(branch.iter().all(|p| (p[X] > 0.016) == (branch[0][X] > 0.016)));
        }
    }
}
