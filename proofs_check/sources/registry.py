"""Every claim of the sources by its id, and the function that checks them."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import partial
from numbers import Integral
from types import MappingProxyType

from numeric.runs import Progress, run_all
from proofs_check.display.table import Results
from proofs_check.results import Result
from proofs_check.sampling.runs import EXAMPLES, MAX_EXAMPLES, Experiment
from proofs_check.sources import approximation, better_bounds, errata, error_bound, optimum, slides
from proofs_check.sources.argument import Argument, Referee, check_part
from theory.errors import InputError

CLAIMS: Mapping[str, Argument] = MappingProxyType(
    {
        argument.id: argument
        for module in (approximation, error_bound, optimum, errata, better_bounds, slides)
        for argument in module.CLAIMS
    }
)

# With fewer parts and fewer cases than these, starting workers would cost more than it saves.
_MANY_PARTS = 120
_MANY_CASES = 3000


def verify(
    ids: str | Iterable[str] | None = None,
    examples: int | None = None,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Results:
    """Check the claims of the paper and of the slides, and the bounds that improve on the paper's.

    `ids` names the claims to check; the default is all of them. `examples` is the number of generated cases
    for each sampled statement, 100 by default. A long run uses every core, unless `jobs` gives a number of
    processes; the results are the same. `progress(done, total)` is called as the checks finish.
    """
    wanted = CLAIMS if ids is None else [ids] if isinstance(ids, str) else ids
    arguments, count = list(dict.fromkeys(map(_find, wanted))), number_of_examples(examples)
    # A worker has its own copy of the claims, so it is told only where to find a part.
    places = {part: (claim.id, place) for claim in arguments for place, part in enumerate(claim.parts)}
    cases = count * sum(isinstance(part, Experiment) for part in places)
    if jobs is None and len(places) < _MANY_PARTS and cases < _MANY_CASES:
        jobs = 1
    results = run_all(partial(_check_at, examples=count), places.values(), jobs=jobs, progress=progress)
    return Results(map(Referee(count, zip(places, results, strict=True)).check, arguments))


def _check_at(place: tuple[str, int], examples: int) -> Result:
    return check_part(CLAIMS[place[0]].parts[place[1]], examples)


def number_of_examples(examples: int | None) -> int:
    if examples is None:
        return EXAMPLES
    if not isinstance(examples, Integral) or not 1 <= examples <= MAX_EXAMPLES:
        raise InputError(f"examples is {examples!r}. Give a whole number from 1 to {MAX_EXAMPLES:,}.")
    return int(examples)


def _find(name: str) -> Argument:
    key = "-".join(str(name).lower().replace("_", " ").split())
    if key not in CLAIMS:
        similar = get_close_matches(key[:100], CLAIMS)
        remedy = f"Did you mean {' or '.join(similar)}?" if similar else "`parzen verify` lists them all."
        raise InputError(f"there is no claim {name!r}. {remedy}")
    return CLAIMS[key]
