"""Numbers at a witness."""

from flint import arb, ctx

from numeric.precision import arb_precision
from proofs_check.core.balls import NAN, enclose
from proofs_check.core.points import Witness
from theory.language.tree import Term


def value_of(name: str, value: Term, point: dict[str, arb]) -> arb:
    """A ball around one value of a witness, given the earlier ones. A root is narrowed by bisection."""
    if value.op != "root":
        return enclose(value, point)
    f = value.args[0]
    low, high = (enclose(end, point) for end in value.args[1:])
    start, finish = (enclose(f, point | {name: end}) for end in (low, high))
    if not start * finish < 0:
        return low if start.is_zero() else high if finish.is_zero() else NAN
    for _ in range(ctx.prec):
        middle = ((low + high) / 2).mid()
        product = start * enclose(f, point | {name: middle})
        if product.is_zero():
            return middle
        if not (product > 0 or product < 0):
            break
        low, high = (middle, high) if product > 0 else (low, middle)
    return low.union(high)


def realise(witness: Witness) -> dict[str, arb]:
    point: dict[str, arb] = {}
    for name, value in witness.items():
        point[name] = value_of(name, value, point)
    return point


def approximate(term: Term, witness: Witness, digits: int) -> str:
    """`term` at the witness, correctly rounded to `digits`, or as a ball where they cannot be had."""
    for bits in (4 * digits + 100, 16 * digits + 2_000):
        with arb_precision(bits):
            value = enclose(term, realise(witness))
            ends = {end.str(digits, radius=False) for end in (value.lower(), value.upper())}
            if value.is_finite() and len(ends) == 1:
                return ends.pop()
    return value.str(digits)
