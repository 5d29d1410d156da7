"""The search for a proof: close the goal, else tidy it, else try the likeliest plans first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from proofs_check.core import work
from proofs_check.core.goals import Goal, Rejected
from proofs_check.core.replay import Proof, subgoals
from proofs_check.core.rules import Factor, Rule
from proofs_check.search import closing, reshaping, slopes, splitting, tidying
from proofs_check.search.plans import Offer, Plan
from proofs_check.search.samples import plausible, samples

_TIDYING = (tidying.pin, tidying.tighten, tidying.unfold, tidying.clean, tidying.simplify, tidying.forget)
_MAX_NESTING = 60


class Prover:
    """Remembers its successes and failures, so that it can be asked again with more `reach`.

    Taking the plan of rank r at a goal uses 1 + 2r of the reach, so likely plans go deep and others stay shallow.
    """

    def __init__(self) -> None:
        self.proofs: dict[Goal, Proof] = {}
        self.failures: dict[Goal, int] = {}
        self.trail: list[Goal] = []
        self.suggested: dict[Goal, list[Plan]] = {}
        """Plans to try before any other."""
        self.stuck: dict[Goal, Goal] = {}
        """For a goal that failed, the goal at which its likeliest plan stopped."""

    def prove(self, goal: Goal, reach: int = 3) -> Proof | None:
        if goal in self.proofs:
            return self.proofs[goal]
        if self.failures.get(goal, -1) >= reach or goal in self.trail or len(self.trail) > _MAX_NESTING:
            return None
        self.trail.append(goal)
        try:
            proof = self._search(goal, reach)
        finally:
            self.trail.pop()
        if proof:
            self.proofs[goal] = proof
        else:
            self.failures[goal] = reach
        return proof

    def left_over(self, goal: Goal) -> Goal:
        seen = {goal}
        while (following := self.stuck.get(goal, goal)) not in seen and following not in self.proofs:
            seen.add(goal := following)
        return goal

    def _search(self, goal: Goal, reach: int) -> Proof | None:
        if proof := self._first(goal, (*closing.quick(goal), *self.suggested.get(goal, ())), reach):
            return proof
        if not plausible(goal):
            return None
        for plan in _plans(goal, _TIDYING):
            # Tidying loses nothing, so once its side goals are proved there is no going back.
            sides = [side for _, _, left in self._steps(goal, plan) for side in left[:-1]]
            if self._screened(goal, plan) and all(self.prove(side, min(reach, 3)) for side in sides):
                # The normal form splits exp and log up, and their bounds may need them whole.
                whole = closing.slow(goal, reach) if isinstance(plan[0], Factor) else ()
                return self._follow(goal, plan, reach) or self._first(goal, whole, reach)
        if proof := self._first(goal, closing.slow(goal, reach), reach):
            return proof
        cost = 1
        for plan in _choices(goal) if reach else ():
            if self._screened(goal, plan):
                if proof := self._follow(goal, plan, reach - cost):
                    return proof
                if (cost := cost + 2) > reach:
                    break
        return None

    def _first(self, goal: Goal, plans: Iterable[Plan], reach: int) -> Proof | None:
        with suppress(Rejected):
            return next(filter(None, (self._follow(goal, plan, reach) for plan in plans)), None)
        return None

    def _steps(self, goal: Goal, plan: Plan) -> list[tuple[Goal, Rule, Sequence[Goal]]]:
        """Each rule of a plan with its goal and subgoals, or nothing if the core rejects one."""
        steps = []
        for rule in plan:
            if (left := _applied(rule, goal)) is None:
                return []
            steps.append((goal, rule, left))
            goal = left[-1] if left else goal
        return steps

    def _screened(self, goal: Goal, plan: Plan) -> bool:
        steps = self._steps(goal, plan)
        opened = [g for _, _, left in reversed(steps) for g in reversed(left)]
        return bool(steps) and all(self._first(g, closing.quick(g), 0) or plausible(g) for g in opened)

    def _follow(self, goal: Goal, plan: Plan, reach: int) -> Proof | None:
        steps = self._steps(goal, plan)
        handed_on = {at for at, _, _ in steps[1:]}
        for subgoal in (g for _, _, left in steps for g in left if g not in handed_on):
            if not self.prove(subgoal, reach):
                if plausible(subgoal):
                    self.stuck.setdefault(goal, subgoal)
                return None
        for at, rule, left in reversed(steps):
            self.proofs.setdefault(at, Proof(at, rule, tuple(self.proofs[g] for g in left)))
        return self.proofs.get(goal)


@work.remembered
def _applied(rule: Rule, goal: Goal) -> Sequence[Goal] | None:
    with suppress(Rejected):
        return subgoals(rule, goal)
    return None


@work.remembered
def _all(tactic: Callable[[Goal], Iterator[Plan]], goal: Goal) -> list[Plan]:
    with suppress(Rejected):
        return list(tactic(goal))
    return []


def _plans(goal: Goal, tactics: Sequence[Callable[[Goal], Iterator[Plan]]]) -> Iterator[Plan]:
    return (plan for tactic in tactics for plan in _all(tactic, goal))


def _choices(goal: Goal) -> Iterator[Plan]:
    if not samples(goal):
        yield from _plans(goal, [splitting.contradictions])
        return
    yield from _plans(goal, [splitting.integers, splitting.summands, reshaping.substitutions])
    yield from _ranked(goal)
    yield from _plans(goal, [splitting.others])


@work.remembered
def _ranked(goal: Goal) -> list[Plan]:
    offers: list[Offer] = []
    for tactic in (reshaping.comparisons, slopes.offers):
        with suppress(Rejected):
            offers.extend(tactic(goal))
    return list(dict.fromkeys(offer.plan for offer in sorted(offers, key=lambda offer: offer.cost)))
