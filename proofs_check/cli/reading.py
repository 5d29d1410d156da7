"""The options of the commands that read a table. They are the arguments of `numeric.read_table`."""

from typing import Annotated

import typer

Label = Annotated[
    str | None,
    typer.Option("--label", metavar="COLUMN", help="The label's column, by name or by number from 1."),
]
NoLabel = Annotated[bool, typer.Option("--no-label", help="Every column is a feature.")]
Header = Annotated[
    bool | None,
    typer.Option("--header/--no-header", help="Whether the table starts with names, if that is unclear."),
]
DecimalMark = Annotated[
    str | None, typer.Option("--decimal", metavar="MARK", help="A point or a comma, if that is unclear.")
]
Drop = Annotated[
    list[str] | None, typer.Option("--drop", metavar="COLUMN", help="Leave this column out. May be repeated.")
]
Categorical = Annotated[
    list[str] | None,
    typer.Option("--categorical", metavar="COLUMN", help="Read this column as categories. May be repeated."),
]
