"""The search for a proof: close the goal, else tidy it, else try the likeliest plans first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from proofs_check.core import work
from proofs_check.core.goals import Goal, Rejected
from proofs_check.core.replay import Proof, subgoals
from proofs_check.core.rules import Cases, Factor, IntegerCases, Rule
from proofs_check.search import bounding, closing, reshaping, slopes, splitting, tidying
from proofs_check.search.plans import Offer, Plan
from proofs_check.search.samples import plausible, samples

_TIDYING = (tidying.pin, tidying.tighten, tidying.unfold, tidying.clean, tidying.simplify, tidying.forget)
_MAX_NESTING = 60
_CLOSING = -1


class Prover:
    """Remembers its successes and failures, so that it can be asked again with more `reach`.

    Taking the plan of rank r at a goal uses 1 + 2r of the reach, so only likely plans go deep.
    """

    def __init__(self) -> None:
        self.proofs: dict[Goal, Proof] = {}
        self.failures: dict[Goal, int] = {}
        self.trail: list[Goal] = []
        self.suggested: dict[Goal, list[Plan]] = {}
        """Plans to try before any other."""
        self.continuations: dict[Goal, Callable[[Goal], Iterable[Offer]]] = {}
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
        if proof := self._first(goal, closing.quick(goal), 0) or self._first(
            goal, self.suggested.get(goal, ()), reach
        ):
            return proof
        if not plausible(goal):
            return None
        if reach and goal in self.continuations and samples(goal) and (proof := self._continued(goal, reach)):
            return proof
        for plan in _all(tidying.shed, goal):
            if proof := self._follow(goal, plan, reach):
                return proof
            reach = max(reach - 6, 0)
        for plan in _plans(goal, _TIDYING):
            # Tidying loses nothing, so once its side goals are proved there is no going back.
            main = 2 if isinstance(plan[0], Cases | IntegerCases) else 1
            sides = [side for _, _, left in self._steps(goal, plan) for side in left[:-main]]
            if self._screened(goal, plan) and all(self.prove(side, min(reach, 3)) for side in sides):
                # The normal form splits exp and log up, and their bounds may need them whole.
                whole = closing.slow(goal, reach) if isinstance(plan[0], Factor) else ()
                return self._follow(goal, plan, reach) or self._first(goal, whole, reach)
        cost = 1
        for offer in _choices(goal, reach):
            if offer.cost == _CLOSING:
                proof = self._follow(goal, offer.plan, reach)
            elif cost <= reach and self._screened(goal, offer.plan):
                proof, cost = self._take(goal, offer, reach - cost), cost + 2
            if proof or (cost > reach and offer.cost > _CLOSING):
                break
        return proof

    def _take(self, goal: Goal, offer: Offer, reach: int) -> Proof | None:
        left = self._steps(goal, offer.plan)[-1][2]
        if offer.then:
            for case in left[-2:]:
                self.continuations.setdefault(case, offer.then)
        for term, plan in offer.hints:
            self.suggested |= {subgoal: [plan] for subgoal in left if subgoal.claim.left == term}
        return self._follow(goal, offer.plan, reach)

    def _continued(self, goal: Goal, reach: int) -> Proof | None:
        """A case of a split goes on as the split intended, which saves weighing every other plan."""
        with suppress(Rejected):
            for offer in sorted(self.continuations[goal](goal), key=lambda offer: offer.cost)[:2]:
                if self._screened(goal, offer.plan):
                    return self._take(goal, offer, reach - 1) if not offer.then or reach > 1 else None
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


def _choices(goal: Goal, reach: int) -> Iterator[Offer]:
    """A sure simplification, then ways to close the goal, then the rest. Each is worked out when needed."""
    compared = _ranked(goal, reshaping.comparisons) if reach and samples(goal) else []
    sure = [o for o in compared if o.cost < _CLOSING]
    yield from sure[:1]
    with suppress(Rejected):
        yield from (Offer(_CLOSING, plan) for plan in closing.slow(goal, reach))
    if not reach:
        return
    if not samples(goal):
        yield from (Offer(0, plan) for plan in _plans(goal, [splitting.contradictions]))
        return
    yield from (
        Offer(0, plan)
        for plan in _plans(goal, [splitting.integers, splitting.summands, reshaping.substitutions])
    )
    rest = [o for o in compared if o not in sure[:1]]
    rest += _ranked(goal, slopes.offers) + _ranked(goal, bounding.offers)
    yield from (offer._replace(cost=0) for offer in sorted(rest, key=lambda offer: offer.cost))
    yield from (Offer(0, plan) for plan in _plans(goal, [splitting.others]))


@work.remembered
def _ranked(goal: Goal, tactic: Callable[[Goal], Iterator[Offer]]) -> list[Offer]:
    found: dict[Plan, Offer] = {}
    with suppress(Rejected):
        for offer in sorted(tactic(goal), key=lambda offer: offer.cost):
            found.setdefault(offer.plan, offer)
    return list(found.values())
