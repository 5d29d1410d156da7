"""The claims of Xin-Shun Xu's lecture slides, "Non-Parameter Estimation". Here n is the sample size."""

from proofs_check.core.matrices import squared_distance
from proofs_check.results import Verdict
from proofs_check.sampling import slide_experiments as experiments
from proofs_check.sources import facts
from proofs_check.sources.argument import Argument, Holds, HoldsAt, Tends, Witness
from proofs_check.sources.errata import false_as_it_stands, slip

COUNT_BINOMIAL = Argument(
    "count-binomial",
    "Slides, density estimation",
    "If each of n independent draws falls in a region with probability P, the count k is binomial. So k/n "
    "has the mean P and the variance `P*(1 - P)/n`.",
    Verdict.DERIVED,
    steps=(
        Holds(
            "By induction: n + 1 draws reach the count k from k − 1 by a hit, or from k by a miss. Here "
            "u = P^(k−1)(1 − P)^(n−k), and the two coefficients add by Pascal's rule.",
            "before*u*(1 - P)*P + same*u*P*(1 - P) == (before + same)*u*P*(1 - P)",
        ),
        Holds(
            "One draw counts 1 or 0, so it has the mean P and this variance.",
            "P*(1 - P)**2 + (1 - P)*(0 - P)**2 == P*(1 - P)",
        ),
        Holds("Add n of them, and divide by n.", "n*P*(1 - P)/n**2 == P*(1 - P)/n", ("n >= 1",)),
    ),
    facts=(facts.PASCAL, facts.INTEGRALS, facts.VARIANCES),
    experiments=(experiments.COUNTS,),
)

PARZEN_IS_DENSITY = Argument(
    "parzen-is-density",
    "Slides, Parzen windows",
    "If the window φ is a density, so is p_n(x) = (1/n) Σ φ((x − xᵢ)/h)/V, where V = h^d.",
    Verdict.DERIVED,
    steps=(
        Holds("No term is negative.", "phi/(n*h**d) >= 0", ("phi >= 0", "h > 0", "n >= 1")),
        Holds(
            "Each of the n windows integrates to h^d times the mass of φ.",
            "n*(h**d*mass/(n*V)) == 1",
            ("V == h**d", "mass == 1", "h > 0", "n >= 1"),
        ),
    ),
    facts=(facts.SUBSTITUTION, facts.INTEGRALS),
    experiments=(experiments.PARZEN_MASS,),
)

PARZEN_BIAS_VARIANCE = Argument(
    "parzen-bias-variance",
    "Slides, convergence conditions",
    "The mean of p_n is p convolved with δ_n = φ(·/h)/V. Its variance is at most `peak*mean/(n*V)`, where "
    "`peak` is the supremum of φ.",
    Verdict.DERIVED,
    steps=(
        Holds(
            "p_n(x) is the average of n independent terms δ_n(x − xᵢ). The mean of each is the convolution.",
            "n*convolution/n == convolution",
            ("n >= 1",),
        ),
        Holds("Bound the square of one term.", "(phi/V)**2 <= peak/V*(phi/V)", ("0 <= phi <= peak", "V > 0")),
        Holds(
            "Take expectations, and add the n variances.",
            "n*(second_moment - mean**2)/n**2 <= peak*mean/(n*V)",
            ("second_moment <= peak/V*mean", "V > 0", "n >= 1"),
        ),
    ),
    facts=(facts.INTEGRALS, facts.VARIANCES),
    experiments=(experiments.PARZEN_MOMENTS,),
)

VOLUME_SCHEDULE = Argument(
    "volume-schedule",
    "Slides, choosing the window",
    "The volumes `V1/sqrt(n)` tend to 0, and n times them tends to ∞.",
    Verdict.PROVED,
    given=("V1 > 0",),
    steps=(
        Tends("The window shrinks.", "V1/sqrt(n)", "n", "oo", "0", ("V1 > 0",)),
        Tends("It does so more slowly than 1/n.", "n*(V1/sqrt(n))", "n", "oo", "oo", ("V1 > 0",)),
    ),
    notes=(
        "The list of conditions for convergence is missing from our transcription. The usual one also asks "
        "that φ be bounded, with decaying tails, and that p be continuous at x.",
    ),
)

KNN_SCHEDULE = Argument(
    "knn-schedule",
    "Slides, nearest-neighbour density",
    "With `k == sqrt(n)`, k tends to ∞ and k/n to 0. The estimate k/(nV) need not be a density.",
    Verdict.PROVED,
    steps=(
        Tends("The number of neighbours grows.", "sqrt(n)", "n", "oo", "oo"),
        Tends("Their share of the sample vanishes.", "sqrt(n)/n", "n", "oo", "0"),
        Holds(
            "For one point at 0, the estimate is 1/(2|x|). This is its antiderivative.",
            "diff(log(x)/2, x) == 1/(2*abs(x))",
            ("x > 0",),
        ),
        Holds(
            "Its mass from 1 to x passes every level.",
            "log(x)/2 - log(1)/2 > level",
            ("x > exp(2*level)",),
        ),
    ),
    notes=("The slides do not claim that the estimate is a density.",),
)

KNN_POSTERIOR = Argument(
    "knn-posterior",
    "Slides, posterior probabilities",
    "If `k_i` of the k points in a cell belong to a class, the estimate of its posterior is `k_i/k`.",
    Verdict.PROVED,
    steps=(
        Holds(
            "Divide the class's joint density by its sum with those of the other classes.",
            "(k_i/n/V)/(k_i/n/V + (k - k_i)/n/V) == k_i/k",
            ("k >= 1", "n >= 1", "V > 0"),
        ),
    ),
)

ONE_NN_VORONOI = Argument(
    "one-nn-voronoi",
    "Slides, decision boundaries",
    "The regions of 1-NN are unions of Voronoi cells, which are convex polyhedra. Its training error is 0 "
    "unless repeated points have different labels. With k = n, k-NN predicts the majority everywhere.",
    Verdict.DERIVED,
    steps=(
        Holds(
            "1-NN gives a site's label to the points that are nearer to it than to any other. In each "
            "coordinate the comparison of two sites p and q is linear in x, so it cuts off a half-space.",
            "(x - p)**2 - (x - q)**2 == 2*(q - p)*x + p**2 - q**2",
        ),
        Holds(
            "A training point is nearer to itself than to a site that differs in some coordinate.",
            "(p - p)**2 < (p - q)**2 + rest",
            ("p != q", "rest >= 0"),
        ),
        Holds(
            "With k = n, every cell holds the whole sample, so the posteriors are in the order of the "
            "class sizes.",
            "n_i/k > n_j/k",
            ("k == n", "n >= n_i > n_j >= 0"),
        ),
    ),
    facts=(facts.HALF_SPACES,),
    experiments=(experiments.VORONOI_CELLS,),
)

PARZEN_TO_ONE_NN = Argument(
    "parzen-to-one-nn",
    "Slides, with the paper's remark after eq. 3",
    "As σ → 0, the Parzen classifier agrees with 1-NN at every x whose nearest point is unique.",
    Verdict.DERIVED,
    steps=(
        Holds(
            "Let every other squared distance exceed the least by `lead` or more. Compare their votes.",
            "exp(-far/sigma**2) <= exp(-lead/sigma**2)*exp(-near/sigma**2)",
            ("far >= near + lead", "sigma > 0"),
        ),
        Holds(
            "Once σ is this small, the nearest point outvotes all n − 1 others together.",
            "(n - 1)*exp(-lead/sigma**2) < 1",
            ("sigma**2*log(n) <= lead", "sigma > 0", "n >= 1"),
        ),
    ),
    facts=(facts.NORMS,),
    experiments=(experiments.NEAREST_VOTE,),
    notes=("This is our reading of the paper's remark that Parzen windows generalise nearest neighbours.",),
)

MINKOWSKI_METRIC = Argument(
    "minkowski-metric",
    "Slides, distance metrics",
    "The L_p distance is not negative, is 0 only between equal points, is symmetric, and obeys the triangle "
    "inequality. As p → ∞ it tends to the L_∞ distance.",
    Verdict.DERIVED,
    given=("p >= 1",),
    steps=(
        Holds("A coordinate that differs adds a positive term.", "abs(x - y)**p > 0", ("x != y", "p >= 1")),
        Holds("One that agrees adds nothing.", "abs(x - x)**p == 0", ("p >= 1",)),
        Holds("The terms are symmetric.", "abs(x - y) == abs(y - x)"),
        Holds("The p-th power rises.", "diff(x**p, x) > 0", ("x > 0", "p >= 1")),
        Holds("It is convex.", "diff(x**p, x, 2) >= 0", ("x > 0", "p >= 1")),
        Holds(
            "Let two sides u and w have the lengths U and W. In each coordinate, their scaled sum is "
            "within an average of |u|/U and |w|/W.",
            "abs(u + w)/(U + W) <= U/(U + W)*(abs(u)/U) + W/(U + W)*(abs(w)/W)",
            ("U > 0", "W > 0"),
        ),
        Holds(
            "Take p-th powers, by convexity, and sum. Those of |u|/U and of |w|/W each sum to 1. So the "
            "third side is at most U + W.",
            "total**(1/p) <= 1",
            ("0 < total <= U/(U + W) + W/(U + W)", "U > 0", "W > 0", "p >= 1"),
        ),
        Holds(
            "In units of the largest of d coordinates, the p-th powers sum to between 1 and d.",
            "0 <= log(total**(1/p)) <= (d - 1)/p",
            ("1 <= total <= d", "p >= 1"),
        ),
        Tends("So the ratio of L_p to L_∞ tends to 1.", "(d - 1)/p", "p", "oo", "0", ("d > 1",)),
    ),
    facts=(facts.CONVEXITY, facts.MEAN_VALUE),
    experiments=(experiments.TRIANGLES,),
)

MINKOWSKI_AS_PRINTED = slip(
    "minkowski-metric",
    "Slides, distance metrics",
    "The L_p distance obeys the triangle inequality for every p > 0.",
    false_as_it_stands(experiments.TRIANGLE, ("p > 0",), {"p": "1/2", "u1": 1, "u2": 0, "w1": 0, "w2": 1}),
    "Ask for `p >= 1` (minkowski-metric). The slides' examples, 1, 2 and ∞, all qualify.",
    "The triangle has the corners (0, 0), (1, 0) and (1, 1), and sides of length 1, 1 and 4.",
)


def _two_unit_systems() -> Witness:
    origin = (0, 0)
    points = {"first": (1, 0), "second": (0, 2)}
    before = {name: squared_distance(origin, point) for name, point in points.items()}
    return before | {f"{name}_after": squared_distance(origin, (3 * x, y)) for name, (x, y) in points.items()}


UNITS_MATTER = Argument(
    "units-matter",
    "Slides, distance metrics",
    "A change of units on one axis can change the nearest neighbour.",
    Verdict.PROVED,
    steps=(
        HoldsAt(
            "By squared distance from the origin, (1, 0) is nearer than (0, 2).",
            "first < second",
            _two_unit_systems,
        ),
        HoldsAt("Triple the first axis, and it is further.", "first_after > second_after", _two_unit_systems),
    ),
)

CLAIMS = (
    COUNT_BINOMIAL,
    PARZEN_IS_DENSITY,
    PARZEN_BIAS_VARIANCE,
    VOLUME_SCHEDULE,
    KNN_SCHEDULE,
    KNN_POSTERIOR,
    ONE_NN_VORONOI,
    PARZEN_TO_ONE_NN,
    MINKOWSKI_METRIC,
    MINKOWSKI_AS_PRINTED,
    UNITS_MATTER,
)
