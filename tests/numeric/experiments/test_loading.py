import hashlib
import io
import json
from email.message import Message
from pathlib import Path
from urllib.error import URLError
from urllib.response import addinfourl

import numpy as np
import pytest
from sklearn.datasets import _openml

from numeric import table1_data
from numeric.data.arff import read_arff
from numeric.experiments.catalogue import SOURCES
from tests.numeric.experiments.real_data import DATA_DIR, needs_real_data
from theory.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore:A network error", "ignore:Invalid cache")


class FakeOpenML(dict):
    """Stands in for `urlopen`, so that scikit-learn's own download, cache and parser all run."""

    def publish(self, number, text):
        sheet, api = read_arff(text.splitlines()), "https://www.openml.org/api/v1/json/data"
        features = [
            {
                "name": name,
                "index": str(place),
                "data_type": "nominal" if sheet.declared[place] else "numeric",
                "is_target": json.dumps(name == sheet.names[-1]),
                "is_ignore": "false",
                "is_row_identifier": "false",
                "number_of_missing_values": "0",
            }
            for place, name in enumerate(sheet.names)
        ]
        url = f"https://www.openml.org/data/v1/download/{number}/data.arff"
        checksum = hashlib.md5(text.encode()).hexdigest()
        description = {"status": "active", "format": "ARFF", "url": url, "md5_checksum": checksum}
        self[f"{api}/{number}"] = json.dumps({"data_set_description": description})
        self[f"{api}/features/{number}"] = json.dumps({"data_features": {"feature": features}})
        self[f"{api}/qualities/{number}"] = "{}"
        self[url] = text

    def __call__(self, request):
        if request.full_url not in self:
            raise URLError("no network")
        return addinfourl(io.BytesIO(self[request.full_url].encode()), Message(), request.full_url)


@pytest.fixture(autouse=True)
def openml(monkeypatch, tmp_path):
    fake = FakeOpenML()
    monkeypatch.setattr(_openml, "urlopen", fake)
    monkeypatch.setattr(_openml.time, "sleep", lambda seconds: None)
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path / "cache"))
    return fake


def made_up_thyroid(counts=(150, 35, 30), columns=5):
    points = np.random.default_rng(0).normal(size=(sum(counts), columns)).round(3).tolist()
    rows = [
        ",".join(map(str, [*row, kind]))
        for row, kind in zip(points, np.repeat([1, 2, 3], counts), strict=True)
    ]
    head = [f"@attribute x{column} numeric" for column in range(columns)]
    return "\n".join(["@relation made-up", *head, "@attribute class {1,2,3}", "@data", *rows])


def same(one, other):
    return np.allclose(one[0], other[0], rtol=0, atol=1e-12) and np.array_equal(one[1], other[1])


def test_a_download_is_prepared_cached_and_equal_to_the_file(openml, tmp_path):
    openml.publish(40682, made_up_thyroid())
    X, y = downloaded = table1_data("thyroid")
    assert X.shape == (215, 5) and np.bincount(y).tolist() == [150, 65]
    assert X.mean(axis=0) == pytest.approx(0) and X.std(axis=0) == pytest.approx(1)
    openml.clear()
    assert same(table1_data("thyroid"), downloaded)
    rows = made_up_thyroid().split("@data\n")[1].splitlines()
    (tmp_path / "Thyroid.CSV").write_text("\n".join(reversed(rows)))
    assert same(table1_data("thyroid", tmp_path), downloaded)


@pytest.mark.parametrize(
    ("text", "message"),
    [(made_up_thyroid(counts=(149, 36, 30)), r"\(149, 66\)"), (made_up_thyroid(columns=6), "6 attributes")],
    ids=["classes", "shape"],
)
def test_other_data_under_the_same_id_is_refused(openml, text, message):
    openml.publish(40682, text)
    with pytest.raises(InputError, match=f"not the paper's thyroid.*{message}"):
        table1_data("thyroid")


def test_a_corrupt_download_is_refused(openml):
    openml.publish(40682, made_up_thyroid())
    openml[list(openml)[-1]] += "0"
    with pytest.raises(InputError, match="md5"):
        table1_data("thyroid")


def test_without_a_network_or_a_file_the_message_says_what_to_get(tmp_path):
    with pytest.raises(InputError, match=r"(?s)--data-dir.*sonar.arff, from https://www.openml.org/d/40"):
        table1_data("sonar")
    with pytest.raises(InputError, match=r"(?s)lacks.*sonar.arff"):
        table1_data("sonar", tmp_path)
    with pytest.raises(InputError, match="cannot read"):
        table1_data("iris", tmp_path / "absent")


def test_iris_needs_no_network():
    X, y = table1_data("Iris")
    assert X.shape == (100, 4) and y.sum() == 50


@needs_real_data
def test_scikit_learns_iris_gives_the_same_task_as_the_file():
    assert same(table1_data("iris"), table1_data("iris", DATA_DIR))


@needs_real_data
@pytest.mark.parametrize("name", [name for name in SOURCES if name not in ("iris", "thyroid")])
def test_a_real_file_gives_the_same_task_through_openml(openml, name):
    source = SOURCES[name]
    text = Path(DATA_DIR, source.file).read_text()
    openml.publish(source.openml_id, text)
    assert same(table1_data(name), table1_data(name, DATA_DIR))
    declared = read_arff(text.splitlines()).declared
    assert all(tuple(order.split()) == declared[place] for place, order in source.orders.items())
