import pytest

import numeric
from numeric.experiments.outcomes import METHODS, Trial
from tests.numeric.experiments.real_data import DATA_DIR, needs_real_data
from theory.errors import InputError


def trial(errors, lam=0.1, barrier=0.5, held=0.0):
    return Trial(dict(zip(METHODS, errors, strict=True)), {}, lam, 1.0, barrier, held)


def test_a_cell_past_two_of_the_papers_deviations_is_marked():
    # The paper has 0.068 ± 0.027, 0.080 ± 0.028, 0.083 ± 0.041 and 0.048 ± 0.018.
    table = numeric.Table1({"iris": (trial([0.112, 0.137, 0, 0.048]), trial([0.132, 0.137, 0, 0.048]))}, 0)
    assert table.misses == [("iris", "parzen"), ("iris", "rls")]
    assert table.rows()[0]["sd"] == pytest.approx(0.02 / 2**0.5)
    assert [cell.endswith("*") for cell in map(table.summary()[0].get, METHODS)] == [False, True, True, False]
    assert "2 of 4 cells" in str(table) and "below" in table._repr_html_()


def test_the_cat_and_dog_row_keeps_the_papers_figures_and_has_none_of_ours():
    table = numeric.table1("catdog")
    assert [(row["mean"], row["agrees"]) for row in table.rows()] == [(None, None)] * 4
    assert table.to_frame()["paper_mean"].tolist() == [0.411, 0.362, 0.118, 0.084]
    assert "not reproducible" in str(table)


def test_findings_are_counted_from_the_trials():
    clean = {
        "iris": (trial([0.1, 0.25, 0.125, 0], held=0.25), trial([0.1, 0.25, 0.25, 0], held=0.25)),
        "pima": (trial([0.2, 0.25, 0.5, 0], held=0.25), trial([0.2, 0.5, 0.25, 0], lam=1, held=0.25)),
    }
    noisy = {"iris": (trial([0, 0.75, 0.25, 0]),) * 2, "pima": (trial([0, 0.25, 0.5, 0]),) * 2}
    found = numeric.Explanations(numeric.Table1(clean, 0), noisy, 40).findings()
    assert [found[f"parzen_{how}"] for how in ("worse", "level", "better")] == [1, 1, 1]
    assert (found["splits"], found["splits_under_barrier"], found["sets_where_parzen_rises_more"]) == (
        4,
        3,
        1,
    )
    assert (found["parzen_to_rls"], found["parzen_to_rls_above_barrier"]) == (1 / 32, 1 / 16)
    assert (found["parzen_rise"], found["rls_rise"]) == (3 / 16, 3 / 32)
    assert found["correlation_3nn_parzen"] is None


def test_noise_hurts_on_iris_and_the_clean_half_is_table_1():
    explained = numeric.explain_table1("iris", repeats=2, jobs=1)
    assert explained.table.trials == numeric.table1("iris", repeats=2, jobs=1).trials
    assert all(row["mean_with_noise"] > row["mean"] for row in explained.rows())
    assert "40 columns" in str(explained)


@pytest.mark.parametrize("options", [{"names": "irys"}, {"seed": -1}, {"repeats": 0}, {"repeats": 10**9}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        numeric.table1(**{"names": "iris"} | options)


@needs_real_data
def test_the_whole_table_agrees_with_the_paper():
    table = numeric.table1(data_dir=DATA_DIR)
    assert sum(row["agrees"] is True for row in table.rows()) >= 46, table.misses
