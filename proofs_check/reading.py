"""Turns what a user wrote, as text or in SymPy, into a claim."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from proofs_check.core.claims import Claim
from theory.errors import InputError
from theory.language.parser import Definition, parse_definition, parse_relations, parse_term
from theory.language.text import show_chain
from theory.language.tree import Relation, Term

if TYPE_CHECKING:
    from sympy import Basic

Formula: TypeAlias = "str | Basic"
MAX_HYPOTHESES = 200
MAX_DEFINITIONS = 1_000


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


def listed(items: Formula | Iterable[Formula] | None) -> list[Formula]:
    """One item, several or none."""
    if items is None:
        return []
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def read_claim(
    statement: Formula,
    given: Formula | Iterable[Formula] = (),
    integers: Formula | Iterable[Formula] = (),
    definitions: Mapping[str, Definition] | None = None,
) -> Claim:
    claim = Claim(read_relations(statement, definitions), read_hypotheses(given, definitions))
    return with_integers(claim, integers)


def read_hypotheses(
    given: Formula | Iterable[Formula], definitions: Mapping[str, Definition] | None
) -> tuple[tuple[Relation, ...], ...]:
    hypotheses = listed(given)
    if len(hypotheses) > MAX_HYPOTHESES:
        raise InputError(
            f"there are {len(hypotheses):,} hypotheses; the limit is {MAX_HYPOTHESES}. Split the claim."
        )
    return tuple(read_relations(hypothesis, definitions) for hypothesis in hypotheses)


def with_integers(claim: Claim, integers: Formula | Iterable[Formula]) -> Claim:
    claim = replace(claim, integers=frozenset(map(str, listed(integers))))
    if strangers := sorted(claim.integers - set(claim.variables)):
        raise InputError(
            f"{strangers[0]!r} is named as an integer, but the claim's variables are "
            f"{', '.join(claim.variables) or 'none'}. Name each integer on its own."
        )
    return claim


def read_definitions(
    texts: Sequence[str], known: Mapping[str, Definition] | None = None
) -> dict[str, Definition]:
    """Terms such as "KL(p, q) = ...". Each may use the ones before it."""
    if len(texts) > MAX_DEFINITIONS:
        raise InputError(
            f"there are {len(texts):,} definitions; the limit is {MAX_DEFINITIONS:,}. Use fewer."
        )
    definitions = dict(known or {})
    for text in texts:
        name, definition = parse_definition(text, definitions)
        if early := [
            other
            for other, (parameters, body) in definitions.items()
            if name in body.variables - {*parameters}
        ]:
            raise InputError(
                f"{early[0]} uses {name} as a variable, before it is defined. Reorder or rename."
            )
        definitions[name] = definition
    return definitions


def with_assumptions(
    formulas: Iterable[Formula], given: list[Formula], integers: list[Formula]
) -> tuple[list[Formula], list[Formula]]:
    """`given` and `integers`, with what SymPy symbols were declared to be, since SymPy relied on that."""
    symbolic = [item for item in (*formulas, *given) if hasattr(item, "free_symbols")]
    if not symbolic:
        return given, integers
    from theory.language.symbolic import assumptions

    signs, whole = assumptions(symbolic)
    return [*given, *signs], [*integers, *whole]


def echo(claim: Claim) -> dict[str, Any]:
    """The claim as it was read, as fields of a `Result`."""
    return {
        "statement": show_chain(claim.statement),
        "given": tuple(map(show_chain, claim.given)),
        "integers": tuple(sorted(claim.integers)),
    }
