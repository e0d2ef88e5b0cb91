//! Round numbers along an axis, and how to write them.

use super::scale::Scale;
use super::text::{TICK_SIZE, width};

#[derive(Clone, Debug, Default)]
pub(super) struct Ticks {
    /// Values and their labels.
    pub major: Vec<(f64, String)>,
    pub minor: Vec<f64>,
}

impl Ticks {
    /// Ticks for an axis, whose labels stand `side_by_side` if it is horizontal.
    pub fn numbered(scale: &Scale, whole: bool, side_by_side: bool) -> Self {
        let fits = |ticks: &Self, generous: bool| {
            ticks.major.windows(2).all(|pair| {
                let labels = (width(&pair[0].1, TICK_SIZE) + width(&pair[1].1, TICK_SIZE)) / 2.0;
                let needed = match (side_by_side, generous) {
                    (true, true) => (labels + 22.0).max(scale.length() / 11.0).max(40.0),
                    (true, false) => labels + 6.0,
                    (false, true) => (scale.length() / 10.0).max(27.0),
                    (false, false) => TICK_SIZE + 1.0,
                };
                (scale.pixel(pair[1].0) - scale.pixel(pair[0].0)).abs() >= needed
            })
        };
        // Candidates come from the densest to the sparsest.
        let mut candidates = if scale.log { logarithmic(scale) } else { Vec::new() };
        if candidates.is_empty() {
            candidates = linear(scale, whole);
        }
        let roomy = candidates.iter().find(|ticks| ticks.major.len() >= 3 && fits(ticks, true));
        let sparse =
            |least| candidates.iter().rev().find(|t| t.major.len() >= least && fits(t, false));
        roomy
            .or_else(|| sparse(3))
            .or_else(|| sparse(2))
            .or_else(|| sparse(1))
            .cloned()
            .unwrap_or_default()
    }

    /// Names at 1, 2, 3…, with some skipped if they are closer than `spacing` pixels.
    pub fn named(scale: &Scale, names: &[String], spacing: f64) -> Self {
        let stride = (spacing / (scale.pixel(2.0) - scale.pixel(1.0)).abs()).ceil().max(1.0);
        let all = names.iter().enumerate().map(|(i, name)| (i as f64 + 1.0, name.clone()));
        let major = all
            .step_by(stride as usize)
            .filter(|(at, name)| scale.shows(*at) && !name.is_empty())
            .collect();
        Self { major, minor: Vec::new() }
    }
}

/// The float nearest to `digits` × 10^`exponent`.
fn decimal(digits: i64, exponent: i32) -> f64 {
    format!("{digits}e{exponent}").parse().unwrap_or(f64::NAN)
}

/// The multiples of 1, 2 and 5 times the powers of ten near the length of the axis.
fn linear(scale: &Scale, whole: bool) -> Vec<Ticks> {
    let [low, high] =
        scale.ends.map(|end| if scale.log { 10f64.powf(end).min(f64::MAX) } else { end });
    let order = (high / 2.0 - low / 2.0).max(1e-300).log10().floor() as i32;
    let whole = whole && high.floor() > low.ceil();
    let exponents = (order - 1..=order + 1).filter(|&e| e <= 308 && (e >= 0 || !whole));
    let multiples = |(factor, exponent): (i64, i32)| {
        let step = decimal(factor, exponent);
        let counts = (low / step).floor() as i64..=(high / step).ceil() as i64;
        let values = counts.map(|k| decimal(k * factor, exponent)).filter(|&v| scale.shows(v));
        let values: Vec<f64> = values.collect();
        let largest = values.iter().fold(0.0, |most, v| v.abs().max(most));
        let major = values.into_iter().map(|v| (v, written(v, exponent, largest))).collect();
        Ticks { major, minor: Vec::new() }
    };
    exponents.flat_map(|e| [(1, e), (2, e), (5, e)]).map(multiples).collect()
}

/// Powers of ten; or 1, 2 and 5 times them on a short axis; or nothing on a very short one.
fn logarithmic(scale: &Scale) -> Vec<Ticks> {
    let decades = scale.ends[0].floor().max(-323.0) as i32..=scale.ends[1].ceil().min(308.0) as i32;
    let shown = |factors: &[i64], stride: i32| -> Vec<(f64, i32)> {
        let exponents = decades.clone().filter(|e| e % stride == 0);
        let all = exponents.flat_map(|e| factors.iter().map(move |&f| (decimal(f, e), e)));
        all.filter(|&(value, _)| scale.shows(value)).collect()
    };
    let roomy = scale.length() / (scale.ends[1] - scale.ends[0]) >= 44.0;
    let minor = if roomy { shown(&[1, 2, 3, 4, 5, 6, 7, 8, 9], 1) } else { Vec::new() };
    let minor: Vec<f64> = minor.into_iter().map(|(value, _)| value).collect();
    if shown(&[1], 1).len() >= 3 {
        let powers = |stride| {
            let major = shown(&[1], stride).into_iter().map(|(v, e)| (v, power_of_ten(e)));
            Ticks { major: major.collect(), minor: minor.clone() }
        };
        return [1, 2, 3, 5, 10, 20, 50, 100, 200].map(powers).into();
    }
    if shown(&[1, 2, 5], 1).len() < 3 {
        return Vec::new();
    }
    let multiples = |factors: &[i64]| {
        let major = shown(factors, 1).into_iter().map(|(v, e)| (v, written(v, e, v)));
        Ticks { major: major.collect(), minor: minor.clone() }
    };
    vec![multiples(&[1, 2, 5]), multiples(&[1, 3]), multiples(&[1])]
}

/// A multiple of 10^`last_digit`, in the notation that suits the `largest` tick of its axis.
fn written(value: f64, last_digit: i32, largest: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    let order = (largest * (1.0 + 1e-14)).min(f64::MAX).log10().floor() as i32;
    let text = if !(-4..15).contains(&order) || (order >= 7 && last_digit >= 4) {
        let digits = (value / decimal(1, last_digit)).round() / decimal(1, order - last_digit);
        format!("{digits:.*}×{}", (order - last_digit).max(0) as usize, power_of_ten(order))
    } else if order >= 4 && last_digit >= 0 {
        let mut text = format!("{value:.0}");
        let first = usize::from(value < 0.0);
        (first + 1..text.len()).rev().skip(2).step_by(3).for_each(|i| text.insert(i, ','));
        text
    } else {
        format!("{value:.*}", (-last_digit).max(0) as usize)
    };
    text.replace('-', "−")
}

fn power_of_ten(exponent: i32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raised = |c: char| c.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    match exponent {
        0 => "1".to_owned(),
        1 => "10".to_owned(),
        _ => "10".chars().chain(exponent.to_string().chars().map(raised)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(ends: [f64; 2], log: bool, whole: bool) -> String {
        let ticks = Ticks::numbered(&Scale { log, ends, pixels: [0.0, 400.0] }, whole, true);
        ticks.major.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn linear_ticks_are_round_at_any_magnitude() {
        assert_eq!(labels([-0.3, 0.3], false, false), "−0.3 −0.2 −0.1 0 0.1 0.2 0.3");
        assert_eq!(labels([-3e4, 3e4], false, false), "−20,000 0 20,000");
        assert_eq!(labels([0.0, 3e-18], false, false), "0 1×10⁻¹⁸ 2×10⁻¹⁸ 3×10⁻¹⁸");
        assert_eq!(labels([-1.5e308, 1.5e308], false, false), "−1×10³⁰⁸ 0 1×10³⁰⁸");
        let offset = labels([1e9, 1e9 + 2.0], false, true);
        assert_eq!(offset, "1,000,000,000 1,000,000,001 1,000,000,002");
    }

    #[test]
    fn whole_data_get_whole_ticks() {
        assert_eq!(labels([0.9, 3.1], false, true), "1 2 3");
        assert_eq!(labels([0.9, 3.1], false, false), "1.0 1.5 2.0 2.5 3.0");
    }

    #[test]
    fn logarithmic_ticks_suit_the_number_of_decades() {
        assert_eq!(labels([-2.0, 2.0], true, false), "10⁻² 10⁻¹ 1 10 10²");
        assert_eq!(labels([-300.0, -100.0], true, false), "10⁻³⁰⁰ 10⁻²⁵⁰ 10⁻²⁰⁰ 10⁻¹⁵⁰ 10⁻¹⁰⁰");
        assert_eq!(labels([0.0, 1.5], true, false), "1 2 5 10 20");
        assert_eq!(labels([2.0, 2.15], true, false), "100 110 120 130 140");
    }
}
