"""The formulas of `theory` as text in brackets, ready to be placed in a statement."""

import re

from sympy import Expr

from theory.bound import better, calculus, terms
from theory.language.parser import parse_relations, parse_term
from theory.language.text import formula, show, show_chain


def text(expression: Expr, **letters: Expr | int) -> str:
    """`expression` in the formula language, with the given letters replaced."""
    return f"({formula(expression.subs(letters, simultaneous=True) if letters else expression)})"


def tidy(source: str) -> str:
    """A formula or a relation without its needless brackets."""
    if not re.search("[<=>]", source):
        return show(parse_term(source))
    return show_chain(parse_relations(source))


def tidy_prose(prose: str) -> str:
    """`prose` with each formula between backticks tidied. A definition keeps its single "="."""
    return re.sub(r"`(\w+ = )?([^`]*)`", lambda found: f"`{found[1] or ''}{tidy(found[2])}`", prose)


t, d, g, barrier = text(terms.t), text(terms.d), text(terms.g), text(terms.barrier)
L, r, epsilon, eq_10 = text(terms.L), text(terms.r), text(terms.epsilon), text(terms.v_equation)
D, S, A = text(terms.D), text(terms.S), text(terms.A)
lemma_2_bound, eq_18_bound = text(terms.lemma_2_bound), text(terms.eq_18_bound)
norm_bound, crude_drift, drift = text(terms.norm_bound), text(terms.crude_drift), text(terms.drift)
residual_peak = text(terms.residual_peak)
lambda_floor = text(calculus.lambda_floor)
rls_bound = f"({S} + {A})"
parzen_bound = f"(2*({D} + {S} + {A}))"
rls_tight, gap_spectral = text(better.rls_tight), text(better.gap_spectral)
