"""LaTeX beside `sympy.latex`; the commands; the sliders; and the notebooks."""

import json
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import sympy
from sympy.core.cache import clear_cache

import theory
from benchmarks.harness import Row, best_time, command_time
from notebooks.refresh import MOVE_THE_SLIDERS, NOTEBOOKS, executed
from theory.language.text import formula

_EXAMPLE = Path(__file__).parent.parent / "examples" / "hoeffding.claims.toml"
_TEXT = "sqrt(log(2/delta)/(2*n))"


def run() -> Iterator[Row]:
    x, y, z = sympy.symbols("x y z")
    papers = [entry.expression for entry in theory.CATALOGUE.values()]
    yield _printing("LaTeX: the paper's formulas", papers)
    yield _printing("LaTeX: a fifth derivative", [(sympy.log(1 + x * y) / sympy.sqrt(x + z)).diff(x, 5)])
    yield _printing("LaTeX: a polynomial of 1,771 terms", [sympy.expand((x - y + 2 * z + 1) ** 20)])

    texts = [formula(part) for part in (theory.parzen_bound, theory.D2, theory.rls_tight)]
    ours = best_time(lambda: [theory.latex(text) for text in texts])
    letters = {str(letter): letter for letter in theory.parzen_bound.free_symbols}
    theirs = best_time(lambda: (clear_cache(), [sympy.latex(sympy.sympify(t, letters)) for t in texts]))
    yield Row("LaTeX: three formulas from text", ours, "sympify, sympy.latex", theirs, "2×")

    script = f"import sympy; print(sympy.latex(sympy.sympify({_TEXT!r})))"
    ours, theirs = command_time("parzen", "latex", _TEXT), command_time("python", "-c", script)
    yield Row("parzen latex FORMULA", ours, "a SymPy script", theirs, "2×")
    yield Row("parzen latex --standalone", command_time("parzen", "latex", "--standalone"))
    with tempfile.TemporaryDirectory() as folder:
        report = str(Path(folder, "report.tex"))
        yield Row("parzen report FILE.toml", command_time("parzen", "report", str(_EXAMPLE), "-o", report))
        yield Row("parzen report", command_time("parzen", "report", "-o", report, repeats=1))

    for path in NOTEBOOKS:
        yield from _notebook(path)


def _printing(job: str, expressions: Sequence[sympy.Basic]) -> Row:
    # The two print differently on purpose. They must at least show the same letters.
    for expression in expressions:
        for letter in expression.free_symbols & set(sympy.symbols("x y z m M")):
            assert letter.name in theory.latex(expression) and letter.name in sympy.latex(expression)
    ours = best_time(lambda: [theory.latex(expression) for expression in expressions])
    theirs = best_time(lambda: [sympy.latex(expression) for expression in expressions])
    return Row(job, ours, "sympy.latex", theirs, "2×", "ours also breaks lines")


def _notebook(path: Path) -> Iterator[Row]:
    start = time.perf_counter()
    timed = f"import time; start = time.perf_counter()\n{MOVE_THE_SLIDERS}print(time.perf_counter() - start)"
    printed = "".join(output.text for output in executed(path, timed).cells[-1].outputs)
    moves, moving = map(json.loads, printed.splitlines())
    yield Row(f"notebook {path.stem}", time.perf_counter() - start - moving, target="30 s")
    if seconds := [move["seconds"] for move in moves]:
        note = f"the median of {len(seconds)} moves; the slowest took {max(seconds) * 1000:.0f} ms"
        yield Row("  a slider's redraw", statistics.median(seconds), target="0.2 s", note=note)
