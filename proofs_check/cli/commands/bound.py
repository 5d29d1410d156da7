"""`parzen bound`: the bounds for a setting or a data file, and the sample size that reaches an error."""

from pathlib import Path
from typing import Annotated, Any

import typer

from proofs_check.cli.output import JsonFlag, print_json, printable
from theory.errors import InputError


def _number(flag: str, meaning: str) -> Any:
    # Numbers arrive as text, so that a decimal means exactly what was typed.
    return typer.Option(flag, metavar="NUMBER", help=meaning)


def command(
    file: Annotated[Path | None, typer.Argument(help="A table of points, which fixes m and ‖B‖.")] = None,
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
    label: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="With FILE: the labels' column.")
    ] = None,
    lam: Annotated[
        list[float] | None, _number("--lam", "With FILE: a λ at which to measure the gaps.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Compute the error bounds for RLS and Parzen windows.

    Give --m, --norm-b and --a; or FILE and --sigma; or --error and --a.
    """
    import numeric

    constants: dict[str, Any] = {"a": a, "delta": delta, "M": label_bound, "c_v": c_v, "C_k": c_k}
    results: list[Any] = []
    if file is None:
        _refuse({"--sigma": sigma, "--label": label, "--lam": lam}, "needs a FILE. Name one, or leave it out")
    else:
        _refuse({"--m": m, "--norm-b": norm_b}, "is measured from FILE. Leave it out")
        _require({"--sigma": sigma})
    if error is not None:
        _require({"--a": a})
        results.append(numeric.sample_sizes(error, norm_b=0 if norm_b is None else norm_b, **constants))
    if file is not None:
        from proofs_check.cli.progress import progress_bar

        data = numeric.read_table(file, label)
        with progress_bar("Summing the kernel") as progress:
            found = numeric.data_bound(
                data, sigma=str(sigma), lams=lam or None, digits=digits, progress=progress, **constants
            )
        results.insert(0, found)
    elif m is not None or error is None:
        _require({"--m": m, "--norm-b": norm_b, "--a": a})
        results.insert(0, numeric.solve(m=m, norm_b=norm_b, digits=digits, **constants))

    if as_json:
        print_json({name: value for result in results for name, value in result.as_dict().items()})
    else:
        print(printable("\n\n".join(map(repr, results))))


def _require(options: dict[str, object]) -> None:
    if missing := [flag for flag, value in options.items() if value is None]:
        why = " a depends on the unknown target, so no default is safe." if "--a" in missing else ""
        raise InputError(
            f"missing {', '.join(missing)}.{why} Give --m, --norm-b and --a; or FILE and --sigma; "
            "or --error and --a."
        )


def _refuse(options: dict[str, object], reason: str) -> None:
    for flag, value in options.items():
        if value is not None:
            raise InputError(f"{flag} {reason}.")
