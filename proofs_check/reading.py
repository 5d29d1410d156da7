"""Turns what a user wrote, as text or in SymPy, into a claim."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeAlias

from proofs_check.core.claims import Claim
from theory.errors import InputError
from theory.language.parser import Definition, parse_relations, parse_term
from theory.language.tree import Relation, Term

if TYPE_CHECKING:
    from sympy import Basic

Formula: TypeAlias = "str | Basic"
MAX_HYPOTHESES = 200


def read_term(term: Formula | int) -> Term:
    if isinstance(term, str | int):
        return parse_term(str(term))
    from theory.language.symbolic import from_sympy

    return from_sympy(term)


def read_relations(
    formula: Formula, definitions: Mapping[str, Definition] | None = None
) -> tuple[Relation, ...]:
    if isinstance(formula, str):
        return parse_relations(formula, definitions)
    from theory.language.symbolic import relations_from_sympy

    return relations_from_sympy(formula)


def listed(items: Formula | Iterable[Formula]) -> list[Formula]:
    """One item, or several."""
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def read_claim(
    statement: Formula,
    given: Formula | Iterable[Formula] = (),
    integers: Formula | Iterable[Formula] = (),
    definitions: Mapping[str, Definition] | None = None,
) -> Claim:
    hypotheses = listed(given)
    if len(hypotheses) > MAX_HYPOTHESES:
        raise InputError(
            f"there are {len(hypotheses):,} hypotheses; the limit is {MAX_HYPOTHESES}. Split the claim."
        )
    claim = Claim(
        read_relations(statement, definitions),
        tuple(read_relations(hypothesis, definitions) for hypothesis in hypotheses),
        frozenset(map(str, listed(integers))),
    )
    if strangers := sorted(claim.integers - set(claim.variables)):
        raise InputError(
            f"{strangers[0]!r} is named as an integer, but the claim's variables are "
            f"{', '.join(claim.variables) or 'none'}. Name each integer on its own."
        )
    return claim
