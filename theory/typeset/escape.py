"""Any text as LaTeX that prints it, and does nothing else."""

import unicodedata
from functools import cache

# These would form ligatures, depend on the font encoding, or be read as options of a table's `\\`.
_ASCII = {
    **{character: f"{{{character}}}" for character in "[]*"},
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"{\ttfamily\char34}",
}
# pylatexenc knows more than pdflatex can set with amsmath and amssymb alone.
_BLOCKS = (range(0x20, 0x180), range(0x391, 0x3F6), range(0x2000, 0x3000))
_NEED_OTHER_PACKAGES = "ŉϒℋℐℒℛℬℰℱℳ⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞↜↝⇅⇵∟∯∰∱∻∾≆≋≌≙≛≸≹⊧⊨⊫⊶⊷⊹⊾⋘⋙⋨⋰⌆⌕♩♭♮♯⨏⨖"
_NEED_T1 = "«»ÐÞðþĄąĐđĘęĮįŊŋŲų‚„‹›"


def escape(text: str) -> str:
    r"""`text` for use in a paragraph, heading or table cell, under pdflatex with amsmath and amssymb.

    Line breaks become spaces. A character that the standard fonts lack is named, as in [U+4E2D].

    >>> print(escape("50% of x_1"))
    50\% of x\_1
    """
    escaped = "".join(map(_character, unicodedata.normalize("NFC", text)))
    return escaped.replace("--", "-{}-").replace("--", "-{}-").replace(",,", ",{},")


@cache
def _character(character: str) -> str:
    if character.isspace():
        return " "
    if character in _ASCII:
        return _ASCII[character]
    if character.isascii() and (character.isalnum() or character in "-.,:;()"):
        return character
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    code = ord(character)
    command = get_builtin_uni2latex_dict().get(code)
    if command and character not in _NEED_OTHER_PACKAGES and any(code in block for block in _BLOCKS):
        return rf"{{\fontencoding{{T1}}\selectfont{command}}}" if character in _NEED_T1 else f"{{{command}}}"
    if character.isascii() and character.isprintable():
        return character
    if (plain := unicodedata.normalize("NFKD", character)) != character:
        script = {"<sub>": r"\textsubscript", "<super>": r"\textsuperscript"}
        tag = unicodedata.decomposition(character).partition(" ")[0]
        letters = "".join(_character(part) for part in plain if not unicodedata.combining(part))
        return f"{script.get(tag, '')}{{{letters}}}"
    return f"{{[}}U+{code:04X}{{]}}"
