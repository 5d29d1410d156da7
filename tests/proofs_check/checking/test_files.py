import json
import subprocess
import sys
from pathlib import Path

import pytest

from proofs_check import check_file
from proofs_check.checking.claim_file import read_entries
from theory import InputError

TRUE = '[[claim]]\nid = "true"\nstatement = "x**2 >= 0"\n'
FALSE = '[[claim]]\nid = "false"\nstatement = "x**2 >= x"\n'


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "my.claims.toml"
        path.write_text(text, encoding=encoding, newline="")
        return path

    return write


def run(*arguments, cwd=None):
    program = Path(sys.executable).with_name(arguments[0])
    return subprocess.run([program, *map(str, arguments[1:])], capture_output=True, encoding="utf-8", cwd=cwd)


def test_a_stored_file_of_format_1_opens_whole():
    results = check_file(Path(__file__).with_name("format-1.toml"), timeout=30)
    assert [(r.id, r.verdict, r.as_expected) for r in results] == [
        ("tangent", "proved", True),
        ("matched", "proved", True),
        ("placed", "proved", True),
        ("in-steps", "proved", True),
        ("whole", "proved", True),
        ("erratum", "refuted", True),
        ("claim-7", "proved", True),
    ]
    assert "a lemma" in results["matched"].evidence and "a lemma" in results["placed"].evidence
    assert [step.text for step in results["in-steps"].steps[:2]] == ["Step 1", "Step 2"]
    assert results["erratum"].notes == ("It needs x >= 1.",)


def test_a_file_as_people_save_it(write):
    clean = read_entries(
        write('[[claim]]\nid = "a"\nstatement = "x > 0"\ngiven = ["x > 1"]\nexpect = "proved"\n')
    )
    messy = '[[ Claim ]]\r\n\r\nID = "a"\r\nStatement = """\r\n  x > 0\r\n"""\r\n'
    messy += 'Given = "x > 1"\r\nexpect = "Proved"'
    assert read_entries(write(messy, "utf-8-sig")) == clean


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('givn = ["x > 0"]', "key 'givn': there is no such key. Did you mean 'given'?"),
        ('given = ["x >> 0"]', "key 'given': column 4"),
        ("given = [1]", "expected text"),
        ('integers = ["y"]', "'y' is named as an integer"),
        ('uses = ["later"]', "no earlier claim"),
        ('uses = [{ lemma = "true", with = { y = "1" } }]', "has no variable 'y'"),
        ('expect = "yes"', "not a verdict"),
        ('define = ["f = 1"]', "Move it above"),
    ],
)
def test_a_bad_claim_is_reported_with_its_place_and_spares_the_rest(write, line, message):
    first, bad, last = read_entries(
        write(f'{TRUE}\n[[claim]]\nid = "bad"\nstatement = "x > 0"\n{line}\n{FALSE}')
    )
    assert "line 8, claim 'bad'" in bad.error and message in bad.error
    assert first.claim and last.claim and bad.claim is None


@pytest.mark.parametrize("sign", [">=", " ≥", "⩾"])
def test_a_step_goes_on_from_the_last_side_in_any_spelling(write, sign):
    (entry,) = read_entries(write(f'[[claim]]\nstatement = "x**2 >= -1"\nsteps = "{sign} 0"'))
    assert str(entry.steps[0].statement[0]) == "x**2 >= 0"


def test_a_blank_id_is_no_id(write):
    assert read_entries(write(TRUE.replace("true", " ")))[0].id == "claim-1"


def test_a_repeated_id_is_an_error(write):
    assert "line 1 has this id" in read_entries(write(TRUE + TRUE))[1].error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no claims"),
        ('[claim]\nstatement = "x > 0"', "double brackets"),
        ('[[claims]]\nstatement = "x > 0"', "Did you mean 'claim'"),
        ("[[claim]]\nstatement = x > 0", "not valid TOML.*line 2.*'statement = x > 0'"),
        pytest.param("#" * 10_000_001, "over the limit", id="long"),
        pytest.param(f"define = {['f = 1'] * 1001}\n{TRUE}", "limit is 1,000", id="definitions"),
        ("format = 2\n" + TRUE, "reads format 1"),
        ('paper = ["B"]\n' + TRUE, "paper's terms"),
        ('\ndefine = ["f(x) = x +"]\n' + TRUE, "line 2, key 'define'"),
    ],
)
def test_a_bad_file_is_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        read_entries(write(text))


def test_a_file_that_cannot_be_read(write, tmp_path):
    with pytest.raises(InputError, match="not UTF-8"):
        read_entries(write(TRUE, "utf-16"))
    with pytest.raises(InputError, match="cannot read"):
        read_entries(tmp_path / "missing.toml")


def test_chains_of_lemmas_and_of_steps_are_limited(write):
    link = '[[claim]]\nid = "{0}"\nstatement = "x**2 >= -{0}"\nuses = "{1}"\n'
    text = TRUE + "".join(link.format(i, i - 1 or "true") for i in range(1, 2000))
    entries = read_entries(write(text + TRUE.replace("true", "last")))
    assert [entry.id for entry in entries if entry.claim] == ["true", *map(str, range(1, 101)), "last"]
    assert "over 100 deep" in entries[1999].error
    most, more = (read_entries(write(f"{TRUE}steps = {['x == x'] * n}"))[0] for n in (100, 101))
    assert most.claim and "limit is 100" in more.error


def test_false_lemmas_and_steps_prove_nothing(write):
    text = f"""{FALSE}
        [[claim]]
        statement = "y**2 >= y"
        uses = "false"
        [[claim]]
        id = "partial"
        statement = "x**2 >= x"
        given = "x >= 1"
        [[claim]]
        statement = "x**2 >= x"
        given = "x >= 0"
        uses = "partial"
        [[claim]]
        statement = "x**2 + 1 >= x"
        steps = [">= x**2", ">= x"]
    """
    _, misled, _, too_wide, faulty = check_file(write(text), timeout=30)
    assert misled.verdict == too_wide.verdict == "refuted" and "not used" in misled.notes[0]
    assert faulty.verdict == "unknown" and faulty.evidence.startswith("Step 2 is refuted")


@pytest.mark.parametrize(
    ("arguments", "status", "verdict"),
    [
        (["-log(x) >= 1 - x", "--given", "x > 0"], 0, "proved"),
        (["n**2 >= n", "--given", "-n < 5", "--integer", "n"], 0, "proved"),
        (["f(x) > 0", "--define", "f(u) = u**2"], 1, "refuted"),
        (["log(x) < x"], 1, "undefined"),
        (["x**y + y**x > 1", "--given", "x > 0", "--given", "y > 0", "--timeout", "0.01"], 3, "unknown"),
    ],
)
def test_the_command_line(arguments, status, verdict):
    done = run("parzen", "check", *arguments, "--json")
    assert (done.returncode, json.loads(done.stdout)["claims"][0]["verdict"]) == (status, verdict)


def test_bad_input_exits_2_and_the_other_claims_are_still_checked(write):
    done = run("parzen", "check", write('[[claim]]\nstatement = "2x > 0"\n' + TRUE), "--json")
    assert done.returncode == 2 and "line 2" in done.stderr and "Traceback" not in done.stderr
    assert [claim["verdict"] for claim in json.loads(done.stdout)["claims"]] == ["unknown", "proved"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_output_that_cannot_be_written_gives_no_traceback():
    command = [Path(sys.executable).with_name("parzen"), "latex", "x/2"]
    pipe = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    pipe.stdout.close()
    assert pipe.communicate()[1] == b""
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "No space" in done.stderr


def test_an_id_cannot_steer_the_terminal(write):
    done = run("parzen", "check", write(FALSE.replace('"false"', r'"\u001b[2J[red]"')))
    assert done.returncode == 1 and "\x1b" not in done.stdout and "[red]" in done.stdout


def test_pytest_collects_claim_files_in_any_project(write, tmp_path):
    write(TRUE + FALSE + FALSE.replace('"false"', '"erratum"') + 'expect = "refuted"')
    output = run("pytest", "-q", cwd=tmp_path).stdout
    assert "1 failed, 2 passed" in output and "my.claims.toml::false" in output and "x = 1/2" in output


def test_the_plugin_imports_nothing_heavy():
    script = "import sys, proofs_check.plugin; print({'sympy', 'z3', 'flint', 'numpy'} & set(sys.modules))"
    assert run("python", "-c", script).stdout.strip() == "set()"


def test_a_lemma_that_many_claims_rest_on_is_not_replayed_for_each(write):
    tables = [
        f'[[claim]]\nid = "c{i}"\nstatement = "log(x) <= x - 1 + {i}"\ngiven = "x > 0"\n'
        f"uses = {[f'c{j}' for j in range(max(0, i - 2), i)]}"
        for i in range(36)
    ]
    assert {result.verdict for result in check_file(write("\n".join(tables)))} == {"proved"}
