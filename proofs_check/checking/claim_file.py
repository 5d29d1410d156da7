"""Reads a TOML file of claims. A claim that cannot be read keeps its error, and does not cost the others."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from proofs_check.core.claims import Claim
from proofs_check.reading import read_definitions, read_hypotheses, with_integers
from proofs_check.results import Verdict
from theory.errors import InputError
from theory.language.parser import Definition, parse_relations, parse_term, starts_with_relation
from theory.language.text import show
from theory.language.tree import Term

FORMAT = 1
MAX_LENGTH = 10_000_000
MAX_CHAIN = 100
"""A proof is replayed with those of all the lemmas and steps under it, so their depth is limited."""
_FILE_KEYS = ("format", "paper", "define", "claim")
_CLAIM_KEYS = ("id", "statement", "given", "integers", "uses", "steps", "expect", "note")
_LABELS = ("family", "truth", "witness", "why")
_QUOTES = "Text goes in straight double quotes, or in single ones if it has a backslash."
_EXPECTED = [v.value for v in Verdict if v not in (Verdict.DERIVED, Verdict.TESTED)]


@dataclass(frozen=True)
class Entry:
    """One `[[claim]]` table. It has a claim or an error."""

    id: str
    line: int
    claim: Claim | None = None
    steps: tuple[Claim, ...] = ()
    uses: tuple[tuple[str, Mapping[str, Term]], ...] = ()
    expected: Verdict | None = None
    notes: tuple[str, ...] = ()
    error: str | None = None
    depth: int = 0
    """The length of the longest chain of lemmas under it."""


def read_entries(path: Path) -> list[Entry]:
    text = _text(path)
    headers = list(re.finditer(r"(?im)^[ \t]*\[\[\s*claim\s*\]\]", text))
    top = _Place(path, text[: headers[0].start()] if headers else text, 1)
    with top.at(None):
        try:
            document = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            # The line is quoted, since what is wrong with it may be invisible.
            found = re.search(r"at line (\d+)", str(error))
            where = " in " + repr(text.split("\n")[int(found[1]) - 1][:200]) if found else ""
            raise InputError(f"this is not valid TOML: {error}{where}. {_QUOTES}") from None
    settings = top.keys(document, _FILE_KEYS)
    with top.at("format"):
        if (format := settings.get("format", FORMAT)) not in (FORMAT, str(FORMAT)):
            raise InputError(f"this release reads format {FORMAT}, not {format!r}. Upgrade, or correct it.")
    with top.at("paper"):
        definitions = _paper(_texts(settings, "paper"))
    with top.at("define"):
        definitions = read_definitions(_texts(settings, "define"), definitions)
    tables = settings.get("claim")
    if not (tables and isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
        raise InputError(f"{path} has no claims. Start each with a line [[claim]], in double brackets.")
    # Claims written as inline tables have no header to count lines from.
    starts = [h.start() for h in headers] if len(headers) == len(tables) else [0] * len(tables)
    entries: dict[str, Entry] = {}
    line = 1 + text.count("\n", 0, starts[0])
    for number, (table, start, end) in enumerate(
        zip(tables, starts, [*starts[1:], len(text)], strict=True), 1
    ):
        name = next((str(value) for key, value in table.items() if key.lower() == "id"), "")
        name = name.strip() or f"claim-{number}"
        place = _Place(path, text[start:end], line, f", claim {name!r}")
        entry = Entry(name if name not in entries else f"{name} ({number})", line)
        try:
            if name in entries:
                with place.at("id"):
                    raise InputError(f"the claim at line {entries[name].line} has this id. Choose another.")
            entry = _entry(entry, place.keys(table, _CLAIM_KEYS, _LABELS), place, definitions, entries)
            if entry.depth > MAX_CHAIN:
                with place.at("uses"):
                    raise InputError(f"its lemmas go over {MAX_CHAIN} deep. Prove one of them directly.")
        except InputError as error:
            entry = Entry(entry.id, line, error=str(error), depth=entry.depth)
        entries[entry.id] = entry
        line += text.count("\n", start, end)
    return list(entries.values())


def _text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_LENGTH + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    if len(text) > MAX_LENGTH:
        raise InputError(f"{path} is over the limit of {MAX_LENGTH:,} characters. Split it.")
    return text


@dataclass(frozen=True)
class _Place:
    """A stretch of the file, for saying where an error is."""

    path: Path
    text: str
    line: int
    label: str = ""

    @contextmanager
    def at(self, key: str | None) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if key is None:
                raise InputError(f"{self.path}: {error}") from None
            found = re.search(rf"(?im)^[ \t\[]*{re.escape(key)}\b", self.text)
            line = self.line + self.text.count("\n", 0, found.start() if found else 0)
            raise InputError(f"{self.path}, line {line}{self.label}, key {key!r}: {error}") from None

    def keys(
        self, table: Mapping[str, Any], known: tuple[str, ...], ignored: tuple[str, ...] = ()
    ) -> dict[str, Any]:
        """The table with its keys in lower case."""
        found: dict[str, Any] = {}
        for key, value in table.items():
            with self.at(key):
                if key.lower() in found:
                    raise InputError("it stands twice, in different cases. Keep one.")
                if key.lower() in _FILE_KEYS and key.lower() not in known:
                    raise InputError("it belongs to the whole file. Move it above the first [[claim]].")
                if key.lower() not in known + ignored:
                    guess = "".join(f" Did you mean {k!r}?" for k in get_close_matches(key.lower(), known, 1))
                    raise InputError(f"there is no such key.{guess} The keys here are {', '.join(known)}.")
            found[key.lower()] = value
        return found


def _texts(table: Mapping[str, Any], key: str) -> list[str]:
    value = table.get(key, [])
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise InputError("expected text in quotes, or a list of such texts.")
    return items


def _paper(names: list[str]) -> dict[str, Definition]:
    """The paper's terms, as functions of λ."""
    if not names:
        return {}
    if not set(names) <= {"D", "S", "A"}:
        raise InputError('list some of the paper\'s terms, as in paper = ["D", "S", "A"].')
    import theory
    from theory.language.symbolic import from_sympy

    return {name: Definition((theory.lam.name,), from_sympy(getattr(theory, name))) for name in names}


def _entry(
    entry: Entry,
    table: dict[str, Any],
    place: _Place,
    definitions: dict[str, Definition],
    earlier: Mapping[str, Entry],
) -> Entry:
    with place.at("statement"):
        if "statement" not in table:
            raise InputError('it is missing. Add one, as in statement = "x**2 >= 0".')
        statement = parse_relations(table["statement"], definitions)
    with place.at("given"):
        given = read_hypotheses(_texts(table, "given"), definitions)
    with place.at("integers"):
        claim = with_integers(Claim(statement, given), _texts(table, "integers"))
    with place.at("steps"):
        steps, last = [], statement[0].left
        if len(texts := _texts(table, "steps")) > MAX_CHAIN:
            raise InputError(f"there are {len(texts):,} steps; the limit is {MAX_CHAIN}. Split the claim.")
        for step in texts:
            whole = f"{show(last)} {step}" if starts_with_relation(step) else step
            links = parse_relations(whole, definitions)
            steps.append(replace(claim, statement=links))
            last = links[-1].right
    with place.at("uses"):
        uses = table.get("uses", [])
        lemmas = [_use(use, definitions, earlier) for use in (uses if isinstance(uses, list) else [uses])]
    with place.at("expect"):
        if (expected := str(table.get("expect", "proved")).lower()) not in _EXPECTED:
            raise InputError(f"{expected!r} is not a verdict. Use one of {', '.join(_EXPECTED)}.")
    with place.at("note"):
        notes = tuple(_texts(table, "note"))
    recorded = Verdict(expected) if "expect" in table else None
    depth = max((earlier[name].depth + 1 for name, _ in lemmas), default=0)
    return Entry(entry.id, entry.line, claim, tuple(steps), tuple(lemmas), recorded, notes, depth=depth)


def _use(
    use: object, definitions: dict[str, Definition], earlier: Mapping[str, Entry]
) -> tuple[str, dict[str, Term]]:
    table = use if isinstance(use, dict) else {"lemma": use}
    name, values = table.get("lemma"), table.get("with", {})
    if not (isinstance(name, str) and isinstance(values, dict) and table.keys() <= {"lemma", "with"}):
        raise InputError('write an id, or { lemma = "id", with = { x = "p/q" } }.')
    if name not in earlier:
        raise InputError(f"no earlier claim has the id {name!r}. Put a lemma above the claims that use it.")
    lemma = earlier[name].claim
    if lemma and (strangers := sorted(values.keys() - lemma.variables)):
        raise InputError(f"{name!r} has no variable {strangers[0]!r}. It has {', '.join(lemma.variables)}.")
    return name, {x: parse_term(str(value), definitions) for x, value in values.items()}
