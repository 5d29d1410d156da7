"""Names of variables as mathematical symbols."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType

from theory.typeset.escape import escape

PAPER: Mapping[str, str] = MappingProxyType(
    {
        "a": r"\|L_k^{-1/4} f_\rho\|^2",
        "b": r"\|B\|",
        "v": r"v^*(m,\delta)",
        "v_star": r"v^*(m,\delta)",
        "norm_f": r"\|f_\rho\|",
        "scale": "s",
        "bias": r"\|(s L_k - I) f_\rho\|",
        "coefficient_error": r"\|c - \hat{c}\|",
        "gap": r"\|f_p - f_{\lambda,z}\|^2",
        "rls_error": r"\|f_{\lambda,z} - f_\rho\|^2",
        "parzen_error": r"\|f_p - f_\rho\|^2",
        "zero_error": r"\|f_\rho\|^2",
        **{
            term + order: rf"{term}{primes}(\lambda)"
            for term in "DSA"
            for order, primes in (("", ""), ("1", "'"), ("2", "''"))
        },
    }
)
"""The paper's notation, for the names that do not already spell it."""

_LOWER = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon "
    "phi chi psi omega varepsilon vartheta varphi ell"
)
_UPPER = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
_LETTERS = {name: f"\\{name}" for name in f"{_LOWER} {_UPPER}".split()} | {
    "lam": r"\lambda",
    "eps": r"\varepsilon",
}
_LONGEST = 16  # a longer name is spelt out, in parts between which a line can break
_ACCENTS = ("hat", "bar", "tilde")
_MARKS = {"star": "^*", "sharp": r"^{\#}", "prime": "'"}
_PARTS = re.compile(r"([^\W\d_]+?)([0-9]*|[₀-₉]+)((?:_[^\W_]+)*)")
_MATH_COMMAND = re.compile(r"\{\\ensuremath\{(\\[A-Za-z]+)\}\}")


def symbols(names: Iterable[str], notation: Mapping[str, str]) -> dict[str, str]:
    """LaTeX for each name. Two names that would look alike, as x1 and x_1 do, are spelt out instead."""
    chosen = {name: notation.get(name) or symbol(name) for name in names}
    uses = Counter(chosen.values())
    return {
        name: tex if uses[tex] == 1 or name in notation or len(name) == 1 else _spelt(name)
        for name, tex in chosen.items()
    }


@lru_cache(maxsize=4096)
def symbol(name: str) -> str:
    r"""A name with its Greek, subscripts and marks set as such.

    >>> print(symbol("lambda_sharp"), symbol("x1"), symbol("mu_hat_max"))
    \lambda^{\#} x_1 \hat{\mu}_{\mathrm{max}}
    """
    if len(name) > _LONGEST or not (match := _PARTS.fullmatch(name)):
        return _spelt(name)
    stem, digits, rest = match.groups()
    suffixes = [unicodedata.normalize("NFKC", digits), *rest.split("_")]
    tex, mark, indices = _word(stem, r"\mathit"), "", []
    for suffix in filter(None, suffixes):
        if suffix in _ACCENTS:
            tex = f"\\{suffix}{{{tex}}}"
        elif suffix in _MARKS and not mark:
            mark = _MARKS[suffix]
        else:
            indices.append(_word(suffix, r"\mathrm"))
    return tex + (script("_", ",".join(indices)) if indices else "") + mark


def script(sign: str, tex: str) -> str:
    """A subscript or superscript, in braces unless it is one character."""
    return sign + tex if len(tex) == 1 else f"{sign}{{{tex}}}"


def math_character(character: str) -> str:
    """One character, for use inside a formula."""
    if character.isascii() and character.isalnum():
        return character
    escaped = escape(character)
    return match[1] if (match := _MATH_COMMAND.fullmatch(escaped)) else rf"\text{{{escaped}}}"


def _word(word: str, font: str) -> str:
    if word in _LETTERS:
        return _LETTERS[word]
    if len(word) == 1:
        return math_character(word)
    if word.isascii():
        return word if word.isdigit() else f"{font}{{{word}}}"
    return f"{font}{{{' '.join(map(math_character, word))}}}"


def _spelt(name: str) -> str:
    letters = [r"\_" if character == "_" else math_character(character) for character in name]
    parts = [letters[at : at + _LONGEST] for at in range(0, len(letters), _LONGEST)]
    return "".join(rf"\mathit{{{('' if name.isascii() else ' ').join(part)}}}" for part in parts)
