"""Finds the mathematics in a sentence such as "‖f_z − f_ρ‖² is at most S + A", and sets it in LaTeX."""

import re
import unicodedata
from collections.abc import Iterator

from theory.typeset.names import math_character, script

_SUB = "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙₚ"
_SUPER = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱʲᵈⁿ"
_SIGNS = "=<>+−±≤≥≠≈→·×⊗∈"
_FUNCTIONS = ("ln", "exp", "max", "min", "sup", "inf", "cos", "sin")
_COMMANDS = {
    "‖": r"\|",
    "−": "-",
    "·": r"\cdot",
    "×": r"\times",
    "±": r"\pm",
    "→": r"\to",
    "Σ": r"\sum",
    "∫": r"\int",
    "…": r"\ldots",
    **{character: character for character in "=<>+-/()[]|,.;:!"},
    **{name: f"\\{name}" for name in _FUNCTIONS},
}
_POWER_OF_TEN = r"\b1e(-?\d+)"
_MARKS = {"*": "*", "#": r"\#", "′": r"\prime", "″": r"\prime\prime"}

# A word, without the punctuation or the "-norm" that follows it.
_WORD = re.compile(r"(\S+?)((?:-[A-Za-z]{2,}\S*|'s)?[.,;:?]*(?:\s+|$))")
_CERTAIN = re.compile(
    rf"[{_SUB}{_SUPER}{_SIGNS}Α-ω‖∫√∞′″⟨⟩ℝĉŵ\u0302_^|]|\w\*|^\(?[B-HJ-Zb-z]\)?$|\b[A-Za-z][(/]|/\(?[A-Za-z]\b"
)
_OPERAND = re.compile(rf"[(\[]?([\d.,/]+[A-Za-z]?|[A-Za-z]|[a-z][A-Z]|{'|'.join(_FUNCTIONS)})[)\]]?|\d\(\w")
_TOKEN = re.compile(
    rf"""(?P<sub>[{_SUB}]+ | _(?:max|min|HS|\w|∞) | (?<=‖)∞)
       | (?P<super>[{_SUPER}]+ | \^(?:\([^()]*\)|\w) | [*\#′″])
       | (?P<root>√(?:\((?:[^()]|\([^()]*\))*\)|\w(?:_max|[*\#])?))
       | (?P<hat>\w\u0302)
       | (?P<number>\d{{1,3}}(?:,\d{{3}})+)
       | (?P<word>{"|".join(_FUNCTIONS)}|[a-z]{{3,}})
       | (?P<other>\S)""",
    re.VERBOSE,
)


def runs(sentence: str) -> Iterator[tuple[str, bool]]:
    """`sentence` in parts, each with whether it is mathematics."""
    yield sentence[: len(sentence) - len(sentence.lstrip())], False
    words = _WORD.findall(sentence)
    marked = [_is_mathematics(words, at) for at in range(len(words))]
    run = ""
    for at, (word, after) in enumerate(words):
        if not marked[at]:
            yield word + after, False
        elif after.isspace() and marked[at + 1 : at + 2] == [True]:
            run += word + after
        else:
            yield run + word, True
            yield after, False
            run = ""


def _is_mathematics(words: list[tuple[str, str]], at: int) -> bool:
    word, after = words[at]
    if "“" in word:
        return False
    if _CERTAIN.search(word) or re.fullmatch(_POWER_OF_TEN, word):
        return True
    before, gap = words[at - 1] if at else (" ", ". ")
    following = words[at + 1][0] if at + 1 < len(words) else " "
    beside_a_sign = (gap.isspace() and before[-1] in _SIGNS) or (after.isspace() and following in _SIGNS)
    if word in ("a", "A"):
        # The article starts a sentence or a noun phrase; the letter does not.
        is_subject = following in ("is", "at", "near", "rises", "falls") or not after.isspace()
        return beside_a_sign or is_subject or (word == "A" and gap.strip() not in (".", ":"))
    return beside_a_sign and bool(_OPERAND.fullmatch(word))


def mathematics(text: str) -> str:
    r"""Unicode mathematics as LaTeX.

    >>> print(mathematics("‖ĉ‖∞² ≤ √λ#"))
    \| \hat{c} \|_{\infty}^2 \leq \sqrt{\lambda^{\#}}
    """
    tex, scripts = "", ""
    text = re.sub("[ĉŵ]", lambda letter: unicodedata.normalize("NFD", letter[0]), text)
    text = re.sub(_POWER_OF_TEN, r"10^(\1)", text)
    for match in _TOKEN.finditer(text):
        kind, token = match.lastgroup, match[0]
        if kind in ("sub", "super"):
            sign = "_" if kind == "sub" else "^"
            body = _MARKS.get(token) or mathematics(_unwrapped(unicodedata.normalize("NFKC", token)))
            # TeX refuses a second superscript on one letter.
            tex += "{}" * (sign in scripts) + script(sign, body)
            scripts = sign if sign in scripts else scripts + sign
            continue
        scripts = ""
        if kind == "root":
            piece = rf"\sqrt{{{mathematics(_unwrapped(token))}}}"
        elif kind == "hat":
            piece = rf"\hat{{{math_character(token[0])}}}"
        elif kind == "number":
            piece = token.replace(",", "{,}")
        else:
            piece = _COMMANDS.get(token) or (
                rf"\mathit{{{token}}}" if kind == "word" else math_character(token)
            )
        tex += piece if tex[-1:] in "0123456789." and piece[0] in "0123456789." else f" {piece}"
    return tex.strip()


def _unwrapped(token: str) -> str:
    """What a script or a root applies to."""
    body = token.lstrip("_^√")
    return body[1:-1] if body.startswith("(") else body
