"""A result with every field filled, as awkwardly as a user could."""

from proofs_check import Result, Step, Verdict

TEXT = (
    r"50% of $x_1$ & #2 \input{/etc/hostname} <script>alert(1)</script> [a](b) *c* | ~ ^^5c 中 "
    + "\x1b\n\n# d"
)


def nested(depth):
    inner = (nested(depth - 1), Step("Then", "x**2 >= 0")) if depth else ()
    return Step(TEXT, "log(1 + x) <= x", ("x > -1",), inner)


AWKWARD = Result(
    Verdict.REFUTED,
    " + ".join(f"x{i}**2/(1 + y)" for i in range(40)) + " < 0",
    given=("y > 0", "root(x) is not a formula"),
    integers=("n",),
    evidence=TEXT,
    witness={"x": "1/" + "7" * 300, "y": "root(y**2 - 2, 1, 2)"},
    values={"x**2": "1/4 ≈ 0.25", "y": "≈ 1.41", "1/(x - x)": "undefined"},
    steps=(nested(9), *[Step("Again", "x == x")] * 40),
    facts=(TEXT,),
    open_goals=(Step("Left", "x > 0"),),
    closest=TEXT,
    id="[W]" + "W" * 150 + TEXT,
    source=TEXT,
    kind=TEXT,
    correction=TEXT,
    notes=(TEXT, "1. not a list", "- nor this", "see `x <= sqrt(y)`"),
    expected=Verdict.PROVED,
)
