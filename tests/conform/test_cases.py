"""The transformation cases: verdicts through the checker, and witnesses on the machine."""

import pytest

from fpsem.conform.cases import decide_with_checker, questions, read_cases, reproducer
from fpsem.conform.judge import judge_cases
from fpsem.conform.report import Run
from fpsem.errors import InputError
from fpsem.resources import data_folder
from fpsem.semantics.load import load_spec
from tests.conform.support import conform
from tests.conform.witnesses import shows

CASES = read_cases()
GROUPS = sorted({case.name.partition("/")[0] for case in CASES})


def distinct(case, spec):
    """The verdicts of other profiles, where they say something new. `fpsem conform` runs all."""
    usual = case.document["verdicts"][spec.default_profile]
    found = case.expectations(spec)
    count = len(case.document["verdicts"])
    profiles = [e for e in found[:count] if e.profile == spec.default_profile or e.verdict != usual]
    return profiles + found[count:]


def test_each_case_has_a_verdict_for_each_profile():
    for case in CASES:
        assert set(case.document["verdicts"]) == set(load_spec().profiles), case.name


@pytest.mark.parametrize("group", GROUPS)
def test_the_checker_agrees(group):
    spec = load_spec()
    asked = [(case, each) for case in read_cases([group]) for each in distinct(case, spec)]
    for case, expected, verdict, detail in decide_with_checker(asked, spec, timeout=120):
        assert verdict in (expected.verdict, "skipped"), (case.name, expected.options, detail)


@pytest.mark.parametrize("group", GROUPS)
def test_each_invalid_verdict_has_a_witness(group):
    spec = load_spec()
    for case, expected in questions(read_cases([group]), spec):
        if expected.verdict == "invalid" and not case.document.get("may_be_unknown"):
            witnesses = case.document.get("witnesses", ())
            assert any(shows(spec, case, expected, each) for each in witnesses), (
                case.name,
                expected.options,
            )


def test_an_innocent_input_is_no_witness():
    spec = load_spec()
    ((case, expected), *_) = questions(read_cases(["div3-to-mul"]), spec)
    assert shows(spec, case, expected, {"args": ["5.0"]})
    assert not shows(spec, case, expected, {"args": ["3.0"]})


def test_the_command():
    done = conform("--case", "nnan-branch", "--json")
    assert (done.status, done.run["totals"]["passed"]) == (0, len(load_spec().profiles) + 3)
    done = conform("--case", "nnan-branch", "--policy", "flag-violation=undef", "--json")
    assert (done.status, done.run["totals"]["passed"]) == (0, 1)


def test_wrong_and_missing_verdicts_do_not_pass():
    spec = load_spec()
    (decided,) = decide_with_checker(questions(read_cases(["div3-to-mul"]), spec)[:1], spec, 60)

    def judged(verdict):
        return judge_cases(Run("checker", ""), [decided._replace(verdict=verdict)], {}, reproducer)

    assert [judged(each).exit_status for each in ("invalid", "valid", "unknown")] == [0, 1, 3]
    assert "fdiv float %x, 3.0" in judged("valid").groups[0].reproducer


@pytest.mark.parametrize("text", ["version: 1", "{", "version: 2\nlanguage: llvm"])
def test_a_malformed_case(tmp_path, text):
    (tmp_path / "group").mkdir()
    (tmp_path / "group" / "bad.yaml").write_text(text)
    with pytest.raises(InputError, match=r"bad\.yaml"):
        read_cases(folder=tmp_path)


def test_a_repeated_key_is_an_error_and_a_merged_one_is_not(tmp_path):
    original = min((data_folder("conformance") / "cases").glob("*/*.yaml")).read_text()
    (tmp_path / "group").mkdir()
    path = tmp_path / "group" / "case.yaml"
    path.write_text(f"<<: {{language: tvm}}\n{original}")
    assert read_cases(folder=tmp_path)[0].document["language"] != "tvm"
    path.write_text(f"language: tvm\n{original}")
    with pytest.raises(InputError, match=r"case\.yaml:[0-9:]+ the key 'language' is repeated"):
        read_cases(folder=tmp_path)
