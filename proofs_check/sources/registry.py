"""Every claim of the sources by its id, and the function that checks them."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from numbers import Integral
from types import MappingProxyType

from proofs_check.display.table import Results
from proofs_check.sampling.runs import MAX_EXAMPLES
from proofs_check.sources import approximation, better_bounds, errata, error_bound, optimum, slides
from proofs_check.sources.argument import Argument, Referee
from theory.errors import InputError

CLAIMS: Mapping[str, Argument] = MappingProxyType(
    {
        argument.id: argument
        for module in (approximation, error_bound, optimum, errata, better_bounds, slides)
        for argument in module.CLAIMS
    }
)


def verify(
    ids: str | Iterable[str] | None = None,
    examples: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Results:
    """Check the claims of the paper and of the slides, and the bounds that improve on the paper's.

    `ids` names the claims to check; the default is all of them. `examples` is the number of generated cases
    for each sampled statement, 100 by default. `progress(done, total)` is called after each claim.
    """
    wanted = CLAIMS if ids is None else [ids] if isinstance(ids, str) else ids
    arguments = list(dict.fromkeys(_find(name) for name in wanted))
    referee, results = referee_for(examples), []
    for argument in arguments:
        results.append(referee.check(argument))
        if progress:
            progress(len(results), len(arguments))
    return Results(results)


def referee_for(examples: int | None) -> Referee:
    if examples is None:
        return Referee()
    if not isinstance(examples, Integral) or not 1 <= examples <= MAX_EXAMPLES:
        raise InputError(f"examples is {examples!r}. Give a whole number from 1 to {MAX_EXAMPLES:,}.")
    return Referee(int(examples))


def _find(name: str) -> Argument:
    key = "-".join(str(name).lower().replace("_", " ").split())
    if key not in CLAIMS:
        similar = get_close_matches(key[:100], CLAIMS)
        remedy = f"Did you mean {' or '.join(similar)}?" if similar else "`parzen verify` lists them all."
        raise InputError(f"there is no claim {name!r}. {remedy}")
    return CLAIMS[key]
