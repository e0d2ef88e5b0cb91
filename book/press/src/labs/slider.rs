//! The values at which a slider stops, from a comment such as `step η: 0.1 to 2 by 0.1`.

use std::sync::LazyLock;

use regex::Regex;

const MOST_STOPS: usize = 500;
/// Round numbers, about evenly spaced in the logarithm.
const DECADE: [f64; 10] = [1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0];

pub struct Slider {
    pub label: String,
    pub stops: Vec<f64>,
    /// The value of the static figure, which is one of the stops.
    pub start: f64,
}

impl Slider {
    pub fn parse(comment: &str, start: &str) -> Result<Self, String> {
        static RANGE: LazyLock<Regex> = LazyLock::new(|| {
            let number = r"(-?\d+(?:\.\d+)?)";
            Regex::new(&format!("^(.+): {number} to {number}(?: by {number}|(, log))?$")).unwrap()
        });
        let found = RANGE.captures(comment).ok_or_else(|| {
            format!("`{comment}` must read `label: 1 to 9`, then perhaps ` by 0.5` or `, log`")
        })?;
        let number = |group| found.get(group).and_then(|text| text.as_str().parse().ok());
        let [first, last, step]: [f64; 3] = [2, 3, 4].map(|group| number(group).unwrap_or(1.0));
        let stops: Vec<f64> = match found.get(5) {
            Some(_) => (-12..12).flat_map(|power| DECADE.map(|x| x * 10_f64.powi(power))).collect(),
            None => (0..=MOST_STOPS).map(|i| first + i as f64 * step).collect(),
        };
        // Twelve decimals undo the rounding, so that the third stop by 0.1 is the literal 0.3.
        let stops = stops.into_iter().map(|x| (x * 1e12).round() / 1e12);
        let stops: Vec<f64> = stops.filter(|x| (first..=last).contains(x)).collect();
        if !(2..=MOST_STOPS).contains(&stops.len()) {
            return Err(format!("`{comment}` must give from 2 to {MOST_STOPS} values"));
        }
        match start.replace('_', "").parse() {
            Ok(start) if stops.contains(&start) => {
                Ok(Self { label: found[1].into(), stops, start })
            }
            _ => Err(format!("the call passes `{start}`, at which this slider does not stop")),
        }
    }

    pub fn of_whole_numbers(mut self) -> Result<Self, String> {
        self.stops.retain(|x| *x >= 0.0 && x.fract() == 0.0);
        match self.stops.len() {
            0 | 1 => Err(format!("the slider `{}` must stop at two whole numbers", self.label)),
            _ => Ok(self),
        }
    }

    pub fn position(&self) -> usize {
        self.stops.partition_point(|&stop| stop < self.start)
    }
}
