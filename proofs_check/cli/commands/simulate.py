"""`parzen simulate`: the bounds beside the true errors, on problems whose target is known."""

from inspect import signature
from typing import Annotated, Any

import typer

from proofs_check.cli.options import Jobs, Scheduler, Seed, TableFile, write_report
from proofs_check.cli.output import JsonFlag, print_json
from proofs_check.cli.progress import progress_bar
from proofs_check.display.text import printable
from theory.errors import InputError


def _text(flag: str, metavar: str, meaning: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=meaning)


def command(
    family: Annotated[str, _text("--family", "NAME", "Where x lies: circle, gaussian or finite.")] = "circle",
    target: Annotated[
        str | None,
        _text("--target", "FORMULA", "f_ρ, between −1 and 1, in x; on the circle, in theta or x and y."),
    ] = None,
    sigma: Annotated[str, _text("--sigma", "NUMBER", "The σ of exp(−‖x − x′‖²/σ²).")] = "1",
    tau: Annotated[str | None, _text("--tau", "NUMBER", "gaussian: the standard deviation of x.")] = None,
    points: Annotated[str | None, _text("--points", "LIST", "finite: the values of x, as in 0,1,3.")] = None,
    masses: Annotated[str | None, _text("--masses", "LIST", "finite: their relative chances.")] = None,
    m: Annotated[
        list[str] | None, _text("--m", "LIST", "Sample sizes. The default is 10,100,1000,10000.")
    ] = None,
    repeats: Annotated[int, typer.Option(help="Samples of each size.")] = 200,
    delta: Annotated[str, _text("--delta", "NUMBER", "The probability that a bound may fail.")] = "0.05",
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    output: TableFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Set the bounds beside the true errors, on simulated data."""
    from numeric.simulation.experiment import SIZES, simulate
    from numeric.simulation.problems import FAMILIES

    if family not in FAMILIES:
        raise InputError(f"there is no family called {family}. Choose from {', '.join(FAMILIES)}.")
    options = {
        "target": target,
        "sigma": sigma,
        "tau": tau,
        "points": _split(points),
        "masses": _split(masses),
    }
    given = {name: value for name, value in options.items() if value is not None}
    if foreign := sorted(given.keys() - signature(FAMILIES[family]).parameters):
        raise InputError(
            f"--{foreign[0]} means nothing to the {family} family. Leave it out, or set --family."
        )
    sizes = _split(",".join(m)) if m else None
    if any(len(size) > 1 and size.startswith("0") for size in sizes or ()):
        raise InputError("commas in --m separate sample sizes. Write 10000 or 1e4, not 10,000.")
    problem = FAMILIES[family](**given)
    with progress_bar("Simulating") as progress:
        simulation = simulate(
            problem,
            m=SIZES if sizes is None else sizes,
            repeats=repeats,
            delta=delta,
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    if as_json:
        print_json(simulation.as_dict())
    else:
        print(printable(repr(simulation)))
    write_report(output, simulation)


def _split(listed: str | None) -> list[str] | None:
    return None if listed is None else listed.replace(",", " ").split()
