"""Seeded formulas, claims and points. Claims are text, as a user would write them."""

import re
from contextlib import suppress
from fractions import Fraction

from tests.proofs_check.core import oracle
from theory.language.parser import parse_term

OPS = ("<", "<=", "==", "!=", ">=", ">")
_NUMBERS = ("0", "1", "1", "2", "2", "3", "4", "(-1)", "(-2)", "(1/2)", "(3/2)", "0.1", "pi")
_EXPONENTS = ("2", "2", "3", "4", "0", "(-1)", "(-2)", "(1/2)", "(1/3)", "(3/2)", "(2/3)", "(-1/2)")
_FUNCTIONS = ("exp", "exp", "log", "log", "sqrt", "sqrt", "abs", "abs", "sinh", "cosh", "tanh", "-")
_ENDS = ("0", "0", "0", "1", "1", "-1", "2", "1/2", "-2", "3")
_SPECIAL = [Fraction(n) for n in (0, 0, 0, 1, 1, -1, -1, 2, -2, 3, -3, 4, 9, "1/2", "-1/2", "1/4", "3/2")]

# Each statement is true under its hypotheses. U and V stand for any terms, and n is an integer.
FACTS = [
    ("exp(U) >= 1 + U",),
    ("exp(U) > U",),
    ("exp(U) <= 1/(1 - U)", "U < 1"),
    ("exp(U) >= 1 + U + U**2/2", "U >= 0"),
    ("exp(-U) <= 1 - U + U**2/2", "U >= 0"),
    ("exp(U) <= 1 + U + U**2", "U <= 1"),
    ("exp(U) <= 1 + (exp(1) - 1)*U", "0 <= U <= 1"),
    ("exp(U + V) == exp(U)*exp(V)",),
    ("exp(log(U)) == U", "U > 0"),
    ("U/(1 + U) <= log(1 + U) <= U", "U > -1"),
    ("log(1 + U) < U", "U > 0"),
    ("log(1 + U) >= 2*U/(2 + U)", "U >= 0"),
    ("log(U) <= U/exp(1)", "U > 0"),
    ("U*log(U) >= U - 1", "U > 0"),
    ("U*log(U) < 0", "0 < U < 1"),
    ("log(U*V) == log(U) + log(V)", "U > 0", "V > 0"),
    ("log(U**2) == 2*log(abs(U))", "U != 0"),
    ("log(U) < log(V)", "0 < U < V"),
    ("sqrt(U**2) == abs(U)",),
    ("sqrt(U**2) == U", "U >= 0"),
    ("sqrt(U*V) == sqrt(U)*sqrt(V)", "U >= 0", "V >= 0"),
    ("sqrt(U*V) <= (U + V)/2", "U >= 0", "V >= 0"),
    ("sqrt(U + V) <= sqrt(U) + sqrt(V)", "U >= 0", "V >= 0"),
    ("(U**2)**(3/2) == U**3", "U >= 0"),
    ("U**V > 0", "U > 0"),
    ("U**V*U == U**(V + 1)", "U > 0"),
    ("U**V <= 1", "0 <= U <= 1", "V >= 0"),
    ("0**U == 0", "U > 0"),
    ("U/U == 1", "U != 0"),
    ("0*log(U) == 0", "U > 0"),
    ("U + 1/U >= 2", "U > 0"),
    ("1/U > 1/V", "0 < U < V"),
    ("U**2 + V**2 >= 2*U*V",),
    ("U**2 != 2", "abs(U) <= 1.4"),
    ("U**3 - U != 1", "U <= 1.3"),
    ("U*(1 - U) <= 1/4",),
    ("abs(U + V) <= abs(U) + abs(V)",),
    ("min(U, V) <= (U + V)/2 <= max(U, V, 0)",),
    ("max(U, V) + min(U, V) == U + V",),
    ("cosh(U) >= 1 + U**2/2",),
    ("cosh(U)**2 - sinh(U)**2 == 1",),
    ("tanh(U) <= U <= sinh(U)", "U >= 0"),
    ("-1 < tanh(U) < 1",),
    ("n**2 >= n",),
    ("2*n != 1",),
    ("n >= 1", "n > 0"),
    ("2**n >= n + 1", "n >= 0"),
    ("U**n*U**n >= 0", "U != 0"),
    ("(-1)**n != 0",),
    ("(1 + 1/n)**n < exp(1)", "n >= 1"),
    ("diff(x*U, x) == U + x*diff(U, x)",),
    ("diff(exp(U), x) == exp(U)*diff(U, x)",),
    ("diff(U**2, x, 2) >= 2*U*diff(diff(U, x), x)",),
    ("diff(abs(U), x)**2 == diff(U, x)**2", "U != 0"),
    ("diff(max(0, x)**2, x) == 2*max(0, x)",),
    ("diff(x*abs(x), x, 2) == 2", "x > 0"),
    ("diff(max(x, y), x) <= 1", "x != y"),
    ("diff(sqrt(x), x) > 0", "x > 0"),
    ("diff(x**y, x) == y*x**(y - 1)", "x > 0"),
    ("x > 0", "diff(x**2 + abs(x), x) > 0"),
]


def formula(random, names, depth, diff=False):
    """Text that needs no brackets around it."""
    if depth <= 0:
        return random.choice(names if random.random() < 0.7 else _NUMBERS)
    u, v = (formula(random, names, depth - random.choice(drop), diff) for drop in ((1,), (1, 2, 3)))
    u, v = random.sample([u, v], 2) if random.random() < 0.3 else (u, v)
    forms = [
        (8, f"({u} {random.choice('++--**/')} {v})"),
        (6, f"({random.choice(_FUNCTIONS)}({u}))"),
        (3, f"({u}**{random.choice(_EXPONENTS)})"),
        (1, f"({u}**{v})"),
        (1.5, f"{random.choice(('min', 'max'))}({u}, {v})"),
        (2 * diff, f"diff({u}, {random.choice(names)}, {random.choice((1, 1, 2))})"),
    ]
    return random.choices([text for _, text in forms], [weight for weight, _ in forms])[0]


def hypotheses(random, names):
    given = []
    for name in names:
        low, high = sorted(random.sample(_ENDS, 2), key=Fraction)
        less = random.choices(("<", "<="), k=2)
        given += random.choice(
            [
                [],
                [f"{low} {less[0]} {name}"],
                [f"0 {less[0]} {name}"],
                [f"{low} {less[0]} {name} {less[1]} {high}"],
                [f"{name} {random.choice(OPS)} {formula(random, names, random.randint(0, 1))}"],
            ]
        )
    if random.random() < 0.15:
        given.append(f"{formula(random, names, 2, diff=True)} {random.choice(OPS)} {random.choice(_ENDS)}")
    return given


def claim(random):
    """A statement, its hypotheses and its integers."""
    statement, *given = random.choices((_fact, _broken_fact, _arbitrary, _near_tight), (3, 4, 2, 2))[0](
        random
    )
    whole = "n" if random.random() < 0.9 else "x"
    return statement, given, [whole] if re.search(rf"\b{whole}\b", " ".join([statement, *given])) else []


def _names(random):
    return random.choice((["x"], ["x"], ["x"], ["x", "y"], ["x", "y"], ["x", "n"]))


def _fact(random):
    names = _names(random)
    u, v = (formula(random, names, random.choice((0, 0, 1, 1, 2))) for _ in "UV")
    lines = [line.replace("U", u).replace("V", v) for line in random.choice(FACTS)]
    return lines + (hypotheses(random, names) if random.random() < 0.3 else [])


def _broken_fact(random):
    statement, *given = _fact(random)
    slip = random.choice("+-") + " " + random.choice(("1e-3", "1e-12", "1e-45", "1e-9*x", "1e-20*x**2"))
    place = random.randrange(len(given) or 1)
    before, chosen, after = given[:place], given[place : place + 1], given[place + 1 :]
    return random.choice(
        [
            [f"{statement} {slip}", *given],
            [re.sub("([<>])=", r"\1", statement), *given],
            [re.sub("[<>=!]=|[<>]", random.choice(OPS), statement, count=1), *given],
            [statement, *before, *after],
            [statement, *before, *(re.sub("([<>]) ", r"\1= ", line) for line in chosen), *after],
            [statement, *before, *(f"{line} {slip}" for line in chosen), *after],
        ]
    )


def _arbitrary(random):
    names = _names(random)
    left, right = (formula(random, names, random.randint(*depths), diff=True) for depths in ((1, 3), (0, 1)))
    return [f"{left} {random.choice(OPS)} {right}", *hypotheses(random, names)]


def _near_tight(random):
    """A term against its own value at an end of a range, exactly or rounded."""
    f, (low, high) = (
        formula(random, ["x"], random.randint(1, 3)),
        sorted(random.sample(_ENDS, 2), key=Fraction),
    )
    bound = re.sub(r"\bx\b", f"({random.choice((low, high))})", f)
    with suppress(oracle.NoValue, oracle.Unsure, OverflowError):
        rounded = float(oracle.interval(oracle.value(parse_term(bound), {})).mid)
        if random.random() < 0.5 and abs(rounded) < 1e100:
            bound = f"{rounded:.{random.choice((2, 6, 15))}g}"
    below, above, less = random.choices(("<", "<="), k=3)
    ends = random.choice((f"{low} {below} x {above} {high}",) * 3 + (f"{low} {below} x", f"x {above} {high}"))
    return [random.choice((f"{f} {less} {bound}", f"{bound} {less} {f}")), ends]


def point(random, names, integers=(), relations=()):
    """A point that is often special, or on or next to a boundary that one of the relations gives."""
    values = {}
    for name in sorted(names):
        spread = Fraction(random.randint(-300, 300), 100) * Fraction(10) ** random.choice(
            (0, 0, 0, -1, -6, 1, 2)
        )
        values[name] = random.choice((random.choice(_SPECIAL), spread, abs(spread), *values.values()))
    for left, op, right in relations:
        for side, other in ((left, right), (right, left)):
            if side.op == "var" and random.random() < (0.9 if op == "==" else 0.25):
                nudge = (
                    0 if op == "==" else random.choice((0, 0, 1, -1)) * Fraction(1, random.choice((7, 10**9)))
                )
                with suppress(oracle.NoValue, oracle.Unsure):
                    values[side.name] = oracle.minus(oracle.value(other, values), Fraction(nudge))
    for name in sorted(set(integers) & set(values)):
        values[name] = Fraction(round(values[name]) if isinstance(values[name], Fraction) else 1)
    return values
