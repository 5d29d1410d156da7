"""What one cell means: nothing, a number, or a word."""

import re
import unicodedata

MISSING = frozenset({"", "?", "na", "n/a", "#n/a", "<na>", "nan", "null"})
OTHER_MARK = {".": ",", ",": "."}

_NUMBER = {
    decimal: re.compile(
        rf"[+-]?(?=[{decimal}]?\d)(?:[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|\d*)"
        rf"(?:[{decimal}]\d*)?(?:[eE][+-]?\d+)?"
    )
    for decimal, other in OTHER_MARK.items()
}
_ACCOUNTANTS_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
_WITHOUT_GROUPS = {
    decimal: str.maketrans(decimal, ".", f"{other} '’") for decimal, other in OTHER_MARK.items()
}


def key(text: str) -> str:
    """What is left of `text` without its case, spacing and invisible characters."""
    folded = "".join(unicodedata.normalize("NFKC", text).casefold().split())
    return folded if folded.isprintable() else "".join(filter(str.isprintable, folded))


def name_key(name: str) -> str:
    """Programs write the spaces in a column's name as underscores."""
    return key(name).replace("_", "")


def is_missing(cell: str) -> bool:
    return key(cell) in MISSING


def number(cell: str, decimal: str) -> float | None:
    """The value of `cell` if `decimal` is the decimal mark and the other mark groups thousands."""
    if not cell.isascii():
        # NFKC would read 10² as 102.
        if any(character.isdigit() and not character.isdecimal() for character in cell):
            return None
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    if cell.endswith((")", "-")) and (negative := _ACCOUNTANTS_NEGATIVE.fullmatch(cell)):
        cell = f"-{negative[1] or negative[2]}"
    return float(cell.translate(_WITHOUT_GROUPS[decimal])) if _NUMBER[decimal].fullmatch(cell) else None


def is_number(cell: str) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def is_word(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def quoted(cell: str) -> str:
    """`cell` as a message shows it: short, and with its control characters spelt out."""
    return repr(cell if len(cell) <= 40 else cell[:39] + "…")


def listed(items: list[str], most: int = 6) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
