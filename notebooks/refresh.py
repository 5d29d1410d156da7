"""Run the notebooks and store their outputs, and redraw the README's figure.

python notebooks/refresh.py [NOTEBOOK...]
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).resolve().parent
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
_WIDGET = "application/vnd.jupyter.widget-view+json"
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}

# A last cell for the tests and the benchmark. It moves every control to both ends, and times each redraw.
MOVE_THE_SLIDERS = """
import json, time
from numeric.plots.sliders import Explorer

moves = []
for explorer in [shown for shown in Out.values() if isinstance(shown, Explorer)]:
    for name, control in explorer.controls.items():
        first = control.value
        for value in getattr(control, "options", None) or (control.min, control.max):
            if "base" in control.traits():
                value = control.base**value
            if value != control.value:
                before, start = explorer.image.value, time.perf_counter()
                control.value = value
                seconds, changed = time.perf_counter() - start, explorer.image.value != before
                moves.append(dict(name=name, seconds=seconds, changed=changed, error=explorer.message.value))
        control.value = first
print(json.dumps(moves))
"""


def executed(path: Path, *extra_cells: str) -> nbformat.NotebookNode:
    """The notebook after a run in a fresh kernel. A cell that fails raises."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells += map(nbformat.v4.new_code_cell, extra_cells)
    client = NotebookClient(notebook, timeout=300, store_widget_state=False, record_timing=False)
    return client.execute(cwd=FOLDER)


def clean(notebook: nbformat.NotebookNode) -> None:
    """Keep only what a page without a kernel can show, and nothing about the machine that ran it."""
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell in notebook.cells:
        cell.metadata = {}
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                sys.exit(f"A cell gave a warning. Remove its cause:\n{cell.source}\n{output.text}")
            data = output.get("data", {})
            data.pop(_WIDGET, None)
            if len(data) > 1:
                del data["text/plain"]


def main() -> None:
    from numeric.plots.bound import parzen_bound

    for path in map(Path, sys.argv[1:] or NOTEBOOKS):
        notebook = executed(path)
        clean(notebook)
        nbformat.write(notebook, path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
    parzen_bound().savefig(FOLDER.parent / "docs" / "bound.png", dpi=150, metadata={"Software": None})


if __name__ == "__main__":
    main()
