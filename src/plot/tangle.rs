//! Thinning a path that runs over itself again and again, where no single turn is negligible.

use super::geometry::{Point, Rect, X, Y, between, distance};

/// Whether the lines are so long that simplifying them to `budget` vertices would deform them.
pub(super) fn is_tangled(lines: &[Vec<Point>], budget: usize) -> bool {
    let segments = || lines.iter().flat_map(|line| line.windows(2));
    segments().nth(budget).is_some()
        && !super::thin::is_graph(lines)
        && segments().map(|s| distance(s[0], s[1])).sum::<f64>() > 40_000.0
}

/// The segments that ink a new cell of a grid, which grows until they keep to `budget`; and the
/// side of its cells.
pub(super) fn combed(
    mut lines: Vec<Vec<Point>>,
    frame: &Rect,
    budget: usize,
) -> (Vec<Vec<Point>>, f64) {
    let mut side = 1.5;
    loop {
        lines = fresh_segments(&lines, frame, side);
        // Opening a line costs as much as two vertices.
        if side > 10.0 || lines.iter().map(|line| line.len() + 2).sum::<usize>() <= budget {
            return (lines, side);
        }
        side *= 1.3;
    }
}

fn fresh_segments(lines: &[Vec<Point>], frame: &Rect, side: f64) -> Vec<Vec<Point>> {
    let [columns, rows] = frame.size().map(|length| (length / side) as usize + 2);
    let mut inked = vec![false; columns * rows];
    let per_pixel = 1.0 / side;
    let cell = |point: Point| {
        let [column, row] = [X, Y].map(|i| ((point[i] - frame.low[i]) * per_pixel) as u32 as usize);
        row * columns + column
    };
    let mut kept: Vec<Vec<Point>> = Vec::new();
    for line in lines {
        let mut from = line[0];
        for &to in &line[1..] {
            if cell(to) == cell(from) {
                continue;
            }
            let steps = (distance(from, to) * per_pixel) as u32 + 1;
            let step = 1.0 / f64::from(steps);
            let crossed = (0..=steps).map(|k| cell(between(from, to, f64::from(k) * step)));
            if crossed.clone().any(|cell| !inked[cell]) {
                crossed.for_each(|cell| inked[cell] = true);
                match kept.last_mut().filter(|last| last.last() == Some(&from)) {
                    Some(last) => last.push(to),
                    None => kept.push(vec![from, to]),
                }
            }
            from = to;
        }
    }
    kept
}
