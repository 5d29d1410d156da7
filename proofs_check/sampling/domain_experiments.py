"""Statements about errors, on finite domains where every integral is exact. M = C_k = c_v = 1."""

from flint import fmpq, fmpq_mat
from hypothesis import strategies as st
from sympy import Symbol, sqrt

import numeric
from proofs_check.core.matrices import Domain, Number, Sample, column, inner, norm, rational
from proofs_check.sampling import cases
from proofs_check.sampling.notation import (
    A,
    D,
    S,
    barrier,
    crude_drift,
    epsilon,
    eq_10,
    eq_18_bound,
    lambda_floor,
    norm_bound,
    parzen_bound,
    residual_peak,
    rls_bound,
    rls_tight,
    text,
)
from proofs_check.sampling.runs import Experiment
from theory.bound import better

_DOMAINS = "domains of up to 4 points, with samples of up to 10¹²"
_CUBES = "cubes whose `a` is rational, with samples of up to 10¹²"
_DELTAS = st.sampled_from(["0.05", "0.5", "0.000001"])
_LAMBDAS = cases.rationals(-9, 4)
# The event of probability 1 − δ in the proof of eq. 7.
_CONCENTRATED = (f"mean_shift <= {epsilon}**2", f"operator_shift <= {epsilon}**2")
# S rises with v, so what holds for this v holds for v*.
_BELOW_V_STAR = ("v > 0", f"{eq_10} <= 0")
# Norms are irrational, so their squares are measured.
_NORM_F, _BIAS = sqrt(Symbol("energy")), sqrt(Symbol("squared_bias"))


def _letters(sample: Sample, lam: fmpq) -> dict[str, Number]:
    return {"m": sample.m, "b": sample.b, "lam": lam, "M": 1, "C_k": 1, "c_v": 1}


def _confidence(sample: Sample, delta: str) -> dict[str, Number]:
    v_star = float(numeric.v_star(sample.m, delta, digits=15))
    return {"delta": delta, "v": v_star * (1 - 1e-12), "a": sample.domain.a}


def _shifts(sample: Sample) -> dict[str, Number]:
    """‖ŵ − w‖²_H and ‖T̂ − T‖²_HS."""
    domain = sample.domain
    excess = column(sample.counts) / sample.m - column(domain.masses)
    squares = fmpq_mat([[k**2 for k in row] for row in domain.kernel.tolist()])
    return {
        "mean_shift": domain.kernel_norm(sample.votes / sample.m - domain.moments),
        "operator_shift": inner(excess, squares * excess),
    }


def _measure_gap(case: tuple[Sample, fmpq]) -> dict[str, Number]:
    sample, lam = case
    values = sample.domain.kernel * (sample.parzen(lam) - sample.rls(lam))
    return {**_letters(sample, lam), "gap": sample.domain.integral(values), "largest": norm(values) ** 2}


INTEGRATED_GAP = Experiment(
    f"The gap ∫(f₁₄ − f_z)² and the largest (f₁₄ − f_z)², on {_DOMAINS}",
    cases.above_barrier(cases.samples(cases.domains())),
    _measure_gap,
    (f"gap <= {eq_18_bound}", f"gap <= largest <= {eq_18_bound}", f"gap <= {D}"),
    given=(f"lam > {lambda_floor}",),
)


def _measure_drift(case: tuple[Sample, fmpq]) -> dict[str, Number]:
    sample, lam = case
    domain = sample.domain
    f_z, f_lam = sample.rls(lam), domain.regularised(lam)
    return {
        **_letters(sample, lam),
        **_shifts(sample),
        "drift": domain.kernel_norm(f_z - f_lam),
        "size": max(domain.kernel_norm(f_z), domain.kernel_norm(f_lam)),
    }


DRIFT = Experiment(
    "The squares of Δ (`drift`), of ‖ŵ − w‖_H and ‖T̂ − T‖_HS (the shifts), and of the larger H-norm of f_z "
    f"and f_λ (`size`), on {_DOMAINS}",
    st.tuples(cases.samples(cases.domains()), _LAMBDAS),
    _measure_drift,
    (
        f"drift <= ((sqrt(mean_shift) + sqrt(operator_shift)*{norm_bound})/lam)**2",
        f"size <= {norm_bound}**2",
        f"drift <= {crude_drift}**2",
    ),
)


def _measure_rls(case: tuple[Sample, fmpq, str]) -> dict[str, Number]:
    sample, lam, delta = case
    domain = sample.domain
    return {
        **_letters(sample, lam),
        **_confidence(sample, delta),
        **_shifts(sample),
        "error": domain.error(sample.rls(lam)),
        "residual": domain.error(domain.regularised(lam)),
    }


_RLS_CASES = st.tuples(cases.samples(cases.cubes()), _LAMBDAS, _DELTAS)
RLS_ERROR = Experiment(
    f"The error ‖f_z − f_ρ‖² and the residual ‖f_λ − f_ρ‖², on {_CUBES}",
    _RLS_CASES,
    _measure_rls,
    (f"error <= {rls_bound}", f"residual <= {residual_peak}*{A}"),
    given=_CONCENTRATED + _BELOW_V_STAR,
)
RLS_ERROR_TIGHT = Experiment(
    f"The error ‖f_z − f_ρ‖², on {_CUBES}",
    _RLS_CASES,
    _measure_rls,
    (f"error <= {rls_tight}",),
    _CONCENTRATED,
)


def _measure_parzen(case: tuple[tuple[Sample, fmpq], str]) -> dict[str, Number]:
    (sample, lam), delta = case
    domain = sample.domain
    f_14, f_z = sample.parzen(lam), sample.rls(lam)
    return {
        **_letters(sample, lam),
        **_confidence(sample, delta),
        **_shifts(sample),
        "error": domain.error(f_14),
        "rls_error": domain.error(f_z),
        "gap": domain.integral(domain.kernel * (f_14 - f_z)),
    }


_ABOVE_BARRIER = st.tuples(cases.above_barrier(cases.samples(cases.cubes())), _DELTAS)
PARZEN_ERROR = Experiment(
    f"The errors of f₁₄ and of RLS, and the gap between them, on {_CUBES}",
    _ABOVE_BARRIER,
    _measure_parzen,
    (f"error <= {parzen_bound}", "error <= 2*(gap + rls_error)", f"gap <= {D}", f"rls_error <= {S} + {A}"),
    given=(f"lam > {lambda_floor}", *_CONCENTRATED, *_BELOW_V_STAR),
)


def _measure_at_lambda_sharp(case: tuple[Sample, str]) -> dict[str, Number]:
    sample, delta = case
    best = numeric.solve(m=sample.m, delta=delta, norm_b=float(sample.b), a=float(sample.domain.a), digits=15)
    return _measure_parzen(((sample, rational(float(best.lambda_sharp))), delta))


ERROR_AT_LAMBDA_SHARP = Experiment(
    f"The error of f₁₄ at λ#, rounded to a float, on {_CUBES}",
    st.tuples(cases.samples(cases.cubes().filter(lambda domain: domain.a > 0)), _DELTAS),
    _measure_at_lambda_sharp,
    (f"error <= {parzen_bound}",),
    given=PARZEN_ERROR.given,
)


def _measure_floor(case: tuple[tuple[Sample, fmpq], str]) -> dict[str, Number]:
    (sample, lam), delta = case
    domain = sample.domain
    energy = domain.integral(domain.target)
    return {
        **_letters(sample, lam),
        **_confidence(sample, delta),
        "energy": energy,
        "mu_max": max(domain.spectrum),
    }


BOUND_FLOOR = Experiment(
    f"The bound of Lemma 3 against `energy` = ‖f_ρ‖², on {_CUBES}",
    _ABOVE_BARRIER,
    _measure_floor,
    (
        f"{text(better.vacuous_floor, norm_f=_NORM_F)} <= {parzen_bound}",
        "energy**2 <= a**2*mu_max",
        f"{text(better.vacuous_barrier)} <= {barrier}",
    ),
    given=(f"lam > {lambda_floor}", *_BELOW_V_STAR),
)


def _measure_bias(case: tuple[Domain, fmpq]) -> dict[str, Number]:
    domain, scale = case
    return {
        "scale": scale,
        "a": domain.a,
        "energy": domain.integral(domain.target),
        "mu_max": max(domain.spectrum),
        "squared_bias": domain.error(scale * domain.moments),
    }


def _measure_direct(case: tuple[Sample, fmpq, str]) -> dict[str, Number]:
    sample, scale, delta = case
    error = sample.domain.error(scale * sample.votes / sample.m)
    letters: dict[str, Number] = {"m": sample.m, "M": 1, "delta": delta, "error": error}
    return {**letters, **_shifts(sample), **_measure_bias((sample.domain, scale))}


DIRECT_ERROR = Experiment(
    f"The error ‖f₁₄ − f_ρ‖², on {_CUBES}",
    st.tuples(cases.samples(cases.cubes()), cases.rationals(-3, 3), _DELTAS),
    _measure_direct,
    (f"error <= {text(better.parzen_direct, bias=_BIAS)}",),
    given=(f"mean_shift <= {text(better.parzen_noise, scale=1, mu_max=1)}**2",),
)
JENSEN_BIAS = Experiment(
    "The squared bias against `energy` = ‖f_ρ‖², on cubes whose `a` is rational",
    st.tuples(cases.cubes(), cases.rationals(-3, 0)),
    _measure_bias,
    (f"squared_bias <= {text(better.bias_jensen, norm_f=_NORM_F)}",),
    given=("scale*mu_max <= 1", "a > 0"),
)
