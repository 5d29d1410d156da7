"""`parzen verify`, start-up included. It has no peer: nothing else checks these claims."""

from collections.abc import Iterator

from benchmarks.harness import Row, command_time


def run() -> Iterator[Row]:
    yield Row("parzen --help", command_time("parzen", "--help"), target="0.3 s")
    # Each command exits 0 only if every claim gets the verdict on record.
    yield Row("parzen verify", command_time("parzen", "verify"), target="about 10 s")
    yield Row("parzen verify --jobs 1", command_time("parzen", "verify", "--jobs", "1", repeats=1))
    yield Row("parzen verify lemma-2", command_time("parzen", "verify", "lemma-2"))
    yield Row(
        "parzen verify theorem-4",
        command_time("parzen", "verify", "theorem-4"),
        note="with the claims it uses",
    )
    yield Row("pytest --pyargs proofs_check", command_time("pytest", "--pyargs", "proofs_check", repeats=1))
    deep = command_time("parzen", "verify", "--examples", "1000", repeats=1)
    yield Row("parzen verify --examples 1000", deep, note="ten times the usual cases")
