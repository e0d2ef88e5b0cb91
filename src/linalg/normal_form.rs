//! What every decomposition shares: a safe magnitude on the way in, a fixed sign on the way out.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use nalgebra::{DMatrix, DVector};

use crate::error::Result;
use crate::require;
use crate::special::largest_size;

/// A matrix whose largest entry has its binary exponent in this range is used without a copy.
const SAFE_EXPONENTS: RangeInclusive<i32> = -32..=32;
/// Entries of a unit vector that are this close in size are tied for the sign rule.
const TIE: f64 = 1e-8;

/// A valid matrix, divided if need be by a power of two, which changes none of its digits.
pub(super) struct Scaled<'a> {
    pub matrix: Cow<'a, DMatrix<f64>>,
    exponent: i32,
}

impl<'a> Scaled<'a> {
    pub fn of(a: &'a DMatrix<f64>) -> Result<Self> {
        require::matrix("the matrix", a)?;
        let (_, exponent) = libm::frexp(largest_size(a.as_slice()));
        if SAFE_EXPONENTS.contains(&exponent) {
            return Ok(Self { matrix: Cow::Borrowed(a), exponent: 0 });
        }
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
