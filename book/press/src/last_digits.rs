//! Whether two outputs are the same but for last digits, which differ between processors.

use std::sync::LazyLock;

use regex::Regex;

/// The digits to which mathia rounds what it displays.
const DISPLAYED_DIGITS: usize = 4;

/// How far unrounded numbers may differ, relative to their size.
const RELATIVE_TOLERANCE: f64 = 1e-6;

/// Numbers may differ by `slack` beyond their rounding. Spaces do not count, since they pad
/// columns to the width of their numbers.
pub fn texts_agree(a: &str, b: &str, slack: f64) -> bool {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"-?[0-9]+(\.[0-9]+)?(e-?[0-9]+)?|\S").expect("the pattern is valid")
    });
    let tokens = |line: &str| -> Vec<String> {
        // One processor's rounding error is another's exact zero.
        let line = line.replace("≈ 0", "0");
        TOKEN.find_iter(&line).map(|token| token.as_str().to_owned()).collect()
    };
    let (a, b) = (tokens(a), tokens(b));
    a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| a == b || same_number(a, b, slack))
}

fn same_number(a: &str, b: &str, slack: f64) -> bool {
    let (Ok(x), Ok(y)) = (a.parse::<f64>(), b.parse::<f64>()) else { return false };
    let rounding = last_place(a).into_iter().chain(last_place(b)).reduce(f64::min).unwrap_or(0.0);
    (x - y).abs() <= rounding.max(slack) + RELATIVE_TOLERANCE * x.abs().min(y.abs())
}

/// One unit in the last digit of a number that is long enough to have been rounded.
fn last_place(number: &str) -> Option<f64> {
    let (mantissa, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let digits = mantissa.trim_start_matches(['-', '0', '.']).replace('.', "").len();
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let place = exponent.parse::<f64>().ok()? - decimals as f64;
    (digits >= DISPLAYED_DIGITS).then(|| 10f64.powf(place))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_rounding_explains_is_accepted() {
        for (a, b) in [
            ("0.6667", "0.6666"),
            ("3.333e-5", "3.334e-5"),
            ("9.999", "10.00"),
            ("9.999e-4", "0.001000"),
            ("0.5", "0.5000"),
            ("0.3", "0.30000000000000004"),
            ("[0.0, 1.0]", "[-0.0, 0.9999999999999998]"),
            ("1  ≈ 0", "1    0"),
        ] {
            assert!(texts_agree(a, b, 0.0) && texts_agree(b, a, 0.0), "{a} and {b}");
        }
    }

    #[test]
    fn anything_else_is_not() {
        for (a, b) in [
            ("0.6667", "0.6665"),
            ("128.51", "128.53"),
            ("0.5", "0.6"),
            ("70 heads", "71 heads"),
            ("0.6667", "-0.6667"),
            ("1.000e-30", "1.000e-31"),
            ("≈ 0", "1e-9"),
            ("1", "1e999"),
            ("1", "NaN"),
            ("1 2", "12"),
            ("[1, 2]", "[1, 2, 3]"),
            ("lemma-1.3 holds", "lemma-1.3 violated"),
        ] {
            assert!(!texts_agree(a, b, 0.0) && !texts_agree(b, a, 0.0), "{a} and {b}");
        }
    }
}
