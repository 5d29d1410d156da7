"""The checker beside Z3 and SymPy on labelled claims, with 5 s for each. SymPy's alarm needs Unix."""

import signal
import statistics
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from functools import reduce
from pathlib import Path

import sympy
import z3

from benchmarks.harness import Row, best_time, command_time
from proofs_check import Checker, check
from proofs_check.core.claims import Claim
from proofs_check.reading import read_claim
from theory.language.symbolic import to_sympy
from theory.language.tree import Relation, Term

LIMIT = 5
FOLDER = Path(__file__).with_name("claims")
Decider = Callable[[Claim], bool | None]


def with_z3(claim: Claim) -> bool | None:
    """Z3 has no exp or log, so a claim with one is left undecided at no cost."""
    facts = []

    def term(t: Term) -> z3.ArithRef:
        if t.op == "var":
            return z3.ToReal(z3.Int(t.name)) if t.name in claim.integers else z3.Real(t.name)
        if t.op == "num":
            return z3.RealVal(str(t.value))
        if t.op in ("sqrt", "pow"):
            exponent = sympy.S.Half if t.op == "sqrt" else to_sympy(t.args[1])
            if not exponent.is_Rational:
                raise KeyError(t.op)
            base = term(t.args[0])
            if exponent.q > 1:
                root = z3.FreshReal()
                facts.extend([root >= 0, root**exponent.q == base])
                base = root
            return base**exponent.p if exponent > 0 else 1 / base**-exponent.p
        return {
            "add": z3.Sum,
            "mul": z3.Product,
            "sub": lambda a, b: a - b,
            "div": lambda a, b: a / b,
            "neg": lambda a: -a,
            "abs": z3.Abs,
            "min": lambda *args: reduce(lambda a, b: z3.If(a < b, a, b), args),
            "max": lambda *args: reduce(lambda a, b: z3.If(a > b, a, b), args),
        }[t.op](*map(term, t.args))

    def relation(r: Relation) -> z3.BoolRef:
        a, b = term(r.left), term(r.right)
        return {"<": a < b, "<=": a <= b, "==": a == b, "!=": a != b, ">=": a >= b, ">": a > b}[r.op]

    solver = z3.Solver()
    solver.set(timeout=1000 * LIMIT)
    try:
        solver.add(*(relation(r) for chain in claim.given for r in chain))
        solver.add(z3.Not(z3.And(*map(relation, claim.statement))), *facts)
    except KeyError:
        return None
    return {"unsat": True, "sat": False}.get(str(solver.check()))


def with_sympy(claim: Claim) -> bool | None:
    """Simplify under the signs that the hypotheses state, then `ask`, then solve if there is one variable."""
    given = [r for chain in claim.given for r in chain]
    signs = {}
    for left, op, right in given:
        name, bound = (left, right) if op in (">", ">=") else (right, left)
        if op not in ("==", "!=") and name.op == "var" and bound.op == "num":
            signs[name.name] = {"positive" if bound.value > 0 or "=" not in op else "nonnegative": True}
    symbols = {x: sympy.Symbol(x, real=True, **signs.get(x, {})) for x in claim.variables}

    def relation(r: Relation) -> sympy.Basic:
        return sympy.Rel(sympy.simplify(to_sympy(r.left, symbols) - to_sympy(r.right, symbols)), 0, r.op)

    def stop(*_: object) -> None:
        raise KeyboardInterrupt  # SymPy catches ordinary exceptions.

    signal.signal(signal.SIGALRM, stop)
    signal.alarm(LIMIT)
    try:
        statement, hypotheses = sympy.And(*map(relation, claim.statement)), sympy.And(*map(relation, given))
        if (answer := sympy.ask(statement, hypotheses)) is not None or len(symbols) != 1 or claim.integers:
            return answer
        failures = sympy.And(hypotheses, sympy.Not(statement)).as_set()
        return None if failures.has(sympy.ConditionSet) else failures.is_empty
    except (Exception, KeyboardInterrupt):
        return None
    finally:
        signal.alarm(0)


def _timed(decide: Decider, claims: list[Claim]) -> list[tuple[bool | None, float]]:
    found = []
    for claim in claims:
        start = time.perf_counter()
        found.append((decide(claim), time.perf_counter() - start))
    return found


def _score(found: list[tuple[bool | None, float]], truths: list[bool]) -> str:
    right = sum(answer == truth for (answer, _), truth in zip(found, truths, strict=True))
    wrong = sum(answer is not None for answer, _ in found) - right
    return f"{right} of {len(truths)} right, {wrong} wrong"


def run() -> Iterator[Row]:
    with Checker(LIMIT) as checker:

        def ours(claim: Claim) -> bool | None:
            verdict = checker.ask(claim).result.verdict
            if verdict in ("undefined", "vacuous"):
                raise AssertionError(f"{claim} is labelled true or false, but is {verdict}")
            return {"proved": True, "refuted": False}.get(verdict)

        checker.check("0 == 0")
        for path in sorted(FOLDER.glob("*.toml")):
            tables = tomllib.loads(path.read_text(encoding="utf-8"))["claim"]
            claims = [read_claim(t["statement"], t["given"], t.get("integers", ())) for t in tables]
            truths, mine = [table["truth"] for table in tables], _timed(ours, claims)
            median = statistics.median(seconds for _, seconds in mine)
            yield Row(f"{path.stem}: median claim", median, target="0.3 s", note=_score(mine, truths))
            for name, peer in (("Z3", with_z3), ("SymPy", with_sympy)):
                theirs = _timed(peer, claims)
                both = [(a[1], b[1]) for a, b in zip(mine, theirs, strict=True) if a[0] == b[0] is not None]
                ours_total, their_total = map(sum, zip(*both, strict=True))
                job = f"{path.stem}: the {len(both)} claims that both get right"
                yield Row(job, ours_total, name, their_total, "2×", f"{name}: {_score(theirs, truths)}")
    easy = ("log(1+x) <= x", "x > -1")
    yield Row("`check`, one easy claim, with its worker's start", best_time(lambda: check(*easy)))
    yield Row("`parzen check`, the same", command_time("parzen", "check", easy[0], "--given", easy[1]))
    examples = FOLDER.parent.parent / "examples"
    yield Row("`pytest examples`", command_time("pytest", "-q", str(examples)))
    with tempfile.TemporaryDirectory() as empty:
        times = [
            command_time("pytest", empty, *off, repeats=7, status=5) for off in ((), ("-p", "no:parzen"))
        ]
    yield Row("pytest in a project with no claim file", times[0], "without the plugin", times[1], "1×")
