"""`parzen bound`: the bounds for a setting or a data file, and the sample size that reaches an error."""

from pathlib import Path
from typing import Annotated, Any

import typer

from proofs_check.cli.output import JsonFlag, print_json
from proofs_check.cli.reading import Categorical, DecimalMark, Drop, Header, Label, NoLabel
from proofs_check.display.text import printable
from theory.errors import InputError


def _number(flag: str, meaning: str) -> Any:
    # Numbers arrive as text, so that a decimal means exactly what was typed.
    return typer.Option(flag, metavar="NUMBER", help=meaning)


def command(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A table of points, which fixes m and ‖B‖.")
    ] = None,
    m: Annotated[str | None, _number("--m", "The sample size.")] = None,
    norm_b: Annotated[str | None, _number("--norm-b", "‖K − I‖∞, from 0 to m − 1.")] = None,
    a: Annotated[str | None, _number("--a", "‖L_k^(−1/4) f_ρ‖². No default would be safe.")] = None,
    delta: Annotated[str, _number("--delta", "The probability that a bound fails.")] = "0.05",
    label_bound: Annotated[str, _number("--M", "The bound on |y|.")] = "1",
    c_v: Annotated[str, _number("--c-v", "The constant of eq. 10.")] = "1",
    c_k: Annotated[str, _number("--C-k", "The constant of eq. 11.")] = "1",
    digits: Annotated[int, typer.Option(help="Significant digits, all of them right.")] = 30,
    error: Annotated[
        str | None, _number("--error", "Find the smallest m that reaches this squared error.")
    ] = None,
    sigma: Annotated[str | None, _number("--sigma", "With FILE: the σ of exp(−‖x − x′‖²/σ²).")] = None,
    lam: Annotated[
        list[float] | None, _number("--lam", "With FILE: a λ at which to measure the gaps.")
    ] = None,
    label: Label = None,
    no_label: NoLabel = False,
    header: Header = None,
    decimal: DecimalMark = None,
    drop: Drop = None,
    categorical: Categorical = None,
    as_json: JsonFlag = False,
) -> None:
    """Compute the error bounds for RLS and Parzen windows.

    Give --m, --norm-b and --a; or FILE and --sigma; or --error and --a.
    """
    import numeric

    constants: dict[str, Any] = {"a": a, "delta": delta, "M": label_bound, "c_v": c_v, "C_k": c_k}
    results: list[Any] = []
    reading: dict[str, Any] = {
        "label": False if no_label else label,
        "header": header,
        "decimal": decimal,
        "drop": drop,
        "categorical": categorical,
    }
    if no_label:
        _refuse("contradicts --no-label. Give one of them", label=label)
    if error is not None:
        _require(a=a)
    if file is not None:
        from proofs_check.cli.progress import progress_bar

        _refuse("is measured from FILE. Leave it out", m=m, norm_b=norm_b)
        _require(sigma=sigma)
        data = numeric.read_table(
            file, **{name: value for name, value in reading.items() if value is not None}
        )
        with progress_bar("Summing the kernel") as progress:
            found = numeric.data_bound(
                data, sigma=str(sigma), lams=lam, digits=digits, progress=progress, **constants
            )
        results.append(found)
        norm_b = found.decimals["norm_b"]
    else:
        _refuse("needs a FILE. Name one, or leave it out", sigma=sigma, lam=lam, **reading)
        if m is not None or error is None:
            _require(m=m, norm_b=norm_b, a=a)
            results.append(numeric.solve(m=m, norm_b=norm_b, digits=digits, **constants))
    if error is not None:
        results.append(numeric.sample_sizes(error, norm_b=0 if norm_b is None else norm_b, **constants))

    if as_json:
        print_json({name: value for result in results for name, value in result.as_dict().items()})
    else:
        print(printable("\n\n".join(map(repr, results))))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _require(**options: object) -> None:
    if missing := [_flag(name) for name, value in options.items() if value is None]:
        why = " a depends on the unknown target, so no default is safe." if "--a" in missing else ""
        raise InputError(
            f"missing {', '.join(missing)}.{why} Give --m, --norm-b and --a; or FILE and --sigma; "
            "or --error and --a."
        )


def _refuse(reason: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"{_flag(name)} {reason}.")
