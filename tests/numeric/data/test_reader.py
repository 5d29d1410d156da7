import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numeric import read_table
from numeric.data import reader
from theory.errors import InputError

NAMES = ["petal length", "mass", "kind"]
X = [[1.5, -2.25], [0.25, 3.0], [4.0, 1234.5], [2.5, 0.5], [3.5, -1.0], [6.0, 7.5]]
Y = ["red oak", "elm"] * 3
ROWS = [f"{a},{b},{kind}" for (a, b), kind in zip(X, Y, strict=True)]
HEADER, BODY = ",".join(NAMES) + "\n", "\n".join(ROWS) + "\n"
CLEAN = HEADER + BODY
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
ARFF = (
    "% trees\n@RELATION trees\n@attribute 'petal length' real\n@attribute mass integer [1,10]\n"
    "@attribute kind { 'red oak', elm, ash}\n@data\n" + BODY.replace("red oak", "'red oak'")
)


@pytest.fixture
def read(tmp_path):
    def read(text, *arguments, name="trees.csv", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_table(tmp_path / name, *arguments, **options)

    return read


def prefixed(heading, cells):
    return heading + HEADER + "".join(f"{cell},{row}\n" for cell, row in zip(cells, ROWS, strict=False))


SAME = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "all quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "decimal commas": EUROPEAN,
    "decimal commas, no header": EUROPEAN.split("\n", 1)[1],
    "points between thousands": EUROPEAN.replace("1234", "1.234"),
    "spaces between thousands": EUROPEAN.replace("1234", "1\u00a0234"),
    "commas between thousands": CLEAN.replace("1234.5", '"1,234.5"'),
    "typographic minus": CLEAN.replace("-", "−"),
    "accountants' minus": CLEAN.replace("-2.25", "(2.25)").replace("-1.0", "1.0-"),
    "title": "Trees of the park\n\n" + CLEAN,
    "padded title": "Trees,,\n,,\n" + CLEAN,
    "title with commas": "Trees, shrubs, and more\n" + EUROPEAN,
    "title as wide as the table": "Trees, shrubs, and more\n\n" + CLEAN,
    "title, no header": "Trees\n" + BODY,
    "export details": "Exported,2024-01-31\nRows,6\n\n" + CLEAN,
    "long preamble": "# a remark\n" * 30 + CLEAN,
    "separator hint": "sep=;\n" + EUROPEAN,
    "no header": BODY,
    "empty rows": CLEAN.replace("elm\n", "elm\n\n  \n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below the header": HEADER + BODY.replace("\n", ",\n"),
    "pandas index": prefixed(",", range(6)),
    "pandas index, saved twice": prefixed("Unnamed: 0,", [4, 9, 2, 7, 1, 0]),
    "R row names": prefixed("", "abcdef"),
    "id column": prefixed("ID,", range(101, 107)),
    "serial numbers": prefixed("Tree No.,", range(1, 7)),
    "named id column": prefixed("treeId,", range(101, 107)),
    "column of remarks": HEADER.replace("\n", ",Notes\n") + BODY.replace("\n", ",ok\n"),
    "column of names": prefixed("who,", "abcdef"),
    "numbered columns": ",0,1,2\n" + prefixed(",", range(6)).split("\n", 1)[1],
    "labels in another case": CLEAN.replace("red oak", " Red  OAK ", 1).replace("elm", "elm.", 1),
    "total": CLEAN + "Total,1242.25,\n",
    "footer": CLEAN + "\nSource: the park\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "ARFF": ARFF,
    "ARFF with remarks": ARFF.replace("elm\n", "elm % tall\n"),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_a_file_as_people_save_it_gives_the_clean_result(read, text):
    data = read(text)
    assert data.X.tolist() == X
    assert data.y.tolist() == Y


REFUSED = {
    "stray word": (CLEAN.replace("0.5", "about 1"), r"row 5, column 'mass': 'about 1'"),
    "stray word in the first row": (BODY.replace("1.5", "oops"), r"row 1, column 1: 'oops'.*--header"),
    "stray word under a title": ("Trees\n\n" + CLEAN.replace("1.5", "oops"), r"row 4, column 'petal length'"),
    "stray word in the only numeric column": ("oops,a\n2,b\n3,a\n4,b\n", r"row 1, column 1: 'oops'"),
    "stray word in the only column": ("x\noops\n2\n3\n4\n", r"row 2, column 1 has 'oops'"),
    "stray word in ARFF": (ARFF.replace("0.5", "x"), r"row 10, column 'mass': 'x'"),
    "infinity": (CLEAN.replace("0.5", "inf"), r"row 5, column 'mass'"),
    "overflow": (CLEAN.replace("0.5", "1e999"), r"row 5, column 'mass'"),
    "underscore": (CLEAN.replace("0.5", "1_0"), r"row 5, column 'mass'"),
    "superscript": (CLEAN.replace("0.5", "10²"), r"row 5, column 'mass'"),
    "two decimal marks": (EUROPEAN.replace("0,5", "0.5"), r"row 5, column 'mass'.*decimal mark"),
    "thousands or decimals": ("a;b\n1.234;1\n2.500;2\n", r"row 2, column 'a'.*1.234 or 1234.*--decimal"),
    "one number or two": ("x\n1,5\n2,25\n3,5\n", r"row 2, column 1.*--decimal"),
    "units": ("x,share\n1,5%\n2,7%\n3,9%\n", r"row 2, column 'share'.*unit"),
    "long units": ("x,v\n1,5 km/h\n2,7 km/h\n3,9 km/h\n", r"row 2, column 'v'.*unit"),
    "numbers kept as text": ("x,v\n1,'5.5\n2,'7.5\n3,'9.5\n", r"row 2, column 'v'.*mark"),
    "NUL": (CLEAN.replace("elm", "el\0m"), r"column 3 holds a NUL"),
    "short row": (CLEAN.replace("0.5,", ""), r"row 5 has 2 cells"),
    "long row": (CLEAN.replace("0.5", "0,5"), r"row 5 has 4 cells"),
    "cut off": (CLEAN + "3.1", r"row 8 has 1 cell "),
    "open quote": (CLEAN.replace("elm", '"elm', 1), r"row 3 cannot be split"),
    "two headers": (HEADER + "cm,kg,name\n" + BODY, r"rows 1 and 2"),
    "years or data": ("2019,2020,kind\n" + BODY * 2, r"row 1 may be column names.*--header"),
    "nameless measurements": (prefixed(",", np.arange(6) / 2), r"row 2, column 1.*--drop 1"),
    "two labels": ("x,class,target\n1,a,b\n2,b,a\n", r"--label"),
    "no complete row": ("a,b,c\n1,,3\n,2,4\n", r"every row lacks"),
    "undeclared value": (ARFF.replace("7.5,elm", "7.5,fir"), r"row 12, column 'kind': 'fir'"),
    "sparse ARFF": (ARFF + "{0 1}\n", r"row 13 is in sparse"),
    "ARFF without data": (ARFF.split("@data")[0], r"no @data"),
    "empty": ("", r"empty"),
    "too wide": ("1," * 500_000 + "1", r"500,001 columns"),
    "header alone": (HEADER, r"no rows"),
    "Latin-1": (CLEAN.replace("elm", "frêne").encode("latin-1"), r"UTF-8"),
    "UTF-16": (CLEAN.encode("utf-16"), r"UTF-8"),
}


@pytest.mark.parametrize(("text", "message"), REFUSED.values(), ids=REFUSED)
def test_a_doubtful_file_gets_a_message_that_names_the_place(read, text, message):
    with pytest.raises(InputError, match=f"trees.csv: .*{message}"):
        read(text)


def test_options_settle_what_is_ambiguous(read):
    assert read("a;b\n1.234;1\n2.500;2\n", decimal=",").X[:, 0].tolist() == [1234, 2500]
    assert read("a;b\n1.234;1\n2.500;2\n", decimal=".").X[:, 0].tolist() == [1.234, 2.5]
    assert read("x\n1,5\n2,25\n", decimal=",").X.tolist() == [[1.5], [2.25]]
    assert read("2019,2020,kind\n" + BODY * 2, header=True).X.tolist() == X * 2
    assert read("2019,2020,kind\n" + BODY * 2, header=False).X.tolist() == [[2019, 2020], *X * 2]
    assert read(CLEAN.replace("0.5", "tiny"), drop="MASS").X.shape == (6, 1)
    assert read(CLEAN.replace("0.5", "tiny"), categorical=[2]).X.shape == (6, 7)


@pytest.mark.parametrize("grades", [["Good", "Poor"] * 3, ["Average", *["Good"] * 12]])
def test_a_last_row_of_data_is_not_taken_for_a_summary(read, grades):
    kind = ",elm" * ("Average" not in grades)
    rows = [f"{grade},{place}.5{kind}\n" for place, grade in enumerate([*grades, "Average"])]
    assert len(read("".join(rows), header=False).X) == len(rows)


def test_a_column_that_only_sounds_like_an_index_is_kept(read):
    assert read("acid,site_id,NO,class\n1,1,0.5,a\n2,1,0.7,b\n").X.shape == (2, 3)


def test_another_column_shows_which_mark_is_the_decimal_one(read):
    assert read("a;b\n1.234;0,5\n2.500;2\n").X[:, 0].tolist() == [1234, 2500]
    assert read("a;b\n1.234;0.5\n2.500;2\n").X[:, 0].tolist() == [1.234, 2.5]


@pytest.mark.parametrize("label", ["kind", " KIND ", 3, "3", -1, True])
def test_a_label_goes_by_name_or_number(read, label):
    assert read(CLEAN, label).label == "kind"


def test_a_name_matches_in_any_spacing_and_a_wrong_one_lists_the_choices(read):
    assert read(CLEAN, "Petal_Length").label == "petal length"
    with pytest.raises(InputError, match=r"no column 'sort'.*'mass'"):
        read(CLEAN, "sort")
    with pytest.raises(InputError, match="columns 1, 2 are all called"):
        read("a,a,b\n1,2,3\n", "a")


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Class,x\n1,0.5\n2,0.25\n", "Class"),
        ("kind,x\na,0.5\nb,0.25\na,1\n", "kind"),
        ("x,z\n0.5,1\n0.25,-1\n3,1\n4,-1\n", "z"),
        ("y,x\n1,0.5\n-1,0.25\n1,3\n-1,4\n", "y"),
        ("x,y\n0,0\n0,1\n1,0\n1,1\n", None),
        ("x,y\n0.5,1.5\n0.25,2\n3,1\n4,-1\n", None),
        ("x\n0\n1\n2\n", None),
    ],
)
def test_only_a_column_of_classes_is_taken_for_the_label(read, text, label):
    assert read(text).label == label
    assert read(text, False).y is None


def test_a_label_that_is_needed_is_not_guessed_among_measurements(read):
    with pytest.raises(InputError, match="--label"):
        read("x,y\n0.5,1.5\n0.25,2\n", True)


def test_the_account_says_what_was_read_and_dropped(read):
    data = read("Survey\n,x,gone,colour,class\n0,1,,red,a\n1,NA,,red,b\n2,3,5,Red,b\n3,4,,blue,a\n")
    assert data.X.tolist() == [[1, 0, 1], [3, 0, 1], [4, 1, 0]]
    assert data.features.index.tolist() == [3, 5, 6]
    for part in ("3 rows", "2 feature", "'class'", "'Survey'", "an index", "'gone'", "row 4 in 'x'", "'Red'"):
        assert part in str(data)


def test_the_display_keeps_text_as_text(read):
    data = read("<b>,class\n1,<script>\x1b[2J\n2,b\n")
    assert "\x1b" not in str(data)
    assert "<script>" not in data._repr_html_() and "&lt;script&gt;" in data._repr_html_()


def test_arff_keeps_declared_order_quoted_commas_and_missing_values(read):
    head = "@relation r\n@attribute a {z,'x, y',\"it's\"}\n@attribute class {A,a}\n@data\n"
    data = read(head + "'x, y',A\n'it\\'s',a\n?,a\nz,A\n", name="r.arff")
    assert data.features["a"].cat.codes.tolist() == [1, 2, 0]
    assert data.y.tolist() == ["A", "a", "A"]


@pytest.mark.parametrize("options", [{}, {"index": False}, {"sep": ";", "decimal": ","}, {"sep": "\t"}])
def test_what_pandas_writes_comes_back_to_the_last_bit(tmp_path, options):
    points = np.random.default_rng(0).normal(size=(300, 4)) * [1, 1e-9, 1e12, 100]
    pd.DataFrame(points).to_csv(tmp_path / "points.csv", **options)
    assert np.array_equal(read_table(tmp_path / "points.csv").X, points)


@pytest.mark.parametrize("options", [{}, {"header": "a b c"}, {"delimiter": ",", "header": "a,b,c"}])
def test_what_numpy_writes_comes_back_to_the_last_bit(tmp_path, options):
    points = np.random.default_rng(0).normal(size=(20, 3))
    np.savetxt(tmp_path / "points.txt", points, **options)
    assert np.array_equal(read_table(tmp_path / "points.txt").X, points)


def test_what_is_not_a_file_or_is_too_large_is_refused(read, tmp_path, monkeypatch):
    for path, message in [(tmp_path / "none.csv", "No such file"), (tmp_path, "not a regular file")]:
        with pytest.raises(InputError, match=message):
            read_table(path)
    monkeypatch.setattr(reader, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="limit"):
        read(CLEAN)


PIECES = [
    "1",
    "0",
    "2.5",
    "-",
    "a",
    "class",
    "NA",
    ",",
    ",",
    ";",
    "\n",
    "\n",
    " ",
    '"',
    "#",
    "\0",
    "e9",
    "total",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(["", HEADER, CLEAN, ARFF]), st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_text_is_read_or_refused_with_a_message(tmp_path_factory, start, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzz.csv"
    path.write_text(start + "".join(pieces))
    try:
        data = read_table(path)
    except InputError as error:
        assert str(error).startswith(str(path))
    else:
        assert data.X.size and np.isfinite(data.X).all() and str(data)
