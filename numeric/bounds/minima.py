"""Each bound at its best λ, as a ball or a rational."""

from collections.abc import Callable

from flint import arb, fmpq

from numeric.bounds.balls import Real, evaluate, is_at_most, root, settle
from numeric.bounds.compiled import Values
from numeric.bounds.roots import at_lambda_sharp, at_lambda_star, enclose
from theory.bound import stable, terms

Minimum = Callable[[Values, int, int], Real]


def best_rls(values: Values, bits: int, slack: int) -> Real:
    return evaluate(terms.rls_bound, at_lambda_star(values, bits, slack))


def best_parzen(values: Values, bits: int, slack: int) -> Real:
    return evaluate(stable.parzen_bound, at_lambda_sharp(at_lambda_star(values, bits, slack), bits, slack))


def best_rls_tight(values: Values, bits: int, slack: int) -> Real:
    return rls_tight_optimum(values, bits, slack)[1]


def rls_tight_optimum(values: Values, bits: int, slack: int) -> tuple[Real, Real]:
    """The best λ of rls-tight, and the bound there."""
    from theory.bound import optima

    lam = enclose(optima.LAMBDA_TIGHT, values, bits, slack)
    by_drift = evaluate(optima.drift_branch, {**values, "lam": lam})
    crude = root(evaluate(optima.crude_minimum_cubed, values), 3)
    if by_drift < crude:
        return lam, by_drift
    if by_drift > crude:
        return root(evaluate(optima.crude_lambda_cubed, values), 3), crude
    return arb.nan(), arb.nan()


MINIMA: dict[str, Minimum] = {"rls": best_rls, "parzen": best_parzen, "rls_tight": best_rls_tight}


def reaches(minimum: Minimum, values: Values, level: fmpq) -> bool:
    """Whether the bound is at most `level`, for certain."""
    return settle(lambda bits, slack: is_at_most(minimum(values, bits, slack), level), 32)
