"""Compile LaTeX the way a user would."""

import shutil
import subprocess

import pytest

needs_tex = pytest.mark.skipif(shutil.which("pdflatex") is None, reason="pdflatex is not installed")


def complaints(source, folder):
    """The errors, overfull lines and missing characters in pdflatex's log."""
    (folder / "main.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=batchmode", "-no-shell-escape", "-draftmode", "main.tex"]
    subprocess.run(command, cwd=folder, capture_output=True, timeout=120)
    log = (folder / "main.log").read_text(encoding="latin-1").splitlines()
    return [line for line in log if line.startswith(("!", "Overfull", "Missing character"))]


def article(body, packages="lmodern,amsmath,amssymb"):
    """`body` in a plain article, as when it is pasted into someone's paper."""
    preamble = rf"\documentclass{{article}}\usepackage{{{packages}}}"
    return "\n".join([preamble, r"\begin{document}", body, r"\end{document}"])
