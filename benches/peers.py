"""Times mathia and its Python peers on the same inputs, and confirms that their answers agree.

Run from the project's root. Arguments are passed to `cargo bench --bench workloads`.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import fastcluster
import numba
import numpy as np
import scipy.linalg
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import SGDClassifier

Array = NDArray[np.float64]
REPEATS = 5
CORES = os.cpu_count() or 1


def median_of_means(runs: int) -> Array:
    def part(rng: np.random.Generator) -> Array:
        draws = rng.standard_t(3, (runs // CORES, 10, 20))
        return np.asarray(np.median(draws.mean(axis=2), axis=1))

    with ThreadPoolExecutor(CORES) as pool:
        return np.concatenate(list(pool.map(part, np.random.default_rng(1).spawn(CORES))))


def ucb(runs: int) -> Array:
    means, horizon = np.array([0.1, 0.5, 0.3, 0.4]), 10_000
    log_horizon = np.log(horizon)
    regrets = np.zeros(runs)
    for run in numba.prange(runs):
        pulls, totals, index = np.zeros(4), np.zeros(4), np.full(4, np.inf)
        for _ in range(horizon):
            k = index.argmax()
            pulls[k] += 1
            totals[k] += np.random.random() < means[k]
            index[k] = totals[k] / pulls[k] + np.sqrt(log_horizon / pulls[k])
        regrets[run] = (pulls * (0.5 - means)).sum()
    return regrets


def experts(x: Array, y: Array) -> Array:
    weights = np.full(x.shape[1], 1 / x.shape[1])
    for t in range(len(y)):
        slope, total = 2 * (weights @ x[t] - y[t]), 0.0
        for j in range(len(weights)):
            weights[j] *= np.exp(-0.01 * slope * x[t, j])
            total += weights[j]
        weights /= total
    return weights


def sgd(x: Array, y: Array) -> Array:
    rule = {"learning_rate": "constant", "eta0": 0.01, "average": True, "shuffle": False}
    model = SGDClassifier("log_loss", penalty=None, fit_intercept=False, **rule)
    model.partial_fit(x[:-1], y[:-1], classes=[-1, 1])
    # scikit-learn leaves the starting point, 0, out of its average.
    return np.asarray(model.coef_[0] * (len(y) - 1) / len(y))


def ridge_path(x: Array, y: Array) -> Array:
    u, s, vt = scipy.linalg.svd(x, full_matrices=False)
    return np.asarray((s / (s**2 + np.logspace(-3, 5, 100)[:, None]) * (y @ u)) @ vt).ravel()


def lloyd(x: Array) -> Array:
    fit = KMeans(10, init=x[:10], n_init=1, max_iter=50, tol=0).fit(x)
    return np.asarray(fit.cluster_centers_).ravel(order="F")


def gamma_hat(x: Array) -> Array:
    gram, n = x @ x.T, len(x)
    gamma = np.zeros(n)
    for i in numba.prange(n):
        least = np.inf
        for j in range(n):
            if j == i:
                continue
            largest = 0.0
            for k in range(n):
                if k != i and k != j:
                    largest = max(largest, abs(gram[i, k] - gram[j, k]))
                    if largest >= least:
                        break
            if largest < least:
                least, gamma[i] = largest, gram[i, i] - gram[i, j]
    return gamma


def pca(solver: str, x: Array) -> Array:
    model = PCA(10, svd_solver=solver)
    model.fit_transform(x)
    return np.asarray(model.singular_values_)


def linkage(method: str, x: Array) -> Array:
    cluster = fastcluster.linkage_vector if method == "single" else fastcluster.linkage
    return np.asarray(cluster(x, method)[:, 2])


SIMULATIONS = ("median_of_means", "ucb")
PEERS: dict[str, tuple[str, Callable[..., Any]]] = {
    "median_of_means": ("NumPy, on threads", median_of_means),
    "ucb": ("numba", numba.njit(ucb, parallel=True)),
    "experts": ("numba", numba.njit(experts, fastmath=True)),
    "sgd": ("scikit-learn", sgd),
    "singular_values": ("LAPACK", scipy.linalg.svdvals),
    "full_svd": ("LAPACK", lambda x: scipy.linalg.svd(x, full_matrices=False)[1]),
    "pca_tall": ("scikit-learn, covariance", partial(pca, "covariance_eigh")),
    "pca_large": ("scikit-learn, ARPACK", partial(pca, "arpack")),
    "ridge_path": ("SciPy's SVD", ridge_path),
    "linkage_single": ("fastcluster", partial(linkage, "single")),
    "linkage_complete": ("fastcluster", partial(linkage, "complete")),
    "linkage_average": ("fastcluster", partial(linkage, "average")),
    "lloyd": ("scikit-learn", lloyd),
    "gamma_hat": ("numba", numba.njit(gamma_hat, parallel=True)),
}


def load(path: Path) -> Array:
    """Reads what the benchmark wrote, and lays it out by rows, as a Python user would have it."""
    numbers = np.fromfile(path, "<f8")
    return np.ascontiguousarray(numbers[1:].reshape(int(numbers[0]), -1, order="F").squeeze())


def agree(name: str, ours: Array, theirs: Array) -> bool:
    if name not in SIMULATIONS:
        return bool(np.abs(ours - theirs).max() <= 1e-9 * np.abs(ours).max())
    # The draws differ, so compare the mean size of the outcomes, to six standard errors.
    ours, theirs = np.abs(ours), np.abs(theirs)
    error = np.sqrt(ours.var() / len(ours) + theirs.var() / len(theirs))
    return bool(abs(ours.mean() - theirs.mean()) <= 6 * error)


def compare(name: str, seconds: float, folder: Path) -> bool:
    label, peer = PEERS[name.partition("-")[0]]
    answer = load(folder / f"{name}.answer")
    inputs = [load(path) for path in sorted(folder.glob(f"{name}.[xy]"))]
    work = partial(peer, len(answer)) if name in SIMULATIONS else partial(peer, *inputs)
    agrees = agree(name, answer, work())
    theirs = statistics.median(timeit.repeat(work, number=1, repeat=REPEATS))
    verdict = "" if agrees else " THE ANSWERS DIFFER"
    print(
        f"| `{name}` | {seconds:.3g} | {label} | {theirs:.3g} | {theirs / seconds:.1f} |{verdict}"
    )
    return agrees


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        command = ["cargo", "bench", "--quiet", "--bench", "workloads", *sys.argv[1:]]
        lines = subprocess.check_output(command, text=True, env={**os.environ, "EXPORT": folder})
        print("| Workload | mathia (s) | Peer | Peer (s) | Ratio |\n|---|---|---|---|---|")
        timings = [line.split("\t") for line in lines.splitlines()]
        agreements = [compare(name, float(seconds), Path(folder)) for name, seconds in timings]
    return 0 if agreements and all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main())
