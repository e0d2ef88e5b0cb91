//! Exact counts of partitions.

use num_bigint::BigUint;

use crate::display::{Entry, Show};
use crate::error::Result;
use crate::require;

/// The numbers then have up to 4,350 digits, and take about a second.
const MOST_POINTS: usize = 2000;

/// S(n, 0), …, S(n, n), where S(n, k) is the number of partitions of n points into k non-empty
/// groups. S(0, 0) is 1. Costs O(n²) operations on big integers.
///
/// # Errors
/// If `n` is above 2,000.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(stirling_numbers(4)?, [0_u32, 1, 7, 6, 1].map(BigUint::from));
/// # Ok::<(), Error>(())
/// ```
pub fn stirling_numbers(n: usize) -> Result<Vec<BigUint>> {
    require::count_in("the number of points n", n, 0..=MOST_POINTS)?;
    let mut row = vec![BigUint::from(1_u32)];
    for points in 1..=n {
        row.push(BigUint::ZERO);
        for k in (1..=points).rev() {
            row[k] = &row[k] * k + &row[k - 1];
        }
        row[0] = BigUint::ZERO;
    }
    Ok(row)
}

/// The Stirling number of the second kind S(n, k), which is 0 for k > n.
///
/// # Errors
/// If `n` is above 2,000.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(stirling_number(10, 2)?, BigUint::from(511_u32)); // 2⁹ − 1
/// # Ok::<(), Error>(())
/// ```
pub fn stirling_number(n: usize, k: usize) -> Result<BigUint> {
    Ok(stirling_numbers(n)?.into_iter().nth(k).unwrap_or_default())
}

/// log S(n, k), also where S(n, k) is far beyond double precision.
///
/// # Errors
/// Unless 1 ≤ k ≤ n ≤ 2,000.
///
/// ```
/// # use mathia::prelude::*;
/// assert!((log_stirling_number(1500, 2)? - 1499.0 * 2f64.ln()).abs() < 1e-11);
/// # Ok::<(), Error>(())
/// ```
pub fn log_stirling_number(n: usize, k: usize) -> Result<f64> {
    require::count_in("the number of groups k", k, 1..=n)?;
    let count = stirling_number(n, k)?;
    let dropped = count.bits().saturating_sub(64);
    let leading: u64 = (count >> dropped).iter_u64_digits().sum();
    Ok((leading as f64).ln() + dropped as f64 * std::f64::consts::LN_2)
}

/// The Bell number Bₙ, which counts all the partitions of n points.
///
/// # Errors
/// If `n` is above 2,000.
///
/// ```
/// # use mathia::prelude::*;
/// assert_eq!(bell_number(4)?, BigUint::from(1_u32 + 7 + 6 + 1));
/// # Ok::<(), Error>(())
/// ```
pub fn bell_number(n: usize) -> Result<BigUint> {
    Ok(stirling_numbers(n)?.into_iter().sum())
}

impl From<BigUint> for Entry {
    fn from(count: BigUint) -> Self {
        Self::number(count)
    }
}

impl Show for BigUint {
    fn to_text(&self) -> String {
        self.to_string()
    }
}
