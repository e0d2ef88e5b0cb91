//! Dropping the points that the eye cannot tell from their neighbours. Extremes always stay.

use super::geometry::{Point, Rect, X, Y, squared_gap};

/// The error, in pixels, that even a short line is allowed.
const FINEST: f64 = 0.08;

/// Simplifies lines until they have about `budget` vertices, and gives the tolerance it took.
pub(super) fn lines(mut lines: Vec<Vec<Point>>, budget: usize) -> (Vec<Vec<Point>>, f64) {
    let vertices = |lines: &[Vec<Point>]| lines.iter().map(Vec::len).sum::<usize>();
    if 8 * lines.len() > budget && vertices(&lines) > budget && is_graph(&lines) {
        lines = joined(lines, 0.5);
    }
    let mut tolerance = FINEST;
    loop {
        for line in &mut lines {
            *line = simplified(&column_extremes(line, 4.0 * tolerance), tolerance);
        }
        // A line keeps its two ends and up to four extremes, whatever the tolerance.
        if vertices(&lines) <= budget.max(6 * lines.len()) {
            return (lines, tolerance);
        }
        tolerance *= 1.5;
    }
}

/// Whether the lines only ever move to the right.
pub(super) fn is_graph(lines: &[Vec<Point>]) -> bool {
    lines.iter().flatten().is_sorted_by(|a, b| a[X] <= b[X] + 1e-6)
}

/// Closes the gaps of a graph that are narrower than its stroke could show.
fn joined(lines: Vec<Vec<Point>>, gap: f64) -> Vec<Vec<Point>> {
    let mut joined: Vec<Vec<Point>> = Vec::new();
    for line in lines {
        match joined.last_mut() {
            Some(last) if line[0][X] - last[last.len() - 1][X] < gap => last.extend(line),
            _ => joined.push(line),
        }
    }
    joined
}

/// The indices of the leftmost, rightmost, highest and lowest points.
fn extremes(points: &[Point]) -> [usize; 4] {
    let mut found = [0; 4];
    for (i, point) in points.iter().enumerate() {
        for axis in [X, Y] {
            if point[axis] < points[found[2 * axis]][axis] {
                found[2 * axis] = i;
            } else if point[axis] > points[found[2 * axis + 1]][axis] {
                found[2 * axis + 1] = i;
            }
        }
    }
    found
}

/// The ends and extremes of each visit of the line to a narrow column of the page.
fn column_extremes(line: &[Point], width: f64) -> Vec<Point> {
    let column = |point: &Point| (point[X] / width) as i64;
    let mut kept = Vec::new();
    for visit in line.chunk_by(|a, b| column(a) == column(b)) {
        let [left, right, top, bottom] = extremes(visit);
        let mut indices = [0, left, right, top, bottom, visit.len() - 1];
        indices.sort_unstable();
        kept.extend(indices.chunk_by(|a, b| a == b).map(|same| visit[same[0]]));
    }
    kept
}

/// Douglas and Peucker's method, on stretches short enough to bound its quadratic worst case.
fn simplified(line: &[Point], tolerance: f64) -> Vec<Point> {
    if line.len() <= 2 {
        return line.to_vec();
    }
    let mut kept: Vec<usize> = (0..line.len()).step_by(256).collect();
    kept.extend(extremes(line).into_iter().chain([line.len() - 1]));
    kept.sort_unstable();
    let mut stretches: Vec<[usize; 2]> = kept.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    while let Some([first, last]) = stretches.pop() {
        let gaps = (first + 1..last).map(|i| (i, squared_gap(line[i], line[first], line[last])));
        let worst = gaps.max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((i, _)) = worst.filter(|&(_, gap)| gap > tolerance * tolerance) {
            kept.push(i);
            stretches.extend([[first, i], [i, last]]);
        }
    }
    kept.sort_unstable();
    kept.dedup();
    kept.into_iter().map(|i| line[i]).collect()
}

/// One point for each occupied cell of the finest grid that keeps to `budget`, and the side of
/// those cells. An isolated point has a cell to itself, so it always stays.
pub(super) fn cloud(points: Vec<Point>, frame: &Rect, budget: usize) -> (Vec<Point>, f64) {
    if points.len() <= budget.min(200) {
        return (points, 0.0);
    }
    let mut side = 0.5;
    loop {
        let mut kept = nearest_to_centres(&points, frame, side);
        if kept.len() <= budget {
            kept.extend(extremes(&points).map(|i| points[i]));
            return (kept, side);
        }
        side *= (kept.len() as f64 / budget as f64).sqrt().max(1.08);
    }
}

/// Central points cover a dense region evenly. They come row by row, which is brief to write.
fn nearest_to_centres(points: &[Point], frame: &Rect, side: f64) -> Vec<Point> {
    let counts = frame.size().map(|length| (length / side) as usize + 1);
    let mut cells = vec![(f32::INFINITY, u32::MAX); counts[X] * counts[Y]];
    for (point, index) in points.iter().zip(0..) {
        let at = [X, Y].map(|axis| (point[axis] - frame.low[axis]) / side);
        let cell = [X, Y].map(|axis| (at[axis] as usize).min(counts[axis] - 1));
        let [dx, dy] = [X, Y].map(|axis| (at[axis] - cell[axis] as f64 - 0.5) as f32);
        let best = &mut cells[cell[Y] * counts[X] + cell[X]];
        if dx * dx + dy * dy < best.0 {
            *best = (dx * dx + dy * dy, index);
        }
    }
    cells.into_iter().filter_map(|(_, index)| points.get(index as usize).copied()).collect()
}
