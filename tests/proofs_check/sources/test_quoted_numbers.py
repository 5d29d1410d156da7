"""The figures that the errata and the notes quote, worked out again by other means."""

import math
from fractions import Fraction

import numpy as np
import pytest
from sympy import lambdify

import numeric
from proofs_check import verify
from proofs_check.reading import read_claim
from proofs_check.sampling.notation import A, D, S, barrier
from proofs_check.search.decide import decide
from proofs_check.sources.registry import CLAIMS
from theory.bound.better import gap_spectral


def quotes(id, *figures):
    notes = " ".join(CLAIMS[id].notes).replace("−", "-")
    return all(figure in notes for figure in figures)


@pytest.mark.parametrize(
    ("id", "left", "right"),
    [
        ("vector-norm", -1, None),
        ("lemma-2", None, Fraction(-75, 7)),
        ("lemma-2-proof", Fraction(9, 16), 1),
        ("eq-18", Fraction(81, 4), Fraction(25, 4)),
        ("d-second-derivative", Fraction(-406, 625), Fraction(-2018, 1875)),
        ("eq-7", Fraction(499, 1000) ** 2, None),
        ("m-constant", ((1 / Fraction("1.01") - 1) ** 2 + (1 / Fraction("2.02") + 1) ** 2) / 2, None),
        ("theorem-4", 121, None),
        ("minkowski-metric", 4, 2),
    ],
)
def test_both_sides_at_a_counterexample(id, left, right):
    (result,) = verify(f"{id}-as-printed")
    shown = {value.split(" ≈")[0] for value in result.values.values()}
    assert {str(side) for side in (left, right) if side is not None} <= shown


@pytest.mark.parametrize("id", ["lemma-2-as-printed", "eq-18-as-printed"])
def test_a_matrix_witness_can_be_rebuilt_from_its_numbers(id):
    at = {name: float(Fraction(value)) for name, value in verify(id)[0].witness.items()}
    x, y = (np.array([at[f"{name}{i + 1}"] for i in range(int(at["m"]))]) for name in "xy")
    K, ridge = at["q"] ** np.subtract.outer(x, x) ** 2, at["lam"] * at["m"]
    difference = np.linalg.solve(K + ridge * np.eye(len(x)), y) - y / (1 + ridge)
    found = {"distance": abs(difference).max(), "gap": np.mean((K @ difference) ** 2)}
    (name,) = found.keys() & at.keys()
    assert at[name] == pytest.approx(found[name])


def test_the_three_roots_of_eq_10():
    def real_roots(m):
        return sorted(root.real for root in np.roots([m / 4, 0, -math.log(80 * m), -1]) if root.imag == 0)

    assert {len(real_roots(m)) for m in range(1, 805)} == {3} and len(real_roots(805)) == 1
    assert quotes("v-star-unique-as-printed", "804", *(f"{root:.4f}" for root in real_roots(100)))


def test_where_theorem_4_first_fails():
    bounds = {
        m: float(numeric.solve(m=m, delta=0.05, norm_b=m - 1, a=1).parzen) for m in (*range(1, 13), 100)
    }
    assert [m for m, bound in bounds.items() if (m - 1) ** 2 > bound] == [12, 100]
    assert quotes("theorem-4-as-printed", f"{bounds[12]:.2f}", f"{bounds[100]:.2f}", f"{99**2:,}")


def test_the_two_stationary_points():
    (result,) = verify("lambda-sharp-unique-as-printed")
    upper, lower = (float(value.removeprefix("≈")) for value in result.values.values())
    assert upper == pytest.approx(float(numeric.solve(m=10, delta=0.05, norm_b=9, a=1).lambda_sharp))
    assert quotes(result.id, f"{lower:.4f}", f"{upper:.3f}")


def test_where_eq_7_holds_for_every_sample():
    assert math.log(80 * 277_123) / 277_123 < 2**-14 < math.log(80 * 277_122) / 277_122
    assert quotes("eq-7", "277,122")


def test_where_the_two_bounds_for_rls_reach_one():
    sizes = numeric.sample_sizes(1, a=1)
    assert quotes("rls-tight", f"m = {sizes.rls_tight}.", f"m = {sizes.rls:,}.")


def test_the_spectral_radius():
    K = 0.75 ** np.subtract.outer(range(3), range(3)) ** 2
    assert quotes("lemma-1-sharp", f"{np.linalg.eigvalsh(K)[-1] - 1:.4f}")


def test_the_bound_is_not_convex_in_lambda():
    given = ["a > 0", "M >= 1", "C_k >= 1", "v > 0", "m >= 1", "b >= 0", "lam > 0", f"lam > {barrier}"]
    assert decide(read_claim(f"diff({D} + {S} + {A}, lam, 2) >= 0", given)).verdict == "refuted"


def test_the_scaled_slope_of_the_spectral_bound_is_not_monotone():
    lam = np.geomspace(1e-4, 1e3, 200)
    bound = lambdify("lam", gap_spectral.subs({"m": 10, "b": 9}), "math")
    bends = np.diff([bound(x) for x in lam], 2)
    assert bends.min() < -1e-4 and bends.max() > 1e-4
