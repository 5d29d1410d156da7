"""The textbook facts that the arguments assume. The machine does not check these."""

REPRODUCING = (
    "The Gaussian kernel is positive semidefinite, and in its Hilbert space H, f(x) = ⟨f, k_x⟩ and ‖k_x‖ = "
    "1. So |f(x)| ≤ ‖f‖_H."
)
NORMS = "Norms obey the triangle inequality, and an operator norm has ‖Px‖ ≤ ‖P‖·‖x‖ and ‖PQ‖ ≤ ‖P‖·‖Q‖."
POLYNOMIALS = "A polynomial identity in one variable also holds for a square matrix."
DOMINANCE = "A strictly diagonally dominant matrix is invertible (Levy–Desplanques)."
GEOMETRIC = "xⁿ tends to 0 if |x| < 1, and a series whose terms do not tend to 0 diverges."
SPECTRAL = (
    "The spectral theorem: a symmetric matrix, or a compact self-adjoint operator, has an orthonormal "
    "basis of eigenvectors, and a function of it acts on each through its eigenvalue."
)
PERRON = (
    "The spectral radius of a matrix with no negative entry is its largest eigenvalue (Perron–Frobenius)."
)
GERSHGORIN = "Each eigenvalue of a matrix lies in one of its Gershgorin discs."
RAYLEIGH = "The largest eigenvalue of a self-adjoint operator is the maximum of its Rayleigh quotient."
COVARIANCE = (
    "For the inclusion J of H in L², L_k = JJ* and T = J*J = E[k_x⊗k_x] have the same nonzero eigenvalues, "
    "which are positive and sum to E k(x, x) = 1. The same holds for K/m and the sample mean T̂."
)
INTEGRALS = "Integrals and expectations are linear, and keep inequalities."
VARIANCES = (
    "For independent terms, in ℝ or in a Hilbert space, variances add; and E|X| ≤ √(E X²). The operator "
    "norm is at most the Hilbert–Schmidt norm."
)
MCDIARMID = (
    "McDiarmid: if each of m independent draws can move a function by at most c, it exceeds its mean by x "
    "with probability at most exp(−2x²/(mc²)). The probability of a union is at most the sum."
)
HOEFFDING = (
    "Hoeffding: the mean of m independent draws from [0, 1] falls short of its expectation by x with "
    "probability at most exp(−2mx²)."
)
MEAN_VALUE = "A function rises on an interval where its slope is not negative (the mean-value theorem)."
LARGE_NUMBERS = "The mean of independent bounded draws tends to their expectation (the law of large numbers)."
PASCAL = "Pascal's rule: C(n + 1, k) = C(n, k − 1) + C(n, k). Independent events' probabilities multiply."
SUBSTITUTION = "The substitution u = (x − x′)/h in d dimensions multiplies volumes by h^d."
HALF_SPACES = "An intersection of half-spaces is a convex polyhedron."
CONVEXITY = "A continuous function whose second derivative is not negative lies below its chords."
