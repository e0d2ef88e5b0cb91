//! Finding each label a place that is near its point and clear of everything else.

use std::f64::consts::TAU;

use super::geometry::{Point, Rect, X, Y, between, distance, squared_gap};
use super::obstacles::{InkMap, Obstacles};

/// The distances from its point at which a label is tried. Beyond the first, a line leads to it.
const REACHES: [f64; 6] = [5.5, 14.0, 22.0, 32.0, 46.0, 64.0];
const DIRECTIONS: usize = 16;
/// With more labels than this, trading places takes long and there is little room left to gain.
const MOST_TO_BARGAIN: usize = 60;

/// A label that may go anywhere near its anchor.
pub(super) struct Wish {
    pub anchor: Point,
    pub size: Point,
    /// The side on which it would rather sit. The longer the vector, the more that matters.
    pub towards: Point,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub rect: Rect,
    /// The line from the anchor to a label that had to move away.
    pub leader: Option<[Point; 2]>,
    /// What is wrong with the place, other labels apart.
    cost: f64,
}

/// A place for each wish, by local search.
pub(super) fn arrange(wishes: &[Wish], obstacles: &Obstacles, frame: &Rect) -> Vec<Place> {
    if wishes.is_empty() {
        return Vec::new();
    }
    let ink = InkMap::of(obstacles, frame);
    let options = Vec::from_fn(wishes.len(), |i| options(i, wishes, obstacles, &ink));
    let mut places: Vec<Place> = options.iter().map(|options| options[0]).collect();
    for _sweep in 0..4 {
        (0..places.len()).for_each(|i| settle(i, &options[i], &mut places));
    }
    if places.len() > MOST_TO_BARGAIN {
        return places;
    }
    // A label that came late may deserve a place that an earlier one could well give up.
    for i in (0..places.len()).cycle().take(3 * places.len()) {
        for &option in options[i].iter().take(24) {
            if option.cost >= burden(i, &places[i], &places) {
                break;
            }
            let in_the_way = |&j: &usize| j != i && clash(&option, &places[j]) > 0.0;
            let evicted: Vec<usize> = (0..places.len()).filter(in_the_way).take(3).collect();
            let mut trial = places.clone();
            trial[i] = option;
            evicted.iter().for_each(|&j| settle(j, &options[j], &mut trial));
            let total = |places: &[Place]| -> f64 {
                evicted.iter().chain([&i]).map(|&j| burden(j, &places[j], places)).sum()
            };
            if total(&trial) < total(&places) {
                places = trial;
            }
        }
    }
    (0..places.len()).for_each(|i| settle(i, &options[i], &mut places));
    places
}

/// Moves a label to its best place, given all the others.
fn settle(index: usize, options: &[Place], places: &mut [Place]) {
    let mut best = f64::INFINITY;
    for option in options {
        if option.cost >= best {
            break;
        }
        let cost = burden(index, option, places);
        if cost < best {
            (best, places[index]) = (cost, *option);
        }
    }
}

/// All that would be wrong with a label in this place.
fn burden(index: usize, place: &Place, places: &[Place]) -> f64 {
    let reach = place.rect.grown(REACHES[5] + 8.0);
    let near =
        |&(j, other): &(usize, &Place)| j != index && reach.intersection(&other.rect).is_some();
    place.cost
        + places.iter().enumerate().filter(near).map(|(_, other)| clash(place, other)).sum::<f64>()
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
        let grazed = leader.map_or(0, |[from, to]| {
            wishes.iter().filter(|other| squared_gap(other.anchor, from, to) < 16.0).count()
        });
        let cost = gap
            + 25.0 * grazed as f64
            + if leader.is_some() { 12.0 } else { 0.0 }
            + if gap < 3.0 { 200.0 } else { 0.0 }
            + (distance(towards, [0.0; 2]) - cos * towards[X] - sin * towards[Y])
            + if turn % 4 == 0 { 0.0 } else { 1.5 }
            + rivals.count() as f64 * if leader.is_some() { 10.0 } else { 35.0 }
            + ink.under(&rect)
            + leader.map_or(0.0, |leader| ink.along(leader))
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
