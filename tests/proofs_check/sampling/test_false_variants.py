"""Each experiment must catch a false statement that is near its true one, on the default number of cases."""

from dataclasses import replace

import pytest
from hypothesis import strategies as st

from proofs_check.sampling import cases
from proofs_check.sampling import domain_experiments as domains
from proofs_check.sampling import matrix_experiments as matrices
from proofs_check.sampling import slide_experiments as slides
from proofs_check.sampling.notation import (
    A,
    barrier,
    d,
    g,
    lemma_2_bound,
    norm_bound,
    parzen_bound,
    residual_peak,
)
from proofs_check.sampling.runs import run
from proofs_check.sources.registry import CLAIMS
from proofs_check.strategies import problems, scales


def stating(experiment, statement):
    return replace(experiment, statements=(statement,))


def times(factor, experiment):
    smaller, larger = experiment.statements[0].split(" <= ")
    return stating(experiment, f"{smaller} <= {factor}*({larger})")


def problems_at_any_lambda():
    return st.builds(replace, problems(), lam=scales(-3, 1).map(float))


VARIANTS = {
    "eq. 6 maximises eq. 4": stating(matrices.RLS_OBJECTIVE, "at_solution >= elsewhere"),
    "lemma 1, times 0.99": times(0.99, matrices.NEUMANN_RATE),
    "lemma 1, a term faster": stating(matrices.NEUMANN_RATE, f"remainder <= (b/{d})**(n + 1)/{g}"),
    "lemma 1, a flipped sign": stating(matrices.NEUMANN_RATE, f"remainder <= (b/{d})**n/({d} + b)"),
    "the series converges at twice the rate": stating(
        matrices.NEUMANN_CONVERGES, f"remainder <= m*(rho/{d})**(4*n)/(abs({d}) - rho)**2"
    ),
    "the terms shrink past the radius": stating(matrices.NEUMANN_DIVERGES, f"term < 1/{d}**2"),
    "lemma 2, times 0.99": times(0.99, matrices.COEFFICIENT_DISTANCE),
    "lemma 2, strictly": replace(
        stating(matrices.COEFFICIENT_DISTANCE, f"distance < {lemma_2_bound}"), given=("b > 0",)
    ),
    "lemma 2, a flipped sign": stating(matrices.COEFFICIENT_DISTANCE, f"distance <= b/({d}*({d} + b))"),
    "lemma 2, without d > b": replace(
        matrices.COEFFICIENT_DISTANCE, cases=problems_at_any_lambda(), given=(f"{g} != 0",)
    ),
    "eq. 18, times 0.99": times(0.99, domains.INTEGRATED_GAP),
    "eq. 18, without the factor m": stating(domains.INTEGRATED_GAP, f"gap <= {lemma_2_bound}**2"),
    "the drift, times 0.99": times(0.99, domains.DRIFT),
    "the norms, times 0.99": stating(domains.DRIFT, f"size <= 0.99*{norm_bound}**2"),
    "the residual, times 0.99": stating(domains.RLS_ERROR, f"residual <= 0.99*{residual_peak}*{A}"),
    "eq. 7, without S": stating(domains.RLS_ERROR, f"error <= {A}"),
    "lemma 3, split without the 2": stating(domains.PARZEN_ERROR, "error <= gap + rls_error"),
    "lemma 3, without the gap": stating(domains.PARZEN_ERROR, "error <= 2*rls_error"),
    "theorem 4, times 0.05": times(0.05, domains.ERROR_AT_LAMBDA_SHARP),
    "theorem-4-vacuous, twice the floor": stating(domains.BOUND_FLOOR, f"4*energy <= {parzen_bound}"),
    "theorem-4-vacuous, no margin": stating(domains.BOUND_FLOOR, f"mu_max <= {barrier}"),
    "rls-tight, times 0.99": times(0.99, domains.RLS_ERROR_TIGHT),
    "gap-spectral, times 0.99": times(0.99, matrices.SPECTRAL_GAP),
    "gap-spectral, the right peak alone": stating(matrices.SPECTRAL_GAP, f"gap <= m*b**2/({d}*({d} + b))**2"),
    "parzen-direct, times 0.99": times(0.99, domains.DIRECT_ERROR),
    "parzen-direct, without the noise": stating(domains.DIRECT_ERROR, "error <= squared_bias"),
    "jensen, at any scale": replace(
        domains.JENSEN_BIAS,
        cases=st.tuples(cases.cubes(), cases.rationals(0, 1)),
        given=("a > 0",),
    ),
    "the variance of k/n is free of n": stating(slides.COUNTS, "var == P*(1 - P)"),
    "the count has no coefficient": stating(slides.COUNTS, "chance == P**k*(1 - P)**(n - k)"),
    "the estimate is positive everywhere": stating(slides.PARZEN_MASS, "least > 0"),
    "the variance falls like 1/n²": stating(slides.PARZEN_MOMENTS, "var <= peak*mean/(n**2*V)"),
    "a cell has its boundary to itself": replace(slides.VORONOI_CELLS, given=()),
    "the nearest point wins at any width": replace(slides.NEAREST_VOTE, given=("lead > 0",)),
    "the triangle inequality, times 0.99": times(0.99, slides.TRIANGLES),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_false_variant_is_refuted(name):
    assert run(VARIANTS[name], shrink=False).verdict == "refuted"


def test_every_experiment_has_a_false_variant():
    varied = {variant.text for variant in VARIANTS.values()}
    assert {experiment.text for claim in CLAIMS.values() for experiment in claim.experiments} <= varied
