//! What every decomposition shares: a safe magnitude on the way in, a fixed sign on the way out.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use nalgebra::{DMatrix, DVector};

use crate::error::Result;
use crate::require;
use crate::vector::{largest_size, sum_of_squares};

/// A matrix whose largest entry has its size in this range is used without a copy.
const SAFE_SIZES: RangeInclusive<f64> = 2e-10..=4e9;
/// Entries of a unit vector that are this close in size are tied for the sign rule.
const TIE: f64 = 1e-8;

/// A valid matrix, divided if need be by a power of two, which changes none of its digits.
pub(super) struct Scaled<'a> {
    pub matrix: Cow<'a, DMatrix<f64>>,
    exponent: i32,
}

impl<'a> Scaled<'a> {
    pub fn of(a: &'a DMatrix<f64>) -> Result<Self> {
        // One pass settles most matrices: the largest square lies between the mean and the sum.
        let squares = sum_of_squares(a.as_slice());
        let is_safe = |square: f64| SAFE_SIZES.contains(&square.sqrt());
        if is_safe(squares) && is_safe(squares / a.len() as f64) {
            return Ok(Self { matrix: Cow::Borrowed(a), exponent: 0 });
        }
        require::matrix("the matrix", a)?;
        let largest = largest_size(a.as_slice());
        if largest == 0.0 || SAFE_SIZES.contains(&largest) {
            return Ok(Self { matrix: Cow::Borrowed(a), exponent: 0 });
        }
        let (_, exponent) = libm::frexp(largest);
        Ok(Self { matrix: Cow::Owned(a.map(|x| libm::scalbn(x, -exponent))), exponent })
    }

    /// Turns singular values or eigenvalues of the scaled matrix into those of the original.
    pub fn restore(&self, mut values: DVector<f64>) -> Result<DVector<f64>> {
        for value in &mut values {
            let restored = libm::scalbn(*value, self.exponent);
            *value = require::representable("the norm of the matrix", restored)?;
        }
        Ok(values)
    }
}

/// Applies the sign rule to each column of `vectors`, and flips the same columns of `partners`.
pub(super) fn fix_signs(vectors: &mut DMatrix<f64>, mut partners: Option<&mut DMatrix<f64>>) {
    for (k, mut vector) in vectors.column_iter_mut().enumerate() {
        let largest = vector.amax();
        if vector.iter().find(|x| x.abs() >= largest - TIE).is_some_and(|&x| x < 0.0) {
            vector.neg_mut();
            if let Some(partners) = &mut partners {
                partners.column_mut(k).neg_mut();
            }
        }
    }
}
