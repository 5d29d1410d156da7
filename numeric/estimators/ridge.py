"""The linear algebra of RLS: one solution of (mλI + K)c = y, and its predictions on held-out rows.

One eigendecomposition K = VκVᵀ serves every λ and every fold. With G = (K + tI)⁻¹, the fit that
leaves out the rows R has residuals r = (G_RR)⁻¹(Gy)_R on them, and coefficients c = Gy − G_·R·r.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import nullcontext

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve

from numeric.estimators.selection import Folds
from numeric.kernels.distances import SquaredDistances
from numeric.kernels.inputs import Floats, Indices, require_memory
from numeric.kernels.matrix import kernel_matrix
from numeric.kernels.sums import decay
from numeric.kernels.threads import borrowed_cores, map_blocks, spans, thread_count
from theory.errors import InputError

# Past this condition number, rounding could reach the sixth digit. Any λ ≥ 1e-10 stays under it.
LARGEST_CONDITION = 2e10
MATRICES_FOR_EACH_SIGMA = 7
# On a smaller matrix LAPACK's threads gain little, and on a busy machine they wait for each other.
ROWS_WORTH_THREADS = 1500

# From predictions of shape (folds, tests, lams, columns), the tests' rows and the ridges t, the loss
# of shape (folds, tests, lams).
Loss = Callable[[Floats, Indices, Floats], Floats]


def well_conditioned(eigenvalues: NDArray[np.floating], ridges: Floats) -> Floats:
    return eigenvalues[-1] + ridges <= LARGEST_CONDITION * (eigenvalues[0] + ridges)


def conditioning_error(sigma: float, lam: float) -> InputError:
    return InputError(
        f"At sigma={sigma:g} and lam={lam:g}, mλI + K is ill-conditioned: its condition number is over "
        f"{LARGEST_CONDITION:g}, so rounding would spoil the answer. Any lam ≥ 1e-10 is safe."
    )


def ridge_of(lam: float, m: int) -> float:
    if not math.isfinite(m * lam):
        raise InputError(f"lam={lam:g} times {m} rows overflows. Use a smaller lam.")
    return m * lam


def solve(points: Floats, targets: Floats, sigma: float, lam: float) -> Floats:
    """The c of (mλI + K)c = y."""
    m = len(points)
    ridge, K = ridge_of(lam, m), kernel_matrix(points, sigma)
    # K's eigenvalues lie between 0 and its largest row sum, which nearly always settles the matter.
    if not well_conditioned(np.array([0, K.sum(axis=1).max()]), np.array(ridge)):
        require_memory(m * m, f"Checking the conditioning of {m:,} rows", "Use lam ≥ 1e-10.")
        if not well_conditioned(np.linalg.eigvalsh(K), np.array(ridge)):
            raise conditioning_error(sigma, lam)
    K.flat[:: m + 1] += ridge
    # K.T is K in Fortran order, which LAPACK factors where it lies.
    with borrowed_cores() if m < ROWS_WORTH_THREADS else nullcontext():
        factor = cho_factor(K.T, lower=True, overwrite_a=True, check_finite=False)
        return np.ascontiguousarray(cho_solve(factor, targets, check_finite=False))


class GridSearch:
    """Validation losses over a grid of σ and λ. A fold's ridge is λ times the size of its training set.

    With `rescale`, each held-out row's predictions are divided by its nearest point's kernel value,
    so that their signs survive underflow.
    """

    def __init__(
        self, points: Floats, targets: Floats, folds: Folds, lams: Floats, loss: Loss, *, rescale: bool
    ) -> None:
        self.points, self.targets, self.lams, self.loss, self.rescale = points, targets, lams, loss, rescale
        m = len(points)
        ridge_of(lams[-1], m)
        require_memory(
            m * m * (1 + MATRICES_FOR_EACH_SIGMA * thread_count()),
            f"Cross-validating RLS on {m:,} rows",
            "Choose sigma and lam on a subsample.",
        )
        # Folds that leave out a small part share the decomposition, in batches of one size.
        # The rest are cheaper, or only possible, with a decomposition of their own.
        by_size, self.separate = defaultdict(list), []
        for train, test in folds:
            partition = (np.bincount(np.append(train, test), minlength=m) == 1).all()
            if partition and 3 * len(test) <= m and (folds.listed is None or len(folds.listed) > 1):
                by_size[len(test)].append(test)
            else:
                self.separate.append((train, test))
        self.batches = [
            np.array(tests[batch])
            for size, tests in by_size.items()
            for batch in spans(0, len(tests), max(m, 2**10) // size)
        ]

    def errors(self, sigmas: Floats) -> Floats:
        """The mean loss, of shape (sigmas, lams), with NaN where the system is ill-conditioned."""
        distances = SquaredDistances(self.points, self.points, sigmas.tolist(), tolerance=0)
        squares = distances.tile(slice(None), slice(None))

        def at(factor: float) -> Floats:
            return np.concatenate(list(self._fold_losses(squares, factor))).mean(axis=0)

        return np.array(map_blocks(at, distances.factors.tolist()))

    def _fold_losses(self, squares: Floats, factor: float) -> Iterator[Floats]:
        """Arrays of shape (some folds, lams)."""
        if self.batches:
            eigenvalues, V = np.linalg.eigh(decay(squares, factor))
        for tests in self.batches:
            ridges = self.lams * (len(V) - tests.shape[1])
            weights, usable = _inverse_spectrum(eigenvalues, ridges)
            predictions = self._leave_out(squares, factor, V, weights, tests)
            yield np.where(usable, self.loss(predictions, tests, ridges).mean(axis=1), np.nan)
        for train, test in self.separate:
            own_eigenvalues, U = np.linalg.eigh(decay(squares[np.ix_(train, train)], factor))
            ridges = self.lams * len(train)
            weights, usable = _inverse_spectrum(own_eigenvalues, ridges)
            rows = self._kernel_rows(squares[np.ix_(test, train)], factor) @ U
            predictions = np.tensordot(rows, weights[..., None] * (U.T @ self.targets[train]), (1, 1))
            yield np.where(usable, self.loss(predictions[None], test[None], ridges).mean(axis=1), np.nan)

    def _kernel_rows(self, squares: Floats, factor: float) -> Floats:
        if self.rescale:
            squares -= squares.min(axis=-1, keepdims=True)
        return decay(squares, factor, out=squares)

    def _leave_out(
        self, squares: Floats, factor: float, V: Floats, weights: Floats, tests: Indices
    ) -> Floats:
        """Predictions of shape (folds, tests, lams, columns), for folds that train on all other rows."""
        held, spectrum = V[tests], V.T @ self.targets
        # y − r would do for a prediction, but it loses a small one. So sum k·c, in the eigenbasis.
        to_training = squares[tests]
        np.put_along_axis(to_training, tests[:, None, :], np.inf, axis=2)
        rows = (self._kernel_rows(to_training, factor).reshape(-1, len(V)) @ V).reshape(held.shape)
        solutions = weights.T[:, :, None] * spectrum[:, None, :]  # Gy, of shape (m, lams, columns)
        fitted = np.tensordot(held, solutions, 1)
        if tests.shape[1] == 1:
            # G_RR is a number, and two products give it and k·G_·R for every row and λ.
            ratios = np.tensordot(rows * held, weights.T, 1) / np.tensordot(held * held, weights.T, 1)
            return np.tensordot(rows, solutions, 1) - ratios[..., None] * fitted
        predictions = np.empty_like(fitted)
        for fold, basis in enumerate(held):
            # A matrix times its own transpose takes half the work of a general product.
            blocks = [half @ half.T for half in (basis * root for root in np.sqrt(weights))]
            residuals = np.linalg.solve(np.array(blocks), fitted[fold].swapaxes(0, 1)).swapaxes(0, 1)
            coefficients = solutions - weights.T[:, :, None] * np.tensordot(basis.T, residuals, 1)
            predictions[fold] = np.tensordot(rows[fold], coefficients, 1)
        return predictions


def _inverse_spectrum(eigenvalues: Floats, ridges: Floats) -> tuple[Floats, Floats]:
    """1/(κ + t), of shape (ridges, m), and which ridges are usable. The others get harmless ones."""
    usable = well_conditioned(eigenvalues, ridges)
    return 1 / np.where(usable[:, None], eigenvalues + ridges[:, None], 1), usable
