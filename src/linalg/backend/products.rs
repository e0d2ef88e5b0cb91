//! Products of matrices, on all cores if they are large.

use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::{Accum, MatMut, MatRef, Par};
use nalgebra::DMatrix;

use super::{threads, view, view_mut};
use crate::threads::join;

/// The multiplications from which a product repays threads.
const PARALLEL_PRODUCT: usize = 1 << 22;

/// The Gram matrix AᵀA.
pub(crate) fn gram(a: &DMatrix<f64>) -> DMatrix<f64> {
    inner_products(view(a))
}

/// The Gram matrix AAᵀ.
pub(crate) fn gram_of_rows(a: &DMatrix<f64>) -> DMatrix<f64> {
    inner_products(view(a).transpose())
}

/// The smaller of AᵀA and AAᵀ.
pub(crate) fn smaller_gram(a: &DMatrix<f64>) -> DMatrix<f64> {
    if a.nrows() < a.ncols() { gram_of_rows(a) } else { gram(a) }
}

fn inner_products(a: MatRef<f64>) -> DMatrix<f64> {
    let (n, p) = a.shape();
    let mut gram = lower_inner_products(a, threads([n, p, p], PARALLEL_PRODUCT));
    gram.fill_upper_triangle_with_lower_triangle();
    gram
}

fn lower_inner_products(a: MatRef<f64>, threads: Par) -> DMatrix<f64> {
    let (n, p) = a.shape();
    if let Some(half) = halved(threads).filter(|_| n >= 2 * p) {
        let (top, bottom) = a.split_at_row(n / 2);
        let (top, bottom) =
            join(true, || lower_inner_products(top, half), || lower_inner_products(bottom, half));
        return top + bottom;
    }
    let mut gram = DMatrix::zeros(p, p);
    triangular::matmul(
        view_mut(&mut gram),
        BlockStructure::TriangularLower,
        Accum::Replace,
        a.transpose(),
        BlockStructure::Rectangular,
        a,
        BlockStructure::Rectangular,
        1.0,
        threads,
    );
    gram
}

/// The product AB.
pub(crate) fn product(a: &DMatrix<f64>, b: &DMatrix<f64>) -> DMatrix<f64> {
    multiply(view(a), view(b))
}

/// The product AᵀB, without forming Aᵀ.
pub(crate) fn transposed_product(a: &DMatrix<f64>, b: &DMatrix<f64>) -> DMatrix<f64> {
    // faer copies the left factor into another layout, so that should be the smaller one.
    if a.ncols() > 4 * b.ncols() {
        return multiply(view(b).transpose(), view(a)).transpose();
    }
    multiply(view(a).transpose(), view(b))
}

/// The product ABᵀ, without forming Bᵀ.
pub(crate) fn product_transposed(a: &DMatrix<f64>, b: &DMatrix<f64>) -> DMatrix<f64> {
    multiply(view(a), view(b).transpose())
}

fn multiply(a: MatRef<f64>, b: MatRef<f64>) -> DMatrix<f64> {
    let threads = threads([a.nrows(), a.ncols(), b.ncols()], PARALLEL_PRODUCT);
    let mut result = DMatrix::zeros(a.nrows(), b.ncols());
    multiply_into(view_mut(&mut result), a, b, threads);
    result
}

fn multiply_into(target: MatMut<f64>, a: MatRef<f64>, b: MatRef<f64>, threads: Par) {
    let Some(half) = halved(threads) else {
        return faer::linalg::matmul::matmul(target, Accum::Replace, a, b, 1.0, threads);
    };
    if a.nrows() < b.ncols() {
        let ((left, right), (b, c)) =
            (target.split_at_col_mut(b.ncols() / 2), b.split_at_col(b.ncols() / 2));
        join(true, || multiply_into(left, a, b, half), || multiply_into(right, a, c, half));
    } else {
        let ((top, bottom), (a, c)) =
            (target.split_at_row_mut(a.nrows() / 2), a.split_at_row(a.nrows() / 2));
        join(true, || multiply_into(top, a, b, half), || multiply_into(bottom, c, b, half));
    }
}

/// The threads for each half of a product, if there are several. faer's own threads spin while they
/// wait for each other, which is slow on a busy machine. Halves never wait.
fn halved(threads: Par) -> Option<Par> {
    match threads.degree() {
        0 | 1 => None,
        #[cfg(feature = "threads")]
        count @ 3.. => Some(Par::rayon(count.div_ceil(2))),
        _ => Some(Par::Seq),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small whole numbers, whose products are exact in any order.
    fn whole(n: usize, p: usize) -> DMatrix<f64> {
        DMatrix::from_fn(n, p, |i, j| ((i * i + 3 * j + i * j) % 7) as f64 - 3.0)
    }

    #[test]
    fn every_way_of_sharing_gives_the_product() {
        for (n, k, p) in
            [(3, 2, 4), (1001, 99, 51), (51, 99, 1001), (81, 1001, 70), (301, 201, 199)]
        {
            let (a, b) = (whole(n, k), whole(k, p));
            let expected = &a * &b;
            assert!(product(&a, &b) == expected, "{n} × {k} × {p}");
            assert!(transposed_product(&a.transpose(), &b) == expected);
            assert!(product_transposed(&a, &b.transpose()) == expected);
            assert!(gram(&a) == a.transpose() * &a && gram_of_rows(&a) == &a * a.transpose());
        }
    }
}
