import random

import pytest

from tests.tex import article, complaints, needs_tex
from theory.typeset.prose import Reader, to_latex


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("So ‖B‖∞ ≤ m − 1.", r"So $\| B \|_{\infty} \leq m - 1$."),
        ("The H-norm of f₁₄, at λ#", r"The $H$-norm of $f_{14}$, at $\lambda^{\#}$"),
        ("A row has a mean, and a is finite", "A row has a mean, and $a$ is finite"),
        ("T̂ + √μ_max", r"$\hat{T} + \sqrt{\mu_{\max}}$"),
        ("m = 3,869 in eq. 7", "$m = 3{,}869$ in eq. 7"),
        ("at `sqrt(2)*sqrt(x)`", r"at $\sqrt{2 x}$"),
    ],
)
def test_our_sentences_have_their_mathematics_set(sentence, expected):
    assert to_latex(Reader(guess=True).sentence(sentence)) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("a_b is 5%", r"a\_b is 5\%"),
        ("at `sqrt(2)*sqrt(x)`", r"at $\sqrt{2} \, \sqrt{x}$"),
        ("see `f(x)_1`", r"see \texttt{f(x)\_1}"),
        ("one ` tick", r"one \textasciigrave{} tick"),
    ],
)
def test_a_users_sentences_stay_as_typed(sentence, expected):
    assert to_latex(Reader().sentence(sentence)) == expected


@needs_tex
@pytest.mark.parametrize("guess", [False, True])
def test_any_jumble_compiles(tmp_path, guess):
    source, alphabet = random.Random(0), [*"xa1 λ‖√₁²′*#_^(){}$%&\\`~-,.\u0302é中", " ", "max"]
    sentences = ["".join(source.choices(alphabet, k=12)) for _ in range(1500)]
    body = "\n\n".join(to_latex(Reader(guess).sentence(sentence)) for sentence in sentences)
    assert complaints(article(rf"\raggedright {body}"), tmp_path) == []
