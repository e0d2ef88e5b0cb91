//! The calls to faer, which reads and writes nalgebra's storage in place.

mod products;

use faer::diag::DiagMut;
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::factor as cholesky;
use faer::linalg::evd::{self, ComputeEigenvectors, SelfAdjointEvdParams};
use faer::linalg::qr::no_pivoting::factor as qr;
use faer::linalg::svd::{self, ComputeSvdVectors, SvdParams};
use faer::{Auto, ColMut, MatMut, MatRef, Par};
use nalgebra::{DMatrix, DVector};

pub(super) use self::products::smaller_gram;
pub(crate) use self::products::{
    gram, gram_of_rows, product, product_transposed, transposed_product,
};
use crate::error::{Error, Result};
use crate::threads::within_pool;

/// The multiplications from which a decomposition repays threads, which meet after every column.
const PARALLEL_DECOMPOSITION: usize = 1 << 26;

/// Which of faer's algorithms to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    /// A QR factorisation first if the matrix is oblong, and divide and conquer for the vectors.
    Quick,
    /// Householder reflections and QR iterations only.
    Careful,
}

/// The singular values. Fills in the thin left and right factors, if given room for them.
pub(super) fn svd(
    a: &DMatrix<f64>,
    vectors: Option<(&mut DMatrix<f64>, &mut DMatrix<f64>)>,
    route: Route,
) -> Result<DVector<f64>> {
    let (n, p) = a.shape();
    let threads = threads([n, p, n.min(p)], PARALLEL_DECOMPOSITION);
    let mut params: SvdParams = Auto::<f64>::auto();
    if route == Route::Careful {
        params.qr_ratio_threshold = f64::INFINITY;
    }
    if route == Route::Careful || vectors.is_none() {
        params.recursion_threshold = usize::MAX;
    }
    let wanted = if vectors.is_some() { ComputeSvdVectors::Thin } else { ComputeSvdVectors::No };
    let mut room =
        MemBuffer::new(svd::svd_scratch::<f64>(n, p, wanted, wanted, threads, params.into()));
    let mut values = DVector::zeros(n.min(p));
    let (left, right) = vectors.map(|(u, v)| (view_mut(u), view_mut(v))).unzip();
    let stack = MemStack::new(&mut room);
    on(threads, || {
        svd::svd(view(a), diagonal(&mut values), left, right, threads, stack, params.into())
    })
    .map_err(|_| no_convergence("SVD", a))?;
    Ok(values)
}

/// The eigenvalues. Fills in their vectors, if given room for them. Reads the lower triangle only.
pub(super) fn symmetric_eigen(
    a: &DMatrix<f64>,
    vectors: Option<&mut DMatrix<f64>>,
    route: Route,
) -> Result<DVector<f64>> {
    let n = a.nrows();
    let threads = threads([n; 3], PARALLEL_DECOMPOSITION);
    let mut params: SelfAdjointEvdParams = Auto::<f64>::auto();
    if route == Route::Careful {
        params.recursion_threshold = usize::MAX;
    }
    let wanted = if vectors.is_some() { ComputeEigenvectors::Yes } else { ComputeEigenvectors::No };
    let mut room =
        MemBuffer::new(evd::self_adjoint_evd_scratch::<f64>(n, wanted, threads, params.into()));
    let mut values = DVector::zeros(n);
    let (target, stack) = (vectors.map(view_mut), MemStack::new(&mut room));
    let spectrum = diagonal(&mut values);
    on(threads, || evd::self_adjoint_evd(view(a), spectrum, target, threads, stack, params.into()))
        .map_err(|_| no_convergence("spectral decomposition", a))?;
    Ok(values)
}

/// Whether a symmetric matrix minus `floor` · I has a Cholesky factor: a far quicker test than
/// finding the least eigenvalue.
pub(super) fn has_eigenvalues_above(a: &DMatrix<f64>, floor: f64) -> bool {
    let n = a.nrows();
    let mut shifted = a.clone();
    shifted.set_diagonal(&a.diagonal().add_scalar(-floor));
    let (params, regularisation) = Default::default();
    let mut room = MemBuffer::new(cholesky::cholesky_in_place_scratch::<f64>(n, Par::Seq, params));
    let (target, stack) = (view_mut(&mut shifted), MemStack::new(&mut room));
    cholesky::cholesky_in_place(target, regularisation, Par::Seq, stack, params).is_ok()
}

/// R and Qᵀy, where A = QR is tall and y is one column. Nothing, if the factorisation skipped a
/// column of A as negligible.
pub(super) fn triangular_system(
    a: &DMatrix<f64>,
    y: &DMatrix<f64>,
) -> Option<(DMatrix<f64>, DVector<f64>)> {
    let (n, p) = a.shape();
    let threads = threads([n, p, p], PARALLEL_DECOMPOSITION);
    let block = qr::recommended_block_size::<f64>(n, p);
    let (mut factors, mut blocks, mut y) = (a.clone(), DMatrix::zeros(block, p), y.clone());
    let params = Default::default();
    let mut room = MemBuffer::new(qr::qr_in_place_scratch::<f64>(n, p, block, threads, params));
    let stack = MemStack::new(&mut room);
    let found = on(threads, || {
        qr::qr_in_place(view_mut(&mut factors), view_mut(&mut blocks), threads, stack, params)
    });
    if found.rank < p {
        return None;
    }
    faer::linalg::householder::apply_block_householder_sequence_transpose_on_the_left_in_place_with_conj(
        view(&factors),
        view(&blocks),
        faer::Conj::No,
        view_mut(&mut y),
        Par::Seq,
        stack,
    );
    Some((factors.rows(0, p).upper_triangle(), y.column(0).rows(0, p).into()))
}

fn threads(dimensions: [usize; 3], repaid_from: usize) -> Par {
    match dimensions.into_iter().fold(1, usize::saturating_mul) >= repaid_from {
        #[cfg(feature = "threads")]
        true => Par::rayon(0),
        _ => Par::Seq,
    }
}

/// Runs a decomposition, which shares out work after every column, where that is cheapest.
fn on<T: Send>(threads: Par, decomposition: impl FnOnce() -> T + Send) -> T {
    within_pool(threads != Par::Seq, decomposition)
}

fn view(a: &DMatrix<f64>) -> MatRef<'_, f64> {
    MatRef::from_column_major_slice(a.as_slice(), a.nrows(), a.ncols())
}

fn view_mut(a: &mut DMatrix<f64>) -> MatMut<'_, f64> {
    let (rows, columns) = a.shape();
    MatMut::from_column_major_slice_mut(a.as_mut_slice(), rows, columns)
}

fn diagonal(values: &mut DVector<f64>) -> DiagMut<'_, f64> {
    ColMut::from_slice_mut(values.as_mut_slice()).as_diagonal_mut()
}

fn no_convergence(what: &str, a: &DMatrix<f64>) -> Error {
    let (n, p) = a.shape();
    Error::Numerical(format!("the {what} of this {n} × {p} matrix did not converge"))
}
