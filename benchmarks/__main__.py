"""Run the named benchmarks, or all of them, and print each ratio to its peer as a Markdown table."""

import pkgutil
import sys
from importlib import import_module

import benchmarks

topics = [m.name for m in pkgutil.iter_modules(benchmarks.__path__) if m.name not in ("__main__", "harness")]
if unknown := set(sys.argv[1:]) - set(topics):
    sys.exit(f"No benchmark is called {', '.join(sorted(unknown))}. Choose from {', '.join(topics)}.")

for topic in sys.argv[1:] or topics:
    print(f"\n## {topic}\n\n| job | ours | peer | peer's time | ratio | target | note |\n|{'---|' * 7}")
    for row in import_module(f"benchmarks.{topic}").run():
        against = ("", "") if row.theirs is None else (f"{row.theirs:.3g} s", f"{row.theirs / row.ours:.3g}×")
        cells = (row.job, f"{row.ours:.3g} s", row.peer, *against, row.target, row.note)
        print(f"| {' | '.join(cells)} |", flush=True)
