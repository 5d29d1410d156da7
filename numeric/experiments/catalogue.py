"""The paper's twelve UCI data sets: where each is found, and the two-class task that is made of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Source:
    openml_id: int
    openml_name: str
    file: str
    """Its name in Weka's UCI collection, or its usual one."""
    attributes: int
    """How many are left once mostly empty and constant ones are dropped."""
    counts: tuple[int, int]
    """The sizes of the two classes once incomplete rows are dropped, the larger first."""
    classes: tuple[tuple[str, ...], tuple[str, ...]] | None = None
    """The labels that make up each class, where the set has more than two."""
    orders: Mapping[int, str] = field(default_factory=dict)
    """The declared order of each attribute of three or more categories, by position.

    Categories become integers in this order, and a download through scikit-learn loses it.
    """


def _ranges(start: int, stop: int, step: int) -> str:
    return " ".join(f"{low}-{low + step - 1}" for low in range(start, stop, step))


_HEART = {2: "typ_angina asympt non_anginal atyp_angina", 6: "left_vent_hyper normal st_t_wave_abnormality"}
_CLEVELAND = _HEART | {10: "up flat down", 12: "fixed_defect normal reversable_defect"}
_CREDIT = {
    3: "u y l t",
    4: "g p gg",
    5: "c d cc i j k m r q w x e aa ff",
    6: "v h bb j n z dd ff o",
    12: "g p s",
}
_CANCER = {
    0: _ranges(10, 100, 10),
    1: "lt40 ge40 premeno",
    2: _ranges(0, 60, 5),
    3: _ranges(0, 36, 3) + " 36-39",
    5: "1 2 3",
    7: "left_up left_low right_up right_low central",
}
_WINDOWS = ("build wind float", "build wind non-float", "vehic wind float")

SOURCES = {
    "sonar": Source(40, "sonar", "sonar.arff", 60, (111, 97)),
    "glass": Source(
        41, "glass", "glass.arff", 9, (163, 51), (_WINDOWS, ("containers", "tableware", "headlamps"))
    ),
    "creditcard": Source(29, "credit-approval", "credit.a.arff", 15, (357, 296), orders=_CREDIT),
    "heart-c": Source(49, "heart-c", "heart.c.arff", 13, (160, 136), orders=_CLEVELAND),
    "heart-h": Source(51, "heart-h", "heart.h.arff", 10, (163, 98), orders=_HEART),
    "iris": Source(61, "iris", "iris.arff", 4, (50, 50), (("versicolor",), ("virginica",))),
    "ionosphere": Source(59, "ionosphere", "ionosphere.arff", 33, (225, 126)),
    "thyroid": Source(40682, "thyroid-new", "new-thyroid.csv", 5, (150, 65), (("1",), ("2", "3"))),
    "letter": Source(6, "letter", "letter.arff", 16, (813, 752), (("u",), ("w",))),
    "pima": Source(37, "diabetes", "diabetes.arff", 8, (500, 268)),
    "cancer-w": Source(15, "breast-w", "breast.w.arff", 9, (444, 239)),
    "cancer": Source(13, "breast-cancer", "breast.cancer.arff", 9, (196, 81), orders=_CANCER),
}
